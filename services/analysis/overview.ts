// What to run on a trace that comes with no question, and what to say first.
import type { Diagnostic } from '../../schemas/generated/skills.js';
import { pick } from '../platform/collections.js';
import { tryAnalyse, type Analyser } from './analyser.js';
import { isGap } from './skills/caveats.js';
import { ROLES, SEVERITIES, type OverviewRule } from './skills/definition.js';
import type { Analysed } from './skills/present.js';
import { toRows, type Row } from './skills/rows.js';

const MAX_SKILLS = 40;
const DEFAULT_ORDER = 50;
const ABOUT_THE_REQUEST = ['trace_quality', 'unused_parameters'];

export interface Overview {
  /** The Skills that every trace gets, then the others that measured something. */
  runs: Analysed[];
  /** The runs worth reading in full, the worst first. */
  reports: Analysed[];
  /** The runs that measured something else, and found nothing wrong with it. */
  asides: Analysed[];
  /** The first report's worst finding, if it has one. */
  worst?: Diagnostic;
  /** Skills that were called for and could not finish. */
  failures: { skillId: string; reason: string }[];
  /** False if a Skill that every trace gets failed, or another did and nothing was measured. */
  success: boolean;
}

const worstOf = ({ diagnostics }: Analysed): Diagnostic | undefined =>
  diagnostics.find((diagnostic) => diagnostic.severity !== 'info' && !isGap(diagnostic));

const severityRank = (run: Analysed): number => SEVERITIES.indexOf(worstOf(run)?.severity ?? 'info');

/** Some Skills answer with a table alone, as for a GPU's own counters. */
function hasMeasured(run: Analysed): boolean {
  if (worstOf(run) || run.metrics.some(({ value }) => value !== null)) return true;
  const lacksData = run.diagnostics.some(
    ({ id, severity }) => severity !== 'info' && !ABOUT_THE_REQUEST.includes(id),
  );
  return !lacksData && run.envelopes.some(({ data }) => data.rows.length > 0);
}

const withDefaults = ([id, rule]: [string, OverviewRule]) => ({
  id,
  when: rule.when,
  unless: rule.unless ?? [],
  role: rule.role ?? 'main',
  order: rule.order ?? DEFAULT_ORDER,
});

/** Runs the Skills whose `overview` fits the trace, each with those of `params` that it takes, and ranks them. */
export async function overviewOf(analyser: Analyser, traceId: string, params: Row = {}): Promise<Overview> {
  const catalog = await analyser.catalog();
  const rules = catalog.overviewRules().map(withDefaults);
  const turnOf = ({ role, when }: (typeof rules)[number]): number => 2 * ROLES.indexOf(role) + (when ? 1 : 0);
  rules.sort((a, b) => turnOf(a) - turnOf(b) || a.order - b.order);

  const { quality, envelopes } = await analyser.analyse(traceId, 'trace_signs', {});
  const signs = envelopes.flatMap(({ data }) => toRows(data).map(({ sign }) => String(sign)));
  const facts = new Set([quality.format, ...quality.contents, ...signs]);
  const isKnown = (fact: string): boolean => facts.has(fact);

  const ran: { run: Analysed; order: number; isSubject: boolean }[] = [];
  const failures: Overview['failures'] = [];
  let budget = MAX_SKILLS;
  for (const { id, when, unless, role, order } of rules) {
    const isAnswered = ran.some(({ run, isSubject }) => isSubject || worstOf(run));
    if (when?.some(isKnown) === false || unless.some(isKnown) || (role === 'last_resort' && isAnswered))
      continue;
    const isForEveryTrace = !when && role === 'main';
    const inputs = catalog.get(id).inputs ?? [];
    if (inputs.some((input) => input.required && (params[input.name] ?? input.default) === undefined))
      continue;
    if (budget-- <= 0) {
      failures.push({ skillId: id, reason: `An overview runs ${MAX_SKILLS} Skills at most.` });
      continue;
    }
    // The Skills that every trace gets see all parameters, so that they warn of a misspelt one.
    const run = isForEveryTrace
      ? await analyser.analyse(traceId, id, params)
      : await tryAnalyse(analyser, traceId, id, pick(params, ...inputs.map(({ name }) => name)));
    if (typeof run === 'string') {
      failures.push({ skillId: id, reason: run });
      continue;
    }
    for (const diagnostic of run.diagnostics) facts.add(`${id}.${diagnostic.id}`);
    if (hasMeasured(run)) facts.add(id);
    if (isKnown(id) || isForEveryTrace) ran.push({ run, order, isSubject: role === 'main' && isKnown(id) });
  }

  const runs = ran.map(({ run }) => run);
  const ranked = ran.toSorted((a, b) => severityRank(a.run) - severityRank(b.run) || a.order - b.order);
  const measured = ranked.filter(({ run }) => isKnown(run.skillId));
  const telling = measured.filter(({ run, isSubject }) => isSubject || worstOf(run));
  const chosen = (telling.length > 0 ? telling : measured.slice(0, 1)).map(({ run }) => run);
  const failed = runs.filter((run) => !run.success);
  return {
    runs,
    // Where nothing was measured and nothing failed, the Skills' advice on what to record is the answer.
    reports: chosen.length + failures.length > 0 ? [...new Set([...chosen, ...failed])] : runs,
    asides: measured.map(({ run }) => run).filter((run) => run.success && !chosen.includes(run)),
    worst: chosen[0] && worstOf(chosen[0]),
    failures,
    success: failed.length === 0 && (failures.length === 0 || chosen.length > 0),
  };
}

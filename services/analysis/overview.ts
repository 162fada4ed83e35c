// What to run on a trace that comes with no question, and what to say first.
import type { Quality } from '../../schemas/generated/common.js';
import type { Diagnostic } from '../../schemas/generated/skills.js';
import { pick } from '../platform/collections.js';
import { tryAnalyse, type Analyser } from './analyser.js';
import { guideOf, type Guide } from './overview-guide.js';
import type { Catalog } from './skills/catalog.js';
import { isGap } from './skills/caveats.js';
import { ROLES, SEVERITIES, type OverviewRule, type Skill } from './skills/definition.js';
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
  /** Stands in for `worst` if no main Skill measured anything. */
  guide?: Guide;
  /** Parameters that no Skill took. */
  unused?: string[];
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

/** In the order of running. Within a role, those with no `when` come first, and the others can ask what they found. */
function rulesIn(catalog: Catalog): ReturnType<typeof withDefaults>[] {
  const rules = catalog.overviewRules().map(withDefaults);
  const turnOf = ({ role, when }: (typeof rules)[number]): number => 2 * ROLES.indexOf(role) + (when ? 1 : 0);
  return rules.sort((a, b) => turnOf(a) - turnOf(b) || a.order - b.order);
}

interface Attempt {
  run: Analysed;
  order: number;
  isMain: boolean;
  isForEveryTrace: boolean;
}

const isAnswer = ({ run, isMain }: Attempt): boolean => (isMain && hasMeasured(run)) || Boolean(worstOf(run));

interface Survey {
  quality: Quality;
  attempts: Attempt[];
  failures: Overview['failures'];
  suggested: Skill[];
}

/** Runs the Skills whose `overview` fits the trace, each with those of `params` that it takes. */
async function survey(analyser: Analyser, catalog: Catalog, traceId: string, params: Row): Promise<Survey> {
  const signed = await analyser.analyse(traceId, 'trace_signs', {});
  const { quality } = signed;
  const signs = signed.envelopes.flatMap(({ data }) => toRows(data).map(({ sign }) => String(sign)));
  const facts = new Set([quality.format, ...quality.contents, ...signs]);
  const isKnown = (fact: string): boolean => facts.has(fact);

  const { attempts, failures, suggested }: Omit<Survey, 'quality'> = {
    attempts: [],
    failures: [],
    suggested: [],
  };
  if (!signed.success) failures.push({ skillId: signed.skillId, reason: signed.summary });
  for (const { id, when, unless, role, order } of rulesIn(catalog)) {
    if (when?.some(isKnown) === false || unless.some(isKnown)) continue;
    if ((role === 'last_resort' || role === 'suggested') && attempts.some(isAnswer)) continue;
    const skill = catalog.get(id);
    const { inputs = [] } = skill;
    if (
      role === 'suggested' ||
      inputs.some((input) => input.required && (params[input.name] ?? input.default) === undefined)
    ) {
      suggested.push(skill);
      continue;
    }
    const isForEveryTrace = !when && role === 'main';
    // The Skills that every trace gets see all parameters, as they do when they are named.
    const run =
      attempts.length + failures.length >= MAX_SKILLS
        ? `An overview runs ${MAX_SKILLS} Skills at most.`
        : isForEveryTrace
          ? await analyser.analyse(traceId, id, params)
          : await tryAnalyse(analyser, traceId, id, pick(params, ...inputs.map(({ name }) => name)));
    if (typeof run === 'string') {
      failures.push({ skillId: id, reason: run });
      continue;
    }
    for (const diagnostic of run.diagnostics) facts.add(`${id}.${diagnostic.id}`);
    if (hasMeasured(run)) facts.add(id);
    attempts.push({ run, order, isMain: role === 'main', isForEveryTrace });
  }
  return { quality, attempts, failures, suggested };
}

const runsOf = (attempts: Attempt[]): Analysed[] => attempts.map(({ run }) => run);

/** Runs the Skills that the trace calls for, and ranks them by their worst finding, then by their `order`. */
export async function overviewOf(analyser: Analyser, traceId: string, params: Row = {}): Promise<Overview> {
  const catalog = await analyser.catalog();
  const { quality, attempts, failures, suggested } = await survey(analyser, catalog, traceId, params);
  const measured = attempts
    .filter(({ run }) => hasMeasured(run))
    .sort((a, b) => severityRank(a.run) - severityRank(b.run) || a.order - b.order);
  const answers = measured.filter(isAnswer);
  const chosen = runsOf(answers.length > 0 ? answers : measured.slice(0, 1));
  const failed = runsOf(attempts).filter((run) => !run.success);
  const empty = runsOf(attempts.filter(({ run, isMain }) => isMain && run.success && !hasMeasured(run)));
  const isWhole = failed.length + failures.length === 0;
  // Where nothing was measured and nothing failed, the Skills' advice on what to record is the answer.
  const reports = chosen.length === 0 && isWhole ? empty : [...new Set([...chosen, ...failed])];
  const inputs = attempts.flatMap(({ run }) => catalog.get(run.skillId).inputs ?? []);
  return {
    runs: runsOf(attempts.filter(({ run, isForEveryTrace }) => isForEveryTrace || hasMeasured(run))),
    reports,
    asides: runsOf(measured).filter((run) => !reports.includes(run)),
    worst: chosen[0] && worstOf(chosen[0]),
    guide:
      answers.length === 0 && (isWhole || chosen.length > 0)
        ? guideOf(
            quality,
            params.package,
            empty.filter((run) => !reports.includes(run)),
            suggested,
          )
        : undefined,
    unused: Object.keys(params).filter((given) => !inputs.some(({ name }) => name === given)),
    failures,
    success: failed.length === 0 && (failures.length === 0 || chosen.length > 0),
  };
}

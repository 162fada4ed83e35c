// Runs the Skills that a trace's contents call for.
import type { Quality } from '../../../../schemas/generated/common.js';
import type { Diagnostic } from '../../../../schemas/generated/skills.js';
import { pick } from '../../../platform/collections.js';
import { tryAnalyse, type Analyser } from '../../../analysis/analyser.js';
import type { Catalog } from '../../../analysis/skills/catalog.js';
import { isGap } from '../../../analysis/skills/caveats.js';
import { ROLES, type OverviewRule, type Skill } from '../../../analysis/skills/definition.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import { toRows, type Row } from '../../../analysis/skills/rows.js';

const MAX_SKILLS = 40;
const DEFAULT_ORDER = 50;
const ABOUT_THE_REQUEST = ['trace_quality', 'mapping_fit', 'unused_parameters'];

export const worstOf = ({ diagnostics }: Analysed): Diagnostic | undefined =>
  diagnostics.find((diagnostic) => diagnostic.severity !== 'info' && !isGap(diagnostic));

/** Some Skills answer with a table alone, as for a GPU's own counters. */
export function hasMeasured(run: Analysed): boolean {
  if (worstOf(run) || run.metrics.some(({ value }) => value !== null)) return true;
  const lacksData = run.diagnostics.some(
    ({ id, severity }) => severity !== 'info' && !ABOUT_THE_REQUEST.includes(id),
  );
  return !lacksData && run.envelopes.some(({ data }) => data.rows.length > 0);
}

const withDefaults = (id: string, rule: OverviewRule) => ({
  id,
  when: rule.when,
  unless: rule.unless ?? [],
  role: rule.role ?? 'main',
  order: rule.order ?? DEFAULT_ORDER,
});

/** In the order of running. Within a role, those with no `when` come first, and the others can ask what they found. */
function rulesIn(catalog: Catalog): ReturnType<typeof withDefaults>[] {
  const rules = catalog.all().flatMap(({ name, auto_run: rule }) => (rule ? withDefaults(name, rule) : []));
  const turnOf = ({ role, when }: (typeof rules)[number]): number => 2 * ROLES.indexOf(role) + (when ? 1 : 0);
  return rules.sort((a, b) => turnOf(a) - turnOf(b) || a.order - b.order);
}

export interface Attempt {
  run: Analysed;
  order: number;
  isMain: boolean;
  isForEveryTrace: boolean;
  /** Only other Skills' findings call for it. */
  isFollowUp: boolean;
}

export const isAnswer = ({ run, isMain }: Attempt): boolean =>
  (isMain && hasMeasured(run)) || Boolean(worstOf(run));

interface Survey {
  quality: Quality;
  attempts: Attempt[];
  failures: { skillId: string; reason: string }[];
  suggested: Skill[];
}

/** Runs the Skills whose `auto_run` fits the trace, each with those of `params` that it takes. */
export async function survey(
  analyser: Analyser,
  catalog: Catalog,
  traceId: string,
  params: Row,
): Promise<Survey> {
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
    const isFollowUp = when?.every((fact) => fact.includes('.')) ?? false;
    attempts.push({ run, order, isMain: role === 'main', isForEveryTrace, isFollowUp });
  }
  return { quality, attempts, failures, suggested };
}

// The sentence that an answer begins with, where the Skills' summaries would leave the reader to work it out.
import { canFindFault } from '../../analysis/skills/caveats.js';
import { distinct } from '../../platform/collections.js';
import type { Comparison, SkillCall } from './fieldwork.js';
import { hasFindings, isLopsided, isQuickLaunch } from './findings.js';
import type { Inquiry } from './inquiry.js';
import { WORDING, type Language } from './wording.js';

/** Two runs of one build commonly differ by this much. */
const NOISE_PCT = 5;
/** A Skill lists the metrics of the whole before those of its parts. */
const MAIN_METRICS = 3;

type Trend = 'worse' | 'better' | 'alike';

/** Which way each of the Skill's main metrics went, by key. */
export function trendsOf({ current, reference }: Comparison): Map<string, Trend> {
  const main = current.analysed.metrics
    .filter(({ direction }) => direction !== 'neutral')
    .slice(0, MAIN_METRICS);
  const trends = main.flatMap(({ key, value, direction }): [string, Trend][] => {
    const before = reference.analysed.metrics.find((metric) => metric.key === key)?.value ?? null;
    if (value === null || before === null) return [];
    if (Math.abs(value - before) <= (NOISE_PCT / 100) * Math.abs(before)) return [[key, 'alike']];
    return [[key, value > before === (direction === 'higher_is_better') ? 'better' : 'worse']];
  });
  return new Map(trends);
}

/** Another app, or a warm start against a cold one: the current trace's, then the reference's. */
export const mismatchesOf = ({ current, reference }: Comparison): [string, string][] =>
  ['package', 'startup_type'].flatMap((key): [string, string][] => {
    const [ours, theirs] = [current.analysed.subject[key], reference.analysed.subject[key]];
    return ours && theirs && ours !== theirs ? [[ours, theirs]] : [];
  });

export function verdictOf(
  { workbench }: Inquiry,
  measured: SkillCall[],
  comparisons: Comparison[],
  language: Language,
): string | undefined {
  const words = WORDING[language];
  if (comparisons.flatMap(mismatchesOf).length > 0) return words.unlike;
  const trends = distinct(comparisons.flatMap((comparison) => [...trendsOf(comparison).values()]));
  const changes = trends.filter((trend) => trend !== 'alike');
  if (trends.length > 0) return changes.length > 1 ? words.mixed : words[changes[0] ?? 'alike'];

  const checked = measured.filter(({ analysed }) => canFindFault(workbench.catalog.get(analysed.skillId)));
  if (checked.length === 0) return undefined;
  const troubled = checked.filter(hasFindings);
  if (checked.every(isQuickLaunch))
    return troubled.length > 0 || checked.some(isLopsided) ? words.couldBeQuicker : words.notSlow;
  return troubled.length === 0 ? words.nothingWrong : undefined;
}

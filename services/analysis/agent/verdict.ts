// The sentence that an answer begins with, where the Skills' summaries would leave the reader to work it out.
import { hasFindings, isLopsided, isQuickLaunch, SLICES } from './findings.js';
import type { Comparison, SkillCall } from './inquiry.js';
import { WORDING, type Language } from './wording.js';

/** Two runs of one build commonly differ by this much. */
const NOISE_PCT = 5;

/** Which way the Skill's headline metric went. */
function trendOf({ current, reference }: Comparison): 'worse' | 'better' | 'alike' | undefined {
  for (const { key, value, direction } of current.analysed.metrics) {
    const before = reference.analysed.metrics.find((metric) => metric.key === key)?.value ?? null;
    if (value === null || before === null || direction === 'neutral') continue;
    if (Math.abs(value - before) <= (NOISE_PCT / 100) * Math.abs(before)) return 'alike';
    return value > before === (direction === 'higher_is_better') ? 'better' : 'worse';
  }
  return undefined;
}

export function verdictOf(
  measured: SkillCall[],
  comparisons: Comparison[],
  language: Language,
): string | undefined {
  const words = WORDING[language];
  const trends = comparisons.map(trendOf);
  const trend = (['worse', 'better', 'alike'] as const).find((one) => trends.includes(one));
  if (trend) return words[trend];

  const checked = measured.filter(({ analysed }) => analysed.skillId !== SLICES);
  if (checked.length === 0) return undefined;
  const troubled = checked.filter(hasFindings);
  if (checked.every(isQuickLaunch))
    return troubled.length > 0 || checked.some(isLopsided) ? words.couldBeQuicker : words.notSlow;
  return troubled.length === 0 ? words.nothingWrong : undefined;
}

import type { GateRule } from '../../../schemas/generated/gates.js';
import type { MetricInfo } from './metric-keys.js';

export const DEFAULTS = { minEffectPct: 3, tolerancePct: 10, minEffectAbs: 1, toleranceAbs: 2 };

/** In the metric's unit. Percentages of zero, or of a level with no true zero, give way to absolute defaults. */
export function thresholds(
  rule: GateRule,
  { isAbsolute }: MetricInfo,
  level: number,
): { minEffect: number; tolerance: number; isRelative: boolean } {
  const isRelative = !isAbsolute && level > 0;
  const size = (
    percent: number | undefined,
    absolute: number | undefined,
    defaultPercent: number,
    defaultAbsolute: number,
  ): number =>
    isRelative
      ? Math.max(absolute ?? 0, (level * (percent ?? (absolute === undefined ? defaultPercent : 0))) / 100)
      : (absolute ?? defaultAbsolute);
  const minEffect = size(rule.minEffectPct, rule.minEffectAbs, DEFAULTS.minEffectPct, DEFAULTS.minEffectAbs);
  const tolerance = size(rule.tolerancePct, rule.toleranceAbs, DEFAULTS.tolerancePct, DEFAULTS.toleranceAbs);
  const isToleranceGiven = (rule.toleranceAbs ?? (isRelative ? rule.tolerancePct : undefined)) !== undefined;
  return { minEffect, tolerance: isToleranceGiven ? tolerance : Math.max(tolerance, minEffect), isRelative };
}

import type { GateRule } from '../../../../schemas/generated/gates/gates.js';
import type { MetricInfo } from '../metrics/table.js';

const DEFAULTS = { minEffectPct: 3, tolerancePct: 10, floorAtZero: 1 };
/** Short sections are a third slower on a warm phone, so one must grow by more than that, but need not by a whole floor. */
const MAX_FLOOR_SHARE_OF_A_TIME = 0.5;

/** In the metric's unit. */
export interface Limits {
  minEffect: number;
  tolerance: number;
  /** The rule gives the tolerance, so a pass must show that any worsening is within it. */
  isStrict: boolean;
  /** Percentages of zero, or of a level with no true zero, mean nothing. */
  isRelative: boolean;
}

export function thresholds(rule: GateRule, info: MetricInfo, level: number): Limits {
  const isRelative = !info.isAbsolute && level > 0;
  const share = (percent: number): number => (isRelative ? (level * percent) / 100 : 0);
  const written = (percent: number | undefined, absolute: number | undefined): number | undefined =>
    absolute === undefined && (percent === undefined || !isRelative)
      ? undefined
      : Math.max(absolute ?? 0, share(percent ?? 0));
  const floor = isRelative
    ? Math.min(info.floor, info.unit === 'ms' ? MAX_FLOOR_SHARE_OF_A_TIME * level : Infinity)
    : info.floor || DEFAULTS.floorAtZero;

  const tolerance = written(rule.tolerancePct, rule.toleranceAbs);
  const minEffect =
    written(rule.minEffectPct, rule.minEffectAbs) ??
    Math.max(share(DEFAULTS.minEffectPct), Math.min(floor, tolerance ?? Infinity));
  return {
    minEffect,
    tolerance: tolerance ?? Math.max(share(DEFAULTS.tolerancePct), 2 * floor, minEffect),
    isStrict: tolerance !== undefined,
    isRelative,
  };
}

// How a series of values changes along its length.
import { mean, median, sum } from '../../../analysis/statistics.js';
import { tamed, twoSided, variance } from './inference.js';

/** The straight-line change from the first value to the last, and its p-value. */
export function drift(values: number[]): { change: number; pValue: number } {
  const [ys] = tamed(values);
  const xs = ys.map((_value, index) => index - (ys.length - 1) / 2);
  const spread = sum(xs.map((x) => x * x));
  const slope = sum(xs.map((x, index) => x * (ys[index] ?? 0))) / spread;
  const residuals =
    (variance(ys.map((y, index) => y - slope * (xs[index] ?? 0))) * (ys.length - 1)) / (ys.length - 2);
  return {
    change: slope * (ys.length - 1),
    pValue: twoSided(slope, Math.sqrt(residuals / spread), ys.length - 2),
  };
}

/** The indices at which a series moves to a new level, by splitting it at its clearest step for as long as one is clear. */
export function changePoints(values: number[], isLarge: (delta: number, level: number) => boolean): number[] {
  const [MIN_RUN, LEVEL] = [2, 0.01];
  const splits = Array.from(
    { length: Math.max(0, values.length - 2 * MIN_RUN + 1) },
    (_value, index) => index + MIN_RUN,
  );
  const tests = splits.map((at) => {
    const [before, after] = [values.slice(0, at), values.slice(at)];
    const pooled =
      (variance(before) * (before.length - 1) + variance(after) * (after.length - 1)) / (values.length - 2);
    const error = Math.sqrt(pooled * (1 / before.length + 1 / after.length));
    const delta = mean(after) - mean(before);
    // Medians, so that a lone spike is no step.
    return { at, delta, error, isLarge: isLarge(median(after) - median(before), median(before)) };
  });
  const [best] = tests
    .filter((test) => test.isLarge)
    .sort((a, b) => Math.abs(b.delta) * a.error - Math.abs(a.delta) * b.error);
  if (!best || twoSided(best.delta, best.error, values.length - 2) * splits.length >= LEVEL) return [];
  const later = changePoints(values.slice(best.at), isLarge).map((index) => index + best.at);
  return [...changePoints(values.slice(0, best.at), isLarge), best.at, ...later];
}

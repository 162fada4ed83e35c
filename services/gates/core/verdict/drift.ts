// How a run's values change from its first iteration to its last.
import { sum } from '../../../analysis/statistics.js';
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

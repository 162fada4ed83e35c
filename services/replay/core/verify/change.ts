// Works out a metric's change again from its values.
import type { Iteration } from '../../../../schemas/generated/gates/builds.js';
import type { GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { mean } from '../../../analysis/statistics.js';
import {
  describeMetric,
  interval95,
  levelOf,
  natureOf,
  pairedIterations,
  pValue,
  samplesOf,
  tamed,
  welch,
  type Estimate,
} from '../../../gates/core/index.js';
import { isNear, isWithin, levelRange, type Range, type Traced } from './values.js';

/** A metric that was tested. */
export type Tested = GateMetric & { delta: number; interval: [number, number]; pValue: number };

export interface Recomputed {
  problem?: string;
  /** What could not be worked out again. */
  open?: string;
  /** Its p-value before correction, with outliers pulled in or left. */
  ownP?: Range;
  hasOutliers: boolean;
}

/** Gates of release 0.1.0 allowed for no noise between sessions, and gave no resolution. */
export const isOfFirstRelease = ({ resolution }: GateMetric): boolean => resolution === undefined;

const spanOf = (values: number[]): Range => [Math.min(...values), Math.max(...values)];

function rangeOfSessions(sessions: number[][], { unit }: GateMetric): Range {
  if (sessions.length === 1) return levelRange(sessions.flat());
  const nature = { isCount: unit === 'count', isAbsolute: false };
  return spanOf([
    ...levelRange(sessions.map((own) => levelOf(own, nature))),
    ...levelRange(sessions.map(mean)),
  ]);
}

function pairsOf(before: Iteration[], after: Iteration[], key: string): [number, number][] {
  const partners = new Map(before.map(({ index, metrics }) => [index, metrics[key] ?? NaN]));
  return after.flatMap(({ index, metrics }): [number, number][] =>
    partners.has(index) ? [[partners.get(index) ?? NaN, metrics[key] ?? NaN]] : [],
  );
}

export function recompute(metric: Tested, baseline: Traced, candidate: Traced): Recomputed {
  const { key, method, delta, deltaPct, interval } = metric;
  const iterationsOf = (values: number[], { iterations }: Traced): Iteration[] =>
    (method !== 'iterations' && iterations) ||
    values.map((value, index) => ({ index, metrics: { [key]: value } }));
  const [before, after] = [
    iterationsOf(metric.baseline.values, baseline),
    iterationsOf(metric.candidate.values, candidate),
  ];
  const isArranged =
    method === 'iterations' || Boolean((baseline.iterations ?? baseline.builds) && candidate.iterations);

  const info = describeMetric(key, metric);
  const sides = { baseline: [[before]], candidate: after, isPaired: method === 'paired' };
  const samples = samplesOf({ key, info, sides });
  const isOneSession = samples.baseline.length + samples.candidate.length === 2;
  const pairs = method === 'paired' && isOneSession ? pairsOf(before, after, key) : undefined;

  function estimates(): Estimate[] {
    if (method === 'builds') return [];
    if (isOfFirstRelease(metric))
      return [
        pairs
          ? pairedIterations(pairs, { isCount: false, isAbsolute: false })
          : welch(...tamed(metric.baseline.values, metric.candidate.values)),
      ];
    return [info, describeMetric(key)].flatMap(({ isAbsolute }) =>
      [false, true].flatMap(
        (keepsOutliers) => samples.estimate?.({ ...natureOf(info), isAbsolute, keepsOutliers }) ?? [],
      ),
    );
  }

  const level = pairs
    ? levelRange(pairs.map(([value]) => value))
    : spanOf([
        ...rangeOfSessions(samples.baseline, metric),
        ...(baseline.builds ? [mean(baseline.builds.map(mean))] : []),
      ]);
  const [low, high] = rangeOfSessions(samples.candidate, metric);
  const change: Range = pairs ? levelRange(pairs.map(([a, b]) => b - a)) : [low - level[1], high - level[0]];
  const hasOutliers = !isNear(...change);
  const doubt = (problem: string): Recomputed =>
    isArranged
      ? { problem, hasOutliers }
      : { open: 'its change, since its builds or traces are not all in the replay', hasOutliers };

  if (!isWithin(delta, change)) return doubt(`its change is ${delta}, and its values give ${mean(change)}`);
  if (deltaPct !== null && !isWithin(deltaPct, spanOf(level.map((bound) => (100 * delta) / bound))))
    return doubt(`its change is ${deltaPct}%, and its values give ${(100 * delta) / mean(level)}%`);
  if (!isNear(mean(interval), delta))
    return { problem: 'its interval does not lie around its change', hasOutliers };

  const all = estimates();
  const fits = (estimate: Estimate): boolean =>
    interval95(estimate).every((bound, end) => isNear(bound, interval[end] ?? NaN));
  if (all.some(fits)) return { ownP: spanOf(all.map(pValue)), hasOutliers };
  const [first] = all;
  if (!first || (hasOutliers && isOfFirstRelease(metric)))
    return { open: 'its interval and p-value, which rest on more than the replay holds', hasOutliers };
  return doubt(
    `its interval is ${interval.join(' to ')}, and its values give ${interval95(first).join(' to ')}`,
  );
}

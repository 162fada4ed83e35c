import type { Iteration } from '../../../schemas/generated/builds.js';
import type { GateMetric, GateRule } from '../../../schemas/generated/gates.js';
import { median } from '../statistics.js';
import { againstBuilds, changePoints, levelOf, paired, unpaired, type Estimate } from './inference.js';
import { describeMetric, type MetricInfo } from './metric-keys.js';
import { thresholds } from './thresholds.js';

export const MIN_ITERATIONS = 3;

/** One benchmark's two sides. */
export interface Sides {
  /** One build, or a branch's builds in eras between accepted changes. The newest come first. */
  baseline: Iteration[][][];
  candidate: Iteration[];
  isPaired: boolean;
}

export interface Question {
  sides: Sides;
  key: string;
  /** Present when the metric is gated. */
  rule?: GateRule;
}

export const valuesOf = (iterations: Iteration[], key: string): number[] =>
  iterations.flatMap(({ metrics }) => (Object.hasOwn(metrics, key) ? (metrics[key] ?? []) : []));

export interface Test {
  method: NonNullable<GateMetric['method']>;
  baseline: number[];
  candidate: number[];
  estimate?: Estimate;
}

/**
 * Splits builds where their level stepped, the best level first. So a gain holds without being accepted,
 * and a loss keeps failing until it is.
 */
function byLevel(builds: number[][], info: MetricInfo): number[][][] {
  const steps = changePoints(
    builds.map(levelOf),
    (delta, level) => Math.abs(delta) >= thresholds({}, info, level).minEffect,
  );
  const runs = [0, ...steps].map((start, index) => builds.slice(start, steps[index]));
  const sign = { lower_is_better: 1, higher_is_better: -1, neutral: 0 }[info.direction];
  return runs.sort((a, b) => sign * (median(a.map(levelOf)) - median(b.map(levelOf))));
}

/** Chooses the values to compare, and the method that suits them. */
export function testOf({ sides, key, rule }: Question): Test {
  const candidate = valuesOf(sides.candidate, key);
  const [sinceAccepted = [], ...earlier] = sides.baseline.map((era) =>
    era.map((build) => valuesOf(build, key)).filter(({ length }) => length > 0),
  );
  const info = describeMetric(key);
  const eras = [
    ...byLevel(sinceAccepted, { ...info, direction: rule?.direction ?? info.direction }),
    ...earlier,
  ];
  const [current = []] = eras;
  const filled = eras.filter(({ length }) => length > 0);
  const ifEnough = (count: number, estimate: () => Estimate) =>
    count >= MIN_ITERATIONS ? estimate() : undefined;

  if (current.length > 0 && filled.flat().length - filled.length >= MIN_ITERATIONS - 1) {
    return {
      method: 'builds',
      baseline: current.map(levelOf),
      candidate,
      estimate: ifEnough(candidate.length, () => againstBuilds(filled, candidate)),
    };
  }
  const baseline = current.flat();
  if (!sides.isPaired) {
    return {
      method: 'iterations',
      baseline,
      candidate,
      estimate: ifEnough(Math.min(baseline.length, candidate.length), () => unpaired(baseline, candidate)),
    };
  }
  const partners = new Map(
    sides.baseline.flat(2).map((iteration) => [iteration.index, valuesOf([iteration], key)]),
  );
  const pairs = sides.candidate.flatMap((iteration) =>
    valuesOf([iteration], key).flatMap((after) =>
      (partners.get(iteration.index) ?? []).map((before): [number, number] => [before, after]),
    ),
  );
  return { method: 'paired', baseline, candidate, estimate: ifEnough(pairs.length, () => paired(pairs)) };
}

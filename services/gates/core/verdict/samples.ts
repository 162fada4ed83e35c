// Chooses the values that a metric is judged on, and the method that suits them.
import type { Iteration } from '../../../../schemas/generated/gates/builds.js';
import type { BranchLoss, GateMetric, GateRule } from '../../../../schemas/generated/gates/gates.js';
import { groupBy } from '../../../platform/collections.js';
import type { MetricInfo } from '../metrics/table.js';
import type { Estimate } from './inference.js';
import {
  againstBuilds,
  betweenSessions,
  pairedIterations,
  pairedSessions,
  unpaired,
  type Nature,
  type Session,
  type Spread,
} from './noise.js';

export const MIN_ITERATIONS = 3;

/** One benchmark's two sides. */
export interface Sides {
  /** One build, or those of a branch that tell what the candidate must have. */
  baseline: Iteration[][];
  candidate: Iteration[];
  isPaired: boolean;
}

/** The builds of a branch that one metric is compared with. */
export interface BranchLevel {
  /** Newest first. */
  runs: { buildId: string; values: Session }[];
  /** Absent while the branch has only one run. With `isRelative`, it is in shares of the level. */
  spread?: Spread;
  isRelative: boolean;
  loss?: BranchLoss;
}

export interface MetricQuestion {
  sides: Sides;
  branch?: BranchLevel;
  key: string;
  info: MetricInfo;
  /** Present when the metric is gated. */
  rule?: GateRule;
}

export interface Samples {
  method: NonNullable<GateMetric['method']>;
  /** The sessions or builds that tell the baseline's level. */
  baseline: Session[];
  candidate: Session[];
  /** Absent when there are too few values. */
  estimate?(nature: Nature): Estimate;
}

export const valuesOf = (iterations: Iteration[], key: string): number[] =>
  iterations.flatMap(({ metrics }) => (Object.hasOwn(metrics, key) ? (metrics[key] ?? []) : []));

export const natureOf = ({ unit, isAbsolute }: MetricInfo): Nature => ({
  isCount: unit === 'count',
  isAbsolute,
});

/** The sign of a change for the worse. A metric with no better direction has none. */
export const worseSign = ({ direction }: Pick<MetricInfo, 'direction'>): number =>
  ({ lower_is_better: 1, higher_is_better: -1, neutral: 0 })[direction];

/** How much worse a change is. A metric with no better direction is held to not moving at all. */
export const worsening = (info: Pick<MetricInfo, 'direction'>, change: number): number =>
  info.direction === 'neutral' ? Math.abs(change) : worseSign(info) * change;

const isFilled = ({ length }: unknown[]): boolean => length > 0;

/** The values in each group of iterations that has any. */
function valuesBy(iterations: Iteration[], key: string, field: 'session' | 'index'): Map<string, number[]> {
  const groups = [...groupBy(iterations, (iteration) => String(iteration[field]))];
  return new Map(
    groups.map(([name, own]) => [name, valuesOf(own, key)] as const).filter(([, own]) => isFilled(own)),
  );
}

const partnered = <T>(before: Map<string, T>, after: Map<string, T>): [T, T][] =>
  [...after].flatMap(([name, value]): [T, T][] => {
    const partner = before.get(name);
    return partner === undefined ? [] : [[partner, value]];
  });

function choose({ sides, branch, key }: MetricQuestion): Samples {
  const after = valuesBy(sides.candidate, key, 'session');
  const candidate = [...after.values()];
  if (branch?.spread) {
    const noise = { ...branch, spread: branch.spread };
    const baseline = branch.runs.map(({ values }) => values);
    return {
      method: 'builds',
      baseline,
      candidate,
      estimate: (as) => againstBuilds(baseline, candidate, noise, as),
    };
  }

  const builds = sides.baseline;
  const before = valuesBy(builds.flat(), key, 'session');
  const values = { baseline: [...before.values()], candidate };
  if (before.size > 1 || after.size > 1) {
    const pairs = partnered(before, after);
    return sides.isPaired && pairs.length === Math.max(before.size, after.size)
      ? { ...values, method: 'paired', estimate: (as) => pairedSessions(pairs, as) }
      : {
          ...values,
          method: 'sessions',
          estimate: (as) => betweenSessions(values.baseline, candidate, as),
        };
  }
  const pairs = sides.isPaired
    ? partnered(valuesBy(builds.flat(), key, 'index'), valuesBy(sides.candidate, key, 'index')).map(
        ([[a = NaN], [b = NaN]]): [number, number] => [a, b],
      )
    : [];
  return pairs.length >= MIN_ITERATIONS
    ? { ...values, method: 'paired', estimate: (as) => pairedIterations(pairs, as) }
    : {
        ...values,
        method: 'iterations',
        estimate: (as) => unpaired(values.baseline.flat(), candidate.flat(), as),
      };
}

export function samplesOf(question: MetricQuestion): Samples {
  const samples = choose(question);
  const isEnough = [samples.baseline, samples.candidate].every(
    (side) => side.flat().length >= MIN_ITERATIONS,
  );
  return isEnough ? samples : { ...samples, estimate: undefined };
}

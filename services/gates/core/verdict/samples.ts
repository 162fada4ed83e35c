// Chooses the values that a metric is judged on, and the method that suits them.
import type { Iteration } from '../../../../schemas/generated/gates/builds.js';
import type { GateMetric, GateRule } from '../../../../schemas/generated/gates/gates.js';
import { median } from '../../../analysis/statistics.js';
import { groupBy } from '../../../platform/collections.js';
import type { MetricInfo } from '../metrics/table.js';
import type { Estimate } from './inference.js';
import {
  betweenSessions,
  levelOf,
  pairedIterations,
  pairedSessions,
  unpaired,
  type Nature,
  type Session,
} from './noise.js';
import { changePoints } from './series.js';
import { thresholds } from './thresholds.js';

export const MIN_ITERATIONS = 3;

/** One benchmark's two sides. */
export interface Sides {
  /** One build, or a branch's builds in eras between accepted changes. The newest come first. */
  baseline: Iteration[][][];
  candidate: Iteration[];
  isPaired: boolean;
}

export interface MetricQuestion {
  sides: Sides;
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

/**
 * Splits builds where their level stepped, the best level first. So a gain holds without being accepted,
 * and a loss keeps failing until it is.
 */
function byLevel(builds: Session[], info: MetricInfo): Session[][] {
  const levelsOf = (sessions: Session[]) => sessions.map((session) => levelOf(session, natureOf(info)));
  const steps = changePoints(
    levelsOf(builds),
    (delta, level) => Math.abs(delta) >= thresholds({}, info, level).minEffect,
  );
  const runs = [0, ...steps].map((start, index) => builds.slice(start, steps[index]));
  return runs.sort((a, b) => worseSign(info) * (median(levelsOf(a)) - median(levelsOf(b))));
}

function choose({ sides, key, info }: MetricQuestion): Samples {
  const after = valuesBy(sides.candidate, key, 'session');
  const candidate = [...after.values()];
  const builds = sides.baseline.flat();
  if (builds.length > 1) {
    const [sinceAccepted = [], ...earlier] = sides.baseline.map((era) =>
      era.map((build) => valuesOf(build, key)).filter(isFilled),
    );
    const [baseline = [], ...others] = [...byLevel(sinceAccepted, info), ...earlier.filter(isFilled)];
    const eras = [baseline, ...others];
    if ([...eras, candidate].some(({ length }) => length > 1))
      return {
        method: 'builds',
        baseline,
        candidate,
        estimate: (as) => betweenSessions(eras, candidate, as),
      };
    const estimate = (as: Nature) => unpaired(baseline.flat(), candidate.flat(), as);
    return { method: 'iterations', baseline, candidate, estimate };
  }

  const before = valuesBy(builds.flat(), key, 'session');
  const values = { baseline: [...before.values()], candidate };
  if (before.size > 1 || after.size > 1) {
    const pairs = partnered(before, after);
    return sides.isPaired && pairs.length === Math.max(before.size, after.size)
      ? { ...values, method: 'paired', estimate: (as) => pairedSessions(pairs, as) }
      : {
          ...values,
          method: 'sessions',
          estimate: (as) => betweenSessions([values.baseline], candidate, as),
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

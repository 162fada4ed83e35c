// The gate's statistics. docs/gates.md gives the method, its assumptions and its measured error rates.
import { createRequire } from 'node:module';
import { mean, median, sum } from '../statistics.js';

const { studentt } = createRequire(import.meta.url)('jstat') as {
  studentt: { cdf: (t: number, df: number) => number; inv: (p: number, df: number) => number };
};

/** A median absolute deviation times this is a standard deviation, for normal data. */
const MAD_TO_SD = 1.4826;
const FAR_OUT = 4;
/** More values than this far out are no hiccup: they are how the build behaves. */
const MAX_OUTLIER_SHARE = 0.2;

/** A difference, candidate minus baseline, and how uncertain it is. */
export interface Estimate {
  delta: number;
  /** The baseline's level, which percentages are of. */
  level: number;
  /** The part of the variance of `delta` that more iterations would reduce, and the part that they would not. */
  samplingVariance: number;
  fixedVariance: number;
  degreesOfFreedom: number;
}

const variance = (values: number[]): number => {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / Math.max(1, values.length - 1);
};

/** Pulls far outliers in, so that one hiccup neither hides a change nor makes one. The noisiest group sets how far. */
function tamed<Groups extends number[][]>(...groups: Groups): Groups {
  const centres = groups.map(median);
  const spreads = groups.map((values, index) =>
    median(values.map((value) => Math.abs(value - (centres[index] ?? 0)))),
  );
  const reach = FAR_OUT * MAD_TO_SD * Math.max(...spreads) || Infinity;
  return groups.map((values, index) => {
    const centre = centres[index] ?? 0;
    const farOut = values.filter((value) => Math.abs(value - centre) > reach).length;
    if (farOut > Math.max(1, MAX_OUTLIER_SHARE * values.length)) return values;
    return values.map((value) => Math.min(centre + reach, Math.max(centre - reach, value)));
  }) as Groups;
}

/** Welch's comparison of two sets of iterations. */
export function unpaired(baseline: number[], candidate: number[]): Estimate {
  const [before, after] = tamed(baseline, candidate);
  const [a, b] = [variance(before) / before.length, variance(after) / after.length];
  return {
    delta: mean(after) - mean(before),
    level: mean(before),
    samplingVariance: a + b,
    fixedVariance: 0,
    degreesOfFreedom: (a + b) ** 2 / (a ** 2 / (before.length - 1) + b ** 2 / (after.length - 1)) || 1,
  };
}

export function paired(pairs: [baseline: number, candidate: number][]): Estimate {
  const [differences] = tamed(pairs.map(([before, after]) => after - before));
  return {
    delta: mean(differences),
    level: mean(tamed(pairs.map(([before]) => before))[0]),
    samplingVariance: variance(differences) / pairs.length,
    fixedVariance: 0,
    degreesOfFreedom: pairs.length - 1,
  };
}

/** A build's iterations as one value. */
export const levelOf = (iterations: number[]): number => mean(tamed(iterations)[0]);

/**
 * Asks whether the candidate looks like one more of a branch's builds. `eras` are the runs of builds between
 * accepted changes, the current one first: all of them tell the noise, and the current one tells the level.
 */
export function againstBuilds(eras: number[][][], candidate: number[]): Estimate {
  const levels = tamed(...eras.map((builds) => builds.map(levelOf)));
  const current = levels[0] ?? [];
  const degreesOfFreedom = sum(levels.map(({ length }) => length - 1));
  const errorOf = (iterations: number[]): number => variance(tamed(iterations)[0]) / iterations.length;
  const withinBuilds = mean(eras.flat().map(errorOf));
  // Builds cannot truly agree better than their own iterations allow.
  const betweenBuilds = Math.max(
    withinBuilds,
    sum(levels.map((era) => variance(era) * (era.length - 1))) / degreesOfFreedom,
  );
  const ownError = (mean(eras.flat().map(({ length }) => length)) / candidate.length) * withinBuilds;
  // The candidate's own spread counts only when it is plainly wider, or its luck would add to the noise twice.
  const candidateError = errorOf(candidate) > 3 * ownError ? errorOf(candidate) : ownError;
  return {
    delta: levelOf(candidate) - mean(current),
    level: mean(current),
    samplingVariance: candidateError + withinBuilds / current.length,
    fixedVariance: (betweenBuilds - withinBuilds) * (1 + 1 / current.length),
    degreesOfFreedom,
  };
}

const standardError = ({ samplingVariance, fixedVariance }: Estimate): number =>
  Math.sqrt(samplingVariance + fixedVariance);

/** How many standard errors a two-sided test at this level needs. */
export const criticalValue = (level: number, degreesOfFreedom: number): number =>
  studentt.inv(1 - level / 2, degreesOfFreedom);

function twoSided(difference: number, error: number, degreesOfFreedom: number): number {
  // Rounding leaves differences of a few billionths between equal numbers.
  if (Math.abs(difference) < 1e-9) return 1;
  const t = Math.abs(difference) / error;
  return t > 1e6 ? 0 : Math.min(1, 2 * studentt.cdf(-t, degreesOfFreedom));
}

export const pValue = (estimate: Estimate): number =>
  twoSided(estimate.delta, standardError(estimate), estimate.degreesOfFreedom);

export function interval95(estimate: Estimate): [number, number] {
  const reach = criticalValue(0.05, estimate.degreesOfFreedom) * standardError(estimate);
  return [estimate.delta - reach, estimate.delta + reach];
}

/** Holm's correction: the chance of any false finding among these stays at the level that each is held to. */
export function corrected(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  [...pValues.entries()]
    .sort(([, a], [, b]) => a - b)
    .forEach(([index, p], rank) => {
      highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
      adjusted[index] = highest;
    });
  return adjusted;
}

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

// The gate's statistical tests. docs/topics/gates.md gives the method, its assumptions and its measured error rates.
import { createRequire } from 'node:module';
import { mean, median, sum } from '../../../analysis/statistics.js';

const { studentt, combinationln } = createRequire(import.meta.url)('jstat') as {
  studentt: { cdf: (t: number, df: number) => number; inv: (p: number, df: number) => number };
  combinationln: (n: number, k: number) => number;
};

/** A median absolute deviation times this is a standard deviation, for normal data. */
const MAD_TO_SD = 1.4826;
const FAR_OUT = 4;
/** More values than this far out are no hiccup: they are how the build behaves. */
const MAX_OUTLIER_SHARE = 0.2;
const MIN_VALUES_TO_TAME = 5;
/** Student's distribution is as good as normal here, and jstat loses precision far beyond. */
const MAX_DEGREES_OF_FREEDOM = 1000;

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

export function sumOfSquares(values: number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

export const variance = (values: number[]): number => sumOfSquares(values) / Math.max(1, values.length - 1);

/** How far from its group's median a value is an outlier. The noisiest group sets it. */
export function outlierReach(groups: number[][]): number {
  const spreads = groups.map((values) => {
    const centre = median(values);
    return median(values.map((value) => Math.abs(value - centre)));
  });
  return FAR_OUT * MAD_TO_SD * Math.max(...spreads);
}

/** Pulls far outliers in, so that one hiccup neither hides a change nor makes one. */
export function tamed<Groups extends number[][]>(...groups: Groups): Groups {
  const reach = outlierReach(groups) || Infinity;
  return groups.map((values) => {
    const centre = median(values);
    const farOut = values.filter((value) => Math.abs(value - centre) > reach).length;
    if (values.length < MIN_VALUES_TO_TAME || farOut > MAX_OUTLIER_SHARE * values.length) return values;
    return values.map((value) => Math.min(centre + reach, Math.max(centre - reach, value)));
  }) as Groups;
}

/** Welch's comparison of two sets of values. `extraSquares` is spread that each is taken to have, beyond what it shows. */
export function welch(before: number[], after: number[], extraSquares = 0): Estimate {
  const errorOf = (values: number[]): number =>
    (sumOfSquares(values) + extraSquares) / Math.max(1, values.length - 1) / values.length;
  const [a, b] = [errorOf(before), errorOf(after)];
  return {
    delta: mean(after) - mean(before),
    level: mean(before),
    samplingVariance: a + b,
    fixedVariance: 0,
    degreesOfFreedom: (a + b) ** 2 / (a ** 2 / (before.length - 1) + b ** 2 / (after.length - 1)) || 1,
  };
}

/** Adds a variance that is taken as known. By Satterthwaite's formula, that also adds degrees of freedom. */
export function withFixedVariance(estimate: Estimate, fixedVariance: number): Estimate {
  if (fixedVariance === 0) return estimate;
  const gain = (1 + fixedVariance / estimate.samplingVariance) ** 2;
  const degreesOfFreedom = Math.min(MAX_DEGREES_OF_FREEDOM, estimate.degreesOfFreedom * gain);
  return { ...estimate, fixedVariance, degreesOfFreedom };
}

const standardError = ({ samplingVariance, fixedVariance }: Estimate): number =>
  Math.sqrt(samplingVariance + fixedVariance);

/** How many standard errors a two-sided test at this level needs. */
export const criticalValue = (level: number, degreesOfFreedom: number): number =>
  studentt.inv(1 - level / 2, degreesOfFreedom);

export function twoSided(difference: number, error: number, degreesOfFreedom: number): number {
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

/** Fisher's exact test: the chance that `hits` or more of all the hits fall in a group of this size. */
export function chanceOfHits(hits: number, size: number, otherHits: number, otherSize: number): number {
  const all = hits + otherHits;
  let chance = 0;
  for (let own = hits; own <= Math.min(all, size); own++) {
    const ways = combinationln(size, own) + combinationln(otherSize, all - own);
    chance += Math.exp(ways - combinationln(size + otherSize, all));
  }
  return Math.min(1, chance);
}

/**
 * Benjamini and Hochberg's correction. When nothing changed, the chance of any finding among these stays at the
 * level that each is held to. Unlike Holm's, it costs little when metrics move together, as percentiles do.
 */
export function corrected(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let lowest = 1;
  [...pValues.entries()]
    .sort(([, a], [, b]) => b - a)
    .forEach(([index, p], larger) => {
      lowest = Math.min(lowest, p * (pValues.length / (pValues.length - larger)));
      adjusted[index] = lowest;
    });
  return adjusted;
}

// What an inconclusive metric tells the user to do next.
import { formatValue } from '../../../analysis/format.js';
import { criticalValue, type Estimate } from './inference.js';
import type { Limits } from './thresholds.js';

const MAX_ITERATIONS = 200;
const FOR_80_PERCENT_POWER = 0.84;

export const RUN_IN_TURN = 'Run the two builds in turn with "tracehound ab" to settle it.';

export interface Doubt {
  estimate: Estimate;
  worsening: number;
  iterations: number;
  /** The two-sided level that this metric alone must reach to fail. */
  level: number;
  isClear: boolean;
  unit: string;
}

/** Iterations a side that would likely settle it one way or the other, if the true change is the one seen. */
function iterationsNeeded({ estimate, worsening, iterations, level }: Doubt, limits: Limits) {
  const errorFor = (margin: number, at: number): number =>
    Math.max(0, margin) / (criticalValue(at, estimate.degreesOfFreedom) + FOR_80_PERCENT_POWER);
  const error = Math.max(
    limits.isStrict ? errorFor(limits.tolerance - worsening, 0.05) : 0,
    errorFor(worsening >= limits.minEffect ? worsening : 0, level),
  );
  const needed = Math.ceil((iterations * estimate.samplingVariance) / (error ** 2 - estimate.fixedVariance));
  return needed > 0 && needed <= MAX_ITERATIONS ? Math.max(needed, iterations + 1) : undefined;
}

export function adviceOn(doubt: Doubt, limits: Limits): { reason: string; iterationsNeeded?: number } {
  const [minEffect, tolerance] = [limits.minEffect, limits.tolerance].map((size) =>
    formatValue(size, doubt.unit),
  );
  const problem = limits.isStrict
    ? `It may be worse by more than the tolerance of ${tolerance}.`
    : 'It looks worse, but noise could explain that.';
  if (doubt.isClear && doubt.worsening > 0) {
    return {
      reason: `${problem} It is worse beyond chance, but by less than the minimum effect of ${minEffect}. Bring the two limits together.`,
    };
  }
  const needed = iterationsNeeded(doubt, limits);
  return needed === undefined
    ? { reason: `${problem} More iterations would not help, since whole sessions differ too. ${RUN_IN_TURN}` }
    : { reason: `${problem} Run more iterations, or use "tracehound ab".`, iterationsNeeded: needed };
}

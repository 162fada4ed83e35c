// Looks for iterations that are far worse than the rest, which a test of the level is made to overlook.
import type { SlowIterations } from '../../../../schemas/generated/gates/gates.js';
import { mean, median, sum } from '../../../analysis/statistics.js';
import type { MetricInfo } from '../metrics/table.js';
import { chanceOfHits, outlierReach } from './inference.js';
import { MIN_ITERATIONS, worseSign, type Samples } from './samples.js';

/** Poisson counts stay within this many of their deviations. */
const COUNT_REACH = 4;

export interface Tail {
  slow: SlowIterations;
  /** How much they worsen the candidate's mean, beyond what the baseline's own do. */
  lift: number;
  /** The chance of so lopsided a split, if both sides have them equally often. */
  pValue: number;
}

/** A session of an iteration or two has no usual level of its own. */
const pooled = (sessions: number[][]): number[][] =>
  sessions.some(({ length }) => length < MIN_ITERATIONS) ? [sessions.flat()] : sessions;

export function tailOf({ baseline, candidate }: Samples, info: MetricInfo, tolerance: number): Tail {
  const oriented = (sessions: number[][]) =>
    sessions.map((own) => own.map((value) => worseSign(info) * value));
  const [before, after] = [oriented(pooled(baseline)), oriented(pooled(candidate))];
  const usual = median(before.flat());
  const residuals = (sessions: number[][], floor = -Infinity): number[] =>
    sessions.flatMap((own) => {
      const centre = Math.max(median(own), floor);
      return own.map((value) => value - centre);
    });
  const reach = Math.max(
    outlierReach([residuals(before), residuals(after)]),
    info.unit === 'count' ? COUNT_REACH * Math.sqrt(Math.abs(usual) + 1) : 0,
    tolerance,
  );
  // An iteration that only missed out on an improvement is not slow.
  const far = [residuals(before), residuals(after, usual)].map((side) => side.filter((by) => by > reach));
  // Small hiccups on both sides must not hide large ones on one. The cut treats the sides alike, so the test holds.
  const cut = mean(far.flat()) / 2;
  const [old = [], now = []] = far.map((side) => side.filter((by) => by >= cut));
  const [baselineOf, candidateOf] = [before.flat().length, after.flat().length];
  return {
    slow: {
      candidate: now.length,
      candidateOf,
      baseline: old.length,
      baselineOf,
      excess: now.length > 0 ? mean(now) : 0,
    },
    lift: sum(now) / candidateOf - sum(old) / baselineOf,
    pValue: chanceOfHits(now.length, candidateOf, old.length, baselineOf),
  };
}

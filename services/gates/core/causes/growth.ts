// How any part of a critical path differs between the two sides.
import { mean, sum } from '../../../analysis/statistics.js';
import { groupBy } from '../../../platform/collections.js';
import { pValue, variance, type Estimate } from '../verdict/inference.js';
import { unpaired } from '../verdict/noise.js';
import type { Piece, TraceProfile } from './profile.js';

const FAR_OUT = 4;

export type Side = 0 | 1;

/** A piece of one trace of one side: 0 for the baseline, 1 for the candidate. */
export type Part = Piece & { side: Side; trace: number };

export interface Growth {
  parts: Part[];
  /** The time in each trace. */
  before: number[];
  after: number[];
  estimate: Estimate;
  /** For frames, the same over all of them. */
  overall: Estimate;
  /** Other frames become the slow ones when some grow, so a slice counts only with what it gained in all of them. */
  ms: number;
  isNew: boolean;
  isGone: boolean;
}

export interface Comparison {
  sides: [TraceProfile[], TraceProfile[]];
  parts: Part[];
  growthOf(this: void, parts: Part[]): Growth;
}

export function compare(sides: Comparison['sides'], share: number, keepsOutliers: boolean): Comparison {
  const nature = { isCount: false, isAbsolute: false, keepsOutliers };
  function timesOf(parts: Part[], field: 'ms' | 'overallMs'): [number[], number[]] {
    const times: [number[], number[]] = [sides[0].map(() => 0), sides[1].map(() => 0)];
    for (const part of parts)
      times[part.side][part.trace] = (times[part.side][part.trace] ?? 0) + part[field];
    return times;
  }
  return {
    sides,
    parts: ([0, 1] as const).flatMap((side) =>
      sides[side].flatMap(({ pieces }, trace) => pieces.map((piece) => ({ side, trace, ...piece }))),
    ),
    growthOf(parts) {
      const [before, after] = timesOf(parts, 'ms');
      const estimate = unpaired(before, after, nature);
      const overall = share === 1 ? estimate : unpaired(...timesOf(parts, 'overallMs'), nature);
      const isOnlyOn = (side: Side): boolean => parts.length > 0 && parts.every((part) => part.side === side);
      const ms = Math.min(estimate.delta, Math.max(0, overall.delta) / share);
      return { parts, before, after, estimate, overall, ms, isNew: isOnlyOn(1), isGone: isOnlyOn(0) };
    },
  };
}

export const byStack = ({ stack }: Part): string => stack.join('\x1f');

export const byGrowth = (a: { ms: number }, b: { ms: number }): number => b.ms - a.ms;

export const hasGrown = ({ estimate }: Growth, level: number): boolean =>
  estimate.delta > 0 && pValue(estimate) < level;

export function without(parts: Part[], unwanted: Part[]): Part[] {
  const dropped = new Set(unwanted);
  return parts.filter((part) => !dropped.has(part));
}

/** The parts in groups by some detail, the one that grew most first. */
export const splitBy = (
  { growthOf }: Comparison,
  parts: Part[],
  detailOf: (part: Part) => string | undefined,
): (Growth & { detail: string })[] =>
  [...groupBy(parts, (part) => detailOf(part) ?? '')]
    .map(([detail, own]) => ({ ...growthOf(own), detail }))
    .sort(byGrowth);

/** The candidate's traces that hold nearly all of the growth, if the others look like the baseline's. */
export function intermittent({ before, after }: Growth): number[] | undefined {
  const usual = mean(before);
  const excess = after.map((ms) => ms - usual);
  const reach = Math.max(FAR_OUT * Math.sqrt(variance(before)), Math.max(...excess) / 10);
  const hits = [...excess.keys()].filter((trace) => (excess[trace] ?? 0) > reach);
  const held = sum(hits.map((trace) => excess[trace] ?? 0));
  const others = (sum(excess) - held) / (after.length - hits.length);
  return hits.length > 0 && others < (0.1 * held) / hits.length ? hits : undefined;
}

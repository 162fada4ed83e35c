// Tells whether values gather around several modes, by Müller and Sawitzki's excess mass, which is twice Hartigan's dip.
// docs/topics/batches.md gives the method and its measured error rates.
import { median } from '../../analysis/statistics.js';

/** Each density that is tried is this much higher than the last. */
const DENSITY_STEP = 1.1;
const MAX_DENSITIES = 300;
/** Fewer cannot reach the critical excess. */
const MIN_VALUES = 6;
/** A half of the values is one more look at them, so it needs more excess: about what 0.1% of uniform samples exceed. */
const HALF = { minValues: 10, margin: 1.15 };
/** Modes that are nearer than this share of their level tell nobody anything. */
const MIN_SHARE_APART = 0.05;

/**
 * The excess that 1% of uniform samples exceed, fitted to Hartigan's table. Of all distributions with one mode, the
 * uniform looks most like two.
 */
const criticalExcess = (count: number): number => 1.26 * Math.sqrt(count) - 0.8;

const gapsIn = (sorted: number[]): number[] => sorted.slice(1).map((value, at) => value - (sorted[at] ?? 0));

/** What the values were rounded to, if they were. Two values alone show no step, unless they could be neighbours. */
function stepOf(sorted: number[]): number {
  const gaps = gapsIn(sorted).filter(Boolean);
  const step = Math.min(...gaps);
  return gaps.length === 1 && step > Math.max(1, Math.abs(sorted[0] ?? 0) / 2) ? 0 : step;
}

/** Rounding would make a mode of every step, so equal values are spread over the step that they stand for. */
function unrounded(sorted: number[]): number[] {
  const step = stepOf(sorted);
  return sorted.map((value, index) => {
    const [first, last] = [sorted.indexOf(value), sorted.lastIndexOf(value)];
    return value + step * ((index - first + 0.5) / (last - first + 1) - 0.5);
  });
}

/** The values from `from` to `to` are sparse. Two ranges that leave them out hold `excess` more than any one range. */
interface Valley {
  excess: number;
  from: number;
  to: number;
}

/** A range scores one for each value in it, less its width in units of `spacing`. One pass finds the best one and two. */
function valleyAt(gaps: number[], spacing: number): Valley {
  const one = { here: 1, best: 1, end: 0 };
  const two = { here: -Infinity, from: 0, to: 0 };
  let best: Valley = { excess: -Infinity, from: 0, to: 0 };
  for (let index = 1; index <= gaps.length; index++) {
    const cost = (gaps[index - 1] ?? 0) / spacing;
    if (one.best > two.here - cost) [two.here, two.from, two.to] = [one.best + 1, one.end, index];
    else two.here += 1 - cost;
    if (two.here > best.excess) best = { excess: two.here, from: two.from, to: two.to };
    one.here = 1 + Math.max(0, one.here - cost);
    if (one.here > one.best) [one.best, one.end] = [one.here, index];
  }
  return { ...best, excess: best.excess - one.best };
}

function deepestValley(sorted: number[]): Valley {
  const gaps = gapsIn(sorted);
  const [narrowest, widest] = [Math.min(...gaps), Math.max(...gaps)];
  let deepest: Valley = { excess: 0, from: 0, to: 0 };
  for (let tried = 0; tried < MAX_DENSITIES && widest / DENSITY_STEP ** tried > narrowest; tried++) {
    const valley = valleyAt(gaps, widest / DENSITY_STEP ** tried);
    if (valley.excess > deepest.excess) deepest = valley;
  }
  return deepest;
}

/**
 * The first and last position of a valley that chance does not explain. A small mode drowns in the noise of a large one,
 * so each half of the values is tried too: no part of a single mode has two.
 */
function clearValley(sorted: number[]): [from: number, to: number] | undefined {
  const half = sorted.length >> 1;
  const parts = [
    [0, sorted.length],
    ...(half < HALF.minValues
      ? []
      : [
          [half, sorted.length],
          [0, half],
        ]),
  ];
  for (const [start = 0, end] of parts) {
    const part = sorted.slice(start, end);
    const { excess, from, to } = deepestValley(part);
    const margin = part.length < sorted.length ? HALF.margin : 1;
    if (excess > margin * criticalExcess(part.length)) return [start + from, start + to];
  }
  return undefined;
}

function split(sorted: number[], floor: number): number[][] {
  const valley = sorted.length >= MIN_VALUES && sorted[0] !== sorted.at(-1) && clearValley(unrounded(sorted));
  if (!valley) return [sorted];
  const [from, to] = valley;
  const gaps = gapsIn(sorted).slice(from, to);
  const cut = from + 1 + gaps.indexOf(Math.max(...gaps));
  const [below, above] = [sorted.slice(0, cut), sorted.slice(cut)];
  const [low, high] = [median(below), median(above)];
  const isApart = below.at(-1) !== above[0] && high - low >= Math.max(floor, MIN_SHARE_APART * Math.abs(low));
  return isApart ? [...split(below, floor), ...split(above, floor)] : [sorted];
}

/** The values in order, as one list for each mode. Modes less than `floor` apart count as one. */
export const modesOf = (values: number[], floor = 0): number[][] =>
  split(
    values.toSorted((a, b) => a - b),
    floor,
  );

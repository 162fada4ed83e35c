// Chooses the slow traces of a batch and the usual ones to set them against, and few enough of both.
import type { BatchEntry, SlowTail, Spread } from '../../../schemas/generated/batches.js';
import { profileFor } from '../../gates/core/index.js';
import {
  hasValues,
  KEY_METRICS,
  kindsOf,
  measuredSpreads,
  samplesOf,
  type Measured,
  type Sample,
} from './samples.js';

/** A launch's profile costs a little more than its analysis, and that of frames nearly double. No batch may take twice as long. */
const MAX_PROFILED = { ofLaunches: 1 / 2, ofFrames: 1 / 3, traces: 24 };
const MIN = { slow: 2, usual: 3 };
const TAIL = { share: 0.1, least: 3 };

export interface Sides {
  spread: Measured;
  basis: SlowTail['basis'];
  /** Both from the best value to the worst. */
  slow: Sample[];
  usual: Sample[];
}

const PREFERENCE: SlowTail['basis'][] = ['cluster', 'outliers', 'slowest'];

function sidesBy(spread: Measured, entries: BatchEntry[]): Sides {
  const sign = entries.some(({ metrics }) =>
    metrics.some(({ key, direction }) => key === spread.key && direction === 'higher_is_better'),
  )
    ? -1
    : 1;
  const ranked = samplesOf(entries, spread.key).sort((a, b) => sign * (a.value - b.value));
  const outliers = ranked.filter(
    ({ ordinal, value }) => spread.outlierOrdinals.includes(ordinal) && sign * (value - spread.p50) > 0,
  );
  const cluster = spread.clusters?.at(sign > 0 ? -1 : 0);
  const [basis, count]: [Sides['basis'], number] = cluster
    ? ['cluster', cluster.ordinals.length]
    : outliers.length >= MIN.slow
      ? ['outliers', outliers.length]
      : ['slowest', Math.max(TAIL.least, Math.round(TAIL.share * ranked.length))];
  const usual = ranked.slice(0, -count);
  // Equal values are no slower than each other.
  const slow = ranked.slice(-count).filter(({ value }) => value !== usual.at(-1)?.value);
  return { spread, basis, slow, usual };
}

/** Evenly through their order, so that they vary as all of them do. */
const someOf = (samples: Sample[], count: number): Sample[] =>
  Array.from(
    { length: count },
    (_, at) => samples[Math.floor(((at + 0.5) * samples.length) / count)] ?? [],
  ).flat();

/** By the key metric whose slow traces stand apart most plainly. Undefined if there is too little to compare. */
export function chooseSides(
  entries: BatchEntry[],
  spreads: Spread[],
): (Sides & { profiled: [usual: Sample[], slow: Sample[]] }) | undefined {
  const [kind = []] = kindsOf(entries);
  const [sides] = measuredSpreads(entries, spreads)
    .slice(0, KEY_METRICS)
    .filter(({ key }) => profileFor(key))
    .map((spread) => sidesBy(spread, kind))
    .filter(({ slow }) => slow.length >= MIN.slow)
    .sort((a, b) => PREFERENCE.indexOf(a.basis) - PREFERENCE.indexOf(b.basis));
  if (!sides) return undefined;
  const share = profileFor(sides.spread.key)?.share === 1 ? MAX_PROFILED.ofLaunches : MAX_PROFILED.ofFrames;
  const budget = Math.min(MAX_PROFILED.traces, Math.floor(share * entries.filter(hasValues).length));
  const slow = Math.min(sides.slow.length, Math.floor(budget / 2));
  const usual = Math.min(sides.usual.length, budget - slow);
  if (slow < MIN.slow || usual < MIN.usual) return undefined;
  return { ...sides, profiled: [someOf(sides.usual, usual), someOf(sides.slow, slow)] };
}

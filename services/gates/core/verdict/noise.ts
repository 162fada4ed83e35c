// Estimates a change, allowing for the noise between iterations and for that between sessions on a device.
import { mean, sum } from '../../../analysis/statistics.js';
import { sumOfSquares, tamed, variance, welch, withFixedVariance, type Estimate } from './inference.js';

/** Published runs of one build on a quiet phone differ by about this much, and by more where iterations are noisy. */
const SESSION_NOISE = { ofLevel: 0.02, ofDeviation: 0.3 };
/** That guess counts as much as this many sessions, so measurements soon outweigh it. */
const WEIGHT_OF_GUESS = 4;
/** A count that is the same this often on both sides is exact. */
const MIN_REPEATS_OF_AN_EXACT_COUNT = 5;

/** The values of one run of a benchmark. */
export type Session = number[];

export interface Nature {
  isCount: boolean;
  isAbsolute: boolean;
  /** Far outliers are the finding, so they stay where they are. */
  keepsOutliers?: boolean;
}

export function tamedFor<Groups extends number[][]>(nature: Nature, ...groups: Groups): Groups {
  return nature.isCount || nature.keepsOutliers ? groups : tamed(...groups);
}

/** The variance between sessions that is assumed until it is measured. */
function guessedVariance({ isCount, isAbsolute }: Nature, level: number, deviation: number): number {
  const ofLevel = isAbsolute ? 0 : SESSION_NOISE.ofLevel * Math.abs(level);
  // A warm phone takes longer, but does not allocate more.
  return (
    Math.max(isCount ? Math.min(ofLevel, deviation) : ofLevel, SESSION_NOISE.ofDeviation * deviation) ** 2
  );
}

/** A few equal counts understate the noise, since the next could be one more or less. */
function unseenSquares({ isCount }: Nature, ...groups: number[][]): number {
  const all = isCount ? groups.flat() : [];
  if (!isCount || !all.every(Number.isInteger)) return 0;
  const isExact = (values: number[]) =>
    values.length >= MIN_REPEATS_OF_AN_EXACT_COUNT && variance(values) === 0;
  return groups.every(isExact) ? 0 : Math.min(1, mean(all.map(Math.abs))) / groups.length;
}

/** One session a side, so the noise between sessions is a guess. */
export function unpaired(baseline: Session, candidate: Session, nature: Nature): Estimate {
  const [before, after] = tamedFor(nature, baseline, candidate);
  const estimate = welch(before, after, unseenSquares(nature, before, after));
  const deviation = Math.sqrt(Math.min(variance(before), variance(after)));
  return withFixedVariance(estimate, 2 * guessedVariance(nature, estimate.level, deviation));
}

/** Interleaved iterations share one session, so their differences hold all the noise that there is. */
export function pairedIterations(pairs: [baseline: number, candidate: number][], nature: Nature): Estimate {
  const [differences] = tamedFor(
    nature,
    pairs.map(([before, after]) => after - before),
  );
  const squares = sumOfSquares(differences) + unseenSquares(nature, differences);
  return {
    delta: mean(differences),
    level: levelOf(
      pairs.map(([before]) => before),
      nature,
    ),
    samplingVariance: squares / (pairs.length - 1) / pairs.length,
    fixedVariance: 0,
    degreesOfFreedom: pairs.length - 1,
  };
}

export const levelOf = (session: Session, nature: Nature): number => mean(tamedFor(nature, session)[0]);

const errorOf = (session: Session, nature: Nature): number =>
  variance(tamedFor(nature, session)[0]) / session.length;

/** The variance of one session's level, and the part of it that iterations cause. */
export interface Spread {
  total: number;
  within: number;
  degreesOfFreedom: number;
}

/** What iterations and the guess say of it, and how many sessions that counts as. */
type Expected = Pick<Spread, 'total' | 'within'> & { weight: number };

const sizeOf = (sessions: Session[]): number => mean(sessions.map(({ length }) => length));

export function expectedVariance(sessions: Session[], level: number, nature: Nature): Expected {
  const size = sizeOf(sessions);
  const unseen = unseenSquares(nature, ...sessions) / size / Math.max(1, size - 1);
  const within = mean(sessions.map((session) => errorOf(session, nature))) + unseen;
  return {
    within,
    total: within + guessedVariance(nature, level, Math.sqrt(within * size)),
    // Single iterations say nothing of their own noise, and then the guess is only a lower bound.
    weight: size > 1 ? WEIGHT_OF_GUESS : 0,
  };
}

/** Weighs what was expected against the squares that the levels showed. */
export function spreadOfLevels(
  { within, total: guess, weight }: Expected,
  squares: number,
  degrees: number,
): Spread {
  if (degrees === 0) return { within, total: guess, degreesOfFreedom: Math.max(1, weight) };
  const blend = (weight * guess + squares) / (weight + degrees);
  // Sessions cannot truly agree better than their own iterations allow, and a wide spread is believed at once.
  const total = Math.max(within, blend, squares / degrees);
  return { within, total, degreesOfFreedom: degrees + weight * (total > guess ? guess / total : 1) };
}

function compareLevels(
  [before, after]: [number[], number[]],
  [baseline, candidate]: [Session[], Session[]],
  { within, total, degreesOfFreedom }: Spread,
  nature: Nature,
): Estimate {
  const expected = (within * sizeOf(baseline)) / sizeOf(candidate);
  const shown = mean(candidate.map((session) => errorOf(session, nature)));
  // The candidate's own spread counts only when it is plainly wider, or its luck would add to the noise twice.
  const own = shown > 3 * expected ? shown : expected;
  return {
    delta: mean(after) - mean(before),
    level: mean(before),
    samplingVariance: own / after.length + within / before.length,
    fixedVariance: (total - within) * (1 / after.length + 1 / before.length),
    degreesOfFreedom,
  };
}

/** A slow session of the candidate's may be the regression, so only the baseline's are pulled in. */
function levelsOfSides(baseline: Session[], candidate: Session[], nature: Nature): [number[], number[]] {
  const levelsOf = (sessions: Session[]): number[] => sessions.map((session) => levelOf(session, nature));
  const after = levelsOf(candidate);
  return [tamedFor(nature, after, levelsOf(baseline))[1], after];
}

/** Compares the levels of sessions, of which some side has several. */
export function betweenSessions(baseline: Session[], candidate: Session[], nature: Nature): Estimate {
  const levels = levelsOfSides(baseline, candidate, nature);
  const spread = spreadOfLevels(
    expectedVariance(baseline, mean(levels[0]), nature),
    sum(levels.map(sumOfSquares)),
    baseline.length + candidate.length - 2,
  );
  return compareLevels(levels, [baseline, candidate], spread, nature);
}

/** The same against some of a branch's builds, with the spread that all of them showed, which may be a share of the level. */
export function againstBuilds(
  baseline: Session[],
  candidate: Session[],
  { spread, isRelative }: { spread: Spread; isRelative: boolean },
  nature: Nature,
): Estimate {
  const levels = levelsOfSides(baseline, candidate, nature);
  const scale = isRelative ? mean(levels[0]) ** 2 : 1;
  const total = Math.max(spread.total * scale, variance(levels[1]));
  return compareLevels(
    levels,
    [baseline, candidate],
    { ...spread, total, within: spread.within * scale },
    nature,
  );
}

/** Sessions that ran in turn share the device's slow changes, which their differences leave out. */
export function pairedSessions(pairs: [baseline: Session, candidate: Session][], nature: Nature): Estimate {
  const differences = pairs.map(([before, after]) => levelOf(after, nature) - levelOf(before, nature));
  const level = mean(pairs.map(([before]) => levelOf(before, nature)));
  const { within, total, degreesOfFreedom } = spreadOfLevels(
    expectedVariance(pairs.flat(), level, nature),
    sumOfSquares(differences) / 2,
    pairs.length - 1,
  );
  return {
    delta: mean(differences),
    level,
    samplingVariance: (2 * within) / pairs.length,
    fixedVariance: (2 * (total - within)) / pairs.length,
    degreesOfFreedom,
  };
}

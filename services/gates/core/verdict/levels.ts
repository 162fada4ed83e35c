// Divides a metric's history on a branch into stretches of commits that hold one level, or creep at one rate.
import { mean, median, sum } from '../../../analysis/statistics.js';
import type { History } from '../builds/matching.js';
import type { MetricInfo } from '../metrics/table.js';
import { expectedVariance, spreadOfLevels, tamedFor, type Session, type Spread } from './noise.js';
import { natureOf, valuesOf } from './samples.js';
import { thresholds } from './thresholds.js';

/** What a further stretch and a slope must each take off the squared errors, in variances. */
const PENALTY = { stretch: 13, slope: 7 };
const MIN_COMMITS_OF_A_CREEP = 6;
/** The median of a squared normal value, in variances. */
const MEDIAN_SQUARE = 0.455;
/** A squared difference of more variances than this is no noise. */
const MAX_SQUARE = 12;
/** Neighbouring differences share a value, so each tells less than an independent one would. */
const DEGREES_OF_A_DIFFERENCE = 2 / 3;
/** Exact counts have no noise at all. A share of the minimum effect stands in, so that errors can be divided by it. */
const FINEST_CHANGE = 0.1;

export interface MeasuredCommit {
  commit: string;
  isAccepted: boolean;
  /** Its repeats, oldest first. */
  runs: { buildId: string; values: Session }[];
}

export interface Point extends MeasuredCommit {
  /** Each run's level. It is a logarithm where noise and changes are shares of the level. */
  heights: number[];
}

/** A height, and its variance in units of one run's. */
export interface Height {
  height: number;
  variance: number;
}

export interface Stretch {
  points: Point[];
  /** At its two ends. They differ only if it creeps. */
  first: Height;
  last: Height;
  creep?: Height;
}

export interface Levels {
  stretches: Stretch[];
  /** Of one run's height. */
  spread: Spread;
  isLogarithmic: boolean;
  heightOf(this: void, session: Session): number;
  valueAt(this: void, height: number): number;
  /** A difference of heights, in standard errors. */
  sigmas(this: void, difference: Height): number;
}

/** One metric's values in each commit that has any. */
export function measuredCommits(commits: History['commits'], key: string): MeasuredCommit[] {
  return commits.flatMap(({ commit, isAccepted, runs: all }) => {
    const runs = all
      .map(({ buildId, benchmark }) => ({ buildId, values: valuesOf(benchmark.iterations, key) }))
      .filter(({ values }) => values.length > 0);
    return runs.length > 0 ? { commit, isAccepted, runs } : [];
  });
}

export function heightOver(points: Point[]): Height {
  const runs = sum(points.map(({ heights }) => heights.length));
  return { height: sum(points.map(({ heights }) => sum(heights))) / runs, variance: 1 / runs };
}

export const between = (before: Height, after: Height): Height => ({
  height: after.height - before.height,
  variance: before.variance + after.variance,
});

/** One run may have met a hot phone, so a level takes two. */
export const isConfirmed = (points: Point[]): boolean => points.flatMap(({ runs }) => runs).length > 1;

/** The least-squares level and line through the points that have been added. */
function runningFit() {
  let [n, x, xx, y, xy, yy] = [0, 0, 0, 0, 0, 0];
  const spreadOfX = (): number => xx - (x * x) / n;
  const slope = (): number => (xy - (x * y) / n) / spreadOfX();
  const squaresAboutLevel = (): number => yy - (y * y) / n;
  return {
    add(place: number, { heights }: Point): void {
      for (const height of heights) {
        n += 1;
        x += place;
        xx += place * place;
        y += height;
        xy += place * height;
        yy += height * height;
      }
    },
    squaresAboutLevel,
    squaresAboutLine: (): number => squaresAboutLevel() - slope() ** 2 * spreadOfX(),
    at: (place: number): Height => ({
      height: y / n + slope() * (place - x / n),
      variance: 1 / n + (place - x / n) ** 2 / spreadOfX(),
    }),
    riseOver: (places: number): Height => ({ height: slope() * places, variance: places ** 2 / spreadOfX() }),
  };
}

export function stretchOf(points: Point[], creeps: boolean): Stretch {
  if (!creeps || points.length < MIN_COMMITS_OF_A_CREEP)
    return { points, first: heightOver(points), last: heightOver(points) };
  const fit = runningFit();
  points.forEach((point, place) => fit.add(place, point));
  return {
    points,
    first: fit.at(0),
    last: fit.at(points.length - 1),
    creep: fit.riseOver(points.length - 1),
  };
}

/** The division with the least squared error and penalties, by dynamic programming. */
function divide(points: Point[], variance: number): Stretch[] {
  const best = [{ cost: 0, start: 0, creeps: false }];
  for (let end = 1; end <= points.length; end++) {
    const fit = runningFit();
    let chosen = { cost: Infinity, start: 0, creeps: false };
    for (let start = end - 1; start >= 0; start--) {
      fit.add(start, points[start] as Point);
      const level = fit.squaresAboutLevel() / variance;
      const line =
        end - start < MIN_COMMITS_OF_A_CREEP ? Infinity : fit.squaresAboutLine() / variance + PENALTY.slope;
      const cost = (best[start]?.cost ?? 0) + PENALTY.stretch + Math.min(level, line);
      if (cost < chosen.cost) chosen = { cost, start, creeps: line < level };
    }
    best.push(chosen);
  }
  const stretches: Stretch[] = [];
  for (let end = points.length; end > 0; end = best[end]?.start ?? 0)
    stretches.unshift(stretchOf(points.slice(best[end]?.start, end), best[end]?.creeps ?? false));
  return stretches;
}

/** Each is one run's variance, as two repeats of a commit or two neighbouring commits show it. */
function squaredDifferences(points: Point[]): number[] {
  const heights = points.map((point) => heightOver([point]));
  const ofCommits = heights.slice(1).map((after, index) => between(heights[index] ?? after, after));
  const ofRepeats = points.flatMap(({ heights }) =>
    heights.slice(1).map((after, index) => ({ height: after - (heights[index] ?? after), variance: 2 })),
  );
  return [...ofCommits, ...ofRepeats].map(({ height, variance }) => height ** 2 / variance);
}

/** `commits` are oldest first, and there is at least one. */
export function levelsOf(commits: MeasuredCommit[], info: MetricInfo): Levels {
  const nature = natureOf(info);
  const tamedOf = (session: Session): Session => tamedFor(nature, session)[0];
  const tamed = commits.map(({ runs }) => runs.map(({ values }) => tamedOf(values)));
  const sessions = tamed.flat();
  const levels = sessions.map(mean);
  const isLogarithmic = !info.isAbsolute && !nature.isCount && levels.every((level) => level > 0);
  const usual = median(levels);
  const heightAt = (level: number): number => (isLogarithmic ? Math.log(level / usual) : level - usual);
  const points = commits.map((commit, index) => ({
    ...commit,
    heights: (tamed[index] ?? []).map(mean).map(heightAt),
  }));

  const inShares = (session: Session, index: number): Session =>
    session.map((value) => value / (levels[index] ?? 1));
  const expected = expectedVariance(
    isLogarithmic ? sessions.map(inShares) : sessions,
    isLogarithmic ? 1 : usual,
    {
      ...nature,
      keepsOutliers: true,
    },
  );
  const finest = ((FINEST_CHANGE * thresholds({}, info, usual).minEffect) / (isLogarithmic ? usual : 1)) ** 2;
  function spreadFrom(squares: number[]): Spread {
    const assumed = Array<number>(expected.weight).fill(expected.total * MEDIAN_SQUARE);
    const robust = Math.max(expected.within, median([...squares, ...assumed]) / MEDIAN_SQUARE);
    const kept = squares.filter((square) => square <= MAX_SQUARE * robust);
    return spreadOfLevels(
      expected,
      DEGREES_OF_A_DIFFERENCE * sum(kept),
      DEGREES_OF_A_DIFFERENCE * kept.length,
    );
  }
  const divideBy = ({ total }: Spread): Stretch[] => divide(points, Math.max(total, finest));

  // The first division finds the steps, so that the second knows the noise without them.
  const rough = divideBy(spreadFrom(squaredDifferences(points)));
  const spread = spreadFrom(rough.flatMap((stretch) => squaredDifferences(stretch.points)));
  return {
    stretches: rough.length > 1 ? divideBy(spread) : rough,
    spread,
    isLogarithmic,
    heightOf: (session) => heightAt(mean(tamedOf(session))),
    valueAt: (height) => (isLogarithmic ? usual * Math.exp(height) : usual + height),
    sigmas: ({ height, variance }) => height / Math.sqrt(variance * Math.max(spread.total, finest)),
  };
}

// Which of a branch's builds one metric is compared with, and what the branch itself has lost.
import type { BranchLoss } from '../../../../schemas/generated/gates/gates.js';
import type { History } from '../builds/matching.js';
import type { MetricInfo } from '../metrics/table.js';
import {
  between,
  heightOver,
  isConfirmed,
  levelsOf,
  measuredCommits,
  stretchOf,
  type Height,
  type Levels,
  type Point,
  type Stretch,
} from './levels.js';
import { worsening, worseSign, type BranchLevel } from './samples.js';
import { thresholds } from './thresholds.js';

/** So many commits stand for one end of a creep. A step within as many of the base may not show yet. */
const FEW_COMMITS = 3;
const SIGMAS = { ofALoss: 3, ofADoubt: 1.5 };

export interface Change {
  before: number;
  after: number;
  deltaPct: number | null;
  /** How much worse it is, in standard errors, and in minimum effects and tolerances. */
  sigmas: number;
  minEffects: number;
  tolerances: number;
}

export function changeBetween(levels: Levels, info: MetricInfo, from: Height, to: Height): Change {
  const [before, after] = [levels.valueAt(from.height), levels.valueAt(to.height)];
  const { isRelative, minEffect, tolerance } = thresholds({}, info, before);
  const worse = worsening(info, after - before);
  return {
    before,
    after,
    deltaPct: isRelative ? (100 * (after - before)) / before : null,
    sigmas: worsening(info, levels.sigmas(between(from, to))),
    minEffects: worse / minEffect,
    tolerances: worse / tolerance,
  };
}

/**
 * The stretches from the last accepted commit on. One that was accepted some commits late is about the step that
 * began its stretch, so the commits since that step all count.
 */
export function sinceAccepted(stretches: Stretch[], isAccepted: (point: Point) => boolean): Stretch[] {
  const index = stretches.findLastIndex(({ points }) => points.some(isAccepted));
  const { points, creep } = stretches[index] ?? {};
  if (!points) return stretches;
  const at = points.findLastIndex(isAccepted);
  const isLate = index > 0 && !creep && points.findIndex(isAccepted) === at;
  return [stretchOf(points.slice(isLate ? 0 : at), !!creep), ...stretches.slice(index + 1)];
}

/** Commits that share a level: a whole stretch, or each end of one that creeps. */
const plateausOf = ({ points, creep }: Stretch): Point[][] =>
  creep ? [points.slice(0, FEW_COMMITS), points.slice(-FEW_COMMITS)] : [points];

/** A candidate may share a step that the branch's last few commits are too few to show by themselves. */
function likeTheCandidate(levels: Levels, info: MetricInfo, plateau: Point[], candidate: Height): Point[] {
  const asPoint = { commit: '', isAccepted: false, runs: [], heights: [candidate.height] };
  const stepBefore = (count: number, ...more: Point[]): number => {
    const [older, newer] = [plateau.slice(0, plateau.length - count), plateau.slice(plateau.length - count)];
    return worsening(info, levels.sigmas(between(heightOver(older), heightOver([...newer, ...more]))));
  };
  const counts = Array.from({ length: Math.min(FEW_COMMITS, plateau.length - 1) }, (_, index) => index + 1);
  const [likeliest] = [0, ...counts.filter((count) => stepBefore(count) > SIGMAS.ofADoubt)].sort(
    (a, b) => stepBefore(b, asPoint) - stepBefore(a, asPoint),
  );
  return likeliest && stepBefore(0, asPoint) > SIGMAS.ofADoubt ? plateau.slice(-likeliest) : plateau;
}

/** After a revert, the level that the branch has returned to is known better from before than from the few commits since. */
function withReturn({ sigmas }: Levels, plateaus: Point[][]): Point[] {
  const [earlier = [], base = []] = [plateaus.at(-3), plateaus.at(-1)];
  const isReturn =
    earlier.length > 0 &&
    base.length <= FEW_COMMITS &&
    Math.abs(sigmas(between(heightOver(earlier), heightOver(base)))) < SIGMAS.ofADoubt;
  return isReturn ? [...earlier, ...base] : base;
}

/** Undefined if no commit has the metric. `candidate` are the candidate's values of it. */
export function branchLevel(
  history: History,
  key: string,
  info: MetricInfo,
  candidate: number[],
): BranchLevel | undefined {
  const { branch, commits, isOwnBranch } = history;
  const owed = history.openLosses.get(key);
  const owedSince = commits.findIndex(({ commit }) => commit === owed?.lastGoodCommit);
  // A loss counts until it is itself accepted, whatever was accepted after it.
  const measured = measuredCommits(
    commits.map((one, index) => (owedSince >= 0 && index > owedSince ? { ...one, isAccepted: false } : one)),
    key,
  );
  if (measured.length === 0) return undefined;

  const levels = levelsOf(measured, info);
  const stretches = sinceAccepted(levels.stretches, ({ isAccepted }) => isAccepted);
  const plateaus = stretches.flatMap(plateausOf);
  const base = plateaus.at(-1) ?? [];
  const hasVanished = (points: Point[]): boolean =>
    info.vanishesAtZero && levels.valueAt(heightOver(points).height) === 0;
  const held = plateaus.filter(
    (points, index) => index === 0 || (isConfirmed(points) && !hasVanished(points)),
  );
  // The lowest of several equal levels is low by luck, so each is taken a standard error worse than it looks.
  const atWorst = (points: Point[]): number => {
    const { height, variance } = heightOver(points);
    return worseSign(info) * levels.sigmas({ height, variance: 1 }) + Math.sqrt(variance);
  };
  const [best = base] = held.toSorted((a, b) => atWorst(a) - atWorst(b));
  const sinceBest = (points: Point[]): Change =>
    changeBetween(levels, info, heightOver(best), heightOver(points));
  const isLoss = (points: Point[]): boolean =>
    sinceBest(points).sigmas > SIGMAS.ofALoss && sinceBest(points).minEffects >= 1;

  function loss(): BranchLoss {
    const good = plateaus.findLastIndex((points) => !isLoss(points));
    const [lastGood = best, firstBad = base] = plateaus.slice(good);
    const creeps = stretches.some(
      ({ points, creep }) =>
        creep && [lastGood, firstBad].every(([first]) => first && points.includes(first)),
    );
    const { before, after, deltaPct } = sinceBest(base);
    const place = {
      kind: creeps ? ('creep' as const) : ('step' as const),
      lastGoodCommit: lastGood.at(-1)?.commit ?? '',
      firstBadCommit: firstBad[0]?.commit ?? '',
    };
    return {
      branch,
      ...place,
      ...(owedSince >= 0 && owed),
      delta: after - before,
      deltaPct,
      isCounted: isOwnBranch,
    };
  }

  function chosen(): Point[] {
    if (isOwnBranch) return isLoss(base) || !held.includes(base) ? best : withReturn(levels, plateaus);
    const height = candidate.length > 0 ? levels.heightOf(candidate) : NaN;
    const like = Number.isFinite(height)
      ? likeTheCandidate(levels, info, base, { height, variance: 1 })
      : base;
    return like === base ? withReturn(levels, plateaus) : like;
  }

  return {
    runs: chosen()
      .flatMap(({ runs }) => runs)
      .toReversed(),
    spread: isConfirmed(levels.stretches.flatMap(({ points }) => points)) ? levels.spread : undefined,
    isRelative: levels.isLogarithmic,
    loss: isLoss(base) ? loss() : undefined,
  };
}

// Finds the steps and creeps in one benchmark's history, and whether it has recovered from them.
import type { AlertChange } from '../../../../schemas/generated/gates/alerts.js';
import type { History, Match } from '../builds/matching.js';
import { describeMetric, type MetricInfo } from '../metrics/table.js';
import { changeBetween, sinceAccepted, type Change } from '../verdict/branch-level.js';
import { twoSided } from '../verdict/inference.js';
import {
  heightOver,
  isConfirmed,
  levelsOf,
  measuredCommits,
  type Levels,
  type Point,
  type Stretch,
} from '../verdict/levels.js';
import { worsening } from '../verdict/samples.js';
import { thresholds } from '../verdict/thresholds.js';
import { WINDOW } from './recall.js';

/** Two-sided, and shared among a build's metrics. Every build tests the history again, so it is small. */
const FALSE_ALARM = 0.0006;
/** Gates go on comparing with so many commits from before a loss, for as long as its alert is open. */
const GOOD_COMMITS = 5;
/** A return that no step shows must hold for this long. */
const COMMITS_OF_A_QUIET_RECOVERY = 5;

export interface Loss extends AlertChange {
  /** The device's fingerprint. Levels on different systems are never compared. */
  system?: string;
  /** Its size in tolerances, which makes unlike metrics comparable. */
  severity: number;
  /** The last commit that made it worse. */
  worstCommit: string;
  /** The latest come last. */
  goodBuildIds: string[];
  badBuildId: string;
  /** Where its commits lay on the branch when it was stored, since their builds may be deleted. */
  positions?: [commit: string, position: number][];
}

/** What a history shows of one metric of one benchmark. */
export interface Watched extends Pick<Loss, 'device' | 'system' | 'benchmark' | 'metricKey'> {
  commits: string[];
  losses: Loss[];
  /** The commit from which the level is again as it was before this loss. `isLater` tells the commits after it. */
  recoveryFrom(loss: Loss, isLater: (commit: string) => boolean): string | undefined;
}

interface Found {
  kind: Loss['kind'];
  change: Change;
  good: Point[];
  firstBad: Point;
  worst: Point;
}

function stepsAndCreeps(levels: Levels, info: MetricInfo, stretches: Stretch[]): Found[] {
  const all = stretches.flatMap(({ points }) => points);
  // A lone commit sets a level if it was accepted or began the series, but not if it is merely the oldest that was read.
  const isWhole = levels.stretches.flatMap(({ points }) => points).length < WINDOW.commitsOfAnAlert;
  const held = stretches.filter(
    ({ points }, index) => isConfirmed(points) || (index === 0 && (isWhole || points[0]?.isAccepted)),
  );
  return held.flatMap(({ points, first, last, creep }, index): Found[] => {
    const [start, end] = [points[0] as Point, points.at(-1) as Point];
    const previous = held[index - 1];
    const found: Found[] = [];
    if (previous) {
      const isBad = (point: Point): boolean =>
        changeBetween(levels, info, previous.last, heightOver([point])).minEffects >= 1;
      // A lone commit between the two levels may be the one that began the loss.
      const between = all.slice(all.indexOf(previous.points.at(-1) as Point) + 1, all.indexOf(start));
      const stillGood = between.slice(0, between.findLastIndex((point) => !isBad(point)) + 1);
      found.push({
        kind: 'step',
        change: changeBetween(levels, info, previous.last, first),
        good: [...previous.points, ...stillGood],
        firstBad: between[stillGood.length] ?? start,
        worst: start,
      });
    }
    if (creep) {
      const change = {
        ...changeBetween(levels, info, first, last),
        sigmas: worsening(info, levels.sigmas(creep)),
      };
      const earlier =
        previous && found[0] && Math.abs(found[0].change.tolerances) < 0.5 ? previous.points : [];
      found.push({ kind: 'creep', change, good: [...earlier, start], firstBad: end, worst: end });
    }
    return found;
  });
}

function recoveryIn(levels: Levels, info: MetricInfo): Watched['recoveryFrom'] {
  return ({ before, after }, isLater) => {
    for (const { points: all, creep, last } of levels.stretches) {
      const points = all.filter(({ commit }) => isLater(commit));
      const isShown = points.length === all.length && !creep;
      if (!(isShown ? isConfirmed(points) : points.length >= COMMITS_OF_A_QUIET_RECOVERY)) continue;
      const { height, variance } = creep ? last : heightOver(points);
      const level = levels.valueAt(height);
      const noise = Math.abs(levels.valueAt(height + 2 * Math.sqrt(variance * levels.spread.total)) - level);
      const allowed = Math.max(thresholds({}, info, before).minEffect, noise);
      if (worsening(info, level - before) < Math.min(allowed, worsening(info, after - before) / 2))
        return (creep ? points.at(-1) : points[0])?.commit;
    }
    return undefined;
  };
}

export interface Subject {
  match: Match;
  history: History;
  key: string;
}

/** `among` is the number of metrics that are watched together. */
export function watch({ match, history, key }: Subject, among: number): Watched {
  const info = describeMetric(key);
  const measured = measuredCommits(history.commits, key);
  const levels = levelsOf(measured, info);
  const [, device] = match.devices;
  const subject = {
    device: device?.name,
    system: device?.fingerprint,
    benchmark: match.name,
    metricKey: key,
  };
  const isClear = ({ change: { sigmas, minEffects } }: Found): boolean =>
    minEffects >= 1 && twoSided(sigmas, 1, levels.spread.degreesOfFreedom) * among < FALSE_ALARM;
  const toLoss = ({ kind, change, good, firstBad, worst }: Found): Loss => ({
    ...subject,
    kind,
    label: info.label,
    unit: info.unit,
    before: change.before,
    after: change.after,
    deltaPct: change.deltaPct,
    severity: change.tolerances,
    lastGoodCommit: good.at(-1)?.commit ?? '',
    firstBadCommit: firstBad.commit,
    worstCommit: worst.commit,
    goodBuildIds: good.slice(-GOOD_COMMITS).flatMap(({ runs }) => runs.at(-1)?.buildId ?? []),
    badBuildId: firstBad.runs.at(-1)?.buildId ?? '',
  });
  const stretches = sinceAccepted(levels.stretches, ({ isAccepted }) => isAccepted);
  return {
    ...subject,
    commits: measured.map(({ commit }) => commit),
    losses: stepsAndCreeps(levels, info, stretches).filter(isClear).map(toLoss),
    recoveryFrom: recoveryIn(levels, info),
  };
}

// Gives each of a candidate's benchmarks its own series of a branch's commits.
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import {
  devicesOf,
  onDevice,
  pairsOf,
  pairUp,
  requireNamed,
  seriesOf,
  type GateBuild,
  type History,
  type Match,
  type Naming,
  type Series,
} from '../builds/matching.js';
import { dropTest } from './jobs.js';
import { isSameSystem, WINDOW, type Recalled } from './recall.js';

/** Where so many commits in a row each ran on a system of their own, the system is what the branch builds. */
const COMMITS_OF_A_SYSTEM_BRANCH = 3;

/** What an alert that is open or accepted says of one metric. */
export interface KnownLoss {
  device?: string;
  benchmark: string;
  metricKey: string;
  kind: 'step' | 'creep';
  lastGoodCommit: string;
  firstBadCommit: string;
  /** If it is accepted, the commit at which the level now starts. */
  acceptedAt?: { commit: string; position?: number };
}

export interface BranchPast {
  branch: string;
  /** The commit that was asked for as the base, if one was. Where nothing tells its place, the latest build stands in. */
  wanted?: { at: string; isUnplaced?: boolean };
  /** From the base back. */
  builds: Recalled[];
  /** Older builds, from before a loss that is still open, in the same order. */
  beforeLosses: Recalled[];
  losses: KnownLoss[];
  /** The candidate's commit, whether that is on this branch, and what its other jobs have measured. */
  commit?: string;
  isOwnBranch: boolean;
  otherJobs: GateBuild[];
}

export const modelOf = (device: string): string => device.split(', Android ')[0] ?? '';
const systemOf = ({ device }: GateBuild): string | undefined => device?.fingerprint;
const byCommit = (builds: Recalled[]): [Recalled, ...Recalled[]][] => [
  ...groupBy(builds, ({ commit }) => commit).values(),
];

/** Each build cut down to one device, if it ran there. Those that stand in for each other stay equal. */
function builtOn(builds: Recalled[], device: string): Recalled[] {
  const parts = new Map(
    distinct(builds.map(({ build }) => build)).map((all) => [all, onDevice(all, device)]),
  );
  return builds
    .map((past) => ({ ...past, build: parts.get(past.build) ?? past.build }))
    .filter(({ build }) => build.benchmarks.length > 0);
}

function onOwnSystem(builds: Recalled[], candidate: GateBuild, commit: string | undefined): Recalled[] {
  const latest = byCommit(builds.filter((past) => past.commit !== commit)).slice(
    0,
    COMMITS_OF_A_SYSTEM_BRANCH,
  );
  const same = builds.filter(({ build }) => isSameSystem(build, candidate));
  const systems = distinct(latest.map(([{ build }]) => systemOf(build)));
  return systems.length === COMMITS_OF_A_SYSTEM_BRANCH && same.every((past) => past.commit === commit)
    ? builds
    : same;
}

/** Says so if the branch has only run on another system of this phone. */
function systemUpdate(
  { builds, commit }: BranchPast,
  device: string,
  candidate: GateBuild,
): string | undefined {
  const before = distinct(builds.filter((past) => past.commit !== commit).map(({ build }) => build))
    .flatMap((build) => build.benchmarks.map((benchmark) => benchmark.device ?? build.device))
    .find((other) => other && modelOf(other.name) === modelOf(device));
  return (
    before &&
    `The device's system was updated from ${before.fingerprint} to ${systemOf(candidate)}, so a new series starts here and there is nothing to compare with.`
  );
}

const hasValues = ({ iterations }: Benchmark): boolean =>
  iterations.some(({ metrics }) => Object.keys(metrics).length > 0);

/** If the accepted commit's builds have been deleted, the level starts at the next one. `builds` are newest first. */
function acceptedCommit({ acceptedAt }: KnownLoss, builds: Recalled[]): string | undefined {
  const { commit, position = -Infinity } = acceptedAt ?? {};
  if (builds.some((build) => build.commit === commit)) return commit;
  return builds[builds.findIndex((build) => build.position < position) - 1]?.commit;
}

function historyOf(
  series: Series,
  builds: Recalled[],
  losses: KnownLoss[],
  past: BranchPast,
  limit: number,
): History {
  const ofSeries = builds.filter(({ build }) => series.runs.has(build));
  const accepted = new Set(losses.map((loss) => acceptedCommit(loss, ofSeries)));
  const pinned = new Set(past.beforeLosses.map(({ commit }) => commit));
  const commits = byCommit(ofSeries).flatMap((own) => {
    const [{ commit }] = own;
    const isAccepted = accepted.has(commit) || own.some((build) => build.isAccepted);
    const runs = own.flatMap(({ id, build, isStandIn }) => {
      const benchmark = series.runs.get(build);
      return benchmark && !isStandIn && hasValues(benchmark) ? { buildId: id, benchmark } : [];
    });
    // A commit is never its own baseline, unless somebody has accepted it as the branch's new level.
    if (runs.length === 0 || (commit === past.commit && !isAccepted)) return [];
    return { commit, isAccepted, runs: runs.slice(0, WINDOW.runsOfACommit).reverse() };
  });
  return {
    branch: past.branch,
    isOwnBranch: past.isOwnBranch,
    commits: commits.filter(({ commit }, age) => age < limit || pinned.has(commit)).reverse(),
    // The oldest comes last, and holds.
    openLosses: new Map(
      losses
        .filter(({ acceptedAt }) => acceptedAt === undefined)
        .map(({ metricKey, kind, lastGoodCommit, firstBadCommit }) => [
          metricKey,
          { kind, lastGoodCommit, firstBadCommit },
        ]),
    ),
  };
}

/** Tells why the candidate lacks a series, from what each of the branch's jobs runs. */
function absences(
  before: Series[],
  builds: Recalled[],
  device: string,
  candidate: GateBuild,
  past: BranchPast,
) {
  const jobs = new Map<GateBuild, Set<object>>();
  for (const series of before)
    for (const build of series.runs.keys()) jobs.set(build, (jobs.get(build) ?? new Set()).add(series));
  const recent = byCommit(builds.filter(({ commit, isAccepted }) => isAccepted || commit !== past.commit))
    .slice(0, WINDOW.commitsOfAGate)
    .map((own) => ({
      isAccepted: own.some(({ isAccepted }) => isAccepted),
      jobs: distinct(own.map(({ build }) => jobs.get(build))),
    }));
  const ownJobs = [candidate, ...past.otherJobs.map((build) => onDevice(build, device))]
    .filter(({ benchmarks }) => benchmarks.length > 0)
    .map(
      ({ benchmarks }) =>
        new Set(
          pairUp<Series | Benchmark>(before, benchmarks).flatMap(([old, now]) => (now && (old ?? now)) ?? []),
        ),
    );
  const isDropped = dropTest<object>(recent, ownJobs, new Set(before), past.isOwnBranch);
  const lastAccepted = recent.findIndex(({ isAccepted }) => isAccepted);
  const stillRun = recent
    .slice(0, lastAccepted < 0 ? undefined : lastAccepted + 1)
    .flatMap((own) => own.jobs);
  return { isDropped, isRunElsewhere: (series: Series) => stillRun.some((job) => job.has(series)) };
}

function matchesOn(device: string, candidate: GateBuild, past: BranchPast, naming: Naming, limit: number) {
  const read = new Set(past.builds.flatMap(({ id, isStandIn }) => (isStandIn ? [] : id)));
  const all = [...past.builds, ...past.beforeLosses.filter(({ id }) => !read.has(id))];
  const builds = onOwnSystem(builtOn(all, device), candidate, past.commit);
  const earlier = builds.filter(({ commit }) => commit !== past.commit);
  const telling = builds.filter(({ isStandIn, isAccepted }) => !isStandIn || isAccepted);
  const before = seriesOf(distinct(builds.map(({ build }) => build)));
  const losses = groupBy(
    past.losses.filter((loss) => (loss.device ?? '') === device),
    ({ benchmark }) => benchmark,
  );

  const { isDropped, isRunElsewhere } = absences(before, builds, device, candidate, past);
  const update = earlier.length === 0 ? systemUpdate(past, device, candidate) : undefined;

  return pairsOf(before, candidate, naming).flatMap(([old, now]): Match[] => {
    const name = (now ?? old)?.name;
    if (name === undefined) return [];
    const history = old && historyOf(old, telling, losses.get(old.name) ?? [], past, limit);
    const baseline = history?.commits.at(-1)?.runs.at(-1)?.benchmark;
    const devices: Match['devices'] = [builds[0]?.build.device, candidate.device];
    if (now)
      return [{ name, baseline, history, candidate: now, devices, excuse: baseline ? undefined : update }];
    if (!old || !baseline) return [];
    if (isDropped(old)) return [{ name, baseline, devices }];
    return isRunElsewhere(old) ? [{ name, baseline, devices, excuse: 'This job did not run it.' }] : [];
  });
}

/** Looks only at the candidate's devices, since each device may have a job of its own. */
export function matchBranch(
  past: BranchPast,
  candidate: GateBuild,
  naming: Naming = {},
  commits = WINDOW.commitsOfAGate,
): Match[] {
  const matches = devicesOf(candidate).flatMap((device) =>
    matchesOn(device, onDevice(candidate, device), past, naming, commits),
  );
  const earlier = past.builds.filter(({ commit }) => commit !== past.commit);
  requireNamed(matches, naming, distinct(earlier.map(({ build }) => build)), candidate);
  return matches;
}

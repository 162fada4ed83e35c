// Reads as much of a branch as a candidate's benchmarks need, however long the branch is and however its jobs divide them.
import { fingerprint } from '../../../platform/hash.js';
import { devicesOf, onDevice, pairUp, type GateBuild } from '../builds/matching.js';

/** Of each benchmark. */
export const WINDOW = { commitsOfAGate: 20, commitsOfAnAlert: 60, runsOfACommit: 5 };
/** These bound the time and memory that a rare or new benchmark, or very large builds, can take. */
const MOST = { buildsLookedAt: 2000, suites: 200, bytes: 32 << 20 };

/** A build of the branch, without its measurements. */
export interface PastBuild {
  id: string;
  commit: string;
  /** Its commit's, which is higher for a later one. */
  position: number;
  /** Equal for builds that ran the same benchmarks on the same systems, where that is known. */
  suite: string | null;
  isAccepted: boolean;
  sizeBytes: number;
}

export interface Recalled extends PastBuild {
  build: GateBuild;
  /** Its measurements were not needed, so `build` is another of its suite, and tells only what it ran. */
  isStandIn: boolean;
}

export interface BranchReader {
  /** From the latest commit back, and a commit's latest build first. */
  builds: AsyncIterable<PastBuild> | Iterable<PastBuild>;
  /** Undefined if it has been deleted. */
  load(build: PastBuild): Promise<GateBuild | undefined>;
}

export const suiteOf = (build: GateBuild): string =>
  fingerprint(
    build.benchmarks
      .map(({ device = build.device, name, fullName, origin }) =>
        JSON.stringify([device?.name, device?.fingerprint, name, fullName, origin]),
      )
      .sort(),
  );

export const isSameSystem = (one: GateBuild, other: GateBuild): boolean => {
  const [a, b] = [one.device?.fingerprint, other.device?.fingerprint];
  return a === undefined || b === undefined || a === b;
};

/** With `isAnyWanted`, the latest commits are read whole, since the candidate's names do not tell what is compared. */
export async function recall(
  reader: BranchReader,
  candidate: GateBuild,
  { commits, isAnyWanted = false }: { commits: number; isAnyWanted?: boolean },
): Promise<Recalled[]> {
  const parts = devicesOf(candidate).map((device) => ({ device, own: onDevice(candidate, device) }));
  const seriesIn = (build: GateBuild): object[] =>
    parts.flatMap(({ device, own }): object[] => {
      const theirs = onDevice(build, device);
      if (theirs.benchmarks.length === 0 || !isSameSystem(theirs, own)) return [];
      if (isAnyWanted) return [own];
      return pairUp(theirs.benchmarks, own.benchmarks).flatMap(([old, now]) => (old && now) ?? []);
    });
  const runsByCommit = new Map<object, Map<string, number>>(
    parts
      .flatMap(({ own }): object[] => (isAnyWanted ? [own] : own.benchmarks))
      .map((one) => [one, new Map()]),
  );
  function needs(series: object, commit: string): boolean {
    const runs = runsByCommit.get(series);
    const repeats = runs?.get(commit);
    if (repeats === undefined) return (runs?.size ?? 0) < commits;
    return isAnyWanted || repeats < WINDOW.runsOfACommit;
  }

  const suites = new Map<string, { build: GateBuild; series: object[] }>();
  const recalled: Recalled[] = [];
  let bytes = 0;
  for await (const past of reader.builds) {
    const isNextCommit = past.commit !== recalled.at(-1)?.commit;
    if (isNextCommit && [...runsByCommit.values()].every(({ size }) => size >= commits)) break;
    if (recalled.length === MOST.buildsLookedAt || suites.size === MOST.suites || bytes > MOST.bytes) break;
    const known = suites.get(past.suite ?? past.id);
    if (known && !known.series.some((series) => needs(series, past.commit))) {
      recalled.push({ ...past, build: known.build, isStandIn: true });
      continue;
    }
    const build = await reader.load(past);
    if (!build) continue;
    bytes += past.sizeBytes;
    const suite = known ?? { build, series: seriesIn(build) };
    suites.set(past.suite ?? past.id, suite);
    for (const runs of suite.series.flatMap((series) => runsByCommit.get(series) ?? []))
      runs.set(past.commit, (runs.get(past.commit) ?? 0) + 1);
    recalled.push({ ...past, build, isStandIn: false });
  }
  return recalled;
}

/** All of a few builds, as far as memory allows. */
export async function readAll(reader: BranchReader): Promise<Recalled[]> {
  const recalled: Recalled[] = [];
  let bytes = 0;
  for await (const past of reader.builds) {
    if (bytes > MOST.bytes / 2) break;
    bytes += past.sizeBytes;
    const build = await reader.load(past);
    if (build) recalled.push({ ...past, build, isStandIn: false });
  }
  return recalled;
}

// Decides which benchmark of the baseline each of the candidate's is compared with.
import type { Benchmark, Device, Skipped } from '../../../../schemas/generated/gates/builds.js';
import type { BranchLoss } from '../../../../schemas/generated/gates/gates.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import { CodedError } from '../../../platform/errors.js';
import { looseKey } from './filenames.js';

const MAX_NAMES_IN_A_MESSAGE = 50;

/** What a gate needs of a build. */
export interface GateBuild {
  device?: Device;
  benchmarks: Benchmark[];
  skipped?: Skipped[];
}

/** The benchmarks that a request names, if it does. */
export interface Naming {
  baselineBenchmark?: string;
  candidateBenchmark?: string;
}

/** One benchmark's past on a branch. */
export interface History {
  branch: string;
  /** The candidate is on that branch, and not a change that is proposed for it. */
  isOwnBranch: boolean;
  /** Oldest first, and so are each one's repeats. */
  commits: { commit: string; isAccepted: boolean; runs: { buildId: string; benchmark: Benchmark }[] }[];
  /** By metric. */
  openLosses: Map<string, Pick<BranchLoss, 'kind' | 'lastGoodCommit' | 'firstBadCommit'>>;
}

/** One benchmark on one device. Either side may lack it. */
export interface Match {
  name: string;
  /** Against a branch, its latest run there. */
  baseline?: Benchmark;
  history?: History;
  candidate?: Benchmark;
  devices: [baseline?: Device, candidate?: Device];
  /** Why a side lacks it, if that is no fault of the candidate's. */
  excuse?: string;
}

type Named = Pick<Benchmark, 'name' | 'fullName' | 'origin'>;

/** The benchmark of loose traces, which pairs with any. */
export const LOOSE_TRACES = 'traces';

/** Loose traces as a build, not yet measured. */
export function looseBuild(traceIds: string[] = []): GateBuild {
  const iterations = distinct(traceIds).map((traceId, index) => ({ index, traceId, metrics: {} }));
  return { benchmarks: [{ name: LOOSE_TRACES, iterations, reportedMetrics: [], warnings: [] }] };
}

/** The names of the devices that a build ran on. An unknown one is the empty string. */
export const devicesOf = ({ device, benchmarks }: GateBuild): string[] =>
  distinct(benchmarks.map((benchmark) => (benchmark.device ?? device)?.name ?? ''));

/** The part of a build that ran on one device. */
export function onDevice<Build extends GateBuild>(build: Build, name: string): Build {
  const benchmarks = build.benchmarks.filter(({ device = build.device }) => (device?.name ?? '') === name);
  return { ...build, device: benchmarks[0] && (benchmarks[0].device ?? build.device), benchmarks };
}

function plainName({ fullName = '', origin = [] }: Named): string {
  const [, name = fullName, labels = ''] = /^(.*) \(([^()]*)\)$/s.exec(fullName) ?? [];
  return labels.split(', ').every((label) => origin.includes(label)) ? name : fullName;
}

/**
 * Pairs benchmarks by their full names. One that has none, as when there are only traces, goes by its short name,
 * if no other has that. Those left over stand alone, and the right side's come first.
 */
export function pairUp<T extends Named>(left: T[], right: T[]): [T | undefined, T | undefined][] {
  const partners = new Map<T, T>();
  const unpaired = new Set(left);
  const keys = [
    ({ fullName }: T) => fullName ?? '',
    // A full name ends in its origin only where that tells it from another, which may be so on just one side.
    (one: T) => (one.origin ? JSON.stringify([plainName(one), one.origin]) : ''),
    ({ name }: T) => name,
    ({ name }: T) => looseKey(name.replace(/^[\w.]*\$/, '')),
  ];
  for (const keyOf of keys) {
    if (unpaired.size === 0 || partners.size === right.length) break;
    const lefts = groupBy([...unpaired], keyOf);
    const waiting = right.filter((one) => !partners.has(one));
    for (const [key, [one, ...rivals]] of groupBy(waiting, keyOf)) {
      const [partner, ...others] = lefts.get(key) ?? [];
      if (!key || !partner || rivals.length + others.length > 0) continue;
      if (one.fullName && partner.fullName && plainName(one) !== plainName(partner)) continue;
      partners.set(one, partner);
      unpaired.delete(partner);
    }
  }
  return [
    ...right.map((one): [T | undefined, T] => [partners.get(one), one]),
    ...[...unpaired].map((one): [T, undefined] => [one, undefined]),
  ];
}

export type Series = Named & { runs: Map<GateBuild, Benchmark> };

/** Each benchmark of some builds once, with its run in each of them. The first build to have it names it. */
export function seriesOf(builds: GateBuild[]): Series[] {
  const series: Series[] = [];
  for (const build of builds) {
    const own = build.benchmarks.map((run) => ({
      name: run.name,
      fullName: run.fullName,
      origin: run.origin,
      runs: new Map([[build, run]]),
    }));
    for (const [known, one] of pairUp(series, own)) {
      const run = one?.runs.get(build);
      if (known && run) known.runs.set(build, run);
      else if (one) series.push(one);
    }
  }
  return series;
}

/** Finds a benchmark by all of its name, with or without the class's package, or by a part that no other name has. */
export function pick<T extends Named>(benchmarks: T[], wanted: string): T | undefined {
  const part = wanted.toLowerCase();
  const tests = [
    ({ name, fullName }: T) => wanted === name || wanted === fullName,
    ({ name, fullName }: T) => !fullName && wanted.endsWith(`.${name}`),
    ({ name }: T) => name.toLowerCase().includes(part),
    ({ fullName }: T) => fullName?.toLowerCase().includes(part),
  ];
  const [only, ...others] =
    tests.map((test) => benchmarks.filter(test)).find(({ length }) => length > 0) ?? [];
  if (only && others.length > 0) throw refusal('More than one benchmark matches', wanted, [only, ...others]);
  return only;
}

export function refusal(problem: string, wanted: string, benchmarks: Named[]): CodedError {
  const names = distinct(benchmarks.map(({ name }) => name));
  const more = names.length > MAX_NAMES_IN_A_MESSAGE ? ' and more' : '';
  const listed = names.slice(0, MAX_NAMES_IN_A_MESSAGE).join(', ');
  return new CodedError('invalid_request', `${problem} "${wanted}". There are: ${listed}${more}.`);
}

export const isLoose = ([first, second]: Named[]): boolean => first?.name === LOOSE_TRACES && !second;

/** The pair that the request names, or undefined if it names none and all are compared. */
function namedPair<T extends Named>(before: T[], after: T[], naming: Naming): (T | undefined)[] | undefined {
  const wanted = [naming.baselineBenchmark, naming.candidateBenchmark];
  if (wanted.every((name) => name === undefined) && !isLoose(before) && !isLoose(after)) return undefined;
  const [left, right] = [before, after].map((own, side) => {
    const name = wanted[side];
    return isLoose(own) ? own[0] : name === undefined ? undefined : pick(own, name);
  });
  const partner = (own: T[], other: T | undefined, name: string | undefined): T | undefined => {
    if (!other || name !== undefined) return undefined;
    if (other.name !== LOOSE_TRACES) return pairUp(own, [other])[0]?.[0];
    if (own.length > 1) throw refusal('Name the benchmark to compare with', LOOSE_TRACES, own);
    return own[0];
  };
  return [left ?? partner(before, right, wanted[0]), right ?? partner(after, left, wanted[1])];
}

/** What is compared with what: the pair that is named, or else all. */
export function pairsOf<T extends Named>(
  before: T[],
  { benchmarks }: GateBuild,
  naming: Naming,
): [T | undefined, Benchmark | undefined][] {
  const named = namedPair<T | Benchmark>(before, benchmarks, naming);
  return (named ? [named] : pairUp<T | Benchmark>(before, benchmarks)) as [
    T | undefined,
    Benchmark | undefined,
  ][];
}

/** Refuses a name that no device has. */
export function requireNamed(
  matches: Match[],
  naming: Naming,
  baselines: GateBuild[],
  candidate: GateBuild,
): void {
  const { baselineBenchmark, candidateBenchmark } = naming;
  if (candidateBenchmark !== undefined && !matches.some((match) => match.candidate))
    throw refusal('No benchmark matches', candidateBenchmark, candidate.benchmarks);
  if (
    baselineBenchmark !== undefined &&
    baselines.length > 0 &&
    !matches.some((match) => match.baseline ?? match.excuse)
  )
    throw refusal(
      'No benchmark matches',
      baselineBenchmark,
      baselines.flatMap(({ benchmarks }) => benchmarks),
    );
}

/** Device by device. Two builds that each ran on one are compared even if it is not the same. */
export function matchBuilds(baseline: GateBuild, candidate: GateBuild, naming: Naming): Match[] {
  const matchesOf = (before: GateBuild, after: GateBuild): Match[] =>
    pairsOf(before.benchmarks, after, naming).flatMap(([old, now]): Match[] => {
      const name = (now ?? old)?.name;
      return name === undefined
        ? []
        : [{ name, baseline: old, candidate: now, devices: [before.device, after.device] }];
    });
  const [before, after] = [devicesOf(baseline), devicesOf(candidate)];
  const matches =
    before.length <= 1 && after.length <= 1
      ? matchesOf(baseline, candidate)
      : distinct([...after, ...before]).flatMap((device) =>
          matchesOf(onDevice(baseline, device), onDevice(candidate, device)),
        );
  requireNamed(matches, naming, [baseline], candidate);
  return matches;
}

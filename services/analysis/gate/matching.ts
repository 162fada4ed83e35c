import type { Benchmark, Device } from '../../../schemas/generated/builds.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';

/** What a gate needs of a build. */
export interface GateBuild {
  device?: Device;
  benchmarks: Benchmark[];
}

export interface GateSides {
  /** One build, or a branch's builds in eras between accepted changes. The newest come first. */
  baseline: GateBuild[][];
  candidate: GateBuild;
  baselineBenchmark?: string;
  candidateBenchmark?: string;
}

/** The benchmark of loose traces, which pairs with any. */
export const LOOSE_TRACES = 'traces';

/** Finds a name by all of it, with or without the class's package, or by a part that no other name has. */
export function pickName(names: string[], wanted: string): string {
  const exact = names.find((name) => wanted === name || wanted.endsWith(`.${name}`));
  const [only, ...others] = exact
    ? [exact]
    : names.filter((name) => name.toLowerCase().includes(wanted.toLowerCase()));
  if (only !== undefined && others.length === 0) return only;
  const problem = only === undefined ? 'No benchmark matches' : 'More than one benchmark matches';
  throw new CodedError(
    'invalid_request',
    `${problem} "${wanted}". There are: ${names.join(', ') || 'none'}.`,
  );
}

/** The pairs of benchmark names to compare, as [baseline, candidate]. A name may be absent from its side. */
export function pairNames({
  baseline,
  candidate,
  baselineBenchmark,
  candidateBenchmark,
}: GateSides): [string, string][] {
  const namesOf = (builds: GateBuild[]): string[] =>
    distinct(builds.flatMap(({ benchmarks }) => benchmarks.map(({ name }) => name)));
  const [current = []] = baseline;
  const [before, after] = [namesOf(current), namesOf([candidate])];
  const isLoose = (names: string[]): boolean => names.length === 1 && names[0] === LOOSE_TRACES;
  const pick = (names: string[], wanted: string | undefined): string | undefined =>
    isLoose(names)
      ? LOOSE_TRACES
      : wanted === undefined || names.length === 0
        ? wanted
        : pickName(names, wanted);
  const [left, right] = [pick(before, baselineBenchmark), pick(after, candidateBenchmark)];
  // One that the branch has lost stays missing until a build without it is accepted.
  if (left === undefined && right === undefined)
    return distinct([...after, ...before]).map((name) => [name, name]);

  const partner = (names: string[], name = ''): string => {
    if (name !== LOOSE_TRACES || names.length === 0) return name;
    if (names.length === 1) return names[0] ?? name;
    throw new CodedError(
      'invalid_request',
      `Name the benchmark to compare the traces with: ${names.join(', ')}.`,
    );
  };
  return [[left ?? partner(before, right), right ?? partner(after, left)]];
}

import {
  foresee,
  gatePage,
  reportedBuild,
  runGate,
  type BuildContents,
  type Foreseen,
  type FoundFiles,
} from '../../services/gates/core/index.js';
import { CodedError } from '../../services/platform/errors.js';
import type { LocalBuilds } from './local-build.js';
import type { GateOptions } from './options.js';
import { measuredIn, type Decided } from './output.js';

type Paths = readonly [baseline: string | undefined, candidate: string];
type Options = GateOptions & { budget?: number; skipsCauses?: boolean };
type Sides = Record<'baseline' | 'candidate', BuildContents> &
  Pick<GateOptions, 'baselineBenchmark' | 'candidateBenchmark'>;

const NO_BUILD: BuildContents = { benchmarks: [], skipped: [] };

/** Reads both builds. While a trace is loaded, it is also asked what a gate with these options will want of it. */
export async function readSides(
  builds: LocalBuilds,
  [baselinePath, candidatePath]: Paths,
  options: Options,
): Promise<Sides> {
  // Two benchmarks of one build may be compared.
  const { mapping, baselineMapping = baselinePath === candidatePath ? mapping : undefined } = options;
  const [before, after] = await Promise.all([
    baselinePath === undefined ? undefined : builds.find(baselinePath, baselineMapping),
    builds.find(candidatePath, mapping),
  ]);
  async function sidesBy(read: (found: FoundFiles) => Promise<BuildContents>): Promise<Sides> {
    const [baseline, candidate] = await Promise.all([before ? read(before) : NO_BUILD, read(after)]);
    const baselineBenchmark = before && options.baselineBenchmark;
    return { baseline, candidate, baselineBenchmark, candidateBenchmark: options.candidateBenchmark };
  }

  const foreseen = await sidesBy(reportedBuild)
    .then((reported) => foresee(reported, { ...options, rules: options.rule }, builds.analyser))
    .catch((error: unknown) => {
      // The gate says what is wrong, if it still is once the traces are known.
      if (error instanceof CodedError) return new Map<string, Foreseen>();
      throw error;
    });
  return sidesBy((found) => builds.measure(found, foreseen));
}

/** With no baseline, only the budgets are checked. */
export async function localGate(builds: LocalBuilds, paths: Paths, options: Options): Promise<Decided> {
  const [baselinePath, candidatePath] = paths;
  const sides = await readSides(builds, paths, options);
  const { baseline, candidate } = sides;
  const { profiles, ...gate } = await runGate(sides, { ...options, rules: options.rule }, builds.analyser);
  return {
    gate,
    skipped: [...baseline.skipped, ...candidate.skipped],
    measured: measuredIn(candidate, options),
    page: () => gatePage({ ...gate, profiles }, `${candidatePath} against ${baselinePath ?? 'no baseline'}`),
  };
}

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

const NO_BUILD: BuildContents = { benchmarks: [], skipped: [] };

/** With no baseline, only the budgets are checked. */
export async function localGate(
  builds: LocalBuilds,
  [baselinePath, candidatePath]: readonly [string | undefined, string],
  options: GateOptions & { budget?: number; skipsCauses?: boolean },
): Promise<Decided> {
  // Two benchmarks of one build may be compared.
  const { mapping, baselineMapping = baselinePath === candidatePath ? mapping : undefined } = options;
  const [before, after] = await Promise.all([
    baselinePath === undefined ? undefined : builds.find(baselinePath, baselineMapping),
    builds.find(candidatePath, mapping),
  ]);
  async function sidesBy(read: (found: FoundFiles) => Promise<BuildContents>) {
    const [baseline, candidate] = await Promise.all([before ? read(before) : NO_BUILD, read(after)]);
    const baselineBenchmark = before && options.baselineBenchmark;
    return { baseline, candidate, baselineBenchmark, candidateBenchmark: options.candidateBenchmark };
  }

  const judging = { ...options, rules: options.rule };
  const foreseen = await sidesBy(reportedBuild)
    .then((reported) => foresee(reported, judging, builds.analyser))
    .catch((error: unknown) => {
      // The gate says what is wrong, if it still is once the traces are known.
      if (error instanceof CodedError) return new Map<string, Foreseen>();
      throw error;
    });
  const sides = await sidesBy((found) => builds.measure(found, foreseen));
  const { baseline, candidate } = sides;
  const { profiles, ...gate } = await runGate(sides, judging, builds.analyser);
  return {
    gate,
    skipped: [...baseline.skipped, ...candidate.skipped],
    measured: measuredIn(candidate, options),
    page: () => gatePage({ ...gate, profiles }, `${candidatePath} against ${baselinePath ?? 'no baseline'}`),
  };
}

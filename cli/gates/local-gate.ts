import { gatePage, runGate } from '../../services/gates/core/index.js';
import type { LocalBuilds } from './local-build.js';
import type { GateOptions } from './options.js';
import { measuredIn, type Decided } from './output.js';

/** With no baseline, only the budgets are checked. */
export async function localGate(
  builds: LocalBuilds,
  [baselinePath, candidatePath]: readonly [string | undefined, string],
  options: GateOptions & { budget?: number; skipsCauses?: boolean },
): Promise<Decided> {
  // Two benchmarks of one build may be compared.
  const { mapping, baselineMapping = baselinePath === candidatePath ? mapping : undefined } = options;
  const [baseline, candidate] = await Promise.all([
    baselinePath === undefined ? { benchmarks: [], skipped: [] } : builds.read(baselinePath, baselineMapping),
    builds.read(candidatePath, mapping),
  ]);
  const baselineBenchmark = baselinePath === undefined ? undefined : options.baselineBenchmark;
  const { profiles, ...gate } = await runGate(
    { baseline, candidate, baselineBenchmark, candidateBenchmark: options.candidateBenchmark },
    { ...options, rules: options.rule },
    builds.analyser,
  );
  return {
    gate,
    skipped: [...baseline.skipped, ...candidate.skipped],
    measured: measuredIn(candidate, options),
    page: () => gatePage({ ...gate, profiles }, `${candidatePath} against ${baselinePath ?? 'no baseline'}`),
  };
}

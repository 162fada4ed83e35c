import { checkRules, gatePage, runGate } from '../../services/gates/core/index.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { localSkills } from '../local-skills.js';
import { withLocalBuilds, type LocalBuilds } from './local-build.js';
import type { GateOptions } from './options.js';
import { present, type Decided } from './output.js';
import { remoteGate } from './remote.js';

export async function localGate(
  builds: LocalBuilds,
  [baselinePath, candidatePath]: readonly [string, string],
  options: GateOptions & { budget?: number; skipsCauses?: boolean },
): Promise<Decided> {
  const [baseline, candidate] = await Promise.all([builds.read(baselinePath), builds.read(candidatePath)]);
  const { profiles, ...gate } = await runGate(
    { ...options, baseline, candidate },
    { ...options, rules: options.rule },
    builds.analyser,
  );
  return {
    gate,
    skipped: [...baseline.skipped, ...candidate.skipped],
    page: () => gatePage({ ...gate, profiles }, `${candidatePath} against ${baselinePath}`),
  };
}

export async function gate(baseline: string, candidate: string, given: GateOptions): Promise<void> {
  const config = loadConfig();
  checkRules(given.rule);
  const options = { baselineBenchmark: given.benchmark, candidateBenchmark: given.benchmark, ...given };
  if (options.server) {
    const remote = { ...options, rules: options.rule };
    return present(await remoteGate(baseline, candidate, remote, config.access.operatorKey), options);
  }
  if (options.commit ?? options.branch ?? options.workspace ?? options.label)
    throw new CodedError('invalid_request', '--commit, --branch, --label and --workspace go with --server.');
  const { catalog } = await localSkills(options);
  const decided = await withLocalBuilds(config, catalog, (builds) =>
    localGate(builds, [baseline, candidate], options),
  );
  await present(decided, options);
}

import { join } from 'node:path';
import { budgetAfter, checkRules, isSettled, keyedRules } from '../../services/gates/core/index.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError, hasCode } from '../../services/platform/errors.js';
import { fingerprint } from '../../services/platform/hash.js';
import { localSkills } from '../local-skills.js';
import { plain } from '../terminal.js';
import { makeOutputFolder, runSide, type Run, type SideName } from './ab-runs.js';
import { withConfig } from './config-file.js';
import { withLocalBuilds, type LocalBuilds } from './local-build.js';
import { localGate, readSides } from './local-gate.js';
import type { AbOptions } from './options.js';
import { present, type Decided } from './output.js';

type Plan = AbOptions & { out: string; commands: Record<SideName, string> };

/** Each side goes first in every other round, so that a device that is warming up favours neither. */
const orderIn = (round: number): SideName[] =>
  round % 2 ? ['baseline', 'candidate'] : ['candidate', 'baseline'];

/** Runs one side, and returns a digest of what it measured. */
async function measure(builds: LocalBuilds, run: Run, plan: Plan): Promise<string> {
  const startedAt = performance.now();
  console.error(`Round ${run.round} of at most ${plan.rounds}: running the ${run.side}`);
  const folder = await runSide(run);
  const { baselineMapping: mapping, baselineBenchmark: candidateBenchmark } = plan;
  // A run is read alone, as a candidate is. No budget holds for the baseline.
  const options = run.side === 'baseline' ? { ...plan, mapping, candidateBenchmark, budgets: [] } : plan;
  const { candidate: build } = await readSides(builds, [undefined, folder], options).catch(
    (error: unknown) => {
      if (!hasCode(error, 'empty_build', 'invalid_benchmark_data', 'invalid_archive')) throw error;
      throw new CodedError(error.code, `In ${folder}: ${error.message}`);
    },
  );
  const iterations = build.benchmarks.flatMap((benchmark) => benchmark.iterations);
  console.error(
    `  ${iterations.length} iterations in ${Math.round((performance.now() - startedAt) / 1000)} s`,
  );
  return fingerprint([run.side, iterations]);
}

export async function runRounds(builds: LocalBuilds, plan: Plan): Promise<Decided & { rounds: number }> {
  const { out, commands, from = [], rounds: limit } = plan;
  const folders = [join(out, 'baseline'), join(out, 'candidate')] as const;
  const seen = new Set<string>();
  for (let round = 1; ; round++) {
    for (const side of orderIn(round))
      seen.add(await measure(builds, { side, round, command: commands[side], out, from }, plan));
    if (seen.size < 2 * round) {
      const problem = `In round ${round} a command gave the very same results again, so it is not measuring. Check that it does not copy an old file.`;
      throw new CodedError('benchmark_failed', problem);
    }
    const budget = budgetAfter(round, limit);
    if (budget === undefined) continue;

    const options = { ...plan, paired: true, budget };
    if (round < limit) {
      const { gate } = await localGate(builds, folders, { ...options, skipsCauses: true });
      const metrics = gate.benchmarks.flatMap((benchmark) => benchmark.metrics);
      if (!isSettled(metrics, plan.rule)) {
        console.error(`  So far: ${plain(gate.summary.replace(/(?<=\)\.) .*/, ''))}`);
        continue;
      }
    }
    return { ...(await localGate(builds, folders, options)), rounds: round };
  }
}

/** Runs two builds' benchmarks in turn until the paired verdict is settled. */
export async function ab(baseline: string, candidate: string, given: AbOptions): Promise<void> {
  const config = loadConfig();
  const options = await withConfig(given);
  const { catalog } = await localSkills(options);
  // A wrong rule should not come to light after an hour of runs.
  checkRules(options.rule);
  keyedRules([...(options.rule ?? []), ...(options.budgets ?? [])], catalog);
  const {
    out = `tracehound-ab-${new Date().toISOString().slice(0, 19).replaceAll(/[T:]/g, '-')}`,
    benchmark,
  } = options;
  await makeOutputFolder(out);
  console.error(`Keeping the outputs in ${plain(out)}`);

  const plan = {
    baselineBenchmark: benchmark,
    candidateBenchmark: benchmark,
    ...options,
    out,
    commands: { baseline, candidate },
  };
  const decided = await withLocalBuilds(config, catalog, (builds) => runRounds(builds, plan));
  const { rounds, gate } = decided;
  console.error(`Stopped after ${rounds} rounds.`);
  if (gate.verdict === 'inconclusive' && rounds === options.rounds)
    console.error('That is the limit. Raise it with --rounds.');
  await present(decided, options, { rounds, out });
}

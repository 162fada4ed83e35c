// What a gate will ask of each trace, as far as the JSON tells, so that it can be asked while the trace is first loaded.
// A wrong guess costs only time.
import type { Benchmark } from '../../../schemas/generated/gates/builds.js';
import { tryAnalyse, type Analyser } from '../../analysis/analyser.js';
import { distinct } from '../../platform/collections.js';
import { looseBuild, matchBuilds, type GateBuild, type Naming } from './builds/matching.js';
import { measureBenchmark } from './builds/measure.js';
import { sourceIfSuspect, tracesToProfile } from './causes/diagnose.js';
import { profileFor } from './causes/source.js';
import type { GateOptions } from './gate.js';
import { keyedBudgets } from './verdict/budgets.js';
import { inquiriesOf } from './verdict/questions.js';
import { defaultRules, keyedRules, keysIn, needsOf, type KeyedRule } from './verdict/rules.js';
import { judgeAll } from './verdict/verdict.js';

/** Runs Skills on one trace, for the sake of an analyser that remembers their results. */
export type Visit = (traceId: string, analyser: Analyser) => Promise<void>;

export interface Foreseen {
  /** What making the build asks, which is before the trace has its mapping. */
  build: Visit;
  /** That, and what the gate asks. */
  gate: Visit;
}

const alone = (
  traceId: string,
  { reportedMetrics }: Pick<Benchmark, 'reportedMetrics'>,
  analyser: Analyser,
) =>
  measureBenchmark(
    { ...(looseBuild([traceId]).benchmarks[0] as Benchmark), reportedMetrics },
    { keys: reportedMetrics, sections: [], declared: [] },
    analyser,
  );

/** `sides` are the builds as their JSON has them. The result is by the ids that their traces have there. */
export async function foresee(
  sides: Naming & Record<'baseline' | 'candidate', GateBuild>,
  options: GateOptions,
  analyser: Analyser,
): Promise<Map<string, Foreseen>> {
  const catalog = await analyser.catalog();
  const rules = keyedRules(options.rules ?? [], catalog);
  const ofBudgets = keyedBudgets(options.budgets ?? [], catalog).flatMap((budget) => budget.rules);
  const foreseen = new Map<string, Foreseen>();

  function expect(benchmark: Benchmark, asked?: { rules: KeyedRule[]; profiles?: string[] }): void {
    const profiled = new Set(options.skipsCauses ? [] : tracesToProfile(benchmark));
    for (const { traceId: id } of benchmark.iterations) {
      if (id === undefined) continue;
      const build: Visit = async (traceId, of) => void (await alone(traceId, benchmark, of));
      const gate: Visit = async (traceId, of) => {
        const built = await alone(traceId, benchmark, of);
        if (!asked) return;
        const measured = await measureBenchmark(built, needsOf(built, asked.rules, options.package), of);
        // Where only the traces have figures, any that is gated may prove to be worse.
        const gated = rules.length > 0 ? rules : defaultRules([measured], keysIn([measured]));
        const profiles = asked.profiles ?? gated.map(({ key }) => profileFor(key)?.skillId);
        for (const skillId of profiled.has(id) ? distinct(profiles) : [])
          await tryAnalyse(of, traceId, skillId, { package: measured.package });
      };
      foreseen.set(id, { build, gate });
    }
  }

  const { baseline, candidate, ...naming } = sides;
  for (const benchmark of [...baseline.benchmarks, ...candidate.benchmarks]) expect(benchmark);
  const inquiries = await inquiriesOf(matchBuilds(baseline, candidate, naming), rules, options.paired);
  const judged = await judgeAll(
    inquiries.flatMap(({ questions }) => questions),
    options.budget ?? 1,
  );
  for (const { match, questions } of inquiries) {
    const suspects = judged.splice(0, questions.length).flatMap((metric) => sourceIfSuspect(metric) ?? []);
    const isReported = Boolean(match.candidate?.reportedMetrics.length) || !match.baseline;
    const profiles = isReported ? suspects.map(({ skillId }) => skillId) : undefined;
    if (match.baseline && match.candidate) expect(match.baseline, { rules, profiles });
    if (match.candidate) expect(match.candidate, { rules: [...rules, ...ofBudgets], profiles });
  }
  return foreseen;
}

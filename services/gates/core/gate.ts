import type { Benchmark } from '../../../schemas/generated/gates/builds.js';
import type {
  BenchmarkVerdict,
  BudgetCheck,
  GateBase,
  GateMetric,
  GateRequest,
  GateVerdict,
} from '../../../schemas/generated/gates/gates.js';
import type { Analyser } from '../../analysis/analyser.js';
import type { FlameNode } from '../../analysis/html/flame-graph.js';
import { distinct } from '../../platform/collections.js';
import { mapInSlices } from '../../platform/turns.js';
import { matchBuilds, type GateBuild, type Match, type Naming } from './builds/matching.js';
import { measureBenchmark } from './builds/measure.js';
import { diagnose, hasTraces, type Diagnosis } from './causes/diagnose.js';
import { matchBranch, type BranchPast } from './history/matches.js';
import { summarise } from './summary.js';
import { checkBudgets, keyedBudgets } from './verdict/budgets.js';
import { inquiriesOf, type Inquiry } from './verdict/questions.js';
import { keyedRules, needsOf, type KeyedRule } from './verdict/rules.js';
import { judgeAll, overallVerdict, verdictOf } from './verdict/verdict.js';
import { unreadFiles, warningsOn } from './warnings.js';
import { noteOnBase } from './wording.js';

export interface GateSides extends Naming {
  baseline: GateBuild | BranchPast;
  candidate: GateBuild;
}

export type GateOptions = Pick<GateRequest, 'package' | 'paired' | 'rules' | 'budgets'> & {
  /** The share of the usual chance of a false alarm to spend, when the same builds are judged more than once. */
  budget?: number;
  /** Judges by the totals alone, and reads no critical path. */
  skipsCauses?: boolean;
};

/** What the report shows of a metric's critical path, beyond its causes. */
export interface Profile {
  benchmark: string;
  device?: string;
  metricKey: string;
  flame: FlameNode;
  sql?: string;
}

export interface GateResult {
  verdict: GateVerdict;
  summary: string;
  benchmarks: BenchmarkVerdict[];
  profiles: Profile[];
  /** Against a branch: its builds that any metric was compared with, and the commit that it stood for. */
  baselineBuildIds?: string[];
  base?: GateBase;
}

export const isBranch = (baseline: GateSides['baseline']): baseline is BranchPast => 'builds' in baseline;

export const matchSides = ({ baseline, candidate, ...naming }: GateSides): Match[] =>
  isBranch(baseline) ? matchBranch(baseline, candidate, naming) : matchBuilds(baseline, candidate, naming);

async function measured(match: Match, rules: KeyedRule[], app: string | undefined, analyser: Analyser) {
  const { baseline, history, candidate } = match;
  const measure = (benchmark: Benchmark) =>
    measureBenchmark(benchmark, needsOf(benchmark, rules, app), analyser);
  if (!candidate) return match;
  if (!history)
    return { ...match, baseline: baseline && (await measure(baseline)), candidate: await measure(candidate) };
  const commits = await mapInSlices(history.commits, async (commit) => ({
    ...commit,
    runs: await mapInSlices(commit.runs, async (run) => ({
      ...run,
      benchmark: await measure(run.benchmark),
    })),
  }));
  return {
    ...match,
    baseline: commits.at(-1)?.runs.at(-1)?.benchmark,
    history: { ...history, commits },
    candidate: await measure(candidate),
  };
}

const deviceOf = ({ devices: [before, after] }: Match): string | undefined => (after ?? before)?.name;

/** Of the builds that a metric was compared with, the latest that has traces. */
function tracedBaseline({ match: { baseline, history }, questions }: Inquiry, { key }: GateMetric) {
  if (!history) return baseline;
  const compared = questions.find((question) => question.key === key)?.branch?.runs ?? [];
  return history.commits
    .flatMap(({ runs }) => runs)
    .findLast((run) => compared.some(({ buildId }) => buildId === run.buildId) && hasTraces(run.benchmark))
    ?.benchmark;
}

function toVerdict(inquiry: Inquiry, diagnoses: Diagnosis[], budgets?: BudgetCheck[]): BenchmarkVerdict {
  const { name, baseline, candidate } = inquiry.match;
  const metrics = diagnoses.map(({ metric }) => metric);
  const verdict = verdictOf(metrics, budgets);
  return {
    name,
    baselineName: baseline?.name === name ? undefined : baseline?.name,
    verdict,
    notCompared: verdict === 'fail' ? undefined : inquiry.isExcused,
    notRun: candidate ? undefined : inquiry.isExcused,
    warnings: warningsOn(inquiry, diagnoses),
    metrics,
    budgets,
    causes: diagnoses.flatMap(({ causes }) => causes),
  };
}

/** What a branch stood for. */
function baseOf(past: BranchPast, inquiries: Inquiry[]): Pick<GateResult, 'base' | 'baselineBuildIds'> {
  const compared = inquiries.flatMap(({ questions }) =>
    questions.flatMap(({ branch }) => branch?.runs ?? []),
  );
  const baselineBuildIds = distinct(compared.map(({ buildId }) => buildId));
  const latest = new Set(inquiries.map(({ match }) => match.history?.commits.at(-1)?.commit));
  // While a loss counts against the branch itself, its latest commits are not what it is compared with.
  const used = new Set(past.isOwnBranch && !past.wanted ? baselineBuildIds : []);
  const commit = (
    [...past.builds, ...past.beforeLosses].find(({ id }) => used.has(id)) ??
    past.builds.find((build) => latest.has(build.commit))
  )?.commit;
  const base = { branch: past.branch, commit, ...past.wanted };
  return {
    baselineBuildIds,
    base: { ...base, note: noteOnBase(base) },
  };
}

/** Measures whatever the builds still lack, judges every metric, and looks for the causes of those that got worse. */
export async function runGate(
  sides: GateSides,
  options: GateOptions,
  analyser: Analyser,
): Promise<GateResult> {
  const { budget = 1 } = options;
  const rules = options.rules?.length ? keyedRules(options.rules, await analyser.catalog()) : [];
  const budgets = options.budgets?.length ? keyedBudgets(options.budgets, await analyser.catalog()) : [];
  const matches = await mapInSlices(matchSides(sides), (match) =>
    measured(match, rules, options.package, analyser),
  );
  const inquiries = await inquiriesOf(matches, rules, options.paired);
  const judged = await judgeAll(
    inquiries.flatMap(({ questions }) => questions),
    budget,
  );
  const { checks, unchecked } = await checkBudgets(budgets, matches, options.package, analyser);
  const hasSeveralDevices = distinct(matches.map((match) => deviceOf(match) ?? '')).length > 1;
  const undiagnosed = (metric: GateMetric): Diagnosis => ({ metric, causes: [] });
  const budgetOfEach = budget / matches.filter(({ candidate }) => candidate).length;

  const profiles: Profile[] = [];
  const compared = await mapInSlices(inquiries, async (inquiry): Promise<BenchmarkVerdict> => {
    const { match, questions } = inquiry;
    const metrics = judged.splice(0, questions.length);
    const diagnoses = options.skipsCauses
      ? metrics.map(undiagnosed)
      : await diagnose(
          (metric) => tracedBaseline(inquiry, metric),
          match.candidate,
          metrics,
          analyser,
          budgetOfEach,
        );
    const device = hasSeveralDevices ? deviceOf(match) : undefined;
    for (const { metric, profile } of diagnoses)
      if (profile) profiles.push({ benchmark: match.name, device, metricKey: metric.key, ...profile });
    return { ...toVerdict(inquiry, diagnoses, checks.get(match)), device };
  });

  const { baseline, candidate } = sides;
  const benchmarks = [
    ...compared,
    ...unchecked,
    ...unreadFiles(isBranch(baseline) ? undefined : baseline, candidate),
  ];
  const verdict = overallVerdict(benchmarks);
  const stoodFor = isBranch(baseline) ? baseOf(baseline, inquiries) : {};
  return {
    verdict,
    summary: summarise(verdict, benchmarks, stoodFor.base),
    benchmarks,
    profiles,
    ...stoodFor,
  };
}

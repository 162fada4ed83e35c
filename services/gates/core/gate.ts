import type { Benchmark } from '../../../schemas/generated/gates/builds.js';
import type {
  BenchmarkVerdict,
  GateMetric,
  GateRequest,
  GateVerdict,
} from '../../../schemas/generated/gates/gates.js';
import type { Analyser } from '../../analysis/analyser.js';
import type { FlameNode } from '../../analysis/html/flame-graph.js';
import { distinct } from '../../platform/collections.js';
import { mapInSlices } from '../../platform/turns.js';
import { matchSides, type GateSides, type Match } from './builds/matching.js';
import { measureBenchmark } from './builds/measure.js';
import { diagnose, type Diagnosis } from './causes/diagnose.js';
import { summarise } from './summary.js';
import { inquiriesOf, type Inquiry } from './verdict/questions.js';
import { keyedRules, needsOf, type KeyedRule } from './verdict/rules.js';
import { judgeAll, overallVerdict, verdictOf } from './verdict/verdict.js';
import { unreadFiles, warningsOn } from './warnings.js';

export type GateOptions = Pick<GateRequest, 'package' | 'paired' | 'rules'> & {
  /** The branch that the baseline stands for, if it does. */
  branch?: string;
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
}

async function measured(match: Match, rules: KeyedRule[], app: string | undefined, analyser: Analyser) {
  const measure = (benchmark: Benchmark) =>
    measureBenchmark(benchmark, needsOf(benchmark, rules, app), analyser);
  return {
    ...match,
    eras: await mapInSlices(match.eras, (era) => mapInSlices(era, measure)),
    candidate: match.candidate && (await measure(match.candidate)),
  };
}

const deviceOf = ({ devices: [before, after] }: Match): string | undefined => (after ?? before)?.name;

function toVerdict(inquiry: Inquiry, diagnoses: Diagnosis[], branch: string | undefined): BenchmarkVerdict {
  const { name, eras } = inquiry.match;
  const baselineName = eras[0]?.[0]?.name;
  const metrics = diagnoses.map(({ metric }) => metric);
  return {
    name,
    baselineName: baselineName === name ? undefined : baselineName,
    verdict: verdictOf(metrics),
    notCompared: inquiry.isExcused,
    warnings: warningsOn(inquiry, diagnoses, branch),
    metrics,
    causes: diagnoses.flatMap(({ causes }) => causes),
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
  const matches = await mapInSlices(matchSides(sides), (match) =>
    measured(match, rules, options.package, analyser),
  );
  const inquiries = await inquiriesOf(matches, rules, options.paired);
  const judged = await judgeAll(
    inquiries.flatMap(({ questions }) => questions),
    budget,
  );
  const hasSeveralDevices = distinct(matches.map((match) => deviceOf(match) ?? '')).length > 1;
  const undiagnosed = (metric: GateMetric): Diagnosis => ({ metric, causes: [] });

  const profiles: Profile[] = [];
  const compared = await mapInSlices(inquiries, async (inquiry): Promise<BenchmarkVerdict> => {
    const { match, questions } = inquiry;
    const metrics = judged.splice(0, questions.length);
    const diagnoses = options.skipsCauses
      ? metrics.map(undiagnosed)
      : await diagnose(match, metrics, analyser, budget / inquiries.length);
    const device = hasSeveralDevices ? deviceOf(match) : undefined;
    for (const { metric, profile } of diagnoses)
      if (profile) profiles.push({ benchmark: match.name, device, metricKey: metric.key, ...profile });
    return { ...toVerdict(inquiry, diagnoses, options.branch), device };
  });

  const benchmarks = [...compared, ...unreadFiles(sides)];
  const verdict = overallVerdict(benchmarks);
  return { verdict, summary: summarise(verdict, benchmarks), benchmarks, profiles };
}

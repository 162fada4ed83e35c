import pMap from 'p-map';
import type { Benchmark } from '../../../schemas/generated/builds.js';
import type {
  BenchmarkVerdict,
  GateMetric,
  GateRequest,
  GateRule,
  GateVerdict,
} from '../../../schemas/generated/gates.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { measureBenchmark, tryAnalyse, type Analyser } from '../builds/measure.js';
import { explain, profileFor, type FlameNode } from './causes.js';
import { pairNames, type GateBuild, type GateSides } from './matching.js';
import {
  describeMetric,
  FRAME_KEYS,
  FULL_DISPLAY,
  INITIAL_DISPLAY,
  keyOf,
  sectionKeys,
} from './metric-keys.js';
import type { Question } from './samples.js';
import { judgeAll, verdictOf } from './verdict.js';
import { deviceWarnings, sideWarnings } from './warnings.js';
import { summarise } from './wording.js';

export type GateOptions = Pick<GateRequest, 'package' | 'paired' | 'rules'> & {
  /** The branch that the baseline stands for, if it does. */
  branch?: string;
};

/** What the report shows of a metric's critical path, beyond its causes. */
export interface Profile {
  benchmark: string;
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

/** One benchmark on both sides. */
interface Match {
  names: [baseline: string, candidate: string];
  eras: Benchmark[][];
  candidate?: Benchmark;
}

export function checkRules(rules: GateRule[] = []): void {
  const wrong = rules.findIndex(({ metric, section }) => (metric === undefined) === (section === undefined));
  if (wrong >= 0)
    throw new CodedError('invalid_request', `Rule ${wrong + 1} needs exactly one of "metric" and "section".`);
  const repeated = rules.flatMap(keysOf).find((key, index, keys) => keys.indexOf(key) < index);
  if (repeated) throw new CodedError('invalid_request', `Two rules are about ${repeated}. Keep one.`);
}

const keysOf = ({ metric = '', section }: GateRule): string[] =>
  section === undefined ? [keyOf(metric)] : sectionKeys(section);

/** What the benchmark reported; or else initial and full display; or else the frame metrics. */
function defaultKeys(benchmarks: Benchmark[], present: string[]): string[] {
  const reported = distinct(benchmarks.flatMap(({ reportedMetrics }) => reportedMetrics));
  const among = (keys: string[]): string[] => keys.filter((key) => present.includes(key));
  const choices = [
    // The number of frames has no better direction. It guards the frame metrics instead.
    reported.filter((key) => describeMetric(key).direction !== 'neutral'),
    among([INITIAL_DISPLAY, FULL_DISPLAY]),
    among(['startup.total_ms']),
    among(FRAME_KEYS),
    among(['scrolling.p50_frame_ms', 'scrolling.p95_frame_ms', 'scrolling.p99_frame_ms']),
  ];
  return (choices.find(({ length }) => length > 0) ?? []).sort(
    (a, b) => Number(b === INITIAL_DISPLAY) - Number(a === INITIAL_DISPLAY),
  );
}

/** Why the two sides cannot be compared at all. */
function obstacle({ eras, candidate }: Match): string | undefined {
  const latest = eras[0]?.[0];
  if (!latest) return 'The baseline does not have this benchmark yet, so there is nothing to compare with.';
  if (!candidate)
    return 'The candidate does not have this benchmark. It may have been renamed, or have failed to run.';
  const [before, after] = [latest.startupType, candidate.startupType];
  return before && after && before !== after
    ? `The baseline has ${before} starts and the candidate ${after} starts, which are never compared.`
    : undefined;
}

function questionsOf(match: Match, { rules = [], paired = false }: GateOptions): Question[] {
  const { eras, candidate } = match;
  if (!candidate || obstacle(match)) return [];
  const compared = [...(eras[0] ?? []), candidate];
  const present = distinct(
    compared.flatMap(({ iterations }) => iterations.flatMap(({ metrics }) => Object.keys(metrics))),
  );
  const gated = new Map<string, GateRule>(
    rules.length > 0
      ? rules.flatMap((rule) => keysOf(rule).map((key) => [key, rule] as const))
      : defaultKeys(compared, present).map((key) => [key, {}]),
  );
  const sides = {
    baseline: eras.map((era) => era.map(({ iterations }) => iterations)),
    candidate: candidate.iterations,
    isPaired: paired && !compared.some(({ isOrderUnknown }) => isOrderUnknown),
  };
  return distinct([...gated.keys(), ...present]).map((key) => ({ sides, key, rule: gated.get(key) }));
}

async function findCauses({ eras, candidate, names }: Match, metrics: GateMetric[], analyser: Analyser) {
  const baseline = eras[0]?.find(({ iterations }) => iterations.some(({ traceId }) => traceId));
  const profilesOf = async (benchmark: Benchmark | undefined, skillId: string) => {
    const traceIds = benchmark?.iterations.flatMap(({ traceId }) => traceId ?? []) ?? [];
    const profile = (traceId: string) =>
      tryAnalyse(analyser, traceId, skillId, { package: benchmark?.package });
    const results = await pMap(traceIds, profile, { concurrency: analyser.concurrency });
    return results.flatMap((result) => (typeof result === 'string' ? [] : result.envelopes));
  };
  const isSuspect = ({ gated, verdict, delta, direction }: GateMetric): boolean =>
    gated &&
    (verdict === 'regressed' ||
      (verdict === 'inconclusive' && (delta ?? 0) * (direction === 'higher_is_better' ? -1 : 1) > 0));

  const loaded = new Map<string, Parameters<typeof explain>[2][]>();
  const found = [];
  for (const metric of metrics.filter(isSuspect)) {
    const { skillId, column = '' } = profileFor(metric.key) ?? {};
    if (!skillId) continue;
    if (!loaded.has(skillId))
      loaded.set(skillId, [await profilesOf(baseline, skillId), await profilesOf(candidate, skillId)]);
    const [before = [], after = []] = loaded.get(skillId) ?? [];
    const { causes = [], flame } = explain(metric, column, before, after) ?? {};
    found.push({
      causes,
      profile: flame && { benchmark: names[1], metricKey: metric.key, flame, sql: after[0]?.meta.sql },
    });
  }
  return found;
}

/** Measures whatever the builds still lack, judges every metric, and looks for the causes of those that got worse. */
export async function runGate(
  sides: GateSides,
  options: GateOptions,
  analyser: Analyser,
): Promise<GateResult> {
  const { rules = [] } = options;
  const needs = {
    package: options.package,
    keys: rules.flatMap(keysOf),
    sections: rules.flatMap(({ section }) => section ?? []),
  };
  const measured = async ({ benchmarks }: GateBuild, name: string): Promise<Benchmark | undefined> => {
    const benchmark = benchmarks.find((candidate) => candidate.name === name);
    return benchmark && measureBenchmark(benchmark, needs, analyser);
  };
  const inTurn = <T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> =>
    pMap(items, work, { concurrency: 1 });
  const matches = await inTurn(pairNames(sides), async (names): Promise<Match> => ({
    names,
    eras: await inTurn(sides.baseline, async (era) =>
      distinct(await inTurn(era, (build) => measured(build, names[0]))),
    ),
    candidate: await measured(sides.candidate, names[1]),
  }));

  const questions = matches.map((match) => questionsOf(match, options));
  const judged = judgeAll(questions.flat());
  const profiles: Profile[] = [];
  const benchmarks = await inTurn(
    [...matches.entries()],
    async ([index, match]): Promise<BenchmarkVerdict> => {
      const metrics = judged.splice(0, questions[index]?.length);
      const gated = metrics.filter((metric) => metric.gated);
      const found = await findCauses(match, metrics, analyser);
      profiles.push(...found.flatMap(({ profile }) => profile ?? []));
      const [baselineName, name] = match.names;
      const warnings = distinct([
        obstacle(match) ??
          (gated.length === 0
            ? 'Neither side has a launch, frames or reported metrics to gate on.'
            : undefined),
        options.branch !== undefined && gated.some(({ method }) => method === 'iterations')
          ? `${options.branch} has too few builds on this device to tell the noise between builds, so only that between iterations is allowed for.`
          : undefined,
        ...deviceWarnings(sides.baseline[0]?.[0], sides.candidate),
        ...sideWarnings('baseline', match.eras[0]?.[0], gated),
        ...sideWarnings('candidate', match.candidate, gated),
        found.some(({ profile }) => !profile)
          ? 'Finding causes takes two or more traces a side, with the launch or the frames in them.'
          : undefined,
      ]);
      const causes = found.flatMap((explanation) => explanation.causes);
      return {
        name,
        baselineName: baselineName === name ? undefined : baselineName,
        verdict: verdictOf(metrics),
        warnings,
        metrics,
        causes,
      };
    },
  );

  const verdicts = benchmarks.map((benchmark) => benchmark.verdict);
  const verdict =
    (['fail', 'inconclusive', 'pass'] as const).find((worst) => verdicts.includes(worst)) ?? 'inconclusive';
  return { verdict, summary: summarise(verdict, benchmarks), benchmarks, profiles };
}

import pMap from 'p-map';
import type { Benchmark, Device } from '../../../schemas/generated/gates/builds.js';
import type { BenchmarkVerdict, GateRequest } from '../../../schemas/generated/gates/gates.js';
import { tryAnalyse, type Analyser } from '../../analysis/analyser.js';
import { linkKey, skillDrafts, type RecordDraft, type SkillCall } from '../../analysis/records/drafts.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct } from '../../platform/collections.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { onDevice } from './builds/matching.js';
import { measureBenchmark } from './builds/measure.js';
import { tracesToProfile } from './causes/diagnose.js';
import { profileFor } from './causes/source.js';
import { describeCause } from './causes/wording.js';
import type { GateResult } from './gate.js';
import { keyedRules, needsOf } from './verdict/rules.js';
import { titleOf, VERDICT_WORDS } from './wording.js';

export interface GateSide {
  side: 'baseline' | 'candidate';
  /** What tells this build from the others. Loose traces have none of it. */
  build: { id?: string; commit?: string; branch?: string };
  device?: Device;
  benchmarks: Benchmark[];
}

interface Call {
  call: SkillCall;
  outcome: Analysed | string;
}

/** A rule whose Skill has been changed or removed since has no evidence left to give. */
async function rulesOf(
  { rules = [] }: GateRequest,
  analyser: Analyser,
): Promise<ReturnType<typeof keyedRules>> {
  const catalog = await analyser.catalog();
  return rules.flatMap((rule) => {
    try {
      return keyedRules([rule], catalog);
    } catch (error) {
      if (hasCode(error, 'invalid_request', 'invalid_parameter')) return [];
      throw error;
    }
  });
}

/** A gate keeps its figures and not their tables, so its Skills are asked again, which their cache answers. */
async function callsBehind(
  benchmark: Benchmark,
  { metrics, causes }: BenchmarkVerdict,
  request: GateRequest,
  analyser: Analyser,
): Promise<Call[]> {
  const calls: Call[] = [];
  const noting: Analyser = {
    ...analyser,
    async analyse(traceId, skillId, params) {
      const outcome = await tryAnalyse(analyser, traceId, skillId, params);
      calls.push({ call: { traceId, skillId, params }, outcome });
      if (typeof outcome === 'string') throw new CodedError('sql_error', outcome);
      return outcome;
    },
  };
  const traced = benchmark.iterations.filter(({ traceId }) => traceId);
  const unmeasured = {
    ...benchmark,
    package: undefined,
    iterations: traced.map((one) => ({ ...one, metrics: {} })),
  };
  const needs = {
    ...needsOf(benchmark, await rulesOf(request, analyser), request.package),
    keys: metrics.filter(({ gated }) => gated).map(({ key }) => key),
  };
  const app = (await measureBenchmark(unmeasured, needs, noting)).package;
  for (const skillId of distinct(causes.map(({ metricKey }) => profileFor(metricKey)?.skillId))) {
    const profile = (traceId: string) => tryAnalyse(noting, traceId, skillId, { package: app });
    await pMap(tracesToProfile(benchmark), profile, { concurrency: analyser.concurrency });
  }
  const order = new Map(traced.map(({ traceId }, index) => [traceId, index]));
  return calls.sort((a, b) => (order.get(a.call.traceId) ?? 0) - (order.get(b.call.traceId) ?? 0));
}

/** Benchmark by benchmark: each side's figures and evidence, the verdict and its causes. Then the gate's answer. */
export async function* gateDrafts(
  result: GateResult,
  request: GateRequest,
  sides: GateSide[],
  analyser: Analyser,
): AsyncGenerator<RecordDraft> {
  // A trace may stand on both sides.
  const recorded = new Set<string>();
  for (const judged of result.benchmarks) {
    const { causes, ...verdict } = judged;
    const gatedKeys = verdict.metrics.filter(({ gated }) => gated).map(({ key }) => key);
    const support = new Set<string>();
    for (const { side, build, ...all } of sides) {
      const { benchmarks } = verdict.device === undefined ? all : onDevice(all, verdict.device);
      const name = side === 'baseline' ? (verdict.baselineName ?? verdict.name) : verdict.name;
      const benchmark = benchmarks.find((one) => one.name === name);
      if (!benchmark) continue;
      const invocation = linkKey(side, build.id, titleOf({ ...verdict, name }));
      support.add(invocation);
      yield { kind: 'tool_result', label: `${side}: ${name}`, invocation, body: { build, ...benchmark } };

      for (const { call, outcome } of await callsBehind(benchmark, judged, request, analyser)) {
        // A Skill's remarks on one iteration are no findings of the gate's.
        const drafts = skillDrafts(call, outcome).filter(({ kind }) => kind !== 'finding');
        const key = drafts[0]?.invocation ?? '';
        if (!recorded.has(key)) yield* drafts;
        recorded.add(key);
        support.add(key);
        for (const { key, evidenceRefId } of typeof outcome === 'string' ? [] : outcome.metrics)
          if (evidenceRefId && gatedKeys.includes(key)) support.add(evidenceRefId);
      }
    }
    const links = [...support].filter((key) => !key.startsWith('ev_'));
    yield {
      kind: 'verdict',
      label: titleOf(verdict),
      status: verdict.verdict,
      body: verdict,
      rests_on: [...support],
    };
    for (const cause of causes) {
      const rests_on = [...cause.evidenceRefIds, ...links];
      yield {
        kind: 'finding',
        label: titleOf(verdict),
        status: 'warning',
        body: describeCause(cause),
        rests_on,
      };
    }
  }
  if (result.base) yield { kind: 'configuration', label: 'base', body: result.base };
  const body = `${VERDICT_WORDS[result.verdict]}: ${result.summary}`;
  yield { kind: 'conclusion', label: 'gate', status: result.verdict, body, rests_on: ['tools'] };
}

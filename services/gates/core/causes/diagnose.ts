// Looks in the traces for the causes of the metrics that got worse, or may have.
import pMap from 'p-map';
import type { Benchmark } from '../../../../schemas/generated/gates/builds.js';
import type { Cause, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { tryAnalyse, type Analyser } from '../../../analysis/analyser.js';
import type { FlameNode } from '../../../analysis/html/flame-graph.js';
import type { Analysed } from '../../../analysis/skills/present.js';
import { worsening } from '../verdict/samples.js';
import { explain } from './explain.js';
import { readProfile } from './profile.js';
import { profileFor, type ProfileSource } from './source.js';

/** More would add time and memory, and no certainty. */
const MAX_TRACES_A_SIDE = 100;

export interface Diagnosis {
  /** With what the causes say of it, and their verdict if they settle it. */
  metric: GateMetric;
  causes: Cause[];
  profile?: { flame: FlameNode; sql?: string };
  lacksTraces?: boolean;
}

/** Even one that passed on its totals is looked into, if those lean the wrong way. */
function isSuspect(metric: GateMetric): boolean {
  const { gated, verdict, delta, minEffect = 0 } = metric;
  const worse = worsening(metric, delta ?? 0);
  if (!gated || verdict === 'missing' || verdict === 'improved') return false;
  return verdict === 'regressed' || worse > (verdict === 'unchanged' ? minEffect / 2 : 0);
}

export const sourceIfSuspect = (metric: GateMetric): ProfileSource | undefined =>
  isSuspect(metric) ? profileFor(metric.key) : undefined;

/** The traces that causes are sought in: all, or a number that is evenly spread. */
export function tracesToProfile(benchmark: Benchmark | undefined): string[] {
  const all = benchmark?.iterations.flatMap(({ traceId }) => traceId ?? []) ?? [];
  const step = Math.max(1, all.length / MAX_TRACES_A_SIDE);
  return all.filter((_id, index) => Math.floor(index / step) > Math.floor((index - 1) / step));
}

export const hasTraces = (benchmark: Benchmark | undefined): boolean => tracesToProfile(benchmark).length > 1;

/** `baselineOf` gives the run that a metric's verdict rests on. */
export async function diagnose(
  baselineOf: (metric: GateMetric) => Benchmark | undefined,
  candidate: Benchmark | undefined,
  metrics: GateMetric[],
  analyser: Analyser,
  budget: number,
): Promise<Diagnosis[]> {
  const loaded = new Map<Benchmark | undefined, Map<string, [string, Analysed | string][]>>();
  async function run(benchmark: Benchmark | undefined, skillId: string) {
    const bySkill = loaded.get(benchmark) ?? new Map<string, [string, Analysed | string][]>();
    const results =
      bySkill.get(skillId) ??
      (await pMap(
        tracesToProfile(benchmark),
        async (traceId): Promise<[string, Analysed | string]> => [
          traceId,
          await tryAnalyse(analyser, traceId, skillId, { package: benchmark?.package }),
        ],
        { concurrency: analyser.concurrency },
      ));
    loaded.set(benchmark, bySkill.set(skillId, results));
    return results;
  }

  async function diagnoseOne(metric: GateMetric): Promise<Diagnosis> {
    const source = sourceIfSuspect(metric);
    if (!source) return { metric, causes: [] };
    const { skillId, column, share } = source;
    const baseline = baselineOf(metric);
    const results = [baseline, candidate].every(hasTraces)
      ? [await run(baseline, skillId), await run(candidate, skillId)]
      : [];
    const [before = [], after = []] = results.map((side) =>
      side.flatMap(([id, result]) =>
        typeof result === 'string' ? [] : (readProfile(id, result, column) ?? []),
      ),
    );
    const explanation = explain(metric, [before, after], { share, budget });
    if (metric.verdict === 'unchanged' && !explanation?.isProven) return { metric, causes: [] };
    if (!explanation) return { metric, causes: [], lacksTraces: true };

    const { causes, flame, isProven, ...said } = explanation;
    const settled = {
      verdict: 'regressed',
      evidence: 'cause',
      reason: undefined,
      iterationsNeeded: undefined,
    } as const;
    return {
      metric: { ...metric, ...said, ...(isProven && settled) },
      causes,
      profile: { flame, sql: after[0]?.sql },
    };
  }
  return pMap(metrics, diagnoseOne, { concurrency: 1 });
}

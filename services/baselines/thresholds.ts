import type {
  BaselineMetrics,
  MedianDelta,
  ThresholdResult,
  ThresholdRules,
} from '../../schemas/generated/baselines.js';
import { distinct } from '../platform/collections.js';

const MIN_SAMPLES = 3;

type Metric = BaselineMetrics[number];

function deltaOf(metricId: string, base: Metric | undefined, candidate: Metric | undefined): MedianDelta {
  const known = {
    metricId,
    unit: (base ?? candidate)?.unit,
    baseValue: base?.median,
    candidateValue: candidate?.median,
  };
  const unsupported = (unsupportedReason: string): MedianDelta => ({
    ...known,
    severity: 'unsupported',
    unsupportedReason,
  });
  if (!base || !candidate)
    return unsupported(`The ${base ? 'candidate' : 'baseline'} does not have this metric.`);
  if (base.unit !== candidate.unit)
    return unsupported(`The units differ: ${base.unit} and ${candidate.unit}.`);
  if (Math.min(base.sampleCount ?? 0, candidate.sampleCount ?? 0) < MIN_SAMPLES)
    return unsupported(`A side has fewer than ${MIN_SAMPLES} samples.`);
  if (base.median === 0) return unsupported("The baseline's median is 0, so no fraction of it can be taken.");
  const deltaAbs = candidate.median - base.median;
  const deltaPct = deltaAbs / Math.abs(base.median);
  const severity =
    deltaPct >= 0.15 ? 'regression' : deltaPct >= 0.05 ? 'warning' : deltaPct < -0.005 ? 'info' : 'none';
  return { ...known, deltaAbs, deltaPct, severity };
}

/** Compares medians by fixed fractions. A rule that cannot be checked makes the result flaky, never a pass. */
export function applyThresholds(
  base: BaselineMetrics,
  candidate: BaselineMetrics,
  rules: ThresholdRules,
): Pick<ThresholdResult, 'status' | 'rule'> & { deltas: MedianDelta[]; topRegressions: MedianDelta[] } {
  const find = (metrics: BaselineMetrics, id: string): Metric | undefined =>
    metrics.find(({ metricId }) => metricId === id);
  const deltas = distinct([...base, ...candidate, ...rules].map(({ metricId }) => metricId)).map((id) =>
    deltaOf(id, find(base, id), find(candidate, id)),
  );
  const checked = rules.map(({ metricId, threshold, expectIncrease = true }) => {
    const observed = deltas.find((delta) => delta.metricId === metricId)?.deltaPct;
    return {
      rule: { metricId, threshold, observed },
      fails: observed !== undefined && (expectIncrease ? observed : -observed) > threshold,
    };
  });
  const failed = checked.find(({ fails }) => fails);
  const unchecked = checked.find(({ rule }) => rule.observed === undefined);
  return {
    status: failed ? 'fail' : unchecked ? 'flaky' : 'pass',
    rule: (failed ?? unchecked)?.rule,
    deltas,
    topRegressions: deltas
      .filter(({ severity }) => severity === 'regression' || severity === 'warning')
      .sort((a, b) => (b.deltaPct ?? 0) - (a.deltaPct ?? 0))
      .slice(0, 10),
  };
}

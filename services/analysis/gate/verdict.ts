import type { GateMetric, GateVerdict, SideValues } from '../../../schemas/generated/gates.js';
import { formatValue } from '../format.js';
import { median } from '../statistics.js';
import { corrected, criticalValue, interval95, pValue, type Estimate } from './inference.js';
import { describeMetric, FRAME_SAMPLES, type MetricInfo } from './metric-keys.js';
import { MIN_ITERATIONS, testOf, valuesOf, type Question, type Test } from './samples.js';
import { thresholds } from './thresholds.js';

/** Two-sided, and only the worse side fails a gate: an unchanged build fails at most half this often. */
const SIGNIFICANCE = 0.034;
const USUAL_ITERATIONS = 10;
const MAX_ITERATIONS = 1000;

const summarised = (values: number[]): SideValues => ({
  n: values.length,
  median: values.length > 0 ? median(values) : null,
  values,
});

/** Why there is nothing to compare. A measurement that vanished would otherwise look like a great improvement. */
function whyMissing(
  { sides, key }: Question,
  { baseline, candidate }: Test,
  info: MetricInfo,
): string | undefined {
  if (baseline.length + candidate.length === 0) return 'Neither side has this metric. Check its spelling.';
  if (baseline.length === 0) return 'The baseline does not have this metric.';
  if (candidate.length * 2 < sides.candidate.length || candidate.length === 0) {
    return `Only ${candidate.length} of the candidate's ${sides.candidate.length} iterations have this metric.`;
  }
  if (info.vanishesAtZero && median(candidate) === 0) {
    return median(baseline) > 0
      ? `It fell from ${formatValue(median(baseline), info.unit)} to 0. What it measures was probably renamed, removed or not recorded.`
      : key.startsWith('section.')
        ? 'Neither side has this section. Check its name.'
        : undefined;
  }
  return undefined;
}

function whyTooFewFrames({ sides, key }: Question): string | undefined {
  const counts = [FRAME_SAMPLES, 'scrolling.frame_count'].map((countKey) =>
    [(sides.baseline[0] ?? []).flat(), sides.candidate].map((iterations) =>
      median(valuesOf(iterations, countKey)),
    ),
  );
  const [before, after] = counts.find(([old = NaN, now = NaN]) => now < old / 2) ?? [];
  return key.startsWith('scrolling.') && after !== undefined
    ? `The candidate has ${after} frames where the baseline has ${before}, so they do not show the same thing.`
    : undefined;
}

/** Iterations a side that would likely settle it one way or the other, if the true change is the one seen. */
function iterationsNeeded(
  estimate: Estimate,
  count: number,
  worsening: number,
  limits: { minEffect: number; tolerance: number },
  tests: number,
): number | undefined {
  const FOR_80_PERCENT_POWER = 0.84;
  const errorFor = (margin: number, level: number): number =>
    Math.max(0, margin) / (criticalValue(level, estimate.degreesOfFreedom) + FOR_80_PERCENT_POWER);
  const error = Math.max(
    errorFor(limits.tolerance - worsening, 0.05),
    errorFor(worsening >= limits.minEffect ? worsening : 0, SIGNIFICANCE / tests),
  );
  const needed = Math.ceil((count * estimate.samplingVariance) / (error ** 2 - estimate.fixedVariance));
  return needed > 0 && needed <= MAX_ITERATIONS ? Math.max(needed, count + 1) : undefined;
}

function judge(question: Question, test: Test, p: number, tests: number): GateMetric {
  const { key, rule } = question;
  const info = describeMetric(key);
  const { label, unit } = info;
  const direction = rule?.direction ?? info.direction;
  const known = {
    key,
    label,
    unit,
    direction,
    gated: rule !== undefined,
    baseline: summarised(test.baseline),
    candidate: summarised(test.candidate),
  };
  const untested = { ...known, delta: null, deltaPct: null, interval: null, pValue: null };
  const missing = whyMissing(question, test, info);
  if (missing) return { ...untested, verdict: 'missing', reason: missing };
  const { estimate, method } = test;
  if (!estimate) {
    return {
      ...untested,
      verdict: 'inconclusive',
      reason: `Noise cannot be told from fewer than ${MIN_ITERATIONS} iterations a side.`,
      iterationsNeeded: USUAL_ITERATIONS,
    };
  }

  const { isRelative, ...limits } = thresholds(rule ?? {}, info, estimate.level);
  const { delta } = estimate;
  const interval = interval95(estimate);
  // A metric with no better direction is held to not moving at all.
  const worsen = {
    lower_is_better: (change: number) => change,
    higher_is_better: (change: number) => -change,
    neutral: Math.abs,
  }[direction];
  const tested = {
    ...known,
    ...limits,
    method,
    delta,
    deltaPct: isRelative ? (100 * delta) / estimate.level : null,
    interval,
    pValue: p,
  };
  const isClear = p < SIGNIFICANCE && Math.abs(delta) >= limits.minEffect;
  if (isClear && worsen(delta) > 0 && (direction !== 'neutral' || rule))
    return { ...tested, verdict: 'regressed' };
  const tooFewFrames = whyTooFewFrames(question);
  if (tooFewFrames) return { ...tested, verdict: 'missing', reason: tooFewFrames };
  if (isClear && worsen(delta) < 0) return { ...tested, verdict: 'improved' };
  if (Math.max(...interval.map(worsen)) <= limits.tolerance) return { ...tested, verdict: 'unchanged' };

  const needed = iterationsNeeded(estimate, test.candidate.length, worsen(delta), limits, tests);
  const remedy =
    p < SIGNIFICANCE && worsen(delta) > 0
      ? `It is worse beyond chance, but by less than the minimum effect of ${formatValue(limits.minEffect, unit)}.`
      : method === 'builds' && !needed
        ? "The branch's builds differ too much, or are too few, for more iterations to help."
        : 'The noise is too large.';
  return {
    ...tested,
    verdict: 'inconclusive',
    reason: `It may be worse by more than the tolerance of ${formatValue(limits.tolerance, unit)}. ${remedy}`,
    iterationsNeeded: needed,
  };
}

/** Judges all of a gate's metrics together, since each gated one is another chance of a false alarm. */
export function judgeAll(questions: Question[]): GateMetric[] {
  const tests = questions.map((question) => ({ question, ...testOf(question) }));
  const family = tests.filter(({ question, estimate }) => question.rule && estimate);
  const pValues = (members: typeof tests): [Test, number][] => {
    const adjusted = corrected(members.map(({ estimate }) => (estimate ? pValue(estimate) : 1)));
    return members.map((test, index) => [test, adjusted[index] ?? 1]);
  };
  // Metrics that are only shown are corrected among themselves.
  const p = new Map([
    ...pValues(family),
    ...pValues(tests.filter(({ question, estimate }) => !question.rule && estimate)),
  ]);
  return tests.map((test) => judge(test.question, test, p.get(test) ?? 1, Math.max(1, family.length)));
}

export function verdictOf(metrics: GateMetric[]): GateVerdict {
  const verdicts = metrics.filter(({ gated }) => gated).map(({ verdict }) => verdict);
  if (verdicts.includes('regressed')) return 'fail';
  return verdicts.length > 0 && verdicts.every((verdict) => verdict === 'unchanged' || verdict === 'improved')
    ? 'pass'
    : 'inconclusive';
}

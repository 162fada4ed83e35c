// Judges a gate's metrics. All levels here are shared out among them, since each is another chance of a false alarm.
import type {
  BenchmarkVerdict,
  BudgetCheck,
  GateMetric,
  GateVerdict,
  SideValues,
} from '../../../../schemas/generated/gates/gates.js';
import { mean, median } from '../../../analysis/statistics.js';
import { mapInSlices } from '../../../platform/turns.js';
import { adviceOn, RUN_IN_TURN } from './advice.js';
import { corrected, interval95, pValue, type Estimate } from './inference.js';
import { whyMissing, whyTooFewFrames } from './missing.js';
import { levelOf } from './noise.js';
import {
  MIN_ITERATIONS,
  natureOf,
  samplesOf,
  worsening,
  type MetricQuestion,
  type Samples,
} from './samples.js';
import { tailOf, type Tail } from './slow-iterations.js';
import { thresholds, type Limits } from './thresholds.js';

/** Two-sided, and only the worse side counts: an unchanged build fails, or is doubted, half this often. */
export const LEVELS = { fail: 0.04, doubt: 0.2, doubtOfOne: 0.12, pastTolerance: 0.4 };
/** One-sided. The test is exact and its counts are small, so it errs far less often than this. */
const TAIL_LEVELS = { fail: 0.03, doubt: 0.1 };
export const MIN_SLOW_TO_FAIL = 3;
const SHARE_OF_LEADING = 0.75;
/** Every change meets a branch's gate, often as a required check, and its measured noise leaves power to spare. */
const SHARE_AGAINST_A_BRANCH = 0.75;
/** As shares of the baseline's. Slow frames are fewer, so a loss of frames does not by itself excuse them. */
const FRAMES_NEEDED = { toPass: 0.5, toFail: 0.1 };
/** In tolerances. */
const MAX_BLUR_OF_SESSIONS = 3;
const USUAL_ITERATIONS = 10;

interface Test {
  question: MetricQuestion;
  samples: Samples;
  estimate: Estimate;
  limits: Limits;
  tail: Tail;
}

/** A test's chances after correction, and the part of the error budget that it has to itself. */
interface Chances {
  p: number;
  tailP: number;
  share: number;
  otherLeaders: number;
}

/** What a rule names matters to its author as much as a launch does. */
const leads = ({ question: { info, rule } }: Test): boolean =>
  info.isLeading || (rule?.metric ?? rule?.section) !== undefined;

const summarised = (values: number[]): SideValues => ({
  n: values.length,
  median: values.length > 0 ? median(values) : null,
  values,
});

function described({ key, info, rule, branch }: MetricQuestion, { method, baseline, candidate }: Samples) {
  return {
    key,
    label: info.label,
    unit: info.unit,
    direction: info.direction,
    gated: rule !== undefined,
    baseline: summarised(
      method === 'builds' ? baseline.map((build) => levelOf(build, natureOf(info))) : baseline.flat(),
    ),
    candidate: summarised(candidate.flat()),
    branchLoss: branch?.loss,
  };
}

/** The test to make, or the verdict on a metric that cannot be tested. */
function prepare(question: MetricQuestion): Test | GateMetric {
  const samples = samplesOf(question);
  const missing = whyMissing(question, samples);
  const estimate = missing ? undefined : samples.estimate?.(natureOf(question.info));
  if (estimate) {
    const limits = thresholds(question.rule ?? {}, question.info, estimate.level);
    const { tolerance } = thresholds({}, question.info, estimate.level);
    return { question, samples, estimate, limits, tail: tailOf(samples, question.info, tolerance) };
  }
  const untested = {
    ...described(question, samples),
    delta: null,
    deltaPct: null,
    interval: null,
    pValue: null,
  };
  if (missing) return { ...untested, verdict: 'missing', reason: missing };
  const reason = `Noise cannot be told from fewer than ${MIN_ITERATIONS} iterations a side.`;
  return { ...untested, verdict: 'inconclusive', reason, iterationsNeeded: USUAL_ITERATIONS };
}

function chancesOf(family: Test[]): [Test, Chances][] {
  const groups = [family.filter(leads), family.filter((test) => !leads(test))];
  const shares = groups.every(({ length }) => length > 0) ? [SHARE_OF_LEADING, 1 - SHARE_OF_LEADING] : [1, 1];
  return groups.flatMap((tests, group) => {
    const share = shares[group] ?? 1;
    const levels = corrected(tests.map(({ estimate }) => pValue(estimate)));
    // Tarone's rule: a metric with too few slow iterations to ever fail on them spends none of that budget.
    const tailed = tests.filter(({ tail }) => tail.slow.candidate + tail.slow.baseline >= MIN_SLOW_TO_FAIL);
    const tails = corrected(tailed.map(({ tail }) => tail.pValue));
    const tailPs = new Map(tailed.map((test, index) => [test, tails[index] ?? 1]));
    return tests.map((test, index): [Test, Chances] => {
      const own = share * (test.samples.method === 'builds' ? SHARE_AGAINST_A_BRANCH : 1);
      return [
        test,
        {
          p: Math.min(1, (levels[index] ?? 1) / own),
          tailP: (tailPs.get(test) ?? 1) / (leads(test) ? 1 : share),
          share: own / tests.length,
          otherLeaders: (groups[0]?.length ?? 0) - 1,
        },
      ];
    });
  });
}

function figures({ question, samples, limits, tail }: Test, estimate: Estimate, p: number) {
  const { info } = question;
  const interval = interval95(estimate);
  const { lift, slow } = tail;
  const unclipped = mean(samples.candidate.flat()) - mean(samples.baseline.flat());
  const reach = Math.max(...[...interval, lift > 0 ? unclipped : 0].map((change) => worsening(info, change)));
  return {
    ...described(question, samples),
    method: samples.method,
    minEffect: limits.minEffect,
    tolerance: limits.tolerance,
    delta: estimate.delta,
    deltaPct: limits.isRelative ? (100 * estimate.delta) / estimate.level : null,
    interval,
    pValue: p,
    // A change under the minimum effect passes however clear it is.
    resolution: Math.max(reach, Math.min(limits.minEffect, limits.tolerance)),
    slowIterations: slow.candidate / slow.candidateOf > slow.baseline / slow.baselineOf ? slow : undefined,
  };
}

function looksWorse(test: Test, { p, otherLeaders }: Chances): boolean {
  const { estimate, limits } = test;
  const [worse, own] = [worsening(test.question.info, estimate.delta), pValue(estimate)];
  if (worse < limits.minEffect) return false;
  if (p < LEVELS.doubt && own < LEVELS.doubtOfOne) return true;
  // Past its tolerance is enough for a leading metric, unless one of so many was bound to be.
  return leads(test) && worse > limits.tolerance && own * otherLeaders < LEVELS.pastTolerance;
}

function hasDoubtfulTail(test: Test, { tailP }: Chances): boolean {
  const { lift, slow } = test.tail;
  const { candidate, candidateOf, baseline } = slow;
  const isMoreThanAHiccup = baseline === 0 && (candidate > 1 || candidateOf <= 5);
  return lift > test.limits.tolerance && (tailP < TAIL_LEVELS.doubt || (leads(test) && isMoreThanAHiccup));
}

function judge(test: Test, chances: Chances, budget: number): GateMetric {
  const { question, samples, estimate, limits, tail } = test;
  const { info, rule } = question;
  const tested = figures(test, estimate, chances.p);
  const unclipped = () =>
    figures(test, samples.estimate?.({ ...natureOf(info), keepsOutliers: true }) ?? estimate, chances.p);
  const worse = worsening(info, estimate.delta);
  const isClear = chances.p < budget * LEVELS.fail;
  const hasMoved = isClear && Math.abs(estimate.delta) >= limits.minEffect;

  if (info.direction === 'neutral' && !rule) return { ...tested, verdict: 'unchanged' };
  const vanished = whyTooFewFrames(question, FRAMES_NEEDED.toFail);
  if (vanished) return { ...tested, verdict: 'missing', reason: vanished };
  if (
    tail.slow.candidate >= MIN_SLOW_TO_FAIL &&
    tail.lift >= limits.minEffect &&
    chances.tailP < budget * TAIL_LEVELS.fail
  )
    return {
      ...unclipped(),
      pValue: Math.min(1, chances.tailP),
      verdict: 'regressed',
      evidence: 'slow_iterations',
    };
  if (hasMoved && worse > 0) return { ...tested, verdict: 'regressed', evidence: 'level' };
  const tooFewFrames = whyTooFewFrames(question, FRAMES_NEEDED.toPass);
  if (tooFewFrames) return { ...tested, verdict: 'missing', reason: tooFewFrames };
  if (hasDoubtfulTail(test, chances)) {
    const reason = `So few slow iterations could be chance. Run more iterations. ${RUN_IN_TURN}`;
    return { ...unclipped(), verdict: 'inconclusive', reason };
  }
  if (
    samples.method === 'sessions' &&
    leads(test) &&
    tested.resolution > MAX_BLUR_OF_SESSIONS * limits.tolerance
  ) {
    const reason =
      'Its sessions differ too much to judge. If they are of different devices or apps, gate each folder by itself.';
    return { ...tested, verdict: 'inconclusive', reason };
  }
  if (hasMoved) return { ...tested, verdict: 'improved' };
  if (limits.isStrict ? tested.resolution <= limits.tolerance : !looksWorse(test, chances))
    return { ...tested, verdict: 'unchanged' };

  const level = LEVELS.fail * chances.share;
  const doubt = {
    estimate,
    worsening: worse,
    iterations: tested.candidate.n,
    level,
    isClear,
    unit: info.unit,
  };
  return { ...tested, verdict: 'inconclusive', ...adviceOn(doubt, limits) };
}

/** `budget` is the share of the usual chance of a false alarm that this judgement may spend. */
export async function judgeAll(questions: MetricQuestion[], budget = 1): Promise<GateMetric[]> {
  const prepared = await mapInSlices(questions, prepare);
  const tests = prepared.filter((one) => 'question' in one);
  // Metrics that are only shown are corrected among themselves.
  const families = [true, false].map((isGated) =>
    tests.filter(({ question }) => !!question.rule === isGated),
  );
  const chances = new Map(families.flatMap(chancesOf));
  return mapInSlices(prepared, (one) =>
    'question' in one ? judge(one, chances.get(one) as Chances, budget) : one,
  );
}

export function verdictOf(metrics: GateMetric[], budgets: BudgetCheck[] = []): GateVerdict {
  const verdicts = metrics.filter(({ gated }) => gated).map(({ verdict }) => verdict);
  if (verdicts.includes('regressed') || budgets.some(({ isMet }) => !isMet)) return 'fail';
  return verdicts.length > 0 && verdicts.every((verdict) => verdict === 'unchanged' || verdict === 'improved')
    ? 'pass'
    : 'inconclusive';
}

export function overallVerdict(benchmarks: Pick<BenchmarkVerdict, 'verdict' | 'notCompared'>[]): GateVerdict {
  const verdicts = benchmarks.filter(({ notCompared }) => !notCompared).map(({ verdict }) => verdict);
  return (
    (['fail', 'inconclusive', 'pass'] as const).find((worst) => verdicts.includes(worst)) ?? 'inconclusive'
  );
}

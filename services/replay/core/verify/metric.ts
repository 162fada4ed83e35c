// Checks one metric of a gate: its values, the figures made from them, and its verdict.
import type { GateMetric, GateRule, SideValues } from '../../../../schemas/generated/gates/gates.js';
import { mean, median } from '../../../analysis/statistics.js';
import { keysOf, LEVELS, MIN_SLOW_TO_FAIL, worsening } from '../../../gates/core/index.js';
import { isOfFirstRelease, recompute, type Recomputed, type Tested } from './change.js';
import { confirmed, refuted, unchecked, type Check } from './contents.js';
import { isNear, isWithin, traceValues, type Side } from './values.js';

const FIRST_RELEASE_LEVEL = 0.034;
/** The metrics that do not lead share a quarter of the chance of a false alarm. */
const SMALLEST_SHARE = 0.25;

const isTested = (metric: GateMetric): metric is Tested =>
  metric.delta !== null && metric.interval !== null && metric.pValue !== null;

function sideProblem(name: string, { n, median: stated, values }: SideValues): string | undefined {
  const actual = values.length > 0 ? median(values) : null;
  if (n !== values.length) return `the ${name} has ${values.length} values, not ${n}`;
  return stated === actual ? undefined : `the ${name}'s median is ${stated}, and its values give ${actual}`;
}

function resolutionProblem(metric: Tested): string | undefined {
  const { resolution, interval, minEffect = 0, tolerance = 0, baseline, candidate } = metric;
  const least = Math.max(
    ...interval.map((bound) => worsening(metric, bound)),
    Math.min(minEffect, tolerance),
  );
  // Slow iterations raise it to the change of the plain means. A branch's are of values that it does not list.
  const plain =
    metric.method === 'builds' ? Infinity : worsening(metric, mean(candidate.values) - mean(baseline.values));
  return resolution === undefined ||
    isWithin(resolution, [least, Math.max(least, Math.min(plain, resolution))])
    ? undefined
    : `its resolution is ${resolution}, and its interval gives ${least}`;
}

function pProblem({ pValue, evidence }: Tested, { ownP }: Recomputed, tests: number): string | undefined {
  if (!ownP || evidence === 'slow_iterations') return undefined;
  const most = Number.isFinite(tests) ? Math.min(1, (ownP[1] * tests) / SMALLEST_SHARE) : 1;
  return isWithin(pValue, [ownP[0], most])
    ? undefined
    : `its p-value is ${pValue}, and its values give ${ownP[0]} before correction`;
}

/** Its rule gives a tolerance, so a pass must show that any worsening is within it. */
const isStrict = ({ key, deltaPct }: GateMetric, rules: GateRule[]): boolean =>
  rules.some(
    (rule) =>
      keysOf(rule).includes(key) &&
      (rule.toleranceAbs ?? (deltaPct === null ? undefined : rule.tolerancePct)) !== undefined,
  );

/** Whether such a metric passes or is unsettled also turns on the gate's other metrics. */
const isNarrowPass = (metric: Tested): boolean =>
  metric.gated &&
  metric.verdict === 'unchanged' &&
  !isOfFirstRelease(metric) &&
  (worsening(metric, metric.delta) >= (metric.minEffect ?? 0) || metric.slowIterations !== undefined);

function isVerdictBorneOut(metric: Tested, { hasOutliers, ownP }: Recomputed, rules: GateRule[]): boolean {
  const { verdict, evidence, reason, pValue, delta, interval, minEffect = 0, tolerance = 0 } = metric;
  const isEarly = isOfFirstRelease(metric);
  if (metric.direction === 'neutral' && !metric.gated)
    return verdict !== 'regressed' && verdict !== 'improved';
  const worse = worsening(metric, delta);
  const hasMoved =
    pValue < (isEarly ? FIRST_RELEASE_LEVEL : LEVELS.fail) &&
    Math.abs(delta) >= minEffect &&
    !isNear(delta, 0);
  const isWithinTolerance = Math.max(...interval.map((bound) => worsening(metric, bound))) <= tolerance;
  switch (verdict) {
    case 'regressed':
      if (evidence === 'slow_iterations') return (metric.slowIterations?.candidate ?? 0) >= MIN_SLOW_TO_FAIL;
      return worse > 0 && (hasMoved || evidence === 'cause');
    case 'improved':
      return hasMoved && worse <= 0;
    case 'unchanged':
      if (hasMoved || reason) return false;
      if (isEarly || isStrict(metric, rules)) return isWithinTolerance;
      return worse < minEffect || pValue >= LEVELS.doubt || (ownP?.[1] ?? pValue) >= LEVELS.doubtOfOne;
    case 'inconclusive':
      // A doubt about slow iterations gives the change with them left in, which is not the one that was tested.
      return reason !== undefined && (!hasMoved || (!isEarly && (hasOutliers || worse < 0)));
    case 'missing':
      return /\bframes\b/.test(reason ?? '');
  }
}

export interface GateFacts {
  rules: GateRule[];
  /** The number of its metrics, or Infinity if some were left out. */
  tests: number;
}

export function checkMetric(
  subject: string,
  metric: GateMetric,
  sides: [Side, Side],
  { rules, tests }: GateFacts,
): Check[] {
  const baseline = traceValues(metric, metric.baseline.values, sides[0], true);
  const candidate = traceValues(metric, metric.candidate.values, sides[1], false);
  const problems = [
    sideProblem('baseline', metric.baseline),
    sideProblem('candidate', metric.candidate),
    baseline.problem && `of the baseline's values, ${baseline.problem}`,
    candidate.problem && `of the candidate's values, ${candidate.problem}`,
  ];
  const isTraced = [baseline, candidate].every(
    ({ iterations, builds, problem }) => iterations ?? builds ?? problem,
  );
  const open = [
    isTraced ? undefined : 'its values, since the replay lacks the builds or results that they came from',
  ];
  const wrongVerdict = `its figures do not make it ${metric.verdict}`;

  if (isTested(metric)) {
    const recomputed = recompute(metric, baseline, candidate);
    problems.push(
      recomputed.problem ?? pProblem(metric, recomputed, tests) ?? resolutionProblem(metric),
      isVerdictBorneOut(metric, recomputed, rules) ? undefined : wrongVerdict,
    );
    open.push(
      recomputed.open,
      isNarrowPass(metric) ? 'that it passes, though it leans the wrong way' : undefined,
      metric.slowIterations && 'its count of slow iterations',
      metric.evidence === 'cause' ? 'that its cause is proof by itself' : undefined,
    );
  } else if (metric.verdict !== 'missing' && metric.verdict !== 'inconclusive') problems.push(wrongVerdict);

  const checks = [
    ...problems.flatMap((problem) => (problem ? refuted(subject, problem) : [])),
    ...open.flatMap((part) => (part ? unchecked(subject, part) : [])),
  ];
  return checks.some(({ outcome }) => outcome === 'refuted') ? checks : [confirmed(subject), ...checks];
}

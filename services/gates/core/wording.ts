// How every format words a gate's metrics. The replay viewer runs this too, so it imports nothing of Node's.
import type {
  BenchmarkVerdict,
  BudgetCheck,
  Cause,
  GateBase,
  GateMetric,
  GateVerdict,
} from '../../../schemas/generated/gates/gates.js';
import { formatChange, formatNumber, formatValue } from '../../analysis/format.js';
import { describeCause, describeExplained, unquoted, type Quote } from './causes/wording.js';

export const VERDICT_WORDS: Record<GateVerdict, string> = {
  pass: 'Pass',
  fail: 'Fail',
  inconclusive: 'Inconclusive',
};

export const shortCommit = (commit: string): string =>
  /^[\da-f]{40,}$/.test(commit) ? commit.slice(0, 12) : commit;

const describeInterval = ({ interval }: GateMetric): string =>
  interval?.map((bound) => formatChange(bound)).join(' to ') ?? '–';

const describeP = ({ pValue }: GateMetric): string =>
  pValue === null ? '–' : pValue < 0.001 ? '< 0.001' : pValue.toFixed(3);

export const describeChange = ({
  delta,
  deltaPct,
  unit,
}: Pick<GateMetric, 'delta' | 'deltaPct' | 'unit'>): string =>
  delta === null
    ? '–'
    : formatChange(delta, unit) + (deltaPct === null ? '' : ` (${formatChange(deltaPct, '%')})`);

export function describeResolution({ resolution, unit, deltaPct, baseline: { median } }: GateMetric): string {
  if (resolution === undefined) return '–';
  const share = deltaPct !== null && median ? ` (${Math.ceil((100 * resolution) / median)}%)` : '';
  return formatValue(resolution, unit) + share;
}

const comparative = ({ unit }: GateMetric, change: number): string =>
  unit === 'ms' || unit === 'ns' ? (change > 0 ? 'slower' : 'faster') : change > 0 ? 'higher' : 'lower';

export function describeSlowIterations(metric: GateMetric): string | undefined {
  if (!metric.slowIterations) return undefined;
  const { candidate, candidateOf, baseline, baselineOf, excess } = metric.slowIterations;
  const worse = comparative(metric, metric.direction === 'higher_is_better' ? -1 : 1);
  return `${formatValue(excess, metric.unit)} ${worse} than usual in ${candidate} of ${candidateOf} iterations, against ${baseline || 'none'} of the baseline's ${baselineOf}`;
}

function describeLevel(metric: GateMetric, label: string): string {
  const { unit, verdict, delta, interval, reason, iterationsNeeded, evidence, resolution } = metric;
  if (verdict === 'missing') return `${label} is missing. ${reason}`;
  const seen = `${formatChange(delta ?? 0, unit)} (interval ${describeInterval(metric)})`;
  if (verdict === 'inconclusive' || delta === null || !interval) {
    const needed = iterationsNeeded ? ` About ${iterationsNeeded} iterations a side would settle it.` : '';
    return `${label} is not settled.${delta === null ? '' : ` It changed by ${seen}.`} ${reason}${needed}`;
  }
  if (verdict === 'unchanged') {
    const missed =
      resolution === undefined ? '' : ` It could have missed a worsening of ${describeResolution(metric)}.`;
    return `${label} shows no regression: ${seen}.${missed}`;
  }
  if (evidence === 'cause') return `${label} changed by ${seen}, and one slice in it grew far beyond noise.`;
  const bounds = interval
    .map((bound) => bound * Math.sign(delta))
    .sort((a, b) => a - b)
    .map(formatNumber);
  return `${label} is ${formatValue(Math.abs(delta), unit)} ${comparative(metric, delta)} (interval ${bounds.join(' to ')}).`;
}

/** What the branch had lost before the candidate, where that bears on the verdict. */
export function describeBranchLoss(
  { branchLoss, verdict, unit }: GateMetric,
  quote = unquoted,
): string | undefined {
  if (!branchLoss || (branchLoss.isCounted && verdict !== 'regressed')) return undefined;
  const [good, bad] = [branchLoss.lastGoodCommit, branchLoss.firstBadCommit].map((commit) =>
    quote(shortCommit(commit)),
  );
  const where = branchLoss.kind === 'step' ? `at ${bad}, after ${good}` : `little by little since ${good}`;
  const loss = `The branch ${quote(branchLoss.branch)} regressed by ${describeChange({ ...branchLoss, unit })} ${where}`;
  return branchLoss.isCounted
    ? `${loss}, and that counts until it is fixed or accepted.`
    : `${loss}, which is not held against this change.`;
}

export function describeVerdict(metric: GateMetric, label = metric.label, quote = unquoted): string {
  const slow = describeSlowIterations(metric);
  const own =
    metric.evidence === 'slow_iterations'
      ? [`${label} is ${slow}.`]
      : [describeLevel(metric, label), slow && metric.verdict !== 'missing' && `It is ${slow}.`];
  return [...own, describeBranchLoss(metric, quote)].filter(Boolean).join(' ');
}

export function describeBudget(
  { label, unit, median, max = Infinity, min, isMet }: BudgetCheck,
  quote = unquoted,
): string {
  const isOfMax = isMet ? max < Infinity : median > max;
  const relation = isMet ? 'within' : isOfMax ? 'over' : 'under';
  const limit = isOfMax ? formatValue(max, unit) : `at least ${formatValue(min ?? 0, unit)}`;
  return `${quote(label)} is ${formatValue(median, unit)}, which is ${relation} its budget of ${limit}.`;
}

export const describeBudgets = ({ budgets = [] }: BenchmarkVerdict, quote = unquoted): string[] =>
  budgets.map((check) => describeBudget(check, quote));

export const describeBase = ({ branch, commit }: GateBase, quote = unquoted): string =>
  `Compared with ${quote(branch)}${commit === undefined ? '' : ` at ${quote(shortCommit(commit))}`}.`;

/** Says so if the commit that was compared with is not the one that was asked for. */
export function noteOnBase(
  { branch, commit, at, isUnplaced }: GateBase,
  quote = unquoted,
): string | undefined {
  if (at === undefined)
    return commit === undefined
      ? `${quote(branch)} has no earlier build of these benchmarks on this device.`
      : undefined;
  if (at === commit) return undefined;
  const lacking = `${quote(branch)} has no build of ${quote(shortCommit(at))} with these benchmarks`;
  if (commit === undefined) return `${lacking}, or of a commit before it.`;
  const used = quote(shortCommit(commit));
  return isUnplaced
    ? `${lacking}, and nothing tells where that commit lies, so its latest was used: ${used}.`
    : `${lacking}, so the nearest before it was used: ${used}.`;
}

export function describeSuspects({ suspects }: Pick<Cause, 'suspects'>, quote: Quote = unquoted): string[] {
  if (suspects?.length === 0) return ['Nothing that changed in this range of commits matches that cause.'];
  return (suspects ?? []).map(({ commit, file, line, author, subject }) => {
    const place = quote(line === undefined ? file : `${file}:${line}`);
    const [by, titled] = [author ? ` by ${quote(author)}` : '', subject ? `: ${quote(subject)}` : ''];
    return `A lead: ${place}, changed in ${quote(shortCommit(commit))}${by}${titled}`;
  });
}

/** The columns in which every format shows a benchmark's metrics. */
export const METRIC_HEADINGS = [
  'Metric',
  'Verdict',
  'Baseline',
  'Candidate',
  'Change',
  '95% interval',
  'p',
  'Could miss',
];

export const metricCells = (metric: GateMetric): string[] => [
  metric.label,
  metric.direction === 'neutral' && !metric.gated ? '–' : metric.verdict,
  ...[metric.baseline, metric.candidate].map(({ median }) =>
    median === null ? '–' : formatValue(median, metric.unit),
  ),
  describeChange(metric),
  describeInterval(metric),
  describeP(metric),
  metric.gated && metric.verdict === 'unchanged' ? describeResolution(metric) : '–',
];

export const gatedMetrics = ({ metrics }: BenchmarkVerdict): GateMetric[] =>
  metrics.filter(({ gated }) => gated);

export const causesOf = ({ causes }: BenchmarkVerdict, { key }: GateMetric): Cause[] =>
  causes.filter(({ metricKey }) => metricKey === key);

/** Whether there is more to say of a metric than its row does. */
export const isRemarkable = (metric: GateMetric): boolean =>
  metric.verdict === 'regressed' ||
  (metric.reason ?? metric.slowIterations ?? describeBranchLoss(metric)) !== undefined;

/** A metric's first causes, and then what all of them amount to. */
export function describeCauses(
  benchmark: BenchmarkVerdict,
  metric: GateMetric,
  limit = Infinity,
  quote = unquoted,
): string[] {
  const causes = causesOf(benchmark, metric);
  const explained = describeExplained(metric, causes);
  return [
    ...causes
      .slice(0, limit)
      .flatMap((cause) => [describeCause(cause, quote), ...describeSuspects(cause, quote)]),
    ...(explained ? [explained] : []),
  ];
}

export const titleOf = ({ name, device }: Pick<BenchmarkVerdict, 'name' | 'device'>): string =>
  device === undefined ? name : `${name} on ${device}`;

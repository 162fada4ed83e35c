import type { BenchmarkVerdict, Cause, GateMetric, GateVerdict } from '../../../schemas/generated/gates.js';
import { counted, formatChange, formatNumber, formatValue } from '../format.js';

export const VERDICT_WORDS: Record<GateVerdict, string> = {
  pass: 'Pass',
  fail: 'Fail',
  inconclusive: 'Inconclusive',
};

const STATE_WORDS = {
  running: 'runs',
  runnable: 'waits for a CPU',
  sleeping: 'waits',
  io: 'waits for disk IO',
  uninterruptible: 'is blocked in the kernel',
};
const NO_SLICE: Record<string, string> = {
  '(no slice)': 'Code outside any slice',
  '(before the app runs)': 'The system, before the app runs,',
  '(GPU work after the draw)': 'GPU work after the draw',
};

/** `quote` marks names that come from a trace, for formats in which they need it. */
export function describeCause(
  { slice, within, thread, state, blockedOn, deltaMs }: Cause,
  quote = (name: string): string => name,
): string {
  const subject = Object.hasOwn(NO_SLICE, slice) ? NO_SLICE[slice] : quote(slice);
  const where =
    slice.startsWith('(') && slice !== '(no slice)'
      ? ''
      : thread === 'main'
        ? ' on the main thread'
        : ` on the thread ${quote(thread)}`;
  const wait =
    blockedOn &&
    (blockedOn.startsWith('a lock held by ')
      ? ', holding a lock that is waited for'
      : `, for ${quote(blockedOn)}`);
  const context =
    within && /^(binder transaction|Lock contention|monitor contention|\(no slice)/.test(slice)
      ? `, in ${quote(within)}`
      : '';
  return `${subject} ${state ? STATE_WORDS[state] : 'takes'} ${formatValue(deltaMs, 'ms')} longer${where}${context}${wait ?? ''}.`;
}

const describeInterval = ({ interval }: GateMetric): string =>
  interval?.map((bound) => formatChange(bound)).join(' to ') ?? '–';

const describeP = ({ pValue }: GateMetric): string =>
  pValue === null ? '–' : pValue < 0.001 ? '< 0.001' : pValue.toFixed(3);

const describeChange = ({ delta, deltaPct, unit }: GateMetric): string =>
  delta === null
    ? '–'
    : formatChange(delta, unit) + (deltaPct === null ? '' : ` (${formatChange(deltaPct, '%')})`);

export function describeVerdict(metric: GateMetric, label = metric.label): string {
  const { unit, verdict, delta, interval, reason, iterationsNeeded } = metric;
  if (verdict === 'missing') return `${label} is missing. ${reason}`;
  if (verdict === 'inconclusive' || delta === null || !interval) {
    const seen =
      delta === null
        ? ''
        : ` It changed by ${formatChange(delta, unit)} (interval ${describeInterval(metric)}).`;
    return `${label} is not settled.${seen} ${reason}${iterationsNeeded ? ` About ${iterationsNeeded} iterations a side would settle it.` : ''}`;
  }
  if (verdict === 'unchanged')
    return `${label} is within its tolerance: ${formatChange(delta, unit)} (interval ${describeInterval(metric)}).`;
  const [more, less] = unit === 'ms' || unit === 'ns' ? ['slower', 'faster'] : ['higher', 'lower'];
  const bounds = interval
    .map((bound) => bound * Math.sign(delta))
    .sort((a, b) => a - b)
    .map(formatNumber);
  return `${label} is ${formatValue(Math.abs(delta), unit)} ${delta > 0 ? more : less} (interval ${bounds.join(' to ')}).`;
}

/** The columns in which every format shows a benchmark's metrics. */
export const METRIC_HEADINGS = ['Metric', 'Verdict', 'Baseline', 'Candidate', 'Change', '95% interval', 'p'];

export const metricCells = (metric: GateMetric): string[] => [
  metric.label,
  metric.verdict,
  ...[metric.baseline, metric.candidate].map(({ median }) =>
    median === null ? '–' : formatValue(median, metric.unit),
  ),
  describeChange(metric),
  describeInterval(metric),
  describeP(metric),
];

export const gatedMetrics = ({ metrics }: BenchmarkVerdict): GateMetric[] =>
  metrics.filter(({ gated }) => gated);

export const causesOf = ({ causes }: BenchmarkVerdict, { key }: GateMetric): Cause[] =>
  causes.filter(({ metricKey }) => metricKey === key);

/** The answer in a sentence or two. `quote` is as for `describeCause`. */
export function summarise(
  verdict: GateVerdict,
  benchmarks: BenchmarkVerdict[],
  quote = (name: string): string => name,
): string {
  const benchmark = benchmarks.find((candidate) => candidate.verdict === verdict);
  if (!benchmark) return 'There is no benchmark to compare.';
  const firstWith = (...verdicts: GateMetric['verdict'][]) =>
    gatedMetrics(benchmark).find((metric) => verdicts.includes(metric.verdict));
  const metric = {
    fail: firstWith('regressed'),
    inconclusive: firstWith('missing', 'inconclusive'),
    pass: firstWith('improved'),
  }[verdict];
  const where = benchmarks.length > 1 ? `In ${quote(benchmark.name)}: ` : '';
  const sentence =
    metric &&
    where + describeVerdict(metric, metric.key.startsWith('startup.') ? metric.label : quote(metric.label));
  if (verdict === 'pass')
    return `Nothing is worse beyond its tolerance, in ${counted(benchmarks.flatMap(gatedMetrics).length, 'gated metric')}. ${sentence ?? ''}`.trim();
  if (!metric) return where + quote(benchmark.warnings[0] ?? '');
  const [cause] = verdict === 'fail' ? causesOf(benchmark, metric) : [];
  return [sentence, cause && describeCause(cause, quote)].filter(Boolean).join(' ');
}

import type { BenchmarkVerdict, Cause, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { counted, formatChange, formatNumber, formatValue } from '../../../analysis/format.js';
import { legend, spreadChart } from '../../../analysis/html/charts.js';
import { flameGraph } from '../../../analysis/html/flame-graph.js';
import { pageWithFlames } from '../../../analysis/html/flame-script.js';
import { html, type Content } from '../../../analysis/html/html.js';
import { folded, heading, note, section, table, toned, type Tone } from '../../../analysis/html/page.js';
import { describeCause, describeExplained } from '../causes/wording.js';
import type { GateResult, Profile } from '../gate.js';
import {
  causesOf,
  describeBase,
  describeBudget,
  describeSuspects,
  describeVerdict,
  gatedMetrics,
  isRemarkable,
  METRIC_HEADINGS,
  metricCells,
  titleOf,
  VERDICT_WORDS,
} from '../wording.js';

/** How a page that is served differs from a report that stands alone. */
export interface GateSetting {
  trend?: (benchmark: BenchmarkVerdict, metric: GateMetric) => string | undefined;
  /** The charts of metrics about which there is nothing to say. */
  foldsUnchanged?: boolean;
}

const MAX = { benchmarks: 100, metricsOfOne: 50, charts: 200, dots: 200 };

export const TONES: Record<string, Tone> = {
  pass: 'good',
  improved: 'good',
  unchanged: 'idle',
  fail: 'bad',
  regressed: 'bad',
  inconclusive: 'wait',
  missing: 'wait',
};

const METHODS = {
  iterations:
    'Noise is the spread between iterations, and a usual amount between sessions on a device. To measure that amount, use "tracehound ab" or gate against a branch.',
  sessions: 'Noise is the spread between sessions.',
  paired: 'Noise is the spread of the differences within pairs of runs.',
  builds: "Noise is the spread between the branch's neighbouring commits and repeated runs.",
};

function metricTable(benchmark: BenchmarkVerdict, metrics: GateMetric[], setting: GateSetting): Content {
  const rows = metrics.map((metric) => {
    const [label, verdict = '', ...figures] = metricCells(metric);
    const trend = setting.trend?.(benchmark, metric);
    return [
      trend ? html`<a href="${trend}">${label}</a>` : label,
      toned(TONES[verdict] ?? 'idle', verdict),
      ...figures,
    ];
  });
  return table(METRIC_HEADINGS, rows, 2);
}

/** Evenly through their order, with both ends. */
function dotsOf(values: number[]): number[] {
  if (values.length <= MAX.dots) return values;
  return Array.from(Float64Array.from(values).sort()).filter(
    (_value, index) => index % Math.ceil(values.length / MAX.dots) === 0 || index === values.length - 1,
  );
}

function distributions({ baseline, candidate, unit, method }: GateMetric): Content {
  const range = [...dotsOf(baseline.values), ...dotsOf(candidate.values)];
  const side = (
    name: string,
    { values, median }: GateMetric['baseline'],
    noun: string,
    tone: Tone,
  ): Content =>
    median !== null &&
    html`<p class="muted">${name}: ${counted(values.length, noun)}, median ${formatValue(median, unit)}</p>
      ${spreadChart(
        dotsOf(values).map((value) => ({ value, tone, tooltip: formatValue(value, unit) })),
        median,
        unit,
        range,
      )}`;
  return [
    side('Baseline', baseline, method === 'builds' ? 'build' : 'iteration', 'idle'),
    side('Candidate', candidate, 'iteration', 'main'),
  ];
}

export const causeWithEvidence = (cause: Cause): Content =>
  folded(
    html`${toned('bad', formatChange(cause.deltaMs, 'ms'))} ${describeCause(cause)}`,
    html`${table(
      ['Side', 'Its time in each trace (ms)'],
      [
        ['Baseline', cause.baselineMs.map(formatNumber).join(', ')],
        ['Candidate', cause.candidateMs.map(formatNumber).join(', ')],
      ],
    )}
      <p class="muted">Evidence: ${cause.evidenceRefIds.join(', ')}</p>`,
  );

function metricSection(
  benchmark: BenchmarkVerdict,
  metric: GateMetric,
  profile: Profile | undefined,
): Content {
  const causes = causesOf(benchmark, metric);
  return section(metric.label, [
    html`<p>${describeVerdict(metric)}</p>`,
    distributions(metric),
    profile && [
      html`<h3>Causes</h3>`,
      causes.map((cause) => [
        causeWithEvidence(cause),
        describeSuspects(cause).map((lead) => html`<p class="muted">${lead}</p>`),
      ]),
      html`<p>${describeExplained(metric, causes)}</p>`,
      html`<h3>The critical path</h3>`,
      flameGraph(profile.flame),
      profile.sql && folded('SQL', html`<pre>${profile.sql}</pre>`),
    ],
  ]);
}

const remarkableFirst = (metrics: GateMetric[]): GateMetric[] =>
  metrics.toSorted((a, b) => Number(isRemarkable(b)) - Number(isRemarkable(a)));

const notShown = (count: number, noun: string): Content =>
  count > 0 &&
  html`<p class="muted">This page leaves out ${counted(count, `more ${noun}`)}. The JSON and the test results have them all.</p>`;

function article(
  benchmark: BenchmarkVerdict,
  profiles: Profile[],
  charted: Set<GateMetric>,
  setting: GateSetting,
): Content {
  const { name, device, notCompared, baselineName, verdict, warnings, metrics } = benchmark;
  const shown = new Set(remarkableFirst(gatedMetrics(benchmark)).slice(0, MAX.metricsOfOne));
  const gated = metrics.filter((metric) => shown.has(metric));
  const others = metrics.filter((metric) => !metric.gated).slice(0, MAX.metricsOfOne);
  const method = gated.find((metric) => metric.method)?.method;
  const profileOf = ({ key }: GateMetric) =>
    profiles.find(
      (profile) => profile.benchmark === name && profile.device === device && profile.metricKey === key,
    );
  const drawn = gated.filter((metric) => charted.has(metric));
  const isFolded = (metric: GateMetric) =>
    setting.foldsUnchanged && metric.verdict === 'unchanged' && !isRemarkable(metric);
  const charts = (some: GateMetric[]): Content =>
    some.length > 0 && [
      some.map((metric) => metricSection(benchmark, metric, profileOf(metric))),
      legend([
        ['idle', 'baseline'],
        ['main', 'candidate'],
        ['good', 'median'],
      ]),
    ];
  return html`<article>
    <h2>${notCompared ? toned('idle', 'Not compared') : toned(TONES[verdict] ?? 'idle', VERDICT_WORDS[verdict])} ${titleOf(benchmark)}</h2>
    ${baselineName && html`<p class="muted">Against ${baselineName}</p>`} ${warnings.map((warning) => note('wait', warning))}
    ${benchmark.budgets?.map((check) => note(check.isMet ? 'good' : 'bad', describeBudget(check)))}
    ${gated.length > 0 && [metricTable(benchmark, gated, setting), html`<p class="muted">Baseline and candidate are medians; the change is between means. ${method && METHODS[method]}</p>`]}
    ${notShown(metrics.length - gated.length - others.length, 'metric')}
    ${charts(drawn.filter((metric) => !isFolded(metric)))}
    ${drawn.some(isFolded) && folded(`The values of ${counted(drawn.filter(isFolded).length, 'unchanged metric')}`, charts(drawn.filter(isFolded)))}
    ${others.length > 0 && folded(`${counted(others.length, 'metric')} that did not decide the gate`, metricTable(benchmark, others, setting))}
  </article>`;
}

const worstFirst = (benchmarks: BenchmarkVerdict[]): BenchmarkVerdict[] =>
  ['fail', 'inconclusive', 'pass'].flatMap((verdict) =>
    benchmarks.filter((benchmark) => benchmark.verdict === verdict),
  );

export function gateBody({ benchmarks: all, profiles }: GateResult, setting: GateSetting = {}): Content {
  const benchmarks = all.filter(({ notRun }) => !notRun);
  const others = all.filter(({ notRun }) => notRun).map(titleOf);
  const shown = worstFirst(benchmarks).slice(0, MAX.benchmarks);
  const charted = new Set(remarkableFirst(shown.flatMap(gatedMetrics)).slice(0, MAX.charts));
  return [
    shown.map((benchmark) => article(benchmark, profiles, charted, setting)),
    notShown(benchmarks.length - shown.length, 'benchmark'),
    others.length > 0 &&
      folded(
        `This job did not run ${counted(others.length, 'benchmark')}`,
        html`<p>${others.join(', ')}</p>`,
      ),
  ];
}

/** `context` says what was compared. */
export function gatePage(result: GateResult, context: string): string {
  const { verdict, summary, base } = result;
  return pageWithFlames(`Gate: ${verdict}`, [
    heading('Regression gate', `${VERDICT_WORDS[verdict]}: ${summary}`, [
      context,
      base?.commit && describeBase(base),
    ]),
    gateBody(result),
  ]);
}

import type { BenchmarkVerdict, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { counted } from '../../../analysis/format.js';
import { pageWithFlames } from '../../../analysis/html/flame-script.js';
import { html, type Content } from '../../../analysis/html/html.js';
import { folded, heading, note, table, toned, type Tone } from '../../../analysis/html/page.js';
import type { GateResult, Profile } from '../gate.js';
import {
  describeBase,
  describeBudget,
  gatedMetrics,
  isRemarkable,
  METRIC_HEADINGS,
  metricCells,
  titleOf,
  VERDICT_WORDS,
} from '../wording.js';
import { metricSection, type CauseLink } from './metric-section.js';

/** How a page that is served differs from a report that stands alone. */
export interface GateSetting {
  trend?: (benchmark: BenchmarkVerdict, metric: GateMetric) => string | undefined;
  cause?: CauseLink;
  /** The charts of metrics about which there is nothing to say. */
  foldsUnchanged?: boolean;
}

const MAX = { benchmarks: 100, metricsOfOne: 50, charts: 200 };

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
    'Noise is the spread between iterations, and a usual amount between sessions on a device. To measure that amount, use "tracehound ab" or gate against a branch that has several builds.',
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
    some.map((metric) => metricSection(benchmark, metric, profileOf(metric), setting.cause));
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

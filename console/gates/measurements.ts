// What one build measured.
import type { Benchmark, Build } from '../../schemas/generated/gates/builds.js';
import { getTrace } from '../../schemas/generated/traces.js';
import { counted, formatValue } from '../../services/analysis/format.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { folded, note, table } from '../../services/analysis/html/page.js';
import { percentile } from '../../services/analysis/statistics.js';
import { isNamedBy, metricsOf, valuesOf, type Metric } from '../../services/gates/core/index.js';
import { empty, link } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { benchmarkPager, BENCHMARKS_ON_A_PAGE, benchmarkSearch, dotted, trendHref } from './parts.js';

const MAX = { metrics: 50, traces: 100, metricsOfATrace: 3 };

const deviceOf = (build: Build, benchmark: Benchmark): string | undefined =>
  (benchmark.device ?? build.device)?.name;

const leftOut = (count: number, most: number, noun: string): Content =>
  count > most && html`<p class="muted">The API gives ${counted(count - most, `more ${noun}`)}.</p>`;

function metricTable(view: View, build: Build, benchmark: Benchmark, metrics: Metric[]): Content {
  const subject = {
    branch: build.branch,
    benchmark: benchmark.name,
    device: deviceOf(build, benchmark),
    around: build.commit,
  };
  const rows = metrics.slice(0, MAX.metrics).map(({ key, label, unit }) => {
    const values = valuesOf(benchmark.iterations, key);
    return [
      link(label, trendHref(view, { ...subject, metric: key })),
      ...[50, 0, 100].map((percent) => formatValue(percentile(values, percent), unit)),
      values.length,
    ];
  });
  return [
    html`<div class="measured">${table(['Metric', 'Median', 'Least', 'Most', 'Iterations'], rows, 1)}</div>`,
    leftOut(metrics.length, MAX.metrics, 'metric'),
  ];
}

function traceTable(view: View, { iterations }: Benchmark, gated: Metric[]): Content {
  const traced = iterations.filter(({ traceId }) => traceId !== undefined);
  const shown = gated.slice(0, MAX.metricsOfATrace);
  const rows = traced
    .slice(0, MAX.traces)
    .map(({ index, session, traceId = '', metrics }) => [
      link(
        `Iteration ${index}${session === undefined ? '' : ` of session ${session}`}`,
        view.to(['traces', traceId]),
      ),
      ...shown.map(({ key, unit }) =>
        Object.hasOwn(metrics, key) ? formatValue(metrics[key] ?? 0, unit) : undefined,
      ),
    ]);
  return (
    rows.length > 0 &&
    folded(counted(traced.length, 'trace'), [
      table(['Trace', ...shown.map(({ label }) => label)], rows, 1),
      leftOut(traced.length, MAX.traces, 'trace'),
    ])
  );
}

function measured(view: View, build: Build, benchmark: Benchmark): Content {
  const { gated, others } = metricsOf(benchmark);
  const [first, rest] = gated.length > 0 ? [gated, others] : [others, []];
  return html`<h3>${benchmark.name} <span class="muted">${dotted(deviceOf(build, benchmark), benchmark.package)}</span></h3>
    ${benchmark.warnings.map((warning) => note('wait', warning))}
    ${first.length > 0 ? metricTable(view, build, benchmark, first) : html`<p>Nothing was measured.</p>`}
    ${rest.length > 0 && folded(counted(rest.length, 'more metric'), metricTable(view, build, benchmark, rest))}
    ${view.may(getTrace) && traceTable(view, benchmark, gated)}`;
}

export function measurements(
  view: View,
  build: Build,
  { search, offset }: { search?: string; offset: number },
): Content {
  const here = view.to(['builds', build.id]);
  const found = build.benchmarks.filter((one) => isNamedBy(search, one.name, deviceOf(build, one)));
  const shown = found.slice(offset, offset + BENCHMARKS_ON_A_PAGE);
  return [
    benchmarkSearch(here, search, found.length),
    shown.length > 0
      ? shown.map((benchmark) => measured(view, build, benchmark))
      : empty('No benchmark matches.', link('Show them all', here)),
    benchmarkPager(view, offset, found.length),
  ];
}

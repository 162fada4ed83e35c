// One metric on a gate's page: its values on each side, and what made it worse.
import type { BenchmarkVerdict, Cause, GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { counted, formatChange, formatNumber, formatValue } from '../../../analysis/format.js';
import { legend, spreadChart } from '../../../analysis/html/charts.js';
import { flameGraph } from '../../../analysis/html/flame-graph.js';
import { html, type Content } from '../../../analysis/html/html.js';
import { folded, section, table, toned, type Tone } from '../../../analysis/html/page.js';
import { describeCause, describeExplained } from '../causes/wording.js';
import type { Profile } from '../gate.js';
import { causesOf, describeSuspects, describeVerdict } from '../wording.js';

const MAX_DOTS = 200;

/** Evenly through their order, with both ends. */
function dotsOf(values: number[]): number[] {
  if (values.length <= MAX_DOTS) return values;
  return Array.from(Float64Array.from(values).sort()).filter(
    (_value, index) => index % Math.ceil(values.length / MAX_DOTS) === 0 || index === values.length - 1,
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
    legend([
      ['idle', 'baseline'],
      ['main', 'candidate'],
      ['good', 'median'],
    ]),
  ];
}

/** Leads to where a cause can be seen. */
export type CauseLink = (cause: Cause) => Content;

export function causeWithEvidence(cause: Cause, link?: CauseLink): Content {
  const evidence = folded(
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
  return link ? html`<div class="cause">${evidence}${link(cause)}</div>` : evidence;
}

export function metricSection(
  benchmark: BenchmarkVerdict,
  metric: GateMetric,
  profile: Profile | undefined,
  link?: CauseLink,
): Content {
  const causes = causesOf(benchmark, metric);
  return section(metric.label, [
    html`<p>${describeVerdict(metric)}</p>`,
    distributions(metric),
    profile && [
      html`<h3>Causes</h3>`,
      causes.map((cause) => [
        causeWithEvidence(cause, link),
        describeSuspects(cause).map((lead) => html`<p class="muted">${lead}</p>`),
      ]),
      html`<p>${describeExplained(metric, causes)}</p>`,
      html`<h3>The critical path</h3>`,
      flameGraph(profile.flame),
      profile.sql && folded('SQL', html`<pre>${profile.sql}</pre>`),
    ],
  ]);
}

import type { Batch, BatchEntry, Spread } from '../../../schemas/generated/batches.js';
import { counted, formatSubject, formatValue } from '../../analysis/format.js';
import { deviceLine } from '../../analysis/html/analysis-page.js';
import { legend, spreadChart } from '../../analysis/html/charts.js';
import { evidence } from '../../analysis/html/evidence-tables.js';
import { figures } from '../../analysis/html/figures.js';
import { html, type Content } from '../../analysis/html/html.js';
import { cards, folded, heading, list, note, page, section, table, toned } from '../../analysis/html/page.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { toCsv } from '../../platform/csv.js';
import { metricKeysOf, samplesOf } from './aggregate.js';

const KEY_METRICS = 3;

export type BatchView = Pick<Batch, 'status' | 'error' | 'perTrace' | 'aggregate'> & {
  input: Pick<Batch['input'], 'skillId'>;
};
type Measured = Required<Omit<Spread, 'unit'>> & Pick<Spread, 'unit'>;

const nameOf = ({ input }: BatchEntry): string => input.filename ?? input.label;

/** The metrics that have values, most important first. */
export function measuredSpreads(entries: BatchEntry[], spreads: Spread[]): Measured[] {
  return metricKeysOf(entries).flatMap((key) =>
    spreads.filter((spread): spread is Measured => spread.key === key && spread.count > 0),
  );
}

export function batchAnswer({ perTrace, aggregate }: Pick<BatchView, 'perTrace' | 'aggregate'>): string {
  const [first] = measuredSpreads(perTrace, aggregate.metrics);
  if (!first) return `Nothing could be measured in ${counted(perTrace.length, 'trace')}.`;
  const { label, p50, min, max, unit, count, outlierOrdinals } = first;
  const outliers = outlierOrdinals.length > 0 ? `, with ${counted(outlierOrdinals.length, 'outlier')}` : '';
  return `${label}: median ${formatValue(p50, unit)} over ${counted(count, 'trace')}, from ${formatValue(min, unit)} to ${formatValue(max, unit)}${outliers}.`;
}

function spreadFigures(entries: BatchEntry[], spreads: Spread[]): Content {
  const names = new Map(entries.map((entry) => [entry.ordinal, nameOf(entry)]));
  const figure = ({ key, label, unit, p50, p90, missingCount, outlierOrdinals }: Measured): Content => {
    const dots = samplesOf(entries, key).map(({ ordinal, value }) => ({
      value,
      tooltip: `#${ordinal} ${names.get(ordinal)}: ${formatValue(value, unit)}`,
      flag: outlierOrdinals.includes(ordinal) ? `#${ordinal}` : undefined,
    }));
    return html`<h3>${label} <span class="muted">median ${formatValue(p50, unit)} · P90 ${formatValue(p90, unit)}${missingCount > 0 && ` · ${missingCount} missing`}</span></h3>${spreadChart(dots, p50, unit)}`;
  };
  const all = measuredSpreads(entries, spreads).map(figure);
  return (
    all.length > 0 && [
      legend([
        ['main', 'one trace'],
        ['bad', 'outlier'],
        ['good', 'median'],
      ]),
      all,
    ]
  );
}

function recurringFindings(entries: BatchEntry[], typicalOrdinal?: number): Content {
  const completed = entries.filter(({ status }) => status === 'completed');
  const found = completed.flatMap(({ ordinal, diagnostics }) =>
    diagnostics
      .filter(({ severity }) => severity !== 'info')
      .map((diagnostic) => ({ ordinal, ...diagnostic })),
  );
  return [...groupBy(found, ({ id }) => id).values()]
    .map((cases) => ({
      example: cases.find(({ ordinal }) => ordinal === typicalOrdinal) ?? cases[0],
      count: distinct(cases.map(({ ordinal }) => ordinal)).length,
    }))
    .sort((a, b) => b.count - a.count)
    .map(({ example: { ordinal, severity, message }, count }) =>
      note(
        severity === 'critical' ? 'bad' : 'wait',
        html`<b>In ${count} of ${counted(completed.length, 'trace')}.</b> In #${ordinal}: ${message}`,
      ),
    );
}

function traceTable({ perTrace, aggregate }: BatchView, shown: Measured[]): Content {
  const everySpread = aggregate.groups?.flatMap(({ metrics }) => metrics) ?? aggregate.metrics;
  const cell = (entry: BatchEntry, { key, unit }: Measured): Content => {
    const [sample] = samplesOf([entry], key);
    const isOutlier = everySpread.some(
      (spread) => spread.key === key && spread.outlierOrdinals.includes(entry.ordinal),
    );
    return (
      sample && (isOutlier ? toned('bad', formatValue(sample.value, unit)) : formatValue(sample.value, unit))
    );
  };
  const rows = perTrace.map((entry) => [
    `#${entry.ordinal}`,
    nameOf(entry),
    ...shown.map((spread) => cell(entry, spread)),
  ]);
  return rows.length > 0 && table(['', 'Trace', ...shown.map(({ label }) => label)], rows, 2);
}

/** `typical` is the trace whose charts and evidence stand for the batch. */
export function batchPage(batch: BatchView, typical?: { ordinal: number; analysed: Analysed }): string {
  const { perTrace, aggregate, status, error } = batch;
  const keyMetrics = measuredSpreads(perTrace, aggregate.metrics).slice(0, KEY_METRICS);
  const kind = `Batch of ${typical?.analysed.skillName.toLowerCase() ?? batch.input.skillId}`;
  const failed = perTrace.filter((entry) => entry.status === 'failed');
  const spreads = aggregate.groups?.map(({ subject, ordinals, metrics }) =>
    section(
      `Spread: ${formatSubject(subject)}`,
      spreadFigures(
        perTrace.filter(({ ordinal }) => ordinals.includes(ordinal)),
        metrics,
      ),
    ),
  );
  return page(kind, [
    heading(kind, batchAnswer(batch), [
      formatSubject(typical?.analysed.subject),
      deviceLine(typical?.analysed.traceMetadata),
    ]),
    status !== 'completed' &&
      status !== 'partial' &&
      note('bad', `This batch's status is ${status}. ${error?.message ?? ''}`),
    failed.length > 0 &&
      note(
        'bad',
        `${counted(failed.length, 'trace')} failed.`,
        failed.slice(0, 20).map((entry) => `#${entry.ordinal} ${nameOf(entry)}: ${entry.error}`),
      ),
    aggregate.groups &&
      note(
        'wait',
        'The traces measure different things, so each kind is shown apart. The figures here are of the most common.',
      ),
    cards(
      keyMetrics.map(({ label, p50, min, max, unit }) => ({
        label,
        value: formatValue(p50, unit),
        detail: `median; ${formatValue(min, unit)} to ${formatValue(max, unit)}`,
      })),
    ),
    spreads ?? section('Spread', spreadFigures(perTrace, aggregate.metrics)),
    section('Findings', recurringFindings(perTrace, typical?.ordinal)),
    section('Traces', traceTable(batch, keyMetrics)),
    section('Limitations', list(aggregate.limitations)),
    typical &&
      section(
        `The typical trace, #${typical.ordinal}`,
        [
          html`<p>${typical.analysed.summary}</p>`,
          folded('Charts', figures(typical.analysed.envelopes)),
          evidence(typical.analysed.envelopes),
        ],
        'The one nearest the median, with its evidence.',
      ),
  ]);
}

/** A row for each trace, and a column for each metric. */
export function batchCsv(entries: BatchEntry[]): string {
  const keys = metricKeysOf(entries);
  const subjects = distinct(entries.flatMap(({ subject = {} }) => Object.keys(subject)));
  return toCsv([
    ['ordinal', 'trace_id', 'filename', 'status', ...subjects, ...keys, 'error'],
    ...entries.map((entry) => [
      entry.ordinal,
      entry.traceId,
      entry.input.filename,
      entry.status,
      ...subjects.map((name) => entry.subject?.[name]),
      ...keys.map((key) => samplesOf([entry], key)[0]?.value),
      entry.error,
    ]),
  ]);
}

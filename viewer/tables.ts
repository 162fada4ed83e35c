import type { BenchmarkVerdict, GateMetric } from '../schemas/generated/gates/gates.js';
import type { DataEnvelope } from '../schemas/generated/skills.js';
import { formatValue } from '../services/analysis/format.js';
import { spreadChart } from '../services/analysis/html/charts.js';
import { figures } from '../services/analysis/html/figures.js';
import { table, toned, type Tone } from '../services/analysis/html/page.js';
import { METRIC_HEADINGS, metricCells } from '../services/gates/core/wording.js';
import { drawn, element, fold, muted, paged, type Child } from './dom.js';
import { longText, structured, type Citation } from './text.js';
import { say } from './words.js';

const ROWS_PER_PAGE = 50;

const TONES = new Map<string, Tone>([
  ...['pass', 'improved', 'completed'].map((status) => [status, 'good'] as const),
  ...['fail', 'failed', 'regressed', 'error', 'critical', 'unsupported'].map(
    (status) => [status, 'bad'] as const,
  ),
  ...['inconclusive', 'missing', 'warning', 'partial'].map((status) => [status, 'wait'] as const),
]);

export const toneOf = (status = ''): Tone => TONES.get(status) ?? 'idle';

/** Cells are shown as they were recorded, unrounded. */
function rowsTable({ data, display }: DataEnvelope, cited?: Citation): Child {
  const isCited = (row: number, name: string): boolean => cited?.row === row && cited.column === name;
  const shown = [...data.columns.entries()].filter(
    ([index, name]) => !display.columns[index]?.hidden || name === cited?.column,
  );
  const isNumeric = shown.map(([index]) => data.rows.some((row) => typeof row[index] === 'number'));
  const toRow = (cells: DataEnvelope['data']['rows'][number], row: number): HTMLElement => {
    const toCell = ([index, name]: [number, string], place: number): HTMLElement => {
      const text = String(cells[index] ?? '–');
      const classes = [
        isNumeric[place] ? 'number' : text.length > 40 && 'long',
        isCited(row, name) && 'cited',
      ];
      return element('td', { className: classes.filter(Boolean).join(' ') }, text);
    };
    return element('tr', {}, element('td', { className: 'muted' }, String(row)), shown.map(toCell));
  };
  const headings = shown.map(([index, name], place) =>
    element(
      'th',
      { className: isNumeric[place] ? 'number' : '', title: name },
      display.columns[index]?.label ?? name,
    ),
  );
  const body = element('tbody');
  const size = Math.max(ROWS_PER_PAGE, (cited?.row ?? 0) + 10);
  const more = paged(body, { total: data.rows.length, size }, (start, end) =>
    data.rows.slice(start, end).map((cells, offset) => toRow(cells, start + offset)),
  );
  const head = element('thead', {}, element('tr', {}, element('th', {}, '#'), headings));
  return [element('div', { className: 'scroll' }, element('table', {}, head, body)), more];
}

export function evidenceView(envelope: DataEnvelope, cited?: Citation): Child {
  const { meta, data } = envelope;
  return [
    drawn(figures([envelope])),
    data.rows.length > 0 && rowsTable(envelope, cited),
    muted(
      `${meta.evidenceRefId} · `,
      say('From the trace with SHA-256 {0}, by engine {1}.', meta.traceSha256, meta.engineVersion),
    ),
    data.expandableData && fold(say('Nested tables'), () => structured(JSON.stringify(data.expandableData))),
    meta.sql !== undefined && fold('SQL', () => longText('code', meta.sql ?? '')),
  ];
}

function metricTable(metrics: GateMetric[]): HTMLElement {
  const cellsOf = (metric: GateMetric) =>
    metricCells(metric).map((cell, index) => (index === 1 ? toned(toneOf(cell), say(cell)) : cell));
  return drawn(table(METRIC_HEADINGS, metrics.map(cellsOf), 2));
}

function distributions({ label, baseline, candidate, unit }: GateMetric): Child {
  const range = [...baseline.values, ...candidate.values];
  const side = (name: string, { values, median }: GateMetric['baseline'], tone: Tone): Child => {
    const dots = values.map((value) => ({ value, tone, tooltip: formatValue(value, unit) }));
    return (
      median !== null && [
        muted(`${say(name)} · ${formatValue(median, unit)}`),
        drawn(spreadChart(dots, median, unit, range)),
      ]
    );
  };
  return (
    range.length > 0 && [
      element('h3', {}, label),
      side('Baseline', baseline, 'idle'),
      side('Candidate', candidate, 'main'),
    ]
  );
}

export function verdictView({ metrics, warnings }: Omit<BenchmarkVerdict, 'causes'>): Child {
  const gated = metrics.filter((metric) => metric.gated);
  const others = metrics.filter((metric) => !metric.gated);
  return [
    warnings.map((warning) => element('p', { className: 'note wait' }, warning)),
    gated.length > 0 && metricTable(gated),
    gated.map(distributions),
    others.length > 0 && fold(say('Other metrics'), () => metricTable(others)),
  ];
}

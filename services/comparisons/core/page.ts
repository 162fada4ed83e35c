import type { Comparison, ComparisonRow, Delta } from '../../../schemas/generated/comparisons.js';
import type { Snapshot } from '../../../schemas/generated/snapshots.js';
import { counted, formatChange, formatSubject, formatValue } from '../../analysis/format.js';
import { deviceLine } from '../../analysis/html/analysis-page.js';
import { bars, legend } from '../../analysis/html/charts.js';
import { evidence } from '../../analysis/html/evidence-tables.js';
import { breakdownOf, figures } from '../../analysis/html/figures.js';
import { html, type Content } from '../../analysis/html/html.js';
import {
  folded,
  heading,
  list,
  note,
  page,
  section,
  table,
  toned,
  type Tone,
} from '../../analysis/html/page.js';
import type { Analysed } from '../../analysis/skills/present.js';
import { distinct } from '../../platform/collections.js';
import { describeDelta, rankedChanges } from './compare.js';
import { compareMetric, isSignificant } from './rows.js';

const MAX_PARTS = 8;
const MAX_OTHER_COLUMNS = 6;

/** Short names, since file names that differ only in their last digits make poor labels. */
const sideName = (index: number, sides: number): string =>
  index === 0 ? 'Baseline' : sides === 2 ? 'Candidate' : `Candidate ${index}`;

function toneOf(row: ComparisonRow, delta: Delta | undefined): Tone {
  if (!delta) return 'idle';
  if (!isSignificant(delta, row.unit)) return 'main';
  return delta.assessment === 'worse' ? 'bad' : 'good';
}

/** The row's value for each side, with its change from the baseline. */
function sidesOf(row: ComparisonRow, snapshots: Snapshot[]) {
  const cells = new Map(row.cells.map((cell) => [cell.snapshotId, cell]));
  return snapshots.map(({ id }, index) => {
    const { value, numericValue } = cells.get(id) ?? {};
    const delta = row.deltas[index - 1];
    const tone = toneOf(row, delta);
    const change =
      delta?.deltaValue != null &&
      (delta.deltaPct === null
        ? formatChange(delta.deltaValue, row.unit)
        : formatChange(delta.deltaPct, '%'));
    const figure = numericValue === undefined ? (value ?? 'missing') : formatValue(numericValue, row.unit);
    const text = html`${figure}${change && html` ${tone === 'main' ? html`<span class="muted">${change}</span>` : toned(tone, change)}`}`;
    return { label: sideName(index, snapshots.length), size: Math.abs(numericValue ?? 0), tone, text };
  });
}

function breakdownChanges(before: Analysed, after: Analysed): Content {
  const [old, now] = [breakdownOf(before.envelopes), breakdownOf(after.envelopes)];
  if (old.length === 0 || now.length === 0) return undefined;
  const msIn = (parts: typeof old, label: string): number =>
    parts.find((part) => part.label === label)?.ms ?? 0;
  const changes = distinct([...old, ...now].map(({ label }) => label))
    .map((label) => ({ label, change: msIn(now, label) - msIn(old, label) }))
    .filter(({ change }) => Math.abs(change) >= 0.05)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
    .slice(0, MAX_PARTS);
  const zero = Math.max(0, ...changes.map(({ change }) => -change));
  return bars(
    changes.map(({ label, change }) => ({
      label,
      start: zero + Math.min(change, 0),
      size: Math.abs(change),
      tone: change > 0 ? 'bad' : 'good',
      text: formatChange(change, 'ms'),
    })),
  );
}

function answer({ result }: Comparison, candidates: number): string {
  const changes = rankedChanges(result.matrix.rows);
  const [top] = changes;
  if (!top) return result.conclusion.verifiedFacts[0] ?? '';
  if (candidates === 1) return `${describeDelta(top.row, top.delta)}.`;
  const count = (assessment: string): number =>
    top.row.deltas.filter((delta) => delta.assessment === assessment && isSignificant(delta, top.row.unit))
      .length;
  return `${top.row.label} is worse than the baseline in ${count('worse')} of ${counted(candidates, 'candidate')}, and better in ${count('better')}.`;
}

/** `snapshots` begin with the baseline, and `analyses` belong to the first few of them. */
export function comparisonPage(
  comparison: Comparison,
  snapshots: [Snapshot, ...Snapshot[]],
  analyses: Analysed[],
  significantOnly = false,
): string {
  const { matrix, conclusion } = comparison.result;
  const [baseline, ...candidates] = snapshots;
  const name = (index: number): string => sideName(index, snapshots.length);
  const hasValues = (row: ComparisonRow): boolean => row.missingSnapshotIds.length < snapshots.length;
  const absent = matrix.rows.filter((row) => !hasValues(row)).map(({ label }) => label);
  const charts = matrix.rows
    .filter(hasValues)
    .map((row) => html`<h3>${row.label}</h3>${bars(sidesOf(row, snapshots))}`);

  const firstFew = snapshots.slice(0, MAX_OTHER_COLUMNS);
  const otherRows = baseline.metrics
    .filter(({ key, value }) => !significantOnly && value !== null && !comparison.metricKeys.includes(key))
    .map(({ key }) => compareMetric(key, baseline, firstFew.slice(1)))
    .map((row) => [row.label, ...sidesOf(row, firstFew).map(({ text }) => text)]);
  const [before, ...afters] = analyses;
  const differences = afters.map((after, index) => {
    const chart = before && breakdownChanges(before, after);
    return chart && [candidates.length > 1 && html`<h3>${name(index + 1)}</h3>`, chart];
  });

  return page('Comparison', [
    heading('Comparison', answer(comparison, candidates.length), [
      comparison.query,
      formatSubject(baseline.subject),
      deviceLine(baseline.traceMetadata),
    ]),
    matrix.warnings.map((warning) => note('wait', warning)),
    section('Compared metrics', [
      charts,
      charts.length > 0 &&
        legend([
          ['idle', 'baseline'],
          ['bad', 'worse'],
          ['good', 'better'],
          ['main', 'little change'],
        ]),
    ]),
    section(
      'Where the time differs',
      differences,
      'The parts of the time that changed most from the baseline. Each chart has its own scale.',
    ),
    section(
      'Other metrics',
      otherRows.length > 0 && table(['Metric', ...firstFew.map((_side, index) => name(index))], otherRows, 1),
    ),
    section(
      'Notes',
      list([
        ...conclusion.inferences,
        ...conclusion.recommendations,
        ...(absent.length > 0 ? [`No snapshot has a value for: ${absent.join(', ')}.`] : []),
      ]),
    ),
    section(
      'Traces',
      table(
        ['', 'Trace'],
        snapshots.map(({ traceLabel }, index) => [name(index), traceLabel]),
      ),
    ),
    section(
      'Evidence',
      analyses.map(({ summary, envelopes }, index) =>
        folded(name(index), [html`<p>${summary}</p>`, figures(envelopes), evidence(envelopes)]),
      ),
    ),
  ]);
}

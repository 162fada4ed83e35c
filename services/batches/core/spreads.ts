// How a batch's values are spread, as charts and as a table of its traces. Neither grows taller with the batch.
import type { BatchEntry, BatchGroup, Spread } from '../../../schemas/generated/batches.js';
import { counted, formatValue } from '../../analysis/format.js';
import { legend, spreadChart } from '../../analysis/html/charts.js';
import { html, type Content } from '../../analysis/html/html.js';
import { folded, section, table, toned } from '../../analysis/html/page.js';
import { distinct } from '../../platform/collections.js';
import { groupName, hasSeveralKinds, levelsOf, type Results } from './answer.js';
import { KEY_METRICS, measuredSpreads, samplesOf, type Measured } from './samples.js';

const OPEN_GROUPS = 2;
const OPEN_ROWS = 12;

export const nameOf = ({ input }: BatchEntry): string => input.filename ?? input.label;

/** The first few, and the rest folded away. */
const firstOf = (parts: Content[], count: number, noun: string): Content => [
  parts.slice(0, count),
  parts.length > count && folded(counted(parts.length - count, `more ${noun}`), parts.slice(count)),
];

/** The axes span the values of `peers`, so that their charts can be compared by eye. */
function spreadFigures(entries: BatchEntry[], spreads: Spread[], peers: Spread[] = spreads): Content {
  const names = new Map(entries.map((entry) => [entry.ordinal, nameOf(entry)]));
  const figure = (spread: Measured): Content => {
    const { key, label, unit, p50, p90, missingCount, outlierOrdinals, clusters } = spread;
    const dots = samplesOf(entries, key).map(({ ordinal, value }) => ({
      value,
      tooltip: `#${ordinal} ${names.get(ordinal)}: ${formatValue(value, unit)}`,
      flag: outlierOrdinals.includes(ordinal) ? `#${ordinal}` : undefined,
    }));
    const range = peers.flatMap((peer) => (peer.key === key ? distinct([peer.min, peer.max]) : []));
    const chart = spreadChart(dots, clusters?.map((cluster) => cluster.p50) ?? p50, unit, range);
    return html`<h3>${label} <span class="muted">${clusters && `${levelsOf(spread)} by cluster · pooled `}median ${formatValue(p50, unit)} · P90 ${formatValue(p90, unit)}${missingCount > 0 && ` · ${missingCount} missing`}</span></h3>${chart}`;
  };
  const all = measuredSpreads(entries, spreads).map(figure);
  return (
    all.length > 0 && [
      legend([
        ['main', 'one trace'],
        ['bad', 'outlier'],
        ['good', 'median'],
      ]),
      firstOf(all, KEY_METRICS, 'metric'),
    ]
  );
}

export function spreadSections({ perTrace, aggregate: { groups, metrics } }: Results): Content {
  if (!groups) return section('Spread', spreadFigures(perTrace, metrics));
  const sections = groups.map((group) =>
    section(
      `Spread: ${groupName(group, groups)}`,
      spreadFigures(
        perTrace.filter(({ ordinal }) => group.ordinals.includes(ordinal)),
        group.metrics,
        groups.filter((other) => !hasSeveralKinds([group, other])).flatMap((other) => other.metrics),
      ),
    ),
  );
  return firstOf(sections, OPEN_GROUPS, 'group');
}

/** The groups' medians side by side. */
export function groupTable(groups: BatchGroup[], shown: Measured[]): Content {
  const cell = ({ metrics }: BatchGroup, { key }: Measured): Content => {
    const own = metrics.find((spread): spread is Measured => spread.key === key && spread.count > 0);
    return own && levelsOf(own);
  };
  const rows = table(
    ['Group', 'Traces', ...shown.map(({ label }) => label)],
    groups.map((group) => [
      groupName(group, groups),
      group.ordinals.length,
      ...shown.map((spread) => cell(group, spread)),
    ]),
    1,
  );
  return section('Medians', groups.length > OPEN_ROWS ? html`<div class="tall">${rows}</div>` : rows);
}

/** A long table is folded away, under the rows of its outliers. */
export function traceTables(
  { perTrace, aggregate }: Results,
  shown: Measured[],
  named: (entry: BatchEntry) => Content,
): Content {
  const everySpread = aggregate.groups?.flatMap(({ metrics }) => metrics) ?? aggregate.metrics;
  const isOutlier = ({ ordinal }: BatchEntry, { key }: Measured): boolean =>
    everySpread.some((spread) => spread.key === key && spread.outlierOrdinals.includes(ordinal));
  const cell = (entry: BatchEntry, spread: Measured): Content => {
    const [sample] = samplesOf([entry], spread.key);
    const text = sample && formatValue(sample.value, spread.unit);
    return text && isOutlier(entry, spread) ? toned('bad', text) : text;
  };
  const tableOf = (entries: BatchEntry[]): Content =>
    entries.length > 0 &&
    table(
      ['No.', 'Trace', ...shown.map(({ label }) => label)],
      entries.map((entry) => [
        `#${entry.ordinal}`,
        named(entry),
        ...shown.map((spread) => cell(entry, spread)),
      ]),
      2,
    );
  if (perTrace.length <= OPEN_ROWS) return tableOf(perTrace);
  const outliers = perTrace.filter((entry) => shown.some((spread) => isOutlier(entry, spread)));
  const which = outliers.length > OPEN_ROWS ? `The first ${OPEN_ROWS} of ` : '';
  return [
    outliers.length > 0 &&
      html`<p class="muted">${which}${counted(outliers.length, 'trace')} with an outlier.</p>`,
    tableOf(outliers.slice(0, OPEN_ROWS)),
    folded(`All ${counted(perTrace.length, 'trace')}`, html`<div class="tall">${tableOf(perTrace)}</div>`),
  ];
}

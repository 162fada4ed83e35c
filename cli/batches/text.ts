// A batch in the terminal.
import type { SlowTail } from '../../schemas/generated/batches.js';
import {
  batchAnswer,
  describeClusters,
  describeTail,
  describeTailCause,
  groupName,
  measuredSpreads,
  type BatchView,
  type Measured,
} from '../../services/batches/core/index.js';
import { formatTable, plain, styled } from '../terminal.js';

const HEADINGS = ['metric', 'unit', 'traces', 'min', 'median', 'p90', 'max', 'outliers'];

/** A metric that falls into clusters has a row for each, in place of a median between them. */
function rowsOf({
  label,
  unit,
  count,
  min,
  p50,
  p90,
  max,
  outlierOrdinals,
  clusters,
}: Measured): unknown[][] {
  const outliers = outlierOrdinals.map((ordinal) => `#${ordinal}`).join(' ') || null;
  return [
    [label, unit, count, min, clusters ? null : p50, p90, max, outliers],
    ...(clusters ?? []).map((own, at) => [
      `  cluster ${at + 1}`,
      unit,
      own.ordinals.length,
      own.min,
      own.p50,
      null,
      own.max,
    ]),
  ];
}

const forShell = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;

const formatTail = (tail: SlowTail): string =>
  [
    describeTail(tail),
    ...tail.causes.flatMap((cause) => [
      `  - ${describeTailCause(cause)}`,
      ...(cause.location
        ? [`    tracehound open ${forShell(cause.location.traceId)} --ts ${cause.location.ts}`]
        : []),
    ]),
  ]
    .map(plain)
    .join('\n');

export function formatBatch(view: BatchView): string {
  const { metrics, groups = [], slowTail, limitations } = view.aggregate;
  const shown = groups[0]?.tags
    ? groups.map((group) => ({ name: groupName(group, groups), spreads: group.metrics }))
    : [{ name: '', spreads: metrics }];
  const answer = batchAnswer(view);
  const tables = shown.map(({ name, spreads }) => {
    const measured = measuredSpreads(view.perTrace, spreads);
    const clusters = measured.filter((spread) => spread.clusters).map(describeClusters);
    return [
      name && styled('bold', plain(name)),
      measured.length > 0 && formatTable(HEADINGS, measured.flatMap(rowsOf)),
      ...clusters.filter((text) => text !== answer).map((text) => `  ${plain(text)}`),
    ]
      .filter(Boolean)
      .join('\n');
  });
  const outliers = new Set(
    shown.flatMap(({ spreads }) => spreads.flatMap((spread) => spread.outlierOrdinals)),
  );
  const named = view.perTrace.filter(({ ordinal, error }) => error ?? outliers.has(ordinal));
  const hasFolders = new Set(view.perTrace.map(({ input }) => input.tags?.folder)).size > 1;
  return [
    styled('bold', plain(answer)),
    ...tables,
    named
      .map(({ ordinal, input: { filename = '', tags }, error }) =>
        plain(
          `  #${ordinal} ${filename}${hasFolders ? ` in ${tags?.folder}` : ''}${error ? ` failed: ${error}` : ''}`,
        ),
      )
      .join('\n'),
    slowTail && formatTail(slowTail),
    limitations.map((limitation) => `  ${styled('yellow', '!')} ${plain(limitation)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

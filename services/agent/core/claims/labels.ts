// What a cell is called.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { CitedCell } from '../../../analysis/evidence/citations.js';
import { isOwnQuery } from './own-query.js';
import { remembered } from './remembered.js';

export const MAX_ROWS_READ = 300;
const MAX = { name: 200, shownName: 60 };
const NAMING = /^(?:label|(?:asked_)?name|part|cause|slice|counter)$/;
const SPELT_OUT: Record<string, string | undefined> = {
  ttid: 'time to initial display',
  ttfd: 'time to full display',
  dur: 'duration',
  ts: 'timestamp',
  avg: 'average',
};

export const isName = (cell: unknown): cell is string =>
  typeof cell === 'string' && cell.length <= MAX.name && !/^-?\d*$|\.$/.test(cell);

/** The column that best tells the rows apart. */
export const namingColumn = remembered(({ data: { columns, rows }, display }: DataEnvelope): number => {
  const ranks = columns.map((name, index) => {
    const names = new Set(rows.slice(0, MAX_ROWS_READ).flatMap((row) => [row[index]].filter(isName)));
    if (names.size === 0 || !NAMING.test(name)) return names.size;
    return names.size + (display.columns[index]?.hidden ? 0.25 : 0.5);
  });
  return Math.max(...ranks) > 1 ? ranks.indexOf(Math.max(...ranks)) : -1;
});

export const isStatement = ({ envelope }: CitedCell): boolean => envelope.meta.stepId === 'statements';

/** In a few words, to stand beside its number. A Skill's sentence speaks for itself. */
export function labelOf(cell: CitedCell): string {
  const { envelope, column, row, value } = cell;
  if (isStatement(cell)) return envelope.display.title;
  if (isOwnQuery(envelope)) return `${column.name} in the model's own query`;
  const name = row[namingColumn(envelope)];
  const words = column.name.replace(/_(?:[mnu]?s|bytes|mb|kb|mhz|pct)$/, '').split('_');
  const what =
    column.label ?? words.map((word) => (Object.hasOwn(SPELT_OUT, word) ? SPELT_OUT[word] : word)).join(' ');
  const which = isName(name) && name !== value ? `${name.slice(0, MAX.shownName)}, ` : '';
  const side = envelope.meta.traceSide === 'reference' ? ' (reference)' : '';
  return `${envelope.display.title}${side}: ${which}${what}`;
}

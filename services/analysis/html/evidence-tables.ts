import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { counted } from '../format.js';
import { html, type Content } from './html.js';
import { folded, table } from './page.js';

const MAX_ROWS = 200;

/** Stands in place of a cell. */
type Mark = (rowIndex: number, column: string) => Content;

/** Some of a table's rows. A hidden column shows only if a cell of it is marked. */
export function rowsTable(
  { data, display }: DataEnvelope,
  rowIndexes: number[],
  mark: Mark = () => undefined,
): Content {
  const shown = [...display.columns.entries()].filter(
    ([, { name, hidden }]) => !hidden || rowIndexes.some((rowIndex) => mark(rowIndex, name)),
  );
  const headings = shown.map(([, { name, label = name }]) => label);
  const rows = rowIndexes.map((rowIndex) =>
    shown.map(([index, { name }]) => {
      const value = data.rows[rowIndex]?.[index];
      // An id is a name, not a quantity.
      return mark(rowIndex, name) ?? (/(^|_)[pt]?id$/.test(name) ? value?.toString() : value);
    }),
  );
  return rows.length > 0 && table(headings, rows);
}

function envelopeTable(envelope: DataEnvelope): Content {
  const { meta, data, display } = envelope;
  return folded(
    html`${display.title} <span class="muted">${counted(data.rows.length, 'row')}</span>`,
    html`${rowsTable(envelope, [...data.rows.slice(0, MAX_ROWS).keys()])}
      <p class="muted">${data.rows.length > MAX_ROWS && `The first ${MAX_ROWS} rows. `}Evidence ${meta.evidenceRefId}, by engine ${meta.engineVersion} from the trace with SHA-256 ${meta.traceSha256}.</p>
      ${meta.sql && folded('SQL', html`<pre>${meta.sql}</pre>`)}`,
  );
}

/** Every table with its SQL, folded away. */
export const evidence = (envelopes: DataEnvelope[]): Content => envelopes.map(envelopeTable);

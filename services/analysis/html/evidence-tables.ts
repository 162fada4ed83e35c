import type { DataEnvelope, Spot } from '../../../schemas/generated/skills.js';
import { spotOf } from '../evidence/spot.js';
import { counted } from '../format.js';
import { html, type Content } from './html.js';
import { asItIs, folded, table, type Say } from './page.js';

const MAX_ROWS = 200;

/** Stands in place of a cell. */
type Mark = (rowIndex: number, column: string) => Content;

/** Leads to a spot of the page's trace, or of the one that is named. Only a page that is served has such links. */
export type SpotLink = (spot: Spot, traceId?: string) => Content;

/** The link of each row that has a place in time. */
export const linksOf = (
  { meta, data, display }: DataEnvelope,
  rowIndexes: number[],
  link?: SpotLink,
): Content[] =>
  rowIndexes.map((rowIndex) => {
    const spot = link && spotOf(display.columns, data.rows[rowIndex] ?? []);
    return spot && link(spot, meta.traceId);
  });

/** The links come first, since a wide table's end is out of sight. */
export const linkedTable = (headings: string[], rows: Content[][], links: Content[]): Content =>
  links.some(Boolean)
    ? table(
        ['Perfetto', ...headings],
        rows.map((row, index) => [links[index], ...row]),
      )
    : table(headings, rows);

/** Some of a table's rows. A hidden column shows only if a cell of it is marked. */
export function rowsTable(
  envelope: DataEnvelope,
  rowIndexes: number[],
  link?: SpotLink,
  mark: Mark = () => undefined,
): Content {
  const { data, display } = envelope;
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
  return rows.length > 0 && linkedTable(headings, rows, linksOf(envelope, rowIndexes, link));
}

function envelopeTable(envelope: DataEnvelope, link: SpotLink | undefined, say: Say): Content {
  const { meta, data, display } = envelope;
  return folded(
    html`${display.title} <span class="muted">${say(counted(data.rows.length, 'row'))}</span>`,
    html`${rowsTable(envelope, [...data.rows.slice(0, MAX_ROWS).keys()], link)}
      <p class="muted">${say(`${data.rows.length > MAX_ROWS ? `The first ${MAX_ROWS} rows. ` : ''}Evidence ${meta.evidenceRefId}, by engine ${meta.engineVersion} from the trace with SHA-256 ${meta.traceSha256}.`)}</p>
      ${meta.sql && folded('SQL', html`<pre>${meta.sql}</pre>`)}`,
  );
}

/** Every table with its SQL, folded away. */
export const evidence = (envelopes: DataEnvelope[], link?: SpotLink, say: Say = asItIs): Content =>
  envelopes.map((envelope) => envelopeTable(envelope, link, say));

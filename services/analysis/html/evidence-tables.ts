import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { counted } from '../format.js';
import { html, type Content } from './html.js';
import { folded, table } from './page.js';

const MAX_ROWS = 200;

function envelopeTable({ meta, data, display }: DataEnvelope): Content {
  const shown = [...display.columns.entries()].filter(([, { hidden }]) => !hidden);
  const headings = shown.map(([, { name, label = name }]) => label);
  // An id is a name, not a quantity.
  const rows = data.rows
    .slice(0, MAX_ROWS)
    .map((row) =>
      shown.map(([index, { name }]) => (/(^|_)[pt]?id$/.test(name) ? row[index]?.toString() : row[index])),
    );
  return folded(
    html`${display.title} <span class="muted">${counted(data.rows.length, 'row')}</span>`,
    html`${rows.length > 0 && table(headings, rows)}
      <p class="muted">${data.rows.length > MAX_ROWS && `The first ${MAX_ROWS} rows. `}Evidence ${meta.evidenceRefId}, by engine ${meta.engineVersion} from the trace with SHA-256 ${meta.traceSha256}.</p>
      ${meta.sql && folded('SQL', html`<pre>${meta.sql}</pre>`)}`,
  );
}

/** Every table with its SQL, folded away. */
export const evidence = (envelopes: DataEnvelope[]): Content => envelopes.map(envelopeTable);

// The rows of a query that has ended, and what it says of its traces.
import type { Query } from '../../schemas/generated/queries.js';
import { getTrace } from '../../schemas/generated/traces.js';
import { spotOf } from '../../services/analysis/evidence/spot.js';
import { counted, formatNumber } from '../../services/analysis/format.js';
import { linkedTable } from '../../services/analysis/html/evidence-tables.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { note } from '../../services/analysis/html/page.js';
import { describeColumns } from '../../services/analysis/skills/envelope.js';
import { groupedNotes } from '../../services/queries/core/index.js';
import { link } from '../kit/parts.js';
import type { View } from '../kit/view.js';
import { perfettoLink } from '../perfetto/links.js';

export const SHOWN = { rows: 500, cells: 20_000, notes: 10, names: 5 };

export function notes(query: Query): Content {
  const aboutTraces = groupedNotes(query)
    .slice(0, SHOWN.notes)
    .map(({ text, isFailure, traces }) => {
      if (isFailure && traces.length === query.traceCount) return note('bad', text);
      const names = traces.slice(0, SHOWN.names).map(({ traceId, filename }) => filename ?? traceId);
      const more = traces.length > names.length ? [`and ${traces.length - names.length} more`] : [];
      const count = counted(traces.length, 'trace');
      return note(
        isFailure ? 'bad' : 'wait',
        isFailure ? `${count} failed: ${text}` : `${count} may lack rows. ${text}`,
        [...names, ...more],
      );
    });
  return [query.error && note('bad', query.error.message), aboutTraces];
}

/** A row that has its trace's id, even in a summary, links to that trace and to its spot there. */
export function rowTable(view: View, { columns, rows, rowCount, traceIds }: Query): Content {
  const [idAt, nameAt] = [columns.indexOf('trace_id'), columns.indexOf('trace_name')];
  // A trace's name is long, so it comes last, and stands for its id.
  const places =
    nameAt < 0
      ? [...columns.keys()]
      : [...columns.keys()].filter((at) => at !== idAt && at !== nameAt).concat(nameAt);
  const known = new Set(traceIds);
  const described = describeColumns({ columns }, []);
  const shown = rows.slice(0, Math.ceil(SHOWN.cells / columns.length)).map((row) => {
    const traceId = known.has(String(row[idAt])) && view.may(getTrace) && String(row[idAt]);
    const cell = (at: number): Content => {
      if (row[at] === null) return html`<span class="muted">NULL</span>`;
      return at === nameAt && traceId ? link(String(row[at]), view.to(['traces', traceId])) : String(row[at]);
    };
    return { cells: places.map(cell), link: traceId && perfettoLink(view, traceId, spotOf(described, row)) };
  });
  const headings = places.map((at) => columns[at] ?? '');
  return (
    shown.length > 0 &&
    html`<div class="result tall sql query">
      ${shown.length < rowCount && html`<p class="muted">The first ${formatNumber(shown.length)} of ${counted(rowCount, 'row')} are shown, and the CSV has all.</p>`}
      ${linkedTable(
        headings,
        shown.map(({ cells }) => cells),
        shown.map((row) => row.link),
      )}</div>`
  );
}

// Tables as a model gets them.
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import type { SkillCall } from './fieldwork.js';
import type { Measurement } from './measure/index.js';

export const ROWS = { inBrief: 3, ofASkill: 6, ofAQuery: 50, ofAPage: 100 };
const TABLES_IN_BRIEF = 2;
const MAX_CELL_LENGTH = 400;
/** A table with wide rows gets fewer of them. */
const MAX_PAGE_LENGTH = 20_000;

export const clipped = (row: unknown[]): unknown[] =>
  row.map((cell) =>
    typeof cell === 'string' && cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH)}…` : cell,
  );

/** Rows by their index, which a citation needs. */
export function page({ meta, data, display }: DataEnvelope, limit: number, offset = 0): object {
  const rows: Record<number, unknown[]> = {};
  let length = 0;
  for (const [index, row] of data.rows.slice(offset, offset + limit).entries()) {
    const cells = clipped(row);
    length += JSON.stringify(cells).length;
    if (index > 0 && length > MAX_PAGE_LENGTH) break;
    rows[offset + index] = cells;
  }
  return {
    id: meta.evidenceRefId,
    title: display.title,
    rowCount: data.rows.length,
    columns: data.columns,
    rows,
  };
}

/** Without the columns that a report hides, or that are empty in its first rows. */
function briefly(envelope: DataEnvelope): DataEnvelope {
  const { data, display } = envelope;
  const first = data.rows.slice(0, ROWS.inBrief);
  const isShown = (_cell: unknown, index: number): boolean =>
    !display.columns[index]?.hidden && first.some((row) => row[index] !== null);
  const rows = data.rows.map((row) => row.filter(isShown));
  return { ...envelope, data: { columns: data.columns.filter(isShown), rows } };
}

export function presentSkill(
  { analysed, statements }: SkillCall,
  detail: 'brief' | 'full' = 'brief',
): object {
  const tables = analysed.envelopes.filter(({ data }) => data.rows.length > 0);
  const said = { success: analysed.success, statements: page(statements, ROWS.ofAQuery) };
  if (detail === 'full') return { ...said, tables: tables.map((table) => page(table, ROWS.ofASkill)) };
  // A Skill shows its answer first, and then what explains it.
  const main = tables.filter((table) => briefly(table).data.columns.length > 0).slice(0, TABLES_IN_BRIEF);
  return {
    ...said,
    tables: main.map((table) => page(briefly(table), ROWS.inBrief)),
    otherTables: tables
      .filter((table) => !main.includes(table))
      .map(({ meta, data, display }) => ({
        id: meta.evidenceRefId,
        title: display.title,
        rowCount: data.rows.length,
      })),
    more: 'fetch_artifact gives all columns and rows of a table. detail: "full" gives the start of each.',
  };
}

export function presentMeasurement(result: Measurement): object {
  if (result.outcome === 'not_recorded')
    return { outcome: result.outcome, lacks: result.lacks, record: result.sources };
  if (result.outcome === 'not_found') {
    const nearest = result.nearest.data.rows.slice(1).flat();
    return { outcome: result.outcome, among: result.among, name: result.typed, nearest };
  }
  const { outcome, selection, summary, rows } = result;
  return {
    outcome,
    unit: selection.unit,
    names: selection.name?.names.slice(0, ROWS.ofASkill),
    summary: page(summary, 1),
    rows: rows && page(rows, ROWS.ofAQuery),
  };
}

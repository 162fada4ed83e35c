import type { DataEnvelope, Section } from '../../../schemas/generated/skills.js';
import type { Cell, Table } from '../engine/rpc.js';

export type Row = Record<string, unknown>;

/** An empty result has no row to show its columns, yet SQL that reads it still needs them. */
const COLUMNS = new WeakMap<object, string[]>();

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function toRows({ columns, rows }: Table): Record<string, Cell>[] {
  const objects = rows.map((row) =>
    Object.fromEntries(columns.map((name, index) => [name, row[index] ?? null])),
  );
  COLUMNS.set(objects, columns);
  return objects;
}

export const columnsOf = (rows: unknown[]): string[] =>
  COLUMNS.get(rows) ?? [...new Set(rows.filter(isRow).flatMap(Object.keys))];

/** The rows of a step's result, which keeps them under `data`, or of a plain list. */
export function rowsOf(value: unknown): Row[] {
  const list = isRow(value) ? value.data : value;
  return Array.isArray(list) ? list.filter(isRow) : [];
}

export function toSections(envelopes: DataEnvelope[]): Record<string, Section> {
  const toSection = ({ meta, data, display }: DataEnvelope): [string, Section] => [
    meta.stepId,
    {
      title: display.title,
      level: display.level,
      format: display.format,
      data: toRows(data),
      rowCount: data.rows.length,
      columns: data.columns,
      columnDefinitions: display.columns,
      sql: meta.sql,
      expandableData: data.expandableData,
      evidenceRefId: meta.evidenceRefId,
    },
  ];
  return Object.fromEntries(envelopes.map(toSection));
}

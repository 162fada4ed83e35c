// The tool that runs one piece of SQL on many traces.
import Type, { type TObject } from 'typebox';
import { QueryRequest } from '../../../schemas/generated/queries.js';
import { clipped } from '../../agent/core/index.js';
import { pick } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { groupedNotes, type QueryResult } from '../../queries/core/index.js';

export const QUERY_ROWS = 100;
const MAX = { notes: 10, tracesOfANote: 5, rowsLength: 30_000 };

export type QueryOver<Selection> = Pick<QueryRequest, 'sql' | 'summarySql'> & Selection;

export const QUERY_DESCRIPTION = `Runs one piece of PerfettoSQL on each of many traces. Each row starts with trace_id, trace_name and a column for each tag. summarySql then runs over all rows as the table "results". Up to ${QUERY_ROWS} rows are returned, so aggregate in summarySql.`;

export const queryParameters = (selection: TObject): TObject =>
  Type.Object(
    { ...pick(QueryRequest.properties, 'sql', 'summarySql'), ...selection.properties },
    { additionalProperties: false },
  );

/** Small enough for a model's context. A query that gave nothing is an error, so that the model mends it. */
export function briefQuery(query: QueryResult): object {
  const { status, columns, rowCount, traceCount, emptyCount, failures, error } = query;
  if (status === 'failed') {
    const { code = '', message = '' } = error ?? { code: failures[0]?.code, message: failures[0]?.error };
    throw new CodedError(code as CodedError['code'], message);
  }
  let length = 0;
  const rows = query.rows
    .slice(0, QUERY_ROWS)
    .map(clipped)
    .filter((row) => (length += JSON.stringify(row).length) <= MAX.rowsLength);
  const notes = groupedNotes(query)
    .slice(0, MAX.notes)
    .map(({ traces, ...note }) => ({
      ...note,
      traceCount: traces.length,
      someTraces: traces.slice(0, MAX.tracesOfANote).map(({ traceId }) => traceId),
    }));
  return {
    status,
    columns,
    rows,
    rowCount,
    isComplete: rows.length === rowCount,
    traceCount,
    tracesWithoutRows: emptyCount,
    notes,
  };
}

// A stored query's rows: the summary's if it has one, and otherwise each trace's in the order of the traces.
import { setImmediate } from 'node:timers/promises';
import type { Query, QueryHeading, QueryTrace } from '../../schemas/generated/queries.js';
import type { Cell } from '../analysis/engine/rpc.js';
import { sum } from '../analysis/statistics.js';
import { toCsv } from '../platform/csv.js';
import type { Database, Scope } from '../platform/db/database.js';
import type { Run } from '../runs/index.js';
import { layoutOf } from './core/layout.js';
import { notesOf } from './core/notes.js';
import type { Outcome } from './core/part.js';
import { contentsOf, hasResult, SUMMARY } from './parts.js';

const ROWS_AT_ONCE = 2000;

export interface Reading {
  query: Omit<Query, 'rows'>;
  /** About what the rows come to. */
  bytes: number;
  rows(): AsyncGenerator<Cell[][]>;
}

export const toHeading = (run: Run<'query'>): QueryHeading => ({
  id: run.id,
  status: run.status,
  sql: run.input.sql,
  summarySql: run.input.summarySql,
  traceCount: run.input.traces.length,
  createdBy: run.user_id,
  createdAt: run.created_at.getTime(),
  completedAt: run.completed_at?.getTime(),
  error: run.error ?? undefined,
});

export function readingOf(db: Database, scope: Scope, run: Run<'query'>, all: Map<number, Outcome>): Reading {
  const { traces, summarySql } = run.input;
  const isSummary = summarySql !== undefined;
  const shown = new Map(
    [...all].filter(([ordinal]) => hasResult(run) && isSummary === (ordinal === SUMMARY)),
  );
  const layout = layoutOf(traces, [...shown.values()]);
  const rowCount = sum([...shown.values()].map((outcome) => outcome.rowCount));
  return {
    query: {
      ...toHeading(run),
      traceIds: traces.map(({ traceId }) => traceId),
      finishedCount: all.size - Number(all.has(SUMMARY)),
      columns: hasResult(run) ? (all.get(SUMMARY) ?? layout).columns : [],
      rowCount,
      ...notesOf(traces, all),
    },
    bytes: sum(
      [...shown].map(
        ([ordinal, { bytes, rowCount: own }]) => bytes + own * JSON.stringify(traces[ordinal] ?? '').length,
      ),
    ),
    async *rows() {
      for await (const { ordinal, columns, rows } of contentsOf(db, scope, run.id, shown))
        for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
          const some = rows.slice(start, start + ROWS_AT_ONCE);
          yield isSummary ? some : layout.rowsOf(traces[ordinal] as QueryTrace, columns, some);
          await setImmediate();
        }
    },
  };
}

export async function firstRows(reading: Reading, limit: number): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  if (limit > 0)
    for await (const some of reading.rows())
      if (rows.push(...some.slice(0, limit - rows.length)) >= limit) break;
  return rows;
}

export async function* csvOf(reading: Reading): AsyncGenerator<string> {
  yield toCsv([reading.query.columns]);
  for await (const rows of reading.rows()) yield toCsv(rows, { bom: false });
}

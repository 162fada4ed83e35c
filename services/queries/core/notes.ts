// What a query says of the traces that gave no rows, or perhaps not all.
import type { Query, QueryTrace } from '../../../schemas/generated/queries.js';
import { counted } from '../../analysis/format.js';
import { groupBy } from '../../platform/collections.js';
import type { Outcome } from './part.js';

export function notesOf(
  traces: QueryTrace[],
  outcomes: Map<number, Outcome>,
): Pick<Query, 'emptyCount' | 'failures' | 'warnings'> {
  const all = traces.map(({ traceId, filename }, ordinal) => ({
    trace: { traceId, filename },
    ...outcomes.get(ordinal),
  }));
  return {
    emptyCount: all.filter(({ rowCount, error }) => rowCount === 0 && !error).length,
    failures: all.flatMap(({ trace, error }) =>
      error ? [{ ...trace, code: error.code, error: error.message }] : [],
    ),
    warnings: all.flatMap(({ trace, warning }) => (warning ? [{ ...trace, warning }] : [])),
  };
}

/** Without it, a figure over a few of the traces would pass for one over all. */
export const describeEmpty = ({
  emptyCount,
  traceCount,
}: Pick<Query, 'emptyCount' | 'traceCount'>): string =>
  emptyCount > 0 && traceCount > 1 ? `${emptyCount} of ${counted(traceCount, 'trace')} gave no rows.` : '';

export interface Note {
  text: string;
  isFailure: boolean;
  traces: { traceId: string; filename?: string }[];
}

/** Each message once, with the traces that it is about. */
export function groupedNotes({ failures, warnings }: Pick<Query, 'failures' | 'warnings'>): Note[] {
  const grouped = (groups: Map<string, Note['traces']>, isFailure: boolean): Note[] =>
    [...groups].map(([text, traces]) => ({ text, isFailure, traces }));
  return [
    ...grouped(
      groupBy(failures, ({ error }) => error),
      true,
    ),
    ...grouped(
      groupBy(warnings, ({ warning }) => warning),
      false,
    ),
  ];
}

/** What is told of a query that has ended, on a server or on local files. */
export type QueryResult = Pick<
  Query,
  'status' | 'columns' | 'rows' | 'rowCount' | 'traceCount' | 'emptyCount' | 'failures' | 'warnings' | 'error'
>;

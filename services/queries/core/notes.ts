// What a query says of the traces that gave no rows, or perhaps not all.
import type { Query, QueryTrace } from '../../../schemas/generated/queries.js';
import { groupBy } from '../../platform/collections.js';
import type { Outcome } from './part.js';

export function notesOf(
  traces: QueryTrace[],
  outcomes: Map<number, Outcome>,
): Pick<Query, 'failures' | 'warnings'> {
  const all = traces.map(({ traceId, filename }, ordinal) => ({
    trace: { traceId, filename },
    ...outcomes.get(ordinal),
  }));
  return {
    failures: all.flatMap(({ trace, error }) =>
      error ? [{ ...trace, code: error.code, error: error.message }] : [],
    ),
    warnings: all.flatMap(({ trace, warning }) => (warning ? [{ ...trace, warning }] : [])),
  };
}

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

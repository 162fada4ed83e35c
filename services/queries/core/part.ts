// What one trace answers to a query.
import type { Quality } from '../../../schemas/generated/common.js';
import type { RunError } from '../../../schemas/generated/runs.js';
import { queryWithBriefErrors } from '../../analysis/analysis.js';
import type { Engine } from '../../analysis/engine/engine.js';
import type { Table } from '../../analysis/engine/rpc.js';
import type { Session, TraceFile } from '../../analysis/engine/session.js';
import { assessQuality, refusal } from '../../analysis/quality.js';
import { sqlLibrary, withModules } from '../../analysis/sql/library.js';
import { withNearNames } from '../../analysis/sql/near-names.js';
import { hasCode } from '../../platform/errors.js';
import { TRACE_COLUMNS, uniqueNames } from './layout.js';

/** Both are kept for each trace. A column with no alias is named by its whole expression, and an error may quote any value. */
const MAX_LENGTH = { name: 200, error: 2000 };

/** What is known of an answer without its rows. */
export interface Outcome {
  columns: string[];
  rowCount: number;
  /** Of the rows and the columns' names, as JSON. */
  bytes: number;
  error?: RunError;
  /** Why the rows may lack something. */
  warning?: string;
}

export type Content = Pick<Table, 'rows' | 'types'>;

export interface Part {
  outcome: Outcome;
  content?: Content;
}

export interface Question {
  sql: string;
  summarySql?: string;
}

/** Raw events add a fifth to loading, so they are left out unless the SQL could see them or their arguments. */
async function canSeeRawEvents(sql: string): Promise<boolean> {
  if (/ftrace|run_metric|\braw\b|args\b/i.test(sql)) return true;
  return (await sqlLibrary()).engineNamesBehind([sql]).some((name) => name.includes('ftrace'));
}

function warningOf({ truncated, dataLoss }: Quality): string | undefined {
  if (truncated) return 'The trace is cut short.';
  return dataLoss ? 'The trace lost events.' : undefined;
}

export const toPart = (
  { columns, rows, types }: Table,
  { warning, reserved }: { warning?: string; reserved: string[] },
): Part => ({
  outcome: {
    columns: uniqueNames(
      columns.map((name) => name.slice(0, MAX_LENGTH.name)),
      reserved,
    ),
    rowCount: rows.length,
    bytes: Buffer.byteLength(JSON.stringify([columns, rows])),
    warning,
  },
  content: { rows, types },
});

export const failedPart = ({ code, message }: RunError): Part => ({
  outcome: {
    columns: [],
    rowCount: 0,
    bytes: 0,
    error: { code, message: message.slice(0, MAX_LENGTH.error) },
  },
});

/** A file whose `quality` is not known yet is judged in the same load, since it may be no trace at all. */
export async function askTrace(
  engine: Engine,
  trace: TraceFile & { quality?: Quality },
  { sql, summarySql }: Question,
  signal?: AbortSignal,
): Promise<Part> {
  const { text } = await withModules(sql);
  async function ask(session: Session): Promise<Part> {
    const quality = trace.quality ?? (await assessQuality(session, trace));
    const table = await queryWithBriefErrors(session, text, { withTypes: summarySql !== undefined });
    return toPart(table, { warning: warningOf(quality), reserved: TRACE_COLUMNS });
  }
  const once = { withRawEvents: await canSeeRawEvents(sql) };
  return engine.withTrace(trace, { once, signal }, ask).catch(async (error: unknown) => {
    if (hasCode(error, 'sql_error')) throw withNearNames(error, sql, (await sqlLibrary()).all());
    throw hasCode(error, 'unreadable_trace') && !error.fields.details ? refusal(error.message) : error;
  });
}

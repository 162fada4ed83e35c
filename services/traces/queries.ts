import { sql, type Selectable } from 'kysely';
import { asId, type Tx } from '../platform/db/index.js';
import { newestFirst, type Page, type PageRequest } from '../platform/db/paging.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import { blockingLeases, drainLeases } from './leases.js';

export type TraceRow = Selectable<Tables['traces']>;

export const traceNotFound = (id: string): CodedError =>
  new CodedError(
    'trace_not_found',
    'This workspace has no trace with that id. Upload it, or list the traces.',
    { id },
  );

export async function findTrace(tx: Tx, id: string): Promise<TraceRow> {
  const row = await tx.selectFrom('traces').selectAll().where('id', '=', asId(id)).executeTakeFirst();
  if (!row) throw traceNotFound(id);
  return row;
}

export const pageOfTraces = (tx: Tx, page: PageRequest): Promise<Page<TraceRow>> =>
  newestFirst(tx.selectFrom('traces').selectAll(), page, 'INVALID_TRACE_LIST_PAGE');

export async function countTraces(tx: Tx): Promise<number> {
  const query = tx.selectFrom('traces').select((row) => row.fn.countAll<number>().as('count'));
  return (await query.executeTakeFirstOrThrow()).count;
}

export async function tracesWithHashes(tx: Tx, hashes: string[]): Promise<TraceRow[]> {
  if (hashes.length === 0) return [];
  return tx
    .selectFrom('traces')
    .selectAll()
    .where('sha256', 'in', hashes)
    .orderBy('created_at', 'desc')
    .execute();
}

/**
 * In a team, the run or viewer that a deletion would spoil may be somebody else's. The refusal is returned
 * rather than thrown, so that the draining of the trace's leases commits.
 */
export async function refusalIfInUse(tx: Tx, id: string): Promise<CodedError | undefined> {
  const activeRuns = await tx
    .selectFrom('runs')
    .select(['id as runId', 'status'])
    .where('completed_at', 'is', null)
    .where(sql<boolean>`strpos(input::text, ${id}) > 0`)
    .execute();
  await drainLeases(tx, 'trace_id', id);
  const blockedLeases = await blockingLeases(tx, id);
  if (activeRuns.length === 0 && blockedLeases.length === 0) return undefined;
  const message = activeRuns.length
    ? 'A run is using this trace. Wait for it, or cancel it.'
    : 'A viewer has this trace open, and is now being closed. Try again shortly.';
  return new CodedError('trace_in_use', message, { activeRuns, blockedLeases });
}

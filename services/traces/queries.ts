import type { Selectable } from 'kysely';
import { asId, type Tx } from '../platform/db/database.js';
import { newestFirst, type Page, type PageRequest } from '../platform/db/paging.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

export type TraceRow = Selectable<Tables['traces']>;

export const traceNotFound = (id: string): CodedError =>
  new CodedError(
    'trace_not_found',
    'This workspace has no trace with that id. Upload it, or list the traces.',
    { id },
  );

export async function findTrace(tx: Tx, id: string, { lock = false } = {}): Promise<TraceRow> {
  const row = await tx
    .selectFrom('traces')
    .selectAll()
    .where('id', '=', asId(id))
    .$if(lock, (query) => query.forUpdate())
    .executeTakeFirst();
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

import type { Selectable } from 'kysely';
import type { Tx } from '../platform/db/index.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';

export type TraceRow = Selectable<Tables['traces']>;

const CURSOR = /^(\d{1,13}):([\w-]{1,100})$/;

export const traceNotFound = (id: string): CodedError =>
  new CodedError(
    'trace_not_found',
    'This workspace has no trace with that id. Upload it, or list the traces.',
    { id },
  );

export async function findTrace(tx: Tx, id: string): Promise<TraceRow> {
  const query = tx.selectFrom('traces').selectAll().where('id', '=', id);
  // Postgres rejects some strings outright, such as those with a NUL.
  const row = /^[\w-]+$/.test(id) ? await query.executeTakeFirst() : undefined;
  if (!row) throw traceNotFound(id);
  return row;
}

export async function pageOfTraces(
  tx: Tx,
  limit: number,
  cursor: string | undefined,
): Promise<{ rows: TraceRow[]; nextCursor?: string }> {
  let query = tx
    .selectFrom('traces')
    .selectAll()
    .orderBy('uploaded_at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1);
  if (cursor !== undefined) {
    const [, time, id] = CURSOR.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
    if (!time || !id) {
      throw new CodedError(
        'INVALID_TRACE_LIST_PAGE',
        'The cursor is not valid. Send the nextCursor of a page as it is.',
      );
    }
    query = query.where((row) => row(row.refTuple('uploaded_at', 'id'), '<', row.tuple(new Date(+time), id)));
  }
  const found = await query.execute();
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    rows: found.slice(0, limit),
    nextCursor: last && Buffer.from(`${last.uploaded_at.getTime()}:${last.id}`).toString('base64url'),
  };
}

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
    .orderBy('uploaded_at', 'desc')
    .execute();
}

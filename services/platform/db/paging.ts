import { sql, type SelectQueryBuilder } from 'kysely';
import { CodedError, type ErrorCode } from '../errors.js';

const CURSOR = /^(\d{1,13}):([\w-]{1,100})$/;

export interface PageRequest {
  limit: number;
  cursor?: string;
}

export interface Page<Row> {
  rows: Row[];
  nextCursor?: string;
}

interface Dated {
  id: string;
  created_at: Date;
}

export const cursorAfter = ({ id, created_at }: Dated): string =>
  Buffer.from(`${created_at.getTime()}:${id}`).toString('base64url');

/** A cursor names a position, not a row, so it holds while rows come and go. */
export async function newestFirst<DB, Table extends keyof DB, Row extends Dated>(
  all: SelectQueryBuilder<DB, Table, Row>,
  { limit, cursor }: PageRequest,
  badCursor: ErrorCode = 'invalid_request',
): Promise<Page<Row>> {
  let query = all
    .orderBy(sql`created_at`, 'desc')
    .orderBy(sql`id`, 'desc')
    .limit(limit + 1);
  if (cursor !== undefined) {
    const [, time, id] = CURSOR.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
    if (!time || !id)
      throw new CodedError(badCursor, 'The cursor is not valid. Send the nextCursor of a page as it is.');
    query = query.where(sql<boolean>`(created_at, id) < (${new Date(+time)}, ${id})`);
  }
  const found: Row[] = await query.execute();
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { rows: found.slice(0, limit), nextCursor: last && cursorAfter(last) };
}

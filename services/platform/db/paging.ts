import { sql, type SelectQueryBuilder } from 'kysely';
import type { ErrorCode } from '../error-codes.js';
import { CodedError } from '../errors.js';
import { LARGE_BYTES } from '../turns.js';
import type { Database, Scope } from './database.js';

const CURSOR = /^(\d{1,13}):([\w-]{1,100})$/;
const PAGE_BYTES = 2 * LARGE_BYTES;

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

/** An item that is large is listed without its contents. */
export const isAbridged = (bytes: number): boolean => bytes > LARGE_BYTES;

/** Ends a page early, with the row that takes it past the size of a page. */
export function withinBytes<Row extends Dated>(page: Page<Row>, sizeOf: (row: Row) => number): Page<Row> {
  let bytes = 0;
  const listedBytes = (row: Row): number => (isAbridged(sizeOf(row)) ? 0 : sizeOf(row));
  const last = page.rows.slice(0, -1).find((row) => (bytes += listedBytes(row)) > PAGE_BYTES);
  return last
    ? { rows: page.rows.slice(0, page.rows.indexOf(last) + 1), nextCursor: cursorAfter(last) }
    : page;
}

/** The items of a list as JSON texts, a few at a time. */
export type JsonPieces = AsyncIterable<string[]>;

/** The bodies of these rows in their order, in short transactions. One that has been deleted meanwhile is left out. */
export async function* bodiesOf(
  db: Database,
  scope: Scope,
  table: 'baselines' | 'cases' | 'case_edges',
  rows: { id: string; size_bytes: number }[],
): JsonPieces {
  const ids: string[] = [];
  let bytes = 0;
  for (const row of rows) {
    ids.push(row.id);
    if ((bytes += row.size_bytes) < LARGE_BYTES / 4 && row !== rows.at(-1)) continue;
    const query = sql<{ body: string }>`
      SELECT body::text FROM unnest(${ids.splice(0)}::text[]) WITH ORDINALITY AS wanted (id, place)
      JOIN ${sql.table(table)} USING (id) ORDER BY place`;
    bytes = 0;
    yield (await db.scoped(scope, (tx) => query.execute(tx))).rows.map(({ body }) => body);
  }
}

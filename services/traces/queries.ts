import { sql, type Selectable, type SelectQueryBuilder } from 'kysely';
import type { Tags } from '../../schemas/generated/common.js';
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

export interface TraceFilter {
  /** Words that all stand in the file's name, in any letter case. Or the start of its id or hash. */
  search?: string;
  /** One of the contents that its quality lists. */
  holds?: string;
  isOfBuild?: boolean;
  /** It has all of these. */
  tags?: Tags;
}

/** Shorter text would begin some id or hash by chance. */
const ID_OR_HASH = /^[\da-f-]{8,64}$/;

export function matching(
  tx: Tx,
  { search = '', holds, isOfBuild, tags }: TraceFilter,
): SelectQueryBuilder<Tables, 'traces', object> {
  let query = tx.selectFrom('traces');
  for (const word of search.normalize().match(/[^\s\p{Cc}]+/gu) ?? []) {
    const isNamed = sql`strpos(lower(normalize(filename)), lower(${word})) > 0`;
    const isIdentified = ID_OR_HASH.test(word)
      ? sql`starts_with(id, ${word}) OR starts_with(sha256, ${word})`
      : sql`false`;
    query = query.where(sql<boolean>`(${isNamed} OR ${isIdentified})`);
  }
  if (holds) query = query.where(sql<boolean>`jsonb_exists((quality -> 'contents')::jsonb, ${holds})`);
  if (tags) query = query.where(sql<boolean>`tags @> ${JSON.stringify(tags)}::text::jsonb`);
  return isOfBuild === undefined ? query : query.where('build_id', isOfBuild ? 'is not' : 'is', null);
}

export const pageOfTraces = (tx: Tx, page: PageRequest, filter: TraceFilter = {}): Promise<Page<TraceRow>> =>
  newestFirst(matching(tx, filter).selectAll(), page, 'INVALID_TRACE_LIST_PAGE');

export async function countTraces(tx: Tx, filter: TraceFilter = {}): Promise<number> {
  const query = matching(tx, filter).select((row) => row.fn.countAll<number>().as('count'));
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

// The traces of a batch or a query, which a request names by their ids or by their tags.
import type { Tags } from '../../schemas/generated/common.js';
import { requirePermission, type Actor } from '../access/index.js';
import { distinct } from '../platform/collections.js';
import { asId, type Tx } from '../platform/db/database.js';
import type { ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';
import { countTraces, matching } from './queries.js';
import { checkTags, inKeyOrder } from './tags.js';

export interface Selection {
  traceIds?: string[];
  tags?: Tags;
}

/** An id that names no trace has no `filename` and no `sizeBytes`, so that it can fail by itself. */
export interface SelectedTrace {
  traceId: string;
  filename?: string;
  sizeBytes?: number;
  tags: Tags;
}

export interface SelectionRules {
  limit: number;
  tooMany(count: number): CodedError;
  /** The code for a request that has both ids and tags, or neither. */
  invalid: ErrorCode;
}

const COLUMNS = ['id as traceId', 'filename', 'size_bytes as sizeBytes', 'tags'] as const;

async function byIds(tx: Tx, ids: string[], rules: SelectionRules): Promise<SelectedTrace[]> {
  if (ids.length > rules.limit) throw rules.tooMany(ids.length);
  const rows = await tx.selectFrom('traces').select(COLUMNS).where('id', 'in', ids.map(asId)).execute();
  const found = new Map(rows.map((row) => [row.traceId, row]));
  return ids.map((traceId) => found.get(traceId) ?? { traceId, tags: {} });
}

async function byTags(tx: Tx, tags: Tags, rules: SelectionRules): Promise<SelectedTrace[]> {
  const rows = await matching(tx, { tags })
    .select(COLUMNS)
    .orderBy('created_at')
    .orderBy('id')
    .limit(rules.limit + 1)
    .execute();
  if (rows.length > rules.limit) throw rules.tooMany(await countTraces(tx, { tags }));
  if (rows.length > 0) return rows;
  throw new CodedError('trace_not_found', 'No trace has all of these tags. List the traces to see theirs.');
}

export async function selectTraces(
  tx: Tx,
  actor: Actor,
  { traceIds = [], tags = {} }: Selection,
  rules: SelectionRules,
): Promise<SelectedTrace[]> {
  const hasTags = Object.keys(tags).length > 0;
  if (hasTags === traceIds.length > 0)
    throw new CodedError(rules.invalid, 'Name the traces with either "traceIds" or "tags".');
  // Tags list traces whose ids the caller may not know.
  if (hasTags) requirePermission(actor, 'trace:read');
  const selected = await (hasTags
    ? byTags(tx, checkTags(tags), rules)
    : byIds(tx, distinct(traceIds), rules));
  return selected.map((trace) => ({ ...trace, tags: inKeyOrder(trace.tags) }));
}

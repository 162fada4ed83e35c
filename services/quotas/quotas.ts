import { sql } from 'kysely';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import { ERROR_STATUS, type ErrorCode } from '../platform/error-codes.js';
import { CodedError } from '../platform/errors.js';

// Quotas apply in team mode. Each check locks the workspace's row until its transaction ends, so
// that requests which arrive together are counted one after another.

const refusal = (code: ErrorCode, message: string, details: object): CodedError =>
  new CodedError(code, `${message} An administrator can raise the quota.`, {
    status: ERROR_STATUS[code] === 429 ? 'pending' : 'quota_exceeded',
    details,
  });

const policyQuery = (tx: Tx) => tx.selectFrom('workspaces').select('quota_policy');

/** Gives the workspace's check on the size of one trace. */
export async function traceSizeCheck(
  db: Database,
  actor: Actor,
): Promise<((bytes: number) => void) & { limitBytes: number }> {
  const row = actor.isLocal ? undefined : await db.scoped(actor, (tx) => policyQuery(tx).executeTakeFirst());
  const limitBytes = row?.quota_policy?.maxTraceBytes ?? Infinity;
  function check(requestedBytes: number): void {
    if (requestedBytes <= limitBytes) return;
    const message = `This workspace takes traces of ${limitBytes} bytes at most.`;
    throw refusal('TRACE_SIZE_QUOTA_EXCEEDED', message, { requestedBytes, limitBytes });
  }
  return Object.assign(check, { limitBytes });
}

/** Passes an upload on. What exceeds the quota is counted, but reaches neither the disk nor the engine. */
export async function* withinTraceQuota(
  db: Database,
  actor: Actor,
  content: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array, void> {
  const check = await traceSizeCheck(db, actor);
  let bytes = 0;
  for await (const chunk of content) if ((bytes += chunk.length) <= check.limitBytes) yield chunk;
  check(bytes);
}

/** All that a workspace was sent and keeps. What its runs work out is bounded by the quota on runs. */
const STORED_BYTES = sql<number>`(
  SELECT coalesce(sum(size_bytes), 0)::bigint FROM (
    SELECT size_bytes FROM traces
    UNION ALL SELECT max((mapping->>'size')::bigint) FROM traces WHERE mapping_sha256 IS NOT NULL GROUP BY mapping_sha256
    UNION ALL SELECT size_bytes FROM builds
    UNION ALL SELECT imported_bytes FROM runs WHERE kind = 'import'
    UNION ALL SELECT size_bytes FROM baselines
    UNION ALL SELECT size_bytes FROM threshold_runs
    UNION ALL SELECT size_bytes FROM cases
    UNION ALL SELECT size_bytes FROM case_edges
    UNION ALL SELECT length(content) FROM skill_files
  ) AS stored)`;

const storedBytes = async (tx: Tx): Promise<number> =>
  (await tx.selectNoFrom(STORED_BYTES.as('total')).executeTakeFirstOrThrow()).total;

function thisMonth(): Date {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth()));
}

export interface QuotaUse {
  storedBytes: number;
  runsThisMonth: number;
}

export async function quotaUse(tx: Tx): Promise<QuotaUse> {
  const counted = await tx
    .selectFrom('workspaces')
    .select('counted_runs')
    .where('counted_month', '=', thisMonth())
    .executeTakeFirst();
  return { storedBytes: await storedBytes(tx), runsThisMonth: counted?.counted_runs ?? 0 };
}

function requireRoom(limitBytes: number, currentBytes: number, requestedBytes: number): void {
  if (currentBytes + requestedBytes <= limitBytes) return;
  throw refusal(
    'WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED',
    `This workspace may hold ${limitBytes} bytes of traces, builds, logs and other uploads, and has ${currentBytes}. Delete some.`,
    { requestedBytes, limitBytes, currentBytes },
  );
}

/** Gives a check that stops long work early if its bytes would not fit. Only `admitBytes` holds under concurrent requests. */
export const roomCheck = (db: Database, actor: Actor): Promise<(requestedBytes: number) => void> =>
  db.scoped(actor, async (tx) => {
    const row = actor.isLocal ? undefined : await policyQuery(tx).executeTakeFirst();
    const limitBytes = row?.quota_policy?.maxWorkspaceTraceBytes ?? Infinity;
    const currentBytes = limitBytes === Infinity ? 0 : await storedBytes(tx);
    return (requestedBytes) => requireRoom(limitBytes, currentBytes, requestedBytes);
  });

/** Call it in the transaction that stores these bytes, after they are written. */
export async function admitBytes(tx: Tx, actor: Actor, requestedBytes: number): Promise<void> {
  if (actor.isLocal || requestedBytes === 0) return;
  const row = await policyQuery(tx).where('quota_policy', 'is not', null).forNoKeyUpdate().executeTakeFirst();
  const limitBytes = row?.quota_policy?.maxWorkspaceTraceBytes;
  if (typeof limitBytes === 'number')
    requireRoom(limitBytes, (await storedBytes(tx)) - requestedBytes, requestedBytes);
}

/** Call it in the transaction that creates the run, after the insert. Deleting a run does not give it back. */
export async function admitRun(tx: Tx, actor: Actor, countUnfinished: () => Promise<number>): Promise<void> {
  if (actor.isLocal) return;
  const month = thisMonth();
  const row = await tx
    .updateTable('workspaces')
    .set({
      counted_month: month,
      counted_runs: sql<number>`CASE WHEN counted_month = ${month} THEN counted_runs + 1 ELSE 1 END`,
    })
    .returning(['counted_runs', 'quota_policy'])
    .executeTakeFirst();
  if (!row?.quota_policy) return;

  const { monthlyRunLimit, maxConcurrentRuns } = row.quota_policy;
  if (row.counted_runs > (monthlyRunLimit ?? Infinity)) {
    throw refusal(
      'MONTHLY_RUN_QUOTA_EXCEEDED',
      `This workspace has used its ${monthlyRunLimit} runs of this month.`,
      {
        usedRuns: row.counted_runs - 1,
        limitRuns: monthlyRunLimit,
        windowStartMs: month.getTime(),
      },
    );
  }
  if (typeof maxConcurrentRuns !== 'number') return;
  const unfinished = await countUnfinished();
  if (unfinished <= maxConcurrentRuns) return;
  throw refusal(
    'CONCURRENT_RUN_QUOTA_EXCEEDED',
    `This workspace may have ${maxConcurrentRuns} runs at once. Wait for one to end.`,
    {
      activeRuns: unfinished - 1,
      limitRuns: maxConcurrentRuns,
      queuePosition: unfinished - maxConcurrentRuns,
    },
  );
}

import { sql } from 'kysely';
import type { QuotaPolicy } from '../../schemas/generated/tenant.js';
import type { Actor } from '../access/index.js';
import type { Database, Tx } from '../platform/db/index.js';
import { CodedError, ERROR_STATUS, type ErrorCode } from '../platform/errors.js';

// Quotas apply in team mode. Each check locks the workspace's row until its transaction ends, so
// that requests which arrive together are counted one after another.

const refusal = (code: ErrorCode, message: string, details: object): CodedError =>
  new CodedError(code, `${message} An administrator can raise the quota.`, {
    status: ERROR_STATUS[code] === 429 ? 'pending' : 'quota_exceeded',
    details,
  });

const policyQuery = (tx: Tx) => tx.selectFrom('workspaces').select('quota_policy');

function requireTraceSize(policy: QuotaPolicy | null | undefined, requestedBytes: number): void {
  const limitBytes = policy?.maxTraceBytes ?? Infinity;
  if (requestedBytes <= limitBytes) return;
  throw refusal('TRACE_SIZE_QUOTA_EXCEEDED', `This workspace takes traces of ${limitBytes} bytes at most.`, {
    requestedBytes,
    limitBytes,
  });
}

/** Passes an upload on. What exceeds the quota is counted, but reaches neither the disk nor the engine. */
export async function* withinTraceQuota(
  db: Database,
  actor: Actor,
  content: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array, void> {
  if (actor.isLocal) return void (yield* content);
  const policy = (await db.scoped(actor, (tx) => policyQuery(tx).executeTakeFirst()))?.quota_policy;
  let bytes = 0;
  for await (const chunk of content) {
    bytes += chunk.length;
    if (bytes <= (policy?.maxTraceBytes ?? Infinity)) yield chunk;
  }
  requireTraceSize(policy, bytes);
}

/** Call it in the transaction that stores the trace, before the insert. */
export async function admitTrace(tx: Tx, actor: Actor, requestedBytes: number): Promise<void> {
  if (actor.isLocal) return;
  const row = await policyQuery(tx).where('quota_policy', 'is not', null).forNoKeyUpdate().executeTakeFirst();
  const limitBytes = row?.quota_policy?.maxWorkspaceTraceBytes;
  if (typeof limitBytes !== 'number') return;
  const { currentBytes } = await tx
    .selectFrom('traces')
    .select(sql<number>`coalesce(sum(size_bytes), 0)::bigint`.as('currentBytes'))
    .executeTakeFirstOrThrow();
  if (currentBytes + requestedBytes <= limitBytes) return;
  throw refusal(
    'WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED',
    `This workspace may hold ${limitBytes} bytes of traces, and has ${currentBytes}. Delete some.`,
    { requestedBytes, limitBytes, currentBytes },
  );
}

/** Call it in the transaction that creates the run, after the insert. Deleting a run does not give it back. */
export async function admitRun(tx: Tx, actor: Actor): Promise<void> {
  if (actor.isLocal) return;
  const now = new Date();
  const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth()));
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
  const { unfinished } = await tx
    .selectFrom('runs')
    .select((run) => run.fn.countAll<number>().as('unfinished'))
    .where('completed_at', 'is', null)
    .executeTakeFirstOrThrow();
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

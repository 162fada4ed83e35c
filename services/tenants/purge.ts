import type { PurgeBlocker, PurgeJob } from '../../schemas/generated/tenants.js';
import type { Blobs } from '../platform/blobs/blobs.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import { fingerprint } from '../platform/hash.js';
import type { Logger } from '../platform/logger.js';
import type { Queue } from '../platform/queue.js';
import { unfinishedRuns } from '../runs/index.js';
import { blockingLeases } from '../traces/index.js';
import { eraseRows } from './privileged.js';
import { findTombstone } from './tombstones.js';

/** Tells every server to drop what it holds of a tenant in memory. The news is the tenant's id. */
export const PURGED_TOPIC = 'tenant-purged';

async function blockersOf(db: Database, tenantId: string): Promise<PurgeBlocker[]> {
  const workspaces = await db.scoped(wholeTenant({ tenantId }), (tx) =>
    tx.selectFrom('workspaces').select('id').execute(),
  );
  const blockers: PurgeBlocker[] = [];
  for (const { id: workspaceId } of workspaces) {
    await db.scoped({ tenantId, workspaceId }, async (tx) => {
      for (const { id, status } of await unfinishedRuns(tx))
        blockers.push({ workspaceId, runId: id, status });
      for (const { id, state } of await blockingLeases(tx))
        blockers.push({ workspaceId, leaseId: id, status: state });
    });
  }
  return blockers;
}

/** Each step can be repeated, and the last one ends the purge, so a crash only delays it. */
export async function purge(
  { db, blobs, queue, log }: { db: Database; blobs: Blobs; queue: Queue; log: Logger },
  tenantId: string,
): Promise<void> {
  const scope = wholeTenant({ tenantId });
  const tombstone = await db.scoped(scope, findTombstone);
  if (tombstone?.status !== 'purging' || !tombstone.job) return;
  const { job } = tombstone;

  const blockers = await blockersOf(db, tenantId);
  if (blockers.length > 0) {
    const error = 'Runs or viewers are still active. Cancel or drain them, then ask for the purge again.';
    const blocked: PurgeJob = { ...job, status: 'blocked', completedAt: Date.now(), error, blockers };
    await db.scoped(scope, (tx) =>
      tx
        .updateTable('tombstones')
        .set({ status: 'purge_blocked', job: JSON.stringify(blocked) })
        .execute(),
    );
    return;
  }

  const dataPath = await blobs.removeTenant(tenantId);
  await queue.forgetTenant(tenantId);
  await eraseRows(db, tenantId, async (tx, deletedCounts) => {
    const facts = {
      tenantId,
      requestedBy: tombstone.requested_by,
      purgedBy: tombstone.purged_by ?? tombstone.requested_by,
      requestedAt: tombstone.requested_at.getTime(),
      purgeAfter: tombstone.purge_after.getTime(),
      purgedAt: Date.now(),
      deletedCounts,
      dataPath,
      dataPathRemoved: true,
    };
    const completed: PurgeJob = {
      ...job,
      status: 'completed',
      completedAt: facts.purgedAt,
      proof: { ...facts, proofHash: fingerprint(facts) },
    };
    await tx
      .updateTable('tombstones')
      .set({ status: 'purged', job: JSON.stringify(completed) })
      .where('tenant_id', '=', tenantId)
      .execute();
    // Sent with the commit, when no request can fill a cache again.
    await queue.notify(tx, PURGED_TOPIC, tenantId);
  });
  log.info({ tenantId, jobId: job.id }, 'tenant purged');
}

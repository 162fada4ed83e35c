import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { PurgeJob, Tombstone } from '../../schemas/generated/tenants.js';
import { recordAudit, tenantTombstoned, type Actor, type LookUp } from '../access/index.js';
import type { Database, Tx } from '../platform/db/database.js';
import type { Tables } from '../platform/db/tables.js';
import { CodedError } from '../platform/errors.js';
import type { Queue } from '../platform/queue.js';

const PURGE_DELAY_MS = 7 * 86_400_000;

type TombstoneRow = Selectable<Tables['tombstones']>;

export interface Tombstones {
  get(actor: Actor): Promise<Tombstone | null>;
  /** Repeating it does not move the date. */
  create(actor: Actor, request: { confirmTenantId: string; reason?: string }): Promise<Tombstone>;
  lift(actor: Actor): Promise<void>;
  purge(actor: Actor, confirmTenantId: string): Promise<PurgeJob>;
  job(actor: Actor, id: string): Promise<PurgeJob>;
}

const toTombstone = (row: TombstoneRow): Tombstone => ({
  tenantId: row.tenant_id,
  requestedBy: row.requested_by,
  requestedAt: row.requested_at.getTime(),
  purgeAfter: row.purge_after.getTime(),
  status: row.status,
  proofHash: row.job?.proof?.proofHash ?? null,
});

export const findTombstone = (tx: Tx): Promise<TombstoneRow | undefined> =>
  tx.selectFrom('tombstones').selectAll().forUpdate().executeTakeFirst();

async function requireTombstone(tx: Tx): Promise<TombstoneRow> {
  const row = await findTombstone(tx);
  if (row) return row;
  throw new CodedError(
    'tombstone_not_found',
    'This tenant has no tombstone. POST /api/tenant/tombstone makes one.',
  );
}

const isPastReturn = ({ status }: TombstoneRow): boolean => status === 'purging' || status === 'purged';

function confirm({ tenantId }: Actor, confirmTenantId: string): void {
  if (confirmTenantId !== tenantId)
    throw new CodedError('invalid_request', "confirmTenantId must be the id of the caller's tenant.");
}

interface Dependencies {
  db: Database;
  queue: Queue;
  lookUp: LookUp;
}

export function createTombstones({ db, queue, lookUp }: Dependencies): Tombstones {
  const changing = <T>(actor: Actor, work: (tx: Tx) => Promise<T>): Promise<T> =>
    db.scoped(actor, work).finally(lookUp.refresh);

  return {
    async get(actor) {
      const row = await db.scoped(actor, findTombstone);
      return row ? toTombstone(row) : null;
    },

    create: (actor, { confirmTenantId, reason }) =>
      changing(actor, async (tx) => {
        confirm(actor, confirmTenantId);
        const now = Date.now();
        await tx
          .insertInto('tombstones')
          .values({
            status: 'tombstoned',
            requested_by: actor.userId,
            requested_at: new Date(now),
            purge_after: new Date(now + PURGE_DELAY_MS),
          })
          .onConflict((row) => row.doNothing())
          .execute();
        await recordAudit(tx, actor, {
          category: 'deletion',
          action: 'createTombstone',
          details: { reason },
        });
        return toTombstone(await requireTombstone(tx));
      }),

    lift: (actor) =>
      changing(actor, async (tx) => {
        if (isPastReturn(await requireTombstone(tx))) throw tenantTombstoned();
        await tx.deleteFrom('tombstones').execute();
        await recordAudit(tx, actor, { category: 'configuration', action: 'liftTombstone' });
      }),

    async purge(actor, confirmTenantId) {
      confirm(actor, confirmTenantId);
      const job = await changing(actor, async (tx) => {
        const row = await requireTombstone(tx);
        if (row.job && isPastReturn(row)) return row.job;
        if (row.purge_after > new Date()) {
          throw new CodedError(
            'TENANT_PURGE_WINDOW_ACTIVE',
            `This tenant can be purged from ${row.purge_after.toISOString()}.`,
            { purgeAfter: row.purge_after.getTime() },
          );
        }
        const started: PurgeJob = {
          id: `purge-${randomUUID()}`,
          tenantId: actor.tenantId,
          status: 'running',
          createdAt: Date.now(),
        };
        await recordAudit(tx, actor, {
          category: 'deletion',
          action: 'purgeTenant',
          details: { jobId: started.id },
        });
        await tx
          .updateTable('tombstones')
          .set({ status: 'purging', purged_by: actor.userId, job: JSON.stringify(started) })
          .execute();
        return started;
      });
      await queue.askForUpkeep();
      return job;
    },

    async job(actor, id) {
      const job = (await db.scoped(actor, findTombstone))?.job;
      if (job?.id === id) return job;
      throw new CodedError('purge_job_not_found', "That is not the id of this tenant's latest purge.");
    },
  };
}

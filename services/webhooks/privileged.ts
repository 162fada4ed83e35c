// Upkeep, which spans all tenants.
import type { Database } from '../platform/db/database.js';
import type { Task } from '../platform/tasks.js';
import { inSeconds } from './queries.js';

const LOG_SECONDS = 30 * 86_400;
const OVERDUE_SECONDS = 3600;
/** Keeps each transaction short. */
const ROWS_AT_ONCE = 500;

export async function forgetOldDeliveries(db: Database): Promise<void> {
  for (let deleted = ROWS_AT_ONCE; deleted === ROWS_AT_ONCE;) {
    const { numDeletedRows } = await db.privileged((tx) => {
      const old = tx
        .selectFrom('webhook_deliveries')
        .select('id')
        .where('status', '!=', 'pending')
        .where('created_at', '<', inSeconds(-LOG_SECONDS))
        .limit(ROWS_AT_ONCE)
        .forUpdate()
        .skipLocked();
      return tx.deleteFrom('webhook_deliveries').where('id', 'in', old).executeTakeFirstOrThrow();
    });
    deleted = Number(numDeletedRows);
  }
}

/** The queue drops a task that fails too often or waits for weeks, and its webhook would wait for it for ever. */
export const overdueTasks = (db: Database): Promise<Task[]> =>
  db.privileged((tx) =>
    tx
      .selectFrom('webhooks')
      .select(['tenant_id as tenantId', 'workspace_id as workspaceId', 'task_id as id'])
      .where('task_due_at', '<', inSeconds(-OVERDUE_SECONDS))
      .$narrowType<{ id: string }>()
      .execute(),
  );

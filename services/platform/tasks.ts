// Durable work that nobody waits for, such as telling a webhook. Unlike a run, it has no row or log, and counts toward no quota.
import { fromKysely, type PgBoss } from 'pg-boss';
import { sql } from 'kysely';
import type { Scope, Tx } from './db/database.js';

/** Each kind has a queue of its own, with so many workers in a process, of which one tenant may have so many in all. */
const KINDS = {
  alerts: { workers: 2, ofOneTenant: 1 },
  webhooks: { workers: 4, ofOneTenant: 2 },
};

export type TaskKind = keyof typeof KINDS;
export const TASK_KINDS = Object.keys(KINDS) as TaskKind[];

/** Names the row that the work is about. */
export interface Task extends Scope {
  id: string;
}

export interface Tasks {
  /** The task exists only if `tx` commits. */
  defer(tx: Tx, kind: TaskKind, task: Task, delaySeconds?: number): Promise<void>;
  /** A task whose handler throws, or whose process dies, runs again. The signal aborts at shutdown. */
  handle(kind: TaskKind, handler: (task: Task, signal: AbortSignal) => Promise<void>): Promise<void>;
}

/** Jobs of all tenants share a table, so the tenants' role has no access to it. */
export async function onJobTable<T>(tx: Tx, work: () => Promise<T>): Promise<T> {
  await sql`SET LOCAL ROLE NONE`.execute(tx);
  const result = await work();
  await sql`SET LOCAL ROLE tracehound_tenant`.execute(tx);
  return result;
}

export async function installTasks(boss: PgBoss): Promise<void> {
  for (const kind of TASK_KINDS)
    await boss.createQueue(kind, {
      notify: true,
      heartbeatSeconds: 10,
      expireInSeconds: 3600,
      retryLimit: 20,
      retryDelay: 1,
      retryBackoff: true,
      retryDelayMax: 3600,
      deleteAfterSeconds: 3600,
    });
}

export const tasksOn = (boss: PgBoss, closing: AbortSignal, logFailure: (error: unknown) => void): Tasks => ({
  async defer(tx, kind, { tenantId, workspaceId, id }, delaySeconds) {
    const options = { db: fromKysely(tx), group: { id: tenantId }, startAfter: delaySeconds };
    await onJobTable(tx, () => boss.send(kind, { tenantId, workspaceId, id }, options));
  },

  async handle(kind, handler) {
    const { workers, ofOneTenant } = KINDS[kind];
    const options = { groupConcurrency: ofOneTenant, notifyPollingIntervalSeconds: 4 };
    for (let count = 0; count < workers; count++) {
      const workerId: string = await boss.work<Task>(kind, options, async (jobs) => {
        try {
          for (const { data } of jobs) await handler(data, closing);
        } catch (error) {
          if (!closing.aborted) logFailure(error);
          throw error;
        } finally {
          boss.notifyWorker(workerId);
        }
      });
    }
  },
});

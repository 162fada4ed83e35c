// Durable work that nobody waits for, such as telling a webhook. Unlike a run, it has no row or log, and counts toward no quota.
import { setMaxListeners } from 'node:events';
import { sql } from 'kysely';
import { fromKysely, type PgBoss } from 'pg-boss';
import type { Scope, Tx } from './db/database.js';
import type { Logger } from './logger.js';
import type { Workers } from './workers.js';

/** Each kind has a queue of its own. A process works on so many at once, and one tenant has so many in all processes. */
const KINDS = {
  alerts: { atOnce: 2, ofOneTenant: 1 },
  // These only wait for the network.
  webhooks: { atOnce: 64, ofOneTenant: 8 },
};

/** A task that is due wakes a worker at once. Only one with a delay waits for this. */
const POLLING_SECONDS = 4;

export type TaskKind = keyof typeof KINDS;
export const TASK_KINDS = Object.keys(KINDS) as TaskKind[];

/** Names the row that the work is about. */
export interface Task extends Scope {
  id: string;
}

/** The signal aborts at shutdown. */
export type TaskHandler = (task: Task, signal: AbortSignal) => Promise<void>;

export interface Tasks {
  /** The task exists only if `tx` commits. */
  defer(tx: Tx, kind: TaskKind, task: Task, delaySeconds?: number): Promise<void>;
  /** A task whose handler throws, or whose process dies, runs again. Call it only in a process that runs jobs. */
  handle(kind: TaskKind, handler: TaskHandler): Promise<void>;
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

export function tasksOn(boss: PgBoss, workers: Workers, closing: AbortSignal, log: Logger): Tasks {
  // Every task in hand may listen to it.
  setMaxListeners(0, closing);

  return {
    async defer(tx, kind, { tenantId, workspaceId, id }, delaySeconds) {
      const options = { db: fromKysely(tx), group: { id: tenantId }, startAfter: delaySeconds };
      await onJobTable(tx, () => boss.send(kind, { tenantId, workspaceId, id }, options));
    },

    handle(kind, handler) {
      const { atOnce, ofOneTenant } = KINDS[kind];
      const options = { groupConcurrency: ofOneTenant, notifyPollingIntervalSeconds: POLLING_SECONDS };
      return workers.start<Task>(kind, atOnce, options, async ({ data }) => {
        try {
          await handler(data, closing);
        } catch (err) {
          if (!closing.aborted) log.error({ err, kind, id: data.id }, 'task failed, and will be tried again');
          throw err;
        }
      });
    },
  };
}

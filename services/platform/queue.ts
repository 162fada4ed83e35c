import { sql } from 'kysely';
import { fromKysely, PgBoss } from 'pg-boss';
import type { Database, Scope, Tx } from './db/database.js';
import { CodedError } from './errors.js';
import type { Logger } from './logger.js';
import { installTasks, onJobTable, TASK_KINDS, tasksOn, type Tasks } from './tasks.js';
import { listenToTopics, type Topics } from './topics.js';
import { createWorkers } from './workers.js';

const QUEUE = 'runs';
const UPKEEP = 'upkeep';
const UPKEEP_SCHEDULE = '*/15 * * * *';
const MAX_UNFINISHED_PER_TENANT = 1000;

const DURABLE = [QUEUE, ...TASK_KINDS];

/** What must go with the data when it moves to another database. */
export const UNFINISHED_JOBS = {
  table: 'pgboss.job',
  condition: `name IN ('${DURABLE.join("', '")}') AND state <= 'active'`,
};

/** A run's id ends in a UUID. */
const jobIdOf = (runId: string): string => runId.slice(-36);

/** A tenant's lanes do not queue behind each other: a request waits for the run, a person watches it, or neither. */
export type Lane = 'awaited' | 'watched' | 'background';

export interface RunJob extends Scope {
  runId: string;
}

/** pg-boss, which no family knows. */
export interface Queue extends Topics, Tasks {
  /** The job exists only if `tx` commits. */
  enqueue(tx: Tx, job: RunJob, lane: Lane): Promise<void>;
  /** Takes a run that has ended out of its tenant's backlog. */
  withdraw(runId: string): Promise<void>;
  /** A job whose handler throws, or whose process dies, runs again with a higher attempt. */
  work(concurrency: number, handler: (job: RunJob, attempt: number) => Promise<void>): Promise<void>;
  /** Takes no further job of any kind. Those in hand go on. */
  stopTaking(): Promise<void>;
  /** Of all processes. */
  load(): Promise<{ waiting: number; active: number; oldestWaitSeconds: number }>;
  /** Does `upkeep` on a schedule and when asked, on one server at a time. */
  keepUp(upkeep: () => Promise<void>): Promise<void>;
  askForUpkeep(): Promise<void>;
  /** Deletes what the queue remembers of a tenant's finished jobs. */
  forgetTenant(tenantId: string): Promise<void>;
  close(): Promise<void>;
}

async function install(boss: PgBoss): Promise<void> {
  await boss.start();
  await boss.createQueue(QUEUE, {
    notify: true,
    heartbeatSeconds: 10,
    // Runs have their own deadline and their own limit of attempts.
    expireInSeconds: 86_000,
    retryLimit: 1000,
    retryDelay: 1,
    deleteAfterSeconds: 3600,
  });
  // Stately: one round may wait while one runs, so no request for it is lost and none piles up.
  await boss.createQueue(UPKEEP, {
    policy: 'stately',
    notify: true,
    heartbeatSeconds: 10,
    expireInSeconds: 86_000,
    retryLimit: 0,
    deleteAfterSeconds: 3600,
  });
  await installTasks(boss);
  await boss.schedule(UPKEEP, UPKEEP_SCHEDULE);
}

export async function startQueue(db: Database, log: Logger): Promise<Queue> {
  const boss = new PgBoss({
    ...db.forQueue,
    useListenNotify: true,
    // These decide how soon the job of a dead process is noticed.
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 2,
  });
  const logFailure = (err: unknown): void => log.error({ err }, 'job queue failed');
  boss.on('error', logFailure);
  await db.oneAtATime(() => install(boss));
  const topics = await listenToTopics(boss.getDb());
  const closing = new AbortController();
  const workers = createWorkers(boss, logFailure);

  return {
    ...topics,
    ...tasksOn(boss, workers, closing.signal, log),

    enqueue: (tx, job, lane) =>
      onJobTable(tx, async () => {
        const group = `${job.tenantId}/${lane}`;
        const { rows } = await sql<{ backlog: number; last: number | null }>`
        SELECT count(*) AS backlog, min(priority) FILTER (WHERE state < 'active') AS last
        FROM pgboss.job WHERE name = ${QUEUE} AND group_id = ${group} AND state <= 'active'
      `.execute(tx);
        const { backlog = 0, last } = rows[0] ?? {};
        if (backlog >= MAX_UNFINISHED_PER_TENANT) {
          throw new CodedError(
            'too_many_runs',
            `This tenant has ${backlog} unfinished runs. Wait for some, or cancel them.`,
            {
              retryable: true,
            },
          );
        }
        // A tenant's first job goes ahead of another's second, however long that has waited, but never of its own.
        const priority = Math.min(-backlog, last ?? 0);
        await boss.send(QUEUE, job, {
          id: jobIdOf(job.runId),
          db: fromKysely(tx),
          group: { id: group },
          priority,
        });
      }),

    withdraw: async (runId) => void (await boss.cancel(QUEUE, jobIdOf(runId))),

    work: (concurrency, handler) =>
      workers.start<RunJob>(
        QUEUE,
        concurrency,
        {
          groupConcurrency: Math.ceil(concurrency / 4),
          pollingIntervalSeconds: 1,
          notifyPollingIntervalSeconds: 1,
        },
        (job) => handler(job.data, job.retryCount + 1),
      ),

    async keepUp(upkeep) {
      const workerId: string = await boss.work(UPKEEP, { notifyPollingIntervalSeconds: 4 }, async () => {
        await upkeep();
        boss.notifyWorker(workerId);
      });
    },

    askForUpkeep: async () => void (await boss.send(UPKEEP)),

    forgetTenant: async (tenantId) =>
      void (await boss
        .getDb()
        .executeSql(`DELETE FROM pgboss.job WHERE data ->> 'tenantId' = $1`, [tenantId])),

    async stopTaking() {
      workers.retire();
      for (const name of [...DURABLE, UPKEEP]) await boss.offWork(name, { wait: false });
    },

    async load() {
      const { rows } = await boss.getDb().executeSql(`
        SELECT count(*) FILTER (WHERE state < 'active')::int AS waiting,
               count(*) FILTER (WHERE state = 'active')::int AS active,
               greatest(0, extract(epoch FROM now() - min(start_after) FILTER (WHERE state < 'active')))::float8
                 AS "oldestWaitSeconds"
        FROM pgboss.job WHERE name = '${QUEUE}' AND state <= 'active'`);
      return rows[0] as Awaited<ReturnType<Queue['load']>>;
    },

    async close() {
      workers.retire();
      closing.abort();
      await topics.close();
      await boss.stop({ timeout: 5000 });
    },
  };
}

import type { Job, PgBoss, WorkOptions } from 'pg-boss';

export interface Workers {
  /** Works on up to `concurrency` jobs of a queue at once. */
  start<Data>(
    queue: string,
    concurrency: number,
    options: WorkOptions,
    handler: (job: Job<Data>) => Promise<void>,
  ): Promise<void>;
  /** From now on no worker is replaced. */
  retire(): void;
}

/** Every idle pg-boss worker polls, and answers a wake-up with a query. So only one waits at a time, and each takes one job. */
export function createWorkers(boss: PgBoss, logFailure: (error: unknown) => void): Workers {
  let isRetired = false;

  return {
    async start<Data>(
      queue: string,
      concurrency: number,
      options: WorkOptions,
      handler: (job: Job<Data>) => Promise<void>,
    ) {
      let busy = 0;
      let waiting: Promise<string> | undefined;

      async function lookForJob(): Promise<void> {
        if (waiting) return boss.notifyWorker(await waiting);
        if (isRetired || busy >= concurrency) return;
        const worker: Promise<string> = boss.work<Data>(queue, options, async (jobs) => {
          waiting = undefined;
          busy++;
          const settled = boss.offWork(queue, { id: await worker, wait: true }).finally(() => busy--);
          Promise.all([lookForJob(), settled.then(lookForJob)]).catch(logFailure);
          for (const job of jobs) await handler(job);
        });
        waiting = worker;
        await worker;
      }
      await lookForJob();
    },

    retire: () => void (isRetired = true),
  };
}

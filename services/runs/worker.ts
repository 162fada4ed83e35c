import { setTimeout as sleep } from 'node:timers/promises';
import { onBehalfOf } from '../access/index.js';
import type { Config } from '../platform/config.js';
import { runAttempts } from '../platform/counters.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Queue, RunJob } from '../platform/queue.js';
import type { EventLog, Outcome } from './event-log.js';
import { kindOf, type Kinds, type RunContext } from './kind.js';
import type { NewEvent, Run } from './types.js';

/** Restarts count too, so this is generous. It ends a run that brings its process down every time. */
const MAX_ATTEMPTS = 10;
const DRAIN_CHECK_MS = 50;

export interface Worker {
  /** Takes no further run, hands over the resumable ones, and waits up to `graceMs` for the others. */
  drain(graceMs: number): Promise<void>;
  /** Interrupts every run, for another process to take up. */
  interrupt(): void;
}

interface Dependencies {
  db: Database;
  queue: Queue;
  events: EventLog;
  log: Logger;
  limits: Config['runs'];
}

/** Works on queued runs. */
export async function startWorker(
  { db, queue, events, log, limits }: Dependencies,
  kinds: Kinds,
): Promise<Worker> {
  const running = new Map<AbortController, Run | undefined>();
  const shutdown = new CodedError('shutting_down', 'The server is shutting down.');
  const superseded = new CodedError('cancelled', 'The run has ended, or another attempt has taken over.');
  const overdue = new CodedError(
    'run_deadline_exceeded',
    `The run was stopped after ${limits.timeoutMs} ms. Give it less to do, or raise SMARTPERFETTO_RUN_TIMEOUT_MS.`,
  );
  const endedByHandler = new WeakSet<Run>();
  let isStopped = false;

  const begin = (job: RunJob, attempt: number): Promise<Run | undefined> =>
    db.scoped(job, async (tx) => {
      const run = await tx
        .updateTable('runs')
        .set((row) => ({
          attempt,
          status: 'running',
          started_at: row.fn.coalesce('started_at', row.val(new Date())),
        }))
        .where('id', '=', job.runId)
        .where('attempt', '<', attempt)
        .where('completed_at', 'is', null)
        .returningAll()
        .executeTakeFirst();
      if (run) await events.append(tx, { runId: run.id, attempt }, ['run_started', { attempt }]);
      return run;
    });

  function contextOf(run: Run, job: RunJob, signal: AbortSignal): RunContext<NewEvent> {
    const writer = { runId: run.id, attempt: run.attempt };
    const emitAll = (all: NewEvent[], write?: (tx: Tx) => Promise<unknown>): Promise<void> =>
      db.scoped(job, async (tx) => {
        if (!(await events.append(tx, writer, ...all))) throw superseded;
        await write?.(tx);
      });
    return {
      run,
      actor: onBehalfOf(job, run.user_id),
      signal,
      emitAll,
      emit: (...event) => emitAll([event]),
      async finish(status, write) {
        await db.scoped(job, async (tx) => {
          if (!(await events.finish(tx, writer, { status }, ...(await write(tx))))) throw superseded;
        });
        endedByHandler.add(run);
      },
    };
  }

  async function outcomeOf(run: Run, job: RunJob, stop: AbortController): Promise<Outcome> {
    const timeLeft = (run.started_at?.getTime() ?? 0) + limits.timeoutMs - Date.now();
    const deadline = setTimeout(() => stop.abort(overdue), Math.max(0, timeLeft));
    try {
      const handler = kindOf(kinds, run)?.job;
      if (!handler || run.attempt > MAX_ATTEMPTS) {
        throw new CodedError(
          'unhandled_error',
          "The run failed every time it was tried. The server's log has the cause.",
        );
      }
      return { status: await handler(contextOf(run, job, stop.signal), run.input) };
    } catch (thrown) {
      const error: unknown = stop.signal.aborted ? stop.signal.reason : thrown;
      if (error instanceof CodedError && error.code !== 'shutting_down') {
        return { status: 'failed', error: { code: error.code, message: error.message } };
      }
      if (error !== shutdown) log.error({ err: error, runId: run.id }, 'run failed, and will be tried again');
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  await queue.work(limits.concurrency, async (job, attempt) => {
    if (isStopped) throw shutdown;
    const stop = new AbortController();
    running.set(stop, undefined);
    // A cancellation, on any server. Should this watch fail, the run stops at its next write.
    events.ended(job, job.runId, stop.signal, { fromNow: true }).then(
      () => stop.abort(superseded),
      () => undefined,
    );
    let outcome: Outcome | undefined;
    try {
      const run = await begin(job, attempt);
      if (!run) return;
      running.set(stop, run);
      log.info({ runId: run.id, attempt }, 'run started');
      outcome = await outcomeOf(run, job, stop);
      const ending = outcome;
      if (!endedByHandler.has(run))
        await db.scoped(job, (tx) => events.finish(tx, { runId: job.runId, attempt }, ending));
    } finally {
      const kind = running.get(stop)?.kind;
      const status = outcome?.error?.code === superseded.code ? 'cancelled' : outcome?.status;
      if (kind) runAttempts.inc({ kind, outcome: status ?? 'interrupted' });
      // Whatever the handler left running stops with it.
      stop.abort(superseded);
      running.delete(stop);
    }
  });

  return {
    async drain(graceMs) {
      await queue.stopTaking();
      for (const until = performance.now() + graceMs; running.size > 0 && performance.now() < until;) {
        for (const [stop, run] of running) if (run && kinds[run.kind]?.isResumable) stop.abort(shutdown);
        await sleep(DRAIN_CHECK_MS);
      }
    },

    interrupt() {
      isStopped = true;
      for (const stop of running.keys()) stop.abort(shutdown);
    },
  };
}

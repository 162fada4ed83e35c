import { setTimeout as sleep } from 'node:timers/promises';
import { onBehalfOf, type Actor } from '../access/index.js';
import type { Config } from '../platform/config.js';
import { runAttempts } from '../platform/counters.js';
import type { Database, Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { Logger } from '../platform/logger.js';
import type { Queue, RunJob } from '../platform/queue.js';
import type { EventLog, NewEvent, Outcome, Run } from './event-log.js';

/** Restarts count too, so this is generous. It ends a run that brings its process down every time. */
const MAX_ATTEMPTS = 10;
const DRAIN_CHECK_MS = 50;

export interface RunContext {
  run: Run;
  /** The run's creator, whose permissions were checked when it was created. */
  actor: Actor;
  /** Aborts on cancellation, at the deadline and at shutdown. */
  signal: AbortSignal;
  /** Appends an event and does `write` in the same transaction, or throws if this attempt is no longer the run's. */
  emit(type: string, data: object, write?: (tx: Tx) => Promise<unknown>): Promise<void>;
  /** Appends several events at once. */
  emitAll(events: NewEvent[]): Promise<void>;
  /** Does `write`, appends the events that it returns and ends the run, so that no cancel or crash comes between. */
  finish(status: Outcome['status'], write: (tx: Tx) => Promise<NewEvent[]>): Promise<void>;
}

/** May run again after a crash, so it must skip what an earlier attempt wrote. */
export interface RunHandler {
  (context: RunContext): Promise<Outcome['status']>;
  /** The next attempt loses next to nothing, so a process that is draining hands the run over at once. */
  isResumable?: boolean;
}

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
  handlers: Record<string, RunHandler>,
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

  function contextOf(run: Run, job: RunJob, signal: AbortSignal): RunContext {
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
      emit: (type, data, write) => emitAll([[type, data]], write),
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
      const handler = handlers[run.kind];
      if (!handler || run.attempt > MAX_ATTEMPTS) {
        throw new CodedError(
          'unhandled_error',
          "The run failed every time it was tried. The server's log has the cause.",
        );
      }
      return { status: await handler(contextOf(run, job, stop.signal)) };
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
        for (const [stop, run] of running) if (run && handlers[run.kind]?.isResumable) stop.abort(shutdown);
        await sleep(DRAIN_CHECK_MS);
      }
    },

    interrupt() {
      isStopped = true;
      for (const stop of running.keys()) stop.abort(shutdown);
    },
  };
}

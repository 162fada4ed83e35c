import { sql } from 'kysely';
import type { RunError, RunStatus } from '../../schemas/generated/runs.js';
import type { Database, Scope, Tx } from '../platform/db/database.js';
import { ignoreOutage } from '../platform/outage.js';
import type { Queue } from '../platform/queue.js';
import type { Identity, Kind, LifeEvent, NewEvent, Run, RunEvent } from './types.js';

const EVENTS_PER_READ = 200;
/** More than any run writes as it ends. A page never stops among those, or a deletion could end a stream twice. */
const CLOSING_EVENTS = 20;
const UNFINISHED: RunStatus[] = ['queued', 'running'];

const TERMINAL_EVENTS = {
  completed: 'run_completed',
  partial: 'run_completed',
  failed: 'run_failed',
  cancelled: 'run_cancelled',
};

export interface Outcome {
  status: keyof typeof TERMINAL_EVENTS;
  error?: RunError;
}

/** A run, and for a job's writes the attempt that they belong to. */
export interface Writer {
  runId: string;
  attempt?: number;
}

/** Yields undefined whenever the log has been silent for a heartbeat. */
export type EventStream<Event = RunEvent> = AsyncGenerator<Event | undefined, void>;

/** Further writes, in the transaction that ends a run. */
export type OnEnd = (tx: Tx, scope: Scope, runId: string) => Promise<void>;

export interface EventLog {
  /** Locks the run and appends. False, with nothing written, once it has ended or a later attempt has begun. */
  append(tx: Tx, writer: Writer, ...events: (NewEvent | LifeEvent)[]): Promise<boolean>;
  /** The only way for a run to end, so it has exactly one terminal event, which follows `last`. */
  finish(tx: Tx, writer: Writer, outcome: Outcome, ...last: NewEvent[]): Promise<boolean>;
  /** Has `write` done once for each run of this kind, whether it completes, fails or is cancelled. */
  onEnd(kind: Kind, write: OnEnd): void;
  /** The events after `afterId`, then each new one, until the run ends or `signal` aborts. */
  follow<K extends Kind>(
    scope: Scope,
    run: Identity<K>,
    afterId: number,
    signal: AbortSignal,
  ): EventStream<RunEvent<K>>;
  /** Waits for the run to end, or throws when `signal` aborts. With `fromNow`, the caller checks the present. */
  ended(scope: Scope, runId: string, signal: AbortSignal, options?: { fromNow: boolean }): Promise<void>;
}

export const hasEnded = ({ status }: Pick<Run, 'status'>): boolean => !UNFINISHED.includes(status);
const endTopic = (runId: string): string => `${runId}/end`;

interface Dependencies {
  db: Database;
  queue: Queue;
  heartbeatMs: number;
}

export function createEventLog({ db, queue, heartbeatMs }: Dependencies): EventLog {
  const endings = new Map<Kind, OnEnd>();

  async function write(
    tx: Tx,
    { runId, attempt }: Writer,
    events: [type: string, data: object][],
    outcome?: Outcome,
  ): Promise<boolean> {
    const values = events.map(
      ([type, data], index) => sql`(${index + 1}::int, ${type}, ${JSON.stringify({ runId, ...data })}::json)`,
    );
    const error = outcome?.error ? JSON.stringify(outcome.error) : null;
    const ending = outcome
      ? sql`, status = ${outcome.status}, error = ${error}, completed_at = ${new Date()}`
      : sql``;
    const topics = outcome ? [runId, endTopic(runId)] : [runId];
    // The row lock makes events commit in the order of their ids, so a reader never skips one.
    const { rows } = await sql<Scope & { kind: Kind }>`
      WITH run AS (
        UPDATE runs SET last_event_id = last_event_id + ${events.length} ${ending}
        WHERE id = ${runId} AND status IN (${sql.join(UNFINISHED)}) AND attempt = coalesce(${attempt ?? null}, attempt)
        RETURNING id, kind, tenant_id, workspace_id, last_event_id - ${events.length} AS previous
      ), written AS (
        INSERT INTO run_events (run_id, id, type, data)
        SELECT run.id, previous + ordinal, type, data FROM run, (VALUES ${sql.join(values)}) AS new (ordinal, type, data)
      )
      SELECT kind, tenant_id AS "tenantId", workspace_id AS "workspaceId",
             ${sql.join(topics.map((topic) => queue.notice(topic)))} FROM run`.execute(tx);
    const [run] = rows;
    if (run && outcome) await endings.get(run.kind)?.(tx, run, runId);
    return run !== undefined;
  }

  /** Yields at once, then false on news of the topic and true after a heartbeat with none. */
  async function* wakeUps(topic: string, signal: AbortSignal): AsyncGenerator<boolean, void> {
    let wake: (isHeartbeat: boolean) => void = () => undefined;
    const onNews = (): void => wake(false);
    const unsubscribe = queue.subscribe(topic, onNews);
    signal.addEventListener('abort', onNews);
    try {
      for (let isHeartbeat = false; !signal.aborted;) {
        // Armed before the caller reads, so that news during its read is not missed.
        const next = new Promise<boolean>((resolve) => (wake = resolve));
        yield isHeartbeat;
        const timer = setTimeout(wake, heartbeatMs, true).unref();
        isHeartbeat = await next;
        clearTimeout(timer);
      }
    } finally {
      unsubscribe();
      signal.removeEventListener('abort', onNews);
    }
  }

  const stateOf = (tx: Tx, runId: string) =>
    tx.selectFrom('runs').select(['status', 'last_event_id']).where('id', '=', runId).executeTakeFirst();

  const read = (scope: Scope, runId: string, afterId: number) =>
    db.scoped(scope, async (tx) => {
      const run = await stateOf(tx, runId);
      if (!run || run.last_event_id <= afterId) return { run, events: [] };
      const events = await tx
        .selectFrom('run_events')
        .select(['id', 'type', 'data'])
        .where('run_id', '=', runId)
        .where('id', '>', afterId)
        .where('id', '<=', run.last_event_id)
        .orderBy('id')
        .limit(EVENTS_PER_READ + CLOSING_EVENTS)
        .execute();
      const isLastPage = events.at(-1)?.id === run.last_event_id;
      return { run, events: isLastPage ? events : events.slice(0, EVENTS_PER_READ) };
    });

  return {
    append: (tx, writer, ...events) => write(tx, writer, events),

    finish: (tx, writer, { status, error }, ...last) =>
      write(tx, writer, [...last, [TERMINAL_EVENTS[status], { status, error }]], { status, error }),

    onEnd: (kind, ending) => void endings.set(kind, ending),

    async *follow<K extends Kind>(
      scope: Scope,
      { id: runId }: Identity<K>,
      afterId: number,
      signal: AbortSignal,
    ) {
      let seen = afterId;
      for await (const isHeartbeat of wakeUps(runId, signal)) {
        if (isHeartbeat) yield undefined;
        for (let isBehind = true; isBehind;) {
          // The database's return is a wake-up, so a stream stays open through its restart.
          const page = await read(scope, runId, seen).catch(ignoreOutage);
          if (!page) break;
          const { run, events } = page;
          if (!run) {
            // Its log went with it, and every reader waits for a terminal event.
            yield {
              id: seen + 1,
              type: 'run_cancelled',
              data: { runId, status: 'cancelled' },
            };
            return;
          }
          yield* events as RunEvent<K>[];
          seen = events.at(-1)?.id ?? seen;
          isBehind = seen < run.last_event_id;
          if (hasEnded(run) && !isBehind) return;
        }
      }
    },

    async ended(scope, runId, signal, options) {
      const checks = wakeUps(endTopic(runId), signal);
      try {
        if (options?.fromNow) await checks.next();
        while (!(await checks.next()).done) {
          const isOver = await db
            .scoped(scope, (tx) => stateOf(tx, runId))
            .then((run) => !run || hasEnded(run), ignoreOutage);
          if (isOver) return;
        }
        signal.throwIfAborted();
      } finally {
        await checks.return();
      }
    },
  };
}

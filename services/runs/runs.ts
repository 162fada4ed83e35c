import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/index.js';
import { type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { fingerprint } from '../platform/hash.js';
import type { Lane, Queue } from '../platform/queue.js';
import { hasEnded, type EventLog, type EventStream } from './event-log.js';
import { hold, type Used } from './holds.js';
import { countRun, findRun } from './queries.js';
import type { Identity, Kind, NewEvent, Run, RunEvent } from './types.js';

/** How a caller wants a long request handled. */
export interface RunPreferences {
  /** Answer as soon as it is queued. */
  isAsync: boolean;
  idempotencyKey?: string;
}

export interface NewRun<K extends Kind = Kind> {
  kind: K;
  input: Run<K>['input'];
  /** What the caller sent. An idempotency key is bound to it. */
  request: object;
  /** What must not be deleted until it ends. */
  uses?: Used;
  /** Its event ids continue from this one. */
  afterEventId?: number;
  /** Further checks and writes, in the transaction that creates the run. Not called for a repeated request. */
  onCreate?: (tx: Tx, runId: string) => Promise<unknown>;
}

/** A run's events after some id, or undefined if it has ended and there are none. */
export type Follow<Event = RunEvent> = (
  afterId: number,
  signal: AbortSignal,
) => EventStream<Event> | undefined;

export interface Runs {
  /** Queues a run, or finds the one that the idempotency key already made. Unless async, waits for its end. */
  start<K extends Kind>(actor: Actor, run: NewRun<K>, preferences: RunPreferences): Promise<string>;
  /** Queues a run that a person will watch, in the caller's transaction. */
  startIn<K extends Kind>(tx: Tx, actor: Actor, run: NewRun<K>): Promise<string>;
  /** Records work that was too quick to need a job. Its event ids continue those of `previousRunId`. */
  record<K extends Kind>(
    tx: Tx,
    actor: Actor,
    run: { kind: K; event: NewEvent<K>; previousRunId?: string },
  ): Promise<string>;
  /** Logs `last` and the cancellation. False, with nothing logged, if the run had ended. */
  cancel<K extends Kind>(actor: Actor, run: Identity<K>, ...last: NewEvent<K>[]): Promise<boolean>;
  follow<K extends Kind>(
    actor: Actor,
    run: Identity<K> & Pick<Run, 'status' | 'last_event_id'>,
  ): Follow<RunEvent<K>>;
}

export function createRuns({ db, queue, events }: { db: Database; queue: Queue; events: EventLog }): Runs {
  async function create(
    tx: Tx,
    actor: Actor,
    run: NewRun,
    lane: Lane,
    idempotencyKey?: string,
  ): Promise<string> {
    const runId = `${run.kind}-${randomUUID()}`;
    const requestHash = fingerprint(run.request);
    const row = await tx
      .insertInto('runs')
      .values({
        id: runId,
        user_id: actor.userId,
        kind: run.kind,
        status: 'queued',
        input: JSON.stringify(run.input),
        idempotency_key: idempotencyKey,
        request_hash: requestHash,
        last_event_id: run.afterEventId,
      })
      // An update that changes nothing, so that the first request's row is returned.
      .onConflict((conflict) =>
        conflict
          .columns(['tenant_id', 'workspace_id', 'user_id', 'kind', 'idempotency_key'])
          .doUpdateSet({ kind: run.kind }),
      )
      .returning(['id', 'request_hash'])
      .executeTakeFirstOrThrow();
    if (row.request_hash !== requestHash) {
      throw new CodedError(
        'idempotency_key_reused',
        'This Idempotency-Key was used for a different request. Send a new key.',
      );
    }
    if (row.id === runId) {
      await hold(tx, runId, run.uses ?? {});
      await countRun(tx, actor);
      await events.append(tx, { runId }, ['run_queued', {}]);
      await run.onCreate?.(tx, runId);
      await queue.enqueue(tx, { runId, tenantId: actor.tenantId, workspaceId: actor.workspaceId }, lane);
    }
    return row.id;
  }

  return {
    async start(actor, run, preferences) {
      const lane = preferences.isAsync ? 'background' : 'awaited';
      const runId = await db.scoped(actor, (tx) => create(tx, actor, run, lane, preferences.idempotencyKey));
      if (preferences.isAsync) return runId;
      // The wait outlasts a caller who hangs up, as the run does, so that limits on waiting requests hold.
      await events.ended(actor, runId, new AbortController().signal);
      return runId;
    },

    startIn: (tx, actor, run) => create(tx, actor, run, 'watched'),

    async record(tx, actor, { kind, event, previousRunId }) {
      const runId = `${kind}-${randomUUID()}`;
      const previous = previousRunId === undefined ? undefined : await findRun(tx, kind, previousRunId);
      await tx
        .insertInto('runs')
        .values({
          id: runId,
          user_id: actor.userId,
          kind,
          status: 'running',
          input: '{}',
          last_event_id: previous?.last_event_id,
          started_at: new Date(),
        })
        .execute();
      await events.finish(tx, { runId }, { status: 'completed' }, event);
      await countRun(tx, actor);
      return runId;
    },

    async cancel(actor, run, ...last) {
      const wasGoing = await db.scoped(actor, (tx) =>
        events.finish(tx, { runId: run.id }, { status: 'cancelled' }, ...last),
      );
      await queue.withdraw(run.id);
      return wasGoing;
    },

    follow: (actor, run) => (afterId, signal) =>
      hasEnded(run) && afterId >= run.last_event_id ? undefined : events.follow(actor, run, afterId, signal),
  };
}

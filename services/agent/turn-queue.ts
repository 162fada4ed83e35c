import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/index.js';
import { sum } from '../analysis/statistics.js';
import type { Database } from '../platform/db/database.js';
import type { Runs } from '../runs/index.js';
import { refuseIf, type Task } from './requests.js';
import {
  findSession,
  isActive,
  observabilityOf,
  PRIVATE_QUERY,
  turnsOf,
  type Session,
  type Turn,
} from './sessions.js';

const MAX_IN_A_SESSION = { turns: 500, characters: 2_000_000 };
/** A process that died while cancelling never says that it has let go. */
const SETTLING_MS = 30_000;

type Plan = Pick<Session, 'kind' | 'trace_id' | 'setup'> & { id?: string };

type Queued = ReturnType<typeof observabilityOf> & { sessionId: string; isNewSession: boolean };

const isSettling = ({ status, attempt, is_settled, completed_at }: Turn): boolean =>
  status === 'cancelled' && attempt > 0 && !is_settled && Date.now() - Number(completed_at) < SETTLING_MS;

export function requireIdle(latest: Turn, isResponse: boolean): void {
  const fields = { sessionId: latest.session_id, runId: latest.id };
  const isAnswering = isResponse && latest.completed_at !== null;
  refuseIf(
    isActive(latest) && !isAnswering,
    'RUN_ALREADY_ACTIVE',
    'The session has a run that is going or waiting. Wait for it, respond, or cancel it.',
    fields,
  );
  refuseIf(
    isSettling(latest),
    'CANCELLATION_IN_PROGRESS',
    'The cancelled run is still stopping. Try again in a moment.',
    { ...fields, retryable: true },
  );
}

/** A private question is stored only while it waits in the queue. */
export const forgetQuestion = (db: Database, actor: Actor, runId: string): Promise<void> =>
  db.scoped(actor, async (tx) => {
    const turn = await tx
      .selectFrom('agent_turns')
      .select('pending')
      .where('id', '=', runId)
      .executeTakeFirst();
    const pending = JSON.stringify({ ...turn?.pending, query: '' });
    await tx.updateTable('agent_turns').set({ pending }).where('id', '=', runId).execute();
  });

export async function cancelTurn(
  { db, runs }: { db: Database; runs: Runs },
  actor: Actor,
  { setup }: Session,
  turn: Turn,
): Promise<void> {
  await runs.cancel(actor, turn);
  // No job will do it for a run that had not begun.
  if (setup.sources) await forgetQuestion(db, actor, turn.id);
}

/** `check` sees the session's latest turn while no other request can add one. */
export const queueTurn = (
  { db, runs }: { db: Database; runs: Runs },
  actor: Actor,
  plan: Plan,
  task: Task,
  check: (latest: Turn) => void,
): Promise<Queued> =>
  db.scoped(actor, async (tx) => {
    const { kind, trace_id, setup } = plan;
    const sessionId = plan.id ?? `session-${randomUUID()}`;
    if (plan.id) await findSession(tx, actor, plan.id, { kind, lock: true });
    else
      await tx
        .insertInto('agent_sessions')
        .values({ id: sessionId, user_id: actor.userId, kind, trace_id, setup: JSON.stringify(setup) })
        .execute();
    const turns = plan.id ? await turnsOf(tx, sessionId) : [];
    const latest = turns.at(-1);
    if (latest) check(latest);
    const sequence = (latest?.sequence ?? 0) + 1;
    const characters = sum([...turns, task].map(({ query }) => query.length));
    refuseIf(
      sequence > MAX_IN_A_SESSION.turns || characters > MAX_IN_A_SESSION.characters,
      'session_full',
      `A session may have ${MAX_IN_A_SESSION.turns} turns, whose questions have ${MAX_IN_A_SESSION.characters} characters. Start a new one.`,
    );

    const input = {
      sessionId,
      traceId: trace_id,
      referenceTraceId: setup.referenceTraceId,
      isPrivate: setup.sources !== undefined,
    };
    const id = await runs.startIn(tx, actor, {
      kind,
      input,
      request: input,
      uses: { traceIds: [trace_id, setup.referenceTraceId] },
      afterEventId: latest?.last_event_id,
    });
    const turn = { id, sequence, request_id: actor.origin?.requestId ?? id };
    const query = JSON.stringify(setup.sources ? PRIVATE_QUERY : task.query);
    await tx
      .insertInto('agent_turns')
      .values({ ...turn, session_id: sessionId, query, pending: JSON.stringify(task) })
      .execute();
    return { sessionId, isNewSession: !plan.id, ...observabilityOf(turn) };
  });

import type { Observability } from '../../schemas/generated/agent/results.js';
import type {
  Focus,
  SessionItem,
  SessionReport,
  SessionState,
} from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { pick } from '../platform/collections.js';
import { asId, type Database, type Tx } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import type { ReportSource } from '../reports/index.js';
import type { Follow, RunEvent, Runs } from '../runs/index.js';
import type { Traces } from '../traces/index.js';
import { answerPage } from './core/answer-page.js';
import { toAnswerView } from './exchanges.js';
import {
  errorOf,
  findHistory,
  findSession,
  findTurn,
  isActive,
  observabilityOf,
  mapResults,
  resultOf,
  statusOf,
  turnsOf,
  type History,
  type Kind,
  type RunResult,
  type Turn,
} from './sessions.js';

export interface Stream {
  follow: Follow<RunEvent<Kind>>;
  connected: { sessionId: string; status: string; traceId: string | null; query: string };
  observability: Observability;
}

export interface Reading {
  history(actor: Actor, sessionId: string, kind?: Kind): Promise<History>;
  status(actor: Actor, sessionId: string): Promise<Omit<SessionState, 'success'>>;
  report(actor: Actor, sessionId: string): Promise<SessionReport>;
  list(actor: Actor, filter: { traceId?: string; limit: number }): Promise<SessionItem[]>;
  focus(actor: Actor, sessionId: string): Promise<Focus[]>;
  /** With no `runId`, the session's latest run. */
  stream(actor: Actor, which: { sessionId?: string; runId?: string; kind: Kind }): Promise<Stream>;
  /** Each run's page. */
  answers: ReportSource;
}

/** A run of the actor's, with its session and its result if it has one. */
export async function findAnswer(
  tx: Tx,
  actor: Actor,
  runId: string,
): Promise<History & { turn: Turn; result?: RunResult }> {
  const row = await tx
    .selectFrom('agent_turns')
    .innerJoin('agent_sessions', 'agent_sessions.id', 'session_id')
    .select(['session_id', 'result'])
    .where('agent_turns.id', '=', asId(runId))
    .where('user_id', '=', actor.userId)
    .executeTakeFirst();
  if (!row) throw new CodedError('RUN_NOT_FOUND', 'You have no run with that id in this workspace.');
  const history = await findHistory(tx, actor, row.session_id);
  return {
    ...history,
    turn: findTurn(history, runId),
    result: row.result ?? undefined,
  };
}

export function createReading({ db, runs, traces }: { db: Database; runs: Runs; traces: Traces }): Reading {
  const history: Reading['history'] = (actor, id, kind) =>
    db.scoped(actor, (tx) => findHistory(tx, actor, id, { kind }));
  const stored = (actor: Actor, turn: Turn) => db.scoped(actor, (tx) => resultOf(tx, turn));
  const head = ({ session, latest }: History) => ({
    sessionId: session.id,
    traceId: session.trace_id ?? undefined,
    query: latest.query,
    createdAt: session.created_at.getTime(),
  });
  const answerOf = (actor: Actor, runId: string) => db.scoped(actor, (tx) => findAnswer(tx, actor, runId));

  return {
    history,

    async status(actor, sessionId) {
      const found = await history(actor, sessionId);
      const { latest, session } = found;
      const status = statusOf(latest);
      const result = latest.outcome ? await stored(actor, latest) : undefined;
      return {
        ...head(found),
        status,
        observability: { ...observabilityOf(latest), status },
        result: result && {
          ...result,
          answer: result.conclusion,
          findingsCount: result.findings.length,
        },
        ...(latest.error && {
          error: errorOf(session, latest),
          errorCode: latest.error.code,
        }),
      };
    },

    async report(actor, sessionId) {
      const found = await history(actor, sessionId);
      const { latest, turns } = found;
      const result = await stored(actor, latest);
      if (!result)
        throw new CodedError('analysis_not_completed', 'The latest run has no result. Poll its status.', {
          status: statusOf(latest),
        });
      const answered = turns.filter(({ outcome }) => outcome);
      const stamp = ({ sequence, created_at }: Turn) => ({ turn: sequence, timestamp: created_at.getTime() });
      return {
        ...head(found),
        completedAt: Number(latest.completed_at),
        summary: pick(result, 'conclusion', 'confidence', 'totalDurationMs', 'rounds', 'partial'),
        ...pick(result, 'reportUrl', 'resultSnapshotId', 'findings', 'hypotheses', 'claimSupport'),
        ...pick(result, 'claimVerificationResult', 'conversationTimeline', 'resultContract'),
        queryHistory: turns.map((turn) => ({ ...stamp(turn), query: turn.query })),
        conclusionHistory: await db.scoped(actor, (tx) =>
          mapResults(tx, answered, (turn, one) => ({ ...stamp(turn), conclusion: one?.conclusion })),
        ),
      };
    },

    list: (actor, { traceId, limit }) =>
      db.scoped(actor, async (tx) => {
        const sessions = await tx
          .selectFrom('agent_sessions')
          .select(['id', 'trace_id', 'created_at'])
          .where((row) => row.and({ user_id: actor.userId, kind: 'analysis', trace_id: traceId }))
          .orderBy('created_at', 'desc')
          .limit(limit)
          .execute();
        const items: SessionItem[] = [];
        for (const { id, trace_id, created_at } of sessions) {
          const turns = await turnsOf(tx, id);
          const latest = turns.at(-1);
          if (!latest) continue;
          const status = isActive(latest) ? statusOf(latest) : 'recoverable';
          items.push({
            sessionId: id,
            status,
            traceId: trace_id ?? undefined,
            query: latest.query,
            createdAt: created_at.getTime(),
            isActive: isActive(latest),
            turnCount: turns.length,
          });
        }
        return items;
      }),

    focus: async (actor, sessionId) =>
      (await db.scoped(actor, (tx) => findSession(tx, actor, sessionId))).focus,

    async stream(actor, { sessionId, runId, kind }) {
      const found =
        sessionId === undefined ? await answerOf(actor, runId ?? '') : await history(actor, sessionId, kind);
      const turn = runId === undefined ? found.latest : findTurn(found, runId);
      return {
        follow: runs.follow(actor, turn),
        connected: {
          sessionId: found.session.id,
          status: statusOf(turn),
          traceId: found.session.trace_id,
          query: turn.query,
        },
        observability: observabilityOf(turn),
      };
    },

    answers: {
      get: answerOf,
      async page(actor, runId) {
        const { session, turn, result } = await answerOf(actor, runId);
        if (!result) throw new CodedError('RUN_NOT_FOUND', 'The run has no result.');
        return answerPage(await toAnswerView(traces, actor, session, turn, result));
      },
    },
  };
}

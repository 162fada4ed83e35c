// One question of a session, with all that a page shows of it.
import type { SessionStatus } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { isRow } from '../analysis/skills/rows.js';
import type { Database, Tx } from '../platform/db/database.js';
import { eventsOfType } from '../runs/index.js';
import type { Traces } from '../traces/index.js';
import type { AnswerView } from './core/answer-page.js';
import { sayIn } from './core/chinese/index.js';
import {
  errorOf,
  findHistory,
  findTurn,
  resultOf,
  statusOf,
  type RunResult,
  type Session,
  type Turn,
} from './sessions.js';

export interface Exchange {
  sessionId: string;
  traceId: string;
  /** All of the session's, oldest first. */
  questions: { runId: string; query: string }[];
  runId: string;
  query: string;
  status: SessionStatus;
  /** The tools that a run has called, while it is going. */
  steps: string[];
  answer?: AnswerView;
  error?: string;
}

/** With no `runId`, the latest. */
export type ReadExchange = (actor: Actor, sessionId: string, runId?: string) => Promise<Exchange>;

export async function toAnswerView(
  traces: Traces,
  actor: Actor,
  session: Session,
  { query }: Turn,
  result: RunResult,
): Promise<AnswerView> {
  const traceId = session.trace_id ?? '';
  const { language } = session.setup;
  const traceLabel =
    (await traces.describe(actor, [traceId])).get(traceId)?.filename ??
    sayIn(language)('A trace that has been deleted');
  return { ...result, query, traceLabel, language, model: result.analysisReceipt.model ?? undefined };
}

const stepsOf = async (tx: Tx, turn: Turn): Promise<string[]> =>
  (await eventsOfType(tx, turn, 'agent_task_dispatched')).map(({ data: { message, args } }) =>
    isRow(args) && typeof args.skillId === 'string' ? `${message}: ${args.skillId}` : message,
  );

export const exchangeReader =
  ({ db, traces }: { db: Database; traces: Traces }): ReadExchange =>
  async (actor, sessionId, runId) => {
    const history = await db.scoped(actor, (tx) => findHistory(tx, actor, sessionId, { kind: 'analysis' }));
    const { session, turns, latest } = history;
    const turn = runId === undefined ? latest : findTurn(history, runId);
    const result = turn.outcome ? await db.scoped(actor, (tx) => resultOf(tx, turn)) : undefined;
    return {
      sessionId,
      traceId: session.trace_id ?? '',
      questions: turns.map(({ id, query }) => ({ runId: id, query })),
      runId: turn.id,
      query: turn.query,
      status: statusOf(turn),
      steps: turn.completed_at ? [] : await db.scoped(actor, (tx) => stepsOf(tx, turn)),
      answer: result && (await toAnswerView(traces, actor, session, turn, result)),
      error: errorOf(session, turn),
    };
  };

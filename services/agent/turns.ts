import type { Turn as TurnView, TurnNavigation } from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { groupBy } from '../platform/collections.js';
import type { Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { findHistory, mapResults, resultOf, type RunResult, type Turn } from './sessions.js';

const PREVIEW_LENGTH = 240;

type Paging = {
  limit: number;
  offset: number;
  order: 'asc' | 'desc';
};

export interface Turns {
  page(
    actor: Actor,
    sessionId: string,
    paging: Paging,
  ): Promise<{
    traceId?: string;
    totalTurns: number;
    turns: TurnView[];
    latestTurn: TurnView;
    pagination: Paging & { hasMore: boolean };
  }>;
  /** `which` is a run's id, an index from 0, or `latest`. */
  get(
    actor: Actor,
    sessionId: string,
    which: string,
  ): Promise<{ turn: TurnView; navigation: TurnNavigation }>;
}

function toView(
  { id, sequence, created_at, completed_at, query, manifest }: Turn,
  result?: RunResult,
): TurnView {
  const findings = result?.findings ?? [];
  return {
    turnId: id,
    turnIndex: sequence - 1,
    timestamp: created_at.getTime(),
    query,
    intent: {
      primaryGoal: query,
      followUpType: sequence > 1 ? 'follow_up' : 'initial',
      aspects: manifest?.skills.map(({ skillId }) => skillId) ?? [],
    },
    completed: completed_at !== null,
    success: completed_at && result !== undefined,
    partial: result?.partial ?? false,
    confidence: result?.confidence,
    findingCount: findings.length,
    severityCounts: Object.fromEntries(
      [...groupBy(findings, ({ severity }) => severity)].map(([severity, found]) => [severity, found.length]),
    ),
    conclusionPreview: result?.conclusion.slice(0, PREVIEW_LENGTH),
  };
}

export const createTurns = ({ db }: { db: Database }): Turns => ({
  page: (actor, sessionId, { limit, offset, order }) =>
    db.scoped(actor, async (tx) => {
      const { session, turns, latest } = await findHistory(tx, actor, sessionId);
      const shown = (order === 'asc' ? turns : turns.toReversed()).slice(offset, offset + limit);
      return {
        traceId: session.trace_id ?? undefined,
        totalTurns: turns.length,
        turns: await mapResults(tx, shown, toView),
        latestTurn: toView(latest, await resultOf(tx, latest)),
        pagination: { limit, offset, order, hasMore: offset + limit < turns.length },
      };
    }),

  get: (actor, sessionId, which) =>
    db.scoped(actor, async (tx) => {
      const { turns, latest } = await findHistory(tx, actor, sessionId);
      const turn =
        which === 'latest'
          ? latest
          : turns.find(({ id, sequence }) => which === id || which === String(sequence - 1));
      if (!turn)
        throw new CodedError(
          'turn_not_found',
          'The session has no such turn. Give its id, its index from 0, or "latest".',
        );
      const result = await resultOf(tx, turn);
      const [previous, next] = [-1, 1].map((step) => turns[turns.indexOf(turn) + step]);
      return {
        turn: {
          ...toView(turn, result),
          result: result ? { message: result.conclusion, ...result } : null,
          findings: result?.findings ?? [],
        },
        navigation: {
          previousTurnId: previous?.id ?? null,
          nextTurnId: next?.id ?? null,
          previousTurnIndex: previous ? previous.sequence - 1 : null,
          nextTurnIndex: next ? next.sequence - 1 : null,
        },
      };
    }),
});

import type {
  Cancelled,
  Interaction,
  Responded,
  RespondRequest,
  Resumed,
} from '../../schemas/generated/agent/sessions.js';
import type { Actor } from '../access/index.js';
import { requireAi } from '../platform/ai-policy.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { deleteRuns, type Runs } from '../runs/index.js';
import { withInteraction } from './focus.js';
import { refuseIf } from './requests.js';
import {
  findHistory,
  findSession,
  findTurn,
  isActive,
  observabilityOf,
  statusOf,
  turnsOf,
  type Kind,
} from './sessions.js';
import type { Starter } from './start.js';
import { cancelTurn } from './turn-queue.js';

export interface Control {
  cancel(
    actor: Actor,
    sessionId: string,
    runId: string | undefined,
    kind?: Kind,
  ): Promise<Omit<Cancelled, 'success'>>;
  respond(actor: Actor, sessionId: string, request: RespondRequest): Promise<Omit<Responded, 'success'>>;
  /** Every session is stored, so there is nothing to restore: this says whether it can go on. */
  resume(
    actor: Actor,
    request: { sessionId: string; traceId?: string },
    basePath: string,
  ): Promise<Omit<Resumed, 'success'>>;
  /** Returns how many focuses the session now has. */
  interact(actor: Actor, sessionId: string, interaction: Interaction): Promise<number>;
  remove(actor: Actor, sessionId: string): Promise<void>;
}

export function createControl(
  { config, db, runs }: { config: Config; db: Database; runs: Runs },
  starter: Starter,
): Control {
  const read = (actor: Actor, id: string, kind?: Kind) =>
    db.scoped(actor, (tx) => findHistory(tx, actor, id, { kind }));

  const cancel: Control['cancel'] = async (actor, sessionId, runId, kind = 'analysis') => {
    const before = await read(actor, sessionId, kind);
    refuseIf(!runId, 'RUN_ID_REQUIRED', 'Send the runId of the run to cancel.');
    const turn = findTurn(before, runId);
    const wasCancelled = statusOf(turn) === 'cancelled';
    if (!wasCancelled) {
      refuseIf(
        turn !== before.latest && isActive(before.latest),
        'RUN_NOT_ACTIVE',
        'That run has ended, and another is going.',
        { activeRunId: before.latest.id },
      );
      if (!turn.completed_at) await cancelTurn({ db, runs }, actor, before.session, turn);
      else if (turn === before.latest && kind === 'analysis' && isActive(turn)) {
        await db.scoped(actor, (tx) =>
          tx.updateTable('agent_turns').set({ outcome: 'dismissed' }).where('id', '=', turn.id).execute(),
        );
      }
    }
    // It may have ended by itself meanwhile.
    const after = await read(actor, sessionId, kind);
    refuseIf(
      statusOf(findTurn(after, runId)) !== 'cancelled',
      'RUN_NOT_CANCELLABLE',
      'That run has already ended.',
    );
    return {
      sessionId,
      runId: turn.id,
      status: 'cancelled',
      sessionStatus: statusOf(after.latest),
      outcome: wasCancelled ? 'already_cancelled' : 'cancelled',
      reason: 'user_requested',
    };
  };

  return {
    cancel,

    async respond(actor, sessionId, { action, runId, response }) {
      const { latest } = await read(actor, sessionId, 'analysis');
      const isWaiting = statusOf(latest) === 'awaiting_user';
      if (action === 'abort') return cancel(actor, sessionId, runId ?? (isWaiting ? latest.id : undefined));
      refuseIf(
        !isWaiting || (runId ?? latest.id) !== latest.id,
        'session_not_awaiting_user',
        'The session is not waiting for an answer to that run.',
      );
      const query = response?.trim() || 'Go on, with your best assumption.';
      return {
        sessionId,
        runId: (await starter.analyze(actor, { sessionId, query }, { isResponse: true })).runId,
        status: 'running',
      };
    },

    async resume(actor, { sessionId, traceId }, basePath) {
      requireAi(config.ai, 'agent_resume');
      const { session, turns, latest } = await read(actor, sessionId, 'analysis');
      refuseIf(
        traceId && traceId !== session.trace_id,
        'TRACE_ID_MISMATCH',
        'The session is about another trace.',
      );
      await starter.requireResumable(actor, session);
      const state = { sessionId, status: statusOf(latest), observability: observabilityOf(latest) };
      if (isActive(latest))
        return { ...state, restored: false, message: 'The session has a run that is going or waiting.' };
      const path = `${basePath}/${sessionId}/turns`;
      return {
        ...state,
        restored: true,
        message: 'The session can take another question.',
        traceId: session.trace_id ?? undefined,
        historyEndpoints: { turns: path, latestTurn: `${path}/latest` },
        restoredStats: {
          turnCount: turns.length,
          latestTurn: { turnId: latest.id, turnIndex: latest.sequence - 1, query: latest.query },
        },
      };
    },

    interact: (actor, sessionId, interaction) =>
      db.scoped(actor, async (tx) => {
        const { id, focus } = await findSession(tx, actor, sessionId, { lock: true });
        const focuses = withInteraction(focus, interaction);
        await tx
          .updateTable('agent_sessions')
          .set({ focus: JSON.stringify(focuses) })
          .where('id', '=', id)
          .execute();
        return focuses.length;
      }),

    async remove(actor, sessionId) {
      const { latest } = await read(actor, sessionId);
      if (!latest.completed_at) await runs.cancel(actor, latest);
      await db.scoped(actor, async (tx) => {
        const { id } = await findSession(tx, actor, sessionId, { lock: true });
        const runIds = (await turnsOf(tx, id)).map((turn) => turn.id);
        await tx.deleteFrom('reports').where('source_id', 'in', runIds).execute();
        await deleteRuns(tx, runIds);
        await tx.deleteFrom('agent_sessions').where('id', '=', id).execute();
      });
    },
  };
}

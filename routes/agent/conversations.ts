import type { Dialect } from '../../plugins/sse.js';
import * as api from '../../schemas/generated/agent/conversations.js';
import { toOutcome } from '../../services/agent/index.js';
import type { RunEvent } from '../../services/runs/index.js';
import { ok, type Family } from '../family.js';
import { refuseByOption as schemaErrorFormatter } from './options.js';

const config = { permission: 'agent:run' } as const;
const kind = 'conversation';
const UPDATES = /^(progress|thought|agent_task_dispatched|agent_response|data|degraded)$/;

function conversationDialect(sessionId: string, runId: string, status: string): Dialect<RunEvent> {
  return {
    opening: {
      type: 'connected',
      data: { sessionId, runId, status: status === 'pending' ? 'running' : status },
    },
    heartbeat: () => ({ type: 'heartbeat', data: { timestamp: Date.now() } }),
    framesOf({ id, type: logged, data }) {
      const frame = (type: string, fields: object = {}) => [
        { id, type, data: { type, seqId: id, sessionId, runId, ...fields } },
      ];
      if (logged === 'run_queued') return frame('run_started');
      if (logged === 'analysis_completed') return frame('run_completed', { outcome: toOutcome(data) });
      if (logged === 'run_cancelled')
        return frame('run_completed', { outcome: { kind: 'cancelled', message: 'The turn was cancelled.' } });
      if (logged === 'run_failed')
        return frame('run_failed', { error: data.error?.message, code: data.error?.code });
      return UPDATES.test(logged) ? frame('runtime_update', { update: { type: logged, content: data } }) : [];
    },
  };
}

export const conversationRoutes: Family<'agent'> = (app, { agent }) => {
  app.post(
    '/conversation',
    { schema: api.converse, config, schemaErrorFormatter },
    async ({ actor, body }, reply) =>
      reply.code(202).send(ok({ ...(await agent.converse(actor, body)), status: 'running' as const })),
  );

  app.get(
    '/conversation/:sessionId/stream',
    { schema: api.streamConversation, config },
    async ({ actor, params: { sessionId }, query: { runId = '' } }, reply) => {
      const { follow, connected } = await agent.stream(actor, { sessionId, runId, kind });
      // The last frame is one event short of the log's end, and a client that has it must still be told to stop.
      const hasAll = (afterId: number, signal: AbortSignal): boolean =>
        connected.status !== 'failed' && connected.status !== 'cancelled' && !follow(afterId + 1, signal);
      return reply.sendFrames(
        (afterId, signal) => (hasAll(afterId, signal) ? undefined : follow(afterId, signal)),
        conversationDialect(sessionId, runId, connected.status),
      );
    },
  );

  app.post(
    '/conversation/:sessionId/cancel',
    { schema: api.cancelConversation, config },
    async ({ actor, params, body }) => {
      const { sessionId, runId, status } = await agent.cancel(actor, params.sessionId, body.runId, kind);
      return ok({ sessionId, runId, status });
    },
  );

  app.get(
    '/conversation/:sessionId/full-handoff',
    { schema: api.getHandoff, config },
    async ({ actor, params: { sessionId } }) =>
      ok({ sessionId, handoff: await agent.handoff(actor, sessionId) }),
  );
};

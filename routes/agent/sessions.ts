import type { FastifyReply } from 'fastify';
import { agentDialect } from '../../plugins/agent-stream.js';
import * as api from '../../schemas/generated/agent/sessions.js';
import { describeFocus, type Agent } from '../../services/agent/index.js';
import { ok, type Family } from '../family.js';
import { conversationRoutes } from './conversations.js';
import { refuseByOption as schemaErrorFormatter } from './options.js';

const config = { permission: 'agent:run' } as const;
const forAdmins = { permission: 'runtime:manage', concealed: true } as const;

const send = (
  reply: FastifyReply,
  { follow, connected, observability }: Awaited<ReturnType<Agent['stream']>>,
): FastifyReply => reply.sendFrames(follow, agentDialect(connected, observability));

export const agentRoutes: Family<'agent'> = (app, { agent }) => {
  app.register(conversationRoutes, { agent });

  app.post('/analyze', { schema: api.analyze, config, schemaErrorFormatter }, async ({ actor, body }) =>
    ok(await agent.analyze(actor, body)),
  );

  app.post(
    '/sessions/:sessionId/runs',
    { schema: api.startRun, config, schemaErrorFormatter },
    async ({ actor, params, body }) =>
      ok(await agent.analyze(actor, { ...body, sessionId: params.sessionId })),
  );

  app.get('/sessions', { schema: api.listAgentSessions, config }, async ({ actor, query }) => {
    const sessions = await agent.list(actor, query);
    const activeSessions = sessions.filter((session) => session.isActive);
    const recoverableSessions = sessions.filter((session) => !session.isActive && query.includeRecoverable);
    return ok({
      activeSessions,
      totalActive: activeSessions.length,
      recoverableSessions,
      totalRecoverable: recoverableSessions.length,
    });
  });

  app.post('/resume', { schema: api.resumeSession, config }, async ({ actor, body }) =>
    ok(await agent.resume(actor, body, app.prefix.replace(':workspaceId', actor.workspaceId))),
  );

  app.get('/runs/:runId/stream', { schema: api.streamRun, config }, async ({ actor, params }, reply) =>
    send(reply, await agent.stream(actor, { runId: params.runId, kind: 'analysis' })),
  );

  app.get('/:sessionId/stream', { schema: api.streamSession, config }, async ({ actor, params }, reply) =>
    send(reply, await agent.stream(actor, { sessionId: params.sessionId, kind: 'analysis' })),
  );

  app.get('/:sessionId/status', { schema: api.getSessionStatus, config }, async ({ actor, params }) =>
    ok(await agent.status(actor, params.sessionId)),
  );

  app.get(
    '/:sessionId/turns',
    { schema: api.listTurns, config },
    async ({ actor, params: { sessionId }, query }) =>
      ok({ sessionId, ...(await agent.turns.page(actor, sessionId, query)) }),
  );

  app.get(
    '/:sessionId/turns/:turnId',
    { schema: api.getTurn, config },
    async ({ actor, params: { sessionId, turnId } }) =>
      ok({ sessionId, ...(await agent.turns.get(actor, sessionId, turnId)) }),
  );

  app.post('/:sessionId/respond', { schema: api.respond, config }, async ({ actor, params, body }) =>
    ok(await agent.respond(actor, params.sessionId, body)),
  );

  app.post(
    '/sessions/:sessionId/respond',
    { schema: api.respondInSession, config },
    async ({ actor, params, body }) => ok(await agent.respond(actor, params.sessionId, body)),
  );

  app.post('/:sessionId/cancel', { schema: api.cancelRun, config }, async ({ actor, params, body }) =>
    ok(await agent.cancel(actor, params.sessionId, body.runId)),
  );

  app.post(
    '/:sessionId/interaction',
    { schema: api.recordInteraction, config },
    async ({ actor, params: { sessionId }, body }) =>
      ok({ sessionId, focusCount: await agent.interact(actor, sessionId, body) }),
  );

  app.get(
    '/:sessionId/focus',
    { schema: api.getFocus, config },
    async ({ actor, params: { sessionId }, query }) => {
      const focuses = (await agent.focus(actor, sessionId)).slice(0, query.limit);
      return ok({ sessionId, focuses, context: describeFocus(focuses) });
    },
  );

  app.get('/:sessionId/report', { schema: api.getSessionReport, config }, async ({ actor, params }) =>
    ok({ report: await agent.report(actor, params.sessionId) }),
  );

  app.post(
    '/:sessionId/feedback',
    { schema: api.sendFeedback, config },
    async ({ actor, params, body, headers }) =>
      ok(
        await agent.sendFeedback(actor, params.sessionId, {
          idempotencyKey: headers['idempotency-key'],
          ...body,
        }),
      ),
  );

  app.delete('/:sessionId', { schema: api.deleteAgentSession, config }, async ({ actor, params }) => {
    await agent.remove(actor, params.sessionId);
    return ok({});
  });

  app.get('/logs', { schema: api.listAgentLogs, config: forAdmins }, async ({ actor }) => {
    const sessions = await agent.logs.list(actor);
    return ok({ sessions, count: sessions.length });
  });

  app.get(
    '/logs/:sessionId',
    { schema: api.getAgentLog, config: forAdmins },
    async ({ actor, params: { sessionId }, query }) => {
      const logs = await agent.logs.read(actor, sessionId, query);
      return ok({ sessionId, logs, count: logs.length });
    },
  );
};

import { agentDialect } from '../plugins/agent-stream.js';
import * as api from '../schemas/generated/scenes/scenes.js';
import { teachPipeline } from '../schemas/generated/scenes/teaching.js';
import { ok, type Family } from './family.js';

const config = { permission: 'agent:run' } as const;
const ALL = '/scene-reconstruct';
const ONE = `${ALL}/:analysisId`;

const reconstructionRoutes: Family<'scenes'> = (app, { scenes: { reconstructions } }) => {
  app.addHook('preValidation', (_request, _reply, next) => {
    reconstructions.requireEnabled();
    next();
  });

  app.post(
    `${ALL}/preview`,
    { schema: api.previewReconstruction, config },
    async ({ actor, body, abandoned }) => ok(await reconstructions.preview(actor, body.traceId, abandoned)),
  );

  app.get(`${ALL}/report/:reportId`, { schema: api.getSceneReport, config }, async ({ actor, params }) =>
    ok({ report: await reconstructions.report(actor, params.reportId) }),
  );

  app.post(ALL, { schema: api.startReconstruction, config }, async ({ actor, body }) => {
    const analysisId = await reconstructions.start(actor, body);
    return ok({ analysisId, sessionId: analysisId, architecture: 'agent-driven' as const });
  });

  app.get(`${ONE}/stream`, { schema: api.streamReconstruction, config }, async (request, reply) => {
    const { analysisId } = request.params;
    const { follow, ...state } = await reconstructions.follow(request.actor, analysisId);
    const connected = { analysisId, sessionId: analysisId, ...state };
    return reply.sendFrames(
      follow,
      agentDialect(connected, { runId: analysisId, requestId: request.id, runSequence: 1 }),
    );
  });

  app.get(`${ONE}/status`, { schema: api.getReconstructionStatus, config }, async ({ actor, params }) =>
    ok(await reconstructions.status(actor, params.analysisId)),
  );

  app.get(`${ONE}/tracks`, { schema: api.getReconstructionTracks, config }, async ({ actor, params }) =>
    ok(await reconstructions.tracks(actor, params.analysisId)),
  );

  app.post(`${ONE}/deep-dive`, { schema: api.diveIntoScene, config }, ({ actor, params, body, abandoned }) =>
    reconstructions.deepDive(actor, params.analysisId, body, abandoned),
  );

  app.post(`${ONE}/cancel`, { schema: api.cancelReconstruction, config }, async ({ actor, params }) =>
    ok(await reconstructions.cancel(actor, params.analysisId)),
  );

  app.delete(ONE, { schema: api.deleteReconstruction, config }, async ({ actor, params }) => {
    await reconstructions.remove(actor, params.analysisId);
    return ok({});
  });
};

export const sceneRoutes: Family<'scenes'> = (app, { scenes }) => {
  app.post('/scene-detect-quick', { schema: api.detectScenes, config }, async ({ actor, body, abandoned }) =>
    ok(await scenes.detect(actor, body.traceId, abandoned)),
  );

  app.post('/teaching/pipeline', { schema: teachPipeline, config }, async ({ actor, body, abandoned }) =>
    ok(await scenes.teach(actor, body, abandoned)),
  );

  app.register(reconstructionRoutes, { scenes });
};

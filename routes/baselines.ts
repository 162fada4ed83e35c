import { sendList } from '../plugins/lists.js';
import * as api from '../schemas/generated/baselines.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'report:read' } as const;
const changing = { permission: 'agent:run' } as const;

export const baselineRoutes: Family<'baselines' | 'thresholdRuns'> = (app, { baselines, thresholdRuns }) => {
  app.post('/api/baselines', { schema: api.saveBaseline, config: changing }, async ({ actor, body }, reply) =>
    reply.code(201).send(ok({ baseline: await baselines.save(actor, body) })),
  );

  app.get('/api/baselines', { schema: api.listBaselines, config: reading }, async ({ actor, query }, reply) =>
    sendList(reply, 'baselines', await baselines.list(actor, query)),
  );

  app.get('/api/baselines/:id', { schema: api.getBaseline, config: reading }, async ({ actor, params }) =>
    ok({ baseline: await baselines.get(actor, params.id) }),
  );

  app.delete(
    '/api/baselines/:id',
    { schema: api.deleteBaseline, config: changing },
    async ({ actor, params }) => {
      await baselines.remove(actor, params.id);
      return ok({});
    },
  );

  app.post(
    '/api/ci/gate-eval',
    { schema: api.evaluateThresholds, config: changing },
    async ({ actor, body }) => ok(await thresholdRuns.evaluate(actor, body)),
  );

  app.get('/api/ci/gate-runs', { schema: api.listThresholdRuns, config: reading }, async ({ actor, query }) =>
    ok(await thresholdRuns.list(actor, query)),
  );

  app.get(
    '/api/ci/gate-runs/:runId',
    { schema: api.getThresholdRun, config: reading },
    async ({ actor, params }) => ok({ run: await thresholdRuns.get(actor, params.runId) }),
  );
};

import * as api from '../../schemas/generated/trace-tools/templates.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/template-analysis';
const config = { permission: 'trace:read' } as const;

export const templateRoutes: Family<'traceTools'> = (app, { traceTools }) => {
  app.post(
    `${BASE}/auto`,
    { schema: api.runTemplateForQuestion, config },
    async ({ actor, body, abandoned }) => ok(await traceTools.templateForQuestion(actor, body, abandoned)),
  );
  app.post(
    `${BASE}/four-quadrant`,
    { schema: api.runFourQuadrant, config },
    async ({ actor, body, abandoned }) =>
      ok(await traceTools.template(actor, 'four_quadrant', body, abandoned)),
  );
  app.post(`${BASE}/cpu-core`, { schema: api.runCpuCore, config }, async ({ actor, body, abandoned }) =>
    ok(await traceTools.template(actor, 'cpu_core_distribution', body, abandoned)),
  );
  app.post(
    `${BASE}/frame-stats`,
    { schema: api.runFrameStats, config },
    async ({ actor, body: { traceId, packageName, startTs, endTs }, abandoned }) =>
      ok(
        await traceTools.template(actor, 'frame_stats', { traceId, packageName, startTs, endTs }, abandoned),
      ),
  );
};

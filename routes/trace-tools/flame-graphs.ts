import { sendText } from '../../plugins/downloads.js';
import * as api from '../../schemas/generated/trace-tools/flame-graphs.js';
import { CONTENT_SECURITY_POLICY } from '../../services/analysis/html/page.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/flamegraph/:traceId';
const config = { permission: 'trace:read' } as const;
const SVG_HEADERS = {
  'content-type': 'image/svg+xml; charset=utf-8',
  'cache-control': 'no-store',
  'content-security-policy': CONTENT_SECURITY_POLICY,
};

export const flameGraphRoutes: Family<'traceTools'> = (app, { traceTools }) => {
  app.get(
    `${BASE}/availability`,
    { schema: api.getFlameAvailability, config },
    async ({ actor, params, abandoned }) => ok(await traceTools.flameAvailability(actor, params, abandoned)),
  );
  app.post(
    `${BASE}/analyze`,
    { schema: api.analyseFlameGraph, config },
    async ({ actor, params, body, abandoned }) =>
      ok(await traceTools.flameGraph(actor, { ...body, ...params }, abandoned)),
  );
  app.post(
    `${BASE}/summarize`,
    { schema: api.summariseFlameGraph, config },
    async ({ actor, params, body, abandoned }) =>
      ok(await traceTools.flameSummary(actor, { ...body, ...params }, abandoned)),
  );
  app.get(
    `${BASE}/svg`,
    { schema: api.drawFlameGraph, config },
    async ({ actor, params, query, abandoned }, reply) => {
      const image = await traceTools.flameSvg(actor, { ...query, ...params }, abandoned);
      return reply.headers(SVG_HEADERS).send(image);
    },
  );
  app.get(
    `${BASE}/html`,
    { schema: api.showFlameGraph, config },
    async ({ actor, params, query, abandoned }, reply) =>
      sendText(reply, await traceTools.flamePage(actor, { ...query, ...params }, abandoned)),
  );
  app.get(
    `${BASE}/speedscope`,
    { schema: api.exportFlameGraph, config },
    async ({ actor, params, query, abandoned }, reply) => {
      const file = await traceTools.speedscope(actor, { ...query, ...params }, abandoned);
      return sendText(reply, JSON.stringify(file), `${params.traceId}.speedscope.json`);
    },
  );
};

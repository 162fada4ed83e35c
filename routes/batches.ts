import { sendText } from '../plugins/downloads.js';
import { acceptIfAsync, preferencesOf } from '../plugins/long-requests.js';
import { refuseAs } from '../services/platform/validation.js';
import * as api from '../schemas/generated/batches.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'report:read' } as const;
const running = { permission: 'agent:run' } as const;
const schemaErrorFormatter = refuseAs('invalid_batch_trace_request');

export const batchRoutes: Family<'batches' | 'promotions'> = (app, { batches, promotions }) => {
  app.post(
    '/',
    { schema: api.createBatch, config: running, schemaErrorFormatter },
    async (request, reply) => {
      const run = await batches.create(request.actor, request.body, preferencesOf(request));
      acceptIfAsync(reply, run.id);
      return ok({ run });
    },
  );

  app.get('/', { schema: api.listBatches, config: reading }, async ({ actor, query }) =>
    ok(await batches.list(actor, query)),
  );

  app.get('/:runId', { schema: api.getBatch, config: reading }, async ({ actor, params }) =>
    ok({ run: await batches.get(actor, params.runId) }),
  );

  app.get('/:runId/stream', { schema: api.streamBatch, config: reading }, async ({ actor, params }, reply) =>
    reply.sendEvents(await batches.follow(actor, params.runId)),
  );

  app.post('/:runId/cancel', { schema: api.cancelBatch, config: running }, async ({ actor, params }) =>
    ok({ run: await batches.cancel(actor, params.runId) }),
  );

  app.get(
    '/:runId/report/export',
    { schema: api.exportBatch, config: reading },
    async ({ actor, params: { runId }, query: { format } }, reply) =>
      sendText(
        reply,
        await (format === 'csv' ? batches.csv(actor, runId) : batches.page(actor, runId)),
        `smartperfetto-batch-${runId}.${format}`,
      ),
  );

  app.post(
    '/:runId/promote-snapshots',
    { schema: api.promoteBatch, config: { permission: 'analysis_result:create' }, schemaErrorFormatter },
    async ({ actor, params, body }) => ok(await promotions.promote(actor, params.runId, body.ordinals)),
  );

  app.post(
    '/:runId/comparisons',
    { schema: api.compareBatch, config: { permission: 'comparison:create' }, schemaErrorFormatter },
    async ({ actor, params, body }) => ok(await promotions.compare(actor, params.runId, body)),
  );
};

import * as api from '../schemas/generated/webhooks.js';
import { auditedAs } from '../services/webhooks/index.js';
import { ok, type Family } from './family.js';

const config = { permission: 'runtime:manage' } as const;

export const webhookRoutes: Family<'webhooks'> = (app, { webhooks: { endpoints, deliveries } }) => {
  app.post('/', { schema: api.createWebhook, config }, async (request, reply) => {
    const made = await endpoints.create(request.actor, request.body);
    request.made = auditedAs(made.webhook);
    return reply.code(201).send(ok(made));
  });

  app.get('/', { schema: api.listWebhooks, config }, async ({ actor }) =>
    ok({ webhooks: await endpoints.list(actor) }),
  );

  app.get('/:id', { schema: api.getWebhook, config }, async ({ actor, params }) =>
    ok({ webhook: await endpoints.get(actor, params.id) }),
  );

  app.patch('/:id', { schema: api.updateWebhook, config }, async ({ actor, params, body }) =>
    ok({ webhook: await endpoints.update(actor, params.id, body) }),
  );

  app.delete('/:id', { schema: api.deleteWebhook, config }, async ({ actor, params }) => {
    await endpoints.remove(actor, params.id);
    return ok({});
  });

  app.post(
    '/:id/rotate-secret',
    { schema: api.rotateWebhookSecret, config },
    async ({ actor, params, body }) => ok(await endpoints.rotate(actor, params.id, body.overlapSeconds)),
  );

  app.post('/:id/test', { schema: api.testWebhook, config }, async ({ actor, params }, reply) =>
    reply.code(202).send(ok({ delivery: await deliveries.test(actor, params.id) })),
  );

  app.post(
    '/:id/resend',
    { schema: api.resendFailedDeliveries, config },
    async ({ actor, params, body }, reply) =>
      reply.code(202).send(ok({ count: await deliveries.resendFailed(actor, params.id, body.since) })),
  );

  app.get('/:id/deliveries', { schema: api.listDeliveries, config }, async ({ actor, params, query }) =>
    ok(await deliveries.list(actor, params.id, query)),
  );

  app.get('/:id/deliveries/:deliveryId', { schema: api.getDelivery, config }, async ({ actor, params }) =>
    ok({ delivery: await deliveries.get(actor, params.id, params.deliveryId) }),
  );

  app.post(
    '/:id/deliveries/:deliveryId/resend',
    { schema: api.resendDelivery, config },
    async ({ actor, params }, reply) =>
      reply.code(202).send(ok({ delivery: await deliveries.resend(actor, params.id, params.deliveryId) })),
  );
};

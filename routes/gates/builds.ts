import * as api from '../../schemas/generated/gates/builds.js';
import { ok, type Family } from '../family.js';

export const buildRoutes: Family<'builds'> = (app, { builds }) => {
  app.post(
    '/',
    { schema: api.createBuild, config: { permission: 'trace:write' } },
    async (request, reply) => {
      const upload = {
        ...request.uploadedForm({ preservePath: true, takesMapping: true }),
        idempotencyKey: request.headers['idempotency-key'],
      };
      return reply
        .code(201)
        .send(ok({ build: await builds.create(request.actor, upload, request.abandoned) }));
    },
  );

  app.get('/', { schema: api.listBuilds, config: { permission: 'report:read' } }, async ({ actor, query }) =>
    ok(await builds.list(actor, query)),
  );

  app.get(
    '/:id',
    { schema: api.getBuild, config: { permission: 'report:read' } },
    async ({ actor, params, abandoned }) => ok({ build: await builds.get(actor, params.id, abandoned) }),
  );

  app.delete(
    '/:id',
    { schema: api.deleteBuild, config: { permission: ['trace:delete_own', 'trace:delete_any'] } },
    async ({ actor, params }) => {
      await builds.remove(actor, params.id);
      return ok({});
    },
  );

  app.post(
    '/:id/accept',
    { schema: api.acceptBuild, config: { permission: 'agent:run' } },
    async ({ actor, params }) => ok({ build: await builds.accept(actor, params.id) }),
  );
};

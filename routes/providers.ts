import * as api from '../schemas/generated/providers.js';
import { TEMPLATES } from '../services/providers/index.js';
import { ok, type Family } from './family.js';

const config = { permission: 'provider:manage_workspace' } as const;

export const providerRoutes: Family<'providers'> = (app, { providers }) => {
  const holder = app.prefix.includes(':workspaceId') ? 'workspace' : 'user';
  const profiles = providers.profiles[holder];

  app.get('/', { schema: api.listProviders, config }, async ({ actor }) =>
    ok({ providers: await profiles.list(actor) }),
  );

  app.post('/', { schema: api.createProvider, config }, async (request, reply) => {
    const provider = await profiles.create(request.actor, request.body);
    request.made = { id: provider.id, name: provider.name };
    return reply.code(201).send(ok({ provider }));
  });

  app.get('/templates', { schema: api.listProviderTemplates, config }, () => ok({ templates: TEMPLATES }));

  app.get('/effective', { schema: api.getEffectiveProvider, config }, async ({ actor }) =>
    ok(await profiles.effective(actor)),
  );

  app.post('/deactivate', { schema: api.deactivateProvider, config }, async ({ actor }) => {
    await profiles.activate(actor);
    return ok({});
  });

  app.get('/:id', { schema: api.getProvider, config }, async ({ actor, params }) =>
    ok({ provider: await profiles.get(actor, params.id) }),
  );

  app.patch('/:id', { schema: api.updateProvider, config }, async ({ actor, params, body }) =>
    ok({ provider: await profiles.update(actor, params.id, body) }),
  );

  app.delete('/:id', { schema: api.deleteProvider, config }, async ({ actor, params }) => {
    await profiles.remove(actor, params.id);
    return ok({});
  });

  app.post('/:id/activate', { schema: api.activateProvider, config }, async ({ actor, params }) => {
    await profiles.activate(actor, params.id);
    return ok({});
  });

  app.post(
    '/:id/runtime',
    { schema: api.pinProviderRuntime, config },
    async ({ actor, params, body: { agentRuntime } }) =>
      ok({ provider: await profiles.update(actor, params.id, { connection: { agentRuntime } }) }),
  );

  app.post(
    '/:id/rotate-secret',
    { schema: api.rotateProviderSecret, config },
    async ({ actor, params, body }) => ok(await profiles.rotate(actor, params.id, body.apiKey)),
  );

  app.post('/:id/test', { schema: api.testProvider, config }, async ({ actor, params, abandoned }) =>
    ok({ result: await providers.test(actor, holder, params.id, abandoned) }),
  );
};

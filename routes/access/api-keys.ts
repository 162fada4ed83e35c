import * as api from '../../schemas/generated/access.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/auth/api-keys';
const config = { permission: 'api_key:write' } as const;

export const apiKeyRoutes: Family<'apiKeys'> = (app, { apiKeys }) => {
  app.get(
    BASE,
    { schema: api.listApiKeys, config: { permission: ['api_key:read', 'api_key:write'] } },
    async ({ actor }) => ok({ apiKeys: await apiKeys.list(actor) }),
  );

  app.post(BASE, { schema: api.createApiKey, config }, async ({ actor, body }, reply) =>
    reply.code(201).send(ok(await apiKeys.create(actor, body))),
  );

  app.post(`${BASE}/:id/revoke`, { schema: api.revokeApiKey, config }, async ({ actor, params }) =>
    ok({ apiKey: await apiKeys.revoke(actor, params.id) }),
  );

  app.delete(`${BASE}/:id`, { schema: api.deleteApiKey, config }, async ({ actor, params }) =>
    ok({ apiKey: await apiKeys.revoke(actor, params.id) }),
  );
};

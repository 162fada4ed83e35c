import * as api from '../schemas/generated/memory.js';
import { ok, type Family } from './family.js';

const config = { permission: 'audit:read' } as const;

export const memoryRoutes: Family<'memory'> = (app, { memory }) => {
  app.get('/api/memory', { schema: api.listMemory, config }, async ({ actor, query }) => {
    const entries = await memory.list(actor, query);
    return ok({ entries, count: entries.length });
  });

  app.get('/api/memory/audit', { schema: api.listMemoryPromotions, config }, async ({ actor, query }) =>
    ok(await memory.promotions(actor, query)),
  );

  app.post('/api/memory/promote', { schema: api.promoteMemory, config }, async ({ actor, body }) =>
    ok({ entry: await memory.promote(actor, body.entryId, body.policy) }),
  );

  app.delete('/api/memory/:entryId', { schema: api.deleteMemory, config }, async ({ actor, params }) => {
    await memory.remove(actor, params.entryId);
    return ok({});
  });
};

import * as api from '../../schemas/generated/agent/strategies.js';
import { ok, type Family } from '../family.js';

export const strategyRoutes: Family<'agent'> = (app, { agent }) => {
  app.post(
    '/api/admin/strategies/reload',
    { schema: api.reloadStrategies, config: { permission: 'runtime:manage' } },
    async ({ actor }) =>
      ok({ strategyIds: await agent.guidance.reload(actor), reloadedAt: new Date().toISOString() }),
  );
};

import * as api from '../../schemas/generated/gates/alerts.js';
import { ok, type Family } from '../family.js';

const reading = { permission: 'report:read' } as const;
const deciding = { permission: 'agent:run' } as const;

export const alertRoutes: Family<'alerts'> = (app, { alerts }) => {
  app.get('/', { schema: api.listAlerts, config: reading }, async ({ actor, query }) =>
    ok(await alerts.list(actor, query)),
  );

  app.get('/:id', { schema: api.getAlert, config: reading }, async ({ actor, params }) =>
    ok({ alert: await alerts.get(actor, params.id) }),
  );

  app.post('/:id/accept', { schema: api.acceptAlert, config: deciding }, async ({ actor, params, body }) =>
    ok({ alert: await alerts.accept(actor, params.id, body.reason) }),
  );

  app.post('/:id/reopen', { schema: api.reopenAlert, config: deciding }, async ({ actor, params }) =>
    ok({ alert: await alerts.reopen(actor, params.id) }),
  );
};

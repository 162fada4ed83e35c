import * as api from '../schemas/generated/windows.js';
import { ok, type Family } from './family.js';

const config = { permission: 'analysis_result:read' } as const;

export const windowRoutes: Family<'windows'> = (app, { windows }) => {
  app.post('/:windowId/heartbeat', { schema: api.beatWindow, config }, async ({ actor, params, body }) =>
    ok(await windows.beat(actor, params.windowId, body)),
  );

  app.get('/active', { schema: api.listActiveWindows, config }, async ({ actor, query }) => {
    const activeWindows = await windows.active(actor, query);
    return ok({ activeWindows, count: activeWindows.length });
  });
};

import * as api from '../schemas/generated/capture.js';
import { proposeTraceConfig } from '../services/capture/core/index.js';
import { ok, type Family } from './family.js';

export const captureRoutes: Family<never> = (app, _services) => {
  app.post(
    '/proposals',
    { schema: api.proposeTraceConfig, config: { permission: 'trace:write' } },
    ({ body }) => ok({ proposal: proposeTraceConfig(body) }),
  );
};

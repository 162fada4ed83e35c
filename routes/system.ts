import * as api from '../schemas/generated/system.js';
import { VERSION } from '../services/platform/package-info.js';
import type { Family } from './family.js';

export const systemRoutes: Family = (app, _services, done) => {
  app.get('/health', { schema: api.getHealth, config: { public: true }, logLevel: 'warn' }, () => ({
    status: 'OK' as const,
    version: VERSION,
  }));
  done();
};

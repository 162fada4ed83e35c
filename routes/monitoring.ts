import * as api from '../schemas/generated/monitoring.js';
import { VERSION } from '../services/platform/package-info.js';
import type { Family } from './family.js';

const PROBE = { config: { public: true }, logLevel: 'warn' } as const;

export const monitoringRoutes: Family<'monitoring'> = (app, { monitoring }) => {
  app.get('/health', { schema: api.getHealth, ...PROBE }, () => ({
    status: 'OK' as const,
    version: VERSION,
  }));

  app.get('/ready', { schema: api.getReadiness, ...PROBE }, async () => {
    await monitoring.requireReady();
    return { status: 'OK' as const };
  });

  // It has a token of its own: the figures are of all tenants, so no tenant's role can grant them.
  app.get('/metrics', { schema: api.getPrometheusMetrics, ...PROBE }, async ({ headers }, reply) => {
    const text = await monitoring.metrics(/^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1]);
    return reply.type('text/plain; version=0.0.4; charset=utf-8').send(text);
  });
};

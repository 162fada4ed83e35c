import * as api from '../schemas/generated/runtime.js';
import { ok, type Family } from './family.js';

const config = { permission: 'runtime:manage' } as const;

export const runtimeRoutes: Family<'runtime' | 'legacyUsage'> = (app, { runtime, legacyUsage }) => {
  app.get('/api/runtime-health', { schema: api.getRuntimeHealth, config }, ({ actor }) =>
    runtime.health(actor),
  );

  app.get('/api/debug', { schema: api.getDebug, config }, async ({ actor }) => ({
    aiCredentialSources: (await runtime.health(actor)).aiEngine.envCredentialSources,
    cwd: actor.isLocal ? process.cwd() : undefined,
    legacyAgentApiUsage: legacyUsage.snapshot(actor),
  }));

  app.get('/api/admin/runtime', { schema: api.getRuntime, config }, async ({ actor }) =>
    ok(await runtime.view(actor)),
  );
};

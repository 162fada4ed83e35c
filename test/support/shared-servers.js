// Servers that the files with no settings of their own use in turn. Each file finds its server empty.
import { startIdentityProvider } from './identity-provider.js';
import { startServer } from './server.js';
import { shared } from './shared.js';
import { eventually, inDatabase, OPERATOR_KEY } from './teams.js';

/** A server remembers which of these exist, so they stay. */
const KEPT = ['tenants', 'workspaces', 'tombstones', 'kysely_migration', 'kysely_migration_lock'];

const LOCK_NOT_AVAILABLE = '55P03';

/** A task of the last file may still be at work, and waiting for its tables one by one could deadlock with it. */
const truncateIfIdle = (server, tables) =>
  inDatabase(server, `DO $$ BEGIN LOCK ${tables} NOWAIT; TRUNCATE ${tables}; END $$`).catch((error) =>
    error.code === LOCK_NOT_AVAILABLE ? false : Promise.reject(error),
  );

async function empty(server) {
  const { runs, analysis, legacyUsage } = server.services;
  for (const run of await inDatabase(server, 'SELECT * FROM runs WHERE completed_at IS NULL'))
    await runs.cancel({ tenantId: run.tenant_id, workspaceId: run.workspace_id }, run);
  const tables = await inDatabase(server, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const emptied = tables.map(({ tablename }) => tablename).filter((name) => !KEPT.includes(name));
  await eventually(() => truncateIfIdle(server, emptied.join(', ')));
  server.stores.removeFiles();
  for (const { id } of await inDatabase(server, 'SELECT DISTINCT tenant_id AS id FROM workspaces')) {
    analysis.engine.unload(
      id,
      analysis.engine.stats(id).loaded.map(({ sha256 }) => sha256),
    );
    legacyUsage.forget(id);
  }
  return server;
}

function inTurn(start) {
  const started = shared(start);
  return async () => empty(await started());
}

/** With an operator key and sign-in, behind a proxy on loopback. `oidc` has the settings of sign-in. */
export async function startTeamServer(t) {
  const oidc = await startIdentityProvider(t);
  const server = await startServer(t, {
    ...oidc,
    SMARTPERFETTO_API_KEY: OPERATOR_KEY,
    SMARTPERFETTO_CORS_ORIGINS: 'https://perf.example/',
    SMARTPERFETTO_TRUSTED_PROXIES: '127.0.0.1',
    SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1',
  });
  return { ...server, oidc };
}

/** Give each test a tenant of its own, since workspaces and their policies stay. */
export const teamServer = inTurn(startTeamServer);

/** In local mode, with the default settings. A test that makes a key ends that mode, and needs a server of its own. */
export const localServer = inTurn((t) => startServer(t, { SMARTPERFETTO_UPDATE_CHECK: 'off' }));

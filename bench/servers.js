import { spawnServer } from '../test/support/server.js';
import { emptyStores } from '../test/support/stores.js';
import { benchClient } from './client.js';

/** Runs `work` against a server in a process of its own. */
export async function withServer(settings, work) {
  const server = await spawnServer(settings);
  return work({ ...server, settings, client: benchClient(server.url) }).finally(() => server.stop());
}

/** The same, on an empty database and data folder. */
export async function withNewServer(settings, work) {
  const stores = await emptyStores();
  return withServer({ ...stores.settings, ...settings }, work).finally(stores.remove);
}

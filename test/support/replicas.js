import { startServerOn } from './server.js';
import { emptyStores } from './stores.js';

/** Two servers on one PostgreSQL database. The embedded one takes only one, which then stands for both. */
export async function startReplicas(t, settings) {
  const stores = await emptyStores();
  const first = await startServerOn(t, stores, settings);
  if (!stores.settings.DATABASE_URL) return [first, first];
  const shared = { ...stores, remove() {} };
  return [first, await startServerOn(t, shared, { ...settings, SMARTPERFETTO_BACKEND_PORT: '0' })];
}

import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SETTINGS } from '../../dist/services/platform/config.js';
import { spawnServer, spawnWorker } from '../support/server.js';
import { OPERATOR_KEY, operatorOf, withNewKey } from '../support/teams.js';
import { startPostgres, startSeaweed, until } from './stores.js';
import { createTraffic } from './traffic.js';

export const METRICS_TOKEN = 'the-metrics-token-of-the-tests';
export const hashOf = (content) => createHash('sha256').update(content).digest('hex');

/** The stores, and ways to start processes, each with a data folder of its own. All of it ends with `t`. */
export async function deploy(t) {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-cluster-'));
  const starts = [];
  const stores = [startPostgres(), startSeaweed()];
  const started = async (promises) =>
    (await Promise.allSettled(promises)).flatMap(({ value }) => value ?? []);
  async function remove() {
    for (const process of await started(starts)) await process.stop('SIGKILL');
    for (const store of await started(stores)) await store.remove();
    rmSync(folder, { recursive: true, force: true });
  }
  const [postgres, seaweed] = await Promise.all(stores).catch(async (error) => {
    await remove();
    throw error;
  });
  t.teardown(remove);

  const common = {
    ...Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, ''])),
    SMARTPERFETTO_BACKEND_PORT: '0',
    SMARTPERFETTO_ENGINE_THREADS: '1',
    SMARTPERFETTO_API_KEY: OPERATOR_KEY,
    SMARTPERFETTO_METRICS_TOKEN: METRICS_TOKEN,
  };
  const starter = (spawn) => async (settings) => {
    const dataDir = settings.SMARTPERFETTO_BACKEND_DATA_DIR ?? mkdtempSync(join(folder, 'data-'));
    starts.push(spawn({ ...common, ...settings, SMARTPERFETTO_BACKEND_DATA_DIR: dataDir }));
    return { ...(await starts.at(-1)), dataDir };
  };
  return {
    postgres,
    seaweed,
    folder,
    common,
    startServer: starter(spawnServer),
    startWorker: starter(spawnWorker),
  };
}

export const TENANT = 'acme-tenant';

/** Two servers that run no jobs, and two workers. They start together, and share only the stores. */
export async function startCluster(t, changes) {
  const { postgres, seaweed, ...deployment } = await deploy(t);
  const settings = {
    ...seaweed.settings,
    DATABASE_URL: await postgres.createDatabase('cluster'),
    SMARTPERFETTO_SERVER_SECRET: randomBytes(32).toString('hex'),
    SMARTPERFETTO_RUN_JOBS: 'false',
    ...changes,
  };
  const startServer = () => deployment.startServer(settings);
  const startWorker = () => deployment.startWorker(settings);
  const everyone = await Promise.all([startServer(), startServer(), startWorker(), startWorker()]);
  const [servers, workers] = [everyone.slice(0, 2), everyone.slice(2)];

  const keys = {};
  for (const use of ['uploads', 'batches', 'streams', 'checks', 'downloads', 'flood'])
    keys[use] = (await withNewKey(servers[0], operatorOf(servers[0], TENANT), { scopes: '*' })).token;
  const traffic = createTraffic(servers, keys);
  return {
    postgres,
    seaweed,
    servers,
    workers,
    startServer,
    startWorker,
    traffic,
    api: (index = 0, key = 'checks') => traffic.clientOf(servers[index], key),
    /** A batch of new traces that cannot end before `release`, however fast the machine: its last result cannot be stored. */
    async startStalledBatch(count) {
      const traces = await traffic.uploadMany(count);
      const last = hashOf(traces.at(-1).content);
      const release = await postgres.lock('cluster', `SELECT FROM blobs WHERE sha256 = '${last}' FOR UPDATE`);
      return Object.assign(await traffic.startBatch(traces), { release });
    },
    holderOf: (id) =>
      until('a worker has the run', () => workers.find(({ logs }) => logs.some(({ runId }) => runId === id))),
  };
}

export const readiness = async (process) => (await process.get('/ready')).body;

export const metricsOf = async (process) =>
  (await process.get('/metrics', { headers: { authorization: `Bearer ${METRICS_TOKEN}` } })).body.toString();

/** The sum over these processes of a metric, given with its labels. */
export async function total(processes, metric) {
  const lines = (await Promise.all(processes.map(metricsOf))).flatMap((text) => text.split('\n'));
  const own = lines.filter((line) => line.startsWith(`tracehound_${metric} `));
  return own.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

export const filesIn = ({ dataDir }, folder) =>
  existsSync(join(dataDir, folder))
    ? readdirSync(join(dataDir, folder), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.name !== 'lock')
        .map(({ name }) => name)
    : [];

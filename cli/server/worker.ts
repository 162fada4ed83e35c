import { buildWorkerApp } from '../../app.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { startServices } from '../../services/start.js';
import { explainStores, listen, loadPlugins, onShutdown } from './lifecycle.js';
import type { ServeOptions } from './serve.js';

export async function worker(options: ServeOptions): Promise<void> {
  const config = loadConfig({
    SMARTPERFETTO_WORKER_PORT: options.port,
    SMARTPERFETTO_BACKEND_HOST: options.host,
    SMARTPERFETTO_BACKEND_DATA_DIR: options.dataDir,
    SMARTPERFETTO_RUN_JOBS: 'true',
  });
  if (!config.databaseUrl) {
    throw new CodedError(
      'invalid_configuration',
      "A worker needs the servers' DATABASE_URL. On the embedded database, the server does the work itself.",
    );
  }
  const services = await startServices(config).catch(explainStores(config));
  const app = buildWorkerApp(services);
  app.addHook('onClose', () => services.close());
  await loadPlugins(app, services);

  onShutdown(config, async (signal) => {
    app.log.info({ signal }, 'shutting down');
    services.monitoring.announceShutdown();
    await services.drain(config.http.shutdownGraceMs);
    await app.close();
  });

  const { workerPort } = config.cluster;
  if (workerPort !== undefined) await listen(app, config.http.host, workerPort);
  app.log.info('Tracehound is waiting for runs');
}

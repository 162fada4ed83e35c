import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { buildApp } from '../../app.js';
import { isLoopbackHost } from '../../plugins/loopback.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { startServices } from '../../services/start.js';
import { explainStores, listen, loadPlugins, onShutdown } from './lifecycle.js';

export interface ServeOptions {
  port?: string;
  host?: string;
  dataDir?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  // On a large machine V8 lets the heap reach four times what is in use before it collects. A large export gets there.
  setFlagsFromString('--heap-growing-percent=50');
  const config = loadConfig({
    SMARTPERFETTO_BACKEND_PORT: options.port,
    SMARTPERFETTO_BACKEND_HOST: options.host,
    SMARTPERFETTO_BACKEND_DATA_DIR: options.dataDir,
  });
  const { host, port, shutdownGraceMs } = config.http;
  if (!config.cluster.runsJobs && !config.databaseUrl) {
    throw new CodedError(
      'invalid_configuration',
      'No worker can reach the embedded database. Set DATABASE_URL, or unset SMARTPERFETTO_RUN_JOBS.',
    );
  }
  const services = await startServices(config).catch(explainStores(config));
  if (!isLoopbackHost(host) && !(await services.access.isTeamMode())) {
    await services.close();
    throw new CodedError(
      'invalid_configuration',
      `Listening on ${host} would let anyone in. Set SMARTPERFETTO_API_KEY, run "tracehound keys create", or listen on 127.0.0.1.`,
    );
  }
  const app = buildApp(services);
  let graceEndsAt = 0;
  // Runs go on until the last request is answered, since a request may be waiting for one.
  app.addHook('onClose', async () => {
    await services.drain(Math.max(0, graceEndsAt - performance.now()));
    await services.close();
  });
  await loadPlugins(app, services);

  // Counted here because Node would also wait for connections on which no request ever came.
  let inProgress = 0;
  app.server.on('request', (_request, response: ServerResponse) => {
    inProgress++;
    response.once('close', () => inProgress--);
  });

  // Requests in progress may finish. Those that outlast the grace period are cut off, which cancels their work.
  onShutdown(config, async (signal) => {
    app.log.info({ signal }, 'shutting down');
    services.monitoring.announceShutdown();
    await sleep(config.cluster.drainDelayMs);
    graceEndsAt = performance.now() + shutdownGraceMs;
    setInterval(() => inProgress === 0 && app.server.closeAllConnections(), 50).unref();
    setTimeout(() => app.server.closeAllConnections(), shutdownGraceMs).unref();
    await app.close();
  });

  await listen(app, host, port);
}

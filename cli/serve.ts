import type { ServerResponse } from 'node:http';
import { buildApp } from '../app.js';
import { isLoopbackHost } from '../plugins/loopback.js';
import { startServices } from '../services/index.js';
import { loadConfig } from '../services/platform/config.js';
import { CodedError, messageOf } from '../services/platform/errors.js';

export interface ServeOptions {
  port?: string;
  host?: string;
  dataDir?: string;
}

export async function serve(options: ServeOptions): Promise<void> {
  const config = loadConfig({
    SMARTPERFETTO_BACKEND_PORT: options.port,
    SMARTPERFETTO_BACKEND_HOST: options.host,
    SMARTPERFETTO_BACKEND_DATA_DIR: options.dataDir,
  });
  const { host, port, shutdownGraceMs } = config.http;
  const services = await startServices(config).catch((error: unknown) => {
    if (error instanceof CodedError) throw error;
    const where = config.databaseUrl ? `DATABASE_URL and ${config.dataDir}` : config.dataDir;
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new CodedError('invalid_configuration', `Could not open the stores: ${cause}. Check ${where}.`);
  });
  if (!isLoopbackHost(host) && !(await services.access.isTeamMode())) {
    await services.close();
    throw new CodedError(
      'invalid_configuration',
      `Listening on ${host} would let anyone in. Set SMARTPERFETTO_API_KEY, run "tracehound keys create", or listen on 127.0.0.1.`,
    );
  }
  const app = buildApp(services);
  app.addHook('onClose', () => services.close());
  await app.ready();

  // Counted here because Node would also wait for connections on which no request ever came.
  let inProgress = 0;
  app.server.on('request', (_request, response: ServerResponse) => {
    inProgress++;
    response.once('close', () => inProgress--);
  });

  // Requests in progress may finish. Those that outlast the grace period are cut off, which cancels their work.
  const stop = (signal: NodeJS.Signals): void => {
    app.log.info({ signal }, 'shutting down');
    setInterval(() => inProgress === 0 && app.server.closeAllConnections(), 50).unref();
    setTimeout(() => app.server.closeAllConnections(), shutdownGraceMs).unref();
    void app.close();
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);

  try {
    await app.listen({
      host,
      port,
      listenTextResolver: (address) => `Tracehound is listening at ${address}`,
    });
  } catch (error) {
    await app.close();
    throw new CodedError('invalid_configuration', `${messageOf(error)}. Choose another --port or --host.`);
  }
}

// What the commands that open the stores share.
import type { FastifyInstance } from 'fastify';
import type { Config } from '../services/platform/config.js';
import { CodedError, messageOf } from '../services/platform/errors.js';
import { Outage } from '../services/platform/outage.js';

/** For `catch`: says which settings to look at. */
export const explainStores =
  ({ databaseUrl, s3, dataDir }: Config) =>
  (thrown: unknown): never => {
    if (thrown instanceof CodedError) throw thrown;
    const error = thrown instanceof Outage ? thrown.cause : thrown;
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    const isBucket = thrown instanceof Outage && thrown.code === 'storage_unavailable';
    const places = isBucket
      ? `the SMARTPERFETTO_S3_ settings, and that their credentials may use ${s3?.bucket}`
      : `${databaseUrl ? 'DATABASE_URL and ' : ''}${dataDir}`;
    throw new CodedError('invalid_configuration', `Could not open the stores: ${cause}. Check ${places}.`);
  };

/** Open stores would keep a process alive that serves nothing, and that no supervisor restarts. */
export async function loadPlugins(app: FastifyInstance, stores: { close(): Promise<void> }): Promise<void> {
  try {
    await app.ready();
  } catch (error) {
    await stores.close();
    throw error;
  }
}

/** Closes the app if it cannot listen. */
export async function listen(app: FastifyInstance, host: string, port: number): Promise<void> {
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

/** Calls `stop` at the first SIGTERM or SIGINT. A wrapper such as npm may send a second. */
export function onShutdown(stop: (signal: NodeJS.Signals) => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  const once = (signal: NodeJS.Signals): void => void (stopping ??= stop(signal));
  process.on('SIGTERM', once).on('SIGINT', once);
}

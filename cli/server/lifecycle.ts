// What the commands that open the stores share.
import type { FastifyInstance } from 'fastify';
import type { Config } from '../../services/platform/config.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { Outage } from '../../services/platform/outage.js';
import { MAX_TIMER_MS } from '../../services/platform/settings/kinds.js';

const CLOSE_WITHIN_MS = 9000;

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

/** A statement that never ends would hold up the closing of the stores. What was committed is safe without it. */
function giveUp(): never {
  console.error('tracehound: The stores did not close in time, so the process ends without them.');
  process.exit(1);
}

/** Calls `stop` at the first SIGTERM or SIGINT. A wrapper such as npm may send a second. */
export function onShutdown({ http, cluster }: Config, stop: (signal: NodeJS.Signals) => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  function once(signal: NodeJS.Signals): void {
    setTimeout(
      giveUp,
      Math.min(cluster.drainDelayMs + http.shutdownGraceMs + CLOSE_WITHIN_MS, MAX_TIMER_MS),
    ).unref();
    stopping ??= stop(signal);
  }
  process.on('SIGTERM', once).on('SIGINT', once);
}

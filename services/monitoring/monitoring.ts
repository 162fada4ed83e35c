import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../platform/config.js';
import { wholeTenant, type Database } from '../platform/db/database.js';
import { CodedError } from '../platform/errors.js';
import { sha256 } from '../platform/hash.js';
import { scrape, type Observed } from './gauges.js';

const ANSWER_WITHIN_MS = 3000;
/** Anybody may ask, so the stores are asked no more often than this. */
const CHECK_EVERY_MS = 1000;

export interface Monitoring {
  /** Throws a 503 that names what is wrong. */
  requireReady(): Promise<void>;
  /** From now on this process is not ready. */
  announceShutdown(): void;
  metrics(token: string | undefined): Promise<string>;
}

/** Undefined if it fails or is slow. */
const promptly = <T>(work: Promise<T>): Promise<T | undefined> =>
  Promise.race([work.catch(() => undefined), sleep(ANSWER_WITHIN_MS, undefined, { ref: false })]);

const digestOf = (text: string): Buffer => Buffer.from(sha256(text));

export function createMonitoring(observed: Observed & { config: Config; db: Database }): Monitoring {
  const { config, db, blobs, queue } = observed;
  const checks = {
    database: () => db.scoped(wholeTenant({ tenantId: '' }), () => Promise.resolve()),
    storage: () => blobs.assertWritable(),
  };
  let isShuttingDown = false;
  let latest: Promise<string[]> | undefined;

  async function findFailing(): Promise<string[]> {
    const failing = Object.entries(checks).map(async ([name, check]) =>
      (await promptly(check().then(() => true))) ? [] : [name],
    );
    const names = (await Promise.all(failing)).flat();
    setTimeout(() => (latest = undefined), CHECK_EVERY_MS).unref();
    return names;
  }

  return {
    announceShutdown: () => void (isShuttingDown = true),

    async requireReady() {
      if (isShuttingDown)
        throw new CodedError('shutting_down', 'This process is shutting down. Use another.');
      const failing = await (latest ??= findFailing());
      if (failing.length === 0) return;
      throw new CodedError('not_ready', `This process cannot use its ${failing.join(' or its ')}.`, {
        retryable: true,
      });
    },

    async metrics(token = '') {
      const { metricsToken } = config.cluster;
      if (!metricsToken)
        throw new CodedError('route_not_found', 'Metrics are off. Set SMARTPERFETTO_METRICS_TOKEN.');
      if (!timingSafeEqual(digestOf(token), digestOf(metricsToken)))
        throw new CodedError('unauthorized', 'Send SMARTPERFETTO_METRICS_TOKEN as "Authorization: Bearer".');
      return scrape(observed, await promptly(queue.load()));
    },
  };
}

import rateLimit, { type CreateRateLimitOptions } from '@fastify/rate-limit';
import type { FastifyPluginAsync, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import type { Config } from '../services/platform/config.js';
import { CodedError } from '../services/platform/errors.js';
import type { CountHits } from '../services/platform/rate-counts/rate-counts.js';
import { sharedStore } from './rate-limit-store.js';

declare module 'fastify' {
  interface FastifyInstance {
    /** Each throws a 429 past its limit. */
    limits: {
      /** `who` is a credential, or by default the caller's address. */
      countRequest(request: FastifyRequest, who?: string): Promise<void>;
      countFailure(request: FastifyRequest): Promise<void>;
      requireFewFailures(request: FastifyRequest): Promise<void>;
    };
  }
}

const TRACKED_CALLERS = 100_000;

/** Without `countHits` there is one server, and it counts in memory. */
const plugin: FastifyPluginAsync<Config['access'] & { countHits?: CountHits }> = async (
  app,
  { requestsPerMinute, failuresPerMinute, countHits },
) => {
  const store = countHits && sharedStore(countHits);
  await app.register(rateLimit, { global: false, timeWindow: 60_000, cache: TRACKED_CALLERS, store });
  const named = (options: CreateRateLimitOptions & { nameSpace: string }) => app.createRateLimit(options);
  const callers = new WeakMap<FastifyRequest, string>();
  const byCredential = named({
    nameSpace: 'credential',
    max: requestsPerMinute,
    keyGenerator: (request) => callers.get(request) ?? '',
  });
  const byAddress = named({ nameSpace: 'address', max: requestsPerMinute });
  const failures = named({ nameSpace: 'failures', max: failuresPerMinute });

  function enforce(limit: Awaited<ReturnType<typeof failures>>, what: string): void {
    if (limit.isAllowed || !limit.isExceeded) return;
    throw new CodedError(
      'rate_limited',
      `The limit is ${limit.max} ${what} a minute. Try again in ${limit.ttlInSeconds} s.`,
      {
        retryable: true,
        retryAfterSeconds: limit.ttlInSeconds,
      },
    );
  }

  app.decorate('limits', {
    async countRequest(request, who) {
      if (who) callers.set(request, who);
      enforce(await (who ? byCredential : byAddress)(request), 'requests');
    },
    countFailure: async (request) => enforce(await failures(request), 'failed sign-ins'),
    requireFewFailures: async (request) =>
      enforce(await failures(request, { increment: false }), 'failed sign-ins'),
  });
};

export const rateLimits: typeof plugin = fp(plugin);

import type { FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { requestSeconds } from '../services/platform/counters.js';

/** A route is labelled by its pattern, since its path holds a tenant's ids. */
export const requestMetrics: FastifyPluginCallback = fp((app) => {
  app.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, next) => {
    requestSeconds.observe(
      { method, route: routeOptions.url ?? 'none', status: statusCode },
      elapsedTime / 1000,
    );
    next();
  });
});

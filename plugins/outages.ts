import type { FastifyInstance } from 'fastify';
import { Outage } from '../services/platform/outage.js';

/** Makes the routes of `scope` say that a store is away, or full. What it throws goes to the app's error handler. */
export function explainOutages(scope: FastifyInstance): void {
  scope.setErrorHandler((error, request) => {
    if (!(error instanceof Outage)) throw error;
    request.log.warn({ err: error }, 'request failed');
    throw error.toCoded();
  });
}

import type { FastifyRequest } from 'fastify';
import { routeNotFound } from '../../plugins/errors.js';
import { deprecate } from '../../plugins/workspace.js';
import { CodedError } from '../../services/platform/errors.js';
import type { Family } from '../family.js';

const BASE = '/api/agent';
const ROOT = `${BASE}/v1`;
const ANALYZE = `${ROOT}/analyze`;

function reject(request: FastifyRequest): never {
  const tail = request.url.split('?')[0]?.slice(BASE.length) ?? '';
  if (/^\/v1(\/|$)/.test(tail)) throw routeNotFound(request);
  const successor = tail.startsWith('/llm') ? ANALYZE : ROOT + tail;
  const message = `${BASE} is gone. Use ${ROOT}.`;
  throw new CodedError('legacy_agent_api', message, {
    message,
    migration: { successor, root: ROOT, analyze: ANALYZE },
  });
}

/** The agent's paths from before /v1. No operation lives here, so the contract has none. */
export const legacyAgentRoutes: Family = (app, _services) => {
  deprecate(app, BASE, ROOT);
  for (const url of [BASE, `${BASE}/*`]) {
    // Before the body is read, since the answer is the same whatever it holds.
    app.route({
      method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      url,
      config: { permission: [] },
      preParsing: reject,
      handler: reject,
    });
  }
};

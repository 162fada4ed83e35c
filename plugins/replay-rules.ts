// What the replay preview API asks of a request before anything else looks at it.
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { CodedError, hasCode } from '../services/platform/errors.js';
import { isReading } from './credentials.js';
import { routeNotFound, sendError } from './errors.js';
import { isLoopbackHost, isLoopbackUrl } from './loopback.js';

const FILE_POLICY = "frame-ancestors 'self'; object-src 'none'; base-uri 'none'";

function requireOwnMachine({ headers, socket, protocol }: FastifyRequest): void {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  const isLocal =
    /^[^/@?#\\]+$/.test(host) &&
    isLoopbackUrl(`http://${host}`) &&
    isLoopbackHost(socket.remoteAddress ?? '');
  const ownOrigin = `${protocol}://${host}`;
  if (isLocal && ['same-origin', 'none'].includes(site) && (origin ?? ownOrigin) === ownOrigin) return;
  throw new CodedError(
    'forbidden',
    "This path answers only the server's own machine, as localhost, and no other site's page. From elsewhere use /api/workspaces/:workspaceId/replay/previews.",
  );
}

export function applyReplayRules(
  scope: FastifyInstance,
  { isLoopbackOnly, requireEnabled }: { isLoopbackOnly: boolean; requireEnabled: () => void },
): void {
  function admit(request: FastifyRequest): void {
    if (isLoopbackOnly) requireOwnMachine(request);
    if (!isReading(request) && request.headers['x-agentprov-export'] !== '1')
      throw new CodedError('forbidden', 'Send the header "X-AgentProv-Export: 1".');
    requireEnabled();
  }

  scope.addHook('onRequest', (request, _reply, next) => {
    admit(request);
    if (
      request.method === 'POST' &&
      !/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')
    )
      throw new CodedError('unsupported_media_type', 'Send the body with "Content-Type: application/json".');
    next();
  });

  // So that a file path of any depth meets the same rules and gets the same headers.
  if (isLoopbackOnly)
    scope.setNotFoundHandler((request) => {
      throw routeNotFound(request);
    });

  scope.setErrorHandler((error: FastifyError, request, reply) => {
    let refusal: Error = error;
    if (hasCode(error, 'body_too_large'))
      refusal = new CodedError('invalid_request', 'The body is over 1 MiB. Exclude fewer records by id.');
    try {
      // Authentication runs before this scope's hooks, yet on the loopback path their refusal comes first.
      if (isLoopbackOnly) admit(request);
    } catch (earlier) {
      refusal = earlier as Error;
    }
    sendError(refusal, request, reply);
  });

  scope.addHook('onSend', (request, reply, payload, next) => {
    reply.header('cross-origin-resource-policy', 'same-origin');
    if (request.routeOptions.url?.includes('/files/')) reply.header('content-security-policy', FILE_POLICY);
    next(null, payload);
  });
}

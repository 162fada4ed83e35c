import type { FastifyError, FastifyPluginCallback, FastifyReply, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError } from '../services/platform/errors.js';

const USUAL_WAIT_SECONDS = 5;

export const routeNotFound = ({ method }: FastifyRequest): CodedError =>
  new CodedError('route_not_found', `There is no ${method} route at this path. /docs lists the routes.`);

/** Fastify's own refusals carry a status and a message that is safe to show. Anything else is ours to hide. */
function toCoded(error: Error & Partial<FastifyError>): CodedError {
  if (error instanceof CodedError) return error;
  const { statusCode = 500, message } = error;
  if (statusCode === 415) {
    return new CodedError('unsupported_media_type', 'Send the body with "Content-Type: application/json".');
  }
  if (statusCode < 500) return new CodedError('invalid_request', message);
  return new CodedError('unhandled_error', 'The server failed. Its log has the cause under this request id.');
}

/** Logs what is ours to mend, and sets the reply's status and headers. The body is the caller's to send. */
export function beginError(error: Error, request: FastifyRequest, reply: FastifyReply): CodedError {
  const coded = toCoded(error);
  const { code, fields, status } = coded;
  if (code === 'unhandled_error') request.log.error({ err: error }, 'request failed');
  if (code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  if (status === 429) reply.header('retry-after', fields.retryAfterSeconds ?? USUAL_WAIT_SECONDS);
  reply.code(status).header('x-request-id', request.id);
  return coded;
}

export function sendError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const { code, message, fields } = beginError(error, request, reply);
  reply
    .type('application/json')
    .send({ success: false, code, error: message, requestId: request.id, ...fields });
}

export const errors: FastifyPluginCallback = fp((app) => {
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request) => {
    throw routeNotFound(request);
  });
});

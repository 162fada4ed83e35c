import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError } from '../services/platform/errors.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Aborts when the caller hangs up before the reply or loses access, so that work for nobody stops. */
    abandoned: AbortSignal;
    abandon(reason: Error): void;
  }
}

const ID_HEADERS = ['x-request-id', 'x-correlation-id', 'x-amzn-trace-id'];

export function requestId({ headers }: IncomingMessage): string {
  const given = ID_HEADERS.map((name) => String(headers[name] ?? '').replaceAll(/[^\w.:-]/g, '')).find(
    Boolean,
  );
  return given?.slice(0, 128) ?? `req-${Date.now()}-${randomBytes(4).toString('hex')}`;
}

export const requestContext: FastifyPluginCallback = fp((app) => {
  app.decorateRequest('abandoned');
  app.decorateRequest('abandon');
  app.addHook('onRequest', (request, reply, next) => {
    const controller = new AbortController();
    request.abandoned = controller.signal;
    request.abandon = (reason) => controller.abort(reason);
    reply.raw.once('close', () => {
      if (!reply.raw.writableFinished) controller.abort(new CodedError('cancelled', 'The caller hung up.'));
    });
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    next();
  });
});

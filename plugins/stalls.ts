// Ends requests whose caller has stopped sending or reading. One that keeps moving may take as long as it likes.
import type { FastifyPluginCallback } from 'fastify';
import fp from 'fastify-plugin';
import { CodedError } from '../services/platform/errors.js';

export const stalls: FastifyPluginCallback<{ timeoutMs: number }> = fp<{ timeoutMs: number }>(
  (app, { timeoutMs }, done) => {
    app.addHook('onRequest', (request, reply, next) => {
      const { socket } = request.raw;
      // A paused socket is waiting for us, not we for it.
      const isOwedBody = (): boolean => !request.raw.complete && !socket.isPaused();

      reply.raw.setTimeout(timeoutMs, () => {
        if (!isOwedBody() && socket.writableLength === 0) return void socket.setTimeout(timeoutMs);
        if (reply.raw.headersSent) return void socket.destroy();
        reply.raw.once('close', () => request.raw.destroy(new Error('the body stalled')));
        const advice = `No part of the body arrived for ${timeoutMs} ms. Send the request again.`;
        reply.header('connection', 'close').send(new CodedError('request_timeout', advice));
      });
      // After an early refusal Node would wait for the rest of the body as long as for a next request.
      reply.raw.once('finish', () => {
        if (!request.raw.complete) socket.setTimeout(timeoutMs);
      });
      next();
    });
    done();
  },
);

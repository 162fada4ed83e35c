// Keeps a slow reply's connection from falling silent, which a proxy or load balancer would take for a dead server.
import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';

const HEADERS = {
  'content-type': 'application/json',
  'preference-applied': 'heartbeat',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/** With `Prefer: heartbeat`, a slow POST gets 202, a line end at each beat, and then its own `{status, body}`. */
export const heartbeats: FastifyPluginCallback<{ everyMs: number }> = fp<{ everyMs: number }>(
  (app, { everyMs }, done) => {
    const beating = new WeakSet<FastifyRequest>();
    const timers = new WeakMap<FastifyRequest, NodeJS.Timeout>();

    app.addHook('preHandler', (request, reply, next) => {
      const { raw } = reply;
      const isAsked = /(^|,)\s*heartbeat\s*([,;]|$)/i.test(String(request.headers.prefer));
      if (!isAsked || request.method !== 'POST') return next();
      const timer = setInterval(() => {
        // While the body arrives the connection is not silent, and a proxy may stop sending it once we answer.
        if (!request.raw.complete || (raw.headersSent && !beating.has(request))) return;
        const { statusCode } = raw;
        // A page on another origin can read nothing without the headers that earlier hooks have set.
        if (!raw.headersSent)
          raw.writeHead(202, {
            ...(reply.getHeaders() as OutgoingHttpHeaders),
            ...HEADERS,
            'x-request-id': request.id,
          });
        // The route may already have chosen its own.
        raw.statusCode = statusCode;
        beating.add(request);
        raw.write('\n');
      }, everyMs);
      timers.set(request, timer);
      raw.once('close', () => clearInterval(timer));
      next();
    });

    app.addHook('onSend', (request, reply, payload, next) => {
      clearInterval(timers.get(request));
      if (!beating.has(request)) return next(null, payload);
      const isJson = typeof payload === 'string' && String(reply.getHeader('content-type')).includes('json');
      reply.raw.end(`{"status":${reply.statusCode},"body":${isJson ? payload : 'null'}}`);
    });
    done();
  },
);

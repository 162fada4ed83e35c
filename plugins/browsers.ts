import cookie from '@fastify/cookie';
import cors from '@fastify/cors';
import type { FastifyPluginAsync } from 'fastify';
import fp from 'fastify-plugin';
import type { Config } from '../services/platform/config.js';

const EXPOSED = [
  'content-disposition',
  'content-range',
  'deprecation',
  'etag',
  'link',
  'location',
  'preference-applied',
  'retry-after',
  'sunset',
  'x-request-id',
];

/** Cookies, CORS for the configured origins, and the headers that tell a browser what it must not do. */
const plugin: FastifyPluginAsync<Config['access']> = async (app, { origins, serverSecret }) => {
  await app.register(cookie, { secret: serverSecret });
  if (origins.length > 0) {
    await app.register(cors, {
      origin: origins,
      credentials: true,
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: EXPOSED,
      strictPreflight: false,
      maxAge: 600,
    });
  }

  const framers = ['frame-ancestors', "'self'", ...origins].join(' ');
  app.addHook('onSend', (request, reply, payload, next) => {
    const isApi = request.url.startsWith('/api/');
    const policy = reply.getHeader('content-security-policy') ?? (isApi ? "default-src 'none'" : undefined);
    reply.headers({
      'content-security-policy': [policy, framers].filter(Boolean).join('; '),
      'referrer-policy': reply.getHeader('referrer-policy') ?? 'no-referrer',
    });
    if (isApi && !reply.hasHeader('cache-control')) reply.header('cache-control', 'no-store');
    if (request.protocol === 'https') reply.header('strict-transport-security', 'max-age=31536000');
    next(null, payload);
  });
};

export const browsers: typeof plugin = fp(plugin);

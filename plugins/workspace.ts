import type { FastifyInstance, FastifyPluginCallback } from 'fastify';
import type { LegacyUsage } from '../services/runtime/index.js';

declare module 'fastify' {
  interface FastifyInstance {
    legacyUsage: LegacyUsage;
  }
}

const SUNSET = 'Wed, 30 Jun 2027 00:00:00 GMT';

/** Marks every reply of a scope as deprecated, and counts its callers. */
export function deprecate(scope: FastifyInstance, legacy: string, successor: string): void {
  scope.addHook('onSend', (request, reply, payload, next) => {
    reply.headers({
      deprecation: 'true',
      sunset: SUNSET,
      link: `<${successor}>; rel="successor-version"`,
      warning: `299 - "${legacy} is deprecated. Use ${successor}."`,
    });
    const { actor, method, routeOptions, headers } = request;
    if (actor)
      scope.legacyUsage.count(actor, {
        method,
        path: routeOptions.url ?? legacy,
        caller: headers['user-agent'] ?? 'unknown',
      });
    next(null, payload);
  });
}

/** Mounts a family on its workspace path and, marked as deprecated, on its legacy path if it has one. */
export function mountInWorkspace<Options extends object>(
  app: FastifyInstance,
  { name, legacy }: { name: string; legacy?: string },
  family: FastifyPluginCallback<Options>,
  options: Options,
): void {
  const successor = `/api/workspaces/:workspaceId/${name}`;
  const mount = (scope: FastifyInstance, prefix: string): void =>
    void scope.register(family, { ...options, prefix });

  mount(app, successor);
  if (!legacy) return;
  app.register((scope) => {
    deprecate(scope, legacy, successor);
    mount(scope, legacy);
  });
}

import type { FastifyInstance, FastifyPluginCallback } from 'fastify';

const SUNSET = 'Wed, 30 Jun 2027 00:00:00 GMT';

/** Mounts a family on its workspace path and, marked as deprecated, on its legacy path if it has one. */
export function mountInWorkspace<Options extends object>(
  app: FastifyInstance,
  { name, legacy }: { name: string; legacy?: string },
  family: FastifyPluginCallback<Options>,
  options: Options,
): void {
  const successor = `/api/workspaces/:workspaceId/${name}`;
  const mount = (scope: FastifyInstance, prefix: string): void =>
    void scope.register((mounted, _options, done) => family(mounted, options, done), { prefix });

  mount(app, successor);
  if (!legacy) return;
  app.register((scope, _options, done) => {
    scope.addHook('onSend', (_request, reply, payload, next) => {
      reply.headers({
        deprecation: 'true',
        sunset: SUNSET,
        link: `<${successor}>; rel="successor-version"`,
        warning: `299 - "${legacy} is deprecated. Use ${successor}."`,
      });
      next(null, payload);
    });
    mount(scope, legacy);
    done();
  });
}

import type { FastifyPluginCallback, FastifyRequest, RouteOptions } from 'fastify';
import fp from 'fastify-plugin';
import {
  requirePermission,
  type Access,
  type Actor,
  type Claims,
  type Permission,
} from '../services/access/index.js';
import { CodedError } from '../services/platform/errors.js';
import { isLoopbackUrl } from './loopback.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** What the caller needs. Any one of a list will do. */
    permission?: Permission | Permission[];
    public?: true;
  }
  interface FastifyRequest {
    actor: Actor;
  }
}

function claimsOf({ headers, params }: FastifyRequest): Claims {
  const header = (name: string): string | undefined => headers[name]?.toString() || undefined;
  return {
    key: /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? header('x-api-key'),
    tenantId: header('x-tenant-id'),
    workspaceId: (params as { workspaceId?: string }).workspaceId ?? header('x-workspace-id'),
  };
}

/** With no credential to check, this keeps out web pages: by DNS rebinding, or by a cross-site form. */
function requireLocalCaller({ headers: { host = '', origin } }: FastifyRequest): void {
  if (isLoopbackUrl(`http://${host}`) && (origin === undefined || isLoopbackUrl(origin))) return;
  throw new CodedError(
    'forbidden',
    'Without a key, this server answers only a loopback Host and Origin. Call it as localhost, or set SMARTPERFETTO_API_KEY.',
  );
}

export const auth: FastifyPluginCallback<{ access: Access }> = fp<{ access: Access }>(
  (app, { access }, done) => {
    const routes: RouteOptions[] = [];
    app.addHook('onRoute', (route) => void routes.push(route));
    app.addHook('onReady', (ready) => {
      const unguarded = routes.find(({ config }) => !config?.permission && !config?.public);
      ready(
        unguarded &&
          new Error(`${String(unguarded.method)} ${unguarded.url} has no permission and is not public.`),
      );
    });

    app.decorateRequest('actor');
    app.addHook('onRequest', (request, _reply, next) => {
      const { permission } = request.routeOptions.config;
      if (permission) {
        if (!access.teamMode) requireLocalCaller(request);
        request.actor = access.authenticate(claimsOf(request));
        requirePermission(request.actor, ...[permission].flat());
      }
      next();
    });
    done();
  },
);

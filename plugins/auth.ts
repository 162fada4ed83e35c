import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import fp from 'fastify-plugin';
import {
  can,
  LOCAL_USER,
  requirePermission,
  unauthorized,
  type Access,
  type Actor,
  type Claims,
  type Credential,
  type Permission,
  type Sessions,
} from '../services/access/index.js';
import { CodedError, hasCode } from '../services/platform/errors.js';
import { isReading, originOf, pageProofOf, tokenOf } from './credentials.js';
import { routeNotFound } from './errors.js';
import { requestWatcher } from './lapses.js';
import { isLoopbackHost, isLoopbackUrl } from './loopback.js';
import { operationOf } from './operations.js';
import { needsLiveTenant } from './winding-down.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** What the caller needs. Any one of a list will do, and an empty list asks only for a credential. */
    permission?: Permission | Permission[];
    public?: true;
    /** A caller without the permission gets 404. */
    concealed?: true;
    /** The route is about a workspace's settings, not its data, and this parameter names it. */
    administers?: string;
    /** The route's own plugin checks the CSRF token, which comes in a form. */
    takesForm?: true;
  }
  interface FastifyInstance {
    /** Throws a 401 unless the token is a live key or session, and a 429 after too many that were not. */
    identify(request: FastifyRequest, token: string): Promise<Credential>;
  }
  interface FastifyRequest {
    actor: Actor;
  }
}

function claimsOf(request: FastifyRequest): Claims {
  const header = (name: string): string | undefined => request.headers[name]?.toString() || undefined;
  const { administers } = request.routeOptions.config;
  const named = { ...(request.query as object), ...(request.params as object) } as Partial<
    Record<string, string | string[]>
  >;
  return {
    wishes: { tenantId: header('x-tenant-id'), workspaceId: header('x-workspace-id') },
    workspaceId: named[administers ?? 'workspaceId']?.toString(),
    isAdministering: administers !== undefined,
    isWriting: !isReading(request),
    origin: originOf(request),
  };
}

interface Options {
  access: Access;
  sessions: Sessions;
  origins: string[];
}

export const auth: FastifyPluginCallback<Options> = fp<Options>(
  (app, { access, sessions, origins }, done) => {
    app.addHook('onReady', (ready) => {
      const unguarded = app.knownRoutes.find(
        ({ method, config }) => method !== 'OPTIONS' && !config?.permission && !config?.public,
      );
      ready(
        unguarded &&
          new Error(`${String(unguarded.method)} ${unguarded.url} has no permission and is not public.`),
      );
    });

    /** With no credential to check, this keeps out web pages: by DNS rebinding, or by a cross-site form. */
    function localUser({ headers: { host = '', origin }, socket }: FastifyRequest): Credential {
      const isOwnPage = origin === undefined || isLoopbackUrl(origin) || origins.includes(origin);
      if (isOwnPage && isLoopbackUrl(`http://${host}`) && isLoopbackHost(socket.remoteAddress ?? ''))
        return LOCAL_USER;
      throw new CodedError(
        'forbidden',
        'Without a key, this server answers only a loopback Host and Origin. Call it as localhost, or set SMARTPERFETTO_API_KEY.',
      );
    }

    app.decorate('identify', async (request: FastifyRequest, token: string) => {
      const credential = await access.identify(token).catch(async (error: unknown) => {
        if (hasCode(error, 'unauthorized')) await app.limits.countFailure(request);
        throw error;
      });
      // Only the operator key is chosen by a person, and so can be guessed. The others keep
      // working, or one stale key would lock out everybody behind its address.
      if (credential.reference.startsWith('operator:')) await app.limits.requireFewFailures(request);
      return credential;
    });

    async function teamMember(request: FastifyRequest): Promise<Credential> {
      const { token, isCookie } = tokenOf(request);
      if (!token) throw unauthorized('No credential was sent');
      const credential = await app.identify(request, token);
      if (isCookie && !isReading(request) && !request.routeOptions.config.takesForm)
        sessions.requireOwnPage(token, pageProofOf(request));
      await app.limits.countRequest(request, credential.id === 'session' ? credential.userId : credential.id);
      return credential;
    }

    const watch = requestWatcher(app, access.lapses);
    app.decorateRequest('actor');
    app.addHook('onRequest', async (request, reply) => {
      const { permission, concealed } = request.routeOptions.config;
      if (!permission) return;
      const credential = (await access.isTeamMode()) ? await teamMember(request) : localUser(request);
      const actor = await access.actorOf(credential, claimsOf(request));
      const wanted = [permission].flat();
      if (concealed && !wanted.some((one) => can(actor, one))) throw routeNotFound(request);
      requirePermission(actor, ...wanted);
      const { method, url } = operationOf(request);
      if (!isReading(request) && needsLiveTenant(method, url)) await access.requireLiveTenant(actor);
      request.actor = actor;
      watch(reply, wanted);
    });
    done();
  },
);

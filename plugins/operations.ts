// A page of the console stands for an operation of the API, and is guarded and audited as that operation is.
import type { FastifyPluginCallback, FastifyRequest, RouteOptions } from 'fastify';
import fp from 'fastify-plugin';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The id of the operation whose permission this route takes. */
    standsFor?: string;
  }
  interface FastifyInstance {
    /** Every route so far. */
    knownRoutes: RouteOptions[];
    /** Throws if no route serves it yet. */
    routeOf(operationId: string): RouteOptions;
  }
}

export function operationOf({ server, method, routeOptions }: FastifyRequest): {
  method: string;
  url: string;
  id?: string;
} {
  const { url = '', schema, config } = routeOptions;
  if (!config.standsFor) return { method, url, id: schema?.operationId };
  const route = server.routeOf(config.standsFor);
  return { method: String(route.method), url: route.url, id: config.standsFor };
}

export const operations: FastifyPluginCallback = fp((app) => {
  const byId = new Map<string, RouteOptions>();
  app.decorate('knownRoutes', []);
  app.decorate('routeOf', (operationId: string) => {
    const route = byId.get(operationId);
    if (!route) throw new Error(`No route serves the operation ${operationId}.`);
    return route;
  });

  app.addHook('onRoute', (route) => {
    app.knownRoutes.push(route);
    const id = route.schema?.operationId;
    if (id && !byId.has(id)) byId.set(id, route);
    if (!route.config?.standsFor) return;
    const { permission, concealed, administers } = app.routeOf(route.config.standsFor).config ?? {};
    route.config = { ...route.config, permission, concealed, administers: administers && 'workspaceId' };
  });
});

import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { FastifyRequest } from 'fastify';
import { serveTunnel, websockets } from '../plugins/websockets.js';
import * as api from '../schemas/generated/viewers.js';
import { CodedError } from '../services/platform/errors.js';
import { CAPABILITY_PREFIX, type Priority, type Tunnel } from '../services/viewers/index.js';
import { ok, type Family } from './family.js';

const PROTOBUF = 'application/x-protobuf';
const PRIORITIES: Priority[] = ['p0', 'p1', 'p2'];

export const windowIdIn = (headers: IncomingHttpHeaders): string | undefined =>
  headers['x-window-id']?.toString().slice(0, 200) || undefined;

function priorityOf(headers: IncomingHttpHeaders, fallback: Priority = 'p0'): Priority {
  const given = headers['x-smartperfetto-query-priority']?.toString().toLowerCase() || fallback;
  const priority = PRIORITIES.find((known) => known === given);
  if (priority) return priority;
  throw new CodedError('invalid_request', 'X-SmartPerfetto-Query-Priority must be p0, p1 or p2.');
}

const rpcRoutes: Family<'viewers'> = (app, { viewers }) => {
  // Perfetto's clients label these bodies in several ways, or not at all. A Blob is opaque to the checks on JSON.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    '*',
    async (request: FastifyRequest, payload: IncomingMessage) =>
      new Blob([new Uint8Array(await request.readBytes(payload))]),
  );

  app.post(
    '/api/tp/:leaseId/status',
    { schema: api.getViewerStatus, config: { permission: 'trace:read' } },
    async ({ actor, params, abandoned }, reply) =>
      reply.type(PROTOBUF).send(await viewers.status(actor, params.leaseId, abandoned)),
  );

  app.post(
    '/api/tp/:leaseId/query',
    { schema: api.queryViewer, config: { permission: 'trace:read' } },
    async ({ actor, params, query, headers, body, abandoned }, reply) => {
      const args = new Uint8Array(body instanceof Blob ? await body.arrayBuffer() : []);
      const request = { args, priority: priorityOf(headers, query.priority) };
      return reply.type(PROTOBUF).send(await viewers.query(actor, params.leaseId, request, abandoned));
    },
  );
};

const socketRoute: Family<'viewers'> = (app, { viewers }) => {
  const tunnels = new WeakMap<FastifyRequest, Tunnel>();
  app.route({
    method: 'GET',
    url: '/api/tp/:leaseId/websocket',
    schema: api.connectViewer,
    // The capability authorises it, before the upgrade, so that a refusal has an HTTP status.
    config: { public: true },
    async preHandler(request, reply) {
      const offered = request.headers['sec-websocket-protocol']?.split(/ *, */);
      const capability = offered?.find((name) => name.startsWith(CAPABILITY_PREFIX)) ?? '';
      const gone = new AbortController();
      const leave = (): void => gone.abort(new CodedError('cancelled', 'The caller hung up.'));
      if (request.socket.destroyed) leave();
      (request.ws ? request.socket : reply.raw).once('close', leave);
      tunnels.set(request, await viewers.connect(capability, request.params.leaseId, gone.signal));
    },
    handler: (_request, reply) => reply.send(),
    wsHandler: (socket, request) => serveTunnel(socket, tunnels.get(request) as Tunnel, request.log),
  });
};

export const viewerRoutes: Family<'viewers' | 'config'> = (app, { viewers, config }) => {
  app.register(rpcRoutes, { viewers });
  app.register(websockets, {
    path: /^\/api\/tp\/[\w-]{1,200}\/websocket\/?(\?|$)/,
    protocolPrefix: CAPABILITY_PREFIX,
    maxMessageBytes: config.http.bodyLimitBytes,
  });
  app.register(socketRoute, { viewers });
  app.addHook('onClose', viewers.watchHolders());

  app.post(
    '/api/tp/:leaseId/heartbeat',
    { schema: api.keepViewer, config: { permission: 'trace:read' } },
    async ({ actor, params, body, headers }) => {
      const holder = { windowId: windowIdIn(headers), visibility: body.visibility };
      return ok({
        action: 'heartbeat' as const,
        ...(await viewers.heartbeat(actor, params.leaseId, holder)),
      });
    },
  );

  app.post(
    '/api/tp/:leaseId/drain',
    { schema: api.drainViewer, config: { permission: 'runtime:manage' } },
    async ({ actor, params, body }) => ok(await viewers.drain(actor, params.leaseId, body.reason)),
  );

  app.post(
    '/api/tp/:leaseId/restart',
    { schema: api.restartViewer, config: { permission: 'runtime:manage' } },
    async ({ actor, params, body }) => ok(await viewers.restart(actor, params.leaseId, body.reason)),
  );
};

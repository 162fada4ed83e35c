import { sendDownload } from '../plugins/downloads.js';
import { requirePermission } from '../services/access/index.js';
import { refuseAs } from '../services/platform/validation.js';
import { parseTags } from '../services/traces/index.js';
import * as api from '../schemas/generated/traces.js';
import { ok, type Family } from './family.js';
import { windowIdIn } from './viewers.js';

const reading = { permission: 'trace:read' } as const;
const writing = { permission: 'trace:write' } as const;

export const traceRoutes: Family<'traces' | 'loadedTraces' | 'viewers'> = (
  app,
  { traces, loadedTraces, viewers },
) => {
  app.post('/upload', { schema: api.uploadTrace, config: writing }, async (request) => {
    const fields = new URLSearchParams();
    const tags = (): string[] => fields.getAll('tag').concat(request.query.tag ?? []);
    return ok({
      trace: await traces.upload(request.actor, request.traceUpload(fields), request.abandoned, tags),
    });
  });

  app.get(
    '/',
    {
      schema: api.listTraces,
      config: reading,
      schemaErrorFormatter: refuseAs('INVALID_TRACE_LIST_PAGE'),
    },
    ({ actor, query }) => traces.list(actor, query, { tags: parseTags(query.tag) }),
  );

  app.get('/health', { schema: api.getTraceHealth, config: reading }, async ({ actor }) => ({
    available: await traces.isAvailable(actor),
    version: '1.0' as const,
    timestamp: new Date().toISOString(),
  }));

  app.get('/stats', { schema: api.getTraceStats, config: reading }, async ({ actor }) =>
    ok({ stats: { ...(await loadedTraces.stats(actor)), leases: await viewers.list(actor) } }),
  );

  app.post(
    '/cleanup',
    { schema: api.cleanUpTraces, config: { permission: 'trace:delete_any', concealed: true } },
    async ({ actor }) =>
      ok({
        message: 'Idle traces were unloaded. Their files are kept.',
        releasedLeaseIds: await viewers.cleanUp(actor),
        ...(await loadedTraces.unload(actor)),
      }),
  );

  app.post(
    '/register-rpc',
    { schema: api.registerTraceProcessor, config: writing },
    async ({ actor, body, abandoned }) => {
      const port = Number(body.port);
      const traceId = await traces.registerRpc(actor, { port, name: body.traceName }, abandoned);
      return ok({ traceId, port, message: 'SQL and Skills now work on this trace id.' });
    },
  );

  app.get('/:id', { schema: api.getTrace, config: reading }, async ({ actor, params, query }) =>
    ok({ trace: await viewers.traceOf(actor, params.id, query.sessionId) }),
  );

  app.patch('/:id', { schema: api.tagTrace, config: writing }, async ({ actor, params, body }) => {
    // The reply is the whole record.
    requirePermission(actor, 'trace:read');
    await traces.tag(actor, [params.id], body.tags);
    return ok({ trace: await traces.get(actor, params.id) });
  });

  app.post(
    '/:id/viewer',
    { schema: api.openViewer, config: reading },
    async ({ actor, params, body, headers, abandoned }) => {
      const viewer = { sessionId: body.sessionId, windowId: windowIdIn(headers) };
      return ok({ trace: await viewers.open(actor, params.id, viewer, abandoned) });
    },
  );

  app.delete(
    '/:id',
    { schema: api.deleteTrace, config: { permission: ['trace:delete_own', 'trace:delete_any'] } },
    async ({ actor, params }) => {
      await traces.remove(actor, params.id);
      return ok({ message: 'The trace was deleted.' });
    },
  );

  app.get(
    '/:id/file',
    { schema: api.downloadTrace, config: { permission: ['trace:download', 'trace:read'] } },
    async ({ actor, params }, reply) => sendDownload(reply, await traces.open(actor, params.id)),
  );
};

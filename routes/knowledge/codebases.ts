import type { FastifyRequest } from 'fastify';
import { isLoopbackHost, isLoopbackUrl } from '../../plugins/loopback.js';
import * as api from '../../schemas/generated/knowledge/codebases.js';
import type { Caller } from '../../services/knowledge/index.js';
import { ok, type Family } from '../family.js';

const read = { permission: 'codebase:read' } as const;
const manage = { permission: 'codebase:manage' } as const;

export const codebaseRoutes: Family<'knowledge' | 'config'> = (app, { knowledge, config }) => {
  const { codebases, chunks, picker } = knowledge;
  const callerOf = ({ socket, headers }: Pick<FastifyRequest, 'socket' | 'headers'>): Caller => ({
    isLoopbackListener: isLoopbackHost(config.http.host),
    // A reverse proxy makes every peer look local.
    isLoopbackRequest:
      isLoopbackHost(socket.remoteAddress ?? '') && !headers.forwarded && !headers['x-forwarded-for'],
    hasLoopbackOrigin: isLoopbackUrl(headers.origin ?? ''),
  });

  app.get('/', { schema: api.listCodebases, config: read }, async ({ actor }) =>
    ok(await codebases.list(actor)),
  );

  app.get('/directory-picker', { schema: api.getDirectoryPicker, config: read }, (request) =>
    ok({ capability: picker.capability(request.actor, callerOf(request)) }),
  );

  app.post('/directory-picker', { schema: api.pickDirectory, config: manage }, async (request) =>
    ok(await picker.pick(request.actor, callerOf(request))),
  );

  app.post('/preview', { schema: api.previewCodebase, config: manage }, async (request) =>
    ok({ preview: await codebases.preview(request.actor, request.body, callerOf(request)) }),
  );

  app.post('/register', { schema: api.registerCodebase, config: manage }, async (request) =>
    ok(await codebases.register(request.actor, request.body, callerOf(request))),
  );

  app.get('/:id', { schema: api.getCodebase, config: read }, async ({ actor, params }) =>
    ok({ codebase: await codebases.get(actor, params.id) }),
  );

  app.delete('/:id', { schema: api.deleteCodebase, config: manage }, async ({ actor, params }) =>
    ok(await codebases.remove(actor, params.id)),
  );

  app.post('/:id/reindex', { schema: api.reindexCodebase, config: manage }, async ({ actor, params, body }) =>
    ok({ result: await codebases.reindex(actor, params.id, body) }),
  );

  app.get(
    '/:id/symbols',
    { schema: api.resolveCodebaseSymbol, config: read },
    async ({ actor, params, query }) => ok({ result: await chunks.symbols(actor, params.id, query) }),
  );

  app.get(
    '/:id/excerpt',
    { schema: api.getCodebaseExcerpt, config: read },
    async ({ actor, params, query }) => ok({ excerpt: await chunks.excerpt(actor, params.id, query) }),
  );

  app.get('/:id/audit', { schema: api.auditCodebase, config: read }, async ({ actor, params }) =>
    ok({ audit: await codebases.audit(actor, params.id) }),
  );

  app.patch(
    '/:id/consent',
    { schema: api.setCodebaseConsent, config: manage },
    async ({ actor, params, body }) =>
      ok({ codebase: await codebases.setConsent(actor, params.id, body.sendToProvider) }),
  );
};

import * as api from '../../schemas/generated/knowledge/search.js';
import { refuseAs } from '../../services/platform/validation.js';
import { ok, type Family } from '../family.js';
import { codebaseRoutes } from './codebases.js';
import { wikiRoutes } from './wikis.js';

const config = { permission: 'codebase:read' } as const;

export const knowledgeRoutes: Family<'knowledge' | 'config'> = (app, services) => {
  const { chunks } = services.knowledge;
  app.register(codebaseRoutes, { ...services, prefix: '/api/rag/codebases' });
  app.register(wikiRoutes, { ...services, prefix: '/api/rag/android-internals' });

  app.get('/api/rag/stats', { schema: api.getRagStats, config }, async ({ actor }) =>
    ok({ stats: await chunks.stats(actor) }),
  );

  app.get('/api/rag/chunks/:chunkId', { schema: api.getRagChunk, config }, async ({ actor, params }) =>
    ok({ chunk: await chunks.get(actor, params.chunkId) }),
  );

  app.delete(
    '/api/rag/chunks/:chunkId',
    { schema: api.deleteRagChunk, config: { permission: 'codebase:admin' } },
    async ({ actor, params }) => {
      await chunks.remove(actor, params.chunkId);
      return ok({});
    },
  );

  app.post(
    '/api/rag/search',
    { schema: api.searchRag, config, schemaErrorFormatter: refuseAs('invalid_rag_search_input') },
    async ({ actor, body }) => ok({ result: await chunks.search(actor, body) }),
  );
};

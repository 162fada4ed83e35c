import * as api from '../../schemas/generated/knowledge/wikis.js';
import { ok, type Family } from '../family.js';

const read = { permission: 'codebase:read' } as const;
const manage = { permission: 'codebase:manage' } as const;

export const wikiRoutes: Family<'knowledge'> = (app, { knowledge: { wikis } }) => {
  app.post('/preview', { schema: api.previewWiki, config: read }, async ({ body }) =>
    ok({ preview: await wikis.preview(body.rootPath) }),
  );

  app.get('/sources', { schema: api.listWikis, config: read }, async ({ actor }) =>
    ok({ sources: await wikis.list(actor) }),
  );

  app.post('/sources', { schema: api.registerWiki, config: manage }, async ({ actor, body }) =>
    ok({ source: await wikis.register(actor, body) }),
  );

  app.post('/sources/:id/reindex', { schema: api.reindexWiki, config: manage }, async ({ actor, params }) =>
    ok({ result: await wikis.reindex(actor, params.id) }),
  );

  app.get('/sources/:id/audit', { schema: api.auditWiki, config: read }, async ({ actor, params }) =>
    ok({ audit: await wikis.audit(actor, params.id) }),
  );

  app.patch(
    '/sources/:id/consent',
    { schema: api.setWikiConsent, config: manage },
    async ({ actor, params, body }) =>
      ok({ source: await wikis.setConsent(actor, params.id, body.sendToProvider) }),
  );

  app.delete(
    '/sources/:id/index',
    { schema: api.clearWikiIndex, config: manage },
    async ({ actor, params }) => ok(await wikis.clearIndex(actor, params.id)),
  );
};

import { sendList } from '../plugins/lists.js';
import * as api from '../schemas/generated/cases.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'report:read' } as const;
const changing = { permission: 'agent:run' } as const;

export const caseRoutes: Family<'cases'> = (app, { cases }) => {
  app.post('/api/cases', { schema: api.saveCase, config: changing }, async ({ actor, body }, reply) =>
    reply.code(201).send(ok({ case: await cases.save(actor, body) })),
  );

  app.get('/api/cases', { schema: api.listCases, config: reading }, async ({ actor, query }, reply) =>
    sendList(reply, 'cases', await cases.list(actor, query)),
  );

  app.get('/api/cases/:caseId', { schema: api.getCase, config: reading }, async ({ actor, params }) =>
    ok({ case: await cases.get(actor, params.caseId) }),
  );

  app.delete(
    '/api/cases/:caseId',
    { schema: api.deleteCase, config: changing },
    async ({ actor, params }) => {
      await cases.remove(actor, params.caseId);
      return ok({});
    },
  );

  app.post(
    '/api/cases/:caseId/publish',
    { schema: api.publishCase, config: changing },
    async ({ actor, params, body }) => ok({ case: await cases.publish(actor, params.caseId, body.reviewer) }),
  );

  app.post(
    '/api/cases/:caseId/archive',
    { schema: api.archiveCase, config: changing },
    async ({ actor, params, body }) => ok({ case: await cases.archive(actor, params.caseId, body.reason) }),
  );

  app.post(
    '/api/cases/edges',
    { schema: api.saveCaseEdge, config: changing },
    async ({ actor, body }, reply) => reply.code(201).send(ok({ edge: await cases.edges.save(actor, body) })),
  );

  app.get('/api/cases/edges', { schema: api.listCaseEdges, config: reading }, async ({ actor }, reply) =>
    sendList(reply, 'edges', await cases.edges.list(actor)),
  );

  app.get(
    '/api/cases/edges/:id',
    { schema: api.listRelatedCases, config: reading },
    async ({ actor, params, query }) => {
      const related = await cases.edges.related(actor, params.id, query.direction);
      return ok({ related, count: related.length });
    },
  );

  app.delete(
    '/api/cases/edges/:id',
    { schema: api.deleteCaseEdge, config: changing },
    async ({ actor, params }) => {
      await cases.edges.remove(actor, params.id);
      return ok({});
    },
  );
};

import { sendText } from '../plugins/downloads.js';
import { acceptIfAsync, preferencesOf } from '../plugins/long-requests.js';
import * as api from '../schemas/generated/queries.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'report:read' } as const;
const running = { permission: 'agent:run' } as const;

export const queryRoutes: Family<'queries'> = (app, { queries }) => {
  app.post('/', { schema: api.createQuery, config: running }, async (request, reply) => {
    const query = await queries.create(request.actor, request.body, preferencesOf(request));
    acceptIfAsync(reply, query.id);
    return ok({ query });
  });

  app.get('/', { schema: api.listQueries, config: reading }, async ({ actor, query }) =>
    ok(await queries.list(actor, query)),
  );

  app.get(
    '/:id',
    { schema: api.getQuery, config: reading },
    async ({ actor, params: { id }, query }, reply) =>
      query.format === 'csv'
        ? sendText(reply, await queries.csv(actor, id), `${id}.csv`)
        : ok({ query: await queries.get(actor, id, query.limit) }),
  );

  app.get('/:id/stream', { schema: api.streamQuery, config: reading }, async ({ actor, params }, reply) =>
    reply.sendEvents(await queries.follow(actor, params.id)),
  );

  app.post('/:id/cancel', { schema: api.cancelQuery, config: running }, async ({ actor, params }) =>
    ok({ query: await queries.cancel(actor, params.id) }),
  );
};

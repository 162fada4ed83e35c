import { sendText } from '../../plugins/downloads.js';
import { acceptIfAsync, preferencesOf } from '../../plugins/long-requests.js';
import * as api from '../../schemas/generated/gates/gates.js';
import { ok, type Family } from '../family.js';

const reading = { permission: 'report:read' } as const;
const running = { permission: 'agent:run' } as const;
const EXTENSIONS = { html: undefined, markdown: 'md', junit: 'xml' };

export const gateRoutes: Family<'gates'> = (app, { gates }) => {
  app.post('/', { schema: api.createGate, config: running }, async (request, reply) => {
    const gate = await gates.create(request.actor, request.body, preferencesOf(request));
    acceptIfAsync(reply.code(201), gate.id);
    return ok({ gate });
  });

  app.get('/', { schema: api.listGates, config: reading }, async ({ actor, query }) =>
    ok(await gates.list(actor, query)),
  );

  app.get('/:id', { schema: api.getGate, config: reading }, async ({ actor, params, abandoned }) =>
    ok({ gate: await gates.get(actor, params.id, abandoned) }),
  );

  app.get(
    '/:id/report',
    { schema: api.getGateReport, config: reading },
    async ({ actor, params: { id }, query: { format }, abandoned }, reply) =>
      sendText(
        reply,
        await gates.report(actor, id, format, abandoned),
        EXTENSIONS[format] && `${id}.${EXTENSIONS[format]}`,
      ),
  );

  app.get('/:id/stream', { schema: api.streamGate, config: reading }, async ({ actor, params }, reply) =>
    reply.sendEvents(await gates.follow(actor, params.id)),
  );

  app.post('/:id/cancel', { schema: api.cancelGate, config: running }, async ({ actor, params }) =>
    ok({ gate: await gates.cancel(actor, params.id) }),
  );
};

import type { FastifyRequest } from 'fastify';
import { sendText } from '../plugins/downloads.js';
import * as api from '../schemas/generated/comparisons.js';
import { trimmed } from '../services/comparisons/index.js';
import { ok, type Family } from './family.js';

const reading = { permission: 'comparison:read' } as const;
const creating = { permission: 'comparison:create' } as const;

const significantOnly = ({ query, body }: FastifyRequest): boolean =>
  [query, body].some((part) =>
    /^(true|1)$/.test(String((part as { significantOnly?: string | boolean } | undefined)?.significantOnly)),
  );

const present = (request: FastifyRequest, comparison: api.Comparison) => ({
  comparison: trimmed(comparison, significantOnly(request)),
});

export const comparisonRoutes: Family<'comparisons'> = (app, { comparisons }) => {
  app.post('/', { schema: api.createComparison, config: creating }, async (request, reply) =>
    reply.code(201).send(ok(present(request, await comparisons.create(request.actor, request.body)))),
  );

  app.get('/:comparisonId', { schema: api.getComparison, config: reading }, async (request) =>
    ok(present(request, await comparisons.get(request.actor, request.params.comparisonId))),
  );

  app.patch('/:comparisonId/baseline', { schema: api.changeBaseline, config: creating }, async (request) =>
    ok(
      present(
        request,
        await comparisons.changeBaseline(request.actor, request.params.comparisonId, request.body),
      ),
    ),
  );

  app.get(
    '/:comparisonId/stream',
    { schema: api.streamComparison, config: reading },
    async (request, reply) =>
      reply.sendEvents(await comparisons.follow(request.actor, request.params.comparisonId), ({ data }) =>
        'comparison' in data ? present(request, data.comparison) : data,
      ),
  );

  app.get(
    '/:comparisonId/report/export',
    { schema: api.exportComparison, config: reading },
    async (request, reply) => {
      const id = request.params.comparisonId;
      return sendText(
        reply,
        await comparisons.page(request.actor, id, significantOnly(request)),
        `smartperfetto-comparison-${id}.html`,
      );
    },
  );
};

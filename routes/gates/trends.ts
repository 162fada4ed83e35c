import { sendText } from '../../plugins/downloads.js';
import * as api from '../../schemas/generated/gates/trends.js';
import { trendPage } from '../../services/gates/core/index.js';
import { ok, type Family } from '../family.js';

export const trendRoutes: Family<'builds'> = (app, { builds }) => {
  app.get(
    '/',
    { schema: api.getTrend, config: { permission: 'report:read' } },
    async ({ actor, query, abandoned }, reply) => {
      const { trend } = await builds.trend(actor, query, abandoned);
      if (query.format === 'json') return ok({ trend });
      await sendText(reply, trendPage(trend));
    },
  );
};

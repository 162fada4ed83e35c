import * as api from '../schemas/generated/external-issues.js';
import { ok, type Family } from './family.js';

const config = { permission: 'agent:run' } as const;

export const externalIssueRoutes: Family<'externalIssues'> = (app, { externalIssues }) => {
  app.post(
    '/:sessionId/external-issue/opportunity',
    { schema: api.findIssueOpportunity, config },
    async ({ actor, params, body }) =>
      ok({ opportunity: await externalIssues.opportunity(actor, params.sessionId, body) }),
  );

  app.post(
    '/:sessionId/external-issue/review',
    { schema: api.reviewIssue, config },
    async ({ actor, params, body }) => ok(await externalIssues.review(actor, params.sessionId, body)),
  );

  app.post(
    '/:sessionId/external-issue/draft',
    { schema: api.draftIssue, config },
    async ({ actor, params, body }) =>
      ok({ draft: await externalIssues.draft(actor, params.sessionId, body) }),
  );
};

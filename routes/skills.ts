import * as api from '../schemas/generated/skills.js';
import type { Family } from './family.js';

export const skillRoutes: Family<'skills'> = (app, { skills }) => {
  app.get(
    '/api/skills',
    { schema: api.listSkills, config: { permission: 'trace:read' } },
    async ({ actor }) => {
      const listed = await skills.list(actor);
      return { skills: listed, count: listed.length };
    },
  );

  app.get(
    '/api/skills/:skillId',
    { schema: api.getSkill, config: { permission: 'trace:read' } },
    ({ actor, params }) => skills.describe(actor, params.skillId),
  );

  app.post(
    '/api/skills/execute/:skillId',
    { schema: api.executeSkill, config: { permission: 'trace:read' } },
    ({ actor, params, body, abandoned }) =>
      skills.execute(actor, { ...body, skillId: params.skillId }, abandoned),
  );

  app.post(
    '/api/skills/analyze',
    { schema: api.analyzeWithSkill, config: { permission: 'trace:read' } },
    ({ actor, body, abandoned }) => skills.answer(actor, body, abandoned),
  );

  app.post(
    '/api/skills/detect-intent',
    { schema: api.detectIntent, config: { permission: 'trace:read' } },
    ({ actor, body }) => skills.detectIntent(actor, body.question),
  );

  app.post(
    '/api/skills/detect-vendor',
    { schema: api.detectVendor, config: { permission: 'trace:read' } },
    ({ actor, body, abandoned }) => skills.detectVendor(actor, body.traceId, abandoned),
  );
};

import * as api from '../schemas/generated/skills.js';
import type { Family } from './family.js';

const reading = { permission: 'trace:read' } as const;

export const skillRoutes: Family<'skills'> = (app, { skills }) => {
  app.get('/api/skills', { schema: api.listSkills, config: reading }, async ({ actor }) => {
    const listed = await skills.list(actor);
    return { skills: listed, count: listed.length };
  });

  app.get('/api/skills/:skillId', { schema: api.getSkill, config: reading }, ({ actor, params }) =>
    skills.describe(actor, params.skillId),
  );

  app.post(
    '/api/skills/execute/:skillId',
    { schema: api.executeSkill, config: reading },
    ({ actor, params, body, abandoned }) =>
      skills.execute(actor, { ...body, skillId: params.skillId }, abandoned),
  );

  app.post(
    '/api/skills/analyze',
    { schema: api.analyzeWithSkill, config: reading },
    ({ actor, body, abandoned }) => skills.answer(actor, body, abandoned),
  );

  app.post('/api/skills/detect-intent', { schema: api.detectIntent, config: reading }, ({ actor, body }) =>
    skills.detectIntent(actor, body.question),
  );

  app.post(
    '/api/skills/detect-vendor',
    { schema: api.detectVendor, config: reading },
    ({ actor, body, abandoned }) => skills.detectVendor(actor, body.traceId, abandoned),
  );
};

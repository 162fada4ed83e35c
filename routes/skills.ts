import * as api from '../schemas/generated/skills.js';
import type { Family } from './family.js';

export const skillRoutes: Family<'skills'> = (app, { skills }, done) => {
  app.get('/api/skills', { schema: api.listSkills, config: { permission: 'trace:read' } }, ({ actor }) => {
    const listed = skills.list(actor);
    return { skills: listed, count: listed.length };
  });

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
  done();
};

import * as api from '../../schemas/generated/skill-library/custom-skills.js';
import { ok, type Family } from '../family.js';

const BASE = '/api/admin/skills';
const config = { permission: 'runtime:manage' } as const;

export const customSkillRoutes: Family<'skillLibrary'> = (app, { skillLibrary: { custom } }) => {
  app.get(BASE, { schema: api.listAdminSkills, config }, async ({ actor }) => {
    const skills = await custom.list(actor);
    return { skills, count: skills.length };
  });

  app.post(BASE, { schema: api.createSkill, config }, async ({ actor, body }, reply) =>
    reply.code(201).send(await custom.create(actor, body)),
  );

  app.post(`${BASE}/validate`, { schema: api.validateSkill, config }, ({ actor, body }) =>
    custom.validate(actor, body),
  );

  app.post(`${BASE}/reload`, { schema: api.reloadSkills, config }, async ({ actor }) =>
    ok(await custom.reload(actor)),
  );

  app.get(`${BASE}/:skillId`, { schema: api.getAdminSkill, config }, ({ actor, params }) =>
    custom.get(actor, params.skillId),
  );

  app.put(`${BASE}/:skillId`, { schema: api.replaceSkill, config }, ({ actor, params, body }) =>
    custom.replace(actor, params.skillId, body),
  );

  app.delete(`${BASE}/:skillId`, { schema: api.deleteSkill, config }, ({ actor, params }) =>
    custom.remove(actor, params.skillId),
  );
};

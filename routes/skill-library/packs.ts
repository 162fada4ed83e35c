import * as api from '../../schemas/generated/skill-library/packs.js';
import { ok, type Family } from '../family.js';

const config = { permission: 'runtime:manage' } as const;

export const skillPackRoutes: Family<'skillLibrary'> = (app, { skillLibrary: { packs } }) => {
  app.get('/', { schema: api.listSkillPacks, config }, async ({ actor }) =>
    ok({ skillPacks: await packs.list(actor) }),
  );

  app.post('/preview', { schema: api.previewSkillPack, config }, async ({ actor, body }) => {
    const preview = await packs.preview(actor, body.sourcePath);
    return { success: preview.success, preview };
  });

  app.post('/install', { schema: api.installSkillPack, config }, async ({ actor, body }) =>
    ok({ skillPack: await packs.install(actor, body.sourcePath) }),
  );

  app.patch('/:packId', { schema: api.switchSkillPack, config }, async ({ actor, params, body }) =>
    ok({ skillPack: await packs.setEnabled(actor, params.packId, body.enabled) }),
  );

  app.delete('/:packId', { schema: api.removeSkillPack, config }, async ({ actor, params }) =>
    ok({ skillPack: await packs.remove(actor, params.packId) }),
  );
};

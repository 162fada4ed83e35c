import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { WORKSPACE } from '../support/runs.js';
import { query, skill } from '../support/skill-files.js';
import { succeed } from '../support/teams.js';
import { SECRET } from '../support/world.js';

const ADMIN = '/api/admin/skills';
const INSTALL = `${WORKSPACE}/skill-packs/install`;
const MANIFEST = 'smartperfetto-skill-pack.json';

const root = mkdtempSync(join(tmpdir(), 'tracehound-packs-'));
export const settings = { SMARTPERFETTO_SKILL_PACK_ROOTS: root };

function fileOf(name, word) {
  const fields = {
    meta: { display_name: word, description: word },
    triggers: { keywords: ['quokka'] },
    steps: [query('word', `SELECT '${word}' AS word`)],
  };
  const [[path, yaml]] = Object.entries(skill(name, fields));
  return { path, yaml };
}

/** The example pack, which anyone may install, and one that only the owner does. */
function writePacks() {
  const [example, own] = [join(root, 'example'), join(root, 'own')];
  cpSync(new URL('../../examples/skill-pack', import.meta.url), example, { recursive: true });
  const { path, yaml } = fileOf('packed', SECRET);
  mkdirSync(dirname(join(own, path)), { recursive: true });
  writeFileSync(join(own, path), yaml);
  const sha256 = createHash('sha256').update(yaml).digest('hex');
  const manifest = {
    ...JSON.parse(readFileSync(join(example, MANIFEST))),
    packId: 'own',
    name: SECRET,
    assets: [{ kind: 'skill', path, sha256, sizeBytes: Buffer.byteLength(yaml) }],
  };
  writeFileSync(join(own, MANIFEST), JSON.stringify(manifest));
  return { example, own };
}

export default async function rows({ t, owner }) {
  t.teardown(() => rmSync(root, { recursive: true }));
  const packs = writePacks();
  let made = 0;
  async function newSkill() {
    const skillId = `custom_${made++}`;
    const { yaml } = fileOf(skillId, SECRET);
    await succeed(owner.post(ADMIN, { yaml }));
    return { params: { skillId }, json: { yaml } };
  }
  const unsavedSkill = async () => ({ json: { yaml: fileOf(`custom_${made++}`, 'plain').yaml } });
  async function ownPack() {
    await succeed(owner.post(INSTALL, { sourcePath: packs.own }));
    return { params: { packId: 'own' } };
  }
  const custom = await newSkill();
  await ownPack();

  const viewer = { role: 'viewer' };
  const admin = { role: 'workspace_admin' };
  return {
    // It is a Skill of the library that others must not find.
    getSkill: { ...viewer, names: true, params: custom.params },
    listAdminSkills: admin,
    getAdminSkill: { ...admin, names: true, params: custom.params },
    createSkill: { ...admin, fresh: unsavedSkill },
    validateSkill: { ...admin, fresh: unsavedSkill },
    replaceSkill: { ...admin, names: true, ...custom },
    deleteSkill: { ...admin, names: true, fresh: async () => ({ params: (await newSkill()).params }) },
    reloadSkills: admin,

    listSkillPacks: admin,
    previewSkillPack: { ...admin, json: { sourcePath: packs.example } },
    installSkillPack: { ...admin, json: { sourcePath: packs.example } },
    switchSkillPack: { ...admin, names: true, json: { enabled: false }, fresh: ownPack },
    removeSkillPack: { ...admin, names: true, fresh: ownPack },
  };
}

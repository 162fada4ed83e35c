import { list, setting, type Values } from './kinds.js';

export const SETTINGS = {
  SMARTPERFETTO_SKILL_PACK_ROOTS: setting(
    list,
    undefined,
    'The folders from which Skill packs may be installed in team mode.',
  ),
};

export interface SkillsConfig {
  skillPacks: { roots: string[] };
}

export const configOf = (values: Values<typeof SETTINGS>): SkillsConfig => ({
  skillPacks: { roots: values.SMARTPERFETTO_SKILL_PACK_ROOTS ?? [] },
});

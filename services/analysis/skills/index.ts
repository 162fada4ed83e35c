export { MANIFEST_NAME } from '../packs/manifest.js';
export {
  draftPack,
  MAX_LIBRARY_BYTES,
  previewPack,
  readPack,
  toSourceFile,
  type Pack,
} from '../packs/pack.js';
export { brief } from './briefing.js';
export { SKILL_PATH } from './built-ins.js';
export { Catalog, isSkillFile, keyOf, toCatalogFile, type CatalogFile } from './catalog.js';
export type { Skill } from './definition.js';
export { matchIntent, requiredInputs, type IntentMatch } from './intent.js';
export type { SkillFile } from './parse.js';
export { describeSkill, listSkill, presentRun, toAnalysed, type Analysed } from './present.js';
export type { SkillResult } from './result.js';
export { checkAddition, checkReferences, parseFiles, type Verdict } from './vet.js';
export { MAX_SOURCE_LENGTH } from './yaml-file.js';

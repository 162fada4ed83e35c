import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { CodedError } from '../../platform/errors.js';
import { sha256 } from '../../platform/hash.js';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';
import type { SqlPackage } from '../engine/calls.js';
import { parseSkill, type SkillFile, type SourceFile } from './parse.js';
import { sharedInputsIn } from './shared-inputs.js';

export const SKILL_PATH = /([^/]+)\.skill\.ya?ml$/i;
export const FRAGMENT_PATH = /^fragments\/[^/]+\.sql$/i;

export interface Shelves {
  skills: Map<string, () => SkillFile>;
  fragments: Map<string, () => SourceFile>;
  /** `sql/` as the PerfettoSQL package `tracehound`, whose modules Skills and free SQL can include. */
  sqlPackage: () => SqlPackage;
}

/** Where the build keeps what it parsed from these texts. A Skill that was edited since, or is a release's, has nothing there. */
export const preparedPath = (source: string, sharedInputs: string): string =>
  packagePath('dist/skills', `${sha256(sharedInputs + source)}.json`);

/** A file is named after its Skill, so it is read only when that Skill is wanted, and once for the process. */
export function shelvesOf(paths: string[], textOf: (path: string) => string): Shelves {
  const toModule = (path: string) => ({ name: `tracehound.${basename(path, '.sql')}`, sql: textOf(path) });
  const modules = paths.filter((path) => path.startsWith('sql/')).sort();
  const sqlPackage = once(() => ({ name: 'tracehound', modules: modules.map(toModule) }));
  const inputsText = once(() => (paths.includes('inputs.yaml') ? textOf('inputs.yaml') : ''));
  const inputs = sharedInputsIn(inputsText);
  function parsed(file: SourceFile): SkillFile {
    const prepared = preparedPath(file.source, inputsText());
    if (!existsSync(prepared)) return parseSkill(file, inputs);
    return { ...(JSON.parse(readFileSync(prepared, 'utf8')) as SkillFile), ...file };
  }
  const shelves: Shelves = { skills: new Map(), fragments: new Map(), sqlPackage };
  for (const path of paths.toSorted()) {
    const read = (): SourceFile => ({ path, source: textOf(path) });
    if (FRAGMENT_PATH.test(path)) shelves.fragments.set(path, once(read));
    const id = SKILL_PATH.exec(path)?.[1];
    if (id === undefined) continue;
    if (shelves.skills.has(id)) throw new CodedError('invalid_skill', `${path}: "${id}" is already defined.`);
    const parse = (): SkillFile => {
      const file = parsed(read());
      if (file.skill.name === id) return file;
      throw new CodedError('invalid_skill', `${path}: a built-in Skill's name must be that of its file.`);
    };
    shelves.skills.set(id, once(parse));
  }
  return shelves;
}

export const builtIns: () => Shelves = once(() => {
  const folder = packagePath('skills');
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const paths = entries.map((entry) => entry.replaceAll(sep, '/'));
  return shelvesOf(paths, (path) => readFileSync(join(folder, path), 'utf8'));
});

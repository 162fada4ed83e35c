import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { CodedError } from '../../platform/errors.js';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';
import type { SqlPackage } from '../engine/calls.js';
import type { OverviewRule } from './definition.js';
import { parseSkill, type SkillFile, type SourceFile } from './parse.js';
import { sharedInputsIn } from './shared-inputs.js';

export const SKILL_PATH = /([^/]+)\.skill\.ya?ml$/i;
export const FRAGMENT_PATH = /^fragments\/[^/]+\.sql$/i;
const OVERVIEW_LINE = /^auto_run:(.*)$/m;

export interface Shelves {
  skills: Map<string, () => SkillFile>;
  fragments: Map<string, () => SourceFile>;
  /** Each Skill's `auto_run`, read from its one line, since parsing every file takes longer than a launch's analysis. */
  overviews: Map<string, () => OverviewRule | undefined>;
  /** `sql/` as the PerfettoSQL package `tracehound`, whose modules Skills and free SQL can include. */
  sqlPackage: () => SqlPackage;
}

/** A file is named after its Skill, so it is parsed only when that Skill is wanted, and once for the process. */
export function shelvesOf(paths: string[], textOf: (path: string) => string): Shelves {
  const toModule = (path: string) => ({ name: `tracehound.${basename(path, '.sql')}`, sql: textOf(path) });
  const modules = paths.filter((path) => path.startsWith('sql/')).sort();
  const sqlPackage = once(() => ({ name: 'tracehound', modules: modules.map(toModule) }));
  const inputs = sharedInputsIn(() => textOf('inputs.yaml'));
  const shelves: Shelves = { skills: new Map(), fragments: new Map(), overviews: new Map(), sqlPackage };
  for (const path of paths.toSorted()) {
    const read = (): SourceFile => ({ path, source: textOf(path) });
    if (FRAGMENT_PATH.test(path)) shelves.fragments.set(path, once(read));
    const id = SKILL_PATH.exec(path)?.[1];
    if (id === undefined) continue;
    if (shelves.skills.has(id)) throw new CodedError('invalid_skill', `${path}: "${id}" is already defined.`);
    const parse = (): SkillFile => {
      const file = parseSkill(read(), inputs);
      if (file.skill.name === id) return file;
      throw new CodedError('invalid_skill', `${path}: a built-in Skill's name must be that of its file.`);
    };
    shelves.skills.set(id, once(parse));
    const overview = () => parseYaml(OVERVIEW_LINE.exec(read().source)?.[1] ?? '') as OverviewRule | null;
    shelves.overviews.set(
      id,
      once(() => overview() ?? undefined),
    );
  }
  return shelves;
}

export const builtIns: () => Shelves = once(() => {
  const folder = packagePath('skills');
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const paths = entries.map((entry) => entry.replaceAll(sep, '/'));
  return shelvesOf(paths, (path) => readFileSync(join(folder, path), 'utf8'));
});

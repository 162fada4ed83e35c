import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { CodedError } from '../../platform/errors.js';
import { once } from '../../platform/once.js';
import { packagePath } from '../../platform/package-info.js';
import type { OverviewRule } from './definition.js';
import { parseSkill, type SkillFile, type SourceFile } from './parse.js';

export const SKILL_PATH = /([^/]+)\.skill\.ya?ml$/i;
export const FRAGMENT_PATH = /^fragments\/[^/]+\.sql$/i;
const OVERVIEW_LINE = /^overview:(.*)$/m;

export interface Shelves {
  skills: Map<string, () => SkillFile>;
  fragments: Map<string, () => SourceFile>;
  /** Each Skill's `overview`, read from its one line, since parsing every file takes longer than a launch's analysis. */
  overviews: Map<string, () => OverviewRule | undefined>;
}

/** A file is named after its Skill, so it is parsed only when that Skill is wanted, and once for the process. */
export const builtIns: () => Shelves = once(() => {
  const folder = packagePath('skills');
  const shelves: Shelves = { skills: new Map(), fragments: new Map(), overviews: new Map() };
  for (const entry of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const path = entry.replaceAll(sep, '/');
    const read = (): SourceFile => ({ path, source: readFileSync(join(folder, path), 'utf8') });
    if (FRAGMENT_PATH.test(path)) shelves.fragments.set(path, once(read));
    const id = SKILL_PATH.exec(path)?.[1];
    if (id === undefined) continue;
    if (shelves.skills.has(id)) throw new CodedError('invalid_skill', `${path}: "${id}" is already defined.`);
    const parse = (): SkillFile => {
      const file = parseSkill(read());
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
});

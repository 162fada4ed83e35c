import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { CodedError } from '../../platform/errors.js';
import { fingerprint } from '../../platform/hash.js';
import { packagePath } from '../../platform/package-info.js';
import type { SqlPackage } from '../engine/processor.js';
import { allSteps, type Skill } from './definition.js';
import { parseSkill } from './parse.js';

/** The Skills and fragments that a run can name. */
export class Catalog {
  readonly #skills = new Map<string, Skill>();
  readonly #fragments = new Map<string, string>();
  readonly #builtIn: Set<string>;
  readonly #fingerprints = new Map<string, string>();

  /** The built-in content, and any further files by their path in a pack, such as `fragments/x.sql`. */
  constructor(extraFiles: Record<string, string> = {}) {
    const folder = packagePath('skills');
    for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
      this.#add(path.replaceAll(sep, '/'), () => readFileSync(join(folder, path), 'utf8'));
    }
    this.#builtIn = new Set(this.#skills.keys());
    for (const [path, source] of Object.entries(extraFiles)) this.#add(path, () => source);
    for (const skill of this.all()) this.#fingerprint(skill, []);
  }

  all(): Skill[] {
    return [...this.#skills.values()];
  }

  get(id: string): Skill {
    const skill = this.#skills.get(id);
    if (skill) return skill;
    throw new CodedError(
      'skill_not_found',
      `There is no Skill "${id}". There are: ${[...this.#skills.keys()].join(', ')}.`,
    );
  }

  isBuiltIn(skill: Skill): boolean {
    return this.#builtIn.has(skill.name);
  }

  fragment(key: string): string {
    const sql = this.#fragments.get(key);
    if (sql === undefined) throw new CodedError('invalid_skill', `There is no fragment "${key}".`);
    return sql;
  }

  /** Changes whenever the Skill, one of its fragments or a Skill that it calls does. */
  fingerprint(skill: Skill): string {
    return this.#fingerprint(skill, []);
  }

  #fingerprint(skill: Skill, callers: string[]): string {
    const chain = [...callers, skill.name];
    if (callers.includes(skill.name))
      throw new CodedError('invalid_skill', `A Skill calls itself: ${chain.join(' > ')}.`);
    let hash = this.#fingerprints.get(skill.name);
    if (!hash) {
      const parts = allSteps(skill.steps).map((step) => {
        const child = this.#skills.get(step.skill ?? step.item_skill ?? '');
        return [
          child && this.#fingerprint(child, chain),
          step.sql_fragments?.map((key) => this.fragment(key)),
        ];
      });
      hash = fingerprint([skill, parts]);
      this.#fingerprints.set(skill.name, hash);
    }
    return hash;
  }

  #add(path: string, read: () => string): void {
    const put = <T>(map: Map<string, T>, key: string, value: T): void => {
      if (map.has(key)) throw new CodedError('invalid_skill', `${path}: "${key}" is already defined.`);
      map.set(key, value);
    };
    if (/^fragments\/.+\.sql$/i.test(path)) put(this.#fragments, path, read().trim());
    if (/\.skill\.ya?ml$/i.test(path)) {
      const skill = parseSkill(read(), path);
      put(this.#skills, skill.name, skill);
    }
  }
}

/** skills/sql as the PerfettoSQL package `tracehound`, whose modules Skills and free SQL can include. */
export function builtInSqlPackage(): SqlPackage {
  const folder = packagePath('skills/sql');
  const modules = readdirSync(folder)
    .sort()
    .map((file) => ({
      name: `tracehound.${basename(file, '.sql')}`,
      sql: readFileSync(join(folder, file), 'utf8'),
    }));
  return { name: 'tracehound', modules };
}

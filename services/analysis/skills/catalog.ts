import { CodedError } from '../../platform/errors.js';
import { fingerprint, sha256 } from '../../platform/hash.js';
import type { SqlPackage } from '../engine/calls.js';
import { builtIns, FRAGMENT_PATH, SKILL_PATH, type Shelves } from './built-ins.js';
import type { Skill } from './definition.js';
import { parseSkill, type SkillFile, type SourceFile } from './parse.js';
import { atLine } from './yaml-file.js';

const MAX_CALL_DEPTH = 16;
const MAX_IDS_IN_A_MESSAGE = 100;

export type CatalogFile = SkillFile | SourceFile;

export const isSkillFile = (file: CatalogFile): file is SkillFile => 'skill' in file;

/** A Skill's id, or a fragment's path. No id has a slash, so the two cannot meet. */
export const keyOf = (file: CatalogFile): string => (isSkillFile(file) ? file.skill.name : file.path);

export const toCatalogFile = (file: SourceFile): CatalogFile =>
  FRAGMENT_PATH.test(file.path) ? file : parseSkill(file);

/** The Skills and fragments that a run can name. It never changes, and is cheap to make. */
export class Catalog {
  #skills: Shelves['skills'];
  #fragments: Shelves['fragments'];
  readonly #traced = new Map<string, { hash: string; depth: number }>();
  readonly #fragmentHashes = new Map<string, string>();

  /** The built-in content, and any further files by their path in a pack, such as `fragments/x.sql`. */
  constructor(
    extraFiles: Record<string, string> = {},
    readonly builtIn: Shelves = builtIns(),
  ) {
    this.#skills = new Map(builtIn.skills);
    this.#fragments = new Map(builtIn.fragments);
    const files = Object.entries(extraFiles)
      .filter(([path]) => FRAGMENT_PATH.test(path) || SKILL_PATH.test(path))
      .map(([path, source]) => toCatalogFile({ path, source }));
    for (const file of files) {
      if (this.has(keyOf(file)))
        throw new CodedError('invalid_skill', `${file.path}: "${keyOf(file)}" is already defined.`);
      this.#put(file);
    }
    for (const { skill } of files.filter(isSkillFile)) this.fingerprint(skill);
  }

  /** A catalog with these files too, each in the place of any that has its key. */
  with(files: CatalogFile[]): Catalog {
    const wider = new Catalog({}, this.builtIn);
    wider.#skills = new Map(this.#skills);
    wider.#fragments = new Map(this.#fragments);
    for (const file of files) wider.#put(file);
    return wider;
  }

  has(key: string): boolean {
    return this.#skills.has(key) || this.#fragments.has(key);
  }

  /** The pack that brought a Skill or fragment, if one did. */
  packOf(key: string): string | undefined {
    return (this.#skills.get(key) ?? this.#fragments.get(key))?.().packId;
  }

  all(): Skill[] {
    return [...this.#skills.values()].map((read) => read().skill);
  }

  get(id: string): Skill {
    return this.fileOf(id).skill;
  }

  fileOf(id: string): SkillFile {
    const read = this.#skills.get(id);
    if (read) return read();
    const ids = [...this.#skills.keys()];
    const more = ids.length > MAX_IDS_IN_A_MESSAGE ? ' and more' : '';
    throw new CodedError(
      'skill_not_found',
      `There is no Skill "${id}". There are: ${ids.slice(0, MAX_IDS_IN_A_MESSAGE).join(', ')}${more}.`,
    );
  }

  isBuiltIn(skill: Skill): boolean {
    return this.builtIn.skills.get(skill.name)?.().skill === skill;
  }

  /** Whether the Skill's own steps query the table `ftrace_event`. */
  readsRawEvents(skill: Skill): boolean {
    const { source, references } = this.fileOf(skill.name);
    const fragments = references.flatMap(({ kind, name }) =>
      kind === 'fragment' ? this.fragment(name) : [],
    );
    return [source, ...fragments].some((text) => /\bftrace_event\b/.test(text));
  }

  fragment(key: string): string {
    const read = this.#fragments.get(key);
    if (!read) throw new CodedError('invalid_skill', `There is no fragment "${key}".`);
    return read().source.replaceAll('\r\n', '\n').trim();
  }

  /**
   * Changes whenever the Skill, one of its fragments or a Skill that it calls does.
   * Refuses a Skill that calls itself or lacks a fragment.
   */
  fingerprint(skill: Skill): string {
    return this.#trace(skill.name, []).hash;
  }

  /** Changes whenever any Skill does. */
  wholeFingerprint(): string {
    return fingerprint(this.all().map((skill) => this.fingerprint(skill)));
  }

  #trace(id: string, callers: string[]): { hash: string; depth: number } {
    const known = this.#traced.get(id);
    if (known) return known;
    const { skill, path, references } = this.fileOf(id);
    const chain = [...callers, id];
    let depth = 1;
    const parts = references.map(({ kind, name, line }) => {
      const refusal = (problem: string) => new CodedError('invalid_skill', atLine(path, line, problem));
      if (kind === 'fragment') {
        if (!this.#fragments.has(name)) throw refusal(`There is no fragment "${name}".`);
        if (!this.#fragmentHashes.has(name)) this.#fragmentHashes.set(name, sha256(this.fragment(name)));
        return this.#fragmentHashes.get(name);
      }
      if (!this.#skills.has(name)) return undefined;
      if (chain.includes(name)) throw refusal(`A Skill calls itself: ${[...chain, name].join(' > ')}.`);
      const child = chain.length < MAX_CALL_DEPTH ? this.#trace(name, chain) : undefined;
      if (!child || child.depth >= MAX_CALL_DEPTH)
        throw refusal(`Skills may call one another ${MAX_CALL_DEPTH} deep at most.`);
      depth = Math.max(depth, child.depth + 1);
      return child.hash;
    });
    const traced = { hash: fingerprint([skill, parts]), depth };
    this.#traced.set(id, traced);
    return traced;
  }

  #put(file: CatalogFile): void {
    if (isSkillFile(file)) this.#skills.set(file.skill.name, () => file);
    else this.#fragments.set(file.path, () => file);
  }
}

export const builtInSqlPackage = (): SqlPackage => builtIns().sqlPackage();

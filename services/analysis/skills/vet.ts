// Decides whether Skills and fragments that a user wrote may join a catalog.
import { setImmediate } from 'node:timers/promises';
import type { PackProblem } from '../../../schemas/generated/skill-library/packs.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import { isSkillFile, keyOf, toCatalogFile, type Catalog, type CatalogFile } from './catalog.js';
import type { SourceFile } from './parse.js';
import { withinTime } from './time-limit.js';
import { atLine, checkSource } from './yaml-file.js';

const MAX_PARSE_MS = 2000;

export interface Verdict {
  errors: PackProblem[];
  warnings: string[];
}

function toProblem(error: unknown, path: string): PackProblem {
  if (!hasCode(error, 'invalid_skill')) throw error;
  return { code: 'skill_pack_validation_failed', message: error.message, path };
}

function parseInTime(file: SourceFile): CatalogFile {
  checkSource(file.source, file.path);
  const giveUp = (): never => {
    const problem = `was not read after ${MAX_PARSE_MS} ms. It has too many keys or aliases: split it.`;
    throw new CodedError('invalid_skill', `${file.path}: ${problem}`);
  };
  return withinTime(MAX_PARSE_MS, () => toCatalogFile(file), giveUp);
}

/** Reads each file by itself. Other work gets its turn between them. */
export async function parseFiles(sources: SourceFile[]): Promise<Verdict & { files: CatalogFile[] }> {
  const files: CatalogFile[] = [];
  const errors: PackProblem[] = [];
  for (const source of sources) {
    await setImmediate();
    try {
      files.push(parseInTime(source));
    } catch (error) {
      errors.push(toProblem(error, source.path));
    }
  }
  return { files, errors, warnings: files.filter(isSkillFile).flatMap(({ warnings }) => warnings) };
}

/** The files whose key is taken, in the catalog or by an earlier one of them. */
function collisions(files: CatalogFile[], catalog: Catalog): PackProblem[] {
  const firstPaths = new Map<string, string>();
  return files.flatMap((file) => {
    const [key, { path }] = [keyOf(file), file];
    const taken = (code: string, holder: string): PackProblem[] => [
      { code, message: `${path}: "${key}" is already defined ${holder}. Give it another name.`, path },
    ];
    const firstPath = firstPaths.get(key);
    if (firstPath) return taken('duplicate_skill_id', `in ${firstPath}`);
    firstPaths.set(key, path);
    if (!catalog.has(key)) return [];
    const packId = catalog.packOf(key);
    const kind = isSkillFile(file) ? 'skill' : 'fragment';
    if (packId) return taken(`workspace_skill_pack_${kind}_collision:${key}`, `by the pack ${packId}`);
    if (!isSkillFile(file)) return taken(`fragment_key_collision:${key}`, 'by a built-in fragment');
    const holder = catalog.isBuiltIn(catalog.get(key)) ? 'built-in' : 'custom';
    return taken(`skill_id_collision:${key}`, `by a ${holder} Skill`);
  });
}

/** Follows what the files name. A missing Skill fails only its step, and may yet come, so it is a warning. */
export function checkReferences(files: CatalogFile[], catalog: Catalog): Verdict {
  const joined = catalog.with(files);
  const verdict: Verdict = { errors: [], warnings: [] };
  for (const { skill, path, references } of files.filter(isSkillFile)) {
    try {
      joined.fingerprint(skill);
    } catch (error) {
      verdict.errors.push(toProblem(error, path));
    }
    for (const { kind, name, line } of references) {
      if (kind === 'skill' && !joined.has(name))
        verdict.warnings.push(atLine(path, line, `There is no Skill "${name}", so this step will fail.`));
    }
  }
  return verdict;
}

/** Both checks, for files that are new to the catalog. */
export function checkAddition(files: CatalogFile[], catalog: Catalog): Verdict {
  const errors = collisions(files, catalog);
  return errors.length > 0 ? { errors, warnings: [] } : checkReferences(files, catalog);
}

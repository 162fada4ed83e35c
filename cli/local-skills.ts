import { readFile, stat } from 'node:fs/promises';
import { Catalog, keyOf, type CatalogFile } from '../services/analysis/skills/catalog.js';
import {
  MAX_LIBRARY_BYTES,
  previewPack,
  readPack,
  toSourceFile,
  type Pack,
} from '../services/analysis/skills/packs/pack.js';
import { checkAddition, parseFiles, type Verdict } from '../services/analysis/skills/vet.js';
import { CodedError, messageOf } from '../services/platform/errors.js';
import type { SkillOptions } from './skill-options.js';
import { plain } from './terminal.js';

/** Skills from this machine, and the verdict on adding them to a catalog. */
export type Checked = Verdict & { files: CatalogFile[] };

const isYamlFile = (path: string): boolean => /\.ya?ml$/i.test(path);

export function checkPack(folder: string, pack: Pack, catalog: Catalog): Checked {
  const { errors, warnings } = previewPack(folder, pack, catalog);
  return { files: pack.files, errors, warnings };
}

async function contentOf(path: string): Promise<Buffer> {
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > MAX_LIBRARY_BYTES) throw new Error('it is too large, or not a file');
    return await readFile(path);
  } catch (error) {
    throw new CodedError('skill_not_found', `Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** One Skill's file, or a pack's folder. */
export async function checkPath(path: string, catalog: Catalog): Promise<Checked> {
  if (!isYamlFile(path)) return checkPack(path, await readPack(path), catalog);
  const { files, errors, warnings } = await parseFiles([toSourceFile(path, await contentOf(path))]);
  const added = checkAddition(files, catalog);
  return { files, errors: [...errors, ...added.errors], warnings: [...warnings, ...added.warnings] };
}

/** The built-in Skills with those that `--pack` and `--skill` bring, and the id that `--skill` stands for. */
export async function localSkills({
  pack = [],
  skill,
}: SkillOptions): Promise<{ catalog: Catalog; added: CatalogFile[]; skillId?: string }> {
  let catalog = new Catalog();
  const added: CatalogFile[] = [];
  async function add(path: string): Promise<string[]> {
    const { files, errors, warnings } = await checkPath(path, catalog);
    if (errors.length > 0)
      throw new CodedError(
        'invalid_skill',
        `Cannot use ${path}. ${errors.map(({ message }) => message).join(' ')}`,
      );
    for (const warning of warnings) console.error(`warning: ${plain(warning)}`);
    catalog = catalog.with(files);
    added.push(...files);
    return files.map(keyOf);
  }
  for (const folder of pack) await add(folder);
  const [skillId] = skill !== undefined && isYamlFile(skill) ? await add(skill) : [skill];
  return { catalog, added, skillId };
}

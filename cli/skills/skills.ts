import { basename, join, resolve } from 'node:path';
import { Catalog, isSkillFile, keyOf } from '../../services/analysis/skills/catalog.js';
import { MANIFEST_NAME } from '../../services/analysis/skills/packs/manifest.js';
import { draftPack } from '../../services/analysis/skills/packs/pack.js';
import { checkPack, checkPath, localSkills, type Checked } from '../local-skills.js';
import { saveIfAsked } from '../output.js';
import type { SkillOptions } from '../skill-options.js';
import { formatTable, plain, styled } from '../terminal.js';

export type PackOptions = Partial<
  Record<'id' | 'packVersion' | 'name' | 'description' | 'publisher' | 'license', string>
>;

/** Prints a verdict, and returns whether it is a pass. */
function report(path: string, { files, errors, warnings }: Checked): boolean {
  const isValid = errors.length === 0;
  const ids = files.filter(isSkillFile).map(keyOf).join(', ');
  console.log(styled('bold', plain(isValid ? `${path} is valid: ${ids}` : `${path} is not valid`)));
  for (const { code, message } of errors)
    console.log(`  ${styled('red', 'error')} ${plain(`${message} (${code})`)}`);
  for (const warning of warnings) console.log(`  ${styled('yellow', 'warning')} ${plain(warning)}`);
  if (!isValid) process.exitCode = 1;
  return isValid;
}

export async function list(options: SkillOptions): Promise<void> {
  const { catalog } = await localSkills(options);
  const rows = catalog.all().map(({ name, meta }) => [name, catalog.packOf(name), meta.display_name]);
  console.log(formatTable(['id', 'pack', 'name'], rows));
}

export async function validate(paths: string[], options: SkillOptions): Promise<void> {
  const { catalog } = await localSkills(options);
  for (const path of paths) report(path, await checkPath(path, catalog));
}

export async function pack(folder: string, { id, packVersion, ...texts }: PackOptions): Promise<void> {
  const packId = id ?? basename(resolve(folder));
  const defaults = {
    schemaVersion: 1,
    packId,
    version: '1.0.0',
    name: packId,
    description: texts.name ?? packId,
    license: 'UNLICENSED',
    compatibility: { smartPerfettoMinVersion: '0.0.0' },
  };
  const fields = { ...texts, ...(id && { packId }), ...(packVersion && { version: packVersion }) };
  const draft = await draftPack(folder, defaults, fields);
  if (report(folder, checkPack(folder, draft, new Catalog())))
    await saveIfAsked(join(folder, MANIFEST_NAME), () => `${JSON.stringify(draft.manifest, null, 2)}\n`);
  else if (draft.errors.some(({ code }) => code === 'invalid_publisher'))
    console.log('Give it with --publisher.');
}

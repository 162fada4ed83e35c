import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Actor } from '../access/index.js';
import { readPack, type Pack } from '../analysis/index.js';
import { CodedError } from '../platform/errors.js';

const refused = (code: string, message: string): Pack => ({
  assets: [],
  files: [],
  errors: [{ code, message }],
  warnings: [],
});

function liesUnder(root: string, path: string): boolean {
  const way = relative(root, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** Where a path really leads. For one that does not exist, where its nearest parent does, and on from there. */
async function realPlace(path: string): Promise<string> {
  const parent = resolve(path, '..');
  if (parent === path) return path;
  return realpath(path).catch(async () => resolve(await realPlace(parent), relative(parent, path)));
}

/** Reads a folder on the server's machine, if the caller may. Outside the roots all paths get one answer. */
export async function readSource(actor: Actor, sourcePath: string, roots: string[]): Promise<Pack> {
  if (/^[a-z][a-z\d+.-]+:\/\/|^git@/i.test(sourcePath))
    return refused('unsupported_source', "A pack is a folder on the server's machine. URLs are not fetched.");
  if (!isAbsolute(sourcePath))
    return refused(
      'source_path_must_be_absolute',
      "Give the folder's absolute path on the server's machine.",
    );
  if (actor.isLocal) return readPack(sourcePath);

  const place = await realPlace(resolve(sourcePath));
  const realRoots = await Promise.all(roots.map((root) => realPlace(resolve(root))));
  if (realRoots.some((root) => liesUnder(root, place))) return readPack(sourcePath);
  throw new CodedError(
    'skill_pack_source_not_allowed',
    'Packs are read only from the folders that the operator names in SMARTPERFETTO_SKILL_PACK_ROOTS. Put it in one.',
  );
}

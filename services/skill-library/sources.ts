import { isAbsolute, resolve } from 'node:path';
import type { Actor } from '../access/index.js';
import { readPack, type Pack } from '../analysis/skills/packs/pack.js';
import { CodedError } from '../platform/errors.js';
import { isInRoots, realPlace } from '../platform/paths.js';

const refused = (code: string, message: string): Pack => ({
  assets: [],
  files: [],
  errors: [{ code, message }],
  warnings: [],
});

/** Reads a folder on the server's machine, if the caller may. Outside the roots all paths get one answer. */
export async function readSource(actor: Actor, sourcePath: string, roots: string[]): Promise<Pack> {
  if (/^[a-z][a-z\d+.-]+:\/\/|^git@/i.test(sourcePath))
    return refused('unsupported_source', "A pack is a folder on the server's machine. URLs are not fetched.");
  if (!isAbsolute(sourcePath))
    return refused(
      'source_path_must_be_absolute',
      "Give the folder's absolute path on the server's machine.",
    );
  if (actor.isLocal || (await isInRoots(await realPlace(resolve(sourcePath)), roots)))
    return readPack(sourcePath);
  throw new CodedError(
    'skill_pack_source_not_allowed',
    'Packs are read only from the folders that the operator names in SMARTPERFETTO_SKILL_PACK_ROOTS. Put it in one.',
  );
}

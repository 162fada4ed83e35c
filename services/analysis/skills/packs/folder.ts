import { constants } from 'node:fs';
import { lstat, open, opendir, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { PackProblem } from '../../../../schemas/generated/skill-library/packs.js';
import { PACK_LIMITS, PackRefusal, problem, tooLarge } from './manifest.js';
import { portablePath } from './paths.js';

const MAX_ENTRIES = 4 * PACK_LIMITS.assets;

export interface PackFolder {
  /** Each file's size, by its path in the pack. A hidden folder stands as one file. */
  sizes: Map<string, number>;
  read(path: string, maxBytes?: number): Promise<Buffer>;
}

const isLink = (path: string): PackProblem =>
  problem('symlink_not_allowed', path, 'is a symbolic link. Put what it points to in its place');

/** The system's own message would show where the folder really lies. */
const unreadable = (code: string, path: string, error: unknown): PackRefusal =>
  error instanceof PackRefusal
    ? error
    : new PackRefusal([problem(code, path, `cannot be read (${(error as NodeJS.ErrnoException).code})`)]);

/** Lists a folder, and refuses it if it holds anything but files and folders. No link is ever followed. */
export async function openFolder(sourcePath: string): Promise<PackFolder> {
  const sizes = new Map<string, number>();
  const places = new Map<string, string>();
  const problems: PackProblem[] = [];
  let entries = 0;

  async function walk(folder: string, prefix: string): Promise<void> {
    for await (const { name } of await opendir(folder)) {
      if (++entries > MAX_ENTRIES) {
        const what = `holds more than ${MAX_ENTRIES} files and folders`;
        throw new PackRefusal([problem('invalid_asset_count', sourcePath, what)]);
      }
      const [place, path] = [join(folder, name), portablePath(prefix + name)];
      const stats = await lstat(place);
      if (stats.isSymbolicLink()) problems.push(isLink(path));
      else if (stats.isDirectory() && !name.startsWith('.')) await walk(place, `${path}/`);
      else if (!stats.isFile() && !stats.isDirectory())
        problems.push(problem('invalid_asset', path, 'is not a regular file'));
      else {
        sizes.set(path, stats.size);
        places.set(path, place);
      }
    }
  }

  try {
    const stats = await lstat(resolve(sourcePath));
    if (stats.isSymbolicLink()) problems.push(isLink(sourcePath));
    else if (stats.isDirectory()) await walk(await realpath(resolve(sourcePath)), '');
    else
      problems.push(problem('source_not_directory', sourcePath, 'is not a folder. Unpack an archive first'));
  } catch (error) {
    throw unreadable('source_not_directory', sourcePath, error);
  }
  if (problems.length > 0) throw new PackRefusal(problems);

  return {
    sizes,
    async read(path, maxBytes = PACK_LIMITS.assetBytes) {
      const [place = '', size = 0] = [places.get(path), sizes.get(path)];
      if (size > maxBytes) throw new PackRefusal([tooLarge(path, maxBytes)]);
      try {
        // The folder may have changed since it was listed: a link, a pipe or a larger file may be there now.
        if ((await realpath(place)) !== place) throw new PackRefusal([isLink(path)]);
        const file = await open(place, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
        return await buffer(file.createReadStream({ start: 0, end: size }));
      } catch (error) {
        throw unreadable('missing_asset', path, error);
      }
    },
  };
}

import { constants } from 'node:fs';
import { access, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { CodedError, messageOf } from '../services/platform/errors.js';

export interface LocalFile {
  filename: string;
  path: string;
}

const unreadable = (path: string, error: unknown): CodedError =>
  new CodedError('empty_build', `Cannot read ${path}: ${messageOf(error)}.`);

/** The files in a folder and below it, or the one file that the path names. */
export async function filesUnder(path: string): Promise<LocalFile[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [{ filename: basename(path), path }];
    const entries = await readdir(path, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => !entry.isDirectory())
      .map((entry) => join(entry.parentPath, entry.name));
    return paths.sort().map((file) => ({ filename: relative(path, file).replaceAll(sep, '/'), path: file }));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The same, through links to folders too, as Bazel's outputs have. Every file that it gives can be read. */
export async function* buildFilesUnder(root: string, seen = new Set<string>()): AsyncGenerator<LocalFile> {
  const files = await filesUnder(root);
  const real = await realpath(root);
  if ([...seen].some((folder) => real === folder || real.startsWith(folder + sep))) return;
  seen.add(real);
  for (const { filename, path } of files) {
    const found = await access(path, constants.R_OK)
      .then(() => stat(path))
      .catch((error: unknown) => Promise.reject(unreadable(path, error)));
    if (found.isFile()) yield { filename, path };
    if (!found.isDirectory() || real.startsWith((await realpath(path)) + sep)) continue;
    for await (const inner of buildFilesUnder(path, seen))
      yield { ...inner, filename: `${filename}/${inner.filename}` };
  }
}

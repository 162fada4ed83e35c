import { constants } from 'node:fs';
import { access, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import type { BuildFile } from '../services/gates/core/index.js';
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
async function* buildFilesUnder(root: string, seen = new Set<string>()): AsyncGenerator<LocalFile> {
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

/** A build's files, and before them the one that was given as its R8 mapping. */
export async function* buildFilesWith(root: string, mapping?: string): AsyncGenerator<BuildFile> {
  if (mapping) {
    const isFile = await access(mapping, constants.R_OK)
      .then(async () => (await stat(mapping)).isFile())
      .catch(() => false);
    if (!isFile) throw new CodedError('invalid_mapping', `Cannot read ${mapping}: it is no readable file.`);
    yield { filename: basename(mapping), path: mapping, isMapping: true };
  }
  for await (const file of buildFilesUnder(root))
    if (!mapping || resolve(file.path) !== resolve(mapping)) yield file;
}

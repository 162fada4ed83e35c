import { constants, type Stats } from 'node:fs';
import { access, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { BuildFile } from '../services/gates/core/index.js';
import type { ErrorCode } from '../services/platform/error-codes.js';
import { CodedError, messageOf } from '../services/platform/errors.js';

export interface LocalFile {
  filename: string;
  path: string;
}

/** In the system's words, as "permission denied". Node's own message would repeat the path. */
export function cannotRead(code: ErrorCode, path: string, error: unknown): CodedError {
  const [, reason = messageOf(error)] =
    getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return new CodedError(code, `Cannot read ${path}: ${reason}.`);
}

async function readable(path: string, code: ErrorCode): Promise<Stats> {
  try {
    await access(path, constants.R_OK);
    return await stat(path);
  } catch (error) {
    throw cannotRead(code, path, error);
  }
}

/** Refuses, with `code`, whatever is no file that can be read. */
export async function readableFile(path: string, code: ErrorCode): Promise<Stats> {
  const found = await readable(path, code);
  if (found.isFile()) return found;
  throw new CodedError(code, `Cannot read ${path}: it is not a file.`);
}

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
    throw cannotRead('empty_build', (error as NodeJS.ErrnoException).path ?? path, error);
  }
}

/** The same, through links to folders too, as Bazel's outputs have. Every file that it gives can be read. */
async function* buildFilesUnder(root: string, seen = new Set<string>()): AsyncGenerator<LocalFile> {
  const files = await filesUnder(root);
  const real = await realpath(root);
  if ([...seen].some((folder) => real === folder || real.startsWith(folder + sep))) return;
  seen.add(real);
  for (const { filename, path } of files) {
    const found = await readable(path, 'empty_build');
    if (found.isFile()) yield { filename, path };
    if (!found.isDirectory() || real.startsWith((await realpath(path)) + sep)) continue;
    for await (const inner of buildFilesUnder(path, seen))
      yield { ...inner, filename: `${filename}/${inner.filename}` };
  }
}

/** A build's files, and before them the one that was given as its R8 mapping. */
export async function* buildFilesWith(root: string, mapping?: string): AsyncGenerator<BuildFile> {
  if (mapping) {
    await readableFile(mapping, 'invalid_mapping');
    yield { filename: basename(mapping), path: mapping, isMapping: true };
  }
  for await (const file of buildFilesUnder(root))
    if (!mapping || resolve(file.path) !== resolve(mapping)) yield file;
}

// What outlasts a power cut: a file's bytes once the file is flushed, and its name once its folder is.
import { closeSync, fsyncSync, openSync, statfsSync } from 'node:fs';
import { mkdir, open, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pMap from 'p-map';

export const MIB = 1 << 20;
/** What files and large rows leave free, for the database's small writes. */
export const HEADROOM_BYTES = 16 * MIB;

const FLUSHES_AT_ONCE = 16;
const canFlushFolders = process.platform !== 'win32';

export const isNoRoom = (error: unknown): boolean =>
  ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException).code ?? '');

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

async function flush(path: string, mode: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

export const flushFile = (path: string): Promise<void> => flush(path, 'r+');

export async function flushFolder(path: string): Promise<void> {
  if (canFlushFolders) await flush(path, 'r');
}

export function flushFolderSync(path: string): void {
  if (!canFlushFolders) return;
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Flushes `folder` and its parents, up to and including `top`. */
export async function flushUpTo(top: string, folder: string): Promise<void> {
  const isTop = resolve(folder) === resolve(top) || folder === dirname(folder);
  await Promise.all([flushFolder(folder), isTop || flushUpTo(top, dirname(folder))]);
}

export async function flushTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  await pMap(
    entries,
    (entry) => (entry.isFile() ? flushFile : flushFolder)(join(entry.parentPath, entry.name)),
    { concurrency: FLUSHES_AT_ONCE },
  );
  await flushFolder(folder);
}

/** With any missing parents, and for its owner alone. */
export async function makeFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (first) await flushUpTo(dirname(first), dirname(folder));
}

/** Writes the file at `name` under `dataDir`, with the folders on the way. */
export async function writeDurably(dataDir: string, name: string, content: string | Buffer): Promise<void> {
  const path = join(dataDir, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  await Promise.all([flushFile(path), flushUpTo(dataDir, dirname(path))]);
}

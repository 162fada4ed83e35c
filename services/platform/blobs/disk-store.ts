import { createHash, randomUUID } from 'node:crypto';
import { constants, createWriteStream, existsSync } from 'node:fs';
import { access, mkdir, open, readdir, rename, rm, stat, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { CodedError } from '../errors.js';
import { sha256 } from '../hash.js';

/** Another process may share the folder, so only uploads this old are taken for a crash's leftovers. */
const ABANDONED_AFTER_MS = 3_600_000;

export interface BlobKey {
  tenantId: string;
  sha256: string;
}

export interface ByteRange {
  start: number;
  /** Inclusive. */
  end: number;
}

/** Bytes that have arrived and belong to nobody yet. */
export interface StagedBlob {
  sha256: string;
  sizeBytes: number;
  path: string;
  /** Call it in the end, whether the bytes were stored or not. */
  discard: () => Promise<void>;
}

export interface DiskStore {
  /** Streams `content` to a scratch file. */
  stage(content: AsyncIterable<Uint8Array>): Promise<StagedBlob>;
  requireSpace(bytes: number): Promise<void>;
  /** Flushes staged bytes to the disk unless the store has them. Slow, so do it before taking any lock. */
  prepare(tenantId: string, staged: StagedBlob): Promise<void>;
  put(tenantId: string, staged: StagedBlob): Promise<void>;
  path(key: BlobKey): string;
  read(key: BlobKey, range?: ByteRange): Promise<Readable>;
  remove(key: BlobKey): Promise<void>;
  /** Returns where in the store the tenant's files were. */
  removeTenant(tenantId: string): Promise<string>;
  assertWritable(): Promise<void>;
}

const diskFull = (): CodedError =>
  new CodedError(
    'insufficient_storage',
    "The server's disk is too full for this file. Delete traces, or add space.",
  );

async function flush(path: string, mode: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

export async function openDiskStore(dataDir: string): Promise<DiskStore> {
  const incoming = join(dataDir, 'incoming');
  await mkdir(incoming, { recursive: true, mode: 0o700 });
  for (const name of await readdir(incoming)) {
    const file = join(incoming, name);
    const modifiedAt = (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - modifiedAt > ABANDONED_AFTER_MS) await rm(file, { force: true });
  }

  // Tenant ids come from callers, and some file systems ignore case: the folder is named by a hash.
  const folderOf = (tenantId: string): string => `blobs/${sha256(tenantId).slice(0, 32)}`;
  const path = (key: BlobKey): string =>
    join(dataDir, folderOf(key.tenantId), key.sha256.slice(0, 2), key.sha256);

  return {
    path,

    async stage(content) {
      const scratch = join(incoming, randomUUID());
      const hash = createHash('sha256');
      let sizeBytes = 0;
      async function* measured(): AsyncGenerator<Uint8Array> {
        for await (const chunk of content) {
          hash.update(chunk);
          sizeBytes += chunk.length;
          yield chunk;
        }
      }
      // Opened first, or a quick failure could remove the file before it exists.
      const handle = await open(scratch, 'wx');
      const discard = (): Promise<void> => rm(scratch, { force: true });
      try {
        await pipeline(measured, createWriteStream('', { fd: handle, highWaterMark: 1 << 20 }));
        return { sha256: hash.digest('hex'), sizeBytes, path: scratch, discard };
      } catch (error) {
        await discard();
        throw (error as NodeJS.ErrnoException).code === 'ENOSPC' ? diskFull() : error;
      }
    },

    async requireSpace(bytes) {
      const { bavail, bsize } = await statfs(incoming);
      if (bavail * bsize < bytes) throw diskFull();
    },

    async prepare(tenantId, staged) {
      if (!existsSync(path({ tenantId, sha256: staged.sha256 }))) await flush(staged.path, 'r+');
    },

    async put(tenantId, staged) {
      const target = path({ tenantId, sha256: staged.sha256 });
      if (existsSync(target)) return;
      await mkdir(dirname(target), { recursive: true });
      await flush(staged.path, 'r+');
      await rename(staged.path, target);
      if (process.platform !== 'win32') await flush(dirname(target), 'r');
    },

    read: async (key, range) => (await open(path(key))).createReadStream(range),
    remove: (key) => rm(path(key), { force: true }),

    async removeTenant(tenantId) {
      await rm(join(dataDir, folderOf(tenantId)), { recursive: true, force: true });
      return folderOf(tenantId);
    },

    assertWritable: () => access(incoming, constants.W_OK),
  };
}

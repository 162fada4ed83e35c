import { createHash, randomUUID } from 'node:crypto';
import { constants, createWriteStream } from 'node:fs';
import { access, mkdir, open, readdir, rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CodedError } from '../errors.js';

/** Another process may share the folder, so only uploads this old are taken for a crash's leftovers. */
const ABANDONED_AFTER_MS = 3_600_000;
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Bytes that have arrived and belong to nobody yet. */
export interface StagedBlob {
  sha256: string;
  sizeBytes: number;
  path: string;
  /** Call it in the end, whether the bytes were stored or not. */
  discard: () => Promise<void>;
}

export interface Staging {
  /** Streams `content` to a scratch file. */
  stage(this: void, content: AsyncIterable<Uint8Array>): Promise<StagedBlob>;
  requireSpace(this: void, bytes: number): Promise<void>;
  assertWritable(): Promise<void>;
}

const diskFull = (): CodedError =>
  new CodedError(
    'insufficient_storage',
    "The server's disk is too full for this file. Delete traces, or add space.",
  );

/** For `catch`, around a write. */
export function explainFullDisk(error: unknown): never {
  throw NO_ROOM.includes((error as NodeJS.ErrnoException).code ?? '') ? diskFull() : error;
}

export async function openStaging(dataDir: string): Promise<Staging> {
  const incoming = join(dataDir, 'incoming');
  await mkdir(incoming, { recursive: true, mode: 0o700 });
  for (const name of await readdir(incoming)) {
    const file = join(incoming, name);
    const modifiedAt = (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - modifiedAt > ABANDONED_AFTER_MS) await rm(file, { force: true });
  }

  return {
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
      const handle = await open(scratch, 'wx').catch(explainFullDisk);
      const discard = (): Promise<void> => rm(scratch, { force: true });
      try {
        await pipeline(measured, createWriteStream('', { fd: handle, highWaterMark: 1 << 20 }));
        return { sha256: hash.digest('hex'), sizeBytes, path: scratch, discard };
      } catch (error) {
        await discard();
        return explainFullDisk(error);
      }
    },

    async requireSpace(bytes) {
      const { bavail, bsize } = await statfs(incoming);
      if (bavail * bsize < bytes) throw diskFull();
    },

    assertWritable: () => access(incoming, constants.W_OK),
  };
}

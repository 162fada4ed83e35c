import { createHash, randomUUID } from 'node:crypto';
import { constants, createWriteStream } from 'node:fs';
import { access, open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { freeBytes, HEADROOM_BYTES, isNoRoom, makeFolder, MIB } from '../disk.js';
import { CodedError } from '../errors.js';

/** Another process may share the folder, so only uploads this old are taken for a crash's leftovers. */
const ABANDONED_AFTER_MS = 3_600_000;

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
  /** Removes what a crash left. Call it at the start, and say whether this process has the folder to itself. */
  removeLeftovers(options: { isAlone: boolean }): Promise<void>;
}

const diskFull = (): CodedError =>
  new CodedError(
    'insufficient_storage',
    "The server's disk is too full for this file. Delete traces, or add space.",
  );

/** For `catch`, around a write. */
export function explainFullDisk(error: unknown): never {
  throw isNoRoom(error) ? diskFull() : error;
}

export async function openStaging(dataDir: string): Promise<Staging> {
  const incoming = join(dataDir, 'incoming');
  await makeFolder(incoming);

  function requireSpace(bytes: number): void {
    if (freeBytes(incoming) < bytes + HEADROOM_BYTES) throw diskFull();
  }

  return {
    async stage(content) {
      const scratch = join(incoming, randomUUID());
      const hash = createHash('sha256');
      let sizeBytes = 0;
      let checkedUpTo = 0;
      async function* measured(): AsyncGenerator<Uint8Array> {
        for await (const chunk of content) {
          // Asked as it arrives, since a length can be unknown or untrue, and other uploads take room too.
          if (sizeBytes >= checkedUpTo) {
            requireSpace(chunk.length);
            checkedUpTo = sizeBytes + MIB / 4;
          }
          hash.update(chunk);
          sizeBytes += chunk.length;
          yield chunk;
        }
      }
      // Opened first, or a quick failure could remove the file before it exists.
      const handle = await open(scratch, 'wx').catch(explainFullDisk);
      const discard = (): Promise<void> => rm(scratch, { force: true });
      try {
        await pipeline(measured, createWriteStream('', { fd: handle, highWaterMark: MIB }));
        return { sha256: hash.digest('hex'), sizeBytes, path: scratch, discard };
      } catch (error) {
        await discard();
        return explainFullDisk(error);
      }
    },

    async removeLeftovers({ isAlone }) {
      for (const name of await readdir(incoming)) {
        const file = join(incoming, name);
        const modifiedAt = (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
        if (isAlone || Date.now() - modifiedAt > ABANDONED_AFTER_MS) await rm(file, { force: true });
      }
    },

    requireSpace: (bytes) => Promise.resolve(bytes).then(requireSpace),

    assertWritable: () => access(incoming, constants.W_OK),
  };
}

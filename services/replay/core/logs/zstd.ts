// Codex compresses its older logs with zstd, which Node 20 cannot read.
import { closeSync, openSync, readSync } from 'node:fs';
import { CodedError } from '../../../platform/errors.js';

/** Small, since four bytes can stand for 128 KiB. */
const INPUT_BYTES = 4096;
const FRAME = 0xfd2fb528;
/** With any last four bits. `pzstd` begins with such a frame. */
const SKIPPABLE_FRAME = 0x184d2a50;

function* piecesOf(path: string, isWanted = (): boolean => true): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    const piece = Buffer.alloc(INPUT_BYTES);
    for (let length; isWanted() && (length = readSync(file, piece)) > 0;) yield piece.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

export function isZstd(path: string): boolean {
  const [first] = piecesOf(path);
  const magic = first && first.length >= 4 ? first.readUInt32LE() : 0;
  return magic === FRAME || magic >>> 4 === SKIPPABLE_FRAME >>> 4;
}

/**
 * A zstd file's content. Call it only in a process that soon ends: it blocks, and the decoder never frees the window of
 * a damaged file, which may be 128 MiB.
 */
export async function* fromZstd(path: string): AsyncGenerator<Uint8Array> {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();
  let [isWanted, idleSteps] = [true, 0];
  const steps = decoder.decodeStreaming(piecesOf(path, () => ((idleSteps = 0), isWanted)));

  function next(): Uint8Array | undefined {
    for (let step = steps.next(); !step.done; step = steps.next()) {
      if (step.value.length > 0) return step.value;
      // The decoder reports no damage, and tries the same bytes for ever. A step that works takes at least one.
      if (++idleSteps > INPUT_BYTES) throw new Error('no progress');
    }
    return undefined;
  }

  try {
    for (let chunk = next(); chunk; chunk = next()) yield chunk;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    throw new CodedError('unreadable_trace', 'zstd: cut short, corrupt, or with a window of over 128 MiB');
  } finally {
    // It frees its memory only once it has run out of input, and then complains of that.
    isWanted = false;
    try {
      while (next());
    } catch {
      // Nobody wants the rest.
    }
  }
}

import { pipeline, Readable } from 'node:stream';
import { createInflateRaw } from 'node:zlib';
import yauzl from 'yauzl';
import type { ReplayFile } from '../../schemas/generated/replay/replay.js';
import type { ByteRange } from '../platform/blobs/store.js';

/** Notes where each file's deflated bytes lie, so that any replica can serve one with a single ranged read. */
export async function locateFiles(zipPath: string, files: ReplayFile[]): Promise<(ReplayFile & ByteRange)[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const zip = await yauzl.openPromise(zipPath, { autoClose: false });
  try {
    const located = [];
    for await (const entry of zip.eachEntry()) {
      const file = byPath.get(entry.fileName);
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      if (file) located.push({ ...file, start, end: start + entry.compressedSize - 1 });
    }
    return located;
  } finally {
    zip.close();
  }
}

export function inflated(
  deflated: Readable,
  { start, end }: ByteRange = { start: 0, end: Infinity },
): Readable {
  // A failure reaches the reader through the last stream.
  const whole = pipeline(deflated, createInflateRaw(), () => undefined);
  async function* wanted(): AsyncGenerator<Buffer> {
    let position = 0;
    for await (const chunk of whole as AsyncIterable<Buffer>) {
      if (position + chunk.length > start)
        yield chunk.subarray(Math.max(0, start - position), end + 1 - position);
      if ((position += chunk.length) > end) return;
    }
  }
  return Readable.from(wanted(), { objectMode: false }).once('close', () => whole.destroy());
}

import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import yazl from 'yazl';
import type { ReplayFile } from '../../../schemas/generated/replay/replay.js';
import { sha256 } from '../../platform/hash.js';
import { chunkScript, type ArchivedRecord } from './format.js';

const CHUNK_LENGTH = 1 << 20;

export type AddFile = (path: string, pieces: Iterable<string>, level?: number) => Promise<ReplayFile>;

/** Streams a ZIP of the files that `write` adds. Each is taken only as fast as the ZIP is read. */
export function zipStream<T>(
  mtime: Date,
  write: (add: AddFile) => Promise<T>,
): { zip: Readable; written: Promise<T> } {
  const zip = new yazl.ZipFile();
  // A failure that comes before the first read is thrown by that read.
  const output = (zip.outputStream as Readable).on('error', () => undefined);
  const add: AddFile = (path, pieces, compressionLevel = 6) =>
    new Promise((resolve) => {
      function* measured(): Generator<Buffer> {
        const hash = createHash('sha256');
        let bytes = 0;
        for (const piece of pieces) {
          const content = Buffer.from(piece);
          hash.update(content);
          bytes += content.length;
          yield content;
        }
        resolve({ path, sha256: hash.digest('hex'), bytes });
      }
      const content = Readable.from(measured(), { objectMode: false }).on('error', (error) =>
        output.destroy(error),
      );
      zip.addReadStream(content, path, { mtime, mode: 0o100600, compressionLevel });
    });
  zip.on('error', (error: Error) => output.destroy(error));
  const written = write(add);
  written.then(
    () => zip.end(),
    (error: Error) => output.destroy(error),
  );
  return { zip: output, written };
}

/** Records as the viewer loads them: about a megabyte to a script. */
export async function* dataScripts(
  records: AsyncIterable<ArchivedRecord>,
): AsyncGenerator<{ path: string; sha256: string; script: string }> {
  let [texts, length, count] = [[] as string[], 0, 0];
  async function flush() {
    const packed = await promisify(gzip)(`[${texts.join(',')}]`, { level: 4 });
    [texts, length] = [[], 0];
    const path = `data/${String(++count).padStart(5, '0')}.js`;
    return { path, sha256: sha256(packed), script: chunkScript(packed.toString('base64')) };
  }
  for await (const record of records) {
    const text = JSON.stringify(record);
    texts.push(text);
    if ((length += text.length) >= CHUNK_LENGTH) yield await flush();
  }
  if (texts.length > 0) yield await flush();
}

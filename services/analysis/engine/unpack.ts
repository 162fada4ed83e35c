import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { CodedError, messageOf } from '../../platform/errors.js';
import { isZip, openZip, type ZipEntry } from '../../platform/zip.js';

const CHUNK_BYTES = 1 << 20;

type Bytes = AsyncIterable<Uint8Array>;

/** Lets `choose` see the first chunk, and then gives it the whole stream. */
async function* byFirstChunk(source: Bytes, choose: (first: Uint8Array, whole: Bytes) => Bytes): Bytes {
  const rest = source[Symbol.asyncIterator]();
  try {
    const first = await rest.next();
    if (first.done) return;
    const whole = async function* (): Bytes {
      yield first.value;
      yield* { [Symbol.asyncIterator]: () => rest };
    };
    yield* choose(first.value, whole());
  } finally {
    await rest.return?.();
  }
}

async function* rezipped(entries: ZipEntry[]): Bytes {
  const { default: yazl } = await import('yazl');
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  for (const entry of entries) {
    const content = Readable.from(
      (async function* (): Bytes {
        yield* (await entry.open()) as Bytes;
      })(),
    );
    zip.addReadStream(
      content.on('error', (error) => output.destroy(error)),
      entry.name,
      { compressionLevel: 1 },
    );
  }
  zip.end();
  yield* output;
}

/** The engine merges the traces in a ZIP, but refuses one that holds anything else, even a folder or an empty file. */
async function* fromZip(path: string, asItIs: Bytes): Bytes {
  const zip = await openZip(path);
  try {
    const traces = zip.entries.filter(({ sizeBytes }) => sizeBytes > 0);
    const [only, second] = traces;
    if (!only) return;
    if (!second) yield* (await only.open()) as Bytes;
    else yield* zip.hasClutter || traces.length < zip.entries.length ? rezipped(traces) : asItIs;
  } finally {
    zip.close();
  }
}

async function* asUtf8(text: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of text) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

/** A trace's content: out of its ZIP or gzip, and as plain UTF-8 if it has a byte-order mark. */
export async function* unpacked(path: string): Bytes {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const unzipped = byFirstChunk(file, (first, whole) => (isZip(first) ? fromZip(path, whole) : whole));
  const inflated = byFirstChunk(unzipped, (first, whole) =>
    first[0] === 0x1f && first[1] === 0x8b
      ? pipeline(Readable.from(whole), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)
      : whole,
  );
  try {
    yield* byFirstChunk(inflated, (first, whole) => {
      const encoding = getBOMEncoding(first);
      return encoding ? asUtf8(whole, encoding) : whole;
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    throw new CodedError('unreadable_trace', `archive: ${messageOf(error)}`);
  }
}

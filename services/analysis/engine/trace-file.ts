import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { createGunzip } from 'node:zlib';
import { pipeline } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { CodedError, messageOf } from '../../platform/errors.js';
import { frameLength } from './rpc.js';

const CHUNK_BYTES = 1 << 20;
const EDGE_BYTES = 64;
const PACKET_TAG = 0x0a;

/** How a file ended. The engine loads most truncated files without a word, so we watch as they pass. */
export interface FileEnding {
  /** The file begins as an HTML page does. */
  isMarkup: boolean;
  /** The last bytes, as Latin-1. */
  tail: string;
  /** Read as a protobuf trace, the file stops inside a packet. */
  insidePacket: boolean;
}

/** Gives `consume` a trace's content: unzipped if it is gzip, and as plain UTF-8 if it has a byte-order mark. */
export async function readTrace(path: string, consume: (chunk: Uint8Array) => void): Promise<FileEnding> {
  const packets = new PacketBoundaries();
  let tail = Buffer.alloc(0);
  let isMarkup = false;
  for await (const chunk of withoutByteOrderMark(unzipped(path))) {
    if (chunk.length === 0) continue;
    if (tail.length === 0) isMarkup = chunk[0] === '<'.charCodeAt(0);
    consume(chunk);
    packets.follow(chunk);
    tail = Buffer.concat([tail, chunk.subarray(-EDGE_BYTES)]).subarray(-EDGE_BYTES);
  }
  return { isMarkup, tail: tail.toString('latin1'), insidePacket: packets.insidePacket };
}

async function* unzipped(path: string): AsyncGenerator<Uint8Array> {
  const handle = await open(path);
  const { buffer: magic } = await handle.read(Buffer.alloc(2), 0, 2, 0);
  const file = createReadStream('', { fd: handle, start: 0, highWaterMark: CHUNK_BYTES });
  if (magic.readUInt16BE() !== 0x1f8b) return yield* file as AsyncIterable<Uint8Array, void>;
  try {
    yield* pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } catch (error) {
    throw new CodedError('unreadable_trace', `gzip: ${messageOf(error)}`);
  }
}

async function* withoutByteOrderMark(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | null | undefined;
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const encoding = getBOMEncoding(chunk);
      decoder = encoding && new TextDecoder(encoding);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

/** Hops from one packet's length prefix to the next, without looking inside. */
export class PacketBoundaries {
  #skip = 0;
  #partialHeader: Uint8Array = new Uint8Array();
  #isPacketStream = true;

  get insidePacket(): boolean {
    return this.#isPacketStream && (this.#skip > 0 || this.#partialHeader.length > 0);
  }

  follow(chunk: Uint8Array): void {
    if (!this.#isPacketStream) return;
    const bytes = this.#partialHeader.length ? Buffer.concat([this.#partialHeader, chunk]) : chunk;
    this.#partialHeader = new Uint8Array();
    let offset = this.#skip;
    while (offset < bytes.length) {
      const rest = bytes.subarray(offset);
      const length = frameLength(rest);
      this.#isPacketStream = rest[0] === PACKET_TAG && (length !== undefined || rest.length <= 10);
      if (length === undefined || !this.#isPacketStream) {
        this.#partialHeader = rest.slice(0, 10);
        break;
      }
      offset += length;
    }
    this.#skip = Math.max(0, offset - bytes.length);
  }
}

import { CodedError } from '../../platform/errors.js';
import { frameLength } from './rpc.js';
import { unpacked } from './unpack.js';

const EDGE_BYTES = 64;
const PACKET_TAG = 0x0a;
const ENDS_INSIDE_A_LINE = /^[\s -~]*[ -~]$/;

/** How a file ended. The engine loads most truncated files without a word, so we watch as they pass. */
export interface FileEnding {
  /** The file begins as an HTML page does. */
  isMarkup: boolean;
  /** The first bytes and the last, as Latin-1. */
  head: string;
  tail: string;
  /** Read as a protobuf trace, the file stops inside a packet. */
  insidePacket: boolean;
}

export const NO_ENDING: FileEnding = { isMarkup: false, head: '', tail: '', insidePacket: false };

/** The tracing service begins every recording with a packet of clocks, perhaps timestamped, that names the boot clock first. */
// eslint-disable-next-line no-control-regex -- These are protobuf's bytes.
const RECORDING_START = /^\n[\x80-\xff]*[\0-\x7f](@[\x80-\xff]*[\0-\x7f])?2[\x80-\xff]*[\0-\x7f]\x10\x06/;

export const isRecording = (start: Uint8Array): boolean =>
  RECORDING_START.test(Buffer.from(start.subarray(0, 32)).toString('latin1'));

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* unpacked(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new CodedError('trace_not_found', 'The trace was deleted before it could be read.');
  }
}

export async function readTrace(
  path: string,
  consume: (chunk: Uint8Array) => void | Promise<void>,
): Promise<FileEnding> {
  const packets = new PacketBoundaries();
  let [head, tail] = ['', ''];
  for await (const chunk of chunksOf(path)) {
    if (chunk.length === 0) continue;
    head += Buffer.from(chunk.subarray(0, EDGE_BYTES - head.length)).toString('latin1');
    await consume(chunk);
    packets.follow(chunk);
    tail = (tail + Buffer.from(chunk.subarray(-EDGE_BYTES)).toString('latin1')).slice(-EDGE_BYTES);
  }
  if (head === '') throw new CodedError('unreadable_trace', 'empty');
  const opening = head.charAt(0);
  // The engine drops a last line that has no line end. Protobuf and JSON have no lines.
  if (!'\n{['.includes(opening) && ENDS_INSIDE_A_LINE.test(tail)) await consume(Buffer.from('\n'));
  return { isMarkup: opening === '<', head, tail, insidePacket: packets.insidePacket };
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

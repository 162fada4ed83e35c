import protobuf from 'protobufjs/light.js';

/** A cell as JSON can carry it: an integer past 2^53 is a decimal string, a blob is base64. */
export type Cell = string | number | null;

export interface Table {
  columns: string[];
  rows: Cell[][];
  /** If asked for, each cell's `CELL_TYPE` as one digit, row by row. A cell alone cannot tell 2.0 from 2. */
  types?: string;
}

export const METHOD = {
  append: 1,
  finalize: 2,
  query: 3,
  status: 10,
  reset: 11,
  registerPackage: 13,
} as const;

export interface RpcRequest {
  request: (typeof METHOD)[keyof typeof METHOD];
  traceData?: Uint8Array;
  queryArgs?: { sql: string };
  resetArgs?: { ingestRawFtrace: boolean };
  packageArgs?: { name: string; modules: { name: string; sql: string }[] };
}

interface CellsBatch {
  cells: number[];
  integers: protobuf.Long[];
  floats: number[];
  blobs: Uint8Array[];
  strings: Uint8Array;
  isLast: boolean;
}

export interface RpcReply {
  fatalError: string;
  appendResult: { error: string } | null;
  queryResult: { columns: string[]; error: string; batches: CellsBatch[] } | null;
  status: { version: string } | null;
  packageResult: { error: string } | null;
  finalizeResult: { error: string } | null;
}

const message = (fields: Record<string, [id: number, type: string, rule?: 'repeated']>): protobuf.IType => ({
  fields: Object.fromEntries(
    Object.entries(fields).map(([name, [id, type, rule]]) => [name, { id, type, rule }]),
  ),
});

/** The part of Perfetto's TraceProcessorRpcStream (trace_processor.proto) that we use, by field number. */
export const PROTOS = protobuf.Root.fromJSON({
  nested: {
    Stream: message({ messages: [1, 'Rpc', 'repeated'] }),
    Rpc: message({
      request: [2, 'int32'],
      fatalError: [5, 'string'],
      traceData: [101, 'bytes'],
      queryArgs: [103, 'QueryArgs'],
      resetArgs: [107, 'ResetArgs'],
      packageArgs: [108, 'PackageArgs'],
      appendResult: [201, 'AppendResult'],
      queryResult: [203, 'QueryResult'],
      status: [210, 'Status'],
      packageResult: [211, 'Outcome'],
      finalizeResult: [212, 'Outcome'],
    }),
    // The same message for passing on, with its payloads left as they are.
    Envelope: {
      ...message({
        seq: [1, 'int64'],
        request: [2, 'int32'],
        response: [3, 'int32'],
        fatalError: [5, 'string'],
        queryArgs: [103, 'bytes'],
        queryResult: [203, 'bytes'],
        status: [210, 'bytes'],
      }),
      edition: 'proto2',
    },
    QueryArgs: message({ sql: [1, 'string'] }),
    ResetArgs: { ...message({ ingestRawFtrace: [2, 'bool'] }), edition: 'proto2' },
    PackageArgs: message({ name: [1, 'string'], modules: [2, 'Module', 'repeated'] }),
    Module: message({ name: [1, 'string'], sql: [2, 'string'] }),
    // Errors may quote bytes of a broken trace, and proto2 strings are not checked for being UTF-8.
    AppendResult: { ...message({ error: [2, 'string'] }), edition: 'proto2' },
    Outcome: { ...message({ error: [1, 'string'] }), edition: 'proto2' },
    Status: message({ version: [2, 'string'] }),
    QueryResult: {
      ...message({
        columns: [1, 'string', 'repeated'],
        error: [2, 'string'],
        batches: [3, 'Batch', 'repeated'],
      }),
      edition: 'proto2',
    },
    Batch: message({
      cells: [1, 'int32', 'repeated'],
      integers: [2, 'int64', 'repeated'],
      floats: [3, 'double', 'repeated'],
      blobs: [4, 'bytes', 'repeated'],
      strings: [5, 'bytes'],
      isLast: [6, 'bool'],
    }),
  },
});
const Stream = PROTOS.lookupType('Stream');
const Rpc = PROTOS.lookupType('Rpc');

export const MESSAGE_TAG = 0x0a;

export const encodeRequest = (request: RpcRequest): Uint8Array =>
  Stream.encode({ messages: [request] }).finish();

/** Splits a stream, which may break anywhere, into its messages. */
export function messageReader(
  onMessage: (message: Uint8Array) => void,
  maxBytes = Infinity,
): (bytes: Uint8Array) => void {
  let parts: Uint8Array[] = [];
  let held = 0;
  let needed = 2;
  return (bytes) => {
    parts.push(Buffer.from(bytes));
    held += bytes.length;
    if (held < needed) return;
    let rest = Buffer.concat(parts);
    for (;;) {
      const frame = frameLength(rest);
      const isBroken = (rest[0] ?? MESSAGE_TAG) !== MESSAGE_TAG || (!frame && rest.length > 10);
      if (isBroken) throw new RangeError('This is not a TraceProcessorRpcStream.');
      if (frame && frame > maxBytes) throw new RangeError(`A message may have ${maxBytes} bytes at most.`);
      needed = frame ?? rest.length + 1;
      if (needed > rest.length) break;
      onMessage(protobuf.Reader.create(rest).skip(1).bytes());
      rest = rest.subarray(needed);
    }
    parts = [rest];
    held = rest.length;
  };
}

export const replyReader = (onReply: (reply: RpcReply) => void): ((bytes: Uint8Array) => void) =>
  messageReader((reply) => onReply(Rpc.decode(reply) as unknown as RpcReply));

/** The length of the length-delimited field that starts `bytes`, or undefined if its header is incomplete. */
export function frameLength(bytes: Uint8Array): number | undefined {
  if (!bytes.subarray(1, 11).some((byte) => byte < 0x80)) return undefined;
  const reader = protobuf.Reader.create(bytes).skip(1);
  return reader.uint32() + reader.pos;
}

export const CELL_TYPE = { integer: 2, float: 3, string: 4, blob: 5 } as const;

function exactInteger({ low, high }: protobuf.Long): Cell {
  const value = high * 2 ** 32 + (low >>> 0);
  return Number.isSafeInteger(value) ? value : ((BigInt(high) << 32n) | BigInt(low >>> 0)).toString();
}

/** The engine sends each type of cell in an array of its own; this puts them back in order. */
export function batchRows(batch: CellsBatch, width: number): Cell[][] {
  const integers = batch.integers.map(exactInteger).values();
  const floats = batch.floats.map((value) => (Number.isFinite(value) ? value : String(value))).values();
  const strings = Buffer.from(batch.strings).toString().split('\0').values();
  const blobs = batch.blobs.map((blob) => Buffer.from(blob).toString('base64')).values();
  const sources = new Map<number, Iterator<Cell, undefined>>([
    [CELL_TYPE.integer, integers],
    [CELL_TYPE.float, floats],
    [CELL_TYPE.string, strings],
    [CELL_TYPE.blob, blobs],
  ]);
  const cells = batch.cells.map((type) => sources.get(type)?.next().value ?? null);
  const rows: Cell[][] = [];
  for (let start = 0; start < cells.length; start += width) rows.push(cells.slice(start, start + width));
  return rows;
}

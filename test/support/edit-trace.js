import protobuf from 'protobufjs/minimal.js';

const toBigInt = (long) => BigInt(long.toString());
const toLong = (value) => ({ low: Number(BigInt.asIntN(32, value)), high: Number(value >> 32n) });

/** Copies a message, passing each field that `edits` names through its function. */
function rewrite(bytes, edits) {
  const reader = protobuf.Reader.create(bytes);
  const parts = [];
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const tag = reader.uint32();
    const edit = edits[tag >>> 3];
    const writer = protobuf.Writer.create().uint32(tag);
    if (!edit) parts.push(bytes.subarray(start, reader.skipType(tag & 7).pos));
    else if (tag & 7) parts.push(writer.bytes(edit(reader.bytes())).finish());
    else parts.push(writer.uint64(toLong(edit(toBigInt(reader.uint64())))).finish());
  }
  return Buffer.concat(parts);
}

/** Delays every ftrace event after `instant`, so that whatever was going on then lasts `ms` longer. */
export function shiftAfter(trace, instant, ms) {
  const shift = (ns) => (ns > BigInt(instant) ? ns + BigInt(ms * 1e6) : ns);
  const shiftDeltas = (packed) => {
    const [reader, writer] = [protobuf.Reader.create(packed), protobuf.Writer.create()];
    for (let ns = 0n; reader.pos < reader.len;) {
      const next = ns + toBigInt(reader.uint64());
      writer.uint64(toLong(shift(next) - shift(ns)));
      ns = next;
    }
    return writer.finish();
  };
  const event = (bytes) => rewrite(bytes, { 1: shift });
  const compactSched = (bytes) => rewrite(bytes, { 1: shiftDeltas, 7: shiftDeltas });
  const bundle = (bytes) => rewrite(bytes, { 2: event, 4: compactSched });
  return rewrite(trace, { 1: (packet) => rewrite(packet, { 1: bundle }) });
}

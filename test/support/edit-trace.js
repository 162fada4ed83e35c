// Edits the events of a real trace, to plant a change whose size and place are known.
import protobuf from 'protobufjs/minimal.js';
import { encode } from './trace-builder.js';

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

const inBundles = (trace, edits) =>
  rewrite(trace, { 1: (packet) => rewrite(packet, { 1: (bundle) => rewrite(bundle, edits) }) });

/** Makes each stretch `{ ts, dur, ms }` last `ms` longer, evenly, and delays all that follows. */
export function stretched(trace, stretches) {
  const shareOf = (ns, { ts, dur = 1 }) => Math.min(1, Math.max(0, Number(ns - BigInt(ts)) / Number(dur)));
  const shift = (ns) =>
    ns + BigInt(Math.round(stretches.reduce((total, one) => total + one.ms * 1e6 * shareOf(ns, one), 0)));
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
  // A packet's own time places FrameTimeline's events.
  return rewrite(inBundles(trace, { 2: event, 4: compactSched }), {
    1: (packet) => rewrite(packet, { 8: shift }),
  });
}

/** Delays every event after `instant`, so that whatever was going on then lasts `ms` longer. */
export const shiftAfter = (trace, instant, ms) => stretched(trace, [{ ts: instant, ms }]);

export function renamed(trace, from, to) {
  const text = (bytes) => Buffer.from(Buffer.from(bytes).toString().replace(`|${from}\n`, `|${to}\n`));
  return inBundles(trace, { 2: (event) => rewrite(event, { 3: (print) => rewrite(print, { 2: text }) }) });
}

/** Adds slices `[name, start, duration]` to a thread, in milliseconds from `ts`. */
export function withSlices(trace, { pid, tid = pid, ts }, slices) {
  const mark = (ms, text) => ({
    1: BigInt(ts) + BigInt(Math.round(ms * 1e6)),
    2: tid,
    3: { 2: `${text}\n` },
  });
  const events = slices
    .flatMap(([name, start, duration]) => [
      mark(start, `B|${pid}|${name}`),
      mark(start + duration, `E|${pid}`),
    ])
    .sort((a, b) => Number(a[1] - b[1]));
  return Buffer.concat([trace, encode({ 1: { 1: { 1: 0, 2: events }, 10: 1 } }).finish()]);
}

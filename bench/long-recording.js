import protobuf from 'protobufjs/minimal.js';
import { APP, coldStart } from '../test/support/scenes.js';
import { TraceBuilder } from '../test/support/trace-builder.js';

const THREADS = 8;
/** The builder's clock starts at 100 s, so a timestamp is a varint of this length until 4,398 s. */
const TIMESTAMP_BYTES = 6;

/** An app whose threads do `work`. Every call gives them the same ids. */
function recording(work, options) {
  const trace = new TraceBuilder(options);
  const app = trace.process(APP);
  const threads = Array.from({ length: THREADS }, (_, index) => app.thread(`worker-${index}`));
  work({ trace, app, threads: [app.main, ...threads] });
  return trace.build();
}

/** Each thread runs a slice, sleeps and is woken, every 2 ms. */
function busySecond({ threads }) {
  const starts = Array.from({ length: 499 }, (_, index) => 2 * index);
  for (const thread of threads) {
    for (const at of starts) thread.slice(`task ${at % 100}`, at + 0.1, 0.8);
    const pauses = starts.map((at) => ({ at: at + 1, ms: 1, state: 'sleeping' }));
    thread.runs(0, 999, pauses);
  }
}

/** Where the varints at this path of field numbers begin. */
function* offsetsOf(bytes, [field, ...below], start = 0, end = bytes.length) {
  const reader = Object.assign(protobuf.Reader.create(bytes), { pos: start });
  while (reader.pos < end) {
    const tag = reader.uint32();
    const at = reader.pos;
    if (tag >>> 3 === field && below.length > 0) {
      const length = reader.uint32();
      yield* offsetsOf(bytes, below, reader.pos, reader.pos + length);
    } else if (tag >>> 3 === field) yield at;
    Object.assign(reader, { pos: at }).skipType(tag & 7);
  }
}

/** A cold start, then busy seconds until there are `bytes`. The builder is too slow for more than the first. */
export function longRecording(bytes) {
  const parts = [recording(({ trace, app }) => coldStart(trace, app))];
  const second = recording(busySecond, { processNames: false });
  const stamps = [...offsetsOf(second, [1, 1, 2, 1])].map((at) => ({
    at,
    ns: Number(protobuf.Reader.create(second.subarray(at)).uint64()),
  }));
  while (parts.length * second.length < bytes + second.length) {
    const copy = Buffer.from(second);
    for (const { at, ns } of stamps) {
      for (let index = 0, rest = ns + parts.length * 1e9; index < TIMESTAMP_BYTES; index++) {
        copy[at + index] = (rest % 128) + (index < TIMESTAMP_BYTES - 1 ? 128 : 0);
        rest = Math.floor(rest / 128);
      }
    }
    parts.push(copy);
  }
  return Buffer.concat(parts);
}

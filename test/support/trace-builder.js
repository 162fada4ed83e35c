// Builds Perfetto protobuf traces whose answers are known from how they were built. Times are in
// milliseconds from the trace's origin. Field numbers are those of Perfetto's protos/perfetto/trace.
import protobuf from 'protobufjs/minimal.js';

export const JANK = {
  none: 1,
  predictionError: 4,
  compositorCpu: 16,
  app: 64,
  bufferStuffing: 128,
  unknown: 256,
  dropped: 1024,
};
const KERNEL_STATE = { runnable: 0, sleeping: 1, uninterruptible: 2, io: 2 };
const IDLE = { tid: 0, name: 'swapper' };

/** `{ fieldNumber: value }` as protobuf. An object is a nested message, an array a repeated field. */
export function encode(fields, writer = protobuf.Writer.create()) {
  for (const [number, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (value === undefined) continue;
      if (typeof value === 'string') writer.uint32((number << 3) | 2).string(value);
      else if (typeof value === 'object') encode(value, writer.uint32((number << 3) | 2).fork()).ldelim();
      else
        writer
          .uint32(number << 3)
          .int64({ low: Number(BigInt.asIntN(32, BigInt(value))), high: Number(BigInt(value) >> 32n) });
    }
  }
  return writer;
}

class Thread {
  constructor(trace, process, tid, name) {
    Object.assign(this, { trace, process, tid, name, cpu: trace.threads.length % 64 });
    trace.threads.push(this);
  }

  mark(ms, text) {
    this.trace.event(ms, this.cpu, this.tid, { 3: { 2: `${text}\n` } });
    return this;
  }

  /** Add a parent before its children. With no duration the slice never ends. */
  slice(name, start, duration) {
    this.mark(start, `B|${this.process.pid}|${name}`);
    return duration === undefined ? this : this.mark(start + duration, `E|${this.process.pid}`);
  }

  asyncSlice(name, start, duration) {
    const cookie = this.trace.nextId();
    this.mark(start, `S|${this.process.pid}|${name}|${cookie}`);
    return duration === undefined
      ? this
      : this.mark(start + duration, `F|${this.process.pid}|${name}|${cookie}`);
  }

  counter(name, ms, value) {
    return this.mark(ms, `C|${this.process.pid}|${name}|${value}`);
  }

  /** Runs from `start` to `end` but for `pauses`: `{ at, ms, state, wokenBy }`, in order. */
  runs(start, end, pauses = []) {
    const { trace, cpu, tid, name } = this;
    const schedule = (ms, from, state, to) =>
      trace.event(ms, cpu, from.tid, {
        4: { 1: from.name, 2: from.tid, 3: 120, 4: state, 5: to.name, 6: to.tid, 7: 120 },
      });
    schedule(start, IDLE, 0, this);
    for (const { at, ms, state, wokenBy = IDLE } of pauses) {
      schedule(at, this, KERNEL_STATE[state], IDLE);
      if (state !== 'runnable')
        trace.event(at + ms, cpu, wokenBy.tid, { 20: { 1: name, 2: tid, 3: 120, 4: 1, 5: cpu } });
      if (state === 'io') trace.event(at + ms, cpu, 0, { 18: { 1: tid, 2: 0, 3: 1 } });
      schedule(at + ms, IDLE, 0, this);
    }
    schedule(end, this, KERNEL_STATE.sleeping, IDLE);
    return this;
  }

  /** A synchronous call, which `server` handles in a slice called `method`. */
  binderCall(server, start, duration, method) {
    const send = (from, to, ms, reply) => {
      const id = this.trace.nextId();
      const transaction = { 1: id, 2: 1, 3: to.process.pid, 4: reply ? to.tid : 0, 5: reply, 6: 1, 7: 0 };
      this.trace.event(ms, from.cpu, from.tid, { 50: transaction }, -reply);
      this.trace.event(ms, to.cpu, to.tid, { 51: { 1: id } }, 1 - reply);
    };
    send(this, server, start, 0);
    if (method) server.slice(method, start + duration / 4, duration / 2);
    send(server, this, start + duration, 1);
    return this;
  }
}

class Process {
  constructor(trace, pid, name) {
    Object.assign(this, { trace, pid, name, layer: `TX - ${name}/${name}.MainActivity#1`, threadCount: 0 });
    this.main = new Thread(trace, this, pid, name.slice(-15));
  }

  thread(name) {
    return new Thread(this.trace, this, this.pid + ++this.threadCount, name);
  }

  get render() {
    return (this.renderThread ??= this.thread('RenderThread'));
  }

  /** A UI frame, and the draw that begins just before it ends. From `start` to the draw's end is `ui + draw`. */
  frame({ id, start, ui, draw }) {
    const suffix = id === undefined ? '' : ` ${id}`;
    this.main.slice(`Choreographer#doFrame${suffix}`, start, ui + Math.min(0.1, draw));
    this.render.slice(`DrawFrame${suffix && 's'}${suffix}`, start + ui, draw);
    return this;
  }

  /** FrameTimeline's record of a frame: `budget` was expected, `duration` was taken. */
  timeline({ id, start, budget, duration, jank = JANK.none, layer = this.layer }) {
    const { trace } = this;
    for (const [field, length, extra] of [
      [3, budget, {}],
      [4, duration, { 6: jank === JANK.none ? 1 : 2, 7: jank & JANK.app ? 0 : 1, 9: jank, 10: 1 }],
    ]) {
      const cookie = trace.nextId();
      trace.packet({
        8: trace.ns(start),
        76: { [field]: { 1: cookie, 2: id, 3: 900_000 + cookie, 4: this.pid, 5: layer, ...extra } },
      });
      trace.packet({ 8: trace.ns(start + length), 76: { 5: { 1: cookie } } });
    }
    return this;
  }
}

export class TraceBuilder {
  threads = [];
  #processes = [];
  #events = [];
  #packets = [];
  #lastId = 0;

  constructor({ sdk = 33, originNs = 100_000_000_000n, processNames = true, lostEvents = false } = {}) {
    Object.assign(this, { sdk, originNs, processNames, lostEvents });
  }

  ns = (ms) => this.originNs + BigInt(Math.round(ms * 1e6));
  nextId = () => ++this.#lastId;

  packet(fields) {
    this.#packets.push({ ...fields, 10: 1 });
  }

  event(ms, cpu, tid, payload, laterByNs = 0) {
    this.#events.push({ cpu, fields: { 1: this.ns(ms) + BigInt(laterByNs), 2: tid, ...payload } });
  }

  process(name) {
    const process = new Process(this, 1000 * (this.#processes.length + 1), name);
    this.#processes.push(process);
    return process;
  }

  get system() {
    return (this.systemServer ??= this.process('system_server'));
  }

  cpuFrequency(cpu, ms, mhz) {
    this.event(ms, cpu, 0, { 11: { 1: mhz * 1000, 2: cpu } });
  }

  /** system_server's markers for a launch, as this trace's API level writes them. No `duration`, no end. */
  launch({ app, start, duration, type }) {
    const thread = this.system.thread('launcher');
    if (this.sdk >= 29) thread.slice('MetricsLogger:launchObserverNotifyIntentStarted', start, 0.01);
    const sliceStart = this.sdk >= 29 ? start + 1 : start;
    thread.asyncSlice(`launching: ${app.name}`, sliceStart, duration && start + duration - sliceStart);
    if (this.sdk < 33) return;
    const name = `launchingActivity#${this.nextId()}`;
    thread.asyncSlice(name, start, duration);
    if (duration) thread.slice(`${name}:completed${type ? `-${type}` : ''}:${app.name}`, start + duration, 0);
  }

  build() {
    const header = [{ 45: { 5: this.sdk } }];
    if (this.processNames) {
      const processes = this.#processes.map(({ pid, name }) => ({ 1: pid, 2: 1, 3: name }));
      const threads = this.threads.map(({ tid, name, process }) => ({ 1: tid, 2: name, 3: process.pid }));
      header.push({ 8: this.originNs - 1_000_000n, 2: { 1: processes, 2: threads } });
    }
    const events = this.#events.toSorted((a, b) => Number(a.fields[1] - b.fields[1]));
    const bundles = [];
    for (const { cpu, fields } of events) {
      const last = bundles.at(-1);
      if (last?.[1] === cpu && last[2].length < 500) last[2].push(fields);
      else bundles.push({ 1: cpu, 2: [fields], 3: this.lostEvents ? 1 : undefined });
    }
    return Buffer.from(
      encode({
        1: [...header, ...bundles.map((bundle) => ({ 1: bundle, 10: 2 })), ...this.#packets],
      }).finish(),
    );
  }
}

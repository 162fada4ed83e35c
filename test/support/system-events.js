// Kernel and platform events for a TraceBuilder. Times are in milliseconds, and field numbers are those of
// Perfetto's protos/perfetto/trace.
import protobuf from 'protobufjs/minimal.js';
import { TraceBuilder } from './trace-builder.js';

export const MB = 1024 * 1024;
export const SOFT_IRQ = { TIMER: 1, NET_RX: 3 };
export const SCREEN = { off: 1, on: 2 };
export const times = (count, action) => Array.from({ length: count }, (_, index) => action(index));

export class SystemTrace extends TraceBuilder {
  #heapBytes = 0;

  /** Lasts from 0 to `ms`. The builder's process list would begin it 1 ms early, so it is moved to 0. */
  constructor(ms) {
    super({ processNames: false });
    for (const at of [0, ms]) this.packet({ 8: this.ns(at), 7: { 5: 1 } });
  }

  build() {
    const processes = [...new Set(this.threads.map(({ process }) => process))];
    this.packet({
      8: this.ns(0),
      2: {
        1: processes.map(({ pid, name }) => ({ 1: pid, 2: 1, 3: name })),
        2: this.threads.map(({ tid, name, process }) => ({ 1: tid, 2: name, 3: process.pid })),
      },
    });
    return super.build();
  }

  /** `cpu` runs each `[thread, ms]` in turn from `start`. A thread that runs again later waits as runnable. */
  takeTurns(cpu, start, turns) {
    const idle = { tid: 0, name: 'swapper' };
    let [at, from] = [start, idle];
    for (const [index, [to, ms]] of [...turns, [idle, 0]].entries()) {
      const state = turns.slice(index).some(([thread]) => thread === from) ? 0 : 1;
      this.event(at, cpu, from.tid, {
        4: { 1: from.name, 2: from.tid, 3: 120, 4: state, 5: to.name, 6: to.tid, 7: 120 },
      });
      [at, from] = [at + ms, to];
    }
  }

  hardIrq(cpu, start, ms, name) {
    this.event(start, cpu, 0, { 36: { 1: 7, 2: name } });
    this.event(start + ms, cpu, 0, { 37: { 1: 7, 2: 1 } });
  }

  softIrq(cpu, start, ms, vector) {
    this.event(start, cpu, 0, { 24: { 1: vector } });
    this.event(start + ms, cpu, 0, { 25: { 1: vector } });
  }

  blockRequest(start, ms, { major, minor }) {
    const request = { 1: (major << 8) | minor, 2: this.nextId() };
    this.event(start, 0, 0, { 546: request });
    this.event(start + ms, 0, 0, { 547: request });
  }

  /** As a retail phone records one. A flush has no sector, and its two events do not agree on what to put there. */
  issuedRequest(start, ms, { major, minor }, sector) {
    const request = { 1: (major << 8) | minor, 3: sector ? 8 : 0, 5: sector ? 'R' : 'FF' };
    this.event(start, 0, 0, { 45: { ...request, 2: sector ?? 0 } });
    if (ms !== undefined) this.event(start + ms, 0, 0, { 125: { ...request, 2: sector ?? -1 } });
  }

  packages(...packages) {
    const info = ({ name, uid, debuggable, version }) => ({ 1: name, 2: uid, 3: debuggable, 5: version });
    this.packet({ 8: this.ns(0), 47: { 1: packages.map(info) } });
  }

  networkPacket(ms, { uid, iface, received, sent }) {
    this.packet({ 8: this.ns(ms), 88: { 1: received ? 1 : 2, 2: iface, 3: received ?? sent, 4: uid, 6: 6 } });
  }

  kernelPacket(ms, { iface, received, sent }) {
    this.event(
      ms,
      0,
      0,
      received ? { 360: { 1: received, 2: iface } } : { 361: { 1: sent, 2: iface, 3: 0 } },
    );
  }

  retransmit(ms) {
    this.event(ms, 0, 0, { 363: { 2: 443, 6: 40_000 } });
  }

  suspend(start, ms) {
    this.event(start, 0, 0, { 113: { 1: 'timekeeping_freeze', 2: 0, 3: 1 } });
    this.event(start + ms, 0, 0, { 113: { 1: 'timekeeping_freeze', 2: 0, 3: 0 } });
  }

  wakeup(ms, reason) {
    this.system.main.mark(ms, `N|${this.system.pid}|wakeup_reason|${ms} ${reason}`);
  }

  kernelWakelock(name, start, ms) {
    this.event(start, 0, 0, { 404: { 1: name } });
    this.event(start + ms, 0, 0, { 405: { 1: name } });
  }

  appWakelock(tag, uid, start, ms) {
    const mark = (at, sign) =>
      this.system.main.mark(
        at,
        `N|${this.system.pid}|battery_stats.longwake|${sign}longwake=${uid}:"${tag}"`,
      );
    mark(start, '+');
    mark(start + ms, '-');
  }

  /** The same as android.app_wakelocks writes it: each packed list of one number is a one-byte string. */
  tracedAppWakelock(tag, uid, start, ms) {
    this.packet({
      8: this.ns(start),
      13: 1,
      12: { 42: { 1: 1, 2: tag, 5: uid } },
      116: { 1: '\x01', 2: '\x01' },
    });
    this.packet({ 8: this.ns(start + ms), 116: { 1: '\x01', 2: '\x00' } });
  }

  /** A poll of android.kernel_wakelocks, for one native lock that was held under 128 ms since the last. */
  polledWakelock(ms, name, heldMs) {
    this.packet({
      8: this.ns(ms),
      115: { 1: { 1: 1, 2: name, 3: 2 }, 2: '\x01', 3: String.fromCharCode(heldMs) },
    });
  }

  ion(ms, bytes, totalBytes) {
    this.event(ms, 0, 0, { 335: { 1: this.nextId(), 2: bytes, 3: totalBytes } });
  }

  polledTemperature(ms, zone, celsius) {
    this.packet({ 8: this.ns(ms), 7: { 15: { 1: 'thermal_zone0', 2: celsius, 3: zone } } });
  }

  screen(ms, state) {
    this.packet({ 8: this.ns(ms), 70: { 1: state } });
  }

  /** A buffer of `bytes`, freed at `freedAt` if that is given. Add them in the order of time. */
  dmabuf(thread, ms, bytes, freedAt) {
    const inode = this.nextId();
    const change = (at, length) =>
      this.event(at, 0, thread.tid, { 351: { 1: inode, 2: length, 3: (this.#heapBytes += length) } });
    change(ms, bytes);
    if (freedAt) change(freedAt, -bytes);
  }

  /** Rails that each draw a steady number of milliwatts, sampled every second. */
  rails(milliwattsByName, seconds) {
    const rails = Object.entries(milliwattsByName);
    this.packet({ 8: this.ns(0), 40: { 1: rails.map(([name], index) => ({ 1: index, 2: name })) } });
    times(seconds + 1, (second) => {
      const ns = this.ns(1000 * second);
      const energy = ([, mw], index) => ({ 1: index, 2: ns / 1_000_000n, 3: 5e6 + 1000 * mw * second });
      this.packet({ 8: ns, 40: { 2: rails.map(energy) } });
    });
  }

  battery(ms, { chargeUah, currentUa }) {
    this.packet({ 8: this.ns(ms), 38: { 1: chargeUah, 3: currentUa } });
  }

  temperature(ms, zone, celsius) {
    this.event(ms, 0, 0, { 341: { 2: celsius * 1000, 4: zone } });
  }

  cooling(ms, device, state) {
    this.event(ms, 0, 0, { 342: { 1: state, 2: device } });
  }

  frequencyLimit(cpu, ms, mhz) {
    this.event(ms, cpu, 0, { 12: { 1: 300_000, 2: mhz * 1000, 3: cpu } });
  }

  memory(ms, { totalMb, availableMb }) {
    const meminfo = [
      { 1: 1, 2: totalMb * 1024 },
      { 1: 3, 2: availableMb * 1024 },
    ];
    this.packet({ 8: this.ns(ms), 7: { 1: meminfo } });
  }

  fingerprint(text) {
    this.packet({ 45: { 2: text } });
  }
}

/** The values of one field of a protobuf message: numbers, or the bytes of nested messages. */
function fieldOf(bytes, number) {
  const reader = protobuf.Reader.create(bytes);
  const values = [];
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag >>> 3 !== number) reader.skipType(tag & 7);
    else values.push((tag & 7) === 2 ? reader.bytes() : Number(reader.uint64()));
  }
  return values;
}

/** Each power rail's millijoules and milliseconds between its first and last sample, read without the engine. */
export function railTotals(trace) {
  const samples = fieldOf(trace, 1)
    .flatMap((packet) => fieldOf(packet, 40))
    .flatMap((rails) => fieldOf(rails, 2))
    .map((sample) => [1, 2, 3].map((number) => fieldOf(sample, number)[0] ?? 0));
  return [...new Set(samples.map(([index]) => index))].map((rail) => {
    const own = samples.filter(([index]) => index === rail);
    return { ms: own.at(-1)[1] - own[0][1], mj: (own.at(-1)[2] - own[0][2]) / 1000 };
  });
}

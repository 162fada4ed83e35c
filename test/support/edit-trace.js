// Edits the events of a real trace, to plant a change whose size and place are known.
import { encode } from './trace-builder.js';

const UI_STATE = 78;
const FIXED_BYTES = { 1: 8, 5: 4 };
/** As in Perfetto's own writer, a length is padded, so that it can be filled in afterwards. */
const LENGTH_BYTES = 4;

/** Copies a trace field by field. A trace has a million fields, and a library's writer makes objects for each. */
class Copy {
  from = 0;
  to = 0;

  constructor(source) {
    this.source = source;
    this.target = Buffer.allocUnsafe(2 * source.length);
  }

  /** Reads a number. One past 2^53 is rounded, which does no harm to the choice of what to add to it. */
  read() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.source[this.from++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Copies a number, adding to it exactly what `addedTo` says. Returns it as it was. */
  number(addedTo) {
    const start = this.from;
    const value = this.read();
    let carry = addedTo ? addedTo(value) : 0;
    for (let at = start; at < this.from || carry > 0; at++) {
      const sum = carry + (at < this.from ? this.source[at] & 127 : 0);
      carry = Math.floor(sum / 128);
      this.target[this.to++] = (sum % 128) + (at + 1 < this.from || carry > 0 ? 128 : 0);
    }
    return value;
  }

  bytes(count) {
    for (const end = this.from + count; this.from < end;) this.target[this.to++] = this.source[this.from++];
  }

  /**
   * `edits` has, by field: for a number, what to add to it; for a message, its own edits; and for other bytes, a
   * function that copies them itself, given this and their end.
   */
  message(end, edits) {
    while (this.from < end) {
      const tag = this.number();
      const [edit, type] = [edits[tag >>> 3], tag & 7];
      if (type === 0) this.number(edit);
      else if (type === 2 && edit) this.nested(edit);
      else this.bytes(FIXED_BYTES[type] ?? this.number());
    }
  }

  nested(edit) {
    const end = this.read() + this.from;
    const start = (this.to += LENGTH_BYTES);
    if (typeof edit === 'function') edit(this, end);
    else this.message(end, edit);
    for (let at = 0, rest = this.to - start; at < LENGTH_BYTES; at++, rest >>>= 7)
      this.target[start - LENGTH_BYTES + at] = (rest & 127) + (at + 1 < LENGTH_BYTES ? 128 : 0);
  }
}

function inPackets(trace, edits) {
  const copy = new Copy(trace);
  copy.message(trace.length, { 1: edits });
  return copy.target.subarray(0, copy.to);
}

/** Makes each stretch `{ ts, dur, ms }` last `ms` longer, evenly, and delays all that follows. */
export function stretched(trace, stretches) {
  const spans = stretches.map(({ ts, dur = 1, ms }) => ({ ts: Number(ts), dur: Number(dur), ns: ms * 1e6 }));
  function delayAt(instant) {
    let total = 0;
    for (const { ts, dur, ns } of spans) total += ns * Math.min(1, Math.max(0, (instant - ts) / dur));
    return Math.round(total);
  }
  function deltas(copy, end) {
    let instant = 0;
    const added = (delta) => delayAt(instant + delta) - delayAt(instant);
    while (copy.from < end) {
      const delta = copy.number(added);
      instant += delta;
    }
  }
  const bundle = { 2: { 1: delayAt }, 4: { 1: deltas, 7: deltas } };
  // A packet's own time places FrameTimeline's events.
  return inPackets(trace, { 1: bundle, 8: delayAt });
}

/** Delays every event after `instant`, so that whatever was going on then lasts `ms` longer. */
export const shiftAfter = (trace, instant, ms) => stretched(trace, [{ ts: instant, ms }]);

const rewriting = (change) => (copy, end) => {
  copy.to += copy.target.write(change(copy.source.toString('utf8', copy.from, end)), copy.to);
  copy.from = end;
};

export const renamed = (trace, from, to) =>
  inPackets(trace, { 1: { 2: { 3: { 2: rewriting((text) => text.replace(`|${from}\n`, `|${to}\n`)) } } } });

/** The packets for which `isKept` holds, given the numbers of their fields. */
function filtered(trace, isKept) {
  const reader = new Copy(trace);
  const packets = [];
  while (reader.from < trace.length) {
    const start = reader.from;
    reader.read();
    const end = reader.read() + reader.from;
    const fields = [];
    while (reader.from < end) {
      const tag = reader.read();
      fields.push(tag >>> 3);
      const length = FIXED_BYTES[tag & 7] ?? reader.read();
      if ((tag & 7) !== 0) reader.from += length;
    }
    if (isKept(fields)) packets.push(trace.subarray(start, end));
  }
  return Buffer.concat(packets);
}

/** As newer Macrobenchmarks write it: without the `ui_state` packet that older ones put last. */
export const withoutUiState = (trace) => filtered(trace, (fields) => !fields.includes(UI_STATE));

/** A trace's kernel events and processes on other CPUs and under other ids, with no launch, to run beside another trace. */
export function asBackground(trace, { firstCpu, firstId }) {
  const cpu = () => firstCpu;
  const id = (value) => (value === 0 ? 0 : firstId);
  const each = (addedTo) => (copy, end) => {
    while (copy.from < end) copy.number(addedTo);
  };
  const marker = rewriting((text) =>
    text.replace(/(?<=^\w\|)\d+/, (pid) => Number(pid) + firstId).replaceAll('launch', 'open'),
  );
  const events = {
    2: id,
    3: { 2: marker },
    11: { 2: cpu }, // cpu_frequency
    13: { 2: cpu }, // cpu_idle
    18: { 1: id }, // sched_blocked_reason
    50: { 1: id, 3: id, 4: id }, // binder_transaction
    51: { 1: id }, // binder_transaction_received
    235: { 1: id }, // task_newtask
    236: { 1: id }, // task_rename
    240: { 2: id }, // sched_process_free
  };
  return inPackets(
    filtered(trace, (fields) => fields.includes(1) || fields.includes(2)),
    {
      1: { 1: cpu, 2: events, 4: { 3: each(id), 8: each(id), 9: each(cpu) } },
      2: { 1: { 1: id, 2: id }, 2: { 1: id, 3: id } },
    },
  );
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

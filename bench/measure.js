import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { percentile } from '../test/support/numbers.js';

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (values) => percentile(values, 50);

/** Works through `items` in `lanes` lanes at once. */
export async function inLanes(lanes, items, work) {
  const queue = items.values();
  const lane = async (_, index) => {
    for (const item of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

let salt = 0;

/** The same trace in other bytes, so that no cache knows it: one more packet, holding only a sequence id. */
export function distinctCopy(content) {
  const packet = Buffer.from([0x0a, 5, 0x50, 0x80, 0x80, 0x80, 0x01]);
  salt++;
  for (const index of [0, 1, 2]) packet[3 + index] |= (salt >> (7 * index)) & 0x7f;
  return Buffer.concat([content, packet]);
}

/** Polls /health from a thread of its own while `work` runs, and returns each reply's time. */
export async function healthTimesDuring(url, work) {
  const poller = new Worker(new URL('./health-poller.js', import.meta.url), { workerData: url });
  await once(poller, 'message');
  await work();
  poller.postMessage('stop');
  const [times] = await once(poller, 'message');
  await poller.terminate();
  return times;
}

const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1.024e-3;

/** Resets the kernel's high-water mark for a process, on Linux. Returns how to read it, in MB. */
export function watchPeak(pid) {
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  return () => megabytes(pid, 'VmHWM');
}

/** The same, for its rise over what the process holds now. */
export function watchMemory(pid) {
  const idle = megabytes(pid, 'VmRSS');
  const peak = watchPeak(pid);
  return () => peak() - idle;
}

export function report(label, value, unit, { atMost, atLeast } = {}) {
  const target = atMost ?? atLeast;
  const isMet = atMost === undefined ? value >= atLeast : value <= atMost;
  const verdict =
    target === undefined
      ? ''
      : `  (target ${atMost === undefined ? '≥' : '≤'} ${target}: ${isMet ? 'met' : 'MISSED'})`;
  console.log(`  ${label.padEnd(58)} ${value.toFixed(2).padStart(9)} ${unit}${verdict}`);
}

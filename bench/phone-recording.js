// The real launches are 1 MB each, and a cold start on a phone is often 50. These are made of real events.
import { asBackground, shiftAfter, withSlices } from '../test/support/edit-trace.js';
import { readData } from '../test/support/real-data.js';

/** Under two seconds of a Pixel 6a, with scheduling, slices, binder calls and counters, and when they begin. */
const PHONE = {
  file: 'traces/androidx-api32-startup-warm.perfetto-trace',
  ts: 157_479_547e6,
  ms: 2000,
  cpus: 8,
};
const SIDE_BY_SIDE = 4;
/** A large app loads about so many classes as it starts, each in a slice of its own. */
const CLASSES = 5000;

/** The phone's events, several times side by side and then over and over, until there are `bytes`. */
export function busyPhone(bytes) {
  const copies = Array.from({ length: SIDE_BY_SIDE }, (_, index) =>
    asBackground(readData(PHONE.file), {
      firstCpu: PHONE.cpus * (index + 1),
      firstId: 100_000 * (index + 1),
    }),
  );
  const count = Math.round(bytes / copies[0].length);
  return Buffer.concat(
    Array.from({ length: count }, (_, index) =>
      shiftAfter(copies[index % SIDE_BY_SIDE], 0, PHONE.ms * Math.floor(index / SIDE_BY_SIDE)),
    ),
  );
}

/** A real launch in the midst of `busyPhone`, which loads classes while its main thread `pid` is in `ts` and `dur`. */
export function amid(background, trace, { pid, ts, dur }) {
  const classes = Array.from({ length: CLASSES }, (_, index) => [
    `Lcom/example/feature${index % 40}/Class${index};`,
    (index * dur) / CLASSES / 1e6,
    0.0002,
  ]);
  const delayMs = Math.round((PHONE.ts - ts) / 1e6) + 2.5 * PHONE.ms;
  return Buffer.concat([background, shiftAfter(withSlices(trace, { pid, ts }, classes), 0, delayMs)]);
}

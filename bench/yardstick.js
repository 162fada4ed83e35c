// What our users would otherwise do: give each trace to Perfetto, and ask its standard library about the launch.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { NATIVE_SHELL } from '../test/support/native-shell.js';
import { DATA_DIR, macrobenchmarkIterations } from '../test/support/real-data.js';
import { inLanes, median, report, timed } from './measure.js';

const LANES = 2;
const SQL = `INCLUDE PERFETTO MODULE android.startup.time_to_display;
  INCLUDE PERFETTO MODULE android.startup.startup_breakdowns;
  SELECT startup_id, time_to_initial_display, time_to_full_display, reason, sum(dur) AS dur
  FROM android_startup_time_to_display JOIN android_startup_opinionated_breakdown USING (startup_id)
  GROUP BY startup_id, reason`;

export const realPaths = () =>
  macrobenchmarkIterations().map(({ filename }) => join(DATA_DIR, 'macrobenchmark', filename));

const nativeShell = () => ({
  name: 'the native shell',
  async countRows(path) {
    const { stdout } = await promisify(execFile)(NATIVE_SHELL, ['--query-string', SQL, path]);
    return stdout.trim().split('\n').length - 1;
  },
  close() {},
});

async function bareEngine() {
  const binary = readFileSync(new URL('../vendor/engine/trace_processor.wasm', import.meta.url));
  const workerData = await WebAssembly.compile(binary);
  const start = () => new Worker(new URL('./bare-engine.js', import.meta.url), { workerData });
  const threads = Array.from({ length: LANES }, start);
  return {
    name: 'the bare Wasm engine',
    async countRows(path, lane) {
      threads[lane].postMessage({ path, sql: SQL });
      return (await once(threads[lane], 'message'))[0];
    },
    close: () => Promise.all(threads.map((thread) => thread.terminate())),
  };
}

/** The native shell if TRACE_PROCESSOR_PATH names one, a process for each trace. The targets hold only against that. */
export async function startYardstick() {
  const { name, countRows, close } = NATIVE_SHELL ? nativeShell() : await bareEngine();
  return {
    close,
    time: (paths) =>
      timed(() => inLanes(LANES, paths, async (path, lane) => assert((await countRows(path, lane)) > 0))),

    report(label, rounds, atMost) {
      const seconds = (key) => (median(rounds.map((round) => round[key])) / 1000).toFixed(2);
      const ratios = rounds.map(({ ms, yardstickMs }) => ms / yardstickMs);
      const [least, most] = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2));
      const unit = `times (${seconds('ms')} s against ${seconds('yardstickMs')}; rounds from ${least} to ${most})`;
      report(`${label}, against ${name}`, median(ratios), unit, NATIVE_SHELL ? { atMost } : {});
    },
  };
}

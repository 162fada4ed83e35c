// The command line, each time in a new process.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { NATIVE_SHELL } from '../test/support/native-shell.js';
import { DATA_DIR, listData } from '../test/support/real-data.js';
import { CLI } from '../test/support/server.js';
import { median, report, timed } from './measure.js';
import { amid, busyPhone } from './phone-recording.js';
import { realPaths, startYardstick } from './yardstick.js';

const ROUNDS = { analyze: 15, gate: 7, largeGate: 3 };
const LARGE_BYTES = 50e6;
const REAL_FOLDER = join(DATA_DIR, 'macrobenchmark');
/** Has the process write the most memory that it held, in KiB, to its fourth descriptor. */
const TELL_PEAK = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)))`;
const APP_THREAD = `INCLUDE PERFETTO MODULE tracehound.launches;
  SELECT tid, slice.ts, fully_drawn_ts - slice.ts FROM th_launches, thread, slice
  WHERE utid = main_utid AND slice.name = 'bindApplication' AND slice.ts BETWEEN th_launches.ts AND display_ts`;

async function run({ args, prints, nodeArgs = [] }, nativeShell = '') {
  const result = {};
  result.ms = await timed(async () => {
    const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], {
      cwd: tmpdir(),
      env: { TRACE_PROCESSOR_PATH: nativeShell },
      stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    });
    const [output, peak] = await Promise.all([text(child.stdout), text(child.stdio[3]), once(child, 'exit')]);
    assert.match(output, prints);
    result.peakMB = peak * 1.024e-3;
  });
  return result;
}

const gateOn = (folder) => ({
  args: [
    'gate',
    folder,
    folder,
    '--baseline-benchmark=startup[compilation=BaselineProfile]',
    '--candidate-benchmark=startup[compilation=None]',
  ],
  prints: /^Fail: .*Compilation changed/,
});

/** Alternates the yardstick and the command. Returns the command's rounds. */
async function compare(label, command, paths, { rounds: count, atMost }) {
  const yardstick = await startYardstick();
  await yardstick.time(paths.slice(0, 2));
  const rounds = [];
  const withShell = [];
  while (rounds.length < count) {
    const yardstickMs = await yardstick.time(paths);
    rounds.push({ yardstickMs, ...(await run(command)) });
    if (NATIVE_SHELL) withShell.push({ yardstickMs, ...(await run(command, NATIVE_SHELL)) });
  }
  await yardstick.close();
  yardstick.report(label, rounds, atMost);
  if (NATIVE_SHELL) yardstick.report('the same with TRACE_PROCESSOR_PATH', withShell);
  return rounds;
}

export async function commands() {
  console.log(
    `Real traces; the median of ${ROUNDS.analyze} rounds of analyze and ${ROUNDS.gate} of the gate`,
  );
  const paths = realPaths();
  const analyze = { args: ['analyze', paths[0]], prints: /ms to initial display/ };
  await compare('analyze on one', analyze, paths.slice(0, 1), { rounds: ROUNDS.analyze, atMost: 5 });
  await compare('gate on 20, with causes', gateOn(REAL_FOLDER), paths, { rounds: ROUNDS.gate, atMost: 2 });
}

/** Macrobenchmark's folder, with each launch amid a busy phone. */
async function enlarge(server, folder) {
  const create = (name, content) => writeFileSync(join(folder, name), content, { flag: 'wx' });
  for (const name of listData('macrobenchmark').filter((file) => file.endsWith('.json')))
    create(name, readFileSync(join(REAL_FOLDER, name)));
  const background = busyPhone(LARGE_BYTES - statSync(realPaths()[0]).size);
  for (const path of realPaths()) {
    const content = readFileSync(path);
    const [[pid, ts, dur]] = await server.rows(await server.client.upload(content), APP_THREAD);
    create(basename(path), amid(background, content, { pid, ts, dur }));
  }
  await server.post('/api/traces/cleanup');
  return realPaths().map((path) => join(folder, basename(path)));
}

export async function largeGate(server) {
  console.log(`The same launches in traces of 50 MB; the median of ${ROUNDS.largeGate} rounds`);
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-bench-'));
  try {
    const paths = await enlarge(server, folder);
    const options = { rounds: ROUNDS.largeGate, atMost: 1.5 };
    const command = { ...gateOn(folder), nodeArgs: ['--import', TELL_PEAK] };
    const rounds = await compare('gate on 20, with causes', command, paths, options);
    report('its peak memory', median(rounds.map(({ peakMB }) => peakMB)), 'MB', { atMost: 2000 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

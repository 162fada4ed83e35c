import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { renderCapture } from '../../dist/services/capture/core/render.js';
import { CLI, SHORT_LIVED } from '../support/command.js';
import t from '../support/tap.js';

const STAND_IN = join(import.meta.dirname, '../support/adb-stand-in.js');
const PIXEL = 'PIXEL1\tdevice';
const root = t.testdir();

/** Runs `capture android` in a folder of its own, where the only adb is the stand-in. */
async function record(script, args = [], whileRunning = () => {}) {
  const cwd = mkdtempSync(join(root, 'run '));
  writeFileSync(join(cwd, 'adb'), `#!/bin/sh\nexec "${process.execPath}" "${STAND_IN}" "$@"\n`, {
    mode: 0o755,
  });
  writeFileSync(join(cwd, 'script.json'), JSON.stringify({ devices: [PIXEL], ...script }));
  writeFileSync(join(cwd, '启动.pftrace'), 'earlier');
  const command = [
    ...SHORT_LIVED,
    CLI,
    'capture',
    'android',
    '--adb',
    './adb',
    '--duration',
    '0.01',
    '--out',
    '启动.pftrace',
    ...args,
  ];
  const result = await new Promise((resolve) => {
    const child = execFile(process.execPath, command, { cwd, env: { PATH: cwd } }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
    whileRunning(child);
  });
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8') : '');
  const calls = read('calls.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return {
    ...result,
    saved: read('启动.pftrace'),
    commands: calls.map((call) => call.args.join(' ')),
    config: calls.find(({ input }) => input)?.input,
    leftovers: readdirSync(cwd).filter((name) => name.startsWith('.')),
  };
}

t.test('records, waits for perfetto to finish, pulls and cleans up', async (t) => {
  const cuj = '"; reboot; $(id) `id`';
  const run = await record({ devices: ['other\tdevice', PIXEL], sdk: 35, busyPolls: 1 }, [
    '--serial',
    'PIXEL1',
    '--preset',
    'memory',
    '--app',
    'com.example.shop',
    '--cuj',
    cuj,
    '--categories',
    'rs,nnapi',
    'f2fs/*',
  ]);
  t.hasStrict(run, { status: 0, saved: 'a trace' });
  t.strictSame(run.leftovers, []);
  const remote = /-o (\/data\/misc\/perfetto-traces\/[\w.-]+)$/.exec(run.commands[2])[1];
  t.match(run.commands.slice(1), [
    '-s PIXEL1 shell getprop',
    '-s PIXEL1 shell perfetto --background-wait --txt -c - -o',
    '-s PIXEL1 wait-for-device',
    '-s PIXEL1 shell test -d',
    '-s PIXEL1 shell test -d',
    `-s PIXEL1 pull ${remote} `,
    `-s PIXEL1 shell rm -f ${remote}`,
  ]);
  t.notMatch(
    run.commands.join('\n'),
    /reboot|com\.example|nnapi/,
    "no user's text reaches the device's shell",
  );
  for (const line of [
    'unique_session_name: "\\"; reboot; $(id) `id`"',
    'duration_ms: 10\n',
    'atrace_apps: "com.example.shop"',
    'atrace_categories: "nnapi"',
    'ftrace_events: "f2fs/*"',
    'psi_period_ms',
  ]) {
    t.ok(run.config.includes(line), line);
  }
});

t.test('Ctrl+C on Android 11 keeps what was recorded, with only the fields that it knows', async (t) => {
  const run = await record({ sdk: 30 }, ['--preset', 'cpu', '--duration', '600'], (child) =>
    child.stderr.on('data', (text) => text.includes('Recording on') && child.kill('SIGINT')),
  );
  t.hasStrict(run, { status: 0, saved: 'a trace' });
  t.match(run.commands.join('\n'), /perfetto --background --txt[^]*kill -TERM 4321[^]*pull/);
  t.match(run.config, /write_into_file: true/);
  t.notMatch(run.config, /symbolize_ksyms|cpufreq_period_ms|callstack_sampling/);
  t.match(run.stderr, /leaves out call stacks/);
});

t.test('each failure names its cause and leaves the earlier file alone', async (t) => {
  const cases = [
    [{}, ['--adb', './absent'], /platform-tools.*\(adb_not_found\)/],
    [{ devices: [] }, [], /No device is connected.*\(device_not_found\)/],
    [{}, ['--serial', 'PIXEL2'], /Connected are: PIXEL1\. \(device_not_found\)/],
    [
      { devices: [PIXEL, 'emulator-5554\tdevice'] },
      [],
      /--serial: PIXEL1, emulator-5554\. \(several_devices\)/,
    ],
    [{ devices: ['PIXEL1\tunauthorized'] }, [], /allow USB debugging.*\(device_not_ready\)/],
    [{ sdk: 28 }, [], /Android 10.*reports 28/],
    [
      { fails: { command: 'shell perfetto', message: 'Could not connect' } },
      [],
      /Could not connect.*\(capture_failed\)/,
    ],
    [
      { fails: { command: 'pull', message: 'device offline' } },
      [],
      /device offline.*still on the device, in \/data\/misc/,
    ],
    [{ trace: '' }, [], /recorded nothing/],
    [{}, ['--out', 'absent/trace'], /Cannot write/],
    [{}, ['--app', 'com.shop; reboot'], /one package or process name/],
    [{}, ['--duration', 'ten'], /duration must be above 0/],
    [{}, ['--preset', 'memory-profile'], /profiles one app/],
  ];
  for (const [script, args, message] of cases) {
    const { status, stderr, saved, leftovers } = await record(script, args);
    t.match(stderr, message);
    t.strictSame([status, saved, leftovers], [1, 'earlier', []]);
  }
});

t.test('no text changes anything outside its own string', async (t) => {
  const outline = (options) =>
    renderCapture({
      preset: 'memory-profile',
      app: 'a',
      cuj: 'a',
      categories: ['a'],
      ...options,
    }).config.textproto.replaceAll(/"(?:[^"\\\p{Cc}\p{Cs}]|\\["\\])*"/gu, '""');
  const text = fc
    .string({
      unit: fc.oneof(
        fc.constantFrom(...'"\\\n\r\0#{} a', '\ud800'),
        fc.string({ unit: 'binary', maxLength: 1 }),
      ),
    })
    .map((tail) => `zz${tail}`);
  const plain = outline();
  fc.assert(
    fc.property(text, (value) => {
      const isContained = (options) => {
        try {
          return outline(options) === plain;
        } catch (error) {
          return error.code === 'invalid_request';
        }
      };
      return (
        outline({ cuj: value }) === plain &&
        isContained({ app: value }) &&
        isContained({ categories: [value] })
      );
    }),
    { seed: 1, numRuns: 300 },
  );
  t.match(plain, /^unique_session_name: ""\n/);
});

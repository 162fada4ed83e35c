import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, spawnCommand } from '../support/command.js';
import { benchmarkData } from '../support/gates.js';
import t from '../support/tap.js';

const phone = (args) =>
  `"${process.execPath}" "${join(import.meta.dirname, '../support/stand-in-benchmark.js')}" ${args}`;

function folderFor(t, files, command = runCommand) {
  const cwd = t.testdir(files);
  const run = (...args) => command(args, { cwd, env: { PATH: process.env.PATH } });
  return {
    run,
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    list: (name) => readdirSync(join(cwd, name)),
  };
}

t.test('a slower build fails early, and the outputs can be judged again', async (t) => {
  const { run, read, list } = folderFor(t, {});
  const { status, stdout, stderr } = await run('ab', phone(400), phone(460), '--out', 'runs', '--json');
  const { gate, rounds } = JSON.parse(stdout);
  t.strictSame([status, gate.verdict, gate.benchmarks[0].metrics[0].method], [1, 'fail', 'paired']);
  t.ok(rounds < 10);
  t.equal(read('order.txt'), 'ABBA'.repeat(rounds / 2));
  t.match(stderr, /Round 1 of at most 10: running the baseline\n {2}10 iterations in/);
  t.equal(list('runs/candidate').length, rounds);
  t.equal(read('runs/logs/round-02-candidate.log'), 'BUILD SUCCESSFUL\n');
  t.equal((await run('gate', 'runs/baseline', 'runs/candidate', '--paired')).status, 1);
  t.match(await run('ab', 'true', 'true', '--out', 'runs'), { status: 3, stderr: /runs is not empty/ });
});

t.test('an unchanged build passes, with the output taken from where the commands put it', async (t) => {
  const stale = benchmarkData({ timeToInitialDisplayMs: [1, 2, 3] }, { name: 'stale' });
  const { run, list } = folderFor(t, { build: { old: stale } });
  const result = await run(
    'ab',
    phone('400 build/new'),
    phone('400 build/new'),
    '--from',
    'build',
    '--out',
    'runs',
  );
  t.match(result, { status: 0, stdout: /^Pass: .* could have missed/ });
  t.strictSame(list('runs/baseline/round-02'), ['new']);
});

t.test('it stops at its limit of rounds', async (t) => {
  const { run, read } = folderFor(t, {}, spawnCommand);
  const result = await run(
    'ab',
    phone(400),
    phone(400),
    '--rounds',
    '3',
    '--metric',
    'timeToInitialDisplayMs,tolerance=0.01%',
  );
  t.match(result, { status: 2, stderr: /Stopped after 3 rounds\.\nThat is the limit/ });
  t.equal(read('order.txt'), 'ABBAAB');
});

t.test('commands that do not measure', async (t) => {
  const { run, list } = folderFor(t, benchmarkData({ timeToInitialDisplayMs: [199, 200, 201, 202, 198] }));
  t.match(await run('ab', phone(400), 'exit 7', '--out', 'a'), {
    status: 3,
    stderr: /candidate's command ended with exit code 7.*round-01-candidate\.log/,
  });
  t.strictSame(list('a/baseline'), ['round-01']);
  t.match(await run('ab', 'true', 'true', '--out', 'b'), {
    status: 3,
    stderr: /wrote no file in \$TRACEHOUND_OUT/,
  });
  const copy = 'cp app-benchmarkData.json "$TRACEHOUND_OUT"';
  t.match(await run('ab', copy, copy, '--out', 'c'), {
    status: 3,
    stderr: /round 2 .* the very same results again/,
  });
});

import { mkdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import { runCommand, spawnCommand } from '../support/command.js';
import { DATA_DIR, realData } from '../support/real-data.js';
import { fullyDrawnAfter } from '../support/runs.js';
import t from '../support/tap.js';

const cwd = t.testdir();
mkdirSync(join(cwd, 'field/v2/deep'), { recursive: true });
writeFileSync(join(cwd, 'field/a.pftrace'), fullyDrawnAfter(200));
writeFileSync(join(cwd, 'field/v2/deep/b.pftrace.gz'), gzipSync(fullyDrawnAfter(300)));
writeFileSync(join(cwd, 'notes.txt'), 'These are no trace.\n');
const SQL =
  "SELECT count(*) AS reports, 9007199254740993 AS big, '=1' AS text, 0.125 AS part FROM slice WHERE name GLOB 'reportFully*'";

t.test('sql looks in subfolders, and a file that is no trace fails by itself', async (t) => {
  const { status, stdout, stderr } = await spawnCommand(
    ['sql', SQL, 'field', 'notes.txt', '--format', 'json', '-j', '1'],
    { cwd },
  );
  const { columns, rows, failures } = JSON.parse(stdout);
  t.strictSame(columns, ['trace_id', 'trace_name', 'folder', 'reports', 'big', 'text', 'part']);
  t.strictSame(
    rows.map((row) => row.slice(1)),
    [
      ['a.pftrace', 'field', 1, '9007199254740993', '=1', 0.125],
      ['b.pftrace.gz', 'field/v2/deep', 1, '9007199254740993', '=1', 0.125],
    ],
  );
  t.hasStrict([status, failures], [1, [{ filename: 'notes.txt', code: 'unreadable_trace' }]]);
  t.match(stderr, /Failed: .*\(notes\.txt\)/);
});

t.test('a folder that cannot be read fails by itself, in a query and in a batch', async (t) => {
  const folder = t.testdir({ 'a.pftrace': fullyDrawnAfter(200) });
  // Root may read any folder, but Node cannot open one by a name that is no UTF-8.
  const locked = Buffer.from(join(folder, process.getuid() === 0 ? 'locked\xe9' : 'locked'), 'latin1');
  mkdirSync(locked, 0);
  const query = await runCommand(['sql', 'SELECT 1 AS one', folder, '-j', '1']);
  const batch = await runCommand(['batch', folder, '-j', '1']);
  rmdirSync(locked);
  const reason = /Cannot read \S+locked.?: (permission denied|no such file or directory)\./;
  t.match(query, { status: 1, stdout: /a\.pftrace +1\n/, stderr: reason });
  t.match(batch, { status: 1, stdout: reason });
  t.match(batch.stdout, /Time to full display +ms +1 +200/);
});

t.test('a table keeps every digit, and CSV keeps text as text', async (t) => {
  const run = (...args) => runCommand(['sql', SQL, 'field', '-j', '1', ...args], { cwd });
  t.match(await run(), {
    status: 0,
    stdout: /a\.pftrace +field +1 +9007199254740993 +=1 +0\.125\n[^]*2 rows/,
  });
  const { stdout } = await run('--format', 'csv', '--summary', 'SELECT sum(big) AS total, text FROM results');
  t.strictSame(parseCsv(stdout), [
    ['total', 'text'],
    ['18014398509481986', "'=1"],
  ]);
  t.match(await runCommand(['sql', 'SELECT 1 WHERE 0', 'field'], { cwd }), {
    status: 0,
    stderr: /2 of 2 traces gave no rows/,
  });
  t.match(await run('--summary', 'SELECT nope'), { status: 1, stdout: /^$/, stderr: /summary failed.*nope/ });
});

t.test(
  'a mistake in SQL that opens with a comment gets the near names, and the paths of its traces',
  async (t) => {
    const sql = '-- From a file\r\nSELECT duration FROM slice';
    t.match(await spawnCommand(['sql', sql, 'field', '-j', '1'], { cwd }), {
      status: 1,
      stderr:
        /no such column: duration\. The nearest is slice\.dur\..*\(field\/a\.pftrace, field\/v2\/deep\/b\.pftrace\.gz\)/,
    });
  },
);

t.test(
  'real traces give their published counts, and raw events are there when asked for',
  realData,
  async (t) => {
    const sql = 'SELECT count(*), (SELECT count(*) > 0 FROM ftrace_event) FROM sched';
    const { stdout } = await runCommand([
      'sql',
      sql,
      join(DATA_DIR, 'traces/ms-test-trace.perfetto-trace'),
      '--format',
      'json',
    ]);
    t.strictSame(JSON.parse(stdout).rows[0].slice(-2), [15_267, 1]);
  },
);

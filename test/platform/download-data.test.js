// `npm run test-data` against a server on loopback, and how tests find what it downloads.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readManifest } from '../inputs/outside-data.js';
import { readData, realData } from '../support/real-data.js';
import t from '../support/tap.js';

const ROOT = join(import.meta.dirname, '../..');
const COMMIT = 'c0ffee'.padEnd(40, '0');
const TRACE = 'a trace. '.repeat(30);

const sha256Of = (content) => createHash('sha256').update(content).digest('hex');
const pinned = (content) => ({ bytes: content.length, sha256: sha256Of(content) });

const node = (args, settings) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      args,
      { cwd: ROOT, env: { ...process.env, ...settings } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-download-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  return folder;
}

function place(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** `replies` has a body or a handler for each URL's path. `run` downloads the `files` of one repository. */
async function startPublisher(t, replies) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const reply = replies[url];
    if (typeof reply === 'function') reply(response);
    else response.writeHead(reply ? 200 : 404).end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  const host = `http://127.0.0.1:${server.address().port}`;
  const scratch = scratchFolder(t);
  const folder = join(scratch, 'data');

  function run(files, notDownloadable = {}) {
    const sources = [{ repository: 'acme/app', commit: COMMIT, licence: 'MIT', folder: 'out', files }];
    place(scratch, 'manifest.json', JSON.stringify({ repositoryHost: host, sources, notDownloadable }));
    return node(['scripts/download-data.js', join(scratch, 'manifest.json')], { TEST_DATA_DIR: folder });
  }
  const stored = () =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'utf8')]),
    );
  return { host, folder, asked, run, stored };
}

const inRepository = (name) => `/acme/app/${COMMIT}/out/${name}`;

t.test('files come by commit or by URL, and only those that are not already right', async (t) => {
  const { host, folder, asked, run, stored } = await startPublisher(t, {
    [inRepository('start%5Bmode%3Dcold%5D%20%231.trace')]: TRACE,
    [inRepository('logs/theirs.jsonl')]: 'a log',
    '/by-hash': 'a heap',
  });
  const files = {
    'traces/start[mode=cold] #1.trace': pinned(TRACE),
    'logs/ours.jsonl': { from: 'logs/theirs.jsonl', ...pinned('a log') },
    'traces/heap': { url: `${host}/by-hash`, ...pinned('a heap') },
  };
  const expected = { 'start[mode=cold] #1.trace': TRACE, 'ours.jsonl': 'a log', heap: 'a heap' };

  const first = await run(files, { generated: 'Nobody publishes it.', logs: 'It is here.' });
  t.strictSame([first.code, first.stderr, stored()], [0, '', expected]);
  t.match(first.stdout, 'Downloaded logs/ours.jsonl (acme/app, MIT)');
  t.match(first.stdout, `3 downloaded, 0 already right and 0 failed, in ${folder}`);
  t.strictSame(first.stdout.match(/^Not downloadable.*/gm), [
    'Not downloadable: generated. Nobody publishes it. The tests that need it are skipped.',
  ]);

  place(folder, 'traces/heap', 'a hexp');
  const second = await run(files);
  t.strictSame([second.code, asked.slice(3), stored()], [0, ['/by-hash'], expected]);
  t.match(second.stdout, '1 downloaded, 2 already right and 0 failed');
});

t.test('each failure is named, changes no file and stops no other download', async (t) => {
  const FAILURES = {
    missing: [undefined, 'the server answered 404'],
    altered: [TRACE.toUpperCase(), `its SHA-256 is ${sha256Of(TRACE.toUpperCase())}, not ${sha256Of(TRACE)}`],
    pointer: ['version https://git-lfs.github.com/spec/v1\n', 'it is a Git LFS pointer, not the file'],
    endless: [(response) => response.write(TRACE + TRACE), 'it is longer than the expected 270 bytes'],
    cut: [(response) => response.write('a trace', () => response.destroy()), 'other side closed'],
  };
  const names = [...Object.keys(FAILURES), 'good'];
  const { host, folder, run, stored } = await startPublisher(
    t,
    Object.fromEntries(
      names.map((name) => [inRepository(name), name === 'good' ? TRACE : FAILURES[name][0]]),
    ),
  );
  place(folder, 'traces/altered', 'an earlier file');

  const { code, stdout, stderr } = await run(
    Object.fromEntries(names.map((name) => [`traces/${name}`, pinned(TRACE)])),
  );
  t.strictSame([code, stored()], [1, { altered: 'an earlier file', good: TRACE }]);
  t.match(stdout, '1 downloaded, 0 already right and 5 failed');
  t.strictSame(
    stderr
      .replace(/The connection .* lost .*: (other side closed).*/, '$1')
      .trim()
      .split('\n')
      .sort(),
    Object.entries(FAILURES)
      .map(([name, [, reason]]) => `Failed: traces/${name} from ${host}${inRepository(name)}: ${reason}`)
      .sort(),
  );
});

t.test('the manifest pins the files that the tests read', realData, async (t) => {
  for (const { path, url, bytes, sha256, licence } of readManifest().files) {
    t.strictSame(pinned(readData(path)), { bytes, sha256 }, path);
    t.match(url, new RegExp(`^https://.*(/[0-9a-f]{40}/|-${sha256}$)`), 'by commit or by hash');
    t.match(licence, /^(Apache-2\.0|MIT|BSD-3-Clause)$/);
  }
});

t.test(
  'absent data skips a test with the remedy, but never in CI; built inputs are always there',
  async (t) => {
    const folder = join(scratchFolder(t), 'data');
    const program = `
    const { realData, perfettoTests, listData } = await import('./test/support/real-data.js');
    console.log(JSON.stringify([realData.skip, perfettoTests.skip, listData('cases').length]));`;
    const load = (CI) => node(['--input-type=module', '-e', program], { TEST_DATA_DIR: folder, CI });

    const remedy = `needs the public data: run \`npm run test-data\`, or set TEST_DATA_DIR (looked in ${folder})`;
    t.strictSame(JSON.parse((await load('')).stdout), [remedy, remedy, 10]);

    for (const { path } of readManifest().files) place(folder, path, '');
    const generated = `needs ${join(folder, 'perfetto-tests')}, which cannot be downloaded`;
    t.strictSame(JSON.parse((await load('')).stdout), [false, generated, 10]);

    const inCi = await load('true');
    t.equal(inCi.code, 1);
    t.match(inCi.stderr, `CI skips no test, and one ${generated}`);
  },
);

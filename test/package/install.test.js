// Installing from git reads the npm registry. The installed commands get no network.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ask } from '../support/agent.js';
import { rowsOf } from '../support/client.js';
import { DATA_DIR, macrobenchmarkIterations, realData } from '../support/real-data.js';
import { spawnServer } from '../support/server.js';
import t from '../support/tap.js';

const CHECKOUT = join(import.meta.dirname, '../..');
const NOT_IN_GIT = ['.git', '.tap', 'node_modules', 'dist', 'vendor'];
const scratch = mkdtempSync(join(tmpdir(), 'tracehound-package-'));
t.teardown(() => rmSync(scratch, { recursive: true }));

/** Without what npm and tap have set for this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_OPTIONS)/.test(name),
  ),
);
const run = async (cwd, command, args, settings) =>
  (await promisify(execFile)(command, args, { cwd, env: { ...env, ...settings }, maxBuffer: 1e8 })).stdout;

async function install(name, source, settings) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', ['install', '--no-audit', '--no-fund', source], settings);
  return project;
}

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** The version of every package below a folder, by its path as a lock file writes it. */
function versionsIn(folder) {
  const paths = readdirSync(join(folder, 'node_modules'), { recursive: true }).flatMap(
    (path) =>
      /^((?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+)package\.json$/.exec(`node_modules/${path}`)?.[1] ?? [],
  );
  return Object.fromEntries(
    paths.map((path) => [path.slice(0, -1), readJson(folder, path, 'package.json').version]),
  );
}

function hasLockedVersions(t, project) {
  const locked = Object.entries(readJson(CHECKOUT, 'package-lock.json').packages)
    .filter(([, { dev }]) => !dev)
    .map(([path, { version }]) => [join('node_modules/tracehound', path), version]);
  t.strictSame(versionsIn(project), Object.fromEntries(locked), 'it has what the lock file has, and no more');
}

async function useInstalled(t, project) {
  hasLockedVersions(t, project);
  const command = join(project, 'node_modules/.bin/tracehound');
  const offline = {
    NODE_OPTIONS: `--import=${new URL('no-network.js', import.meta.url).href}`,
    TEST_DATABASE_URL: '',
    DATABASE_URL: '',
  };
  const tracehound = async (...args) => JSON.parse(await run(project, command, [...args, '--json'], offline));
  const folder = join(DATA_DIR, 'macrobenchmark');
  const [{ filename, content, ttid }] = macrobenchmarkIterations();

  const { runs } = await tracehound('analyze', join(folder, filename));
  t.equal(rowsOf(runs[0], 'get_startups')[0].ttid_ms, ttid, 'analyze');

  const gate = await tracehound('gate', folder, folder, '--paired');
  t.hasStrict(gate, { gate: { verdict: 'pass' } }, 'gate');

  const server = await spawnServer(
    { ...offline, SMARTPERFETTO_BACKEND_DATA_DIR: join(project, 'data'), SMARTPERFETTO_BACKEND_PORT: '0' },
    command,
  );
  t.teardown(() => server.stop('SIGKILL'));
  const { id } = await server.upload(content);
  t.equal(rowsOf(await server.run('startup_analysis', id), 'get_startups')[0].ttid_ms, ttid, 'serve');
  t.match(
    (await ask(server, { traceId: id, query: 'How long was the launch?' })).result.conclusion,
    ttid.toFixed(1),
  );
  t.match((await server.get('/docs')).body.toString(), 'Tracehound API');
  t.equal(await server.stop(), 0, 'and it stayed off the network');
}

t.test('from the packed tarball', realData, async (t) => {
  const packed = await run(CHECKOUT, 'npm', [
    'pack',
    '--json',
    '--ignore-scripts',
    '--pack-destination',
    scratch,
  ]);
  const [{ filename, files }] = Object.values(JSON.parse(packed));
  const paths = files.map(({ path }) => path);
  const filesIn = (folder) =>
    readdirSync(join(CHECKOUT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(CHECKOUT, join(entry.parentPath, entry.name)));
  const needed = ['vendor', 'skills', 'strategies', 'schemas/openapi', 'dist/migrations', 'dist/viewer']
    .flatMap(filesIn)
    .filter((path) => !path.endsWith('info'));
  t.strictSame(
    needed.filter((path) => !paths.includes(path)),
    [],
  );
  t.strictSame(
    paths.filter((path) => /^(test|bench|eval)\/|^(?!node_modules).*(\.test\.|info$)/.test(path)),
    [],
  );
  const noRegistry = { npm_config_offline: 'true', npm_config_cache: join(scratch, 'empty-cache') };
  await useInstalled(t, await install('packed', join(scratch, filename), noRegistry));
});

t.test('from a git URL', realData, async (t) => {
  const repository = join(scratch, 'repository');
  cpSync(CHECKOUT, repository, {
    recursive: true,
    filter: (path) => !NOT_IN_GIT.includes(relative(CHECKOUT, path)),
  });
  const git = (...args) =>
    run(repository, 'git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args]);
  await git('init');
  await git('add', '--all');
  await git('commit', '--message', 'The working tree');
  const settings = { npm_config_prefer_offline: 'true', npm_config_allow_git: 'root' };
  await useInstalled(t, await install('cloned', `git+${pathToFileURL(repository).href}`, settings));
});

// Connects as psql does, to a PostgreSQL whose certificate is from a private authority.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { loadConfig } from '../../dist/services/platform/config.js';
import { openDatabase } from '../../dist/services/platform/db/database.js';
import { negotiate } from '../../dist/services/platform/db/tls.js';
import { createLogger } from '../../dist/services/platform/logger.js';
import { startQueue } from '../../dist/services/platform/queue.js';
import { spawnCommand } from '../support/command.js';
import t from '../support/tap.js';
import { createAuthority } from './certificates.js';
import { run, startPostgres } from './stores.js';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
const USERS = {
  either: 'host all either 127.0.0.1/32 trust',
  only_plain: 'hostnossl all only_plain 127.0.0.1/32 trust',
  by_password: 'hostssl all by_password 127.0.0.1/32 scram-sha-256',
  by_certificate: 'hostssl all by_certificate 127.0.0.1/32 cert',
};

const home = (process.env.HOME = mkdtempSync(join(tmpdir(), 'tracehound-tls-')));
const postgres = await startPostgres(Object.values(USERS));
t.teardown(() => postgres.remove().then(() => rmSync(home, { recursive: true })));
for (const user of Object.keys(USERS))
  await postgres.query('postgres', `CREATE ROLE ${user} LOGIN PASSWORD 'secret'`);
const [ours, foreign] = [postgres.authority.cert, createAuthority(home).cert];

function urlOf(parameters, user = 'either', host = '127.0.0.1') {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return `postgres://${user}@${host}:${postgres.port}/postgres?${query}`;
}

const ofPsql = (url, env = {}) =>
  run(postgres.program('psql'), ['-XAtwc', IS_ENCRYPTED, url], { env: { HOME: home, ...env } }).then(
    ({ stdout }) => ({ t: 'TLS', f: 'plain' })[stdout.trim()],
    () => 'refused',
  );

const connectTo = (url, env = {}) => negotiate(url, loadConfig(env).databaseTls);

async function ofOurs(url, env) {
  const settings = await connectTo(url, env).catch((error) => {
    if (error.code !== 'invalid_configuration') throw error;
  });
  if (!settings) return 'refused';
  const client = await new pg.Client(settings).connect();
  return (await client.query(IS_ENCRYPTED).finally(() => client.end())).rows[0].ssl ? 'TLS' : 'plain';
}

async function agree(t, url, env, expected) {
  const theirs = await ofPsql(url, env);
  t.strictSame([await ofOurs(url, env), theirs], [expected ?? theirs, expected ?? theirs], url);
  return theirs;
}

t.test('every sslmode, with each authority, name and rule of access', async (t) => {
  const outcomes = new Set();
  for (const sslmode of MODES)
    for (const sslrootcert of [undefined, ours, foreign])
      for (const user of ['either', 'tracehound', 'only_plain'])
        for (const host of ['127.0.0.1', 'localhost'])
          outcomes.add(await agree(t, urlOf({ sslmode, sslrootcert }, user, host)));
  t.strictSame([...outcomes].sort(), ['TLS', 'plain', 'refused']);
});

t.test('defaults, the environment and the files in the home folder', async (t) => {
  await agree(t, urlOf({}), {}, 'TLS');
  await agree(t, urlOf({}, 'only_plain'), {}, 'plain');
  for (const PGSSLMODE of [...MODES, 'verify'])
    for (const PGSSLROOTCERT of [ours, foreign]) await agree(t, urlOf({}), { PGSSLMODE, PGSSLROOTCERT });
  await agree(t, urlOf({ sslmode: 'disable' }), { PGSSLMODE: 'require' }, 'plain');
  await agree(t, urlOf({ sslmode: 'verify-ca', sslrootcert: ours }), { PGSSLROOTCERT: foreign }, 'TLS');
  await agree(
    t,
    urlOf({ sslmode: 'verify-full' }, 'either', encodeURIComponent(postgres.folder)),
    {},
    'plain',
  );

  mkdirSync(join(home, '.postgresql'));
  t.teardown(() => rmSync(join(home, '.postgresql'), { recursive: true }));
  cpSync(ours, join(home, '.postgresql/root.crt'));
  await agree(t, urlOf({ sslmode: 'verify-full' }), {}, 'TLS');
  cpSync(foreign, join(home, '.postgresql/root.crt'));
  await agree(t, urlOf({ sslmode: 'require' }), {}, 'refused');
});

t.test("passwords, channel binding and a client's certificate", async (t) => {
  const sslmode = 'require';
  await agree(t, urlOf({ sslmode }, 'by_password:secret'), {}, 'TLS');
  await agree(t, urlOf({}, 'by_password:wrong'), {}, 'refused');
  await agree(t, urlOf({ channel_binding: 'require', sslrootcert: ours }, 'by_password:secret'), {}, 'TLS');
  const { cert, key } = postgres.authority.issue('by_certificate');
  await agree(t, urlOf({ sslmode }, 'by_certificate'), {}, 'refused');
  await agree(t, urlOf({ sslmode, sslcert: cert, sslkey: key }, 'by_certificate'), {}, 'TLS');
  await agree(t, urlOf({ sslmode }, 'by_certificate'), { PGSSLCERT: cert, PGSSLKEY: key }, 'TLS');
});

t.test('where we are stricter than libpq, and what a refusal says', async (t) => {
  for (const [url, message] of [
    [urlOf({ sslrootcert: foreign }), /With TLS: .*certificate.*sslrootcert must name/],
    [urlOf({ ssl: 'true' }), /With TLS: .*certificate/],
    [urlOf({ sslmode: 'require', channel_binding: 'require' }), /With TLS: .*certificate/],
    [urlOf({ sslmode: 'require', sslrootcert: join(home, 'none') }), /Cannot read .* sslrootcert: ENOENT/],
    [urlOf({ sslmode: 'require', sslrootcert: 'system' }), /needs sslmode=verify-full/],
    [urlOf({ sslMode: 'require', SSLRootCert: 'system' }), /needs sslmode=verify-full/],
    [urlOf({ sslmode: 'verify' }), /must be one of disable, /],
    [urlOf({ sslmode: 'verify-full', sslrootcert: ours }, 'either', 'localhost'), /Host.*localhost/],
    [urlOf({}, 'by_password:wrong'), /With TLS: password authentication failed.*Without TLS: no pg_hba/],
  ])
    await t.rejects(connectTo(url), { code: 'invalid_configuration', message }, url);
  t.equal(await ofOurs(urlOf({ sslmode: 'no-verify' })), 'TLS');
});

const DATABASE_URL = await postgres.createDatabase('managed');

t.test('the pool, the queue and LISTEN all get in by sslmode=require', async (t) => {
  const log = createLogger('error');
  const db = await openDatabase(loadConfig({ DATABASE_URL }), log);
  const queue = await startQueue(db, log);
  t.teardown(() => queue.close().then(db.close));
  const heard = new Promise((resolve) => queue.subscribe('topic', resolve));
  await db.privileged((tx) => queue.notify(tx, 'topic', 'news'));
  t.equal(await heard, 'news');
  t.hasStrict(await queue.load(), { waiting: 0 });
});

t.test('sslrootcert=system means the authorities that Node trusts, and verify-full', async (t) => {
  const list = (url, env) =>
    spawnCommand(['keys', 'list'], {
      env: { HOME: home, DATABASE_URL: url.replace('sslmode=require', 'sslrootcert=system'), ...env },
    });
  t.match(await list(DATABASE_URL), { status: 1, stderr: /^tracehound: Could not connect .*certificate/ });
  const trusting = { NODE_EXTRA_CA_CERTS: ours };
  t.hasStrict(await list(DATABASE_URL, trusting), { status: 0, stderr: '' });
  t.match(await list(DATABASE_URL.replace('127.0.0.1', 'localhost'), trusting), {
    stderr: /Host.*localhost/,
  });
});

t.test('a server with no TLS, and one that is away', async (t) => {
  await postgres.crash();
  await t.rejects(openDatabase(loadConfig({ DATABASE_URL }), console), { code: 'database_unavailable' });
  appendFileSync(join(postgres.folder, 'postgresql.conf'), 'ssl = off\n');
  await postgres.start();
  await agree(t, urlOf({}), {}, 'plain');
  for (const sslmode of MODES) await agree(t, urlOf({ sslmode, sslrootcert: ours }));
});

// The preview routes: each status of the specification, and a preview's life.
import { pbkdf2, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { checkAgainstContract } from '../support/contract.js';
import {
  claudeLog,
  EXPORTING,
  importRun,
  LOCAL_PREVIEWS,
  prepare,
  REPLAY,
  say,
  sha256,
  tryPreview,
  unzip,
} from '../support/replay.js';
import { serverStarter, startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, inDatabase } from '../support/teams.js';

const server = await localServer();
const run = await importRun(server, claudeLog([say('Hello'), say('Hi', 'assistant')], 'small'));
/** It does not compress, and is more than a socket's buffers hold. */
const largeLog = () =>
  claudeLog(Array.from({ length: 8 }, () => say(randomBytes(750_000).toString('base64'))));
const largeRun = await importRun(server, largeLog());
const whole = { run, scope: 'whole_run' };
const NO_PREVIEW = 'a'.repeat(48);
const ROUTES = [
  ['POST', ''],
  ['GET', `/${NO_PREVIEW}`],
  ['DELETE', `/${NO_PREVIEW}`],
  ['GET', `/${NO_PREVIEW}/download`],
  ['GET', `/${NO_PREVIEW}/files/index.html`],
  ['GET', `/${NO_PREVIEW}/files/en/index.html`],
];

/** Unlike fetch, it sends any header and reads nothing until asked. */
const send = (method, path, headers, body) =>
  request(server.url + path, { method, headers, agent: false }).end(body);
const responseTo = async (sent) => (await once(sent, 'response'))[0];
const statusesOf = async (call) => {
  const statuses = [];
  for (const [method, path] of ROUTES) statuses.push(await call(method, LOCAL_PREVIEWS + path));
  return statuses;
};
const everywhere = (status) => ROUTES.map(() => status);
const nothingIsLeft = () =>
  eventually(
    async () =>
      (await inDatabase(server, 'SELECT FROM replay_previews')).length + server.stores.files().length === 0,
  );

t.test('201, 200, 206, 416 and 204: from preparing to discarding', async (t) => {
  const created = await tryPreview(server, run);
  t.equal(created.status, 201);
  const preview = created.body;
  const path = `${LOCAL_PREVIEWS}/${preview.id}`;
  const download = `${path}/download?inventory=${preview.inventory_sha256}`;
  t.ok(
    Math.abs(Date.parse(preview.expires_at) - Date.parse(preview.inventory.created_at) - 600_000) < 30_000,
  );
  t.hasStrict(await server.get(path), { status: 200, body: preview });

  const zip = await server.get(download);
  t.strictSame([zip.status, sha256(zip.body), zip.body.length], [200, preview.zip_sha256, preview.zip_bytes]);
  const always = {
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'cross-origin-resource-policy': 'same-origin',
  };
  t.hasStrict(Object.fromEntries(created.headers), always);
  t.hasStrict(Object.fromEntries(zip.headers), {
    ...always,
    'content-type': 'application/zip',
    'content-disposition': 'attachment; filename="agentprovenance-replay.zip"',
    'x-content-sha256': preview.zip_sha256,
  });

  const files = await unzip(zip.body);
  t.equal(Object.keys(files).at(-1), 'export-inventory.json');
  t.equal(sha256(files['export-inventory.json']), preview.inventory_sha256);
  t.equal(files['export-inventory.json'].toString(), JSON.stringify(preview.inventory, null, 2));
  const types = { html: 'text/html', js: 'text/javascript', json: 'application/json', LICENSE: 'text/plain' };
  for (const [name, content] of Object.entries(files)) {
    const response = await responseTo(send('GET', `${path}/files/${name}`));
    t.ok(content.equals(await buffer(response)), name);
    t.hasStrict(response.headers, {
      ...always,
      'content-type': `${types[name.split('.').at(-1)]}; charset=utf-8`,
      'content-security-policy': "frame-ancestors 'self'; object-src 'none'; base-uri 'none'",
    });
  }

  for (const [url, content] of [
    [download, zip.body],
    [`${path}/files/assets/viewer.js`, files['assets/viewer.js']],
  ]) {
    const ranged = (range) => server.get(url, { headers: { range: `bytes=${range}` } });
    const size = content.length;
    for (const [range, start, end] of [
      ['0-0', 0, 0],
      ['100-17000', 100, 17000],
      ['-10', size - 10, size - 1],
      ['7-', 7, size - 1],
    ]) {
      const { status, headers, body } = await ranged(range);
      t.strictSame([status, headers.get('content-range')], [206, `bytes ${start}-${end}/${size}`]);
      t.ok(body.equals(content.subarray(start, end + 1)), range);
    }
    const outside = await ranged(`${size}-`);
    t.strictSame([outside.status, outside.headers.get('content-range')], [416, `bytes */${size}`]);
  }

  t.equal((await server.delete(path, EXPORTING)).status, 204);
  const asJson = { headers: { ...EXPORTING.headers, 'content-type': 'application/json' } };
  t.equal((await server.delete(path, asJson)).status, 204, 'again, from a client that always names a type');
  for (const url of [path, download, `${path}/files/index.html`, `${LOCAL_PREVIEWS}/malformed`])
    t.hasStrict(await server.get(url), { status: 410, body: { code: 'replay_preview_gone' } });
  await nothingIsLeft();
});

t.test('403: another host, origin or site, or no export header', async (t) => {
  const statusWith = (headers) => async (method, path) => {
    const response = await responseTo(send(method, path, headers));
    checkAgainstContract(method, path, response.statusCode, await json(response));
    return response.statusCode;
  };
  const foreign = [
    { host: 'tracehound.example' },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
  ];
  for (const headers of foreign)
    t.strictSame(
      await statusesOf(statusWith({ ...EXPORTING.headers, ...headers })),
      everywhere(403),
      JSON.stringify(headers),
    );
  const own = { origin: server.url, 'sec-fetch-site': 'same-origin' };
  for (const headers of [own, { ...own, 'x-agentprov-export': 'true' }])
    t.strictSame(await statusesOf(statusWith(headers)), [403, 410, 403, 410, 410, 410]);

  const fromAfar = async (method, url) =>
    (await server.app.inject({ method, url, ...EXPORTING, remoteAddress: '192.0.2.1' })).statusCode;
  t.strictSame(await statusesOf(fromAfar), everywhere(403), 'a peer that is not loopback');
  t.equal(await fromAfar('GET', `${LOCAL_PREVIEWS}/${NO_PREVIEW}/files/a/b/c`), 403);
});

t.test('415, 400 and 404: a request that cannot be prepared leaves nothing behind', async (t) => {
  const post = (body, type = 'application/json') =>
    server.request('POST', LOCAL_PREVIEWS, { body, headers: { ...EXPORTING.headers, 'content-type': type } });
  t.equal((await post('{', 'text/plain')).status, 415);
  const text = JSON.stringify(whole);
  for (const body of ['', '{', `${text}{}`, text + ' '.repeat(1 << 20)])
    t.equal((await post(body)).status, 400);

  const session = { scope: 'session', harness: 'claude', session_id: 'small' };
  const refusals = [
    [{ colour: 'red' }, 400],
    [{ run: 7 }, 400],
    [{ scope: 'session' }, 400],
    [{ ...session, scope: 'whole_run' }, 400],
    [{ exclude_categories: ['secrets'] }, 400],
    [{ exclude_records: Array(4097).fill('a') }, 400],
    [{ exclude_records: ['entry/context-0'] }, 400, 'replay_record_not_found'],
    [{ exclude_records: null }, 400],
    [{ exclude_categories: 'tools' }, 400],
    [{ run: 'a\0' }, 404, 'replay_run_not_found'],
    [{ run: 'absent' }, 404, 'replay_run_not_found'],
    [{ ...session, harness: 'codex' }, 404, 'replay_session_not_found'],
  ];
  for (const [fields, status, code = 'invalid_request'] of refusals)
    t.hasStrict(
      await tryPreview(server, run, fields),
      { status, body: { code } },
      Object.keys(fields).join(),
    );
  await nothingIsLeft();

  const { status, body } = await post(JSON.stringify({ run, ...session }), 'Application/JSON; charset=utf-8');
  t.equal(status, 201);
  for (const name of ['absent.js', 'en/absent.js', 'data', '..%2F..%2Fpackage.json', 'a/b/c'])
    t.equal((await server.get(`${LOCAL_PREVIEWS}/${body.id}/files/${name}`)).status, 404, name);
  await server.delete(`${LOCAL_PREVIEWS}/${body.id}`, EXPORTING);
});

t.test('409 while there is a preview, and 410 once it has expired', async (t) => {
  const replies = await Promise.all([1, 2, 3].map(() => tryPreview(server, run)));
  t.strictSame(replies.map(({ status }) => status).sort(), [201, 409, 409]);
  const { id } = replies.find(({ status }) => status === 201).body;
  t.hasStrict(await tryPreview(server, 'absent'), { status: 409, body: { previewId: id } });
  for (const query of ['', '?inventory=short', `?inventory=${'0'.repeat(64)}`])
    t.hasStrict(await server.get(`${LOCAL_PREVIEWS}/${id}/download${query}`), {
      status: 409,
      body: { code: 'replay_inventory_unconfirmed' },
    });

  await inDatabase(server, `UPDATE replay_previews SET expires_at = expires_at - interval '10 minutes'`);
  t.equal((await server.get(`${LOCAL_PREVIEWS}/${id}`)).status, 410);
  await (await prepare(server, run)).discard();
  await nothingIsLeft();
});

t.test('a download outlives a discard, and holds the next preview back', async (t) => {
  const { preview, path, download, discard } = await prepare(server, largeRun);
  const paused = await responseTo(send('GET', download));
  t.equal((await discard()).status, 204);
  t.strictSame([(await server.get(path)).status, (await tryPreview(server, run)).status], [410, 409]);
  t.equal(sha256(await buffer(paused)), preview.zip_sha256);
  await nothingIsLeft();
});

t.test('a download that has arrived holds nothing back, however slowly its file closes', async (t) => {
  const { download, discard } = await prepare(server, run);
  // File operations queue behind these in Node's thread pool.
  let isBusy = true;
  const hash = () => isBusy && pbkdf2('', '', 60_000, 32, 'sha512', hash);
  for (let i = 0; i < 8; i++) hash();
  t.teardown(() => (isBusy = false));
  await server.get(download);
  await discard();
  t.equal((await tryPreview(server, 'absent')).status, 404);
});

t.test('hanging up cancels a preparation', async (t) => {
  const sent = send(
    'POST',
    LOCAL_PREVIEWS,
    { ...EXPORTING.headers, 'content-type': 'application/json' },
    JSON.stringify({ ...whole, run: largeRun }),
  );
  await eventually(async () => (await inDatabase(server, 'SELECT FROM replay_previews')).length > 0);
  sent.on('error', () => {}).destroy();
  await t.resolves(nothingIsLeft());
});

t.test('writing to the run, or deleting it, changes no byte of the download', async (t) => {
  const lines = [say('Before the preview')];
  const growing = await importRun(server, claudeLog(lines, 'growing'));
  const { preview, download, discard } = await prepare(server, growing);
  t.equal(await importRun(server, claudeLog([...lines, say('After it')], 'growing')), growing);
  t.equal(sha256((await server.get(download)).body), preview.zip_sha256);
  t.equal((await server.delete(`${REPLAY}/imports/${growing}`)).status, 204);
  t.equal(sha256((await server.get(download)).body), preview.zip_sha256);
  await discard();
  t.equal((await tryPreview(server, growing)).status, 404);
});

t.test('500 names no path when the storage fails', async (t) => {
  const broken = await startServer(t, { SMARTPERFETTO_LOG_LEVEL: 'silent' });
  const folder = broken.stores.settings.SMARTPERFETTO_BACKEND_DATA_DIR;
  const id = await importRun(broken, claudeLog([say('Hello')]));
  const { path, download, discard } = await prepare(broken, id);
  for (const name of ['blobs', 'incoming']) renameSync(join(folder, name), join(folder, `${name}-lost`));
  const replies = [await broken.get(download), await broken.get(`${path}/files/index.html`)];
  await discard();
  for (const { status, body } of [...replies, await tryPreview(broken, id)]) {
    t.equal(status, 500);
    t.notMatch(JSON.stringify(body), folder);
  }
  renameSync(join(folder, 'incoming-lost'), join(folder, 'incoming'));
  t.equal((await tryPreview(broken, id)).status, 201, 'the failures held nothing');
});

t.test('503 when export is off, after 403', async (t) => {
  const off = await startServer(t, { SMARTPERFETTO_REPLAY_EXPORT: 'off' });
  t.strictSame(
    await statusesOf(async (method, path) => (await off.request(method, path, EXPORTING)).status),
    everywhere(503),
  );
  t.equal((await off.post(LOCAL_PREVIEWS, whole)).status, 403);
});

t.test('a crash or a shutdown leaves no preview, and 408 ends a slow preparation', async (t) => {
  const start = await serverStarter(t);
  const first = await start();
  const id = await importRun(first, largeLog());
  const small = await importRun(first, claudeLog([say('Hello')]));
  const { path } = await prepare(first, small);
  await first.stop('SIGKILL');
  t.equal(start.stores.files().length, 1);

  const second = await start();
  t.strictSame([(await second.get(path)).status, start.stores.files()], [410, []]);
  await prepare(second, small);
  t.strictSame([await second.stop(), start.stores.files()], [0, []]);

  const hurried = await start.here({ SMARTPERFETTO_REPLAY_TIMEOUT_MS: '20' });
  for (const attempt of ['first', 'second'])
    t.hasStrict(
      await tryPreview(hurried, id),
      { status: 408, body: { code: 'replay_interrupted' } },
      attempt,
    );
  t.strictSame(start.stores.files(), []);
});

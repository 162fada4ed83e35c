// What is open on one server ends when its credential is withdrawn on another.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { finished } from 'node:stream/promises';
import { setImmediate as tick } from 'node:timers/promises';
import { createLapses } from '../../dist/services/access/lapses.js';
import { Outage } from '../../dist/services/platform/outage.js';
import { purge } from '../../dist/services/tenants/purge.js';
import { signIn, startIdentityProvider } from '../support/identity-provider.js';
import { startReplicas } from '../support/replicas.js';
import { ASYNC, fullyDrawnAfter } from '../support/runs.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  purgeTenant,
  refusal,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';
import { integersOf, openViewer, queryMessage, viewerAt } from '../support/viewer.js';

// With no process to run them, runs stay queued and their streams open.
const WAITING = { SMARTPERFETTO_RUN_JOBS: 'false' };
const [here, there] = await startReplicas(t, {
  ...(await startIdentityProvider(t)),
  ...WAITING,
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_ENGINE_MEMORY_MB: '8000',
  SMARTPERFETTO_VIEWERS_PER_TENANT: '10',
});
const admin = await signIn(here, 'admin');
const operator = operatorOf(here, admin.session.tenantId).as({ 'x-workspace-id': 'shop' });
const SHOP = '/api/workspaces/shop';
const { id: traceId } = await operator.upload(fullyDrawnAfter(200));
const BATCH = { skillId: 'startup_analysis', traceIds: [traceId] };
const { run } = await succeed(operator.post(`${SHOP}/batch-traces`, BATCH, ASYNC));
const GATE = { baseline: { traceIds: [traceId] }, candidate: { traceIds: [traceId] } };
const STREAM = `${SHOP}/batch-traces/${run.id}/stream`;

const memberPath = (userId) => `${WORKSPACES}/shop/members/${userId}`;
const revoke = ({ apiKey }) => succeed(operator.delete(`${KEYS}/${apiKey.id}`));
const countRuns = async () => (await inDatabase(here, 'SELECT id FROM runs')).length;
const leaseIds = async (client = operator) =>
  (await succeed(client.get('/api/traces/stats'))).stats.leases.items.map(({ id }) => id);

/** A reply that has begun, and that nobody reads yet. */
async function begin(client, path) {
  const [response] = await once(
    httpRequest(client.url + path, { headers: client.headers }).end(),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`${path} gave ${response.statusCode}`);
  return response;
}

/** A socket, a stream and a request that waits, all on the other server. */
async function openEverything({ headers }) {
  const client = there.as(headers);
  const inShop = client.as({ 'x-workspace-id': 'shop' });
  const { trace } = await succeed(inShop.post(`${SHOP}/traces/${traceId}/viewer`));
  const viewer = viewerAt(inShop, trace);
  const before = await countRuns();
  const waiting = refusal(client.post(`${SHOP}/gates`, GATE));
  await eventually(async () => (await countRuns()) > before);
  return { viewer, waiting, tunnel: await viewer.connect(), stream: (await begin(client, STREAM)).resume() };
}

async function answers({ socket, next }) {
  socket.send(queryMessage(0, 'SELECT 7'));
  return integersOf((await next()).result)[0] === 7;
}

t.test('sockets, streams, leases and waits end with their credential, and no others do', async (t) => {
  const [leaver, removed, demoted] = await Promise.all(['a', 'b', 'c'].map((name) => signIn(here, name)));
  for (const userId of [...[leaver, removed, demoted].map(({ session }) => session.userId), 'contractor'])
    await succeed(operator.put(memberPath(userId), {}));
  const [revoked, expired, kept] = await Promise.all([1, 2, 3].map(() => withNewKey(here, operator)));
  const owned = await withNewKey(here, operator, { ownerUserId: 'contractor' });
  const expire = `UPDATE api_keys SET expires_at = now() WHERE id = '${expired.apiKey.id}'`;
  const cases = [
    ['revoked', revoked, '401 unauthorized', () => revoke(revoked)],
    ['expired', expired, '401 unauthorized', () => inDatabase(here, expire)],
    ['signed out', leaver, '401 unauthorized', () => succeed(leaver.post('/api/auth/logout'))],
    [
      'removed',
      removed,
      '404 workspace_not_found',
      () => operator.delete(memberPath(removed.session.userId)),
    ],
    ['owner removed', owned, '401 unauthorized', () => operator.delete(memberPath('contractor'))],
  ];
  const [bystander, lowered] = [await openEverything(kept), await openEverything(demoted)];
  const opened = [];
  for (const [, client] of cases) opened.push(await openEverything(client));

  await succeed(operator.put(memberPath(demoted.session.userId), { role: 'viewer' }));
  for (const [, , , withdraw] of cases) await withdraw();
  for (const { viewer } of opened) await t.rejects(viewer.connect(), /401/, 'no new socket opens');
  for (const [index, [name, , expected]] of cases.entries()) {
    const { waiting, tunnel, stream } = opened[index];
    t.equal(await waiting, expected, name);
    t.ok([`4${expected}`, '4404 lease_not_found'].includes(await tunnel.closed), name);
    await finished(stream);
  }
  await eventually(async () => (await leaseIds()).length === 2);
  t.strictSame(await leaseIds(), [bystander.viewer.leaseId, lowered.viewer.leaseId]);

  t.equal(await lowered.waiting, '403 forbidden', 'a viewer may not run a gate');
  for (const { tunnel, stream } of [bystander, lowered])
    t.strictSame([await answers(tunnel), stream.readableEnded], [true, false], 'but may go on reading');
  await revoke(kept);
  await bystander.waiting;
});

t.test(
  'a lease stays with its other holder, and a deaf socket, a download and an upload are cut',
  async (t) => {
    const [leaving, staying] = await Promise.all(
      [1, 2].map(() => withNewKey(here, operator, { scopes: '*' })),
    );
    const client = there.as(leaving.headers);
    const viewer = await openViewer(client, traceId);
    const shared = viewerAt(there.as(staying.headers), viewer);
    const { lease } = await succeed(shared.post('heartbeat'));
    t.notMatch(JSON.stringify(lease), /"pass"|key:/);
    const deaf = await viewer.connect();
    deaf.socket.pause();

    // More than the system's buffers hold: a packet of 24 MiB in a field that the engine skips.
    const padding = Buffer.concat([
      Buffer.from([0x0a, 0x86, 0x80, 0x80, 0x0c, 0xa2, 0x38, 0x80, 0x80, 0x80, 0x0c]),
      randomBytes(24 << 20),
    ]);
    const large = await operator.upload(Buffer.concat([fullyDrawnAfter(200), padding]));
    const download = await begin(client, `${SHOP}/traces/${large.id}/file`);
    const files = here.stores.files().length;
    const headers = { ...client.headers, 'content-type': 'multipart/form-data; boundary=b' };
    const upload = httpRequest(`${client.url}/api/traces/upload`, { method: 'POST', headers }).on(
      'error',
      () => {},
    );
    upload.write(`--b\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n`);
    upload.write(fullyDrawnAfter(300));
    await eventually(() => here.stores.files().length > files);

    const uploadClosed = once(upload.socket, 'close');
    await revoke(leaving);
    t.equal((await once(upload, 'response'))[0].resume().statusCode, 401);
    await uploadClosed;
    await eventually(() => here.stores.files().length === files);
    await t.rejects(finished(download.resume()), /aborted/);
    deaf.socket.resume();
    t.equal(await deaf.closed, '4401 unauthorized');
    const holders = async () => (await succeed(shared.post('heartbeat'))).lease.holders;
    await eventually(async () => (await holders()).length === 1);
    t.strictSame(
      [(await holders())[0].metadata.userId, await shared.integers('SELECT 7')],
      [staying.apiKey.id, [7]],
    );
  },
);

t.test('an MCP call ends with its key, and an unfinished request with its tenant', async (t) => {
  const key = await withNewKey(here, operator);
  const before = await countRuns();
  const params = { name: 'run_gate', arguments: GATE };
  const call = there
    .as({ ...key.headers, accept: 'application/json, text/event-stream' })
    .post(`${SHOP}/mcp`, { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  await eventually(async () => (await countRuns()) > before);
  await revoke(key);
  t.equal(await refusal(call), '401 unauthorized');

  const doomed = await withNewKey(here, operatorOf(here, 'doomed'));
  const headers = { ...doomed.headers, 'content-type': 'application/json' };
  const stalled = httpRequest(`${there.url}/api/perfetto-sql/sql`, { method: 'POST', headers }).on(
    'error',
    () => {},
  );
  const replied = once(stalled, 'response');
  stalled.write('{');
  await eventually(async () => (await succeed(operatorOf(here, 'doomed').get(KEYS))).apiKeys[0].lastUsedAt);
  const purged = purgeTenant(here, 'doomed');
  await eventually(
    async () => (await inDatabase(here, `SELECT FROM tombstones WHERE status = 'purging'`)).length,
  );
  await purge(here.services, 'doomed');
  await purged;
  t.equal((await replied)[0].resume().statusCode, 401);
});

t.test('the first key ends what the local user has open', async (t) => {
  const local = await startServer(t, WAITING);
  const { id } = await local.upload(fullyDrawnAfter(200));
  const batches = '/api/workspaces/default-workspace/batch-traces';
  const { run } = await succeed(local.post(batches, { ...BATCH, traceIds: [id] }, ASYNC));
  const stream = await begin(local, `${batches}/${run.id}/stream`);
  const tunnel = await (await openViewer(local, id)).connect();
  const key = await withNewKey(local, local);
  await finished(stream.resume());
  t.match(await tunnel.closed, /^440[14]/);
  await eventually(async () => (await leaseIds(key)).length === 0);
});

t.test('an outage of the database cuts nobody off for a minute, but delays no expiry', async (t) => {
  const clock = [];
  const real = globalThis.setInterval;
  let answer = () => Promise.reject(new Outage('database_unavailable'));
  const lapses = createLapses(() => answer());
  const ended = [];
  function watch(credential, expiresAt) {
    globalThis.setInterval = (check) => (clock.push(check), real(() => {}, 1e6));
    t.teardown(
      lapses.watch({ credential, expiresAt }, [], ({ code }) => ended.push(`${credential} ${code}`)),
    );
    globalThis.setInterval = real;
  }
  async function pass(seconds) {
    for (let left = seconds; left > 0; left -= 2) await tick(clock.forEach((check) => check()));
  }
  watch('lasting');
  watch('expiring', Date.now());
  await pass(58);
  t.strictSame(ended, ['expiring unauthorized']);
  answer = async () => new Set();
  await pass(2);
  answer = () => new Promise(() => {});
  await pass(60);
  t.equal(ended.length, 1, 'an answer starts the minute again');
  await pass(2);
  t.strictSame(ended.slice(1), ['lasting database_unavailable']);
});

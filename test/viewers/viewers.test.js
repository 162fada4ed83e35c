import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { sql } from 'kysely';
import { messageReader } from '../../dist/services/analysis/engine/rpc.js';
import { metricOf } from '../support/client.js';
import { launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';
import { decode, encode, integersOf, openViewer, queryMessage, viewerAt } from '../support/viewer.js';

const MIB = 1 << 20;
const COUNTING = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';
const LAUNCH = 'INCLUDE PERFETTO MODULE android.startup.startups; SELECT count() FROM android_startups';
const anonymous = await startServer(t, {
  SMARTPERFETTO_API_KEY: 'test',
  // A tenant's viewers may hold 400 MiB and all viewers 800. One of a small trace holds 128 more than its instance.
  SMARTPERFETTO_ENGINE_MEMORY_MB: '1600',
  SMARTPERFETTO_VIEWERS_PER_TENANT: '2',
  SMARTPERFETTO_QUERY_TIMEOUT_MS: '5000',
  SMARTPERFETTO_QUERY_MAX_BYTES: '1mb',
});
const server = anonymous.as({ 'x-api-key': 'test' });
const trace = await server.upload(launchTrace());
const viewer = await openViewer(server, trace.id, { sessionId: 'tab\0' });

const stats = async () => (await server.get('/api/traces/stats')).body.stats;
const leaseOf = async ({ leaseId }) => (await stats()).leases.items.find(({ id }) => id === leaseId);
const freeBytes = async () => (await stats()).ramBudget.availableForNewLeaseBytes;
const inDatabase = (query) => anonymous.services.db.scoped(trace, (tx) => query.execute(tx));
const allocating = (bytes) => `SELECT length(substr(zeroblob(${bytes}), 1, 1))`;
const refusal = (status, code) => ({ status, body: { code } });
async function until(isSo) {
  while (!(await isSo())) await sleep(20);
}

/** The row as another server would have written it: this one has no instance for it. */
async function leaseFromElsewhere(id, traceId = trace.id) {
  await inDatabase(sql`
    INSERT INTO viewer_leases (id, user_id, trace_id, holders, capabilities, heartbeat_at, expires_at)
    SELECT ${id}, user_id, ${traceId}, holders, '[]', heartbeat_at, expires_at FROM viewer_leases WHERE id = ${viewer.leaseId}`);
  return viewerAt(server, { leaseId: id });
}

t.test('a viewer speaks Perfetto’s RPC over HTTP', async (t) => {
  t.hasStrict(viewer, { id: trace.id, leaseState: 'active', leaseMode: 'isolated', leaseQueueLength: 0 });
  const status = await viewer.post('status');
  t.equal(status.headers.get('content-type'), 'application/x-protobuf');
  t.match(decode('Status', status.body), { trace: /./, version: /v55\.3/, api: 14 });
  t.strictSame(await viewer.integers(LAUNCH), [1]);
  t.strictSame(await viewer.integers('SELECT count() > 0 FROM ftrace_event'), [1]);
  t.strictSame(
    await viewer.integers(`${COUNTING} SELECT i FROM n LIMIT 60000`),
    Array.from({ length: 60_000 }, (_, index) => index + 1),
  );
  t.match((await viewer.result('SELECT * FROM nowhere')).error, /no such table/);
  for (const body of [undefined, 'SELECT 1', Buffer.from([0x0a, 0x7f])])
    t.hasStrict(await viewer.send(body), refusal(400, 'invalid_request'));
  t.hasStrict(
    await viewer.query('SELECT 1', { 'x-smartperfetto-query-priority': 'p9' }),
    refusal(400, 'invalid_request'),
  );
  t.hasStrict(await viewerAt(server, { leaseId: '%00' }).query('SELECT 1'), refusal(404, 'lease_not_found'));
  t.hasStrict(await server.post('/api/traces/unknown/viewer'), refusal(404, 'trace_not_found'));
});

t.test('a session finds its lease again, and nobody outside the workspace does', async (t) => {
  t.equal((await openViewer(server, trace.id, { sessionId: 'tab\0' })).leaseId, viewer.leaseId);
  t.equal((await server.get(`/api/traces/${trace.id}?sessionId=tab%00`)).body.trace.leaseId, viewer.leaseId);
  t.notOk((await server.get(`/api/traces/${trace.id}?sessionId=other`)).body.trace.leaseId);
  for (const headers of [{ 'x-workspace-id': 'other' }, { 'x-tenant-id': 'other' }]) {
    const outsider = viewerAt(server.as(headers), viewer);
    for (const action of ['status', 'heartbeat', 'drain', 'restart'])
      t.equal((await outsider.post(action)).status, 404, action);
    t.equal((await outsider.query('SELECT 1')).status, 404);
  }
  const { rows } = await inDatabase(sql`SELECT viewer_leases::text AS stored FROM viewer_leases`);
  t.notMatch(
    rows[0].stored,
    viewer.websocketCapability.protocol.split('.').at(-1),
    'the secret is not stored',
  );
});

t.test('the WebSocket needs the capability, and numbers each client’s replies', async (t) => {
  const { protocol } = viewer.websocketCapability;
  for (const offered of [[], 'smartperfetto.tp.', `${protocol}x`])
    await t.rejects(viewer.connect(offered), /401/);
  const [first, second] = [await viewer.connect(['chat', protocol]), await viewer.connect()];
  t.equal(first.socket.protocol, protocol);

  const both = Buffer.concat([queryMessage(0, 'SELECT 10'), queryMessage(1, 'SELECT 11')]);
  for (const part of [both.subarray(0, 1), both.subarray(1, 25), both.subarray(25)]) first.socket.send(part);
  const replies = [await first.next(), await first.next()];
  second.socket.send(queryMessage(7, 'SELECT 20'));
  replies.push(await second.next());
  await viewer.integers('SELECT 1');
  first.socket.send(queryMessage(2, 'SELECT 12'));
  replies.push(await first.next());
  t.strictSame(
    replies.map(({ seq, result }) => [seq, ...integersOf(result)]),
    [
      [0, 10],
      [1, 11],
      [0, 20],
      [2, 12],
    ],
  );

  first.socket.send(queryMessage(3, 'CREATE TABLE kept AS SELECT 5 AS x; SELECT zeroblob(2000000)'));
  t.match((await first.next()).result, { error: /LIMIT/, batches: [{ last: true }] });
  t.hasStrict(await viewer.query('SELECT zeroblob(2000000)'), refusal(422, 'result_too_large'));
  t.strictSame(
    await viewer.integers('SELECT x FROM kept'),
    [5],
    'too large a result costs the viewer nothing',
  );

  second.socket.send('hello');
  t.match((await second.next()).fatal, /TraceProcessorRpcStream/);
  t.equal(await second.closed, '4400 invalid_request');
  first.socket.close();
});

t.test('a request that offers another upgrade is served as it is', async (t) => {
  const headers = {
    'x-api-key': 'test',
    'content-type': 'application/json',
    connection: 'Upgrade',
    upgrade: 'h2c',
  };
  const request = httpRequest(`${server.url}/api/tp/${viewer.leaseId}/heartbeat`, {
    method: 'POST',
    headers,
    agent: false,
  });
  const [response] = await once(request.end('{"visibility":"hidden"}'), 'response');
  t.equal((await json(response)).holder.frontendVisibility, 'hidden');
});

t.test('what a viewer does reaches no Skill, and a restart undoes it', async (t) => {
  const SLICES = 'SELECT count() FROM slice';
  const before = await viewer.integers(SLICES);
  t.strictSame(
    await viewer.integers(`DROP VIEW slice; CREATE VIEW slice AS SELECT 1 WHERE 0; ${SLICES}`),
    [0],
  );
  t.equal(metricOf(await server.run('startup_analysis', trace.id), 'startup.first_frame_ms').value, 130);
  t.strictSame(await server.rows(trace.id, SLICES), [before]);

  const { closed } = await viewer.connect();
  t.hasStrict((await viewer.post('restart', { reason: 'x'.repeat(600) })).body, {
    action: 'restart',
    reason: 'x'.repeat(500),
    lease: { state: 'active' },
  });
  t.equal(await closed, '4409 lease_restarted');
  t.strictSame(await viewer.integers(SLICES), before);
});

t.test('the deadline and the memory limit end the instance, and it loads again', async (t) => {
  t.hasStrict(await viewer.query(allocating(300e6)), refusal(422, 'memory_limit_exceeded'));
  t.hasStrict((await stats()).leases, { crashCount: 1, items: [{ state: 'crashed', rssBytes: null }] });

  const { socket, next, closed } = await viewer.connect();
  // A socket's request needs no database, so it is running before the others arrive.
  socket.send(queryMessage(0, `${COUNTING} SELECT count() FROM n`));
  const inTurn = (p) =>
    viewer.result(`CREATE TABLE IF NOT EXISTS turns(p); INSERT INTO turns VALUES (${p})`, {
      'x-smartperfetto-query-priority': `p${p}`,
    });
  await Promise.all([2, 0, 1].map(inTurn));
  t.match([(await next()).fatal, await closed], [/SMARTPERFETTO_QUERY_TIMEOUT_MS/, '4422 query_timeout']);
  t.strictSame(
    await viewer.integers('SELECT p FROM turns ORDER BY rowid'),
    [0, 1, 2],
    'those that waited went by priority',
  );
});

t.test('a lease lasts as long as its last holder', async (t) => {
  const seconds = {};
  for (const visibility of ['offline', 'hidden', 'visible']) {
    const { lease, holder } = (
      await viewer.post('heartbeat', { visibility }, { headers: { 'x-window-id': visibility } })
    ).body;
    const { heartbeatAt, expiresAt } = lease.holders.find(({ holderRef }) => holderRef === holder.holderRef);
    seconds[holder.windowId] = (Date.parse(expiresAt) - Date.parse(heartbeatAt)) / 1000;
    t.equal(lease.expiresAt, lease.holders.find(({ windowId }) => windowId === 'offline').expiresAt);
  }
  t.strictSame(seconds, { offline: 1800, hidden: 600, visible: 90 });
  t.hasStrict((await stats()).leases, { count: 1, activeCount: 1, holderCount: 4 });
  t.equal((await viewer.post('heartbeat', { visibility: 'asleep' })).status, 400);
});

t.test('a server loads a lease that it lacks, and frees it on expiry', async (t) => {
  const before = await freeBytes();
  const moved = await leaseFromElsewhere('moved');
  t.hasStrict(await leaseOf(moved), { rssBytes: null });
  t.match((await moved.result('SELECT * FROM turns')).error, /no such table/, 'on an instance of its own');
  t.equal(before - (await freeBytes()), (await leaseOf(moved)).rssBytes + 128 * MIB);
  t.hasStrict(await server.post(`/api/traces/${trace.id}/viewer`), refusal(429, 'too_many_viewers'));
  await t.rejects(moved.connect(viewer.websocketCapability.protocol), /401/, 'a capability is for one lease');

  await inDatabase(sql`UPDATE viewer_leases SET expires_at = now() WHERE id = 'moved'`);
  t.hasStrict(await moved.post('heartbeat'), refusal(404, 'lease_not_found'));
  await until(async () => (await freeBytes()) === before);
});

t.test('deleting a trace’s row frees its viewers', async (t) => {
  const doomed = await server.upload(launchTrace());
  const before = await freeBytes();
  const { closed } = await (await openViewer(server, doomed.id)).connect();
  await inDatabase(sql`DELETE FROM traces WHERE id = ${doomed.id}`);
  t.strictSame([await closed, await freeBytes()], ['4404 lease_not_found', before]);
});

t.test('one tenant’s viewers cannot take the memory of another’s', async (t) => {
  // Twice its instance is held for it, which now leaves less than 128 MiB of the tenant's 400.
  await viewer.result(allocating(125e6));
  await viewer.result('SELECT 1');
  t.hasStrict(
    await server.post(`/api/traces/${trace.id}/viewer`),
    refusal(503, 'TRACE_PROCESSOR_RAM_BUDGET_EXCEEDED'),
  );
  t.equal((await stats()).leases.count, 1);
  const other = server.as({ 'x-tenant-id': 'other' });
  t.strictSame(
    await (await openViewer(other, (await other.upload(launchTrace())).id)).integers('SELECT 1'),
    [1],
  );
  t.strictSame(
    await server.rows(trace.id, allocating(200e6)),
    [[1]],
    'a query that asks for all that is left gets its turn',
  );
});

t.test('a capability expires', async (t) => {
  const lifetime = Date.parse(viewer.websocketCapability.expiresAt) - Date.parse(trace.uploadedAt);
  t.equal(Math.round(lifetime / 60_000), 10);
  await inDatabase(
    sql`UPDATE viewer_leases SET capabilities = regexp_replace(capabilities::text, '"[0-9]{4}-', '"2001-', 'g')::json`,
  );
  await t.rejects(viewer.connect(), /401/);
});

t.test('in a team, a viewer blocks cleanup and deletion until it has drained', async (t) => {
  const blocked = {
    id: viewer.leaseId,
    traceId: trace.id,
    holderCount: 4,
    holderTypes: ['frontend_http_rpc'],
  };
  t.hasStrict(await server.post('/api/traces/cleanup'), {
    status: 409,
    body: { blockedLeases: [{ ...blocked, state: 'active' }] },
  });
  t.hasStrict(
    await server.post('/api/traces/register-rpc', { port: new URL(server.url).port }),
    refusal(410, 'local_mode_only'),
  );

  const { socket, next, closed } = await (
    await openViewer(server, trace.id, { sessionId: 'tab\0' })
  ).connect();
  socket.send(queryMessage(0, `${COUNTING} SELECT count() FROM (SELECT i FROM n LIMIT 300000)`));
  t.hasStrict(await server.delete(`/api/traces/${trace.id}`), {
    status: 409,
    body: { activeRuns: [], blockedLeases: [{ ...blocked, state: 'draining' }] },
  });
  t.hasStrict(await viewer.query('SELECT 1'), refusal(409, 'lease_ended'));
  t.strictSame(
    [integersOf((await next()).result), await closed],
    [[3e5], '4409 lease_ended'],
    'the running query is answered',
  );
  await until(async () => (await leaseOf(viewer)).state === 'released');

  const idle = await openViewer(server, trace.id);
  t.hasStrict((await idle.post('drain', { reason: 'done' })).body, {
    action: 'drain',
    reason: 'done',
    lease: { state: 'draining' },
  });
  for (const action of ['heartbeat', 'restart'])
    t.hasStrict(await idle.post(action), refusal(409, 'lease_ended'));
  t.strictSame(
    (await server.post('/api/traces/cleanup')).body.releasedLeaseIds.sort(),
    [viewer.leaseId, idle.leaseId].sort(),
  );
  t.equal((await server.delete(`/api/traces/${trace.id}`)).status, 200);
});

t.test('a stream gives the same messages wherever it breaks', async (t) => {
  const queries = fc.array(fc.string({ maxLength: 300, size: 'max' }), { maxLength: 5 });
  const property = fc.property(queries, fc.integer({ min: 1, max: 400 }), (texts, step) => {
    const stream = encode('Stream', { msg: texts.map((text) => ({ args: { sql: text } })) });
    const found = [];
    const read = messageReader((message) => found.push(decode('Rpc', message).args.sql));
    for (let start = 0; start < stream.length; start += step) read(stream.subarray(start, start + step));
    return JSON.stringify(found) === JSON.stringify(texts);
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1 }));
  t.throws(() => messageReader(() => {}, 100)(Buffer.from([0x0a, 0xff, 0x7f])), /100 bytes at most/);
});

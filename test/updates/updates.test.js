import { readFileSync } from 'node:fs';
import { onBehalfOf } from '../dist/services/access/actor.js';
import { startReleaseHost } from './support/release-host.js';
import { WORKSPACE } from './support/runs.js';
import { startServer } from './support/server.js';
import t from './support/tap.js';
import { eventually, inDatabase, succeed } from './support/teams.js';

const server = await startServer(t, { SMARTPERFETTO_UPDATE_CHECK: 'off' });
const read = (path) => succeed(server.get(path));
const statusOf = async (reply) => (await reply).status;
const ODD = 'a\u0000b\ud800 启动';

t.test('a case from draft to archive', async (t) => {
  const save = (fields) =>
    server.post('/api/cases', { caseId: '慢/1', title: ODD, status: 'draft', ...fields });
  const path = `/api/cases/${encodeURIComponent('慢/1')}`;
  const publish = (reviewer = 'perf-team') => server.post(`${path}/publish`, { reviewer });
  t.has(await save(), { status: 201, body: { case: { redactionState: 'raw', tags: [] } } });
  t.equal((await read(path)).case.title, ODD);
  t.match((await publish()).body.error, /redacted/);
  for (const wrong of [
    { status: 'published' },
    { caseId: 'edges' },
    { tags: ['\0'] },
    { title: 'x'.repeat(50_000) },
  ])
    t.equal(await statusOf(save(wrong)), 400, Object.keys(wrong)[0]);

  await save({ redactionState: 'redacted', tags: ['io', '"{a,b}'], educationalLevel: 'novice' });
  await save({ caseId: 'other' });
  t.equal(await statusOf(publish(' ')), 400);
  t.has((await publish()).body.case, { status: 'published', curatedBy: 'perf-team' });
  const counts = {
    '': 2,
    'status=published': 1,
    'tag="{a,b}': 1,
    'tag=i': 0,
    'level=novice': 1,
    'level=advanced': 0,
  };
  for (const [filter, count] of Object.entries(counts))
    t.equal((await read(`/api/cases?${filter}`)).count, count, filter);

  await server.post(`${path}/archive`, { reason: 'Fixed in 2.0' });
  t.equal((await read(path)).case.archiveReason, 'Fixed in 2.0');
  t.equal((await publish()).body.case.archivedAt, undefined);
  await succeed(server.delete(path));
  t.equal((await server.delete(path)).body.code, 'case_not_found');
});

t.test('edges join cases, and go with them', async (t) => {
  for (const caseId of 'abc') await server.post('/api/cases', { caseId, title: caseId, status: 'draft' });
  const join = (fromCaseId, toCaseId, weight) =>
    server.post('/api/cases/edges', {
      edgeId: fromCaseId + toCaseId,
      fromCaseId,
      toCaseId,
      relation: 'same cause',
      weight,
    });
  const related = async (query) =>
    (await read(`/api/cases/edges/${query}`)).related.map(({ caseId }) => caseId);
  t.same(
    await Promise.all(
      [join('a', 'b', 0.2), join('b', 'c', 0.9), join('a', 'a'), join('a', 'z')].map(statusOf),
    ),
    [201, 201, 400, 404],
  );
  t.same(await Promise.all(['b', 'b?direction=in', 'b?direction=out'].map(related)), [
    ['c', 'a'],
    ['a'],
    ['c'],
  ]);
  await server.delete('/api/cases/c');
  t.same(
    (await read('/api/cases/edges')).edges.map(({ edgeId }) => edgeId),
    ['ab'],
  );
  await succeed(server.delete('/api/cases/edges/ab'));
  t.same(await related('b'), []);
});

t.test('a workspace holds 2,000 cases', async (t) => {
  await inDatabase(
    server,
    `INSERT INTO cases (tenant_id, workspace_id, id, status, tags, body)
     SELECT 'default-dev-tenant', 'default-workspace', n, 'draft', '{}', '{}' FROM generate_series((SELECT count(*) FROM cases), 1999) AS n`,
  );
  const save = (caseId) => statusOf(server.post('/api/cases', { caseId, title: 'x', status: 'draft' }));
  t.same([await save('a'), await save('one-more')], [201, 400]);
});

const { db, memory } = server.services;
const scope = { tenantId: 'default-dev-tenant', workspaceId: 'default-workspace' };
const user = onBehalfOf(scope, 'first');
const remember = (insight, fields, actor = user) =>
  db.scoped(actor, (tx) =>
    memory.remember(tx, actor, { projectKey: 'shop', tags: [], insight, confidence: 0.6, ...fields }),
  );
const judge = (entryId, status) => db.scoped(user, (tx) => memory.judge(tx, entryId, status));
const recall = async (text, projectKey = 'shop', actor = user) =>
  (await memory.recall(actor, { projectKey, text })).map(({ entryId }) => entryId);

t.test('memory recalls what bears on a question', async (t) => {
  const launch = await remember('Analytics blocks bindApplication on a binder call', { tags: ['startup'] });
  const list = await remember('The feed decodes bitmaps while it scrolls', { evidence: { runId: 'r' } });
  const chinese = await remember('首页的图片解码导致内存上升');
  t.equal(await remember(' the feed  decodes bitmaps while it scrolls'), list);
  t.has(await read('/api/memory?projectKey=shop'), {
    count: 3,
    entries: [{ entryId: chinese }, { status: 'provisional', scope: 'project', evidence: { runId: 'r' } }],
  });
  t.equal((await read('/api/memory?tag=startup')).count, 1);
  const expected = {
    'Why is startup slow?': [launch],
    'what is in bind_application': [launch],
    'Is decoding a bitmap slow at startup, or in the feed?': [list, launch],
    bitmap: [list],
    为什么图片占用内存: [chinese],
    为什么是这个的: [],
    'Which call drains the battery?': [],
    "is it the ' & | ! \0": [],
  };
  for (const [text, ids] of Object.entries(expected)) t.same(await recall(text), ids, JSON.stringify(text));
  t.same(await recall('startup', 'maps'), [], 'not in another project');
  t.same(await recall('startup', 'shop', { ...user, workspaceId: 'other' }), [], 'nor in another workspace');

  const again = (actor) => remember('The feed decodes bitmaps while it scrolls', {}, actor);
  for (const status of ['rejected', 'disputed_late', 'disputed']) {
    await judge(list, status);
    t.same(await recall('bitmap'), [], status);
  }
  await again(onBehalfOf(scope, 'second'));
  t.same(await recall('bitmap'), [], 'another user does not overrule a dispute');
  await again(user);
  t.same(await recall('bitmap'), [list], 'its author can');

  const odd = await remember(ODD, { projectKey: ODD, tags: [ODD] });
  t.same(await memory.recall(user, { projectKey: ODD, text: ODD }), [{ entryId: odd, insight: ODD }]);
  for (let pool = 0; pool < 6; pool++) await remember(`Thread pool ${pool} starves`);
  t.equal((await recall('starving threads')).length, 5);
});

t.test('promotion widens an entry to every project, and is audited', async (t) => {
  const entryId = await remember('Wakelocks keep the radio awake');
  const promote = (policy) =>
    server.post('/api/memory/promote', {
      entryId,
      policy: {
        fromScope: 'project',
        toScope: 'world',
        trigger: 'reviewer_approval',
        reviewer: 'perf-team',
        ...policy,
      },
    });
  for (const [policy, error] of [
    [{ fromScope: 'world' }, /fromScope/],
    [{ trigger: 'user_feedback' }, /reviewer_approval/],
    [{ reviewer: undefined }, /reviewer/],
    [{ toScope: 'project', trigger: 'skill_eval_pass' }, /evalCaseId/],
  ])
    t.match(await promote(policy), { status: 400, body: { error } });
  await judge(entryId, 'rejected');
  t.match((await promote()).body.error, /rejected/);
  await judge(entryId, 'provisional');
  const { entry } = await succeed(promote({ promotedAt: 5 }));
  t.has(entry, { scope: 'world', status: 'confirmed', promotionPolicy: { promotedAt: 5 } });
  t.same((await read('/api/memory?scope=world')).entries, [entry]);
  t.same(await recall('wakelock', 'maps'), [entryId]);

  await inDatabase(
    server,
    `INSERT INTO memory_entries SELECT tenant_id, workspace_id, n, user_id, now(), 'project', 'provisional', project_hash, n, '{}', '{}', body
     FROM memory_entries, generate_series(1, 2000) AS n WHERE id = '${entryId}'`,
  );
  const newest = await remember('Shaders compile late');
  t.equal((await read('/api/memory')).count, 2000);
  t.same(
    [await recall('shader'), await recall('wakelock'), await recall('bitmap')],
    [[newest], [entryId], []],
    'the oldest provisional entries make room',
  );

  await succeed(server.delete(`/api/memory/${entryId}`));
  t.equal((await promote()).body.code, 'memory_entry_not_found');
  t.has(await read('/api/memory/audit'), { count: 1, audit: [{ entryId, policy: entry.promotionPolicy }] });
});

t.test('windows see each other until they expire', async (t) => {
  const beat = (id, body) => server.post(`${WORKSPACE}/windows/${id}/heartbeat`, body);
  const active = async (query = '') =>
    (await read(`${WORKSPACE}/windows/active?${query}`)).activeWindows.map(({ windowId }) => windowId);
  const shown = { traceTitle: ODD, sceneType: 'startup', metadata: { zoom: 2 } };
  const { windowState: left } = await succeed(
    beat('left', { ...shown, traceId: null, userId: 'forged', ttlMs: 100_000 }),
  );
  t.has(left, { ...shown, userId: 'dev-user-123', expiresAt: left.updatedAt + 100_000 });
  const right = await succeed(beat('right'));
  t.same(right.activeWindows, [left]);
  t.equal(right.windowState.expiresAt - right.windowState.updatedAt, 120_000);
  t.same(await Promise.all(['', 'limit=1', 'excludeWindowId=right'].map(active)), [
    ['right', 'left'],
    ['right'],
    ['left'],
  ]);
  for (const wrong of [
    { ttlMs: 14_999 },
    { sceneType: 'x' },
    { metadata: { a: [] } },
    { metadata: { a: 'x'.repeat(16_000) } },
  ])
    t.equal(await statusOf(beat('left', wrong)), 400);
  t.equal(await statusOf(server.get(`${WORKSPACE}/windows/active?limit=101`)), 400);

  await inDatabase(server, `UPDATE windows SET expires_at = expires_at - interval '100 seconds'`);
  t.same(await active(), ['right']);
  await beat('right');
  t.same(await inDatabase(server, 'SELECT id FROM windows'), [{ id: 'right' }]);
  await inDatabase(
    server,
    `INSERT INTO windows SELECT tenant_id, workspace_id, n, user_id, state, updated_at, expires_at FROM windows, generate_series(1, 300) AS n`,
  );
  await beat('last');
  t.equal((await inDatabase(server, 'SELECT FROM windows')).length, 200);
});

const status = () => read('/api/application-update/status');
const check = (body) => succeed(server.post('/api/application-update/check', body));
const release = (tag_name) => ({
  tag_name,
  published_at: '2029-12-01T10:00:00Z',
  html_url: 'https://elsewhere.example',
});
const [MINUTE, HOUR] = [60_000, 3_600_000];

t.test('no call is made when the check is off, or has no repository to ask about', async (t) => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
  t.has(await status(), { state: 'disabled', current: { version, target: { os: process.platform } } });
  const host = await startReleaseHost(t, server);
  host.answer(release('v1.3.0'));
  for (const [options, state, calls] of [
    [{ check: 'off' }, 'disabled', 0],
    [{ manifest: { repository: undefined }, distribution: 'npm' }, 'unsupported_channel', 0],
    [{ manifest: { repository: 'https://git.example/example/hound' } }, 'unsupported_channel', 0],
    [{ manifest: { repository: 'example/hound' } }, 'update_available', 1],
  ]) {
    host.install(options);
    t.same([(await check()).state, (await status()).state, host.asked.length], [state, state, calls]);
  }
});

t.test('checks are shared and cached, and the last good answer outlives failures and restarts', async (t) => {
  const host = await startReleaseHost(t, server);
  const held = new Promise((resolve) => (host.respond = resolve));
  host.install();
  t.equal((await status()).state, 'checking', 'status does not wait');
  const checks = Promise.all([check({ url: 'https://elsewhere.example' }), check()]);
  const response = await held;
  await status();
  response.end(JSON.stringify(release('v1.10.0')));
  const [found, shared] = await checks;
  t.has(found, {
    state: 'update_available',
    stale: false,
    latest: { version: '1.10.0', releaseUrl: 'https://github.com/example/hound/releases/tag/v1.10.0' },
    action: { kind: 'source', command: 'git fetch --tags && git checkout v1.10.0 && npm ci' },
  });
  host.time += 29_999;
  t.same([shared, await check()], [found, found]);
  t.same(host.asked, ['https://api.github.com/repos/example/hound/releases/latest']);

  host.time += 1;
  const reset = (host.time + 20 * MINUTE) / 1000;
  host.answer({}, 403, { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset });
  t.has(await check(), { ...found, stale: true, lastError: { code: 'rate_limited' } });
  host.time += 19 * MINUTE;
  await Promise.all([check(), status()]);
  t.equal(host.asked.length, 2, 'a rate limit is waited out');

  host.install();
  t.same([await status(), host.asked.length], [found, 2], 'a restart keeps the answer');
  host.time += 6 * HOUR;
  host.answer(release('v1.2.0'));
  t.has(await status(), { state: 'update_available', stale: true });
  await eventually(async () => (await status()).state === 'up_to_date');
  t.same([(await check()).stale, host.asked.length], [false, 3]);
  host.time += MINUTE;
  host.answer(release('1.1.9'));
  const ahead = await check();
  t.same([ahead.state, ahead.action], ['ahead', undefined]);
});

t.test('each way for a check to fail has its code', async (t) => {
  const host = await startReleaseHost(t, server);
  for (const [code, arrange, options] of [
    ['invalid_response', () => host.answer('<html>')],
    ['invalid_response', () => host.answer(release('v2.0.0 && echo'))],
    ['invalid_response', () => host.answer({}, 404)],
    ['invalid_response', () => host.answer('', 301, { location: '/moved' })],
    [
      'invalid_response',
      () => host.answer({ name: 'hound', version: '2.0.0', repository: 'other/hound' }),
      { distribution: 'npm' },
    ],
    ['rate_limited', () => host.answer({}, 429)],
    ['response_too_large', () => host.answer(' '.repeat(2 ** 20 + 1))],
    ['network_error', () => (host.respond = (response) => response.destroy())],
    ['timeout', () => (host.respond = (response) => response.write('{')), { timeoutMs: 50 }],
  ]) {
    arrange();
    host.install(options);
    t.has(await check(), { state: 'error', lastError: { code } }, code);
  }
  host.answer(release('v2.0.0'));
  host.install({ folder: 'missing', distribution: 'docker' });
  t.has(await check(), {
    stale: false,
    action: { kind: 'docker', imageTag: '2.0.0' },
    lastError: { code: 'cache_error' },
  });
});

t.test('an npm installation asks the registry', async (t) => {
  const host = await startReleaseHost(t, server);
  host.answer({
    name: '@example/hound',
    version: '2.0.0',
    repository: { url: 'git+ssh://git@github.com/Example/hound.git' },
  });
  host.install({ distribution: 'npm', manifest: { name: '@example/hound' } });
  t.has(await check(), {
    source: 'npm-registry',
    action: { command: 'npm install --global @example/hound@2.0.0' },
  });
  t.same(host.asked, ['https://registry.npmjs.org/@example%2Fhound/latest']);
});

import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { stringify } from 'safe-stable-stringify';
import { destinationOf } from '../dist/services/access/sign-in.js';
import { loadConfig } from '../dist/services/platform/config.js';
import { ask } from './support/agent.js';
import { benchmarkData, uploadBuild } from './support/gates.js';
import { CLIENT_SECRET, SERVER_SECRET, signIn, startIdentityProvider } from './support/identity-provider.js';
import { MODEL_KEY, startMockModel } from './support/model.js';
import { slow } from './support/quick.js';
import { ASYNC, BATCHES, fullyDrawnAfter, readEvents, runBatch, WORKSPACE } from './support/runs.js';
import { CLI, spawnServer, startServer } from './support/server.js';
import { query, skill } from './support/skill-files.js';
import { emptyStores } from './support/stores.js';
import t from './support/tap.js';
import {
  eventually,
  inDatabase,
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  purgeTenant,
  succeed,
  withNewKey,
  WORKSPACES,
} from './support/teams.js';
import { openViewer } from './support/viewer.js';

const oidc = await startIdentityProvider(t);
const server = await startServer(t, {
  ...oidc,
  SMARTPERFETTO_API_KEY: OPERATOR_KEY,
  SMARTPERFETTO_CORS_ORIGINS: 'https://perf.example/',
  SMARTPERFETTO_TRUSTED_PROXIES: '127.0.0.1',
  SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES: '127.0.0.1',
});
const statusOf = async (reply) => (await reply).status;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const setPolicy = (client, policies) =>
  succeed(client.patch(`${WORKSPACES}/default-workspace/policies`, policies));
const countStatuses = (replies) =>
  replies.reduce((counts, { status }) => ({ ...counts, [status]: (counts[status] ?? 0) + 1 }), {});

t.test('a key is scoped, bound, expiring, revocable and shown once', async (t) => {
  const operator = operatorOf(server, 'keys');
  const ci = await withNewKey(server, operator, { name: 'CI', scopes: 'trace:write, trace:read' });
  t.match(ci.token, /^spak_ak_[\da-f-]{36}\.[\w-]{43}$/);
  const trace = await ci
    .as({ 'x-tenant-id': 'other', 'x-workspace-id': 'other' })
    .upload(fullyDrawnAfter(200));
  t.has(trace, { tenantId: 'keys', workspaceId: 'default-workspace' }, 'headers do not move it');
  t.has(await ci.get(BATCHES), { status: 403, body: { details: 'Requires report:read' } });
  t.equal(await statusOf(ci.delete(`/api/traces/${trace.id}`)), 200, 'trace:write may delete its own');

  const { apiKeys } = await succeed(operator.get(KEYS));
  t.match(apiKeys, [{ name: 'CI', scopes: ['trace:write', 'trace:read'], lastUsedAt: Number }]);
  t.notMatch(
    JSON.stringify([apiKeys, await inDatabase(server, 'SELECT * FROM api_keys')]),
    ci.token.split('.')[1],
  );

  t.match((await operator.post(`${KEYS}/${ci.apiKey.id}/revoke`)).body.apiKey, { revokedAt: Number });
  t.has(await ci.get('/api/traces'), { status: 401, body: { details: 'The API key was revoked' } });
  t.equal(await statusOf(operator.delete(`${KEYS}/${ci.apiKey.id}`)), 404);

  const brief = await withNewKey(server, operator, { expiresAt: '2999-01-01T00:00:00Z' });
  t.same(brief.apiKey.scopes, ['trace:read', 'trace:write', 'agent:run', 'report:read']);
  await inDatabase(
    server,
    `UPDATE api_keys SET expires_at = now() - interval '1 second' WHERE id = '${brief.apiKey.id}'`,
  );
  t.has(await brief.get('/api/traces'), { status: 401, body: { details: 'The API key has expired' } });
  for (const request of [
    { expiresAt: 5 },
    { expiresAt: 'soon' },
    { scopes: ['trace:raed'] },
    { name: 'x'.repeat(121) },
  ]) {
    t.equal(await statusOf(operator.post(KEYS, request)), 400, JSON.stringify(request));
  }

  const wide = await withNewKey(server, operator, { workspaceId: null });
  t.equal(
    await statusOf(wide.get('/api/workspaces/invented/traces')),
    404,
    'no quota is dodged in a new workspace',
  );
  await succeed(operator.post(WORKSPACES, { workspaceId: 'invented' }));
  t.equal(await statusOf(wide.get('/api/workspaces/invented/traces')), 200);
  t.equal(await statusOf(operator.post(WORKSPACES, { workspaceId: 'invented' })), 409);
});

t.test('a misspelt field is named, and grants no default in its place', async (t) => {
  const operator = operatorOf(server, 'typos');
  const shared = `${WORKSPACES}/default-workspace`;
  for (const [reply, error] of [
    [await operator.post(KEYS, { scope: 'trace:read' }), 'body has no field "scope".'],
    [await operator.post(KEYS, { expires: '2099-01-01' }), 'body has no field "expires".'],
    [await operator.put(`${shared}/members/u1`, { roles: 'viewer' }), 'body has no field "roles".'],
    [
      await operator.patch(`${shared}/policies`, { quotaPolicy: { monthlyRuns: 1 } }),
      'body.quotaPolicy has no field "monthlyRuns".',
    ],
  ])
    t.same([reply.status, reply.body.error], [400, error]);
});

t.test('people: personal workspaces, roles, and no grant of what one lacks', async (t) => {
  const [admin, impostor, lead, other] = await Promise.all(
    ['admin', 'admin?', 'lead', 'other'].map((name) => signIn(server, name)),
  );
  t.same(admin.session.roles, ['personal_workspace_owner', 'org_admin']);
  t.same(impostor.session.roles, ['personal_workspace_owner'], 'an unverified address names nobody');
  t.equal(lead.session.user.displayName, other.session.user.displayName);
  const own = await lead.as({ 'x-workspace-id': other.session.workspaceId }).upload(fullyDrawnAfter(200));
  t.equal(own.workspaceId, lead.session.workspaceId);
  t.same((await other.get('/api/traces')).body.traces, []);
  t.equal(
    await statusOf(admin.get(`/api/workspaces/${own.workspaceId}/traces`)),
    404,
    'an administrator is no member',
  );
  t.equal(
    await statusOf(admin.put(`${WORKSPACES}/${own.workspaceId}/members/${admin.session.userId}`, {})),
    400,
  );

  const member = ({ session }) => `${WORKSPACES}/shop/members/${session.userId}`;
  await succeed(admin.post(WORKSPACES, { workspaceId: 'shop', name: '商店' }));
  await succeed(admin.put(member(lead), { role: 'workspace_admin' }));
  t.equal(await statusOf(lead.put(member(other), { role: 'org_admin' })), 403);
  const { member: added } = await succeed(
    lead.put(member(other), { email: 'admin@example.com', idpSubject: 'admin' }),
  );
  t.has(added, { role: 'analyst', email: 'other@example.com', idpSubject: 'other' });
  await succeed(admin.put(member(impostor), { role: 'org_admin' }));
  t.equal(await statusOf(lead.delete(member(impostor))), 403);

  const keys = `${KEYS}?workspaceId=shop`;
  for (const request of [
    { scopes: '*' },
    { scopes: 'tenant:export' },
    { workspaceId: null },
    { ownerUserId: other.session.userId },
  ]) {
    t.equal(await statusOf(lead.post(keys, request)), 403, JSON.stringify(request));
  }
  const keyOf = async (request) =>
    server.as({ 'x-api-key': (await succeed(lead.post(keys, request))).token });
  const [personal, service] = [await keyOf({}), await keyOf({ ownerUserId: null })];
  const shared = await personal.upload(fullyDrawnAfter(201));
  t.equal(
    await statusOf(
      other.post('/api/perfetto-sql/sql?workspaceId=shop', { traceId: shared.id, sql: 'SELECT 1' }),
    ),
    200,
  );
  t.equal(
    await statusOf(other.delete(`/api/workspaces/shop/traces/${shared.id}`)),
    403,
    "an analyst keeps off another's trace",
  );

  await succeed(admin.put(member(lead), { role: 'viewer' }));
  t.equal(await statusOf(personal.tryUpload(fullyDrawnAfter(201))), 403, 'a key follows its owner down');
  await succeed(admin.delete(member(lead)));
  t.same(
    await Promise.all(
      [lead, personal, service].map((client) => statusOf(client.get('/api/workspaces/shop/traces'))),
    ),
    [404, 404, 200],
  );

  const { counts, workspaces } = await succeed(admin.get('/api/tenant/admin/summary'));
  t.has(counts, { workspaces: 5, users: 4, memberships: 6 });
  t.has(
    workspaces.find(({ id }) => id === 'shop'),
    { name: '商店', memberCount: 2, traceCount: 1 },
  );

  const actions = async (query) =>
    (await succeed(admin.get(`/api/tenant/audit-events?${query}`))).events.map(({ action }) => action);
  t.same(await actions('category=sign_in'), Array(4).fill('finishSignIn'));
  t.same(await actions('workspaceId=shop&category=grant'), [
    'removeMember',
    'putMember',
    'createApiKey',
    'createApiKey',
    'putMember',
    'putMember',
    'putMember',
  ]);
});

t.test('signing out ends that session, and no other', async (t) => {
  const [atWork, atHome] = [await signIn(server, 'leaver'), await signIn(server, 'leaver')];
  await succeed(atWork.post('/api/auth/logout'));
  t.same([await statusOf(atWork.get('/api/traces')), await statusOf(atHome.get('/api/traces'))], [401, 200]);
});

t.test('deletions and exports are audited, page by page', async (t) => {
  const operator = operatorOf(server, 'audited').as({ 'x-forwarded-for': '198.51.100.7' });
  const { id } = await operator.upload(fullyDrawnAfter(200));
  await operator.get(`/api/traces/${id}/file`);
  await operator.delete(`/api/traces/${id}`, { headers: { 'x-request-id': 'mine' } });
  await operator.delete(`/api/traces/${id}`);
  const first = await succeed(operator.get('/api/tenant/audit-events?limit=1'));
  const origin = { requestId: 'mine', address: '198.51.100.7', credential: 'operator' };
  t.has(first.events, [{ category: 'deletion', action: 'deleteTrace', details: { id }, origin }]);
  const rest = await succeed(operator.get(`/api/tenant/audit-events?cursor=${first.nextCursor}`));
  t.same(
    rest.events.map(({ category, action }) => [category, action]),
    [['export', 'downloadTrace']],
  );
});

t.test('quotas hold under concurrent requests', async (t) => {
  const operator = operatorOf(server, 'quotas');
  const content = fullyDrawnAfter(200);
  const size = content.length;
  await setPolicy(operator, { quotaPolicy: { maxTraceBytes: size - 1 } });
  t.has(await operator.tryUpload(content), {
    status: 413,
    body: {
      code: 'TRACE_SIZE_QUOTA_EXCEEDED',
      status: 'quota_exceeded',
      details: { requestedBytes: size, limitBytes: size - 1 },
    },
  });

  await setPolicy(operator, { quotaPolicy: { maxWorkspaceTraceBytes: 3 * size, monthlyRunLimit: 4 } });
  const uploads = await Promise.all(Array.from({ length: 8 }, () => operator.tryUpload(content)));
  t.same(countStatuses(uploads), { 200: 3, 409: 5 });
  t.same(uploads.find(({ status }) => status === 409).body.details, {
    requestedBytes: size,
    limitBytes: 3 * size,
    currentBytes: 3 * size,
  });

  const traceIds = [uploads.find(({ status }) => status === 200).body.trace.id];
  const start = (headers) =>
    operator.post(
      BATCHES,
      { skillId: 'startup_analysis', traceIds },
      { headers: { ...ASYNC.headers, ...headers } },
    );
  await start({ 'idempotency-key': 'first' });
  const runs = await Promise.all(Array.from({ length: 8 }, () => start()));
  t.same(countStatuses(runs), { 202: 3, 402: 5 });
  t.equal(await statusOf(start({ 'idempotency-key': 'first' })), 202, 'a repeated request is no new run');
  await eventually(
    async () => (await inDatabase(server, 'SELECT FROM runs WHERE completed_at IS NULL')).length === 0,
  );

  // The month turns, and one run never ends.
  await inDatabase(server, `UPDATE workspaces SET counted_month = counted_month - interval '1 month'`);
  await inDatabase(
    server,
    `UPDATE runs SET completed_at = NULL, status = 'running' WHERE idempotency_key = 'first'`,
  );
  await setPolicy(operator, { quotaPolicy: { monthlyRunLimit: 4, maxConcurrentRuns: 1 } });
  const busy = await start();
  t.has(busy, {
    status: 429,
    body: { status: 'pending', details: { activeRuns: 1, limitRuns: 1, queuePosition: 1 } },
  });
  t.match(busy.headers.get('retry-after'), /^\d+$/);
  const inUse = await operator.delete(`/api/traces/${traceIds[0]}`);
  t.has(inUse, { status: 409, body: { activeRuns: [{ status: 'running' }] } });

  const { leaseId } = await openViewer(operator, traceIds[0], {});
  const blocked = await purgeTenant(server, 'quotas');
  t.has(blocked, {
    status: 'blocked',
    blockers: [...inUse.body.activeRuns, { workspaceId: 'default-workspace', leaseId }],
  });
  await succeed(operator.post(`/api/tp/${leaseId}/drain`, {}));
  await succeed(operator.post(`${BATCHES}/${blocked.blockers[0].runId}/cancel`));
  await succeed(operator.delete('/api/tenant/tombstone'));
  t.equal(await statusOf(start()), 202);
});

t.test('retention removes what is old, with its file and cached results', async (t) => {
  const operator = operatorOf(server, 'retention');
  const [old, twin] = [
    await operator.upload(fullyDrawnAfter(210)),
    await operator.upload(fullyDrawnAfter(211)),
  ];
  const elsewhere = await operator.as({ 'x-workspace-id': 'kept' }).upload(fullyDrawnAfter(211));
  const batch = await runBatch(operator, [old.id, twin.id]);
  await succeed(operator.post(`${BATCHES}/${batch.id}/comparisons`, {}));
  await uploadBuild(operator, benchmarkData({ timeToInitialDisplayMs: [1] }));
  await ask(operator, { traceId: twin.id, query: 'Why does it start slowly?' });
  const viewed = await operator.upload(fullyDrawnAfter(213));
  await openViewer(operator, viewed.id, {});
  const tables = ['traces', 'runs', 'agent_sessions', 'reports', 'snapshots', 'comparisons', 'builds'];
  for (const table of tables)
    await inDatabase(
      server,
      `UPDATE ${table} SET created_at = now() - interval '10 days' WHERE tenant_id = 'retention'`,
    );
  const recent = await operator.upload(fullyDrawnAfter(212));
  const left = (table, column = 'id') =>
    inDatabase(server, `SELECT ${column} AS value FROM ${table} WHERE tenant_id = 'retention'`).then((rows) =>
      rows.map(({ value }) => value).sort(),
    );

  await setPolicy(operator, { retentionPolicy: { defaultRetentionDays: 11, traceRetentionDays: 9 } });
  await eventually(async () => !(await left('blobs', 'sha256')).includes(old.sha256));
  t.same(await left('traces'), [elsewhere.id, recent.id, viewed.id].sort());
  t.same([...new Set(await left('skill_results', 'trace_sha256'))], [twin.sha256]);
  t.same(
    [old, twin].map((trace) => server.stores.files().includes(trace.sha256)),
    [false, true],
  );
  t.equal(await statusOf(operator.get(`${BATCHES}/${batch.id}/report/export`)), 200);

  await setPolicy(operator, { retentionPolicy: { defaultRetentionDays: 9 } });
  await eventually(async () => (await left('agent_sessions')).length === 0);
  for (const table of tables.slice(1, -1)) t.same(await left(table), [], table);
  t.same(
    await inDatabase(server, 'SELECT name FROM pgboss.schedule'),
    [{ name: 'upkeep' }],
    'it also runs unasked',
  );
});

t.test('the export holds what people made, and no part of a key', async (t) => {
  const operator = operatorOf(server, 'exporting');
  const question = {
    traceId: (await operator.upload(fullyDrawnAfter(200))).id,
    query: 'Why does it start slowly?',
  };
  const { sessionId, runId, result } = await ask(operator, question);
  const model = await startMockModel(t);
  model.script(() => 'Nothing to add.');
  const { provider } = await succeed(operator.post(`${WORKSPACE}/providers`, model.profile()));
  await succeed(operator.post(`${WORKSPACE}/providers/${provider.id}/activate`));
  const pinned = await ask(operator, question);
  const [yaml] = Object.values(skill('ours', { steps: [query('word', `SELECT '启动' AS word`)] }));
  await succeed(operator.post('/api/admin/skills', { yaml }));
  await succeed(
    operator.post('/api/cases', {
      caseId: 'c',
      title: 'A case',
      status: 'draft',
      redactionState: 'redacted',
      tags: [],
    }),
  );

  const { bundle } = await succeed(operator.get('/api/export/tenant'));
  t.has(bundle, {
    manifest: {
      sessionCount: 2,
      runCount: 2,
      turnCount: 2,
      providerCredentialCount: 1,
      providerSnapshotCount: 1,
    },
    knowledge: { cases: [{ body: { title: 'A case' } }] },
    providers: {
      credentials: [{ id: provider.id, name: provider.name, isActive: true }],
      snapshots: [{ sessionId: pinned.sessionId, providerId: provider.id }],
    },
  });
  t.has(
    bundle.turns.find(({ id }) => id === runId),
    { sessionId, query: question.query, result: { conclusion: result.conclusion } },
  );
  t.equal(Buffer.from(bundle.skills.files[0].contentBase64, 'base64').toString(), yaml);
  t.notMatch(JSON.stringify(bundle.providers), MODEL_KEY.slice(-4) + '"');
  t.has((await operator.get('/api/tenant/admin/summary')).body.counts, { providers: 1 });
});

t.test('export, tombstone and purge', async (t) => {
  const operator = operatorOf(server, 'leaving');
  const trace = await operator.upload(fullyDrawnAfter(200), '启动.pftrace');
  for (let count = 0; count < 101; count++) await operator.get(`/api/traces/${trace.id}/file`);
  const reply = await operator.get('/api/export/tenant');
  const { bundle, bundleSha256 } = reply.body;
  t.match(reply.headers.get('content-disposition'), /^attachment/);
  t.equal(bundleSha256, sha256(JSON.stringify(bundle)));
  t.has(bundle, {
    traces: [{ filename: '启动.pftrace' }],
    manifest: { traceFilesIncluded: false, traceCount: 1, auditEventCount: 102 },
  });
  t.equal(new Set(bundle.auditEvents.map(({ id }) => id)).size, 102, 'this export is one of them');

  const confirmed = { confirmTenantId: 'leaving' };
  t.equal(await statusOf(operator.post('/api/tenant/purge', confirmed)), 404);
  t.equal(await statusOf(operator.post('/api/tenant/tombstone', { confirmTenantId: 'other' })), 400);
  const { tombstone } = await succeed(operator.post('/api/tenant/tombstone', confirmed));
  t.equal(tombstone.purgeAfter - tombstone.requestedAt, 7 * 86_400_000);
  t.has(await operator.post('/api/tenant/purge', confirmed), {
    status: 409,
    body: { code: 'TENANT_PURGE_WINDOW_ACTIVE', purgeAfter: tombstone.purgeAfter },
  });
  t.has(await operator.tryUpload(fullyDrawnAfter(200)), { status: 423, body: { code: 'TENANT_TOMBSTONED' } });
  t.equal(
    await statusOf(operator.get(`/api/traces/${trace.id}/file`)),
    200,
    'its data can still be taken out',
  );

  const { proofHash, ...facts } = (await purgeTenant(server, 'leaving')).proof;
  t.equal(proofHash, sha256(stringify(facts)));
  t.has(facts.deletedCounts, { traces: 1, blobs: 1, workspaces: 1 });
  t.has((await operator.get('/api/tenant/tombstone')).body.tombstone, { status: 'purged', proofHash });
  t.equal(await statusOf(operator.delete('/api/tenant/tombstone')), 423);
  await operator.get('/api/export/tenant');
  t.same(await inDatabase(server, `SELECT FROM audit_events WHERE tenant_id = 'leaving'`), []);
});

t.test('what browsers are told', async (t) => {
  const preflight = (origin) =>
    server.request('OPTIONS', '/api/traces', {
      headers: { origin, 'access-control-request-method': 'DELETE' },
    });
  t.has(Object.fromEntries((await preflight('https://perf.example')).headers), {
    'access-control-allow-origin': 'https://perf.example',
    'access-control-allow-credentials': 'true',
  });
  t.notOk((await preflight('https://perf.example.net')).headers.has('access-control-allow-origin'));
  t.match(
    Object.fromEntries(
      (await server.get('/api/traces', { headers: { 'x-forwarded-proto': 'https' } })).headers,
    ),
    {
      'content-security-policy': /^default-src 'none'; frame-ancestors 'self' .*https:\/\/perf.example$/,
      'strict-transport-security': /max-age/,
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
    },
  );

  const pieces = fc.constantFrom('/', '\\', '..', '.', '@', 'evil.example', '%2e', '?', '#', '\t', ':', 'a');
  const property = fc.property(fc.string({ unit: pieces }), fc.constantFrom('', '/app'), (returnTo, base) => {
    const { origin, pathname } = new URL(destinationOf(`https://perf.example${base}`, returnTo));
    return origin === 'https://perf.example' && pathname.startsWith(`${base}/`) && !pathname.startsWith('//');
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 2000 }));
});

t.test('health, legacy paths and the runtime page', async (t) => {
  const operator = operatorOf(server, 'runtime').as({ 'user-agent': 'old-script' });
  t.has((await operator.get('/api/runtime-health')).body, {
    aiPolicy: { aiEnabled: true, source: 'system_default', blockedFeatures: [] },
    aiEngine: { aiEnabled: true, authRequired: true },
  });
  const { id } = await operator.upload(fullyDrawnAfter(200));
  await operator.get(`${WORKSPACE}/traces`);
  const gone = await operator.post('/api/agent/abc/status', {});
  t.has(gone, { status: 410, body: { migration: { successor: '/api/agent/v1/abc/status' } } });
  t.match(gone.headers.get('link'), '</api/agent/v1>');
  t.equal((await operator.get('/api/agent/llm/chat')).body.migration.successor, '/api/agent/v1/analyze');
  t.equal(await statusOf(server.get('/api/agent/abc')), 401);
  for (const path of ['/api/agent/v1/llm/chat', '/api/advanced-ai/chat'])
    t.equal(await statusOf(operator.post(path, {})), 404);
  t.has((await operator.get('/api/debug')).body.legacyAgentApiUsage, {
    totalLegacyRequests: 4,
    topPaths: [{ key: '/api/agent/*', count: 3, methods: ['POST', 'GET'] }],
    topCallers: [{ key: 'old-script', count: 4 }],
  });

  const batch = await runBatch(operator, [id], {}, ASYNC);
  await readEvents(operator, `${BATCHES}/${batch.id}/stream`);
  t.has((await operator.get('/api/admin/runtime')).body, {
    processors: { traceIds: [id] },
    events: { recentAgentEvents: [{ runId: batch.id, type: 'run_completed' }] },
  });
});

t.test('unsafe settings stop the start', async (t) => {
  for (const [change, message] of [
    [{ SMARTPERFETTO_OIDC_CLIENT_ID: '' }, /needs all of/],
    [{ SMARTPERFETTO_SERVER_SECRET: 'short' }, /32 bytes/],
    [{ SMARTPERFETTO_OIDC_CLIENT_SECRET: SERVER_SECRET }, /not the client secret/],
    [{ FRONTEND_URL: 'http://elsewhere.example' }, /scheme and host/],
    [{ SMARTPERFETTO_OIDC_ALLOW_INSECURE_HTTP: 'false' }, /needs HTTPS/],
    [{ SMARTPERFETTO_SSO_TRUSTED_HEADERS: 'true' }, /not supported/],
    [{ SMARTPERFETTO_CORS_ORIGINS: '*' }, /takes origins/],
  ]) {
    t.throws(() => loadConfig({ ...oidc, ...change }), message);
  }
});

t.test('as a process: the first key, rate limits, and logs without secrets', slow, async (t) => {
  const stores = await emptyStores();
  const cli = (settings, ...args) =>
    promisify(execFile)(process.execPath, [CLI, 'keys', ...args], {
      env: { ...process.env, NODE_OPTIONS: '', ...stores.settings, ...settings },
    });
  const first = (await cli({}, 'create', '--tenant', 'acme')).stdout.trim();
  const team = await spawnServer({
    ...stores.settings,
    SMARTPERFETTO_AI_ENABLED: 'perhaps',
    SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: '8',
    SMARTPERFETTO_FAILED_SIGN_INS_PER_MINUTE: '2',
  });
  t.teardown(() => team.stop().then(stores.remove));
  t.equal(await statusOf(team.get('/api/traces')), 401, 'a stored key makes a team');
  t.has((await team.get('/api/auth/session')).body, { authMode: 'api_key', loginUrl: null });
  t.equal(await statusOf(team.get('/api/auth/oidc/login')), 404);

  const remote = (...args) => cli({ SMARTPERFETTO_API_KEY: first }, ...args, '--server', team.url);
  await t.rejects(remote('create', '--tenant', 'other'), /belongs to the tenant acme/);
  const second = (
    await remote('create', '--workspace', 'default-workspace', '--scopes', 'trace:read')
  ).stdout.trim();
  t.match((await remote('list')).stdout, /\tlive\tdefault-workspace\ttrace:read\t.*\n.*\tlive\t\*\t\*\t/);

  const lead = team.as({
    'x-api-key': (await remote('create', '--workspace', 'default-workspace')).stdout.trim(),
  });
  t.equal(await statusOf(lead.get('/api/export/tenant')), 403, "a workspace's key has no say in the tenant");
  t.has((await lead.get('/api/runtime-health')).body, {
    aiPolicy: { aiEnabled: false, source: 'env', env: { rawValue: 'perhaps', valid: false } },
    aiEngine: { aiEnabled: false },
  });

  const withKey = (key, headers) => team.get('/api/traces', { headers: { 'x-api-key': key, ...headers } });
  const replies = await Promise.all(Array.from({ length: 10 }, () => withKey(second)));
  t.same(countStatuses(replies), { 200: 8, 429: 2 });
  t.ok(Number(replies.find(({ status }) => status === 429).headers.get('retry-after')) > 0);
  const guesses = await Promise.all(
    [1, 2, 3, 4].map((n) => withKey(`${second}${n}`, { 'x-forwarded-for': `198.51.100.${n}` })),
  );
  t.same(countStatuses(guesses), { 401: 2, 429: 2 }, 'no proxy is trusted by default');
  t.equal(await statusOf(withKey(first)), 200, "neither spends another key's allowance");
  t.notMatch(
    JSON.stringify(team.logs),
    new RegExp([first, second].map((token) => token.split('.')[1]).join('|')),
  );
});

t.test('the operator key cannot be guessed at speed', async (t) => {
  const from = (address, key) =>
    statusOf(server.get('/api/traces', { headers: { 'x-forwarded-for': address, 'x-api-key': key } }));
  for (let guess = 0; guess < 30; guess++) await from('198.51.100.9', CLIENT_SECRET);
  t.same([await from('198.51.100.9', OPERATOR_KEY), await from('198.51.100.10', OPERATOR_KEY)], [429, 200]);
});

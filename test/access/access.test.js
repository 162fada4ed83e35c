import assert from 'node:assert/strict';
import fc from 'fast-check';
import { destinationOf } from '../../dist/services/access/sign-in.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { CLIENT_SECRET, SERVER_SECRET, signIn } from '../support/identity-provider.js';
import { BATCHES, fullyDrawnAfter } from '../support/runs.js';
import { spawnServer } from '../support/server.js';
import { teamServer } from '../support/shared-servers.js';
import { emptyStores } from '../support/stores.js';
import t from '../support/tap.js';
import {
  countStatuses,
  inDatabase,
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  statusOf,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const server = await teamServer();

t.test('a key is scoped, bound, expiring, revocable and shown once', async (t) => {
  const operator = operatorOf(server, 'keys');
  const ci = await withNewKey(server, operator, { name: 'CI', scopes: 'trace:write, trace:read' });
  t.match(ci.token, /^spak_ak_[\da-f-]{36}\.[\w-]{43}$/);
  const trace = await ci
    .as({ 'x-tenant-id': 'other', 'x-workspace-id': 'other' })
    .upload(fullyDrawnAfter(200));
  t.hasStrict(trace, { tenantId: 'keys', workspaceId: 'default-workspace' }, 'headers do not move it');
  t.hasStrict(await ci.get(BATCHES), { status: 403, body: { details: 'Requires report:read' } });
  t.equal(await statusOf(ci.delete(`/api/traces/${trace.id}`)), 200, 'trace:write may delete its own');

  const { apiKeys } = await succeed(operator.get(KEYS));
  t.match(apiKeys, [{ name: 'CI', scopes: ['trace:write', 'trace:read'], lastUsedAt: Number }]);
  t.notMatch(
    JSON.stringify([apiKeys, await inDatabase(server, 'SELECT * FROM api_keys')]),
    ci.token.split('.')[1],
  );

  t.match((await operator.post(`${KEYS}/${ci.apiKey.id}/revoke`)).body.apiKey, { revokedAt: Number });
  t.hasStrict(await ci.get('/api/traces'), { status: 401, body: { details: 'The API key was revoked' } });
  t.equal(await statusOf(operator.delete(`${KEYS}/${ci.apiKey.id}`)), 404);

  const brief = await withNewKey(server, operator, { expiresAt: '2999-01-01T00:00:00Z' });
  t.strictSame(brief.apiKey.scopes, ['trace:read', 'trace:write', 'agent:run', 'report:read']);
  await inDatabase(
    server,
    `UPDATE api_keys SET expires_at = now() - interval '1 second' WHERE id = '${brief.apiKey.id}'`,
  );
  t.hasStrict(await brief.get('/api/traces'), { status: 401, body: { details: 'The API key has expired' } });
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
    t.strictSame([reply.status, reply.body.error], [400, error]);
});

t.test('signing out ends that session, and no other', async (t) => {
  const [atWork, atHome] = [await signIn(server, 'leaver'), await signIn(server, 'leaver')];
  await succeed(atWork.post('/api/auth/logout'));
  t.strictSame(
    [await statusOf(atWork.get('/api/traces')), await statusOf(atHome.get('/api/traces'))],
    [401, 200],
  );
});

t.test('what browsers are told', async (t) => {
  const preflight = (origin) =>
    server.request('OPTIONS', '/api/traces', {
      headers: { origin, 'access-control-request-method': 'DELETE' },
    });
  t.hasStrict(Object.fromEntries((await preflight('https://perf.example')).headers), {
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
    t.throws(() => loadConfig({ ...server.oidc, ...change }), message);
  }
});

t.test('as a process: the first key, rate limits, and logs without secrets', async (t) => {
  const stores = await emptyStores();
  const created = await spawnCommand(['keys', 'create', '--tenant', 'acme'], { env: stores.settings });
  const first = created.stdout.trim();
  const team = await spawnServer({
    ...stores.settings,
    SMARTPERFETTO_AI_ENABLED: 'perhaps',
    SMARTPERFETTO_RATE_LIMIT_PER_MINUTE: '8',
    SMARTPERFETTO_FAILED_SIGN_INS_PER_MINUTE: '2',
  });
  t.teardown(() => team.stop().then(stores.remove));
  t.equal(await statusOf(team.get('/api/traces')), 401, 'a stored key makes a team');
  t.hasStrict((await team.get('/api/auth/session')).body, { authMode: 'api_key', loginUrl: null });
  t.equal(await statusOf(team.get('/api/auth/oidc/login')), 404);

  async function remote(...args) {
    const { status, stdout, stderr } = await runCommand(['keys', ...args, '--server', team.url], {
      env: { SMARTPERFETTO_API_KEY: first },
    });
    assert.equal(status, 0, stderr);
    return { stdout };
  }
  await t.rejects(remote('create', '--tenant', 'other'), /belongs to the tenant acme/);
  const second = (
    await remote('create', '--workspace', 'default-workspace', '--scopes', 'trace:read')
  ).stdout.trim();
  t.match((await remote('list')).stdout, /\tlive\tdefault-workspace\ttrace:read\t.*\n.*\tlive\t\*\t\*\t/);

  const lead = team.as({
    'x-api-key': (await remote('create', '--workspace', 'default-workspace')).stdout.trim(),
  });
  t.equal(await statusOf(lead.get('/api/export/tenant')), 403, "a workspace's key has no say in the tenant");
  t.hasStrict((await lead.get('/api/runtime-health')).body, {
    aiPolicy: { aiEnabled: false, source: 'env', env: { rawValue: 'perhaps', valid: false } },
    aiEngine: { aiEnabled: false },
  });

  const withKey = (key, headers) => team.get('/api/traces', { headers: { 'x-api-key': key, ...headers } });
  const replies = await Promise.all(Array.from({ length: 10 }, () => withKey(second)));
  t.strictSame(countStatuses(replies), { 200: 8, 429: 2 });
  t.ok(Number(replies.find(({ status }) => status === 429).headers.get('retry-after')) > 0);
  const guesses = await Promise.all(
    [1, 2, 3, 4].map((n) => withKey(`${second}${n}`, { 'x-forwarded-for': `198.51.100.${n}` })),
  );
  t.strictSame(countStatuses(guesses), { 401: 2, 429: 2 }, 'no proxy is trusted by default');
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
  t.strictSame(
    [await from('198.51.100.9', OPERATOR_KEY), await from('198.51.100.10', OPERATOR_KEY)],
    [429, 200],
  );
});

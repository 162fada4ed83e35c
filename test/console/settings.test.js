import { HOME_PAGE, signInWithKey, visitorOf } from '../support/console.js';
import { signIn } from '../support/identity-provider.js';
import { MODEL_KEY, startMockModel } from '../support/model.js';
import { answering, startReceiver, verified, WEBHOOKS } from '../support/receiver.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  setPolicy,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const server = await teamServer();
const at = (path) => `${HOME_PAGE}/settings/${path}`;
const PROVIDERS = '/api/workspaces/default-workspace/providers';

/** A tenant's operator by the API, and a browser that is signed in with a key of that tenant. */
async function tenant(id, key = { roles: ['workspace_admin'], name: 'Admin' }) {
  const operator = operatorOf(server, id);
  const { token, apiKey } = await withNewKey(server, operator, key);
  return { operator, apiKey, visitor: await signInWithKey(server, token) };
}

t.test('a new key is in the answer to its form, and nowhere else', async (t) => {
  const { operator, visitor } = await tenant('new-key');
  const { text, headers, location, markup } = await visitor.submit(at('keys'), { name: 'CI', rights: 'ci' });
  const [token, secret] = /\S+ak_[\w-]+\.([\w-]+)/.exec(text);
  t.equal((await server.as({ 'x-api-key': token }).get('/api/traces')).status, 200);
  t.strictSame([location, headers.get('cache-control'), markup.split(secret).length], [null, 'no-store', 2]);
  const elsewhere = [
    [...headers],
    [...visitor.jar],
    (await visitor.get(at('keys'))).markup,
    await succeed(operator.get('/api/tenant/audit-events')),
  ];
  t.notOk(JSON.stringify(elsewhere).includes(secret));
  t.match((await visitor.submit(at('keys'), { name: 'None', rights: 'scopes' })).text, /Tick at least one/);
});

t.test('people are offered only the tabs, grants and revocations that they may use', async (t) => {
  const { operator, visitor, apiKey } = await tenant('offers');
  await withNewKey(server, operator, { scopes: 'trace:read', workspaceId: null });
  await withNewKey(server, operator, { scopes: 'tenant:export' });
  await succeed(operator.put(`${WORKSPACES}/default-workspace/members/chief`, { role: 'org_admin' }));
  const keys = await visitor.get(at('keys'));
  t.strictSame(keys.actions, [at('keys'), at(`keys/${apiKey.id}/revoke`)]);
  t.notMatch(keys.markup, /value="(org_admin|tenant:\w+)"|isTenantWide/);
  t.strictSame((await visitor.get(at('members'))).actions, [at('members')]);
  t.equal((await visitor.submit(at('keys'), { name: 'More', rights: 'org_admin' })).status, 403);

  const { visitor: reader } = await tenant('offers', { scopes: 'api_key:read' });
  const { links, actions } = await reader.open(`${HOME_PAGE}/settings`);
  t.strictSame([links, actions], [[at('keys')], []]);
});

t.test('long lists of keys are paged, and those that ended stand apart', async (t) => {
  const { operator, visitor } = await tenant('many-keys');
  const made = [];
  for (let index = 0; index < 52; index++)
    made.push(await withNewKey(server, operator, { name: `k${index}.` }));
  await visitor.submit(at(`keys/${made[7].apiKey.id}/revoke`));
  const namesAt = async (query) =>
    new Set((await visitor.get(at(`keys?${query}`))).text.match(/k\d+\.(?= ak_)/g));
  t.equal((await namesAt('')).size, 50);
  t.strictSame([...(await namesAt('page=9'))], ['k0.']);
  t.strictSame([...(await namesAt('show=ended'))], ['k7.']);
});

t.test('a member is found by a verified address or by id, and by nothing else', async (t) => {
  const [known, unverified] = [await signIn(server, 'vouched'), await signIn(server, 'unvouched?')];
  for (const name of ['twin1', 'twin2']) await signIn(server, `${name} {"email": "twin@example.com"}`);
  const { operator, visitor } = await tenant(known.session.tenantId);
  await succeed(
    operator.put(`${WORKSPACES}/default-workspace/members/decoy`, { email: 'vouched@example.com' }),
  );
  const statuses = [];
  for (const person of [
    ' Vouched@Example.com',
    'unvouched@example.com',
    'twin@example.com',
    unverified.session.userId,
  ])
    statuses.push((await visitor.submit(at('members'), { person, role: 'viewer' })).status);
  t.strictSame(statuses, [303, 404, 404, 303]);
  const { members } = await succeed(operator.get(`${WORKSPACES}/default-workspace/members`));
  t.strictSame(
    members.map(({ userId, role }) => [userId, role]),
    [
      ['decoy', 'analyst'],
      [known.session.userId, 'viewer'],
      [unverified.session.userId, 'viewer'],
    ],
  );

  const { userId } = known.session;
  await visitor.submit(at(`members/${userId}`), { role: 'workspace_admin' });
  const theirs = visitorOf(server, { sp_sso_session: known.token });
  await theirs.submit(at('keys'), { name: 'Mine', rights: 'ci' });
  await theirs.submit(at('keys'), { name: 'Ours', rights: 'ci', owner: 'nobody' });
  const { apiKeys } = await succeed(operator.get(KEYS));
  t.strictSame(
    apiKeys.slice(0, 2).map((key) => key.memberId ?? key.ownerUserId),
    [undefined, userId],
  );
  t.equal((await theirs.submit(at(`members/${userId}/remove`))).location, '/', 'one who leaves is led away');
});

t.test('quotas come back from their form as they were, and a bad number changes nothing', async (t) => {
  const { operator, visitor } = await tenant('policies');
  const quotaPolicy = { maxTraceBytes: 1_000_001, maxWorkspaceTraceBytes: 3 * 2 ** 30, monthlyRunLimit: 0 };
  const retentionPolicy = { traceRetentionDays: 30 };
  await setPolicy(operator, { quotaPolicy, retentionPolicy });
  const { markup, text } = await visitor.get(at('workspace'));
  t.match(text, /of 3,072 MiB Runs this month 0 of 0/);
  const shown = [...markup.matchAll(/name="(\w+)" type="number" step="\w+" value="([^"]*)"/g)];
  const fields = Object.fromEntries(shown.map(([, name, value]) => [name, value]));
  t.equal((await visitor.submit(at('workspace/quotas'), fields)).status, 303);
  for (const maxTraceBytes of ['-0.0000001', 'ten', '1e400'])
    t.equal((await visitor.submit(at('workspace/quotas'), { maxTraceBytes })).status, 400, maxTraceBytes);
  const [workspace] = (await succeed(operator.get(WORKSPACES))).workspaces;
  t.strictSame([workspace.quotaPolicy, workspace.retentionPolicy], [quotaPolicy, retentionPolicy]);
});

t.test("a webhook's log says why a delivery failed, and it can be sent again", async (t) => {
  const { operator, visitor } = await tenant('hooks');
  const receiver = await startReceiver(t, answering(410));
  const made = await visitor.submit(at('webhooks'), {
    url: `${receiver.url}/in?token=hush`,
    events: 'alert.opened',
  });
  const page = made.links.at(-1);
  const delivery = (await visitor.submit(`${page}/test`)).location;
  const ended = (pattern) => eventually(async () => pattern.test((await visitor.get(delivery)).text));
  await ended(/rejected \(410\)/);
  const off = await visitor.get(page);
  t.match(off.text, /turned off by its receiver/);
  t.notMatch(off.markup, /hush|\/test"|\/resend"/);

  receiver.answer = answering(204);
  await visitor.submit(`${page}/switch`, { to: 'on' });
  await visitor.submit(page, { url: '', events: ['alert.fixed', 'gate.decided'] });
  const rotated = await visitor.submit(`${page}/rotate`, { hasLeaked: 'on' });
  t.match(
    (await visitor.open((await visitor.submit(`${page}/resend`)).location)).text,
    /1 event will be sent again/,
  );
  await ended(/The receiver took it/);
  const [before, after] = [made, rotated].map(({ text }) => /whsec_\S+/.exec(text)[0]);
  const request = receiver.requests.at(-1);
  t.strictSame([request.path, verified(after, request).type], ['/in?token=hush', 'webhook.test']);
  t.throws(() => verified(before, request));
  t.strictSame((await succeed(operator.get(WEBHOOKS))).webhooks[0].events, ['alert.fixed', 'gate.decided']);
  t.match((await visitor.get(`${page}?status=failed`)).text, /No delivery is listed as failed/);
});

t.test(
  'editing a provider keeps its key and what the form lacks, but not the key for another host',
  async (t) => {
    const { operator, visitor } = await tenant('models');
    const [model, other] = [await startMockModel(t), await startReceiver(t)];
    const { provider } = await succeed(
      operator.post(PROVIDERS, { ...model.profile('chat'), tuning: { maxTurns: 7 } }),
    );
    const page = at(`providers/${provider.id}`);
    const stored = async () => (await succeed(operator.get(`${PROVIDERS}/${provider.id}`))).provider;
    const fields = { name: 'Ours', baseUrl: `${model.url}/v1`, key: '', primary: 'large', light: '' };
    t.notMatch((await visitor.get(page)).markup, MODEL_KEY);
    await visitor.submit(page, fields);
    t.hasStrict(await stored(), {
      name: 'Ours',
      models: { primary: 'large', light: 'large' },
      connection: provider.connection,
      tuning: { maxTurns: 7 },
    });
    t.match(
      (await visitor.submit(page, { ...fields, baseUrl: other.url })).text,
      /Send it again with this change/,
    );
    await visitor.submit(page, { ...fields, baseUrl: other.url, removesKey: 'on' });
    t.strictSame((await stored()).connection, {
      openaiBaseUrl: other.url,
      openaiProtocol: 'chat_completions',
    });
    const homeless = await visitor.submit(at('providers'), {
      ...fields,
      from: 'like_openai',
      baseUrl: '',
      key: 'k',
    });
    t.equal(homeless.status, 400, "another service's key goes to no default address");
  },
);

t.test('the audit log names people and keys, and keeps its filters from page to page', async (t) => {
  const { operator, visitor, apiKey } = await tenant('audited');
  await succeed(operator.post(WORKSPACES, { workspaceId: 'elsewhere' }));
  for (let index = 0; index < 31; index++) await visitor.submit(at(`members/m${index}`), { role: 'viewer' });
  await visitor.submit(at('providers/deactivate'));
  // Events of one millisecond have no order.
  await inDatabase(
    server,
    "UPDATE audit_events SET created_at = created_at - interval '1 hour' WHERE details->>'userId' = 'm0'",
  );

  const first = await visitor.get(at(`audit?category=grant&userId=${apiKey.id}`));
  t.equal(first.text.match(/Admin Set a member's role/g).length, 30);
  const second = await visitor.get(first.links.at(-1));
  t.strictSame(second.text.match(/(?<=role ?: )m\d+|Create API key/g), ['m0']);
  t.match((await visitor.get(at('audit?category=configuration'))).text, /Admin Deactivate provider/);
  t.match((await visitor.get(at('audit?category=export'))).text, /No entry matches/);

  const all = at('audit?in=all&category=configuration');
  t.notMatch((await visitor.get(all)).text, /elsewhere/);
  const chief = await signInWithKey(server, OPERATOR_KEY, { tenant: 'audited' });
  t.match((await chief.get(all)).text, /Operator Create workspace .* elsewhere/);
});

// Whom a key acts as, and which member it follows.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { restore } from '../releases/restore.js';
import { AGENT, ask } from '../support/agent.js';
import { runCommand } from '../support/command.js';
import { signIn } from '../support/identity-provider.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { startServerOn } from '../support/server.js';
import { teamServer } from '../support/shared-servers.js';
import { emptyStores } from '../support/stores.js';
import t from '../support/tap.js';
import {
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  refusal,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const server = await teamServer();
const statusesOf = (clients, path = '/api/traces') =>
  Promise.all(clients.map(async (client) => (await client.get(path)).status));
const memberPath = (userId, workspaceId = 'default-workspace') =>
  `${WORKSPACES}/${workspaceId}/members/${userId}`;
const ADMIN = { roles: ['workspace_admin'] };

t.test('a key made by a key or the operator acts as itself, unless it is given an owner', async (t) => {
  const operator = operatorOf(server, 'selves');
  const maker = await withNewKey(server, operator, ADMIN);
  const [first, second] = [await withNewKey(server, maker), await withNewKey(server, maker)];
  const deputy = await withNewKey(server, operator, { ownerUserId: first.apiKey.id });
  const { id: traceId } = await first.upload(fullyDrawnAfter(200));
  const { sessionId } = await ask(first, { traceId, query: 'How long is the launch?' });
  t.strictSame(
    await statusesOf([first, deputy, second, maker, operator], `${AGENT}/${sessionId}/status`),
    [200, 200, 404, 404, 404],
  );
  t.equal(await refusal(maker.post(KEYS, { ownerUserId: first.apiKey.id })), '403 forbidden');
});

t.test('a key takes roles, and none that its maker lacks', async (t) => {
  const operator = operatorOf(server, 'roles');
  const reader = await withNewKey(server, operator, { roles: ['viewer'] });
  t.strictSame([reader.apiKey.roles, reader.apiKey.scopes], [['viewer'], []]);
  t.strictSame(await statusesOf([reader]), [200]);
  t.equal(await refusal(reader.tryUpload(fullyDrawnAfter(200))), '403 forbidden');
  const both = await withNewKey(server, operator, { roles: ['viewer'], scopes: 'trace:write,api_key:write' });
  await both.upload(fullyDrawnAfter(200));

  const lead = await withNewKey(server, operator, ADMIN);
  await succeed(both.post(KEYS, { roles: ['viewer'] }));
  t.equal(await refusal(both.post(KEYS, { roles: ['analyst'] })), '403 forbidden');
  t.equal(await refusal(both.delete(`${KEYS}/${lead.apiKey.id}`)), '403 forbidden');
  t.equal(await refusal(lead.post(KEYS, { roles: ['org_admin'] })), '403 forbidden');
  t.equal(await refusal(lead.post(KEYS, { roles: ['root'] })), '400 invalid_request');
});

t.test('so does one from the command line, which acts as itself', async (t) => {
  const args = ['keys', 'create', '--server', server.url, '--tenant', 'cli', '--roles', 'viewer, analyst'];
  await runCommand(args, { env: { SMARTPERFETTO_API_KEY: OPERATOR_KEY } });
  const [{ roles, scopes, ownerUserId }] = (await succeed(operatorOf(server, 'cli').get(KEYS))).apiKeys;
  t.strictSame([roles, scopes, ownerUserId], [['viewer', 'analyst'], [], undefined]);
});

t.test("a person's key acts as them, and the keys that it makes follow them too", async (t) => {
  const person = await signIn(server, 'lead');
  const { tenantId, userId } = person.session;
  const operator = operatorOf(server, tenantId);
  await succeed(operator.put(memberPath(userId), { role: 'workspace_admin' }));
  const { token, apiKey } = await succeed(person.post(`${KEYS}?workspaceId=default-workspace`, ADMIN));
  const own = server.as({ 'x-api-key': token });
  const child = await withNewKey(server, own, ADMIN);
  const grandchild = await withNewKey(server, child);
  const service = await withNewKey(server, own, { ownerUserId: null });
  t.strictSame(
    [apiKey, child.apiKey, grandchild.apiKey, service.apiKey].map((key) => [key.ownerUserId, key.memberId]),
    [
      [userId, undefined],
      [undefined, userId],
      [undefined, userId],
      [undefined, undefined],
    ],
  );
  await succeed(operator.delete(memberPath(userId)));
  t.strictSame(await statusesOf([own, child, grandchild, service]), [404, 404, 404, 200]);
});

t.test(
  'the keys of a member who never signed in follow their role, and stop when they are removed',
  async (t) => {
    const operator = operatorOf(server, 'members');
    await succeed(operator.post(WORKSPACES, { workspaceId: 'other' }));
    const keyOf = (request) => withNewKey(server, operator, { ownerUserId: 'pat', ...request });
    const earlier = await keyOf({});
    await succeed(operator.put(memberPath('pat'), { idpSubject: 'Admin@example.com' }));
    const [later, wide, elsewhere] = [
      await keyOf({}),
      await keyOf({ workspaceId: null, scopes: '*' }),
      await keyOf({ workspaceId: 'other' }),
    ];
    const keys = [earlier, later, wide, elsewhere];
    t.strictSame(await statusesOf(keys), [200, 200, 200, 200]);
    t.equal(
      await refusal(wide.get('/api/export/tenant')),
      '403 forbidden',
      'an unproven subject names no administrator',
    );

    await succeed(operator.put(memberPath('pat'), { role: 'viewer' }));
    t.equal(await refusal(earlier.tryUpload(fullyDrawnAfter(200))), '403 forbidden');
    await succeed(operator.delete(memberPath('pat')));
    t.strictSame(await statusesOf(keys), [401, 401, 401, 401]);
    t.strictSame(
      await statusesOf([await keyOf({})]),
      [200],
      'an administrator can still reach what they stored',
    );
  },
);

t.test('adding and removing a member ends no key that the administrator could not revoke', async (t) => {
  const operator = operatorOf(server, 'bounds');
  await succeed(operator.post(WORKSPACES, { workspaceId: 'other' }));
  const lead = await withNewKey(server, operator, ADMIN);
  const keys = [await withNewKey(server, operator, { ownerUserId: lead.apiKey.id })];
  for (const request of [{ workspaceId: 'other' }, { workspaceId: null }, { scopes: '*' }])
    keys.push(await withNewKey(server, operator, { ownerUserId: 'robot', ...request }));
  for (const userId of ['robot', lead.apiKey.id]) {
    await succeed(lead.put(memberPath(userId), {}));
    await succeed(lead.delete(memberPath(userId)));
  }
  t.strictSame(await statusesOf([lead, ...keys]), [200, 200, 200, 200, 200]);
});

t.test('the keys that release 2e5b86b stored', async (t) => {
  const recording = JSON.parse(
    gunzipSync(readFileSync(new URL('../releases/2e5b86b/keys.json.gz', import.meta.url))),
  );
  const stores = await emptyStores({ isMigrated: false });
  await restore(recording, stores.settings);
  const upgraded = await startServerOn(t, stores, { SMARTPERFETTO_API_KEY: OPERATOR_KEY });
  const { tokens, paths } = recording;
  const names = Object.keys(tokens);
  const clientsOf = (...some) => some.map((name) => upgraded.as({ 'x-api-key': tokens[name] }));
  const statuses = await statusesOf(clientsOf(...names));
  t.strictSame(
    names.flatMap((name, index) => (statuses[index] === 200 ? [] : `${name} ${statuses[index]}`)),
    ['removed 401', 'moved 404', 'ofRemoved 401'],
  );

  t.strictSame(
    await statusesOf(clientsOf('first', 'second', 'maker', 'deputy'), paths.first),
    [404, 404, 200, 200],
  );
  t.strictSame(
    await statusesOf(clientsOf('sole'), paths.sole),
    [200],
    'a key that shared with none keeps its own',
  );
  const listed = await Promise.all(
    ['acme', 'default-dev-tenant'].map((id) => succeed(operatorOf(upgraded, id).get(KEYS))),
  );
  const ownerless = listed.flatMap(({ apiKeys }) => apiKeys).filter(({ ownerUserId }) => !ownerUserId);
  t.strictSame(
    names.filter((name) => ownerless.some(({ id }) => tokens[name].includes(id))),
    ['ofLocalKey', 'firstOfOperator', 'secondOfOperator', 'maker', 'first', 'second', 'ofRemoved'],
  );
});

t.test('a key that expires makes none that lasts longer', async (t) => {
  const end = Date.UTC(2999, 0);
  const maker = await withNewKey(server, operatorOf(server, 'expiring'), { ...ADMIN, expiresAt: end });
  const ends = [];
  for (const request of [
    {},
    { expiresAt: null, ownerUserId: null },
    { expiresAt: end },
    { expiresAt: end - 1 },
  ])
    ends.push((await withNewKey(server, maker, request)).apiKey.expiresAt);
  t.strictSame(ends, [end, end, end, end - 1]);
  t.equal(await refusal(maker.post(KEYS, { expiresAt: end + 1 })), '403 forbidden');

  const person = await signIn(server, 'lasting {"groups": ["Perf Admins"]}');
  const { apiKey } = await withNewKey(server, person);
  t.equal(apiKey.expiresAt, undefined, "the end of a person's session limits nothing");
});

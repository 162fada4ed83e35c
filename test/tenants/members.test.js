import { signIn } from '../support/identity-provider.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { startTeamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { KEYS, operatorOf, statusOf, succeed, WORKSPACES } from '../support/teams.js';

// The first test counts every workspace of the tenant that people sign in to.
const server = await startTeamServer(t);

t.test('people: personal workspaces, roles, and no grant of what one lacks', async (t) => {
  const [admin, impostor, lead, other] = await Promise.all(
    ['admin', 'admin?', 'lead', 'other'].map((name) => signIn(server, name)),
  );
  t.strictSame(admin.session.roles, ['personal_workspace_owner', 'org_admin']);
  t.strictSame(impostor.session.roles, ['personal_workspace_owner'], 'an unverified address names nobody');
  t.equal(lead.session.user.displayName, other.session.user.displayName);
  const own = await lead.as({ 'x-workspace-id': other.session.workspaceId }).upload(fullyDrawnAfter(200));
  t.equal(own.workspaceId, lead.session.workspaceId);
  t.strictSame((await other.get('/api/traces')).body.traces, []);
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
  t.hasStrict(added, { role: 'analyst', email: 'other@example.com', idpSubject: 'other' });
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
  t.strictSame(
    await Promise.all(
      [lead, personal, service].map((client) => statusOf(client.get('/api/workspaces/shop/traces'))),
    ),
    [404, 404, 200],
  );

  const { counts, workspaces } = await succeed(admin.get('/api/tenant/admin/summary'));
  t.hasStrict(counts, { workspaces: 5, users: 4, memberships: 6 });
  t.hasStrict(
    workspaces.find(({ id }) => id === 'shop'),
    { name: '商店', memberCount: 2, traceCount: 1 },
  );

  const actions = async (query) =>
    (await succeed(admin.get(`/api/tenant/audit-events?${query}`))).events.map(({ action }) => action);
  t.strictSame(await actions('category=sign_in'), Array(4).fill('finishSignIn'));
  t.strictSame(await actions('workspaceId=shop&category=grant'), [
    'removeMember',
    'putMember',
    'createApiKey',
    'createApiKey',
    'putMember',
    'putMember',
    'putMember',
  ]);
});

t.test('deletions and exports are audited, page by page', async (t) => {
  const operator = operatorOf(server, 'audited').as({ 'x-forwarded-for': '198.51.100.7' });
  const { id } = await operator.upload(fullyDrawnAfter(200));
  await operator.get(`/api/traces/${id}/file`);
  await operator.delete(`/api/traces/${id}`, { headers: { 'x-request-id': 'mine' } });
  await operator.delete(`/api/traces/${id}`);
  const first = await succeed(operator.get('/api/tenant/audit-events?limit=1'));
  const origin = { requestId: 'mine', address: '198.51.100.7', credential: 'operator' };
  t.hasStrict(first.events, [{ category: 'deletion', action: 'deleteTrace', details: { id }, origin }]);
  const rest = await succeed(operator.get(`/api/tenant/audit-events?cursor=${first.nextCursor}`));
  t.strictSame(
    rest.events.map(({ category, action }) => [category, action]),
    [['export', 'downloadTrace']],
  );
});

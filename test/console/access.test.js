import { HOME_PAGE, signInWithKey, visitorOf } from '../support/console.js';
import { browse, signIn } from '../support/identity-provider.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import {
  inDatabase,
  KEYS,
  OPERATOR_KEY,
  operatorOf,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const server = await teamServer();
const PAGE = `${HOME_PAGE}/workspaces`;
const withCookieOf = ({ jar }) => server.as({ cookie: `sp_sso_session=${jar.get('sp_sso_session')}` });

t.test('a link leads through the sign-in and back, and never to another site', async (t) => {
  const { token: key } = await withNewKey(server, operatorOf(server, 'returning'));
  const link = `${PAGE}?a=b%26c`;
  t.equal(
    (await visitorOf(server).get(link)).location,
    `/sign-in?${new URLSearchParams({ returnTo: link })}`,
  );
  const ends = [];
  for (const returnTo of [link, '//example.com', '/\\example.com', '/.//example.com', 'https://example.com'])
    ends.push((await visitorOf(server).submit('/sign-in', { key, returnTo })).location);
  t.strictSame(ends, [link, '/', '/', '/', '/']);
});

t.test("a key's session has the key's rights, and ends with it", async (t) => {
  const operator = operatorOf(server, 'exchanging');
  await succeed(operator.post(WORKSPACES, { workspaceId: 'other' }));
  const { token, apiKey } = await withNewKey(server, operator, { scopes: 'report:read', name: 'Wallboard' });
  const visitor = await signInWithKey(server, token);
  const { markup, text } = await visitor.get(PAGE);
  t.match(markup, /Wallboard/);
  t.strictSame(
    [/>Gates</.test(markup), />Traces</.test(markup), /other/.test(text.split(' Id ')[1])],
    [true, false, false],
  );
  t.equal((await visitor.get('/w/other/workspaces')).status, 404);
  t.equal((await withCookieOf(visitor).get('/api/traces')).status, 403);
  t.notMatch(JSON.stringify(await inDatabase(server, 'SELECT * FROM sign_ins')), token.split('.')[1]);

  const renewing = await visitorOf(server).submit('/sign-in', { key: visitor.jar.get('sp_sso_session') });
  t.equal(renewing.status, 403, 'a session cannot be exchanged for another');
  await succeed(operator.delete(`${KEYS}/${apiKey.id}`));
  t.match((await visitor.get(PAGE)).location, /^\/sign-in/);
  t.match((await visitor.submit('/sign-in', { key: token })).text, /The API key was revoked/);
});

t.test(
  "a key's session ends when the key expires, and makes keys for as long as the key lasts",
  async (t) => {
    const end = Date.now() + 10 * 86_400_000;
    const operator = operatorOf(server, 'expiring-session');
    const { token, apiKey } = await withNewKey(server, operator, {
      roles: ['workspace_admin'],
      expiresAt: end,
    });
    const visitor = await signInWithKey(server, token);
    const keys = `${HOME_PAGE}/settings/keys`;
    t.match(
      (await visitor.get(keys)).text,
      /Expires With the key that you signed in with In 1 day In 7 days Create/,
    );
    t.equal((await visitor.submit(keys, { name: 'Longer', rights: 'ci', days: '30' })).status, 403);
    await visitor.submit(keys, { name: 'As long', rights: 'ci' });
    t.hasStrict((await succeed(operator.get(KEYS))).apiKeys[0], { name: 'As long', expiresAt: end });

    await inDatabase(server, `UPDATE api_keys SET expires_at = now() WHERE id = '${apiKey.id}'`);
    t.equal((await visitor.submit(keys, { name: 'Late', rights: 'ci' })).status, 401);
    t.match((await visitor.get(keys)).location, /^\/sign-in/);
    t.notOk(visitor.jar.has('sp_sso_session'));
  },
);

t.test('the key of a removed member is refused for that reason', async (t) => {
  const operator = operatorOf(server, 'leaving');
  const member = `${WORKSPACES}/default-workspace/members/leaver`;
  await succeed(operator.put(member, {}));
  const { token: key } = await withNewKey(server, operator, { ownerUserId: 'leaver' });
  await succeed(operator.delete(member));
  t.match((await visitorOf(server).submit('/sign-in', { key })).text, /key's member was removed\. Check it/);
});

t.test('one who may not see the home page begins at a page that they may see', async (t) => {
  const operator = operatorOf(server, 'landing');
  const ends = [];
  for (const scopes of ['audit:read', 'tenant:metadata']) {
    const visitor = await signInWithKey(server, (await withNewKey(server, operator, { scopes })).token);
    ends.push((await visitor.get('/')).location, (await visitor.open('/')).status);
  }
  t.strictSame(ends, [`${HOME_PAGE}/settings`, 200, PAGE, 200]);
});

t.test("an organisation's administrator creates a workspace, and sees its data once a member", async (t) => {
  const { token } = await signIn(server, 'founder {"groups": ["Perf Admins"]}');
  const visitor = visitorOf(server, { sp_sso_session: token });
  const list = (await visitor.get('/workspaces')).location;
  const { location } = await visitor.submit(list, { id: 'outside', name: 'Outside' });
  const sectionsAt = async (path) => {
    const { markup } = await visitor.get(path);
    return [...markup.split('<main')[0].matchAll(/<a href="\/w\/outside[^>]*>(\w+)</g)].map(
      ([, name]) => name,
    );
  };
  t.strictSame(await sectionsAt(location), ['Settings']);
  t.strictSame(
    (await visitor.get(location)).links,
    ['workspace', 'members', 'audit'].map((tab) => `/w/outside/settings/${tab}`),
  );
  t.match((await visitor.get(list)).text, /Outside settings only/);
  t.match((await visitor.submit(list, { id: 'outside' })).text, /with that id already/);

  await visitor.submit(location, { person: 'founder@example.com', role: 'viewer' });
  t.ok((await sectionsAt(location)).includes('Traces'));
});

t.test("the operator's session stays in one tenant, and can switch between its workspaces", async (t) => {
  await succeed(operatorOf(server, 'switching').post(WORKSPACES, { workspaceId: 'apps' }));
  const mistyped = await visitorOf(server).submit('/sign-in', { key: OPERATOR_KEY, tenant: 'swiching' });
  t.match(mistyped.text, /There is no such tenant/);
  const visitor = await signInWithKey(server, OPERATOR_KEY, { tenant: 'switching' });
  t.equal((await visitor.get('/')).location, HOME_PAGE);
  t.strictSame((await visitor.get(PAGE)).links, ['/w/apps/enter', `${HOME_PAGE}/enter`]);
  await visitor.get('/w/apps/enter');
  t.equal((await visitor.get('/')).location, '/w/apps');
  t.equal((await visitor.get('/w/absent/workspaces')).status, 404);
  const { body } = await withCookieOf(visitor)
    .as({ 'x-tenant-id': 'returning' })
    .get('/api/tenant/admin/summary');
  t.equal(body.tenant.id, 'switching');
});

t.test('signing out ends the session, but only from our own page', async (t) => {
  const visitor = await signInWithKey(server, OPERATOR_KEY);
  const copy = withCookieOf(visitor);
  const refused = [
    await visitor.submit('/sign-out', { csrf: 'guessed' }),
    await visitor.submit('/sign-out', {}, { headers: { 'sec-fetch-site': 'same-site' } }),
    await visitorOf(server).submit('/sign-in', { key: OPERATOR_KEY, csrf: 'guessed' }),
  ];
  t.strictSame(
    refused.map(({ status }) => status),
    [403, 403, 403],
  );
  t.equal((await copy.get('/api/traces')).status, 200);
  t.match((await visitor.open((await visitor.submit('/sign-out')).location)).text, /You are signed out/);
  t.equal((await copy.get('/api/traces')).status, 401);
});

t.test("the provider's sign-in ends in the console, whether it succeeds or not", async (t) => {
  const start = `${server.url}/sign-in/oidc?returnTo=/w/x/alerts`;
  const isBack = (_jar, url) => url.startsWith(server.url) && !url.includes('oidc');
  t.equal((await browse(start, 'someone', isBack)).url, `${server.url}/w/x/alerts`);
  const { url } = await browse(start, '', isBack);
  const { text, links } = await visitorOf(server).get(url.slice(server.url.length));
  t.match(text, /provider refused the sign-in/);
  t.strictSame(links, ['/sign-in/oidc?returnTo=%2Fw%2Fx%2Falerts']);
});

t.test('one who comes back from the provider too late gets a page, and can try again', async (t) => {
  const visitor = visitorOf(server);
  const { headers, location } = await visitor.get('/sign-in/oidc?returnTo=/w/x');
  t.ok(
    Number(/Max-Age=(\d+)/.exec(headers.get('set-cookie'))[1]) >= 3600,
    'the cookie outlasts the 10 minutes',
  );
  const [attempt] = decodeURIComponent(visitor.jar.get('sp_oidc_state')).split('.');
  const late = JSON.stringify({
    ...JSON.parse(Buffer.from(attempt, 'base64url')),
    expiresAt: Date.now() - 1,
  });
  visitor.jar.set(
    'sp_oidc_state',
    encodeURIComponent(server.app.signCookie(Buffer.from(late).toString('base64url'))),
  );
  const state = new URL(location).searchParams.get('state');
  const back = await visitor.get(`/api/auth/oidc/callback?code=any&state=${state}`);
  t.equal(back.location, `${server.url}/sign-in?returnTo=%2Fw%2Fx&failed=invalid_sign_in_state`);
});

t.test('an unknown address gets a page, under a policy that allows nothing from elsewhere', async (t) => {
  const { status, text, headers } = await visitorOf(server).get(`${HOME_PAGE}/nothing`);
  t.equal(status, 404);
  t.match(text, /no page at this address/);
  t.match(
    headers.get('content-security-policy'),
    /^default-src 'none'; script-src 'self'; style-src 'self';/,
  );
  t.notMatch(headers.get('content-security-policy'), /unsafe|\*/);
});

import { request } from 'node:http';
import { checkPage, consoleBrowser, enter, MARKUP, signInAs } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { browse, listen, startIdentityProvider } from '../../support/identity-provider.js';
import { startServer } from '../../support/server.js';
import { teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { KEYS, OPERATOR_KEY, operatorOf, succeed, withNewKey, WORKSPACES } from '../../support/teams.js';

const server = await teamServer();
const newTab = await consoleBrowser(t);

t.test('a wrong key is refused in place, and the right one leads to the link', async (t) => {
  await succeed(operatorOf(server, 'shop').post(WORKSPACES, { workspaceId: 'apps', name: MARKUP }));
  const tab = await newTab(t, server);
  await tab.goto('/w/apps/workspaces');
  await tab.getByText('Use an API key').press('Enter');
  await tab.getByLabel('API key').fill('wrong');
  tab.expectRefusal(403);
  await tab.keyboard.press('Enter');
  t.match(await tab.getByRole('alert').innerText(), /key is not valid/);
  await checkPage(t, tab);

  await tab.reload();
  await signInAs(tab, OPERATOR_KEY, 'shop');
  t.equal(tab.url(), `${server.url}/w/apps/workspaces`);
  t.equal(await tab.getByRole('link', { name: MARKUP }).count(), 2);
  await checkPage(t, tab);

  tab.expectRefusal(404);
  await tab.goto('/w/absent/workspaces');
  await checkPage(t, tab);
});

t.test('without scripts, a person signs in with the provider, and out', async (t) => {
  const alsoReaches = [server.oidc.SMARTPERFETTO_OIDC_ISSUER_URL];
  const tab = await newTab(t, server, { javaScriptEnabled: false, alsoReaches });
  await tab.goto(`${HOME_PAGE}/workspaces`);
  await tab.getByRole('link', { name: 'Sign in with your organisation' }).click();
  await tab.locator('[name=account]').fill('scriptless');
  tab.expectRefusal(404);
  await tab.keyboard.press('Enter');
  t.match(await tab.getByRole('alert').innerText(), /not a member of this workspace/);
  await tab.getByRole('link', { name: 'Go to the home page' }).click();
  await tab.getByRole('link', { name: 'Personal Workspace' }).click();
  await tab.getByRole('button', { name: 'Sign out' }).click();
  t.equal(await tab.getByRole('status').innerText(), 'You are signed out.');
});

t.test('a person switches workspace, and is signed out when their key is revoked', async (t) => {
  const operator = operatorOf(server, 'two-teams');
  await succeed(operator.post(WORKSPACES, { workspaceId: 'wear', name: 'Wear' }));
  const { token, apiKey } = await withNewKey(server, operator, { scopes: 'audit:read', workspaceId: null });
  const tab = await newTab(t, server);
  await signInAs(tab, token);
  await tab.getByRole('link', { name: 'Switch workspace' }).press('Enter');
  await tab.getByRole('link', { name: 'Wear' }).press('Enter');
  await tab.waitForURL('/w/wear/settings/audit');
  await tab.goto('/');
  t.equal(tab.url(), `${server.url}/w/wear/settings/audit`, 'the choice is remembered');

  await succeed(operator.delete(`${KEYS}/${apiKey.id}`));
  await tab.reload();
  t.equal(tab.url(), `${server.url}/sign-in?returnTo=%2Fw%2Fwear%2Fsettings%2Faudit`);
});

t.test('under a path of a proxy, and beside a front end, each sign-in ends where it began', async (t) => {
  const [proxy, frontEnd] = [await listen(t), await listen(t)];
  const base = `${proxy.url}/perf`;
  const oidc = await startIdentityProvider(t, undefined, undefined, base);
  const behind = await startServer(t, { ...oidc, FRONTEND_URL: frontEnd.url });
  proxy.server.on('request', (asked, answer) => {
    const { url, method, headers } = asked;
    if (!url.startsWith('/perf/')) return answer.writeHead(404).end();
    const pass = (got) => got.pipe(answer.writeHead(got.statusCode, got.headers));
    asked.pipe(
      request(behind.url + url.slice('/perf'.length), { method, headers }, pass).on('error', () =>
        answer.destroy(),
      ),
    );
  });

  const tab = await newTab(t, proxy, { alsoReaches: [oidc.SMARTPERFETTO_OIDC_ISSUER_URL] });
  // The mock provider's page names no icon.
  await tab.route('**/favicon.ico', (route) => route.fulfill());
  await tab.goto(`${base}/workspaces`);
  await tab.getByRole('link', { name: 'Sign in with your organisation' }).click();
  await tab.locator('[name=account]').fill('admin');
  await tab.keyboard.press('Enter');
  await enter(tab.getByText('New workspace'));
  await tab.getByLabel('Name').fill('Apps');
  await tab.getByLabel('Id').fill('apps');
  await tab.keyboard.press('Enter');
  await tab.waitForURL(`${base}/w/apps/settings/members`);
  await checkPage(t, tab);
  await tab.getByRole('button', { name: 'Sign out' }).click();
  await tab.waitForURL(`${base}/sign-in`);

  const isOver = (jar) => jar.has('sp_sso_session');
  const { url } = await browse(`${base}/api/auth/oidc/login?returnTo=/view`, 'admin', isOver);
  t.equal(url, `${frontEnd.url}/view`);
});

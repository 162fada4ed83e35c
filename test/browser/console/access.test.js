import { checkPage, consoleBrowser, MARKUP, signInAs } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { OPERATOR_KEY, operatorOf, succeed, WORKSPACES } from '../../support/teams.js';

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
  await tab.locator('[name=account]').fill('someone');
  tab.expectRefusal(404);
  await tab.keyboard.press('Enter');
  t.match(await tab.getByRole('alert').innerText(), /not a member of this workspace/);
  await tab.getByRole('link', { name: 'Go to the home page' }).click();
  await tab.getByRole('link', { name: 'Personal Workspace' }).click();
  await tab.getByRole('button', { name: 'Sign out' }).click();
  t.equal(await tab.getByRole('status').innerText(), 'You are signed out.');
});

import {
  checkPage,
  consoleBrowser,
  follow,
  MARKUP,
  press,
  sees,
  signInAs,
  unfold,
} from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { signIn } from '../../support/identity-provider.js';
import { callTool, MODEL_KEY, MODEL_NAMES, startMockModel } from '../../support/model.js';
import { startReceiver, verified } from '../../support/receiver.js';
import { startServer } from '../../support/server.js';
import { teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { operatorOf, succeed, withNewKey, WORKSPACES } from '../../support/teams.js';

const newTab = await consoleBrowser(t);

const secretOn = (tab) => tab.locator('.secret pre').innerText();

async function webhookJob(t, tab) {
  const receiver = await startReceiver(t);
  await follow(tab, 'Webhooks');
  await unfold(tab, 'New webhook');
  await tab.getByLabel('URL').fill(`${receiver.url}/in`);
  await press(tab, 'Create the webhook');
  const secret = await secretOn(tab);
  await follow(tab, 'Go to the webhook');
  await press(tab, 'Send a test');
  await sees(tab, 'The receiver took it.');
  t.equal(verified(secret, receiver.requests[0]).type, 'webhook.test');
}

async function providerJob(tab, model, onForm) {
  model.script(({ toolResults, toolNames }) =>
    toolResults.length ? toolResults.join() : callTool(toolNames[0]),
  );
  await follow(tab, 'Providers');
  await tab.getByLabel('Service').selectOption('like_anthropic');
  await press(tab, 'Add a provider');
  await tab.getByLabel('Base URL').fill(model.url);
  await tab.getByLabel('Name').fill(MARKUP);
  await tab.getByLabel('API key').fill(MODEL_KEY);
  await tab.getByLabel('Primary model').fill(MODEL_NAMES.anthropic);
  await onForm?.();
  await press(tab, 'Save the provider');
  await press(tab, 'Test');
  await sees(tab, 'The model called a tool');
  await onForm?.();
  await press(tab, 'Use it');
  await sees(tab, `Questions go to ${MARKUP}`);
}

const model = await startMockModel(t);

t.test("a team's administrator sets up a workspace by keyboard", async (t) => {
  const server = await teamServer();
  const person = await signIn(server, `joiner ${JSON.stringify({ name: MARKUP })}`);
  const operator = operatorOf(server, person.session.tenantId);
  const { token } = await withNewKey(server, operator, { roles: ['workspace_admin'], name: MARKUP });
  // Other files use this workspace too.
  t.teardown(() =>
    operator.patch(`${WORKSPACES}/default-workspace`, { name: 'default-workspace', quotaPolicy: null }),
  );
  const tab = await newTab(t, server);
  await tab.goto(`${HOME_PAGE}/settings`);
  await signInAs(tab, token);

  await tab.getByLabel('Runs in a month').fill('500');
  await press(tab, 'Save the quotas');
  await sees(tab, 'of 500');
  await tab.getByLabel('Name').fill(MARKUP);
  await press(tab, 'Rename');
  await sees(tab, 'The name is saved.');
  await checkPage(t, tab);

  await follow(tab, 'Members');
  await tab.getByLabel('E-mail address').fill('jioner@example.com');
  tab.expectRefusal(404);
  await press(tab, 'Add the member');
  await sees(tab, 'Nobody has signed in with that');
  await tab.getByLabel('E-mail address').fill('joiner@example.com');
  await press(tab, 'Add the member');
  await unfold(tab, 'Change');
  await tab.getByLabel('New role').selectOption('Viewer');
  await checkPage(t, tab);
  await press(tab, 'Save the role');
  await sees(tab, 'now has the role Viewer');
  t.equal((await person.get('/api/traces?workspaceId=default-workspace')).status, 200);

  await follow(tab, 'API keys');
  await unfold(tab, 'New key');
  await tab.getByLabel('Name').fill('CI');
  await checkPage(t, tab);
  await press(tab, 'Create the key');
  const ci = server.as({ 'x-api-key': await secretOn(tab) });
  await checkPage(t, tab);
  t.equal((await ci.get('/api/traces')).status, 200);
  await tab.reload();
  t.equal(await tab.locator('.secret').count(), 0, 'the key is shown once');
  await unfold(tab, 'Revoke CI');
  await press(tab, 'Revoke the key');
  await sees(tab, 'The key CI is revoked.');
  t.equal((await ci.get('/api/traces')).status, 401);

  await webhookJob(t, tab);
  await checkPage(t, tab);
  await tab.getByRole('link', { name: '/in' }).press('Enter');
  await unfold(tab, 'Edit');
  await checkPage(t, tab);
  await follow(tab, 'All webhooks');
  await sees(tab, '1 webhook');
  await checkPage(t, tab);

  await providerJob(tab, model, () => checkPage(t, tab));
  await checkPage(t, tab);

  await follow(tab, 'Audit log');
  await tab.getByLabel('Kind').selectOption('Members and keys');
  await press(tab, 'Filter');
  await tab.waitForURL(/category=grant/);
  t.strictSame(await tab.locator('td summary').allInnerTexts(), [
    'Revoke API key: CI',
    'Create API key: CI',
    `Set a member's role: ${MARKUP}`,
    `Set a member's role: ${MARKUP}`,
    `Create API key: ${MARKUP}`,
  ]);
  await checkPage(t, tab);
});

t.test('without scripts, the local user changes settings, and stays in on sharing the server', async (t) => {
  const server = await startServer(t);
  const tab = await newTab(t, server, { javaScriptEnabled: false });
  await tab.goto(`${HOME_PAGE}/settings`);
  t.strictSame(await tab.locator('.tabs a, h2').allInnerTexts(), [
    'Workspace',
    'API keys',
    'Webhooks',
    'Providers',
    'Audit log',
    'Retention',
  ]);
  await tab.getByLabel('Days to keep traces').fill('30');
  await press(tab, 'Save, and delete what is older');
  await sees(tab, 'The periods are saved.');
  await webhookJob(t, tab);
  await providerJob(tab, model);
  await follow(tab, 'Audit log');
  await sees(tab, 'Activate provider');
  await sees(tab, `Create provider: ${MARKUP}`);
  await sees(tab, /^Create webhook: http:\/\/127\.0\.0\.1:\d+$/);

  // axe-core is a script.
  const checked = await newTab(t, server);
  await checked.goto(`${HOME_PAGE}/settings/keys`);
  await unfold(checked, 'Share this server');
  await checkPage(t, checked);

  await follow(tab, 'API keys');
  await unfold(tab, 'Share this server');
  await press(tab, 'End local mode');
  const administrator = server.as({ 'x-api-key': await secretOn(tab) });
  t.equal((await server.get(WORKSPACES)).status, 401);
  const { workspaces } = await succeed(administrator.get(WORKSPACES));
  t.strictSame(workspaces[0].retentionPolicy, { traceRetentionDays: 30 });
  await follow(tab, 'Back to the keys');
  await sees(tab, 'you use it');
});

import { checkPage, consoleBrowser, MARKUP, signInAs } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { fullyDrawnAfter } from '../../support/runs.js';
import { localServer, teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { operatorOf, withNewKey } from '../../support/teams.js';

const servers = { local: await localServer(), team: await teamServer() };
const newTab = await consoleBrowser(t);

for (const [mode, server] of Object.entries(servers)) {
  t.test(`in ${mode} mode a person tags traces, finds them by the tag and queries them`, async (t) => {
    const client = mode === 'team' ? await withNewKey(server, operatorOf(server, 'querying')) : server;
    await client.upload(fullyDrawnAfter(200), MARKUP);
    await client.upload(fullyDrawnAfter(260), 'second');
    const tab = await newTab(t, server);
    // Both modes have the same pages.
    const check = () => tab.waitForLoadState().then(() => mode === 'team' && checkPage(t, tab));
    const follow = (name) =>
      Promise.all([
        tab.waitForEvent('framenavigated'),
        tab.getByRole('link', { name, exact: true }).first().press('Enter'),
      ]);
    const press = (name) => tab.getByRole('button', { name, exact: true }).press('Enter');
    await tab.goto(`${HOME_PAGE}/traces`);
    if (mode === 'team') await signInAs(tab, client.token);

    await tab.getByLabel(`Select ${MARKUP}`).check();
    await press('Edit tags');
    await tab.getByLabel('Tags to set').fill(`note=${MARKUP}`);
    await check();
    await press('Save the tags');
    await follow(`note=${MARKUP}`);
    await tab.getByLabel('All 1 trace found').check();
    await check();

    await press('Query with SQL');
    await tab
      .getByLabel('SQL for each trace')
      .fill(`SELECT ts, '${MARKUP}' AS "${MARKUP}" FROM android_startups`);
    await check();
    await press('Run on 1 trace');
    await tab.getByRole('heading', { name: '1 row from 1 trace' }).waitFor();
    const cells = await tab.locator('.sql td').allInnerTexts();
    t.strictSame(cells.toSpliced(2, 1), ['Open', MARKUP, MARKUP, MARKUP]);
    await check();
    await follow('Queries');
    await check();
  });
}

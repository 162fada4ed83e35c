import { checkPage, consoleBrowser, MARKUP } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { noisyLaunch } from '../../support/planted.js';
import { runBatch, WORKSPACE } from '../../support/runs.js';
import { localServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { succeed } from '../../support/teams.js';

const [server, newTab] = [await localServer(), await consoleBrowser(t)];

t.test(
  'a batch of two versions shows its clusters, and is grouped by the tag that explains them',
  async (t) => {
    const ids = [];
    for (let seed = 1; seed <= 10; seed++) {
      const [version, io] = seed % 2 ? ['4.1', 0] : [MARKUP, 80];
      const { id } = await server.upload(noisyLaunch(seed, { io }));
      await succeed(server.patch(`${WORKSPACE}/traces/${id}`, { tags: { version } }));
      ids.push(id);
    }
    const tab = await newTab(t, server);
    await tab.goto(`${HOME_PAGE}/batches/${(await runBatch(server, ids)).id}`);
    t.match(await tab.locator('h1').innerText(), 'falls into 2 clusters, by version');
    const cause = tab.getByRole('listitem').filter({ hasText: 'Settings.load waits for disk IO' });
    t.equal(await cause.getByRole('link', { name: 'Open in Perfetto' }).count(), 1);
    await checkPage(t, tab);

    await tab.getByRole('link', { name: 'By version' }).press('Enter');
    await tab.getByRole('heading', { name: 'Medians' }).waitFor();
    await checkPage(t, tab);
  },
);

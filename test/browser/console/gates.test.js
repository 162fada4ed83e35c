import {
  checkPage,
  consoleBrowser,
  follow,
  heading,
  MARKUP,
  press,
  sees,
  signInAs,
} from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { benchmarkData } from '../../support/gates.js';
import { ciOn } from '../../support/history.js';
import { localServer, teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { OPERATOR_KEY, operatorOf } from '../../support/teams.js';

const [local, team] = [await localServer(), await teamServer()];
const newTab = await consoleBrowser(t);

t.test("a new user reaches a regression's cause in three clicks", async (t) => {
  const tab = await newTab(t, local);
  await tab.goto('/');
  await checkPage(t, tab);

  await press(tab, 'Load a sample history');
  await sees(tab, 'No device recorded it');
  await tab.locator('[data-live]').waitFor({ state: 'detached' });
  await follow(tab, /^Time to initial display regressed/);
  await heading(tab, /Open Time to initial display regressed/);
  t.match(await tab.locator('.causes').innerText(), /Settings\.load waits for disk IO 2[4-6]\.\d ms longer/);
  await press(tab, 'Compare the two builds');

  await heading(tab, /^Fail/);
  await tab.getByRole('figure').getByRole('searchbox').fill('Settings');
  t.match(await tab.getByRole('figure').innerText(), /1 match/, 'the critical path can be searched');
  await checkPage(t, tab);

  await tab.getByRole('link', { name: 'Time to initial display' }).first().click();
  await tab
    .getByRole('link', { name: /^sample-12: / })
    .first()
    .click();
  await heading(tab, 'Read all settings before the first frame');
  await follow(tab, 'Home');
  await press(tab, 'Remove the sample');
  await heading(tab, 'No builds have been measured yet.');
});

const ci = ciOn(team, operatorOf(team, 'shop'), MARKUP);
const named = {
  subject: MARKUP,
  author: MARKUP,
  label: MARKUP,
  url: 'https://code.example/"><i/class=injected>',
};
const builds = [];
for (const [index, level] of [100, 100, 100, 150, 150].entries()) {
  const metrics = { [`${MARKUP}Ms`]: [0, 1, 2, 3, 4].map((by) => level + by) };
  const files = { ...benchmarkData(metrics, { name: MARKUP, device: MARKUP }), [MARKUP]: 'no results' };
  builds.push(await ci.upload(`${index}${MARKUP}`, undefined, { files, ...named }));
}
const gate = await ci.gate(builds.at(-1));
const [alert] = await ci.alerts('');

t.test(
  "in a team, an alert's link leads through the sign-in, and names stay text on every page",
  async (t) => {
    const tab = await newTab(t, team);
    await tab.goto(alert.url);
    await signInAs(tab, OPERATOR_KEY, 'shop');
    await tab.getByText('Accept this loss').press('Enter');
    await tab.keyboard.press('Tab');
    await tab.keyboard.type(MARKUP);
    await tab.keyboard.press('Tab');
    await tab.keyboard.press('Enter');
    await heading(tab, /^Accepted/);
    t.ok((await tab.locator('.note.second').innerText()).endsWith(MARKUP));
    await checkPage(t, tab);
    await press(tab, 'Reopen');
    await heading(tab, /^Open/);

    await follow(tab, 'The whole trend');
    await heading(tab, /changed level 1 time/);
    await checkPage(t, tab);
    const paths = ['', '/alerts', '/gates', `/builds?candidate=${builds[0].id}`, `/builds/${builds[3].id}`];
    for (const path of [...paths.map((path) => HOME_PAGE + path), gate.url]) {
      await tab.goto(path);
      await checkPage(t, tab);
    }
    await follow(tab, 'a replay');
    await press(tab, 'Prepare the preview');
    await heading(tab, 'The replay is ready for review');
    await follow(tab, 'Gate');
    t.equal(tab.url(), team.url + gate.url);
  },
);

t.test('without scripts, a point opens its build, which is compared with any other', async (t) => {
  const tab = await newTab(t, team, { javaScriptEnabled: false });
  await signInAs(tab, OPERATOR_KEY, 'shop');
  await tab.locator('.standings').getByRole('link').first().click();
  await tab.locator('.plot a').last().click();
  t.equal(new URL(tab.url()).pathname, `${HOME_PAGE}/builds/${builds.at(-1).id}`);
  await follow(tab, 'Compare with…');
  await press(tab, `Compare with 0${MARKUP}`);
  await heading(tab, /^Fail .* is 50 ms slower/);
});

import { checkPage, consoleBrowser, MARKUP, signInAs } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { ASYNC, BATCHES, fullyDrawnAfter, readEvents, runBatch } from '../../support/runs.js';
import { localServer, teamServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { operatorOf, withNewKey } from '../../support/teams.js';
import { blockedTrace } from '../../support/tool-scenes.js';

const servers = { local: await localServer(), team: await teamServer() };
const newTab = await consoleBrowser(t);
const TRACES = `${HOME_PAGE}/traces`;
const launch = (ms) => fullyDrawnAfter(ms, {}, ({ app }) => app.main.slice(MARKUP, 21, 35));
const file = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

for (const [mode, server] of Object.entries(servers)) {
  t.test(`in ${mode} mode a person uploads, reads, queries, asks, runs a batch and exports`, async (t) => {
    const tab = await newTab(t, server);
    // Both modes have the same pages.
    const check = () => tab.waitForLoadState().then(() => mode === 'team' && checkPage(t, tab));
    const open = (name) => tab.getByRole('link', { name, exact: true }).last().press('Enter');
    const follow = (name) => Promise.all([tab.waitForEvent('framenavigated'), open(name)]);
    const press = (name) => tab.getByRole('button', { name, exact: true }).press('Enter');
    const sees = (text) => tab.getByText(text).first().waitFor();
    await tab.goto(TRACES);
    if (mode === 'team') await signInAs(tab, (await withNewKey(server, operatorOf(server, 'tracing'))).token);

    tab.expectRefusal(422);
    await tab
      .getByLabel('Upload traces')
      .setInputFiles([file(MARKUP, launch(200)), file('empty', ''), file('second', launch(260))]);
    await sees('Show the new traces');
    t.match(
      await tab.locator('.upload ul').innerText(),
      /injected>\s+Uploaded\s+empty\s+The file is empty.*\s+second\s+Uploaded/,
    );
    await check();
    await follow('Show the new traces in the list');

    await tab.getByLabel('All 2 traces').check();
    t.equal(await tab.locator('[name=trace]:checked').count(), 2);
    await check();
    await press('Set its inputs');
    await tab.getByLabel('startup_type').selectOption('cold');
    await check();
    await press('Start the batch');
    await sees('median 130 ms over 2 traces');
    await check();
    await follow('Batches');
    await check();
    await follow('startup_analysis');

    await follow(MARKUP);
    await sees('130.0 ms to initial display');
    await check();
    await follow('Skills');
    await check();
    await follow('Trace section');
    await tab.getByLabel('section (required)').fill(MARKUP);
    await tab.keyboard.press('Enter');
    t.match(await tab.locator('.cards').innerText(), /35 ms/);
    await check();

    await follow('SQL');
    await tab.getByLabel('Query').fill("SELECT name FROM slice WHERE name GLOB '<*'");
    await tab.waitForLoadState();
    await tab.keyboard.press('Control+Enter');
    t.equal(await tab.locator('.sql td').innerText(), MARKUP);
    await check();

    await follow('Ask');
    await tab.getByLabel('Your question').fill(`Why is startup slow? ${MARKUP}`);
    await check();
    await press('Ask');
    await open('[2]');
    t.notMatch(await tab.locator('.exchange').innerText(), /no such cell/);
    t.match(await tab.locator('tr mark:target').innerText(), /^\[2]\s\S/);
    await check();
    await tab.getByLabel('Follow up').fill('How long did the launch take?');
    await press('Ask');
    await tab.getByRole('heading', { name: 'How long did the launch take?' }).waitFor();

    await follow('Export a replay');
    await press('Choose single records');
    await tab.getByLabel('user message').check();
    await check();
    await press('Prepare the preview');
    const [preview] = await Promise.all([tab.waitForEvent('popup'), open('Open the preview')]);
    await preview.getByText('130.0 ms to initial display').first().waitFor();
    await preview.close();
    await check();
    const [download] = await Promise.all([tab.waitForEvent('download'), open('Download the ZIP')]);
    t.equal(await download.failure(), null);

    await follow('Answer');
    await tab.getByText('Delete', { exact: true }).press('Enter');
    await press('Delete the trace');
    await sees('The trace was deleted.');
    t.strictSame(await tab.locator('.trace-list a').allInnerTexts(), ['second']);
  });
}

t.test('a dropped profile opens, and its flame graph can be searched though it came late', async (t) => {
  const tab = await newTab(t, servers.local);
  await tab.goto(TRACES);
  const dataTransfer = await tab.evaluateHandle(
    (bytes) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'profile'));
      return transfer;
    },
    [...blockedTrace().content],
  );
  await tab.dispatchEvent('.upload', 'drop', { dataTransfer });
  await tab.getByRole('heading', { name: 'profile', exact: true }).waitFor();
  await tab.getByRole('link', { name: 'Skills', exact: true }).click();
  await tab.getByRole('link', { name: 'Call stack analysis' }).click();
  await tab.getByLabel('Search the flame graph').fill('memcpy');
  t.match(await tab.locator('.flame .controls').innerText(), /\d match/);
  await checkPage(t, tab);
});

t.test('a batch of 200 traces is under 2,500 pixels tall, here and in its offline report', async (t) => {
  const { local: server } = servers;
  const [ids, contents] = [[], [200, 204, 208, 212].map(launch)];
  for (let index = 0; index < 200; index++)
    ids.push(
      (
        await server.upload(
          index % 10 ? contents[index % 4] : launch(400),
          `Startup_cold_iter${index}.perfetto-trace`,
        )
      ).id,
    );
  const { id, report } = await runBatch(server, ids, {}, ASYNC);
  await readEvents(server, `${BATCHES}/${id}/stream`);
  const tab = await newTab(t, server);
  for (const path of [`${HOME_PAGE}/batches/${id}`, report.reportUrl]) {
    await tab.goto(path);
    await tab.getByText('The first 12 of 20 traces with an outlier').waitFor();
    const height = await tab.evaluate('document.documentElement.scrollHeight');
    t.ok(height < 2500, `${path} is ${height} pixels tall`);
    await tab.getByText('All 200 traces').click();
    t.equal(await tab.locator('.tall tbody tr:visible').count(), 200);
  }
});

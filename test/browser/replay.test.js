import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ask } from '../support/agent.js';
import { startBrowser } from '../support/browser.js';
import { runGate } from '../support/gates.js';
import { NO_MODEL } from '../support/model.js';
import { answer, claudeLog, importRun, listRecords, prepare, say, use } from '../support/replay.js';
import { fullyDrawnAfter, uploadAll } from '../support/runs.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const MARKUP = '</script><script>document.title="ran"</script><img src=x onerror="document.title=1">';
const MARKDOWN =
  '# Found\n- The **Needle** (1+1)\n```sh\n# as **written**\n```\n[a link](https://example.com)';
const WORDS = {
  en: {
    title: /^Replay of a run/,
    timeline: 'Timeline',
    gap: /^Left out: call, result/,
    found: 'Matching records: 1',
    verdict: /regressed/,
  },
  'zh-CN': {
    title: /^运行回放/,
    timeline: '时间线',
    gap: /^已排除：调用、结果/,
    found: '匹配的记录：1 条',
    verdict: /变差/,
  },
};
const browser = await startBrowser(t);
const server = await startServer(t, NO_MODEL);
const folder = t.testdir();

const launch = (ms, index = 0) =>
  fullyDrawnAfter(250 + ms + index, {}, ({ app }) => app.main.slice(MARKUP, 160, 20 + ms));
const sideOf = async (ms) => ({
  traceIds: await uploadAll(
    server,
    [0, 1, 2, 3, 4].map((index) => launch(ms, index)),
  ),
});
const [baseline, candidate] = [await sideOf(0), await sideOf(60)];

async function unpack(download, name) {
  writeFileSync(join(folder, `${name}.zip`), (await server.get(download)).body);
  execFileSync('unzip', ['-q', `${name}.zip`, '-d', name], { cwd: folder });
  return pathToFileURL(join(folder, name)).href;
}

/** Runs `check` in each language, from the unpacked ZIP and through the files route, wide and narrow. */
function inEveryViewer(name, run, selection, check) {
  t.test(name, async (t) => {
    const { path, download, discard } = await prepare(server, run, selection);
    t.teardown(discard);
    for (const root of [await unpack(download, name), `${server.url}${path}/files`]) {
      for (const [language, words] of Object.entries(WORDS)) {
        const [width, colorScheme] = root.startsWith('file') ? [1200, 'light'] : [375, 'dark'];
        const page = await browser.newPage({
          viewport: { width, height: 800 },
          colorScheme,
          locale: language,
        });
        const [strays, errors] = [[], []];
        page.on('request', (request) => request.url().startsWith(`${root}/`) || strays.push(request.url()));
        page
          .on('console', (message) => errors.push(message.text()))
          .on('pageerror', (error) => errors.push(error.message));
        await page.goto(`${root}/index.html`, { waitUntil: 'commit' });
        await page.locator('main .record').first().waitFor();
        t.equal(page.url(), `${root}/${language}/index.html`, "the browser's language is chosen");

        async function look(view) {
          if (process.env.SCREENSHOT_DIR)
            await page.screenshot({
              path: join(process.env.SCREENSHOT_DIR, `${name}-${view}-${language}-${width}.png`),
            });
          t.match(await page.title(), words.title);
          t.equal(await page.locator('body script, img, [onerror]').count(), 0);
          t.ok(
            (await page.locator('html').evaluate((root) => root.scrollWidth)) <= width,
            `${view} does not scroll sideways`,
          );
        }
        await check({ t, page, words, look, text: () => page.locator('main').innerText() });
        t.strictSame({ strays, errors }, { strays: [], errors: [] });
        await page.close();
      }
    }
  });
}

const { runId } = await ask(server, {
  traceId: candidate.traceIds[0],
  query: `Why is startup slow? ${MARKUP}`,
});
const gate = await runGate(server, { baseline, candidate });
const lines = [
  say(MARKUP),
  use('a', { [MARKUP]: MARKUP }, MARKUP),
  answer('a', MARKUP),
  use('b', { command: 'cat private' }),
  answer('b', 'Private'),
];
const log = await importRun(server, claudeLog([...lines, say(MARKDOWN, 'assistant')], MARKUP));
const exclude_records = [(await listRecords(server, log))[3].id];

inEveryViewer('analysis', runId, {}, async ({ t, page, words, look, text }) => {
  await look('conclusion');
  const claim = page.locator('.is-conclusion .cite[href*="column=ttid_ms"]').first();
  await claim.click();
  t.match(await page.locator('td.cited').innerText(), /\b130\b/, 'a claim leads to its cell');
  await look('evidence');

  await page.getByRole('link', { name: words.timeline }).click();
  await page.locator('.timeline .by-user').waitFor();
  t.ok((await text()).includes(`Why is startup slow? ${MARKUP}`));
  await look('timeline');
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await page.locator('svg rect').first().waitFor();
  t.ok((await page.locator('td').allInnerTexts()).includes(MARKUP), "a slice's name is text");
  await page.locator('svg:has(rect)').first().scrollIntoViewIfNeeded();
  await look('tables');

  await page.locator('nav a[href="#Files"]').click();
  t.match(await page.frameLocator('iframe').locator('body').innerText(), MARKUP);
  await look('report');
});

inEveryViewer('gate', gate.id, {}, async ({ t, page, words, look, text }) => {
  t.match(await page.locator('.is-verdict').innerText(), words.verdict);
  t.ok((await page.locator('.is-verdict svg circle').count()) >= 10, 'each iteration is a dot');
  t.ok((await text()).includes('document.title="ran"'));
  await look('conclusion');
  await page.locator('.is-finding .cite').first().click();
  await t.resolves(page.locator('.is-evidence table').last().waitFor());
});

inEveryViewer('log', log, { exclude_records }, async ({ t, page, words, look, text }) => {
  t.equal(
    (await text()).split(MARKUP).length - 1,
    6,
    "as a message, a tool's name twice, a field, its value and a result",
  );
  t.match(await page.locator('.gap').innerText(), words.gap);
  await look('timeline');
  await page.getByRole('searchbox').fill('needle** (1+');
  await page.getByText(words.found).waitFor();
  t.strictSame(await page.locator('.prose > *').allTextContents(), [
    'Found',
    '•The Needle (1+1)',
    '# as **written**',
    '[a link](https://example.com)',
  ]);
  await look('search');
});

t.test('a damaged part is named, and the language can be switched', async (t) => {
  const { download } = await prepare(server, log);
  const root = await unpack(download, 'damaged');
  writeFileSync(join(folder, 'damaged/data/00001.js'), 'replayChunk = "AAAA";');
  const page = await browser.newPage();
  await page.goto(`${root}/en/index.html`);
  t.match(await page.getByRole('alert').innerText(), 'data/00001.js is missing or damaged');
  await page.getByRole('link', { name: '简体中文' }).click();
  await t.resolves(page.getByText('data/00001.js 缺失或已损坏').waitFor());
});

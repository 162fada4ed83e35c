import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startBrowser } from '../support/browser.js';
import { CLI } from '../support/command.js';
import { runGate, uploadBuild } from '../support/gates.js';
import { folderOf } from '../support/planted.js';
import { BATCHES, fullyDrawnAfter, runBatch, WORKSPACE } from '../support/runs.js';
import { sampleTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import t from '../support/tap.js';

const MARKUP = '<script>document.title="ran"</script><img src=x>';
const browser = await startBrowser(t);
const server = await startServer(t);
const folder = t.testdir({ 'sample.pftrace': sampleTrace() });

const traces = [];
for (const ms of [200, 204, 208, 212, 216, 400]) {
  traces.push(
    await server.upload(
      fullyDrawnAfter(ms, {}, ({ app }) => app.main.slice(MARKUP, 21, 35)),
      `<b onclick=x>${ms}.pftrace`,
    ),
  );
}
const batch = await runBatch(server, [...traces.map(({ id }) => id), MARKUP]);
const { comparison } = (
  await server.post(`${BATCHES}/${batch.id}/comparisons`, {
    ordinals: [0, 5],
    metricKeys: ['startup.fully_drawn_ms', MARKUP],
  })
).body;
const { snapshot } = (
  await server.get(`/api/workspaces/default-workspace/analysis-results/${comparison.baselineSnapshotId}`)
).body;
execFileSync(
  process.execPath,
  [CLI, 'analyze', join(folder, 'sample.pftrace'), '--html', join(folder, 'local.html')],
  { env: {}, stdio: 'pipe' },
);
writeFileSync(join(folder, 'saved.html'), (await server.get(comparison.result.reportExportUrl)).body);

const slowed = (ms) =>
  folderOf(3, (index) =>
    fullyDrawnAfter(250 + ms + index, {}, ({ app }) => app.main.slice(MARKUP, 160, 20 + ms)),
  );
const builds = [];
for (const ms of [0, 1, 60, 61])
  builds.push(await uploadBuild(server, slowed(ms), { branch: 'main', commit: MARKUP + ms }));
const gate = await runGate(server, {
  baseline: { buildId: builds[0].id },
  candidate: { buildId: builds[2].id },
});

const PAGES = [
  [server.url + gate.reportUrl, /Fail: Time to full display is 60 ms slower/, MARKUP],
  [
    `${server.url}${WORKSPACE}/trends?branch=main&benchmark=cold&metric=startup.fully_drawn_ms&format=html`,
    /changed level 1 time/,
    MARKUP,
  ],
  [`${server.url}/api/reports/${snapshot.reportId}`, /130\.0 ms to initial display/, MARKUP],
  [server.url + batch.report.reportUrl, /median 130 ms over 6 traces/, MARKUP],
  [pathToFileURL(join(folder, 'saved.html')).href, /Time to full display is 200 ms higher/, MARKUP],
  [pathToFileURL(join(folder, 'local.html')).href, /ms \(\d+%\) of launch 1/, 'RV OnBindView'],
];

for (const [url, answer, text] of PAGES) {
  t.test(`the page that says ${answer}`, async (t) => {
    const backgrounds = new Set();
    for (const [width, colorScheme] of [
      [1200, 'light'],
      [375, 'dark'],
    ]) {
      const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
      const [requests, errors] = [[], []];
      page.on('request', (request) => requests.push(request.url()));
      page
        .on('console', (message) => errors.push(message.text()))
        .on('pageerror', (error) => errors.push(error.message));
      await page.goto(url);
      t.match(await page.locator('h1').first().innerText(), answer);
      t.notOk(await page.locator('pre').first().isVisible(), 'the SQL is folded away');
      t.ok((await page.locator('svg rect:visible, svg circle:visible').count()) >= 2, 'it has a chart');
      await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
      t.ok((await page.locator('body').innerText()).includes(text), 'names from the trace show as text');
      t.equal(await page.locator('script:not([type=module]), img, [onclick]').count(), 0);
      const graphs = url.includes('/gates/') ? 1 : 0;
      t.equal(await page.locator('script').count(), graphs, 'only a flame graph brings a script');
      t.equal((await page.getByRole('searchbox').count()) > 0, graphs > 0, 'and the policy lets it run');
      t.ok(
        (await page.locator('html').evaluate((root) => root.scrollWidth)) <= width,
        'it does not scroll sideways',
      );
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      t.strictSame({ requests, errors }, { requests: [url], errors: [] });
      await page.close();
    }
    t.equal(backgrounds.size, 2, 'it follows the theme');
  });
}

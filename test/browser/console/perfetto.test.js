import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, SHORT_LIVED } from '../../support/command.js';
import { checkPage, consoleBrowser, MARKUP } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { runGate, uploadBuild } from '../../support/gates.js';
import { selectionAfter, servePerfettoUi } from '../../support/perfetto-ui.js';
import { folderOf, noisyLaunch } from '../../support/planted.js';
import { sampleTrace } from '../../support/scenes.js';
import { startServer } from '../../support/server.js';
import t from '../../support/tap.js';

const ui = await servePerfettoUi(t);
const server = await startServer(t, { SMARTPERFETTO_PERFETTO_UI_URL: ui });
const newTab = await consoleBrowser(t);
const atMs = (ms) => 100_000_000_000n + BigInt(ms * 1e6);

t.test("one click on a gate's cause selects its slice in Perfetto", async (t) => {
  const builds = [];
  for (const [seed, extra] of [
    [0, {}],
    [50, { io: 60 }],
  ])
    builds.push(
      await uploadBuild(
        server,
        folderOf(5, (index) => noisyLaunch(seed + index, extra)),
      ),
    );
  const [baseline, candidate] = builds.map(({ id }) => ({ buildId: id }));
  const gate = await runGate(server, { baseline, candidate });
  const tab = await newTab(t, server, { alsoReaches: [ui] });
  await tab.goto(`${HOME_PAGE}/gates/${gate.id}`);

  const { name, start, end } = await selectionAfter(
    tab,
    tab.getByRole('link', { name: 'Open in Perfetto' }).first(),
  );
  t.equal(name, 'Settings.load');
  // This build of the UI widens the view to five times the slice, which lasts about 70 ms.
  t.ok(end - start > 70e6 && end - start < 400e6, `it is zoomed to ${end - start} ns`);
  t.equal(tab.url(), `${server.url}${HOME_PAGE}/gates/${gate.id}`);
});

t.test('a pasted link says what it will show', async (t) => {
  const { id: traceId } = await server.upload(sampleTrace(), `${MARKUP}.pftrace`);
  const tab = await newTab(t, server, { alsoReaches: [ui] });
  await tab.goto(`${HOME_PAGE}/traces/${traceId}/perfetto?ts=${atMs(130)}`);
  t.match(await tab.locator('main').innerText(), /select Settings\.load \(60(\.0)? ms\)/);
  await checkPage(t, tab);
});

t.test('the command shows a frame of a local file, and then ends', async (t) => {
  const command = spawn(
    process.execPath,
    [...SHORT_LIVED, CLI, 'open', 'examples/synthetic-shop.pftrace', '--frame', '30', '--no-browser'],
    { env: { SMARTPERFETTO_PERFETTO_UI_URL: ui }, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  t.teardown(() => command.kill());
  const ended = once(command, 'exit');
  const address = new URL(/http:\S+/.exec(await once(command.stdout, 'data'))[0]);
  t.equal((await fetch(`${address.origin}/trace`)).status, 404);

  const tab = await newTab(t, { url: address.origin }, { alsoReaches: [ui] });
  await tab.goto(address.href);
  const { name } = await selectionAfter(tab, tab.getByRole('button', { name: 'Open in Perfetto' }));
  t.match(name, /^(Choreographer#doFrame )?30$/);
  t.match(await tab.getByRole('status').innerText(), /Perfetto has the trace/);
  t.strictSame(await ended, [0, null]);
});

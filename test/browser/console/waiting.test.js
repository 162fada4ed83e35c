// The pages of work that is under way. Each run has ended and is marked as queued, so no worker takes it.
import { ask } from '../../support/agent.js';
import { checkPage, consoleBrowser, heading, press, sees } from '../../support/console-browser.js';
import { HOME_PAGE } from '../../support/console.js';
import { benchmarkData, runGate, uploadBuild } from '../../support/gates.js';
import { fullyDrawnAfter, runBatch } from '../../support/runs.js';
import { localServer } from '../../support/shared-servers.js';
import t from '../../support/tap.js';
import { inDatabase } from '../../support/teams.js';

const server = await localServer();
const newTab = await consoleBrowser(t);
const { id: traceId } = await server.upload(fullyDrawnAfter(200));

const holdBack = (id) =>
  inDatabase(server, `UPDATE runs SET status = 'queued', completed_at = NULL WHERE id = '${id}'`);
const letEnd = (id) =>
  inDatabase(server, `UPDATE runs SET status = 'completed', completed_at = now() WHERE id = '${id}'`);

t.test('a batch waits, and its list follows it through a refusal', async (t) => {
  const { id } = await runBatch(server, [traceId]);
  await holdBack(id);
  const tab = await newTab(t, server);
  await tab.goto(`${HOME_PAGE}/batches/${id}`);
  await sees(tab, 'Waiting for its turn');
  await checkPage(t, tab);
  await tab.goto(`${HOME_PAGE}/batches`);
  await sees(tab, 'queued');
  await checkPage(t, tab);

  tab.expectRefusal(429);
  const refused = tab.waitForResponse((response) => response.status() === 429);
  const refusal = { status: 429, contentType: 'text/html', body: '<main id="content">Too much</main>' };
  await tab.route('**/batches', (route) => route.fulfill(refusal), { times: 1 });
  await refused;
  await letEnd(id);
  await sees(tab, 'completed');
});

t.test('a question waits, and its answer arrives', async (t) => {
  const { sessionId, runId } = await ask(server, { traceId, query: 'Why is startup slow?' });
  await holdBack(runId);
  const tab = await newTab(t, server);
  await tab.goto(`${HOME_PAGE}/questions/${sessionId}`);
  await sees(tab, 'Waiting for its turn');
  await checkPage(t, tab);
  await letEnd(runId);
  await sees(tab, 'to initial display');
});

t.test('a gate waits, and is cancelled', async (t) => {
  const { id: buildId } = await uploadBuild(server, benchmarkData({ timeMs: [1, 2, 3] }));
  const { id, url } = await runGate(server, { baseline: { buildId }, candidate: { buildId } });
  await inDatabase(server, `DELETE FROM gate_results WHERE run_id = '${id}'`);
  await holdBack(id);
  const tab = await newTab(t, server);
  await tab.goto(url);
  await sees(tab, 'Waiting for a worker');
  await checkPage(t, tab);
  await press(tab, 'Cancel');
  await heading(tab, /^Cancelled/);
});

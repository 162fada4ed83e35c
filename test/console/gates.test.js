import { HOME_PAGE, signInWithKey } from '../support/console.js';
import { BUILDS, runGate } from '../support/gates.js';
import { ciOn } from '../support/history.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import {
  eventually,
  inDatabase,
  OPERATOR_KEY,
  operatorOf,
  succeed,
  withNewKey,
  WORKSPACES,
} from '../support/teams.js';

const HASH = '4f1c9a7be2030d52c8e61a444f1c9a7be2030d52';
const SOURCE = `https://code.example/commit/${HASH}`;

const server = await teamServer();
const client = operatorOf(server, 'shop');
const ci = ciOn(server, client, 'main');
const good = (await ci.push(1, [400, 400, 400, 400])).at(-1);
const shard = await ci.upload('c4', { scroll: 50 });
const bad = await ci.upload(HASH, 500, { subject: 'Add a splash screen', url: SOURCE });
const gate = await ci.gate(bad);
const [last] = await ci.push(6, [500]);
const [alert] = await ci.alerts();
const visitor = await signInWithKey(server, OPERATOR_KEY, { tenant: 'shop' });
const pageOf = ({ id }) => `${HOME_PAGE}/builds/${id}`;

t.test('an empty list says what to do', async (t) => {
  await succeed(operatorOf(server, 'new').post(WORKSPACES, { workspaceId: 'other' }));
  const newcomer = await signInWithKey(server, OPERATOR_KEY, { tenant: 'new' });
  for (const [path, advice] of Object.entries({
    alerts: /opens by itself/,
    builds: /send them from CI/,
    gates: /Run tracehound gate in CI/,
    'trend?branch=main&benchmark=cold&metric=timeNs': /No build of this branch has that benchmark/,
  }))
    t.match((await newcomer.get(`${HOME_PAGE}/${path}`)).text, advice);
  const unknown = await visitor.get(`${HOME_PAGE}/trend?branch=main&benchmark=cold&metric=timeNs`);
  t.match(unknown.text, /has no metric "timeNs"\. It has: startup\.first_frame_ms/);
});

t.test('the pages lead to each other and to the commit, and no link is broken', async (t) => {
  const lacking = async (path, links) => {
    const page = await visitor.get(path);
    return links.filter((link) => !page.links.includes(link));
  };
  t.strictSame(await lacking(alert.url, [pageOf(good), pageOf(bad), SOURCE]), []);
  t.strictSame(await lacking(gate.url, [pageOf(bad), SOURCE, gate.reportUrl]), []);
  t.strictSame(await lacking(pageOf(bad), [gate.url, alert.url, pageOf(good), pageOf(last), SOURCE]), []);
  t.strictSame(
    await lacking(pageOf(bad), [pageOf(shard)]),
    [pageOf(shard)],
    'the one before is of the same job',
  );
  t.strictSame(
    await lacking(pageOf(good), [gate.url]),
    [gate.url],
    'a gate is listed under the builds that it names',
  );

  const ours = new RegExp(`^${HOME_PAGE}($|\\?|/(alerts|builds|gates|trend))`);
  const found = new Set([HOME_PAGE]);
  const broken = [];
  for (const path of found) {
    const { status, links } = await visitor.get(path);
    if (status !== 200) broken.push(path);
    for (const link of links) if (ours.test(link)) found.add(link);
  }
  t.strictSame(broken, []);
  t.ok(found.has(pageOf(shard)) && found.size > 20);
});

t.test('a commit is found by the beginning of its hash, and any other name only in full', async (t) => {
  const foundBy = async (commit) =>
    (await visitor.get(`${HOME_PAGE}/builds?commit=${commit}`)).links.filter((link) =>
      link.includes('/builds/'),
    );
  t.strictSame(await foundBy(HASH.slice(0, 7)), [pageOf(bad)]);
  t.strictSame(await foundBy('c4'), [pageOf(shard), pageOf(good)]);
  t.strictSame(await foundBy('c'), []);
});

t.test('a reader is offered no action', async (t) => {
  const { token } = await withNewKey(server, client, { scopes: 'report:read' });
  const reader = await signInWithKey(server, token);
  const trend = `${HOME_PAGE}/trend?branch=main&benchmark=cold&metric=timeToInitialDisplayMs`;
  for (const path of [alert.url, pageOf(bad), trend, `${HOME_PAGE}/builds?candidate=${bad.id}`]) {
    const [theirs, ours] = [await reader.get(path), await visitor.get(path)];
    t.strictSame([theirs.status, theirs.actions, ours.actions.length > 0], [200, [], true], path);
  }
});

t.test('two builds are compared, and a gate shows that it waits, or was cancelled', async (t) => {
  const { location } = await visitor.submit(`${HOME_PAGE}/gates`, { baseline: good.id, candidate: last.id });
  const page = await eventually(async () => {
    const now = await visitor.get(location);
    return !now.markup.includes('data-live') && now;
  });
  t.match(page.text, /Fail Time to initial display is [\d.]+ ms slower.* c6 on main against c4 on main/);

  const { id, url } = await runGate(client, {
    baseline: { buildId: good.id },
    candidate: { buildId: good.id },
  });
  await inDatabase(server, `DELETE FROM gate_results WHERE run_id = '${id}'`);
  await inDatabase(server, `UPDATE runs SET status = 'queued', completed_at = NULL WHERE id = '${id}'`);
  const waiting = await visitor.get(url);
  t.match(waiting.markup, /http-equiv="refresh".*data-live.*Waiting for a worker/s);
  await visitor.submit(waiting.actions[0]);
  t.match((await visitor.get(url)).text, /Cancelled .* counts as inconclusive/);
});

t.test('an alert needs a reason, and outlives its builds', async (t) => {
  const blank = await visitor.submit(`${alert.url}/accept`, { reason: ' ' });
  t.match(blank, { status: 400, text: /reason/ });
  await visitor.submit(`${pageOf(last)}/accept`);
  t.match((await visitor.get(pageOf(last))).text, /so the level of its benchmarks starts here/);
  t.match((await visitor.get(alert.url)).text, /Accepted by .* The build build-\S+ was accepted/);

  const { builds } = await succeed(client.get(BUILDS));
  for (const build of builds) if (build.id !== shard.id) await visitor.submit(`${pageOf(build)}/delete`);
  t.match((await visitor.get(alert.url)).text, /c4 Its build has been deleted.* What got worse/);
  t.match((await visitor.get(gate.url)).text, /a deleted build against main at c4/);
});

import { HOME_PAGE, signInWithKey } from '../support/console.js';
import { benchmarkData, BUILDS, GATES, runGate, uploadBuild } from '../support/gates.js';
import { ALERTS, ciOn } from '../support/history.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, OPERATOR_KEY, operatorOf, succeed, withNewKey, WORKSPACES } from '../support/teams.js';

const server = await teamServer();
const times = (count, level) => Array.from({ length: count }, () => level);

async function tenantCalled(tenant) {
  const client = operatorOf(server, tenant);
  await succeed(client.post(WORKSPACES, { workspaceId: 'other' }));
  const visitor = await signInWithKey(server, OPERATOR_KEY, { tenant });
  const home = (query = '') =>
    eventually(async () => {
      const page = await visitor.get(HOME_PAGE + query);
      return !page.markup.includes('data-live') && page;
    });
  return { client, visitor, home, ci: ciOn(server, client, 'main') };
}

t.test('it answers for the branch that builds are gated against', async (t) => {
  const { client, ci, home } = await tenantCalled('answering');
  await ci.pullRequest('p0', 400);
  t.match((await home()).text, /main has no builds yet/);
  await ci.push(1, times(3, 400));
  t.match((await home()).text, /No regression is open\. It is early to say.* Only 3 builds/);
  await ci.push(4, times(3, 400));
  for (const commit of ['p1', 'p2']) await ci.pullRequest(commit, 900, { branch: 'pull/1' });
  const calm = await home();
  t.match(calm.text, /No metric below has stepped for the worse.* Benchmarks on main .* No step in 6 builds/);
  t.notMatch(calm.markup, /aria-label="Branches"/, "a pull request's branch gets no tab");

  const levelOn = ({ text }) => Number(/cold Time to initial display ([\d.]+) ms/.exec(text)[1]);
  await ci.push(7, [500]);
  t.ok(Math.abs(levelOn(await home()) - 400) < 10, 'one slow build is no level');
  await ci.push(8, [500]);
  const [alert] = await ci.alerts();
  const worse = await home();
  t.match(worse.text, /Yes: 1 regression is open on main\..* \+2\d\.\d% at c7 Open alert/);
  t.ok(Math.abs(levelOn(worse) - 500) < 12);
  t.ok(worse.links.includes(alert.url));

  await succeed(client.post(`${ALERTS}/${alert.id}/accept`, { reason: 'Intended.' }));
  t.match(
    (await home()).text,
    /No regression is open\. Still, the last step of 1 metric below was for the worse/,
  );
  await ci.upload('c9', 300, { system: '14/UQ2A' });
  t.match((await home()).text, /Only 1 build/, 'a system update starts anew');
});

t.test('a rare job is not crowded out, and its link reaches its builds', async (t) => {
  const { ci, home, visitor } = await tenantCalled('nightly');
  await ci.upload('night', { nightly: 900 });
  await ci.push(1, times(101, 400));
  const page = await home();
  t.match(page.text, /cold .* No step in 30 builds.* nightly .* Only 1 build/);
  const [usual, rare] = new Set(page.links.filter((href) => href.includes('/trend?')));
  t.match((await visitor.get(rare)).text, /no change of level in 1 build\./);

  const latest = await visitor.get(usual);
  t.match(latest.text, /in 100 builds/);
  const earlier = await visitor.get(latest.links.find((href) => href.includes('around=')));
  t.match(earlier.text, /in 52 builds.* c52 .* c1 .*The latest builds$/);
  t.notMatch(earlier.text, /Earlier builds/);
});

t.test('many benchmarks are paged, and can be searched', async (t) => {
  const { ci, home, visitor } = await tenantCalled('many');
  const levels = Object.fromEntries(times(45, 400).map((level, index) => [`case${100 + index}`, level]));
  const build = await ci.upload('c1', levels);
  const namesOn = ({ text }) => text.match(/case\d+/g);
  await home();
  for (const path of [HOME_PAGE, `${HOME_PAGE}/builds/${build.id}`]) {
    const first = await visitor.get(path);
    const second = await visitor.get(first.links.find((href) => href.includes('offset=40')));
    t.strictSame([...namesOn(first), ...namesOn(second)], Object.keys(levels));
    t.strictSame(namesOn(await visitor.get(`${path}?search=CASE144`)), ['case144']);
    t.match((await visitor.get(`${path}?search=absent`)).text, /No benchmark matches/);
  }
});

t.test('the sample can be loaded twice, answers only for itself, and goes without a trace', async (t) => {
  const { client, visitor, home } = await tenantCalled('sampling');
  const counts = async () => {
    const lists = { builds: BUILDS, gates: GATES, alerts: ALERTS, traces: '/api/traces' };
    const entries = Object.entries(lists).map(
      async ([name, path]) => (await succeed(client.get(path)))[name].length,
    );
    return Promise.all(entries);
  };
  const reader = await signInWithKey(
    server,
    (await withNewKey(server, client, { scopes: 'report:read' })).token,
  );
  t.strictSame((await reader.get(HOME_PAGE)).actions, []);
  t.match((await home()).text, `--server ${server.url} --workspace default-workspace`);

  const load = () => visitor.submit(`${HOME_PAGE}/sample`);
  const presses = [...(await Promise.all([load(), load()])), await load()];
  t.strictSame(
    presses.map(({ status }) => status),
    [303, 303, 303],
  );
  // The script that made it planted 25 ms of disk IO in the twelfth commit.
  t.match(
    (await home()).text,
    /is synthetic.* Yes: 1 regression.* Settings\.load waits for disk IO 2[4-6]\.\d ms longer.* At sample-12 /,
  );
  t.strictSame(await counts(), [16, 3, 1, 16]);
  const { builds } = await succeed(client.get(BUILDS));
  t.strictSame(
    builds.flatMap(({ skipped, benchmarks }) => [
      ...skipped,
      ...benchmarks.flatMap(({ warnings }) => warnings),
    ]),
    [],
  );

  const real = await uploadBuild(client, benchmarkData({ timeToInitialDisplayMs: [1, 2, 3] }), {
    branch: 'main',
  });
  await runGate(client, { baseline: { buildId: builds[0].id }, candidate: { buildId: real.id } });
  t.match((await home()).text, /is synthetic.* No regression is open.* Benchmarks on main/);

  const scopes = 'report:read,trace:delete_own';
  const other = await signInWithKey(server, (await withNewKey(server, client, { scopes })).token);
  t.equal((await other.submit(`${HOME_PAGE}/sample/remove`)).status, 403);
  await visitor.submit(`${HOME_PAGE}/sample/remove`);
  t.strictSame(await counts(), [1, 1, 0, 0]);
  t.match(
    (await home()).text,
    /^The sample has been removed\. Are we getting slower.* against a deleted build/,
  );
});

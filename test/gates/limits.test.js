import { benchmarkData, BUILDS, GATES, runGate, tryBuild, uploadBuild } from '../support/gates.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, succeed } from '../support/teams.js';

const server = await teamServer();
const client = operatorOf(server, 'limits');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const suiteOf = (count, runs, fields) => ({
  'suite.json': JSON.stringify({
    benchmarks: times(count, (index) => ({
      name: `t${index}`,
      className: 'A',
      metrics: { aMs: { runs } },
      ...fields,
    })),
  }),
});

t.test("a build's size follows its input's", async (t) => {
  const files = suiteOf(1000, [1], { repeatIterations: 10_000 });
  const build = await uploadBuild(client, files);
  t.equal(build.benchmarks.length, 1000);
  t.ok(JSON.stringify(build).length < 10 * files['suite.json'].length);
  const longName = benchmarkData({ ['x'.repeat(100_000)]: Array(10_000).fill(1) });
  for (const tooMuch of [longName, suiteOf(40, Array(10_000).fill(1))])
    t.match(await tryBuild(client, tooMuch), { status: 422, body: { error: /16 MiB of measurements/ } });
});

t.test('lists of builds and gates stay small', async (t) => {
  const lister = operatorOf(server, 'listing');
  const runs = times(10_000, (index) => 1000 + (index % 97) / 7);
  const large = await uploadBuild(lister, suiteOf(7, runs), { label: 'nightly' });
  t.strictSame(
    large.benchmarks[6].iterations.map(({ metrics }) => metrics.aMs),
    runs,
    'a large file is read whole',
  );
  const gate = await runGate(lister, { baseline: { buildId: large.id }, candidate: { buildId: large.id } });
  t.strictSame((await succeed(lister.get(BUILDS))).builds, [{ ...large, benchmarks: [], isAbridged: true }]);
  t.strictSame((await succeed(lister.get(GATES))).gates, [{ ...gate, benchmarks: [], isAbridged: true }]);

  const ids = [large.id];
  for (let count = 0; count < 5; count++) ids.unshift((await uploadBuild(lister, suiteOf(1, runs))).id);
  const first = await succeed(lister.get(BUILDS));
  const rest = await succeed(lister.get(`${BUILDS}?cursor=${first.nextCursor}`));
  t.strictSame(
    [...first.builds, ...rest.builds].map(({ id }) => id),
    ids,
    'a page ends early, and the next goes on',
  );
});

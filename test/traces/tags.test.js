import fc from 'fast-check';
import { parseTags } from '../../dist/services/traces/tags.js';
import { formWith } from '../support/client.js';
import { benchmarkData, uploadBuild } from '../support/gates.js';
import { BATCHES, fullyDrawnAfter, WORKSPACE } from '../support/runs.js';
import { localServer, teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, withNewKey } from '../support/teams.js';

const [server, team] = [await localServer(), await teamServer()];
const TRACES = `${WORKSPACE}/traces`;

function upload(ms, tags, query = '') {
  const body = formWith(fullyDrawnAfter(ms), `${ms}.pftrace`);
  for (const tag of tags) body.append('tag', tag);
  return server.request('POST', `${TRACES}/upload${query}`, { body });
}
const namesWith = async (...tags) =>
  (await server.get(`${TRACES}?${new URLSearchParams(tags.map((tag) => ['tag', tag]))}`)).body.traces.map(
    ({ filename }) => filename,
  );

t.test('tags are uploaded, changed and filtered by, and a batch takes them', async (t) => {
  const first = (await upload(200, ['version=4.1', ' note = a=b ', 'cafe\u0301=<b>'])).body.trace;
  t.strictSame(first.tags, { café: '<b>', note: 'a=b', version: '4.1' });
  const second = (await upload(210, ['version=4.2'], '?tag=ring=beta')).body.trace;
  t.strictSame(second.tags, { ring: 'beta', version: '4.2' });
  t.strictSame((await upload(220, [])).body.trace.tags, {});

  const changed = await server.patch(`${TRACES}/${first.id}`, { tags: { version: '4.2', note: null } });
  t.strictSame(changed.body.trace.tags, { café: '<b>', version: '4.2' }, 'a key that is not named stays');
  t.strictSame(await namesWith('version=4.2'), ['210.pftrace', '200.pftrace']);
  t.strictSame(await namesWith('version=4.2', 'ring=beta'), ['210.pftrace']);
  t.strictSame(await namesWith('version=4'), []);

  const batch = (request) => server.post(BATCHES, { skillId: 'startup_analysis', ...request });
  const { run } = (await batch({ tags: { version: '4.2' } })).body;
  t.strictSame(
    run.perTrace.map(({ traceId, status, input }) => [traceId, status, input.tags]),
    [
      [first.id, 'completed', changed.body.trace.tags],
      [second.id, 'completed', second.tags],
    ],
  );
  t.hasStrict(await batch({ tags: { version: '9' } }), { status: 404, body: { code: 'trace_not_found' } });
  for (const request of [{}, { tags: {} }, { tags: { version: '4.2' }, traceIds: [first.id] }])
    t.hasStrict(await batch(request), { status: 400, body: { code: 'invalid_batch_trace_request' } });
});

t.test('a tag that breaks a rule is refused, and nothing is stored or changed', async (t) => {
  const most = Array.from({ length: 32 }, (_, index) => `k${index}=${'v'.repeat(500)}`);
  const { id, tags } = (await upload(230, most)).body.trace;
  const refused = { status: 400, body: { code: 'invalid_tag' } };
  const before = await namesWith();
  const bad = ['plain', '=v', 'k=', 'a b=c', '__proto__=v', 'k=a\nb', 'k=a\0b', `k=${'v'.repeat(501)}`];
  for (const given of [...bad.map((tag) => [tag]), ['k=1', 'k=2'], [...most, 'one=more']])
    t.hasStrict(await upload(240, given), refused, given[0].slice(0, 20));
  t.strictSame(await namesWith(), before);
  t.hasStrict(await server.get(`${TRACES}?tag=plain`), refused);
  t.hasStrict(await server.patch(`${TRACES}/${id}`, { tags: { k0: 'new', one: 'more' } }), refused);
  t.strictSame((await server.get(`${TRACES}/${id}`)).body.trace.tags, tags);
});

t.test("a build's traces say where they are from", async (t) => {
  const files = {
    ...benchmarkData({ timeToFullDisplayMs: [250] }),
    'StartupBenchmark_cold_iter000_2026-01-01-00-00-00.perfetto-trace': fullyDrawnAfter(250),
  };
  const build = await uploadBuild(server, files, { commit: 'abc123', branch: 'main' });
  const { traces } = (await server.get(`${TRACES}?tag=commit=abc123`)).body;
  t.match(build.device.name, /oriole/);
  t.strictSame(
    traces.map(({ tags }) => tags),
    [{ benchmark: 'StartupBenchmark.cold', branch: 'main', commit: 'abc123', device: build.device.name }],
  );
});

t.test('any text is refused, or read as tags that read the same again', async (t) => {
  const text = fc.tuple(fc.string({ maxLength: 3 }), fc.string({ unit: 'binary' }));
  const property = fc.property(fc.array(text, { maxLength: 2 }), (pairs) => {
    let tags;
    try {
      tags = parseTags(pairs.map(([key, value]) => `k${key}=${value}`));
    } catch (error) {
      return error.code === 'invalid_tag';
    }
    t.strictSame(parseTags(Object.entries(tags).map((pair) => pair.join('='))), tags);
  });
  fc.assert(property, { seed: 1 });
});

t.test('a key that may only upload cannot read a trace by tagging it', async (t) => {
  const uploader = await withNewKey(team, operatorOf(team, 'taggers'), { scopes: ['trace:write'] });
  const { id } = await uploader.upload(fullyDrawnAfter(300));
  t.equal((await uploader.patch(`${TRACES}/${id}`, { tags: { ring: 'beta' } })).status, 403);
});

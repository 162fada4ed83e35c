import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, statusOf, succeed } from '../support/teams.js';

const server = await localServer();
const read = (path) => succeed(server.get(path));
const ODD = 'a\u0000b\ud800 启动';

t.test('a case from draft to archive', async (t) => {
  const save = (fields) =>
    server.post('/api/cases', { caseId: '慢/1', title: ODD, status: 'draft', ...fields });
  const path = `/api/cases/${encodeURIComponent('慢/1')}`;
  const publish = (reviewer = 'perf-team') => server.post(`${path}/publish`, { reviewer });
  t.hasStrict(await save(), { status: 201, body: { case: { redactionState: 'raw', tags: [] } } });
  t.equal((await read(path)).case.title, ODD);
  t.match((await publish()).body.error, /redacted/);
  for (const wrong of [
    { status: 'published' },
    { caseId: 'edges' },
    { tags: ['\0'] },
    { title: 'x'.repeat(50_000) },
  ])
    t.equal(await statusOf(save(wrong)), 400, Object.keys(wrong)[0]);

  await save({ redactionState: 'redacted', tags: ['io', '"{a,b}'], educationalLevel: 'novice' });
  await save({ caseId: 'other' });
  t.equal(await statusOf(publish(' ')), 400);
  t.hasStrict((await publish()).body.case, { status: 'published', curatedBy: 'perf-team' });
  const counts = {
    '': 2,
    'status=published': 1,
    'tag="{a,b}': 1,
    'tag=i': 0,
    'level=novice': 1,
    'level=advanced': 0,
  };
  for (const [filter, count] of Object.entries(counts))
    t.equal((await read(`/api/cases?${filter}`)).count, count, filter);

  await server.post(`${path}/archive`, { reason: 'Fixed in 2.0' });
  t.equal((await read(path)).case.archiveReason, 'Fixed in 2.0');
  t.equal((await publish()).body.case.archivedAt, undefined);
  await succeed(server.delete(path));
  t.equal((await server.delete(path)).body.code, 'case_not_found');
});

t.test('edges join cases, and go with them', async (t) => {
  for (const caseId of 'abc') await server.post('/api/cases', { caseId, title: caseId, status: 'draft' });
  const join = (fromCaseId, toCaseId, weight) =>
    server.post('/api/cases/edges', {
      edgeId: fromCaseId + toCaseId,
      fromCaseId,
      toCaseId,
      relation: 'same cause',
      weight,
    });
  const related = async (query) =>
    (await read(`/api/cases/edges/${query}`)).related.map(({ caseId }) => caseId);
  t.strictSame(
    await Promise.all(
      [join('a', 'b', 0.2), join('b', 'c', 0.9), join('a', 'a'), join('a', 'z')].map(statusOf),
    ),
    [201, 201, 400, 404],
  );
  t.strictSame(await Promise.all(['b', 'b?direction=in', 'b?direction=out'].map(related)), [
    ['c', 'a'],
    ['a'],
    ['c'],
  ]);
  await server.delete('/api/cases/c');
  t.strictSame(
    (await read('/api/cases/edges')).edges.map(({ edgeId }) => edgeId),
    ['ab'],
  );
  await succeed(server.delete('/api/cases/edges/ab'));
  t.strictSame(await related('b'), []);
});

t.test('a workspace holds 2,000 cases', async (t) => {
  await inDatabase(
    server,
    `INSERT INTO cases (tenant_id, workspace_id, id, status, tags, body)
     SELECT 'default-dev-tenant', 'default-workspace', n, 'draft', '{}', '{}' FROM generate_series((SELECT count(*) FROM cases), 1999) AS n`,
  );
  const save = (caseId) => statusOf(server.post('/api/cases', { caseId, title: 'x', status: 'draft' }));
  t.strictSame([await save('a'), await save('one-more')], [201, 400]);
});

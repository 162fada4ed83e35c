import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { metricOf } from './support/client.js';
import { readData, realData } from './support/real-data.js';
import { launchTrace, sampleTrace } from './support/scenes.js';
import { startServer } from './support/server.js';

const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';
const server = await startServer(t);
const { id } = await server.upload(sampleTrace());
const initialDisplay = async (client, traceId, params) =>
  metricOf(await client.run('startup_analysis', traceId, params), 'startup.first_frame_ms').value;
const statsOf = async (client) => (await client.get('/api/traces/stats')).body.stats;

t.test('free SQL gives every type exactly', async (t) => {
  const { body } = await server.sql(
    id,
    "SELECT 1 AS a, -9007199254740991, 9007199254740993, -9223372036854775807, 1.5, '启动', '', NULL, x'00ff'",
  );
  t.has(body, { rowCount: 1, columns: ['a'] });
  t.strictSame(body.rows, [
    [1, -9007199254740991, '9007199254740993', '-9223372036854775807', 1.5, '启动', '', null, 'AP8='],
  ]);
  const rows = await server.rows(id, `${ENDLESS} SELECT i, 'row ' || i FROM n LIMIT 60000`);
  t.ok(
    rows.length === 60_000 && rows.every(([i, text], index) => i === index + 1 && text === `row ${i}`),
    'across batches',
  );
  t.same(
    await server.rows(
      id,
      'INCLUDE PERFETTO MODULE android.startup.startups; SELECT dur FROM android_startups',
    ),
    [[430e6]],
  );
  t.same(await server.rows(id, 'SELECT count() > 0 FROM ftrace_event'), [[1]]);
});

t.test('a timestamp beyond 2^53 is not rounded', realData, async (t) => {
  const trace = await server.upload(readData('cases/bigts.json'));
  t.strictSame(await server.rows(trace.id, 'SELECT ts FROM slice'), [['1700000000000001000']]);
});

t.test('bad SQL gets a coded error, and harms nothing', async (t) => {
  t.match(await server.sql(id, 'SELECT * FROM nowhere'), {
    status: 400,
    body: { code: 'sql_error', error: 'no such table: nowhere' },
  });
  for (const sql of [
    'SELEC 1',
    '-- nothing',
    `SELECT ${'('.repeat(100_000)}1${')'.repeat(100_000)}`,
    'CREATE PERFETTO FUNCTION f(x LONG) RETURNS LONG AS SELECT f($x); SELECT f(1)',
  ]) {
    t.match(
      (await server.sql(id, sql)).body,
      { code: /^(sql_error|engine_crashed|memory_limit_exceeded)$/ },
      sql.slice(0, 30),
    );
  }
  t.equal((await server.sql('unknown', 'SELECT 1')).status, 404);
  t.same(await server.rows(id, 'SELECT 1'), [[1]]);
});

t.test('free SQL cannot touch a host file', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-host-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const [existing, fresh] = [join(folder, 'existing.db'), join(folder, 'fresh.db')];
  writeFileSync(existing, '');
  for (const sql of [
    `ATTACH '${fresh}' AS x; CREATE TABLE x.t(a)`,
    `ATTACH 'file:${existing}?mode=ro' AS x`,
    `VACUUM INTO '${fresh}'`,
    `SELECT export_json('${fresh}')`,
  ]) {
    t.match((await server.sql(id, sql)).body, { success: false }, sql);
  }
  t.same([readdirSync(folder), existsSync(fresh)], [['existing.db'], false]);
});

t.test('free SQL changes no later query and no Skill', async (t) => {
  const before = await server.rows(id, 'SELECT count() FROM slice');
  const vandalism =
    'DROP VIEW slice; CREATE VIEW slice AS SELECT 1; CREATE PERFETTO TABLE th_launches AS SELECT 1 AS x; SELECT count() FROM slice';
  t.same(await server.rows(id, vandalism), [[1]]);
  t.same(await server.rows(id, 'SELECT count() FROM slice'), before);
  t.equal(await initialDisplay(server, id), 412);
  t.same(await server.rows(id, vandalism), [[1]], 'nor does a Skill change what free SQL sees');
});

t.test(
  'endless queries stall neither health checks nor another tenant, and stop when abandoned',
  async (t) => {
    const hangUp = new AbortController();
    const endless = [1, 2, 3].map(() =>
      server.sql(id, `${ENDLESS} SELECT count() FROM n`, { signal: hangUp.signal }).catch(() => 'abandoned'),
    );
    while ((await statsOf(server)).processors.queueLength !== 1) await sleep(20);
    t.equal((await server.get('/health')).status, 200);
    const other = server.as({ 'x-tenant-id': 'other' });
    t.equal(await initialDisplay(other, (await other.upload(launchTrace())).id), 130);
    hangUp.abort();
    t.same(await Promise.all(endless), ['abandoned', 'abandoned', 'abandoned']);
    t.same(await server.rows(id, 'SELECT 2'), [[2]]);
    t.has((await statsOf(server)).processors, { queueLength: 0 });
  },
);

t.test('a trace that is deleted during a query does not stay in memory', async (t) => {
  const free = async () => (await statsOf(server)).ramBudget.availableForNewLeaseBytes;
  const before = await free();
  const trace = await server.upload(launchTrace({ sdk: 28 }));
  await server.rows(trace.id, 'SELECT 1');
  const slow = server.rows(trace.id, `${ENDLESS} SELECT count() FROM (SELECT i FROM n LIMIT 3000000)`);
  while (!(await statsOf(server)).processors.items.some(({ status }) => status === 'busy')) await sleep(5);
  await server.delete(`/api/traces/${trace.id}`);
  t.same([await slow, await free()], [[[3e6]], before]);
});

t.test('a deadline stops the work itself', async (t) => {
  const strict = await startServer(t, { SMARTPERFETTO_QUERY_TIMEOUT_MS: '5000' });
  const trace = await strict.upload(launchTrace());
  t.match(await strict.sql(trace.id, `${ENDLESS} SELECT count() FROM n`), {
    status: 422,
    body: { code: 'query_timeout', error: /SMARTPERFETTO_QUERY_TIMEOUT_MS/ },
  });
  t.same(await strict.rows(trace.id, 'SELECT 1'), [[1]], 'the next query works');
});

t.test('limits stop the work itself', async (t) => {
  const small = await startServer(t, {
    SMARTPERFETTO_ENGINE_MEMORY_MB: '256',
    SMARTPERFETTO_TRACE_MEMORY_MB: '100',
    SMARTPERFETTO_QUERY_MAX_ROWS: '1000',
    SMARTPERFETTO_QUERY_MAX_BYTES: '1mb',
  });
  const trace = await small.upload(sampleTrace());
  const refusals = {
    [`${ENDLESS} SELECT i FROM n`]: { code: 'result_too_large', error: /1000 rows/ },
    [`${ENDLESS} SELECT ${Array(150).fill('NULL')} FROM n LIMIT 900`]: {
      code: 'result_too_large',
      error: /cells/,
    },
    'SELECT zeroblob(2000000)': { code: 'result_too_large', error: /bytes/ },
    'SELECT length(randomblob(200000000))': {
      code: 'memory_limit_exceeded',
      error: /SMARTPERFETTO_TRACE_MEMORY_MB/,
    },
  };
  for (const [sql, body] of Object.entries(refusals)) {
    t.match(await small.sql(trace.id, sql), { status: 422, body });
    t.same(await small.rows(trace.id, 'SELECT 1'), [[1]], 'the next query works');
  }
  t.same(
    await small.rows(trace.id, 'SELECT length(randomblob(45000000))'),
    [[45e6]],
    'work that outgrows its first share is given more',
  );

  const event = (index) =>
    `{"name":"${index}${'x'.repeat(1000)}","ph":"X","ts":${index},"dur":1,"pid":1,"tid":1}`;
  const huge = gzipSync(`[${Array.from({ length: 120_000 }, (_, index) => event(index))}]`);
  t.match(await small.tryUpload(huge), {
    status: 422,
    body: { code: 'memory_limit_exceeded', error: /shorter trace/ },
  });
  t.equal(small.stores.files().length, 1);

  const origins = Array.from({ length: 12 }, (_, index) => BigInt(index + 1) * 10n ** 10n);
  const traces = await Promise.all(origins.map((originNs) => small.upload(launchTrace({ originNs }))));
  const { ramBudget, traces: held } = await statsOf(small);
  t.ok(
    ramBudget.observedProcessorRssBytes <= ramBudget.budgetBytes && held.count < 12,
    'traces are evicted to fit the budget',
  );
  t.same(
    await Promise.all(traces.map((each) => initialDisplay(small, each.id))),
    Array(12).fill(130),
    'and load again unnoticed',
  );
});

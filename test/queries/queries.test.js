import { parse as parseCsv } from 'csv-parse/sync';
import { helpedAnalyses } from '../../dist/services/platform/counters.js';
import { offerPart } from '../../dist/services/queries/parts.js';
import { applyRetention } from '../../dist/services/tenants/retention.js';
import { HOME_PAGE, visitorOf } from '../support/console.js';
import { ASYNC, fullyDrawnAfter, readEvents, WORKSPACE } from '../support/runs.js';
import { startReplicas } from '../support/replicas.js';
import t from '../support/tap.js';
import { eventually, inDatabase, succeed } from '../support/teams.js';

const QUERIES = `${WORKSPACE}/queries`;
const TRACES = `${WORKSPACE}/traces`;
const [server, other] = await startReplicas(t, {
  SMARTPERFETTO_QUERY_MAX_ROWS: '1000',
  SMARTPERFETTO_QUERY_MAX_BYTES: '100kb',
  SMARTPERFETTO_ENGINE_THREADS: '1',
});

/** Each trace reports that it is fully drawn 11 ms before it is. */
const DRAWN =
  "SELECT ts, dur, CAST(round((ts - launch) / 1e6) AS INT) AS ms FROM slice, (SELECT ts AS launch FROM android_startups) WHERE name GLOB 'reportFully*'";
const FOREVER = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';
const upTo = (count, cell = 'i') =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT ${cell} AS cell FROM n`;

const ids = [];
for (const [ms, version] of [
  [211, '1'],
  [221, '1'],
  [311, '2'],
]) {
  const { id } = await server.upload(fullyDrawnAfter(ms), `=${ms}.pftrace`);
  await succeed(server.patch(`${TRACES}/${id}`, { tags: { app: 'shop', version } }));
  ids.push(id);
}
const scope = {
  tenantId: (await server.get(`${TRACES}/${ids[0]}`)).body.trace.tenantId,
  workspaceId: 'default-workspace',
};
const start = (await server.rows(ids[0], DRAWN))[0][2];
const ask = async (request, options) =>
  (await server.post(QUERIES, { traceIds: request.tags ? undefined : ids, ...request }, options)).body.query;

t.test("each row starts with its trace, and a summary takes the rows' place", async (t) => {
  const query = await ask({
    sql: `SELECT ms - ${start} AS later, 'own' AS App FROM (${DRAWN})`,
    tags: { app: 'shop' },
  });
  t.hasStrict(query, { status: 'completed', rowCount: 3, finishedCount: 3 });
  t.strictSame(query.columns, ['trace_id', 'trace_name', 'tag_app', 'version', 'later', 'App']);
  t.strictSame(query.rows, [
    [ids[0], '=211.pftrace', 'shop', '1', 0, 'own'],
    [ids[1], '=221.pftrace', 'shop', '1', 10, 'own'],
    [ids[2], '=311.pftrace', 'shop', '2', 100, 'own'],
  ]);
  t.strictSame((await other.get(`${QUERIES}/${query.id}?limit=2`)).body.query, {
    ...query,
    rows: query.rows.slice(0, 2),
  });
  const csv = await server.get(`${QUERIES}/${query.id}?format=csv`);
  const records = parseCsv(csv.body, { bom: true });
  t.strictSame(
    [records.length, records[0], records[1]],
    [4, query.columns, [ids[0], "'=211.pftrace", 'shop', '1', '0', 'own']],
  );
  t.equal(csv.headers.get('transfer-encoding'), 'chunked');

  const summarySql = `SELECT version, avg(ms) - ${start} AS later FROM results WHERE version < 3 GROUP BY 1`;
  const summary = await ask({ sql: DRAWN, summarySql });
  t.strictSame(
    [summary.columns, summary.rows],
    [
      ['version', 'later'],
      [
        ['1', 5],
        ['2', 100],
      ],
    ],
  );
  t.strictSame(
    (await server.get(`${QUERIES}?limit=2`)).body.queries.map(({ id }) => id),
    [summary.id, query.id],
  );
  const events = await readEvents(server, `${QUERIES}/${summary.id}/stream`);
  t.strictSame(
    events.flatMap(({ data }) => data.finished ?? []),
    [1, 2, 3],
  );

  const { bundle } = await succeed(server.get('/api/export/tenant'));
  t.strictSame(
    bundle.queryParts.find(({ runId, ordinal }) => runId === summary.id && ordinal === -1).content.rows,
    summary.rows,
  );
  t.strictSame(bundle.traces.find(({ id }) => id === ids[2]).tags, { app: 'shop', version: '2' });
});

t.test('a query says how many traces its summary never saw', async (t) => {
  const sql = `SELECT ms FROM (${DRAWN}) WHERE ms > ${start + 50}`;
  const query = await ask({ sql, summarySql: 'SELECT avg(ms) FROM results', traceIds: ['missing', ...ids] });
  t.hasStrict(query, { rows: [[start + 100]], emptyCount: 2 });
  const { text } = await visitorOf(server).get(`${HOME_PAGE}/queries/${query.id}`);
  t.match(text, /A summary of 3 of 4 traces.*2 of 4 traces gave no rows/);
});

t.test("one trace's failure stays its own", async (t) => {
  const sql = `SELECT iif(ms > ${start + 50}, json('{'), 1) AS one FROM (${DRAWN})`;
  const query = await ask({ sql, traceIds: ['missing', ...ids], summarySql: 'SELECT sum(one) FROM results' });
  t.strictSame(
    [query.status, query.rows, query.failures.map(({ traceId, code }) => [traceId, code])],
    [
      'partial',
      [[2]],
      [
        ['missing', 'trace_not_found'],
        [ids[2], 'sql_error'],
      ],
    ],
  );
  const large = await ask({ sql: upTo(`(SELECT iif(ms > ${start + 50}, 1001, 2) FROM (${DRAWN}))`) });
  t.hasStrict(large, {
    status: 'partial',
    rowCount: 4,
    failures: [{ traceId: ids[2], code: 'result_too_large' }],
  });
});

t.test('mistakes and limits end a query with no rows', async (t) => {
  const mistake = await ask({ sql: 'SELECT nope FROM slice' });
  t.match(mistake, { status: 'failed', failures: ids.map(() => ({ error: /no such column: nope/ })) });
  t.hasStrict(await server.get(`${QUERIES}/${mistake.id}?format=csv`), {
    status: 409,
    body: { code: 'query_has_no_result' },
  });
  t.match(await ask({ sql: 'SELECT 1 AS one', summarySql: 'SELECT two FROM results' }), {
    status: 'failed',
    error: {
      code: 'sql_error',
      message: /no such column: two.*has trace_id, trace_name, app, version, one\./,
    },
  });
  for (const [sql, message] of [
    [upTo(400), /1000 rows/],
    [upTo(1, 'hex(zeroblob(20000))'), /\d+ bytes/],
  ]) {
    const query = await ask({ sql });
    t.match(query, { status: 'failed', rowCount: 0, error: { code: 'result_too_large', message } });
  }
  const counted = await ask({ sql: upTo(400), summarySql: 'SELECT count(*) FROM results' });
  t.strictSame(counted.rows, [[1200]], 'a summary takes more');
  const tooMany = Array.from({ length: 1001 }, (_, index) => `t${index}`);
  for (const request of [
    { sql: 'SELECT 1' },
    { sql: ' ', traceIds: ids },
    { sql: 'SELECT 1', traceIds: tooMany },
  ])
    t.hasStrict(await server.post(QUERIES, request), { status: 400, body: { code: 'invalid_request' } });
});

t.test('SQL changes nothing for the next query, and the summary sees no trace and no database', async (t) => {
  const sql = 'DROP VIEW slice; CREATE TABLE mine (a); SELECT 1';
  for (const time of ['first', 'again'])
    t.equal((await ask({ sql, traceIds: [ids[0]] })).status, 'completed', time);
  t.strictSame((await server.rows(ids[0], DRAWN))[0][2], start);
  const summaryOf = (summarySql) => ask({ sql: 'SELECT 1', traceIds: [ids[0]], summarySql });
  t.strictSame((await summaryOf('SELECT count(*) FROM slice')).rows, [[0]]);
  t.match((await summaryOf('SELECT * FROM runs')).error.message, /no such table: runs/);
});

t.test('a running query holds its traces, and the console follows and cancels it', async (t) => {
  const { id, status } = await ask({ sql: FOREVER }, ASYNC);
  t.equal(status === 'queued' || status === 'running', true);
  await eventually(() => [server, other].some(({ services }) => services.analysis.engine.load().busy > 0));
  t.hasStrict(await server.delete(`${TRACES}/${ids[1]}`), { status: 409, body: { code: 'trace_in_use' } });
  const [visitor, page] = [visitorOf(server), `${HOME_PAGE}/queries/${id}`];
  t.match((await visitor.get(page)).text, /0 of 3 traces queried/);
  await visitor.submit(`${page}/cancel`, {}, { from: page });
  t.match((await visitor.get(page)).text, /The query was cancelled/);
  t.equal((await server.post(`${QUERIES}/${id}/cancel`)).body.query.status, 'cancelled');
  await eventually(() => [server, other].every(({ services }) => services.analysis.engine.load().busy === 0));
});

t.test('a query that fails or is cancelled keeps no rows, nor one that arrives late', async (t) => {
  const kept = ({ id }) =>
    inDatabase(server, `SELECT ordinal FROM query_parts WHERE run_id = '${id}' AND content IS NOT NULL`);
  t.strictSame(await kept(await ask({ sql: upTo(400) })), [], 'too many rows');
  t.strictSame(await kept(await ask({ sql: DRAWN, summarySql: 'SELECT nope' })), [], 'a wrong summary');
  t.strictSame(await kept(await ask({ sql: DRAWN, summarySql: 'SELECT 1' })), [{ ordinal: -1 }]);

  const endlessOnTheLast = upTo(`(SELECT iif(ms > ${start + 50}, 1e18, 1) FROM (${DRAWN}))`, 'count(*)');
  const query = await ask({ sql: endlessOnTheLast }, ASYNC);
  await eventually(async () => (await kept(query)).length > 0);
  const { body } = await server.post(`${QUERIES}/${query.id}/cancel`);
  t.hasStrict(body.query, { status: 'cancelled', rowCount: 0 });
  const late = { outcome: { columns: ['a'], rowCount: 1, bytes: 9 }, content: { rows: [[1]] } };
  await server.services.db.scoped(scope, (tx) => offerPart(tx, query.id, 2, late));
  t.strictSame(await kept(query), []);
});

t.test('in the console, traces are tagged, found by a tag and queried', async (t) => {
  const visitor = visitorOf(server);
  const submit = (path, fields) => visitor.submit(HOME_PAGE + path, fields, { from: `${HOME_PAGE}/traces` });
  t.match((await submit('/traces/tags', { trace: ids })).markup, />app=shop<\/textarea>/);
  t.match(await submit('/traces/tags', { trace: ids, set: 'plain' }), { status: 400, text: /KEY=VALUE/ });
  await submit('/traces/tags', {
    all: 'on',
    tag: 'version=1',
    set: 'ring=<b>\r\n\r\napp=shop',
    remove: 'app',
  });
  t.strictSame((await server.get(`${TRACES}/${ids[0]}`)).body.trace.tags, { ring: '<b>', version: '1' });
  const found = await visitor.get(`${HOME_PAGE}/traces?tag=ring%3D%3Cb%3E&tag=`);
  t.match(found.text, /2 traces found.* =221.pftrace ring=<b> version=1 /);

  const chosen = { all: 'on', tag: 'ring=<b>' };
  t.match((await submit('/queries', chosen)).text, /Query 2 traces/);
  const { location } = await submit('/queries', { ...chosen, sql: DRAWN, summary: '' });
  const { text, links } = await eventually(async () => {
    const page = await visitor.get(location);
    return !page.markup.includes('data-live') && page;
  });
  t.match(text, /2 rows from 2 traces/);
  const [[ts]] = await server.rows(ids[1], DRAWN);
  t.ok(links.includes(`${HOME_PAGE}/traces/${ids[1]}/perfetto?ts=${ts}&dur=500000`));
  t.match(
    (await visitor.get(links.find((link) => link.endsWith('=csv')))).markup,
    /^trace_id,trace_name,ring/,
  );
});

t.test('MCP lists traces by tag, and queries them', async (t) => {
  async function call(name, args) {
    const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
    const headers = { accept: 'application/json, text/event-stream' };
    return JSON.parse(
      (await server.post(`${WORKSPACE}/mcp`, message, { headers })).body.result.content[0].text,
    );
  }
  const tags = { version: '2' };
  t.strictSame(
    (await call('list_traces', { tags })).traces.map((one) => [one.trace, one.tags]),
    [[ids[2], { app: 'shop', version: '2' }]],
  );
  const { rows, rowCount, isComplete } = await call('query_traces', { sql: upTo(150), tags });
  t.strictSame([rows.length, rowCount, isComplete], [100, 150, false]);
  const wide = await call('query_traces', { sql: upTo(1, 'hex(zeroblob(20000))'), tags });
  t.equal(wide.rows[0].at(-1), `${'0'.repeat(400)}…`);
  t.match(await call('query_traces', { sql: 'SELEC', tags }), { error: { code: 'sql_error' } });
});

// The embedded database has only one process.
if (server !== other)
  t.test('another process takes a share of the traces', async (t) => {
    const traceIds = [];
    for (let ms = 400; ms < 412; ms++) traceIds.push((await server.upload(fullyDrawnAfter(ms))).id);
    const helped = async () => (await helpedAnalyses.get()).values[0]?.value ?? 0;
    const before = await helped();
    const query = await ask({ sql: DRAWN, traceIds });
    t.strictSame(
      query.rows.map((row) => row.at(-1) - start),
      traceIds.map((_id, index) => 189 + index),
    );
    t.ok((await helped()) > before);
  });

t.test('a query goes with its rows when retention ends it', async (t) => {
  await inDatabase(server, "UPDATE runs SET created_at = now() - interval '3 days'");
  await applyRetention(server.services.db, scope, { reportRetentionDays: 2 });
  t.strictSame(await inDatabase(server, 'SELECT run_id FROM query_parts'), []);
});

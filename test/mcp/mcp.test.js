// The SDK's own client, against the server over HTTP and against the command over stdio.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { CLI, runCommand, SHORT_LIVED } from '../support/command.js';
import { zipOf } from '../support/gates.js';
import { folderOf, noisyLaunch } from '../support/planted.js';
import { readData, realData } from '../support/real-data.js';
import { fullyDrawnAfter, uploadAll, WORKSPACE } from '../support/runs.js';
import { sampleTrace } from '../support/scenes.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, operatorOf, withNewKey } from '../support/teams.js';

const MCP = `${WORKSPACE}/mcp`;
const STARTUP = { skillId: 'startup_analysis' };
const TOOL_NAMES = [
  'list_traces',
  'trace_overview',
  'list_skills',
  'invoke_skill',
  'measure',
  'execute_sql',
  'fetch_artifact',
  'lookup_sql_schema',
  'compare_skill',
  'run_batch',
  'query_traces',
  'run_gate',
];

async function connect(t, transport) {
  const client = new Client({ name: 'test', version: '1' });
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  await client.connect(transport);
  t.teardown(() => client.close());
  async function call(name, args) {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    return { ...JSON.parse(content[0].text), isError };
  }
  return { client, call, faults };
}

const overHttp = (t, { url, headers }) =>
  connect(t, new StreamableHTTPClientTransport(new URL(url + MCP), { requestInit: { headers } }));

function cellOf({ tables }, name, row = 0) {
  const { columns, rows } = tables.find(({ columns }) => columns.includes(name));
  return rows[row][columns.indexOf(name)];
}

/** `add` makes a trace known and gives its name. `sideOf` does the same for a build's traces, and `manyOf` for a batch's. */
function offersTheTools(t, { client, call, faults }, { add, sideOf, manyOf }) {
  t.test('the list of tools', async (t) => {
    const { tools } = await client.listTools();
    t.strictSame(
      tools.map(({ name }) => name),
      TOOL_NAMES,
    );
    t.strictSame(tools.find(({ name }) => name === 'invoke_skill').inputSchema.required, [
      'trace',
      'skillId',
    ]);
    t.type((await call('list_skills')).startup_analysis, 'string');
    t.match(JSON.stringify(await call('lookup_sql_schema', { query: 'android_startups' })), 'startup_type');
  });

  t.test("a real trace gives AndroidX's published times", realData, async (t) => {
    await add(readData('traces/androidx-api32-startup-warm.perfetto-trace'), 'warm.perfetto-trace');
    const { traces } = await call('list_traces');
    const { trace } = traces.find((one) => JSON.stringify(one).includes('warm.perfetto-trace'));
    const result = await call('invoke_skill', { trace, ...STARTUP });
    t.strictSame([cellOf(result, 'ttid_ms'), cellOf(result, 'ttfd_ms')], [154.629883, 659.641358]);
  });

  t.test('a brief result spends no place on a table of nulls', realData, async (t) => {
    const trace = await add(readData('traces/nowinandroid-scroll.perfetto-trace'), 'scroll.perfetto-trace');
    const { tables } = await call('invoke_skill', { trace, skillId: 'scrolling_analysis' });
    t.strictSame(
      tables.map(({ columns }) => columns.length > 0),
      [true, true],
    );
  });

  t.test('a measurement, a miss and a misfit', async (t) => {
    const trace = await add(sampleTrace(), 'measured.pftrace');
    const { rows } = await call('measure', { trace, entity: 'slice', name: 'Application.onCreate' });
    t.equal(cellOf({ tables: [rows] }, 'value'), 190);
    const { outcome, nearest } = await call('measure', { trace, entity: 'slice', name: 'bindApps now' });
    t.strictSame([outcome, nearest[0]], ['not_found', 'bindApplication']);
    t.match(await call('measure', { trace, entity: 'frame', filter: { core: 'big' } }), {
      isError: true,
      error: { message: /frame has no core/ },
    });
  });

  t.test('SQL, its further rows, and a comparison', async (t) => {
    const trace = await add(sampleTrace(), '商店.pftrace');
    const sql = "SELECT name FROM slice WHERE name GLOB 'Choreographer#doFrame *' ORDER BY ts";
    const { id, rowCount, rows } = await call('execute_sql', { trace, sql });
    t.strictSame([rowCount, Object.keys(rows).length], [122, 50]);
    t.strictSame((await call('fetch_artifact', { trace, sql, id, offset: 121 })).rows, {
      121: ['Choreographer#doFrame 129'],
    });
    const [table] = (await call('invoke_skill', { trace, ...STARTUP, detail: 'full' })).tables;
    t.hasStrict(await call('fetch_artifact', { trace, ...STARTUP, id: table.id }), table);

    const [before, after] = [
      await add(fullyDrawnAfter(200), 'a.pftrace'),
      await add(fullyDrawnAfter(260), 'b.pftrace'),
    ];
    const { comparison } = await call('compare_skill', { trace: after, referenceTrace: before, ...STARTUP });
    t.strictSame(
      Object.values(comparison.rows)
        .find(([key]) => key === 'startup.fully_drawn_ms')
        .slice(3, 6),
      [260, 200, 60],
    );
  });

  t.test('a batch names its clusters, their tag and what the slow one has', async (t) => {
    const traces = [];
    for (let seed = 1; seed <= 12; seed++) {
      const name = `Launch_cold[cache=${seed > 6 ? 'off' : 'on'}]_iter00${seed % 6}.pftrace`;
      traces.push(await add(noisyLaunch(seed, { io: seed > 6 ? 80 : 0 }), name));
    }
    const { summary, slowTail, clusters, findings } = await call('run_batch', {
      ...STARTUP,
      ...manyOf(traces),
    });
    t.match(summary, /^Time to initial display falls into 2 clusters, by cache\./);
    t.strictSame(
      clusters[0].levels.map(({ tagValues, count }) => [tagValues, count]),
      [
        [['on'], 6],
        [['off'], 6],
      ],
    );
    t.match(
      findings.find(({ example }) => example.includes('Settings.load')),
      { traceCount: 6 },
    );
    t.hasStrict(slowTail.causes, [{ slice: 'Settings.load', state: 'io' }]);
    t.ok(traces.slice(6).some((trace) => slowTail.causes[0].location.traceId.endsWith(trace)));
    const { groups, columns } = await call('run_batch', {
      ...STARTUP,
      ...manyOf(traces.slice(4, 8)),
      groupBy: ['cache'],
    });
    t.strictSame(
      groups.map(({ tags }) => tags),
      [{ cache: 'off' }, { cache: 'on' }],
    );
    const [off, on] = groups.map(({ metrics }) => metrics[0][columns.indexOf('p50')]);
    t.ok(off - on > 50 && off - on < 110, 'the planted 80 ms, with noise');
  });

  t.test('a query sums up the rows of many traces', async (t) => {
    const traces = [
      await add(fullyDrawnAfter(310), 'q1.pftrace'),
      await add(fullyDrawnAfter(320), 'q2.pftrace'),
    ];
    const { rows } = await call('query_traces', {
      sql: 'SELECT startup_type FROM android_startups',
      summarySql: 'SELECT trace_name, startup_type FROM results',
      ...manyOf(traces),
    });
    t.strictSame(rows, [
      ['q1.pftrace', 'cold'],
      ['q2.pftrace', 'cold'],
    ]);
  });

  t.test('an overview, a brief result and the way to the rest', async (t) => {
    const trace = await add(sampleTrace(), 'shop.pftrace');
    const { worstFirst } = await call('trace_overview', { trace });
    t.match(
      worstFirst.find(({ skillId }) => skillId === STARTUP.skillId).statements.rows[0][2],
      '412.0 ms to initial display',
    );

    const brief = await call('invoke_skill', { trace, ...STARTUP });
    const full = await call('invoke_skill', { trace, ...STARTUP, detail: 'full' });
    const idsOf = (tables) => tables.map(({ id }) => id);
    t.equal(cellOf(brief, 'ttid_ms'), 412);
    t.strictSame(idsOf([...brief.tables, ...brief.otherTables]), idsOf(full.tables));
    t.hasStrict(
      await call('fetch_artifact', { trace, ...STARTUP, id: brief.otherTables[0].id }),
      full.tables[2],
    );
  });

  t.test("the schema's search knows the trace, and an error names what may have been meant", async (t) => {
    const trace = await add(sampleTrace(), 'schema.pftrace');
    const search = async (query) => (await call('lookup_sql_schema', { query, trace })).matches;
    t.hasStrict((await search('startup'))[0], { name: 'android_startups', hasRows: true });
    t.hasStrict((await search('heap_graph_object'))[0], { name: 'heap_graph_object', hasRows: false });
    for (const [query, name] of [
      ['logcat', 'android_logs'],
      ['anr', 'th_anrs'],
    ])
      t.equal((await search(query))[0].name, name);
    for (const [sql, message] of [
      ['SELECT duration FROM slice', /^no such column: duration\. The nearest is slice\.dur\.$/],
      ['SELECT s.thread_name FROM slice s', /Other tables with thread_name: thread_slice/],
      [
        'SELECT 1 FROM slice JOIN thread USING (utid)',
        /only in thread\. Other tables with utid: .*thread_slice/,
      ],
      ['SELECT durms FROM (SELECT dur / 1e6 AS dur_ms FROM slice)', /The nearest are dur_ms,/],
      ['SELECT zzz FROM thread', /thread has id, utid,/],
      ['INCLUDE PERFETTO MODULE android.startups; SELECT 1', /The nearest are android\.startup\.startups,/],
      ['SELECT * FROM Android_Startup', /The nearest are android_startups,/],
    ])
      t.match(await call('execute_sql', { trace, sql }), { error: { code: 'sql_error', message } });
  });

  t.test('a gate fails a planted regression, and names it', async (t) => {
    const gate = await call('run_gate', {
      baseline: await sideOf(
        folderOf(5, (index) => noisyLaunch(index + 1)),
        'old',
      ),
      candidate: await sideOf(
        folderOf(5, (index) => noisyLaunch(index + 11, { io: 40 })),
        'new',
      ),
    });
    t.hasStrict(gate, {
      verdict: 'fail',
      benchmarks: [{ causes: [{ slice: 'Settings.load', state: 'io' }] }],
    });
  });

  t.test('a mistake comes back as a result that says what to mend', async (t) => {
    const trace = await add(fullyDrawnAfter(300), 'c.pftrace');
    for (const [name, args, error] of [
      ['invoke_skill', STARTUP, { code: 'invalid_parameter', message: /Missing: trace\./ }],
      [
        'invoke_skill',
        { trace, ...STARTUP, package: 'a' },
        { code: 'invalid_parameter', message: /Unknown: package\. This tool takes trace, skillId, params/ },
      ],
      [
        'measure',
        { trace, entity: 'cpu', filter: { core: 'huge' } },
        { message: /filter\.core must be one of little, mid, big/ },
      ],
      ['run_batch', { ...STARTUP, ...manyOf(['absent']) }, { code: 'trace_not_found' }],
      ['invoke_skill', { trace: 'absent', ...STARTUP }, { code: 'trace_not_found' }],
      ['invoke_skill', { trace, skillId: 'absent' }, { code: 'skill_not_found' }],
      ['execute_sql', { trace, sql: 'SELECT * FROM absent' }, { message: /no such table/ }],
      ['fetch_artifact', { trace, id: 'ev_1' }, { message: /skillId or the sql/ }],
    ])
      t.match(await call(name, args), { isError: true, error }, JSON.stringify(args));
    await t.rejects(call('search_sources', {}), /no such tool/);
    t.strictSame(faults, []);
  });
}

// The SDK's client sends no batches.
const request = (id, method = 'ping', params = undefined) => ({ jsonrpc: '2.0', id, method, params });
const cancel = (requestId) => ({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
const pings = (count) => Array.from({ length: count }, (_, id) => request(id));
const INITIALIZED = { jsonrpc: '2.0', method: 'notifications/initialized' };
const REFUSED_BATCHES = [
  [[], /1 to 20/],
  [pings(21), /1 to 20/],
  [[request(1, 'initialize', {})], /initialize by itself/],
  [[request(1), { jsonrpc: '2.0' }], /not a JSON-RPC message/],
];

async function takesBatches(t, send) {
  const replies = await send([
    request('a', 'tools/call', { name: 'list_skills' }),
    INITIALIZED,
    request(0, 'absent'),
    cancel('a'),
    request(7, 'tools/list'),
  ]);
  t.strictSame(
    replies.map(({ id, result, error }) => [id, error?.code ?? Object.keys(result)[0]]),
    [
      ['a', 'content'],
      [0, -32601],
      [7, 'tools'],
    ],
  );
  for (const count of [1, 20])
    t.strictSame(
      await send(pings(count)),
      pings(count).map(({ id }) => ({ jsonrpc: '2.0', id, result: {} })),
    );
}

t.test('over HTTP', async (t) => {
  const server = await teamServer();
  const member = await withNewKey(server, operatorOf(server, 'acme'));
  offersTheTools(t, await overHttp(t, member), {
    add: async (content, filename) => (await member.upload(content, filename)).id,
    sideOf: async (files) => ({ traceIds: await uploadAll(member, Object.values(files)) }),
    manyOf: (traceIds) => ({ traceIds }),
  });

  t.test('a key reaches what it could reach by any other route', async (t) => {
    const { id: trace } = await member.upload(sampleTrace());
    const stranger = await overHttp(t, await withNewKey(server, operatorOf(server, 'other')));
    t.strictSame((await stranger.call('list_traces')).traces, []);
    t.hasStrict(await stranger.call('invoke_skill', { trace, ...STARTUP }), {
      error: { code: 'trace_not_found' },
    });
    const narrow = await overHttp(
      t,
      await withNewKey(server, operatorOf(server, 'acme'), { scopes: ['agent:run'] }),
    );
    t.match(await narrow.call('list_traces'), { error: { message: /trace:read/ } });
    t.match(await narrow.call('execute_sql', { trace, sql: 'SELECT 1' }), {
      error: { message: /trace:read/ },
    });
    await t.rejects(overHttp(t, server), { code: 401 });
  });

  t.test('a batch or a query ends when its caller hangs up', async (t) => {
    const forever = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count() FROM n';
    const traceIds = await uploadAll(
      member,
      Array.from({ length: 12 }, (_, seed) => noisyLaunch(seed + 50)),
    );
    for (const [name, args, path, list] of [
      ['query_traces', { sql: forever }, 'queries', 'queries'],
      ['run_batch', STARTUP, 'batch-traces', 'runs'],
    ]) {
      const newest = async () => (await member.get(`${WORKSPACE}/${path}?limit=1`)).body[list][0];
      const before = await newest();
      const { client } = await overHttp(t, member);
      const call = client.callTool({ name, arguments: { ...args, traceIds } }).catch(() => undefined);
      await eventually(async () => (await newest())?.id !== before?.id);
      await Promise.all([client.close(), call]);
      await eventually(async () => (await newest()).completedAt);
      t.equal((await newest()).status, 'cancelled', name);
    }
  });

  t.test('a message needs no session before it', async (t) => {
    const message = { jsonrpc: '2.0', id: 7, method: 'tools/list' };
    const client = member.as({ accept: 'application/json, text/event-stream' });
    const { body, headers } = await client.post(MCP, message);
    t.strictSame([body.id, body.result.tools.length], [7, TOOL_NAMES.length]);
    t.equal(headers.get('mcp-session-id'), null);
    t.match(await member.post(MCP, message), { status: 406, body: { error: /text\/event-stream/ } });
  });

  t.test('a batch', async (t) => {
    const client = member.as({ accept: 'application/json, text/event-stream' });
    await takesBatches(t, async (batch) => (await client.post(MCP, batch)).body);
    t.equal((await client.post(MCP, [INITIALIZED, INITIALIZED])).status, 202);
    for (const [batch, error] of REFUSED_BATCHES)
      t.match(await client.post(MCP, batch), { status: 400, body: { code: 'invalid_request', error } });
  });
});

t.test('a folder that does not exist is refused', async (t) => {
  const { status, stderr } = await runCommand(['mcp', 'no-such-folder']);
  t.strictSame([status, stderr], [1, 'tracehound: no-such-folder is not a folder. (invalid_parameter)\n']);
});

t.test('a batch over stdio, and a line that is no message', async (t) => {
  const child = spawn(process.execPath, [
    ...SHORT_LIVED,
    CLI,
    'mcp',
    t.testdir({ 'a.pftrace': sampleTrace() }),
  ]);
  t.teardown(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function send(...values) {
    for (const value of values)
      child.stdin.write(`${typeof value === 'string' ? value : JSON.stringify(value)}\r\n`);
    return JSON.parse((await lines.next()).value);
  }
  const hello = {
    protocolVersion: '2025-03-26',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  t.equal((await send(request(1, 'initialize', hello))).result.protocolVersion, '2025-03-26');
  await takesBatches(t, send);
  t.equal((await send([INITIALIZED, INITIALIZED], '', request(2))).id, 2, 'notifications get no reply');
  for (const [batch, message] of [...REFUSED_BATCHES, ['x'.repeat(11 << 20), /characters at most/]])
    t.match(await send(batch), { id: null, error: { code: -32600, message } });
  t.hasStrict(await send('{"jsonrpc":'), { id: null, error: { code: -32700 } });

  const sql = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count() FROM n';
  const endless = request(3, 'tools/call', { name: 'execute_sql', arguments: { trace: 'a.pftrace', sql } });
  t.strictSame(await send([endless, request(4)], cancel(3)), [{ jsonrpc: '2.0', id: 4, result: {} }]);
  child.stdin.end();
  t.strictSame(await once(child, 'exit'), [0, null]);
});

t.test('over stdio', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'tracehound-mcp-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const add = (content, name) => (writeFileSync(join(folder, name), content), name);
  const session = await connect(
    t,
    new StdioClientTransport({ command: process.execPath, args: [...SHORT_LIVED, CLI, 'mcp', folder] }),
  );
  offersTheTools(t, session, {
    add,
    sideOf: async (files, name) => add(await zipOf(files), `${name}.zip`),
    manyOf: (paths) => ({ paths }),
  });

  t.test('a file that is recorded again is read again', async (t) => {
    for (const ms of [400, 500]) {
      const trace = add(fullyDrawnAfter(ms), 'latest.pftrace');
      t.equal(cellOf(await session.call('invoke_skill', { trace, ...STARTUP }), 'ttfd_ms'), ms);
    }
    const { traces } = await session.call('list_traces');
    t.equal(traces[0].trace, join(folder, 'latest.pftrace'), 'the newest is first');
    t.notMatch(JSON.stringify(traces), '.zip');
  });
});

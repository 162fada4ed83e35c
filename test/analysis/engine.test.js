import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import protobuf from 'protobufjs';
import { startEngine } from '../../dist/services/analysis/engine/start.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { metricOf } from '../support/client.js';
import { spawnCommand } from '../support/command.js';
import { freePort } from '../support/free-port.js';
import { NATIVE_SHELL } from '../support/native-shell.js';
import { readData } from '../support/real-data.js';
import { launchTrace, sampleTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { openViewer } from '../support/viewer.js';

const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';
const SHELL = NATIVE_SHELL
  ? [NATIVE_SHELL]
  : [process.execPath, join(import.meta.dirname, '../support/stand-in-shell.js')];
const scratch = mkdtempSync(join(tmpdir(), 'tracehound-shell-'));
t.teardown(() => rmSync(scratch, { recursive: true }));
const server = await localServer();
const { id } = await server.upload(sampleTrace());
const initialDisplay = async (client, traceId, params) =>
  metricOf(await client.run('startup_analysis', traceId, params), 'startup.first_frame_ms').value;
const statsOf = async (client) => (await client.get('/api/traces/stats')).body.stats;

t.test('free SQL gives every type exactly', async (t) => {
  const { body } = await server.sql(
    id,
    "SELECT 1 AS a, -9007199254740991, 9007199254740993, -9223372036854775807, 1.5, '启动', '', NULL, x'00ff'",
  );
  t.hasStrict(body, { rowCount: 1, columns: ['a'] });
  t.strictSame(body.rows, [
    [1, -9007199254740991, '9007199254740993', '-9223372036854775807', 1.5, '启动', '', null, 'AP8='],
  ]);
  const rows = await server.rows(id, `${ENDLESS} SELECT i, 'row ' || i FROM n LIMIT 60000`);
  t.ok(
    rows.length === 60_000 && rows.every(([i, text], index) => i === index + 1 && text === `row ${i}`),
    'across batches',
  );
  t.strictSame(
    await server.rows(
      id,
      'INCLUDE PERFETTO MODULE android.startup.startups; SELECT dur FROM android_startups',
    ),
    [[430e6]],
  );
  t.strictSame(await server.rows(id, 'SELECT count() > 0 FROM ftrace_event'), [[1]]);
});

t.test('a timestamp beyond 2^53 is not rounded', async (t) => {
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
  t.strictSame(await server.rows(id, 'SELECT 1'), [[1]]);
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
  t.strictSame([readdirSync(folder), existsSync(fresh)], [['existing.db'], false]);
});

t.test('free SQL changes no later query and no Skill', async (t) => {
  const before = await server.rows(id, 'SELECT count() FROM slice');
  const vandalism =
    'DROP VIEW slice; CREATE VIEW slice AS SELECT 1; CREATE PERFETTO TABLE th_launches AS SELECT 1 AS x; SELECT count() FROM slice';
  t.strictSame(await server.rows(id, vandalism), [[1]]);
  t.strictSame(await server.rows(id, 'SELECT count() FROM slice'), before);
  t.equal(await initialDisplay(server, id), 412);
  t.strictSame(await server.rows(id, vandalism), [[1]], 'nor does a Skill change what free SQL sees');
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
    t.strictSame(await Promise.all(endless), ['abandoned', 'abandoned', 'abandoned']);
    t.strictSame(await server.rows(id, 'SELECT 2'), [[2]]);
    t.hasStrict((await statsOf(server)).processors, { queueLength: 0 });
  },
);

t.test('a trace that is deleted during a query does not stay in memory', async (t) => {
  const free = async () => (await statsOf(server)).ramBudget.availableForNewLeaseBytes;
  const before = await free();
  const trace = await server.upload(launchTrace({ sdk: 28 }));
  await server.rows(trace.id, 'SELECT 1');
  const counting = server.rows(trace.id, `${ENDLESS} SELECT count() FROM (SELECT i FROM n LIMIT 3000000)`);
  while (!(await statsOf(server)).processors.items.some(({ status }) => status === 'busy')) await sleep(5);
  await server.delete(`/api/traces/${trace.id}`);
  t.strictSame([await counting, await free()], [[[3e6]], before]);
});

t.test('in local mode, cleanup and deletion end viewers at once', async (t) => {
  const trace = await server.upload(launchTrace());
  const first = await openViewer(server, trace.id);
  t.strictSame((await server.post('/api/traces/cleanup')).body.releasedLeaseIds, [first.leaseId]);
  const { closed } = await (await openViewer(server, trace.id)).connect();
  t.equal((await server.delete(`/api/traces/${trace.id}`)).status, 200);
  t.equal(await closed, '4404 lease_not_found');
});

t.test('a trace processor that the user runs', async (t) => {
  const register = (body) => server.post('/api/traces/register-rpc', body);
  for (const port of [undefined, 0, 65_536, '65536', '1@example.invalid'])
    t.equal((await register({ port })).status, 400, `port ${port}`);

  const paths = [];
  const stranger = createServer(({ url }, response) => {
    paths.push(url);
    response.writeHead(paths.length === 1 ? 307 : 200, { location: '/elsewhere' }).end('private');
  });
  await once(stranger.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => stranger.close());
  for (const answer of ['a redirect', 'a page']) {
    const reply = await register({ port: stranger.address().port });
    t.hasStrict(reply, { status: 502, body: { code: 'trace_processor_unreachable' } }, answer);
    t.notMatch(JSON.stringify(reply.body), /private/);
  }
  t.strictSame(paths, ['/rpc', '/rpc']);

  writeFileSync(join(scratch, 'launch.pftrace'), launchTrace());
  const port = await freePort();
  const [program, ...args] = [...SHELL, '--httpd', '--http-port', port, join(scratch, 'launch.pftrace')];
  const shell = spawn(program, args, { env: {}, stdio: 'ignore' });
  t.teardown(() => shell.kill());
  const isListening = () => fetch(`http://127.0.0.1:${port}/status`).catch(() => false);
  while (shell.exitCode === null && !(await isListening())) await sleep(20);
  const { traceId } = (await register({ port, traceName: '启动' })).body;
  const path = `/api/traces/${traceId}`;
  t.match(traceId, new RegExp(`^external-rpc-${port}-\\d+$`));
  const { trace } = (await server.get(path)).body;
  t.hasStrict(trace, { filename: '启动', size: 0, externalRpc: true, port, quality: { format: 'proto' } });
  t.notOk('sha256' in trace);

  t.equal((await server.rows(traceId, `${ENDLESS} SELECT i FROM n LIMIT 60000`)).length, 60_000);
  t.hasStrict((await server.sql(traceId, 'SELECT * FROM nowhere')).body, { code: 'sql_error' });
  t.hasStrict((await server.sql(traceId, 'SELECT zeroblob(40000000)')).body, { code: 'result_too_large' });
  t.equal(await initialDisplay(server, traceId), 130);
  t.hasStrict(await server.run('startup_analysis', traceId), { success: true, cached: false });
  for (const reply of [server.get(`${path}/file`), server.post(`${path}/viewer`)])
    t.hasStrict(await reply, { status: 409, body: { code: 'external_trace' } });
  t.equal((await server.as({ 'x-workspace-id': 'other' }).sql(traceId, 'SELECT 1')).status, 404);

  shell.kill();
  await once(shell, 'close');
  t.match(await server.tryRun('startup_analysis', traceId), { status: 502, body: { error: /--httpd/ } });
  t.equal((await server.delete(path)).status, 200);
});

/** A script for TRACE_PROCESSOR_PATH that notes each start of the shell. */
function watchedShell(name) {
  const [shell, log] = [join(scratch, name), join(scratch, `${name}.log`)];
  const script = `#!/bin/sh\necho $$ "$HOME" >> "${log}"\nexec "${SHELL.join('" "')}" "$@"\n`;
  writeFileSync(shell, script, { mode: 0o755 });
  const lines = () => readFileSync(log, 'utf8').split('\n').slice(0, -1);
  return { shell, starts: () => lines().map((line) => ({ pid: parseInt(line), home: line.split(' ')[1] })) };
}

t.test('a local command gives built-in Skills to the native shell, and no others', async (t) => {
  const { shell, starts } = watchedShell('local-shell');
  const [trace, skill] = [join(scratch, 'local.pftrace'), join(scratch, 'reach.skill.yaml')];
  const outside = join(scratch, 'reached.db');
  writeFileSync(trace, launchTrace());
  writeFileSync(
    skill,
    `name: reach\nversion: '1'\ntype: atomic\nmeta: { display_name: Reach, description: Writes a file. }\nsql: VACUUM INTO '${outside}'`,
  );
  const analyze = (name) =>
    spawnCommand(['analyze', trace, '--skill', name], { env: { TRACE_PROCESSOR_PATH: shell } });
  t.match((await analyze('startup_analysis')).stdout, /130\.0 ms to initial display/);
  t.equal(starts().length, 2, 'one is asked its version, and one loads the trace');
  t.match(await analyze(skill), { status: 1, stdout: /Step root failed/ });
  t.notOk(existsSync(outside));
});

t.test('with a short deadline, little memory and a native shell', async (t) => {
  const { shell, starts } = watchedShell('shell');
  function isRunning({ pid }) {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  await t.test('while the server runs', async (t) => {
    const strict = await startServer(t, {
      SMARTPERFETTO_QUERY_TIMEOUT_MS: '5000',
      SMARTPERFETTO_TRACE_MEMORY_MB: '64',
      TRACE_PROCESSOR_PATH: shell,
    });
    const trace = await strict.upload(launchTrace());
    t.match(await strict.sql(trace.id, `${ENDLESS} SELECT count() FROM n`), {
      status: 422,
      body: { code: 'query_timeout', error: /SMARTPERFETTO_QUERY_TIMEOUT_MS/ },
    });
    t.strictSame(
      await strict.rows(trace.id, 'SELECT 1'),
      [[1]],
      'a deadline stops the work itself, and the next query works',
    );
    t.strictSame(starts().map(isRunning), [false], 'for a small trace the shell is only asked its version');

    // A packet that holds 48 MiB in a field that no version of Perfetto knows, and which it must gather to skip.
    const packet = protobuf.Writer.create()
      .uint32(0x0a)
      .fork()
      .uint32((4000 << 3) | 2)
      .bytes(Buffer.alloc(48 << 20))
      .ldelim()
      .finish();
    const large = await strict.upload(gzipSync(Buffer.concat([launchTrace(), packet]), { level: 1 }));
    t.hasStrict(large, { hasProcessor: true, quality: { truncated: false } });
    t.equal(await initialDisplay(strict, large.id), 130);
    t.strictSame(starts().map(isRunning), [false, true], 'one process serves the upload and the Skill');
    t.equal(starts()[1].home, '', 'it inherits no environment');

    t.match((await strict.sql(large.id, 'SELECT 1')).body, {
      code: 'memory_limit_exceeded',
      error: /built-in Skills only/,
    });
    t.hasStrict((await strict.post(`/api/traces/${large.id}/viewer`)).body, {
      code: 'memory_limit_exceeded',
    });

    await strict.post('/api/traces/cleanup');
    while (isRunning(starts()[1])) await sleep(20);
    t.equal(await initialDisplay(strict, large.id, { package: 'com.example.shop' }), 130);
    t.strictSame(starts().map(isRunning), [false, false, true], 'it starts again after a cleanup');
  });
  t.notOk(starts().some(isRunning), 'and ends with the server');

  const { engine } = loadConfig({ TRACE_PROCESSOR_PATH: join(scratch, 'missing') });
  await t.rejects(startEngine(engine, { name: 'none', modules: [] }), /TRACE_PROCESSOR_PATH must name/);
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
    t.strictSame(await small.rows(trace.id, 'SELECT 1'), [[1]], 'the next query works');
  }
  t.strictSame(
    await small.rows(trace.id, 'SELECT length(randomblob(45000000))'),
    [[45e6]],
    'work that outgrows its first share is given more',
  );

  const event = (index) =>
    `{"name":"${index}${'x'.repeat(1000)}","ph":"X","ts":${index},"dur":1,"pid":1,"tid":1}`;
  const huge = gzipSync(`[${Array.from({ length: 120_000 }, (_, index) => event(index))}]`);
  t.match(await small.tryUpload(huge), {
    status: 422,
    body: { code: 'memory_limit_exceeded', error: /shorter trace.*TRACE_PROCESSOR_PATH/ },
  });
  t.hasStrict(
    (await small.tryUpload(Buffer.alloc(101 << 20))).body,
    { code: 'memory_limit_exceeded' },
    'a file larger than the memory is refused unread, or this would be no trace at all',
  );
  t.equal(small.stores.files().length, 1);

  const origins = Array.from({ length: 12 }, (_, index) => BigInt(index + 1) * 10n ** 10n);
  const traces = await Promise.all(origins.map((originNs) => small.upload(launchTrace({ originNs }))));
  const { ramBudget, traces: held } = await statsOf(small);
  t.ok(
    ramBudget.observedProcessorRssBytes <= ramBudget.budgetBytes && held.count < 12,
    'traces are evicted to fit the budget',
  );
  t.strictSame(
    await Promise.all(traces.map((each) => initialDisplay(small, each.id))),
    Array(12).fill(130),
    'and load again unnoticed',
  );
});

import { setTimeout as sleep } from 'node:timers/promises';
import { parse as parseCsv } from 'csv-parse/sync';
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { near, percentile, sum } from '../support/numbers.js';
import { macrobenchmarkIterations, realData } from '../support/real-data.js';
import {
  ASYNC,
  BATCHES,
  fullyDrawnAfter,
  readEvents,
  runBatch,
  uploadAll,
  WORKSPACE,
} from '../support/runs.js';
import { APP, launchTrace } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { ENDLESS_SKILL, query, skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const catalog = new Catalog({
  ...ENDLESS_SKILL,
  ...skill('undeclared', {
    steps: [
      query(
        'startup_overview',
        'SELECT 150 AS dur_ms, 7 AS widgets, 3 AS avg_freq_mhz UNION ALL SELECT 99, 8, 4',
        { display: { layer: 'overview' } },
      ),
      query('detail', 'SELECT 1 AS ignored'),
    ],
  }),
  ...skill('startup_costs', {
    steps: Object.entries({
      startup_gc: 'SELECT 5 AS total_ms, 2 AS dur_ms',
      summary: 'SELECT 6 AS total_ms, 9 AS duration_ms, 4 AS jank_count',
      cold_launches: 'SELECT 150 AS total_ms',
    }).map(([id, sql]) => query(id, sql, { display: { layer: 'overview' } })),
  }),
  ...skill('not_runnable', { type: 'comparison' }),
});
const server = await startServer(
  t,
  { SMARTPERFETTO_SSE_HEARTBEAT_MS: '300', SMARTPERFETTO_RUN_CONCURRENCY: '4' },
  catalog,
);
const TIMES = [200, 204, 208, 212, 216, 400];
const ids = await uploadAll(
  server,
  TIMES.map((ms) => fullyDrawnAfter(ms)),
);
const spreadOf = (metrics, key = 'startup.fully_drawn_ms') => metrics.find((metric) => metric.key === key);
const streamOf = (run) => `${BATCHES}/${run.id}/stream`;
const until = (type) => ({ isLast: ({ event }) => event === type });

t.test('the real traces, through batch, promotion, comparison and export', realData, async (t) => {
  const iterations = macrobenchmarkIterations();
  const runs = [];
  for (const side of [iterations.slice(0, 10), iterations.slice(10)]) {
    const traces = await Promise.all(side.map(({ content, filename }) => server.upload(content, filename)));
    const run = await runBatch(
      server,
      traces.map(({ id }) => id),
    );
    runs.push(run);
    t.equal(run.status, 'completed');
    for (const [key, field] of [
      ['startup.first_frame_ms', 'ttid'],
      ['startup.fully_drawn_ms', 'ttfd'],
    ]) {
      const published = side.map((iteration) => iteration[field]);
      const spread = spreadOf(run.aggregate.metrics, key);
      for (const [name, p] of Object.entries({ min: 0, p50: 50, p90: 90, p95: 95, max: 100 }))
        near(t, spread[name], percentile(published, p), `${key} ${name}`);
      near(t, spread.mean, sum(published) / 10, `${key} mean`);
    }
    const rows = parseCsv((await server.get(`${BATCHES}/${run.id}/report/export?format=csv`)).body, {
      bom: true,
      columns: true,
    });
    t.strictSame(
      rows.map((row) => [row.filename, Number(row['startup.first_frame_ms'])]),
      side.map(({ filename, ttid }) => [filename, ttid]),
    );
  }
  t.match(
    (await server.get(`${BATCHES}/${runs[0].id}/report/export`)).body.toString(),
    'Time to initial display: median 180.4 ms over 10 traces',
  );

  const { promotedSnapshots } = (await server.post(`${BATCHES}/${runs[0].id}/promote-snapshots`)).body;
  const request = {
    ordinals: [0],
    baselineSnapshotId: promotedSnapshots[0].snapshotId,
    metricKeys: ['startup.fully_drawn_ms'],
  };
  const { comparison } = (await server.post(`${BATCHES}/${runs[1].id}/comparisons`, request)).body;
  near(
    t,
    comparison.result.significantChanges[0].deltaValue,
    iterations[10].ttfd - iterations[0].ttfd,
    'the change',
  );
  const exported = await server.get(`${WORKSPACE}/comparisons/${comparison.id}/report/export`);
  t.match(
    exported.body.toString(),
    /Time to full display is 121\.1 ms lower[^]*cannot tell a change from noise/,
  );
});

t.test('spread, outliers, and failures that stay with their trace', async (t) => {
  const earlier = await runBatch(server, [ids[0]]);
  const run = await runBatch(server, [...ids, ids[0], 'no-such\0trace'], { maxConcurrency: 50 });
  t.hasStrict(run, { status: 'partial', input: { maxConcurrency: 2, traceLimit: 20 } });
  t.strictSame(
    run.perTrace.map(({ status }) => status),
    [...TIMES.map(() => 'completed'), 'failed'],
  );
  t.match(run.perTrace[6], { errorCode: 'trace_not_found', metrics: [] });
  t.hasStrict(spreadOf(run.aggregate.metrics), {
    count: 6,
    missingCount: 1,
    min: 200,
    p50: 210,
    p90: 308,
    max: 400,
    mean: 240,
    outlierOrdinals: [5],
  });
  t.hasStrict(spreadOf(run.aggregate.metrics, 'cpu.main_thread_running_ms'), {
    count: 0,
    missingCount: 7,
    p50: undefined,
  });
  t.match(
    run.aggregate.limitations.join('\n'),
    /1 of 7 traces failed.*#6[^]*Missing from 6 traces: .*sched_switch[^]*Outliers are not looked for/,
  );
  t.ok(run.perTrace[0].evidenceEnvelopeIds.includes(run.perTrace[0].metrics[0].source.dataEnvelopeId));
  t.strictSame((await server.get(`${BATCHES}/${run.id}`)).body.run, run);
  const { runs, nextCursor } = (await server.get(`${BATCHES}?limit=1`)).body;
  t.strictSame(runs, [run]);
  t.equal((await runBatch(server, ['gone'])).status, 'failed');
  t.strictSame((await server.get(`${BATCHES}?limit=1&cursor=${nextCursor}`)).body.runs, [earlier]);
});

t.test('cold and hot starts are never pooled', async (t) => {
  const hot = new TraceBuilder();
  hot.launch({
    app: hot.process(APP).frame({ id: 1, start: 10, ui: 5, draw: 5 }),
    start: 0,
    duration: 25,
    type: 'hot',
  });
  const { aggregate } = await runBatch(server, [(await server.upload(hot.build())).id, ids[0], ids[1]]);
  t.hasStrict(spreadOf(aggregate.metrics, 'startup.first_frame_ms'), { count: 2, missingCount: 0, min: 130 });
  t.hasStrict(aggregate.groups, [
    { subject: { startup_type: 'cold' }, ordinals: [1, 2] },
    { subject: { startup_type: 'hot' }, ordinals: [0] },
  ]);
  t.equal(spreadOf(aggregate.groups[1].metrics, 'startup.first_frame_ms').p50, 20);
});

t.test('metrics are guessed only for a Skill that declares none', async (t) => {
  const run = await runBatch(server, [ids[0]], { skillId: 'undeclared' });
  t.strictSame(Object.fromEntries(run.perTrace[0].metrics.map(({ key, value }) => [key, value])), {
    'startup.total_ms': 150,
    'startup_overview.widgets': 7,
    'startup_overview.avg_freq_mhz': 3,
    'startup_overview.row1.widgets': 8,
    'startup_overview.row1.avg_freq_mhz': 4,
  });
  t.strictSame(
    (await server.post(`${BATCHES}/${run.id}/promote-snapshots`, {})).body.promotedSnapshots[0].metrics.map(
      ({ key }) => key,
    ),
    ['startup.total_ms'],
  );
});

t.test('a column such as total_ms is the launch duration only in a table of launches', async (t) => {
  const { perTrace } = await runBatch(server, [ids[0]], { skillId: 'startup_costs' });
  const { metrics } = perTrace[0];
  t.strictSame(Object.fromEntries(metrics.map(({ key, value }) => [key, value])), {
    'startup_gc.total_ms': 5,
    'startup_gc.dur_ms': 2,
    'summary.total_ms': 6,
    'summary.duration_ms': 9,
    'scrolling.jank_count': 4,
    'startup.total_ms': 150,
  });
  t.strictSame(
    metrics.filter(({ label }) => label === 'Launch duration').map(({ value }) => value),
    [150],
  );
});

t.test('refusals', async (t) => {
  const many = (count) => Array.from({ length: count }, (_, index) => `trace-${index}`);
  const cases = [
    [{ skillId: 'nope' }, 404, 'unknown_skill'],
    [{ skillId: 'not_runnable' }, 400, 'unsupported_batch_skill_type'],
    [{ skillId: undefined }, 400, 'invalid_batch_trace_request'],
    [{ traceIds: [] }, 400, 'invalid_batch_trace_request'],
    [{ maxConcurrency: 0 }, 400, 'invalid_batch_trace_request'],
    [{ params: { start_ts: 'soon' } }, 400, 'invalid_parameter'],
    [{ traceIds: many(21) }, 400, 'invalid_batch_trace_limit'],
    [{ traceIds: many(1001) }, 400, 'invalid_batch_trace_limit', ASYNC],
  ];
  for (const [fields, status, code, options] of cases) {
    t.hasStrict(
      await server.post(BATCHES, { skillId: 'startup_analysis', traceIds: ids, ...fields }, options),
      { status, body: { code } },
      code,
    );
  }
  t.hasStrict(await server.get(`${BATCHES}?limit=1e400`), { status: 400, body: { code: 'invalid_request' } });
  const quick = await runBatch(server, many(1000), {}, ASYNC);
  t.equal(
    (await server.post(`${BATCHES}/${quick.id}/cancel`)).body.run.status,
    'cancelled',
    'a batch with no engine work can be cancelled',
  );
  const run = await runBatch(server, many(21), {}, ASYNC);
  for (const path of [
    `${BATCHES}/%00`,
    `/api/workspaces/other/batch-traces/${run.id}`,
    `/api/workspaces/other/batch-traces/${run.id}/stream`,
  ]) {
    t.hasStrict(await server.get(path), { status: 404, body: { error: 'batch_trace_run_not_found' } });
  }
  await readEvents(server, streamOf(run));
});

t.test('a third waiting request gets 429, and cancelling stops the work', async (t) => {
  const earlier = { headers: { 'idempotency-key': 'earlier' } };
  const finished = await runBatch(server, ids, {}, earlier);
  const waiting = [0, 1].map((index) => runBatch(server, [ids[index]], { skillId: 'endless' }));
  const unfinished = async () =>
    (await server.get(BATCHES)).body.runs.filter(({ completedAt }) => !completedAt);
  while ((await unfinished()).length < 2) await sleep(20);
  t.hasStrict(await server.post(BATCHES, { skillId: 'startup_analysis', traceIds: ids }), {
    status: 429,
    body: {
      code: 'batch_trace_api_busy',
      error: 'batch_trace_api_busy',
      retryable: true,
      activeRuns: 2,
      maxInFlightRuns: 2,
    },
  });
  t.equal((await runBatch(server, ids, {}, earlier)).id, finished.id, 'a repeated request needs no slot');
  for (const { id } of await unfinished())
    await Promise.all([1, 2].map(() => server.post(`${BATCHES}/${id}/cancel`)));
  for (const run of await Promise.all(waiting)) {
    t.equal(run.status, 'cancelled');
    t.strictSame(
      (await readEvents(server, streamOf(run)))
        .map(({ event }) => event)
        .filter((type) => !/queued|started/.test(type)),
      ['run_cancelled'],
    );
  }
  while (
    (await server.get('/api/traces/stats')).body.stats.processors.items.some(
      ({ status }) => status === 'busy',
    )
  )
    await sleep(20);
  const after = await runBatch(server, ids);
  t.equal(
    (await server.post(`${BATCHES}/${after.id}/cancel`)).body.run.status,
    'completed',
    'one that has ended stays as it is',
  );
});

t.test('an async batch, and its stream from any event id', async (t) => {
  const { status, headers, body } = await server.post(
    `${BATCHES}/?x=1`,
    { skillId: 'scrolling_analysis', traceIds: ids },
    ASYNC,
  );
  t.strictSame([status, headers.get('location')], [202, `${BATCHES}/${body.run.id}`]);
  const events = await readEvents(server, streamOf(body.run));
  t.strictSame(
    events.map(({ id, event }) => [id, event]),
    ['run_queued', 'run_started', ...ids.map(() => 'trace_finished'), 'run_completed'].map((type, index) => [
      index + 1,
      type,
    ]),
  );
  t.strictSame(
    events.slice(2, -1).map(({ data }) => data.finished),
    [1, 2, 3, 4, 5, 6],
  );
  for (let seen = 0; seen <= events.length + 1; seen++) {
    t.strictSame(
      await readEvents(server, streamOf(body.run), { headers: { 'last-event-id': String(seen) } }),
      events.slice(seen),
    );
  }
  t.strictSame(await readEvents(server, `${streamOf(body.run)}?lastEventId=7`), events.slice(7));
  t.hasStrict(Object.fromEntries((await server.get(streamOf(body.run))).headers), {
    'x-accel-buffering': 'no',
    'cache-control': 'no-cache, no-transform',
  });
  t.equal((await server.get(streamOf(body.run), { headers: { 'last-event-id': 'x' } })).status, 400);
});

t.test("a silent stream has heartbeats, and a tenant's backlog does not hold up another's", async (t) => {
  const backlog = [];
  for (let count = 0; count < 8; count++)
    backlog.push(await runBatch(server, ids, { skillId: 'endless' }, ASYNC));
  await readEvents(server, streamOf(backlog[0]), until('run_started'));
  const quiet = await readEvents(server, streamOf(backlog[7]), {
    isLast: ({ comment }) => comment === 'heartbeat',
  });
  t.strictSame(
    quiet.map(({ event }) => event),
    ['run_queued'],
  );

  const other = server.as({ 'x-tenant-id': 'other' });
  const run = await runBatch(other, await uploadAll(other, [launchTrace()]), {}, ASYNC);
  t.equal(
    (await readEvents(server, streamOf(run), { headers: { 'x-tenant-id': 'other' } })).at(-1).event,
    'run_completed',
  );
  for (const { id } of backlog.toReversed()) await server.post(`${BATCHES}/${id}/cancel`);
});

t.test('an idempotency key makes one run', async (t) => {
  const withKey = { headers: { 'idempotency-key': 'job 17' } };
  const [first, second] = await Promise.all([
    runBatch(server, ids, {}, withKey),
    runBatch(server, ids, {}, withKey),
  ]);
  t.strictSame([second.id, second.status], [first.id, 'completed']);
  t.hasStrict(await server.post(BATCHES, { skillId: 'startup_analysis', traceIds: [ids[0]] }, withKey), {
    status: 422,
    body: { code: 'idempotency_key_reused' },
  });
  t.not((await runBatch(server.as({ 'x-tenant-id': 'other' }), ids, {}, withKey)).id, first.id);
});

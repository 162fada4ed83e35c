import fc from 'fast-check';
import { referencesIn } from '../../dist/services/analysis/sql/references.js';
import { callTree } from '../../dist/services/trace-tools/core/call-tree.js';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { readData, realData } from '../support/real-data.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { blockedTrace, healthyTrace, ODD_NAME, starvedTrace } from '../support/tool-scenes.js';
import { TraceBuilder } from '../support/trace-builder.js';

const server = await localServer();
// Beyond 2^53, so that a timestamp that passed through a number would show.
const { content, ns, main, worker, disk } = blockedTrace({ originNs: 1_700_000_000_000_000_001n });
const bareTrace = new TraceBuilder();
bareTrace.process(APP).main.counter('queue', 0, 1).counter('queue', 10, 2);
const [traceId, healthy, starved, bare] = await Promise.all(
  [content, healthyTrace(), starvedTrace(), bareTrace.build()].map(
    async (bytes) => (await server.upload(bytes)).id,
  ),
);

const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_key, cell) => (typeof cell === 'number' ? Number(cell.toFixed(3)) : cell)),
  );
const post = async (path, json) => rounded((await server.post(`/api/${path}`, json)).body);
const run = async (...request) => rounded(await server.run(...request));
const pick = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));
const idsOf = ({ diagnostics }) => diagnostics.map(({ id }) => id).sort();
const refusal = async (reply) => [(await reply).status, (await reply).body.code];

t.test('free SQL gets the modules that it uses, and no others', async (t) => {
  const cases = [
    ['SELECT client_dur FROM ANDROID_BINDER_TXNS', [[100e6]], ['android.binder']],
    [
      'SELECT time_to_ms(dur) FROM process, "thread_slice" AS s WHERE s.name = \'parse\' LIMIT 1',
      [[60]],
      ['time.conversion', 'slices.with_context'],
    ],
    [`SELECT count() FROM th_processes WHERE th_is_app!(name, '${APP}')`, [[1]], ['tracehound.apps']],
    [
      'INCLUDE PERFETTO MODULE time.*; INCLUDE PERFETTO MODULE tracehound.cpu; SELECT time_to_ms(2000000) FROM _interval_intersect!((th_cpu_frequency, th_cpu_frequency), ()) LIMIT 1',
      [[2]],
      [],
    ],
    [
      "SELECT 'FROM android_anrs' AS cpu_cycles /* FROM android_anrs */ FROM trace_bounds ORDER BY 1, cpu_cycles -- JOIN android_anrs",
      [['FROM android_anrs']],
      [],
    ],
    [
      'CREATE PERFETTO TABLE android_anrs AS SELECT 7 AS n; WITH android_startups(m) AS (SELECT 1) SELECT n + m FROM android_anrs, android_startups',
      [[8]],
      [],
    ],
  ];
  for (const [sql, rows, stdlibInjectedModules] of cases) {
    const { body } = await server.sql(traceId, sql);
    t.strictSame([body.rows ?? body.error, body.stdlibInjectedModules], [rows, stdlibInjectedModules], sql);
  }
  t.match((await server.sql(traceId, 'SELECT 1 FROM thread_slice;\nSELECT nonsense FROM slice')).body, {
    code: 'sql_error',
    details: /line 2 /,
  });

  const noise = fc
    .array(fc.constantFrom('FROM x', ' ', '(', ')', ',', ';', '"', '[', 'WITH', 'é', '\\'))
    .map((parts) => parts.join(''));
  const namesIn = (text) =>
    referencesIn(`SELECT '${text}' /* ${text} */ FROM a, (SELECT b, c FROM d) AS e, f -- ${text}`).names;
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(
        noise,
        (text) =>
          namesIn(text)
            .filter((name) => /^\w$/.test(name))
            .join() === 'a,d,f',
      ),
      { seed: 1 },
    ),
  );
});

t.test('the schema is true of the engine', async (t) => {
  const get = async (path) => (await server.get(`/api/perfetto-sql/${path}`)).body;
  const { tables } = await get('tables?category=prelude');
  t.ok(tables.length > 40 && tables.every(({ module }) => module === undefined));
  const described = [...tables, (await get('tables/Android_Binder_Txns')).table].flatMap(
    ({ name, columns }) => columns.map((column) => `${name}.${column.name}`),
  );
  const names = [...tables.map(({ name }) => `'${name}'`), "'android_binder_txns'"];
  const actual = await server.rows(
    traceId,
    `INCLUDE PERFETTO MODULE android.binder; SELECT t.name || '.' || c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.name IN (${names})`,
  );
  t.strictSame(described.sort(), actual.flat().sort());

  t.match((await get('tables?q=garbage+collections&limit=1')).tables, [
    { name: 'android_garbage_collection_events', module: 'android.garbage_collection', description: /\w/ },
  ]);
  t.match(
    (await get('tables/slice')).table.columns.find(({ name }) => name === 'dur'),
    { type: 'DURATION', description: /duration/i },
  );
  const { functions } = await get('functions?category=time');
  t.ok(functions.every(({ module }) => module.startsWith('time.')));
  t.match(
    functions.find(({ name }) => name === 'time_to_ms'),
    { parameters: [{ name: 'nanos' }], returns: { type: 'LONG' } },
  );
  t.match(await get('tables/android_startup'), { code: 'table_not_found', error: /android_startups/ });
  t.match(await get('tables/__proto__'), { code: 'table_not_found' });
});

t.test('shortcuts run Skills', async (t) => {
  const { skills } = (await server.get('/api/perfetto-sql/skills')).body;
  for (const path of [
    'startup',
    'scrolling',
    'memory',
    'cpu',
    'surfaceflinger',
    'binder',
    'navigation',
    'click-response',
  ]) {
    const skillId = `${path.replace('-', '_')}_analysis`;
    t.ok(skills.some(({ id }) => id === skillId));
    t.match(await post(`perfetto-sql/${path}`, { traceId, packageName: APP }), {
      success: true,
      analysisType: skillId,
      skillId,
      skillEngineVersion: 'v2',
    });
  }
  t.match(await post('perfetto-sql/scrolling', { traceId, packageName: 'com.absent' }), {
    summary: /No frames belong to com.absent/,
  });

  const answer = await post('perfetto-sql/analyze', {
    traceId,
    question: 'Why the jank?',
    timeRange: { start: ns(1140), end: ns(1310) },
  });
  t.match(answer, {
    analysisType: 'scrolling_analysis',
    rowCount: 1,
    metrics: { 'scrolling.frame_count': 4, 'scrolling.jank_count': 1 },
  });
  t.strictSame(rounded(await server.rows(traceId, answer.sql)), answer.rows);
  for (const [question, analysisType] of [
    ['Who blocked the main thread?', 'blocking_chain_analysis'],
    ['热点函数是什么', 'callstack_analysis'],
    ['Is the scheduling latency high?', 'cpu_profiling'],
  ])
    t.match(await post('perfetto-sql/analyze', { traceId, question }), { analysisType });
  t.strictSame(
    await refusal(server.post('/api/perfetto-sql/analyze', { traceId, question: 'Good morning' })),
    [422, 'question_not_understood'],
  );
  t.strictSame(await refusal(server.post('/api/perfetto-sql/cpu', {})), [400, 'invalid_request']);
  t.strictSame(await refusal(server.post('/api/perfetto-sql/input', { traceId: 'nothing' })), [
    404,
    'trace_not_found',
  ]);

  const input = await post('perfetto-sql/input', { traceId });
  t.match(input.details.processes.data, [
    {
      process: APP,
      events: 2,
      mean_handling_ms: 6,
      max_ms: 120,
      slowest_dispatch_ms: 110,
      slowest_ts: ns(810),
    },
  ]);
  const buffers = await post('perfetto-sql/buffer-flow', { traceId });
  t.match(buffers.details.stages.data, [{ process: APP, stage: 'dequeueBuffer', calls: 3, total_ms: 27 }]);
  const system = await post('perfetto-sql/systemserver', { traceId });
  t.match(system.details.locks.data, [{ waits: 1, total_ms: 70, longest_on: 'binder:1' }]);
  t.match(
    system.details.work.data.find(({ name }) => name === 'loadPackages'),
    { calls: 1, total_ms: 85 },
  );
  t.strictSame([input, buffers, system].map(idsOf), [['slow_input'], ['buffer_wait'], ['lock_wait']]);
});

t.test('templates', async (t) => {
  const window = { traceId, startTs: ns(0), endTs: ns(1000) };
  const { data: split } = await post('template-analysis/four-quadrant', window);
  t.strictSame(pick(split.summary.breakdown, 'category', 'durationMs'), [
    ['binder', 100],
    ['lock', 40],
    ['io', 20],
    ['computation', 710],
  ]);
  t.match(split, { thread: { tid: main.tid }, summary: { totalMs: 870, otherMs: 130 } });
  t.strictSame(split.details.io.topSlices, [{ name: 'readPrefs', durationMs: 20, timestamp: ns(400) }]);
  const ofDisk = await post('template-analysis/four-quadrant', {
    traceId,
    threadId: disk.tid,
    startTs: ns(150),
    endTs: ns(180),
  });
  t.strictSame(pick(ofDisk.data.summary.breakdown, 'durationMs').flat(), [0, 0, 20, 10]);

  const { data: cores } = await post('template-analysis/cpu-core', { ...window, threadId: main.tid });
  t.strictSame(pick(cores.breakdown, 'cpu', 'coreType', 'sliceCount', 'totalMs'), [
    [main.cpu, 'little', 6, 710],
  ]);
  t.strictSame(pick(cores.frequencyDistribution.timeByFrequency, 'frequencyMhz', 'durationMs'), [
    [500, 610],
    [1000, 100],
  ]);
  t.match(await post('template-analysis/cpu-core', { traceId, threadId: worker.tid, endTs: ns(300) }), {
    data: { summary: { bigCoreMs: 20, littleCoreMs: 0, bigCorePercentage: 100 } },
  });
  t.match(await post('template-analysis/cpu-core', { traceId: healthy, packageName: APP }), {
    data: { summary: { totalMs: 97, bigCoreMs: null }, warnings: [/little/] },
  });

  const { data: frames } = await post('template-analysis/frame-stats', { traceId });
  t.strictSame(frames.summary, {
    totalFrames: 10,
    avgFps: 20,
    jankCount: 1,
    jankPercentage: 10,
    avgFrameDurationMs: 13,
  });
  t.match(frames.percentiles, { p50Ms: 10, p90Ms: 13, maxMs: 40 });
  t.strictSame(frames.jankFrames, [{ timestamp: ns(1250), durationMs: 40, vsyncsMissed: 2 }]);
  t.strictSame(pick(frames.visualization.data, 'bucketStart', 'bucketEnd', 'count'), [
    [8, 12, 9],
    [40, 44, 1],
  ]);

  for (const [question, templateName] of [
    ['Is it blocked on locks or IO?', 'four_quadrant'],
    ['跑在大核还是小核', 'cpu_core_distribution'],
    ['What is the FPS?', 'frame_stats'],
  ])
    t.match(await post('template-analysis/auto', { traceId, question }), {
      templateUsed: true,
      templateName,
      data: { summary: Object },
    });
  t.match(await post('template-analysis/auto', { traceId, question: 'Any ratios to score?' }), {
    templateUsed: false,
  });
  for (const path of ['four-quadrant', 'cpu-core', 'frame-stats'])
    t.match(await post(`template-analysis/${path}`, { traceId: bare, packageName: APP }), {
      success: true,
      data: null,
      summary: /Record/,
    });
  for (const [request, expected] of [
    [{ threadId: 99 }, [404, 'thread_not_found']],
    [{}, [400, 'invalid_request']],
    [{ threadId: main.tid, startTs: ns(5), endTs: ns(4) }, [400, 'invalid_request']],
    [{ threadId: main.tid, startTs: '9999999999999999999' }, [400, 'invalid_parameter']],
  ])
    t.strictSame(
      await refusal(server.post('/api/template-analysis/cpu-core', { traceId, ...request })),
      expected,
    );
});

t.test('flame graphs', async (t) => {
  const flame = (options, id = traceId) => post(`flamegraph/${id}/analyze`, options);
  const outline = ({ name, value, selfValue, children }) => [
    name,
    value,
    selfValue,
    ...children.map(outline),
  ];
  const { analysis, aiSummary } = await flame({});
  t.strictSame(outline(analysis.root.children[0]), [
    'main',
    200,
    0,
    ['Shop.sort', 130, 0, ['Shop.sort', 100, 0, ['Shop.sort', 100, 100]], ['memcpy', 30, 30]],
    ['memcpy', 35, 35],
    [ODD_NAME, 20, 0, ['[libhwui.so]', 20, 20]],
    ['futex', 15, 15],
  ]);
  t.strictSame(
    pick(analysis.topFunctions, 'name', 'selfCount', 'sampleCount', 'category'),
    [
      ['Shop.sort', 100, 130, 'app'],
      ['memcpy', 65, 65, 'native'],
      ['[libhwui.so]', 20, 20, 'graphics-rendering'],
      ['futex', 15, 15, 'kernel'],
    ],
    'recursion counts once',
  );
  t.strictSame(pick(analysis.topCumulativeFunctions.slice(0, 2), 'name', 'percentage'), [
    ['main', 100],
    ['Shop.sort', 65],
  ]);
  t.strictSame(pick(analysis.categoryBreakdown.slice(0, 2), 'category', 'selfCount', 'sampleCount'), [
    ['app', 100, 150],
    ['native', 65, 200],
  ]);
  t.strictSame(analysis.hotPaths[0].compressedFrames, ['main', 'Shop.sort']);
  t.strictSame(pick(analysis.threadBreakdown, 'sampleCount').flat(), [150, 50]);
  t.match(aiSummary, {
    generated: false,
    summary: /Shop.sort \(50%\)/,
    warnings: [/50% of the samples are in Shop.sort/, /memcpy/],
  });
  t.equal(analysis.source.truncated, false);

  t.match(await flame({ threadName: 'WORK', endTs: ns(159), includeAi: false }), {
    analysis: { sampleCount: 200, filteredSampleCount: 10 },
    aiSummary: undefined,
  });
  t.match(await flame({ packageName: 'com.example' }), {
    analysis: { available: true, filteredSampleCount: 0, warnings: [/passes the filters/] },
  });
  const cut = (await flame({ maxDepth: 2, maxSampleBuckets: 3, minSampleCount: 40 })).analysis;
  t.strictSame(outline(cut.root), ['all', 200, 0, ['main', 165, 0, ['Shop.sort', 130, 0]]]);
  t.match(cut, { source: { truncated: true }, topFunctions: analysis.topFunctions });
  t.strictSame(await refusal(server.post(`/api/flamegraph/${traceId}/analyze`, { maxNodes: 49 })), [
    400,
    'invalid_request',
  ]);

  t.strictSame(await post(`flamegraph/${traceId}/summarize`, { analysis }), { success: true, aiSummary });
  t.match(await post(`flamegraph/${traceId}/summarize`, { options: { threadName: 'main' } }), {
    analysis: { filteredSampleCount: 150 },
  });
  t.strictSame(await refusal(server.post(`/api/flamegraph/${traceId}/summarize`, { analysis: {} })), [
    400,
    'invalid_request',
  ]);
  t.match((await server.get(`/api/flamegraph/${traceId}/availability`)).body, {
    available: true,
    sampleSource: 'perf_sample',
  });
  t.match((await server.get(`/api/flamegraph/${bare}/availability`)).body, {
    available: false,
    warnings: [/linux\.perf/],
  });
  t.match(await flame({}, bare), { analysis: { available: false }, aiSummary: { summary: /linux\.perf/ } });

  const image = await server.get(`/api/flamegraph/${traceId}/svg?startTs=${ns(100)}`);
  const svg = image.body.toString();
  t.match(image.headers.get('content-type'), 'image/svg+xml');
  const widthOf = (name) =>
    Number(new RegExp(`width="([\\d.]+)%" height="\\d+"><title>${name}\\s`).exec(svg)[1]);
  t.equal(widthOf('futex') / widthOf('all'), 0.15);
  t.match(svg, 'Shop.draw&lt;T&gt;&amp;&quot;\uFFFD&lt;/text&gt;&lt;script&gt;');
  t.notOk(svg.includes('<script') || svg.includes('\u0001'));
  t.match(
    (await server.get(`/api/flamegraph/${bare}/svg`)).body.toString(),
    /^<svg(?![^]*NaN)[^]*linux\.perf/,
  );

  const stack = fc.record({
    frames: fc.array(
      fc.nat(2).map((id) => ({ id, name: `f${id}` })),
      { minLength: 1, maxLength: 6 },
    ),
    samples: fc.integer({ min: 1, max: 9 }),
  });
  const keepsTrueFigures = fc.property(
    fc.array(stack),
    fc.integer({ min: 1, max: 20 }),
    (stacks, maxNodes) => {
      const paths = stacks.map(({ frames, samples }) => [frames.map(({ name }) => name).join(''), samples]);
      const under = (prefix) =>
        paths.reduce((sum, [path, samples]) => sum + (path.startsWith(prefix) ? samples : 0), 0);
      const walk = (node, path) => [
        node.value === under(path),
        ...node.children.flatMap((child) => walk(child, path + child.name)),
      ];
      const { root, isPruned } = callTree(stacks, under(''), { maxNodes });
      const nodes = walk(root, '');
      return nodes.every(Boolean) && (isPruned ? nodes.length === maxNodes : nodes.length <= maxNodes);
    },
  );
  t.doesNotThrow(() => fc.assert(keepsTrueFigures, { seed: 1 }));
});

t.test("simpleperf's recording", realData, async (t) => {
  const { id } = await server.upload(readData('traces/simpleperf-app.perf.data'));
  const { analysis } = await post(`flamegraph/${id}/analyze`, { maxNodes: 20000 });
  const own = ({ selfValue, children }) => children.reduce((sum, child) => sum + own(child), selfValue);
  t.strictSame([analysis.sampleCount, own(analysis.root)], [13_452, 13_452]);
  const [[inLibrary]] = await server.rows(
    id,
    `SELECT count() FROM perf_sample JOIN stack_profile_callsite AS site ON site.id = callsite_id JOIN stack_profile_frame AS frame ON frame.id = frame_id
     JOIN stack_profile_mapping AS file ON file.id = mapping WHERE file.name GLOB '*/libnative-lib.so'`,
  );
  t.match(analysis.topFunctions[0], { name: '[libnative-lib.so]', category: 'app', selfCount: inLibrary });
  t.match(analysis.warnings.join(), /no symbols/);
});

t.test('critical paths', async (t) => {
  const path = (request, id = traceId) => post(`critical-path/${id}/analyze`, request);
  const [[utid, threadStateId]] = await server.rows(
    traceId,
    `SELECT utid, s.id FROM thread_state AS s JOIN thread USING (utid) WHERE tid = ${main.tid} AND ts = ${ns(100)}`,
  );
  const outline = (chain) =>
    chain.map(({ threadName, state, startOffsetMs, durationMs, children }) => [
      threadName,
      state,
      startOffsetMs,
      durationMs,
      ...outline(children ?? []),
    ]);

  const { analysis, aiSummary } = await path({ threadStateId });
  t.match(analysis, {
    totalMs: 100,
    blockingMs: 100,
    selfMs: 0,
    truncated: false,
    task: { state: 'S', startTs: ns(100), waker: { threadName: 'binder:1' } },
  });
  t.strictSame(outline(analysis.wakeupChain), [
    ['binder:1', 'Running', 0, 10],
    [
      'binder:1',
      'S',
      10,
      70,
      ['disk', 'Running', 10, 10],
      ['disk', 'D', 20, 50],
      ['disk', 'Running', 70, 10],
    ],
    ['binder:1', 'Running', 80, 20],
  ]);
  t.match(analysis.wakeupChain[1].children[1], {
    ioWait: true,
    slices: ['loadPackages'],
    reasons: ['io'],
    recursionDepth: 1,
  });
  t.match(analysis.moduleBreakdown[0], {
    module: 'Disk IO',
    durationMs: 50,
    percentage: 50,
    examples: ['disk of system_server: loadPackages'],
  });
  t.match(analysis.anomalies[0].detail, /^50.0 ms went to disk/);
  t.match(aiSummary, { generated: false, summary: /longest for disk of system_server/ });

  const whole = (await path({ utid: String(utid), startTs: ns(150), dur: 400e6, recursionEnabled: false }))
    .analysis;
  t.match(whole, { totalMs: 400, blockingMs: 90, selfMs: 310, externalBlockingPercentage: 22.5 });
  t.strictSame(outline(whole.wakeupChain), [
    ['binder:1', 'S', 0, 30],
    ['binder:1', 'Running', 30, 20],
    ['worker', 'Running', 150, 40],
  ]);
  const clipped = (await path({ utid, startTs: ns(130), endTs: ns(160) })).analysis;
  t.strictSame(outline(clipped.wakeupChain), [['binder:1', 'S', 0, 30, ['disk', 'D', 0, 30]]]);

  t.match(await path({ utid: 1, startTs: '100000000000', dur: 10 }, bare), {
    analysis: { available: false, blockingMs: null, summary: /sched_switch/ },
  });
  for (const request of [
    {},
    { utid, startTs: ns(5), endTs: ns(5) },
    { threadStateId: '1; DROP' },
    { threadStateId, recursionDepth: 3 },
  ])
    t.match(await path(request), { code: 'invalid_request', issues: [{ path: /^body/, message: String }] });
  t.match(await path({ threadStateId: 1e9 }), { code: 'thread_not_found' });
});

t.test('blocking_chain_analysis names who blocked the main thread', async (t) => {
  const result = await run('blocking_chain_analysis', traceId);
  t.strictSame(
    pick(result.metrics, 'value').flat(),
    [160, 100, 3],
    'idling and waiting for a CPU are not being blocked',
  );
  t.strictSame(pick(rowsOf(result, 'longest_waits'), 'ts', 'dur_ms', 'cause', 'chain'), [
    [ns(100), 100, 'binder', 'binder:1 (system_server) <- disk (system_server)'],
    [ns(300), 40, 'lock', `worker (${APP})`],
    [ns(400), 20, 'io', null],
  ]);
  t.strictSame(pick(rowsOf(result, 'blockers').slice(0, 2), 'thread', 'cause', 'slice', 'total_ms'), [
    ['disk', 'io', 'loadPackages', 50],
    ['worker', 'app_code', 'parse', 40],
  ]);
  t.strictSame(idsOf(result), ['binder', 'blocker_io', 'io', 'lock']);
  t.match(result.summary, /160.0 ms.*disk of system_server/);
  t.strictSame(idsOf(await run('blocking_chain_analysis', starved)), ['blocker_starved', 'waits']);
  t.match(
    (await run('blocking_chain_analysis', traceId, { package: 'com.absent' })).summary,
    /no such thread/,
  );
});

t.test('cpu_profiling measures scheduling, clocks and idle states', async (t) => {
  const result = await run('cpu_profiling', starved);
  t.strictSame(pick(rowsOf(result, 'cores'), 'busy_ms', 'preemptions', 'avg_freq_mhz'), [
    [950, 0, null],
    [21, 1, null],
    [1000, 0, 800],
  ]);
  t.match(rowsOf(result, 'cpu_waits'), [{ thread: 'poller', waited_ms: 40 }]);
  t.match(rowsOf(result, 'idle_states'), [{ state: 0, entries: 840, total_ms: 756 }]);
  t.equal(metricOf(result, 'cpu_profile.busy_pct').value, 65.7);
  t.strictSame(idsOf(result), ['restless_idle', 'slow_clock']);
  const late = await run('cpu_profiling', traceId, { start_ts: ns(450), end_ts: ns(550) });
  t.match(findingOf(late, 'scheduling_delay').message, /30.0 ms/);
  t.match(rowsOf(late, 'cores')[0], { busy_pct: 70, avg_freq_mhz: 500 });
});

t.test('no rule fires on a healthy trace, and a bare one says what to record', async (t) => {
  for (const skillId of [
    'callstack_analysis',
    'cpu_profiling',
    'blocking_chain_analysis',
    'input_latency',
    'buffer_flow',
    'system_server_load',
  ]) {
    const [good, empty] = [await run(skillId, healthy), await run(skillId, bare)];
    t.strictSame([good.diagnostics, good.metrics.filter(({ value }) => value === null)], [[], []], skillId);
    t.match(empty, { success: true, summary: /Record/, diagnostics: [{ message: /Record/ }] }, skillId);
    t.ok(
      empty.metrics.every(({ value, missingReason }) => value === null && /Record/.test(missingReason)),
      skillId,
    );
  }
});

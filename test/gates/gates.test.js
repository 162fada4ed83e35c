import { benchmarkData, BUILDS, GATES, runGate, uploadBuild, zipOf } from './support/gates.js';
import { folderOf, noisyLaunch, noisyScroll } from './support/planted.js';
import { listData, macrobenchmarkIterations, readData, realData } from './support/real-data.js';
import { ASYNC, fullyDrawnAfter, readEvents, uploadAll, WORKSPACE } from './support/runs.js';
import { APP } from './support/scenes.js';
import { startServer } from './support/server.js';
import { randomSource } from './support/simulation.js';
import t from './support/tap.js';

const [INITIAL, FULL] = ['startup.first_frame_ms', 'startup.fully_drawn_ms'];
const server = await startServer(t, { SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES: '40mb' });
const { normal } = randomSource(5);
const around = (level, spread = 0.01 * level, count = 10) =>
  Array.from({ length: count }, () => level + spread * normal());
const metricIn = (gate, key) => gate.benchmarks[0].metrics.find((metric) => metric.key === key);
const sideOf = async (files, fields) => ({ buildId: (await uploadBuild(server, files, fields)).id });
const gateOf = async (before, after, fields) =>
  runGate(server, { baseline: await sideOf(before), candidate: await sideOf(after), ...fields });
const launches = (runs, fields) => benchmarkData({ timeToInitialDisplayMs: runs }, fields);

t.test('the real folder', realData, async (t) => {
  const files = Object.fromEntries(
    listData('macrobenchmark').map((name) => [`Pixel/${name}`, readData(`macrobenchmark/${name}`)]),
  );
  const build = await uploadBuild(server, { 'output.ZIP': await zipOf(files) });
  t.strictSame([build.skipped, build.device.sdk], [[], 30]);
  const iterations = build.benchmarks.flatMap((benchmark) => benchmark.iterations);
  t.same(
    iterations.map(({ metrics }) => metrics[INITIAL]),
    macrobenchmarkIterations().map(({ ttid }) => ttid),
  );
  t.same(
    build.benchmarks.map(({ name, warnings }) => [name, warnings]),
    ['None', 'BaselineProfile'].map((mode) => [`StartupBenchmark.startup[compilation=${mode}]`, []]),
  );
  t.equal(build.benchmarks[0].package, 'com.example.android.wearable.composeadvanced');

  const [without, withProfile] = ['=None', 'BaselineProfile'].map((benchmark) => ({
    buildId: build.id,
    benchmark,
  }));
  const lost = await runGate(server, { baseline: withProfile, candidate: without });
  t.equal(lost.verdict, 'fail');
  t.has(metricIn(lost, INITIAL), { verdict: 'regressed', candidate: { n: 10, median: 180.4279935 } });
  t.match(
    lost.summary,
    /^Time to full display is 10\d\.\d ms slower \(interval .+\)\. Compilation changed: .* baseline profile/,
  );
  t.notOk(
    lost.benchmarks[0].causes.some(({ slice }) => /data.app|==/.test(slice)),
    'no install path poses as a cause',
  );
  t.has(await runGate(server, { baseline: without, candidate: withProfile }), {
    verdict: 'pass',
    benchmarks: [{ metrics: [{ verdict: 'improved' }] }],
  });

  for (const benchmark of build.benchmarks) {
    const [even, odd] = [0, 1].map((parity) => ({
      traceIds: benchmark.iterations
        .filter(({ index }) => index % 2 === parity)
        .map(({ traceId }) => traceId),
    }));
    for (const [baseline, candidate] of [
      [even, odd],
      [odd, even],
    ])
      t.not((await runGate(server, { baseline, candidate })).verdict, 'fail');
  }
});

t.test('verdicts', async (t) => {
  const baseline = launches(around(200));
  t.equal((await gateOf(baseline, launches(around(201)))).verdict, 'pass');
  t.equal(
    (await gateOf(launches(around(200, 0.1)), launches(around(204, 0.1)))).verdict,
    'pass',
    '2% is under the minimum effect',
  );
  const slower = await gateOf(baseline, launches(around(230), { device: 'raven' }));
  t.match(slower, {
    verdict: 'fail',
    benchmarks: [{ warnings: [/different devices/, /takes two or more traces/] }],
  });
  t.equal(
    (
      await gateOf(baseline, launches(around(230)), {
        rules: [{ metric: 'timeToInitialDisplayMs', minEffectAbs: 40 }],
      })
    ).verdict,
    'pass',
  );
  t.match(
    await gateOf(baseline, launches([...around(200, 2, 9), 900])),
    { verdict: 'pass', summary: /(69\d|70\d)\.\d ms slower than usual in 1 of 10 iterations/ },
    'one hiccup is no regression, but is told',
  );
  t.match(metricIn(await gateOf(baseline, launches([400])), INITIAL), {
    verdict: 'inconclusive',
    iterationsNeeded: 10,
  });
  const twoSpeeds = launches([...around(200, 2, 6), ...around(400, 2, 4)]);
  t.not((await gateOf(baseline, twoSpeeds)).verdict, 'pass', 'but four in ten are no hiccup');
  const renumbered = await gateOf(baseline, launches(around(200, 2, 8), { repeatIterations: 10 }), {
    paired: true,
  });
  t.equal(metricIn(renumbered, INITIAL).method, 'iterations', 'runs of unknown order are not paired');
  const rates = [100, 50].map((level) => benchmarkData({ scrollFps: around(level), hits: around(level) }));
  t.equal(metricIn(await gateOf(...rates), 'scrollFps').verdict, 'regressed');
  t.equal(
    (await gateOf(...rates, { rules: [{ metric: 'hits', direction: 'higher_is_better' }] })).verdict,
    'fail',
  );
  const drifting = await gateOf(
    baseline,
    launches(around(0, 1).map((noise, index) => 185 + 3 * index + noise)),
  );
  t.match(drifting.benchmarks[0].warnings, [/In the candidate: .* drifts by \+2\d/]);
  t.match(await gateOf(baseline, launches(around(200), { name: 'renamed' })), {
    verdict: 'inconclusive',
    benchmarks: [{ warnings: [/baseline does not have/] }, { warnings: [/candidate does not have/] }],
  });

  // Student's sleep data, raised by 100. Only its pairs show the difference.
  const [first, second] = [
    [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
    [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
  ].map((runs) => launches(runs.map((ms) => 100 + ms)));
  const rules = [{ metric: INITIAL, minEffectPct: 1, tolerancePct: 1.5 }];
  t.match(
    await gateOf(first, second, { rules }),
    { verdict: 'inconclusive', summary: /more than the tolerance of 1\.51 ms.*tracehound ab/ },
    'a written tolerance must be shown to hold',
  );
  t.equal((await gateOf(first, second)).verdict, 'pass');
  t.has(
    metricIn(await gateOf(first, second, { rules, paired: true }), INITIAL),
    { verdict: 'regressed', method: 'paired' },
    'pairing sees through shared noise',
  );
});

t.test('a gate over several benchmarks', async (t) => {
  const named = (name, metrics) => ({ [`${name}.json`]: Object.values(benchmarkData(metrics, { name }))[0] });
  const launch = (name, level) => named(name, { timeToInitialDisplayMs: around(level) });
  const baseline = {
    ...launch('cold', 400),
    ...launch('warm', 100),
    ...named('heap', { memoryGpuMaxKb: around(9000) }),
  };
  const slower = await gateOf(baseline, { ...baseline, ...launch('cold', 480), ...launch('warm', 160) });
  t.match(
    slower.summary,
    /^In StartupBenchmark\.warm: .* 1 more metric regressed\.$/,
    'the headline is the worst',
  );

  const grown = await gateOf(baseline, { ...baseline, ...launch('hot', 50) });
  t.match(
    grown,
    { verdict: 'pass', summary: /1 benchmark could not be compared/ },
    'a new one holds nothing up',
  );
  t.match(String((await server.get(`${grown.reportUrl}?format=junit`)).body), /errors="0" skipped="1"/);
  const ruled = await gateOf(baseline, baseline, { rules: [{ metric: 'memoryGpuMaxKb' }] });
  t.strictSame(
    [ruled.verdict, ruled.benchmarks.map(({ notCompared }) => notCompared)],
    ['pass', [true, true, undefined]],
    'a rule is about those that have its metric',
  );
  const unread = await gateOf(baseline, {
    ...baseline,
    'log.txt': `Results: ${launch('hot', 50)['hot.json']}`,
  });
  t.match(unread, {
    verdict: 'inconclusive',
    summary: /log\.txt: The candidate has a file that was not read/,
  });
});

t.test('several devices are gated one by one', async (t) => {
  const on = (device, level) => ({
    [`connected/${device}/app-benchmarkData.json`]: Object.values(launches(around(level), { device }))[0],
  });
  const verdictsOf = ({ benchmarks }) => benchmarks.map(({ device, verdict }) => `${device}: ${verdict}`);
  const candidate = { ...on('oriole', 240), ...on('sargo', 500) };
  const expected = ['google oriole, Android 14: fail', 'google sargo, Android 14: pass'];
  t.strictSame(verdictsOf(await gateOf({ ...on('sargo', 500), ...on('oriole', 200) }, candidate)), expected);

  for (const files of [on('oriole', 200), on('sargo', 500), { ...on('oriole', 200), ...on('sargo', 500) }])
    await uploadBuild(server, files, { branch: 'farm' });
  const gate = await runGate(server, { baseline: { branch: 'farm' }, candidate: await sideOf(candidate) });
  t.strictSame(verdictsOf(gate), expected);
  t.match(gate.summary, /^In StartupBenchmark\.cold on google oriole/);
  const { series } = (await server.get(`${WORKSPACE}/trends?branch=farm&benchmark=cold&metric=${INITIAL}`))
    .body.trend;
  t.strictSame(
    series.map(({ points }) => points.length),
    [2, 2],
  );
});

t.test('runs of one test from different places', async (t) => {
  const at = (folder, runs) => ({
    [`${folder}/com.example.test-benchmarkData.json`]: Object.values(launches(runs))[0],
  });
  const PLACES = {
    emulators: (name) => `managed_device_android_test_additional_output/benchmark/${name}Api34`,
    modules: (name) =>
      `${name}/benchmark/build/outputs/connected_android_test_additional_output/benchmark/connected/Pixel`,
    variants: (name) => `${name}Benchmark/connected/Pixel`,
  };
  for (const [kind, folderOf] of Object.entries(PLACES)) {
    const [phone, tv] = ['phone', 'tv'].map((name) => (level) => at(folderOf(name), around(level)));
    t.equal(
      (await gateOf({ ...phone(300), ...tv(900) }, { ...phone(400), ...tv(900) })).verdict,
      'fail',
      kind,
    );
    t.equal(
      (await gateOf(phone(300), { ...phone(400), ...tv(900) })).verdict,
      'fail',
      `${kind}, one of them new`,
    );
  }
  const sessions = (levels, count) =>
    Object.assign({}, ...levels.map((level, run) => at(`run${run}`, around(level, 3, count))));
  t.match(await gateOf(sessions([300, 900]), sessions([400, 900])), {
    verdict: 'inconclusive',
    summary: /differ too much/,
  });
  const steady = (count) => Array(count).fill(300);
  t.equal(
    (await gateOf(sessions(steady(30), 1), sessions([...steady(24), ...Array(6).fill(1300)], 1))).verdict,
    'fail',
  );
  t.equal(
    (await gateOf(sessions(steady(10)), sessions([...steady(9), 1300]))).verdict,
    'inconclusive',
    'one slow session',
  );
});

t.test('any metric that a Skill declares can be gated', async (t) => {
  const busy = (ms) =>
    folderOf(4, (index) =>
      fullyDrawnAfter(300, {}, ({ app }) =>
        app.thread('worker').runs(0, 300, [{ at: ms + index, ms: 299 - ms - index, state: 'sleeping' }]),
      ),
    );
  const rules = [{ metric: 'cpu.utilization_pct' }];
  t.has(metricIn(await gateOf(busy(20), busy(290), { rules }), rules[0].metric), {
    label: 'CPU utilization',
    unit: '%',
    verdict: 'regressed',
  });
  t.equal((await gateOf(busy(290), busy(20), { rules })).verdict, 'pass');
  const side = await sideOf(busy(20));
  const misspelt = { baseline: side, candidate: side, rules: [{ ...rules[0], params: { nope: 1 } }] };
  t.match((await server.post(GATES, misspelt)).body, { code: 'invalid_request', error: /"nope"/ });
});

t.test('a measurement that vanished never passes', async (t) => {
  const withSection = (name) =>
    folderOf(3, (index) =>
      fullyDrawnAfter(200 + index, {}, ({ app }) => app.main.slice(name, 22, 10 + index / 10)),
    );
  const section = { rules: [{ section: 'load%' }] };
  t.has(await gateOf(withSection('loadFeed'), withSection('loadFeed'), section), {
    verdict: 'pass',
    benchmarks: [{ metrics: [{ key: 'section.load%.sum_ms', baseline: { median: 10.1 } }] }],
  });
  t.match(await gateOf(withSection('loadFeed'), withSection('fetchFeed'), section), {
    verdict: 'inconclusive',
    summary: /fell from 10\.1 ms to 0/,
  });
  const counted = (count) => benchmarkData({ loadCount: Array(5).fill(count) });
  t.equal((await gateOf(counted(3), counted(0))).verdict, 'inconclusive');
  const same = launches(around(200));
  t.equal((await gateOf(same, launches(Array(10).fill(0)))).verdict, 'inconclusive');
  t.match(
    (await gateOf(same, launches(around(200, 1, 3), { repeatIterations: 10 }))).summary,
    /Only 3 of the candidate's 10/,
  );
  const mostlyEmpty = folderOf(10, (index) => (index < 3 ? fullyDrawnAfter(200 + index) : ''));
  t.match((await gateOf(withSection('loadFeed'), mostlyEmpty)).summary, /Only 3 of the candidate's 10/);
  t.match(await gateOf(same, same, { rules: [{ metric: 'timeToInitalDisplayMs' }] }), {
    verdict: 'inconclusive',
    summary: /Check its spelling/,
  });
  t.equal(
    (
      await gateOf(
        benchmarkData({ timeToInitialDisplayMs: around(200), timeToFullDisplayMs: around(300) }),
        same,
      )
    ).verdict,
    'inconclusive',
  );
  const scrolls = (frames) => folderOf(3, (index) => noisyScroll(index + 1, {}, frames), 'Scroll_list');
  t.match(await gateOf(scrolls(200), scrolls(2)), {
    verdict: 'inconclusive',
    summary: /2 frames where the baseline has 200/,
  });
});

t.test('overrun has absolute thresholds, and frames are never pooled', async (t) => {
  const overruns = (level, frames = 50) =>
    benchmarkData(
      {},
      { sampled: { frameOverrunMs: around(level, 0.1).map((ms) => Array(frames).fill(ms)) } },
    );
  t.match((await gateOf(overruns(-8, 200), overruns(-8, 2))).summary, /2 frames where the baseline has 200/);
  for (const level of [0, -8]) {
    t.equal((await gateOf(overruns(level), overruns(level + 0.5))).verdict, 'pass');
    t.has(metricIn(await gateOf(overruns(level), overruns(level + 3)), 'scrolling.frame_overrun_p90_ms'), {
      verdict: 'regressed',
      deltaPct: null,
      candidate: { n: 10 },
    });
  }
});

t.test('a branch: noise between builds, trends, and accepting a change', async (t) => {
  const onMain = (level, commit, fields) =>
    uploadBuild(server, launches(around(level), fields), { branch: 'main', commit });
  const against = (build) =>
    runGate(server, { baseline: { branch: 'main' }, candidate: { buildId: build.id } });
  const first = await onMain(200, 'c0');
  t.match(await against(first), { verdict: 'inconclusive', summary: /nothing to compare/ });
  t.match((await against(await onMain(200, 'c1'))).benchmarks[0].warnings, [/too few builds/]);
  for (const [index, level] of [194, 206, 197, 204, 193, 207, 199, 202].entries())
    await onMain(level, `c${index + 2}`);
  await onMain(500, 'slow-phone', { device: 'sargo' });

  const lucky = await uploadBuild(server, launches(around(208)));
  const usual = await against(lucky);
  t.not(usual.verdict, 'fail', 'it differs no more than builds usually do');
  t.has(metricIn(usual, INITIAL), { method: 'builds', baseline: { n: 10 } });

  const step = await onMain(260, 'step');
  t.equal((await against(step)).verdict, 'fail');
  t.ok((await server.post(`${BUILDS}/${step.id}/accept`)).body.build.acceptedAt);
  t.has(await against(await onMain(259, 'next')), { verdict: 'pass', baselineBuildIds: [step.id] });
  await onMain(262, 'last');

  const path = `${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToInitialDisplayMs`;
  const { series } = (await server.get(path)).body.trend;
  t.same(
    series.map(({ device, points, changePoints }) => [
      device,
      points.length,
      changePoints.map(({ commit }) => commit),
    ]),
    [
      ['google oriole, Android 14', 13, ['step']],
      ['google sargo, Android 14', 1, []],
    ],
  );
  t.match(
    (await server.get(`${path}&format=html`)).body.toString(),
    /changed level 1 time in 14 builds[^]*<circle/,
  );
  t.match((await server.get(`${path}x`)).body, {
    code: 'invalid_request',
    error: /It has: startup\.first_frame_ms/,
  });
});

t.test("a branch's level is its best since the last accepted build", async (t) => {
  async function after(branch, history, files) {
    for (const earlier of history) await uploadBuild(server, earlier, { branch });
    return runGate(server, { baseline: { branch }, candidate: await sideOf(files) });
  }
  const at = (level, count) => Array.from({ length: count }, () => launches(around(level)));
  t.equal(
    (await after('gained', [...at(120, 10), ...at(100, 5)], at(120, 1)[0])).verdict,
    'fail',
    'a gain holds',
  );
  t.equal(
    (await after('lost', [...at(100, 6), ...at(120, 10)], at(120, 1)[0])).verdict,
    'fail',
    'a loss is not forgotten',
  );
  const both = benchmarkData({ timeToInitialDisplayMs: around(100), timeToFullDisplayMs: around(300) });
  t.equal(
    (await after('vanished', [both, ...at(100, 3)], at(100, 1)[0])).verdict,
    'inconclusive',
    'nor is a metric',
  );
});

t.test('a gate is a run, with reports in three formats', async (t) => {
  const name = '<b>|`@team`\u0007';
  const traces = (extra, offset) =>
    uploadAll(
      server,
      [1, 2, 3, 4].map((seed) =>
        fullyDrawnAfter(300 + extra + seed + offset, {}, ({ app }) => app.main.slice(name, 160, 50 + extra)),
      ),
    );
  const request = {
    baseline: { traceIds: await traces(0, 0) },
    candidate: { traceIds: await traces(60, 1) },
  };
  const { status, headers } = await server.post(GATES, request, ASYNC);
  t.equal(status, 202);
  t.same(
    (await readEvents(server, `${headers.get('location')}/stream`))
      .slice(-2)
      .map(({ event, data }) => [event, data.verdict]),
    [
      ['gate_decided', 'fail'],
      ['run_completed', undefined],
    ],
  );
  const { gate } = (await server.get(headers.get('location'))).body;
  t.same((await server.get(`${GATES}?limit=1`)).body.gates, [gate]);
  t.has(gate.benchmarks[0].causes, [{ metricKey: FULL, slice: name, deltaMs: 60, state: undefined }]);
  const profile = await server.run('launch_profile', request.candidate.traceIds[0], { package: APP });
  t.ok(
    gate.benchmarks[0].causes[0].evidenceRefIds.includes(profile.sections.stacks.evidenceRefId),
    'its evidence can be fetched',
  );

  const report = async (format) => (await server.get(`${gate.reportUrl}?format=${format}`)).body.toString();
  t.match(await report('html'), /Fail: Time to full display is 61 ms slower[^]*Differential flame graph/);
  t.match(await report('markdown'), "`<b>¦'@team' ` takes 60 ms longer on the main thread");
  t.match(
    await report('junit'),
    /<testsuites [^>]*tests="2" failures="1" errors="0" skipped="0">[^]*<failure type="regressed"[^>]*>[^<]*&lt;b&gt;\|`@team` /,
  );

  const unseen = {
    traceIds: await uploadAll(
      server,
      Array.from({ length: 12 }, (_, seed) => noisyLaunch(seed + 1)),
    ),
  };
  const { id } = (await server.post(GATES, { baseline: unseen, candidate: unseen }, ASYNC)).body.gate;
  t.equal((await server.get(`${GATES}/${id}/report`)).status, 409);
  t.has((await server.post(`${GATES}/${id}/cancel`)).body.gate, {
    status: 'cancelled',
    verdict: 'inconclusive',
  });
});

t.test('requests that make no sense are refused at once', async (t) => {
  const side = await sideOf(launches(around(200)));
  const cases = [
    [{ baseline: {} }, 400],
    [{ baseline: { ...side, branch: 'main' } }, 400],
    [{ candidate: { branch: 'main' } }, 400],
    [{ baseline: { branch: 'main' }, paired: true }, 400],
    [{ baseline: { ...side, benchmark: 'warm' } }, 400],
    [{ rules: [{ minEffectPct: 3 }] }, 400],
    [{ rules: [{ metric: INITIAL }, { metric: 'timeToInitialDisplayMs' }] }, 400],
    [{ rules: [{ metric: INITIAL, tolerancePercent: 3 }] }, 400],
    [{ baseline: { traceIds: Array(101).fill('x') } }, 400],
    [{ baseline: { buildId: 'nope' } }, 404],
    [{ candidate: { traceIds: ['nope'] } }, 404],
  ];
  for (const [fields, status] of cases)
    t.equal(
      (await server.post(GATES, { baseline: side, candidate: side, ...fields })).status,
      status,
      JSON.stringify(fields).slice(0, 60),
    );
});

t.test('stored baselines and fixed thresholds', async (t) => {
  const metric = (median, fields) => ({ metricId: 'ttid', unit: 'ms', median, sampleCount: 5, ...fields });
  const baseline = {
    baselineId: 'shop/pixel/1/start',
    key: { appId: 'shop', deviceId: 'pixel', buildId: '1', cuj: 'start' },
    status: 'draft',
    sampleCount: 5,
    metrics: [metric(200)],
  };
  const path = `/api/baselines/${encodeURIComponent(baseline.baselineId)}`;
  const evaluate = async (metrics, rule = {}) =>
    (
      await server.post('/api/ci/gate-eval', {
        gateId: 'g',
        baselineId: baseline.baselineId,
        ciSource: 'ci/job',
        rules: [{ metricId: 'ttid', threshold: 0.1, ...rule }],
        candidate: { kind: 'trace', metrics },
      })
    ).body;

  t.equal((await evaluate([metric(200)])).skipReason, 'baseline_not_found');
  t.equal((await server.post('/api/baselines', baseline)).status, 201);
  t.equal((await evaluate([metric(200)])).skipReason, 'baseline_status_draft');
  for (const fields of [{}, { redactionState: 'redacted', sampleCount: 2 }])
    t.equal(
      (await server.post('/api/baselines', { ...baseline, status: 'published', ...fields })).status,
      400,
    );
  await server.post('/api/baselines', { ...baseline, status: 'published', redactionState: 'redacted' });

  const failed = await evaluate([metric(240)]);
  t.has(failed.result, {
    status: 'fail',
    rule: { observed: 0.2 },
    diff: { topRegressions: [{ deltaAbs: 40, severity: 'regression' }] },
  });
  const statuses = [
    [[metric(219)]],
    [[metric(170)], { expectIncrease: false }],
    [[]],
    [[metric(200)], { metricId: 'typo' }],
    [[metric(200, { unit: 'ns' })]],
    [[metric(200, { sampleCount: 2 })]],
  ];
  t.same(await Promise.all(statuses.map(async (args) => (await evaluate(...args)).result.status)), [
    'pass',
    'fail',
    'flaky',
    'flaky',
    'flaky',
    'flaky',
  ]);
  t.equal((await server.get('/api/ci/gate-runs?status=fail&gateId=g')).body.count, 2);
  t.has((await server.get(`/api/ci/gate-runs/${failed.runId}`)).body.run, {
    baselineStatus: 'published',
    result: failed.result,
  });

  const count = async (query, client = server) => (await client.get(`/api/baselines?${query}`)).body.count;
  t.same(
    [
      await count('keyPrefix=shop/pix&status=published'),
      await count('keyPrefix=%25'),
      await count('', server.as({ 'x-workspace-id': 'other' })),
    ],
    [1, 0, 0],
  );
  t.equal((await server.get(path)).body.baseline.status, 'published');
  t.same([(await server.delete(path)).status, (await server.delete(path)).status], [200, 404]);
});

import { benchmarkData, BUILDS, GATES, runGate, uploadBuild, zipOf } from '../support/gates.js';
import { noisyLaunch } from '../support/planted.js';
import { listData, macrobenchmarkIterations, readData, realData } from '../support/real-data.js';
import { ASYNC, fullyDrawnAfter, readEvents, uploadAll, WORKSPACE } from '../support/runs.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';

const [INITIAL, FULL] = ['startup.first_frame_ms', 'startup.fully_drawn_ms'];
const server = await localServer();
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
  t.strictSame(
    iterations.map(({ metrics }) => metrics[INITIAL]),
    macrobenchmarkIterations().map(({ ttid }) => ttid),
  );
  t.strictSame(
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
  t.hasStrict(metricIn(lost, INITIAL), { verdict: 'regressed', candidate: { n: 10, median: 180.4279935 } });
  t.match(
    lost.summary,
    /^Time to full display is 10\d\.\d ms slower \(interval .+\)\. Compilation changed: .* baseline profile/,
  );
  t.notOk(
    lost.benchmarks[0].causes.some(({ slice }) => /data.app|==/.test(slice)),
    'no install path poses as a cause',
  );
  t.hasStrict(await runGate(server, { baseline: without, candidate: withProfile }), {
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
  t.hasStrict(metricIn(usual, INITIAL), { method: 'builds', baseline: { n: 10 } });

  const step = await onMain(260, 'step');
  t.equal((await against(step)).verdict, 'fail');
  t.ok((await server.post(`${BUILDS}/${step.id}/accept`)).body.build.acceptedAt);
  t.hasStrict(await against(await onMain(259, 'next')), { verdict: 'pass', baselineBuildIds: [step.id] });
  await onMain(262, 'last');

  const path = `${WORKSPACE}/trends?branch=main&benchmark=cold&metric=timeToInitialDisplayMs`;
  const { series } = (await server.get(path)).body.trend;
  t.strictSame(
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

t.test('a metric that the branch lost is not forgotten there', async (t) => {
  const both = benchmarkData({ timeToInitialDisplayMs: around(100), timeToFullDisplayMs: around(300) });
  const sides = [];
  for (const files of [both, ...[1, 2, 3, 4].map(() => launches(around(100)))])
    sides.push(await sideOf(files, { branch: 'vanished' }));
  t.equal(
    (await runGate(server, { baseline: { branch: 'vanished' }, candidate: sides.at(-1) })).verdict,
    'inconclusive',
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
  t.strictSame(
    (await readEvents(server, `${headers.get('location')}/stream`))
      .slice(-2)
      .map(({ event, data }) => [event, data.verdict]),
    [
      ['gate_decided', 'fail'],
      ['run_completed', undefined],
    ],
  );
  const { gate } = (await server.get(headers.get('location'))).body;
  t.strictSame((await server.get(`${GATES}?limit=1`)).body.gates, [gate]);
  t.hasStrict(gate.benchmarks[0].causes, [{ metricKey: FULL, slice: name, deltaMs: 60, state: undefined }]);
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
  t.hasStrict((await server.post(`${GATES}/${id}/cancel`)).body.gate, {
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
  const misspelt = {
    baseline: side,
    candidate: side,
    rules: [{ metric: 'cpu.utilization_pct', params: { nope: 1 } }],
  };
  t.match((await server.post(GATES, misspelt)).body, { code: 'invalid_request', error: /"nope"/ });
});

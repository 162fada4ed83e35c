// What the gate decides, on its own functions. gates.test.js goes through the routes.
import { gateJunit } from '../../dist/services/gates/core/index.js';
import { sharedEngine } from '../support/engine.js';
import { benchmarkData } from '../support/gates.js';
import { folderOf, noisyScroll } from '../support/planted.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { randomSource } from '../support/simulation.js';
import t from '../support/tap.js';

const INITIAL = 'startup.first_frame_ms';
const { gate: gateOf } = await sharedEngine();
const { normal } = randomSource(5);
const around = (level, spread = 0.01 * level, count = 10) =>
  Array.from({ length: count }, () => level + spread * normal());
const metricIn = (gate, key) => gate.benchmarks[0].metrics.find((metric) => metric.key === key);
const launches = (runs, fields) => benchmarkData({ timeToInitialDisplayMs: runs }, fields);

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
  t.hasStrict(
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
  t.match(gateJunit(grown), /errors="0" skipped="1"/);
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
  t.hasStrict(metricIn(await gateOf(busy(20), busy(290), { rules }), rules[0].metric), {
    label: 'CPU utilization',
    unit: '%',
    verdict: 'regressed',
  });
  t.equal((await gateOf(busy(290), busy(20), { rules })).verdict, 'pass');
});

t.test('a measurement that vanished never passes', async (t) => {
  const withSection = (name) =>
    folderOf(3, (index) =>
      fullyDrawnAfter(200 + index, {}, ({ app }) => app.main.slice(name, 22, 10 + index / 10)),
    );
  const section = { rules: [{ section: 'load%' }] };
  t.hasStrict(await gateOf(withSection('loadFeed'), withSection('loadFeed'), section), {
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
    t.hasStrict(
      metricIn(await gateOf(overruns(level), overruns(level + 3)), 'scrolling.frame_overrun_p90_ms'),
      {
        verdict: 'regressed',
        deltaPct: null,
        candidate: { n: 10 },
      },
    );
  }
});

import fc from 'fast-check';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine, UNREADABLE } from '../support/engine.js';
import { near, sum } from '../support/numbers.js';
import {
  listData,
  macrobenchmarkIterations,
  perfettoTests,
  readData,
  realData,
} from '../support/real-data.js';
import { APP, coldStart, launchTrace, sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const analyse = (content, params) => engine.analyse('startup_analysis', content, params);
const analyseCase = (name, params) => analyse(readData(`cases/${name}.pftrace`), params);
const launchesOf = (run) => rowsOf(run, 'get_startups');
const partOf = (run, cause) => rowsOf(run, 'startup_breakdown').find((part) => part.cause === cause);

function partsSumToTheWhole(run) {
  const parts = rowsOf(run, 'startup_breakdown');
  return launchesOf(run)
    .filter((launch) => launch.is_chosen)
    .every((launch) =>
      ['dur_ms', 'ttid_ms', 'ttfd_ms'].every((measure) => {
        const times = parts
          .filter((part) => part.startup_id === launch.startup_id)
          .map((part) => part[measure]);
        return times.every((ms) => ms >= 0) && Math.abs(sum(times) - launch[measure]) < 1e-6;
      }),
    );
}

t.test("Macrobenchmark's 40 published times", realData, async (t) => {
  const iterations = macrobenchmarkIterations();
  t.equal(iterations.length, 20);
  for (const { filename, content, ttid, ttfd } of iterations) {
    const run = await analyse(content);
    near(t, launchesOf(run)[0].ttid_ms, ttid, filename);
    near(t, metricOf(run, 'startup.fully_drawn_ms').value, ttfd, filename);
    t.strictSame(run.subject, {
      package: 'com.example.android.wearable.composeadvanced',
      startup_type: 'cold',
    });
    t.ok(partsSumToTheWhole(run));
  }
});

t.test("AndroidX's published warm start", realData, async (t) => {
  const run = await analyse(readData('traces/androidx-api32-startup-warm.perfetto-trace'));
  t.equal(launchesOf(run).length, 1);
  t.hasStrict(launchesOf(run)[0], {
    startup_type: 'warm',
    ttid_ms: 154.629883,
    ttfd_ms: 659.641358,
    dur_ms: 156.515747,
    is_redirected: 0,
  });
  t.match(findingOf(run, 'app_chosen').message, /macrobenchmark\.target was chosen because it is the target/);
  t.match(
    findingOf(run, 'main_thread_waits').message,
    /"sleep"/,
    'the test app sleeps for 100 ms on purpose',
  );
  t.match(findingOf(run, 'after_first_frame').message, /^Idle/, 'and waits half a second to report');
  t.ok(partsSumToTheWhole(run));
});

t.test("Perfetto's own test launches", perfettoTests, async (t) => {
  const analyseTest = (name) => analyse(readData(`perfetto-tests/android_startup_${name}.pftrace`));
  t.equal(launchesOf(await analyseTest('installd_dex2oat_slow')).length, 4);
  const twoLaunches = await analyseTest('minsdk33');
  t.match(launchesOf(twoLaunches), [{ is_debuggable: 1 }, { startup_type: 'hot' }]);
  t.ok(findingOf(twoLaunches, 'debuggable'));
  const breakdown = await analyseTest('breakdown');
  t.equal(launchesOf(breakdown)[0].startup_type, 'cold');
  t.ok(findingOf(breakdown, 'uncompiled_code'));
  t.ok(findingOf(await analyseTest('lock_contention_slow'), 'lock'));
  const attribution = await analyseTest('attribution');
  t.ok(rowsOf(attribution, 'runtime_work').some(({ kind }) => kind === 'gc'));
  t.ok(findingOf(attribution, 'code_loading') && rowsOf(attribution, 'binder_calls').length > 0);
  const slowed = await analyseTest('slow');
  t.equal(launchesOf(slowed)[0].startup_type, 'warm');
  t.ok(findingOf(slowed, 'scheduling'));
});

t.test('both Skills finish on every shared trace', realData, async (t) => {
  for (const folder of ['traces', 'perfetto-tests', 'cases']) {
    for (const name of listData(folder)) {
      if (UNREADABLE.test(name)) continue;
      const id = await engine.load(readData(`${folder}/${name}`));
      for (const skill of ['startup_analysis', 'scrolling_analysis']) {
        const run = await engine.run(skill, id);
        t.ok(run.success && run.summary, `${skill} on ${name}`);
        const unexplained = run.metrics.filter(
          ({ value, missingReason }) => value === null && /^Step /.test(missingReason),
        );
        t.strictSame(unexplained, [], 'every absent metric has a reason');
      }
    }
  }
});

t.test('a launch through a redirecting activity', async (t) => {
  t.match(launchesOf(await analyseCase('control29')), [{ dur_ms: 150, ttid_ms: 130, is_redirected: 0 }]);
  const run = await analyseCase('trampoline29');
  t.equal(launchesOf(run).length, 1);
  t.hasStrict(launchesOf(run)[0], { dur_ms: 150, ttid_ms: 130, is_redirected: 1 });
  t.ok(findingOf(run, 'redirected'));
});

t.test('a cold start that the platform calls warm', async (t) => {
  const run = await analyseCase('coldaswarm33');
  t.hasStrict(launchesOf(run)[0], { platform_type: 'warm', observed_type: 'cold', startup_type: 'cold' });
  t.hasStrict(
    rowsOf(run, 'slowest_slices')[0],
    { name: 'bindApplication', total_ms: 30 },
    'clipped to the launch',
  );
  t.ok(findingOf(run, 'type_disagrees'));
});

t.test('an absent metric names the marker and the setting', async (t) => {
  t.match(metricOf(await analyseCase('lostend33'), 'startup.total_ms'), {
    value: null,
    missingReason: /launchingActivity.*never ends.*atrace categories am/,
  });
  const run = await analyseCase('control33');
  t.equal(metricOf(run, 'startup.first_frame_ms').value, 130, 'initial display needs no FrameTimeline');
  t.match(metricOf(run, 'startup.fully_drawn_ms'), {
    value: null,
    missingReason: /reportFullyDrawn.*category am/,
  });
  t.match(metricOf(run, 'cpu.main_thread_running_ms'), { value: null, missingReason: /sched_switch/ });
});

t.test('the package takes its own processes and no neighbour', async (t) => {
  const run = await analyseCase('prefix33', { package: 'com.foo' });
  t.hasStrict(launchesOf(run)[0], { processes: 'com.foo, com.foo:push', ttid_ms: 130 });
  t.equal(metricOf(run, 'startup.bind_application_ms').value, 40);
});

t.test('an unfinished slice is counted apart', async (t) => {
  const run = await engine.analyse('trace_section', readData('cases/open.pftrace'), {
    section: 'load',
    package: 'com.foo',
  });
  t.hasStrict(rowsOf(run, 'totals')[0], {
    sum_ms: 10,
    count: 1,
    unfinished: 1,
    unfinished_at_least_ms: 4981,
  });
  t.match(findingOf(run, 'unfinished_slices').message, /at least 4981\.0 ms/);
});

t.test('planted faults are found, sized and named', async (t) => {
  const run = await analyse(sampleTrace());
  t.hasStrict(launchesOf(run)[0], {
    package: APP,
    startup_type: 'cold',
    dur_ms: 430,
    ttid_ms: 412,
    ttfd_ms: 610,
  });
  t.hasStrict(partOf(run, 'io'), { ttid_ms: 48, top_slice: 'Settings.load' });
  t.hasStrict(partOf(run, 'inflate'), { ttid_ms: 55 });
  t.hasStrict(partOf(run, 'launch_delay'), { ttid_ms: 20 });
  t.hasStrict(partOf(run, 'present'), { ttid_ms: 0, dur_ms: 18 });
  t.match(rowsOf(run, 'binder_calls'), [
    {
      server: 'system_server',
      interface: /getInstalledPackages/,
      called_from: 'Analytics.init',
      total_ms: 60,
    },
  ]);
  t.hasStrict(
    rowsOf(run, 'waits').find(({ cause }) => cause === 'lock'),
    { waited_for: 'config-loader', total_ms: 40 },
  );
  t.match(findingOf(run, 'binder').suggestions.join(), /getInstalledPackages.*Analytics\.init/);
  t.strictSame(findingOf(run, 'io').evidenceRefIds, [run.sections.startup_breakdown.evidenceRefId]);
  t.notOk(findingOf(run, 'gc') ?? findingOf(run, 'scheduling'), 'nothing is invented');
  t.ok(partsSumToTheWhole(run));
});

t.test('scheduling delay, GC, waits and the frequency in force', async (t) => {
  const run = await analyse(
    launchTrace({}, ({ trace, app }) => {
      const worker = app.thread('worker');
      trace.cpuFrequency(app.main.cpu, -5000, 1800);
      trace.process('com.hog').main.runs(0, 150);
      app.main.slice('GC: Wait For Completion Alloc', 72, 12).runs(20, 130, [
        { at: 25, ms: 20, state: 'runnable' },
        { at: 72, ms: 12, state: 'sleeping' },
        { at: 96, ms: 8, state: 'sleeping', wokenBy: worker },
      ]);
    }),
  );
  t.hasStrict(rowsOf(run, 'main_thread')[0], {
    running_ms: 60,
    runnable_ms: 20,
    blocked_ms: 20,
    avg_freq_mhz: 1800,
  });
  t.hasStrict(partOf(run, 'gc'), { ttid_ms: 12 });
  t.match(findingOf(run, 'scheduling').suggestions.join(), /com\.hog/);
  t.match(findingOf(run, 'main_thread_waits').suggestions.join(), /thread worker/);
});

t.test('overlapping launches and an unfinished slice', async (t) => {
  const run = await analyse(
    launchTrace({}, ({ trace, app }) => {
      trace.launch({ app, start: 65, duration: 100, type: 'warm' });
      app.main.slice('neverEnds', 107);
    }),
  );
  t.match(launchesOf(run), [
    { dur_ms: 150, ttid_ms: 130, overlaps_startup_id: 2, is_redirected: 0 },
    { dur_ms: 100, ttid_ms: 65, overlaps_startup_id: 1 },
  ]);
  t.ok(findingOf(run, 'launches_overlap'));
  t.match(findingOf(run, 'unfinished_slice').message, /"neverEnds".*at least\s23\.0 ms/);
  t.ok(partsSumToTheWhole(run));
});

t.test('several apps and launch types', async (t) => {
  const trace = new TraceBuilder();
  const [other, app] = [trace.process('com.other'), trace.process(APP)];
  trace.launch({ app: other, start: 0, duration: 50, type: 'hot' });
  coldStart(trace, app, { at: 1000 });
  trace.launch({ app, start: 2000, duration: 40, type: 'hot' });
  app.frame({ id: 9, start: 2010, ui: 10, draw: 10 }).main.slice('reportFullyDrawn() for x', 2005, 1);
  const id = await engine.load(trace.build());

  const run = await engine.run('startup_analysis', id);
  t.match(launchesOf(run), [
    { package: APP, startup_type: 'cold', ttid_ms: 130, ttfd_ms: null },
    { package: APP, startup_type: 'hot', ttid_ms: 30, ttfd_ms: 30 },
    { package: 'com.other', is_chosen: 0, ttid_ms: null },
  ]);
  t.match(findingOf(run, 'app_chosen').message, /longest launch/);
  t.equal(metricOf(run, 'startup.first_frame_ms').value, 130, 'cold and hot are not pooled');
  t.equal(
    metricOf(
      await engine.run('startup_analysis', id, { startup_type: 'hot', package: APP }),
      'startup.first_frame_ms',
    ).value,
    30,
  );
  t.equal(
    metricOf(await engine.run('startup_analysis', id, { package: 'com.other' }), 'startup.total_ms').value,
    50,
  );
  const none = await engine.run('startup_analysis', id, { package: "com.typo' OR 1=1 --" });
  t.match(none, {
    success: true,
    summary: /No launch matches.*com\.other/,
    sections: { get_startups: { rowCount: 0 } },
  });
  t.notOk((await engine.run('startup_analysis', id, { analysis_mode: 'overview' })).sections.slowest_slices);
});

t.test('each API level starts the clock where Macrobenchmark does', async (t) => {
  for (const sdk of [24, 29, 31, 34]) {
    t.hasStrict(
      launchesOf(await analyse(launchTrace({ sdk })))[0],
      { startup_type: 'cold', dur_ms: 150, ttid_ms: 130 },
      `API ${sdk}`,
    );
  }
  const trace = new TraceBuilder({ sdk: 24 });
  trace.process(APP).frame({ start: 20, ui: 10, draw: 5 }).main.slice('activityResume', 0, 10);
  t.match(launchesOf(await analyse(trace.build())), [{ package: APP, startup_type: 'hot', ttid_ms: 35 }]);
});

t.test('a trace with lost events and no process tree', async (t) => {
  const run = await analyse(launchTrace({ lostEvents: true, processNames: false }));
  t.hasStrict(launchesOf(run)[0], { package: APP, dur_ms: 150, ttid_ms: 130 });
  t.match(run.quality, {
    dataLoss: true,
    warnings: [/ftrace_cpu_has_data_loss.*buffer_size_kb/, /no process names/],
  });
  t.match(run.diagnostics[0], { id: 'trace_quality', severity: 'warning' });
});

t.test('timestamps beyond 2^53 stay exact', async (t) => {
  const id = await engine.load(launchTrace({ originNs: 1700000000000001001n }));
  const run = await engine.run('startup_analysis', id, { start_ts: '1700000000000001001' });
  t.hasStrict(launchesOf(run)[0], {
    start_ts: '1700000000000001001',
    end_ts: '1700000000150001001',
    ttid_ms: 130,
  });
  t.ok(partsSumToTheWhole(run));
  t.strictSame(launchesOf(await engine.run('startup_analysis', id, { start_ts: '1700000000000001002' })), []);
  await t.rejects(engine.run('startup_analysis', id, { start_ts: 1.7e18 }), {
    code: 'invalid_parameter',
    message: /string/,
  });
});

t.test('whatever the slices and states, the parts sum to the whole', async (t) => {
  const span = fc.record({ at: fc.integer({ min: -10, max: 170 }), ms: fc.integer({ min: 0, max: 60 }) });
  const names = fc.constantFrom('inflate', 'work', 'Lock contention on x', 'Lcom/X;');
  const states = fc.constantFrom('runnable', 'sleeping', 'io', 'uninterruptible');
  const property = fc.asyncProperty(
    fc.array(fc.tuple(span, names, fc.boolean()), { maxLength: 12 }),
    fc.array(fc.tuple(span, states), { maxLength: 6 }),
    async (slices, pauses) => {
      const content = launchTrace({}, ({ app }) => {
        for (const [{ at, ms }, name, ends] of slices) app.main.slice(name, at, ends ? ms : undefined);
        app.main.runs(
          15,
          140,
          pauses.map(([when, state]) => ({ ...when, state })),
        );
      });
      return partsSumToTheWhole(await analyse(content));
    },
  );
  await t.resolves(fc.assert(property, { seed: 1, numRuns: 25 }));
});

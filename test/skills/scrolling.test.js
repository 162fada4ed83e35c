import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near, percentile } from '../support/numbers.js';
import { perfettoTests, readData, realData } from '../support/real-data.js';
import { APP, sampleTrace, timedFrame } from '../support/scenes.js';
import { times } from '../support/system-events.js';
import t from '../support/tap.js';
import { JANK, TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const analyse = (content, params) => engine.analyse('scrolling_analysis', content, params);
const summaryOf = (run) => rowsOf(run, 'performance_summary')[0];
const inOrder = (run) => rowsOf(run, 'janky_frames').toSorted((a, b) => a.ts - b.ts);

function analyseBuilt(build, options) {
  const trace = new TraceBuilder(options);
  build(trace.process(APP), trace);
  return analyse(trace.build());
}

t.test('a real scroll with no process names', realData, async (t) => {
  const content = readData('traces/nowinandroid-scroll.perfetto-trace');
  const app = 'com.google.samples.apps.nowinandroid.demo';
  const published = {
    package: app,
    total_frames: 739,
    app_jank_frames: 16,
    perceived_jank_frames: 16,
    buffer_stuffing_frames: 45,
  };
  const run = await analyse(content);
  t.hasStrict(summaryOf(run), published);
  t.match(findingOf(run, 'app_chosen').message, app);
  t.equal(rowsOf(run, 'janky_frames').filter(({ reason_code }) => reason_code !== 'unknown').length, 16);
  t.match(metricOf(run, 'scrolling.frame_cpu_p50_ms'), {
    value: null,
    missingReason: /atrace categories view and gfx/,
  });
  t.hasStrict(
    summaryOf(await analyse(content, { package: app })),
    published,
    'splash layers that mention it are not the app',
  );
});

t.test("Perfetto's published FrameTimeline counts", perfettoTests, async (t) => {
  const content = readData('perfetto-tests/frame_timeline_metric.pftrace');
  const published = { process1: [2, 2, 2], process2: [2, 1, 1], process3: [2, 2, 0], process4: [5, 4, 0] };
  for (const [name, counts] of Object.entries(published)) {
    const summary = summaryOf(await analyse(content, { package: name }));
    t.strictSame(
      [summary.total_frames, summary.perceived_jank_frames, summary.app_jank_frames],
      counts,
      name,
    );
  }
});

t.test("Macrobenchmark's frame rules on a real trace", realData, async (t) => {
  const run = await analyse(readData('traces/androidx-api32-startup-warm.perfetto-trace'));
  t.equal(metricOf(run, 'scrolling.frame_sample_count').value, 2, 'the frame with no timeline is dropped');
  t.match(findingOf(run, 'app_chosen').message, /target that Macrobenchmark recorded/);
  for (const p of [50, 90, 95, 99]) {
    near(
      t,
      metricOf(run, `scrolling.frame_cpu_p${p}_ms`).value,
      percentile([11.565755, 2.151001], p),
      `CPU P${p}`,
    );
    near(
      t,
      metricOf(run, `scrolling.frame_overrun_p${p}_ms`).value,
      percentile([-4.243882, -13.361868], p),
      `overrun P${p}`,
    );
  }
});

t.test('buffer stuffing is delay, not jank', async (t) => {
  t.hasStrict(summaryOf(await analyse(readData('cases/stuffing.pftrace'))), {
    perceived_jank_frames: 0,
    buffer_stuffing_frames: 10,
    jank_rate: 0,
  });
});

t.test('a frame id that two processes share', async (t) => {
  const run = await analyse(readData('cases/sharedvsync.pftrace'), { package: 'com.foo' });
  t.hasStrict(summaryOf(run), { total_frames: 1, app_jank_frames: 1, processes: 'com.foo' });
  t.equal(metricOf(run, 'scrolling.frame_overrun_p50_ms').value, 24.5);
});

t.test('atrace text, with no FrameTimeline', realData, async (t) => {
  const run = await analyse(readData('traces/flashlight-atrace-sample.txt'));
  t.hasStrict(summaryOf(run), {
    total_frames: 158,
    is_budget_estimated: 1,
    compositor_jank_frames: null,
    rating: null,
  });
  t.match(run.summary, /no draw was recorded, so it is a lower bound/);
});

t.test(
  'stuffing beside an unknown fault is counted, and a large unexplained share is headlined',
  async (t) => {
    const scroll = (unexplained) =>
      analyseBuilt((app) =>
        times(64, (index) => {
          const jank =
            index < 3 ? JANK.app : index < 3 + unexplained ? JANK.bufferStuffing | JANK.unknown : JANK.none;
          timedFrame(app, { id: index + 1, start: index * 20, ui: 4, draw: 4, jank });
        }),
      );
    const run = await scroll(36);
    t.hasStrict(summaryOf(run), {
      perceived_jank_frames: 3,
      buffer_stuffing_frames: 36,
      unexplained_frames: 36,
      unclassified_frames: 0,
      rating: null,
    });
    t.match(run.summary, /3 of 64 frames janky \(4\.7%\).* Another 36 \(56%\) .* up to 60\.9% may be janky/);
    t.equal(findingOf(run, 'unclassified_frames').severity, 'warning');

    const few = await scroll(2);
    t.notMatch(few.summary, /may be janky/);
    t.equal(findingOf(few, 'unclassified_frames').severity, 'info');
  },
);

t.test("a trace whose only jank data is SurfaceFlinger's counters", async (t) => {
  const trace = new TraceBuilder();
  const { main } = trace.process('/system/bin/surfaceflinger');
  for (const [display, checks] of Object.entries({ 7: [0, 1, 1, 0], 8: [0, 1, 0] }))
    checks.forEach((isMissed, index) => main.counter(`PrevFrameMissed ${display}`, index * 17, isMissed));
  const run = await engine.skillsOn(trace.build());
  const compositor = await run('surfaceflinger_analysis');
  t.match(compositor.summary, 'missed 3 of 7 frames');
  t.match(rowsOf(compositor, 'displays'), [
    { display: '7', frames: 4, missed_frames: 2 },
    { display: '8', frames: 3, missed_frames: 1 },
  ]);
  t.match((await run('scrolling_analysis')).summary, 'SurfaceFlinger missed 3 of 7');
});

t.test('a row that names a frame gives its id, its time and its slice', async (t) => {
  const id = await engine.load(sampleTrace());
  for (const [skill, step] of [
    ['scrolling_analysis', 'janky_frames'],
    ['scrolling_analysis', 'jank_reasons'],
    ['scrolling_analysis', 'frame_times'],
    ['jank_frame_detail', 'frame'],
    ['frame_statistics', 'janky_frames'],
  ]) {
    const [{ frame_id, ts, dur, slice_id }] = rowsOf(await engine.run(skill, id), step);
    const [slice] = await engine.rows(id, `SELECT name, ts, dur FROM slice WHERE id = ${slice_id}`);
    t.strictSame([frame_id, ts, dur].map(String), slice.map(String), step);
  }
});

t.test('each kind of blame stays apart', async (t) => {
  const { none, app: missed, bufferStuffing, compositorCpu, dropped, unknown, predictionError } = JANK;
  const verdicts = [
    none,
    missed,
    missed | bufferStuffing,
    missed | compositorCpu,
    compositorCpu,
    predictionError | bufferStuffing,
    dropped,
    bufferStuffing,
    unknown,
    none,
  ];
  const run = await analyseBuilt((app) => {
    verdicts.forEach((jank, index) =>
      timedFrame(app, { id: index + 1, start: index * 20, ui: 4, draw: 4, jank }),
    );
  });
  t.hasStrict(summaryOf(run), {
    total_frames: 10,
    perceived_jank_frames: 6,
    app_jank_frames: 3,
    compositor_jank_frames: 2,
    dropped_frames: 1,
    buffer_stuffing_frames: 1,
    unclassified_frames: 1,
    jank_rate: 60,
    actual_fps: 50,
  });
});

t.test('the deadline follows the refresh rate', async (t) => {
  const budgetAt = (index) => (index < 10 ? 8.33 : 16.67);
  const run = await analyseBuilt((app) => {
    for (let index = 0; index < 20; index++)
      timedFrame(app, { id: index + 1, start: index * 25, ui: 8, draw: 4, budget: budgetAt(index) });
  });
  t.strictSame(
    inOrder(run).map(({ frame_id }) => frame_id),
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  );
  near(t, metricOf(run, 'scrolling.frame_overrun_p99_ms').value, 12 - 8.33, 'late at 120 Hz');
  t.equal(summaryOf(run).is_budget_estimated, 0);

  const estimated = await analyseBuilt(
    (app, trace) => {
      for (let beat = 0; beat < 60; beat++)
        trace.system.main.counter('VSYNC-app', beat < 30 ? beat * 8.33 : 250 + (beat - 30) * 16.67, beat % 2);
      for (let index = 0; index < 20; index++)
        app.frame({ start: (index < 10 ? 1 : 30) + index * 25, ui: 8, draw: 4 });
    },
    { sdk: 30 },
  );
  t.hasStrict(summaryOf(estimated), { total_frames: 20, app_jank_frames: 10, is_budget_estimated: 1 });
  t.ok(
    inOrder(estimated).every(({ ts }) => ts < 100_250e6),
    'only the frames at 120 Hz are late',
  );
  t.match(estimated.summary, 'against estimated budgets of 8.3 to 16.7 ms');
  t.match(findingOf(estimated, 'no_frame_timeline').message, /estimate/);
  t.equal(metricOf(estimated, 'scrolling.frame_cpu_p50_ms').value, 12);
  t.match(metricOf(estimated, 'scrolling.frame_overrun_p50_ms'), {
    value: null,
    missingReason: /frametimeline/,
  });
});

t.test('frames whose ids are all -1 are paired by time', async (t) => {
  const uiTimes = [4, 20, 6, 8];
  const run = await analyseBuilt((app) =>
    uiTimes.forEach((ui, index) => timedFrame(app, { id: -1, start: index * 40, ui, draw: 2 })),
  );
  t.hasStrict(summaryOf(run), { total_frames: 4, app_jank_frames: 1 });
  t.hasStrict(rowsOf(run, 'frame_metrics')[0], { frame_count: 4, cpu_p50_ms: 9, overrun_p50_ms: null });

  const withTimelineIds = await analyseBuilt((app) =>
    uiTimes.forEach((ui, index) =>
      app
        .frame({ id: -1, start: index * 40, ui, draw: 2 })
        .timeline({ id: index + 1, start: index * 40, budget: 16, duration: ui + 2 }),
    ),
  );
  t.hasStrict(rowsOf(withTimelineIds, 'frame_metrics')[0], {
    frame_count: 4,
    cpu_p50_ms: 9,
    overrun_p50_ms: -7,
  });
});

t.test("Macrobenchmark's pairing: by time, each actual frame once, no resynced slices", async (t) => {
  const run = await analyseBuilt((app) => {
    app
      .frame({ id: 1, start: 0, ui: 4, draw: 4 })
      .timeline({ id: 50, start: 0.02, budget: 16, duration: 30 });
    app.main.slice('Choreographer#doFrame - resynced to 50 in 3ms', 1, 2);
    app.frame({ id: 2, start: 17, ui: 4, draw: 2 });
    app
      .frame({ id: 3, start: 100, ui: 6, draw: 20 })
      .timeline({ id: 3, start: 100, budget: 16, duration: 10 });
    app
      .frame({ id: 4, start: 200, ui: 6, draw: 2 })
      .timeline({ id: 4, start: 200.06, budget: 16, duration: 10 });
  });
  t.hasStrict(rowsOf(run, 'frame_metrics')[0], {
    frame_count: 2,
    cpu_p50_ms: (8 + 26) / 2,
    overrun_p50_ms: (14 + 10) / 2,
  });
});

t.test('each janky frame gets the reason that was planted in it', async (t) => {
  const run = await analyseBuilt((app, trace) => {
    const pauses = [];
    const pause = (at, state) => pauses.push({ at, ms: 25, state });
    const plants = [
      (at) => app.main.slice('RV OnBindView', at, 25),
      (at) => app.main.binderCall(trace.system.main, at, 25) && pause(at, 'sleeping'),
      (at) =>
        app.main.slice('Lock contention on a monitor lock (owner tid: 1)', at, 25) && pause(at, 'sleeping'),
      (at) => app.main.slice('GC: Wait For Completion Alloc', at, 25) && pause(at, 'sleeping'),
      (at) => pause(at, 'io'),
      (at) => pause(at, 'runnable'),
      (at) => app.main.slice('deliverInputEvent src=0x1002', at, 25),
      (at) => trace.cpuFrequency(app.main.cpu, at - 5, 300),
    ];
    trace.cpuFrequency(app.main.cpu, -100, 2000);
    plants.forEach((plant, index) => {
      timedFrame(app, { id: index + 1, start: index * 100, ui: 30, draw: 2 });
      plant(index * 100 + 1);
    });
    timedFrame(app, { id: 20, start: 900, ui: 2, draw: 30 });
    app.render.slice('shader_compile', 903, 25);
    app
      .frame({ id: 21, start: 1000, ui: 2, draw: 2 })
      .timeline({ id: 21, start: 1000, budget: 16, duration: 30, jank: JANK.app });
    timedFrame(app, { id: 23, start: 1150, ui: 2, draw: 2, jank: JANK.predictionError });
    timedFrame(app, { id: 24, start: 1170, ui: 2, draw: 24 });
    app.render.slice('dequeueBuffer', 1173, 22).binderCall(trace.system.main, 1174, 20);
    timedFrame(app, { id: 22, start: 1100, ui: 2, draw: 2, jank: JANK.compositorCpu });
    app.main.runs(0, 1200, pauses);
  });
  t.strictSame(
    inOrder(run).map(({ reason_code }) => reason_code),
    [
      'workload',
      'binder',
      'lock',
      'gc',
      'io',
      'scheduling',
      'input',
      'cpu_frequency',
      'shader',
      'gpu_fence',
      'composition',
      'prediction_error',
      'gpu_fence',
    ],
  );
  t.hasStrict(inOrder(run)[0], { slice: 'RV OnBindView', part_ms: 25, thread: 'main', overrun_ms: 16 });
  for (const id of [
    'views',
    'binder',
    'lock',
    'gc',
    'io',
    'scheduling',
    'input',
    'cpu_frequency',
    'shader',
    'rendering',
    'compositor',
  ]) {
    t.ok(findingOf(run, id)?.suggestions.length, `advice on ${id}`);
  }
});

t.test('a time range, a wrong package and a trace with no frames', async (t) => {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  for (let index = 0; index < 10; index++)
    timedFrame(app, { id: index + 1, start: index * 20 + (index < 5 ? 0 : 500), ui: 4, draw: 4 });
  const id = await engine.load(trace.build());
  t.match(rowsOf(await engine.run('scrolling_analysis', id), 'scroll_sessions'), [
    { frames: 5, fps: 50 },
    { frames: 5, fps: 50 },
  ]);
  t.equal(
    summaryOf(await engine.run('scrolling_analysis', id, { start_ts: String(trace.ns(620)) })).total_frames,
    4,
  );
  t.match(
    (await engine.run('scrolling_analysis', id, { package: 'com.typo' })).summary,
    `These processes draw: ${APP}`,
  );

  const run = await analyseBuilt((other) => other.main.slice('work', 0, 10));
  t.ok(
    run.metrics.every(({ value, missingReason }) => value === null && /frametimeline/.test(missingReason)),
  );
});

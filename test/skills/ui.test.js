import { matchIntent } from '../../dist/services/analysis/skills/intent.js';
import { toIntent } from '../../dist/services/skills/questions.js';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near, sum } from '../support/numbers.js';
import { perfettoTests, readData, realData } from '../support/real-data.js';
import { APP, coldStart, launchTrace, sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';
import { displayTrace, flutterTrace, navigationTrace, scrollTrace, tapTrace } from '../support/ui-scenes.js';

const engine = await sharedEngine();

const loadBuilt = async (trace) => [await engine.skillsOn(trace.build()), (ms) => String(trace.ns(ms))];
const first = (run, step) => rowsOf(run, step)[0];
const warningsOf = (run) => run.diagnostics.filter(({ severity }) => severity !== 'info').map(({ id }) => id);
const rounded = (rows, ...columns) =>
  rows.map((row) =>
    columns.map((name) => (typeof row[name] === 'number' ? +row[name].toFixed(2) : row[name])),
  );

t.test('taps', async (t) => {
  const [run, at] = await loadBuilt(tapTrace());
  const all = await run('click_response_analysis');
  t.strictSame(
    rounded(rowsOf(all, 'taps'), 'tap_id', 'response_ms', 'delivery_ms', 'handling_ms', 'is_slow'),
    [
      [2, 221, 1, 200, 1],
      [3, 170, 150, 4, 1],
      [1, 21, 1, 4, 0],
      [4, null, 1, 1, 0],
    ],
  );
  t.match(
    all.summary,
    /2 of 4 taps took over 100 ms.*Binder calls, 180\.0 ms.*Cart\.checkout.*system_server/,
  );
  t.strictSame(warningsOf(all), ['slow_tap', 'slow_tap']);
  t.hasStrict(first(all, 'input_channels'), { process: APP, round_trip_max_ms: 8, handling_max_ms: 5 });
  t.strictSame(
    warningsOf(await run('click_response_analysis', { start_ts: at(3500) })),
    [],
    'a tap on nothing',
  );
  t.match((await run('click_response_analysis', { package: 'com.typo' })).summary, `has taps in: ${APP}`);

  const worst = await run('click_response_detail');
  t.hasStrict(first(worst, 'parts'), { cause: 'binder', dur_ms: 180, waited_for: 'system_server' });
  near(t, sum(rowsOf(worst, 'parts').map(({ dur_ms }) => dur_ms)), 221, 'the parts sum to the response');
  const waited = await run('click_response_detail', { ts: at(2900) });
  t.hasStrict(first(waited, 'parts'), { slice: 'parseCatalog' });
  t.match(findingOf(waited, 'late_delivery').message, 'Tap 3 waited 150.0 ms');
  const quick = await run('click_response_detail', { tap_id: 1 });
  t.strictSame([metricOf(quick, 'tap.response_ms').value, warningsOf(quick)], [21, []]);
});

t.test('screen changes', async (t) => {
  const [run, at] = await loadBuilt(navigationTrace());
  const all = await run('navigation_analysis', { section: 'navigate:*' });
  t.strictSame(
    rounded(rowsOf(all, 'navigations'), 'kind', 'from_screen', 'to_screen', 'dur_ms', 'is_from_tap'),
    [
      ['open', 'Home', 'Detail', 621, 1],
      ['section', null, 'navigate:cart', 70, 0],
      ['return', 'Detail', 'Home', 40, 0],
      ['app_entry', null, 'Home', 30, 0],
    ],
  );
  t.match(all.summary, /1 of 3 screen changes.*Inflating layouts, 400\.0 ms/);
  t.strictSame(warningsOf(all), ['slow_navigation', 'slow_pause', 'janky_transition']);
  const later = await run('navigation_analysis', { start_ts: at(3000) });
  t.strictSame([metricOf(later, 'navigation.max_ms').value, warningsOf(later)], [40, []]);
});

t.test('scroll sessions, and one frame', async (t) => {
  const [run, at] = await loadBuilt(scrollTrace());
  const all = await run('scroll_session_analysis');
  t.strictSame(
    rounded(rowsOf(all, 'sessions'), 'session_id', 'kind', 'frames', 'fps', 'hitch_ms', 'longest_streak'),
    [
      [2, 'scroll', 40, 50, 8, 4],
      [1, 'scroll', 40, 50, 0, 0],
    ],
  );
  t.strictSame(rounded(rowsOf(all, 'phases'), 'phase', 'frames', 'janky_frames'), [
    ['drag', 40, 0],
    ['fling', 40, 4],
  ]);
  t.strictSame(warningsOf(all), ['janky_session', 'janky_phase']);
  t.match(findingOf(all, 'janky_session').message, 'binding list items');
  t.strictSame(warningsOf(await run('scroll_session_analysis', { end_ts: at(1000) })), []);
  t.match((await run('click_response_analysis')).summary, 'no tap', 'a drag is no tap');

  const worst = await run('jank_frame_detail');
  t.hasStrict(first(worst, 'frame'), { frame_id: 200, overrun_ms: 34, reason_code: 'lock' });
  t.match(worst.summary, 'Lock contention, 40.0 ms (80%), most of all in "Cache.get", waiting for sync');
  t.hasStrict(first(worst, 'busiest_threads'), { thread: 'sync', cpu_ms: 42 });
  t.hasStrict(first(await run('jank_frame_detail', { frame_id: 131 }), 'parts'), {
    cause: 'list_items',
    dur_ms: 12,
  });
  const smooth = await run('jank_frame_detail', { ts: at(43) });
  t.strictSame([first(smooth, 'frame').frame_id, smooth.diagnostics], [3, []]);
  t.match((await run('jank_frame_detail', { frame_id: 999 })).summary, 'No finished frame');
});

t.test("Perfetto's published CUJ and FrameTimeline counts", perfettoTests, async (t) => {
  const cujs = await engine.analyse(
    'scroll_session_analysis',
    readData('perfetto-tests/android_jank_cuj.pftrace'),
  );
  t.strictSame(rounded(rowsOf(cujs, 'cujs'), 'cuj', 'frames', 'missed_frames'), [
    ['SHADE_ROW_EXPAND', 13, 8],
    ['FIRST_CUJ', 6, 5],
  ]);
  t.match(findingOf(cujs, 'janky_cuj').message, 'missed 8 of 13');

  const run = await engine.skillsOn(readData('perfetto-tests/frame_timeline_metric.pftrace'));
  const published = { process1: [2, 2, 2], process2: [2, 1, 1], process3: [2, 2, 0], process4: [5, 4, 0] };
  for (const [name, counts] of Object.entries(published)) {
    const rows = rowsOf(
      await run('scroll_session_analysis', { package: name, min_frames: 1 }),
      'session_summary',
    );
    t.strictSame(rounded(rows, 'frames', 'janky_frames', 'app_jank_frames'), [counts], name);
  }
});

t.test("Flutter, with the engine's own slices", async (t) => {
  const [run, at] = await loadBuilt(flutterTrace());
  const all = await run('flutter_scrolling_analysis');
  t.hasStrict(first(all, 'flutter_summary'), {
    package: APP,
    frames: 50,
    slow_ui_frames: 2,
    slow_raster_frames: 3,
    ui_p50_ms: 3,
    raster_max_ms: 14,
    is_from_buffers: 0,
  });
  t.match(findingOf(all, 'slow_build').message, '"BUILD"');
  t.match(findingOf(all, 'slow_raster').suggestions.at(-1), 'Shaders');
  t.strictSame(
    (await run('flutter_scrolling_analysis', { refresh_hz: 60 })).diagnostics,
    [],
    'in time at 60 Hz',
  );
  t.equal(
    metricOf(await run('flutter_scrolling_analysis', { end_ts: at(200) }), 'flutter.frame_count').value,
    10,
  );
});

t.test('Flutter and SurfaceFlinger in atrace text', realData, async (t) => {
  const content = readData('traces/flashlight-atrace-long.txt');
  const text = content.toString();
  const rasterTimes = [];
  const open = [];
  let takenAt;
  for (const [, seconds, name] of text.matchAll(
    /1\.raster-.* ([\d.]+): tracing_mark_write: (?:B\|\d+\|(.*)|E)/g,
  )) {
    if (name === 'dequeueBuffer') takenAt = seconds;
    if (name) open.push(name);
    else if (open.pop() === 'queueBuffer') rasterTimes.push((seconds - takenAt) * 1e3);
  }
  const run = await engine.skillsOn(content);
  const flutter = await run('flutter_scrolling_analysis', { package: 'com.gskinner.flutter.wonders' });
  t.hasStrict(first(flutter, 'flutter_summary'), {
    frames: 77,
    slow_raster_frames: rasterTimes.filter((ms) => ms > 1e3 / 60).length,
    slow_ui_frames: null,
  });
  t.equal(first(flutter, 'flutter_summary').raster_max_ms.toFixed(3), Math.max(...rasterTimes).toFixed(3));
  t.match(findingOf(flutter, 'from_buffers').message, 'lower bounds');

  t.hasStrict(first(await run('surfaceflinger_analysis'), 'composition_summary'), {
    frames: text.match(/\|doComposition$/gm).length,
    missed_frames: text.match(/\|incrementMissedFrames$/gm).length,
    gpu_composed_frames: text.match(/\|hasClientComposition\|1$/gm).length,
  });
});

t.test('composition and the GPU', async (t) => {
  const [run, at] = await loadBuilt(displayTrace());
  const flinger = await run('surfaceflinger_analysis');
  t.hasStrict(first(flinger, 'composition_summary'), {
    frames: 50,
    missed_frames: 4,
    gpu_composed_pct: 50,
    composite_p95_ms: 3,
  });
  t.strictSame(rounded(rowsOf(flinger, 'faults'), 'fault', 'frames'), [
    ['gpu', 3],
    ['display_hal', 1],
  ]);
  t.strictSame(warningsOf(flinger), ['missed_frames', 'gpu_composition']);
  t.strictSame((await run('surfaceflinger_analysis', { end_ts: at(499) })).diagnostics, []);

  const gpu = await run('gpu_analysis', { start_ts: at(0), end_ts: at(1000) });
  t.hasStrict(first(gpu, 'gpu_frames'), { frames: 50, app_jank_frames: 5, gpu_bound_frames: 4 });
  t.strictSame(rounded(rowsOf(gpu, 'frequency'), 'avg_freq_mhz', 'at_top_pct'), [[600, 50]]);
  t.strictSame(rounded(rowsOf(gpu, 'users'), 'app', 'active_ms', 'busy_pct'), [[APP, 575, 57.5]]);
  t.hasStrict(rowsOf(gpu, 'render_stages'), [{ count: 1, total_ms: 7 }]);
  t.strictSame(warningsOf(await run('gpu_analysis', { start_ts: at(500) })), [
    'gpu_bound',
    'gpu_saturated',
    'gpu_memory',
  ]);
  const before = await run('gpu_analysis', { end_ts: at(499) });
  t.strictSame([metricOf(before, 'gpu.memory_peak_mb').value, before.diagnostics], [100, []]);
});

t.test('published GPU counter values', realData, async (t) => {
  const run = await engine.analyse('gpu_analysis', readData('traces/ms-android-gpu.pftrace'));
  t.equal(sum(rowsOf(run, 'counters').map(({ samples }) => samples)), 11_564);
});

t.test("Perfetto's published reasons for slow launches", perfettoTests, async (t) => {
  const contention = 'POTENTIAL_CPU_CONTENTION_WITH_ANOTHER_PROCESS';
  const installing = ['DEX2OAT_RUNNING', 'INSTALLD_RUNNING', 'STARTUP_RUNNING_CONCURRENT'];
  const onMain = (...names) => names.map((name) => `MAIN_THREAD_${name}`);
  const spentIn = (...names) => names.map((name) => `TIME_SPENT_IN_${name}`);
  const published = {
    attribution: [
      ['GC_ACTIVITY', ...onMain(...spentIn('OPEN_DEX_FILES_FROM_OAT'), 'BINDER_TRANSCATIONS_BLOCKED')],
    ],
    breakdown: [
      [
        'NO_BASELINE_OR_CLOUD_PROFILES',
        'RUN_FROM_APK',
        ...spentIn('BIND_APPLICATION', 'VIEW_INFLATION', 'RESOURCES_MANAGER_GET_RESOURCES'),
        contention,
      ],
    ],
    broadcast_multiple: [['BROADCAST_DISPATCHED_COUNT', 'BROADCAST_RECEIVED_COUNT']],
    installd_dex2oat_slow: [[], ['DEX2OAT_RUNNING'], installing, installing],
    lock_contention_slow: [
      [...spentIn('BIND_APPLICATION'), ...onMain('LOCK_CONTENTION', 'MONITOR_CONTENTION')],
    ],
    minsdk33: [['APP_IN_DEBUGGABLE_MODE'], ['APP_IN_DEBUGGABLE_MODE']],
    slow: [[...onMain(...spentIn('RUNNABLE', 'INTERRUPTIBLE_SLEEP', 'BLOCKING_IO')), contention]],
  };
  const lastTypes = { breakdown: 'cold', lock_contention_slow: 'cold', minsdk33: 'hot', slow: 'warm' };
  for (const [name, reasons] of Object.entries(published)) {
    const run = await engine.analyse(
      'startup_slow_reasons',
      readData(`perfetto-tests/android_startup_${name}.pftrace`),
    );
    const launches = rowsOf(run, 'launches').toSorted((a, b) => a.startup_id - b.startup_id);
    const diagnosed = launches.map(({ startup_id }) =>
      run.diagnostics.flatMap(({ evidence }) =>
        evidence?.startup_id === startup_id ? evidence.reason_id : [],
      ),
    );
    t.strictSame(
      diagnosed.map((ids) => ids.toSorted()),
      reasons.map((ids) => ids.toSorted()),
      name,
    );
    if (lastTypes[name]) t.equal(launches.at(-1).startup_type, lastTypes[name]);
  }
});

t.test('one launch', async (t) => {
  const run = await engine.analyse('startup_detail', sampleTrace());
  t.strictSame(rounded(rowsOf(run, 'phases'), 'offset_ms', 'dur_ms'), [
    [0, 30],
    [30, 195],
    [225, 125],
    [350, 25],
    [375, 25],
    [400, 12],
  ]);
  t.hasStrict(
    rowsOf(run, 'critical_path').find(({ thread }) => thread === 'config-loader'),
    { dur_ms: 40, state: 'running' },
  );
  t.match(findingOf(run, 'large_part').message, /Binder calls, 60\.0 ms.*Analytics\.init.*system_server/);

  const twice = await engine.skillsOn(
    launchTrace({}, ({ trace, app }) => {
      app.thread('HeapTaskDaemon').slice('Background concurrent copying GC', 30, 5);
      coldStart(trace, app, { at: 1000, frameId: 8 });
    }),
  );
  const second = await twice('startup_detail', { ts: String(new TraceBuilder().ns(1050)) });
  t.strictSame(
    [first(second, 'launch').startup_id, first(second, 'launch').ttid_ms, warningsOf(second)],
    [2, 130, []],
  );
  const reasons = await twice('startup_slow_reasons');
  t.strictSame(rounded(rowsOf(reasons, 'slow_reasons'), 'startup_id', 'reason_id', 'value'), [
    [1, 'GC_ACTIVITY', 5],
  ]);
  t.strictSame(warningsOf(reasons), [], 'a collection in a quick launch is listed, and no finding');
});

t.test('a question finds the Skill that answers it, and not its neighbour', async (t) => {
  const questions = {
    'Why is my Flutter app janky when scrolling?': 'flutter_scrolling_analysis',
    'Why is scrolling janky?': 'scrolling_analysis',
    'Which scroll was the least smooth?': 'scroll_session_analysis',
    'What happened in the worst frame?': 'jank_frame_detail',
    'Why does the button feel slow?': 'click_response_analysis',
    'Explain the slowest tap': 'click_response_detail',
    'Is SurfaceFlinger dropping frames?': 'surfaceflinger_analysis',
    'Are the janky frames GPU bound?': 'gpu_analysis',
    'Show the startup phases': 'startup_detail',
    页面切换为什么慢: 'navigation_analysis',
    启动慢的原因是什么: 'startup_slow_reasons',
  };
  for (const [question, skillId] of Object.entries(questions))
    t.equal(toIntent(matchIntent(question, engine.catalog.all())).skillId, skillId, question);
});

t.test('without its data, each Skill says what to record', async (t) => {
  const trace = new TraceBuilder();
  trace.process(APP).main.slice('work', 0, 10);
  const run = await engine.skillsOn(trace.build());
  const analyses = [
    'scroll_session',
    'flutter_scrolling',
    'click_response',
    'navigation',
    'surfaceflinger',
    'gpu',
  ];
  const others = ['click_response_detail', 'jank_frame_detail', 'startup_detail', 'startup_slow_reasons'];
  for (const skillId of [...analyses.map((name) => `${name}_analysis`), ...others]) {
    const result = await run(skillId);
    t.match(result.summary, /record/i, skillId);
    t.strictSame(
      result.diagnostics.map(({ evidence }) => evidence),
      [{ not_measured: result.summary }],
    );
    t.strictSame(
      result.metrics.filter(({ value, missingReason }) => value !== null || !/record/i.test(missingReason)),
      [],
    );
  }
});

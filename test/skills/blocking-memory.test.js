import { binderMessage, blockedApps, logcat, recordedWith, syncClocks } from '../support/blocking-scenes.js';
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import {
  deviceMemory,
  healthyHeap,
  heapDump,
  heapProfile,
  leakingApp,
  MB,
  processMemory,
} from '../support/memory-scenes.js';
import { perfettoTests, readData, realData } from '../support/real-data.js';
import { APP } from '../support/scenes.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const WHAT_TO_RECORD = {
  anr_analysis: /category am/,
  anr_detail: /category am/,
  binder_analysis: /binder_driver/,
  binder_detail: /binder_driver/,
  lock_contention_analysis: /dalvik/,
  gc_analysis: /dalvik/,
  lmk_analysis: /lmkd/,
  memory_analysis: /linux\.process_stats/,
  java_heap_analysis: /android\.java_hprof/,
  native_heap_analysis: /android\.heapprofd/,
};
const CHAT = 'com.example.chat';
const MAPS = 'com.example.maps';

const { analyse, skillsOn } = await sharedEngine();
const findingsOf = (run) => run.diagnostics.map(({ id }) => id).sort();
const valuesOf = (run) => Object.fromEntries(run.metrics.map(({ key, value }) => [key, value]));

const blockedTrace = blockedApps();
const at = (ms) => String(blockedTrace.ns(ms));
const blocked = await skillsOn(blockedTrace.build());
const leaking = await skillsOn(leakingApp().build());

t.test("Perfetto's published ANRs", perfettoTests, async (t) => {
  const run = await skillsOn(readData('perfetto-tests/android_anr_metric.pftrace'));
  const all = await run('anr_analysis');
  t.equal(metricOf(all, 'anr.count').value, 19);
  const processesWith = (type) =>
    rowsOf(all, 'anr_types').find(({ anr_type }) => anr_type === type).processes;
  t.equal(processesWith('INPUT_DISPATCHING_TIMEOUT'), 'com.android.chrome');
  t.equal(processesWith('SYSTEM_SERVER_WATCHDOG_TIMEOUT'), 'system_server');
  const detail = await run('anr_detail', { package: 'system_server' });
  t.hasStrict(rowsOf(detail, 'anr')[0], { thread: 'android.fg', timeout_ms: 2000, part_ms: null });
  t.match(detail.summary, /does not show.*Record sched/);
});

t.test('ANRs get the cause that was planted', async (t) => {
  const run = await blocked('anr_analysis');
  t.hasStrict(rowsOf(run, 'anr_events'), [
    {
      process: APP,
      timeout_ms: 5000,
      cause: 'lock',
      part_ms: 4000,
      share_pct: 80,
      place: 'shop.Db.save',
      waited_for: `db-writer of ${APP}`,
    },
    { process: CHAT, cause: 'lock', part_ms: 3500, waited_for: `sync of ${CHAT}` },
  ]);
  t.strictSame(findingsOf(run), ['anr', 'anr', 'near_anr']);
  t.match(findingOf(run, 'near_anr').message, /maps was held for 2500 ms by "parseRoute"/);
  t.equal(metricOf(await blocked('anr_analysis', { end_ts: at(10_000) }), 'anr.count').value, 1);
  t.equal(metricOf(await blocked('anr_analysis', { package: MAPS }), 'anr.count').value, 0);

  const worst = await blocked('anr_detail');
  t.match(worst.summary, /Lock contention took 4000 of the 5000 ms/);
  t.hasStrict(rowsOf(worst, 'blocker_time')[0], { cause: 'io', dur_ms: 3900, slice: 'fsync' });
  t.strictSame(findingsOf(worst), ['anr_cause', 'anr_cause', 'blocker']);
  for (const params of [{ anr_id: 2 }, { anr_ts: at(18_000) }]) {
    const { message } = findingOf(await blocked('anr_detail', params), 'deadlock');
    t.match(message, /main waits for the lock that sync holds in chat\.Outbox\.flush/);
  }
  t.match((await blocked('anr_detail', { anr_id: 9 })).summary, /No ANR matches.*has 2/);
});

t.test('binder calls', async (t) => {
  const run = await blocked('binder_analysis', { package: MAPS });
  t.hasStrict(valuesOf(run), {
    'binder.call_count': 62,
    'binder.total_ms': 860,
    'binder.main_thread_call_count': 61,
    'binder.main_thread_ms': 360,
    'binder.main_thread_max_ms': 300,
  });
  t.strictSame(findingsOf(run), ['repeated_calls', 'slow_main_thread_call']);
  t.match(
    findingOf(run, 'slow_main_thread_call').message,
    /IPackageManager\.getInstalledPackages in system_server, called from "loadApps"/,
  );
  t.match(findingOf(run, 'repeated_calls').message, /getDisplayInfo in system_server 60 times/);
  t.equal(
    valuesOf(await blocked('binder_analysis', { start_ts: at(9500), end_ts: at(11_000) }))[
      'binder.call_count'
    ],
    1,
  );
  t.match(metricOf(await blocked('binder_analysis', { package: 'com.typo' }), 'binder.call_count'), {
    value: null,
    missingReason: /No process of com\.typo/,
  });

  const detail = await blocked('binder_detail');
  t.hasStrict(
    rowsOf(detail, 'call')[0],
    { dur_ms: 300, thread: 'main' },
    'the main thread outranks a longer call',
  );
  t.equal(rowsOf(detail, 'server_time').find(({ cause }) => cause === 'lock').dur_ms, 120);
  t.match(findingOf(detail, 'server_lock').suggestions[0], /pm\.Scanner\.scan.*held by PackageManager/);
  t.match(findingOf(detail, 'blocks_main_thread').message, /for 300\.0 ms, in "loadApps"/);
  for (const params of [{ txn_id: rowsOf(run, 'slowest_calls')[0].txn_id }, { binder_ts: at(10_400) }])
    t.hasStrict(rowsOf(await blocked('binder_detail', params), 'call')[0], { dur_ms: 500, thread: 'tiles' });
});

t.test('a busy server, a flood of one-way calls and a call that is passed on', async (t) => {
  const run = await blocked('binder_analysis', { package: 'com.example.watch' });
  t.hasStrict(valuesOf(run), {
    'binder.call_count': 3,
    'binder.oneway_count': 1000,
    'binder.main_thread_max_ms': null,
  });
  t.strictSame(findingsOf(run), ['oneway_flood', 'server_slow_to_start']);
  const detail = await blocked('binder_detail', { package: 'com.example.watch', binder_ts: at(14_001) });
  t.hasStrict(rowsOf(detail, 'call')[0], { dur_ms: 100, dispatch_ms: 40, server_ms: 60, return_ms: 0 });
  t.strictSame(findingsOf(detail), ['server_calls_on', 'slow_dispatch']);
  t.match(findingOf(detail, 'server_calls_on').suggestions[0], 'waited for /vendor/bin/sensors');
});

t.test('lock contention', async (t) => {
  const run = await blocked('lock_contention_analysis', { package: APP });
  t.hasStrict(
    valuesOf(run),
    { 'lock.wait_count': 1, 'lock.main_thread_wait_ms': 4400 },
    "ART's two slices are one wait",
  );
  t.match(findingOf(run, 'main_thread_waits'), {
    message:
      /4400\.0 ms in shop\.Db\.load for the lock taken in shop\.Db\.save \(Held\.java:10\), held by db-writer.*Disk IO, in "fsync"/s,
    suggestions: [/outside the lock/],
  });

  const all = await blocked('lock_contention_analysis');
  t.hasStrict(rowsOf(all, 'totals')[0], { waits: 14, total_ms: 4400 + 120 + 12 * 200, unfinished_waits: 2 });
  t.strictSame(findingsOf(all), ['deadlock', 'hot_lock', 'main_thread_waits', 'main_thread_waits']);
  t.match(findingOf(all, 'hot_lock').message, /12 times for feed\.Cache\.put, 2400 ms/);
  t.match(findingOf(all, 'deadlock').message, CHAT);
});

t.test('garbage collection', async (t) => {
  const run = await blocked('gc_analysis', { package: 'com.example.camera' });
  t.strictSame(valuesOf(run), {
    'gc.count': 25,
    'gc.total_ms': 24 * 10 + 80,
    'gc.max_ms': 80,
    'gc.main_thread_blocked_ms': 80,
    'gc.allocated_mb': 24 * 30,
  });
  t.equal(Math.round(rowsOf(run, 'totals')[0].reclaimed_mb), 24 * 30);
  t.strictSame(findingsOf(run), ['frequent_gc', 'heap_exhausted', 'main_thread_stopped']);
  t.match(findingOf(run, 'main_thread_stopped').message, /in "decodePhoto"/);
  t.strictSame(findingsOf(await blocked('gc_analysis', { package: 'com.example.feed' })), [
    'explicit_gc',
    'native_pressure',
  ]);
});

t.test('memory growth, a spike and a device that runs short', async (t) => {
  const run = await leaking('memory_analysis');
  t.strictSame(valuesOf(run), {
    'memory.peak_rss_mb': 1100 + 50,
    'memory.peak_footprint_mb': 1100 + 20,
    'memory.growth_mb': 820,
    'memory.min_available_mb': 200,
    'memory.stall_pct': 15,
  });
  t.strictSame(findingsOf(run), [
    'large_footprint',
    'low_memory',
    'memory_stalls',
    'spike',
    'steady_growth',
    'swap_full',
  ]);
  t.match(findingOf(run, 'steady_growth').message, `${APP} grew steadily from 300 to 1120 MB`);
  t.match(findingOf(run, 'spike').message, 'com.example.gallery spiked to 500 MB');
  const between = await leaking('memory_analysis', {
    package: 'com.example.music',
    start_ts: at(5200),
    end_ts: at(5400),
  });
  t.equal(valuesOf(between)['memory.peak_footprint_mb'], 90, 'the value in force');
});

t.test('low-memory kills', async (t) => {
  const run = await leaking('lmk_analysis');
  t.strictSame(valuesOf(run), { 'lmk.kill_count': 5, 'lmk.noticed_kill_count': 1 });
  t.hasStrict(rowsOf(run, 'kills')[0], {
    process: 'com.example.music',
    importance: 'perceptible',
    reason: 'LOW_MEM_AND_SWAP',
    rss_mb: 140,
    available_mb: 250,
  });
  t.strictSame(findingsOf(run), ['kill_storm', 'killed_repeatedly', 'noticed_kill']);
  t.match(findingOf(run, 'noticed_kill').suggestions[0], `${APP}, with 1079 MB`);
  t.equal(valuesOf(await leaking('lmk_analysis', { package: APP }))['lmk.kill_count'], 0);
});

t.test("LeakCanary's published leak", realData, async (t) => {
  const run = await analyse('java_heap_analysis', readData('traces/leakcanary-service-binder-leak.hprof'), {
    package: 'com.example.leakcanary',
  });
  t.equal(rowsOf(run, 'dump')[0].objects, 44_418);
  t.strictSame(findingsOf(run), ['leak']);
  t.match(rowsOf(run, 'leaks')[0], {
    class: /\.LeakyService$/,
    path: /^static com\.example\.leakcanary\.LeakyService\.\w+ -> /,
  });
});

t.test("a leaked activity and a growing cache in Perfetto's heap graphs", async (t) => {
  const run = await leaking('java_heap_analysis');
  t.match(rowsOf(run, 'leaks')[0], {
    reason: 'a destroyed Activity',
    instances: 1,
    path: `static ${APP}.Session.listener -> ${APP}.MainActivity$1.this$0 -> ${APP}.MainActivity`,
  });
  t.hasStrict(rowsOf(run, 'app_classes').slice(0, 2), [
    { class: `${APP}.ShopApplication`, retained_bytes: 30 * MB + 32 },
    { class: `${APP}.ImageCache`, retained_bytes: 30 * MB + 16 },
  ]);
  t.match(findingOf(run, 'large_retainer').message, /retain 30\.0 MB/);
  t.match(findingOf(run, 'class_grows').message, /28\.0 MB more/);
  t.strictSame(
    findingsOf(await leaking('java_heap_analysis', { end_ts: at(5000) })),
    [],
    'the first dump has no leak',
  );
});

t.test('native allocations', async (t) => {
  const run = await leaking('native_heap_analysis');
  t.strictSame(valuesOf(run), {
    'native_heap.unreleased_bytes': 72 * MB,
    'native_heap.allocated_bytes': 880 * MB,
  });
  t.strictSame(
    rowsOf(run, 'dumps').map(({ unreleased_bytes }) => unreleased_bytes / MB),
    [63, 66, 69, 72],
  );
  t.strictSame(findingsOf(run), ['churn', 'large_holder', 'native_leak']);
  t.match(
    findingOf(run, 'native_leak').message,
    /decodeFrame in libcodec\.so.*12\.0 MB.*decodeFrame <- main/s,
  );
  t.match(findingOf(run, 'large_holder').message, /^loadModel/);
  t.match(findingOf(run, 'churn').message, /^formatLog/);
  t.match((await leaking('native_heap_analysis', { package: MAPS })).summary, `has: ${APP} (libc.malloc)`);
});

t.test('an older device, with ANRs in logcat and kills as a counter', async (t) => {
  const trace = new TraceBuilder({ sdk: 28 });
  syncClocks(trace);
  const app = trace.process(APP);
  app.main.runs(0, 2000);
  binderMessage(app.main, trace.system.main, 2000, { isLost: true });
  logcat(
    trace,
    8000,
    'ActivityManager',
    `ANR in ${APP} (${APP}/.Main)\nPID: ${app.pid}\nReason: Input dispatching timed out\nLoad: 1`,
  );
  trace.process('/system/bin/lmkd').main.counter('kill_one_process', 9000, app.pid);
  const run = await skillsOn(trace.build());

  const anrs = await run('anr_analysis');
  t.hasStrict(rowsOf(anrs, 'anr_events'), [
    { process: APP, anr_type: 'INPUT_DISPATCHING_TIMEOUT', cause: 'binder', part_ms: 5000 },
  ]);
  t.strictSame(findingsOf(anrs), ['anr', 'anr_time_uncertain']);
  t.match(
    findingOf(await run('binder_analysis'), 'unanswered_call').message,
    /at least 7000 ms for system_server/,
  );
  t.strictSame(valuesOf(await run('lmk_analysis')), { 'lmk.kill_count': 1, 'lmk.noticed_kill_count': null });
});

t.test('a healthy trace has no findings, and what did not happen is zero', async (t) => {
  const trace = new TraceBuilder({ sdk: 34 });
  syncClocks(trace);
  recordedWith(trace, { categories: ['am', 'binder_driver', 'dalvik'], apps: ['lmkd'] });
  const app = trace.process(APP);
  app.main.binderCall(trace.system.thread('binder:1000_1'), 100, 2);
  app.thread('HeapTaskDaemon').slice('Background concurrent copying GC', 500, 60);
  for (let second = 0; second <= 20; second++) {
    processMemory(app, second * 1000, { anon: 100 + (second % 4) * 10 });
    deviceMemory(trace, second * 1000, { total: 4000, available: 2000, stalledMs: second });
  }
  heapDump(app, 1000, healthyHeap());
  heapProfile(
    app,
    [1, 2, 3].map((dump) => ({ ms: dump * 1000, sites: { 'libapp.so draw': [dump + 2, dump] } })),
  );
  const run = await skillsOn(trace.build());

  const values = {};
  for (const skill of Object.keys(WHAT_TO_RECORD)) {
    const result = await run(skill);
    t.strictSame(findingsOf(result), [], skill);
    Object.assign(values, valuesOf(result));
  }
  t.hasStrict(values, {
    'anr.count': 0,
    'lock.wait_count': 0,
    'lmk.kill_count': 0,
    'java_heap.leaked_count': 0,
    'gc.count': 1,
  });
});

t.test('a trace without the data says what to record', async (t) => {
  const trace = new TraceBuilder();
  trace.process(APP).main.slice('work', 0, 10);
  const run = await skillsOn(trace.build());
  for (const [skill, setting] of Object.entries(WHAT_TO_RECORD)) {
    const result = await run(skill);
    t.match(result.summary, setting, skill);
    t.strictSame(findingsOf(result), ['not_measured']);
    t.strictSame(
      result.metrics.filter(({ value, missingReason }) => value !== null || !/Record/.test(missingReason)),
      [],
    );
  }
});

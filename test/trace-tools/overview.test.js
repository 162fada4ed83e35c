import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blockedApps, logcat, syncClocks } from '../support/blocking-scenes.js';
import { runCommand } from '../support/command.js';
import { leakingApp } from '../support/memory-scenes.js';
import { methodTrace, SHOP_CALLS } from '../support/method-traces.js';
import { idsOf, overview } from '../support/overviews.js';
import { readData, realData } from '../support/real-data.js';
import { APP, launchTrace, sampleTrace } from '../support/scenes.js';
import { skill } from '../support/skill-files.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const USUAL = ['startup_analysis', 'scrolling_analysis'];

function built(change) {
  const trace = new TraceBuilder();
  change(trace, trace.process(APP));
  return trace.build();
}

t.test('the worst finding leads, and the usual two Skills keep their places in `runs`', async (t) => {
  const hung = await overview(blockedApps().build());
  t.match(hung.worst, { severity: 'critical', message: /^ANR 1: com\.example\.shop .*lock/i });
  t.strictSame(idsOf(hung.runs).slice(0, 2), USUAL);

  const logged = launchTrace({}, ({ trace, app }) => {
    syncClocks(trace);
    logcat(
      trace,
      9000,
      'ActivityManager',
      `ANR in ${APP}\nPID: ${app.pid}\nReason: Input dispatching timed out`,
    );
  });
  t.strictSame(idsOf((await overview(logged)).reports).slice(0, 2), ['anr_analysis', 'startup_analysis']);

  const stalled = await overview(built((_trace, app) => app.main.slice('parse', 0, 2500)));
  t.match(stalled.worst.message, /held for 2500 ms by "parse"/);

  const leaking = await overview(leakingApp().build());
  t.equal(leaking.worst.severity, 'critical');
  for (const id of ['lmk_analysis', 'java_heap_analysis', 'native_heap_analysis', 'memory_analysis'])
    t.ok(idsOf(leaking.reports).includes(id), id);

  const installing = built((trace, app) => {
    trace.launch({ app, start: 0, duration: 1500, type: 'cold' });
    trace.process('dex2oat64').main.runs(100, 900);
  });
  t.strictSame(idsOf((await overview(installing)).reports), ['startup_analysis', 'startup_slow_reasons']);

  const launched = await overview(sampleTrace());
  t.strictSame([idsOf(launched.runs), idsOf(launched.reports), launched.guide], [USUAL, USUAL, undefined]);
});

t.test('each kind of published file gets its own answer', realData, async (t) => {
  const answers = {
    'leakcanary-service-binder-leak.hprof': ['java_heap_analysis', /LeakyService.* has leaked.*static/],
    'simpleperf-app.perf.data': ['callstack_analysis', /libnative-lib\.so/],
    'flashlight-atrace-long.txt': ['scrolling_analysis', /^com\.gskinner\.flutter\.wonders missed.*GPU/],
    'catapult-atrace-decompressed.txt': ['scrolling_analysis', /^Compiling shaders.*"linkProgram"/],
    'ms-android-gpu.pftrace': ['gpu_analysis', /11564 values/],
    'pixel7a-power-rails-camera.perfetto-trace': ['power_consumption_overview', /^24 power rails/],
  };
  for (const [name, [skillId, lead]] of Object.entries(answers)) {
    const { reports, worst, success } = await overview(readData(`traces/${name}`));
    t.match([success, reports[0].skillId, worst?.message ?? reports[0].summary], [true, skillId, lead], name);
  }
});

t.test('with no usual subject it says what the trace holds, what is missing and what to run', async (t) => {
  const { worst, guide, reports } = await overview(built((_trace, app) => app.main.slice('sync', 0, 5)));
  t.strictSame([worst, idsOf(reports)], [undefined, ['slice_analysis']]);
  t.equal(guide.headline, undefined, 'the report on slices leads');
  t.match(guide.missing, [/no app launch/, /no frames/]);
  t.match(guide.suggested.join('\n'), /^trace_section, given section: /m);

  const misnamed = await overview(sampleTrace(), { package: 'com.nope', pakage: APP });
  t.match(misnamed.guide, {
    headline: /^No launch.* of com\.nope.* holds slices/,
    missing: [/has: cold com\.example\.shop/, /draw: com\.example\.shop/],
  });
  t.strictSame(misnamed.unused, ['pakage']);

  const filtered = await overview(methodTrace(SHOP_CALLS), { thread_name: 'nobody' });
  t.match(JSON.stringify([filtered.reports, filtered.guide.missing]), /passes the filters/);
});

t.test('a Skill that fails is named, and fails the whole only if it leaves no answer', async (t) => {
  const alone = await overview(methodTrace(SHOP_CALLS), {}, { broken: 'method_trace_analysis' });
  t.match(alone, {
    success: false,
    failures: [{ skillId: 'method_trace_analysis', reason: 'Out of memory.' }],
  });
  t.equal(alone.guide, undefined, 'it does not say that there is no profile');
  t.match(await overview(leakingApp().build(), {}, { broken: 'java_heap_analysis' }), {
    success: true,
    failures: [{ skillId: 'java_heap_analysis' }],
  });
});

t.test('analyze leads with the hot method, and writes a flame graph and a file for speedscope', async (t) => {
  const cwd = t.testdir({ 'app.trace': methodTrace(SHOP_CALLS), 'launch.pftrace': launchTrace() });
  const analyze = (...args) => runCommand(['analyze', ...args], { cwd });
  const written = (name) => readFileSync(join(cwd, name), 'utf8');
  t.match(await analyze('app.trace', '--html', 'r.html', '--speedscope', 's.json'), {
    status: 0,
    stdout: /^\[warning\] 55% .* shop\.Cart\.sort/,
  });
  t.match(written('r.html'), /Flame graph of 1,250 ms/);
  const { shared, profiles } = JSON.parse(written('s.json'));
  t.match(profiles, [
    { name: 'main (100)', unit: 'microseconds', endValue: 1_000_000 },
    { name: 'worker (101)', weights: [250_000] },
  ]);
  t.strictSame(
    profiles[1].samples.map((stack) => stack.map((index) => shared.frames[index].name)),
    [['java.lang.Thread.run', 'shop.Feed.parse']],
  );

  const json = JSON.parse((await analyze('app.trace', '--json')).stdout);
  t.strictSame(Object.keys(json.trace), ['path', 'size', 'sha256', 'quality']);
  t.strictSame(idsOf(json.runs), [...USUAL, 'method_trace_analysis']);
  t.match(json, { success: true, worst: { skillId: 'method_trace_analysis', id: 'hot_method' } });
  t.match(await analyze('launch.pftrace', '--speedscope', 'none.json'), {
    status: 1,
    stderr: /nothing to export.*CPU samples/,
  });
});

t.test("a user's own Skill runs where its rule fits the trace", async (t) => {
  const own = {
    ...skill('on_slices', { sql: 'SELECT 1 AS one', auto_run: { when: ['slices'] } }),
    ...skill('on_logs', { sql: 'SELECT 1 AS one', auto_run: { when: ['logcat'] } }),
  };
  t.strictSame(idsOf((await overview(launchTrace(), {}, { own })).runs), [...USUAL, 'on_slices']);
});

import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { opensCode } from '../support/launch-scenes.js';
import { near } from '../support/numbers.js';
import { macrobenchmarkIterations, realData } from '../support/real-data.js';
import { APP, launchTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const totalsOf = (run) => rowsOf(run, 'totals')[0];
const idsIn = (run, step) => rowsOf(run, step).map(({ reason_id }) => reason_id);

const JIT_WORK = `SELECT count(), total(slice.dur) / 1e6 FROM slice
  JOIN thread_track ON thread_track.id = track_id JOIN thread USING (utid) JOIN process USING (upid)
  WHERE process.name = 'com.example.android.wearable.composeadvanced' AND slice.name LIKE 'JIT compiling %' AND slice.dur > 0`;

t.test('each Macrobenchmark trace shows the compilation mode that it was run in', realData, async (t) => {
  for (const { benchmark, filename, content } of macrobenchmarkIterations()) {
    const hasProfile = benchmark.includes('compilation=BaselineProfile');
    const traceId = await engine.load(content);
    const run = await engine.run('compilation_analysis', traceId);
    const [[methods, ms]] = await engine.rows(traceId, JIT_WORK);
    t.hasStrict(totalsOf(run), { compiled: hasProfile ? 'profile' : 'none', jit_methods: methods }, filename);
    near(t, metricOf(run, 'compilation.jit_ms').value, ms, filename);
    t.equal(metricOf(run, 'compilation.class_load_ms').value, null, 'Android 11 traces no class loading');
    for (const one of [run, await engine.run('startup_analysis', traceId)])
      t.equal(findingOf(one, 'uncompiled_code') === undefined, hasProfile, `${one.skillId} on ${filename}`);
  }
});

t.test("the verdict is that of the app's own compiler filter, not a library's", async (t) => {
  for (const [filter, compiled] of [
    ['speed-profile', 'profile'],
    ['speed', 'full'],
    ['verify', 'none'],
    ['run-from-apk', 'none'],
  ]) {
    const run = await engine.skillsOn(
      launchTrace({}, ({ app }) => {
        opensCode(
          app.main,
          21,
          compiled === 'none' ? 'speed-profile' : 'verify',
          'com.google.android.webview',
        );
        opensCode(app.main, 23, filter);
      }),
    );
    t.match(rowsOf(await run('compilation_analysis'), 'processes'), [
      { process: APP, compiled, compiler_filter: filter, compilation_reason: 'install-dm', dur: 500_000 },
    ]);
    t.strictSame(
      [
        findingOf(await run('startup_analysis'), 'uncompiled_code') !== undefined,
        idsIn(await run('startup_slow_reasons'), 'slow_reasons').includes('NO_BASELINE_OR_CLOUD_PROFILES'),
      ],
      [compiled === 'none', compiled === 'none'],
      filter,
    );
  }
});

t.test("ART's work is counted once, and for the app alone", async (t) => {
  const run = await engine.analyse(
    'compilation_analysis',
    launchTrace({ sdk: 34 }, ({ trace, app }) => {
      opensCode(app.main, 21, 'speed-profile');
      app
        .thread('Jit thread pool')
        .slice('JIT compiling void com.example.shop.Cart.total(int) (kind=Baseline) from base.apk', 30, 4)
        .slice('JIT compiling int java.lang.String.length()', 40, 1)
        .slice('JIT compiling void com.example.shop.Cart.total(int) (kind=Optimized) from base.apk', 400, 6);
      app.main
        .slice('VerifyClass com.example.shop.Cart', 25, 20)
        .slice('VerifyClass com.example.shop.Basket', 26, 5)
        .slice('Lcom/example/shop/Item;', 50, 3)
        .slice('Lcom/example/shop/Thing;', 51, 1);
      trace.process('com.other').thread('Jit thread pool').slice('JIT compiling void a.B.c()', 30, 50);
    }),
  );
  t.hasStrict(totalsOf(run), {
    jit_methods: 3,
    jit_app_methods: 2,
    jit_ms: 11,
    verified_classes: 2,
    verify_ms: 20,
    loaded_classes: 2,
    class_load_ms: 3,
  });
  t.hasStrict(rowsOf(run, 'jit_methods')[0], {
    method: 'com.example.shop.Cart.total',
    total_ms: 10,
    dur: 6e6,
  });
  t.hasStrict(
    rowsOf(run, 'launches').find(({ kind }) => kind === 'jit'),
    { count: 2, total_ms: 5 },
  );
  t.match(findingOf(run, 'class_verification'), { lostMs: 20, suggestions: [/install/, /shop\.Cart/] });
});

t.test('without the category dalvik nothing is zero, and nothing is passed', async (t) => {
  const blind = await engine.skillsOn(launchTrace());
  const run = await blind('compilation_analysis');
  t.strictSame(new Set(run.metrics.map(({ value }) => value)), new Set([null]));
  t.match(run.summary, /atrace category dalvik/);

  const reasons = await blind('startup_slow_reasons');
  const unchecked = idsIn(reasons, 'unchecked');
  const needing = ['NO_BASELINE_OR_CLOUD_PROFILES', 'GC_ACTIVITY', 'MAIN_THREAD_TIME_SPENT_IN_RUNNABLE'];
  const stillAmong = (ids) => [...needing, 'TIME_SPENT_IN_BIND_APPLICATION'].filter((id) => ids.includes(id));
  t.strictSame(stillAmong(unchecked), needing);
  t.match(reasons.summary, `data for only ${24 - unchecked.length} of the 24 known causes, which is too few`);
  t.equal(metricOf(reasons, 'startup.slow_reason_count').value, null);
  t.match(findingOf(reasons, 'not_measured').message, /Record the atrace category dalvik/);

  const recorded = launchTrace({}, ({ app }) => opensCode(app.main.runs(20, 130), 21, 'speed-profile'));
  const checked = await engine.analyse('startup_slow_reasons', recorded);
  t.strictSame(stillAmong(idsIn(checked, 'unchecked')), []);
  t.equal(metricOf(checked, 'startup.slow_reason_count').value, 0);
  t.match(
    checked.diagnostics.filter(({ id }) => id === 'not_checked'),
    [{ message: /could not be checked for .*"Loading resources"/, suggestions: [/atrace category res/] }],
  );
  const collections = await engine.analyse('gc_analysis', recorded, { package: APP });
  t.equal(
    rowsOf(collections, 'totals')[0].collections,
    0,
    "ART's slices show to every Skill that it was traced",
  );
});

// Which frame ends a launch, and in what order its findings come.
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { secondUserTrace, splashTrace } from '../support/launch-scenes.js';
import { waitForPrices } from '../support/mappings.js';
import { near } from '../support/numbers.js';
import { readData, realData } from '../support/real-data.js';
import { APP, launchTrace, sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const analyse = (content) => engine.analyse('startup_analysis', content);
const timesOf = (run) => rowsOf(run, 'get_startups').map(({ ttid_ms, ttfd_ms }) => [ttid_ms, ttfd_ms]);
const warningsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'info');

t.test('full display is found behind a splash activity', async (t) => {
  for (const sdk of [28, 31, 34]) {
    const run = await analyse(splashTrace({ sdk }));
    t.strictSame(timesOf(run), [[130, 900]], `API ${sdk}`);
    t.equal(metricOf(run, 'startup.fully_drawn_ms').value, 900);
    t.match(findingOf(run, 'splash_activity'), { message: /at 500\.0 ms.*drawn at 610\.0 ms/, lostMs: 460 });
    t.match(findingOf(run, 'after_first_frame'), { severity: 'info', message: /^No slice accounts for/ });
    t.notOk(findingOf(run, 'no_full_display') ?? findingOf(run, 'macrobenchmark_differs'));
  }
});

t.test('an activity that the user opens or returns to is a launch of its own', async (t) => {
  for (const between of ['deliverInputEvent src=0x1002', 'activityStop']) {
    const run = await analyse(splashTrace({}, ({ app }) => app.main.slice(between, 400, 2)));
    t.strictSame(timesOf(run).flat(), [130, null, 100, 400], between);
    t.match(findingOf(run, 'no_full_display').message, /calls reportFullyDrawn\(\) in this trace, but not/);
    t.match(findingOf(run, 'macrobenchmark_differs').message, /full display at 900\.0 ms.* a later launch/);
  }
});

t.test("another user's copy of the app does not end a launch", async (t) => {
  const run = await analyse(secondUserTrace());
  t.match(rowsOf(run, 'get_startups'), [{ ttid_ms: 380, macrobenchmark_ttid_ms: 22, startup_type: 'cold' }]);
  t.equal(metricOf(run, 'startup.first_frame_ms').value, 380);
  t.match(run.summary, /380\.0 ms to initial display.*Macrobenchmark would report 22\.0 ms.*another process/);

  const reported = await analyse(
    secondUserTrace(({ app, copy }) => {
      copy.main.slice(`reportFullyDrawn() for ${APP}`, 50, 1);
      app.frame({ id: 2, start: 590, ui: 5, draw: 5 }).main.slice(`reportFullyDrawn() for ${APP}`, 570, 1);
    }),
  );
  t.match(rowsOf(reported, 'get_startups'), [{ ttfd_ms: 600, macrobenchmark_ttfd_ms: 62 }]);
});

t.test("the sleep that took most of AndroidX's warm start comes first", realData, async (t) => {
  const run = await analyse(readData('traces/androidx-api32-startup-warm.perfetto-trace'));
  const [sleep, ...rest] = warningsOf(run);
  t.strictSame([sleep.id, rest], ['main_thread_waits', []]);
  t.match(findingOf(run, 'binder'), { severity: 'info', suggestions: [/Android itself makes/] });
  near(t, sleep.lostMs, 100, 'the test app sleeps for 100 ms', 0.5);
  t.match(sleep.suggestions, [/slept for a set time/]);
  t.notMatch(sleep.suggestions.join(), /join|latch/);
  t.equal(findingOf(run, 'macrobenchmark_differs'), undefined);
});

t.test('a timed sleep is no wait for the thread that its timer interrupted', async (t) => {
  const adviceOn = async (name) => {
    const content = launchTrace({}, ({ app }) => {
      const pause = { at: 25, ms: 30, state: 'sleeping', wokenBy: app.thread('worker') };
      app.main.slice(name, 24, 32).runs(20, 130, [pause]);
    });
    return findingOf(await analyse(content), 'main_thread_waits').suggestions.join();
  };
  t.match(await adviceOn('awaitConfig'), /join, latch.*thread worker/);
  t.notMatch(await adviceOn('Thread.sleep'), /join|worker/);
});

t.test('findings go by time lost, and ordinary work is a fault only in a slow launch', async (t) => {
  const timed = (run) => warningsOf(run).flatMap(({ id, lostMs }) => (lostMs ? [[id, lostMs]] : []));
  const quick = await analyse(sampleTrace());
  t.strictSame(timed(quick).flat(), ['binder', 60, 'io', 48, 'lock', 40]);
  t.hasStrict(findingOf(quick, 'views'), { severity: 'info', lostMs: 55 });

  const trace = new TraceBuilder();
  const app = trace.process(APP);
  trace.launch({ app, start: 0, duration: 1500, type: 'cold' });
  app.main.slice('bindApplication', 20, 400).slice('activityStart', 420, 1000).slice('inflate', 430, 900);
  app.frame({ id: 1, start: 1430, ui: 10, draw: 10 });
  const slow = await analyse(trace.build());
  t.equal(warningsOf(slow)[0].id, 'slow_launch');
  t.strictSame(timed(slow).flat(), ['views', 900, 'bind_application', 400]);
});

t.test('a long binder call is a fault wherever it is made', async (t) => {
  const content = launchTrace({}, ({ trace, app }) =>
    app.main.binderCall(trace.system.thread('binder:1'), 71, 18),
  );
  t.hasStrict(findingOf(await analyse(content), 'binder'), { severity: 'warning', lostMs: 18 });
});

t.test("a launch's lock is told by the methods that want and hold it", async (t) => {
  const content = launchTrace({}, ({ app }) =>
    waitForPrices(app, 30, { cart: 'x.Cart', prices: 'x.Prices' }),
  );
  t.equal(
    findingOf(await analyse(content), 'lock').suggestions[1],
    'The longest wait was in x.Cart.a (SourceFile:3), for the thread worker. The lock was held in x.Prices.a (SourceFile:2).',
  );
});

t.test('a launch of unknown type is rated where the type makes no difference', async (t) => {
  const trace = new TraceBuilder({ sdk: 31 });
  const app = trace.process(APP);
  [150, 600, 1500].forEach((duration, at) => trace.launch({ app, start: 5000 * at, duration }));
  const run = await analyse(trace.build());
  t.strictSame(
    rowsOf(run, 'get_startups').flatMap(({ startup_type, rating }) => [startup_type, rating]),
    [null, 'good', null, null, null, 'slow'],
  );
  t.match(
    warningsOf(run).map(({ message }) => message),
    [
      `Launch 3 of ${APP} took 1500 ms, which is slow even for a cold start.`,
      /^3 launches, from launch 1 on/,
    ],
  );
  t.equal(warningsOf(run).length, 2, 'what all of them lack is said once');
});

t.test('a slow launch is explained when its time goes before the app runs', async (t) => {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  trace.launch({ app, start: 0, duration: 1200, type: 'cold' });
  app.main.slice('bindApplication', 1100, 20).slice('activityStart', 1120, 20);
  app.frame({ id: 1, start: 1160, ui: 10, draw: 10 });
  t.hasStrict(findingOf(await analyse(trace.build()), 'before_app'), { severity: 'warning', lostMs: 1100 });
});

t.test('a row that names a slice says where it is', async (t) => {
  const traceId = await engine.load(sampleTrace());
  const run = await engine.run('startup_analysis', traceId);
  const slices = new Map(
    (await engine.rows(traceId, 'SELECT id, name, ts, dur FROM slice')).map(([id, ...rest]) => [id, rest]),
  );
  for (const [skill, step, column] of [
    ['startup_analysis', 'startup_breakdown', 'top_slice'],
    ['startup_analysis', 'slowest_slices', 'name'],
    ['startup_detail', 'parts', 'slice'],
    ['startup_slow_reasons', 'slow_reasons', 'detail'],
  ]) {
    const named = rowsOf(await engine.run(skill, traceId), step).filter((row) => row[column]);
    t.ok(named.length > 0, step);
    for (const row of named)
      t.strictSame([row[column], row.ts, row.dur].map(String), slices.get(row.slice_id).map(String), step);
  }
  const [call] = rowsOf(run, 'binder_calls');
  t.strictSame([slices.get(call.slice_id)[0], Math.round(call.dur / 1e6)], ['binder transaction', 60]);
});

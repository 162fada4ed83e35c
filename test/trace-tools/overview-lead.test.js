// Which finding leads an overview, and that nothing is said twice.
import { formatOverview } from '../../dist/cli/summary.js';
import { idsOf, overview } from '../support/overviews.js';
import { readData, realData } from '../support/real-data.js';
import { APP, launchTrace, timedFrame } from '../support/scenes.js';
import { appTrace, queueBuffers, REFRESH_MS, unityGame } from '../support/surface-scenes.js';
import { times } from '../support/system-events.js';
import t from '../support/tap.js';
import { JANK } from '../support/trace-builder.js';

const faultsIn = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'info');

/** A frame that is `late` ms past its deadline, and is filled by `slice`. */
function lateFrame(app, id, start, late, slice) {
  timedFrame(app, { id, start, ui: 14 + late, draw: 2, jank: JANK.app });
  app.main.slice(slice, start + 1, 12 + late);
}

t.test('the cause that cost most time leads, however few its frames', async (t) => {
  const { worst, reports } = await overview(
    appTrace((app) => {
      times(3, (index) => lateFrame(app, index + 1, index * 100, 2, 'animation'));
      lateFrame(app, 4, 300, 12, 'layout');
    }),
  );
  t.match(worst.message, /^Measure and layout/);
  t.strictSame(
    faultsIn(reports[0]).map(({ id, lostMs }) => [id, lostMs]),
    [
      ['views', 12],
      ['ui_work', 6],
    ],
  );
});

t.test('time lost ranks the findings of different Skills too', async (t) => {
  const beside = (late) =>
    appTrace((app, trace) => {
      times(Math.ceil(late / 1500), (index) => lateFrame(app, index + 1, index * 2000, 1500, 'layout'));
      trace.process('com.other.app').main.slice('parse', 0, 2500);
    });
  t.strictSame(idsOf((await overview(beside(1500))).reports), ['anr_analysis', 'scrolling_analysis']);
  t.strictSame(idsOf((await overview(beside(3000))).reports), ['scrolling_analysis', 'anr_analysis']);
});

t.test('a wait of the main thread gives the time that it cost', async (t) => {
  const { reports } = await overview(
    appTrace((app, trace) => app.main.binderCall(trace.system.thread('binder:1000_1'), 10, 300)),
  );
  t.match(faultsIn(reports[0]), [{ id: 'slow_main_thread_call', lostMs: 300 }]);
});

t.test('a follow-up stays behind the finding that called for it', async (t) => {
  const { reports } = await overview(appTrace((app) => lateFrame(app, 1, 0, 40, 'Compose:recompose')));
  t.strictSame(idsOf(reports), ['scrolling_analysis', 'compose_analysis']);
  t.ok(faultsIn(reports[1])[0].lostMs > faultsIn(reports[0])[0].lostMs, 'though it counts more time');
});

t.test("a launch's own late frame is left to the launch, and a later one is not", async (t) => {
  const firstIsLate = ({ app }) =>
    app.timeline({ id: 7, start: 110, budget: 8, duration: 20, jank: JANK.app });
  const scrollingOf = async (change) =>
    (await overview(launchTrace({}, change))).reports.find(({ skillId }) => skillId === 'scrolling_analysis');

  const launched = await scrollingOf(firstIsLate);
  t.match(launched.diagnostics.map(({ message }) => message).join('\n'), /1 janky frame of a launch/);
  t.strictSame(faultsIn(launched), []);
  const scrolled = await scrollingOf((scene) => {
    firstIsLate(scene);
    lateFrame(scene.app, 8, 5000, 12, 'layout');
  });
  t.match(faultsIn(scrolled), [{ id: 'views', lostMs: 12 }]);
});

t.test('each surface gets one report', async (t) => {
  const gaps = times(60, (index) => (index % 20 === 10 ? 120 : REFRESH_MS));
  const game = await overview(unityGame(gaps, 'GC.Collect'));
  t.strictSame(idsOf(game.reports), ['scrolling_analysis']);
  t.match(game.worst, { message: /3 janky frames.*GC\.Collect/, suggestions: [/^Allocate less/] });

  const map = await overview(
    appTrace((app) => {
      times(60, (index) => app.frame({ start: index * REFRESH_MS, ui: 2, draw: 2 }));
      const thread = app.thread('GLThread 12');
      for (const [index, end] of queueBuffers(thread, gaps).entries())
        if (gaps[index] > 100) thread.slice('loadTiles', end + 2, 110);
    }),
  );
  t.strictSame(idsOf(map.reports), ['frame_pacing_analysis', 'scrolling_analysis']);
  t.match(map.worst.message, /^3 of 61 frames were too long.*loadTiles/);
});

t.test('reports say once how the app was chosen, and do not advise one that is shown', async (t) => {
  const both = await overview(
    launchTrace({}, ({ app }) => queueBuffers(app.thread('1.raster'), Array(30).fill(REFRESH_MS), 1000)),
  );
  t.strictSame(idsOf(both.reports).sort(), [
    'flutter_scrolling_analysis',
    'scrolling_analysis',
    'startup_analysis',
  ]);
  const text = formatOverview('trace', both.runs[0].quality, both);
  t.equal(text.match(/was chosen because/g).length, 1);
  t.notMatch(text, 'Run flutter_scrolling_analysis');
  t.match(JSON.stringify(both.runs), 'Run flutter_scrolling_analysis', 'each run is kept whole');
});

t.test('a stall that the trace ends in is reported, unless the slice only lost its end', async (t) => {
  const openAt = (start, then = () => {}) =>
    overview(
      appTrace((app, trace) => {
        app.main.slice('loadAll', start).slice('readRow', start + 10);
        trace.system.main.slice('tick', 0, 1).slice('tick', 3999, 1);
        then(app);
      }),
    );
  t.match((await openAt(1000)).worst, {
    message: `The main thread of ${APP} was held for 3000 ms by "loadAll", and still was`,
    lostMs: 3000,
  });
  t.equal((await openAt(2500)).worst, undefined);
  t.equal((await openAt(1000, (app) => app.frame({ start: 2000, ui: 2, draw: 2 }))).worst, undefined);
});

t.test("a trace with only SurfaceFlinger's counters leads with its missed frames", async (t) => {
  const { worst, reports } = await overview(
    appTrace((_app, trace) => {
      const { main } = trace.process('/system/bin/surfaceflinger');
      times(20, (index) => main.counter('PrevFrameMissed', index * REFRESH_MS, Number(index % 5 === 0)));
    }),
  );
  t.strictSame(idsOf(reports), ['surfaceflinger_analysis']);
  t.match(worst.message, '4 times in 20 frames');
});

t.test('published traces get summaries that say something', realData, async (t) => {
  const memory = await overview(readData('traces/ms-android-basic-memory.pftrace'));
  const text = formatOverview('trace', memory.runs[0].quality, memory);
  t.match(text, /and ended as it began[^]*Memory by process/);
  t.notMatch(text, 'No launch, frames');

  const { reports } = await overview(readData('traces/ms-android12-cpu-sched-stack.pftrace'));
  t.match(reports[1].summary, 'samples of sched:sched_switch, which do not show hot code');
});

import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near } from '../support/numbers.js';
import { readData, realData } from '../support/real-data.js';
import { APP, launchTrace, timedFrame } from '../support/scenes.js';
import t from '../support/tap.js';
import { JANK } from '../support/trace-builder.js';

const engine = await sharedEngine();
const costsIn = (run, step) =>
  rowsOf(run, step).map(({ composable, line, count, total_ms, own_ms }) =>
    [composable.replace(`${APP}.`, ''), line, count, total_ms, own_ms].join(' '),
  );

const HOME = `${APP}.Home (Home.kt:12)`;
const ROW = `${APP}.ProductRow (Products.kt:40)`;
const TREE = `${APP}.Category (Category.kt:7)`;
const TEXT = 'androidx.compose.material3.Text (Text.kt:109)';
const COLUMN = 'androidx.compose.foundation.layout.Column (Column.kt:73)';

/** Composition tracing writes track events, on the thread whose atrace slices lie around them. */
function trackEventsOf({ trace, process, tid }) {
  trace.packet({ 60: { 1: tid, 4: { 1: process.pid, 2: tid } } });
  return (name, start, duration) => {
    trace.packet({ 8: trace.ns(start), 11: { 9: 1, 11: tid, 22: 'rendering', 23: name } });
    trace.packet({ 8: trace.ns(start + duration), 11: { 9: 2, 11: tid } });
  };
}

/** The launch composes for 18 ms, a frame in time for 4, and a janky one for 36. */
const composing = (writerOf) =>
  launchTrace({}, ({ app }) => {
    const call = writerOf(app.main);
    app.timeline({ id: 7, start: 110, budget: 30, duration: 20 });
    app.main.slice('Compose:recompose', 71, 18);
    call(HOME, 71.5, 17);
    call(COLUMN, 72, 16);
    call(TEXT, 73, 14);

    timedFrame(app, { id: 8, start: 1000, ui: 6, draw: 2 });
    app.main.slice('Compose:recompose', 1001, 4);
    call(TREE, 1001.5, 3);
    call(TREE, 1002, 2);

    timedFrame(app, { id: 9, start: 1100, ui: 40, draw: 2 });
    app.main.slice('Compose:recompose', 1101, 36);
    call(HOME, 1102, 34);
    call(COLUMN, 1103, 32);
    for (const start of [1104, 1119]) {
      call(ROW, start, 14);
      call(TEXT, start + 1, 12);
    }
    app.main.runs(20, 1200);
  });

const WRITERS = { 'track events': trackEventsOf, atrace: (thread) => thread.slice.bind(thread) };

for (const [source, writerOf] of Object.entries(WRITERS))
  t.test(`the app's composable is blamed, and not the library's that it calls, from ${source}`, async (t) => {
    const skills = await engine.skillsOn(composing(writerOf));
    const run = await skills('compose_analysis');
    t.match(rowsOf(run, 'totals'), [
      { compositions: 3, composition_ms: 58, launch_ms: 18, janky_frames: 1, jank_ms: 36, tracing: 'on' },
    ]);
    t.strictSame(costsIn(run, 'composables'), [
      'Home 12 2 51 23',
      'ProductRow 40 2 28 28',
      'Category 7 2 3 3',
    ]);
    t.strictSame(costsIn(run, 'in_launches'), ['Home 12 1 17 17']);
    t.strictSame(costsIn(run, 'in_janky_frames'), ['Home 12 1 34 6', 'ProductRow 40 2 28 28']);
    t.hasStrict(rowsOf(run, 'in_launches')[0], { file: 'Home.kt', dur: 17e6 });
    t.match(findingOf(run, 'composable_in_jank'), { message: /ProductRow in Products\.kt:40/, lostMs: 28 });
    t.match(findingOf(run, 'composable_in_launch'), { message: /Home in Home\.kt:12/, lostMs: 17 });
    t.equal(findingOf(run, 'no_composition_tracing'), undefined);

    const launch = await skills('startup_analysis');
    t.match(findingOf(launch, 'compose').message, HOME);
    for (const skill of ['scrolling_analysis', 'jank_frame_detail']) {
      const said = (await skills(skill)).diagnostics.map(({ message }) => message).join('\n');
      t.match(said, ROW, skill);
      t.notMatch(said, 'androidx.compose', skill);
    }
  });

t.test("a launch's late frame counts as the launch, and not again as jank", async (t) => {
  const run = await engine.analyse(
    'compose_analysis',
    launchTrace({}, ({ app }) => {
      app.timeline({ id: 7, start: 110, budget: 10, duration: 20, jank: JANK.app });
      app.main.slice('Compose:recompose', 111, 8);
    }),
  );
  t.hasStrict(rowsOf(run, 'totals')[0], { launch_ms: 8, janky_frames: 0, jank_ms: 0 });
});

t.test('a range keeps the compositions that begin in it', async (t) => {
  const skills = await engine.skillsOn(composing(trackEventsOf));
  const run = await skills('compose_analysis', { start_ts: '100500000000', end_ts: '101050000000' });
  t.strictSame(costsIn(run, 'composables'), ['Category 7 2 3 3']);
  const other = await skills('compose_analysis', { package: 'com.other' });
  t.match(metricOf(other, 'compose.composition_ms'), { value: null, missingReason: /by com\.other/ });
});

t.test('without composition tracing it says how to turn that on', async (t) => {
  const run = await engine.analyse(
    'compose_analysis',
    launchTrace({}, ({ app }) => app.main.slice('Compose:recompose', 71, 18).slice('Analytics', 96, 5)),
  );
  t.strictSame([metricOf(run, 'compose.launch_ms').value, rowsOf(run, 'composables')], [18, []]);
  t.match(
    findingOf(run, 'no_composition_tracing').suggestions.join(),
    /runtime-tracing.*fullTracing\.enable/,
  );
});

t.test("Now in Android's hand-written sections", realData, async (t) => {
  const traceId = await engine.load(readData('traces/nowinandroid-scroll.perfetto-trace'));
  const run = await engine.run('compose_analysis', traceId);
  t.hasStrict(rowsOf(run, 'totals')[0], { janky_frames: 16, tracing: 'sections' });
  t.strictSame(
    rowsOf(run, 'composables').map(({ composable }) => composable),
    ['SingleTopicButton', 'TopicSelection'],
  );
  for (const { composable, count, total_ms } of rowsOf(run, 'composables')) {
    const [[calls, ms]] = await engine.rows(
      traceId,
      `SELECT count(), sum(dur) / 1e6 FROM slice WHERE name = '${composable}'`,
    );
    t.equal(count, calls);
    near(t, total_ms, ms, composable);
  }
  const [[inMissedFrames]] = await engine.rows(
    traceId,
    `SELECT count() FROM slice AS call WHERE name = 'SingleTopicButton' AND EXISTS (
      SELECT 1 FROM actual_frame_timeline_slice AS frame JOIN expected_frame_timeline_slice AS due USING (upid, name)
      WHERE jank_type GLOB '*App Deadline Missed*' AND frame.layer_name GLOB 'TX - com.google.samples*'
        AND call.ts + call.dur > due.ts AND call.ts < frame.ts + frame.dur)`,
  );
  t.equal(rowsOf(run, 'in_janky_frames')[0].count, inMissedFrames);
  t.match(findingOf(run, 'composable_in_jank').message, /^SingleTopicButton/);
  t.equal(findingOf(run, 'composition_in_jank').severity, 'warning', 'most of the time has no name');
  t.ok(findingOf(run, 'no_composition_tracing'));
});

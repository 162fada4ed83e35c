// Newer Macrobenchmarks name no target in a trace, and may write it as a ZIP with the app's own traces.
import { findingOf, metricOf } from '../support/client.js';
import { runCommand } from '../support/command.js';
import { withoutUiState } from '../support/edit-trace.js';
import { sharedEngine } from '../support/engine.js';
import { benchmarkData, zipOf } from '../support/gates.js';
import { near } from '../support/numbers.js';
import { macrobenchmarkIterations, readData, realData } from '../support/real-data.js';
import { APP, coldStart, launchTrace } from '../support/scenes.js';
import { SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const OTHER = 'com.other.video';
const ABOUT_ONE_APP = ['startup', 'scrolling', 'cpu', 'gc', 'memory', 'binder', 'blocking_chain'];

t.test('a real trace gives the same with and without its ui_state', realData, async (t) => {
  for (const [app, content] of [
    ['com.example.android.wearable.composeadvanced', macrobenchmarkIterations()[0].content],
    [
      'androidx.benchmark.integration.macrobenchmark.target',
      readData('traces/androidx-api32-startup-warm.perfetto-trace'),
    ],
  ]) {
    const [older, newer] = [await engine.skillsOn(content), await engine.skillsOn(withoutUiState(content))];
    t.match(findingOf(await older('startup_analysis'), 'app_chosen').message, /Macrobenchmark recorded/);
    t.match(findingOf(await newer('startup_analysis'), 'app_chosen').message, /the only app launched/);
    for (const skill of ABOUT_ONE_APP.map((name) => `${name}_analysis`)) {
      const [expected, found] = [await older(skill), await newer(skill)].map(({ subject, metrics }) => ({
        subject,
        values: metrics.map(({ value }) => value),
      }));
      t.strictSame(found, expected, skill);
      t.equal(found.subject.package, app, skill);
    }
  }
});

/** Another app has the longest launch and draws most. */
function benchmark(testPackage, change = () => {}) {
  const trace = new SystemTrace(3000);
  const [app, other] = [trace.process(APP), trace.process(OTHER)];
  const test = trace.process(testPackage).thread('roidJUnitRunner').slice('measureBlock', 10, 2900);
  coldStart(trace, app, { at: 100 });
  trace.launch({ app: other, start: 1000, duration: 500, type: 'cold' });
  times(20, (index) => app.frame({ start: 300 + 20 * index, ui: 4, draw: 2 }));
  times(40, (index) => other.frame({ start: 1500 + 20 * index, ui: 4, draw: 2 }));
  change({ trace, test });
  return trace.build();
}

t.test('each sign of the app that the test drove', async (t) => {
  const asks = ({ test }) => test.slice(`executeCommand dumpsys gfxinfo ${APP} framestats`, 20, 5);
  const starts = ({ test }) => test.slice('startActivityAndWait', 90, 200);
  const isProfileable = ({ trace }) => trace.packet({ 47: { 1: { 1: APP, 2: 10_001, 4: 1 } } });
  for (const content of [
    benchmark(`${OTHER}.test`, asks),
    benchmark(`${OTHER}.test`, starts),
    benchmark(`${APP}.benchmark`),
    benchmark('com.example.benchmark', isProfileable),
  ]) {
    for (const skill of ['startup_analysis', 'scrolling_analysis']) {
      const { message } = findingOf(await engine.analyse(skill, content), 'app_chosen');
      t.match(message, `${APP} was chosen because it is the app that the benchmark drove`);
    }
  }
  const appOf = async (content) => (await engine.analyse('scrolling_analysis', content)).subject.package;
  t.equal(await appOf(benchmark('com.example.benchmark')), OTHER, 'with no sign, the one that draws most');
  const recorded = ({ trace }) => trace.packet({ 78: { 3: { 2: OTHER } } });
  t.equal(await appOf(benchmark(`${APP}.benchmark`, recorded)), OTHER, 'a recorded target wins');
});

/** As some programs write an empty member: deflated, with no stream. */
function withoutStreams(zip) {
  for (let at = 0; (at = zip.indexOf('PK\x01\x02', at + 1)) > 0;) {
    if (zip.readUInt32LE(at + 24) > 0) continue;
    zip.writeUInt16LE(8, at + 10);
    zip.writeUInt32LE(0, at + 20);
  }
  return zip;
}

t.test('empty members do no harm to a trace that is a ZIP', async (t) => {
  const own = new TraceBuilder({ processNames: false });
  own.process('other').main.slice('inProcess', 200, 1);
  for (const files of [
    { 'system.pb': launchTrace(), 'empty.pb': '' },
    { 'empty.pb': '', 'system.pb': launchTrace(), 'app.pb': own.build() },
  ]) {
    const id = await engine.load(await zipOf(files));
    near(t, metricOf(await engine.run('startup_analysis', id), 'startup.first_frame_ms').value, 130);
    const merged = await engine.rows(id, "SELECT 1 FROM slice WHERE name = 'inProcess'");
    t.equal(merged.length, 'app.pb' in files ? 1 : 0);
  }
  for (const files of [{}, { a: '', b: '' }])
    await t.rejects(engine.load(await zipOf(files)), { message: /is empty/ });
});

t.test('nor to a build', async (t) => {
  const results = benchmarkData({ timeToInitialDisplayMs: times(10, (index) => 100 + index / 10) });
  const zip = await zipOf({ ...results, 'logcat.txt': '', 'screenshots.zip': await zipOf({}) });
  const cwd = t.testdir({ before: results, 'after.zip': withoutStreams(zip) });
  const { status, stdout } = await runCommand(['gate', 'before', 'after.zip', '--json'], { cwd });
  t.equal(status, 0);
  t.strictSame(
    JSON.parse(stdout).skipped.map(({ filename }) => filename),
    ['after.zip/logcat.txt'],
  );
});

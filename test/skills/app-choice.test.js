// With no package given, every Skill is about the same app.
import { requiredInputs } from '../../dist/services/analysis/skills/intent.js';
import { findingOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { APP, coldStart } from '../support/scenes.js';
import { appTrace, idleCallbacks, REFRESH_MS } from '../support/surface-scenes.js';
import { times } from '../support/system-events.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const draw = (app, count, from = 0) =>
  times(count, (index) => app.frame({ start: from + index * REFRESH_MS, ui: 2, draw: 2 }));
const touch = (app, at) => app.main.slice('deliverInputEvent src=0x1002', at, 1);
const scrollingOf = (build) => engine.analyse('scrolling_analysis', appTrace(build));

t.test('callbacks that draw nothing are no frames, and choose no app', async (t) => {
  const run = await engine.skillsOn(
    appTrace((app, trace) => {
      const [idle, busy] = [trace.process('com.idle'), trace.process('com.busy')];
      idleCallbacks(idle, 90);
      times(200, (index) => busy.main.slice('sync', index * 7, 6));
      busy.main.runs(0, 1500);
      times(20, (index) => app.frame({ start: index * 50, ui: index % 5 ? 4 : 30, draw: 2 }));
      times(20, (index) => app.main.slice('Choreographer#doFrame', index * 50 + 40, 0.3));
      app.main.runs(0, 1000);
    }),
  );
  t.match((await run('scrolling_analysis')).summary, `${APP}: 4 of 20 frames janky`);
  t.match((await run('scrolling_analysis', { package: 'com.idle' })).summary, 'No frames belong to com.idle');

  const subjects = [];
  for (const skill of engine.catalog
    .all()
    .filter((each) => each.subject && requiredInputs(each).length === 0))
    subjects.push((await run(skill.name)).subject?.package);
  t.strictSame([...new Set(subjects.filter(Boolean))], [APP]);
  t.ok(subjects.filter(Boolean).length >= 7);
});

t.test('the app in front comes before one that draws more', async (t) => {
  for (const arrive of [(app) => touch(app, 10), (app, trace) => coldStart(trace, app, { at: 0 })]) {
    const run = await scrollingOf((app, trace) => {
      arrive(app, trace);
      draw(app, 20, 300);
      draw(trace.process('com.other.video'), 60, 300);
    });
    t.match(findingOf(run, 'app_chosen').message, `${APP} was chosen because it was in front for longest`);
  }
});

t.test('a keyboard does not take the place of the app that it types into', async (t) => {
  const run = await scrollingOf((app, trace) => {
    const keyboard = trace.process('com.google.android.inputmethod.latin');
    touch(app, 10);
    draw(app, 20, 20);
    times(10, (index) => touch(keyboard, 110 + 100 * index));
    draw(keyboard, 60, 100);
  });
  t.equal(run.subject.package, APP);
});

t.test('a launcher that is scrolled comes before an app that draws in the background', async (t) => {
  const run = await scrollingOf((app, trace) => {
    const launcher = trace.process('com.android.launcher3');
    touch(launcher, 10);
    draw(launcher, 60, 20);
    draw(app, 3, 500);
  });
  t.equal(run.subject.package, 'com.android.launcher3');
});

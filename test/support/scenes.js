import { JANK, TraceBuilder } from './trace-builder.js';

export const APP = 'com.example.shop';

/**
 * A cold start that begins at `at`: 150 ms long, with initial display after 130 ms. bindApplication runs
 * from 20 to 60, activityStart from 70 to 90, activityResume from 95 to 105, the UI frame from 110.
 */
export function coldStart(trace, app, { at = 0, type = 'cold', frameId = 7 } = {}) {
  trace.launch({ app, start: at, duration: 150, type });
  app.main
    .slice('bindApplication', at + 20, 40)
    .slice('activityStart', at + 70, 20)
    .slice('activityResume', at + 95, 10);
  app.frame({ id: frameId, start: at + 110, ui: 10, draw: 10 });
}

export function launchTrace(options = {}, change = () => {}) {
  const trace = new TraceBuilder(options);
  const app = trace.process(APP);
  coldStart(trace, app);
  change({ trace, app });
  return trace.build();
}

/** One frame with its FrameTimeline record, which blames the app if it is over budget. */
export function timedFrame(app, { id, start, ui, draw, budget = 16, jank }) {
  const duration = ui + draw;
  app.frame({ id, start, ui, draw });
  app.timeline({ id, start, budget, duration, jank: jank ?? (duration > budget ? JANK.app : JANK.none) });
}

/** The trace in examples/: a cold start with three planted faults, then a scroll with three slow frames. */
export function sampleTrace() {
  const trace = new TraceBuilder({ sdk: 34 });
  const app = trace.process(APP);
  const loader = app.thread('config-loader');
  const packageManager = trace.system.thread('binder:1000_1');
  trace.launch({ app, start: 0, duration: 430, type: 'cold' });
  app.main
    .slice('bindApplication', 30, 190)
    .slice('Analytics.init', 40, 80)
    .binderCall(packageManager, 50, 60, 'AIDL::java::IPackageManager::getInstalledPackages::server')
    .slice('Settings.load', 130, 60)
    .slice('activityStart', 225, 120)
    .slice('inflate', 230, 55)
    .slice(`Lock contention on a monitor lock (owner tid: ${loader.tid})`, 295, 40)
    .slice('activityResume', 350, 15)
    .slice(`reportFullyDrawn() for ${APP}/.MainActivity`, 590, 1);
  loader.slice('parseRemoteConfig', 240, 95).runs(240, 336);
  timedFrame(app, { id: 1, start: 375, ui: 25, draw: 12 });
  timedFrame(app, { id: 2, start: 600, ui: 6, draw: 4 });
  let start = 1000;
  for (let index = 0; index < 120; index++) {
    const isSlow = index % 40 === 20;
    const ui = isSlow ? 26 + index / 20 : 4 + (index % 5) / 2;
    timedFrame(app, { id: 10 + index, start, ui, draw: 3, budget: 16.67 });
    if (isSlow) app.main.slice('RV OnBindView', start + 1, ui - 4);
    start += Math.ceil((ui + 3) / 16.67) * 16.67;
  }
  app.main.runs(20, start, [
    { at: 50, ms: 60, state: 'sleeping', wokenBy: packageManager },
    { at: 135, ms: 48, state: 'io' },
    { at: 295, ms: 40, state: 'sleeping', wokenBy: loader },
    { at: 415, ms: 170, state: 'sleeping' },
  ]);
  app.render.runs(400, start);
  return trace.build();
}

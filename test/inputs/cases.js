// Small traces of the app com.foo, each with one trap for an analysis. Times are in milliseconds.
import { JANK, TraceBuilder } from '../support/trace-builder.js';

const LAUNCH_MS = 150;

/** The trace does not state its API level, which an analysis must then tell from the launch's markers. */
function traceOf(describe) {
  const trace = new TraceBuilder();
  trace.sdk = undefined;
  describe({
    system: trace.system.main,
    app: trace.process('com.foo'),
    neighbour: trace.process('com.foo.bar'),
    subprocess: trace.process('com.foo:push'),
  });
  return trace.build();
}

/** The app's side of a cold start: bindApplication from 20 to 60, and initial display at 130. */
function startsCold(app, earlierBy = 0) {
  app.main
    .slice('bindApplication', 20 - earlierBy, 40)
    .slice('activityStart', 70 - earlierBy, 20)
    .slice('activityResume', 95 - earlierBy, 10);
  app.frame({ id: 7, start: 110 - earlierBy, ui: 10, draw: 10 });
}

/** API 29 to 32 mark each intent, then the launch, then its end. */
function launchOnApi29({ system, app }, intentsAt) {
  for (const at of intentsAt) system.slice('MetricsLogger:launchObserverNotifyIntentStarted', at, 0.1);
  system
    .asyncSlice(`launching: ${app.name}`, 5, LAUNCH_MS - 5)
    .slice('MetricsLogger:launchObserverNotifyActivityLaunchFinished', LAUNCH_MS + 0.1, 0.1);
  startsCold(app);
}

/** From API 33 a launch is one numbered slice, and an instant after it names the app and the type. */
function launchOnApi33({ system, app }, { start = 0, type = 'cold', isEndLost = false } = {}) {
  system
    .asyncSlice('launchingActivity#1', start, isEndLost ? undefined : LAUNCH_MS - start)
    .mark(LAUNCH_MS + 0.01, `I|${system.process.pid}|launchingActivity#1:completed-${type}:${app.name}`);
  startsCold(app);
}

const SCENES = {
  control29: (device) => launchOnApi29(device, [0]),

  /** The first activity redirects to a second. Perfetto's standard library then finds no launch. */
  trampoline29: (device) => launchOnApi29(device, [0, 80]),

  /** With no FrameTimeline, no scheduling and no reportFullyDrawn. */
  control33: (device) => launchOnApi33(device),

  /** The launch begins 10 ms into bindApplication, so the platform finds a process and calls it warm. */
  coldaswarm33: (device) => launchOnApi33(device, { start: 30, type: 'warm' }),

  lostend33: (device) => launchOnApi33(device, { isEndLost: true }),

  /** Another app whose name begins with ours starts 10 ms ahead of it, while a process of our own works. */
  prefix33(device) {
    launchOnApi33(device);
    startsCold(device.neighbour, 10);
    device.subprocess.main.slice('work', 30, 100);
  },

  /** The second `load` is still open when the trace ends, 4,981 ms later. */
  open({ app, neighbour }) {
    app.main.slice('load', 0, 10).slice('load', 20);
    neighbour.main.slice('tick', 5000, 1);
  },

  /** Ten frames that finish well in time, and are shown late behind a full queue of buffers. */
  stuffing({ app }) {
    for (let id = 1; id <= 10; id++) {
      const start = (id - 1) * 17;
      app.frame({ id, start, ui: 3, draw: 3 });
      app.timeline({ id, start, budget: 16, duration: 6, jank: JANK.bufferStuffing });
    }
  },

  /** Two apps draw a frame with one id. The neighbour's comes first and is on time; ours is 24.5 ms late. */
  sharedvsync({ app, neighbour }) {
    neighbour.frame({ id: 7, start: 0, ui: 2.5, draw: 2.5 });
    neighbour.timeline({ id: 7, start: 0, budget: 16, duration: 5 });
    app.frame({ id: 7, start: 0.5, ui: 20, draw: 20 });
    app.timeline({ id: 7, start: 0.5, budget: 15.5, duration: 40, jank: JANK.app });
  },
};

/** Chrome's JSON counts microseconds. In nanoseconds, this moment of 2023 is more than a double holds exactly. */
const beyondADouble = () =>
  JSON.stringify([{ ph: 'X', name: 'late', pid: 1, tid: 1, ts: 1.7e15 + 1, dur: 5 }]);

/** Each file's content, by its name. */
export const caseFiles = () => ({
  ...Object.fromEntries(Object.entries(SCENES).map(([name, scene]) => [`${name}.pftrace`, traceOf(scene)])),
  'bigts.json': beyondADouble(),
});

// Traces of taps, screen changes, scrolls, Flutter frames, composition and GPU work, with known answers.
import { APP, timedFrame } from './scenes.js';
import { JANK, TraceBuilder } from './trace-builder.js';

/** The monotonic clock is this far behind the trace's, as on a device that has slept. */
const SLEPT_NS = 7_000_000_000n;
const CLOCK = { monotonic: 3, monotonicRaw: 5, boot: 6 };
const DISPLAY_JANK = { ...JANK, displayHal: 8, compositorGpu: 32 };

/** The clocks must precede the events that use them, and two traces end to end are one trace. */
class TraceWithClocks extends TraceBuilder {
  build() {
    const header = new TraceBuilder({ processNames: false });
    const clocks = [
      { 1: CLOCK.boot, 2: this.ns(0) },
      { 1: CLOCK.monotonic, 2: this.ns(0) - SLEPT_NS },
      { 1: CLOCK.monotonicRaw, 2: this.ns(0) },
    ];
    header.packet({ 6: { 1: clocks } });
    return Buffer.concat([header.build(), super.build()]);
  }
}

/** A touch event that happened `waited` ms before the app began to handle it at `at`. */
function touch(app, action, at, { waited = 1, handling = 1 } = {}) {
  const time = app.trace.ns(at - waited) - SLEPT_NS;
  app.main
    .slice(`dispatchInputEvent MotionEvent ACTION_${action} deviceId=4 source=0x1002`, at, handling)
    .slice(`deliverInputEvent src=0x1002 eventTimeNano=${time} id=0x1`, at, handling - 1e-6);
}

function tap(app, at, options = {}) {
  touch(app, 'DOWN', at - (options.waited ?? 1) - 60);
  touch(app, 'UP', at, options);
}

/** An input event's way from the dispatcher to the app and back: 2 ms there, 5 ms in the app, 1 ms back. */
function dispatch(app, at) {
  const dispatcher = app.trace.system.thread('InputDispatcher');
  const message = (verb, side, type) =>
    `${verb}Message(inputChannel=1f ${APP}/.Main (${side}), seq=0x1, type=${type})`;
  dispatcher.slice(message('send', 'server', 'MOTION'), at, 0.1);
  app.main.slice(message('receive', 'client', 'MOTION'), at + 2, 0.1);
  app.main.slice(message('send', 'client', 'FINISHED'), at + 7, 0.1);
  dispatcher.slice(message('receive', 'server', 'FINISHED'), at + 8, 0.1);
}

/**
 * Four taps, released at 999, 1999, 2850 and 3999 ms: one drawn after 21 ms; one after 221, with a 180 ms binder call
 * in its listener; one after 170, which waited 150 for a busy main thread; and one that draws nothing.
 */
export function tapTrace() {
  const trace = new TraceWithClocks();
  const app = trace.process(APP);
  const server = trace.system.thread('binder:1');
  dispatch(app, 500);
  tap(app, 1000, { handling: 4 });
  timedFrame(app, { id: 1, start: 1010, ui: 6, draw: 4 });
  tap(app, 2000, { handling: 200 });
  app.main.slice('Cart.checkout', 2005, 190).binderCall(server, 2010, 180);
  timedFrame(app, { id: 2, start: 2210, ui: 6, draw: 4 });
  app.main.slice('parseCatalog', 2840, 159);
  tap(app, 3000, { waited: 150, handling: 4 });
  timedFrame(app, { id: 3, start: 3010, ui: 6, draw: 4 });
  tap(app, 4000);
  timedFrame(app, { id: 4, start: 4700, ui: 6, draw: 4 });
  app.main.runs(400, 4800, [
    { at: 2010, ms: 180, state: 'sleeping', wokenBy: server },
    { at: 4002, ms: 697, state: 'sleeping' },
  ]);
  return trace;
}

/**
 * From Home, a tap at 999 ms opens Detail, drawn at 1620 after 400 ms of inflation, and three janky frames follow.
 * The return to Home takes 40 ms. A section "navigate:cart" is drawn after 70.
 */
export function navigationTrace() {
  const trace = new TraceWithClocks();
  const app = trace.process(APP);
  const step = (name, inner, at, ms) => app.main.slice(name, at, ms).slice(inner, at + 0.1, ms - 0.2);
  step('activityResume', 'performResume:Home', 0, 10);
  timedFrame(app, { id: 1, start: 20, ui: 6, draw: 4 });
  tap(app, 1000);
  step('activityPause', 'performPause:Home', 1010, 120);
  step('activityStart', 'performCreate:Detail', 1140, 440);
  app.main.slice('inflate', 1150, 400);
  step('activityResume', 'performResume:Detail', 1585, 15);
  timedFrame(app, { id: 2, start: 1610, ui: 6, draw: 4 });
  for (const id of [3, 4, 5]) timedFrame(app, { id, start: 1550 + id * 40, ui: 25, draw: 4 });
  step('activityPause', 'performPause:Detail', 4000, 5);
  step('activityResume', 'performResume:Home', 4015, 10);
  timedFrame(app, { id: 6, start: 4030, ui: 6, draw: 4 });
  app.main.asyncSlice('navigate:cart', 6000, 50);
  timedFrame(app, { id: 7, start: 6060, ui: 6, draw: 4 });
  return trace;
}

/**
 * Two scrolls of 40 frames at 50 fps, at 0 and 2000 ms, with the finger down for the first 20. In the second, frames
 * 130 to 133 are 2 ms late from binding. Frame 200, alone at 4000 ms, waits 40 ms for a lock that "sync" holds.
 */
export function scrollTrace() {
  const trace = new TraceWithClocks();
  const app = trace.process(APP);
  for (const [at, firstId] of [
    [0, 1],
    [2000, 100],
  ]) {
    touch(app, 'DOWN', at - 10);
    for (let index = 0; index < 40; index++) {
      const start = at + index * 20;
      const isLate = at > 0 && index >= 30 && index < 34;
      timedFrame(app, { id: firstId + index, start, ui: isLate ? 15 : 5, draw: 3 });
      if (isLate) app.main.slice('RV OnBindView', start + 1, 12);
      if (index < 19) touch(app, 'MOVE', start + 1);
    }
    touch(app, 'UP', at + 390);
  }
  const holder = app.thread('sync');
  timedFrame(app, { id: 200, start: 4000, ui: 46, draw: 4 });
  app.main
    .slice('Cache.get', 4001, 42)
    .slice(`Lock contention on a monitor lock (owner tid: ${holder.tid})`, 4002, 40);
  holder.runs(3990, 4042);
  return trace;
}

/** 50 frames at 120 Hz. Frames 10 and 11 take 12 ms to build; 30 to 32 take 14 ms to rasterise, compiling shaders. */
export function flutterTrace() {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const [ui, raster] = [app.thread('1.ui'), app.thread('1.raster')];
  for (let beat = 0; beat < 130; beat++) trace.system.main.counter('VSYNC-app', beat * 8.33, beat % 2);
  for (let index = 0; index < 50; index++) {
    const at = 1 + index * 20;
    const [buildsSlowly, compiles] = [index === 10 || index === 11, index >= 30 && index <= 32];
    ui.slice('Animator::BeginFrame', at, buildsSlowly ? 12 : 3).slice(
      'BUILD',
      at + 0.5,
      buildsSlowly ? 10 : 1,
    );
    raster.slice('GPURasterizer::Draw', at + 13, compiles ? 14 : 4).slice('queueBuffer', at + 13.1, 0.2);
    if (compiles) raster.slice('GrGLProgramBuilder::finalize', at + 14, 11);
  }
  return trace;
}

/**
 * A second of 50 frames. From 500 ms on the GPU is at 800 MHz and 95% busy, where it was at 400 MHz and 20%: it
 * composes every frame, SurfaceFlinger misses 30 to 32 for that and 40 for the display, and the app misses 45 to 48
 * waiting for it. The app's frame 26 is late on the main thread. A render stage takes 7 ms.
 */
export function displayTrace() {
  const trace = new TraceWithClocks();
  const app = trace.process(APP);
  const flinger = trace.process('/system/bin/surfaceflinger');
  const uid = 10123;
  trace.packet({ 47: { 1: [{ 1: APP, 2: uid }] } });
  for (const [at, mhz, active, megabytes] of [
    [0, 400, 100, 100],
    [500, 800, 475, 1200],
  ]) {
    trace.event(at, 0, 0, { 332: { 1: 0, 2: mhz * 1000 } });
    trace.event(at, 0, 0, { 488: { 1: 0, 2: uid, 3: trace.ns(at), 4: trace.ns(at + 500), 5: active * 1e6 } });
    trace.event(at, app.main.cpu, app.pid, { 340: { 1: 0, 2: app.pid, 3: megabytes * 2 ** 20 } });
  }
  trace.packet({ 8: trace.ns(600), 53: { 1: 1, 2: 7e6, 3: 0, 4: 0, 17: 'Blur' } });
  for (let index = 0; index < 50; index++) {
    const start = index * 20;
    const { none, compositorGpu, displayHal } = DISPLAY_JANK;
    const jank = index >= 30 && index <= 32 ? compositorGpu : index === 40 ? displayHal : none;
    const cookie = trace.nextId();
    const frame = { 1: cookie, 2: 500 + index, 3: flinger.pid, 4: 1, 6: Number(index >= 25), 7: jank, 8: 1 };
    trace.packet({ 8: trace.ns(start), 76: { 2: frame } });
    trace.packet({ 8: trace.ns(start + 10), 76: { 5: { 1: cookie } } });
    flinger.main.slice(`commit ${500 + index}`, start, 1).slice(`composite ${500 + index}`, start + 1, 3);
    if (index >= 45 && index <= 48)
      app
        .frame({ id: index + 1, start, ui: 3, draw: 3 })
        .timeline({ id: index + 1, start, budget: 16, duration: 19, jank: JANK.app });
    else timedFrame(app, { id: index + 1, start, ui: index === 26 ? 15 : 3, draw: 3 });
  }
  return trace;
}

// The traces that the cases ask about. Each is a function that gives the file's bytes.
import { blockedApps, recordedWith, syncClocks } from '../test/support/blocking-scenes.js';
import {
  deviceMemory,
  healthyHeap,
  heapDump,
  leakingApp,
  processMemory,
} from '../test/support/memory-scenes.js';
import { noisyLaunch, noisyScroll } from '../test/support/planted.js';
import { macrobenchmarkIterations, readData } from '../test/support/real-data.js';
import { APP, launchTrace, sampleTrace, timedFrame } from '../test/support/scenes.js';
import { MB, SCREEN, SystemTrace, times } from '../test/support/system-events.js';
import { TraceBuilder } from '../test/support/trace-builder.js';
import {
  displayTrace,
  flutterTrace,
  navigationTrace,
  scrollTrace,
  tapTrace,
} from '../test/support/ui-scenes.js';

const UID = 10_123;

const published = (path) => () => readData(path);
const fromScene = (scene) => () => scene().build();
const ofDevice = (ms, build) => () => {
  const trace = new SystemTrace(ms);
  build(trace, trace.process(APP));
  return trace.build();
};

export const real = {
  warmStart: published('traces/androidx-api32-startup-warm.perfetto-trace'),
  scroll: published('traces/nowinandroid-scroll.perfetto-trace'),
  secondColdStart: () => macrobenchmarkIterations()[7].content,
  heapDump: published('traces/leakcanary-service-binder-leak.hprof'),
  gpuCounters: published('traces/ms-android-gpu.pftrace'),
  coldStart: () => macrobenchmarkIterations()[0].content,
  anrs: published('perfetto-tests/android_anr_metric.pftrace'),
  contendedStart: published('perfetto-tests/android_startup_lock_contention_slow.pftrace'),
};

export const planted = {
  shop: sampleTrace,
  blocked: fromScene(blockedApps),
  leaking: fromScene(leakingApp),
  taps: fromScene(tapTrace),
  navigation: fromScene(navigationTrace),
  flutter: fromScene(flutterTrace),
  launch: () => noisyLaunch(1),
  launchReadingDisk: () => noisyLaunch(2, { io: 900 }),
  launchWithSlowInit: () => noisyLaunch(3, { cpu: 700 }),
  launchOnBinder: () => noisyLaunch(4, { binder: 650 }),
  launchOnLock: () => noisyLaunch(5, { lock: 800 }),
  scrollOnBinder: () => noisyScroll(6, { listBinder: 25 }),
  twoScrolls: fromScene(scrollTrace),
  display: fromScene(displayTrace),

  /** The app receives 30 MB in 10 s. */
  downloading: ofDevice(10_000, (trace) => {
    trace.packages({ name: APP, uid: UID, debuggable: 0, version: 1 });
    times(30, (index) => trace.networkPacket(100 + index * 300, { uid: UID, iface: 'rmnet0', received: MB }));
  }),

  /** Capped from 2,000 to 800 MHz for 80% of the trace, while the skin reaches 46 °C. */
  hot: ofDevice(1000, (trace, app) => {
    app.main.runs(0, 1000);
    trace.cpuFrequency(0, 0, 2000);
    trace.cpuFrequency(0, 200, 800);
    trace.frequencyLimit(0, 200, 800);
    trace.temperature(0, 'virtual-skin', 40);
    trace.temperature(500, 'virtual-skin', 46);
  }),

  /** A minute with the screen off, 40 s of it under one wakelock. */
  awake: ofDevice(60_000, (trace) => {
    trace.packages({ name: APP, uid: UID, debuggable: 0, version: 1 });
    trace.screen(0, SCREEN.off);
    trace.appWakelock('feed-refresh', UID, 5000, 40_000);
    trace.suspend(50_000, 5000);
  }),

  /** One thread runs for 3,800 of 4,000 ms. */
  spinning: ofDevice(4000, (trace, app) => {
    trace.takeTurns(0, 100, [[app.main, 200]]);
    trace.takeTurns(1, 100, [[app.thread('thumbnailer'), 3800]]);
  }),
};

/** Nothing was planted in these, so any problem that an answer reports is invented. */
export const healthy = {
  /** A cold start of 150 ms, with initial display after 130. */
  launch: () => launchTrace(),

  /** 120 frames of 8 ms at 60 Hz. */
  scroll() {
    const trace = new TraceBuilder();
    const app = trace.process(APP);
    times(120, (index) => timedFrame(app, { id: index + 1, start: index * 16.67, ui: 5, draw: 3 }));
    return trace.build();
  },

  /** Flat memory, one binder call of 2 ms and one background collection. ANRs and locks were recorded. */
  app() {
    const trace = new TraceBuilder({ sdk: 34 });
    syncClocks(trace);
    recordedWith(trace, { categories: ['am', 'binder_driver', 'dalvik'], apps: ['lmkd'] });
    const app = trace.process(APP);
    app.main.binderCall(trace.system.thread('binder:1000_1'), 100, 2);
    app.thread('HeapTaskDaemon').slice('Background concurrent copying GC', 500, 60);
    times(21, (second) => {
      processMemory(app, second * 1000, { anon: 100 + (second % 4) * 10 });
      deviceMemory(trace, second * 1000, { total: 4000, available: 2000, stalledMs: second });
    });
    heapDump(app, 1000, healthyHeap());
    return trace.build();
  },

  /** At full frequency and 33 °C. */
  device: ofDevice(10_000, (trace, app) => {
    app.main.runs(0, 500);
    trace.cpuFrequency(0, 0, 2000);
    trace.frequencyLimit(0, 0, 2000);
    trace.temperature(0, 'skin', 33);
    trace.cooling(0, 'thermal-cpufreq-0', 0);
  }),
};

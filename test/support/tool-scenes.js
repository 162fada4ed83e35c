import { APP, timedFrame } from './scenes.js';
import { TraceBuilder } from './trace-builder.js';

export const ODD_NAME = 'Shop.draw<T>&"\u0001</text><script>';
const APK = `/data/app/${APP}/base.apk`;
const FILES = {
  main: '/system/bin/app_process64',
  memcpy: '/system/lib64/libc.so',
  '': '/system/lib64/libhwui.so',
  futex: '/kernel',
};

/** Adds perf samples: `[thread, stack from the outside in, count]`, one a millisecond from 0 and in that order. */
export function addSamples(trace, profile) {
  const names = [...new Set(profile.flatMap(([, stack]) => stack))];
  const iid = (name) => names.indexOf(name) + 1;
  const interned = (text) => names.map((name) => ({ 1: iid(name), 2: text(name) }));
  trace.packet({
    8: trace.ns(0),
    13: 1,
    12: {
      5: interned((name) => name),
      16: interned(() => ''),
      17: interned((name) => (FILES[name] ?? APK).slice(1)),
      19: names.map((name) => ({ 1: iid(name), 2: iid(name), 7: iid(name) })),
      6: names.map((name) => ({ 1: iid(name), 2: iid(name), 3: iid(name), 4: iid(name) })),
      7: profile.map(([, stack], index) => ({ 1: index + 1, 2: stack.map(iid) })),
    },
  });
  let ms = 0;
  profile.forEach(([thread, , count], index) => {
    for (const end = ms + count; ms < end; ms++)
      trace.packet({
        8: trace.ns(ms),
        13: 2,
        66: { 1: 0, 2: thread.process.pid, 3: thread.tid, 4: index + 1, 5: 2, 6: ms },
      });
  });
}

function inputEvent(dispatcher, app, seq, [sent, read, answered, acknowledged]) {
  const message = (verb, end, type) =>
    `${verb}Message(inputChannel=1a ${APP}/.Main (${end}), seq=0x${seq}, type=${type})`;
  dispatcher
    .slice(message('send', 'server', 'MOTION'), sent, 0.01)
    .slice(message('receive', 'server', 'FINISHED'), acknowledged, 0.01);
  app.main
    .slice(message('receive', 'client', 'MOTION'), read, 0.01)
    .slice(message('send', 'client', 'FINISHED'), answered, 0.01);
}

/**
 * The main thread runs from 0 to 1600 ms on CPU 0, a little core, and is blocked three times:
 * - 100 to 200 in a binder call. The server waits from 110 to 180 for `disk`, which is in IO from 120 to 170.
 * - 300 to 340 on a lock that `worker` holds while it parses.
 * - 400 to 420 in IO of its own.
 * It also has no CPU from 500 to 530, and idles from 600 to 700 until `worker` wakes it.
 */
export function blockedTrace(options) {
  const trace = new TraceBuilder(options);
  const app = trace.process(APP);
  const worker = app.thread('worker');
  const [server, disk, dispatcher] = ['binder:1', 'disk', 'InputDispatcher'].map((name) =>
    trace.system.thread(name),
  );
  trace.cpuFrequency(app.main.cpu, 0, 1000);
  trace.cpuFrequency(app.main.cpu, 100, 500);
  trace.cpuFrequency(worker.cpu, 0, 2000);
  app.main
    .slice('onClick', 50, 400)
    .binderCall(server, 100, 100)
    .slice(`Lock contention on a monitor lock (owner tid: ${worker.tid})`, 300, 40)
    .slice('readPrefs', 390, 40)
    .runs(0, 1600, [
      { at: 100, ms: 100, state: 'sleeping', wokenBy: server },
      { at: 300, ms: 40, state: 'sleeping', wokenBy: worker },
      { at: 400, ms: 20, state: 'io' },
      { at: 500, ms: 30, state: 'runnable' },
      { at: 600, ms: 100, state: 'sleeping', wokenBy: worker },
    ]);
  worker.slice('parse', 290, 60).runs(280, 710);
  server
    .slice('monitor contention with owner disk (1) at void Store.load()(Store.java:1)', 110, 70)
    .slice(`Lock contention on a monitor lock (owner tid: ${disk.tid})`, 110, 70)
    .runs(90, 210, [{ at: 110, ms: 70, state: 'sleeping', wokenBy: disk }]);
  disk.slice('loadPackages', 100, 85).runs(95, 190, [{ at: 120, ms: 50, state: 'io' }]);

  // Ten frames, 50 ms apart, of 10 ms each but for one of 40 ms. The first three wait 9 ms for a buffer.
  for (let id = 1; id <= 10; id++) {
    const start = 1000 + 50 * id;
    timedFrame(app, { id, start, ui: id === 5 ? 30.5 : 0.5, draw: 9.5 });
    if (id <= 3) app.render.slice('dequeueBuffer', start + 0.6, 9).slice('dequeueBuffer', start + 0.7, 8);
  }
  inputEvent(dispatcher, app, 1, [800, 802, 805, 806]);
  inputEvent(dispatcher, app, 2, [810, 920, 929, 930]);
  addSamples(trace, [
    [app.main, ['main', 'Shop.sort', 'Shop.sort', 'Shop.sort'], 100],
    [app.main, ['main', 'Shop.sort', 'memcpy'], 30],
    [app.main, ['main', ODD_NAME, ''], 20],
    [worker, ['main', 'memcpy'], 35],
    [worker, ['main', 'futex'], 15],
  ]);
  return { content: trace.build(), ns: (ms) => String(trace.ns(ms)), main: app.main, worker, server, disk };
}

/** Everything that the tools look at is recorded, and nothing is wrong. */
export function healthyTrace() {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const [server, dispatcher] = ['binder:1', 'InputDispatcher'].map((name) => trace.system.thread(name));
  trace.cpuFrequency(app.main.cpu, 0, 1000);
  trace.event(60, app.main.cpu, 0, { 13: { 1: 1, 2: app.main.cpu } });
  trace.event(260, app.main.cpu, 0, { 13: { 1: 2 ** 32 - 1, 2: app.main.cpu } });
  app.main
    .slice('onClick', 10, 8)
    .binderCall(server, 12, 2)
    .runs(0, 300, [
      { at: 12, ms: 2, state: 'sleeping', wokenBy: server },
      { at: 30, ms: 1, state: 'runnable' },
      { at: 60, ms: 200, state: 'sleeping' },
    ]);
  server.slice(`Lock contention on a monitor lock (owner tid: ${dispatcher.tid})`, 14.5, 0.1).runs(11, 15);
  app.render.slice('dequeueBuffer', 20, 0.2);
  inputEvent(dispatcher, app, 1, [40, 41, 43, 44]);
  addSamples(
    trace,
    [...'abcdefgh'].map((name) => [app.main, ['main', `Shop.${name}`], 20]),
  );
  return trace.build();
}

/** One core is never free at 40% of its top clock. The main thread waits for `poller`, which lacks a CPU for 40 ms, and whose core then wakes 840 times. */
export function starvedTrace() {
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const [poller, hog] = ['poller', 'hog'].map((name) => app.thread(name));
  trace.cpuFrequency(hog.cpu, -1, 2000);
  trace.cpuFrequency(hog.cpu, 0, 800);
  hog.runs(0, 1000);
  app.main.slice('join', 95, 60).runs(0, 1000, [{ at: 100, ms: 50, state: 'sleeping', wokenBy: poller }]);
  poller.runs(90, 151, [{ at: 105, ms: 40, state: 'runnable' }]);
  for (let ms = 160; ms < 1000; ms++) {
    trace.event(ms, poller.cpu, 0, { 13: { 1: 0, 2: poller.cpu } });
    trace.event(ms + 0.9, poller.cpu, 0, { 13: { 1: 2 ** 32 - 1, 2: poller.cpu } });
  }
  return trace.build();
}

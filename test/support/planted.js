// Built runs of one app, with noise in every step, into which one regression at a time can be planted.
import { APP, timedFrame } from './scenes.js';
import { randomSource } from './simulation.js';
import { TraceBuilder } from './trace-builder.js';

/** A cold start, and its time to initial display. `extra` lengthens the step of that name by some milliseconds. */
export function timedLaunch(seed, extra = {}) {
  const { normal, uniform } = randomSource(seed);
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const [worker, unrelated, server] = [
    app.thread(`pool-${seed}-thread-1`),
    app.thread('sync'),
    trace.system.thread('binder:2000_1'),
  ];
  const pauses = [];
  let now = 20;
  /** Takes the next stretch of the main thread's time, in the given state. */
  const next = (step, ms, state, wokenBy) => {
    const length = Number((ms * (1 + 0.08 * normal()) + (extra[step] ?? 0)).toFixed(3));
    if (state) pauses.push({ at: now, ms: length, state, wokenBy });
    now += length + 0.5;
    return [now - length - 0.5, length];
  };
  const inSlice = (name, [start, length]) => app.main.slice(name, start - 0.1, length + 0.2);

  const outer = next('bind', 10);
  inSlice('bindApplication', outer);
  inSlice(
    `Open /data/app/~~${uniform().toString(36).slice(2)}==/${APP}-${String(seed).padStart(22, 'x')}==/base.apk`,
    next('dex', 15),
  );
  inSlice(`Analytics.init 0x${seed}f`, next('cpu', 20));
  app.main.binderCall(server, ...next('binder', 10, 'sleeping', server));
  inSlice('Settings.load', next('io', 10, 'io'));
  inSlice('GC: Wait For Completion Alloc', next('gc', 5, 'sleeping'));
  inSlice('inflate', next('preemption', 3, 'runnable'));
  const held = next('lock', 8, 'sleeping', worker);
  inSlice(`Lock contention on a monitor lock (owner tid: ${worker.tid})`, held);
  worker.slice('parseConfig', held[0] - 2, held[1] + 2).runs(held[0] - 3, held[0] + held[1] + 1);
  unrelated.slice('syncCatalogue', 25, 30 + (extra.unrelated ?? 0)).runs(25, 55 + (extra.unrelated ?? 0));
  inSlice('activityStart', next('start', 10));
  inSlice('activityResume', next('resume', 5));
  const [frameStart, ui] = next('ui', 10);
  const [, draw] = next('render', 8);
  app.frame({ id: seed, start: frameStart, ui, draw });
  app.main.runs(19, frameStart + ui + 1, pauses);
  app.render.runs(frameStart, now);
  trace.launch({ app, start: 0, duration: now + 5, type: 'cold' });
  return { content: trace.build(), ms: frameStart + ui + draw };
}

export const noisyLaunch = (seed, extra) => timedLaunch(seed, extra).content;

/** A scroll of `frames` frames. `extra` lengthens binding an item, or its binder call, in every fifth. */
export function noisyScroll(seed, extra = {}, frames = 100) {
  const { normal } = randomSource(seed);
  const trace = new TraceBuilder();
  const app = trace.process(APP);
  const pauses = [];
  for (let index = 0; index < frames; index++) {
    const [start, bindsItem] = [index * 66.67, index % 5 === 0];
    const [bind, call] = bindsItem
      ? [4 + 0.3 * normal() + (extra.list ?? 0), 1 + (extra.listBinder ?? 0)]
      : [0, 0];
    timedFrame(app, { id: seed * 1000 + index, start, ui: 4 + 0.3 * normal() + bind + call, draw: 3 });
    if (!bindsItem) continue;
    app.main.slice('RV OnBindView', start + 1, bind + call).binderCall(trace.system.main, start + 1.5, call);
    pauses.push({ at: start + 1.5, ms: call, state: 'sleeping', wokenBy: trace.system.main });
  }
  app.main.runs(0, frames * 66.67, pauses);
  app.render.runs(0, frames * 66.67);
  return trace.build();
}

/** A folder's worth of traces, named as Macrobenchmark names them. */
export const folderOf = (count, makeTrace, benchmark = 'StartupBenchmark_cold') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${benchmark}_iter${String(index).padStart(3, '0')}_2026-01-01-10-00-00.perfetto-trace`,
      makeTrace(index),
    ]),
  );

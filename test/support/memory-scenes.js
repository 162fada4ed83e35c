// Traces with memory counters, low-memory kills, Java heap graphs and native heap profiles.
import { syncClocks } from './blocking-scenes.js';
import { APP } from './scenes.js';
import { TraceBuilder } from './trace-builder.js';

export const MB = 1024 * 1024;
const MEMINFO = { total: 1, available: 3, swapTotal: 15, swapFree: 16 };
const PSI_MEMORY_SOME = 5;

/** Sizes are in MB. */
export function processMemory(process, ms, { anon, file = 50, swap = 0 }) {
  const { trace, pid } = process;
  trace.packet({ 8: trace.ns(ms), 9: { 1: { 1: pid, 4: anon * 1024, 5: file * 1024, 7: swap * 1024 } } });
}

export function deviceMemory(trace, ms, { stalledMs, ...sizes }) {
  const meminfo = Object.entries(sizes).map(([name, mb]) => ({ 1: MEMINFO[name], 2: mb * 1024 }));
  trace.packet({ 8: trace.ns(ms), 7: { 1: meminfo, 14: { 1: PSI_MEMORY_SOME, 2: stalledMs * 1e6 } } });
}

/** `objects` is `{ name: { type, size, root, refs: { field: name } } }`. */
export function heapDump(process, ms, objects) {
  const entries = Object.entries(objects);
  const distinct = (values) => [...new Set(values)];
  const names = Object.keys(objects);
  const types = distinct(entries.map(([, { type }]) => type));
  const fields = distinct(entries.flatMap(([, { refs = {} }]) => Object.keys(refs)));
  const idIn = (list) => (value) => list.indexOf(value) + 1;
  const [KIND_NORMAL, KIND_WEAK_REFERENCE, ROOT_VM_INTERNAL] = [1, 9, 13];
  process.trace.packet({
    8: process.trace.ns(ms),
    56: {
      1: process.pid,
      2: entries.map(([name, { type, size = 16, refs = {} }]) => ({
        1: idIn(names)(name),
        2: idIn(types)(type),
        3: size,
        4: Object.keys(refs).map(idIn(fields)),
        5: Object.values(refs).map(idIn(names)),
      })),
      4: fields.map((field) => ({ 1: idIn(fields)(field), 2: field })),
      7: { 1: names.filter((name) => objects[name].root).map(idIn(names)), 2: ROOT_VM_INTERNAL },
      9: types.map((type) => ({
        1: idIn(types)(type),
        3: type,
        7: type.endsWith('WeakReference') ? KIND_WEAK_REFERENCE : KIND_NORMAL,
      })),
    },
  });
}

/** A heap with one live activity, and a destroyed one that only a weak reference reaches. */
export function healthyHeap() {
  const activity = { type: `${APP}.MainActivity`, refs: { 'android.app.Activity.mMainThread': 'thread' } };
  return {
    thread: {
      type: 'android.app.ActivityThread',
      root: true,
      refs: { 'android.app.ActivityThread.mActivities': 'map' },
    },
    map: { type: 'android.util.ArrayMap', refs: { 'android.util.ArrayMap.mArray': 'record' } },
    record: {
      type: 'android.app.ActivityThread$ActivityClientRecord',
      refs: { 'android.app.ActivityThread$ActivityClientRecord.activity': 'live' },
    },
    live: activity,
    weak: {
      type: 'java.lang.ref.WeakReference',
      root: true,
      refs: { 'java.lang.ref.Reference.referent': 'destroyed' },
    },
    destroyed: activity,
  };
}

/** `dumps` is `[{ ms, sites: { 'library function': [allocated, freed] } }]`, in MB since the start. Every stack is main, the site, malloc. */
export function heapProfile(process, dumps) {
  const { trace, pid } = process;
  const sites = Object.keys(dumps[0].sites);
  const frames = ['libc.so malloc', 'libapp.so main', ...sites].map((frame) => frame.split(' '));
  const strings = [...new Set(['lib64', ...frames.flat()])];
  const idOf = (text) => strings.indexOf(text) + 1;
  const libraries = [...new Set(frames.map(([library]) => library))];
  const interned = strings.map((text) => ({ 1: idOf(text), 2: text }));
  trace.packet({
    12: {
      5: interned,
      16: interned,
      17: interned,
      19: libraries.map((library) => ({
        1: idOf(library),
        2: idOf(library),
        7: [idOf('lib64'), idOf(library)],
      })),
      6: frames.map(([library, name], at) => ({ 1: at + 1, 2: idOf(name), 3: idOf(library), 4: at * 16 })),
      7: sites.map((_site, at) => ({ 1: at + 1, 2: [2, at + 3, 1] })),
    },
    13: 1,
  });
  dumps.forEach(({ ms, sites: sizes }, index) =>
    trace.packet({
      8: trace.ns(ms),
      37: {
        5: {
          1: pid,
          9: trace.ns(ms),
          11: 'libc.malloc',
          2: Object.values(sizes).map(([allocated, freed], at) => ({
            1: at + 1,
            2: allocated * MB,
            3: freed * MB,
            5: allocated,
            6: freed,
          })),
        },
        7: index,
      },
    }),
  );
}

/** 20 seconds in which the app leaks in every way and the device runs out of memory. */
export function leakingApp() {
  const trace = new TraceBuilder({ sdk: 34 });
  syncClocks(trace);
  const [app, gallery, music, cached] = [
    APP,
    'com.example.gallery',
    'com.example.music',
    'com.example.cached',
  ].map((name) => trace.process(name));
  for (let second = 0; second <= 20; second++) {
    const ms = second * 1000;
    processMemory(app, ms, { anon: 300 + second * 40, swap: second });
    processMemory(gallery, ms, { anon: second === 10 ? 500 : 100 });
    processMemory(music, ms, { anon: second < 3 ? 40 : 90 });
    const swapFree = 1000 - second * 48;
    deviceMemory(trace, ms, {
      total: 4000,
      available: 1200 - second * 50,
      swapTotal: 1000,
      swapFree,
      stalledMs: second * 150,
    });
  }

  const lmkd = trace.process('/system/bin/lmkd').main;
  const LOW_MEM_AND_SWAP = 3;
  for (let index = 0; index < 4; index++) {
    const victim = index === 0 ? cached : trace.process(cached.name);
    lmkd.slice(`lmk,${victim.pid},${LOW_MEM_AND_SWAP},950,0`, 15_000 + index * 1000, 1);
  }
  lmkd.slice(`lmk,${music.pid},${LOW_MEM_AND_SWAP},200,0`, 19_500, 1);

  const heapWith = (cacheMb, refs) => ({
    ...healthyHeap(),
    statics: { type: `java.lang.Class<${APP}.Session>`, root: true, refs },
    app: { type: `${APP}.ShopApplication`, root: true, refs: { [`${APP}.ShopApplication.images`]: 'cache' } },
    cache: { type: `${APP}.ImageCache`, refs: { [`${APP}.ImageCache.pixels`]: 'pixels' } },
    pixels: { type: 'byte[]', size: cacheMb * MB },
    listener: { type: `${APP}.MainActivity$1`, refs: { [`${APP}.MainActivity$1.this$0`]: 'destroyed' } },
  });
  heapDump(app, 1000, heapWith(2, {}));
  heapDump(app, 19_000, heapWith(30, { [`${APP}.Session.listener`]: 'listener' }));

  heapProfile(
    app,
    [1, 2, 3, 4].map((dump) => ({
      ms: dump * 4000,
      sites: {
        'libcodec.so decodeFrame': [dump * 5, dump * 2],
        'libapp.so loadModel': [60, 0],
        'libapp.so formatLog': [dump * 200, dump * 200],
      },
    })),
  );
  return trace;
}

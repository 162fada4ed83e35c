// Traces in which threads wait: for locks, binder calls and the garbage collector, up to an ANR.
import { processMemory } from './memory-scenes.js';
import { APP } from './scenes.js';
import { TraceBuilder } from './trace-builder.js';

/** The config that the trace was recorded with, which tells "none happened" from "not recorded". */
export function recordedWith(trace, { categories, apps, events }) {
  trace.packet({ 33: { 2: { 1: { 1: 'linux.ftrace', 100: { 1: events, 2: categories, 3: apps } } } } });
}

/** Everything is asked for, and the app writes nothing. Unless the system is traced, ftrace delivers nothing at all. */
export function silentApp({ isSystemTraced }) {
  const trace = new TraceBuilder({ sdk: 34 });
  recordedWith(trace, {
    categories: ['am', 'binder_driver', 'dalvik', 'gfx', 'input', 'view'],
    apps: ['*'],
    events: ['power/suspend_resume', 'tcp/tcp_retransmit_skb'],
  });
  const app = trace.process(APP);
  for (const ms of [0, 5000]) processMemory(app, ms, { anon: 100 });
  if (isSystemTraced) trace.system.main.slice('work', 0, 10);
  return trace;
}

/** Sets the real-time, monotonic and boot clocks to the same value. */
export function syncClocks(trace) {
  trace.packet({ 6: { 1: [1, 3, 4, 6].map((id) => ({ 1: id, 2: trace.originNs })) } });
}

export function logcat(trace, ms, tag, message) {
  const { pid } = trace.system;
  trace.packet({
    8: trace.ns(ms),
    39: { 1: { 1: 3, 2: pid, 3: pid, 5: trace.ns(ms), 6: tag, 7: 6, 8: message } },
  });
}

function inputAnr(trace, app, ms) {
  const id = `error-${trace.nextId()}`;
  const subject = `Input dispatching timed out (1a2b ${app.name}/.Main (server) is not responding. Waited 5000ms for MotionEvent)`;
  trace.system.main
    .counter(`ErrorId:${app.name} ${app.pid}#${id}`, ms, 1)
    .counter(`Subject(for ErrorId ${id}):${subject}`, ms, 1);
}

/** As Android 12 writes it: the number after the owner's name is ART's, not the kernel's. No `duration`, no end. */
function monitorWait(thread, owner, { at, duration, heldIn, wantedIn }) {
  const name = owner === owner.process.main ? 'main' : owner.name;
  thread
    .slice(
      `monitor contention with owner ${name} (17) at void ${heldIn}()(Held.java:10) waiters=0 blocking from void ${wantedIn}()(Wanted.java:20)`,
      at,
      duration,
    )
    .slice(`Lock contention on a monitor lock (owner tid: ${owner.tid})`, at, duration);
}

/** One leg of a binder call: sent at `ms`, and received `delay` later. */
export function binderMessage(
  from,
  to,
  ms,
  { delay = 0, isReply = false, isOneway = false, isLost = false } = {},
) {
  const { trace } = from;
  const id = trace.nextId();
  const transaction = {
    1: id,
    2: 1,
    3: to.process.pid,
    4: isReply ? to.tid : 0,
    5: +isReply,
    6: 1,
    7: +isOneway,
  };
  trace.event(ms, from.cpu, from.tid, { 50: transaction });
  if (!isLost) trace.event(ms + delay, to.cpu, to.tid, { 51: { 1: id } });
}

/** One app for each fault, in 20 seconds. */
export function blockedApps() {
  const trace = new TraceBuilder({ sdk: 34 });
  const { system } = trace;

  // An ANR at 6 s: of its 5 s, 4 go to a lock whose owner is reading the disk.
  const shop = trace.process(APP);
  const writer = shop.thread('db-writer');
  shop.main.slice('onClick', 1000, 5500);
  monitorWait(shop.main, writer, {
    at: 2000,
    duration: 4400,
    heldIn: 'shop.Db.save',
    wantedIn: 'shop.Db.load',
  });
  shop.main.runs(0, 7000, [{ at: 2000, ms: 4400, state: 'sleeping', wokenBy: writer }]);
  writer.slice('fsync', 1900, 4500).runs(1900, 6400, [{ at: 2100, ms: 4200, state: 'io' }]);
  inputAnr(trace, shop, 6000);

  // An ANR at 19 s from a deadlock that began at 15.5 s and outlasts the trace.
  const chat = trace.process('com.example.chat');
  const sync = chat.thread('sync');
  monitorWait(chat.main, sync, { at: 15_500, heldIn: 'chat.Outbox.flush', wantedIn: 'chat.Outbox.add' });
  monitorWait(sync, chat.main, { at: 15_600, heldIn: 'chat.Screen.send', wantedIn: 'chat.Screen.update' });
  chat.main.runs(13_000, 15_500);
  sync.runs(13_000, 15_600);
  inputAnr(trace, chat, 19_000);

  // A 300 ms call whose server waits 120 ms for a lock, 60 calls of 1 ms in a row, and a 2.5 s stall.
  const maps = trace.process('com.example.maps');
  const [server, scanner] = [system.thread('binder:1000_1'), system.thread('PackageManager')];
  maps.main
    .slice('loadApps', 7990, 320)
    .binderCall(server, 8000, 300, 'AIDL::java::IPackageManager::getInstalledPackages::server');
  monitorWait(server, scanner, {
    at: 8080,
    duration: 120,
    heldIn: 'pm.Scanner.scan',
    wantedIn: 'pm.Service.list',
  });
  server.runs(8000, 9200, [{ at: 8080, ms: 120, state: 'sleeping', wokenBy: scanner }]);
  for (let index = 0; index < 60; index++)
    maps.main.binderCall(server, 9000 + index * 2, 1, 'AIDL::java::IDisplayManager::getDisplayInfo::server');
  maps.thread('tiles').binderCall(system.thread('binder:1000_2'), 10_000, 500);
  maps.main.slice('parseRoute', 11_000, 2500);

  // 24 young collections of 10 ms that each free 30 MB, then one of 80 ms on the main thread.
  const camera = trace.process('com.example.camera');
  const daemon = camera.thread('HeapTaskDaemon');
  daemon.counter('Heap size (KB)', 0, 20 * 1024);
  for (let at = 500; at <= 12_000; at += 500) {
    daemon
      .counter('Heap size (KB)', at - 1, 50 * 1024)
      .slice('Background young concurrent copying GC', at, 10)
      .counter('Heap size (KB)', at + 11, 20 * 1024);
  }
  camera.main.slice('decodePhoto', 13_000, 100).slice('Alloc concurrent copying GC', 13_010, 80);

  // 12 waits of 200 ms among background threads.
  const feed = trace.process('com.example.feed');
  const [holder, waiter] = [feed.thread('pool-1'), feed.thread('pool-2')];
  for (let index = 0; index < 12; index++)
    monitorWait(waiter, holder, {
      at: index * 300,
      duration: 200,
      heldIn: 'feed.Cache.put',
      wantedIn: 'feed.Cache.get',
    });

  const feedDaemon = feed.thread('HeapTaskDaemon');
  for (let index = 0; index < 4; index++) {
    feedDaemon
      .slice('NativeAlloc concurrent copying GC', index * 2000, 20)
      .slice('Explicit concurrent copying GC', index * 2000 + 1000, 20);
  }

  // Three calls of 100 ms that wait 40 for a server thread, which then asks a daemon, and 1,000 one-way calls.
  const poller = trace.process('com.example.watch').thread('poller');
  const hub = trace.process('com.example.hub').thread('binder:hub');
  const sensors = trace.process('/vendor/bin/sensors').main;
  for (const at of [14_000, 14_200, 14_400]) {
    binderMessage(poller, hub, at, { delay: 40 });
    hub.binderCall(sensors, at + 45, 50);
    binderMessage(hub, poller, at + 100, { isReply: true });
  }
  for (let index = 0; index < 1000; index++)
    binderMessage(poller, hub, 16_000 + index / 2, { delay: 0.1, isOneway: true });

  system.main.slice('end', 19_999, 1);
  return trace;
}

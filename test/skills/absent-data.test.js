// What a recording lacks or lost, and figures that are ranked by one measure.
import { Catalog } from '../../dist/services/analysis/skills/catalog.js';
import { recordedWith, silentApp } from '../support/blocking-scenes.js';
import { findingOf, metricOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { healthyHeap, heapDump, processMemory } from '../support/memory-scenes.js';
import { readData, realData } from '../support/real-data.js';
import { APP } from '../support/scenes.js';
import { query, skill } from '../support/skill-files.js';
import { SCREEN, SystemTrace } from '../support/system-events.js';
import t from '../support/tap.js';
import { TraceBuilder } from '../support/trace-builder.js';

const engine = await sharedEngine();
const valueOf = async (running, key) => metricOf(await running, key).value;

t.test('a config that names dalvik proves nothing of an app that wrote no slice', async (t) => {
  const trace = silentApp({ isSystemTraced: true });
  const silent = await engine.skillsOn(trace.build());
  trace.process('com.example.busy').main.slice('work', 0, 10);
  const beside = await engine.skillsOn(trace.build());
  for (const [skill, key] of [
    ['gc_analysis', 'gc.count'],
    ['lock_contention_analysis', 'lock.wait_count'],
  ]) {
    t.match(metricOf(await silent(skill), key), { value: null, missingReason: /No app wrote.*dalvik/ });
    t.match(metricOf(await beside(skill, { package: APP }), key), {
      value: null,
      missingReason: `${APP} wrote no slice`,
    });
    t.equal(await valueOf(beside(skill, { package: 'com.example.busy' }), key), 0);
  }
});

t.test('an event that the device refused was not recorded', async (t) => {
  const trace = new SystemTrace(1000);
  recordedWith(trace, { events: ['power/suspend_resume', 'tcp/tcp_retransmit_skb'] });
  trace.process(APP).main.runs(0, 1000);
  trace.packet({ 8: trace.ns(0), 34: { 1: 1, 7: 'tcp/tcp_retransmit_skb' } });
  const run = await engine.skillsOn(trace.build());
  t.equal(await valueOf(run('network_analysis'), 'network.retransmit_count'), null);
  t.equal(await valueOf(run('suspend_wakeup_analysis'), 'suspend.count'), 0);
});

t.test('one reading of memory shows no growth', async (t) => {
  const trace = new SystemTrace(1000);
  processMemory(trace.process(APP), 0, { anon: 100 });
  const run = await engine.analyse('memory_analysis', trace.build());
  t.match(metricOf(run, 'memory.growth_mb'), { value: null, missingReason: /only once/ });
});

t.test('an all-clear covers only the time that was recorded', realData, async (t) => {
  // Its first frames are 27 s older than the recording.
  const run = await engine.skillsOn(readData('traces/ms-android12-cpu-sched-stack.pftrace'));
  for (const skill of ['anr_analysis', 'lmk_analysis']) t.match((await run(skill)).summary, /^No .* 11\.9 s/);
});

t.test('what a trace cannot show is no zero', realData, async (t) => {
  // Its big cores, 4 to 7, are so idle that they never pass the little ones' 518 MHz.
  const idle = engine.analyse('cpu_analysis', readData('traces/trappy-surfaceflinger-systrace.html'));
  t.equal(await valueOf(idle, 'cpu.big_core_pct'), null);
  const old = await engine.analyse(
    'java_heap_analysis',
    readData('traces/leakcanary-service-binder-leak.hprof'),
  );
  t.match(metricOf(old, 'java_heap.native_bytes'), { value: null, missingReason: /no native sizes/ });
});

t.test('named batteries are summed', async (t) => {
  const trace = new SystemTrace(1000);
  for (const ms of [0, 1000])
    for (const [name, ma] of Object.entries({ left: 300, right: 200 }))
      trace.packet({ 8: trace.ns(ms), 38: { 3: -1000 * ma, 5: name } });
  t.equal(
    await valueOf(engine.analyse('power_consumption_overview', trace.build()), 'power.battery_drain_ma'),
    500,
  );
});

t.test('the largest process is quoted in the measure that ranks it', realData, async (t) => {
  const traceId = await engine.load(readData('traces/ms-android-basic-memory.pftrace'));
  const [most] = await engine.read(
    traceId,
    `SELECT process.name, max(value) / 1048576 AS mb FROM counter JOIN process_counter_track AS track ON track.id = track_id
      JOIN process USING (upid) WHERE track.name = 'mem.rss'`,
  );
  const run = await engine.run('memory_analysis', traceId);
  const footprint = metricOf(run, 'memory.peak_footprint_mb').value.toFixed(0);
  t.match(run.summary, `AcousticsSample, the largest process, peaked at ${footprint} MB of anonymous memory`);
  t.match(run.summary, `${most.name} had the most, ${most.mb.toFixed(0)} MB resident`);
  t.ok(Math.abs(metricOf(run, 'memory.peak_rss_mb').value - most.mb) < 1);
});

t.test('so are the top wake lock and the top sender', async (t) => {
  const trace = new SystemTrace(60_000);
  trace.screen(0, SCREEN.on);
  trace.screen(40_000, SCREEN.off);
  trace.kernelWakelock('display', 0, 39_000);
  trace.kernelWakelock('sync', 35_000, 10_000);
  trace.packages({ name: APP, uid: 10_001 }, { name: 'com.example.chat', uid: 10_002 });
  for (const iface of ['wlan0', 'rmnet0']) trace.networkPacket(10, { uid: 10_001, iface, sent: 600 });
  trace.networkPacket(20, { uid: 10_002, iface: 'wlan0', sent: 1000 });
  const run = await engine.skillsOn(trace.build());
  const sleep = await run('suspend_wakeup_analysis');
  t.match(sleep.summary, 'With the screen off, the wake lock sync was held longest, for 5.0 s.');
  t.equal(metricOf(sleep, 'suspend.top_wakelock_ms').value, 39_000);
  t.match((await run('network_analysis')).summary, `${APP} moved the most`);
});

const ownSkill = (name, sql, modules) =>
  skill(name, { prerequisites: { modules }, steps: [query('hidden', sql, { display: false })] });
const catalog = new Catalog({
  ...ownSkill('own_slices', 'SELECT count() FROM slice -- and not perf_sample'),
  ...ownSkill('own_samples', 'SELECT count() FROM perf_sample'),
  ...ownSkill('own_stacks', 'SELECT count() FROM cpu_profiling_samples', ['stacks.cpu_profiling']),
});

async function warnedAmong(content, skills) {
  const traceId = await engine.load(content);
  const runs = [];
  for (const name of skills) runs.push(await engine.run(name, traceId, {}, catalog));
  return runs.filter((run) => findingOf(run, 'trace_quality') || !run.success).map(({ skillId }) => skillId);
}

t.test('lost CPU samples bear only on Skills that read samples', realData, async (t) => {
  const readers = ['callstack_analysis', 'own_samples', 'own_stacks'];
  const others = [
    'memory_analysis',
    'scrolling_analysis',
    'cpu_analysis',
    'native_heap_analysis',
    'own_slices',
  ];
  const content = readData('traces/ms-android12-cpu-sched-stack.pftrace');
  t.strictSame(await warnedAmong(content, [...readers, ...others]), readers);
});

t.test('lost ftrace events and overwritten buffers bear on what they held', async (t) => {
  const SKILLS = ['gc_analysis', 'java_heap_analysis'];
  function recording({ lostEvents, overwritten }) {
    const trace = new TraceBuilder({ lostEvents });
    const app = trace.process(APP);
    app.main.slice('work', 0, 10);
    heapDump(app, 5, healthyHeap());
    const sources = ['linux.ftrace', 'android.java_hprof', 'linux.process_stats'];
    trace.packet({ 33: { 2: sources.map((name, buffer) => ({ 1: { 1: name, 2: buffer } })) } });
    trace.packet({ 35: { 1: sources.map((_, buffer) => ({ 3: Number(buffer === overwritten) })) } });
    return trace.build();
  }
  for (const [loss, warned] of [
    [{ lostEvents: true }, ['gc_analysis']],
    [{ overwritten: 0 }, ['gc_analysis']],
    [{ overwritten: 1 }, ['java_heap_analysis']],
    [{ overwritten: 2 }, SKILLS],
  ])
    t.strictSame(await warnedAmong(recording(loss), SKILLS), warned, JSON.stringify(loss));
});

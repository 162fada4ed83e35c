// What a retail phone records. The expected names are from AOSP's system/sepolicy, at its tags for Android 10 to 15.
import fc from 'fast-check';
import { renderCapture } from '../../dist/services/capture/core/index.js';
import { PRESETS } from '../../dist/services/capture/core/presets.js';
import { metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { near, sum } from '../support/numbers.js';
import { APP } from '../support/scenes.js';
import { SystemTrace, times } from '../support/system-events.js';
import t from '../support/tap.js';

const engine = await sharedEngine();
const DISK = { major: 8, minor: 0 };
const words = (text) => text.trim().split(/\s+/);

/** What the presets ask for, by the first API level whose user builds record it. */
const SINCE = {
  29: words(`block/block_rq_complete block/block_rq_issue kmem/rss_stat lowmemorykiller/lowmemory_kill
    oom/oom_score_adj_update power/cpu_frequency power/cpu_frequency_limits power/cpu_idle power/gpu_frequency
    sched/sched_blocked_reason sched/sched_process_exit sched/sched_switch task/task_newtask task/task_rename
    vmscan/mm_vmscan_direct_reclaim_begin vmscan/mm_vmscan_direct_reclaim_end vmscan/mm_vmscan_kswapd_sleep
    vmscan/mm_vmscan_kswapd_wake`),
  30: words('gpu_mem/gpu_mem_total ion/ion_stat power/suspend_resume'),
  31: words(`irq/irq_handler_entry irq/irq_handler_exit irq/softirq_entry irq/softirq_exit oom/mark_victim
    sched/sched_process_free sched/sched_wakeup_new sched/sched_waking thermal/cdev_update thermal/thermal_temperature`),
  33: words('power/gpu_work_period'),
  // Nothing that a user build allows gives what these do.
  Infinity:
    words(`android.log android.network_packets dmabuf_heap/dma_heap_stat net/net_dev_xmit net/netif_receive_skb
    power/wakeup_source_activate power/wakeup_source_deactivate tcp/tcp_retransmit_skb`),
};
const refusedAt = (sdk) => Object.entries(SINCE).flatMap(([since, names]) => (+since > sdk ? names : []));
const refusalsIn = (text) =>
  [...text.matchAll(/cannot record (.*?), unless/g)].flatMap(([, names]) => names.split(/, | or /));

t.test('every preset, at every API level, warns of exactly what a retail phone refuses', async (t) => {
  const known = Object.values(SINCE).flat();
  for (const preset of Object.keys(PRESETS)) {
    for (let sdk = 29; sdk <= 36; sdk++) {
      const { config, warnings } = renderCapture({ preset, sdk, app: APP });
      const asked = [...config.ftraceEvents, ...config.dataSources];
      t.strictSame(
        [config.ftraceEvents.filter((name) => !known.includes(name)), refusalsIn(warnings.join())],
        [[], asked.filter((name) => refusedAt(sdk).includes(name))],
        `${preset} at ${sdk}`,
      );
    }
  }
  const own = renderCapture({ preset: 'startup', app: APP, categories: ['irq/*', 'ufs/ufshcd_command'] });
  t.strictSame(refusalsIn(own.warnings.join()), ['ufs/ufshcd_command']);
});

function phone(android, type, build = () => {}) {
  const trace = new SystemTrace(1000);
  trace.packet({ 45: { 2: `google/oriole/oriole:${android}/UQ1A/1:${type}/release-keys` } });
  trace.process(APP).main.slice('work', 1, 1);
  build(trace);
  return trace;
}

const sayingsOf = ({ summary, metrics, diagnostics }) => [
  summary,
  ...metrics.flatMap(({ missingReason }) => missingReason ?? []),
  ...diagnostics.flatMap(({ message, suggestions = [] }) => [message, ...suggestions]),
];

t.test('no Skill sends its reader to record what the phone refuses', async (t) => {
  const run = await engine.skillsOn(phone(10, 'user').build());
  const met = new Set();
  for (const { name } of engine.catalog.all().filter(({ inputs }) => !inputs?.some((one) => one.required))) {
    for (const text of sayingsOf(await run(name))) {
      const named = refusedAt(29).filter((event) => text.includes(event));
      for (const event of named) met.add(event);
      t.strictSame([...new Set(refusalsIn(text))].sort(), named.sort(), text);
    }
  }
  t.ok(['sched/sched_waking', 'android.log', 'dmabuf_heap/dma_heap_stat'].every((name) => met.has(name)));
});

t.test("the advice follows the phone's version and kind of build", async (t) => {
  const summary = async (skill, ...build) => (await engine.analyse(skill, phone(...build).build())).summary;
  t.match(
    await summary('network_analysis', 14, 'user'),
    /^The trace has no network traffic\. This phone's user build of Android 14 cannot record android\.network_packets/,
  );
  t.match(await summary('network_analysis', 14, 'userdebug'), /Record the data source (?!.*cannot)/);
  t.match(await summary('irq_analysis', 14, 'user'), /Record the atrace category irq(?!.*cannot)/);
});

t.test('block requests come from the events that a retail phone records', async (t) => {
  const trace = phone(14, 'user', (trace) => {
    // Overlapping, and ending in the order in which they began.
    trace.issuedRequest(100, 30, DISK, 64);
    trace.issuedRequest(110, 40, DISK, 128);
    // The same sector again, on this disk and on another.
    trace.issuedRequest(200, 10, DISK, 64);
    trace.issuedRequest(205, 2, { major: 8, minor: 16 }, 64);
    // A flush; one that is put back and issued again; one that never ends; and a command to no disk.
    trace.issuedRequest(300, 5, DISK);
    trace.issuedRequest(400, undefined, DISK, 256);
    trace.issuedRequest(410, 3, DISK, 256);
    trace.issuedRequest(900, undefined, DISK, 512);
    trace.issuedRequest(500, 100, { major: 0, minor: 0 });
  });
  const run = await engine.skillsOn(trace.build());
  const whole = await run('block_io_analysis');
  near(t, metricOf(whole, 'io.avg_latency_ms').value, 90 / 6);
  t.hasStrict(rowsOf(whole, 'devices'), [
    { device: '8:0', requests: 5, deepest_queue: 2, busy_ms: 68 },
    { device: '8:16', requests: 1, deepest_queue: 1, busy_ms: 2 },
  ]);
  const range = { start_ts: String(trace.ns(120)), end_ts: String(trace.ns(140)) };
  t.hasStrict(rowsOf(await run('block_io_analysis', range), 'devices'), [{ requests: 2, busy_ms: 20 }]);
});

t.test("a disk's busy time and deepest queue, however its requests overlap", async (t) => {
  const request = fc.tuple(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 20 }));
  const disks = fc.sample(fc.array(request, { minLength: 1 }), { seed: 17, numRuns: 20 });
  const trace = phone(14, 'user', (trace) => {
    for (const [minor, requests] of disks.entries())
      requests.forEach(([start, ms], index) =>
        trace.issuedRequest(start, ms, { major: 8, minor }, index + 1),
      );
  });
  const rows = rowsOf(await engine.analyse('block_io_analysis', trace.build()), 'devices');
  for (const [minor, requests] of disks.entries()) {
    const queue = times(80, (at) => requests.filter(([start, ms]) => start <= at && at < start + ms).length);
    t.hasStrict(
      rows.find(({ device }) => device === `8:${minor}`),
      { busy_ms: sum(queue.map(Math.sign)), deepest_queue: Math.max(...queue), requests: requests.length },
    );
  }
});

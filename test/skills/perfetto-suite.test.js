// The traces of Perfetto's own tests, at v55.3. Each expected value is that test's published output, or a sum of it.
import { findingOf, metricOf, rowsOf } from '../support/client.js';
import { sharedEngine } from '../support/engine.js';
import { perfettoSuite, readData } from '../support/real-data.js';
import t from '../support/tap.js';

const MB = 1024 * 1024;
const metric =
  (key, scale = 1) =>
  (run) =>
    metricOf(run, key).value * scale;
const cells =
  (step, ...columns) =>
  (run) =>
    rowsOf(run, step).flatMap((row) => columns.map((name) => row[name]));
const first =
  (step, ...columns) =>
  (run) =>
    columns.map((name) => rowsOf(run, step)[0][name]);
const kills = cells('kills', 'process', 'oom_score_adj', 'reason');
const CALCULATOR = 'com.google.android.calculator';

/** The file, the Skill for its subject, how to read the result, and what Perfetto expects. */
const PUBLISHED = [
  ['android_lmk', 'lmk_analysis', kills, [CALCULATOR, 900, 'NOT_RESPONDING']],
  ['android_lmk_legacy', 'lmk_analysis', kills, [CALCULATOR, 900, 'NOT_RESPONDING']],
  ['android_lmk_kill_one_process', 'lmk_analysis', kills, [CALCULATOR, 900, null]],
  ['android_systrace_lmk', 'lmk_analysis', cells('kills', 'oom_score_adj'), [900]],
  [
    'android_lmk_oom',
    'lmk_analysis',
    cells('kills', 'process', 'killer'),
    ['com.google.android.gm', 'kernel'],
  ],
  ['android_mem_by_priority', 'memory_analysis', cells('processes', 'peak_mb'), [8000 / MB, 4000 / MB]],
  [
    'android_ion',
    'dmabuf_analysis',
    cells('ion_heaps', 'heap', 'peak_bytes', 'allocated_bytes'),
    ['system', 2000, 2000, 'adsp', 1100, 1100],
  ],
  ['android_ion', 'dmabuf_analysis', metric('dmabuf.peak_mb', MB), 2000 + 1100],
  ['android_ion_stat', 'dmabuf_analysis', metric('dmabuf.peak_mb', MB), 2000],
  [
    'android_dma_heap_stat',
    'dmabuf_analysis',
    first('dmabuf_summary', 'peak_mb', 'allocated_mb', 'retained_mb'),
    [4096 / MB, 3072 / MB, 2048 / MB],
  ],
  [
    'memory_dmabuf_cumulative',
    'dmabuf_analysis',
    cells('dmabuf_by_process', 'allocated_mb', 'retained_mb'),
    [10_399_744 / MB, 0, 3000 / MB, 0],
  ],
  [
    'heap_graph',
    'java_heap_analysis',
    first('dump', 'heap_bytes', 'reachable_bytes', 'objects', 'reachable_objects'),
    [1760, 352, 6, 3],
  ],
  [
    'heap_graph_for_aggregation',
    'java_heap_analysis',
    cells('all_classes', 'class', 'retained_bytes'),
    ['A', 11_200, 'java.lang.String', 10_666, 'B', 1000],
  ],
  [
    'heap_graph_for_dominator_tree',
    'java_heap_analysis',
    first('app_classes', 'class', 'retained_bytes'),
    ['S', 1023],
  ],
  ['heap_graph_native_size', 'java_heap_analysis', metric('java_heap.native_bytes'), 123_456],
  ['heap_profile_dump_max', 'native_heap_analysis', cells('sites', 'unreleased_bytes'), [1000, 90]],
  [
    'heap_profile_tracker_twoheaps',
    'native_heap_analysis',
    first('totals', 'allocated_bytes', 'unreleased_bytes'),
    [1, 0],
  ],
  [
    'binder_txn_sync_good',
    'binder_analysis',
    first('totals', 'calls', 'total_ms', 'main_thread_ms'),
    [1, 0.107, null],
  ],
  ['binder_txn_sync_good', 'binder_detail', first('call', 'dur_ms', 'server_ms'), [0.107, 0.055]],
  // A mean of 1.375 ms in each of 4 frames.
  ['android_blocking_calls_cuj_per_frame_metric', 'binder_analysis', metric('binder.total_ms'), 4 * 1.375],
  ['block_io_slice', 'block_io_analysis', first('io_summary', 'requests', 'avg_latency_ms'), [1, 1400e-6]],
  [
    'ufshcd_command_tag',
    'block_io_analysis',
    cells('devices', 'device', 'requests', 'busy_ms'),
    ['ufs', 2, (800 + 50) / 1e6],
  ],
  [
    'irq_runtime_metric',
    'irq_analysis',
    first('irq_summary', 'hard_count', 'soft_count', 'longest_hard_ms'),
    [4, 2, 4],
  ],
  [
    'netperf_metric',
    'network_analysis',
    first('network_summary', 'received_bytes', 'sent_bytes', 'retransmits'),
    [4096 + 512, 4096 + 512, 1],
  ],
  ['android_network_activity', 'network_analysis', metric('network.sent_bytes'), 100 + 200 + 350],
  ['tcp_retransmit_skb', 'network_analysis', metric('network.retransmit_count'), 2],
  [
    'multiple_batteries',
    'device_state_snapshot',
    first('device_state', 'batteries', 'battery_pct', 'fullest_battery_pct'),
    [2, 90, 100],
  ],
  ['android_battery_charge', 'device_state_snapshot', metric('device.battery_pct'), 100],
  [
    'android_startup_battery',
    'power_consumption_overview',
    metric('power.battery_drain_ma'),
    (990 + 710 + 510) / 3,
  ],
  ['android_startup_powrails', 'power_consumption_overview', cells('power_rails', 'avg_mw'), [30, 19, 4]],
  ['power_rails_session_uuid', 'power_consumption_overview', cells('power_rails', 'energy_mj'), [0.5, 0.5]],
  [
    'suspend_period',
    'suspend_wakeup_analysis',
    first('suspend_summary', 'suspends', 'suspended_ms'),
    [2, 0.02],
  ],
  [
    'android_kernel_wakelocks',
    'suspend_wakeup_analysis',
    cells('wakelocks', 'held_ms'),
    [3 + 300, 2 + 200, 1 + 10 + 100],
  ],
  [
    'wakesource',
    'suspend_wakeup_analysis',
    first('longest_wakelock', 'name', 'held_ms'),
    ['event0', 42.732654],
  ],
  [
    'thermal_zones',
    'thermal_throttling',
    first('thermal_zones', 'zone', 'first_c', 'peak_c'),
    ['x86_pkg_temp', 29, 31],
  ],
  [
    'cpu_frequency_limits',
    'thermal_throttling',
    cells('frequency_limits', 'cpu', 'top_mhz', 'lowest_limit_mhz'),
    [4, 2200, 1400, 6, 2800, 1500],
  ],
  ['gpu_metric', 'gpu_analysis', metric('gpu.memory_peak_mb', MB), 10],
  ['gpu_frequency_metric', 'gpu_analysis', cells('frequency', 'top_freq_mhz', 'on_ms'), [603, 4, 758, 4]],
  ['cpu_profiling_summary_tree', 'callstack_analysis', metric('callstack.top_function_pct'), 200 / 3],
  ['android_startup', 'startup_analysis', metric('startup.total_ms', 1e6), 108],
  ['android_startup_unlock', 'startup_analysis', metric('startup.total_ms', 1e6), 100],
  ['android_startup_broadcast', 'startup_analysis', metric('startup.total_ms', 1e6), 100],
  ['android_startup_lock_contention', 'startup_analysis', metric('startup.total_ms', 1e6), 100],
  ['android_startup_installd_dex2oat', 'startup_analysis', metric('startup.total_ms', 1e6), 100],
  ['android_startup_process_track', 'startup_analysis', metric('startup.total_ms', 1e6), 7],
  ['android_startup_breakdown_slow', 'startup_analysis', metric('startup.total_ms'), 108_000],
  ['android_startup_attribution_slow', 'startup_analysis', metric('startup.total_ms'), 999_999_900_000],
];

const rounded = (values) =>
  [values].flat().map((value) => (typeof value === 'number' ? Number(value.toPrecision(9)) : value));

const engine = await sharedEngine();
const analyse = (file, skill) => engine.analyse(skill, readData(`perfetto-suite/${file}.trace`));

t.test("Perfetto's published results", perfettoSuite, async (t) => {
  for (const [file, skill, read, expected] of PUBLISHED)
    t.strictSame(rounded(read(await analyse(file, skill))), rounded(expected), `${skill} on ${file}`);
});

t.test('the summary gives what the trace holds, however small', perfettoSuite, async (t) => {
  for (const [file, skill, sentence] of [
    ['android_lmk_oom', 'lmk_analysis', /^1 low-memory kill.* com\.google\.android\.gm\./],
    ['android_ion', 'dmabuf_analysis', /peaked at 3100 bytes.*heap was system, at 2000 bytes/],
    ['ufshcd_command_tag', 'block_io_analysis', /served 2 requests in 0\.0004 ms/],
    ['multiple_batteries', 'device_state_snapshot', /2 batteries at 90 to 100%/],
    ['binder_txn_sync_good', 'binder_analysis', /1 synchronous binder call took 0\.1 ms\./],
    ['tcp_retransmit_skb', 'network_analysis', /^TCP retransmissions: 2\./],
    ['heap_graph', 'java_heap_analysis', /352 bytes reachable in 3 objects/],
  ])
    t.match((await analyse(file, skill)).summary, sentence);
  const oom = await analyse('android_lmk_oom', 'lmk_analysis');
  t.match(findingOf(oom, 'kernel_kill').message, 'killed com.google.android.gm');
  t.ok(findingOf(oom, 'lmkd_kills_unknown'));
});

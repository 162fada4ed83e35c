import { constant, type Fields } from './textproto.js';

/** What a probe may depend on. */
export interface Recording {
  app: string;
  durationMs: number;
}

/** One thing to record. Probes that name the same data source have their settings merged. */
export interface Probe {
  /** What it shows, as a proposal's rationale gives it. */
  shows: string;
  atrace?: string[];
  ftrace?: string[];
  sources?: Record<string, Fields | ((recording: Recording) => Fields)>;
  /**
   * A device ignores events and data sources that it lacks, but refuses a whole configuration over one field that
   * it does not know. This is an API level that knows all of the probe's fields.
   */
  minSdk?: number;
  warning?: string;
}

const ftraceSettings = (fields: Fields): Probe['sources'] => ({ 'linux.ftrace': { ftrace_config: fields } });
const sysStats = (fields: Fields): Probe['sources'] => ({ 'linux.sys_stats': { sys_stats_config: fields } });
const HEAP_DUMP_MS = 10_000;

export const PROBES = {
  processes: {
    shows: 'process and package names',
    ftrace: ['task/task_newtask', 'task/task_rename', 'sched/sched_process_exit', 'sched/sched_process_free'],
    sources: {
      'linux.process_stats': { process_stats_config: { scan_all_processes_on_start: true } },
      'android.packages_list': {},
      'linux.system_info': {},
    },
  },
  scheduling: {
    shows: 'thread states and who woke whom',
    ftrace: [
      'sched/sched_switch',
      'sched/sched_waking',
      'sched/sched_wakeup_new',
      'sched/sched_blocked_reason',
    ],
  },
  kernelSymbols: {
    shows: 'the kernel functions that threads block in',
    sources: ftraceSettings({ symbolize_ksyms: true, compact_sched: { enabled: true } }),
    minSdk: 31,
  },
  clocks: {
    shows: 'CPU frequency, idle states and suspend',
    ftrace: ['power/cpu_frequency', 'power/cpu_idle', 'power/suspend_resume'],
  },
  polledClocks: {
    shows: 'the frequency of CPUs that never change it',
    sources: sysStats({ cpufreq_period_ms: 1000 }),
    minSdk: 33,
  },
  heat: {
    shows: 'temperatures and frequency limits',
    ftrace: ['thermal/thermal_temperature', 'thermal/cdev_update', 'power/cpu_frequency_limits'],
  },
  deviceState: {
    shows: 'battery level and free memory',
    sources: {
      'android.power': {
        android_power_config: {
          battery_poll_ms: 1000,
          battery_counters: [constant('BATTERY_COUNTER_CAPACITY_PERCENT')],
        },
      },
      ...sysStats({ meminfo_period_ms: 1000 }),
      'android.polled_state': {},
    },
  },
  lifecycle: { shows: 'launches, activities and ANRs', atrace: ['am', 'wm'] },
  frames: {
    shows: 'frames and their deadlines',
    atrace: ['gfx', 'view'],
    sources: { 'android.surfaceflinger.frametimeline': {} },
  },
  input: { shows: 'input events', atrace: ['input'] },
  binder: { shows: 'binder calls by method', atrace: ['binder_driver', 'aidl'] },
  runtime: { shows: 'garbage collection, lock contention and class loading', atrace: ['dalvik'] },
  loading: { shows: 'resource, package and database work', atrace: ['res', 'pm', 'ss', 'database'] },
  storage: { shows: 'block requests', ftrace: ['block/block_rq_issue', 'block/block_rq_complete'] },
  logs: {
    shows: "the system's logs",
    sources: {
      'android.log': {
        android_log_config: { log_ids: ['LID_SYSTEM', 'LID_EVENTS', 'LID_CRASH'].map(constant) },
      },
    },
    warning: 'System logs may hold personal data.',
  },
  memory: {
    shows: "each process's memory, reclaim and low-memory kills",
    ftrace: [
      'vmscan/mm_vmscan_direct_reclaim_begin',
      'vmscan/mm_vmscan_direct_reclaim_end',
      'vmscan/mm_vmscan_kswapd_wake',
      'vmscan/mm_vmscan_kswapd_sleep',
      'kmem/rss_stat',
      'oom/oom_score_adj_update',
      'oom/mark_victim',
      'lowmemorykiller/lowmemory_kill',
    ],
    sources: {
      ...ftraceSettings({ atrace_apps: ['lmkd'] }),
      'linux.process_stats': { process_stats_config: { proc_stats_poll_ms: 1000 } },
      ...sysStats({ vmstat_period_ms: 1000 }),
    },
  },
  pressure: { shows: 'memory pressure', sources: sysStats({ psi_period_ms: 1000 }), minSdk: 35 },
  buffers: { shows: 'graphics buffers', ftrace: ['dmabuf_heap/dma_heap_stat', 'ion/ion_stat'] },
  nativeHeap: {
    shows: "the app's native allocations",
    sources: {
      'android.heapprofd': ({ app }) => ({
        heapprofd_config: {
          process_cmdline: app,
          sampling_interval_bytes: 4096,
          shmem_size_bytes: 8 * 1024 * 1024,
          block_client: true,
          continuous_dump_config: { dump_phase_ms: 5000, dump_interval_ms: 5000 },
        },
      }),
    },
    warning:
      'Heap profiles need a profileable or debuggable app, and slow it down: do not read timings from them.',
  },
  javaHeap: {
    shows: "the app's Java heap, at the start and near the end",
    sources: {
      'android.java_hprof': ({ app, durationMs }) => ({
        java_hprof_config: {
          process_cmdline: app,
          continuous_dump_config: { dump_phase_ms: durationMs - HEAP_DUMP_MS, dump_interval_ms: durationMs },
        },
      }),
    },
    minSdk: 30,
  },
  camera: { shows: 'the camera service and HALs', atrace: ['camera', 'hal', 'video'] },
  gpu: {
    shows: 'GPU frequency, memory and work',
    ftrace: ['power/gpu_frequency', 'power/gpu_work_period', 'gpu_mem/gpu_mem_total'],
    sources: { 'android.gpu.memory': {} },
  },
  gpuDriver: {
    shows: 'GPU counters and render stages',
    sources: {
      'gpu.counters': { gpu_counter_config: { counter_period_ns: 1_000_000 } },
      'gpu.renderstages': {},
    },
    minSdk: 30,
    warning:
      "GPU counters and render stages come from the vendor's driver, which may want its own data source name and counter_ids. `adb shell perfetto --query` lists the names.",
  },
  energy: {
    shows: 'power rails and battery current',
    sources: {
      'android.power': {
        android_power_config: {
          collect_power_rails: true,
          battery_counters: ['BATTERY_COUNTER_CHARGE', 'BATTERY_COUNTER_CURRENT'].map(constant),
        },
      },
    },
    warning: 'A USB cable charges the battery and prevents suspend. Unplug it once the recording has begun.',
  },
  wakelocks: {
    shows: 'wake locks and wake-up reasons',
    atrace: ['power'],
    ftrace: ['power/wakeup_source_activate', 'power/wakeup_source_deactivate'],
    sources: { 'android.kernel_wakelocks': {}, 'android.app_wakelocks': {} },
  },
  network: {
    shows: 'network traffic',
    ftrace: ['net/netif_receive_skb', 'net/net_dev_xmit', 'tcp/tcp_retransmit_skb'],
    sources: { 'android.network_packets': {} },
  },
  interrupts: {
    shows: 'interrupts',
    ftrace: ['irq/irq_handler_entry', 'irq/irq_handler_exit', 'irq/softirq_entry', 'irq/softirq_exit'],
  },
  samples: {
    shows: 'call stacks, 100 times a second',
    sources: {
      'linux.perf': ({ app }) => ({
        perf_event_config: {
          timebase: { frequency: 100 },
          callstack_sampling: app === '*' ? {} : { scope: { target_cmdline: app } },
        },
      }),
    },
    minSdk: 31,
    warning: 'On a user build, call stacks are sampled only in profileable or debuggable apps.',
  },
} satisfies Record<string, Probe>;

export type ProbeName = keyof typeof PROBES;

// What each figure rests on, and whether a trace has it. This reads the engine's own tables, and none of a Skill's SQL.

const any = (rows) => `EXISTS (SELECT 1 FROM ${rows})`;
const asked = (text) => any(`metadata WHERE name = 'trace_config_pbtxt' AND instr(str_value, '${text}')`);
const slices = (...patterns) =>
  any(`slice WHERE ${patterns.map((name) => `name GLOB '${name}'`).join(' OR ')}`);
const tracks = (pattern) => any(`track WHERE name GLOB '${pattern}'`);

/** What processes wrote themselves, as against the binder driver and FrameTimeline. */
const WRITTEN = `slice JOIN thread_track ON thread_track.id = track_id JOIN thread USING (utid)
  WHERE category IS NOT 'binder' AND slice.name != 'mem.oom_kill'`;
const ATRACE = `(${any(WRITTEN)} OR ${any("track WHERE type GLOB 'atrace_*'")})`;
const FTRACE = `(${ATRACE} OR ${any('sched')})`;

const SOURCES = {
  slices: any('slice'),
  atrace: ATRACE,
  scheduling: any('thread_state'),
  frames: `${any('actual_frame_timeline_slice')} OR ${slices('Choreographer#doFrame*', '*queueBuffer*', '*eglSwapBuffers*')}`,
  compositor: `${any('actual_frame_timeline_slice')} OR ${tracks('*FrameMissed*')} OR ${slices('onMessage*', 'handleMessage*', 'composite*')}`,
  dalvik: `${ATRACE} AND (${asked('"dalvik"')} OR ${slices('* GC', '*ontention*', 'location=* filter=*')} OR ${tracks('Heap size (KB)')})`,
  binder: slices('binder transaction*'),
  anrs: `(${ATRACE} AND ${asked('"am"')}) OR ${any("android_logs WHERE tag = 'ActivityManager'")} OR ${tracks('ErrorId:*')}`,
  kills: `(${FTRACE} AND (${asked('apps: "lmkd"')} OR ${asked('apps: "*"')})) OR ${slices('mem.lmk', 'lmk,*', 'mem.oom_kill')}`,
  process_memory: tracks('mem.rss*'),
  device_memory: `${tracks('Mem*')} OR ${tracks('psi.mem*')}`,
  buffers: `${tracks('mem.dma_heap*')} OR ${tracks('mem.ion*')}`,
  java_heap: any('heap_graph_object'),
  native_sizes: any('heap_graph_object WHERE native_size > 0'),
  native_heap: any('heap_profile_allocation'),
  samples: `${any('perf_sample')} OR ${any('cpu_profile_stack_sample')}`,
  storage: `${any("track WHERE type IN ('block_io', 'ufs_command_tag')")} OR ${asked('block_rq_issue')}`,
  interrupts: any("track WHERE type IN ('cpu_irq', 'cpu_softirq')"),
  packets: any("track WHERE type IN ('net_receive', 'net_transmit', 'network_packets')"),
  retransmits: `${tracks('TCP Retransmit*')} OR (${FTRACE} AND ${asked('tcp_retransmit_skb')})`,
  suspend: `${tracks('Suspend/Resume*')} OR (${FTRACE} AND ${asked('suspend_resume')})`,
  wakelocks: any("track WHERE type GLOB '*wakelock*' OR name GLOB '*wake*'"),
  power: `${tracks('power.*')} OR ${tracks('batt.*')}`,
  thermal: any("track WHERE type GLOB '*thermal*' OR type GLOB '*cooling*' OR type GLOB '*frequency_limit'"),
  gpu: `${any("track WHERE type GLOB '*gpu*' OR name = 'GPU Memory'")} OR ${slices('waiting for GPU*')}`,
  nothing: '1',
};

/** An app's own process writes these, so they count only if the app that a result names wrote something. */
const OF_THE_APP = ['atrace', 'dalvik'];

/**
 * The source of each metric by its key, and of a Skill without metrics by its id. The first row that matches holds,
 * and what matches none needs slices.
 */
const NEEDS = [
  [/^(gc|lock|compilation)\.|^system_server\.lock/, 'dalvik'],
  [/^(section|compose)\./, 'atrace'],
  [/^(cpu|cpu_profile)\.|^io\..*wait_ms|^startup\.main_thread_blocked|^thread_core_usage$/, 'scheduling'],
  [/^(scrolling|scroll_session|frame|flutter)\.|^gpu\.(bound|frame)/, 'frames'],
  [/^surfaceflinger\./, 'compositor'],
  [/^binder\./, 'binder'],
  [/^anr\./, 'anrs'],
  [/^lmk\./, 'kills'],
  [/^memory\.(min_available|stall)/, 'device_memory'],
  [/^memory\./, 'process_memory'],
  [/^dmabuf\./, 'buffers'],
  [/^java_heap\.native/, 'native_sizes'],
  [/^java_heap\./, 'java_heap'],
  [/^native_heap\./, 'native_heap'],
  [/^callstack\.|^sample_stacks$/, 'samples'],
  [/^io\./, 'storage'],
  [/^irq\./, 'interrupts'],
  [/^network\.retransmit/, 'retransmits'],
  [/^network\./, 'packets'],
  [/^suspend\.top_wakelock/, 'wakelocks'],
  [/^suspend\./, 'suspend'],
  [/^power\./, 'power'],
  [/^thermal\./, 'thermal'],
  [/^gpu\./, 'gpu'],
  [/^device\./, 'nothing'],
];

export const sourceOf = (name) => NEEDS.find(([pattern]) => pattern.test(name))?.[1] ?? 'slices';

const SURVEY = `SELECT ${Object.entries(SOURCES).map(([name, test]) => `(${test}) AS ${name}_found`)}`;
const SILENT_PROCESSES = `SELECT name FROM process GROUP BY name
  HAVING NOT max(upid IN (SELECT upid FROM ${WRITTEN} AND upid IS NOT NULL UNION SELECT upid FROM process_track WHERE type GLOB 'atrace_*'))`;

/** Gives a function that says whether a trace has a source, for an app or for none. */
export async function sourcesIn(engine, traceId) {
  const [found] = await engine.read(traceId, SURVEY);
  const silent = (await engine.read(traceId, SILENT_PROCESSES)).map(({ name }) => name);
  return (source, app) =>
    Boolean(found[`${source}_found`]) && !(OF_THE_APP.includes(source) && silent.includes(app));
}

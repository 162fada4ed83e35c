// What a retail phone lets Perfetto record. It runs a user build, whose policy opens only the ftrace events that
// private/genfs_contexts in AOSP's system/sepolicy labels debugfs_tracing. A phone's maker may open more.
import type { TraceMetadata } from '../../schemas/generated/common.js';

const OLDEST_SDK = 29;

/** By the API level that added them, as of Android 15. A name that ends in a slash is a whole group. */
const ALLOWED_SINCE = {
  29: `binder/binder_lock binder/binder_locked binder/binder_transaction binder/binder_transaction_alloc_buf
    binder/binder_transaction_received binder/binder_unlock block/block_rq_complete block/block_rq_issue cgroup/
    cpufreq_interactive/ dma_fence/ ext4/ext4_da_write_begin ext4/ext4_da_write_end ext4/ext4_es_lookup_extent_enter
    ext4/ext4_es_lookup_extent_exit ext4/ext4_load_inode ext4/ext4_sync_file_enter ext4/ext4_sync_file_exit
    f2fs/f2fs_get_data_block f2fs/f2fs_iget f2fs/f2fs_sync_file_enter f2fs/f2fs_sync_file_exit f2fs/f2fs_write_begin
    f2fs/f2fs_write_end fence/ filemap/mm_filemap_add_to_page_cache filemap/mm_filemap_delete_from_page_cache
    ftrace/print kmem/ion_heap_grow kmem/ion_heap_shrink kmem/rss_stat lowmemorykiller/ oom/oom_score_adj_update
    power/clock_set_rate power/cpu_frequency power/cpu_frequency_limits power/cpu_idle power/gpu_frequency
    sched/sched_blocked_reason sched/sched_cpu_hotplug sched/sched_process_exit sched/sched_switch sched/sched_wakeup
    sync/ task/task_newtask task/task_rename vmscan/mm_vmscan_direct_reclaim_begin vmscan/mm_vmscan_direct_reclaim_end
    vmscan/mm_vmscan_kswapd_sleep vmscan/mm_vmscan_kswapd_wake`,
  30: 'gpu_mem/gpu_mem_total ion/ion_stat mm_event/mm_event_record power/suspend_resume',
  31: `binder/binder_set_priority clk/clk_disable clk/clk_enable clk/clk_set_rate cpuhp/cpuhp_enter cpuhp/cpuhp_exit
    cpuhp/cpuhp_pause ipi/ irq/ oom/mark_victim power/clock_disable power/clock_enable sched/sched_pi_setprio
    sched/sched_process_free sched/sched_wakeup_new sched/sched_waking thermal/cdev_update thermal/thermal_temperature`,
  33: 'power/gpu_work_period synthetic/rss_stat_throttled',
  34: 'synthetic/suspend_resume_minimal',
  35: 'binder/binder_command binder/binder_return',
};
const FIRST_SDK = new Map(
  Object.entries(ALLOWED_SINCE).flatMap(([sdk, names]) => names.split(/\s+/).map((name) => [name, +sdk])),
);
const DEBUG_SOURCES = ['android.log', 'android.network_packets'];

/** The events and data sources that advice names. Other words with a slash may be a trace's own text. */
const NAMED =
  /\b(block|dmabuf_heap|gpu_mem|ion|irq|kmem|net|oom|power|sched|tcp|thermal|vmscan)\/[a-z_]+|\bandroid\.[a-z_]+/g;

/** Whether a user build of this API level refuses an ftrace event or a data source. */
export function isRefused(name: string, sdk: number): boolean {
  if (!name.includes('/')) return DEBUG_SOURCES.includes(name);
  const first = FIRST_SDK.get(name) ?? FIRST_SDK.get(name.replace(/\/.*/, '/'));
  return first === undefined || first > Math.max(sdk, OLDEST_SDK);
}

export const refusalOf = (phone: string, names: string[]): string =>
  `${phone} cannot record ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}, unless its maker allows it. A userdebug build can.`;

/** Returns a function that fits advice on what to record to the phone that a trace is from. */
export function adviceFitter({ buildFingerprint, androidVersion }: TraceMetadata): (text: string) => string {
  if (!buildFingerprint?.includes(':user/')) return (text) => text;
  // A preview has a name in place of a number. Android 12 took two API levels.
  const version = parseInt(androidVersion ?? '') || Infinity;
  const sdk = version + (version > 12 ? 20 : 19);
  return (text) =>
    text.replaceAll(/(?:\b[A-Z][a-z]* [a-z ]{0,60}, r|\bR)ecord .{0,400}?\.(?= [A-Z]|$)/gm, (advice) => {
      const names = [...new Set(advice.match(NAMED))];
      const refused = names.filter((name) => isRefused(name, sdk));
      if (refused.length === 0) return advice;
      const refusal = refusalOf(`This phone's user build of Android ${androidVersion}`, refused);
      const isAnyLeft =
        advice.includes('atrace') ||
        names.some((name) => !refused.includes(name) && name !== 'android.packages_list');
      return isAnyLeft ? `${advice} ${refusal}` : refusal;
    });
}

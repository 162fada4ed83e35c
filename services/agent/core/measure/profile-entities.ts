// What a heap dump or a CPU profile holds.
import { has, OF_A_THREAD, type Entity } from './entity.js';

const LAST_DUMPS = 'SELECT upid, max(ts) FROM th_heap_dumps GROUP BY upid';

/** A row is a class in a process's last dump, and stands for its reachable instances. */
export const heap: Entity = {
  rows: `SELECT NULL AS ts, NULL AS dur, upid, NULL AS utid, shallow_bytes / 1048576.0 AS value, class AS name, instances, retained_bytes
    FROM th_heap_classes WHERE NOT is_static AND (upid, ts) IN (${LAST_DUMPS})`,
  fields: { name: 'Class', process: 'Process' },
  unit: 'MB',
  names: `SELECT DISTINCT coalesce(deobfuscated_name, name) AS class FROM heap_graph_class WHERE class NOT GLOB 'java.lang.Class<*' ORDER BY length(class), 1`,
  aliases: [[/^(\w+) arrays?$/i, '$1[]']],
  shape: 'fact',
  isDeviceWide: true,
  recorded: has('heap_graph_object'),
  sources: 'android.java_hprof',
};

/** A bitmap's pixels are native memory, so that counts toward an object's size. */
export const object: Entity = {
  ...heap,
  rows: `SELECT NULL AS ts, NULL AS dur, upid, NULL AS utid, (self_size + native_size) / 1048576.0 AS value, coalesce(deobfuscated_name, class.name) AS name
    FROM heap_graph_object AS object JOIN heap_graph_class AS class ON class.id = type_id
    WHERE reachable AND (upid, graph_sample_ts) IN (${LAST_DUMPS})`,
};

export const sample: Entity = {
  rows: 'SELECT ts, 0 AS dur, upid, utid, NULL AS value FROM th_samples JOIN thread USING (utid)',
  fields: OF_A_THREAD,
  unit: '',
  shape: 'event',
  isDeviceWide: true,
  recorded: has('th_samples'),
  sources: 'linux.perf',
};

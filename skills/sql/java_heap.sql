-- Java heap dumps: what retains memory, what has leaked, and the references that keep it alive.
INCLUDE PERFETTO MODULE android.memory.heap_graph.heap_graph_class_aggregation;
INCLUDE PERFETTO MODULE graphs.search;
INCLUDE PERFETTO MODULE tracehound.apps;

-- Each Java heap dump.
CREATE PERFETTO TABLE th_heap_dumps(
  upid JOINID(process.id), -- The process.
  ts TIMESTAMP,            -- When it was taken.
  objects LONG,            -- How many objects it has.
  reachable_objects LONG,  -- How many of them a root can reach.
  heap_bytes LONG,         -- The size of all objects.
  reachable_bytes LONG,    -- The size of the reachable ones.
  native_bytes LONG,       -- The native memory that those hold.
  process STRING           -- The process's name. An hprof file gives none, so it is the one that ActivityThread knows.
) AS
SELECT upid, ts, objects, reachable_objects, heap_bytes, reachable_bytes, native_bytes,
  coalesce(iif(is_named, name, NULL), (
    SELECT value_string FROM heap_graph_reference AS ref
    CROSS JOIN heap_graph_object AS text ON text.id = ref.owned_id
    CROSS JOIN heap_graph_object_data AS data ON data.id = text.object_data_id
    WHERE ref.field_name = 'android.app.ActivityThread$AppBindData.processName' AND text.upid = sums.upid
  )) AS process
FROM (
  SELECT upid, graph_sample_ts AS ts, sum(obj_count) AS objects, sum(reachable_obj_count) AS reachable_objects, sum(size_bytes) AS heap_bytes,
    sum(reachable_size_bytes) AS reachable_bytes, sum(reachable_native_size_bytes) AS native_bytes
  FROM android_heap_graph_class_aggregation GROUP BY upid, graph_sample_ts
) AS sums
LEFT JOIN th_processes USING (upid);

-- The classes that have reachable objects in each dump.
CREATE PERFETTO TABLE th_heap_classes(
  upid JOINID(process.id),             -- The process.
  ts TIMESTAMP,                        -- When the dump was taken.
  type_id JOINID(heap_graph_class.id), -- The class.
  class STRING,                        -- Its name.
  is_static BOOL,                      -- Whether the row stands for its static fields, which the object `java.lang.Class<X>` holds.
  instances LONG,                      -- How many objects of it are reachable.
  shallow_bytes LONG,                  -- Their own size.
  retained_bytes LONG,                 -- The Java and native memory that only they keep alive.
  is_app BOOL                          -- Whether it is in the app's package, or does not come with Android, Kotlin or Jetpack.
) AS
WITH
  platform(pattern) AS (VALUES
    ('java.*'), ('javax.*'), ('j$.*'), ('jdk.*'), ('sun.*'), ('libcore.*'), ('dalvik.*'), ('android.*'), ('androidx.*'), ('com.android.*'),
    ('kotlin.*'), ('kotlinx.*'), ('org.apache.*'), ('org.ccil.*'), ('org.json.*'), ('org.kxml2.*'), ('org.w3c.*'), ('org.xml*'), ('*[[]]')
  ),
  named AS (
    SELECT *, type_name GLOB 'java.lang.Class<*>' AS is_static,
      iif(type_name GLOB 'java.lang.Class<*>', substr(type_name, 17, length(type_name) - 17), type_name) AS class
    FROM android_heap_graph_class_aggregation WHERE reachable_obj_count > 0
  )
SELECT named.upid, ts, type_id, class, is_static, reachable_obj_count AS instances, reachable_size_bytes AS shallow_bytes,
  dominated_size_bytes + dominated_native_size_bytes AS retained_bytes,
  coalesce(instr(class, str_split(process, ':', 0) || '.') = 1, 0)
    OR NOT (class IN ('boolean', 'byte', 'char', 'short', 'int', 'long', 'float', 'double', 'void') OR EXISTS (SELECT 1 FROM platform WHERE class GLOB pattern)) AS is_app
FROM named CROSS JOIN th_heap_dumps AS dump ON dump.upid = named.upid AND dump.ts = graph_sample_ts;

CREATE PERFETTO TABLE _th_strong_references AS
SELECT owner_id AS source_node_id, owned_id AS dest_node_id FROM heap_graph_reference WHERE owned_id IS NOT NULL AND id NOT IN _excluded_refs;

CREATE PERFETTO MACRO _th_shortest_paths(roots TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT node_id AS id, parent_node_id AS holder_id FROM graph_reachable_bfs!(_th_strong_references, $roots) ORDER BY id
);

CREATE PERFETTO TABLE _th_held_by_statics AS
SELECT * FROM _th_shortest_paths!((
  SELECT id AS node_id FROM heap_graph_object WHERE reachable AND type_id IN (SELECT type_id FROM th_heap_classes WHERE is_static)
));

CREATE PERFETTO TABLE _th_held_by_roots AS
SELECT * FROM _th_shortest_paths!((SELECT id AS node_id FROM heap_graph_object WHERE root_type IS NOT NULL));

-- The next object on the way to a root. A path from a static field wins over a shorter one from JNI or a stack:
-- it lasts as long as the process, and it is one that the app's code can cut.
CREATE PERFETTO FUNCTION _th_holder(id LONG) RETURNS LONG AS
SELECT iif(statics.id IS NULL, roots.holder_id, statics.holder_id)
FROM _th_held_by_roots AS roots LEFT JOIN _th_held_by_statics AS statics USING (id) WHERE roots.id = $id;

-- The references from a root to an object, in words.
CREATE PERFETTO FUNCTION th_path_from_root(
  id LONG -- An id of heap_graph_object.
)
-- The links, joined by arrows. Of a longer path, the first 4 and the last 12 are shown.
RETURNS STRING AS
WITH RECURSIVE
  chain(id, held_id, distance) AS (
    SELECT $id, NULL, 0
    UNION ALL
    SELECT _th_holder(id), id, distance + 1 FROM chain WHERE id IS NOT NULL
  ),
  links AS (
    SELECT distance, max(distance) OVER () - distance AS position, root_type, coalesce(class.deobfuscated_name, class.name) AS name,
      (SELECT coalesce(deobfuscated_field_name, field_name) FROM heap_graph_reference
       WHERE reference_set_id = object.reference_set_id AND +owned_id = held_id) AS field
    FROM chain CROSS JOIN heap_graph_object AS object USING (id) CROSS JOIN heap_graph_class AS class ON class.id = type_id
  )
SELECT group_concat(link, ' -> ') FROM (
  SELECT CASE
    WHEN position = 4 AND distance > 12 THEN printf('(%d more)', distance - 11)
    WHEN name GLOB 'java.lang.Class<*>' THEN 'static ' || substr(name, 17, length(name) - 17) || coalesce('.' || regexp_extract(field, '([^.]+)$'), '')
    ELSE iif(position = 0, coalesce(root_type || ' ', ''), '') || name || iif(name GLOB '*[[]]', '', coalesce('.' || regexp_extract(field, '([^.]+)$'), ''))
  END AS link
  FROM links WHERE position <= 4 OR distance < 12 ORDER BY position
);

-- Objects whose life is over and that are still strongly held. ActivityThread lists the activities and services that
-- are alive, which also works for Perfetto's own dumps: they have references but no fields such as mDestroyed.
CREATE PERFETTO TABLE th_heap_leaks(
  id JOINID(heap_graph_object.id), -- The object.
  upid JOINID(process.id),         -- The process.
  ts TIMESTAMP,                    -- When the dump was taken.
  class STRING,                    -- The name of its class.
  reason STRING,                   -- Why it should be gone, in words.
  retained_bytes LONG              -- The Java and native memory that only it keeps alive.
) AS
WITH RECURSIVE
  alive(id) AS (
    SELECT owned_id FROM heap_graph_reference WHERE field_name IN ('android.app.ActivityThread.mServices', 'android.app.ActivityThread.mActivities')
    UNION
    SELECT ref.owned_id
    FROM alive CROSS JOIN heap_graph_object AS object USING (id) CROSS JOIN heap_graph_class AS class ON class.id = type_id
    CROSS JOIN heap_graph_reference AS ref ON ref.reference_set_id = object.reference_set_id
    WHERE ((class.name GLOB 'java.util.*' OR class.name GLOB 'android.util.*' OR class.name GLOB '*[[]]') AND coalesce(field_name, '') NOT GLOB '*shadow$*')
      OR field_name = 'android.app.ActivityThread$ActivityClientRecord.activity'
  ),
  suspects AS (
    SELECT owner_id AS id, iif(field_name GLOB '*Service*', 'a destroyed Service', 'a destroyed Activity') AS reason
    FROM heap_graph_reference
    WHERE field_name IN ('android.app.Service.mThread', 'android.app.Activity.mMainThread') AND owned_id IS NOT NULL
      AND owner_id NOT IN (SELECT id FROM alive WHERE id IS NOT NULL) AND EXISTS (SELECT 1 FROM alive WHERE id IS NOT NULL)
    UNION ALL
    SELECT owned_id, 'an object that LeakCanary expected to be collected'
    FROM heap_graph_object AS watcher CROSS JOIN heap_graph_reference USING (reference_set_id)
    WHERE watcher.type_id IN (SELECT id FROM heap_graph_class WHERE name GLOB '*leakcanary.KeyedWeakReference') AND field_name = 'java.lang.ref.Reference.referent'
  )
SELECT id, upid, graph_sample_ts AS ts, (SELECT coalesce(deobfuscated_name, name) FROM heap_graph_class WHERE id = type_id) AS class, min(reason) AS reason,
  dominated_size_bytes + dominated_native_size_bytes AS retained_bytes
FROM suspects CROSS JOIN heap_graph_dominator_tree USING (id) CROSS JOIN heap_graph_object USING (id)
GROUP BY id;

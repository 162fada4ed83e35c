-- Garbage collections, the waits for them, and the Java heap's size.
INCLUDE PERFETTO MODULE android.garbage_collection;
INCLUDE PERFETTO MODULE tracehound.stalls;

-- Garbage collections, and waits for one to end.
CREATE PERFETTO TABLE th_collections(
  id JOINID(slice.id),     -- Its slice.
  kind STRING,             -- young, full, alloc, native_alloc, explicit, collector_transition, or wait.
  name STRING,             -- The slice's name.
  ts TIMESTAMP,            -- When it began.
  dur DURATION,            -- How long it lasted.
  upid JOINID(process.id), -- The process.
  process STRING,          -- The process's name.
  thread STRING,           -- The thread's name, or main.
  is_main_thread BOOL,     -- Whether the thread is one of th_looper_threads.
  inside STRING,           -- The name of the slice around it.
  reclaimed_mb DOUBLE,     -- How much it freed, if that is known.
  heap_after_mb DOUBLE     -- The heap's size afterwards, if that is known.
) AS
-- The standard library has only collections that are top-level slices of a process with a heap counter. The ones that hurt
-- most run inside the slice whose allocation failed, so the list is made here and only the sizes are taken from it.
WITH found AS (
  SELECT id, CASE
      WHEN name GLOB 'NativeAlloc*' THEN 'native_alloc'
      WHEN name GLOB 'Alloc*' THEN 'alloc'
      WHEN name GLOB 'Explicit*' THEN 'explicit'
      WHEN name GLOB 'CollectorTransition*' THEN 'collector_transition'
      WHEN name GLOB '* young *' OR name GLOB '* sticky *' THEN 'young'
      ELSE 'full'
    END AS kind
  FROM slice WHERE name GLOB '* GC' AND (name GLOB '* copying GC' OR name GLOB '* mark * GC' OR name GLOB '*space GC')
  UNION ALL
  SELECT id, 'wait' FROM slice WHERE name GLOB 'GC: Wait For Completion*'
)
SELECT slice.id, kind, slice.name, slice.ts, slice.dur, thread.upid, th_processes.name AS process,
  iif(thread.is_main_thread, 'main', thread.name) AS thread, thread.utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  (SELECT name FROM slice AS parent WHERE parent.id = slice.parent_id) AS inside,
  -- Its megabytes are 1,000 KB.
  reclaimed_mb / 1.024 AS reclaimed_mb, min_heap_mb / 1.024 AS heap_after_mb
FROM found
CROSS JOIN slice ON slice.id = found.id
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
LEFT JOIN th_processes USING (upid)
LEFT JOIN android_garbage_collection_events ON gc_id = slice.id
WHERE slice.dur > 0
ORDER BY slice.id;

-- Each sample of the size of a process's Java heap.
CREATE PERFETTO TABLE th_java_heap_sizes(
  upid JOINID(process.id), -- The process.
  ts TIMESTAMP,            -- When it was taken.
  heap_mb DOUBLE,          -- The heap's size.
  allocated_mb DOUBLE      -- Its growth since the sample before, or 0 if it shrank.
) AS
SELECT upid, ts, value / 1024 AS heap_mb, max(value - lag(value) OVER (PARTITION BY upid ORDER BY ts), 0) / 1024 AS allocated_mb
FROM process_counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
WHERE track.name = 'Heap size (KB)'
ORDER BY upid, ts;

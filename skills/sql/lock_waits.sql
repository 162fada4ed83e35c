-- Every wait for a Java monitor or one of ART's own locks, with its owner.
INCLUDE PERFETTO MODULE android.monitor_contention;
INCLUDE PERFETTO MODULE tracehound.stalls;

CREATE PERFETTO TABLE _th_thread_ids AS SELECT upid, tid, max(utid) AS utid FROM thread WHERE upid IS NOT NULL GROUP BY upid, tid;
CREATE PERFETTO INDEX _th_thread_ids_index ON _th_thread_ids(upid, tid);

-- Every wait for a lock. Unlike android_monitor_contention this keeps unfinished waits, which is how a deadlock looks.
CREATE PERFETTO TABLE th_lock_waits(
  id JOINID(slice.id),          -- The wait's slice.
  inner_id JOINID(slice.id),    -- Its "Lock contention" slice, which for a monitor lies inside the other.
  ts TIMESTAMP,                 -- When it began.
  dur DURATION,                 -- How long it lasted. For an unfinished wait this is a lower bound.
  is_unfinished BOOL,           -- Whether the trace ended first.
  upid JOINID(process.id),      -- The process.
  process STRING,               -- The process's name.
  utid JOINID(thread.id),       -- The waiting thread.
  is_main_thread BOOL,          -- Whether the thread is one of th_looper_threads.
  lock STRING,                  -- The method that holds the monitor, or the name of ART's lock.
  held_at STRING,               -- The file and line at which the monitor was taken.
  wanted_by STRING,             -- The method that waits for the monitor.
  earlier_waiters LONG,         -- How many threads were waiting for it already.
  owner_utid JOINID(thread.id), -- The thread that held the lock when the wait began.
  owner STRING                  -- That thread's name.
) AS
-- ART writes a monitor's wait as two slices: "monitor contention…", with the methods, and inside it "Lock contention…".
-- The owner comes from the inner one, because many Android versions put ART's own thread number in the outer.
WITH
  found AS (
    SELECT id, 1 AS is_monitor, (SELECT max(id) FROM slice WHERE parent_id = outer_slice.id) AS inner_id
    FROM slice AS outer_slice WHERE name GLOB 'monitor contention*'
    UNION ALL
    SELECT id, 0, id FROM slice AS own
    WHERE name GLOB 'Lock contention on *' AND NOT EXISTS (SELECT 1 FROM slice WHERE id = own.parent_id AND name GLOB 'monitor contention*')
  ),
  parsed AS (
    SELECT slice.id, inner_id, slice.ts, slice.dur, slice.name, thread.utid, thread.upid, is_monitor,
      coalesce(
        CAST(str_split(inner_slice.name, 'owner tid: ', 1) AS INT),
        iif(is_monitor, android_extract_android_monitor_contention_blocking_tid(slice.name), NULL)
      ) AS owner_tid
    FROM found
    CROSS JOIN slice ON slice.id = found.id
    CROSS JOIN thread_track ON thread_track.id = slice.track_id
    CROSS JOIN thread USING (utid)
    LEFT JOIN slice AS inner_slice ON inner_slice.id = inner_id
    -- A thread that did other work inside the slice was not waiting: the slice has lost its end.
    WHERE coalesce(inner_slice.name GLOB 'Lock contention*', 1) AND (slice.dur >= 0 OR slice.id IN (SELECT slice_id FROM _th_open_spans))
      AND NOT EXISTS (SELECT 1 FROM slice AS work WHERE work.parent_id = inner_slice.id)
  )
SELECT
  parsed.id,
  inner_id,
  ts,
  iif(dur < 0, trace_end() - ts, dur) AS dur,
  dur < 0 AS is_unfinished,
  parsed.upid,
  th_processes.name AS process,
  parsed.utid,
  parsed.utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  coalesce(
    iif(is_monitor, android_extract_android_monitor_contention_short_blocking_method(parsed.name), NULL),
    str_split(str_split(parsed.name, 'Lock contention on ', 1), ' (', 0),
    'a monitor lock'
  ) AS lock,
  iif(is_monitor, android_extract_android_monitor_contention_blocking_src(parsed.name), NULL) AS held_at,
  iif(is_monitor, android_extract_android_monitor_contention_short_blocked_method(parsed.name), NULL) AS wanted_by,
  iif(is_monitor, android_extract_android_monitor_contention_waiter_count(parsed.name), NULL) AS earlier_waiters,
  owner.utid AS owner_utid,
  coalesce(
    iif(is_monitor, android_extract_android_monitor_contention_blocking_thread(parsed.name), NULL),
    (SELECT iif(is_main_thread, 'main', name) FROM thread WHERE id = owner.utid)
  ) AS owner
FROM parsed
LEFT JOIN th_processes USING (upid)
LEFT JOIN _th_thread_ids AS owner ON owner.upid = parsed.upid AND owner.tid = owner_tid
ORDER BY parsed.id;

-- Pairs of threads that each wait for a lock that the other holds. A wait names only the owner that it began with,
-- so two that overlap for a moment prove nothing; both must last to the end of the trace, and a second at least.
CREATE PERFETTO TABLE th_deadlocks(
  upid JOINID(process.id),      -- The process.
  process STRING,               -- The process's name.
  utid JOINID(thread.id),       -- One of the threads. Each pair has a row for either.
  owner_utid JOINID(thread.id), -- The other, which holds the lock that it wants.
  ts TIMESTAMP,                 -- When the later of the two waits began.
  thread STRING,                -- The first thread's name.
  lock STRING,                  -- The lock that it waits for.
  other_thread STRING,          -- The other thread's name.
  other_lock STRING             -- The lock that the other waits for.
) AS
SELECT one.upid, one.process, one.utid, one.owner_utid, max(one.ts, other.ts) AS ts,
  other.owner AS thread, one.lock, one.owner AS other_thread, other.lock AS other_lock
FROM th_lock_waits AS one
CROSS JOIN th_lock_waits AS other ON other.is_unfinished = 1 AND other.utid = one.owner_utid AND other.owner_utid = one.utid
WHERE one.is_unfinished = 1 AND one.utid != one.owner_utid AND min(one.dur, other.dur) >= 1e9;

-- Every ANR, the time that led up to it, and what the unresponsive thread did in that time.
INCLUDE PERFETTO MODULE android.anrs;
INCLUDE PERFETTO MODULE tracehound.lock_waits;
INCLUDE PERFETTO MODULE tracehound.recording;

-- Every ANR, from the system's slices or, where there are none, from logcat.
CREATE PERFETTO TABLE th_anrs(
  anr_id LONG,             -- The ANR's number, from 1 in order of time.
  ts TIMESTAMP,            -- When it was reported.
  source STRING,           -- atrace or logcat.
  error_id STRING,         -- The system's id for it. Logcat gives none.
  process STRING,          -- The name of the process that did not respond.
  pid LONG,                -- The kernel's id for the process.
  upid JOINID(process.id), -- The process.
  anr_type STRING,         -- Its type, as android_anrs names them.
  subject STRING,          -- The system's reason, in its own words.
  component STRING,        -- The component that it was about, if the system named one.
  timeout_ms LONG,         -- How long the system waited, if that is known.
  thread STRING,           -- The thread that did not respond: main, or the one that the watchdog names.
  utid JOINID(thread.id),  -- That thread.
  from_ts TIMESTAMP,       -- When the timeout began to run.
  to_ts TIMESTAMP          -- When it ran out.
) AS
WITH
  logged AS (
    SELECT ts, regexp_extract(msg, '^ANR in ([^ \n]+)') AS process_name, CAST(regexp_extract(msg, 'PID: ([0-9]+)') AS INT) AS pid,
      regexp_extract(msg, 'Reason: ([^\n]*)') AS subject
    FROM android_logs WHERE tag = 'ActivityManager' AND msg GLOB 'ANR in *'
  ),
  reported AS (
    SELECT min(ts) AS ts, 'atrace' AS source, error_id, process_name, pid, subject, anr_type, component, timer_delay, anr_dur_ms, default_anr_dur_ms
    FROM android_anrs GROUP BY error_id
    UNION ALL
    SELECT ts, 'logcat', NULL, process_name, pid, subject, _extract_anr_type(subject, process_name), NULL, NULL, NULL,
      _default_anr_dur(_extract_anr_type(subject, process_name), subject)
    FROM logged WHERE NOT EXISTS (SELECT 1 FROM android_anrs)
  ),
  placed AS (
    SELECT *, ts - coalesce(timer_delay, 0) AS expired_ts,
      coalesce(anr_dur_ms, CAST(regexp_extract(subject, '[Ww]aited ([0-9]+)ms') AS INT), default_anr_dur_ms) AS timeout_ms,
      -- A pid can be used again, and an app that hung is often started again.
      (SELECT max(upid) FROM th_processes AS known JOIN process USING (upid)
       WHERE iif(reported.pid IS NULL, known.name = process_name, known.pid = reported.pid) AND coalesce(start_ts, 0) <= reported.ts) AS upid,
      -- The watchdog names the thread that did not answer.
      iif(anr_type = 'SYSTEM_SERVER_WATCHDOG_TIMEOUT', substr(regexp_extract(subject, 'thread \(([^)]+)\)'), 1, 15), NULL) AS watched
    FROM reported
  )
SELECT
  row_number() OVER (ORDER BY ts, error_id) AS anr_id,
  ts, source, error_id, process_name AS process, placed.pid, upid, anr_type, subject, component, timeout_ms,
  coalesce(watched, 'main') AS thread,
  iif(coalesce(watched, 'main') = 'main', main_utid, (SELECT max(utid) FROM thread WHERE thread.upid = placed.upid AND name = watched)) AS utid,
  -- Where the timeout is unknown, look at the shortest that Android has: five seconds, for input.
  max(expired_ts - coalesce(timeout_ms, 5000) * 1000000, trace_start()) AS from_ts,
  expired_ts AS to_ts
FROM placed LEFT JOIN th_processes USING (upid)
ORDER BY anr_id;

-- What each ANR's thread did while the timeout ran, with a row for each cause.
CREATE PERFETTO TABLE th_anr_parts(
  anr_id JOINID(th_anrs.anr_id), -- The ANR.
  rank LONG,                     -- 1 for the largest part.
  cause STRING,                  -- A cause of th_causes.
  label STRING,                  -- The cause in words.
  dur DURATION,                  -- The time that went to this cause.
  share_pct DOUBLE,              -- That time as a share of the whole.
  slice_id JOINID(slice.id),     -- The slice that had most of it.
  other_utid JOINID(thread.id),  -- The thread that it waited for.
  place STRING,                  -- The lock, or the slice in which it waited or worked.
  waited_for STRING              -- That thread and its process, in words.
) AS
WITH parts AS (
  SELECT part.*, wait.lock,
    CASE cause
      WHEN 'lock' THEN wait.owner_utid
      WHEN 'binder' THEN (
        SELECT utid FROM flow CROSS JOIN slice ON slice.id = slice_in CROSS JOIN thread_track ON thread_track.id = slice.track_id
        WHERE slice_out = part.slice_id
      )
      WHEN 'thread_wait' THEN waker_utid
      WHEN 'render_wait' THEN waker_utid
    END AS other_utid
  FROM th_explain_by_cause!((SELECT anr_id AS id, utid, from_ts AS ts, to_ts - from_ts AS dur FROM th_anrs)) AS part
  LEFT JOIN slice ON slice.id = part.slice_id
  LEFT JOIN th_lock_waits AS wait ON cause = 'lock' AND wait.id = iif(
    (SELECT name GLOB 'monitor contention*' FROM slice AS parent WHERE parent.id = slice.parent_id), slice.parent_id, slice.id)
)
SELECT window_id AS anr_id, rank, cause, label, parts.dur, share_pct, parts.slice_id, other_utid,
  coalesce(lock, iif(cause = 'binder', (SELECT name FROM slice AS parent WHERE parent.id = slice.parent_id), slice.name)) AS place,
  iif(other.is_main_thread, 'main', coalesce(other.name, 'tid ' || other.tid)) || ' of ' || th_processes.name AS waited_for
FROM parts
LEFT JOIN slice ON slice.id = parts.slice_id
LEFT JOIN thread AS other ON other.id = other_utid
LEFT JOIN th_processes ON th_processes.upid = other.upid
ORDER BY anr_id, rank;

-- What to do about an ANR, by where its thread's time went.
CREATE PERFETTO FUNCTION th_anr_advice(
  cause STRING -- A cause of th_causes.
)
-- A sentence or two, or null if the cause is unknown.
RETURNS STRING AS
SELECT CASE
  WHEN $cause = 'lock' THEN 'Do no IO, binder calls or long work while holding a lock that the main thread needs.'
  WHEN $cause = 'binder' THEN 'Make the call on another thread, or cache its result. binder_detail shows why the server was slow.'
  WHEN $cause IN ('io', 'uninterruptible') THEN 'Move file, database and SharedPreferences access off the main thread; StrictMode finds it.'
  WHEN $cause = 'cpu_wait' THEN 'The thread was ready and got no CPU. Cut background work or lower its priority, and check the load on the device.'
  WHEN $cause = 'gc' THEN 'The heap is nearly full. Run gc_analysis, and look for a leak in a heap dump with java_heap_analysis.'
  WHEN $cause IN ('sleep', 'thread_wait') THEN 'Remove the sleep, join, latch, Future.get() or runBlocking from the main thread, and use a callback.'
  WHEN $cause IN ('render_wait', 'gpu_fence') THEN 'Look at the RenderThread and the GPU: a stuck fence or a slow shader holds the main thread up.'
  WHEN $cause = 'idle' THEN 'The thread slept outside any slice: in untraced code, or idle while the answer was due from elsewhere, such as a goAsync() never finished or a window never shown. Read the ANR''s stack dump.'
  WHEN $cause = 'untraced' THEN 'Record CPU samples or add trace sections to see what ran, then move it to a background thread.'
  WHEN $cause != 'unknown' THEN 'Move this work to a background thread, or split it into short messages.'
END;

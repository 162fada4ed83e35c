-- Turns attributed time into an explanation: its parts, what each waited for, and what to do about it.
INCLUDE PERFETTO MODULE tracehound.critical_path;
INCLUDE PERFETTO MODULE tracehound.frames;

-- What to do about each cause.
CREATE PERFETTO TABLE th_advice(
  cause STRING, -- A cause of th_causes.
  label STRING, -- The cause in words.
  advice STRING -- A sentence or two, or null where there is nothing to do.
) AS
WITH advice(causes, advice) AS (VALUES
  ('cpu_wait', 'Run fewer background threads at that moment, or lower their priority.'),
  ('io uninterruptible', 'Move file, database and SharedPreferences access off this thread; StrictMode finds it.'),
  ('binder', 'Cache what system services return, or call them from a background thread.'),
  ('lock', 'Hold the lock for less time, or hand this thread an immutable snapshot instead.'),
  ('gc', 'Allocate less at that moment: reuse bitmaps, buffers and paints.'),
  ('sleep thread_wait', 'Remove the sleep, join, latch or runBlocking, and show a placeholder until the result arrives.'),
  ('render_wait render gpu_fence draw', 'Reduce overdraw, blurs, shadows and saveLayer calls.'),
  ('shader', 'Draw each new effect once ahead of time. The shader cache hides this on later runs.'),
  ('images', 'Decode images off the main thread at the size they are shown, and call Bitmap.prepareToDraw().'),
  ('launch_delay', 'Check that the previous activity returns quickly from onPause(), and that the device is not busy.'),
  ('process_start', 'Forking is the system''s cost. If it is long, look for memory pressure on the device.'),
  ('bind_application', 'Initialise libraries lazily: trim Application.onCreate(), content providers and App Startup initializers.'),
  ('activity_start activity_resume', 'Leave in onCreate(), onStart() and onResume() only what the first frame shows.'),
  ('class_loading dex_loading', 'Ship a baseline profile that covers this journey, and shrink the app with R8.'),
  ('native_libraries', 'Call System.loadLibrary() on first use, or on a background thread.'),
  ('inflate resources layout', 'Flatten the layout, and put hidden parts in a ViewStub.'),
  ('compose', 'Compose less at once: keep parameters stable, give lazy items keys, and defer what is off screen.'),
  ('list_items', 'Reuse view holders, and keep binding free of formatting and look-ups.'),
  ('input', 'Let the listener only change what is shown, and run the rest on a background thread.'),
  ('animation', 'Animate translation, scale and alpha, which need no layout, and keep update listeners short.'),
  ('app_code frame', 'Move that work to a background thread, or split it across frames.'),
  ('untraced', 'Add trace sections (androidx.tracing) or record CPU samples to see what runs there.')
)
SELECT cause, label, advice FROM th_causes LEFT JOIN advice ON instr(' ' || causes || ' ', ' ' || cause || ' ');

-- The frame that a process first begins at or after a time, and shows.
CREATE PERFETTO FUNCTION th_next_frame(
  upid LONG, -- The process.
  ts LONG    -- The time.
)
-- An id of th_frames, or null.
RETURNS LONG AS
SELECT id FROM th_frames WHERE upid = $upid AND ts >= $ts AND dur > 0 AND blame IS NOT 'dropped' ORDER BY id LIMIT 1;

-- The critical path of each span: the thread itself, then the frame's draw, then the GPU.
CREATE PERFETTO MACRO th_path_to_frame(
  spans TableOrSubquery -- Rows of (id, utid, ts, end_ts, frame_row). A span with no frame stops at `end_ts`.
)
-- Rows of (group_id, utid, ts, dur, slice_id, state, cpu, waker_utid, cause), where `group_id` is the span's id.
RETURNS TableOrSubquery AS (
  WITH
    _spans AS MATERIALIZED (
      SELECT span.id, span.utid, span.ts, coalesce(frame.ts + frame.dur, span.end_ts) AS end_ts, draw_utid, draw_ts, draw_end
      FROM $spans AS span LEFT JOIN th_frames AS frame ON frame.id = frame_row
    ),
    _legs AS MATERIALIZED (
      SELECT 2 * id AS id, utid, ts, min(coalesce(draw_ts, end_ts), end_ts) - ts AS dur FROM _spans
      UNION ALL
      SELECT 2 * id + 1, draw_utid, draw_ts, min(draw_end, end_ts) - draw_ts FROM _spans WHERE draw_ts IS NOT NULL
    )
  SELECT window_id / 2 AS group_id, utid, ts, dur, slice_id, state, cpu, waker_utid, cause FROM th_attribute!(_legs)
  UNION ALL
  SELECT id, draw_utid, draw_end, end_ts - draw_end, NULL, NULL, NULL, NULL, 'gpu_fence' FROM _spans WHERE end_ts > draw_end
);

-- Ranks the causes in each group of segments, with the slice that had most of each and what to do about it.
CREATE PERFETTO MACRO th_explain(
  segments TableOrSubquery -- Rows of (group_id, utid, dur, slice_id, waker_utid, cause).
)
-- Rows of (group_id, cause, part, dur_ms, is_explained, advice, share_pct, rank, thread, slice, waited_for, finding).
-- `rank` 1 is the largest part that explains anything, and `finding` is the row in words.
RETURNS TableOrSubquery AS (
  WITH
    _by_name AS (
      SELECT group_id, cause, utid, piece.slice_id, waker_utid, max(piece.dur), sum(piece.dur) AS name_dur
      FROM $segments AS piece LEFT JOIN slice ON slice.id = piece.slice_id
      GROUP BY group_id, cause, utid, slice.name
    ),
    _by_cause AS MATERIALIZED (
      SELECT group_id, cause, utid, slice_id, waker_utid, max(name_dur), sum(name_dur) AS cause_dur, cause NOT IN ('idle', 'unknown') AS is_explained
      FROM _by_name GROUP BY group_id, cause
    ),
    _parts AS (
      SELECT group_id, cause, label AS part, cause_dur / 1e6 AS dur_ms, is_explained, advice,
        100.0 * cause_dur / sum(cause_dur) OVER (PARTITION BY group_id) AS share_pct,
        row_number() OVER (PARTITION BY group_id ORDER BY is_explained DESC, cause_dur DESC, cause) AS rank,
        (SELECT iif(is_main_thread, 'main', name) FROM thread WHERE utid = part.utid) AS thread,
        -- The name of a binder call or a bare lock wait says nothing; that of the slice around it does.
        iif(cause IN ('binder', 'lock'), coalesce(parent.name, slice.name), slice.name) AS slice,
        CASE
          WHEN cause = 'binder' THEN (SELECT server FROM _th_binder_servers WHERE call_id = part.slice_id)
          WHEN cause IN ('lock', 'sleep', 'thread_wait') THEN coalesce(
            (SELECT name FROM thread WHERE tid = CAST(str_split(slice.name, 'owner tid: ', 1) AS INTEGER) AND tid > 0),
            (SELECT name FROM thread WHERE utid = part.waker_utid AND tid > 0))
        END AS waited_for
      FROM _by_cause AS part
      JOIN th_advice USING (cause)
      LEFT JOIN slice ON slice.id = part.slice_id
      LEFT JOIN slice AS parent ON parent.id = slice.parent_id
    )
  SELECT *,
    printf('%s, %.1f ms (%.0f%%)', part, dur_ms, share_pct) || coalesce(', most of all in "' || slice || '"', '')
      || coalesce(', waiting for ' || waited_for, '') AS finding
  FROM _parts
);

-- The 60 longest slices that some threads have in a stretch of time.
CREATE PERFETTO MACRO th_slices_between(
  threads TableOrSubquery, -- Rows of (utid).
  from_ts Expr,            -- Where the stretch begins.
  to_ts Expr               -- Where it ends.
)
-- Rows of (thread, name, depth, offset_ms, dur_ms, ts, dur, slice_id), in order of time.
RETURNS TableOrSubquery AS (
  SELECT * FROM (
    SELECT iif(is_main_thread, 'main', thread.name) AS thread, slice.name, depth, (ts - $from_ts) / 1e6 AS offset_ms, dur / 1e6 AS dur_ms, ts,
      dur, slice.id AS slice_id
    FROM (SELECT DISTINCT utid FROM $threads) CROSS JOIN thread USING (utid) CROSS JOIN thread_track USING (utid)
    CROSS JOIN slice ON slice.track_id = thread_track.id
    WHERE ts < $to_ts AND ts + dur > $from_ts AND dur > 0
    ORDER BY dur DESC LIMIT 60
  )
  ORDER BY ts, depth
);

-- The ten threads that ran longest in a stretch of time.
CREATE PERFETTO MACRO th_busiest_threads(
  from_ts Expr, -- Where the stretch begins.
  to_ts Expr    -- Where it ends.
)
-- Rows of (process, thread, tid, cpu_ms), busiest first.
RETURNS TableOrSubquery AS (
  SELECT th_processes.name AS process, iif(is_main_thread, 'main', thread.name) AS thread, tid, cpu_dur / 1e6 AS cpu_ms
  FROM (
    SELECT utid, sum(min(ts + dur, $to_ts) - max(ts, $from_ts)) AS cpu_dur
    FROM sched WHERE ts < $to_ts AND ts + dur > $from_ts AND dur > 0 GROUP BY utid
  )
  CROSS JOIN thread USING (utid) LEFT JOIN th_processes USING (upid)
  WHERE tid != 0 ORDER BY cpu_dur DESC, tid LIMIT 10
);

-- The app that some events are about: the one given, or else the first of th_apps that has any, or else the one with most
-- of them, leaving the system's own processes for last.
CREATE PERFETTO MACRO th_app_with_most(
  events TableOrSubquery, -- Rows of (upid).
  given Expr              -- A package, or empty text.
)
-- One row of (package), or none if the app has no event.
RETURNS TableOrSubquery AS (
  SELECT iif($given = '', str_split(name, ':', 0), $given) AS package
  FROM (SELECT upid, count() AS total FROM $events GROUP BY upid) JOIN th_processes AS process USING (upid)
  WHERE $given = '' OR th_is_app!(name, $given)
  ORDER BY th_app_rank(name), upid IN (SELECT upid FROM th_apps WHERE is_system), total DESC, upid
  LIMIT 1
);

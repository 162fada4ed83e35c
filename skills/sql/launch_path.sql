-- Where each launch's time went, along its critical path: the main thread, and the render thread
-- while it draws a frame that ends a measurement.
INCLUDE PERFETTO MODULE tracehound.attribution;
INCLUDE PERFETTO MODULE tracehound.launches;

-- The stretch of each launch that the details cover: to initial display, or failing that to the launch's end.
CREATE PERFETTO VIEW th_launch_focus(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  main_utid JOINID(thread.id),             -- The app's main thread.
  ts TIMESTAMP,                            -- Where the stretch begins.
  end_ts TIMESTAMP                         -- Where it ends.
) AS
SELECT
  launch_id,
  main_utid,
  iif(display_ts IS NULL, ts, clock_ts) AS ts,
  coalesce(display_ts, ts + dur) AS end_ts
FROM th_launches;

-- A launch, cut wherever a measurement begins or ends, so that each piece is inside it or outside.
CREATE PERFETTO TABLE _th_launch_windows AS
WITH
  draws AS MATERIALIZED (
    SELECT launch_id, slice.ts, slice.ts + slice.dur AS end_ts, utid
    FROM (SELECT launch_id, draw_id FROM th_launches WHERE display_ts IS NOT NULL
          UNION SELECT launch_id, full_draw_id FROM th_launches WHERE fully_drawn_ts IS NOT NULL)
    CROSS JOIN slice ON slice.id = draw_id
    CROSS JOIN thread_track ON thread_track.id = track_id
  ),
  cuts AS (
    SELECT launch_id, ts FROM th_launches
    UNION SELECT launch_id, ts + dur FROM th_launches
    UNION SELECT launch_id, clock_ts FROM th_launches
    UNION SELECT launch_id, ts FROM draws
    UNION SELECT launch_id, end_ts FROM draws
  ),
  pieces AS (
    SELECT launch_id, ts, lead(ts) OVER (PARTITION BY launch_id ORDER BY ts) - ts AS dur FROM cuts WHERE ts IS NOT NULL
  )
SELECT
  row_number() OVER (ORDER BY launch_id, piece.ts) AS id,
  launch_id,
  piece.ts,
  piece.dur,
  coalesce((SELECT utid FROM draws WHERE launch_id = piece.launch_id AND piece.ts >= ts AND piece.ts < end_ts), main_utid, -1) AS utid,
  coalesce(piece.ts < launch.ts + launch.dur, 0) AS in_launch,
  coalesce(piece.ts >= clock_ts AND piece.ts < display_ts, 0) AS in_ttid,
  coalesce(piece.ts >= clock_ts AND piece.ts < fully_drawn_ts, 0) AS in_ttfd,
  coalesce(piece.ts >= display_ts, 0) AS is_after_display,
  display_ts IS NULL AS has_no_display
FROM pieces AS piece
JOIN th_launches AS launch USING (launch_id)
WHERE piece.dur > 0
ORDER BY id;

-- The critical path of each launch, in segments of one cause each.
CREATE PERFETTO TABLE th_launch_segments(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  in_launch BOOL,                          -- Whether it counts towards the launch's duration.
  in_ttid BOOL,                            -- Whether it counts towards the time to initial display.
  in_ttfd BOOL,                            -- Whether it counts towards the time to full display.
  is_after_display BOOL,                   -- Whether it comes after initial display.
  in_focus BOOL,                           -- Whether it lies in the stretch of th_launch_focus.
  utid JOINID(thread.id),                  -- The thread.
  ts TIMESTAMP,                            -- When it began.
  dur DURATION,                            -- How long it lasted.
  slice_id JOINID(slice.id),               -- The innermost slice.
  state STRING,                            -- running, runnable, sleeping, io or uninterruptible, or null if it was not recorded.
  cpu LONG,                                -- The CPU that it ran on.
  waker_utid JOINID(thread.id),            -- The thread that ended the wait.
  cause STRING                             -- A cause of th_causes.
) AS
WITH
  segments AS MATERIALIZED (
    SELECT launch_id, in_launch, in_ttid, in_ttfd, is_after_display, in_ttid OR has_no_display AS in_focus, segment.*
    FROM th_attribute!(_th_launch_windows) AS segment
    CROSS JOIN _th_launch_windows ON _th_launch_windows.id = window_id
  ),
  first_work AS MATERIALIZED (
    SELECT launch_id, min(ts) AS app_ts,
      (SELECT min(ts) FROM _th_launch_milestones WHERE launch_id = segments.launch_id AND kind = 'bindApplication' AND is_host) AS bind_ts
    FROM segments WHERE cause NOT IN ('idle', 'unknown') GROUP BY launch_id
  )
SELECT launch_id, in_launch, in_ttid, in_ttfd, is_after_display, in_focus, utid, ts, dur, slice_id, state, cpu, waker_utid,
  CASE
    WHEN ts < app_ts THEN 'launch_delay'
    -- Until bindApplication the process runs the zygote's code, which has few slices, and none of the app's.
    WHEN ts < bind_ts AND slice_id IS NULL AND cause != 'cpu_wait' THEN 'process_start'
    ELSE cause
  END AS cause
FROM segments
LEFT JOIN first_work USING (launch_id)
ORDER BY launch_id, ts;

-- The slices of each launch's process, clipped to the stretch of th_launch_focus.
CREATE PERFETTO TABLE th_launch_slices(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  slice_id JOINID(slice.id),               -- The slice.
  name STRING,                             -- Its name.
  depth LONG,                              -- How many slices enclose it.
  ts TIMESTAMP,                            -- When it began, which may be before the stretch.
  utid JOINID(thread.id),                  -- The thread.
  thread STRING,                           -- The thread's name, or main.
  dur DURATION,                            -- How much of it lies in the stretch, if it is finished.
  open_dur DURATION,                       -- The same for an unfinished slice, as a lower bound.
  whole_dur DURATION                       -- How long it lasted in all, if it is finished.
) AS
SELECT launch_id, slice.id AS slice_id, slice.name, slice.depth, slice.ts, thread.utid,
  CASE thread.utid WHEN main_utid THEN 'main' ELSE coalesce(thread.name, 'thread ' || thread.tid) END AS thread,
  iif(slice.dur < 0, NULL, min(slice.ts + slice.dur, focus.end_ts) - max(slice.ts, focus.ts)) AS dur,
  iif(slice.dur < 0, focus.end_ts - max(slice.ts, focus.ts), NULL) AS open_dur,
  nullif(slice.dur, -1) AS whole_dur
FROM th_launch_focus AS focus
CROSS JOIN thread ON thread.upid = (SELECT upid FROM thread WHERE utid = main_utid)
CROSS JOIN thread_track USING (utid)
CROSS JOIN slice ON slice.track_id = thread_track.id
WHERE slice.ts < focus.end_ts AND (slice.dur < 0 OR (slice.dur > 0 AND slice.ts + slice.dur > focus.ts))
ORDER BY launch_id, slice_id;

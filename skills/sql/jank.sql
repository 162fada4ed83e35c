-- Why each late frame was late.
INCLUDE PERFETTO MODULE tracehound.attribution;
INCLUDE PERFETTO MODULE tracehound.cpu;
INCLUDE PERFETTO MODULE tracehound.frames;
INCLUDE PERFETTO MODULE tracehound.surface_path;

-- Windows along the critical path of frames: the UI thread from the moment the frame was due to start, then the render
-- thread while it draws.
CREATE PERFETTO MACRO th_frame_windows(
  frames TableOrSubquery -- Rows of th_frames.
)
-- Rows of (id, frame_row, utid, ts, dur), for th_attribute!.
RETURNS TableOrSubquery AS (
  SELECT 2 * id AS id, id AS frame_row, coalesce(ui_utid, main_utid, -1) AS utid,
    min(due_from, ts) AS ts, coalesce(draw_ts, ts + dur) - min(due_from, ts) AS dur
  FROM $frames JOIN th_processes USING (upid)
  UNION ALL
  SELECT 2 * id + 1, id, draw_utid, draw_ts, draw_end - draw_ts FROM $frames WHERE draw_ts IS NOT NULL
);

CREATE PERFETTO TABLE _th_blamed_frames AS
SELECT id, dur, budget, jank_type, blame FROM th_frames WHERE blame IS NOT NULL
UNION ALL
SELECT id, dur, budget, NULL, 'app' FROM th_surface_frames WHERE is_long
ORDER BY id;

-- The critical path of each frame that the app missed, in segments of one cause each.
CREATE PERFETTO TABLE th_jank_segments(
  frame_row LONG,                 -- The frame's id in th_frames or th_surface_frames.
  utid JOINID(thread.id),         -- The thread.
  ts TIMESTAMP,                   -- When it began.
  dur DURATION,                   -- How long it lasted.
  slice_id JOINID(slice.id),      -- The innermost slice.
  state STRING,                   -- running, runnable, sleeping, io or uninterruptible, or null if it was not recorded.
  cpu LONG,                       -- The CPU that it ran on.
  waker_utid JOINID(thread.id),   -- The thread that ended the wait.
  cause STRING                    -- A cause of th_causes.
) AS
WITH late AS MATERIALIZED (SELECT * FROM th_frames WHERE blame = 'app'),
  windows AS MATERIALIZED (SELECT * FROM th_frame_windows!(late))
SELECT window_id / 2 AS frame_row, utid, ts, dur, slice_id, state, cpu, waker_utid, cause FROM th_attribute!(windows)
UNION ALL
-- What remains after the draw is the GPU finishing.
SELECT id, draw_utid, draw_end, ts + dur - draw_end, NULL, NULL, NULL, NULL, 'gpu_fence' FROM late WHERE ts + dur > draw_end
UNION ALL
SELECT * FROM th_surface_segments WHERE frame_row IN (SELECT id FROM _th_blamed_frames);

-- Why each frame that has a blame was late.
CREATE PERFETTO TABLE th_jank_reasons(
  frame_row LONG,                 -- The frame's id in th_frames or th_surface_frames.
  reason_code STRING,             -- workload, cpu_frequency, scheduling, blocked, binder, lock, gc, io, shader, gpu_fence, input, composition, prediction_error, dropped, buffer_stuffing or unknown.
  cause STRING,                   -- The cause that took the largest part of the frame, if that is a tenth or more.
  label STRING,                   -- The cause in words.
  cause_dur DURATION,             -- The time that went to it.
  slice_id JOINID(slice.id),      -- The largest slice within that time.
  utid JOINID(thread.id),         -- That slice's thread.
  avg_freq_mhz DOUBLE,            -- The CPUs' frequency while the frame's threads ran.
  big_core_pct DOUBLE             -- The share of that time on cores faster than the slowest.
) AS
WITH
  by_slice AS (
    SELECT frame_row, cause, slice_id, utid, sum(dur) AS dur FROM th_jank_segments GROUP BY frame_row, cause, slice_id
  ),
  by_cause AS (
    SELECT frame_row, cause, slice_id, utid, max(dur), sum(dur) AS cause_dur FROM by_slice GROUP BY frame_row, cause
  ),
  -- Time that nothing accounts for explains nothing, and neither does a sliver of the frame.
  largest AS MATERIALIZED (
    SELECT frame_row, cause, slice_id, utid, max(cause_dur) AS cause_dur
    FROM by_cause JOIN _th_blamed_frames AS frame ON frame.id = frame_row
    WHERE cause NOT IN ('idle', 'unknown') AND cause_dur >= frame.dur / 10
    GROUP BY frame_row
  ),
  running AS MATERIALIZED (SELECT frame_row AS group_id, cpu, ts, dur FROM th_jank_segments WHERE state = 'running'),
  speeds AS MATERIALIZED (
    SELECT * FROM th_cpu_speed!(running) JOIN (SELECT group_id, sum(dur) AS running_dur FROM running GROUP BY group_id) USING (group_id)
  )
SELECT
  frame.id AS frame_row,
  CASE
    WHEN blame = 'compositor' AND NOT android_is_sf_jank_type(replace(jank_type, 'Prediction Error', '')) THEN 'prediction_error'
    WHEN blame = 'compositor' THEN 'composition'
    WHEN blame != 'app' THEN blame
    WHEN cause IS NULL THEN 'unknown'
    WHEN cause IN ('binder', 'lock', 'gc', 'io', 'shader', 'gpu_fence', 'input') THEN cause
    WHEN cause = 'cpu_wait' THEN 'scheduling'
    WHEN is_blocked THEN 'blocked'
    -- At the CPU's top frequency the same work would have been in time.
    WHEN top_freq_pct < 60 AND frame.dur - running_dur * (1 - top_freq_pct / 100) < budget THEN 'cpu_frequency'
    ELSE 'workload'
  END AS reason_code,
  cause, label, cause_dur, slice_id, utid, avg_freq_mhz, big_core_pct
FROM _th_blamed_frames AS frame
LEFT JOIN largest ON largest.frame_row = frame.id
LEFT JOIN th_causes USING (cause)
LEFT JOIN speeds ON group_id = frame.id
ORDER BY frame.id;

-- The name of a bare binder call says nothing, and that of the slice around it does.
CREATE PERFETTO FUNCTION th_telling_name(
  slice_id LONG -- A slice.
)
-- Its name, or for a binder call its parent's if it has one.
RETURNS STRING AS
SELECT iif(own.name = 'binder transaction', coalesce(parent.name, own.name), own.name)
FROM slice AS own LEFT JOIN slice AS parent ON parent.id = own.parent_id WHERE own.id = $slice_id;

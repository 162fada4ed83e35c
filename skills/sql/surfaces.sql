-- The frames of games, Flutter, video and other surfaces, from the times between their buffers. See docs/reference/metrics.md.
INCLUDE PERFETTO MODULE tracehound.window_frames;

-- Whether a frame of a surface stayed on screen longer than it should. Queueing jitters, so a frame may be half a period
-- late, up to half a refresh at 60 Hz. A decoder queues ahead of time, and may be a whole period late.
CREATE PERFETTO MACRO th_is_long_frame(
  dur Expr,    -- The frame's time.
  period Expr, -- The time that each frame should take.
  kind Expr    -- The surface's kind, as in th_surfaces.
)
-- True if it was long.
RETURNS Expr AS (
  $dur > $period + iif($kind = 'video', $period, min($period / 2, 1e9 / 120))
);

-- One thread can feed several queues. With BLAST, a slice inside queueBuffer gives the queue's name and the slot.
CREATE PERFETTO TABLE _th_surface_buffers AS
SELECT *, dense_rank() OVER (ORDER BY utid, layer) AS surface_id, lag(end_ts) OVER (PARTITION BY utid, layer ORDER BY end_ts) AS previous_end
FROM (
  SELECT *, (
    SELECT min(regexp_extract(name, '^(.+): \d+$')) FROM descendant_slice(buffer.id) WHERE depth <= 2 + (SELECT depth FROM slice WHERE id = buffer.id)
  ) AS layer
  FROM th_buffers AS buffer
)
ORDER BY id;

CREATE PERFETTO TABLE _th_producers AS
SELECT id, upid, utid, layer, kind, buffers, first_ts, last_ts,
  nullif(CASE kind
    -- Newer Flutters build frames on the main thread, and have no UI thread.
    WHEN 'flutter' THEN coalesce(
      (SELECT max(utid) FROM thread WHERE upid = found.upid AND name = str_split(found.thread, '.', 0) || '.ui'),
      (SELECT main_utid FROM th_processes WHERE upid = found.upid))
    -- Unity's helpers inherit the name of its main thread, which is the first.
    WHEN 'game' THEN iif(found.thread IN ('UnityMain', 'GameThread'), NULL,
      (SELECT utid FROM thread WHERE upid = found.upid AND name IN ('UnityMain', 'GameThread') ORDER BY tid LIMIT 1))
  END, utid) AS logic_utid
FROM (
  SELECT surface.*, thread.name AS thread,
    coalesce(
      th_producer_kind!(thread.name),
      (SELECT 'flutter' FROM _th_buffer_calls WHERE utid = surface.utid AND name = 'GPURasterizer::Draw'),
      (SELECT 'game' FROM thread AS other WHERE other.upid = surface.upid AND th_producer_kind!(other.name) = 'game'),
      'other'
    ) AS kind
  FROM (
    SELECT surface_id AS id, upid, utid, layer, count() AS buffers, min(end_ts) AS first_ts, max(end_ts) AS last_ts
    FROM _th_surface_buffers GROUP BY surface_id
  ) AS surface
  CROSS JOIN thread USING (utid)
) AS found
ORDER BY id;

-- Whether a thread was in a slice, or awake, for half of a stretch of time.
CREATE PERFETTO FUNCTION _th_was_busy(utid LONG, from_ts LONG, to_ts LONG) RETURNS BOOL AS
SELECT 2 * max(
  (
    SELECT total(max(min(ts + dur, $to_ts) - max(ts, $from_ts), 0)) FROM slice
    WHERE ts BETWEEN $from_ts - 100000000 AND $to_ts AND depth = 0 AND +track_id IN (SELECT id FROM thread_track WHERE utid = $utid)
  ),
  (
    SELECT total(max(min(ts + dur, $to_ts) - max(ts, $from_ts), 0)) FROM thread_state
    WHERE ts BETWEEN $from_ts - 100000000 AND $to_ts AND +utid = $utid AND state GLOB '[RD]*'
  )
) >= $to_ts - $from_ts;

-- `paced_from` is the end of the buffer before, unless the surface rested in between. A game rests only in the background.
-- Flutter draws only when something changes, so where its building is traced, even a refresh that it sat out is a rest.
CREATE PERFETTO TABLE _th_paced_buffers AS
WITH builders AS MATERIALIZED (
  SELECT DISTINCT utid FROM slice CROSS JOIN thread_track ON thread_track.id = track_id WHERE slice.name = 'Animator::BeginFrame'
)
SELECT buffer.id, surface_id, buffer.upid, buffer.utid, kind, work_ts, end_ts, previous_end,
  CASE
    WHEN previous_end IS NULL OR end_ts - previous_end <= 25e6 OR work_ts - previous_end <= iif(logic_utid IN builders, 1e9 / 60, 100e6) THEN previous_end
    WHEN EXISTS (
      SELECT 1 FROM th_milestones AS mark WHERE mark.kind = 'activityResume' AND mark.upid = buffer.upid AND mark.ts BETWEEN previous_end AND end_ts
    ) THEN NULL
    WHEN kind = 'game' AND work_ts - previous_end <= 5e9 THEN previous_end
    WHEN _th_was_busy(buffer.utid, previous_end, work_ts) OR _th_was_busy(coalesce(logic_utid, -1), previous_end, work_ts) THEN previous_end
    -- Flutter learns of each refresh through the main thread.
    WHEN kind = 'flutter' AND _th_was_busy((SELECT coalesce(main_utid, -1) FROM th_processes WHERE upid = buffer.upid), previous_end, work_ts) THEN previous_end
  END AS paced_from
FROM _th_surface_buffers AS buffer CROSS JOIN _th_producers AS producer ON producer.id = surface_id
ORDER BY buffer.id;

-- Each surface that a process fills from a thread of its own.
CREATE PERFETTO TABLE th_surfaces(
  id ID,                        -- The surface.
  upid JOINID(process.id),      -- The process.
  utid JOINID(thread.id),       -- The thread that queues its buffers.
  logic_utid JOINID(thread.id), -- The thread that feeds that one: Flutter's UI thread, UnityMain or GameThread.
  layer STRING,                 -- The name of its queue, which only BLAST records.
  kind STRING,                  -- flutter, game, video or other.
  buffers LONG,                 -- How many buffers it got.
  period DURATION,              -- The time that it seems to aim at for each frame.
  is_main BOOL                  -- Whether the process draws mostly by this, so that its frames stand for those of the windows.
) AS
WITH
  rates(fps, is_usual) AS (VALUES (15, 0), (20, 0), (24, 0), (25, 0), (30, 1), (40, 0), (45, 0), (48, 0), (50, 0), (60, 1), (72, 0), (90, 1), (120, 1), (144, 1), (165, 0)),
  paces AS MATERIALIZED (
    SELECT surface_id AS id, percentile(gap, 50) AS median, percentile(gap, 75) - percentile(gap, 25) AS spread
    FROM (SELECT surface_id, nullif(end_ts - paced_from, 0) AS gap FROM _th_paced_buffers) GROUP BY surface_id
  )
SELECT id, upid, utid, logic_utid, layer, kind, buffers,
  CAST(0.5 + CASE
    WHEN kind = 'flutter' OR median IS NULL THEN _th_display_period!(median)
    -- A rate that it holds steadily is its aim. One that wanders is taken to fall short of the next usual rate.
    ELSE coalesce(
      (SELECT 1e9 / max(fps) FROM rates WHERE abs(fps * median / 1e9 - 1) < 0.02 AND (spread < median / 10 OR kind = 'video')),
      (SELECT 1e9 / min(fps) FROM rates WHERE is_usual AND fps * median / 1e9 > 0.9 AND kind != 'video'),
      median)
  END AS INTEGER) AS period,
  buffers > iif(kind IN ('flutter', 'game'), 0.2, 4) * (SELECT count() FROM th_frames WHERE upid = surface.upid)
    -- A surface that was made anew follows the old one. Of two at once, the busier counts.
    AND NOT EXISTS (
      SELECT 1 FROM _th_producers AS other
      WHERE other.upid = surface.upid AND (other.buffers, surface.id) > (surface.buffers, other.id)
        AND other.first_ts <= surface.last_ts AND other.last_ts >= surface.first_ts
    ) AS is_main
FROM paces CROSS JOIN _th_producers AS surface USING (id)
ORDER BY id;

-- The frames of th_surfaces. Each lasts from the queueing of one buffer to that of the next.
CREATE PERFETTO TABLE th_surface_frames(
  id LONG,                           -- The frame. These go on from the ids of th_frames, and other tables call them frame_row.
  surface_id JOINID(th_surfaces.id), -- The surface.
  upid JOINID(process.id),           -- The process.
  utid JOINID(thread.id),            -- The thread that queued it.
  frame_id LONG,                     -- Its number among the buffers of the process, from 1.
  frame_slice_id JOINID(slice.id),   -- The slice that queued it.
  ts TIMESTAMP,                      -- When it began.
  dur DURATION,                      -- How long it took.
  is_paced BOOL,                     -- Whether it follows another. The first, and one after a rest, begin with their own work.
  rest DURATION,                     -- How long the surface had rested before it.
  budget DURATION,                   -- The surface's period or, for Flutter, the display's at that moment.
  is_long BOOL                       -- Whether th_is_long_frame! holds.
) AS
WITH
  frames AS MATERIALIZED (SELECT *, coalesce(paced_from, work_ts) AS ts FROM _th_paced_buffers),
  beats AS MATERIALIZED (
    SELECT id_0 AS id, period AS beat
    FROM _interval_intersect!(((SELECT id, work_ts AS ts, 1 AS dur FROM frames WHERE kind = 'flutter'), _th_vsync_periods), ())
    CROSS JOIN _th_vsync_periods ON _th_vsync_periods.id = id_1
  )
SELECT (SELECT count() FROM th_frames) + row_number() OVER (ORDER BY upid, end_ts, slice_id) AS id, surface_id, upid, utid,
  row_number() OVER (PARTITION BY upid ORDER BY end_ts, slice_id) AS frame_id, slice_id AS frame_slice_id, ts, end_ts - ts AS dur,
  paced_from IS NOT NULL AS is_paced, iif(paced_from IS NULL, work_ts - previous_end, NULL) AS rest, budget,
  th_is_long_frame!((end_ts - ts), budget, kind) AS is_long
FROM (
  SELECT frames.*, frames.id AS slice_id,
    iif(beat IS NULL, (SELECT period FROM th_surfaces WHERE id = surface_id), _th_display_period!(beat)) AS budget
  FROM frames LEFT JOIN beats USING (id)
)
ORDER BY 1;

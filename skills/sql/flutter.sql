-- Flutter's frames. It builds each on its UI thread and rasterises it on another, and either can be late by itself.
INCLUDE PERFETTO MODULE tracehound.frames;

CREATE PERFETTO TABLE _th_flutter_slices AS
SELECT slice.id, upid, utid, ts, dur, slice.name
FROM (
  SELECT id FROM slice WHERE name IN ('Animator::BeginFrame', 'GPURasterizer::Draw')
  UNION ALL
  SELECT slice.id FROM thread CROSS JOIN thread_track USING (utid) CROSS JOIN slice ON slice.track_id = thread_track.id
  WHERE thread.name GLOB '*.raster' AND slice.name IN ('dequeueBuffer', 'queueBuffer')
) AS found
CROSS JOIN slice ON slice.id = found.id
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
WHERE dur > 0 AND upid IS NOT NULL
ORDER BY slice.id;

-- Each frame's work on Flutter's UI thread, and on its raster thread.
CREATE PERFETTO TABLE th_flutter_frames(
  id JOINID(slice.id),     -- Its slice.
  upid JOINID(process.id), -- The process.
  utid JOINID(thread.id),  -- The thread.
  stage STRING,            -- ui or raster.
  ts TIMESTAMP,            -- When it began.
  dur DURATION,            -- How long it lasted.
  is_from_buffers BOOL,    -- Whether, for want of Flutter's slices, it runs from taking a buffer to queueing it. That leaves out the work before the first draw call.
  budget DURATION,         -- The display's period.
  has_vsync BOOL,          -- Whether that comes from the VSYNC-app counter. Otherwise it is that of 60 Hz.
  gap DURATION,            -- The time from the end of the thread's previous frame to the end of this one.
  pause DURATION           -- The time from the end of the thread's previous frame to the start of this one.
) AS
WITH
  frames AS MATERIALIZED (
    SELECT id, upid, utid, iif(name GLOB 'Animator*', 'ui', 'raster') AS stage, ts, dur, 0 AS is_from_buffers
    FROM _th_flutter_slices WHERE name NOT GLOB '*Buffer'
    UNION ALL
    SELECT id, upid, utid, 'raster', coalesce(taken_ts, ts), ts + dur - coalesce(taken_ts, ts), 1
    FROM (
      SELECT *, iif(lag(name) OVER in_order = 'dequeueBuffer', lag(ts) OVER in_order, NULL) AS taken_ts
      FROM _th_flutter_slices WHERE name GLOB '*Buffer' WINDOW in_order AS (PARTITION BY utid ORDER BY ts)
    )
    WHERE name = 'queueBuffer' AND utid NOT IN (SELECT utid FROM _th_flutter_slices WHERE name = 'GPURasterizer::Draw')
  ),
  beats AS MATERIALIZED (
    SELECT id_0 AS id, period
    FROM _interval_intersect!(((SELECT id, ts, 1 AS dur FROM frames), _th_vsync_periods), ())
    CROSS JOIN _th_vsync_periods ON _th_vsync_periods.id = id_1
  )
SELECT frames.*, _th_display_period!(period) AS budget, period IS NOT NULL AS has_vsync,
  ts + dur - lag(ts + dur) OVER (PARTITION BY utid, stage ORDER BY ts) AS gap,
  ts - lag(ts + dur) OVER (PARTITION BY utid, stage ORDER BY ts) AS pause
FROM frames LEFT JOIN beats USING (id)
ORDER BY id;

-- The processes that have Flutter frames.
CREATE PERFETTO TABLE th_flutter_apps(
  upid JOINID(process.id), -- The process.
  name STRING,             -- Its name. A nameless one takes that of the SurfaceView's layer, if only one app has such a layer.
  frames LONG              -- How many rows of th_flutter_frames it has.
) AS
WITH layers AS MATERIALIZED (
  SELECT DISTINCT regexp_extract(name, 'SurfaceView(?: - |\[)([\w.]+)/') AS package FROM counter_track WHERE name GLOB '*SurfaceView*/*' AND package IS NOT NULL
)
SELECT upid, iif(NOT is_named AND (SELECT count() FROM layers) = 1, (SELECT package FROM layers), name) AS name, frames
FROM (SELECT upid, count() AS frames FROM th_flutter_frames GROUP BY upid) JOIN th_processes USING (upid);

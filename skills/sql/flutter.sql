-- Flutter's frames. It builds each on its UI thread and rasterises it on another, and either can be late by itself.
INCLUDE PERFETTO MODULE tracehound.frames;

CREATE PERFETTO TABLE _th_flutter_slices AS
SELECT slice.id, upid, utid, ts, dur, slice.name
FROM (SELECT id FROM slice WHERE name IN ('Animator::BeginFrame', 'GPURasterizer::Draw')) AS found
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
    FROM _th_flutter_slices
    UNION ALL
    SELECT id, upid, utid, 'raster', work_ts, end_ts - work_ts, 1 FROM th_buffers
    WHERE utid IN (SELECT utid FROM th_surfaces WHERE kind = 'flutter')
      AND utid NOT IN (SELECT utid FROM _th_flutter_slices WHERE name = 'GPURasterizer::Draw')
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
  name STRING,             -- Its name, as in th_apps.
  frames LONG              -- How many rows of th_flutter_frames it has.
) AS
SELECT upid, name, counted.frames FROM (SELECT upid, count() AS frames FROM th_flutter_frames GROUP BY upid) AS counted JOIN th_apps USING (upid);

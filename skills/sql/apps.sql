-- Which processes are which app, and the slices that mark an app's progress.

-- Macrobenchmark's rule for whether a process is an app's.
CREATE PERFETTO MACRO th_is_app(
  process_name Expr, -- The name of the process.
  package Expr       -- The app's package.
)
-- True for the package, one of its `:` processes, or the kernel's 15-character name for it.
RETURNS Expr AS (
  $process_name LIKE $package
  OR $process_name LIKE $package || ':%'
  OR (length($package) > 15 AND $process_name LIKE substr($package, -15))
);

-- Looks a package up in what Macrobenchmark recorded.
CREATE PERFETTO MACRO th_is_benchmark_target(
  package Expr -- The app's package.
)
-- True if it was the benchmark's target.
RETURNS Expr AS (
  EXISTS (
    SELECT 1 FROM metadata
    WHERE metadata.name = 'ui_state'
      AND substr(base64_decode(str_value), -length($package) - 1) = CAST(char(length($package)) || $package AS BLOB)
  )
);

-- Every process, under the best name that the trace has for it.
CREATE PERFETTO TABLE th_processes(
  upid JOINID(process.id),     -- The process.
  pid LONG,                    -- The kernel's id for the process.
  main_utid JOINID(thread.id), -- Its main thread.
  name STRING,                 -- Its own name, or else its window's package, its main thread's name or its pid.
  is_named BOOL                -- Whether the name is its own or its window's.
) AS
WITH
  -- An activity's window is called `package/activity`. Splash screens and animations that other
  -- processes draw for it mention the package too, but never at the start.
  window_owners AS MATERIALIZED (
    SELECT upid, package, max(frames)
    FROM (
      SELECT upid, str_split(replace(layer_name, 'TX - ', ''), '/', 0) AS package, count() AS frames
      FROM actual_frame_timeline_slice
      WHERE layer_name GLOB '*/*'
      GROUP BY upid, layer_name
    )
    WHERE package GLOB '*.*' AND package NOT GLOB '*[ (]*'
    GROUP BY upid
  ),
  main_threads AS MATERIALIZED (
    SELECT upid, max(utid) AS utid, name FROM thread WHERE is_main_thread GROUP BY upid
  ),
  named AS (
    SELECT
      upid,
      pid,
      main_threads.utid AS main_utid,
      -- A process that was forked while tracing may still have the zygote's name.
      iif(process.name IN ('zygote', 'zygote64', 'usap32', 'usap64', '<pre-initialized>'), NULL, process.name) AS own_name,
      window_owners.package,
      main_threads.name AS thread_name
    FROM process
    LEFT JOIN window_owners USING (upid)
    LEFT JOIN main_threads USING (upid)
  )
SELECT
  upid,
  pid,
  main_utid,
  coalesce(own_name, package, nullif(thread_name, '<...>'), 'pid ' || pid) AS name,
  coalesce(own_name, package) IS NOT NULL AS is_named
FROM named
ORDER BY upid;

-- The finished slices that mark an app's progress: lifecycle steps, UI frames, draws and fully-drawn reports.
CREATE PERFETTO TABLE th_milestones(
  slice_id JOINID(slice.id), -- The slice.
  kind STRING,               -- bindApplication, activityStart, activityResume, ui_frame, draw or fully_drawn.
  name STRING,               -- The slice's name.
  ts TIMESTAMP,              -- When it began.
  dur DURATION,              -- How long it lasted.
  depth LONG,                -- How many slices enclose it.
  upid JOINID(process.id),   -- The process.
  utid JOINID(thread.id),    -- The thread.
  is_on_usual_thread BOOL    -- Whether it is on the main thread or, for a draw, on the RenderThread or a nameless one.
) AS
WITH found AS (
  SELECT id, 'ui_frame' AS kind FROM slice WHERE name GLOB 'Choreographer#doFrame*'
  UNION ALL
  SELECT id, 'draw' FROM slice WHERE name GLOB 'DrawFrame*'
  UNION ALL
  SELECT id, 'fully_drawn' FROM slice WHERE name GLOB 'reportFullyDrawn() for *'
  UNION ALL
  SELECT id, name FROM slice WHERE name IN ('bindApplication', 'activityStart', 'activityResume')
)
SELECT
  slice.id AS slice_id,
  kind,
  slice.name,
  slice.ts,
  slice.dur,
  slice.depth,
  thread.upid,
  thread.utid,
  coalesce(iif(kind = 'draw', coalesce(thread.name, '<...>') IN ('RenderThread', '<...>'), thread.is_main_thread), 0) AS is_on_usual_thread
FROM found
CROSS JOIN slice ON slice.id = found.id
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
WHERE slice.dur > 0 AND thread.upid IS NOT NULL
ORDER BY slice.ts, slice.depth;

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

-- The app that a benchmark drove. Newer Macrobenchmarks record no target, but their `measureBlock` slice shows what the
-- test did. It has no row if the trace names its target, is not Macrobenchmark's, or shows no app being driven.
CREATE PERFETTO TABLE th_driven_app(
  package STRING -- The app that the test asked about, or else the one that it started, or else the one that drew for it.
) AS
WITH
  measured AS MATERIALIZED (
    SELECT slice.track_id, slice.ts, iif(slice.dur < 0, trace_end(), slice.ts + slice.dur) AS end_ts, upid AS test_upid, test.name AS test
    FROM slice CROSS JOIN thread_track ON thread_track.id = slice.track_id CROSS JOIN thread USING (utid) CROSS JOIN th_processes AS test USING (upid)
    WHERE slice.name = 'measureBlock' AND NOT thread.is_main_thread AND NOT EXISTS (SELECT 1 FROM metadata WHERE name = 'ui_state')
    LIMIT 1
  ),
  steps AS MATERIALIZED (SELECT name, slice.ts, dur FROM measured CROSS JOIN slice USING (track_id)),
  drawing AS (
    SELECT str_split(process.name, ':', 0) AS package, test, count() AS frames
    FROM measured CROSS JOIN th_milestones AS frame CROSS JOIN th_processes AS process USING (upid)
    WHERE kind = 'ui_frame' AND frame.ts BETWEEN measured.ts AND end_ts AND upid != test_upid AND is_named AND process.name GLOB '*.*'
      AND process.name NOT GLOB 'com.android.systemui*' AND process.name NOT LIKE '%launcher%' AND process.name NOT LIKE '%inputmethod%'
    GROUP BY package
    -- A clock or a widget ticks now and then.
    HAVING frames >= 10
  )
SELECT package FROM (
  SELECT str_split(name, ' ', 3) AS package, 1 AS sign, ts AS tie FROM steps WHERE name GLOB 'executeCommand dumpsys gfxinfo * *'
  UNION ALL
  SELECT substr(launch.name, length('launching: ') + 1), 2, launch.ts
  FROM steps CROSS JOIN slice AS launch
  WHERE steps.name = 'startActivityAndWait' AND launch.name GLOB 'launching: *' AND launch.ts BETWEEN steps.ts AND steps.ts + steps.dur
  UNION ALL
  -- Tests are often named after their app, which Macrobenchmark wants to be profileable.
  SELECT package, CASE
    WHEN instr(test, package || '.') = 1 THEN 3
    WHEN package IN (SELECT package_name FROM package_list WHERE profileable_from_shell) THEN 4
    ELSE 5
  END, -frames
  FROM drawing
)
ORDER BY sign, tie
LIMIT 1;

-- Whether a benchmark is about a package.
CREATE PERFETTO MACRO th_is_benchmarked(
  package Expr -- The app's package.
)
-- True for the target that Macrobenchmark recorded, and for `th_driven_app`.
RETURNS Expr AS (
  (th_is_benchmark_target!($package) OR coalesce($package IN (SELECT driven.package FROM th_driven_app AS driven), 0))
);

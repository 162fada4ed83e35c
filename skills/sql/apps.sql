-- Which processes are which app, the slices that mark an app's progress, and which app a trace is about.
INCLUDE PERFETTO MODULE tracehound.buffers;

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

-- Each sign that a process drew. One frame can leave one of each kind.
CREATE PERFETTO TABLE _th_drawing AS
SELECT upid, ts, 'timeline' AS kind FROM actual_frame_timeline_slice WHERE surface_frame_token IS NOT NULL GROUP BY upid, ts
UNION ALL
SELECT upid, ts, kind FROM th_milestones WHERE kind = 'draw'
UNION ALL
SELECT upid, end_ts, 'buffer' FROM th_buffers
UNION ALL
SELECT upid, ts, 'traversal' FROM slice CROSS JOIN thread_track ON thread_track.id = track_id CROSS JOIN thread USING (utid)
WHERE slice.name = 'traversal' AND upid IS NOT NULL;

-- `is_overlay` is for what is touched while another app stays in front. The patterns also fit names of 15 characters.
CREATE PERFETTO TABLE _th_app_names AS
WITH
  -- A nameless process that fills a SurfaceView is the app that the layer names, if only one app has such a layer.
  layers AS MATERIALIZED (
    SELECT DISTINCT regexp_extract(name, 'SurfaceView(?: - |\[)([\w.]+)/') AS package FROM counter_track WHERE name GLOB '*SurfaceView*/*' AND package IS NOT NULL
  ),
  filler AS MATERIALIZED (
    SELECT upid FROM th_buffers WHERE (SELECT count() FROM layers) = 1 GROUP BY upid ORDER BY count() DESC LIMIT 1
  ),
  decorators AS MATERIALIZED (
    SELECT DISTINCT upid FROM actual_frame_timeline_slice
    WHERE layer_name GLOB '*StatusBar#*' OR layer_name GLOB '*NavigationBar*#*' OR layer_name GLOB '*Splash Screen *' OR layer_name GLOB '*animation-leash*'
  ),
  named AS (
    SELECT upid, iif(NOT is_named AND upid IN filler, (SELECT package FROM layers), name) AS name,
      name = 'system_server' OR name GLOB '*ndroid.systemui*' OR name GLOB '*surfaceflinger' OR name GLOB '/*' OR name LIKE '%inputmethod%'
        OR (NOT is_named AND upid IN decorators) AS is_overlay
    FROM th_processes
  )
SELECT upid, name, str_split(name, ':', 0) AS package, is_overlay, is_overlay OR name LIKE '%launcher%' AS is_system FROM named ORDER BY upid;

CREATE PERFETTO TABLE _th_touches AS
SELECT upid, ts
FROM (SELECT id FROM slice WHERE name GLOB 'deliverInputEvent*' UNION ALL SELECT id FROM slice WHERE name = 'AndroidOwner:onTouch') AS found
CROSS JOIN slice USING (id) CROSS JOIN thread_track ON thread_track.id = track_id CROSS JOIN thread USING (utid)
WHERE upid IS NOT NULL;

-- An app is in front from when it is launched, resumed or touched until another is. Before the first of those it is the
-- one that draws most, if that is more than a clock or a widget would.
CREATE PERFETTO TABLE _th_time_in_front AS
WITH
  launches AS (
    SELECT iif(name GLOB 'launching: *', substr(name, 12), str_split(name, ':', 2)) AS launched, ts FROM slice
    WHERE name GLOB 'launching*' AND (name GLOB 'launching: *' OR name GLOB 'launchingActivity#*:completed*:*')
  ),
  arrivals AS MATERIALIZED (
    SELECT coalesce((SELECT package FROM _th_app_names AS app WHERE th_is_app!(app.name, launched)), launched) AS package, ts FROM launches
    UNION ALL
    SELECT package, ts FROM th_milestones CROSS JOIN _th_app_names USING (upid) WHERE kind = 'activityResume'
    UNION ALL
    SELECT package, ts FROM _th_touches CROSS JOIN _th_app_names USING (upid) WHERE NOT is_overlay
  ),
  opening AS (
    SELECT package, min(ts) AS ts FROM _th_drawing CROSS JOIN _th_app_names USING (upid)
    WHERE NOT is_system AND ts < (SELECT coalesce(min(ts), trace_end()) FROM arrivals)
    GROUP BY package, kind HAVING count() >= 10 ORDER BY count() DESC, package LIMIT 1
  )
SELECT package, sum(dur) AS dur
FROM (
  SELECT package, coalesce(lead(ts) OVER (ORDER BY ts, package), trace_end()) - ts AS dur FROM (SELECT * FROM arrivals UNION ALL SELECT * FROM opening)
)
GROUP BY package;

-- Every process with its app, ranked by how likely it is that the trace is about that app. A Skill that is given no package
-- goes by this. First comes a benchmark's target, then the apps by their time in front, then a part of the system that was
-- touched or in front, and then the apps by how much they draw.
CREATE PERFETTO TABLE th_apps(
  upid JOINID(process.id), -- The process.
  name STRING,             -- Its name, as in th_processes. A nameless one that fills a SurfaceView takes that of the layer's app.
  package STRING,          -- Its app, which is the name up to any colon. The other columns are about the whole app.
  frames LONG,             -- About how many frames it drew. Callbacks count only if the trace records no drawing at all.
  touches LONG,            -- How many input events it handled.
  front_dur DURATION,      -- How long it was in front, or null if nothing shows that it was.
  is_system BOOL,          -- Whether it is part of the system, a launcher or a keyboard.
  rank LONG,               -- 1 for the app that the trace is about, and so on. Null if nothing speaks for it.
  reason STRING            -- Why the first is first, in words that follow "because".
) AS
WITH
  drawn AS (
    SELECT upid, count() AS frames FROM _th_drawing GROUP BY upid, kind
    UNION ALL
    SELECT upid, count() FROM th_milestones WHERE kind = 'ui_frame' AND NOT EXISTS (SELECT 1 FROM _th_drawing) GROUP BY upid
  ),
  counts AS (
    SELECT upid, 0 AS frames, 0 AS touches FROM _th_app_names
    UNION ALL SELECT upid, max(frames), 0 FROM drawn GROUP BY upid
    UNION ALL SELECT upid, 0, count() FROM _th_touches GROUP BY upid
  ),
  apps AS MATERIALIZED (
    SELECT app.*, front.dur AS front_dur, th_is_benchmarked!(app.package) AS is_benchmarked,
      CASE
        WHEN front.dur IS NOT NULL AND NOT is_system THEN iif(frames > 0, 1, 2)
        WHEN front.dur IS NOT NULL OR touches > 0 THEN 3
        WHEN frames > 0 AND NOT is_system THEN 4
      END AS standing
    FROM (
      SELECT package, sum(frames) AS frames, sum(touches) AS touches, max(is_system) AS is_system, min(upid) AS first_upid
      FROM counts CROSS JOIN _th_app_names USING (upid) GROUP BY package
    ) AS app
    LEFT JOIN _th_time_in_front AS front USING (package)
  ),
  ranked AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY is_benchmarked DESC, usual_rank) AS rank
    FROM (
      SELECT *, row_number() OVER (ORDER BY standing NULLS LAST, front_dur DESC, frames DESC, first_upid) AS usual_rank
      FROM apps WHERE is_benchmarked OR standing IS NOT NULL
    )
  )
SELECT upid, name, package, apps.frames, apps.touches, apps.front_dur, apps.is_system, rank,
  CASE
    WHEN rank IS NOT 1 THEN NULL
    WHEN th_is_benchmark_target!(apps.package) THEN 'it is the target that Macrobenchmark recorded'
    WHEN usual_rank > 1 OR apps.standing IS NULL THEN 'it is the app that the benchmark drove'
    WHEN apps.is_system THEN 'it was in use, and no other app was in front'
    WHEN apps.frames = (SELECT nullif(max(frames), 0) FROM apps WHERE NOT is_system) THEN 'it draws the most frames, system processes aside'
    ELSE 'it was in front for longest'
  END AS reason
FROM _th_app_names LEFT JOIN apps USING (package) LEFT JOIN ranked USING (package)
ORDER BY upid;

-- Where an app stands in th_apps. Order by this, and then by a measure of your own for the apps that have no rank.
CREATE PERFETTO FUNCTION th_app_rank(
  name STRING -- A package, or the name of a process.
)
-- Its rank, or a number above all ranks.
RETURNS LONG AS
SELECT coalesce(min(rank), 1000000) FROM th_apps AS app CROSS JOIN th_processes AS process USING (upid)
WHERE rank IS NOT NULL AND (process.name = $name OR th_is_app!(app.name, str_split($name, ':', 0)));

-- Every app launch, with Macrobenchmark's times to initial and full display. See docs/reference/metrics.md.
-- The standard library's android_startups drops redirected and unfinished launches, and its display
-- times need FrameTimeline, so launches are found here from the platform's own markers.
INCLUDE PERFETTO MODULE tracehound.apps;

CREATE PERFETTO TABLE _th_launch_markers AS
SELECT id, name, ts, dur,
  CASE
    WHEN name GLOB 'MetricsLogger:*' THEN 'intent'
    WHEN name GLOB 'launching: *' THEN 'launching'
    WHEN name GLOB 'launchingActivity#*:completed*:*' THEN 'completed'
    WHEN name GLOB 'launchingActivity#*' AND name NOT GLOB '*:*' THEN 'activity'
  END AS kind
FROM (
  SELECT id, name, ts, dur FROM slice WHERE name GLOB 'launching*'
  UNION ALL
  SELECT id, name, ts, dur FROM slice WHERE name = 'MetricsLogger:launchObserverNotifyIntentStarted' AND dur > 0
)
ORDER BY ts;

-- `marker_ts` is where the launch slice begins, and `clock_ts` where Macrobenchmark starts its clock.
CREATE PERFETTO TABLE _th_launch_spans AS
WITH
  device AS MATERIALIZED (
    SELECT coalesce(
      (SELECT max(int_value) FROM metadata WHERE name = 'android_sdk_version'),
      (SELECT 29 FROM _th_launch_markers WHERE kind IN ('intent', 'activity')),
      28
    ) AS api
  ),
  launching AS MATERIALIZED (
    SELECT id, ts, dur, substr(name, 12) AS package,
      (SELECT max(ts) FROM _th_launch_markers WHERE kind = 'intent' AND ts < marker.ts AND api >= 29) AS intent_ts,
      (SELECT max(ts + dur) FROM _th_launch_markers WHERE kind = 'launching' AND dur > 0 AND ts + dur < marker.ts) AS previous_end
    FROM _th_launch_markers AS marker, device
    WHERE kind = 'launching' AND dur != 0
  ),
  -- An intent from before an earlier launch ended is that launch's, and this one's was lost.
  timed AS MATERIALIZED (
    SELECT id, ts, dur, package, iif(intent_ts < previous_end, NULL, intent_ts) AS intent_ts FROM launching
  ),
  -- From API 33 on.
  activities AS MATERIALIZED (
    SELECT span.ts, span.dur,
      coalesce(nullif(span.ts + span.dur, span.ts - 1), done.ts, span.ts + 1e9) AS end_ts,
      done.id IS NOT NULL AS is_completed,
      str_split(done.name, ':', 2) AS package,
      nullif(substr(str_split(done.name, ':', 1), 11), '') AS platform_type
    FROM _th_launch_markers AS span
    LEFT JOIN _th_launch_markers AS done ON done.id = (
      SELECT min(id) FROM _th_launch_markers WHERE kind = 'completed' AND name GLOB span.name || ':*' AND ts >= span.ts
    )
    WHERE span.kind = 'activity'
  )
SELECT
  activities.ts,
  nullif(activities.dur, -1) AS dur,
  activities.package,
  platform_type,
  coalesce(timed.ts, activities.ts) AS marker_ts,
  coalesce(timed.intent_ts, activities.ts) AS clock_ts,
  iif(activities.dur = -1, 'launchingActivity', NULL) AS unfinished_marker
FROM activities
LEFT JOIN timed ON timed.id = (
  SELECT min(id) FROM timed WHERE package = activities.package AND ts BETWEEN activities.ts AND activities.end_ts
)
WHERE is_completed AND platform_type IS NOT 'same-process'
UNION ALL
SELECT
  coalesce(intent_ts, ts),
  nullif(ts + dur, ts - 1) - coalesce(intent_ts, ts),
  package,
  NULL,
  ts,
  CASE WHEN dur < 0 THEN NULL WHEN api >= 29 THEN intent_ts ELSE ts END,
  iif(dur < 0, 'launching: ' || package, NULL)
FROM timed, device
WHERE NOT EXISTS (
  SELECT 1 FROM activities
  WHERE is_completed AND package = timed.package AND timed.ts BETWEEN activities.ts AND activities.end_ts
)
UNION ALL
-- A launch that the trace ends in, or whose completion was lost, before it names its app.
SELECT ts, nullif(dur, -1), NULL, NULL, ts, NULL, iif(dur = -1, 'launchingActivity', NULL)
FROM activities
WHERE NOT is_completed AND dur = -1
  AND NOT EXISTS (SELECT 1 FROM timed WHERE timed.ts BETWEEN activities.ts AND activities.end_ts)
UNION ALL
-- Before API 29 a hot start has no launch slice.
SELECT resume.ts, NULL, str_split(th_processes.name, ':', 0), 'hot', resume.ts, resume.ts, NULL
FROM device, th_milestones AS resume
JOIN th_processes USING (upid)
WHERE api < 29 AND kind = 'activityResume' AND is_on_usual_thread
  AND NOT EXISTS (SELECT 1 FROM timed WHERE resume.ts >= timed.ts AND (timed.dur < 0 OR resume.ts <= timed.ts + timed.dur));

-- `horizon_ts` is where the app's next launch begins: later frames and reports are not this one's.
CREATE PERFETTO TABLE _th_numbered_launches AS
SELECT row_number() OVER (ORDER BY ts, package) AS launch_id, *,
  coalesce((
    SELECT min(ts) FROM _th_launch_spans
    WHERE package = span.package AND ts > span.ts + coalesce(span.dur, 0)
  ), trace_end() + 1) AS horizon_ts
FROM _th_launch_spans AS span
ORDER BY launch_id;

-- The processes that count as the launched app: by name, or else a nameless one that resumes an activity.
CREATE PERFETTO TABLE th_launch_processes(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  upid JOINID(process.id)                  -- The process.
) AS
WITH by_name AS MATERIALIZED (
  SELECT launch_id, upid FROM _th_numbered_launches JOIN th_processes ON th_is_app!(th_processes.name, package)
)
SELECT launch_id, upid FROM by_name
UNION
SELECT launch_id, upid
FROM _th_numbered_launches AS launch
CROSS JOIN th_milestones AS resume
CROSS JOIN th_processes USING (upid)
WHERE launch_id NOT IN (SELECT launch_id FROM by_name)
  AND kind = 'activityResume' AND NOT is_named AND resume.ts BETWEEN launch.ts AND launch.ts + launch.dur;

CREATE PERFETTO TABLE _th_launch_milestones AS
SELECT launch_id, mark.*
FROM _th_numbered_launches AS launch
CROSS JOIN th_launch_processes USING (launch_id)
CROSS JOIN th_milestones AS mark USING (upid)
WHERE is_on_usual_thread AND mark.ts + mark.dur > launch.ts AND mark.ts < horizon_ts
ORDER BY launch_id, mark.ts, mark.depth;

CREATE PERFETTO MACRO _th_first_milestone(wanted Expr, test Expr) RETURNS Expr AS (
  SELECT slice_id FROM _th_launch_milestones AS mark
  WHERE mark.launch_id = launch.launch_id AND mark.kind = $wanted AND $test
  ORDER BY mark.ts LIMIT 1
);

-- Every launch of an app.
CREATE PERFETTO TABLE th_launches(
  launch_id LONG,                -- The launch's number, from 1 in order of time.
  package STRING,                -- The app, if the trace names it.
  ts TIMESTAMP,                  -- When it began.
  dur DURATION,                  -- How long it took by the platform's markers, or null if it never ended.
  startup_type STRING,           -- cold, warm or hot.
  platform_type STRING,          -- The type that the platform's markers give, if they give one.
  observed_type STRING,          -- The type that the app's lifecycle slices show.
  main_utid JOINID(thread.id),   -- The app's main thread.
  clock_ts TIMESTAMP,            -- Where Macrobenchmark starts its clock.
  draw_id JOINID(slice.id),      -- The draw of the first frame.
  display_ts TIMESTAMP,          -- Where that ends, which is initial display.
  full_draw_id JOINID(slice.id), -- The draw that follows reportFullyDrawn().
  fully_drawn_ts TIMESTAMP,      -- Where that ends, which is full display.
  unfinished_marker STRING,      -- The name of the launch's slice, if that never ends.
  is_redirected BOOL,            -- Whether it went through a second activity.
  overlaps_launch_id LONG,       -- The first other launch that ran at the same time.
  ttid_missing STRING,           -- Why there is no time to initial display, and what to record.
  ttfd_missing STRING            -- Why there is no time to full display, and what to record.
) AS
WITH
  with_frames AS MATERIALIZED (
    SELECT launch.*, frame.ts AS frame_ts, frame.track_id AS frame_track_id, report.ts AS report_ts,
      (SELECT ts FROM slice WHERE id = _th_first_milestone!('ui_frame', mark.ts + mark.dur > report.ts)) AS full_frame_ts
    FROM _th_numbered_launches AS launch
    LEFT JOIN slice AS frame ON frame.id = _th_first_milestone!('ui_frame', mark.ts > marker_ts)
    LEFT JOIN slice AS report ON report.id = _th_first_milestone!('fully_drawn', mark.ts >= launch.ts)
  ),
  with_draws AS MATERIALIZED (
    SELECT launch.*,
      draw.id AS draw_id, draw.ts + draw.dur AS display_ts, full_draw.id AS full_draw_id, full_draw.ts + full_draw.dur AS fully_drawn_ts,
      coalesce(launch.ts + launch.dur, draw.ts + draw.dur, horizon_ts) AS end_ts
    FROM with_frames AS launch
    LEFT JOIN slice AS draw ON draw.id = _th_first_milestone!('draw', mark.ts > frame_ts)
    LEFT JOIN slice AS full_draw ON full_draw.id = _th_first_milestone!('draw', mark.ts > max(full_frame_ts, frame_ts))
  ),
  steps AS MATERIALIZED (
    SELECT launch_id,
      CASE
        WHEN max(kind = 'bindApplication' AND mark.upid = (
          SELECT upid FROM _th_launch_milestones WHERE launch_id = launch.launch_id AND kind IN ('activityResume', 'activityStart') AND ts < end_ts
        )) THEN 'cold'
        WHEN max(kind = 'activityStart') THEN 'warm'
        WHEN max(kind = 'activityResume') THEN 'hot'
        ELSE 'cold'
      END AS observed_type,
      coalesce(max(iif(kind = 'bindApplication', NULL, utid)), max(utid)) AS utid
    FROM with_draws AS launch JOIN _th_launch_milestones AS mark USING (launch_id)
    WHERE kind IN ('bindApplication', 'activityStart', 'activityResume') AND mark.ts < end_ts
    GROUP BY launch_id
  )
SELECT
  launch_id,
  package,
  ts,
  coalesce(dur, iif(unfinished_marker IS NULL, display_ts - ts, NULL)) AS dur,
  -- The platform calls a launch warm when the process was forked a moment before it.
  iif(observed_type = 'cold', 'cold', coalesce(platform_type, observed_type)) AS startup_type,
  platform_type,
  observed_type,
  coalesce(
    (SELECT utid FROM thread_track WHERE id = frame_track_id),
    steps.utid,
    (SELECT main_utid FROM th_launch_processes AS own JOIN th_processes USING (upid) WHERE own.launch_id = launch.launch_id ORDER BY length(name), upid DESC)
  ) AS main_utid,
  clock_ts,
  draw_id,
  iif(clock_ts IS NULL, NULL, display_ts) AS display_ts,
  full_draw_id,
  iif(clock_ts IS NULL, NULL, fully_drawn_ts) AS fully_drawn_ts,
  unfinished_marker,
  -- A second intent inside the launch, which began no launch of its own.
  (
    SELECT count() > 0 FROM _th_launch_markers AS intent
    WHERE kind = 'intent' AND intent.ts > marker_ts AND intent.ts < end_ts AND launch.dur IS NOT NULL
      AND intent.ts > (SELECT min(ts) FROM _th_launch_markers WHERE kind = 'intent' AND ts >= launch.ts)
      AND NOT EXISTS (SELECT 1 FROM _th_numbered_launches WHERE clock_ts = intent.ts OR ts = intent.ts)
  ) AS is_redirected,
  (
    SELECT min(other.launch_id) FROM _th_numbered_launches AS other
    WHERE other.launch_id != launch.launch_id AND other.ts < launch.ts + launch.dur AND other.ts + other.dur > launch.ts
  ) AS overlaps_launch_id,
  CASE
    WHEN clock_ts IS NULL AND unfinished_marker IS NOT NULL THEN
      'The "' || unfinished_marker || '" slice never ends. Record for longer, with the atrace categories am and wm and a larger ftrace buffer_size_kb.'
    WHEN clock_ts IS NULL THEN
      'No MetricsLogger:launchObserverNotifyIntentStarted slice precedes the launch. Start recording earlier, with the atrace categories am and wm.'
    WHEN frame_ts IS NULL THEN
      'No Choreographer#doFrame slice of the app follows the launch. Record the atrace categories view and gfx, with the app in atrace_apps.'
    WHEN display_ts IS NULL THEN
      'No DrawFrame slice on the RenderThread follows the first frame. Record the atrace category gfx, and keep hardware acceleration on.'
  END AS ttid_missing,
  CASE
    WHEN report_ts IS NULL THEN
      'The trace has no "reportFullyDrawn() for" slice. Call Activity.reportFullyDrawn() once the content is ready, and record the atrace category am until then.'
    WHEN fully_drawn_ts IS NULL THEN
      'No frame was drawn after reportFullyDrawn(). Call it before the frame that shows the content, and record a moment longer.'
  END AS ttfd_missing
FROM with_draws AS launch
LEFT JOIN steps USING (launch_id)
ORDER BY launch_id;

-- Every app launch, with Macrobenchmark's times to initial and full display. See docs/reference/metrics.md.
INCLUDE PERFETTO MODULE tracehound.launch_spans;

-- The processes that have the launched app's name, or else a nameless one that resumes an activity.
CREATE PERFETTO TABLE _th_launch_namesakes AS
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

-- The processes that count as the launched app. Another user's copy of it has the same name, and does not.
CREATE PERFETTO TABLE th_launch_processes(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  upid JOINID(process.id),                 -- The process.
  is_host BOOL                             -- Whether it runs the launch's activity, as far as the trace shows.
) AS
WITH
  steps AS (
    SELECT launch_id, upid, th_processes.name,
      count(iif(kind = 'bindApplication', NULL, kind)) > 0 AS has_activity, count(iif(kind = 'bindApplication', kind, NULL)) > 0 AS is_new
    FROM _th_numbered_launches AS launch
    CROSS JOIN _th_launch_namesakes USING (launch_id)
    CROSS JOIN th_processes USING (upid)
    LEFT JOIN (SELECT upid AS step_upid, kind, ts, dur FROM th_milestones WHERE kind IN ('bindApplication', 'activityStart', 'activityResume')) AS step
      ON step_upid = upid AND step.ts + step.dur > launch.ts AND step.ts < coalesce(launch.ts + launch.dur, horizon_ts)
    GROUP BY launch_id, upid
  ),
  ranked AS (
    SELECT launch_id, upid, has_activity = max(has_activity) OVER (PARTITION BY launch_id) AS is_host,
      rank() OVER (PARTITION BY launch_id, name ORDER BY has_activity DESC, is_new DESC) AS rank
    FROM steps
  )
SELECT launch_id, upid, is_host FROM ranked WHERE rank = 1 ORDER BY launch_id, upid;

CREATE PERFETTO TABLE _th_launch_milestones AS
SELECT launch_id, is_host, mark.*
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

CREATE PERFETTO MACRO _th_upid_of(milestone ColumnName) RETURNS Expr AS (
  (SELECT upid FROM thread_track CROSS JOIN thread USING (utid) WHERE thread_track.id = $milestone.track_id)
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
  ttfd_missing STRING,           -- Why there is no time to full display, and what to record.
  marker_id JOINID(slice.id),    -- The slice that marks it.
  handover_ts TIMESTAMP,         -- When its activity, once drawn, started another by itself, as a splash screen does.
  handover_end_ts TIMESTAMP      -- When the system saw that one drawn.
) AS
WITH
  -- An activity has no window until it resumes, so a frame that is over by then shows something else.
  with_resume AS MATERIALIZED (
    SELECT launch.*, coalesce((
      SELECT ts FROM slice WHERE id = _th_first_milestone!('activityResume', is_host AND mark.ts < launch.ts + launch.dur)
    ), launch.ts) AS resume_ts
    FROM _th_numbered_launches AS launch
  ),
  with_frames AS MATERIALIZED (
    SELECT launch.*, frame.ts AS frame_ts, frame.track_id AS frame_track_id, _th_upid_of!(frame) AS frame_upid,
      report.ts AS report_ts, _th_upid_of!(report) AS report_upid,
      (SELECT ts FROM slice WHERE id = _th_first_milestone!('ui_frame', mark.ts + mark.dur > report.ts AND mark.upid = _th_upid_of!(report))) AS full_frame_ts
    FROM with_resume AS launch
    LEFT JOIN slice AS frame ON frame.id = _th_first_milestone!('ui_frame', is_host AND mark.ts > marker_ts AND mark.ts + mark.dur > resume_ts)
    LEFT JOIN slice AS report ON report.id = _th_first_milestone!('fully_drawn', mark.ts >= launch.ts)
  ),
  with_draws AS MATERIALIZED (
    SELECT launch.*,
      draw.id AS draw_id, draw.ts + draw.dur AS display_ts, full_draw.id AS full_draw_id, full_draw.ts + full_draw.dur AS fully_drawn_ts,
      coalesce(launch.ts + launch.dur, draw.ts + draw.dur, horizon_ts) AS end_ts
    FROM with_frames AS launch
    LEFT JOIN slice AS draw ON draw.id = _th_first_milestone!('draw', mark.ts > frame_ts AND mark.upid = frame_upid)
    LEFT JOIN slice AS full_draw ON full_draw.id = _th_first_milestone!('draw', mark.ts > max(full_frame_ts, frame_ts) AND mark.upid = report_upid)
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
    WHEN report_ts IS NULL AND EXISTS (
      SELECT 1 FROM _th_launch_namesakes AS app CROSS JOIN th_milestones USING (upid) WHERE app.launch_id = launch.launch_id AND kind = 'fully_drawn'
    ) THEN
      'The app calls reportFullyDrawn() in this trace, but not on this launch''s main thread before its next launch. Call it in every launch, once the content is ready.'
    WHEN report_ts IS NULL THEN
      'The trace has no "reportFullyDrawn() for" slice. Call Activity.reportFullyDrawn() once the content is ready, and record the atrace category am until then.'
    WHEN fully_drawn_ts IS NULL THEN
      'No frame was drawn after reportFullyDrawn(). Call it before the frame that shows the content, and record a moment longer.'
  END AS ttfd_missing,
  marker_id,
  (SELECT ts FROM _th_handovers WHERE previous_id = launch.marker_id) AS handover_ts,
  (SELECT end_ts FROM _th_handovers WHERE previous_id = launch.marker_id) AS handover_end_ts
FROM with_draws AS launch
LEFT JOIN steps USING (launch_id)
ORDER BY launch_id;

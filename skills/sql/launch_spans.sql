-- Where each launch begins and ends, by the platform's own markers. The standard library's android_startups drops
-- redirected and unfinished launches, and its display times need FrameTimeline.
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
    SELECT span.id, span.ts, span.dur,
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
  activities.id AS marker_id,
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
WHERE is_completed
UNION ALL
SELECT
  id,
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
SELECT id, ts, nullif(dur, -1), NULL, NULL, ts, NULL, iif(dur = -1, 'launchingActivity', NULL)
FROM activities
WHERE NOT is_completed AND dur = -1
  AND NOT EXISTS (SELECT 1 FROM timed WHERE timed.ts BETWEEN activities.ts AND activities.end_ts)
UNION ALL
-- Before API 29 a hot start has no launch slice.
SELECT slice_id, resume.ts, NULL, str_split(th_processes.name, ':', 0), 'hot', resume.ts, resume.ts, NULL
FROM device, th_milestones AS resume
JOIN th_processes USING (upid)
WHERE api < 29 AND kind = 'activityResume' AND is_on_usual_thread
  AND NOT EXISTS (SELECT 1 FROM timed WHERE resume.ts >= timed.ts AND (timed.dur < 0 OR resume.ts <= timed.ts + timed.dur));

-- The process that asked the system to start an activity, where binder calls were recorded.
CREATE PERFETTO FUNCTION _th_intent_sender(intent_id LONG) RETURNS STRING AS
SELECT th_processes.name
FROM ancestor_slice($intent_id) AS reply
CROSS JOIN flow ON slice_in = reply.id
CROSS JOIN slice AS call ON call.id = slice_out
CROSS JOIN thread_track ON thread_track.id = call.track_id
CROSS JOIN thread USING (utid)
CROSS JOIN th_processes USING (upid)
WHERE reply.name = 'binder reply'
LIMIT 1;

CREATE PERFETTO MACRO _th_app_traced(test Expr, from_ts Expr, to_ts Expr) RETURNS Expr AS (
  EXISTS (
    SELECT 1 FROM slice
    CROSS JOIN thread_track ON thread_track.id = slice.track_id
    CROSS JOIN thread USING (utid)
    CROSS JOIN th_processes USING (upid)
    WHERE slice.ts >= $from_ts AND slice.ts < $to_ts AND $test AND th_is_app!(th_processes.name, span.package)
  )
);

-- The platform marks a launch of its own when a splash activity, once drawn, starts the next one. To the user and to
-- Macrobenchmark that is still the first launch: the app stayed in front, untouched, and was not yet fully drawn.
CREATE PERFETTO TABLE _th_handovers AS
WITH
  neighbours AS (
    SELECT *, lag(package) OVER in_order AS previous_package, lag(marker_id) OVER in_order AS previous_id,
      lag(ts) OVER in_order AS previous_ts, lag(ts + dur) OVER in_order AS previous_end
    FROM _th_launch_spans WINDOW in_order AS (ORDER BY ts, package)
  ),
  unprompted AS MATERIALIZED (
    SELECT *, _th_intent_sender((SELECT id FROM _th_launch_markers WHERE kind = 'intent' AND ts = span.clock_ts)) AS sender
    FROM neighbours AS span
    WHERE CASE WHEN package = previous_package AND ts >= previous_end THEN
      _th_app_traced!(slice.name = 'activityStart', span.ts, span.ts + span.dur)
      AND NOT _th_app_traced!(slice.name GLOB 'deliverInputEvent*', previous_end, span.ts)
      AND NOT _th_app_traced!(slice.name IN ('activityPause', 'activityStop'), previous_end, span.ts)
      AND NOT _th_app_traced!(slice.name GLOB 'reportFullyDrawn() for *', previous_ts, span.ts)
    END
  ),
  signs AS (
    SELECT *, ts - previous_end <= 5e9 AS is_soon,
      _th_app_traced!(slice.name GLOB 'reportFullyDrawn() for *', span.ts, trace_end() + 1) AS reports_later,
      platform_type IS 'cold' OR _th_app_traced!(slice.name = 'bindApplication', previous_end, span.ts + span.dur) AS is_cold
    FROM unprompted AS span
  )
SELECT marker_id, previous_id, ts, ts + dur AS end_ts
FROM signs
WHERE iif(sender IS NULL, is_soon AND reports_later AND NOT is_cold, th_is_app!(sender, package) AND (is_soon OR reports_later));

-- `horizon_ts` is where the app's next launch begins: later frames and reports are not this one's.
CREATE PERFETTO TABLE _th_numbered_launches AS
WITH launches AS MATERIALIZED (
  SELECT * FROM _th_launch_spans WHERE platform_type IS NOT 'same-process' AND marker_id NOT IN (SELECT marker_id FROM _th_handovers)
)
SELECT row_number() OVER (ORDER BY ts, package) AS launch_id, *,
  coalesce((
    SELECT min(ts) FROM launches
    WHERE package = span.package AND ts > span.ts + coalesce(span.dur, 0)
  ), trace_end() + 1) AS horizon_ts
FROM launches AS span
ORDER BY launch_id;

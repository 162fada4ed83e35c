-- Each time that an activity comes to the front, from its lifecycle slices.
INCLUDE PERFETTO MODULE tracehound.explain;
INCLUDE PERFETTO MODULE tracehound.gestures;

CREATE PERFETTO TABLE _th_lifecycle AS
SELECT slice.id, upid, utid, ts, dur, str_split(slice.name, ':', 0) AS step, str_split(slice.name, ':', 1) AS activity
FROM (
  SELECT id FROM slice WHERE name IN ('activityPause', 'activityStart', 'activityRestart', 'activityResume')
  UNION ALL
  SELECT id FROM slice WHERE name GLOB 'performPause:*'
  UNION ALL
  SELECT id FROM slice WHERE name GLOB 'performResume:*'
) AS found
CROSS JOIN slice ON slice.id = found.id
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
WHERE dur > 0 AND is_main_thread
ORDER BY ts;

-- Each time that an activity comes to the front. A step belongs to the change if it ended within a second of the next.
CREATE PERFETTO TABLE th_screen_changes(
  id JOINID(slice.id),     -- The activityResume slice.
  upid JOINID(process.id), -- The process.
  utid JOINID(thread.id),  -- The main thread.
  kind STRING,             -- open, return, or app_entry if nothing paused in the same process, so that the user came from another app.
  from_screen STRING,      -- The activity that paused.
  to_screen STRING,        -- The activity that resumed.
  ts TIMESTAMP,            -- The earliest step: the tap, the old activity's pause, or the new one's start.
  end_ts TIMESTAMP,        -- When the activity had resumed.
  is_from_tap BOOL,        -- Whether it begins with a tap or a key.
  pause_dur DURATION,      -- How long the old activity took to pause.
  create_dur DURATION,     -- How long the new one took to start, if it was created.
  resume_dur DURATION      -- How long it took to resume.
) AS
WITH
  resumes AS MATERIALIZED (
    SELECT *, coalesce(lag(ts + dur) OVER (PARTITION BY utid ORDER BY ts), 0) AS previous_end FROM _th_lifecycle WHERE step = 'activityResume'
  ),
  started AS MATERIALIZED (
    SELECT resumes.*, coalesce(created.ts, resumes.ts) AS first_ts, iif(created.step = 'activityStart', created.dur, NULL) AS create_dur
    FROM resumes LEFT JOIN _th_lifecycle AS created ON created.id = (
      SELECT min(id) FROM _th_lifecycle
      WHERE utid = resumes.utid AND step IN ('activityStart', 'activityRestart') AND ts BETWEEN previous_end AND resumes.ts AND ts + dur > resumes.ts - 1e9
    )
  ),
  paused AS MATERIALIZED (
    SELECT started.*, pause.ts AS pause_ts, pause.dur AS pause_dur
    FROM started LEFT JOIN _th_lifecycle AS pause ON pause.id = (
      SELECT max(id) FROM _th_lifecycle
      WHERE utid = started.utid AND step = 'activityPause' AND ts BETWEEN previous_end AND first_ts AND ts + dur > first_ts - 1e9
    )
  ),
  tapped AS (
    SELECT *, (
      SELECT max(coalesce(event_ts, event.ts))
      FROM th_gestures AS gesture CROSS JOIN th_input_events AS event ON event.id = last_event_id
      WHERE gesture.upid = paused.upid AND kind IN ('tap', 'key') AND event.ts BETWEEN previous_end AND pause_ts AND gesture.end_ts > pause_ts - 1e9
    ) AS tap_ts
    FROM paused
  )
SELECT id, upid, utid,
  CASE WHEN pause_ts IS NULL THEN 'app_entry' WHEN create_dur IS NULL THEN 'return' ELSE 'open' END AS kind,
  (SELECT activity FROM _th_lifecycle WHERE step = 'performPause' AND utid = tapped.utid AND ts BETWEEN pause_ts AND pause_ts + pause_dur) AS from_screen,
  (SELECT activity FROM _th_lifecycle WHERE step = 'performResume' AND utid = tapped.utid AND ts BETWEEN tapped.ts AND tapped.ts + tapped.dur) AS to_screen,
  coalesce(tap_ts, pause_ts, first_ts) AS ts, ts + dur AS end_ts, tap_ts IS NOT NULL AS is_from_tap, pause_dur, create_dur, dur AS resume_dur
FROM tapped
ORDER BY id;

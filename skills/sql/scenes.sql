-- What the user and the device did, as spans of time. See docs/topics/scenes.md.
INCLUDE PERFETTO MODULE android.screen_state;
INCLUDE PERFETTO MODULE tracehound.anrs;
INCLUDE PERFETTO MODULE tracehound.flutter;
INCLUDE PERFETTO MODULE tracehound.launches;
INCLUDE PERFETTO MODULE tracehound.screens;
INCLUDE PERFETTO MODULE tracehound.taps;

-- The frames that each app showed. A run of them ends at a pause of 100 ms.
CREATE PERFETTO TABLE _th_shown AS
SELECT row_number() OVER (ORDER BY upid, ts) AS id, *, sum(begins_run) OVER (ORDER BY upid, ts) AS run_id
FROM (
  SELECT *, coalesce(ts - lag(end_ts) OVER (PARTITION BY upid ORDER BY ts) > 100e6, 1) AS begins_run
  FROM (
    SELECT upid, ts, ts + coalesce(dur, 0) AS end_ts, is_janky, coalesce(blame IN ('app', 'dropped'), 0) AS is_late, 0 AS is_flutter
    FROM th_app_frames WHERE upid NOT IN (SELECT upid FROM th_flutter_apps)
    UNION ALL
    SELECT upid, ts, ts + dur, dur > budget, dur > budget, 1 FROM th_flutter_frames WHERE stage = 'raster'
  )
)
ORDER BY id;

CREATE PERFETTO TABLE _th_shown_runs AS
SELECT run_id AS id, upid, min(ts) AS ts, max(end_ts) - min(ts) + 1 AS dur, count() AS frames FROM _th_shown GROUP BY run_id ORDER BY id;

-- Where a list laid out or prefetched items, which it does only while it moves.
CREATE PERFETTO TABLE _th_list_work AS
SELECT slice.id, upid, ts, 1 AS dur
FROM (
  SELECT id FROM slice WHERE name GLOB 'compose:lazy*:prefetch*'
  UNION ALL
  SELECT id FROM slice WHERE name IN ('RV Scroll', 'RV Prefetch')
) AS found
CROSS JOIN slice ON slice.id = found.id
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
WHERE upid IS NOT NULL
ORDER BY slice.id;

-- A flick has as few events as a tap. It is told apart by a move among them, and by the list that it sets going.
CREATE PERFETTO TABLE _th_drags AS
WITH
  gestures AS MATERIALIZED (SELECT *, lead(ts) OVER (PARTITION BY upid ORDER BY ts) AS next_ts FROM th_gestures),
  wakes AS (
    SELECT id, upid, ts, min(end_ts + 300000000, coalesce(next_ts, trace_end())) - ts + 1 AS dur FROM gestures
    WHERE kind = 'tap' AND id IN (SELECT gesture_id FROM th_input_events GROUP BY gesture_id HAVING count() >= 3)
  )
SELECT * FROM gestures WHERE kind = 'drag' OR id IN (SELECT id_0 FROM _interval_intersect!((wakes, _th_list_work), (upid)))
ORDER BY id;

-- A drag is a scroll, and the frames that run on after it are its fling. Where input was not recorded, a run of
-- frames is a scroll if a list moved during it.
CREATE PERFETTO TABLE _th_scrolls AS
WITH
  flings AS (
    SELECT drag.upid, drag.end_ts AS ts, min(max(run.ts + run.dur - 1), coalesce(next_ts, trace_end())) AS end_ts, is_inferred
    FROM _interval_intersect!(((SELECT id, upid, end_ts AS ts, 50000000 AS dur FROM _th_drags), _th_shown_runs), (upid))
    CROSS JOIN _th_drags AS drag ON drag.id = id_0
    CROSS JOIN _th_shown_runs AS run ON run.id = id_1
    GROUP BY id_0
  ),
  spans AS (
    SELECT 'scroll' AS type, upid, ts, end_ts, iif(is_inferred, 0.7, 0.9) AS confidence, 'The app handled a drag.' AS reason FROM _th_drags
    UNION ALL
    SELECT 'inertial_scroll', upid, ts, end_ts, iif(is_inferred, 0.6, 0.8), 'Frames ran on after the finger left.' FROM flings WHERE end_ts - ts >= 100e6
    UNION ALL
    SELECT 'scroll', upid, ts, ts + dur - 1, 0.6, 'A list moved during a run of frames. Input was not recorded.'
    FROM _th_shown_runs
    WHERE frames >= 10 AND upid NOT IN (SELECT upid FROM th_gestures) AND id IN (SELECT id_1 FROM _interval_intersect!((_th_list_work, _th_shown_runs), (upid)))
  )
SELECT row_number() OVER (ORDER BY ts) AS id, * FROM spans ORDER BY id;

CREATE PERFETTO TABLE _th_frame_spans AS
WITH late AS (
  SELECT *, sum(begins) OVER (ORDER BY id) AS cluster
  FROM (SELECT *, coalesce(ts - lag(end_ts) OVER (PARTITION BY upid ORDER BY id) > 500e6, 1) AS begins FROM _th_shown WHERE is_late)
)
SELECT * FROM _th_scrolls
UNION ALL
SELECT (SELECT count() FROM _th_scrolls) + cluster, 'jank_region', upid, min(ts), max(end_ts), 0.9, 'Three or more frames were late, each within half a second of the last.'
FROM late GROUP BY cluster HAVING count() >= 3
ORDER BY 1;

-- A drag that drew nothing moved nothing, unless the app's frames were not recorded.
CREATE PERFETTO TABLE _th_frame_scenes AS
SELECT span.*, frames, janky, coalesce(is_flutter, 0) AS is_flutter,
  CASE
    WHEN frames IS NULL THEN 'unknown'
    WHEN janky >= 5 AND janky > 0.15 * frames THEN 'bad'
    WHEN type = 'jank_region' OR janky >= 2 AND janky > 0.05 * frames THEN 'warning'
    ELSE 'good'
  END AS severity
FROM _th_frame_spans AS span
LEFT JOIN (
  SELECT id_0 AS id, count() AS frames, sum(is_janky) AS janky, max(is_flutter) AS is_flutter
  FROM _interval_intersect!(((SELECT id, upid, ts, end_ts - ts + 1 AS dur FROM _th_frame_spans), (SELECT id, upid, ts, 1 AS dur FROM _th_shown)), (upid))
  CROSS JOIN _th_shown ON _th_shown.id = id_1
  GROUP BY id_0
) USING (id)
WHERE frames > 0 OR upid NOT IN (SELECT upid FROM _th_shown_runs);

-- What the system names itself: Android's interaction monitor writes J<NAME> for the length of an animation.
CREATE PERFETTO TABLE _th_named_scenes AS
WITH
  patterns(type, pattern) AS (VALUES
    ('screen_unlock', 'J<LOCKSCREEN_UNLOCK_ANIMATION*'), ('screen_unlock', 'keyguardGoingAway'),
    ('home_key', 'J<LAUNCHER_APP_CLOSE_TO_HOME*'), ('recents_key', 'J<LAUNCHER_APP_SWIPE_TO_RECENTS*'),
    ('back_key', 'J<PREDICTIVE_BACK*'), ('app_switch', 'J<LAUNCHER_QUICK_SWITCH*'),
    ('notification', 'J<SHADE_*'), ('notification', 'J<NOTIFICATION_*'),
    ('split_screen', 'J<SPLIT_SCREEN_*'), ('pip', 'J<PIP_TRANSITION*'), ('pip', 'J<LAUNCHER_APP_CLOSE_TO_PIP*'),
    ('ime_show', 'J<IME_INSETS_SHOW_ANIMATION*'), ('ime_show', 'IMS.showSoftInput'),
    ('ime_hide', 'J<IME_INSETS_HIDE_ANIMATION*'), ('ime_hide', 'IMS.hideSoftInput'),
    ('window_transition', 'AppTransitionReady'), ('window_transition', 'playTransition: *')
  ),
  found AS MATERIALIZED (
    SELECT id FROM slice WHERE name GLOB 'J<*' UNION ALL SELECT id FROM slice WHERE name GLOB 'playTransition: *'
    UNION ALL SELECT id FROM slice WHERE name IN (SELECT pattern FROM patterns)
  ),
  signs AS (
    SELECT patterns.type, ts, ts + dur AS end_ts, slice.name, coalesce(thread.upid, process_track.upid) AS upid
    FROM found CROSS JOIN slice ON slice.id = found.id CROSS JOIN patterns ON slice.name GLOB pattern
    LEFT JOIN thread_track ON thread_track.id = slice.track_id LEFT JOIN thread USING (utid)
    LEFT JOIN process_track ON process_track.id = slice.track_id
    WHERE dur > 0 AND slice.name NOT GLOB '*>#*'
    UNION ALL
    SELECT CASE key_code WHEN 4 THEN 'back_key' WHEN 3 THEN 'home_key' ELSE 'recents_key' END, ts, ts, 'key code ' || key_code, NULL
    FROM __intrinsic_android_key_events WHERE key_code IN (3, 4, 187) AND action = 1
  )
-- Several signs of one deed, such as a key and the animation that it starts, make one scene.
SELECT type, min(ts) AS ts, max(end_ts) AS end_ts, min(name) AS name, min(upid) AS upid
FROM (
  SELECT *, sum(begins) OVER (PARTITION BY type ORDER BY ts) AS deed
  FROM (SELECT *, coalesce(ts - max(end_ts) OVER (PARTITION BY type ORDER BY ts ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) > 100e6, 1) AS begins FROM signs)
)
GROUP BY type, deed;

-- Two seconds or more with no frame, input, launch or ANR. Only a trace that records such things can show their absence.
CREATE PERFETTO TABLE _th_idle AS
WITH busy AS MATERIALIZED (
  SELECT ts, ts + dur - 1 AS end_ts FROM _th_shown_runs
  UNION ALL SELECT ts, end_ts FROM th_gestures
  UNION ALL SELECT ts, coalesce(ts + dur, trace_end()) FROM th_launches
  UNION ALL SELECT from_ts, ts FROM th_anrs
  UNION ALL SELECT ts, end_ts FROM _th_named_scenes
  UNION ALL SELECT ts, ts FROM slice WHERE name = 'queueBuffer'
)
SELECT * FROM (SELECT max(end_ts) OVER in_order AS ts, lead(ts) OVER in_order AS end_ts FROM busy WINDOW in_order AS (ORDER BY ts ROWS UNBOUNDED PRECEDING))
WHERE end_ts - ts >= 2e9 AND EXISTS (SELECT 1 FROM _th_shown_runs);

-- Every scene, in order of time.
CREATE PERFETTO TABLE th_scenes(
  scene_id STRING,   -- Its type and its number among those of that type.
  type STRING,       -- What happened, such as cold_start, scroll or tap.
  ts TIMESTAMP,      -- When it began.
  end_ts TIMESTAMP,  -- When it ended.
  process STRING,    -- The name of the app, if it is about one.
  severity STRING,   -- good, warning, bad or unknown.
  confidence DOUBLE, -- How direct the sign is. It is a rank and no probability.
  reason STRING,     -- The sign, in words.
  detail STRING,     -- The screen, slice, key or type of ANR that it is about.
  frames LONG,       -- How many frames it has, for a scroll or a run of jank.
  janky_frames LONG, -- How many of them were janky.
  is_flutter BOOL,   -- Whether those are Flutter's frames.
  conflict STRING    -- Where two signs disagree: invalid_timing, ambiguous_boundary or type_mismatch.
) AS
WITH
  entries AS (
    SELECT change.*, name LIKE '%launcher%' AS is_home, lag(name) OVER (ORDER BY ts) AS previous, name
    FROM th_screen_changes AS change JOIN th_processes USING (upid) WHERE kind = 'app_entry'
  ),
  changes AS (
    SELECT change.*, frame.ts + frame.dur AS shown_ts
    FROM th_screen_changes AS change LEFT JOIN th_frames AS frame ON frame.id = th_next_frame(change.upid, end_ts) AND frame.ts < end_ts + 2e9
    WHERE kind != 'app_entry'
  ),
  presses AS (
    SELECT tap.*, min(gesture.ts, tap.ts) AS down_ts
    FROM th_taps AS tap JOIN (
      SELECT gesture.upid, gesture.ts, event.ts AS delivered_ts FROM th_gestures AS gesture CROSS JOIN th_input_events AS event ON event.id = last_event_id
      WHERE gesture.id NOT IN (SELECT id FROM _th_drags)
    ) AS gesture USING (upid, delivered_ts)
  ),
  found(type, ts, end_ts, upid, process, severity, confidence, reason, detail, frames, janky_frames, is_flutter, conflict) AS (
    SELECT startup_type || '_start', ts, coalesce(ts + dur, trace_end()), NULL, package,
      CASE
        WHEN dur IS NULL THEN 'unknown'
        WHEN dur > CASE startup_type WHEN 'hot' THEN 1500e6 WHEN 'warm' THEN 2000e6 ELSE 5000e6 END THEN 'bad'
        WHEN dur > CASE startup_type WHEN 'hot' THEN 200e6 WHEN 'warm' THEN 500e6 ELSE 1000e6 END THEN 'warning'
        ELSE 'good'
      END,
      iif(dur IS NULL, 0.4, 0.95), 'The system marked a launch.', NULL, NULL, NULL, 0,
      CASE WHEN dur IS NULL THEN 'invalid_timing' WHEN overlaps_launch_id IS NOT NULL THEN 'ambiguous_boundary' WHEN platform_type != startup_type THEN 'type_mismatch' END
    FROM th_launches WHERE startup_type IS NOT NULL
    UNION ALL
    SELECT type, ts, end_ts, upid, NULL, severity, confidence, reason, NULL, frames, janky, is_flutter, NULL FROM _th_frame_scenes
    UNION ALL
    SELECT 'scroll_start', ts, ts, upid, NULL, 'unknown', confidence, reason, NULL, NULL, NULL, 0, NULL FROM _th_frame_scenes WHERE type = 'scroll'
    UNION ALL
    SELECT iif(kind = 'tap' AND ts - down_ts >= 400e6, 'long_press', 'tap'), down_ts, end_ts, upid, NULL,
      CASE WHEN end_ts - ts > 500e6 THEN 'bad' WHEN end_ts - ts > 100e6 THEN 'warning' WHEN frame_row IS NULL THEN 'unknown' ELSE 'good' END,
      iif(is_inferred, 0.6, 0.9), 'The app handled a press and its release.', iif(kind = 'key', 'key press', NULL), NULL, NULL, 0, NULL
    FROM presses
    UNION ALL
    SELECT 'navigation', ts, coalesce(shown_ts, end_ts), upid, NULL,
      CASE WHEN coalesce(shown_ts, end_ts) - ts > 1000e6 THEN 'bad' WHEN coalesce(shown_ts, end_ts) - ts > 400e6 THEN 'warning' WHEN shown_ts IS NULL THEN 'unknown' ELSE 'good' END,
      0.9, 'One activity paused and another resumed.', to_screen, NULL, NULL, 0, NULL
    FROM changes
    UNION ALL
    SELECT CASE WHEN is_home THEN 'home_screen' WHEN previous != name AND previous NOT LIKE '%launcher%' THEN 'app_switch' ELSE 'app_foreground' END,
      ts, end_ts, upid, NULL, 'unknown', 0.8, 'An activity resumed with none of its app pausing.', to_screen, NULL, NULL, 0, NULL
    FROM entries
    UNION ALL
    SELECT 'anr', min(from_ts, ts), ts, NULL, process, 'bad', 0.95, 'The system reported an ANR.', anr_type, NULL, NULL, 0, NULL FROM th_anrs
    UNION ALL
    SELECT type, ts, end_ts, upid, NULL, 'unknown', 0.8, 'The system named it.', name, NULL, NULL, 0, NULL FROM _th_named_scenes
    UNION ALL
    SELECT iif(simple_screen_state = 'doze', 'screen_sleep', 'screen_' || simple_screen_state), ts, ts + dur, NULL, NULL, 'unknown', 0.95,
      'The display reported its state.', NULL, NULL, NULL, 0, NULL
    FROM android_screen_state WHERE simple_screen_state != 'unknown'
    UNION ALL
    SELECT 'idle', ts, end_ts, NULL, NULL, 'unknown', 0.6, 'No frame, input or launch was recorded.', NULL, NULL, NULL, 0, NULL FROM _th_idle
  )
SELECT type || '-' || row_number() OVER (PARTITION BY type ORDER BY ts, upid, process, end_ts, detail) AS scene_id, type, ts, end_ts,
  coalesce(process, th_flutter_apps.name, th_processes.name) AS process, severity, confidence, reason, detail, found.frames, janky_frames, is_flutter, conflict
FROM found LEFT JOIN th_processes USING (upid) LEFT JOIN th_flutter_apps USING (upid)
ORDER BY ts, end_ts DESC, scene_id;

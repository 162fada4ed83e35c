-- The input events that apps handled, grouped into gestures. The standard library's android_input_events needs the
-- dispatcher's slices of the newest Android versions; these come from the app's side, which every version records.

-- The input events that apps handled.
CREATE PERFETTO TABLE th_input_events(
  id JOINID(slice.id),              -- The slice in which the app handled it.
  upid JOINID(process.id),          -- The process.
  utid JOINID(thread.id),           -- The thread.
  ts TIMESTAMP,                     -- When the app began to handle it.
  dur DURATION,                     -- How long that took.
  event_ts TIMESTAMP,               -- When the touch screen reported it, if that is known.
  phase STRING,                     -- DOWN, MOVE, UP and so on, where the platform names it.
  is_key BOOL,                      -- Whether it came from a key.
  gesture_id JOINID(th_gestures.id) -- The gesture that it is part of.
) AS
WITH
  found AS MATERIALIZED (
    SELECT slice.id, upid, utid, slice.ts, slice.dur, slice.name GLOB 'deliver*' AS is_platform,
      regexp_extract(parent.name, '^dispatchInputEvent [A-Za-z]+ (?:ACTION_)?([A-Z_]+)') AS phase,
      coalesce(parent.name GLOB '*KeyEvent*' OR slice.name GLOB '* src=0x101 *', 0) AS is_key,
      -- The event's time is on the monotonic clock, which stops while the device sleeps.
      to_monotonic(slice.ts) - CAST(regexp_extract(slice.name, 'eventTimeNano=([0-9]+)') AS INTEGER) AS age
    FROM (
      SELECT id FROM slice WHERE name GLOB 'deliverInputEvent*'
      UNION ALL
      SELECT id FROM slice WHERE name = 'AndroidOwner:onTouch'
    ) AS event
    CROSS JOIN slice ON slice.id = event.id
    CROSS JOIN thread_track ON thread_track.id = slice.track_id
    CROSS JOIN thread USING (utid)
    LEFT JOIN slice AS parent ON parent.id = slice.parent_id
    WHERE slice.dur > 0 AND upid IS NOT NULL
  ),
  -- Compose's slice lies inside the platform's, and stands in only where that was not recorded.
  events AS (
    SELECT *, iif(age BETWEEN 0 AND 60e9, ts - age, NULL) AS event_ts
    FROM found WHERE is_platform OR upid NOT IN (SELECT upid FROM found WHERE is_platform)
  ),
  -- With no phases, a pause of 200 ms separates two gestures.
  marked AS (
    SELECT *, coalesce(
      lag(id) OVER in_order IS NULL OR coalesce(phase = 'DOWN', coalesce(event_ts, ts) - lag(ts + dur) OVER in_order > 200e6), 1
    ) AS begins_gesture
    FROM events WINDOW in_order AS (PARTITION BY upid ORDER BY ts)
  )
SELECT id, upid, utid, ts, dur, event_ts, phase, is_key, sum(begins_gesture) OVER (ORDER BY upid, ts) AS gesture_id
FROM marked
ORDER BY id;

-- Input events grouped into gestures. A trace has no coordinates, so a tap is a gesture with at most three moves: a finger
-- rarely stays quite still.
CREATE PERFETTO TABLE th_gestures(
  id ID,                                    -- The gesture.
  upid JOINID(process.id),                  -- The process.
  last_event_id JOINID(th_input_events.id), -- Its last event.
  ts TIMESTAMP,                             -- When the app began to handle its first event.
  end_ts TIMESTAMP,                         -- When it had handled the last.
  is_inferred BOOL,                         -- Whether the events have no phases, so that pauses were taken for its bounds.
  kind STRING                               -- tap, key or drag, or null if it is none of them.
) AS
SELECT gesture_id AS id, upid, last.id AS last_event_id, first_ts AS ts, last.ts + last.dur AS end_ts, phase IS NULL AS is_inferred,
  CASE
    WHEN events > 5 AND NOT is_key THEN 'drag'
    WHEN coalesce(phase = 'UP', events > 1) THEN iif(is_key, 'key', 'tap')
  END AS kind
FROM (SELECT min(ts) AS first_ts, max(id) AS last_id, count() AS events FROM th_input_events GROUP BY gesture_id)
CROSS JOIN th_input_events AS last ON last.id = last_id
ORDER BY gesture_id;

-- The input events that apps handled, grouped into gestures. The standard library's android_input_events needs the
-- dispatcher's slices of the newest Android versions; these come from the app's side, which every version records.

-- `phase` is DOWN, MOVE, UP and so on, where the platform names it. `event_ts` is when the touch screen reported it.
CREATE PERFETTO TABLE th_input_events AS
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

-- A trace has no coordinates, so a tap is a gesture with at most three moves: a finger rarely stays quite still.
CREATE PERFETTO TABLE th_gestures AS
SELECT gesture_id AS id, upid, last.id AS last_event_id, first_ts AS ts, last.ts + last.dur AS end_ts, phase IS NULL AS is_inferred,
  CASE
    WHEN events > 5 AND NOT is_key THEN 'drag'
    WHEN coalesce(phase = 'UP', events > 1) THEN iif(is_key, 'key', 'tap')
  END AS kind
FROM (SELECT min(ts) AS first_ts, max(id) AS last_id, count() AS events FROM th_input_events GROUP BY gesture_id)
CROSS JOIN th_input_events AS last ON last.id = last_id
ORDER BY gesture_id;

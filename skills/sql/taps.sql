-- Each tap or key press, from the release to the end of the frame that answers it.
INCLUDE PERFETTO MODULE tracehound.explain;
INCLUDE PERFETTO MODULE tracehound.gestures;

CREATE PERFETTO TABLE _th_releases AS
SELECT row_number() OVER (ORDER BY event.ts) AS id, event.upid, utid, kind, is_inferred, coalesce(event_ts, event.ts) AS ts, event_ts,
  event.ts AS delivered_ts, event.ts + event.dur AS end_ts,
  (SELECT id FROM th_frames WHERE id = th_next_frame(event.upid, event.ts) AND ts < event.ts + event.dur + 10e9) AS frame_row
FROM th_gestures CROSS JOIN th_input_events AS event ON event.id = last_event_id
WHERE kind IN ('tap', 'key')
ORDER BY 1;

CREATE PERFETTO TABLE _th_release_segments AS SELECT * FROM th_path_to_frame!(_th_releases) ORDER BY group_id, ts;

-- Each tap or key press. A tap on nothing draws nothing: if the thread had 100 ms with nothing to do, the next frame is
-- not the tap's answer.
CREATE PERFETTO TABLE th_taps(
  id ID,                          -- The tap's number, from 1 in order of time.
  upid JOINID(process.id),        -- The process.
  utid JOINID(thread.id),         -- The thread that handled it.
  kind STRING,                    -- tap or key.
  is_inferred BOOL,               -- Whether its events have no phases, as in th_gestures.
  ts TIMESTAMP,                   -- When the finger left, or failing that when the app got the release.
  event_ts TIMESTAMP,             -- When the touch screen reported the release, if that is known.
  delivered_ts TIMESTAMP,         -- When the app began to handle it.
  handled_ts TIMESTAMP,           -- When it had handled it.
  next_frame_end TIMESTAMP,       -- When the app's next frame ended, whether or not that answers it.
  frame_row JOINID(th_frames.id), -- The frame that answers it, if one does.
  end_ts TIMESTAMP                -- When it was both handled and answered.
) AS
SELECT id, upid, utid, kind, is_inferred, ts, event_ts, delivered_ts, handled_ts, next_frame_end,
  iif(quiet_dur < 100e6, frame_row, NULL) AS frame_row,
  iif(quiet_dur < 100e6 AND frame_row IS NOT NULL, max(next_frame_end, handled_ts), handled_ts) AS end_ts
FROM (
  SELECT tap.*, tap.end_ts AS handled_ts, frame.ts + frame.dur AS next_frame_end, (
    SELECT total(min(ts + dur, frame.ts) - max(ts, tap.end_ts)) FROM _th_release_segments
    WHERE group_id = tap.id AND cause IN ('idle', 'unknown') AND ts < frame.ts AND ts + dur > tap.end_ts
  ) AS quiet_dur
  FROM _th_releases AS tap LEFT JOIN th_frames AS frame ON frame.id = frame_row
)
ORDER BY id;

-- Where the time of each tap went, with a row for each cause.
CREATE PERFETTO TABLE th_tap_parts(
  group_id JOINID(th_taps.id), -- The tap.
  cause STRING,                -- A cause of th_causes.
  part STRING,                 -- The cause in words.
  dur_ms DOUBLE,               -- The time that went to it.
  is_explained BOOL,           -- Whether it explains anything, as idle and unrecorded time do not.
  advice STRING,               -- What to do about it.
  share_pct DOUBLE,            -- Its share of the tap's time.
  rank LONG,                   -- 1 for the largest part that explains anything.
  thread STRING,               -- The name of the thread that had most of it.
  slice STRING,                -- The name of the slice that had most of it.
  waited_for STRING,           -- The process or thread that it waited for.
  finding STRING               -- The row in words.
) AS
WITH answered AS (
  SELECT group_id, segment.utid, min(segment.dur, end_ts - segment.ts) AS dur, slice_id, waker_utid, cause
  FROM _th_release_segments AS segment CROSS JOIN th_taps ON th_taps.id = group_id
  WHERE segment.ts < end_ts
)
SELECT * FROM th_explain!(answered) ORDER BY group_id, rank;

-- The composition of the app that the step `app` chose, and the windows in which it matters. List
-- fragments/chosen_frames.sql before it.
composing_processes AS MATERIALIZED (
  SELECT upid FROM th_processes WHERE th_is_app!(name, '${app.data[0].package}')
  UNION
  SELECT upid FROM th_launches JOIN th_launch_processes USING (launch_id) WHERE package = '${app.data[0].package}'
),
app_compositions AS (
  SELECT * FROM th_compositions WHERE +upid IN composing_processes AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
app_calls AS (
  SELECT * FROM th_composables WHERE +upid IN composing_processes AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
whole_trace AS (SELECT trace_start() AS ts, trace_dur() + 1 AS dur),
launch_windows AS MATERIALIZED (
  SELECT focus.ts, coalesce(fully_drawn_ts, end_ts) - focus.ts AS dur
  FROM th_launches JOIN th_launch_focus AS focus USING (launch_id)
  WHERE package LIKE '${app.data[0].package}' AND end_ts >= ${start_ts|end_ts} AND focus.ts <= ${end_ts|focus.ts}
),
-- Nearly every frame of a launch is late, and its composing counts as the launch's.
missed_frames AS (
  SELECT * FROM chosen_frames AS frame
  WHERE blame = 'app' AND NOT EXISTS (SELECT 1 FROM launch_windows WHERE frame.ts >= ts AND frame.ts < ts + dur)
),
-- The UI thread, from the moment that the frame was due to start.
jank_windows AS MATERIALIZED (SELECT min(ts) AS ts, dur FROM th_frame_windows!(missed_frames) GROUP BY frame_row)

-- The taps of the app in question, or of any app when one tap is asked for by `tap_id`.
taps_in_range AS (SELECT * FROM th_taps WHERE id = ${tap_id|id} AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}),
chosen_app AS MATERIALIZED (SELECT * FROM th_app_with_most!(taps_in_range, '${package}')),
chosen_taps AS MATERIALIZED (
  SELECT tap.id AS tap_id, package, kind, (end_ts - tap.ts) / 1e6 AS elapsed_ms,
    iif(frame_row IS NULL, NULL, (end_ts - tap.ts) / 1e6) AS response_ms,
    (delivered_ts - event_ts) / 1e6 AS delivery_ms,
    (handled_ts - delivered_ts) / 1e6 AS handling_ms,
    iif(frame_row IS NULL, NULL, (end_ts - handled_ts) / 1e6) AS drawing_ms,
    (next_frame_end - tap.ts) / 1e6 AS next_frame_ms,
    end_ts - tap.ts > ${slow_ms} * 1e6 AS is_slow, is_inferred, frame_id, tap.ts, end_ts, utid, draw_utid
  FROM taps_in_range AS tap
  CROSS JOIN th_processes ON th_processes.upid = tap.upid
  CROSS JOIN chosen_app
  LEFT JOIN th_frames ON th_frames.id = frame_row
  WHERE th_is_app!(name, package)
),
no_taps AS (
  SELECT coalesce(
    (
      SELECT 'No tap matches the request. The trace has taps in: ' || group_concat(name, ', ') || '.'
      FROM (SELECT DISTINCT name FROM th_taps JOIN th_processes USING (upid) LIMIT 10)
    ),
    (SELECT 'The trace has input events, but no tap or key press among them. For drags, use scroll_session_analysis.' FROM th_input_events),
    'The trace holds no input events. Record the atrace categories input, view and gfx while tapping, with the app in atrace_apps.'
  ) AS reason
)

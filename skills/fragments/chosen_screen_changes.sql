-- The app's activity changes, and its own sections that match `section`, each up to the end of the next frame.
screen_changes AS MATERIALIZED (
  SELECT * FROM th_screen_changes
  UNION ALL
  SELECT slice.id, process.upid, main_utid, 'section', NULL, slice.name, ts, ts + dur, 0, NULL, NULL, NULL
  FROM slice
  LEFT JOIN thread_track ON thread_track.id = slice.track_id
  LEFT JOIN thread USING (utid)
  LEFT JOIN process_track ON process_track.id = slice.track_id
  CROSS JOIN th_processes AS process ON process.upid = coalesce(thread.upid, process_track.upid)
  WHERE '${section}' != '' AND slice.name GLOB '${section}' AND dur > 0 AND main_utid IS NOT NULL
),
changes_in_range AS (SELECT * FROM screen_changes WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}),
chosen_app AS MATERIALIZED (SELECT * FROM th_app_with_most!(changes_in_range, '${package}')),
chosen_changes AS MATERIALIZED (
  SELECT row_number() OVER (ORDER BY change.ts) AS navigation_id, change.*, frame.id AS frame_row, frame.ts + frame.dur AS shown_ts,
    (frame.ts + frame.dur - change.ts) / 1e6 AS dur_ms, frame.dur / 1e6 AS first_frame_ms,
    -- An app entry is a launch, which has limits of its own.
    kind != 'app_entry' AND coalesce(frame.ts + frame.dur, end_ts) - change.ts > ${slow_ms} * 1e6 AS is_slow
  FROM changes_in_range AS change
  CROSS JOIN th_processes ON th_processes.upid = change.upid
  CROSS JOIN chosen_app
  LEFT JOIN th_frames AS frame ON frame.id = th_next_frame(change.upid, end_ts) AND frame.ts < end_ts + 2e9
  WHERE th_is_app!(name, package)
)

-- After requested_scope.sql: the temperatures, frequency limits and cooling states in force in that range.
temperatures AS (
  SELECT reading.* FROM asked CROSS JOIN th_temperatures AS reading WHERE range_missing IS NULL AND th_reaches_into!(ts, dur, lo, hi)
),
limits AS MATERIALIZED (
  SELECT cpu, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur, limit_khz, top_khz, is_capped
  FROM asked CROSS JOIN th_frequency_limits WHERE th_dur_between!(ts, dur, lo, hi) > 0
),
capped AS MATERIALIZED (
  SELECT row_number() OVER () AS id, ts, dur FROM interval_merge_overlapping!((SELECT ts, dur FROM limits WHERE is_capped), 0)
),
cooling_tracks AS MATERIALIZED (
  SELECT id, replace(name, ' Cooling Device', '') AS device FROM counter_track WHERE type IN ('cooling_device_counter', 'acpm_cooling_device_counter')
),
cooling AS MATERIALIZED (
  SELECT device, value AS state, th_dur_between!(ts, dur, lo, hi) AS dur
  FROM asked CROSS JOIN th_samples_of!(cooling_tracks) AS sample JOIN cooling_tracks ON cooling_tracks.id = track_id
  WHERE th_dur_between!(ts, dur, lo, hi) > 0
)

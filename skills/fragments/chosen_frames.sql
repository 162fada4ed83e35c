-- The app in question: the one given, or else Macrobenchmark's target, or else the one that draws most,
-- leaving the system's own processes for last. Then its frames, each with the run of frames that it is in.
chosen_app AS MATERIALIZED (
  SELECT
    iif('${package}' = '', str_split(name, ':', 0), '${package}') AS package,
    th_is_benchmark_target!(str_split(process.name, ':', 0)) AS is_target,
    is_system,
    row_number() OVER (ORDER BY is_system, max(frames, own_buffers) DESC, is_named DESC, upid) AS usual_rank
  FROM th_drawing_processes AS process
  WHERE '${package}' = '' OR th_is_app!(name, '${package}')
  ORDER BY th_is_benchmarked!(str_split(process.name, ':', 0)) DESC, usual_rank
  LIMIT 1
),
chosen_processes AS MATERIALIZED (
  SELECT process.* FROM th_drawing_processes AS process, chosen_app WHERE th_is_app!(name, package)
),
-- Where an app draws mostly by other means, the few frames of its views say nothing about its smoothness.
measured_processes AS MATERIALIZED (
  SELECT upid FROM chosen_processes WHERE NOT is_flutter AND own_buffers <= 4 * frames
),
chosen_frames AS MATERIALIZED (
  SELECT *, sum(begins_session) OVER (ORDER BY ts, id) AS session_id
  FROM (
    SELECT *, coalesce(ts - lag(ts + coalesce(dur, 0)) OVER (ORDER BY ts, id) > 100e6, 1) AS begins_session
    FROM th_frames
    WHERE upid IN measured_processes AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
  )
)

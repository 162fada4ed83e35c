-- The app in question: the one given, or else the first of th_apps, or else the part of the system that draws most. It has
-- no row if that app has no frames. Then its frames, each with the run of frames that it is in.
drawing_processes AS MATERIALIZED (
  SELECT upid, name, package, rank, reason, drawn.frames, has_own_surface
  FROM (SELECT upid, count() AS frames, count(surface_id) > 0 AS has_own_surface FROM th_app_frames GROUP BY upid) AS drawn
  CROSS JOIN th_apps USING (upid)
),
chosen_app AS MATERIALIZED (
  SELECT iif('${package}' = '', package, '${package}') AS package, coalesce(reason, 'only system processes draw, and it draws most') AS reason
  FROM drawing_processes
  WHERE iif('${package}' = '', rank IS (SELECT min(rank) FROM th_apps), th_is_app!(name, '${package}'))
  ORDER BY frames DESC, upid LIMIT 1
),
chosen_processes AS MATERIALIZED (
  SELECT process.* FROM drawing_processes AS process, chosen_app WHERE th_is_app!(name, chosen_app.package)
),
-- The frames of a surface are timed in another way than those of windows, and are never pooled with another process's.
measured_processes AS MATERIALIZED (
  SELECT process.upid
  FROM chosen_processes AS process, (SELECT upid, has_own_surface, max(frames) FROM chosen_processes) AS busiest
  WHERE process.upid = busiest.upid OR NOT (process.has_own_surface OR busiest.has_own_surface)
),
-- Rates go by `beat_ts`. A frame `is_unexplained` if it is not janky, but FrameTimeline saw a fault that it could not name.
chosen_frames AS MATERIALIZED (
  SELECT *, sum(begins_session) OVER (ORDER BY ts, id) AS session_id, iif(surface_id IS NULL, ts, ts + dur) AS beat_ts,
    coalesce(NOT is_janky AND jank_type GLOB '*Unknown*', 0) AS is_unexplained
  FROM (
    SELECT *, coalesce(ts - lag(ts + coalesce(dur, 0)) OVER (ORDER BY ts, id) > 100e6, 1) AS begins_session
    FROM th_app_frames
    WHERE upid IN measured_processes AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
  )
)

-- The surface in question, of the app given or else of the first of th_apps: the one that `tid` fills, or else the app's main
-- one with those that replaced it, or else its busiest. Then its frames, judged against `target_fps` if that is given.
app_surfaces AS MATERIALIZED (
  SELECT surface.*, iif('${package}' = '', app.package, '${package}') AS package, tid, coalesce(thread.name, 'tid ' || tid) AS thread
  FROM th_surfaces AS surface CROSS JOIN th_apps AS app USING (upid) CROSS JOIN thread USING (utid)
  WHERE tid = ${tid|tid}
    AND iif('${package}' = '', ${tid} IS NOT NULL OR rank IS (SELECT min(rank) FROM th_apps), th_is_app!(app.name, '${package}'))
),
chosen_surface AS MATERIALIZED (SELECT * FROM app_surfaces ORDER BY is_main DESC, buffers DESC, id LIMIT 1),
surface_frames AS MATERIALIZED (
  SELECT *, th_is_long_frame!(dur, target, kind) AS is_over, iif(is_paced, dur, NULL) AS gap
  FROM (
    SELECT frame.*, surface.kind, iif(${target_fps} > 0, 1e9 / ${target_fps}, budget) AS target
    FROM chosen_surface AS chosen CROSS JOIN app_surfaces AS surface CROSS JOIN th_surface_frames AS frame ON surface_id = surface.id
    WHERE (surface.id = chosen.id OR (surface.is_main AND surface.upid = chosen.upid)) AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
  )
)

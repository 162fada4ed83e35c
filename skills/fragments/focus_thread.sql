-- One thread and a window. The thread is `utid`, or `tid`, or else a main thread: that of `package`, or of
-- the first of th_apps, or else of the app that traced most, or else ran most, leaving the system's own processes for last.
focus_thread AS MATERIALIZED (
  SELECT utid, tid, thread.upid, iif(is_main_thread, 'main', coalesce(thread.name, 'tid ' || tid)) AS thread, process.name AS process,
    max(${start_ts|trace_start()}, trace_start()) AS ts, min(${end_ts|trace_end()}, trace_end()) AS end_ts
  FROM thread
  LEFT JOIN th_apps AS process USING (upid)
  WHERE CASE
    WHEN ${utid} IS NOT NULL THEN utid = ${utid}
    WHEN ${tid} IS NOT NULL THEN tid = ${tid}
    ELSE is_main_thread AND tid != 0 AND ('${package}' = '' OR th_is_app!(process.name, '${package}'))
  END
  ORDER BY
    process.name = '${package}' DESC,
    process.rank NULLS LAST,
    process.rank IS NOT NULL AND process.name != process.package,
    process.name NOT GLOB '*.*' OR process.name GLOB '*/*' OR process.name GLOB 'com.android.systemui*' OR process.name LIKE '%launcher%',
    process.name IN ('surfaceflinger', '/system/bin/surfaceflinger', 'system_server'),
    (SELECT sum((SELECT count() FROM slice WHERE track_id = track.id)) FROM thread_track AS track WHERE track.utid = thread.utid) DESC,
    (SELECT total(dur) FROM sched WHERE sched.utid = thread.utid) DESC,
    utid DESC
  LIMIT 1
),
focus_window AS MATERIALIZED (SELECT 0 AS id, utid, ts, end_ts - ts AS dur FROM focus_thread WHERE end_ts > ts)

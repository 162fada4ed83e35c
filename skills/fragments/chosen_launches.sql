-- The launches that pass the Skill's filters, and those of them that belong to the app in question:
-- the one given, or else the first of th_apps that was launched, or else the one with the longest launch.
matching_launches AS MATERIALIZED (
  SELECT *, CASE startup_type WHEN 'hot' THEN 200e6 WHEN 'warm' THEN 500e6 ELSE 1000e6 END AS slow_dur FROM th_launches
  WHERE ('${package}' = '' OR package LIKE '${package}')
    AND launch_id = ${startup_id|launch_id}
    AND ('${startup_type}' = '' OR startup_type = '${startup_type}')
    AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
chosen_app AS MATERIALIZED (
  SELECT package, th_is_benchmark_target!(package) AS is_target,
    rank() OVER (ORDER BY coalesce(dur, display_ts - ts) DESC, package IS NULL) AS usual_rank
  FROM matching_launches
  ORDER BY th_is_benchmarked!(matching_launches.package) DESC, th_app_rank(package), usual_rank LIMIT 1
),
chosen_launches AS MATERIALIZED (
  SELECT launch_id, focus.main_utid, focus.ts, end_ts, end_ts - focus.ts AS dur
  FROM matching_launches JOIN th_launch_focus AS focus USING (launch_id)
  WHERE package IS (SELECT package FROM chosen_app) AND end_ts IS NOT NULL
)

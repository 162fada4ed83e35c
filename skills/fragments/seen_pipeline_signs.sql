-- The app in question: the one given, or else Macrobenchmark's target, or else the one that draws most in the range,
-- leaving the system's own processes for last. Then the signs of its pipeline in that range.
signs_in_range AS MATERIALIZED (
  SELECT * FROM th_pipeline_signs WHERE ts IS NULL OR ts + max(coalesce(dur, 0), 0) >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
named_processes AS MATERIALIZED (
  SELECT upid, coalesce(th_flutter_apps.name, th_processes.name) AS name FROM th_processes LEFT JOIN th_flutter_apps USING (upid)
),
drawers AS MATERIALIZED (
  SELECT upid, name, max(signs) AS frames
  FROM (SELECT upid, count() AS signs FROM signs_in_range WHERE is_drawing GROUP BY upid, sign, iif(sign = 'compose', name, NULL))
  JOIN named_processes USING (upid)
  WHERE name NOT GLOB '*surfaceflinger' AND ('${package}' = '' OR th_is_app!(name, '${package}'))
  GROUP BY upid
),
chosen_app AS MATERIALIZED (
  SELECT iif('${package}' = '', str_split(name, ':', 0), '${package}') AS package FROM drawers
  ORDER BY th_is_benchmarked!(str_split(drawers.name, ':', 0)) DESC,
    upid IN (SELECT upid FROM th_drawing_processes WHERE is_system), frames DESC, upid
  LIMIT 1
),
app_processes AS MATERIALIZED (SELECT upid FROM named_processes, chosen_app WHERE th_is_app!(name, package)),
app_signs AS MATERIALIZED (
  SELECT signs_in_range.* FROM signs_in_range, chosen_app
  WHERE upid IN app_processes OR iif(layer IS NULL, upid IS NULL, instr(layer, package || '/'))
)

-- The app in question: the one given, or else the first of th_apps that draws in the range, or else the one that draws most.
-- Then the signs of its pipeline in that range.
signs_in_range AS MATERIALIZED (
  SELECT * FROM th_pipeline_signs WHERE ts IS NULL OR ts + max(coalesce(dur, 0), 0) >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
named_processes AS MATERIALIZED (SELECT upid, name FROM th_apps),
drawers AS MATERIALIZED (
  SELECT upid, name, max(signs) AS frames
  FROM (SELECT upid, count() AS signs FROM signs_in_range WHERE is_drawing GROUP BY upid, sign, iif(sign = 'compose', name, NULL))
  JOIN named_processes USING (upid)
  WHERE name NOT GLOB '*surfaceflinger' AND ('${package}' = '' OR th_is_app!(name, '${package}'))
  GROUP BY upid
),
chosen_app AS MATERIALIZED (
  SELECT iif('${package}' = '', str_split(name, ':', 0), '${package}') AS package FROM drawers
  ORDER BY th_app_rank(name), upid IN (SELECT upid FROM th_apps WHERE NOT is_system AND frames > 0) DESC, frames DESC, upid
  LIMIT 1
),
app_processes AS MATERIALIZED (SELECT upid FROM named_processes, chosen_app WHERE th_is_app!(name, package)),
app_signs AS MATERIALIZED (
  SELECT signs_in_range.* FROM signs_in_range, chosen_app
  WHERE upid IN app_processes OR iif(layer IS NULL, upid IS NULL, instr(layer, package || '/'))
)

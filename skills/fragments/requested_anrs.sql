-- The ANRs that pass the Skill's filters, each with the largest part of its time. Follows requested_scope.sql.
-- An ANR names its process, so the app need not be in the trace otherwise.
anrs AS MATERIALIZED (
  SELECT anr.*, nullif(cause, 'unknown') AS cause, iif(cause = 'unknown', NULL, label) AS label,
    iif(cause = 'unknown', NULL, part.dur) AS part_dur, iif(cause = 'unknown', NULL, share_pct) AS share_pct, place, waited_for, other_utid
  FROM request CROSS JOIN th_anrs AS anr
  LEFT JOIN th_anr_parts AS part ON part.anr_id = anr.anr_id AND rank = 1
  WHERE ('${package}' = '' OR th_is_app!(process, '${package}')) AND ts BETWEEN request.from_ts AND request.to_ts
),
anr_gap AS (
  SELECT CASE
    WHEN EXISTS (SELECT 1 FROM anrs) THEN NULL
    WHEN from_ts > to_ts THEN problem
    WHEN problem IS NOT NULL AND NOT EXISTS (SELECT 1 FROM th_anrs WHERE th_is_app!(process, '${package}')) THEN problem
    WHEN EXISTS (SELECT 1 FROM th_anrs) OR EXISTS (SELECT 1 FROM android_logs WHERE tag = 'ActivityManager') THEN NULL
    WHEN th_records_category('am') AND (SELECT max(int_value) FROM metadata WHERE name = 'android_sdk_version') >= 34 THEN NULL
    ELSE 'ANRs were not recorded. Record the atrace category am on Android 14 or later, or else the data source android.log.'
  END AS not_measured
  FROM request
)

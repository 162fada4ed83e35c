-- The frames of the Flutter app given, or else of the first in th_apps. A pause of 100 ms is a rest and not a skip.
chosen_app AS MATERIALIZED (
  SELECT upid, name AS package FROM th_flutter_apps WHERE '${package}' = '' OR th_is_app!(name, '${package}')
  ORDER BY th_app_rank(name), frames DESC LIMIT 1
),
flutter_frames AS MATERIALIZED (
  SELECT *, dur > due AS is_slow
  FROM (
    SELECT *, coalesce(1e9 / ${refresh_hz}, budget) AS due, iif(pause < 100e6, gap, NULL) AS spacing FROM th_flutter_frames
    WHERE upid = (SELECT upid FROM chosen_app) AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
  )
)

-- Wake locks from every source that a trace can have.
INCLUDE PERFETTO MODULE android.battery_stats;
INCLUDE PERFETTO MODULE android.kernel_wakelocks;

-- Each span in which a wake lock was held. Where two sources describe the same kind of lock, the exact one is used.
CREATE PERFETTO TABLE th_wakelocks(
  id ID,            -- The span.
  kind STRING,      -- kernel, native or app.
  name STRING,      -- The lock's name or tag.
  owner STRING,     -- The package or uid that holds an app's lock.
  ts TIMESTAMP,     -- When it began.
  dur DURATION,     -- How long it lasted.
  held_share DOUBLE -- The share of the span for which it was held. Polled sources give only the time held between two polls.
) AS
WITH
  kernel AS MATERIALIZED (
    SELECT 'kernel' AS kind, extract_arg(track.dimension_arg_set_id, 'wakelock_event') AS name, NULL AS uid, ts, dur, 1.0 AS held_share
    FROM track CROSS JOIN slice ON slice.track_id = track.id WHERE track.type = 'wakesource_wakelock'
  ),
  app AS MATERIALIZED (
    SELECT 'app', slice.name, coalesce(extract_arg(arg_set_id, 'work_uid'), extract_arg(arg_set_id, 'owner_uid')), ts, dur, 1.0
    FROM track CROSS JOIN slice ON slice.track_id = track.id WHERE track.name = 'app_wakelock_events'
  ),
  locks AS (
    SELECT * FROM kernel
    UNION ALL
    SELECT * FROM app
    UNION ALL
    SELECT type, name, NULL, ts, dur, min(1.0, 1.0 * held_dur / dur) FROM android_kernel_wakelocks
    WHERE held_dur > 0 AND (type != 'kernel' OR NOT EXISTS (SELECT 1 FROM kernel))
    UNION ALL
    SELECT 'app', str_value, int_value, ts, dur, 1.0 FROM android_battery_stats_event_slices
    WHERE track_name = 'battery_stats.longwake' AND NOT EXISTS (SELECT 1 FROM app)
  ),
  owners AS MATERIALIZED (SELECT uid AS app_id, iif(count() = 1, package_name, NULL) AS package FROM package_list GROUP BY uid)
SELECT row_number() OVER (ORDER BY ts) AS id, kind, name, coalesce(package, 'uid ' || uid) AS owner, ts, dur, held_share
FROM locks LEFT JOIN owners ON app_id = uid % 100000;

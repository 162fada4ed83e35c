-- The calls that the requested processes made in the requested time. Follows requested_scope.sql.
calls AS (
  SELECT call.* FROM request CROSS JOIN th_binder_calls AS call
  WHERE (package IS NULL OR upid IN requested_processes) AND ts BETWEEN from_ts AND to_ts
),
-- No device goes without a binder call, so a configuration that names the driver proves nothing.
binder_gap AS (
  SELECT CASE
    WHEN NOT EXISTS (SELECT 1 FROM slice WHERE name GLOB 'binder transaction*')
      THEN 'Binder calls were not recorded. Record the atrace categories binder_driver and aidl.'
    WHEN problem IS NOT NULL OR package IS NULL OR EXISTS (SELECT 1 FROM calls) THEN problem
    WHEN EXISTS (SELECT 1 FROM th_binder_calls WHERE upid IS NULL AND ts BETWEEN from_ts AND to_ts)
      THEN 'Some binder calls come from threads of no known process, and may be those of ' || package || '. Record linux.process_stats with scan_all_processes_on_start.'
  END AS not_measured
  FROM request
)

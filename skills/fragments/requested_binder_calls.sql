-- The calls that the requested processes made in the requested time. Follows requested_scope.sql.
calls AS (
  SELECT call.* FROM request CROSS JOIN th_binder_calls AS call
  WHERE upid IN requested_processes AND ts BETWEEN from_ts AND to_ts
),
binder_gap AS (
  SELECT iif(
    config GLOB '*"binder_driver"*' OR config GLOB '*binder/binder_transaction"*' OR EXISTS (SELECT 1 FROM slice WHERE name GLOB 'binder transaction*'),
    problem,
    'Binder calls were not recorded. Record the atrace categories binder_driver and aidl.'
  ) AS not_measured
  FROM request
)

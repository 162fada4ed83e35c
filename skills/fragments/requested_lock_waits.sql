-- The requested processes' waits for locks in the requested time. Follows requested_scope.sql.
waits AS (
  SELECT wait.* FROM request CROSS JOIN th_lock_waits AS wait
  WHERE upid IN requested_processes AND ts BETWEEN from_ts AND to_ts
)

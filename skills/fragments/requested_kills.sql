-- The low-memory kills that pass the Skill's filters. Follows requested_scope.sql.
kills AS (
  SELECT kill.* FROM request CROSS JOIN th_low_memory_kills AS kill
  WHERE ('${package}' = '' OR upid IN requested_processes) AND ts BETWEEN from_ts AND to_ts
)

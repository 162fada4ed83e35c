-- The requested processes' collections, and waits for them, in the requested time. Follows requested_scope.sql.
gc_events AS (
  SELECT event.* FROM request CROSS JOIN th_collections AS event
  WHERE upid IN requested_processes AND ts BETWEEN from_ts AND to_ts
),
heap_sizes AS (
  SELECT size.* FROM request CROSS JOIN th_java_heap_sizes AS size
  WHERE upid IN requested_processes AND ts BETWEEN from_ts AND to_ts
)

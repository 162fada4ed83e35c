-- The display's usual period, from the VSYNC-app or VSYNC-sf counter. Null when the trace has neither.
vsync_config AS (
  SELECT CAST(percentile(gap, 50) AS INTEGER) AS vsync_period_ns
  FROM (
    SELECT ts - lag(ts) OVER (PARTITION BY track_id ORDER BY ts) AS gap
    FROM counter WHERE track_id IN (SELECT id FROM counter_track WHERE name IN ('VSYNC-app', 'VSYNC-sf'))
  )
  WHERE gap < 50e6
)

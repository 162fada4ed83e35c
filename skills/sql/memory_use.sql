-- The memory of processes and of the device over time, in MB.
INCLUDE PERFETTO MODULE counters.intervals;
INCLUDE PERFETTO MODULE tracehound.apps;

-- Each stretch in which a process's memory counters stay the same.
CREATE PERFETTO TABLE th_process_memory(
  upid JOINID(process.id), -- The process.
  ts TIMESTAMP,            -- When it began.
  end_ts TIMESTAMP,        -- When it ended.
  anon_mb DOUBLE,          -- Anonymous resident memory.
  swap_mb DOUBLE,          -- Memory that is swapped out.
  rss_mb DOUBLE,           -- All resident memory.
  footprint_mb DOUBLE      -- Anonymous memory plus swap, which is what the process alone is to blame for.
) AS
-- Summing changes takes a fraction of the time of linux.memory.process's span joins.
WITH
  changes AS (
    SELECT upid, ts, track.name, coalesce(delta_value, value) / 1048576 AS mb
    FROM counter_leading_intervals!((
      SELECT counter.id, ts, track_id, value
      FROM process_counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
      WHERE track.name IN ('mem.rss.anon', 'mem.rss.file', 'mem.rss.shmem', 'mem.swap')
    ))
    CROSS JOIN process_counter_track AS track ON track.id = track_id
  ),
  levels AS (
    SELECT upid, ts, lead(ts) OVER so_far AS next_ts,
      sum(sum(iif(name = 'mem.rss.anon', mb, NULL))) OVER so_far AS anon_mb,
      sum(sum(iif(name = 'mem.swap', mb, NULL))) OVER so_far AS swap_mb,
      sum(sum(iif(name = 'mem.swap', NULL, mb))) OVER so_far AS rss_mb
    FROM changes GROUP BY upid, ts
    WINDOW so_far AS (PARTITION BY upid ORDER BY ts)
  )
SELECT upid, ts, coalesce(next_ts, process.end_ts, trace_end() + 1) AS end_ts, anon_mb, swap_mb, rss_mb, anon_mb + coalesce(swap_mb, 0) AS footprint_mb
FROM levels CROSS JOIN process USING (upid)
WHERE anon_mb IS NOT NULL
ORDER BY upid, ts;

-- Each sample of the device's memory counters, in force until the next.
CREATE PERFETTO TABLE th_device_memory(
  name STRING,      -- MemTotal, MemAvailable, SwapTotal, SwapFree or psi.mem.some.
  ts TIMESTAMP,     -- When it began.
  end_ts TIMESTAMP, -- When it ended.
  value DOUBLE      -- Bytes, or for psi.mem.some the nanoseconds for which tasks have stalled on memory.
) AS
SELECT track.name, ts, coalesce(lead(ts) OVER (PARTITION BY track.id ORDER BY ts), trace_end() + 1) AS end_ts, value
FROM counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
WHERE track.name IN ('MemTotal', 'MemAvailable', 'SwapTotal', 'SwapFree', 'psi.mem.some');

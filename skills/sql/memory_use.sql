-- The memory of processes and of the device over time, in MB.
INCLUDE PERFETTO MODULE counters.intervals;
INCLUDE PERFETTO MODULE tracehound.apps;

-- One row for each stretch in which a process's counters stay the same. `footprint_mb`, anonymous memory plus swap,
-- is what the process alone is to blame for. Summing changes takes a fraction of the time of linux.memory.process's span joins.
CREATE PERFETTO TABLE th_process_memory AS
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

-- /proc/meminfo in bytes, and the nanoseconds for which tasks have stalled on memory.
CREATE PERFETTO TABLE th_device_memory AS
SELECT track.name, ts, coalesce(lead(ts) OVER (PARTITION BY track.id ORDER BY ts), trace_end() + 1) AS end_ts, value
FROM counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
WHERE track.name IN ('MemTotal', 'MemAvailable', 'SwapTotal', 'SwapFree', 'psi.mem.some');

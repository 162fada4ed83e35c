-- What a run had in common beyond the app's own slices: how much its code was compiled, and how fast the device was.
INCLUDE PERFETTO MODULE tracehound.compilation;
INCLUDE PERFETTO MODULE tracehound.critical_path;

-- How long the system's own slices typically took. No build of an app changes them.
CREATE PERFETTO VIEW th_system_pace(
  process STRING,    -- system_server or SurfaceFlinger.
  name STRING,       -- The slices' name, by th_stable_name().
  times LONG,        -- How many there were.
  typical_dur DOUBLE -- The geometric mean of their durations, which one long wait moves little.
) AS
WITH by_name AS MATERIALIZED (
  SELECT th_processes.name AS process, th_stable_name(slice.name) AS name, count() AS times, sum(ln(dur)) AS logs
  FROM th_processes
  CROSS JOIN thread USING (upid)
  CROSS JOIN thread_track USING (utid)
  CROSS JOIN slice ON slice.track_id = thread_track.id
  WHERE th_processes.name IN ('system_server', 'surfaceflinger', '/system/bin/surfaceflinger') AND dur > 0
  GROUP BY th_processes.name, slice.name
)
SELECT process, name, sum(times) AS times, exp(sum(logs) / sum(times)) AS typical_dur FROM by_name GROUP BY 1, 2;

-- What a run had in common beyond the app's own slices: how much its code was compiled, and how fast the device was.
INCLUDE PERFETTO MODULE tracehound.critical_path;

-- The methods that the JIT compiled in each process. Code that was compiled ahead of time needs none.
CREATE PERFETTO VIEW th_jit_work AS
SELECT upid, count() AS methods, sum(dur) AS dur
FROM thread
CROSS JOIN thread_track USING (utid)
CROSS JOIN slice ON slice.track_id = thread_track.id
WHERE thread.name GLOB 'Jit thread pool*' AND slice.name GLOB 'JIT compiling *' AND dur > 0
GROUP BY upid;

-- The system's own slices, which no build of an app changes. A geometric mean is little moved by one long wait.
CREATE PERFETTO VIEW th_system_pace AS
SELECT process, th_stable_name(name) AS name, sum(times) AS times, exp(sum(logs) / sum(times)) AS typical_dur
FROM (
  SELECT th_processes.name AS process, slice.name, count() AS times, sum(ln(dur)) AS logs
  FROM th_processes
  CROSS JOIN thread USING (upid)
  CROSS JOIN thread_track USING (utid)
  CROSS JOIN slice ON slice.track_id = thread_track.id
  WHERE th_processes.name IN ('system_server', 'surfaceflinger', '/system/bin/surfaceflinger') AND dur > 0
  GROUP BY 1, 2
)
GROUP BY 1, 2;

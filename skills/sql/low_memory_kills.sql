-- Processes that were killed for want of memory.
INCLUDE PERFETTO MODULE android.memory.lmk;
INCLUDE PERFETTO MODULE tracehound.memory_use;

-- Each process that was killed for want of memory.
CREATE PERFETTO TABLE th_low_memory_kills(
  ts TIMESTAMP,            -- When it was killed.
  upid JOINID(process.id), -- The process.
  pid LONG,                -- The kernel's id for the process.
  process STRING,          -- The process's name.
  score LONG,              -- Its oom_score_adj.
  reason STRING,           -- Why it was killed, if that was recorded.
  importance STRING,       -- system, foreground, visible, perceptible, background or cached.
  is_noticed BOOL,         -- Whether the user could see or hear it.
  rss_mb DOUBLE,           -- Its last known resident size.
  killer STRING,           -- lmkd, or kernel for the out-of-memory killer, which acts when lmkd was too late.
  id JOINID(slice.id)      -- The kill's slice, if it has one.
) AS
WITH
  -- The kernel marks one thread after another of the process that it kills.
  victims AS (
    SELECT min(slice.ts) AS ts, slice.id, upid, tid FROM slice CROSS JOIN thread_track ON thread_track.id = slice.track_id CROSS JOIN thread USING (utid)
    WHERE slice.name = 'mem.oom_kill' GROUP BY coalesce(upid, -1 - utid)
  ),
  scored AS (
    SELECT ts, upid, pid AS victim, oom_score_adj AS score, iif(kill_reason_raw IS NULL, NULL, kill_reason) AS reason, 'lmkd' AS killer,
      (SELECT id FROM slice WHERE slice.ts = event.ts AND (name GLOB 'lmk,*' OR name = 'mem.lmk')) AS id
    FROM android_lmk_events AS event
    UNION ALL
    SELECT ts, upid, tid, (
        SELECT cast_int!(value) FROM process_counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
        WHERE track.name = 'oom_score_adj' AND track.upid = victims.upid AND counter.ts <= victims.ts ORDER BY counter.ts DESC
      ), 'KERNEL_OUT_OF_MEMORY', 'kernel', id
    FROM victims WHERE NOT EXISTS (SELECT 1 FROM android_lmk_events WHERE upid = victims.upid)
  )
SELECT ts, upid, coalesce(pid, victim) AS pid, coalesce(name, 'an unnamed process') AS process, score, reason,
  -- The limits are those of ProcessList in Android: below 250, the user sees or hears the process.
  CASE WHEN score < 0 THEN 'system' WHEN score < 100 THEN 'foreground' WHEN score < 200 THEN 'visible' WHEN score < 250 THEN 'perceptible'
    WHEN score < 900 THEN 'background' WHEN score >= 900 THEN 'cached' END AS importance,
  score < 250 AS is_noticed,
  (SELECT rss_mb FROM th_process_memory AS memory WHERE memory.upid = scored.upid AND memory.ts <= scored.ts ORDER BY memory.ts DESC) AS rss_mb,
  killer, id
FROM scored LEFT JOIN th_processes USING (upid)
ORDER BY ts;

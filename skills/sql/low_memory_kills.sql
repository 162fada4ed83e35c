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
  rss_mb DOUBLE            -- Its last known resident size.
) AS
WITH scored AS (SELECT ts, upid, oom_score_adj AS score, iif(kill_reason_raw IS NULL, NULL, kill_reason) AS reason FROM android_lmk_events)
SELECT ts, upid, pid, coalesce(name, 'an unnamed process') AS process, score, reason,
  -- The limits are those of ProcessList in Android: below 250, the user sees or hears the process.
  CASE WHEN score < 0 THEN 'system' WHEN score < 100 THEN 'foreground' WHEN score < 200 THEN 'visible' WHEN score < 250 THEN 'perceptible'
    WHEN score < 900 THEN 'background' WHEN score >= 900 THEN 'cached' END AS importance,
  score < 250 AS is_noticed,
  (SELECT rss_mb FROM th_process_memory AS memory WHERE memory.upid = scored.upid AND memory.ts <= scored.ts ORDER BY memory.ts DESC) AS rss_mb
FROM scored LEFT JOIN th_processes USING (upid)
ORDER BY ts;

-- What a recording could have seen. A configuration says only what was asked for: a zero needs a source that delivered.

-- The processes that wrote an atrace slice or counter.
CREATE PERFETTO TABLE th_atrace_writers(
  upid JOINID(process.id) -- The process.
) AS
SELECT upid FROM thread_track CROSS JOIN thread USING (utid)
WHERE upid IS NOT NULL AND EXISTS (
  -- The kernel's events and the Perfetto SDK's become slices of a thread too.
  SELECT 1 FROM slice WHERE track_id = thread_track.id AND category IS NULL
    AND name NOT GLOB 'sys_*' AND name NOT GLOB 'mm_vmscan_*' AND name NOT IN ('dma_fence_wait', 'mem.oom_kill')
)
UNION
SELECT upid FROM process_track WHERE type GLOB 'atrace_*'
UNION
SELECT upid FROM process_counter_track WHERE type = 'atrace_counter';

-- How the trace was recorded, in one row.
CREATE PERFETTO TABLE th_recording(
  first_ts TIMESTAMP,  -- When ftrace's data begins. A ring buffer, or older events of another source, put that well into the trace.
  has_ftrace BOOL,     -- Whether ftrace delivered anything.
  config STRING,       -- The configuration as text, or nothing.
  setup_errors STRING  -- The ftrace events that the device refused, or nothing.
) AS
SELECT
  max(trace_start(), coalesce((SELECT max(int_value) FROM metadata WHERE name IN ('tracing_started_ns', 'ftrace_latest_data_start_ns')), 0)) AS first_ts,
  EXISTS (SELECT 1 FROM sched) OR EXISTS (SELECT 1 FROM th_atrace_writers)
    OR EXISTS (SELECT 1 FROM track WHERE type IN ('cpu_idle', 'net_receive', 'net_transmit', 'wakesource_wakelock'))
    OR EXISTS (SELECT 1 FROM stats WHERE name = 'ftrace_cpu_read_events_delta' AND value > 0) AS has_ftrace,
  coalesce((SELECT group_concat(str_value) FROM metadata WHERE name = 'trace_config_pbtxt'), '') AS config,
  coalesce((SELECT group_concat(str_value) FROM metadata WHERE name = 'ftrace_setup_errors'), '') AS setup_errors;

-- Whether an ftrace event would be in the trace had it happened.
CREATE PERFETTO FUNCTION th_records_event(
  event STRING -- Its name without the group, such as suspend_resume.
)
-- True if it was asked for, the device did not refuse it, and ftrace worked.
RETURNS BOOL AS
SELECT has_ftrace AND instr(config, $event) > 0 AND instr(setup_errors, '/' || $event || char(10)) = 0 FROM th_recording;

-- Whether an atrace category was on.
CREATE PERFETTO FUNCTION th_records_category(
  category STRING -- Its name, such as dalvik.
)
-- True if it was asked for and atrace worked or, for dalvik, if the trace has one of ART's slices.
RETURNS BOOL AS
SELECT CASE
  WHEN instr(config, 'atrace_categories: "' || $category || '"') > 0 THEN EXISTS (SELECT 1 FROM th_atrace_writers)
  WHEN $category != 'dalvik' THEN 0
  ELSE EXISTS (
    SELECT 1 FROM (
      VALUES ('JIT compiling*'), ('VerifyClass*'), ('OpenDexFilesFromOat*'), ('location=* filter=*'), ('Lock contention on *'), ('* GC')
    ) CROSS JOIN slice ON name GLOB column1
  )
END
FROM th_recording;

-- How much of a range ftrace watched.
CREATE PERFETTO FUNCTION th_recorded_dur(
  lo TIMESTAMP, -- Where the range begins.
  hi TIMESTAMP  -- Where it ends.
)
-- The length of the part from th_recording.first_ts on.
RETURNS DURATION AS
SELECT max(0, $hi - max($lo, first_ts)) FROM th_recording;

-- What the threads that make a surface's frames did during each.
INCLUDE PERFETTO MODULE tracehound.attribution;
INCLUDE PERFETTO MODULE tracehound.surfaces;

-- `next_utid` is the thread that the producer waited for while it had nothing to do. Without thread states, that is taken
-- to be its time outside slices before it began on the buffer.
CREATE PERFETTO TABLE _th_producer_segments AS
SELECT row_number() OVER () AS id, segment.*,
  iif(cause = 'idle' OR (cause = 'unknown' AND segment.ts < (SELECT work_ts FROM th_buffers WHERE id = frame_slice_id)),
    coalesce(logic_utid, (SELECT utid FROM thread WHERE utid = waker_utid AND upid = frame.upid)), NULL) AS next_utid
FROM th_attribute!(th_surface_frames) AS segment
CROSS JOIN th_surface_frames AS frame ON frame.id = window_id
CROSS JOIN th_surfaces ON th_surfaces.id = surface_id;

-- Every frame of th_surface_frames in segments of one cause each: those of the thread that queued it and, while that was
-- idle, those of the thread that feeds it.
CREATE PERFETTO TABLE th_surface_segments(
  frame_row JOINID(th_surface_frames.id), -- The frame.
  utid JOINID(thread.id),                 -- The thread.
  ts TIMESTAMP,                           -- When it began.
  dur DURATION,                           -- How long it lasted.
  slice_id JOINID(slice.id),              -- The innermost slice.
  state STRING,                           -- running, runnable, sleeping, io or uninterruptible, or null if it was not recorded.
  cpu LONG,                               -- The CPU that it ran on.
  waker_utid JOINID(thread.id),           -- The thread that ended the wait.
  cause STRING                            -- A cause of th_causes.
) AS
WITH segments AS (
  SELECT window_id AS frame_row, utid, ts, dur, slice_id, state, cpu, waker_utid, cause FROM _th_producer_segments WHERE next_utid IS NULL
  UNION ALL
  SELECT idle.window_id, iif(fed.cause = 'unknown', idle.utid, fed.utid), fed.ts, fed.dur, fed.slice_id, fed.state, fed.cpu, fed.waker_utid, fed.cause
  FROM th_attribute!((SELECT id, next_utid AS utid, ts, dur FROM _th_producer_segments WHERE next_utid IS NOT NULL)) AS fed
  CROSS JOIN _th_producer_segments AS idle ON idle.id = fed.window_id
)
SELECT frame_row, utid, segments.ts, segments.dur, segments.slice_id, state, cpu, waker_utid,
  CASE
    WHEN cause NOT IN ('app_code', 'sleep') THEN cause
    WHEN name GLOB 'eglSwap*' OR name GLOB '*QueuePresentKHR' OR name GLOB '*AcquireNextImage*KHR' THEN iif(state = 'sleeping', 'gpu_fence', 'render')
    WHEN name GLOB '*ProgramBuilder*' OR name GLOB 'Shader.Create*' OR name = 'Shader.CompileGPUProgram' THEN 'shader'
    WHEN name IN ('GC.Collect', 'CollectNewGeneration', 'CollectOldGeneration') THEN 'gc'
    ELSE cause
  END AS cause
FROM segments LEFT JOIN slice ON slice.id = segments.slice_id
ORDER BY frame_row, segments.ts;

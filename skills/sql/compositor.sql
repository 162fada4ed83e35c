-- SurfaceFlinger's own frames and the passes of its main thread.
INCLUDE PERFETTO MODULE tracehound.apps;

-- SurfaceFlinger's own finished frames, from FrameTimeline.
CREATE PERFETTO TABLE th_display_frames(
  id JOINID(slice.id),  -- Its slice.
  ts TIMESTAMP,         -- When it began.
  dur DURATION,         -- How long it lasted.
  vsync_id STRING,      -- Its vsync id.
  jank_type STRING,     -- FrameTimeline's verdict.
  present_type STRING,  -- Whether it was shown on time, early or late, in FrameTimeline's words.
  is_gpu_composed BOOL, -- Whether the GPU composed it.
  fault STRING          -- Why it was missed: gpu, cpu, display_hal, scheduling or dropped. A prediction error alone is no fault.
) AS
SELECT id, ts, dur, name AS vsync_id, jank_type, present_type, gpu_composition AS is_gpu_composed,
  CASE
    WHEN jank_type GLOB '*SurfaceFlinger GPU Deadline Missed*' THEN 'gpu'
    WHEN jank_type GLOB '*SurfaceFlinger CPU Deadline Missed*' THEN 'cpu'
    WHEN jank_type GLOB '*Display HAL*' THEN 'display_hal'
    WHEN jank_type GLOB '*SurfaceFlinger Scheduling*' THEN 'scheduling'
    WHEN jank_type GLOB '*Dropped Frame*' THEN 'dropped'
  END AS fault
FROM actual_frame_timeline_slice
WHERE surface_frame_token IS NULL AND dur >= 0
ORDER BY id;

-- The passes of SurfaceFlinger's main thread. Each frame is a commit, which latches buffers, and a composite.
CREATE PERFETTO TABLE th_compositor_passes(
  id JOINID(slice.id),    -- Its slice.
  utid JOINID(thread.id), -- The thread.
  ts TIMESTAMP,           -- When it began.
  dur DURATION,           -- How long it took. In Android 12 the composite lies inside the commit, and is taken out of it.
  stage STRING            -- commit or composite.
) AS
-- Android 13 gave them those names, and 11 renamed them once before.
WITH
  found AS MATERIALIZED (
    SELECT slice.id, utid, ts, dur, str_split(slice.name, ' ', 0) AS name
    FROM th_processes
    CROSS JOIN thread_track ON utid = main_utid
    CROSS JOIN slice ON slice.track_id = thread_track.id
    WHERE th_processes.name GLOB '*surfaceflinger' AND depth <= 2 AND dur > 0 AND (
      (depth = 0 AND (slice.name GLOB 'commit [0-9]*' OR slice.name GLOB 'composite [0-9]*' OR slice.name IN ('commit', 'composite')))
      OR slice.name GLOB 'onMessageInvalidate*' OR slice.name IN ('onMessageRefresh', 'handleMessageInvalidate', 'handleMessageRefresh'))
  )
SELECT id, utid, ts, min(dur, coalesce(lead(ts) OVER (PARTITION BY utid ORDER BY ts) - ts, dur)) AS dur,
  iif(name = 'commit' OR name GLOB '*Invalidate', 'commit', 'composite') AS stage
FROM found
WHERE name NOT GLOB 'handle*' OR NOT EXISTS (SELECT 1 FROM found WHERE name GLOB 'onMessage*')
ORDER BY id;

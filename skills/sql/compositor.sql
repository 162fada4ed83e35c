-- SurfaceFlinger's own frames and the passes of its main thread.
INCLUDE PERFETTO MODULE tracehound.apps;

-- `fault` is why SurfaceFlinger missed the frame. A prediction error alone is none: the frame was still shown.
CREATE PERFETTO TABLE th_display_frames AS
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

-- Each frame is a commit, which latches buffers, and a composite. Android 13 gave them those names, and 11 renamed
-- them once before. In Android 12 the composite lies inside the commit, and is taken out of it here.
CREATE PERFETTO TABLE th_compositor_passes AS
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

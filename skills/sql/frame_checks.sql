-- SurfaceFlinger's own count of missed frames, which is all that some traces say about jank.

-- Each time that SurfaceFlinger woke for a frame, and checked whether a display had shown the one before in time.
CREATE PERFETTO TABLE th_frame_checks(
  ts TIMESTAMP,   -- When it checked.
  display STRING, -- The display's id, which only newer versions of Android give.
  is_missed BOOL  -- Whether the frame before was missed.
) AS
SELECT ts, str_split(name, ' ', 1) AS display, value > 0 AS is_missed
FROM counter_track CROSS JOIN counter ON counter.track_id = counter_track.id
WHERE name IN ('FrameMissed', 'PrevFrameMissed') OR name GLOB 'PrevFrameMissed *';

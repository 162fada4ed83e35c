-- The buffers that games, Flutter, video and other users of a SurfaceView queue from threads of their own.

-- What a thread's name says of the frames that it makes.
CREATE PERFETTO MACRO th_producer_kind(
  thread_name Expr -- The thread's name.
)
-- flutter, game, video, or null.
RETURNS Expr AS (
  CASE
    -- Older Flutters call the raster thread the GPU thread.
    WHEN $thread_name GLOB '*.raster' OR $thread_name GLOB '[0-9]*.gpu' THEN 'flutter'
    WHEN $thread_name GLOB 'UnityMain*' OR $thread_name GLOB 'UnityGfx*' OR $thread_name GLOB 'Godot*'
      OR $thread_name IN ('GameThread', 'RHIThread', 'SDLThread') THEN 'game'
    WHEN $thread_name GLOB '*Codec*' OR $thread_name GLOB 'ExoPlayer*' OR $thread_name GLOB 'NuPlayer*' THEN 'video'
  END
);

-- A binder thread queues for another process, and a thread with draws for the app's views.
CREATE PERFETTO TABLE _th_buffer_calls AS
WITH view_tracks AS MATERIALIZED (SELECT DISTINCT track_id FROM slice WHERE name GLOB 'DrawFrame*')
SELECT call.id, upid, utid, call.ts, call.dur, call.name
FROM (SELECT id FROM slice WHERE name IN ('dequeueBuffer', 'queueBuffer', 'GPURasterizer::Draw')) AS found
CROSS JOIN slice AS call ON call.id = found.id
CROSS JOIN thread_track ON thread_track.id = call.track_id
CROSS JOIN thread USING (utid)
CROSS JOIN process USING (upid)
WHERE CASE
  WHEN call.dur < 0 OR call.track_id IN view_tracks OR process.name GLOB '*surfaceflinger' THEN 0
  WHEN thread.name GLOB '*[Bb]inder*' OR thread.name IN ('RenderThread', 'surfaceflinger', 'RenderEngine') THEN 0
  -- With BLAST the queue lives in the app, so each call holds another of its name. A traversal queues views that were drawn
  -- in software. Some drivers take the next buffer while they swap the last, which begins no frame.
  ELSE NOT EXISTS (
    SELECT 1 FROM ancestor_slice(call.id) AS above
    WHERE above.dur >= 0 AND (above.name IN (call.name, 'traversal') OR (call.name = 'dequeueBuffer' AND above.name GLOB 'eglSwap*'))
  )
END
ORDER BY call.id;

-- Each buffer that a process queued from a thread of its own.
CREATE PERFETTO TABLE th_buffers(
  id JOINID(slice.id),     -- The queueBuffer slice. Where Impeller presents without a queue, Flutter's GPURasterizer::Draw.
  upid JOINID(process.id), -- The process.
  utid JOINID(thread.id),  -- The thread.
  work_ts TIMESTAMP,       -- The first sign of work on it: taking the buffer, or else beginning to present it.
  end_ts TIMESTAMP         -- When it had been queued.
) AS
WITH calls AS (
  SELECT *, iif(lag(name) OVER in_order = 'dequeueBuffer', lag(ts) OVER in_order, ts) AS taken_ts
  FROM _th_buffer_calls WHERE name GLOB '*Buffer' WINDOW in_order AS (PARTITION BY utid ORDER BY ts)
)
SELECT id, upid, utid,
  min(taken_ts, coalesce((
    SELECT min(above.ts) FROM ancestor_slice(calls.id) AS above
    WHERE above.dur >= 0 AND (above.name GLOB 'eglSwap*' OR above.name GLOB '*QueuePresentKHR' OR above.name = 'GPURasterizer::Draw')
  ), ts)) AS work_ts,
  ts + dur AS end_ts
FROM calls WHERE name = 'queueBuffer'
UNION ALL
SELECT id, upid, utid, ts, ts + dur FROM _th_buffer_calls
WHERE name = 'GPURasterizer::Draw' AND utid NOT IN (SELECT utid FROM _th_buffer_calls WHERE name = 'queueBuffer')
ORDER BY id;

-- The frames of every process, whichever way it draws. See docs/reference/metrics.md.
INCLUDE PERFETTO MODULE tracehound.frame_checks;
INCLUDE PERFETTO MODULE tracehound.surfaces;

-- The frames by which each process is judged: those of its main surfaces if it has any, and otherwise those of its windows.
CREATE PERFETTO TABLE th_app_frames(
  id LONG,                          -- The frame's id in th_frames or th_surface_frames. Other tables call this frame_row.
  upid JOINID(process.id),          -- The process.
  frame_id LONG,                    -- Its vsync id or its buffer's number, which is unique only within a process.
  ts TIMESTAMP,                     -- When it began.
  dur DURATION,                     -- How long it took, or null if it never ended.
  due_from TIMESTAMP,               -- When it was due to start.
  budget DURATION,                  -- The time that it had from then.
  budget_source STRING,             -- As in th_frames, or own_pace for a surface.
  jank_type STRING,                 -- FrameTimeline's verdicts on its layers.
  blame STRING,                     -- As in th_frames. A long frame of a surface is the app's.
  ui_utid JOINID(thread.id),        -- The thread that ran its Choreographer#doFrame, or that queued its buffer.
  draw_utid JOINID(thread.id),      -- The thread that drew a window's frame.
  draw_ts TIMESTAMP,                -- When that draw began.
  draw_end TIMESTAMP,               -- When that draw ended.
  is_janky BOOL,                    -- Whether the blame is app, compositor or dropped.
  frame_slice_id JOINID(slice.id),  -- The slice that stands for it.
  surface_id JOINID(th_surfaces.id) -- Its surface, or null for a window.
) AS
SELECT *, NULL AS surface_id FROM th_frames WHERE upid NOT IN (SELECT upid FROM th_surfaces WHERE is_main)
UNION ALL
SELECT id, upid, frame_id, ts, dur, ts, budget, 'own_pace', NULL, iif(is_long, 'app', NULL), utid, NULL, NULL, NULL, is_long, frame_slice_id, surface_id
FROM th_surface_frames WHERE surface_id IN (SELECT id FROM th_surfaces WHERE is_main)
ORDER BY id;

-- Processes that draw. Flutter, games and video queue buffers from threads of their own, which neither
-- Choreographer's slices nor FrameTimeline describe.
CREATE PERFETTO TABLE th_drawing_processes(
  upid JOINID(process.id), -- The process.
  pid LONG,                -- The kernel's id for the process.
  name STRING,             -- Its name, as in th_processes.
  frames LONG,             -- How many rows of th_frames it has.
  own_buffers LONG,        -- The queueBuffer slices of the busiest thread of its own. BLAST writes two for each row of th_buffers.
  own_thread STRING,       -- That thread's name.
  is_flutter BOOL,         -- Whether that is Flutter's raster thread.
  is_system BOOL,          -- Whether it is part of the system or a launcher.
  is_named BOOL            -- Whether the trace names it, as in th_processes.
) AS
WITH
  counted AS MATERIALIZED (SELECT upid, count() AS frames FROM th_frames GROUP BY upid),
  own AS MATERIALIZED (
    SELECT upid, thread_name, max(buffers) AS buffers
    FROM (
      SELECT thread.upid, thread.name AS thread_name, count() AS buffers
      FROM slice
      CROSS JOIN thread_track ON thread_track.id = slice.track_id
      CROSS JOIN thread USING (utid)
      WHERE slice.name = 'queueBuffer' AND utid NOT IN (SELECT utid FROM _th_frame_slices WHERE kind = 'draw')
        AND coalesce(thread.name, '') NOT GLOB '*[Bb]inder*' AND thread.name IS NOT 'RenderThread'
      GROUP BY utid
    )
    GROUP BY upid
  )
SELECT upid, pid, name, coalesce(frames, 0) AS frames, coalesce(buffers, 0) AS own_buffers, thread_name AS own_thread,
  th_producer_kind!(thread_name) IS 'flutter' AS is_flutter,
  name IN ('system_server', 'com.android.systemui') OR name GLOB '*surfaceflinger' OR name GLOB '/*' OR name LIKE '%launcher%' AS is_system,
  is_named
FROM th_processes LEFT JOIN counted USING (upid) LEFT JOIN own USING (upid)
WHERE frames > 0 OR buffers > 0;

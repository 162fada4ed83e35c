-- The critical paths of each process's frames by call stack, with waits followed.
INCLUDE PERFETTO MODULE tracehound.critical_path;
INCLUDE PERFETTO MODULE tracehound.jank;

-- The finished frames of th_app_frames, ranked in each process by the time from when they were due to start until they ended.
CREATE PERFETTO TABLE th_ranked_frames(
  id ID,                       -- The frame. Other tables call this frame_row.
  upid JOINID(process.id),     -- The process.
  frame_id LONG,               -- Its vsync id, which is unique only within a process.
  ts TIMESTAMP,                -- When it began.
  dur DURATION,                -- How long it took, or null if it never ended.
  due_from TIMESTAMP,          -- When it was due to start.
  budget DURATION,             -- The time that it had from then.
  budget_source STRING,        -- frame_timeline, vsync_counter, frame_spacing, assumed_60hz or own_pace.
  jank_type STRING,            -- FrameTimeline's verdicts on its layers.
  blame STRING,                -- app, compositor, dropped, buffer_stuffing, unknown, or null when it was on time.
  ui_utid JOINID(thread.id),   -- The thread that ran its Choreographer#doFrame.
  draw_utid JOINID(thread.id), -- The thread that drew it.
  draw_ts TIMESTAMP,           -- When the draw began.
  draw_end TIMESTAMP,          -- When the draw ended.
  is_janky BOOL,               -- Whether the blame is app, compositor or dropped.
  rank DOUBLE,                 -- The share of the process's frames that were no slower, up to 1.
  band LONG                    -- 50 for the middle half; 90, 95 or 99 from those percentiles up; otherwise null. The slowest frame is always in 99.
) AS
SELECT *, CASE WHEN rank > 0.99 THEN 99 WHEN rank > 0.95 THEN 95 WHEN rank > 0.9 THEN 90 WHEN rank > 0.25 AND rank <= 0.75 THEN 50 END AS band
FROM (
  SELECT id, upid, frame_id, ts, dur, due_from, budget, budget_source, jank_type, blame, ui_utid, draw_utid, draw_ts, draw_end, is_janky,
    1.0 * row_number() OVER (PARTITION BY upid ORDER BY ts + dur - due_from, id) / count() OVER (PARTITION BY upid) AS rank
  FROM th_app_frames WHERE dur > 0
)
ORDER BY id;

-- The frames of th_ranked_frames that have a band: the middling and the slow ones.
CREATE PERFETTO VIEW th_banded_frames AS SELECT * FROM th_ranked_frames WHERE band IS NOT NULL;

CREATE PERFETTO TABLE _th_ranked_windows AS SELECT * FROM th_frame_windows!((SELECT * FROM th_ranked_frames WHERE budget_source != 'own_pace'));

CREATE PERFETTO TABLE _th_frame_waits AS
SELECT * FROM th_with_awaited!((
  SELECT window_id / 2 AS group_id, utid, ts, dur, slice_id, state, cpu, waker_utid, cause FROM th_attribute!(_th_ranked_windows)
  UNION ALL
  SELECT * FROM th_surface_segments WHERE frame_row IN (SELECT id FROM th_ranked_frames)
));

CREATE PERFETTO TABLE _th_frame_awaited AS SELECT * FROM th_with_awaited!((SELECT * FROM th_awaited_work!(_th_frame_waits)));

CREATE PERFETTO TABLE _th_frame_awaited_in_turn AS SELECT * FROM th_awaited_work!(_th_frame_awaited);

-- The critical path of every frame of th_ranked_frames, in pieces by call stack.
CREATE PERFETTO VIEW th_all_frame_stacks(
  upid JOINID(process.id), -- The process.
  band LONG,               -- The frame's band, as in th_ranked_frames.
  dur DURATION,            -- The piece's time.
  stack STRING,            -- The stable names of its slices, outermost first, with U+001F between them.
  thread STRING,           -- The stable name of the thread that it was on.
  state STRING,            -- That thread's state, as th_attribute! names it.
  blocked_on STRING,       -- The process, thread or lock holder that it waited for.
  span_ts TIMESTAMP,       -- When its innermost slice began, or itself if it has none.
  span_dur DURATION,       -- How long that lasted.
  after_slice STRING,      -- For a piece with no slice, the name of the slice before it.
  before_slice STRING      -- For a piece with no slice, the name of the slice after it.
) AS
SELECT upid, band, piece.dur, stack, thread, state, blocked_on, span_ts, span_dur, after_slice, before_slice
FROM th_stacks!(_th_frame_waits, _th_frame_awaited, _th_frame_awaited_in_turn) AS piece
CROSS JOIN th_ranked_frames ON th_ranked_frames.id = group_id
UNION ALL
SELECT upid, band, ts + dur - draw_end, '(GPU work after the draw)', 'RenderThread', NULL, NULL, draw_end, ts + dur - draw_end, NULL, NULL
FROM th_ranked_frames WHERE ts + dur > draw_end;

-- The pieces of th_all_frame_stacks whose frames have a band.
CREATE PERFETTO VIEW th_frame_stacks AS SELECT * FROM th_all_frame_stacks WHERE band IS NOT NULL;

-- The critical paths of each process's frames by call stack, with waits followed.
INCLUDE PERFETTO MODULE tracehound.critical_path;
INCLUDE PERFETTO MODULE tracehound.jank;

-- Frames are ranked by the time from when they were due to start until they ended. The middle half is band 50;
-- bands 90, 95 and 99 begin at those percentiles, and the slowest frame is always in the last. The rest have none.
CREATE PERFETTO TABLE th_ranked_frames AS
SELECT *, CASE WHEN rank > 0.99 THEN 99 WHEN rank > 0.95 THEN 95 WHEN rank > 0.9 THEN 90 WHEN rank > 0.25 AND rank <= 0.75 THEN 50 END AS band
FROM (
  SELECT *, 1.0 * row_number() OVER (PARTITION BY upid ORDER BY ts + dur - due_from, id) / count() OVER (PARTITION BY upid) AS rank
  FROM th_frames WHERE dur > 0
)
ORDER BY id;

CREATE PERFETTO VIEW th_banded_frames AS SELECT * FROM th_ranked_frames WHERE band IS NOT NULL;

CREATE PERFETTO TABLE _th_ranked_windows AS SELECT * FROM th_frame_windows!(th_ranked_frames);

CREATE PERFETTO TABLE _th_frame_waits AS
SELECT * FROM th_with_awaited!((SELECT window_id / 2 AS group_id, * FROM th_attribute!(_th_ranked_windows)));

CREATE PERFETTO TABLE _th_frame_awaited AS SELECT * FROM th_with_awaited!((SELECT * FROM th_awaited_work!(_th_frame_waits)));

CREATE PERFETTO TABLE _th_frame_awaited_in_turn AS SELECT * FROM th_awaited_work!(_th_frame_awaited);

CREATE PERFETTO VIEW th_all_frame_stacks AS
SELECT upid, band, piece.dur, stack, thread, state, blocked_on, span_ts, span_dur, after_slice, before_slice
FROM th_stacks!(_th_frame_waits, _th_frame_awaited, _th_frame_awaited_in_turn) AS piece
CROSS JOIN th_ranked_frames ON th_ranked_frames.id = group_id
UNION ALL
SELECT upid, band, ts + dur - draw_end, '(GPU work after the draw)', 'RenderThread', NULL, NULL, draw_end, ts + dur - draw_end, NULL, NULL
FROM th_ranked_frames WHERE ts + dur > draw_end;

CREATE PERFETTO VIEW th_frame_stacks AS SELECT * FROM th_all_frame_stacks WHERE band IS NOT NULL;

-- Runs of frames with the drags that drove them. List fragments/chosen_frames.sql before it.
-- `finger_up_ts` is when the last drag ended: what follows is the fling.
frame_runs AS MATERIALIZED (
  SELECT *, (
    SELECT max(drag.end_ts) FROM th_gestures AS drag
    WHERE kind = 'drag' AND upid IN measured_processes AND drag.ts < run.end_ts AND drag.end_ts > run.ts - 100e6
  ) AS finger_up_ts
  FROM (
    SELECT session_id, min(ts) AS ts, max(ts + coalesce(dur, 0)) AS end_ts, count() AS frames, 1e9 * (count() - 1) / (max(beat_ts) - min(beat_ts)) AS fps,
      sum(is_janky) AS janky, sum(blame IS 'app') AS app_janky,
      total(max(late_end - max(due_from + budget, coalesce(earlier_late_end, 0)), 0)) AS hitch_dur, min(min(due_from, ts)) AS due_ts,
      max(iif(blame IS 'dropped', NULL, dur)) AS longest_dur, max(streak) AS streak,
      -- Perfetto counts a frame that was only shown off its prediction as janky, but users rarely see it.
      sum(is_janky AND (blame != 'compositor' OR android_is_sf_jank_type(replace(jank_type, 'Prediction Error', '')))) AS felt
    FROM (
      -- Frames overlap, so time in which two were overdue counts once.
      SELECT *, sum(blame IS 'app') OVER (PARTITION BY session_id, smooth_so_far) AS streak,
        max(late_end) OVER (ORDER BY ts, id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier_late_end
      FROM (
        SELECT *, sum(blame IS NOT 'app') OVER (ORDER BY ts, id) AS smooth_so_far, iif(is_janky AND blame != 'dropped', ts + dur, NULL) AS late_end
        FROM chosen_frames
      )
    )
    GROUP BY session_id
  ) AS run
),
sessions AS MATERIALIZED (
  SELECT *, felt >= 2 AND felt > 0.05 * frames OR hitch_dur >= 100e6 AS is_janky FROM frame_runs WHERE frames >= ${min_frames}
)

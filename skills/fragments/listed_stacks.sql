-- The most sampled stacks. A method trace's stand in if it was asked for, or if there are no CPU samples.
listed AS MATERIALIZED (
  SELECT iif(${by_thread}, utid, NULL) AS utid, frame_id, sum(samples) AS samples
  FROM (
    SELECT utid, frame_id, 1 AS samples FROM chosen_samples
    UNION ALL
    SELECT utid, frame_id, samples FROM busy_times
    WHERE '${sample_source}' IN ('', 'method_trace') AND NOT EXISTS (SELECT 1 FROM sample_source WHERE with_stack > 0)
  )
  GROUP BY 1, 2 ORDER BY 3 DESC, 2, 1 LIMIT min(max(${max_stacks}, 0), 50000)
),
listed_frames AS MATERIALIZED (SELECT DISTINCT frame_id, 0 AS samples FROM listed)

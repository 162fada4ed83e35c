-- The target threads' states between `start_ts` and `end_ts`. List fragments/target_threads.sql before it.
-- Q1 is running on a big core, Q2 on a little one, Q3 is runnable and Q4 is blocked or asleep.
thread_states_quadrant AS (
  SELECT utid, thread_name, thread_type, state, cpu,
    min(ts + dur, ${end_ts|trace_end()}) - max(ts, ${start_ts|trace_start()}) AS dur,
    CASE
      WHEN state = 'Running' THEN iif(top_khz = (SELECT min(top_khz) FROM _core_speeds) AND top_khz < (SELECT max(top_khz) FROM _core_speeds), 'Q2', 'Q1')
      WHEN state GLOB 'R*' THEN 'Q3'
      ELSE 'Q4'
    END AS quadrant
  FROM target_threads JOIN thread_state USING (utid) LEFT JOIN _core_speeds USING (cpu)
  WHERE dur > 0 AND ts < ${end_ts|trace_end()} AND ts + dur > ${start_ts|trace_start()}
),
_core_speeds AS (
  SELECT cpu, max(value) AS top_khz
  FROM cpu_counter_track JOIN counter ON counter.track_id = cpu_counter_track.id
  WHERE type = 'cpu_frequency' GROUP BY cpu
)

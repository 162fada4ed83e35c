-- One thread state, or a window of one thread, and the chain of what it waited for.
task_window AS MATERIALIZED (
  SELECT 0 AS id, utid, ts, iif(dur < 0, trace_end() - ts, dur) AS dur FROM thread_state WHERE thread_state.id = ${thread_state_id|-1}
  UNION ALL
  SELECT 0, utid, ${start_ts}, ${end_ts} - ${start_ts} FROM thread WHERE utid = ${utid|-1} AND ${thread_state_id} IS NULL AND ${end_ts} > ${start_ts}
),
task_chain AS MATERIALIZED (SELECT * FROM th_wait_chain!(task_window, min(max(${max_depth}, 1), 8)))

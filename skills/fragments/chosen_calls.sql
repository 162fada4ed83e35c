-- A method trace's own time by thread and stack, within the filters. A microsecond counts as one sample.
call_totals AS MATERIALIZED (
  SELECT utid, frame_id, caller_frame_id, count() AS calls, sum(min(ts + dur, ${end_ts|ts + dur}) - max(ts, ${start_ts|ts})) AS dur
  FROM th_method_calls
  WHERE ts + dur >= ${start_ts|ts} AND ts <= ${end_ts|ts} AND +utid IN (
    SELECT utid FROM thread WHERE '${thread_name}' = '' OR instr(lower(name), lower('${thread_name}'))
  )
  GROUP BY utid, frame_id
),
own_times AS MATERIALIZED (
  SELECT utid, frame_id, function_id, calls, own.dur / 1000 AS samples,
    -- A main thread that waits holds the app up, unless it waits for its next message.
    wait IS NOT NULL AND (wait = 'message' OR thread.name IS NOT 'main') AS awaits_work
  FROM (
    SELECT utid, frame_id, sum(calls) AS calls, sum(dur) AS dur
    FROM (
      SELECT utid, frame_id, calls, dur FROM call_totals
      UNION ALL SELECT utid, caller_frame_id, 0, -dur FROM call_totals WHERE caller_frame_id IS NOT NULL
    )
    GROUP BY utid, frame_id
  ) AS own
  CROSS JOIN _th_stack_frames AS frame ON frame.id = frame_id
  CROSS JOIN thread USING (utid)
  LEFT JOIN _th_waiting_methods USING (function_id)
),
busy_times AS MATERIALIZED (SELECT utid, frame_id, function_id, samples FROM own_times WHERE samples > 0 AND NOT awaits_work)

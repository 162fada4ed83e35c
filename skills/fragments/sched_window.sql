-- The part of the window that has scheduling data, and every turn of a real thread on a CPU, cut to it.
sched_window AS MATERIALIZED (
  SELECT ts, end_ts, end_ts - ts AS dur
  FROM (SELECT max(min(ts), ${start_ts|0}) AS ts, min(max(ts + max(dur, 0)), ${end_ts|trace_end()}) AS end_ts FROM sched)
  WHERE end_ts > ts
),
turns AS (
  SELECT * FROM (
    SELECT sched.id, cpu, utid, end_state, max(sched.ts, span.ts) AS ts,
      min(iif(sched.dur < 0, end_ts, sched.ts + sched.dur), end_ts) - max(sched.ts, span.ts) AS dur
    FROM sched_window AS span CROSS JOIN sched
    WHERE utid NOT IN (SELECT utid FROM thread WHERE tid = 0)
  )
  WHERE dur > 0
)

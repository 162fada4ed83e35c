-- After focus_thread: its turns on a CPU, cut to the window.
focus_running AS MATERIALIZED (
  SELECT * FROM (
    SELECT sched.id, cpu, max(sched.ts, focus.ts) AS ts, min(iif(dur < 0, end_ts, sched.ts + dur), end_ts) - max(sched.ts, focus.ts) AS dur
    FROM focus_thread AS focus CROSS JOIN sched USING (utid)
  )
  WHERE dur > 0
)

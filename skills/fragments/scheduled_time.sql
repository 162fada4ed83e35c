-- After requested_scope.sql: the part of that range with scheduling data, and what ran in it, cut to fit.
scheduled AS MATERIALIZED (
  SELECT max(lo, first_ts) AS lo, min(hi, last_ts) AS hi, cpus FROM asked, th_sched_range WHERE min(hi, last_ts) > max(lo, first_ts)
),
running AS (
  SELECT sched.id, utid, cpu, end_state, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur
  FROM scheduled CROSS JOIN sched
  WHERE ts < hi AND (dur < 0 OR ts + dur > lo) AND dur != 0 AND utid NOT IN (SELECT utid FROM thread WHERE is_idle)
)

-- After requested_scope.sql: when in that range the screen was off or dozing, and how long in all. That is NULL if unknown.
screen_off AS MATERIALIZED (
  SELECT id, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur FROM asked CROSS JOIN android_screen_state
  WHERE simple_screen_state IN ('off', 'doze') AND th_dur_between!(ts, dur, lo, hi) > 0
),
screen AS (
  SELECT iif(EXISTS (SELECT 1 FROM android_screen_state WHERE simple_screen_state != 'unknown'), total(dur), NULL) AS off_dur FROM screen_off
)

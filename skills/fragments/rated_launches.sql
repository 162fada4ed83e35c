-- The matching launches, with whether each is slow for its type. List fragments/chosen_launches.sql before it.
rated_launches AS MATERIALIZED (
  SELECT *, dur > slow_dur AS is_slow FROM matching_launches WHERE dur > 0
),
no_launch AS (
  SELECT coalesce(
    (SELECT 'The launch does not finish in this trace. Record for longer, with the atrace categories am and wm.' FROM matching_launches),
    (SELECT 'No launch matches the request. The trace has: ' || group_concat(DISTINCT coalesce(package, 'an unnamed app')) || '.' FROM th_launches),
    'The trace holds no app launch. Start recording before the launch, with the atrace categories am, wm, view, gfx and dalvik.'
  ) AS reason
)

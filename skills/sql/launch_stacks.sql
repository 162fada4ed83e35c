-- Each launch's critical path by call stack, with its waits followed through two more threads of the app.
INCLUDE PERFETTO MODULE tracehound.critical_path;
INCLUDE PERFETTO MODULE tracehound.launch_path;

-- The low three bits of a group say which measures a segment counts towards.
CREATE PERFETTO TABLE _th_launch_waits AS
SELECT * FROM th_with_awaited!((SELECT launch_id * 8 + in_launch * 4 + in_ttfd * 2 + in_ttid AS group_id, * FROM th_launch_segments));

CREATE PERFETTO TABLE _th_launch_awaited AS SELECT * FROM th_with_awaited!((SELECT * FROM th_awaited_work!(_th_launch_waits)));

CREATE PERFETTO TABLE _th_launch_awaited_in_turn AS SELECT * FROM th_awaited_work!(_th_launch_awaited);

-- The critical path of each launch, in pieces by call stack.
CREATE PERFETTO VIEW th_launch_stacks(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  in_launch BOOL,                          -- Whether it counts towards the launch's duration.
  in_ttfd BOOL,                            -- Whether it counts towards the time to full display.
  in_ttid BOOL,                            -- Whether it counts towards the time to initial display.
  dur DURATION,                            -- The piece's time.
  stack STRING,                            -- The stable names of its slices, outermost first, with U+001F between them.
  thread STRING,                           -- The stable name of the thread that it was on.
  state STRING,                            -- That thread's state, as th_attribute! names it.
  blocked_on STRING,                       -- The process, thread or lock holder that it waited for.
  span_ts TIMESTAMP,                       -- When its innermost slice began, or itself if it has none.
  span_dur DURATION,                       -- How long that lasted.
  after_slice STRING,                      -- For a piece with no slice, the name of the slice before it.
  before_slice STRING                      -- For a piece with no slice, the name of the slice after it.
) AS
SELECT group_id / 8 AS launch_id, group_id & 4 > 0 AS in_launch, group_id & 2 > 0 AS in_ttfd, group_id & 1 > 0 AS in_ttid, dur, stack, thread, state, blocked_on,
  span_ts, span_dur, after_slice, before_slice
FROM th_stacks!(_th_launch_waits, _th_launch_awaited, _th_launch_awaited_in_turn);

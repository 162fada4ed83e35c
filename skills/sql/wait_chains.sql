-- Follows a thread's waits through the threads that ended them, across processes.
INCLUDE PERFETTO MODULE intervals.intersect;
INCLUDE PERFETTO MODULE tracehound.apps;
INCLUDE PERFETTO MODULE tracehound.attribution;

-- Ordered by thread and time, so that a state's neighbours are the rows next to it, and a chain costs no search.
CREATE PERFETTO TABLE _th_ordered_states AS
SELECT id AS state_id, utid, ts, iif(dur < 0, trace_end() - ts, dur) AS dur, state,
  -- An interrupt wakes a thread in the name of whichever other thread it happened to stop, or of ksoftirqd if it was put off.
  iif(irq_context IS 1 OR waker_utid IN (SELECT utid FROM thread WHERE tid = 0 OR name GLOB 'ksoftirqd/*'), NULL, waker_id) AS waker_state_id
FROM thread_state
ORDER BY utid, ts;

CREATE PERFETTO INDEX _th_ordered_states_by_id ON _th_ordered_states(state_id);

-- For the sleep in this row: the row of the thread that ended it, at that moment.
CREATE PERFETTO MACRO _th_waker_row(row Expr, utid Expr, state Expr) RETURNS Expr AS (
  iif($state GLOB 'R*', NULL, (
    SELECT waker._auto_id
    FROM _th_ordered_states AS woken CROSS JOIN _th_ordered_states AS waker ON waker.state_id = woken.waker_state_id
    WHERE woken._auto_id = $row + 1 AND +woken.utid = $utid AND +waker.utid != $utid
  ))
);

-- Follows the waits in each window. Depth 0 is the thread's own states. A wait that another thread ended is covered, one
-- level deeper, by that thread's states over the same time; where none was recorded the state is null.
CREATE PERFETTO MACRO th_wait_chain(
  windows TableOrSubquery, -- Rows of (id, utid, ts, dur).
  max_depth Expr           -- How many threads deep to follow a wait.
)
-- Rows of (window_id, depth, utid, ts, dur, state_id, state, waker_utid, is_last). Those with `is_last`, which nothing
-- deeper explains, are the critical path.
RETURNS TableOrSubquery AS (
  WITH RECURSIVE
    _roots AS MATERIALIZED (SELECT id, utid, ts, dur FROM $windows WHERE dur > 0),
    _own AS MATERIALIZED (SELECT _auto_id AS id, utid, ts, dur FROM _th_ordered_states WHERE utid IN (SELECT utid FROM _roots) AND dur > 0),
    -- Each row covers [ts, end_ts) of a wait that began at from_ts. A waker's states are walked from last to first.
    _chain(window_id, depth, row, utid, from_ts, ts, end_ts, state_id, state, waker_row) AS (
      SELECT id_0, 0, id_1, cut.utid, cut.ts, cut.ts, cut.ts + cut.dur, s.state_id, s.state, _th_waker_row!(id_1, s.utid, s.state)
      FROM _interval_intersect!((_roots, _own), (utid)) AS cut CROSS JOIN _th_ordered_states AS s ON s._auto_id = id_1
      UNION ALL
      SELECT window_id, depth + 1, s._auto_id, s.utid, c.ts, min(max(s.ts, c.ts), c.end_ts), c.end_ts, s.state_id, s.state, NULL
      FROM _chain AS c CROSS JOIN _th_ordered_states AS s ON s._auto_id = c.waker_row
      WHERE c.depth < $max_depth AND c.end_ts > c.ts
      UNION ALL
      SELECT window_id, depth, c.row - 1, c.utid, from_ts, min(max(coalesce(s.ts, from_ts), from_ts), c.ts), c.ts, s.state_id, s.state,
        _th_waker_row!(s._auto_id, s.utid, s.state)
      FROM _chain AS c LEFT JOIN _th_ordered_states AS s ON s._auto_id = c.row - 1 AND +s.utid = c.utid
      WHERE c.ts > c.from_ts
    )
  SELECT window_id, depth, utid, ts, end_ts - ts AS dur, state_id, state,
    (SELECT utid FROM _th_ordered_states WHERE _auto_id = waker_row) AS waker_utid,
    waker_row IS NULL OR depth >= $max_depth AS is_last
  FROM _chain
  WHERE end_ts > ts
);

-- Threads under names that a reader knows them by.
CREATE PERFETTO TABLE th_threads(
  utid JOINID(thread.id),  -- The thread.
  tid LONG,                -- The kernel's id for it.
  upid JOINID(process.id), -- The process.
  is_main_thread BOOL,     -- Whether it is its process's main thread.
  thread STRING,           -- main, or else its name or its tid.
  process STRING           -- The process's name.
) AS
SELECT utid, tid, upid, coalesce(is_main_thread, 0) AS is_main_thread,
  iif(is_main_thread, 'main', coalesce(nullif(thread.name, ''), 'tid ' || tid)) AS thread,
  process.name AS process
FROM thread LEFT JOIN th_processes AS process USING (upid)
ORDER BY utid;

-- What the other threads on a critical path were doing.
CREATE PERFETTO MACRO th_chain_work(
  chain TableOrSubquery -- The result of th_wait_chain!.
)
-- Rows of (utid, cause, slice, dur, stretches).
RETURNS TableOrSubquery AS (
  SELECT segment.utid, cause, slice.name AS slice, sum(segment.dur) AS dur, count(DISTINCT window_id) AS stretches
  FROM th_attribute!((SELECT row_number() OVER () AS id, utid, ts, dur FROM $chain WHERE depth > 0 AND is_last)) AS segment
  LEFT JOIN slice ON slice.id = segment.slice_id
  GROUP BY segment.utid, cause, slice.name
);

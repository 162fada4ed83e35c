-- Time on a critical path by call stack, thread and state, under names that are the same in every run.
INCLUDE PERFETTO MODULE tracehound.apps;
INCLUDE PERFETTO MODULE tracehound.attribution;

-- The engine compiles a pattern anew for each replacement, so these three first look whether it can match.
CREATE PERFETTO FUNCTION _th_without_install_path(name STRING) RETURNS STRING AS
SELECT iif(instr($name, '=='), regexp_replace_simple($name, '~~[\w-]+==[/@]|-[\w-]{22}==', ''), $name);

CREATE PERFETTO FUNCTION _th_without_numbers(name STRING) RETURNS STRING AS
SELECT CASE
  WHEN instr($name, '0x') OR (' ' || $name GLOB '*[^0-9A-Za-z_][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*'
    AND ($name GLOB '*[0-9][a-f-]*' OR $name GLOB '*[a-f][0-9]*' OR $name GLOB '*[a-f][a-f][a-f][a-f][a-f][a-f]*')) THEN
    regexp_replace_simple($name, '0x[0-9a-fA-F]+|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{6,}\b|\b[0-9]+\b', '#')
  WHEN ' ' || $name GLOB '*[^0-9A-Za-z_][0-9]*' THEN regexp_replace_simple($name, '\b[0-9]+\b', '#')
  ELSE $name
END;

CREATE PERFETTO FUNCTION _th_without_signs_and_points(name STRING) RETURNS STRING AS
SELECT iif(instr($name, '-#') OR instr($name, '#.#'), regexp_replace_simple($name, '-?#(\.#)*', '#'), $name);

-- Replaces what differs between two runs of the same code: install paths, addresses, hashes, and numbers
-- that stand alone, such as ids and sizes. A monitor keeps the method that holds it.
CREATE PERFETTO FUNCTION th_stable_name(
  name STRING -- A slice's name.
)
-- The name with `#` for what varies, cut to 200 characters.
RETURNS STRING AS
SELECT substr(CASE
  WHEN $name GLOB 'monitor contention with owner * at *(*' THEN 'monitor contention in ' || coalesce(regexp_extract($name, ' at \S+ ([^(]+)\('), '?')
  WHEN $name NOT GLOB '*[0-9=]*' THEN $name
  ELSE _th_without_signs_and_points(_th_without_numbers(_th_without_install_path($name)))
END, 1, 200);

CREATE PERFETTO FUNCTION _th_slice_name(id LONG) RETURNS STRING AS
SELECT coalesce(th_stable_name(name), '(unnamed)') FROM slice WHERE id = $id;

-- What a slice's children have before their own name. Most slices are leaves, and share this walk.
CREATE PERFETTO FUNCTION _th_stack_above(id LONG) RETURNS STRING AS
WITH RECURSIVE ancestry(parent_id, stack, depth) AS (
  SELECT $id, '', 0
  UNION ALL
  SELECT slice.parent_id, iif(dur > 0, _th_slice_name(slice.id) || char(31) || stack, stack), ancestry.depth + 1
  FROM ancestry CROSS JOIN slice ON slice.id = ancestry.parent_id
  WHERE ancestry.depth < 40
)
SELECT stack FROM ancestry ORDER BY depth DESC LIMIT 1;

-- A slice's ancestors and itself, outermost first, with U+001F between them.
CREATE PERFETTO FUNCTION _th_stack(id LONG) RETURNS STRING AS
SELECT iif(parent_id IS NULL, '', _th_stack_above(parent_id)) || coalesce(th_stable_name(name), '(unnamed)') FROM slice WHERE id = $id;

CREATE PERFETTO FUNCTION _th_thread_name(utid LONG) RETURNS STRING AS
SELECT iif(is_main_thread, 'main', coalesce(regexp_replace_simple(name, '[0-9]+(_[0-9A-F]+)?', '#'), '(unnamed)')) FROM thread WHERE utid = $utid;

CREATE PERFETTO TABLE _th_names_memoized AS
SELECT experimental_memoize('_th_slice_name') AS a, experimental_memoize('_th_stack_above') AS b, experimental_memoize('_th_stack') AS c,
  experimental_memoize('_th_thread_name') AS d;

CREATE PERFETTO TABLE _th_binder_servers AS
SELECT slice_out AS call_id, th_processes.name AS server
FROM flow
CROSS JOIN slice AS reply ON reply.id = slice_in
CROSS JOIN thread_track ON thread_track.id = reply.track_id
CROSS JOIN thread USING (utid)
CROSS JOIN th_processes USING (upid)
WHERE reply.name = 'binder reply'
ORDER BY call_id;

-- Numbers segments, and finds the thread of the same process that each waits for: the lock's owner, or else the one that
-- woke it.
CREATE PERFETTO MACRO th_with_awaited(
  segments TableOrSubquery -- Rows of (group_id, utid, ts, dur, slice_id, state, waker_utid, cause).
)
-- The same columns, with `id` and `awaited_utid`.
RETURNS TableOrSubquery AS (
  SELECT row_number() OVER () AS id, group_id, segment.utid, segment.ts, segment.dur, segment.slice_id, state, cause, waker_utid,
    iif(coalesce(state, 'sleeping') = 'sleeping' AND cause NOT IN ('binder', 'launch_delay', 'process_start'), (
      SELECT other.utid FROM thread AS own CROSS JOIN thread AS other ON other.utid = coalesce(
        iif(cause = 'lock', (
          SELECT utid FROM thread WHERE upid = own.upid
            AND tid = (SELECT CAST(str_split(name, 'owner tid: ', 1) AS INTEGER) FROM slice WHERE id = segment.slice_id)
        ), NULL),
        waker_utid)
      WHERE own.utid = segment.utid AND other.upid = own.upid AND other.utid != own.utid
    ), NULL) AS awaited_utid
  FROM $segments AS segment
);

-- What the awaited threads did meanwhile.
CREATE PERFETTO MACRO th_awaited_work(
  waiting TableOrSubquery -- The result of th_with_awaited!.
)
-- Segments as th_attribute! gives them, whose `group_id` is the waiting segment's id.
RETURNS TableOrSubquery AS (
  SELECT window_id AS group_id, *
  FROM th_attribute!((SELECT id, awaited_utid AS utid, ts, dur FROM $waiting WHERE awaited_utid IS NOT NULL))
  WHERE cause NOT IN ('idle', 'unknown')
);

-- One level of waiting. Time that an awaited thread accounts for moves there, from the segment that waited.
CREATE PERFETTO MACRO _th_unexplained(level TableOrSubquery, next TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT id, sum(dur) AS dur
  FROM (SELECT id, dur FROM $level UNION ALL SELECT group_id, -dur FROM $next)
  GROUP BY id HAVING sum(dur) > 0
);

CREATE PERFETTO MACRO _th_own_stack(slice_id Expr, cause Expr) RETURNS Expr AS (
  CASE WHEN $slice_id IS NOT NULL THEN _th_stack($slice_id) WHEN $cause = 'launch_delay' THEN '(before the app runs)' ELSE '(no slice)' END
);

CREATE PERFETTO MACRO _th_awaited_stack(utid Expr, slice_id Expr, cause Expr) RETURNS Expr AS (
  char(31) || 'on ' || _th_thread_name($utid) || char(31) || _th_own_stack!($slice_id, $cause)
);

-- Covers a critical path once with pieces by call stack, following its waits through two more threads.
CREATE PERFETTO MACRO th_stacks(
  path TableOrSubquery,           -- The path's segments, through th_with_awaited!.
  awaited TableOrSubquery,        -- Their th_awaited_work!, through th_with_awaited! again.
  awaited_in_turn TableOrSubquery -- The th_awaited_work! of those.
)
-- Rows of (group_id, dur, stack, thread, state, blocked_on, span_ts, span_dur, after_slice, before_slice), as in
-- th_launch_stacks.
RETURNS TableOrSubquery AS (
  WITH _pieces AS MATERIALIZED (
    SELECT a.group_id, a.ts, rest.dur, _th_own_stack!(a.slice_id, a.cause) AS stack, a.utid, a.slice_id, a.state, a.cause, a.waker_utid, a.awaited_utid, NULL AS holder_utid
    FROM _th_unexplained!($path, $awaited) AS rest CROSS JOIN $path AS a USING (id)
    UNION ALL
    SELECT a.group_id, b.ts, rest.dur, _th_own_stack!(a.slice_id, a.cause) || _th_awaited_stack!(b.utid, b.slice_id, b.cause),
      b.utid, b.slice_id, b.state, b.cause, b.waker_utid, b.awaited_utid, iif(a.cause = 'lock', b.utid, NULL)
    FROM _th_unexplained!($awaited, $awaited_in_turn) AS rest CROSS JOIN $awaited AS b USING (id) CROSS JOIN $path AS a ON a.id = b.group_id
    UNION ALL
    SELECT a.group_id, c.ts, c.dur,
      _th_own_stack!(a.slice_id, a.cause) || _th_awaited_stack!(b.utid, b.slice_id, b.cause) || _th_awaited_stack!(c.utid, c.slice_id, c.cause),
      c.utid, c.slice_id, c.state, c.cause, c.waker_utid, NULL, iif(b.cause = 'lock', c.utid, NULL)
    FROM $awaited_in_turn AS c CROSS JOIN $awaited AS b ON b.id = c.group_id CROSS JOIN $path AS a ON a.id = b.group_id
  ),
  -- A window carries the neighbours to each piece. SQLite might run a join of the two as nested scans.
  _placed AS (
    SELECT *,
      max(landmark_id) OVER (PARTITION BY utid ORDER BY ts ROWS UNBOUNDED PRECEDING) AS after_id,
      min(landmark_id) OVER (PARTITION BY utid ORDER BY ts DESC ROWS UNBOUNDED PRECEDING) AS before_id
    FROM (
      SELECT *, NULL AS landmark_id FROM _pieces WHERE slice_id IS NULL
      UNION ALL
      SELECT NULL, slice.ts, NULL, NULL, utid, NULL, NULL, NULL, NULL, NULL, NULL, slice.id
      FROM (SELECT DISTINCT utid FROM _pieces WHERE slice_id IS NULL)
      CROSS JOIN thread_track USING (utid)
      CROSS JOIN slice ON slice.track_id = thread_track.id
      WHERE thread_track.type = 'thread_execution' AND dur > 0
        -- Binder calls, locks and the like occur anywhere, so they place nothing. With AND, every slice would be asked its kind.
        AND CASE WHEN depth = 0 OR slice.parent_id IN (SELECT id FROM slice WHERE dur < 0) THEN
          coalesce(th_slice_kind(slice.name), '') NOT IN ('binder', 'lock', 'gc', 'class_loading')
        END
    )
  )
  SELECT group_id, piece.dur, stack, _th_thread_name(piece.utid) AS thread, state,
    coalesce(
      iif(coalesce(state, 'sleeping') = 'sleeping' AND slice_id IS NOT NULL, coalesce(
        (SELECT server FROM _th_binder_servers WHERE call_id = piece.slice_id),
        iif(awaited_utid IS NULL, NULL, _th_thread_name(awaited_utid)),
        (SELECT th_processes.name FROM thread CROSS JOIN th_processes USING (upid) WHERE thread.utid = waker_utid AND tid != 0)
      ), NULL),
      iif(holder_utid IS NULL, NULL, 'a lock held by ' || _th_thread_name(holder_utid))
    ) AS blocked_on,
    coalesce((SELECT ts FROM slice WHERE id = piece.slice_id), piece.ts) AS span_ts,
    coalesce((SELECT dur FROM slice WHERE id = piece.slice_id), piece.dur) AS span_dur,
    iif(after_id IS NULL, NULL, _th_slice_name(after_id)) AS after_slice,
    iif(before_id IS NULL, NULL, _th_slice_name(before_id)) AS before_slice
  FROM (
    SELECT * FROM _placed WHERE landmark_id IS NULL
    UNION ALL
    SELECT *, NULL, NULL, NULL FROM _pieces WHERE slice_id IS NOT NULL
  ) AS piece
);

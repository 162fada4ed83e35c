-- The time that Compose spent composing, and each of the app's own composables in it.
INCLUDE PERFETTO MODULE intervals.overlap;
INCLUDE PERFETTO MODULE tracehound.attribution;

-- Each pass of composition that is inside no other. Compose traces these even without composition tracing.
CREATE PERFETTO TABLE th_compositions(
  id ID(slice.id),         -- The slice.
  ts TIMESTAMP,            -- When it began.
  dur DURATION,            -- How long it lasted.
  upid JOINID(process.id)  -- The process.
) AS
SELECT id, ts, dur, upid
FROM (
  SELECT slice.id, ts, dur, upid,
    max(ts + dur) OVER (PARTITION BY utid ORDER BY ts, depth ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS covered_to
  FROM (SELECT id FROM slice WHERE name = 'Compose:recompose' UNION ALL SELECT id FROM th_traced_composables) AS found
  CROSS JOIN slice ON slice.id = found.id
  CROSS JOIN thread_track ON thread_track.id = slice.track_id
  CROSS JOIN thread USING (utid)
  WHERE dur > 0
)
WHERE ts >= coalesce(covered_to, ts)
ORDER BY id;

-- Apps also wrap a composable's body in trace("Name"). Such a section lies in a composition, and is named as a composable
-- is. ART has a few slices of that form too.
CREATE PERFETTO TABLE _th_own_composables AS
WITH sections AS MATERIALIZED (
  SELECT id FROM slice
  WHERE name GLOB '[A-Z]*' AND name NOT GLOB '*[^A-Za-z0-9_]*' AND name GLOB '*[a-z]*' AND dur > 0
    AND track_id IN (
      SELECT track_id FROM th_compositions CROSS JOIN slice USING (id)
      EXCEPT SELECT track_id FROM th_traced_composables CROSS JOIN slice USING (id))
    AND name NOT GLOB '*Suspend*' AND name NOT GLOB '*ThreadFlip*' AND name NOT GLOB '*VisiblyInitialized*'
)
SELECT id, 0 AS is_section FROM th_traced_composables CROSS JOIN slice USING (id) WHERE NOT is_library AND dur > 0
UNION ALL
SELECT id, 1 FROM sections
WHERE _th_inherited_kind(id) = 'compose' AND EXISTS (SELECT 1 FROM ancestor_slice(sections.id) WHERE name = 'Compose:recompose')
ORDER BY id;

-- Every finished call of one of an app's own composables.
CREATE PERFETTO TABLE th_composables(
  id ID(slice.id),            -- The slice.
  name STRING,                -- The slice's name.
  composable STRING,          -- The function, with its package if the slice gives that.
  file STRING,                -- Its source file, if the slice gives that.
  line LONG,                  -- Its line in that file.
  ts TIMESTAMP,               -- When the call began.
  dur DURATION,               -- How long it lasted, with all that it called.
  upid JOINID(process.id),    -- The process.
  caller_id JOINID(slice.id), -- The nearest of the app's composables around it.
  is_recursive BOOL,          -- Whether it lies inside another call of the same one.
  is_section BOOL             -- Whether it is a trace section that the app wrote by hand.
) AS
WITH RECURSIVE
  above(id, ancestor_id) AS (
    SELECT id, parent_id FROM _th_own_composables CROSS JOIN slice USING (id)
    UNION ALL
    SELECT above.id, parent_id FROM above CROSS JOIN slice ON slice.id = ancestor_id
    WHERE NOT EXISTS (SELECT 1 FROM _th_own_composables WHERE id = ancestor_id)
  ),
  callers AS (
    SELECT above.id, max(own.id) AS caller_id FROM above LEFT JOIN _th_own_composables AS own ON own.id = ancestor_id GROUP BY above.id
  )
SELECT callers.id, slice.name,
  coalesce(regexp_extract(slice.name, '^(.+?) (?:\([^()]*\)?)?$'), slice.name) AS composable,
  regexp_extract(slice.name, ' \(([^()]+\.kt)') AS file,
  CAST(regexp_extract(slice.name, '\.kt:(\d+)\)$') AS INTEGER) AS line,
  ts, dur, upid, caller_id,
  coalesce(ts < max(ts + dur) OVER (PARTITION BY utid, slice.name ORDER BY ts, depth ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS is_recursive,
  is_section
FROM callers
CROSS JOIN _th_own_composables USING (id)
CROSS JOIN slice USING (id)
CROSS JOIN thread_track ON thread_track.id = slice.track_id
CROSS JOIN thread USING (utid)
ORDER BY callers.id;

-- How much of each slice lies in some windows. Time that several windows share counts once.
CREATE PERFETTO MACRO th_time_inside(
  slices TableOrSubquery, -- Rows of (id, ts, dur).
  windows TableOrSubquery -- Rows of (ts, dur).
)
-- Rows of (id, dur), for the slices that reach into a window.
RETURNS TableOrSubquery AS (
  SELECT id_0 AS id, sum(dur) AS dur
  FROM _interval_intersect!((
    (SELECT id, ts, dur FROM $slices),
    (SELECT row_number() OVER (ORDER BY ts) AS id, ts, dur FROM interval_merge_overlapping!((SELECT ts, dur FROM $windows WHERE dur > 0), 0))
  ), ())
  GROUP BY id_0
);

-- What each of the app's composables cost in some windows. `own_ms` leaves out the app's other composables that it called,
-- and keeps the libraries' that it called.
CREATE PERFETTO MACRO th_composable_costs(
  calls TableOrSubquery,  -- Rows of th_composables.
  windows TableOrSubquery -- Rows of (ts, dur).
)
-- Rows of (composable, file, line, count, total_ms, own_ms, max_ms, slice_id, ts, dur). The last three are its longest call's.
RETURNS TableOrSubquery AS (
  WITH
    _inside AS MATERIALIZED (
      SELECT call.*, part.dur AS inside_dur FROM th_time_inside!($calls, $windows) AS part CROSS JOIN th_composables AS call USING (id)
    ),
    _entries AS (
      SELECT name, id, dur, iif(is_recursive, 0, inside_dur) AS total_dur, inside_dur AS own_dur FROM _inside
      UNION ALL
      SELECT caller.name, NULL, NULL, 0, -inside_dur FROM _inside CROSS JOIN th_composables AS caller ON caller.id = _inside.caller_id
    ),
    _by_name AS (SELECT id, max(dur), count(id) AS count, sum(total_dur) AS total_dur, sum(own_dur) AS own_dur FROM _entries GROUP BY name)
  SELECT composable, file, line, count, total_dur / 1e6 AS total_ms, own_dur / 1e6 AS own_ms, dur / 1e6 AS max_ms, id AS slice_id, ts, dur
  FROM _by_name CROSS JOIN th_composables USING (id)
);

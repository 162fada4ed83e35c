-- What the Skills about the whole device share: cutting spans to a range, and counters as spans.
INCLUDE PERFETTO MODULE intervals.intersect;
INCLUDE PERFETTO MODULE tracehound.apps;

-- How much of a span lies in a range.
CREATE PERFETTO MACRO th_dur_between(
  ts Expr,  -- When the span begins.
  dur Expr, -- How long it lasts. A negative one never ends.
  lo Expr,  -- Where the range begins.
  hi Expr   -- Where the range ends.
)
-- The length of that part, or 0.
RETURNS Expr AS (
  max(0, iif($dur < 0, $hi, min($ts + $dur, $hi)) - max($ts, $lo))
);

-- Tests a span against a range.
CREATE PERFETTO MACRO th_reaches_into(
  ts Expr,  -- When the span begins.
  dur Expr, -- How long it lasts. A negative one never ends.
  lo Expr,  -- Where the range begins.
  hi Expr   -- Where the range ends.
)
-- True if it begins in the range, or is still going when the range begins.
RETURNS Expr AS (
  $ts <= $hi AND ($ts >= $lo OR $dur < 0 OR $ts + $dur > $lo)
);

-- Apps are named like packages. Daemons, HALs and kernel threads are not.
CREATE PERFETTO MACRO th_has_package_name(
  name Expr -- The name of a process.
)
-- True if it looks like an app's.
RETURNS Expr AS (
  $name GLOB '[a-z]*.*' AND $name NOT GLOB '*[/@ -]*' AND $name NOT GLOB 'media.*'
    AND $name NOT GLOB 'vendor.*' AND $name NOT GLOB 'android.hardware.*' AND $name NOT GLOB 'android.system.*'
);

-- Each sample of some counter tracks, in force until the next. Unlike counter_leading_intervals! it keeps repeated values,
-- which show when a cumulative counter stood still.
CREATE PERFETTO MACRO th_samples_of(
  tracks TableOrSubquery -- Rows of (id).
)
-- Rows of (id, track_id, ts, dur, value, next_value). The last of a track has a `dur` of -1.
RETURNS TableOrSubquery AS (
  SELECT counter.id, track_id, ts, coalesce(lead(ts) OVER by_track - ts, -1) AS dur, value, lead(value) OVER by_track AS next_value
  FROM $tracks AS _track
  CROSS JOIN counter ON counter.track_id = _track.id
  WINDOW by_track AS (PARTITION BY track_id ORDER BY ts, counter.id)
);

-- The range that has scheduling data, in one row. A ring buffer may have kept only the end of that data, so shares are of
-- this range and not of the trace.
CREATE PERFETTO TABLE th_sched_range(
  first_ts TIMESTAMP, -- Where it begins.
  last_ts TIMESTAMP,  -- Where it ends.
  cpus LONG           -- How many CPUs the device has.
) AS
SELECT min(ts) AS first_ts, max(ts + max(dur, 0)) AS last_ts, (SELECT count() FROM cpu) AS cpus FROM sched;

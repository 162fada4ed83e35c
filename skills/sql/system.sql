-- What the Skills about the whole device share: cutting spans to a range, and counters as spans.
INCLUDE PERFETTO MODULE intervals.intersect;
INCLUDE PERFETTO MODULE tracehound.apps;

-- How much of a span lies between `lo` and `hi`. One that never ends lasts until `hi`.
CREATE PERFETTO MACRO th_dur_between(ts Expr, dur Expr, lo Expr, hi Expr) RETURNS Expr AS (
  max(0, iif($dur < 0, $hi, min($ts + $dur, $hi)) - max($ts, $lo))
);

-- Whether a span begins between `lo` and `hi`, or is still going at `lo`.
CREATE PERFETTO MACRO th_reaches_into(ts Expr, dur Expr, lo Expr, hi Expr) RETURNS Expr AS (
  $ts <= $hi AND ($ts >= $lo OR $dur < 0 OR $ts + $dur > $lo)
);

-- Apps are named like packages. Daemons, HALs and kernel threads are not.
CREATE PERFETTO MACRO th_has_package_name(name Expr) RETURNS Expr AS (
  $name GLOB '[a-z]*.*' AND $name NOT GLOB '*[/@ -]*' AND $name NOT GLOB 'media.*'
    AND $name NOT GLOB 'vendor.*' AND $name NOT GLOB 'android.hardware.*' AND $name NOT GLOB 'android.system.*'
);

-- Each sample of these counter tracks, in force until the next. Unlike counter_leading_intervals! it keeps
-- repeated values, which show when a cumulative counter stood still. The last has a `dur` of -1.
CREATE PERFETTO MACRO th_samples_of(tracks TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT counter.id, track_id, ts, coalesce(lead(ts) OVER by_track - ts, -1) AS dur, value, lead(value) OVER by_track AS next_value
  FROM $tracks AS _track
  CROSS JOIN counter ON counter.track_id = _track.id
  WINDOW by_track AS (PARTITION BY track_id ORDER BY ts, counter.id)
);

-- A ring buffer may have kept only the end of the scheduling data, so shares are of this range and not of the trace.
CREATE PERFETTO TABLE th_sched_range AS
SELECT min(ts) AS first_ts, max(ts + max(dur, 0)) AS last_ts, (SELECT count() FROM cpu) AS cpus FROM sched;

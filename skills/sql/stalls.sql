-- What a thread was doing while somebody waited for it.
INCLUDE PERFETTO MODULE tracehound.apps;
INCLUDE PERFETTO MODULE tracehound.attribution;

-- Main threads that run a Looper, where a wait is felt. Daemons and shell commands may block as they please.
CREATE PERFETTO TABLE th_looper_threads(
  utid JOINID(thread.id) -- The thread.
) AS
SELECT main_utid AS utid
FROM th_processes
WHERE main_utid IS NOT NULL AND (
  name = 'system_server'
  OR (name GLOB '*.*' AND name NOT GLOB '*[/@-]*' AND name NOT GLOB 'media.*')
  OR main_utid IN (SELECT utid FROM th_milestones)
)
ORDER BY utid;

-- The innermost unfinished slice of a thread at each moment. One that a later frame follows has only lost its end.
CREATE PERFETTO TABLE _th_open_spans AS
WITH open AS (
  SELECT slice.id, utid, slice.ts, slice.depth, th_slice_kind(slice.name) AS kind
  FROM slice CROSS JOIN thread_track ON thread_track.id = slice.track_id
  WHERE slice.dur = -1 AND thread_track.type = 'thread_execution'
    AND NOT EXISTS (SELECT 1 FROM th_milestones AS later WHERE later.utid = thread_track.utid AND later.kind = 'ui_frame' AND later.ts > slice.ts)
)
SELECT id AS slice_id, utid, kind, ts, coalesce(lead(ts) OVER (PARTITION BY utid ORDER BY ts, depth), trace_end()) AS end_ts
FROM (SELECT * FROM open UNION ALL SELECT DISTINCT NULL, utid, 0, -1, NULL FROM open)
ORDER BY utid, ts;

-- As th_attribute!, but unfinished slices count: a thread that hangs is often still in its slice when the trace ends.
CREATE PERFETTO MACRO _th_attribute_with_open(windows TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT window_id, segment.utid, segment.ts, segment.dur, state, waker_utid, coalesce(segment.slice_id, open.slice_id) AS slice_id,
    CASE
      WHEN segment.slice_id IS NOT NULL OR open.slice_id IS NULL OR cause IN ('cpu_wait', 'io') THEN cause
      WHEN kind IN ('binder', 'lock', 'gc', 'render_wait') THEN kind
      WHEN cause = 'idle' THEN 'sleep'
      WHEN cause = 'uninterruptible' THEN cause
      ELSE coalesce(kind, 'app_code')
    END AS cause
  FROM th_attribute!((
    SELECT asked.id, asked.utid, max(asked.ts, coalesce(span.ts, 0)) AS ts,
      min(asked.ts + asked.dur, coalesce(span.end_ts, trace_end())) - max(asked.ts, coalesce(span.ts, 0)) AS dur
    FROM $windows AS asked LEFT JOIN _th_open_spans AS span ON span.utid = asked.utid
    WHERE asked.utid IS NOT NULL
  )) AS segment
  LEFT JOIN _th_open_spans AS open ON open.utid = segment.utid AND segment.ts >= open.ts AND segment.ts < open.end_ts
);

-- Ranks the causes in each window, with the slice and the waker that had most of each. Unfinished slices count.
CREATE PERFETTO MACRO th_explain_by_cause(
  windows TableOrSubquery -- Rows of (id, utid, ts, dur).
)
-- Rows of (window_id, cause, label, dur, share_pct, slice_id, waker_utid, rank).
RETURNS TableOrSubquery AS (
  SELECT window_id, cause, label, dur, 100.0 * dur / sum(dur) OVER (PARTITION BY window_id) AS share_pct, slice_id, waker_utid,
    row_number() OVER (PARTITION BY window_id ORDER BY dur DESC, cause) AS rank
  FROM (
    SELECT window_id, cause, sum(dur) AS dur, max(dur), slice_id, waker_utid
    FROM (SELECT window_id, cause, slice_id, waker_utid, sum(dur) AS dur FROM _th_attribute_with_open!($windows) GROUP BY 1, 2, 3, 4)
    GROUP BY window_id, cause
  )
  CROSS JOIN th_causes USING (cause)
);

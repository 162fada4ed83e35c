-- The calls in an ART method trace, as Debug.startMethodTracing, `am profile` and Android Studio record it.

-- Only the main thread is sure to be alive at the end. ART writes nothing when a sampled thread exits, so
-- another thread's open calls end with its last event.
CREATE PERFETTO TABLE _th_traced_threads AS
SELECT thread_track.id AS track_id, utid,
  iif(thread.name = 'main', trace_end(), (SELECT max(ts + max(dur, 0)) FROM slice WHERE track_id = thread_track.id)) AS end_ts
FROM thread_track CROSS JOIN thread USING (utid)
WHERE thread_track.type = 'art_method_tracing';

-- Each call in a method trace. In a sampled one, a call is a run of samples that had the method at that place.
CREATE PERFETTO TABLE th_method_calls(
  id JOINID(slice.id),    -- Its slice.
  utid JOINID(thread.id), -- The thread.
  ts TIMESTAMP,           -- When it began.
  dur DURATION,           -- Its wall-clock time, with what it called.
  frame_id LONG,          -- A hash of its whole stack, for th_unwind!.
  caller_frame_id LONG    -- The same for its caller.
) AS
WITH RECURSIVE calls(id, utid, ts, dur, end_ts, frame_id, caller_frame_id) AS (
  SELECT slice.id, utid, ts, dur, end_ts, hash(coalesce(name, '')), NULL
  FROM _th_traced_threads CROSS JOIN slice USING (track_id) WHERE depth = 0
  UNION ALL
  SELECT callee.id, utid, callee.ts, callee.dur, end_ts, hash(frame_id, coalesce(name, '')), frame_id
  FROM calls CROSS JOIN slice AS callee ON callee.parent_id = calls.id
)
SELECT id, utid, ts, iif(dur < 0, end_ts - ts, dur) AS dur, frame_id, caller_frame_id FROM calls;

-- The engine names a method `class.method: signature`. Overloads count as one, and Dalvik wrote slashes.
CREATE PERFETTO TABLE _th_method_frames AS
SELECT *, dense_rank() OVER (ORDER BY symbol) AS number
FROM (
  SELECT frame_id AS id, caller_frame_id AS parent_id, replace(str_split(name, ': (', 0), '/', '.') AS symbol, arg_set_id
  FROM (SELECT frame_id, caller_frame_id, min(id) AS first_id FROM th_method_calls GROUP BY frame_id)
  CROSS JOIN slice ON slice.id = first_id
);

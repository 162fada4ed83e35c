-- Finished slices that reach into the range. Needs focus_thread.sql. With no `text` they are the focus thread's.
-- With one they are those whose name holds it: the app's, or every process's if no app was named and it has none.
matching_slices AS MATERIALIZED (
  SELECT slice.id, slice.parent_id, slice.ts, slice.dur, slice.name, process.upid, coalesce(process.name, 'no process') AS process,
    CASE WHEN thread.utid IS NULL THEN 'asynchronous' WHEN is_main_thread THEN 'main' ELSE coalesce(thread.name, 'tid ' || thread.tid) END AS thread
  FROM slice
  LEFT JOIN thread_track ON thread_track.id = slice.track_id
  LEFT JOIN thread USING (utid)
  LEFT JOIN process_track ON process_track.id = slice.track_id
  LEFT JOIN th_processes AS process ON process.upid = coalesce(thread.upid, process_track.upid)
  WHERE slice.dur >= 0 AND slice.ts + slice.dur >= ${start_ts|trace_start()} AND slice.ts <= ${end_ts|trace_end()}
    AND ('${text}' = '' OR instr(lower(slice.name), lower('${text}')) > 0)
    AND (('${text}' != '' AND coalesce(${utid}, ${tid}) IS NULL) OR thread.utid = (SELECT utid FROM focus_thread))
),
slices_of_app AS MATERIALIZED (SELECT * FROM matching_slices WHERE upid = (SELECT upid FROM focus_thread)),
kept_slices AS MATERIALIZED (
  SELECT * FROM slices_of_app
  UNION ALL
  SELECT * FROM matching_slices WHERE '${package}' = '' AND NOT EXISTS (SELECT 1 FROM slices_of_app)
),
chosen_slices AS MATERIALIZED (
  SELECT *, CASE
    WHEN parent_id IS NULL THEN 1
    WHEN parent_id IN (SELECT id FROM kept_slices) THEN 0
    ELSE NOT EXISTS (SELECT 1 FROM ancestor_slice(kept.id) AS above WHERE +above.id IN (SELECT id FROM kept_slices))
  END AS is_outermost
  FROM kept_slices AS kept
)

-- The samples that pass the filters, from the source that was asked for or else the one with most stacks.
sample_source AS MATERIALIZED (
  SELECT source, count() AS samples, count(frame_id) AS with_stack FROM th_samples
  WHERE '${sample_source}' IN ('', source)
  GROUP BY source ORDER BY with_stack DESC LIMIT 1
),
sampled_threads AS MATERIALIZED (
  SELECT utid FROM thread LEFT JOIN th_processes AS process USING (upid)
  WHERE ('${package}' = '' OR th_is_app!(process.name, '${package}'))
    AND ('${thread_name}' = '' OR instr(lower(thread.name), lower('${thread_name}')) OR ('${thread_name}' = 'main' AND is_main_thread))
),
chosen_samples AS MATERIALIZED (
  SELECT utid, frame_id FROM th_samples
  WHERE source = (SELECT source FROM sample_source) AND frame_id IS NOT NULL AND +utid IN sampled_threads
    AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
chosen_stacks AS MATERIALIZED (SELECT frame_id, count() AS samples FROM chosen_samples GROUP BY frame_id)

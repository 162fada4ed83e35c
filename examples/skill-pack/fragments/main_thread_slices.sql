-- The finished slices on the main thread of ${package}, or of every process without one.
main_thread_slices AS (
  SELECT id, ts, dur, name, process_name
  FROM thread_slice
  WHERE is_main_thread AND dur >= 0 AND ('${package}' = '' OR process_name = '${package}')
)

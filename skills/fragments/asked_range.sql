-- The part of the trace between `start_ts` and `end_ts`, and the processes of `package`.
asked AS MATERIALIZED (
  SELECT lo, hi, iif(hi <= lo AND coalesce(${start_ts}, ${end_ts}) IS NOT NULL,
    printf('start_ts and end_ts select no part of the trace, which runs from %d to %d.', trace_start(), trace_end()), NULL) AS range_missing
  FROM (SELECT max(trace_start(), ${start_ts|trace_start()}) AS lo, min(trace_end(), ${end_ts|trace_end()}) AS hi)
),
asked_processes AS MATERIALIZED (
  SELECT * FROM th_processes WHERE '${package}' != '' AND th_is_app!(name, '${package}')
),
asked_app AS (
  SELECT iif('${package}' = '' OR EXISTS (SELECT 1 FROM asked_processes), NULL,
    'No process in the trace belongs to ${package}. Check the name, and record linux.process_stats with scan_all_processes_on_start.') AS app_missing
)

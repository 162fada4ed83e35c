-- What a Skill was asked about. Needs tracehound.apps.
-- `asked` is the part of the trace between start_ts and end_ts, and `asked_processes` are those of `package`.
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
    'No process of ${package} is in the trace. Check the name, and record linux.process_stats with scan_all_processes_on_start.') AS app_missing
),
-- For a Skill about one app: with no package that is Macrobenchmark's target, or else every process.
requested_app AS MATERIALIZED (
  SELECT coalesce(
    nullif('${package}', ''),
    (SELECT name FROM th_processes WHERE is_named AND name GLOB '*.*' AND th_is_benchmarked!(th_processes.name))
  ) AS package
),
requested_processes AS MATERIALIZED (
  SELECT upid FROM requested_app CROSS JOIN th_processes WHERE package IS NULL OR th_is_app!(name, package)
),
-- `problem` says why the request selects nothing. A range of no length still selects the events of that instant.
request AS MATERIALIZED (
  SELECT package, coalesce(package, 'All processes') AS who, lo AS from_ts, hi AS to_ts,
    coalesce((SELECT group_concat(str_value) FROM metadata WHERE name = 'trace_config_pbtxt'), '') AS config,
    iif(lo > hi, range_missing, app_missing) AS problem
  FROM requested_app, asked, asked_app
)

-- The processes and the stretch of time that a Skill was asked about. With no package that is Macrobenchmark's
-- target, or else every process. `problem` says why the request selects nothing. Needs tracehound.apps.
requested_app AS MATERIALIZED (
  SELECT coalesce(
    nullif('${package}', ''),
    (SELECT name FROM th_processes WHERE is_named AND name GLOB '*.*' AND th_is_benchmark_target!(th_processes.name))
  ) AS package
),
requested_processes AS MATERIALIZED (
  SELECT upid FROM requested_app CROSS JOIN th_processes WHERE package IS NULL OR th_is_app!(name, package)
),
request AS MATERIALIZED (
  SELECT package, coalesce(package, 'All processes') AS who, from_ts, to_ts,
    coalesce((SELECT group_concat(str_value) FROM metadata WHERE name = 'trace_config_pbtxt'), '') AS config,
    CASE
      WHEN from_ts > to_ts THEN printf('start_ts and end_ts select nothing. The trace runs from %d to %d.', trace_start(), trace_end())
      WHEN package IS NOT NULL AND NOT EXISTS (SELECT 1 FROM requested_processes) THEN
        'No process of ' || package || ' is in the trace. Check the name, and record linux.process_stats with scan_all_processes_on_start.'
    END AS problem
  FROM requested_app, (SELECT max(${start_ts|trace_start()}, trace_start()) AS from_ts, min(${end_ts|trace_end()}, trace_end()) AS to_ts)
)

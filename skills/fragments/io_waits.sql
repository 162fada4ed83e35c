-- After scheduled_time.sql: waits for storage, of `package` or of everything, and the block devices' requests.
io_waits AS (
  SELECT utid, coalesce(thread.name, 'tid ' || tid) AS thread, process.name AS process, blocked_function, ts,
    th_dur_between!(ts, dur, lo, hi) AS dur,
    coalesce(is_main_thread AND ('${package}' != '' OR th_has_package_name!(process.name)), 0) AS is_app_main
  FROM scheduled CROSS JOIN thread_state
  CROSS JOIN thread USING (utid)
  LEFT JOIN th_processes AS process USING (upid)
  WHERE io_wait = 1 AND state GLOB 'D*' AND th_dur_between!(ts, dur, lo, hi) > 0
    AND ('${package}' = '' OR upid IN (SELECT upid FROM asked_processes))
),
block_tracks AS MATERIALIZED (
  SELECT id, extract_arg(dimension_arg_set_id, 'block_device') AS dev FROM track WHERE type = 'block_io'
),
-- The engine makes slices of block_io_start and block_io_done, which a retail phone cannot record. What it can record
-- stays raw, and is paired here by sector. A flush has no sectors, and commands to no disk have the device 0.
block_events AS (
  SELECT ts, name, extract_arg(arg_set_id, 'dev') AS dev,
    iif(extract_arg(arg_set_id, 'nr_sector') > 0, extract_arg(arg_set_id, 'sector'), extract_arg(arg_set_id, 'rwbs')) AS request
  FROM ftrace_event
  WHERE name IN ('block_rq_issue', 'block_rq_complete') AND NOT EXISTS (SELECT 1 FROM block_tracks)
),
paired_requests AS MATERIALIZED (
  SELECT dev, ts, next_ts - ts AS dur
  FROM (
    SELECT *, lead(ts) OVER same AS next_ts, lead(name) OVER same AS next_name FROM block_events WHERE dev != 0
    WINDOW same AS (PARTITION BY dev, request ORDER BY ts)
  )
  WHERE name = 'block_rq_issue' AND next_name = 'block_rq_complete'
),
-- The UFS driver's commands are the same requests one layer down, so they stand in only for want of both. They name no device.
issued_requests AS MATERIALIZED (
  SELECT * FROM paired_requests
  UNION ALL
  SELECT NULL, ts, dur FROM track CROSS JOIN slice ON slice.track_id = track.id
  WHERE track.type = 'ufs_command_tag' AND dur >= 0 AND NOT EXISTS (SELECT 1 FROM block_tracks) AND NOT EXISTS (SELECT 1 FROM paired_requests)
),
-- A request's busy time is the part of it that no earlier one covers.
all_block_requests AS (
  SELECT dev, ts, dur, depth + 1 AS queued, iif(depth = 0, ts, ts + dur) AS busy_ts
  FROM block_tracks CROSS JOIN slice ON slice.track_id = block_tracks.id WHERE dur >= 0
  UNION ALL
  SELECT * FROM (
    SELECT dev, ts, dur, sum(step) OVER so_far AS queued,
      min(ts + dur, max(ts, coalesce(max(ts + dur) OVER earlier, ts))) AS busy_ts
    FROM (SELECT dev, ts, dur, 1 AS step FROM issued_requests UNION ALL SELECT dev, ts + dur, NULL, -1 FROM issued_requests)
    WINDOW so_far AS (PARTITION BY dev ORDER BY ts, step ROWS UNBOUNDED PRECEDING),
      earlier AS (PARTITION BY dev ORDER BY ts, step ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
  )
  WHERE dur IS NOT NULL
),
block_requests AS (
  SELECT iif(dev IS NULL, 'ufs', linux_device_major_id(dev) || ':' || linux_device_minor_id(dev)) AS device, dur, queued,
    max(0, min(ts + dur, hi) - max(busy_ts, lo)) AS busy_dur
  FROM asked CROSS JOIN all_block_requests
  WHERE th_reaches_into!(ts, dur, lo, hi)
)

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
block_devices AS MATERIALIZED (
  SELECT id, linux_device_major_id(dev) || ':' || linux_device_minor_id(dev) AS device
  FROM (SELECT id, extract_arg(dimension_arg_set_id, 'block_device') AS dev FROM track WHERE type = 'block_io')
),
block_requests AS (
  SELECT device, dur, depth + 1 AS queued, iif(depth = 0, th_dur_between!(ts, dur, lo, hi), 0) AS busy_dur
  FROM asked CROSS JOIN block_devices CROSS JOIN slice ON slice.track_id = block_devices.id
  WHERE dur >= 0 AND th_reaches_into!(ts, dur, lo, hi)
)

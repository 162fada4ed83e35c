-- Why the lack of the runtime's slices proves nothing: the app, or with none named any app, wrote no slice at all.
-- Follows requested_scope.sql, and needs tracehound.recording and tracehound.stalls.
silent_app AS (
  SELECT iif(
    EXISTS (
      SELECT 1 FROM th_atrace_writers CROSS JOIN th_processes USING (upid)
      WHERE upid IN requested_processes AND (package IS NOT NULL OR (main_utid IN th_looper_threads AND name != 'system_server'))
    ), NULL,
    coalesce(package || ' wrote no slice', 'No app wrote a slice') || ', so the trace does not show what the runtime did there. Record the atrace category dalvik, with the app in atrace_apps, while the app is at work.'
  ) AS silence
  FROM request
)

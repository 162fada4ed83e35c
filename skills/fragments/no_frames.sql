-- Why chosen_frames is empty, in words. List fragments/chosen_frames.sql before it.
no_frames AS (
  SELECT CASE
    WHEN NOT EXISTS (SELECT 1 FROM drawing_processes) THEN
      coalesce((
        SELECT printf('The trace holds no frames of any app, but by its own count SurfaceFlinger missed %d of %d: run surfaceflinger_analysis.', sum(is_missed), count())
        FROM th_frame_checks HAVING sum(is_missed) > 0
      ), 'The trace holds no frames.') || ' Record the data source android.surfaceflinger.frametimeline (Android 12 and later) and the atrace categories gfx and view, with the app in atrace_apps.'
    WHEN NOT EXISTS (SELECT 1 FROM chosen_app) THEN
      'No frames belong to ' || coalesce(nullif('${package}', ''), (SELECT package FROM th_apps WHERE rank = 1)) || '. These processes draw: '
        || (SELECT group_concat(name, ', ') FROM (SELECT name FROM drawing_processes ORDER BY frames DESC LIMIT 10)) || '.'
    ELSE 'No frame of the app begins between start_ts and end_ts.'
  END AS reason
)

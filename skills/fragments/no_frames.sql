-- Why chosen_frames is empty, in words. List fragments/chosen_frames.sql before it.
no_frames AS (
  SELECT CASE
    WHEN NOT EXISTS (SELECT 1 FROM th_drawing_processes) THEN
      'The trace holds no frames. Record the data source android.surfaceflinger.frametimeline (Android 12 and later) and the atrace categories gfx and view, with the app in atrace_apps.'
    WHEN NOT EXISTS (SELECT 1 FROM chosen_app) THEN
      'No frames belong to ${package}. These processes draw: '
        || (SELECT group_concat(name, ', ') FROM (SELECT name FROM th_drawing_processes ORDER BY frames DESC LIMIT 10)) || '.'
    WHEN EXISTS (SELECT 1 FROM measured_processes) THEN 'No frame of the app begins between start_ts and end_ts.'
    ELSE (
      SELECT printf('Frames cannot be measured: %s draws %s, and queued %d buffers on its thread %s. Neither Choreographer nor FrameTimeline describes those. %s',
        (SELECT package FROM chosen_app), iif(is_flutter, 'with Flutter', 'to a surface of its own'), max(own_buffers), coalesce(own_thread, 'with no name'),
        iif(is_flutter, 'Use flutter_scrolling_analysis.', 'Add trace sections around its render loop and use trace_section.'))
      FROM chosen_processes
    )
  END AS reason
)

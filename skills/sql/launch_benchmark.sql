-- Where Macrobenchmark's startup rules, followed to the letter, give another time than th_launches. They pair slices by
-- time alone, across every process of the app's name, and take the trace's first report whichever launch made it.
INCLUDE PERFETTO MODULE tracehound.launches;

CREATE PERFETTO MACRO _th_first_by_name(wanted Expr, test Expr) RETURNS Expr AS (
  SELECT slice_id FROM th_milestones AS mark
  WHERE mark.kind = $wanted AND $test AND is_on_usual_thread
    AND +mark.upid IN (SELECT upid FROM _th_launch_namesakes WHERE launch_id = launch.launch_id)
  ORDER BY mark.ts LIMIT 1
);

-- Each app's first launch, which is the one that Macrobenchmark measures, if its rules disagree with ours about it.
CREATE PERFETTO TABLE th_macrobenchmark_differences(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  ttid DURATION,                           -- Macrobenchmark's time to initial display, if that differs.
  ttid_because STRING,                     -- Why it cannot be this launch's.
  ttfd DURATION,                           -- Its time to full display, if that differs.
  ttfd_because STRING                      -- Why it cannot be this launch's.
) AS
WITH
  firsts AS MATERIALIZED (
    SELECT launch.*, marker_ts, horizon_ts FROM th_launches AS launch JOIN _th_numbered_launches USING (launch_id)
    WHERE launch.clock_ts IS NOT NULL AND launch_id IN (SELECT min(launch_id) FROM th_launches GROUP BY package)
  ),
  with_frames AS MATERIALIZED (
    SELECT launch.*, report.ts AS report_ts, _th_upid_of!(report) AS report_upid,
      (SELECT ts FROM slice WHERE id = _th_first_by_name!('ui_frame', mark.ts > marker_ts)) AS frame_ts,
      (SELECT ts FROM slice WHERE id = _th_first_by_name!('ui_frame', mark.ts + mark.dur > report.ts)) AS full_frame_ts
    FROM firsts AS launch
    LEFT JOIN slice AS report ON report.id = _th_first_by_name!('fully_drawn', TRUE)
  ),
  compared AS (
    SELECT launch_id,
      nullif(draw.ts + draw.dur, display_ts) - clock_ts AS ttid,
      CASE
        WHEN draw.ts >= horizon_ts THEN 'a frame of a later launch'
        WHEN _th_upid_of!(draw) IS NOT (SELECT upid FROM thread WHERE utid = main_utid) THEN
          'a frame that another process of the app''s name drew, such as another user''s copy'
        ELSE 'a frame that was drawn before the activity resumed'
      END AS ttid_because,
      nullif(full_draw.ts + full_draw.dur, fully_drawn_ts) - clock_ts AS ttfd,
      CASE
        WHEN report_ts < launch.ts THEN 'a reportFullyDrawn() from before the launch'
        WHEN report_ts >= horizon_ts THEN 'the reportFullyDrawn() of a later launch'
        WHEN full_draw.ts >= horizon_ts THEN 'a frame of a later launch'
        WHEN _th_upid_of!(full_draw) IS NOT report_upid OR report_upid NOT IN (SELECT upid FROM th_launch_processes WHERE launch_id = launch.launch_id) THEN
          'a report or frame of another process of the app''s name, such as another user''s copy'
        ELSE 'a frame from before the activity''s first'
      END AS ttfd_because
    FROM with_frames AS launch
    LEFT JOIN slice AS draw ON draw.id = _th_first_by_name!('draw', mark.ts > frame_ts)
    LEFT JOIN slice AS full_draw ON full_draw.id = _th_first_by_name!('draw', mark.ts > full_frame_ts)
  )
SELECT launch_id, ttid, iif(ttid IS NULL, NULL, ttid_because) AS ttid_because, ttfd, iif(ttfd IS NULL, NULL, ttfd_because) AS ttfd_because
FROM compared WHERE coalesce(ttid, ttfd) IS NOT NULL
ORDER BY launch_id;

-- The processes of the app that the step `app` chose, and ART's work in them within the requested time.
app_processes AS MATERIALIZED (
  SELECT upid, name, main_utid FROM th_processes
  WHERE th_is_app!(name, '${app.data[0].package}')
    OR upid IN (SELECT upid FROM th_launches JOIN th_launch_processes USING (launch_id) WHERE package = '${app.data[0].package}')
),
app_work AS MATERIALIZED (
  SELECT work.*, utid = main_utid AS is_main
  FROM th_compilation_work AS work JOIN app_processes USING (upid)
  WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
-- Loading a class loads its superclasses, inside its own slice, and so does verifying one.
outermost_work AS (
  SELECT *, iif(ts < max(ts + dur) OVER earlier, 0, dur) AS outer_dur FROM app_work
  WINDOW earlier AS (PARTITION BY utid, kind ORDER BY ts, slice_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)

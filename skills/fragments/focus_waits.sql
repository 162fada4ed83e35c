-- After focus_thread: its time by cause, and the stretches in which it had work to do and could not do it.
focus_segments AS MATERIALIZED (SELECT * FROM th_attribute!(focus_window)),
focus_waits AS MATERIALIZED (
  SELECT row_number() OVER () AS id, utid, ts, dur, slice_id, cause FROM focus_segments
  WHERE state IS NOT 'running' AND cause IN (SELECT cause FROM th_causes WHERE is_blocked)
)

-- Splits a stretch of a thread's time into segments that each have one cause.
INCLUDE PERFETTO MODULE intervals.intersect;
INCLUDE PERFETTO MODULE tracehound.composables;

-- The kind of work that a slice stands for.
CREATE PERFETTO FUNCTION th_slice_kind(
  name STRING -- The slice's name.
)
-- A cause of th_causes, or null if the name says nothing.
RETURNS STRING AS
-- The engine compiles a GLOB anew on each call of a function, so a prefix is sought with instr.
SELECT CASE
  WHEN $name = 'binder transaction' THEN 'binder'
  WHEN instr($name, 'Lock contention') = 1 OR instr($name, 'monitor contention') = 1 OR $name = 'Contending for pthread mutex' THEN 'lock'
  WHEN $name GLOB '* GC' OR instr($name, 'GC: Wait For') = 1 THEN 'gc'
  WHEN $name GLOB 'L*;' OR instr($name, 'VerifyClass') = 1 THEN 'class_loading'
  WHEN instr($name, 'OpenDexFilesFromOat') = 1 OR instr($name, 'Extract dex file') = 1 THEN 'dex_loading'
  WHEN instr($name, 'dlopen') = 1 THEN 'native_libraries'
  WHEN $name = 'inflate' THEN 'inflate'
  WHEN instr($name, 'ResourcesManager#') = 1 OR instr($name, 'AssetManager::') = 1 OR instr($name, 'LoadApkAssets') = 1 OR instr($name, 'res/') = 1 THEN 'resources'
  WHEN $name GLOB '[Cc]ompose:*' OR instr($name, 'Recomposer:recompose') = 1 OR $name GLOB '* (*.kt:[0-9]*)' THEN 'compose'
  WHEN $name GLOB 'RV [CO]*View*' OR $name GLOB 'RV on*ViewHolder*' OR $name = 'RV Prefetch' THEN 'list_items'
  WHEN instr($name, 'deliverInputEvent') = 1 OR $name IN ('input', 'AndroidOwner:onTouch') THEN 'input'
  WHEN $name IN ('animation', 'Recomposer:animation') THEN 'animation'
  WHEN $name IN ('measure', 'layout') OR $name GLOB 'AndroidOwner:*[Mm]easure*' OR $name = 'AndroidOwner:onLayout' THEN 'layout'
  WHEN $name IN ('Record View#draw()', 'AndroidOwner:draw') THEN 'draw'
  WHEN $name IN ('shader_compile', 'driver_compile_shader', 'driver_link_program', 'linkProgram', 'Build GL Shader') OR instr($name, 'CreateGraphicsPipeline') = 1 THEN 'shader'
  WHEN instr($name, 'Texture upload') = 1 OR $name GLOB 'Upload *Texture' OR instr($name, 'ImageDecoder') = 1 OR $name GLOB 'Decoding *bitmap' THEN 'images'
  WHEN $name IN ('dequeueBuffer', 'queueBuffer', 'waitForever') OR instr($name, 'waiting for GPU completion') = 1 THEN 'gpu_fence'
  WHEN $name = 'postAndWait' THEN 'render_wait'
  WHEN instr($name, 'DrawFrame') = 1 THEN 'render'
  WHEN instr($name, 'Choreographer#doFrame') = 1 THEN 'frame'
  WHEN $name = 'bindApplication' THEN 'bind_application'
  WHEN $name IN ('activityStart', 'activityRestart') THEN 'activity_start'
  WHEN $name = 'activityResume' THEN 'activity_resume'
  WHEN $name IN ('PostFork', 'ZygoteInit', 'ActivityThreadMain') THEN 'process_start'
END;

-- The kind of a finished slice, or else of its nearest ancestor that has one. Most slices are leaves, and share this walk.
CREATE PERFETTO FUNCTION _th_enclosing_kind(id LONG) RETURNS STRING AS
WITH RECURSIVE ancestry(parent_id, kind) AS (
  SELECT $id, NULL
  UNION ALL
  SELECT slice.parent_id, th_slice_kind(name)
  FROM ancestry CROSS JOIN slice ON slice.id = ancestry.parent_id
  WHERE kind IS NULL AND slice.dur > 0
)
SELECT max(kind) FROM ancestry;

-- A slice with no kind takes its nearest ancestor's. So does the binder call by which a buffer is
-- dequeued or queued before Android 12: that is a wait for the display, not a call that the app chose.
CREATE PERFETTO FUNCTION _th_inherited_kind(id LONG) RETURNS STRING AS
SELECT coalesce(
  iif(name = 'binder transaction' AND (SELECT name GLOB '*queueBuffer' FROM slice WHERE id = own.parent_id), NULL, th_slice_kind(name)),
  iif(parent_id IS NULL, NULL, _th_enclosing_kind(parent_id))
)
FROM slice AS own WHERE id = $id;

CREATE PERFETTO TABLE _th_memoized AS SELECT experimental_memoize('_th_enclosing_kind') AS a, experimental_memoize('_th_inherited_kind') AS b;

-- Interval intersection takes no null id. Carrying real ids through it spares joins between CTEs, which
-- SQLite may run as nested scans.
CREATE PERFETTO MACRO _th_no_id() RETURNS Expr AS 2000000000;

CREATE PERFETTO MACRO _th_is_timed_sleep(name Expr) RETURNS Expr AS (
  coalesce(lower($name) IN ('sleep', 'sleep()', 'thread.sleep', 'thread.sleep()', 'thread#sleep', 'systemclock.sleep', 'systemclock.sleep()'), 0)
);

-- Every cause to which a thread's time can be attributed.
CREATE PERFETTO TABLE th_causes(
  cause STRING,   -- Its id, such as binder or cpu_wait.
  label STRING,   -- The cause in words.
  is_blocked BOOL -- Whether the thread had work to do and could not do it.
) AS
WITH causes(cause, label, is_blocked) AS (VALUES
  ('cpu_wait', 'Waiting for a CPU', 0),
  ('io', 'Disk IO', 1),
  ('uninterruptible', 'Blocked in the kernel', 1),
  ('binder', 'Binder calls', 1),
  ('lock', 'Lock contention', 1),
  ('gc', 'Garbage collection', 1),
  ('render_wait', 'Waiting for the render thread', 1),
  ('thread_wait', 'Waiting for another app thread', 1),
  ('sleep', 'Asleep inside a slice', 1),
  ('gpu_fence', 'Waiting for a buffer or the GPU', 1),
  ('idle', 'Idle between messages', 0),
  ('launch_delay', 'System work before the app runs', 0),
  ('present', 'Putting the first frame on screen', 0),
  ('process_start', 'Process start', 0),
  ('bind_application', 'Application and providers', 0),
  ('activity_start', 'Activity creation', 0),
  ('activity_resume', 'Activity resume', 0),
  ('class_loading', 'Loading and verifying classes', 0),
  ('dex_loading', 'Opening dex files', 0),
  ('native_libraries', 'Loading native libraries', 0),
  ('inflate', 'Inflating layouts', 0),
  ('resources', 'Loading resources', 0),
  ('compose', 'Jetpack Compose', 0),
  ('list_items', 'Creating and binding list items', 0),
  ('input', 'Handling input', 0),
  ('animation', 'Animation callbacks', 0),
  ('layout', 'Measure and layout', 0),
  ('draw', 'Recording draw commands', 0),
  ('frame', 'Other work in the frame', 0),
  ('shader', 'Compiling shaders', 0),
  ('images', 'Decoding and uploading images', 0),
  ('render', 'Rendering', 0),
  ('app_code', 'Other traced code', 0),
  ('untraced', 'Running outside any slice', 0),
  ('unknown', 'Not recorded', 0)
)
SELECT * FROM causes;

-- Covers each window exactly once with segments that have one cause each. Unfinished slices are left out: one lost end
-- event would otherwise claim all the time after it.
CREATE PERFETTO MACRO th_attribute(
  windows TableOrSubquery -- Rows of (id, utid, ts, dur), which may overlap.
)
-- Rows of (window_id, utid, ts, dur, slice_id, state, cpu, waker_utid, cause). `slice_id` is the innermost slice,
-- but for a library's composable it is the app's own that called it.
RETURNS TableOrSubquery AS (
  WITH
    _windows AS MATERIALIZED (SELECT id, utid, ts, dur FROM $windows WHERE dur > 0),
    _threads AS MATERIALIZED (SELECT utid, min(ts) AS ts, max(ts + dur) AS end_ts FROM _windows GROUP BY utid),
    _slices AS MATERIALIZED (
      SELECT slice.id, utid, slice.ts, slice.dur
      FROM _threads
      CROSS JOIN thread_track USING (utid)
      CROSS JOIN slice ON slice.track_id = thread_track.id
      WHERE thread_track.type = 'thread_execution' AND slice.dur > 0
        AND slice.ts < _threads.end_ts AND slice.ts + slice.dur > _threads.ts
    ),
    _clipped AS MATERIALIZED (
      SELECT id_0 AS window_id, cut.utid, slice.id, slice.depth, cut.ts, cut.dur, iif(parent.dur > 0, parent.id, NULL) AS parent_id
      FROM _interval_intersect!((_windows, _slices), (utid)) AS cut
      CROSS JOIN slice ON slice.id = id_1
      LEFT JOIN slice AS parent ON parent.id = slice.parent_id
    ),
    -- At one instant, slices end from the inside out, and then begin from the outside in.
    _changes AS (
      SELECT id AS window_id, utid, ts, 0 AS step, NULL AS slice_id FROM _windows
      UNION ALL SELECT window_id, utid, ts + dur, -1 - depth, parent_id FROM _clipped
      UNION ALL SELECT window_id, utid, ts, 1 + depth, id FROM _clipped
      UNION ALL SELECT id, utid, ts + dur, 0, NULL FROM _windows
    ),
    _innermost AS MATERIALIZED (
      SELECT * FROM (
        SELECT coalesce(slice_id, _th_no_id!()) AS id, window_id, utid, ts, lead(ts) OVER (PARTITION BY window_id ORDER BY ts, step) - ts AS dur
        FROM _changes
      )
      WHERE dur > 0
    ),
    -- Each state lasts until the next. Before the first, none is known.
    _states AS MATERIALIZED (
      SELECT * FROM (
        SELECT id, utid, ts, coalesce(lead(ts) OVER (PARTITION BY utid ORDER BY ts, id % _th_no_id!()), end_ts) - ts AS dur
        FROM (
          SELECT _th_no_id!() AS id, utid, 0 AS ts, end_ts FROM _threads
          UNION ALL
          SELECT s.id, utid, s.ts, end_ts FROM _threads CROSS JOIN thread_state AS s USING (utid)
          WHERE s.ts < end_ts AND (s.dur < 0 OR s.ts + s.dur > _threads.ts)
        )
      )
      WHERE dur > 0
    ),
    _window_states AS MATERIALIZED (
      SELECT id_1 AS id, id_0 AS window_id, utid, ts, dur FROM _interval_intersect!((_windows, _states), (utid))
    ),
    _segments AS MATERIALIZED (
      SELECT window_id, cut.utid, cut.ts, cut.dur, nullif(id_0, _th_no_id!()) AS slice_id, _th_inherited_kind(id_0) AS kind, s.cpu,
        CASE
          WHEN state = 'Running' THEN 'running'
          WHEN state GLOB 'R*' THEN 'runnable'
          WHEN state GLOB 'D*' THEN iif(io_wait, 'io', 'uninterruptible')
          WHEN state NOT IN ('X', 'Z', 'x') THEN 'sleeping'
        END AS state,
        -- An interrupt wakes a thread in the name of whichever other thread it happened to stop. Many traces do not mark
        -- interrupts, and then only the slice's name tells that a timer ended the wait.
        iif(state GLOB 'R*' OR (state = 'S' AND _th_is_timed_sleep!((SELECT name FROM slice WHERE id = id_0))), NULL, (
          SELECT waker_utid FROM thread_state WHERE ts = s.ts + s.dur AND +utid = s.utid AND irq_context IS NOT 1
        )) AS waker_utid
      FROM _interval_intersect!((_innermost, _window_states), (window_id, utid)) AS cut
      LEFT JOIN thread_state AS s ON s.id = id_1
    )
  SELECT window_id, utid, ts, dur,
    iif(kind = 'compose', coalesce((SELECT caller_id FROM _th_library_composables WHERE id = slice_id), slice_id), slice_id) AS slice_id,
    state, cpu, waker_utid,
    CASE
      WHEN state = 'runnable' THEN 'cpu_wait'
      WHEN state = 'io' THEN 'io'
      WHEN kind IN ('binder', 'lock', 'gc') OR (kind IN ('gpu_fence', 'render_wait') AND state IS NOT 'running') THEN kind
      WHEN state = 'uninterruptible' THEN 'uninterruptible'
      WHEN slice_id IS NULL THEN CASE state WHEN 'sleeping' THEN 'idle' WHEN 'running' THEN 'untraced' ELSE 'unknown' END
      WHEN state = 'sleeping' THEN coalesce((
        SELECT iif(waker.name = 'RenderThread', 'render_wait', 'thread_wait')
        FROM thread AS waker CROSS JOIN thread AS own
        WHERE waker.utid = waker_utid AND own.utid = _segments.utid AND waker.upid = own.upid
      ), 'sleep')
      WHEN kind = 'gpu_fence' THEN 'render'
      WHEN kind = 'render_wait' THEN 'frame'
      ELSE coalesce(kind, 'app_code')
    END AS cause
  FROM _segments
);

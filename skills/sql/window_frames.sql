-- The frames of every app's windows, by Macrobenchmark's pairing and by FrameTimeline's verdict. See docs/reference/metrics.md.
INCLUDE PERFETTO MODULE android.frames.jank_type;
INCLUDE PERFETTO MODULE intervals.intersect;
INCLUDE PERFETTO MODULE tracehound.apps;

-- A frame id is the number that ends a name. It is unique only within a process, and -1 is none.
CREATE PERFETTO MACRO _th_frame_id(text Expr) RETURNS Expr AS (
  iif(CAST($text AS INTEGER) > 0, CAST($text AS INTEGER), NULL)
);

CREATE PERFETTO TABLE _th_frame_slices AS
SELECT slice_id AS id, kind, upid, utid, ts, dur, depth, is_on_usual_thread, _th_frame_id!(str_split(name, ' ', 1)) AS frame_id
FROM th_milestones
WHERE kind IN ('ui_frame', 'draw') AND name NOT GLOB '*resynced*'
ORDER BY id;

-- The compositor's own frames have no surface token.
CREATE PERFETTO TABLE _th_actual_frames AS
SELECT id, upid, ts, dur, _th_frame_id!(name) AS frame_id, coalesce(jank_type, '') AS jank_type
FROM actual_frame_timeline_slice
WHERE surface_frame_token IS NOT NULL
ORDER BY id;

-- Each actual frame's deadline. A frame with no id has none: the engine keeps one expected frame per id.
-- This sorts the two kinds together, because SQLite would run their join as nested scans.
CREATE PERFETTO TABLE _th_deadlines AS
SELECT * FROM (
  SELECT actual_id, max(ts) OVER frame AS ts, max(dur) OVER frame AS dur
  FROM (
    SELECT id AS actual_id, upid, frame_id, NULL AS ts, NULL AS dur FROM _th_actual_frames WHERE frame_id IS NOT NULL
    UNION ALL
    SELECT NULL, upid, _th_frame_id!(name), ts, dur FROM expected_frame_timeline_slice WHERE dur > 0
  )
  WINDOW frame AS (PARTITION BY upid, frame_id)
)
WHERE actual_id IS NOT NULL AND ts IS NOT NULL
ORDER BY actual_id;

-- Each draw with its UI frame: by id where the process has FrameTimeline, or else by containment.
CREATE PERFETTO TABLE _th_draws AS
WITH
  timeline_processes AS MATERIALIZED (
    SELECT DISTINCT upid FROM _th_actual_frames
    WHERE NOT EXISTS (SELECT 1 FROM metadata WHERE name = 'android_sdk_version' AND int_value < 31)
  ),
  parts AS MATERIALIZED (
    SELECT id, kind, upid, ts, dur, depth, is_on_usual_thread, upid IN timeline_processes AS has_timeline,
      iif(upid IN timeline_processes, frame_id, NULL) AS frame_id
    FROM _th_frame_slices
  ),
  ui AS MATERIALIZED (SELECT id, upid, ts, dur + 1 AS dur, frame_id FROM parts WHERE kind = 'ui_frame'),
  unnumbered AS (SELECT id, upid, ts, 1 AS dur FROM parts WHERE kind = 'draw' AND frame_id IS NULL),
  pairs AS (
    SELECT draw.id AS draw_id, ui.id AS ui_id FROM parts AS draw JOIN ui USING (upid, frame_id) WHERE draw.kind = 'draw'
    UNION ALL
    SELECT id_0, id_1 FROM _interval_intersect!((unnumbered, ui), (upid))
  ),
  first_pairs AS (SELECT draw_id, min(ui_id) AS ui_id FROM pairs GROUP BY draw_id)
SELECT
  row_number() OVER (ORDER BY draw.upid, draw.ts) AS seq,
  draw.upid,
  draw.upid IN timeline_processes AS has_timeline,
  ui.depth = 0 AND ui.is_on_usual_thread AND draw.is_on_usual_thread AS is_measured,
  ui_id, ui.utid AS ui_utid, ui.ts AS ui_ts, ui.dur AS ui_dur,
  draw.utid AS draw_utid, draw.ts AS draw_ts, draw.ts + draw.dur AS draw_end
FROM first_pairs
CROSS JOIN _th_frame_slices AS draw ON draw.id = draw_id
CROSS JOIN _th_frame_slices AS ui ON ui.id = ui_id
ORDER BY seq;

-- The actual frames that a draw could belong to. Identical ones, from several layers, count once.
CREATE PERFETTO TABLE _th_candidates AS
WITH
  midpoints AS (SELECT seq AS id, upid, ui_ts + ui_dur / 2 AS ts, 1 AS dur FROM _th_draws WHERE has_timeline AND is_measured),
  actual AS (SELECT min(id) AS id, upid, ts, dur + 1 AS dur FROM _th_actual_frames WHERE dur > 0 GROUP BY upid, frame_id, ts, dur)
SELECT seq, id_1 AS actual_id, frame.ts
FROM _interval_intersect!((midpoints, actual), (upid))
CROSS JOIN _th_draws ON seq = id_0
CROSS JOIN _th_actual_frames AS frame ON frame.id = id_1
WHERE frame.ts < ui_ts + 50000
ORDER BY seq;

-- The frames that Macrobenchmark measures, with its two samples of each.
CREATE PERFETTO TABLE th_frame_samples(
  upid JOINID(process.id),    -- The process.
  ui_id JOINID(slice.id),     -- The Choreographer#doFrame slice.
  ts TIMESTAMP,               -- When that began.
  actual_id JOINID(slice.id), -- Its actual frame in FrameTimeline, if there is one.
  cpu_dur DURATION,           -- The time from its start to the end of its draw.
  overrun DURATION            -- How long after its deadline it ended, which is negative if it was early.
) AS
-- Draws in turn take the latest actual frame that is still unused; only neighbours can compete for one, so `used` keeps
-- just the recent ids.
WITH RECURSIVE taken(seq, actual_id, used) AS (
  SELECT 0, NULL, ','
  UNION ALL
  SELECT
    seq + 1,
    (
      SELECT candidate.actual_id FROM _th_candidates AS candidate
      WHERE candidate.seq = taken.seq + 1 AND candidate.actual_id IS NOT taken.actual_id
        AND NOT instr(used, ',' || candidate.actual_id || ',')
      ORDER BY candidate.ts DESC LIMIT 1
    ),
    substr(used || coalesce(actual_id || ',', ''), -400)
  FROM taken WHERE seq < (SELECT count() FROM _th_draws)
)
SELECT draw.upid, ui_id, ui_ts AS ts, actual.id AS actual_id,
  draw_end - ui_ts AS cpu_dur,
  max(actual.ts + actual.dur, draw_end) - (deadline.ts + deadline.dur) AS overrun
FROM taken
CROSS JOIN _th_draws AS draw USING (seq)
LEFT JOIN _th_actual_frames AS actual ON actual.id = taken.actual_id
LEFT JOIN _th_deadlines AS deadline ON deadline.actual_id = actual.id
WHERE is_measured AND (NOT has_timeline OR deadline.actual_id IS NOT NULL OR (actual.id IS NOT NULL AND actual.frame_id IS NULL));

-- For frames with no deadline of their own: the display's period over time, from the VSYNC-app counter,
-- which skips beats while no app draws. Hence the shorter of two neighbouring gaps.
CREATE PERFETTO TABLE _th_vsync_periods AS
WITH gaps AS (
  SELECT counter.id, ts, lead(ts) OVER in_order - ts AS next_gap, ts - lag(ts) OVER in_order AS last_gap
  FROM counter
  WHERE track_id = (SELECT min(id) FROM counter_track WHERE name = 'VSYNC-app')
  WINDOW in_order AS (ORDER BY ts)
)
SELECT id, ts, coalesce(next_gap, last_gap) AS dur, min(coalesce(next_gap, last_gap), coalesce(last_gap, next_gap)) AS period
FROM gaps WHERE period < 20e6 ORDER BY id;

-- The nearest period that displays really have. A slower pace is taken for an app that misses beats.
CREATE PERFETTO MACRO _th_display_period(gap Expr) RETURNS Expr AS (
  CAST(1e9 / CASE WHEN $gap < 7.6e6 THEN 144 WHEN $gap < 9.7e6 THEN 120 WHEN $gap < 11.8e6 THEN 90 ELSE 60 END + 0.5 AS INTEGER)
);

-- Every frame of every app's windows, with who is to blame if it was late.
CREATE PERFETTO TABLE th_frames(
  id ID,                       -- The frame. Other tables call this frame_row.
  upid JOINID(process.id),     -- The process.
  frame_id LONG,               -- Its vsync id, which is unique only within a process.
  ts TIMESTAMP,                -- When it began.
  dur DURATION,                -- How long it took, or null if it never ended.
  due_from TIMESTAMP,          -- When it was due to start.
  budget DURATION,             -- The time that it had from then.
  budget_source STRING,        -- frame_timeline, vsync_counter, frame_spacing or assumed_60hz.
  jank_type STRING,            -- FrameTimeline's verdicts on its layers.
  blame STRING,                -- app, compositor, dropped, buffer_stuffing, unknown, or null when it was on time.
  ui_utid JOINID(thread.id),   -- The thread that ran its Choreographer#doFrame.
  draw_utid JOINID(thread.id), -- The thread that drew it.
  draw_ts TIMESTAMP,           -- When the draw began.
  draw_end TIMESTAMP,          -- When the draw ended.
  is_janky BOOL,               -- Whether the blame is app, compositor or dropped.
  frame_slice_id JOINID(slice.id) -- Its actual frame in FrameTimeline, or else its Choreographer#doFrame.
) AS
WITH
  ui AS MATERIALIZED (
    SELECT frame.id, frame.upid, frame.utid, frame.ts, frame.frame_id,
      max(frame.ts + frame.dur, coalesce(draw_end, 0)) AS end_ts, draw_utid, draw_ts, draw_end,
      frame.ts - lag(frame.ts) OVER (PARTITION BY frame.upid ORDER BY frame.ts) AS gap
    FROM _th_frame_slices AS frame
    LEFT JOIN (SELECT ui_id, draw_utid, min(draw_ts) AS draw_ts, max(draw_end) AS draw_end FROM _th_draws GROUP BY ui_id) ON ui_id = frame.id
    WHERE kind = 'ui_frame'
  ),
  -- One frame can reach several layers, each with a verdict of its own.
  verdicts AS MATERIALIZED (
    SELECT upid, frame_id, min(actual.ts) AS ts, max(iif(actual.dur < 0, NULL, actual.ts + actual.dur)) AS end_ts,
      min(deadline.ts) AS due_from, max(deadline.dur) AS budget, max(sample.ui_id) AS ui_id, min(actual.id) AS slice_id,
      group_concat(DISTINCT jank_type) AS jank_type
    FROM _th_actual_frames AS actual
    LEFT JOIN _th_deadlines AS deadline ON deadline.actual_id = actual.id
    LEFT JOIN (SELECT actual_id, max(ui_id) AS ui_id FROM th_frame_samples GROUP BY actual_id) AS sample ON sample.actual_id = actual.id
    GROUP BY upid, coalesce(frame_id, -actual.ts)
  ),
  ui_by_id AS MATERIALIZED (SELECT upid, frame_id, min(id) AS id FROM ui WHERE frame_id IS NOT NULL GROUP BY upid, frame_id),
  untimed AS MATERIALIZED (SELECT * FROM ui WHERE upid NOT IN (SELECT upid FROM verdicts)),
  paces AS MATERIALIZED (SELECT upid, percentile(gap, 25) AS gap FROM untimed WHERE gap < 50e6 GROUP BY upid HAVING count() >= 3),
  beats AS MATERIALIZED (
    SELECT id_0 AS id, period
    FROM _interval_intersect!(((SELECT id, ts, 1 AS dur FROM untimed), _th_vsync_periods), ())
    CROSS JOIN _th_vsync_periods ON _th_vsync_periods.id = id_1
  ),
  frames AS (
    SELECT verdicts.upid, verdicts.frame_id, verdicts.ts, verdicts.end_ts - verdicts.ts AS dur,
      coalesce(due_from, verdicts.ts) AS due_from, budget, 'frame_timeline' AS budget_source, jank_type,
      CASE
        WHEN android_is_app_jank_type(jank_type) THEN 'app'
        WHEN android_is_sf_jank_type(jank_type) THEN 'compositor'
        WHEN jank_type GLOB '*Dropped Frame*' THEN 'dropped'
        -- Beside stuffing, an unknown fault is that of the display's frame: the app itself was in time.
        WHEN jank_type GLOB '*Buffer Stuffing*' THEN 'buffer_stuffing'
        WHEN jank_type GLOB '*Unknown*' THEN 'unknown'
      END AS blame,
      ui.utid AS ui_utid, draw_utid, draw_ts, draw_end, slice_id
    FROM verdicts
    LEFT JOIN ui_by_id USING (upid, frame_id)
    LEFT JOIN ui ON ui.id = coalesce(verdicts.ui_id, ui_by_id.id)
    UNION ALL
    SELECT upid, frame_id, ts, end_ts - ts, ts, budget, budget_source, NULL, iif(end_ts - ts > budget, 'app', NULL),
      utid, draw_utid, draw_ts, draw_end, id
    FROM (
      SELECT untimed.*, _th_display_period!(coalesce(period, paces.gap)) AS budget,
        CASE WHEN period IS NOT NULL THEN 'vsync_counter' WHEN paces.gap IS NOT NULL THEN 'frame_spacing' ELSE 'assumed_60hz' END AS budget_source
      FROM untimed LEFT JOIN beats USING (id) LEFT JOIN paces USING (upid)
      -- A callback that draws nothing is no frame.
      WHERE CASE
        WHEN upid IN (SELECT upid FROM _th_draws) THEN draw_ts IS NOT NULL
        -- Where no drawing was recorded there is no telling. The window manager animates surfaces without drawing.
        WHEN NOT EXISTS (SELECT 1 FROM _th_drawing) OR upid IN (SELECT upid FROM th_processes WHERE name = 'system_server') THEN 1
        -- Views that are drawn in software have no DrawFrame.
        ELSE EXISTS (SELECT 1 FROM descendant_slice(untimed.id) WHERE name = 'traversal')
      END
    )
  )
SELECT row_number() OVER (ORDER BY upid, ts) AS id, upid, frame_id, ts, dur, due_from, budget, budget_source, jank_type, blame,
  ui_utid, draw_utid, draw_ts, draw_end, coalesce(blame IN ('app', 'compositor', 'dropped'), 0) AS is_janky, slice_id AS frame_slice_id
FROM frames
ORDER BY id;

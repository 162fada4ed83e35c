name: frame_pacing_analysis
version: '1'
type: composite
category: rendering
auto_run: { when: [scrolling_analysis.long_frames, scrolling_analysis.below_target], unless: [flutter_scrolling_analysis], order: 4 }
meta:
  display_name: Frame pacing
  description: The frames of a game, a Flutter app or any other SurfaceView, from the buffers that it queues - their rate and pacing against its own target, the long ones, and what its threads did.
  tags: [game, surfaceview, pacing, fps]
triggers:
  keywords:
    en: [game, game fps, game frame rate, game stutter, frame pacing, pacing, unity, unreal, godot, surfaceview, glsurfaceview, render loop, game loop, judder]
    zh: [游戏, 游戏卡顿, 游戏帧率, 游戏掉帧, 帧间隔, 帧节奏]
analyst: { closer_look: jank_frame_detail }
translations:
  zh: { pacing.frame_count: 总帧数, pacing.avg_fps: 平均帧率, pacing.long_frame_count: 长帧数, long_frames: 长帧, below_target: 帧率低于目标 }
prerequisites:
  modules: [tracehound.explain, tracehound.surface_path]
inputs:
  - { use: main_app }
  - { name: tid, type: integer, description: "The thread that queues the buffers, by the kernel's id. Without it: the app's busiest." }
  - { name: target_fps, type: number, description: "The rate that it should hold. Without it: the one that it seems to aim at, or for Flutter the display's." }
  - { use: events, of: frames that begin }

subject:
  package: ${pacing.data[0].package}
summary:
  - { from: pacing, when: row.not_measured, text: '${row.not_measured}' }
  - from: pacing
    text: >-
      ${row.package}: ${row.fps.toFixed(1)} fps against a target of ${row.target}, from the ${row.frames} buffers that ${row.thread} queued.
      ${row.long_frames} of them came late (${row.long_pct.toFixed(1)}%), and the longest frame took ${row.max_ms.toFixed(1)} ms.
    plus:
      - { when: 'long_parts.data[0].is_explained', text: ' Largest known part of the long frames: ${long_parts.data[0].finding}.' }
metrics:
  - { key: pacing.frame_count, label: Buffers queued, unit: count, direction: neutral, from: pacing.frames, missing: &unmeasured '${item.not_measured}' }
  - { key: pacing.avg_fps, label: Frame rate, unit: fps, direction: higher_is_better, from: pacing.fps, missing: *unmeasured }
  - { key: pacing.target_fps, label: Target frame rate, unit: fps, direction: neutral, from: pacing.target_fps, missing: *unmeasured }
  - { key: pacing.frame_p50_ms, label: Time between frames P50, unit: ms, from: pacing.p50_ms, missing: *unmeasured }
  - { key: pacing.frame_p90_ms, label: Time between frames P90, unit: ms, from: pacing.p90_ms, missing: *unmeasured }
  - { key: pacing.frame_p99_ms, label: Time between frames P99, unit: ms, from: pacing.p99_ms, missing: *unmeasured }
  - { key: pacing.jitter_ms, label: Change from one frame time to the next, unit: ms, from: pacing.jitter_ms, missing: *unmeasured }
  - { key: pacing.long_frame_count, label: Long frames, unit: count, from: pacing.long_frames, missing: *unmeasured }
  - { key: pacing.long_frame_pct, label: Share of long frames, unit: '%', from: pacing.long_pct, missing: *unmeasured }

steps:
  - id: pacing
    type: atomic
    name: Rate and pacing
    description: A frame lasts from the queueing of one buffer to that of the next. Rests, in which there was nothing to draw, are left out.
    display: { layer: overview, level: key, hidden_columns: [target, not_measured] }
    sql_fragments: &chosen [fragments/chosen_surface.sql]
    sql: |
      WITH totals AS MATERIALIZED (
        SELECT count() AS frames, 1e9 * count(gap) / sum(gap) AS fps, 1e9 / percentile(target, 50) AS target_fps,
          printf('%.0f', 1e9 / max(target)) || iif(max(target) > min(target), printf(' to %.0f', 1e9 / min(target)), '') AS target,
          sum(is_over) AS long_frames, 100.0 * sum(is_over) / count() AS long_pct,
          percentile(gap, 50) / 1e6 AS p50_ms, percentile(gap, 90) / 1e6 AS p90_ms, percentile(gap, 99) / 1e6 AS p99_ms, max(dur) / 1e6 AS max_ms,
          avg(change) / 1e6 AS jitter_ms, count(rest) AS rests, max(rest) / 1e6 AS longest_rest_ms
        FROM (SELECT *, abs(gap - lag(gap) OVER (ORDER BY ts)) AS change FROM surface_frames)
        HAVING count(change) > 0
      )
      SELECT package, thread, kind, totals.*,
        CASE
          WHEN frames > 0 THEN NULL
          WHEN package IS NOT NULL THEN
            thread || ' never queues three buffers in a row' || iif(coalesce(${start_ts}, ${end_ts}) IS NULL, '', ' between start_ts and end_ts') || '. Record while it draws.'
          WHEN EXISTS (SELECT 1 FROM th_surfaces) THEN
            'The app queues no buffers from ' || iif(${tid} IS NULL, 'a thread of its own', 'that thread') || '. These processes do: '
              || (SELECT group_concat(name, ', ') FROM (SELECT DISTINCT name FROM th_surfaces JOIN th_apps USING (upid) LIMIT 10)) || '.'
          ELSE 'No app queues buffers from a thread of its own. Record the atrace category gfx while the game or SurfaceView draws. For Views and Compose, use scrolling_analysis.'
        END AS not_measured
      FROM (SELECT 1) LEFT JOIN chosen_surface LEFT JOIN totals

  - id: long_frames
    type: atomic
    name: Long frames, worst first
    condition: &has_long pacing.data[0].long_frames > 0
    display: { level: summary, hidden_columns: [ts, dur, slice_id], figure: { kind: none } }
    sql_fragments: *chosen
    sql: |
      WITH
        worst AS MATERIALIZED (SELECT * FROM surface_frames WHERE is_over ORDER BY dur - target DESC, ts LIMIT 200),
        segments AS (SELECT frame_row AS group_id, * FROM th_surface_segments WHERE frame_row IN (SELECT id FROM worst)),
        largest AS MATERIALIZED (SELECT * FROM th_explain!(segments) WHERE rank = 1 AND is_explained AND share_pct >= 10)
      SELECT frame_id, dur / 1e6 AS dur_ms, target / 1e6 AS budget_ms, part AS largest_part, largest.dur_ms AS part_ms, slice, thread,
        ts, dur, frame_slice_id AS slice_id
      FROM worst LEFT JOIN largest ON group_id = worst.id
      ORDER BY dur - target DESC, ts

  - id: long_parts
    type: atomic
    name: What filled the long frames
    condition: *has_long
    display: { level: key, hidden_columns: [cause, is_explained, finding],
      figure: { kind: breakdown, caption: 'On the thread that queues and, while that is idle, on the one that feeds it. The parts sum to the whole.' } }
    sql_fragments: *chosen
    sql: |
      WITH segments AS (SELECT 1 AS group_id, * FROM th_surface_segments WHERE frame_row IN (SELECT id FROM surface_frames WHERE is_over))
      SELECT cause, part, dur_ms, share_pct, thread, slice, waited_for, is_explained AND share_pct >= 20 AS is_explained, finding FROM th_explain!(segments) ORDER BY rank

  - id: usual_parts
    type: atomic
    name: What fills an average frame
    condition: &has_frames pacing.data[0].frames > 0
    display: { hidden_columns: [cause, is_explained, finding], figure: { kind: breakdown, caption: Over all frames. Idle time is room to spare. } }
    sql_fragments: *chosen
    sql: |
      WITH segments AS (
        SELECT 1 AS group_id, utid, 1.0 * dur / ${pacing.data[0].frames} AS dur, slice_id, waker_utid, cause
        FROM th_surface_segments WHERE frame_row IN (SELECT id FROM surface_frames)
      )
      SELECT cause, part, dur_ms, share_pct, thread, slice, waited_for, is_explained AND share_pct >= 20 AS is_explained, finding FROM th_explain!(segments) ORDER BY rank

  - id: surfaces
    type: atomic
    name: Surfaces
    description: Every process's, over the whole trace.
    display: true
    sql: |
      SELECT app.name AS process, thread.name AS thread, tid, kind, layer, buffers, 1e9 / period AS target_fps
      FROM th_surfaces CROSS JOIN th_apps AS app USING (upid) CROSS JOIN thread USING (utid) ORDER BY buffers DESC, tid LIMIT 50

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: no_buffers, for_each: pacing, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      # Long frames are worth a finding from two and one in fifty, or from one of 100 ms.
      - id: long_frames
        spot_from: long_frames.data[0]
        for_each: pacing
        condition: (item.long_frames >= 2 && item.long_pct >= 2) || (item.long_frames > 0 && item.max_ms >= 100)
        diagnosis:
          text: ${item.long_frames} of ${item.frames} frames were too long for ${item.target} fps, the worst at ${item.max_ms.toFixed(1)} ms.
          plus: [{ from: long_parts, when: row.is_explained, text: ' Largest known part: ${row.finding}.' }]
        suggestions:
          - - { from: long_parts, when: row.is_explained && row.cause === 'gpu_fence', text: &gpu 'The GPU or the display holds it up: draw fewer pixels, and use cheaper shaders and fewer passes.' }
            - { from: long_parts, when: row.is_explained && row.cause === 'shader', text: 'Compile shaders and pipelines ahead of time, as on a loading screen.' }
            - { from: long_parts, when: row.is_explained && row.cause === 'gc', text: 'Allocate less in each frame: pool objects and reuse buffers.' }
            - { from: long_parts, when: row.is_explained && row.cause === 'cpu_wait', text: 'Run fewer worker threads at once, and check for heat with thermal_throttling.' }
            - { from: long_parts, when: row.is_explained, text: 'Spread that work over several frames, or move it to a worker thread.' }
            - &record "Record the ftrace events sched/sched_switch and sched/sched_waking, and the engine's own trace sections with the app in atrace_apps."
      - id: below_target
        for_each: pacing
        condition: item.frames >= 30 && item.p50_ms * item.target_fps > 1100
        diagnosis:
          text: Even a middling frame takes ${item.p50_ms.toFixed(1)} ms, where ${item.target_fps.toFixed(0)} fps allows ${(1000 / item.target_fps).toFixed(1)}.
          plus: [{ from: usual_parts, when: row.is_explained, text: ' Largest known part of a frame: ${row.finding}.' }]
        suggestions:
          - - { from: usual_parts, when: row.is_explained && row.cause === 'gpu_fence', text: *gpu }
            - { from: usual_parts, when: row.is_explained, text: 'Do less in each frame, or aim at a rate that the device can hold, which looks smoother.' }
            - *record
      - id: target_inferred
        for_each: pacing
        condition: item.frames > 0 && !target_fps && item.kind !== 'flutter'
        severity: info
        diagnosis: The target of ${item.target_fps.toFixed(0)} fps is inferred from the frames themselves.
        suggestions: ['If it should run faster, pass target_fps.']
      - id: rests
        for_each: pacing
        condition: item.rests > 0
        severity: info
        diagnosis: >-
          ${item.rests === 1 ? 'One pause' : item.rests + ' pauses'} of up to ${item.longest_rest_ms.toFixed(0)} ms did not count as a long frame,
          since the trace shows no work on a frame meanwhile.

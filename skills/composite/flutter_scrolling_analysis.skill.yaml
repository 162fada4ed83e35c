name: flutter_scrolling_analysis
version: '1'
type: composite
category: rendering
auto_run: { when: [flutter], order: 3 }
meta:
  display_name: Flutter frames
  description: A Flutter app's build times on the UI thread and raster times on the raster thread, the frames over budget, and what filled them.
  tags: [flutter, scrolling, jank, raster]
triggers:
  keywords:
    en: [flutter, flutter jank, flutter scrolling, flutter frames, dart, raster thread, impeller, widget build]
    zh: [Flutter 卡顿, Flutter 滑动, Flutter 掉帧, 光栅线程, 光栅化]
  patterns: ['\bflutter\b']
translations:
  zh: { flutter.frame_count: 总帧数, flutter.slow_raster_count: 光栅线程超时帧数, slow_build: UI线程超时, slow_raster: 光栅线程超时,
    long_gaps: 帧间隔过长 }
prerequisites:
  modules: [tracehound.attribution, tracehound.flutter]
inputs:
  - { use: package, description: 'The app. Without it: the Flutter app that the trace is most likely about.' }
  - { use: events, of: frames that begin }
  - { name: refresh_hz, type: number, description: "The display's refresh rate. Without it: from the VSYNC-app counter, or else 60." }

subject:
  package: ${flutter_summary.data[0].package}
summary: ${flutter_summary.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: flutter.frame_count, label: Frames, unit: count, direction: neutral, from: flutter_summary.frames, missing: &no_raster "${item.not_measured ?? 'No frame of the raster thread was recorded. Record the atrace category gfx.'}" }
  - { key: flutter.avg_fps, label: Frame rate while drawing, unit: fps, direction: higher_is_better, from: flutter_summary.fps, missing: "${item.not_measured ?? 'No two frames follow each other within 100 ms. Record while the app scrolls or animates.'}" }
  - { key: flutter.slow_raster_count, label: Frames over budget on the raster thread, unit: count, from: flutter_summary.slow_raster_frames, missing: *no_raster }
  - { key: flutter.raster_p50_ms, label: Raster time P50, unit: ms, from: flutter_summary.raster_p50_ms, missing: *no_raster }
  - { key: flutter.raster_p90_ms, label: Raster time P90, unit: ms, from: flutter_summary.raster_p90_ms, missing: *no_raster }
  - { key: flutter.slow_build_count, label: Frames over budget on the UI thread, unit: count, from: flutter_summary.slow_ui_frames, missing: &no_ui "${item.not_measured ?? 'The UI thread has no Animator::BeginFrame slices. Run a profile build with --trace-systrace, with the app in atrace_apps.'}" }
  - { key: flutter.build_p50_ms, label: Build time P50, unit: ms, from: flutter_summary.ui_p50_ms, missing: *no_ui }
  - { key: flutter.build_p90_ms, label: Build time P90, unit: ms, from: flutter_summary.ui_p90_ms, missing: *no_ui }

steps:
  - id: flutter_summary
    type: atomic
    name: Frames
    description: A long gap is one of over one and a half refresh periods between two frames of a run.
    display: { layer: overview, level: key, hidden_columns: [budgets, not_measured] }
    sql_fragments: &chosen [fragments/chosen_flutter_frames.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, raster.*, ui.*,
        (SELECT percentile(due, 50) / 1e6 FROM flutter_frames) AS budget_ms,
        (SELECT iif(max(due) > min(due), printf('their budget of %.1f to ', min(due) / 1e6), '') || printf('%.1f ms', max(due) / 1e6) FROM flutter_frames) AS budgets,
        (SELECT ${refresh_hz} IS NULL AND NOT max(has_vsync) FROM flutter_frames) AS is_budget_assumed,
        CASE
          WHEN EXISTS (SELECT 1 FROM flutter_frames) THEN NULL
          WHEN EXISTS (SELECT 1 FROM th_flutter_apps) THEN
            'No Flutter frame matches the request. These apps draw with Flutter: ' || (SELECT group_concat(name, ', ') FROM th_flutter_apps) || '.'
          ELSE 'The trace holds no Flutter frames. Run a profile build with --trace-systrace, and record the atrace category gfx with the app in atrace_apps.'
        END AS not_measured
      FROM (
        SELECT nullif(count(), 0) AS frames, 1e9 * count(spacing) / sum(spacing) AS fps, sum(spacing > 1.5 * due) AS long_gaps,
          sum(is_slow) AS slow_raster_frames, percentile(dur, 50) / 1e6 AS raster_p50_ms, percentile(dur, 90) / 1e6 AS raster_p90_ms,
          max(dur) / 1e6 AS raster_max_ms, max(is_from_buffers) AS is_from_buffers
        FROM flutter_frames WHERE stage = 'raster'
      ) AS raster, (
        SELECT nullif(count(), 0) AS ui_frames, sum(is_slow) AS slow_ui_frames,
          percentile(dur, 50) / 1e6 AS ui_p50_ms, percentile(dur, 90) / 1e6 AS ui_p90_ms, max(dur) / 1e6 AS ui_max_ms
        FROM flutter_frames WHERE stage = 'ui'
      ) AS ui

  - id: slow_frames
    type: atomic
    name: Frames over budget, worst first
    condition: &has_frames '!flutter_summary.data[0].not_measured'
    display: { level: summary, hidden_columns: [dur, slice_id] }
    sql_fragments: *chosen
    sql: SELECT stage, dur / 1e6 AS dur_ms, due / 1e6 AS budget_ms, ts, dur, id AS slice_id FROM flutter_frames WHERE is_slow ORDER BY dur - due DESC LIMIT 200

  - id: slow_work
    type: atomic
    name: What filled the frames over budget
    condition: *has_frames
    display: { level: key, hidden_columns: [kind],
      figure: { kind: breakdown, caption: The largest parts on each thread. Shares are of that thread's time in those frames. } }
    sql_fragments: *chosen
    sql: |
      WITH
        slow AS MATERIALIZED (SELECT id, utid, ts, dur FROM flutter_frames WHERE is_slow),
        work AS (
          SELECT stage, slice.name, label, sum(segment.dur) AS dur,
            CASE
              WHEN cause = 'shader' OR slice.name GLOB '*ProgramBuilder*' OR slice.name GLOB '*Pipeline*Create*' THEN 'shader'
              WHEN cause IN ('gpu_fence', 'cpu_wait') THEN cause
              WHEN slice.name IN ('CollectNewGeneration', 'CollectOldGeneration', 'Scavenge') THEN 'gc'
              ELSE stage
            END AS kind
          FROM th_attribute!(slow) AS segment
          CROSS JOIN th_flutter_frames AS frame ON frame.id = window_id
          JOIN th_causes USING (cause)
          LEFT JOIN slice ON slice.id = segment.slice_id
          GROUP BY stage, slice.name, cause
        )
      SELECT stage, name AS slice, label AS part, dur / 1e6 AS dur_ms, share_pct, rank, kind
      FROM (
        SELECT *, 100.0 * dur / sum(dur) OVER (PARTITION BY stage) AS share_pct, row_number() OVER (PARTITION BY stage ORDER BY dur DESC) AS rank FROM work
      )
      WHERE rank <= 10 ORDER BY dur DESC

  - id: headline
    type: atomic
    name: The answer in words
    condition: *has_frames
    sql: |
      SELECT package || ': '
        || iif(frames IS NULL, 'the raster thread was not recorded',
             printf('%d of %d frames took over %s to rasterise (P90 %.1f ms)', slow_raster_frames, frames, budgets, raster_p90_ms))
        || iif(ui_frames IS NULL, '; build times were not recorded.', printf('; %d of %d were over budget to build (P90 %.1f ms).', slow_ui_frames, ui_frames, ui_p90_ms))
        || iif(fps IS NULL, '', printf(' %.1f fps while drawing, with %d long gaps.', fps, long_gaps)) AS text
      FROM ${flutter_summary}

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    rules:
      - { id: no_flutter_frames, for_each: flutter_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: from_buffers
        for_each: flutter_summary
        condition: item.is_from_buffers
        severity: info
        diagnosis: Flutter's own slices are absent. Raster times run from taking a buffer to queueing it, and are lower bounds.
        suggestions: [&systrace 'Run a profile build with --trace-systrace, with the app in atrace_apps.']
      - id: budget_assumed
        for_each: flutter_summary
        condition: item.is_budget_assumed
        severity: info
        diagnosis: The trace has no VSYNC-app counter, so the display is taken to run at 60 Hz.
        suggestions: ['Pass refresh_hz, or record the atrace category gfx.']

  # A thread is worth a finding from two frames over budget and one in fifty, or from one of 100 ms.
  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: slow_build
        spot_from: slow_frames.data.find(frame => frame.stage === 'ui')
        for_each: flutter_summary
        condition: (item.slow_ui_frames >= 2 && item.slow_ui_frames >= item.ui_frames / 50) || item.ui_max_ms >= 100
        diagnosis:
          text: ${item.slow_ui_frames} of ${item.ui_frames} frames were over budget on the UI thread, the worst at ${item.ui_max_ms.toFixed(1)} ms.
          plus: [{ from: slow_work, when: row.stage === 'ui' && row.rank === 1 && row.slice, text: ' Most of their time went to "${row.slice}".' }]
        suggestions:
          - Rebuild less, with const widgets, setState() low in the tree and ListView.builder with an itemExtent; move parsing to an isolate.
          - from: slow_work
            when: row.kind === 'gc' && row.share_pct >= 20
            text: "Dart's garbage collector takes much of it: allocate less in build methods."
          - &cpu_wait
            from: slow_work
            when: row.kind === 'cpu_wait' && row.share_pct >= 20
            text: 'Flutter also waits for a CPU: run fewer isolates and background threads while scrolling.'
      - id: slow_raster
        spot_from: slow_frames.data.find(frame => frame.stage === 'raster')
        for_each: flutter_summary
        condition: (item.slow_raster_frames >= 2 && item.slow_raster_frames >= item.frames / 50) || item.raster_max_ms >= 100
        diagnosis:
          text: ${item.slow_raster_frames} of ${item.frames} frames were over budget on the raster thread, the worst at ${item.raster_max_ms.toFixed(1)} ms.
          plus:
            - from: slow_work
              when: row.stage === 'raster' && row.rank === 1 && row.slice
              text: " Most of their time went to \"${row.slice}\"${row.kind === 'gpu_fence' ? ', waiting for a buffer or the GPU' : ''}."
        suggestions:
          - Avoid Opacity, BackdropFilter, ShaderMask and clips that need saveLayer; decode images with cacheWidth; put a RepaintBoundary around what animates.
          - from: slow_work
            when: row.kind === 'shader' && row.share_pct >= 20
            text: 'Shaders are compiled during frames: use Impeller, or draw each effect once beforehand.'
          - *cpu_wait
      - id: long_gaps
        spot_from: slow_frames.data[0]
        for_each: flutter_summary
        condition: item.ui_frames === null && item.long_gaps >= 3 && item.long_gaps > item.frames / 10 && item.long_gaps > item.slow_raster_frames
        diagnosis: >-
          ${item.long_gaps} frames came over one and a half refresh periods after the one before, more than raster times explain. The UI thread may be the cause.
        suggestions: [*systrace]

name: scrolling_analysis
version: '1'
type: composite
category: rendering
auto_run: { order: 2 }
meta:
  display_name: Scrolling analysis
  description: An app's frames with Macrobenchmark's frame metrics, jank by who is to blame, and the reason for each janky frame. Games and Flutter are measured by the buffers that they queue.
  tags: [scrolling, jank, frames, fps]
triggers:
  keywords:
    en: [scroll, scrolling, jank, janky, frame, fps, stutter, dropped frames, lag, choppy, smooth, smoothness, jerky, jitter, sluggish, animation, frame rate, framerate, skipped frames, slow frames, frozen frames, slow rendering, render, recyclerview, lazycolumn]
    zh: [滑动, 滚动, 卡顿, 掉帧, 帧率, 丢帧, 卡帧, 流畅, 很卡, 太卡, 有点卡, 这么卡, 一卡一卡, 动画, 渲染, 列表]
analyst:
  closer_look: jank_frame_detail
  instead: flutter_scrolling_analysis
  if_found: { long_frames: frame_pacing_analysis, flutter: flutter_scrolling_analysis, compose: compose_analysis }
  survey: { slices: 2 }
translations:
  zh: { scrolling.frame_count: 总帧数, scrolling.jank_count: 卡顿帧数, scrolling.jank_rate_pct: 卡顿率, janky: 卡顿, ui_work: 主线程耗时,
    compose: Compose耗时, views: 视图耗时, rendering: 渲染, shader: 着色器编译, binder: binder调用, lock: 锁竞争, io: 磁盘IO, gc: 垃圾回收,
    input: 处理输入, scheduling: 等待CPU, cpu_frequency: CPU频率低, long_frames: 长帧, below_target: 帧率低于目标 }
prerequisites:
  modules: [tracehound.jank]
inputs:
  - { use: main_app }
  - { use: events, of: frames that begin }
  - { name: max_frames_per_session, type: integer, default: 200, description: 'How many janky frames to list for each run of frames, worst first.' }

subject:
  package: ${performance_summary.data[0].package}
summary: ${performance_summary.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: scrolling.frame_count, label: Frames, unit: count, direction: neutral, from: performance_summary.total_frames, missing: &unmeasured '${item.not_measured}' }
  - { key: scrolling.jank_count, label: Janky frames, unit: count, from: performance_summary.perceived_jank_frames, missing: *unmeasured }
  - { key: scrolling.jank_rate_pct, label: Jank rate, unit: '%', from: performance_summary.jank_rate, missing: *unmeasured }
  - { key: scrolling.avg_fps, label: Frame rate while drawing, unit: fps, direction: higher_is_better, from: performance_summary.actual_fps, missing: "${item.not_measured ?? 'No two frames follow each other within 100 ms. Record while the app scrolls or animates.'}" }
  - { key: scrolling.p50_frame_ms, label: Frame time P50, unit: ms, from: performance_summary.p50_frame_dur, missing: *unmeasured }
  - { key: scrolling.p95_frame_ms, label: Frame time P95, unit: ms, from: performance_summary.p95_frame_dur, missing: *unmeasured }
  - { key: scrolling.p99_frame_ms, label: Frame time P99, unit: ms, from: performance_summary.p99_frame_dur, missing: *unmeasured }
  - { key: scrolling.frame_sample_count, label: frameCount, unit: count, direction: neutral, from: frame_metrics.frame_count, missing: &no_cpu '${performance_summary.data[0].not_measured ?? item.cpu_missing}' }
  - { key: scrolling.frame_cpu_p50_ms, label: frameDurationCpuMs P50, unit: ms, from: frame_metrics.cpu_p50_ms, missing: *no_cpu }
  - { key: scrolling.frame_cpu_p90_ms, label: frameDurationCpuMs P90, unit: ms, from: frame_metrics.cpu_p90_ms, missing: *no_cpu }
  - { key: scrolling.frame_cpu_p95_ms, label: frameDurationCpuMs P95, unit: ms, from: frame_metrics.cpu_p95_ms, missing: *no_cpu }
  - { key: scrolling.frame_cpu_p99_ms, label: frameDurationCpuMs P99, unit: ms, from: frame_metrics.cpu_p99_ms, missing: *no_cpu }
  - { key: scrolling.frame_overrun_p50_ms, label: frameOverrunMs P50, unit: ms, from: frame_metrics.overrun_p50_ms, missing: &no_overrun '${performance_summary.data[0].not_measured ?? item.cpu_missing ?? item.overrun_missing}' }
  - { key: scrolling.frame_overrun_p90_ms, label: frameOverrunMs P90, unit: ms, from: frame_metrics.overrun_p90_ms, missing: *no_overrun }
  - { key: scrolling.frame_overrun_p95_ms, label: frameOverrunMs P95, unit: ms, from: frame_metrics.overrun_p95_ms, missing: *no_overrun }
  - { key: scrolling.frame_overrun_p99_ms, label: frameOverrunMs P99, unit: ms, from: frame_metrics.overrun_p99_ms, missing: *no_overrun }

steps:
  - id: performance_summary
    type: atomic
    name: Frames and jank
    display: { layer: overview, level: key, hidden_columns: [chosen_because, not_measured, min_budget_ms, max_budget_ms, surface_kind, unseen_thread] }
    sql_fragments: [fragments/chosen_frames.sql, fragments/no_frames.sql]
    sql: |
      WITH
        counts AS (
          SELECT count() AS frames, sum(is_janky) AS janky, sum(blame IS 'app') AS app, sum(blame IS 'compositor') AS compositor,
            sum(blame IS 'dropped') AS dropped, sum(blame IS 'buffer_stuffing') AS stuffed, sum(blame IS 'unknown') AS unclassified,
            sum(is_unexplained) AS unexplained, max(budget_source != 'frame_timeline') AS is_estimate, max(budget_source = 'frame_timeline') AS has_timeline,
            percentile(budget, 50) AS budget, min(budget) AS min_budget, max(budget) AS max_budget,
            max(budget_source NOT IN ('frame_timeline', 'own_pace') AND draw_ts IS NULL) AS is_ui_thread_only,
            -- A dropped frame's duration means nothing.
            percentile(iif(blame IS 'dropped', NULL, dur), 50) AS p50,
            percentile(iif(blame IS 'dropped', NULL, dur), 95) AS p95,
            percentile(iif(blame IS 'dropped', NULL, dur), 99) AS p99
          FROM chosen_frames
        ),
        sessions AS (SELECT count() - 1 AS intervals, max(beat_ts) - min(beat_ts) AS span FROM chosen_frames GROUP BY session_id),
        surface AS (
          SELECT kind, coalesce(thread.name, 'tid ' || tid) AS thread FROM th_surfaces CROSS JOIN thread USING (utid)
          WHERE th_surfaces.id IN (SELECT surface_id FROM chosen_frames) ORDER BY buffers DESC LIMIT 1
        )
      SELECT
        (SELECT package FROM chosen_app) AS package,
        nullif(frames, 0) AS total_frames,
        janky AS perceived_jank_frames,
        100.0 * janky / frames AS jank_rate,
        app AS app_jank_frames,
        -- Only FrameTimeline knows what became of a frame once the app had drawn it.
        iif(has_timeline, compositor, NULL) AS compositor_jank_frames,
        iif(has_timeline, dropped, NULL) AS dropped_frames,
        iif(has_timeline, stuffed, NULL) AS buffer_stuffing_frames,
        iif(has_timeline, unclassified, NULL) AS unclassified_frames,
        iif(has_timeline, unexplained, NULL) AS unexplained_frames,
        (SELECT 1e9 * sum(intervals) / sum(span) FROM sessions) AS actual_fps,
        p50 / 1e6 AS p50_frame_dur,
        p95 / 1e6 AS p95_frame_dur,
        p99 / 1e6 AS p99_frame_dur,
        CASE
          WHEN janky > 0.15 * frames THEN 'very_janky'
          WHEN janky > 0.05 * frames OR (kind IS NOT NULL AND p50 > 1.1 * budget) THEN 'janky'
          WHEN NOT is_ui_thread_only AND unexplained < 0.1 * frames THEN 'good'
        END AS rating,
        budget / 1e6 AS frame_budget_ms,
        min_budget / 1e6 AS min_budget_ms,
        max_budget / 1e6 AS max_budget_ms,
        is_estimate AS is_budget_estimated,
        (SELECT budget_source FROM chosen_frames GROUP BY 1 ORDER BY budget_source = 'frame_timeline', count() DESC LIMIT 1) AS budget_source,
        is_ui_thread_only,
        (SELECT group_concat(name, ', ') FROM (SELECT DISTINCT name FROM chosen_processes ORDER BY name)) AS processes,
        (SELECT sum(buffers) FROM th_surfaces WHERE upid IN (SELECT upid FROM chosen_processes)) AS own_thread_buffers,
        thread AS surface_thread,
        kind AS surface_kind,
        (SELECT min(name) FROM thread WHERE upid IN measured_processes AND th_producer_kind!(name) IN ('flutter', 'game')
           AND upid NOT IN (SELECT upid FROM th_surfaces)) AS unseen_thread,
        (SELECT reason FROM chosen_app WHERE '${package}' = '') AS chosen_because,
        iif(frames > 0, NULL, (SELECT reason FROM no_frames)) AS not_measured
      FROM counts LEFT JOIN surface

  - id: frame_metrics
    type: atomic
    name: Macrobenchmark's frame metrics
    display: { layer: overview, level: key, hidden_columns: [cpu_missing, overrun_missing] }
    sql_fragments: &chosen [fragments/chosen_frames.sql]
    sql: |
      SELECT
        nullif(count(), 0) AS frame_count,
        percentile(cpu_dur, 50) / 1e6 AS cpu_p50_ms, percentile(cpu_dur, 90) / 1e6 AS cpu_p90_ms,
        percentile(cpu_dur, 95) / 1e6 AS cpu_p95_ms, percentile(cpu_dur, 99) / 1e6 AS cpu_p99_ms,
        percentile(overrun, 50) / 1e6 AS overrun_p50_ms, percentile(overrun, 90) / 1e6 AS overrun_p90_ms,
        percentile(overrun, 95) / 1e6 AS overrun_p95_ms, percentile(overrun, 99) / 1e6 AS overrun_p99_ms,
        CASE
          WHEN count() > 0 THEN NULL
          WHEN EXISTS (SELECT 1 FROM chosen_frames WHERE surface_id IS NOT NULL) THEN
            'They describe only Views and Compose, and the app draws to a surface of its own. Use the metrics of frame_pacing_analysis.'
          ELSE 'No Choreographer#doFrame slice of the main thread has a DrawFrame slice on the RenderThread. Record the atrace categories view and gfx.'
        END AS cpu_missing,
        iif(count(overrun) > 0, NULL,
          'Overrun needs FrameTimeline, with valid frame ids. Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.') AS overrun_missing
      FROM th_frame_samples
      WHERE upid IN measured_processes AND upid NOT IN (SELECT upid FROM th_surfaces WHERE is_main) AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}

  - id: jank_reasons
    type: atomic
    name: Late frames by blame and reason
    condition: &has_frames performance_summary.data[0].total_frames > 0
    display: { level: key, hidden_columns: [cause, is_janky, frame_id, ts, dur, slice_id] }
    sql_fragments: *chosen
    sql: |
      SELECT blame, reason_code, cause, label AS largest_part, count() AS frames,
        max(frame.ts + frame.dur - due_from - budget) / 1e6 AS worst_overrun_ms, frame.dur / 1e6 AS worst_frame_ms,
        th_telling_name(th_jank_reasons.slice_id) AS worst_frame_slice, is_janky, frame_id, frame.ts, frame.dur, frame_slice_id AS slice_id
      FROM chosen_frames AS frame
      JOIN th_jank_reasons ON frame_row = frame.id
      GROUP BY blame, reason_code, cause
      ORDER BY is_janky DESC, frames DESC, worst_overrun_ms DESC

  - id: janky_frames
    type: atomic
    name: Janky frames, worst first
    description: A frame's overrun and its parts count from when it was due to start.
    condition: *has_frames
    display: { level: summary, hidden_columns: [session_id, jank_type, avg_freq_mhz, big_core_pct, ts, dur, slice_id], figure: { kind: late_frames } }
    sql_fragments: *chosen
    sql: |
      SELECT frame_id, (frame.ts - trace_start()) / 1e9 AS at_s,
        (frame.ts + frame.dur - due_from - budget) / 1e6 AS overrun_ms, (frame.ts - due_from) / 1e6 AS started_late_ms,
        frame.dur / 1e6 AS dur_ms, budget / 1e6 AS budget_ms,
        blame, reason_code, label AS largest_part, cause_dur / 1e6 AS part_ms, th_telling_name(th_jank_reasons.slice_id) AS slice,
        iif(thread.is_main_thread, 'main', thread.name) AS thread, jank_type, avg_freq_mhz, big_core_pct, session_id,
        frame.ts, frame.dur, frame_slice_id AS slice_id
      FROM (SELECT *, row_number() OVER (PARTITION BY session_id ORDER BY ts + dur - due_from - budget DESC) AS rank FROM chosen_frames WHERE is_janky) AS frame
      JOIN th_jank_reasons ON frame_row = frame.id
      LEFT JOIN thread USING (utid)
      WHERE rank <= ${max_frames_per_session}
      ORDER BY overrun_ms DESC, frame.dur DESC, frame.ts

  - id: scroll_sessions
    type: atomic
    name: Runs of frames
    description: Frames with no pause over 100 ms between them, such as one scroll or animation.
    condition: *has_frames
    display: { layer: session }
    sql_fragments: *chosen
    sql: |
      SELECT session_id, min(ts) AS start_ts, (max(ts + coalesce(dur, 0)) - min(ts)) / 1e6 AS dur_ms, count() AS frames,
        1e9 * (count() - 1) / (max(beat_ts) - min(beat_ts)) AS fps, sum(is_janky) AS janky_frames, 100.0 * sum(is_janky) / count() AS jank_rate
      FROM chosen_frames GROUP BY session_id

  - id: frame_times
    type: atomic
    name: Frame times
    description: Every frame or, past 1,000, the worst of each equal share.
    condition: *has_frames
    display: { format: chart, level: debug, hidden_columns: [frame_id, ts, dur, slice_id],
      figure: { kind: frames, caption: 'In milliseconds, in order. A frame that starts late can miss its deadline while under the line.' } }
    sql_fragments: *chosen
    sql: |
      SELECT offset_ms, dur_ms, budget_ms, blame, frame_id, ts, dur, frame_slice_id AS slice_id
      FROM (
        SELECT max(is_janky * 1e15 + dur), (ts - (SELECT min(ts) FROM chosen_frames)) / 1e6 AS offset_ms, dur / 1e6 AS dur_ms, budget / 1e6 AS budget_ms, *
        FROM (SELECT *, ntile(1000) OVER (ORDER BY ts) AS share FROM chosen_frames WHERE dur IS NOT NULL)
        GROUP BY share
      )

  - id: apps
    type: atomic
    name: Processes that draw
    display: true
    sql: |
      SELECT name AS process, (SELECT pid FROM process WHERE upid = drawn.upid) AS pid, drawn.frames, janky_frames,
        (SELECT coalesce(sum(buffers), 0) FROM th_surfaces WHERE upid = drawn.upid) AS own_thread_buffers
      FROM (SELECT upid, count() AS frames, sum(is_janky) AS janky_frames FROM th_app_frames GROUP BY upid) AS drawn
      CROSS JOIN th_apps USING (upid) ORDER BY drawn.frames DESC, pid LIMIT 50

  - id: headline
    type: atomic
    name: The answer in words
    condition: *has_frames
    sql: |
      WITH
        -- A cause that only ties with another is not the most common.
        cause AS (
          SELECT max(largest_part) AS label FROM ${jank_reasons}
          WHERE is_janky AND frames = (SELECT max(frames) FROM ${jank_reasons} WHERE is_janky) HAVING count() = 1
        )
      SELECT printf('%s: %d of %d frames janky (%.1f%%)', package, perceived_jank_frames, total_frames, jank_rate)
        || CASE
          WHEN surface_thread IS NOT NULL THEN
            iif(actual_fps IS NULL, '', printf(', at %.1f fps against a target of %.0f', actual_fps, 1e3 / max_budget_ms)
                || iif(max_budget_ms > min_budget_ms, printf(' to %.0f', 1e3 / min_budget_ms), ''))
              || printf('. They are the buffers that %s queued.', iif(surface_kind = 'flutter', 'Flutter''s thread ', 'the thread ') || surface_thread)
          WHEN is_budget_estimated AND max_budget_ms - min_budget_ms > 1 THEN printf(', against estimated budgets of %.1f to %.1f ms.', min_budget_ms, max_budget_ms)
          WHEN is_budget_estimated THEN printf(', against an estimated budget of %.1f ms.', frame_budget_ms)
          WHEN perceived_jank_frames = 0 THEN '.'
          ELSE printf(': %d missed by the app, %d by the compositor, %d dropped.', app_jank_frames, compositor_jank_frames, dropped_frames)
        END
        || iif(is_ui_thread_only, ' That counts only Choreographer callbacks: no draw was recorded, so it is a lower bound.', '')
        || iif(unseen_thread IS NULL, '', printf(' That leaves out the frames of its thread %s, which were not recorded.', unseen_thread))
        || CASE
          WHEN unexplained_frames >= 0.1 * total_frames THEN
            printf(' Another %d (%.0f%%) had a fault that FrameTimeline could not explain, so up to %.1f%% may be janky.',
              unexplained_frames, 100.0 * unexplained_frames / total_frames, jank_rate + 100.0 * unexplained_frames / total_frames)
              || iif(buffer_stuffing_frames > 0, printf(' Buffer stuffing delayed %d.', buffer_stuffing_frames), '')
          WHEN buffer_stuffing_frames > 0 THEN printf(' %d %s only delayed, by buffer stuffing.', buffer_stuffing_frames, iif(buffer_stuffing_frames = 1, 'was', 'were'))
          ELSE ''
        END
        || coalesce(' Most common cause: ' || (SELECT label FROM cause) || '.', '')
        || iif(total_frames < 30, ' That is too few frames to judge smoothness by.', '') AS text
      FROM ${performance_summary}

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    rules:
      - { id: no_frames, for_each: performance_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: app_chosen
        for_each: performance_summary
        condition: item.chosen_because
        severity: info
        diagnosis: No package was given. ${item.package} was chosen because ${item.chosen_because}.
      - id: no_frame_timeline
        for_each: performance_summary
        condition: item.is_budget_estimated && !item.surface_thread
        severity: warning
        diagnosis:
          text: 'Without FrameTimeline, '
          plus:
            - { when: item.max_budget_ms - item.min_budget_ms > 1, text: 'the budgets of ${item.min_budget_ms.toFixed(2)} to ${item.max_budget_ms.toFixed(2)} ms are estimates' }
            - { when: item.max_budget_ms - item.min_budget_ms <= 1, text: 'the budget of ${item.frame_budget_ms.toFixed(2)} ms is an estimate' }
            - { when: item.budget_source === 'vsync_counter', text: ' (from the VSYNC-app counter)' }
            - { when: item.budget_source === 'frame_spacing', text: ' (from the spacing of frames)' }
            - { when: item.budget_source === 'assumed_60hz' && item.max_budget_ms - item.min_budget_ms <= 1, text: ' (60 Hz, for want of any sign of the refresh rate)' }
            - ', and frames that the compositor missed are not seen.'
        suggestions: ['Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.']
      - id: no_draws
        for_each: performance_summary
        condition: item.is_ui_thread_only
        severity: warning
        diagnosis: >-
          The trace has no draws of the app. Frame times leave rendering out, and a callback that drew nothing counts as a frame.
        suggestions: [Record the atrace categories gfx and view.]
      - id: no_frame_metrics
        for_each: frame_metrics
        condition: performance_summary.data[0].total_frames > 0 && item.cpu_missing
        severity: info
        diagnosis: Macrobenchmark's frame metrics are absent. ${item.cpu_missing}
      - id: own_surface
        for_each: performance_summary
        condition: item.total_frames > 0 && item.own_thread_buffers > 0 && !item.surface_thread
        severity: info
        diagnosis: The app also queued ${item.own_thread_buffers} buffers from a thread of its own, as video and maps do. Those are not counted.
        suggestions: [Run frame_pacing_analysis to measure them.]
      - id: unseen_surface
        for_each: performance_summary
        condition: item.total_frames > 0 && item.unseen_thread
        severity: warning
        diagnosis: The app has the thread ${item.unseen_thread}, which draws to a surface of its own, but the trace holds none of its buffers.
        suggestions: ['Record the atrace category gfx. For Flutter, run a profile build with --trace-systrace, with the app in atrace_apps.']
      - id: few_frames
        for_each: performance_summary
        condition: item.total_frames > 0 && item.total_frames < 30
        severity: info
        diagnosis: >-
          With only ${item.total_frames} frame${item.total_frames === 1 ? '' : 's'}, rates and percentiles say little. Record while the app scrolls or animates.
      - id: unclassified_frames
        for_each: performance_summary
        condition: item.unexplained_frames > 0 && item.unexplained_frames < 0.1 * item.total_frames
        severity: info
        diagnosis: FrameTimeline could not fully classify ${item.unexplained_frames} of the frames. Such frames do not count as janky.
      - id: unclassified_frames
        for_each: performance_summary
        condition: item.unexplained_frames > 0 && item.unexplained_frames >= 0.1 * item.total_frames
        severity: warning
        diagnosis: >-
          ${item.unexplained_frames} of ${item.total_frames} frames had a fault that FrameTimeline could not explain. They do not count as janky,
          so the jank rate is a lower bound.
        suggestions: ['Run surfaceflinger_analysis to see whether the display kept up, and record on a real device if this was an emulator.']

  - id: verdict
    type: diagnostic
    spot_from: janky_frames.data[0]
    name: How it feels
    rules:
      - id: janky
        for_each: performance_summary
        condition: item.total_frames >= 30 && item.app_jank_frames > 0.15 * item.total_frames
        severity: critical
        diagnosis: The app missed the deadline of ${(100 * item.app_jank_frames / item.total_frames).toFixed(0)}% of its frames, which users see as stutter.

  - id: surface_findings
    type: diagnostic
    name: What to change on the app's own surface
    condition: performance_summary.data[0].surface_thread
    rules:
      - id: long_frames
        for_each: jank_reasons
        condition: item.reason_code !== 'unknown'
        diagnosis: &reason
          text: "${item.largest_part}: the largest part of ${item.frames} janky ${item.frames === 1 ? 'frame' : 'frames'}. The worst"
          plus:
            - { when: item.worst_overrun_ms > 0, text: ' ended ${item.worst_overrun_ms.toFixed(1)} ms past its deadline' }
            - { when: '!(item.worst_overrun_ms > 0)', text: ' took ${item.worst_frame_ms.toFixed(1)} ms' }
            - { when: item.worst_frame_slice, text: ', in "${item.worst_frame_slice}"' }
            - '.'
        suggestions: [&pacing Run frame_pacing_analysis to see what its threads did.]
      - id: long_frames
        for_each: jank_reasons
        condition: item.reason_code === 'unknown'
        diagnosis: Nothing in the trace explains ${item.frames} of the janky frames. The worst took ${item.worst_frame_ms.toFixed(1)} ms.
        suggestions: ["Record the ftrace events sched/sched_switch and sched/sched_waking, and the engine's own trace sections with the app in atrace_apps."]
      - id: below_target
        for_each: performance_summary
        condition: item.total_frames >= 30 && item.p50_frame_dur > 1.1 * item.frame_budget_ms
        diagnosis: A middling frame takes ${item.p50_frame_dur.toFixed(1)} ms, where the target allows ${item.frame_budget_ms.toFixed(1)}.
        suggestions: [*pacing]
      - id: flutter
        for_each: performance_summary
        condition: item.surface_kind === 'flutter'
        severity: info
        diagnosis: The app draws with Flutter. A frame's time here runs from one buffer to the next.
        suggestions: [Run flutter_scrolling_analysis for its build and raster times.]
      - id: own_pace
        for_each: performance_summary
        condition: item.surface_kind !== 'flutter'
        severity: info
        diagnosis: A frame's time runs from one buffer to the next, and the target of ${(1000 / item.frame_budget_ms).toFixed(0)} fps is inferred from those times.
        suggestions: ['If it should run faster, run frame_pacing_analysis with target_fps.']

  - id: findings
    type: diagnostic
    name: What to change
    condition: '!performance_summary.data[0].surface_thread'
    rules:
      - id: ui_work
        for_each: jank_reasons
        condition: item.reason_code === 'workload' && !['compose', 'render', 'images', 'list_items', 'inflate', 'layout'].includes(item.cause)
        diagnosis: *reason
        suggestions: ['Move that work off the main thread, or spread it over frames. A baseline profile speeds up code that runs for the first time.']
      - id: compose
        for_each: jank_reasons
        condition: item.reason_code === 'workload' && item.cause === 'compose'
        diagnosis: *reason
        suggestions: ['Give lazy items keys and content types, keep parameters stable, and read scroll state in layout or draw lambdas.']
      - id: views
        for_each: jank_reasons
        condition: item.reason_code === 'workload' && ['list_items', 'inflate', 'layout'].includes(item.cause)
        diagnosis: *reason
        suggestions: ['Flatten item layouts, give items fixed sizes, reuse view holders, and keep binding free of formatting and look-ups.']
      - id: rendering
        for_each: jank_reasons
        condition: (item.reason_code === 'workload' && ['render', 'images'].includes(item.cause)) || item.reason_code === 'gpu_fence' || item.cause === 'render_wait'
        diagnosis: *reason
        suggestions: ['Reduce overdraw, blurs, shadows and saveLayer calls, and decode images at the size they are shown.']
      - id: shader
        for_each: jank_reasons
        condition: item.reason_code === 'shader'
        diagnosis: *reason
        suggestions: ['Draw each new effect once before the scroll. The shader cache hides this on later runs.']
      - id: binder
        for_each: jank_reasons
        condition: item.reason_code === 'binder'
        diagnosis: *reason
        suggestions: ['Cache what system services return, and never call them while binding or drawing.']
      - id: lock
        for_each: jank_reasons
        condition: item.reason_code === 'lock' || ['sleep', 'thread_wait'].includes(item.cause)
        diagnosis: *reason
        suggestions: ['Do not wait for other threads in a frame: hand the main thread an immutable snapshot instead.']
      - id: io
        for_each: jank_reasons
        condition: item.reason_code === 'io' || item.cause === 'uninterruptible'
        diagnosis: *reason
        suggestions: ['Move file and database reads off the main thread; StrictMode finds them.']
      - id: gc
        for_each: jank_reasons
        condition: item.reason_code === 'gc'
        diagnosis: *reason
        suggestions: ['Allocate less for each frame and item: reuse paints, buffers and bitmaps.']
      - id: input
        for_each: jank_reasons
        condition: item.reason_code === 'input'
        diagnosis: *reason
        suggestions: ['Keep touch and scroll listeners short, and post the rest.']
      - id: scheduling
        for_each: jank_reasons
        condition: item.reason_code === 'scheduling'
        diagnosis: *reason
        suggestions: ['Run fewer background threads while scrolling, or lower their priority.']
      - id: cpu_frequency
        for_each: jank_reasons
        condition: item.reason_code === 'cpu_frequency'
        diagnosis: ${item.frames} janky frames would have been in time at the CPU's top frequency. Their largest part was "${item.largest_part}".
        suggestions: ['Check for battery saver and heat. When benchmarking, lock the clocks.']
      - id: compositor
        for_each: jank_reasons
        condition: item.reason_code === 'composition' || item.blame === 'dropped'
        severity: info
        diagnosis: >-
          The compositor ${item.blame === 'dropped' ? 'dropped' : 'was late with'} ${item.frames} of the frames. FrameTimeline does not blame the app for them.
        suggestions: ['Fewer and smaller translucent layers make composition cheaper. Otherwise look at the load on the device.']
      - id: prediction_error
        for_each: jank_reasons
        condition: item.reason_code === 'prediction_error'
        severity: info
        diagnosis: >-
          For ${item.frames} of the janky frames, the only fault is that they were shown earlier or later than the system predicted.
          Perfetto counts that as jank, but users rarely see it, and it is common on emulators.
      - id: buffer_stuffing
        for_each: jank_reasons
        condition: item.blame === 'buffer_stuffing'
        severity: info
        diagnosis: ${item.frames} of the frames waited behind earlier ones in the buffer queue. That adds input latency but no stutter.
        suggestions: ['It follows a late frame, and goes away with it.']
      - id: unexplained
        for_each: jank_reasons
        condition: item.blame === 'app' && item.reason_code === 'unknown'
        severity: info
        diagnosis: Nothing in the trace explains ${item.frames} of the frames that the app missed.
        suggestions: ['Record the atrace categories gfx and view, and the ftrace events sched/sched_switch and sched/sched_waking.']

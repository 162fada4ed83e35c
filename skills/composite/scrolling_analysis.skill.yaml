name: scrolling_analysis
version: '1'
type: composite
category: rendering
overview: { order: 2 }
meta:
  display_name: Scrolling analysis
  description: An app's frames with Macrobenchmark's frame metrics, jank by who is to blame, and the reason for each janky frame.
  tags: [scrolling, jank, frames, fps]
triggers:
  keywords:
    en: [scroll, scrolling, jank, janky, frame, fps, stutter, dropped frames, lag, choppy, smooth, smoothness, jerky, jitter, sluggish, animation, frame rate, framerate, skipped frames, slow frames, frozen frames, slow rendering, render, recyclerview, lazycolumn]
    zh: [滑动, 滚动, 卡顿, 掉帧, 帧率, 丢帧, 卡帧, 流畅, 很卡, 太卡, 有点卡, 这么卡, 一卡一卡, 动画, 渲染, 列表]
analyst: { closer_look: jank_frame_detail, instead: flutter_scrolling_analysis, survey: { slices: 2 } }
translations:
  zh: { scrolling.frame_count: 总帧数, scrolling.jank_count: 卡顿帧数, scrolling.jank_rate_pct: 卡顿率, janky: 卡顿, ui_work: 主线程耗时,
    compose: Compose耗时, views: 视图耗时, rendering: 渲染, shader: 着色器编译, binder: binder调用, lock: 锁竞争, io: 磁盘IO, gc: 垃圾回收,
    input: 处理输入, scheduling: 等待CPU, cpu_frequency: CPU频率低 }
prerequisites:
  modules: [tracehound.jank]
inputs:
  - { use: target_app, or: the app that draws most }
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
    display: { layer: overview, level: key, hidden_columns: [chosen_because, not_measured] }
    sql_fragments: [fragments/chosen_frames.sql, fragments/no_frames.sql]
    sql: |
      WITH
        counts AS (
          SELECT count() AS frames, sum(is_janky) AS janky, sum(blame IS 'app') AS app, sum(blame IS 'compositor') AS compositor,
            sum(blame IS 'dropped') AS dropped, sum(blame IS 'buffer_stuffing') AS stuffed, sum(blame IS 'unknown') AS unclassified,
            max(budget_source != 'frame_timeline') AS is_estimate, min(budget_source) AS budget_source, percentile(budget, 50) AS budget,
            max(budget_source != 'frame_timeline' AND draw_ts IS NULL) AS is_ui_thread_only,
            -- A dropped frame's duration means nothing.
            percentile(iif(blame IS 'dropped', NULL, dur), 50) AS p50,
            percentile(iif(blame IS 'dropped', NULL, dur), 95) AS p95,
            percentile(iif(blame IS 'dropped', NULL, dur), 99) AS p99
          FROM chosen_frames
        ),
        sessions AS (SELECT count() - 1 AS intervals, max(ts) - min(ts) AS span FROM chosen_frames GROUP BY session_id),
        own AS (SELECT max(own_buffers) AS buffers FROM chosen_processes)
      SELECT
        (SELECT package FROM chosen_app) AS package,
        nullif(frames, 0) AS total_frames,
        janky AS perceived_jank_frames,
        100.0 * janky / frames AS jank_rate,
        app AS app_jank_frames,
        -- Only FrameTimeline knows what became of a frame once the app had drawn it.
        iif(is_estimate, NULL, compositor) AS compositor_jank_frames,
        iif(is_estimate, NULL, dropped) AS dropped_frames,
        iif(is_estimate, NULL, stuffed) AS buffer_stuffing_frames,
        iif(is_estimate, NULL, unclassified) AS unclassified_frames,
        (SELECT 1e9 * sum(intervals) / sum(span) FROM sessions) AS actual_fps,
        p50 / 1e6 AS p50_frame_dur,
        p95 / 1e6 AS p95_frame_dur,
        p99 / 1e6 AS p99_frame_dur,
        CASE WHEN janky > 0.15 * frames THEN 'very_janky' WHEN janky > 0.05 * frames THEN 'janky' WHEN NOT is_ui_thread_only THEN 'good' END AS rating,
        budget / 1e6 AS frame_budget_ms,
        is_estimate AS is_budget_estimated,
        budget_source,
        is_ui_thread_only,
        (SELECT group_concat(name, ', ') FROM (SELECT DISTINCT name FROM chosen_processes ORDER BY name)) AS processes,
        nullif(buffers, 0) AS own_thread_buffers,
        (SELECT CASE
           WHEN is_target THEN 'it is the target that Macrobenchmark recorded'
           WHEN usual_rank > 1 THEN 'it is the app that the benchmark drove'
           WHEN is_system THEN 'only system processes draw, and it draws most'
           ELSE 'it draws the most frames, system processes aside'
         END
         FROM chosen_app WHERE '${package}' = '') AS chosen_because,
        iif(frames > 0, NULL, (SELECT reason FROM no_frames)) AS not_measured
      FROM counts, own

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
        iif(count() > 0, NULL,
          'No Choreographer#doFrame slice of the main thread has a DrawFrame slice on the RenderThread. Record the atrace categories view and gfx.') AS cpu_missing,
        iif(count(overrun) > 0, NULL,
          'Overrun needs FrameTimeline, with valid frame ids. Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.') AS overrun_missing
      FROM th_frame_samples
      WHERE upid IN measured_processes AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}

  - id: jank_reasons
    type: atomic
    name: Late frames by blame and reason
    condition: &has_frames performance_summary.data[0].total_frames > 0
    display: { level: key, hidden_columns: [cause, is_janky] }
    sql_fragments: *chosen
    sql: |
      SELECT blame, reason_code, cause, label AS largest_part, count() AS frames,
        max(frame.ts + frame.dur - due_from - budget) / 1e6 AS worst_overrun_ms, frame.dur / 1e6 AS worst_frame_ms,
        slice.name AS worst_frame_slice, is_janky
      FROM chosen_frames AS frame
      JOIN th_jank_reasons ON frame_row = frame.id
      LEFT JOIN slice ON slice.id = th_jank_reasons.slice_id
      GROUP BY blame, reason_code, cause
      ORDER BY is_janky DESC, frames DESC, worst_overrun_ms DESC

  - id: janky_frames
    type: atomic
    name: Janky frames, worst first
    description: A frame's overrun and its parts count from when it was due to start.
    condition: *has_frames
    display: { level: summary, hidden_columns: [session_id, jank_type, avg_freq_mhz, big_core_pct, ts], figure: { kind: late_frames } }
    sql_fragments: *chosen
    sql: |
      SELECT frame_id, (frame.ts + frame.dur - due_from - budget) / 1e6 AS overrun_ms, (frame.ts - due_from) / 1e6 AS started_late_ms,
        frame.dur / 1e6 AS dur_ms, budget / 1e6 AS budget_ms,
        blame, reason_code, label AS largest_part, cause_dur / 1e6 AS part_ms, slice.name AS slice,
        iif(thread.is_main_thread, 'main', thread.name) AS thread, jank_type, avg_freq_mhz, big_core_pct, session_id, frame.ts
      FROM (SELECT *, row_number() OVER (PARTITION BY session_id ORDER BY ts + dur - due_from - budget DESC) AS rank FROM chosen_frames WHERE is_janky) AS frame
      JOIN th_jank_reasons ON frame_row = frame.id
      LEFT JOIN slice ON slice.id = th_jank_reasons.slice_id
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
        1e9 * (count() - 1) / (max(ts) - min(ts)) AS fps, sum(is_janky) AS janky_frames, 100.0 * sum(is_janky) / count() AS jank_rate
      FROM chosen_frames GROUP BY session_id

  - id: frame_times
    type: atomic
    name: Frame times
    description: Every frame or, past 1,000, the worst of each equal share.
    condition: *has_frames
    display: { format: chart, level: debug,
      figure: { kind: frames, caption: 'In milliseconds, in order. A frame that starts late can miss its deadline while under the line.' } }
    sql_fragments: *chosen
    sql: |
      SELECT offset_ms, dur_ms, budget_ms, blame
      FROM (
        SELECT max(is_janky * 1e15 + dur), (ts - (SELECT min(ts) FROM chosen_frames)) / 1e6 AS offset_ms, dur / 1e6 AS dur_ms, budget / 1e6 AS budget_ms, blame
        FROM (SELECT *, ntile(1000) OVER (ORDER BY ts) AS share FROM chosen_frames WHERE dur IS NOT NULL)
        GROUP BY share
      )

  - id: apps
    type: atomic
    name: Processes that draw
    display: true
    sql: |
      SELECT name AS process, pid, frames,
        (SELECT count() FROM th_frames WHERE upid = process.upid AND is_janky) AS janky_frames, own_buffers AS own_thread_buffers
      FROM th_drawing_processes AS process ORDER BY max(frames, own_buffers) DESC, pid LIMIT 50

  - id: headline
    type: atomic
    name: The answer in words
    condition: *has_frames
    sql: |
      SELECT printf('%s: %d of %d frames janky (%.1f%%)', package, perceived_jank_frames, total_frames, jank_rate)
        || CASE
          WHEN is_budget_estimated THEN printf(', against an estimated budget of %.1f ms.', frame_budget_ms)
          WHEN perceived_jank_frames = 0 THEN '.'
          ELSE printf(': %d missed by the app, %d by the compositor, %d dropped.', app_jank_frames, compositor_jank_frames, dropped_frames)
        END
        || iif(is_ui_thread_only, ' That counts only Choreographer callbacks: no draw was recorded, so it is a lower bound.', '')
        || iif(buffer_stuffing_frames > 0, printf(' %d %s only delayed, by buffer stuffing.', buffer_stuffing_frames, iif(buffer_stuffing_frames = 1, 'was', 'were')), '')
        || coalesce(' Most common cause: ' || nullif('${jank_reasons.data[0].largest_part}', '') || '.', '') AS text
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
        condition: item.is_budget_estimated
        severity: warning
        diagnosis:
          text: Without FrameTimeline, the budget of ${item.frame_budget_ms.toFixed(2)} ms is an estimate
          plus:
            - { when: item.budget_source === 'vsync_counter', text: ' (from the VSYNC-app counter)' }
            - { when: item.budget_source === 'frame_spacing', text: ' (from the spacing of frames)' }
            - { when: "!['vsync_counter', 'frame_spacing'].includes(item.budget_source)", text: ' (60 Hz, for want of any sign of the refresh rate)' }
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
        condition: item.total_frames > 0 && item.own_thread_buffers > 0
        severity: info
        diagnosis: The app also queued ${item.own_thread_buffers} buffers from a thread of its own, as video and maps do. Those are not counted.
      - id: few_frames
        for_each: performance_summary
        condition: item.total_frames > 0 && item.total_frames < 30
        severity: info
        diagnosis: >-
          With only ${item.total_frames} frame${item.total_frames === 1 ? '' : 's'}, rates and percentiles say little. Record while the app scrolls or animates.
      - id: unclassified_frames
        for_each: performance_summary
        condition: item.unclassified_frames > 0
        severity: info
        diagnosis: FrameTimeline could not classify ${item.unclassified_frames} of the frames. Such frames do not count as janky.

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: janky
        for_each: performance_summary
        condition: item.total_frames >= 30 && item.app_jank_frames > 0.15 * item.total_frames
        severity: critical
        diagnosis: The app missed the deadline of ${(100 * item.app_jank_frames / item.total_frames).toFixed(0)}% of its frames, which users see as stutter.
      - id: ui_work
        for_each: jank_reasons
        condition: item.reason_code === 'workload' && !['compose', 'render', 'images', 'list_items', 'inflate', 'layout'].includes(item.cause)
        diagnosis: &reason
          text: "${item.largest_part}: the largest part of ${item.frames} janky ${item.frames === 1 ? 'frame' : 'frames'}. The worst"
          plus:
            - { when: item.worst_overrun_ms > 0, text: ' ended ${item.worst_overrun_ms.toFixed(1)} ms past its deadline' }
            - { when: '!(item.worst_overrun_ms > 0)', text: ' took ${item.worst_frame_ms.toFixed(1)} ms' }
            - { when: item.worst_frame_slice, text: ', in "${item.worst_frame_slice}"' }
            - '.'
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

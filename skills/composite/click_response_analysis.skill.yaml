name: click_response_analysis
version: '1'
type: composite
category: input
meta:
  display_name: Tap response
  description: How long each tap or key press took to be drawn, split into delivery, handling and drawing, and why the slow ones were slow.
  tags: [input, tap, click, latency]
triggers:
  keywords:
    en: [click, clicks, tap, taps, button, touch latency, input latency, click response, tap response, touch, press, input lag, touch lag, tap lag, input delay, responsiveness, slow to respond, slow to react]
    zh: [点击, 点击响应, 触摸延迟, 输入延迟, 响应速度, 按钮, 触摸, 点按, 反应慢, 响应慢, 没反应]
analyst: { closer_look: click_response_detail, survey: { slices: 4 } }
translations:
  zh: { input.tap_count: 点击次数, input.slow_tap_count: 慢点击次数, input.response_p50_ms: 响应耗时中位数, slow_tap: 点击响应慢 }
prerequisites:
  modules: [tracehound.taps]
inputs:
  - { use: main_app }
  - { use: events, of: taps }
  - { name: slow_ms, type: number, default: 100, description: A longer response is slow. }

subject:
  package: ${tap_summary.data[0].package}
summary: ${tap_summary.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: input.tap_count, label: Taps, unit: count, direction: neutral, from: tap_summary.taps, missing: &unmeasured '${item.not_measured}' }
  - { key: input.slow_tap_count, label: Slow taps, unit: count, from: tap_summary.slow_taps, missing: *unmeasured }
  - { key: input.response_p50_ms, label: Tap response P50, unit: ms, from: tap_summary.response_p50_ms, missing: &no_frame "${item.not_measured ?? 'No frame answers a tap. Record android.surfaceflinger.frametimeline and the atrace categories view and gfx.'}" }
  - { key: input.response_p90_ms, label: Tap response P90, unit: ms, from: tap_summary.response_p90_ms, missing: *no_frame }
  - { key: input.response_max_ms, label: Slowest tap response, unit: ms, from: tap_summary.response_max_ms, missing: *no_frame }
  - { key: input.handling_max_ms, label: Slowest tap handler, unit: ms, from: tap_summary.handling_max_ms, missing: *unmeasured }

steps:
  - id: tap_summary
    type: atomic
    name: Taps
    description: A response runs from the release to the end of the app's next frame.
    display: { layer: overview, level: key, hidden_columns: [not_measured, has_dispatcher] }
    sql_fragments: &chosen [fragments/chosen_taps.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, nullif(count(), 0) AS taps, sum(is_slow) AS slow_taps,
        sum(response_ms IS NULL) AS taps_without_frame,
        percentile(response_ms, 50) AS response_p50_ms, percentile(response_ms, 90) AS response_p90_ms, max(response_ms) AS response_max_ms,
        max(delivery_ms) AS delivery_max_ms, max(handling_ms) AS handling_max_ms, max(is_inferred) AS is_inferred,
        EXISTS (SELECT 1 FROM slice WHERE name GLOB 'sendMessage(*') AS has_dispatcher,
        iif(count() = 0, (SELECT reason FROM no_taps), NULL) AS not_measured
      FROM chosen_taps

  - id: taps
    type: atomic
    name: Taps, slowest first
    condition: &has_taps tap_summary.data[0].taps > 0
    display: { level: key, hidden_columns: [finding, advice, elapsed_ms] }
    sql_fragments: *chosen
    sql: |
      SELECT tap_id, kind, response_ms, delivery_ms, handling_ms, drawing_ms, next_frame_ms, is_slow,
        part AS largest_part, slice, waited_for, frame_id, ts, elapsed_ms, finding, advice
      FROM (SELECT * FROM chosen_taps ORDER BY elapsed_ms DESC LIMIT 200)
      LEFT JOIN th_tap_parts ON group_id = tap_id AND rank = 1 AND is_explained
      ORDER BY elapsed_ms DESC, tap_id

  - id: input_channels
    type: atomic
    name: The dispatcher's view of all input events
    condition: tap_summary.data[0].has_dispatcher
    display: true
    sql: |
      INCLUDE PERFETTO MODULE android.input;
      SELECT process_name AS process, normalized_event_channel AS channel, count() AS events,
        percentile(total_latency_dur, 50) / 1e6 AS round_trip_p50_ms, max(total_latency_dur) / 1e6 AS round_trip_max_ms,
        max(dispatch_latency_dur) / 1e6 AS dispatch_max_ms, max(handling_latency_dur) / 1e6 AS handling_max_ms,
        max(end_to_end_latency_dur) / 1e6 AS on_screen_max_ms
      FROM android_input_events
      WHERE ('${package}' = '' OR th_is_app!(process_name, '${package}'))
        AND dispatch_ts >= ${start_ts|dispatch_ts} AND dispatch_ts <= ${end_ts|dispatch_ts}
      GROUP BY process, channel ORDER BY round_trip_max_ms DESC LIMIT 20

  - id: headline
    type: atomic
    name: The answer in words
    condition: *has_taps
    sql: |
      SELECT printf('%s: %d of %d taps took over %g ms.', package, slow_taps, taps, ${slow_ms})
        || iif(response_max_ms IS NULL, printf(' None led to a frame; the slowest handler took %.1f ms.', handling_max_ms),
             printf(' Median response %.1f ms, slowest %.1f ms.', response_p50_ms, response_max_ms))
        || iif(slow_taps > 0, coalesce(' Largest part of the slowest: ' || nullif('${taps.data[0].finding}', '') || '.', ''), '') AS text
      FROM ${tap_summary}

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    rules:
      - { id: no_taps, for_each: tap_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: taps_inferred
        for_each: tap_summary
        condition: item.is_inferred
        severity: info
        diagnosis: The trace does not say which events are presses and releases, so a short burst of events is taken for a tap.
        suggestions: ['Record the atrace category input, on a recent Android version.']
      - id: no_event_times
        for_each: tap_summary
        condition: item.taps > 0 && item.delivery_max_ms === null
        severity: info
        diagnosis: The events have no times of their own, so responses count from delivery and leave out any wait for a busy main thread.
        suggestions: ['Record the atrace category view with Perfetto, on Android 11 or later.']
      - id: taps_without_frame
        for_each: tap_summary
        condition: item.taps_without_frame > 0
        severity: info
        diagnosis: >-
          ${item.taps_without_frame} of the taps have no response time: no frame follows, or nothing shows that the app was busy until the next one.
        suggestions: ['If they should have changed the screen, record sched/sched_switch and the atrace categories view and gfx.']

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: slow_tap
        for_each: taps
        condition: item.is_slow
        lost_ms: item.elapsed_ms
        diagnosis: >-
          Tap ${item.tap_id} took ${item.elapsed_ms.toFixed(1)} ms${item.finding ? '. Largest part: ' + item.finding : ''}.
        suggestions:
          - ${item.advice}
          - when: item.delivery_ms > item.elapsed_ms / 2
            text: It waited ${item.delivery_ms.toFixed(1)} ms to be delivered, so the cause is earlier work and not the listener.
          - Run click_response_detail with tap_id ${item.tap_id}.

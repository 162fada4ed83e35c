name: click_response_detail
version: '1'
type: composite
category: input
meta:
  display_name: One tap in detail
  description: Where the time between one tap and its frame went, by default for the slowest tap.
  tags: [input, tap, click, detail]
triggers:
  keywords:
    en: [this tap, this click, slowest tap, slowest click, worst tap, tap detail, click detail]
    zh: [这次点击, 最慢的点击, 点击详情, 单次点击]
analyst: { part_of: click_response_analysis }
translations:
  zh: { late_delivery: 输入送达晚, large_part: 主要耗时 }
prerequisites:
  modules: [tracehound.taps]
inputs:
  - { use: main_app }
  - { name: tap_id, type: integer, description: 'The tap, as click_response_analysis numbers it.' }
  - { name: ts, type: timestamp, description: The tap nearest to this time. }
  - { use: choice, of: taps }
  - { name: slow_ms, type: number, default: 100, description: A longer response is slow. }

subject:
  package: ${tap.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: tap.response_ms, label: Response, unit: ms, from: tap.response_ms, missing: &unmeasured '${headline.data[0].text}' }
  - { key: tap.delivery_ms, label: Delivery, unit: ms, from: tap.delivery_ms, missing: [
      { when: item.tap_id, text: 'The event has no time of its own. Record the atrace category view with Perfetto, on Android 11 or later.' }, *unmeasured] }
  - { key: tap.handling_ms, label: Handling, unit: ms, from: tap.handling_ms, missing: *unmeasured }
  - { key: tap.drawing_ms, label: From the handler to the frame's end, unit: ms, from: tap.drawing_ms, missing: *unmeasured }

steps:
  - id: tap
    type: atomic
    name: The tap
    display: { layer: overview, level: key, hidden_columns: [utid, draw_utid, elapsed_ms] }
    sql_fragments: &chosen [fragments/chosen_taps.sql]
    sql: SELECT * FROM chosen_taps ORDER BY max(ts - ${ts}, ${ts} - end_ts, 0), elapsed_ms DESC, tap_id LIMIT 1

  - id: parts
    type: atomic
    name: Where the time went
    condition: &has_tap tap.data.length > 0
    display: { level: key, hidden_columns: [cause, is_explained, finding, advice],
      figure: { kind: breakdown, caption: "Along the tap's critical path, from the release to the answer. The parts sum to the whole." } }
    sql: |
      SELECT cause, part, dur_ms, share_pct, thread, slice, waited_for, is_explained, finding, advice
      FROM th_tap_parts WHERE group_id = ${tap.data[0].tap_id} ORDER BY rank

  - id: slices
    type: atomic
    name: Timeline
    condition: *has_tap
    display: { format: timeline, hidden_columns: [dur, slice_id], figure: { kind: timeline, caption: 'The longest slices, from the release to the answer.' } }
    sql: |
      SELECT * FROM th_slices_between!(
        (SELECT ${tap.data[0].utid} AS utid UNION SELECT ${tap.data[0].draw_utid}), ${tap.data[0].ts}, ${tap.data[0].end_ts})

  - id: busiest_threads
    type: atomic
    name: Who used the CPUs
    condition: *has_tap
    display: true
    sql: SELECT * FROM th_busiest_threads!(${tap.data[0].ts}, ${tap.data[0].end_ts})

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *chosen
    sql: |
      SELECT coalesce((
        SELECT printf('%s: tap %d ', package, tap_id)
          || iif(response_ms IS NULL, printf('was handled in %.1f ms, and no frame answers it.', elapsed_ms),
               printf('was drawn after %.1f ms, which is %s.', response_ms, iif(is_slow, 'slow', 'in time')))
          || coalesce(' Largest part: ' || (SELECT finding FROM th_tap_parts WHERE group_id = tap_id AND rank = 1 AND is_explained) || '.', '')
        FROM chosen_taps WHERE tap_id = ${tap.data[0].tap_id}
      ), (SELECT reason FROM no_taps)) AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: tap.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    spot_from: tap.data[0]
    name: What to change
    inputs: [tap]
    rules:
      - { id: no_taps, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: late_delivery
        for_each: tap
        condition: item.is_slow && item.delivery_ms > item.elapsed_ms / 2
        diagnosis: Tap ${item.tap_id} waited ${item.delivery_ms.toFixed(1)} ms before the app began to handle it.
        suggestions: ['Look at what the main thread was doing when the tap came, and not at the listener.']
      - id: large_part
        for_each: parts
        condition: tap.data[0].is_slow && item.is_explained && item.share_pct >= 20
        diagnosis: In tap ${tap.data[0].tap_id}, ${item.finding}.
        suggestions: ['${item.advice}']

name: jank_frame_detail
version: '1'
type: composite
category: rendering
meta:
  display_name: One frame in detail
  description: Where one frame's time went on the main thread, the render thread and the GPU, by default for the frame that was latest.
  tags: [jank, frame, detail]
triggers:
  keywords:
    en: [this frame, worst frame, slowest frame, longest frame, frame detail, frame id, single frame]
    zh: [这一帧, 这帧, 最慢的帧, 最卡的一帧, 单帧, 帧详情]
analyst: { part_of: scrolling_analysis }
translations:
  zh: { frame.dur_ms: 帧耗时, frame.overrun_ms: 超时时长, large_part: 主要耗时, started_late: 帧开始得晚, cpu_frequency: CPU频率低 }
prerequisites:
  modules: [tracehound.explain, tracehound.jank]
inputs:
  - { use: main_app }
  - { name: frame_id, type: integer, description: "The frame's vsync id or its buffer's number, as scrolling_analysis lists it." }
  - { name: ts, type: timestamp, description: 'The frame in progress at this time, or else the nearest.' }
  - { use: choice, of: frames that begin }

subject:
  package: ${frame.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: frame.dur_ms, label: Frame time, unit: ms, from: frame.dur_ms, missing: &unmeasured '${headline.data[0].text}' }
  - { key: frame.overrun_ms, label: Time past the deadline, unit: ms, from: frame.overrun_ms, missing: *unmeasured }

steps:
  - id: frame
    type: atomic
    name: The frame
    description: Its overrun and its parts count from when it was due to start.
    display: { layer: overview, level: key, hidden_columns: [frame_row, upid, utid, draw_utid, due_ts, dur, slice_id], figure: { kind: late_frames } }
    sql_fragments: &chosen [fragments/chosen_frames.sql, fragments/no_frames.sql]
    sql: |
      SELECT package, frame_id, dur / 1e6 AS dur_ms, budget / 1e6 AS budget_ms, (ts + dur - due_from - budget) / 1e6 AS overrun_ms,
        (ts - due_from) / 1e6 AS started_late_ms, is_janky, blame, reason_code, jank_type, budget_source, avg_freq_mhz, big_core_pct,
        ts, ts + dur AS end_ts, min(due_from, ts) AS due_ts, frame.id AS frame_row, upid, coalesce(ui_utid, main_utid, -1) AS utid, draw_utid,
        dur, frame_slice_id AS slice_id
      FROM (
        SELECT * FROM chosen_frames WHERE dur IS NOT NULL AND frame_id IS ${frame_id|frame_id}
        -- A dropped frame's duration means nothing, so it is the worst only when no other is janky.
        ORDER BY max(ts - ${ts}, ${ts} - ts - dur, 0), ts = ${ts} DESC, is_janky DESC, blame IS 'dropped', ts + dur - due_from - budget DESC, dur DESC, ts
        LIMIT 1
      ) AS frame
      JOIN th_processes USING (upid)
      CROSS JOIN chosen_app
      LEFT JOIN th_jank_reasons ON th_jank_reasons.frame_row = frame.id

  - id: parts
    type: atomic
    name: Where the time went
    condition: &has_frame frame.data.length > 0
    display: { level: key, hidden_columns: [cause, is_explained, finding, advice],
      figure: { kind: breakdown, caption: "Along the frame's critical path, from when it was due to start. The parts sum to the whole." } }
    sql: |
      WITH
        span AS (SELECT 1 AS id, utid, due_ts AS ts, end_ts, frame_row FROM ${frame} WHERE budget_source != 'own_pace'),
        segments AS (SELECT * FROM th_path_to_frame!(span) UNION ALL SELECT * FROM th_surface_segments WHERE frame_row = ${frame.data[0].frame_row})
      SELECT cause, part, dur_ms, share_pct, thread, slice, waited_for, is_explained, finding, advice FROM th_explain!(segments) ORDER BY rank

  - id: slices
    type: atomic
    name: Timeline
    condition: *has_frame
    display: { format: timeline, hidden_columns: [dur, slice_id], figure: { kind: timeline, caption: 'The longest slices, from when the frame was due to start until it ended.' } }
    sql: |
      SELECT * FROM th_slices_between!(
        (SELECT ${frame.data[0].utid} AS utid UNION SELECT ${frame.data[0].draw_utid} UNION SELECT utid FROM th_surface_segments WHERE frame_row = ${frame.data[0].frame_row}),
        ${frame.data[0].due_ts}, ${frame.data[0].end_ts})

  - id: busiest_threads
    type: atomic
    name: Who used the CPUs
    condition: *has_frame
    display: true
    sql: SELECT * FROM th_busiest_threads!(${frame.data[0].due_ts}, ${frame.data[0].end_ts})

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *chosen
    sql: |
      SELECT CASE
        WHEN ${frame.data.length|0} > 0 THEN
          printf('%s: %s took %.1f ms', '${frame.data[0].package}', coalesce('frame ' || ${frame.data[0].frame_id}, 'the frame'), ${frame.data[0].dur_ms})
          || iif(${frame.data[0].budget_ms} IS NULL, '', printf(' against %s budget of %.1f ms', iif('${frame.data[0].budget_source}' = 'frame_timeline', 'a', 'an estimated'), ${frame.data[0].budget_ms}))
          || iif(${frame.data[0].started_late_ms} >= 5, printf(' after starting %.1f ms late', ${frame.data[0].started_late_ms}), '')
          || CASE '${frame.data[0].blame}'
            WHEN 'app' THEN ', and the app missed its deadline.'
            WHEN 'compositor' THEN ', and FrameTimeline blames the compositor (${frame.data[0].jank_type}).'
            WHEN 'dropped' THEN ', and was dropped.'
            WHEN 'buffer_stuffing' THEN iif('${frame.data[0].jank_type}' GLOB '*Unknown*',
              ', and was delayed by buffer stuffing and by a fault that FrameTimeline could not explain.', ', and was only delayed by buffer stuffing.')
            WHEN 'unknown' THEN ', and FrameTimeline could not classify it.'
            ELSE ', and was on time.'
          END
          -- Most of a surface's frame is often idle or not recorded.
          || iif(${parts.data[0].is_explained|0} AND ('${frame.data[0].budget_source}' != 'own_pace' OR ${parts.data[0].share_pct} >= 20),
            ' Largest part: ${parts.data[0].finding}.', '')
        WHEN EXISTS (SELECT 1 FROM measured_processes) THEN
          'No finished frame of ' || (SELECT package FROM chosen_app) || ' matches the request. scrolling_analysis lists its frames.'
        ELSE (SELECT reason FROM no_frames)
      END AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: frame.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    spot_from: frame.data[0]
    name: What to change
    inputs: [frame]
    rules:
      - { id: no_frame, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: large_part
        for_each: parts
        condition: frame.data[0].blame === 'app' && item.is_explained && item.share_pct >= 20
        diagnosis: In the late frame, ${item.finding}.
        suggestions: ['${item.advice}']
      - id: started_late
        for_each: frame
        condition: item.blame === 'app' && item.started_late_ms > item.budget_ms / 2
        diagnosis: The frame began ${item.started_late_ms.toFixed(1)} ms after it was due.
        suggestions: ['Shorten what the main thread runs before the frame: the timeline shows it first.']
      - id: cpu_frequency
        for_each: frame
        condition: item.reason_code === 'cpu_frequency'
        diagnosis: The CPU ran at ${item.avg_freq_mhz.toFixed(0)} MHz. At its top frequency the frame would have been in time.
        suggestions: ['Check for battery saver and heat. When benchmarking, lock the clocks.']
      - id: compositor
        for_each: frame
        condition: item.reason_code === 'composition' || item.blame === 'dropped'
        severity: info
        diagnosis: FrameTimeline does not blame the app for this frame (${item.jank_type}).
        suggestions: [Run surfaceflinger_analysis.]
      - id: unexplained
        for_each: frame
        condition: item.blame === 'app' && !parts.data.some(part => part.is_explained && part.share_pct >= 20)
        severity: info
        diagnosis: No recorded cause accounts for a fifth of this frame.
        suggestions: ['Record the atrace categories gfx and view, and the ftrace events sched/sched_switch and sched/sched_waking.']

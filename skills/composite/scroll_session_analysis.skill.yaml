name: scroll_session_analysis
version: '1'
type: composite
category: rendering
meta:
  display_name: Scroll sessions
  description: The smoothness of each scroll or animation as a whole, with the finger down and in the fling, and of the system's tracked interactions (CUJs).
  tags: [scrolling, gesture, fling, cuj]
triggers:
  keywords:
    en: [scroll session, scroll sessions, each scroll, which scroll, gesture, fling, swipe, cuj, critical user journey, hitch]
    zh: [滑动会话, 滑动区间, 每次滑动, 哪次滑动, 手势, 惯性滑动, 跟手]
analyst: { closer_look: jank_frame_detail }
translations:
  zh: { scroll_session.count: 滑动与动画次数, scroll_session.janky_count: 其中卡顿的次数, janky_session: 滑动卡顿, janky_phase: 卡顿集中的阶段,
    janky_cuj: 交互卡顿 }
prerequisites:
  modules: [tracehound.explain, tracehound.gestures, tracehound.jank]
inputs:
  - { use: target_app, or: else the app that is in front and draws; and the CUJs of every process }
  - { use: events, of: frames and CUJs that begin }
  - { name: min_frames, type: integer, default: 5, description: A shorter run of frames is no session. }

subject:
  package: ${session_summary.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: scroll_session.count, label: Sessions, unit: count, direction: neutral, from: session_summary.sessions, missing: &unmeasured '${item.not_measured}' }
  - { key: scroll_session.janky_count, label: Janky sessions, unit: count, from: session_summary.janky_sessions, missing: *unmeasured }
  - { key: scroll_session.hitch_ms_per_s, label: Time with a frame overdue in each second of motion, unit: ms, from: session_summary.hitch_ms_per_s, missing: *unmeasured }
  - { key: scroll_session.longest_jank_streak, label: Most frames that the app missed in a row, unit: count, from: session_summary.longest_streak, missing: *unmeasured }

steps:
  - id: session_summary
    type: atomic
    name: Sessions
    description: A session is a run of frames with no pause over 100 ms. It is janky from two janky frames and 5%, or 100 ms with a frame overdue.
    display: { layer: overview, level: key, hidden_columns: [not_measured, has_cujs, is_own_surface] }
    sql_fragments: [fragments/chosen_frames.sql, fragments/no_frames.sql, fragments/scroll_sessions.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, nullif(count(), 0) AS sessions, sum(is_janky) AS janky_sessions,
        sum(frames) AS frames, sum(janky) AS janky_frames, sum(app_janky) AS app_jank_frames,
        1e3 * sum(hitch_dur) / sum(end_ts - due_ts) AS hitch_ms_per_s, max(streak) AS longest_streak,
        (SELECT max(budget_source != 'frame_timeline') FROM chosen_frames) AS is_budget_estimated,
        (SELECT max(surface_id IS NOT NULL) FROM chosen_frames) AS is_own_surface,
        (SELECT sum(is_unexplained) FROM chosen_frames WHERE session_id IN (SELECT session_id FROM sessions)) AS unexplained_frames,
        EXISTS (SELECT 1 FROM slice WHERE name GLOB 'J<*>') AS has_cujs,
        CASE
          WHEN count() > 0 THEN NULL
          WHEN EXISTS (SELECT 1 FROM frame_runs) THEN
            (SELECT package FROM chosen_app) || ' never draws ${min_frames} frames in a row. Record while it scrolls or animates.'
          ELSE (SELECT reason FROM no_frames)
        END AS not_measured
      FROM sessions

  - id: sessions
    type: atomic
    name: Sessions, worst first
    condition: &has_sessions session_summary.data[0].sessions > 0
    display: { layer: session, level: key, hidden_columns: [advice] }
    sql_fragments: &chosen [fragments/chosen_frames.sql, fragments/scroll_sessions.sql]
    sql: |
      WITH causes AS MATERIALIZED (
        SELECT session_id, cause, max(late) FROM (
          SELECT session_id, cause, sum(cause_dur) AS late FROM chosen_frames CROSS JOIN th_jank_reasons ON frame_row = id
          WHERE cause IS NOT NULL GROUP BY session_id, cause
        ) GROUP BY session_id
      )
      SELECT session_id, iif(finger_up_ts IS NULL, iif(EXISTS (SELECT 1 FROM th_gestures), 'animation', NULL), 'scroll') AS kind,
        (end_ts - ts) / 1e6 AS dur_ms, frames, fps, janky AS janky_frames, app_janky AS app_jank_frames, 100.0 * janky / frames AS jank_rate,
        hitch_dur / 1e6 AS hitch_ms, streak AS longest_streak, longest_dur / 1e6 AS longest_frame_ms, is_janky, label AS main_cause,
        ts AS start_ts, end_ts, advice
      FROM sessions LEFT JOIN causes USING (session_id) LEFT JOIN th_advice USING (cause)
      ORDER BY is_janky DESC, hitch_dur DESC, session_id LIMIT 200

  - id: phases
    type: atomic
    name: With the finger down, and in the fling
    condition: *has_sessions
    display: true
    sql_fragments: *chosen
    sql: |
      SELECT iif(frame.ts <= finger_up_ts, 'drag', 'fling') AS phase, count() AS frames, sum(frame.is_janky) AS janky_frames,
        100.0 * sum(frame.is_janky) / count() AS jank_rate, percentile(dur, 95) / 1e6 AS p95_frame_ms
      FROM chosen_frames AS frame JOIN sessions USING (session_id)
      WHERE finger_up_ts IS NOT NULL GROUP BY phase

  - id: cujs
    type: atomic
    name: Interactions that the system tracks (CUJs)
    description: The counts are the platform's own where it wrote them, and otherwise those of the process's frames meanwhile.
    condition: session_summary.data[0].has_cujs
    display: { level: key }
    sql: |
      INCLUDE PERFETTO MODULE android.cujs.cuj_frame_counters;
      WITH
        cujs AS MATERIALIZED (
          -- The counters follow the CUJ's end, or on older versions come just before it.
          SELECT *, max(ts, ts_end - 4000000) AS from_ts, lead(ts_end) OVER (PARTITION BY cuj_name ORDER BY ts_end) AS until_ts FROM android_jank_cuj
        ),
        counted AS MATERIALIZED (
          SELECT *,
            _android_jank_cuj_counter_value(cuj_name, 'totalFrames', from_ts, until_ts) AS total,
            _android_jank_cuj_counter_value(cuj_name, 'missedFrames', from_ts, until_ts) AS missed,
            _android_jank_cuj_counter_value(cuj_name, 'missedAppFrames', from_ts, until_ts) AS by_app,
            _android_jank_cuj_counter_value(cuj_name, 'missedSfFrames', from_ts, until_ts) AS by_compositor
          FROM cujs
          WHERE ('${package}' = '' OR th_is_app!(process_name, '${package}')) AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        )
      SELECT cuj_name AS cuj, process_name AS process, cuj.dur / 1e6 AS dur_ms, coalesce(total, nullif(count(frame.id), 0)) AS frames,
        coalesce(missed, sum(is_janky)) AS missed_frames,
        coalesce(by_app, sum(is_janky AND blame = 'app')) AS app_missed_frames,
        coalesce(by_compositor, sum(is_janky AND blame = 'compositor')) AS compositor_missed_frames,
        iif(total IS NULL, 'frames', 'platform') AS counted_by, cuj.ts AS start_ts, ts_end AS end_ts
      FROM counted AS cuj LEFT JOIN th_frames AS frame ON frame.upid = cuj.upid AND frame.ts BETWEEN cuj.ts AND ts_end
      GROUP BY cuj_id ORDER BY missed_frames DESC, cuj.ts LIMIT 100

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured,
          printf('%s: %d of %d scrolls and animations were janky. Over all of them, %d of %d frames were janky, and a frame was overdue for %.1f ms in each second of motion.',
            package, janky_sessions, sessions, janky_frames, frames, hitch_ms_per_s)
          || iif(janky_sessions > 0, printf(' The worst is session %d, with %d janky frames.', ${sessions.data[0].session_id}, ${sessions.data[0].janky_frames}), '')
          || iif(unexplained_frames >= 0.1 * frames, printf(' Another %d frames had a fault that FrameTimeline could not explain.', unexplained_frames), ''))
        || iif(${cujs.data[0].missed_frames|0} > 0,
             ' Of ${cujs.data.length} CUJs, ${cujs.data[0].cuj} missed most: ${cujs.data[0].missed_frames} of ${cujs.data[0].frames} frames.', '') AS text
      FROM ${session_summary}

  - id: findings
    type: diagnostic
    name: What to change
    inputs: [phases]
    rules:
      - { id: no_sessions, for_each: session_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: no_frame_timeline
        for_each: session_summary
        condition: item.sessions > 0 && item.is_budget_estimated && !item.is_own_surface
        severity: info
        diagnosis: Without FrameTimeline, deadlines are estimates, and frames that the compositor missed are not seen.
        suggestions: ['Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.']
      - id: janky_session
        for_each: sessions
        condition: item.is_janky
        diagnosis: >-
          Session ${item.session_id} had ${item.janky_frames} janky frames of ${item.frames}, ${item.hitch_ms.toFixed(1)} ms with a frame
          overdue${item.longest_streak >= 3 ? ', and ' + item.longest_streak + ' in a row' : ''}.${item.main_cause ? ' Main cause: ' + item.main_cause + '.' : ''}
        suggestions:
          - ${item.advice}
          - >-
            Run ${item.app_jank_frames > 0 ? 'jank_frame_detail' : 'surfaceflinger_analysis'} with start_ts ${item.start_ts} and end_ts ${item.end_ts}.
      - id: janky_phase
        for_each: phases
        condition: item.janky_frames >= 3 && item.jank_rate > 5 && phases.data.some(other => other.frames >= 10 && other.jank_rate < item.jank_rate / 3)
        diagnosis: >-
          The jank comes ${item.phase === 'drag' ? 'while the finger is down' : 'in the fling'}, where ${item.janky_frames} of ${item.frames} frames are janky.
        suggestions:
          - - { when: item.phase === 'drag', text: 'Keep touch and scroll listeners short, and look at what starts when a drag begins.' }
            - 'A fling brings in many items a frame: make them cheaper to bind, prefetch them, and hold back image loading until it settles.'
      - id: janky_cuj
        for_each: cujs
        condition: item.missed_frames >= 2 && item.missed_frames > 0.05 * item.frames
        diagnosis: >-
          ${item.cuj} in ${item.process} missed ${item.missed_frames} of ${item.frames} frames: ${item.app_missed_frames} by the app and
          ${item.compositor_missed_frames} by the compositor.
        suggestions: ['Run scrolling_analysis with package ${item.process}, start_ts ${item.start_ts} and end_ts ${item.end_ts}.']

name: frame_statistics
version: '1'
type: composite
category: tools
meta:
  display_name: Frame statistics
  description: The distribution of an app's frame times and its janky frames, counted as scrolling_analysis counts them.
prerequisites:
  modules: [tracehound.frames]
inputs:
  - { use: main_app }
  - { use: events, of: frames that begin }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: totals
    text: '${row.package}: ${row.janky_frames} of ${row.frames} frames janky'
    plus:
      - { when: row.is_budget_estimated, text: ', against an estimated budget' }
      - '.'
      - { when: row.unexplained_frames >= 0.1 * row.frames, text: ' Another ${row.unexplained_frames} had a fault that FrameTimeline could not explain.' }

steps:
  - id: totals
    type: atomic
    name: Frames
    description: A dropped frame counts as janky, but has no duration.
    display: true
    sql_fragments: &chosen [fragments/chosen_frames.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, count() AS frames, sum(is_janky) AS janky_frames,
        (SELECT 1e9 * sum(intervals) / sum(span) FROM (SELECT count() - 1 AS intervals, max(beat_ts) - min(beat_ts) AS span FROM chosen_frames GROUP BY session_id)) AS fps,
        avg(ms) AS mean_ms, percentile(ms, 50) AS p50_ms, percentile(ms, 90) AS p90_ms, percentile(ms, 95) AS p95_ms, percentile(ms, 99) AS p99_ms, max(ms) AS max_ms,
        max(budget_source != 'frame_timeline') AS is_budget_estimated, sum(is_unexplained) AS unexplained_frames
      FROM (SELECT *, iif(blame IS 'dropped', NULL, dur / 1e6) AS ms FROM chosen_frames)

  - id: janky_frames
    type: atomic
    name: The 200 longest janky frames
    display: { hidden_columns: [dur, slice_id] }
    sql_fragments: *chosen
    sql: |
      SELECT ts, iif(blame = 'dropped', NULL, dur / 1e6) AS dur_ms, blame,
        iif(blame = 'dropped', NULL, max(0, (ts + dur - due_from - 1) / CAST(budget AS INTEGER))) AS vsyncs_missed,
        frame_id, dur, frame_slice_id AS slice_id
      FROM chosen_frames WHERE is_janky ORDER BY dur_ms DESC, ts LIMIT 200

  - id: histogram
    type: atomic
    name: Frames by duration
    description: In steps of 4 ms. The last bucket holds all from 100 ms.
    display: true
    sql_fragments: *chosen
    sql: |
      SELECT 4 * bucket AS from_ms, iif(bucket < 25, 4 * bucket + 4, max(dur) / 1e6) AS to_ms, count() AS frames
      FROM (SELECT dur, min(CAST(dur / 4e6 AS INTEGER), 25) AS bucket FROM chosen_frames WHERE dur IS NOT NULL AND blame IS NOT 'dropped')
      GROUP BY bucket ORDER BY bucket

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: totals.data[0].frames === 0
    sql: |
      SELECT 'No frames of the app can be measured in this window. Record the data source android.surfaceflinger.frametimeline and the atrace categories gfx and view.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_frames, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

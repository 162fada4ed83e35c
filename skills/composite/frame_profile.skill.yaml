name: frame_profile
version: '1'
type: composite
meta:
  display_name: Frame profile
  description: The critical path of an app's middling and slowest frames by call stack, thread and state. Gates compare these to find causes.
  tags: [frames, critical path]
prerequisites:
  modules: [tracehound.frame_stacks, tracehound.conditions]
inputs:
  - { use: package, description: 'The app. Without it, as in scrolling_analysis.' }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: stacks
    text: >-
      The critical path of the frames has ${stacks.data.length} part${stacks.data.length === 1 ? '' : 's'}. The largest is on the thread ${row.thread}.

steps:
  - id: stacks
    type: atomic
    name: Time per frame by call stack
    description: The average over the middle half of the frames, over those from P90, P95 and P99 on, and over all. The span is the slice's longest instance.
    display: { hidden_columns: [paced_p50_ms, paced_p90_ms, paced_p99_ms] }
    sql_fragments: [fragments/chosen_frames.sql]
    sql: |
      WITH frames AS MATERIALIZED (
        SELECT sum(band = 50) AS n50, sum(band >= 90) AS n90, sum(band >= 95) AS n95, sum(band = 99) AS n99, count() AS n,
          max(budget_source = 'own_pace') AS is_paced
        FROM th_ranked_frames WHERE upid IN measured_processes
      ),
      stacks AS (
        SELECT stack, thread, state, blocked_on,
          total((band = 50) * dur) / n50 / 1e6 AS p50_ms, total((band >= 90) * dur) / n90 / 1e6 AS p90_ms,
          total((band >= 95) * dur) / n95 / 1e6 AS p95_ms, total((band = 99) * dur) / n99 / 1e6 AS p99_ms, total(dur) / n / 1e6 AS all_ms,
          after_slice, before_slice, span_ts, max(span_dur) AS span_dur
        FROM th_all_frame_stacks CROSS JOIN frames
        WHERE upid IN measured_processes
        GROUP BY stack, thread, state, blocked_on, after_slice, before_slice
        ORDER BY total(dur) DESC, stack LIMIT 5000
      )
      -- The frames of an app's views explain nothing about a surface beside them.
      SELECT stacks.*, is_paced * p50_ms AS paced_p50_ms, is_paced * p90_ms AS paced_p90_ms, is_paced * p99_ms AS paced_p99_ms
      FROM stacks CROSS JOIN frames

  - id: jit
    type: atomic
    name: Methods that the JIT compiled
    description: In the app, over the whole trace.
    display: true
    sql_fragments: [fragments/chosen_frames.sql]
    sql: |
      SELECT coalesce(sum(methods), 0) AS methods, total(dur) / 1e6 AS dur_ms FROM th_jit_work
      WHERE upid IN measured_processes

  - id: system
    type: atomic
    name: The system's commonest slices
    description: They tell how fast the device was.
    display: true
    sql: SELECT process, name, times, typical_dur / 1e6 AS typical_ms FROM th_system_pace ORDER BY times DESC, process, name LIMIT 100

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: stacks.data.length === 0
    sql: |
      SELECT 'The trace holds no measurable frames of the app. Record android.surfaceflinger.frametimeline and the atrace categories gfx and view.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: stacks_empty, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

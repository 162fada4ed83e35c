name: launch_profile
version: '1'
type: composite
meta:
  display_name: Launch profile
  description: The critical path of an app's first launch by call stack, thread and state. Gates compare these to find causes.
  tags: [startup, critical path]
prerequisites:
  modules: [tracehound.launch_stacks, tracehound.conditions]
inputs:
  - { use: package, description: 'The app. Without it, as in startup_analysis.' }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: stacks
    text: >-
      The critical path of the launch has ${stacks.data.length} part${stacks.data.length === 1 ? '' : 's'}. The largest is on the thread ${row.thread}.

steps:
  - id: stacks
    type: atomic
    name: Time by call stack
    description: Each time column sums to that measure of the launch. The span is the slice's longest instance.
    display: true
    sql_fragments: [fragments/chosen_launches.sql]
    sql: |
      SELECT stack, thread, state, blocked_on,
        total(in_ttid * dur) / 1e6 AS ttid_ms, total(in_ttfd * dur) / 1e6 AS ttfd_ms, total(in_launch * dur) / 1e6 AS dur_ms,
        after_slice, before_slice, span_ts, max(span_dur) AS span_dur
      FROM th_launch_stacks
      WHERE launch_id = (SELECT min(launch_id) FROM chosen_launches)
      GROUP BY stack, thread, state, blocked_on, after_slice, before_slice
      ORDER BY total(dur) DESC, stack LIMIT 5000

  - id: jit
    type: atomic
    name: Methods that the JIT compiled
    description: In the app, over the whole trace.
    display: true
    sql_fragments: [fragments/chosen_launches.sql]
    sql: |
      SELECT coalesce(sum(methods), 0) AS methods, total(dur) / 1e6 AS dur_ms FROM th_jit_work
      WHERE upid IN (SELECT upid FROM thread WHERE utid IN (SELECT main_utid FROM chosen_launches))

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
      SELECT 'The trace holds no finished launch of the app. Record the atrace categories am, wm, view and gfx.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: stacks_empty, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

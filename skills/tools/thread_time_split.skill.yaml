name: thread_time_split
version: '1'
type: composite
category: tools
meta:
  display_name: A thread's time in four parts
  description: A thread's time in binder calls, lock contention, disk IO and computation, with the slices that took most of each.
prerequisites:
  modules: [tracehound.apps, tracehound.attribution]
inputs:
  - { use: thread }
  - { use: window }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: parts
    when: row.category === 'computation' && !focus.data[0].has_states
    text: >-
      The ${focus.data[0].thread} thread of ${focus.data[0].process} spent most in slices that are no known wait: ${row.category_ms.toFixed(1)} ms.
      Without thread states, the trace does not show how much of that it ran.
  - from: parts
    text: 'The ${focus.data[0].thread} thread of ${focus.data[0].process} spent most on ${row.category}: ${row.category_ms.toFixed(1)} ms.'

steps:
  - id: focus
    type: atomic
    name: The thread
    display: true
    sql_fragments: &focus [fragments/focus_thread.sql]
    sql: |
      SELECT utid, tid, thread, process, max(end_ts - ts, 0) / 1e6 AS window_ms,
        EXISTS (SELECT 1 FROM thread_state WHERE utid = focus_thread.utid) AS has_states, ts AS start_ts
      FROM focus_thread

  - id: parts
    type: atomic
    name: Each part, and its ten largest slices
    description: Time goes to the innermost slice. Without thread states, a slice that is no known wait counts as computation.
    display: true
    sql_fragments: *focus
    sql: |
      WITH
        by_slice AS (
          SELECT
            CASE
              WHEN cause IN ('binder', 'lock', 'io') THEN cause
              WHEN state = 'running' OR (state IS NULL AND slice_id IS NOT NULL AND cause NOT IN ('gpu_fence', 'render_wait')) THEN 'computation'
            END AS category,
            slice_id, min(ts) AS ts, sum(dur) AS dur, iif(slice_id IS NULL, count(), 1) AS count
          FROM th_attribute!(focus_window) WHERE category IS NOT NULL GROUP BY category, slice_id
        ),
        ranked AS (
          SELECT *, sum(dur) OVER whole AS category_dur, sum(count) OVER whole AS category_count,
            row_number() OVER (PARTITION BY category ORDER BY dur DESC, ts) AS rank
          FROM by_slice WINDOW whole AS (PARTITION BY category)
        )
      SELECT ranked.category, category_dur / 1e6 AS category_ms, category_count, coalesce(name, '(no slice)') AS slice, ranked.dur / 1e6 AS dur_ms, ranked.ts
      FROM ranked LEFT JOIN slice ON slice.id = ranked.slice_id
      WHERE rank <= 10 ORDER BY category_dur DESC, ranked.category, rank

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: parts.data.length === 0
    sql: |
      SELECT 'The thread has neither slices nor running time in this window. Record the ftrace events sched/sched_switch and sched/sched_blocked_reason, and the atrace categories binder_driver and dalvik with the app in atrace_apps.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

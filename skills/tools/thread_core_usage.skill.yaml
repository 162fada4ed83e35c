name: thread_core_usage
version: '1'
type: composite
category: tools
meta:
  display_name: A thread's cores and clocks
  description: A thread's running time on each core, little or big, and at each frequency.
prerequisites:
  modules: [tracehound.apps, tracehound.cpu]
inputs:
  - { use: thread }
  - { use: window }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: cores
    text: 'The ${focus.data[0].thread} thread of ${focus.data[0].process} ran longest on CPU ${row.cpu}: ${row.total_ms.toFixed(1)} ms.'

steps:
  - id: focus
    type: atomic
    name: The thread
    display: true
    sql_fragments: [fragments/focus_thread.sql]
    sql: SELECT utid, tid, thread, process FROM focus_thread

  - id: cores
    type: atomic
    name: Cores
    description: The cores with the lowest capacity, or else the lowest top frequency, are little. If all are alike, none is either.
    display: true
    sql_fragments: &running [fragments/focus_thread.sql, fragments/focus_running.sql]
    sql: |
      WITH
        strengths AS MATERIALIZED (
          SELECT cpu, capacity AS strength FROM cpu WHERE capacity IS NOT NULL
          UNION ALL
          SELECT cpu, max(max_khz) FROM th_cpu_frequency WHERE NOT EXISTS (SELECT 1 FROM cpu WHERE capacity IS NOT NULL) GROUP BY cpu
        ),
        spread AS (SELECT min(strength) AS weakest, max(strength) AS strongest FROM strengths)
      SELECT cpu, CASE WHEN strength > weakest THEN 'big' WHEN strength < strongest THEN 'little' ELSE 'unknown' END AS core_type, slices, dur / 1e6 AS total_ms
      FROM (SELECT cpu, count() AS slices, sum(dur) AS dur FROM focus_running GROUP BY cpu)
      LEFT JOIN strengths USING (cpu), spread
      ORDER BY dur DESC, cpu

  - id: frequencies
    type: atomic
    name: Frequencies
    display: true
    sql_fragments: *running
    sql: |
      SELECT khz / 1e3 AS freq_mhz, sum(cut.dur) / 1e6 AS total_ms
      FROM _interval_intersect!((focus_running, th_cpu_frequency), (cpu)) AS cut CROSS JOIN th_cpu_frequency ON th_cpu_frequency.id = id_1
      GROUP BY khz ORDER BY khz LIMIT 1000

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: cores.data.length === 0
    sql: |
      SELECT 'The trace does not show the thread running in this window. Record the ftrace events sched/sched_switch and power/cpu_frequency.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

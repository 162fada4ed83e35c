name: sample_stacks
version: '1'
type: composite
category: tools
meta:
  display_name: Sampled stacks
  description: The distinct call stacks of CPU samples, from which flame graphs are drawn.
prerequisites:
  modules: [tracehound.samples]
inputs:
  - { use: package }
  - { name: thread_name, type: string, description: Only threads whose name holds this text. }
  - { use: events, of: samples }
  - { use: sample_source }
  - { name: max_stacks, type: integer, default: 20000, description: 'How many stacks to list, most sampled first.' }

summary: >-
  ${gap?.data[0].not_measured
  ?? stacks.data.length + ' distinct stacks.'}

steps:
  - id: sources
    type: atomic
    name: Tables that hold samples
    display: true
    sql: |
      SELECT source, count() AS samples, count(frame_id) AS with_stack, count(ts) AS with_time, count(utid) AS with_thread
      FROM th_samples GROUP BY source ORDER BY with_stack DESC

  - id: stacks
    type: atomic
    name: Stacks
    description: Each is a JSON list of function ids, innermost first.
    display: { level: debug }
    sql_fragments: &chosen [fragments/chosen_samples.sql]
    sql: |
      WITH listed AS MATERIALIZED (SELECT * FROM chosen_stacks ORDER BY samples DESC, frame_id LIMIT min(max(${max_stacks}, 0), 50000))
      SELECT function_ids, sum(samples) AS samples
      FROM (SELECT json_group_array(function_id ORDER BY height) AS function_ids, samples FROM th_unwind!(listed) GROUP BY stack_id)
      GROUP BY function_ids ORDER BY 2 DESC, 1

  - id: functions
    type: atomic
    name: Functions
    condition: stacks.data.length > 0
    display: { level: debug }
    sql_fragments: *chosen
    sql: |
      WITH listed AS MATERIALIZED (SELECT * FROM chosen_stacks ORDER BY samples DESC, frame_id LIMIT min(max(${max_stacks}, 0), 50000))
      SELECT id, name, mapping, category, label AS kind
      FROM (SELECT DISTINCT function_id FROM th_unwind!(listed)) CROSS JOIN th_functions ON id = function_id
      CROSS JOIN th_code_categories USING (category)

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: sources.data.every(source => source.with_stack === 0)
    sql: |
      SELECT 'The trace holds no CPU samples with call stacks. Record the data source linux.perf with callstack_sampling, or run simpleperf record -g, on a profileable app.' AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_samples, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }

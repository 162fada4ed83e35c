name: sample_stacks
version: '1'
type: composite
category: tools
meta:
  display_name: Sampled stacks
  description: The distinct call stacks of CPU samples or of a method trace, from which flame graphs are drawn.
prerequisites:
  modules: [tracehound.samples]
inputs:
  - { use: package }
  - { name: thread_name, type: string, description: Only threads whose name holds this text. }
  - { use: events, of: samples }
  - name: sample_source
    type: string
    enum: [perf_sample, cpu_profile_stack_sample, instruments_sample, method_trace]
    description: Without it the table with most stacks, or else the method trace, of which a microsecond counts as a sample.
  - { name: by_thread, type: boolean, default: false, description: Whether each stack ends in a frame for its thread. }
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
      SELECT * FROM (
        SELECT source, count() AS samples, count(frame_id) AS with_stack, count(ts) AS with_time, count(utid) AS with_thread
        FROM th_samples GROUP BY source ORDER BY with_stack DESC
      )
      UNION ALL SELECT 'method_trace', calls, calls, calls, calls FROM (SELECT count() AS calls FROM th_method_calls) WHERE calls > 0

  - id: stacks
    type: atomic
    name: Stacks
    description: Each is a JSON list of function ids, innermost first. A thread's id is negative.
    display: { level: debug }
    sql_fragments: &chosen [fragments/chosen_samples.sql, fragments/chosen_calls.sql, fragments/listed_stacks.sql]
    sql: |
      SELECT iif(utid IS NULL, function_ids, json_insert(function_ids, '$[#]', -1 - utid)) AS function_ids, sum(samples) AS samples
      FROM (SELECT stack_id, json_group_array(function_id ORDER BY height) AS function_ids FROM th_unwind!(listed_frames) GROUP BY stack_id)
      JOIN listed ON frame_id = stack_id
      GROUP BY 1 ORDER BY 2 DESC, 1

  - id: functions
    type: atomic
    name: Functions
    condition: stacks.data.length > 0
    display: { level: debug }
    sql_fragments: *chosen
    sql: |
      SELECT id, name, mapping, category, label AS kind
      FROM (SELECT DISTINCT function_id FROM th_unwind!(listed_frames)) CROSS JOIN th_functions ON id = function_id
      CROSS JOIN th_code_categories USING (category)
      UNION ALL
      SELECT -1 - utid, printf('%s (%d)', coalesce(nullif(thread.name, ''), 'Thread'), tid), process.name, 'unknown', 'Thread'
      FROM (SELECT DISTINCT utid FROM listed) CROSS JOIN thread USING (utid) LEFT JOIN th_processes AS process USING (upid)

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

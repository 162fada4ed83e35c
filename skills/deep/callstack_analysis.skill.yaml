name: callstack_analysis
version: '1'
type: deep
category: cpu
auto_run: { when: [cpu_samples], order: 20 }
meta:
  display_name: Call stack analysis
  description: The functions that CPU samples fall in, by their own time and with what they call, and by thread and kind of code.
  tags: [cpu, samples, profile, simpleperf]
triggers:
  keywords:
    en: [callstack, call stack, hot function, hottest function, hotspot, flame graph, flamegraph, cpu samples, simpleperf, function, method, hot method, hot path, hottest, profiler, which code, which functions, which methods, stack trace]
    zh: [调用栈, 热点函数, 火焰图, 采样, 函数, 热点, 堆栈, 哪些方法, 哪个方法, 哪个函数, 哪些函数]
analyst: { instead: method_trace_analysis, survey: { cpu_samples: 1 } }
translations:
  zh: { callstack.sample_count: 采样数, callstack.top_function_pct: 最热函数占比, hot_function: 热点函数, interpreted_code: 解释执行,
    garbage_collection: 垃圾回收 }
prerequisites:
  modules: [tracehound.samples]
inputs:
  - { use: package, description: Only this app's processes. Without it every process counts. }
  - { name: thread_name, type: string, description: 'Only threads whose name holds this text. `main` also finds main threads.' }
  - { use: events, of: samples }
  - { use: sample_source }

subject:
  package: ${package}
  event: ${profile.data[0].event}
summary:
  - { from: profile, when: row.not_measured, text: '${row.not_measured}' }
  - from: threads
    when: profile.data[0].event?.includes('sched')
    text: ${profile.data[0].samples} samples of ${profile.data[0].event}, which do not show hot code. ${row.share_pct.toFixed(1)}% are on the thread ${row.thread} of ${row.process}.
  - from: hot_functions
    text: ${profile.data[0].samples} samples. ${row.self_pct.toFixed(1)}% are in ${row.name}
    plus: [{ from: threads, text: ', and ${row.share_pct.toFixed(1)}% on the thread ${row.thread} of ${row.process}.' }]
metrics:
  - { key: callstack.sample_count, label: Samples, unit: count, direction: neutral, from: profile.samples, missing: &why '${item.not_measured}' }
  - { key: callstack.top_function_pct, label: Share of the hottest function, unit: '%', from: hot_functions.self_pct }
  - { key: callstack.kernel_pct, label: Samples in the kernel, unit: '%', direction: neutral, from: profile.kernel_pct, missing: *why }
  - { key: callstack.unsymbolized_pct, label: Samples with no symbol, unit: '%', direction: neutral, from: profile.unsymbolized_pct, missing: *why }

steps:
  - id: profile
    type: atomic
    name: Samples
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &chosen [fragments/chosen_samples.sql]
    sql: |
      WITH
        totals AS (
          SELECT sum(samples) AS samples,
            100.0 * sum(samples * (category = 'kernel')) / sum(samples) AS kernel_pct,
            100.0 * sum(samples * NOT has_symbol) / sum(samples) AS unsymbolized_pct,
            100.0 * sum(samples * (category = 'art-runtime' AND name GLOB '*art::gc::collector*')) / sum(samples) AS gc_pct,
            100.0 * sum(samples * (category = 'art-runtime' AND name LIKE '%nterp%')) / sum(samples) AS interpreter_pct
          FROM chosen_stacks
          CROSS JOIN _th_stack_frames AS frame ON frame.id = frame_id
          CROSS JOIN th_functions ON th_functions.id = function_id
        ),
        events AS (SELECT group_concat(DISTINCT name) AS event FROM perf_counter_track WHERE is_timebase)
      SELECT source, iif(source = 'perf_sample', event, NULL) AS event, totals.*,
        with_stack AS samples_in_trace, sample_source.samples - with_stack AS samples_without_stack,
        CASE
          WHEN totals.samples > 0 THEN NULL
          WHEN with_stack > 0 THEN printf('None of the trace''s %d samples passes the filters.', with_stack)
          WHEN '${sample_source}' != '' THEN 'The trace holds no call stacks in ${sample_source}.'
          ELSE 'The trace holds no CPU samples with call stacks. Record the data source linux.perf with callstack_sampling, or run simpleperf record -g, on a profileable app.'
        END AS not_measured
      FROM totals, events LEFT JOIN sample_source

  # Walking the stacks is most of this Skill's cost, so one step does it for both rankings.
  - id: functions
    type: atomic
    name: Functions
    description: The first 30 by their own samples and by their total, which counts a sample once however often the function recurs.
    condition: &has_samples profile.data[0].samples > 0
    display: { level: debug }
    sql_fragments: *chosen
    sql: |
      WITH
        totals AS MATERIALIZED (
          SELECT function_id, sum(samples * is_innermost) AS self_samples, sum(samples) AS total_samples
          FROM (SELECT function_id, samples, min(height) = 0 AS is_innermost FROM th_unwind!(chosen_stacks) GROUP BY function_id, stack_id)
          GROUP BY function_id
        ),
        leading AS (
          SELECT * FROM (SELECT * FROM totals WHERE self_samples > 0 ORDER BY self_samples DESC, function_id LIMIT 30)
          UNION
          SELECT * FROM (SELECT * FROM totals ORDER BY total_samples DESC, function_id LIMIT 30)
        )
      SELECT name, self_samples, 100.0 * self_samples / ${profile.data[0].samples} AS self_pct,
        total_samples, 100.0 * total_samples / ${profile.data[0].samples} AS total_pct, category, label AS kind, mapping, has_symbol
      FROM leading CROSS JOIN th_functions ON id = function_id JOIN th_code_categories USING (category)
      ORDER BY function_id

  - id: hot_functions
    type: atomic
    name: Functions by their own samples
    condition: *has_samples
    display: { level: key, hidden_columns: [has_symbol] }
    sql: SELECT * FROM ${functions} WHERE self_samples > 0 ORDER BY self_samples DESC LIMIT 30

  - id: inclusive_functions
    type: atomic
    name: Functions with what they call
    condition: *has_samples
    display: { hidden_columns: [has_symbol] }
    sql: SELECT * FROM ${functions} ORDER BY total_samples DESC LIMIT 30

  - id: categories
    type: atomic
    name: Kinds of code
    condition: *has_samples
    display: true
    sql_fragments: *chosen
    sql: |
      SELECT category, label AS kind, self_samples, 100.0 * self_samples / ${profile.data[0].samples} AS self_pct, total_samples
      FROM (
        SELECT category, sum(samples * is_innermost) AS self_samples, sum(samples) AS total_samples
        FROM (
          SELECT category, samples, min(height) = 0 AS is_innermost
          FROM th_unwind!(chosen_stacks) CROSS JOIN th_functions ON id = function_id GROUP BY stack_id, category
        )
        GROUP BY category
      )
      JOIN th_code_categories USING (category)
      ORDER BY self_samples DESC, total_samples DESC

  - id: threads
    type: atomic
    name: Threads
    condition: *has_samples
    display: { hidden_columns: [utid] }
    sql_fragments: *chosen
    sql: |
      SELECT coalesce(nullif(thread.name, ''), 'tid ' || tid) AS thread, coalesce(process.name, 'an unknown process') AS process,
        samples, 100.0 * samples / ${profile.data[0].samples} AS share_pct, utid
      FROM (SELECT utid, count() AS samples FROM chosen_samples GROUP BY utid ORDER BY samples DESC, utid LIMIT 30)
      CROSS JOIN thread USING (utid) LEFT JOIN th_processes AS process USING (upid)
      ORDER BY samples DESC, utid

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    rules:
      - { id: no_samples, for_each: profile, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: few_samples
        for_each: profile
        condition: item.samples > 0 && item.samples < 100
        severity: info
        diagnosis: With only ${item.samples} samples, the shares are rough.
        suggestions: ['Record for longer, or at a higher frequency.']
      - id: not_cpu_time
        for_each: profile
        condition: item.samples > 0 && (item.event.includes('sched') || item.event.includes('fault') || item.event.includes('miss'))
        severity: warning
        diagnosis: The samples were taken on ${item.event}, so they count those events and not CPU time.
        suggestions: [Sample on cpu-clock or cpu-cycles to find hot code.]
      - id: unsymbolized
        for_each: profile
        condition: item.unsymbolized_pct >= 20
        severity: warning
        diagnosis: ${item.unsymbolized_pct.toFixed(0)}% of the samples are in code with no symbols, and are grouped by file.
        suggestions: ['Symbolize the trace with traceconv, or convert perf.data with simpleperf report-sample --protobuf --show-callchain.']
      - id: lost_stacks
        for_each: profile
        condition: item.samples_in_trace > 0 && item.samples_without_stack > item.samples_in_trace / 4
        severity: info
        diagnosis: ${item.samples_without_stack} samples have no call stack and are left out.
        suggestions: ['Mark the app profileable, and lower the frequency so that the unwinder keeps up.']

  - id: findings
    type: diagnostic
    name: What to change
    condition: profile.data[0].samples >= 100 && !limits.data.some(limit => limit.id === 'not_cpu_time')
    rules:
      - id: hot_function
        for_each: hot_functions
        condition: item.self_pct >= 20 && !item.name.includes('idle')
        diagnosis: ${item.self_pct.toFixed(0)}% of the samples are in ${item.name} itself (${item.kind}).
        suggestions:
          - - when: item.has_symbol
              text: Call it less often, or make it cheaper. The flame graph shows its callers.
            - Add symbols for that file to see which function it is.
      - id: interpreted_code
        for_each: profile
        condition: item.interpreter_pct >= 20
        diagnosis: ${item.interpreter_pct.toFixed(0)}% of the samples are in ART's interpreter.
        suggestions: ['Profile a release build, and ship a baseline profile that covers this use.']
      - id: garbage_collection
        for_each: profile
        condition: item.gc_pct >= 10
        diagnosis: ${item.gc_pct.toFixed(0)}% of the samples are in the garbage collector.
        suggestions: ['Allocate less. A Java heap profile shows where.']
      - id: kernel_time
        for_each: profile
        condition: item.kernel_pct >= 50
        severity: info
        diagnosis: ${item.kernel_pct.toFixed(0)}% of the samples are in the kernel.
        suggestions: ['Look at the callers for many small system calls or for page faults.']

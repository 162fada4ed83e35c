name: method_trace_analysis
version: '1'
type: deep
category: cpu
overview: { when: [method_calls, art_method], order: 21 }
meta:
  display_name: Method trace analysis
  description: The methods that take most time in an ART method trace, sampled or instrumented, by themselves and with what they call.
  tags: [cpu, methods, profile, art]
triggers:
  keywords:
    en: [method trace, method tracing, traceview, startMethodTracing]
    zh: [方法跟踪, 方法追踪]
analyst: { survey: { method_calls: 1 } }
translations:
  zh: { methods.busy_ms: 方法总耗时, methods.main_thread_ms: 主线程方法耗时, methods.top_method_pct: 最热方法占比, hot_method: 热点方法, main_thread_waits: 主线程等待 }
prerequisites:
  modules: [tracehound.samples]
inputs:
  - { name: thread_name, type: string, description: Only threads whose name holds this text. }
  - { use: range }

summary:
  - { from: profile, when: row.not_measured, text: '${row.not_measured}' }
  - from: hot_functions
    text: ${row.name} takes most time by itself, ${row.self_ms.toFixed(1)} of ${profile.data[0].busy_ms.toFixed(1)} ms (${row.self_pct.toFixed(1)}%).
    plus: [{ from: threads, text: ' The busiest thread is ${row.thread}, with ${row.share_pct.toFixed(0)}%.' }]
metrics:
  - { key: methods.busy_ms, label: Time in methods, unit: ms, from: profile.busy_ms, missing: &why '${item.not_measured}' }
  - { key: methods.main_thread_ms, label: Of that on the main thread, unit: ms, from: profile.main_thread_ms, missing: "${item.not_measured ?? 'The main thread is not among the chosen threads.'}" }
  - { key: methods.top_method_pct, label: Share of the hottest method, unit: '%', from: hot_functions.self_pct }

# Flame graphs read these steps as they read callstack_analysis's. The hidden columns of samples are microseconds.
steps:
  - id: profile
    type: atomic
    name: Time in methods
    description: Wall-clock time, summed over threads. Idle time is that in which a thread waits for work.
    display: { layer: overview, level: key, hidden_columns: [not_measured, source, samples, samples_in_trace] }
    sql_fragments: &chosen [fragments/chosen_calls.sql]
    sql: |
      SELECT samples / 1e3 AS busy_ms, main / 1e3 AS main_thread_ms, idle / 1e3 AS idle_ms, samples, 'method_trace' AS source,
        (SELECT sum(dur) / 1000 FROM th_method_calls WHERE caller_frame_id IS NULL) AS samples_in_trace,
        CASE
          WHEN samples > 0 THEN NULL
          WHEN idle > 0 THEN 'The chosen threads only waited for work.'
          WHEN EXISTS (SELECT 1 FROM th_method_calls) THEN 'No time in a method passes the filters.'
          ELSE 'The file is no method trace. Record one with Debug.startMethodTracingSampling, with am profile start, or with the profiler of Android Studio.'
        END AS not_measured
      FROM (
        SELECT nullif(sum(samples * NOT awaits_work), 0) AS samples, sum(samples * awaits_work) AS idle,
          sum(samples * NOT awaits_work) FILTER (WHERE thread.name = 'main') AS main
        FROM own_times CROSS JOIN thread USING (utid)
      )

  - id: functions
    type: atomic
    name: Methods
    description: The first 30 by their own time, by their total, and by their total among the app's. A recursive method's time counts once.
    condition: &has_time profile.data[0].samples > 0
    display: { level: debug, hidden_columns: &counts [self_samples, total_samples, category, wait] }
    sql_fragments: *chosen
    sql: |
      WITH
        stacks AS MATERIALIZED (SELECT frame_id, sum(samples) AS samples FROM busy_times GROUP BY frame_id),
        own AS MATERIALIZED (
          SELECT function_id, sum(samples) AS self_samples, sum(calls) AS calls, max(samples), utid
          FROM (SELECT function_id, utid, sum(samples * NOT awaits_work) AS samples, sum(calls) AS calls FROM own_times GROUP BY 1, 2)
          GROUP BY function_id
        ),
        totals AS MATERIALIZED (
          SELECT function_id, self_samples, total_samples, calls, utid, category
          FROM (
            SELECT function_id, sum(samples) AS total_samples
            FROM (SELECT DISTINCT stack_id, function_id, samples FROM th_unwind!(stacks)) GROUP BY function_id
          )
          JOIN own USING (function_id) CROSS JOIN th_functions ON id = function_id
        ),
        leading AS (
          SELECT * FROM (SELECT * FROM totals WHERE self_samples > 0 ORDER BY self_samples DESC, function_id LIMIT 30)
          UNION SELECT * FROM (SELECT * FROM totals ORDER BY total_samples DESC, function_id LIMIT 30)
          UNION SELECT * FROM (SELECT * FROM totals WHERE category = 'app' ORDER BY total_samples DESC, function_id LIMIT 30)
        )
      SELECT method.name, self_samples / 1e3 AS self_ms, 100.0 * self_samples / ${profile.data[0].samples} AS self_pct,
        total_samples / 1e3 AS total_ms, 100.0 * total_samples / ${profile.data[0].samples} AS total_pct, calls,
        iif(self_samples > 0, coalesce(thread.name, 'tid ' || tid), NULL) AS mostly_on, label AS kind, mapping,
        self_samples, total_samples, leading.category, wait
      FROM leading CROSS JOIN th_functions AS method ON method.id = function_id CROSS JOIN thread USING (utid)
      JOIN th_code_categories AS kinds ON kinds.category = leading.category LEFT JOIN _th_waiting_methods USING (function_id)
      ORDER BY function_id

  - id: hot_functions
    type: atomic
    name: Methods by their own time
    description: A sampled trace misses short calls, so its `calls` are a lower bound.
    condition: *has_time
    display: { level: key, hidden_columns: [self_samples, total_samples, category, wait, mapping, total_pct] }
    sql: SELECT * FROM ${functions} WHERE self_samples > 0 ORDER BY self_samples DESC LIMIT 30

  - id: app_functions
    type: atomic
    name: The app's methods with what they call
    description: Libraries that the app ships count as its own.
    condition: *has_time
    display: { level: key }
    sql: SELECT name, total_ms, total_pct, self_ms, calls FROM ${functions} WHERE category = 'app' ORDER BY total_samples DESC LIMIT 30

  - id: inclusive_functions
    type: atomic
    name: Methods with what they call
    condition: *has_time
    display: { hidden_columns: *counts }
    sql: SELECT * FROM ${functions} ORDER BY total_samples DESC LIMIT 30

  - id: categories
    type: atomic
    name: Kinds of code
    condition: *has_time
    display: { hidden_columns: *counts }
    sql_fragments: *chosen
    sql: |
      WITH
        stacks AS MATERIALIZED (SELECT frame_id, function_id AS innermost, sum(samples) AS samples FROM busy_times GROUP BY frame_id),
        totals AS (
          SELECT category, sum(samples) AS total_samples
          FROM (SELECT DISTINCT stack_id, category, samples FROM th_unwind!(stacks) CROSS JOIN th_functions ON id = function_id) GROUP BY category
        ),
        own AS (SELECT category, sum(samples) AS samples FROM stacks CROSS JOIN th_functions ON id = innermost GROUP BY category)
      SELECT label AS kind, self_samples / 1e3 AS self_ms, 100.0 * self_samples / ${profile.data[0].samples} AS self_pct, total_samples / 1e3 AS total_ms,
        self_samples, total_samples, category
      FROM (SELECT category, coalesce(samples, 0) AS self_samples, total_samples FROM totals LEFT JOIN own USING (category))
      JOIN th_code_categories USING (category)
      ORDER BY self_samples DESC, total_samples DESC

  - id: threads
    type: atomic
    name: Threads
    condition: *has_time
    display: { hidden_columns: [utid, samples, process] }
    sql_fragments: *chosen
    sql: |
      SELECT coalesce(thread.name, 'tid ' || tid) AS thread, samples / 1e3 AS busy_ms, 100.0 * samples / ${profile.data[0].samples} AS share_pct,
        'the app' AS process, samples, utid
      FROM (SELECT utid, sum(samples) AS samples FROM busy_times GROUP BY utid ORDER BY samples DESC, utid LIMIT 30) CROSS JOIN thread USING (utid)
      ORDER BY samples DESC, utid

  - id: main_thread_waits
    type: atomic
    name: Where the main thread waited
    description: The caller is the app's innermost method on the stack.
    condition: *has_time
    display: true
    sql_fragments: *chosen
    sql: |
      WITH
        waits AS MATERIALIZED (
          SELECT frame_id, function_id AS method_id, samples FROM busy_times JOIN _th_waiting_methods USING (function_id)
        ),
        callers AS (
          SELECT stack_id, name AS caller, min(height) FROM th_unwind!(waits) CROSS JOIN th_functions ON id = function_id
          WHERE category = 'app' GROUP BY stack_id
        )
      SELECT name, caller, sum(samples) / 1e3 AS waited_ms
      FROM waits CROSS JOIN th_functions ON id = method_id LEFT JOIN callers ON stack_id = frame_id
      GROUP BY name, caller ORDER BY waited_ms DESC, name, caller LIMIT 10

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: no_method_calls, for_each: profile, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: main_thread_waits
        for_each: main_thread_waits
        condition: item.waited_ms >= 50
        diagnosis:
          text: The main thread waited ${item.waited_ms.toFixed(0)} ms in ${item.name}
          plus: [{ when: item.caller, text: ', under ${item.caller}' }, '.']
        suggestions: ['Wait on another thread, and post the result to the main thread.']
      - id: hot_method
        for_each: hot_functions
        condition: item.self_pct >= 20 && item.self_ms >= 16 && !item.wait
        diagnosis: ${item.self_pct.toFixed(0)}% of the time, ${item.self_ms.toFixed(0)} ms, is in ${item.name} itself, mostly on the thread ${item.mostly_on}.
        suggestions:
          - - { when: "item.name.includes('BinderProxy.transact')", text: That is time in calls to other processes. Make fewer of them. The flame graph shows the callers. }
            - { when: "item.name.includes('SwapBuffers')", text: 'That is a wait for the GPU or the display, which is normal in a steady render loop. A system trace tells which.' }
            - Call it less often, or make it cheaper. The flame graph shows its callers.
      - id: wall_clock
        for_each: profile
        condition: item.samples > 0
        severity: info
        diagnosis: Times are by the wall clock, so they include blocking and the cost of tracing. ${item.idle_ms.toFixed(0)} ms in which threads waited for work are left out.
        suggestions: ['Tracing every call makes small methods look far slower than they are. For true shares, record with sampling.']

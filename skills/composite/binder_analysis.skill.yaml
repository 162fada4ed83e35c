name: binder_analysis
version: '1'
type: composite
category: ipc
auto_run: { role: last_resort, when: [binder], order: 74 }
meta:
  display_name: Binder analysis
  description: The binder calls that an app makes and serves, the time that its main thread loses to them, and the slow, repeated and unanswered ones.
  tags: [binder, ipc, aidl]
triggers:
  keywords:
    en: [binder, ipc, aidl, binder calls, binder transactions, system service calls, remote call, cross process, inter process, calls to system_server]
    zh: [跨进程, 进程间通信, binder调用, 系统服务调用, 远程调用]
analyst: { closer_look: binder_detail, survey: { waits: 2 } }
translations:
  zh: { binder.call_count: 同步binder调用次数, binder.total_ms: binder调用总耗时, slow_main_thread_call: 主线程binder调用慢, repeated_calls: 重复调用,
    oneway_flood: 单向调用过多, server_slow_to_start: 服务端接收慢, unanswered_call: 调用未返回 }
prerequisites:
  modules: [tracehound.binder_calls]
inputs:
  - { use: package, description: "The calling app. Without it: Macrobenchmark's target, or else every process." }
  - { use: events, of: calls that begin }
  - { name: slow_ms, type: number, default: 16, description: A main-thread call this long is a finding. }

subject:
  package: ${totals.data[0].package}
summary: ${totals.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: binder.call_count, label: Synchronous binder calls, unit: count, from: totals.calls, missing: &unmeasured [
      { when: item.not_measured, text: '${item.not_measured}' },
      { when: item.main_thread_calls === null, text: 'The trace does not say which threads are main threads. Record linux.process_stats with scan_all_processes_on_start.' },
      No such call was made.] }
  - { key: binder.total_ms, label: Time in binder calls, unit: ms, from: totals.total_ms, missing: *unmeasured }
  - { key: binder.p95_ms, label: Binder call P95, unit: ms, from: totals.p95_ms, missing: *unmeasured }
  - { key: binder.main_thread_call_count, label: Binder calls on the main thread, unit: count, from: totals.main_thread_calls, missing: *unmeasured }
  - { key: binder.main_thread_ms, label: Main thread in binder calls, unit: ms, from: totals.main_thread_ms, missing: *unmeasured }
  - { key: binder.main_thread_max_ms, label: Longest main-thread binder call, unit: ms, from: totals.main_thread_max_ms, missing: *unmeasured }
  - { key: binder.oneway_count, label: One-way binder calls, unit: count, from: totals.oneway_calls, missing: *unmeasured }

steps:
  - id: totals
    type: atomic
    name: Binder calls
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_binder_calls.sql]
    sql: |
      SELECT package, sums.*, not_measured
      FROM request, binder_gap LEFT JOIN (
        SELECT count(dur) AS calls, total(dur) / 1e6 AS total_ms, percentile(dur, 95) / 1e6 AS p95_ms,
          iif(max(upid IS NOT NULL) = 0, NULL, count(main_dur)) AS main_thread_calls, iif(max(upid IS NOT NULL) = 0, NULL, total(main_dur) / 1e6) AS main_thread_ms,
          max(main_dur) / 1e6 AS main_thread_max_ms, count() - count(dur) AS oneway_calls
        FROM (SELECT upid, dur, iif(is_main_thread, dur, NULL) AS main_dur FROM calls)
      ) AS sums ON not_measured IS NULL

  - id: endpoints
    type: atomic
    name: Calls by server and method
    description: Methods have names when the atrace category aidl was recorded. `txn_id` is the longest call.
    condition: &measured totals.data[0].not_measured === null
    display: { level: key }
    sql_fragments: *requested
    sql: |
      SELECT process, is_main_thread, server, method, count() AS calls, sum(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms,
        sum(dur >= ${slow_ms} * 1e6) AS slow_calls, id AS txn_id, called_from
      FROM calls WHERE is_sync GROUP BY upid, process, is_main_thread, server_upid, server, method
      ORDER BY is_main_thread AND slow_calls > 0 DESC, total_ms DESC LIMIT 30

  - id: slowest_calls
    type: atomic
    name: Slowest calls
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT id AS txn_id, ts, dur / 1e6 AS dur_ms, dispatch_dur / 1e6 AS dispatch_ms, server_dur / 1e6 AS server_ms,
        process, thread, is_main_thread, called_from, server, method
      FROM calls WHERE is_sync ORDER BY dur DESC LIMIT 20

  - id: bursts
    type: atomic
    name: Most calls in a second
    description: Main-thread calls and one-way calls, by server and method.
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, server, method, NOT is_sync AS is_oneway, max(burst) AS calls, burst_dur / 1e6 AS total_ms, ts AS end_ts
      FROM (
        SELECT *, count() OVER second AS burst, sum(dur) OVER second AS burst_dur
        FROM calls WHERE is_main_thread OR NOT is_sync
        WINDOW second AS (PARTITION BY upid, process, server_upid, server, method, is_sync ORDER BY ts RANGE 1000000000 PRECEDING)
      )
      GROUP BY upid, process, server_upid, server, method, is_sync HAVING max(burst) >= 10 ORDER BY calls DESC LIMIT 20

  - id: servers
    type: atomic
    name: Servers
    description: Those that the app calls, and the app itself. A late call waited 10 ms or more for a server thread.
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT server, count() AS calls, sum(server_dur) / 1e6 AS server_ms, count(DISTINCT server_utid) AS threads,
        sum(dispatch_dur >= 10e6) AS late_calls, max(dispatch_dur) / 1e6 AS max_dispatch_ms
      FROM request CROSS JOIN th_binder_calls
      WHERE is_sync AND ts BETWEEN from_ts AND to_ts AND (package IS NULL OR upid IN requested_processes OR server_upid IN requested_processes)
      GROUP BY server_upid, server ORDER BY late_calls DESC, server_ms DESC LIMIT 15

  - id: unanswered_calls
    type: atomic
    name: Calls that had not returned when the trace ended
    description: They are left out of the totals.
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, thread, is_main_thread, server, ts, dur / 1e6 AS at_least_ms
      FROM request CROSS JOIN th_unanswered_binder_calls
      WHERE (package IS NULL OR upid IN requested_processes) AND ts BETWEEN from_ts AND to_ts ORDER BY is_main_thread DESC, dur DESC LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    condition: *measured
    sql_fragments: *requested
    sql: |
      SELECT printf('%s: %d synchronous binder %s took %.1f ms', who, calls, iif(calls = 1, 'call', 'calls'), total_ms)
        || iif(main_thread_calls IS NULL, '. The trace does not say which threads are main threads.',
          printf(', of which %d on a main thread took %.1f ms.', main_thread_calls, main_thread_ms))
        || coalesce((
          SELECT printf(' The longest there was %.1f ms, to %s%s.', dur / 1e6, method || ' in ', server) FROM calls WHERE is_sync AND is_main_thread ORDER BY dur DESC
        ), '') AS text
      FROM request, ${totals}

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: slow_main_thread_call
        spot_from: slowest_calls.data.find(call => call.txn_id === item.txn_id)
        for_each: endpoints
        condition: item.is_main_thread && item.slow_calls > 0 && item.max_ms >= 200
        severity: critical
        diagnosis: &slow >-
          The main thread of ${item.process} waited up to ${item.max_ms.toFixed(1)} ms for ${item.method ? item.method + ' in ' : ''}${item.server}${item.called_from ? ', called from "' + item.called_from + '"' : ''}.
          ${item.slow_calls} of ${item.calls} such calls took ${slow_ms} ms or more.
        suggestions: &slow_advice
          - Make the call on another thread, or cache its result.
          - Run binder_detail with txn_id ${item.txn_id} to see what the server did.
      - id: slow_main_thread_call
        spot_from: slowest_calls.data.find(call => call.txn_id === item.txn_id)
        for_each: endpoints
        condition: item.is_main_thread && item.slow_calls > 0 && item.max_ms < 200
        diagnosis: *slow
        suggestions: *slow_advice
      - id: repeated_calls
        for_each: bursts
        condition: '!item.is_oneway && item.calls >= (item.method ? 50 : 100) && item.total_ms >= slow_ms'
        diagnosis: >-
          The main thread of ${item.process} called ${item.method ? item.method + ' in ' : ''}${item.server} ${item.calls} times within a second, for ${item.total_ms.toFixed(1)} ms.
        suggestions: ['Cache the result or ask once for all items, and keep system calls out of loops, onBindViewHolder() and composables.']
      - id: oneway_flood
        for_each: bursts
        condition: item.is_oneway && item.calls >= 1000
        diagnosis: ${item.process} sent ${item.calls} one-way calls to ${item.server} within a second. They queue in a buffer of 512 KB, and fail once it is full.
        suggestions: ['Batch or throttle the updates, or pass bulk data in shared memory.']
      - id: server_slow_to_start
        spot_from: slowest_calls.data.find(call => call.server === item.server && call.dispatch_ms === item.max_dispatch_ms)
        for_each: servers
        condition: item.late_calls >= 3 && item.late_calls >= item.calls / 20
        diagnosis: >-
          ${item.late_calls} of ${item.calls} calls to ${item.server} waited 10 ms or more for one of its threads, the longest ${item.max_dispatch_ms.toFixed(1)} ms.
        suggestions: ['Its binder threads were all busy or got no CPU. Hand long work from them to an executor, and look for a lock that they share.']
      - id: unanswered_call
        for_each: unanswered_calls
        condition: item.is_main_thread && item.at_least_ms >= 1000
        severity: critical
        diagnosis: The main thread of ${item.process} had waited at least ${item.at_least_ms.toFixed(0)} ms for ${item.server ?? 'a binder call'} when the trace ended.
        suggestions: ['Make the call on another thread, and check whether the server is deadlocked.']

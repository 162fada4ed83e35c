name: binder_detail
version: '1'
type: composite
category: ipc
meta:
  display_name: Binder call detail
  description: Why one synchronous binder call took as long as it did, from the wait for a server thread, the server's work, its locks and its own calls.
  tags: [binder, detail]
triggers:
  keywords:
    en: [binder detail, this binder call, slowest binder call, binder root cause, binder server]
    zh: [binder详情, binder根因, 最慢的binder, binder对端]
analyst: { part_of: binder_analysis }
translations:
  zh: { blocks_main_thread: 阻塞主线程, slow_dispatch: 服务端接收慢, slow_return: 返回慢, server_lock: 服务端等锁, server_calls_on: 服务端的嵌套调用,
    server_io: 服务端等待IO, server_starved: 服务端缺少CPU, server_work: 服务端耗时 }
prerequisites:
  modules: [tracehound.binder_calls, tracehound.lock_waits]
inputs:
  - { name: txn_id, type: integer, description: 'The call, as binder_analysis lists it. Without it or binder_ts: the longest on a main thread, or else the longest.' }
  - { name: binder_ts, type: timestamp, description: The call under way at this time or else the nearest. }
  - { use: package, description: "Choose among this app's calls. Without it: Macrobenchmark's target, or else every process." }
  - { use: choice, of: calls that begin }
  - { name: slow_ms, type: number, default: 16, description: A call this long gets findings. }

subject:
  package: ${call.data[0].process ?? package}
summary: ${headline.data[0].text}
metrics:
  - { key: binder.call_ms, label: Binder call, unit: ms, from: call.dur_ms, missing: &no_call '${headline.data[0].text}' }
  - { key: binder.dispatch_ms, label: Wait for a server thread, unit: ms, from: call.dispatch_ms, missing: *no_call }
  - { key: binder.server_ms, label: Time in the server, unit: ms, from: call.server_ms, missing: *no_call }

steps:
  - id: call
    type: atomic
    name: The call
    description: Its dispatch, server and return times sum to its duration.
    display: { layer: overview, level: key }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_binder_calls.sql]
    sql: |
      SELECT id AS txn_id, ts, dur / 1e6 AS dur_ms, dispatch_dur / 1e6 AS dispatch_ms, server_dur / 1e6 AS server_ms,
        (dur - dispatch_dur - server_dur) / 1e6 AS return_ms, process, thread, is_main_thread, called_from, server, server_thread, method
      FROM (SELECT * FROM calls WHERE ${txn_id} IS NULL UNION ALL SELECT * FROM th_binder_calls WHERE id = ${txn_id})
      WHERE is_sync
      ORDER BY max(ts - ${binder_ts}, ${binder_ts} - ts - dur, 0), is_main_thread DESC, dur DESC LIMIT 1

  - id: server_time
    type: atomic
    name: Where the server's time went
    description: Shares are of the whole call.
    condition: &has_call call.data.length > 0
    display: { level: key, hidden_columns: [cause], figure: { kind: breakdown, caption: Shares are of the whole call. } }
    sql: |
      SELECT iif(cause = 'app_code', 'Server code', label) AS part, part.dur / 1e6 AS dur_ms, part.dur / 1e4 / ${call.data[0].dur_ms} AS share_pct,
        nullif(slice.name, 'binder reply') AS slice, cause
      FROM th_explain_by_cause!((SELECT id, server_utid AS utid, server_ts AS ts, server_dur AS dur FROM th_binder_calls WHERE id = ${call.data[0].txn_id})) AS part
      LEFT JOIN slice ON slice.id = part.slice_id
      ORDER BY rank

  - id: server_locks
    type: atomic
    name: Locks that the server waited for
    condition: *has_call
    display: true
    sql: |
      SELECT lock, held_at, owner, wait.ts, wait.dur / 1e6 AS dur_ms
      FROM th_binder_calls AS call CROSS JOIN th_lock_waits AS wait
      WHERE call.id = ${call.data[0].txn_id} AND wait.utid = server_utid AND wait.ts >= server_ts AND wait.ts < server_ts + server_dur
      ORDER BY wait.dur DESC LIMIT 10

  - id: nested_calls
    type: atomic
    name: Calls that the server made
    condition: *has_call
    display: true
    sql: |
      SELECT nested.id AS txn_id, nested.server, nested.method, nested.ts, nested.dur / 1e6 AS dur_ms
      FROM th_binder_calls AS call CROSS JOIN th_binder_calls AS nested
      WHERE call.id = ${call.data[0].txn_id} AND nested.is_sync AND nested.utid = call.server_utid
        AND nested.ts >= call.server_ts AND nested.ts < call.server_ts + call.server_dur
      ORDER BY nested.dur DESC LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT coalesce(
        (
          SELECT printf('The call from %s%s to %s%s took %.1f ms', process, ' (' || thread || ')', method || ' in ', server, dur / 1e6)
            || iif(server_dur IS NULL, '. No server is seen to take it: it failed, or events were lost.',
              printf(': %.1f ms until a server thread took it and %.1f ms in the server.', dispatch_dur / 1e6, server_dur / 1e6))
            || iif(${server_time.data[0].dur_ms} IS NULL, '', printf(' Largest part there: %s, %.1f ms.', '${server_time.data[0].part}', ${server_time.data[0].dur_ms}))
          FROM th_binder_calls WHERE id = ${call.data[0].txn_id}
        ),
        not_measured,
        'No finished synchronous binder call matches the request. binder_analysis lists the calls.'
      ) AS text
      FROM binder_gap

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: call.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  # A part is worth a finding from a quarter of a slow call.
  - id: findings
    type: diagnostic
    spot_from: call.data[0]
    name: What to change
    inputs: [call]
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: blocks_main_thread
        for_each: call
        condition: item.is_main_thread && item.dur_ms >= slow_ms
        diagnosis: >-
          The call held the main thread of ${item.process} for ${item.dur_ms.toFixed(1)} ms${item.called_from ? ', in "' + item.called_from + '"' : ''}.
        suggestions: ['Make the call on another thread, or cache its result.']
      - id: slow_dispatch
        for_each: call
        condition: item.dur_ms >= slow_ms && item.dispatch_ms >= item.dur_ms / 4
        diagnosis: The call waited ${item.dispatch_ms.toFixed(1)} ms for a thread of ${item.server}.
        suggestions: ['Its binder threads were all busy or got no CPU. Hand long work from them to an executor.']
      - id: slow_return
        for_each: call
        condition: item.dur_ms >= slow_ms && item.return_ms >= item.dur_ms / 4
        diagnosis: The caller resumed ${item.return_ms.toFixed(1)} ms after the reply was sent.
        suggestions: ["It was waiting for a CPU. Check the caller's priority and the load on the device."]
      - id: server_lock
        for_each: server_time
        condition: call.data[0].dur_ms >= slow_ms && item.share_pct >= 25 && item.cause === 'lock'
        diagnosis: &part >-
          ${item.part} in ${call.data[0].server} took ${item.dur_ms.toFixed(1)} ms (${item.share_pct.toFixed(0)}%) of the
          call${item.slice && item.cause !== 'lock' && item.cause !== 'binder' ? ', most of all in "' + item.slice + '"' : ''}.
        suggestions:
          - { from: server_locks, text: "The lock (${row.lock}) was held by ${row.owner ?? 'an unknown thread'}." }
          - Run lock_contention_analysis on ${call.data[0].server}.
      - id: server_calls_on
        for_each: server_time
        condition: call.data[0].dur_ms >= slow_ms && item.share_pct >= 25 && item.cause === 'binder'
        diagnosis: *part
        suggestions: [{ from: nested_calls, text: 'It waited for ${row.server}. Run binder_detail with txn_id ${row.txn_id}.' }]
      - id: server_io
        for_each: server_time
        condition: call.data[0].dur_ms >= slow_ms && item.share_pct >= 25 && ['io', 'uninterruptible'].includes(item.cause)
        diagnosis: *part
        suggestions: ['Answer from memory in the server, and write to disk after replying.']
      - id: server_starved
        for_each: server_time
        condition: call.data[0].dur_ms >= slow_ms && item.share_pct >= 25 && item.cause === 'cpu_wait'
        diagnosis: *part
        suggestions: ["A server thread runs at its caller's priority. Check that, and the load on the device."]
      - id: server_work
        for_each: server_time
        condition: call.data[0].dur_ms >= slow_ms && item.share_pct >= 25 && !['lock', 'binder', 'io', 'uninterruptible', 'cpu_wait'].includes(item.cause)
        diagnosis: *part
        suggestions: ['Ask for less data in one call, or make the interface asynchronous.']

name: system_server_load
version: '1'
type: composite
category: tools
meta:
  display_name: Load on system_server
  description: The work that took most time in system_server, and its waits for locks.
prerequisites:
  modules: [slices.with_context, tracehound.critical_path, tracehound.recording]

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: work
    text: 'system_server spent most on "${row.name}": ${row.total_ms.toFixed(1)} ms.'
    plus: [{ from: locks, when: row.total_ms !== null, text: ' It waited ${row.total_ms.toFixed(1)} ms for locks.' }]
metrics:
  - { key: system_server.lock_wait_ms, label: Waits for locks in system_server, unit: ms, from: locks.total_ms, missing: 'Lock contention was not recorded. Record the atrace category dalvik.' }

steps:
  - id: work
    type: atomic
    name: Slices by their total time
    description: Nested slices count in their parents too. Numbers in names are replaced by `#`.
    display: true
    sql: |
      SELECT th_stable_name(name) AS name, sum(calls) AS calls, sum(dur) / 1e6 AS total_ms, max(longest) / 1e6 AS max_ms, thread_name AS longest_on, ts AS longest_ts
      FROM (
        SELECT name, count() AS calls, sum(dur) AS dur, max(dur) AS longest, thread_name, ts FROM thread_slice
        WHERE upid IN (SELECT upid FROM th_processes WHERE name = 'system_server') AND dur > 0 GROUP BY name
      )
      GROUP BY 1 ORDER BY total_ms DESC LIMIT 50

  - id: locks
    type: atomic
    name: Waits for locks
    condition: work.data.length > 0
    display: true
    sql: |
      WITH known AS MATERIALIZED (SELECT th_records_category('dalvik') OR EXISTS (SELECT 1 FROM slice WHERE name GLOB 'Lock contention on *' OR name GLOB 'monitor contention*') AS is_known)
      SELECT iif((SELECT is_known FROM known), count(), NULL) AS waits, iif((SELECT is_known FROM known), total(dur) / 1e6, NULL) AS total_ms,
        max(dur) / 1e6 AS max_ms, name AS longest, coalesce(thread_name, 'tid ' || tid) AS longest_on
      FROM thread_slice AS wait
      WHERE upid IN (SELECT upid FROM th_processes WHERE name = 'system_server') AND dur > 0 AND name GLOB '*ontention*' AND th_slice_kind(name) = 'lock'
        -- ART writes two nested slices for one contended monitor.
        AND th_slice_kind((SELECT name FROM slice WHERE id = wait.parent_id)) IS NOT 'lock'

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: work.data.length === 0
    sql: |
      SELECT 'The trace holds no slices of system_server. Record the atrace categories am, wm, ss, aidl and dalvik, and linux.process_stats.' AS not_measured

  - id: findings
    type: diagnostic
    name: What to look at
    rules:
      - { id: no_system_server, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: lock_waits_unknown
        for_each: locks
        condition: item.waits === null
        severity: info
        diagnosis: The trace does not show whether system_server waited for locks.
        suggestions: ['Record the atrace category dalvik.']
      - id: lock_wait
        for_each: locks
        condition: item.max_ms >= 16
        diagnosis: The thread ${item.longest_on} of system_server waited ${item.max_ms.toFixed(1)} ms in "${item.longest}". Any app that calls that service waits too.
        suggestions: ['lock_contention_analysis names the holder.']

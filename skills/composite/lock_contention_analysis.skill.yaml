name: lock_contention_analysis
version: '1'
type: composite
category: threading
auto_run: { role: last_resort, when: [slices], order: 75 }
meta:
  display_name: Lock contention analysis
  description: The Java monitors and runtime locks that threads waited for, who held them, what the holder was doing, and deadlocks.
  tags: [lock, monitor, contention, deadlock]
triggers:
  keywords:
    en: [lock, locks, lock contention, monitor contention, contention, mutex, synchronized, deadlock, waiting for a lock, waiting on a lock, blocked on a lock, holds the lock, holding the lock, behind each other, wait for each other, wait on each other, block each other]
    zh: [锁竞争, 锁等待, 等锁, 持锁, 死锁, 互斥锁, 锁, 抢锁, 互相等待, 互相阻塞]
analyst: { survey: { waits: 1 } }
translations:
  zh: { lock.wait_count: 已结束的等锁次数, lock.wait_ms: 等锁总时长, lock.max_wait_ms: 最长一次等锁, deadlock: 死锁, main_thread_waits: 主线程等待,
    hot_lock: 热点锁 }
prerequisites:
  modules: [tracehound.lock_waits, tracehound.recording]
inputs:
  - { use: target_app }
  - { use: events, of: waits that begin }
  - { name: slow_ms, type: number, default: 16, description: A main-thread wait this long is a finding. }

subject:
  package: ${totals.data[0].package}
summary: ${totals.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: lock.wait_count, label: Waits for a lock, unit: count, from: totals.waits, missing: &unmeasured "${item.not_measured ?? 'No thread waited for a lock.'}" }
  - { key: lock.wait_ms, label: Time waiting for locks, unit: ms, from: totals.total_ms, missing: *unmeasured }
  - { key: lock.max_wait_ms, label: Longest wait for a lock, unit: ms, from: totals.max_ms, missing: *unmeasured }
  - { key: lock.main_thread_wait_ms, label: Main thread waiting for locks, unit: ms, from: totals.main_thread_ms, missing: *unmeasured }

steps:
  - id: totals
    type: atomic
    name: Waits for locks
    description: Unfinished waits are counted apart.
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_lock_waits.sql, fragments/silent_app.sql]
    sql: |
      SELECT package, sums.*, not_measured
      FROM (
        SELECT package, CASE
          WHEN NOT (th_records_category('dalvik') OR EXISTS (SELECT 1 FROM th_lock_waits))
            THEN 'Lock contention was not recorded. Record the atrace category dalvik.'
          WHEN EXISTS (SELECT 1 FROM waits) THEN problem
          ELSE coalesce(problem, silence)
        END AS not_measured
        FROM request, silent_app
      ) LEFT JOIN (
        SELECT count(dur) AS waits, total(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms, total(dur * is_main_thread) / 1e6 AS main_thread_ms,
          count() - count(dur) AS unfinished_waits
        FROM (SELECT iif(is_unfinished, NULL, dur) AS dur, is_main_thread FROM waits)
      ) AS sums ON not_measured IS NULL

  - id: locks
    type: atomic
    name: Locks by time waited
    description: A monitor goes by the method that held it.
    condition: &has_waits totals.data[0].waits + totals.data[0].unfinished_waits > 0
    display: { level: key }
    sql_fragments: *requested
    sql: |
      SELECT process, lock, held_at, count() AS waits, sum(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms, sum(dur * is_main_thread) / 1e6 AS main_thread_ms,
        count(DISTINCT utid) AS threads, 100.0 * sum(dur) / (SELECT th_recorded_dur(from_ts, to_ts) FROM request) AS time_pct
      FROM waits WHERE NOT is_unfinished GROUP BY upid, lock ORDER BY total_ms DESC LIMIT 20

  - id: longest_waits
    type: atomic
    name: Longest waits
    description: Slow ones on a main thread come first. An unfinished wait's time is a lower bound.
    condition: *has_waits
    display: { level: key, hidden_columns: [owner_cause] }
    sql_fragments: *requested
    sql: |
      WITH
        longest AS MATERIALIZED (
          SELECT *, is_main_thread AND dur >= ${slow_ms} * 1e6 AS is_felt FROM waits ORDER BY is_felt DESC, dur DESC LIMIT 20
        ),
        owner_time AS MATERIALIZED (
          SELECT * FROM th_explain_by_cause!((SELECT id, owner_utid AS utid, ts, dur FROM longest)) WHERE rank = 1 AND cause != 'unknown'
        )
      SELECT process, iif(thread.is_main_thread, 'main', thread.name) AS thread, longest.is_main_thread, longest.ts, longest.dur / 1e6 AS dur_ms, is_unfinished,
        wanted_by, lock, held_at, owner, earlier_waiters, iif(cause = 'idle', 'Asleep', label) AS owner_activity, share_pct AS owner_activity_pct,
        slice.name AS owner_slice, cause AS owner_cause
      FROM longest CROSS JOIN thread USING (utid)
      LEFT JOIN owner_time ON window_id = longest.id
      LEFT JOIN slice ON slice.id = owner_time.slice_id
      ORDER BY is_felt DESC, longest.dur DESC

  - id: deadlocks
    type: atomic
    name: Deadlocks
    condition: totals.data[0].unfinished_waits > 0
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, thread, lock, other_thread, other_lock, ts FROM th_deadlocks WHERE utid < owner_utid AND upid IN requested_processes LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT printf('%s: %d %s for a lock took %.1f ms, %.1f ms of it on a main thread.', who, waits, iif(waits = 1, 'wait', 'waits'), total_ms, main_thread_ms)
        || iif(waits > 0, printf(' Most waited for: %s, %.1f ms.', '${locks.data[0].lock}', ${locks.data[0].total_ms}), '')
        || iif(unfinished_waits > 0, printf(' %d more never end.', unfinished_waits), '') AS text
      FROM request, ${totals}

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: deadlock
        for_each: deadlocks
        condition: true
        severity: critical
        diagnosis: >-
          Deadlock in ${item.process}: ${item.thread} waits for the lock that ${item.other_thread} holds in ${item.lock}, and ${item.other_thread} for the one held in ${item.other_lock}.
        suggestions: ['Take the two locks in the same order everywhere, or release the first before taking the second.']
      - id: main_thread_waits
        for_each: longest_waits
        condition: item.is_main_thread && item.dur_ms >= slow_ms
        lost_ms: item.dur_ms
        diagnosis:
          text: >-
            The main thread of ${item.process} waited ${item.is_unfinished ? 'at least ' : ''}${item.dur_ms.toFixed(1)} ms
          plus:
            - { when: item.wanted_by, text: ' in ${item.wanted_by}' }
            - " for ${item.held_at ? 'the lock taken in ' + item.lock + ' (' + item.held_at + ')' : item.lock}"
            - { when: item.owner, text: ', held by ${item.owner}' }
            - { when: item.owner_activity, text: ". Most of the holder's time: ${item.owner_activity}" }
            - { when: item.owner_activity && item.owner_slice, text: ', in "${item.owner_slice}"' }
            - '.'
        suggestions:
          - when: "['io', 'uninterruptible', 'binder', 'sleep', 'idle', 'thread_wait'].includes(item.owner_cause)"
            text: The holder was itself blocked. Do IO, binder calls and waits outside the lock.
          - when: item.owner_cause === 'cpu_wait'
            text: The holder was waiting for a CPU, a priority inversion. Do not share this lock with low-priority threads.
          - Hold the lock for less time, or give the main thread an immutable snapshot to read.
      - id: hot_lock
        for_each: locks
        condition: item.waits >= 10 && item.total_ms >= 100 && item.time_pct >= 10
        diagnosis: >-
          ${item.threads} threads of ${item.process} waited ${item.waits} times for ${item.lock}, ${item.total_ms.toFixed(0)} ms in all.
        suggestions: ['Split the lock, shorten the section that it guards, or use a concurrent collection or a read-write lock.']

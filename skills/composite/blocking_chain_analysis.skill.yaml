name: blocking_chain_analysis
version: '1'
type: composite
category: responsiveness
meta:
  display_name: Blocking chain analysis
  description: When the main thread had work and could not do it, which threads it waited for, whom they waited for in turn, and what they were doing.
  tags: [blocking, main thread, wakeup, critical path]
triggers:
  keywords:
    en: [blocking chain, who blocked, what blocked, blocked the main thread, main thread blocked, waiting for, wakeup chain, critical path, blocked, blocking the main thread, main thread is blocked, blocking the ui thread, ui thread blocked, main thread waiting, main thread stall, waiting on]
    zh: [阻塞链, 主线程阻塞, 阻塞了主线程, 唤醒链, 关键路径, 阻塞, 主线程在等, 主线程等待, 主线程被]
translations:
  zh: { blocking.blocked_ms: 主线程阻塞时长, blocking.longest_wait_ms: 最长一次等待, near_anr: 接近无响应, binder: binder调用, lock: 锁竞争,
    io: 磁盘IO, waits: 等待, gc: 垃圾回收, rendering: 渲染, blocker_starved: 被等待的线程缺少CPU, blocker_io: 被等待的线程在等IO }
prerequisites:
  modules: [tracehound.wait_chains]
inputs:
  - { use: thread }
  - { use: window }

subject:
  package: ${blocked.data[0].process}
summary:
  - { from: blocked, when: row.not_measured, text: '${row.not_measured}' }
  - from: blocked
    text: The ${row.thread} thread of ${row.process} was blocked for ${row.blocked_ms.toFixed(1)} ms.
    plus:
      - { from: reasons, text: ' Largest part: ${row.reason} (${row.total_ms.toFixed(1)} ms).' }
      - { from: blockers, text: ' Most waited for: ${row.who} (${row.total_ms.toFixed(1)} ms: ${row.doing}).' }
metrics:
  - { key: blocking.blocked_ms, label: Main thread blocked, unit: ms, from: blocked.blocked_ms, missing: &why '${item.not_measured}' }
  - { key: blocking.longest_wait_ms, label: Longest wait, unit: ms, from: blocked.longest_wait_ms, missing: *why }
  - { key: blocking.wait_count, label: Waits, unit: count, from: blocked.waits, missing: *why }

steps:
  - id: blocked
    type: atomic
    name: Time blocked
    description: Sleeping between messages is not being blocked.
    display: { layer: overview, level: key, hidden_columns: [not_measured, has_wakers, has_states] }
    sql_fragments: &waits [fragments/focus_thread.sql, fragments/focus_waits.sql]
    sql: |
      WITH known AS (
        SELECT count(state) > 0 AS has_states, count(slice_id) > 0 AS has_slices,
          count(slice_id) > 0 AND (count(state) > 0 OR EXISTS (SELECT 1 FROM focus_waits)) AS is_measured
        FROM focus_segments
      )
      SELECT process, thread, tid,
        iif(is_measured, coalesce(dur, 0) / 1e6, NULL) AS blocked_ms, iif(is_measured, waits, NULL) AS waits,
        iif(is_measured, coalesce(longest, 0) / 1e6, NULL) AS longest_wait_ms,
        has_states, EXISTS (SELECT 1 FROM thread_state WHERE waker_utid IS NOT NULL) AS has_wakers,
        CASE
          WHEN utid IS NULL AND ('${package}${tid}${utid}' != '') THEN 'The trace has no such thread. Check the package or the thread id.'
          WHEN utid IS NOT NULL AND end_ts <= ts THEN 'The window lies outside the trace, or ends before it begins.'
          WHEN NOT has_slices THEN
            'The thread has no slices, so its waits cannot be told from idling. Record the atrace categories am, view, dalvik and binder_driver with the app in atrace_apps, and the ftrace events sched/sched_switch and sched/sched_waking.'
          WHEN NOT is_measured THEN
            'The trace has no states of the thread, and none of its slices is a known wait. Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.'
        END AS not_measured
      FROM known, (SELECT sum(dur) AS dur, count() AS waits, max(dur) AS longest FROM focus_waits) LEFT JOIN focus_thread

  - id: longest_waits
    type: atomic
    name: The longest waits
    description: A chain names the thread that ended the wait, then the one that it waited for longest, and so on.
    condition: &has_waits blocked.data[0].waits > 0
    display: { level: key, hidden_columns: [cause] }
    sql_fragments: *waits
    sql: |
      WITH
        longest AS MATERIALIZED (SELECT * FROM focus_waits ORDER BY dur DESC, ts LIMIT 20),
        links AS MATERIALIZED (
          SELECT window_id, depth, utid, max(dur) AS dur
          FROM (SELECT window_id, depth, utid, sum(dur) AS dur FROM th_wait_chain!(longest, 4) WHERE depth > 0 GROUP BY 1, 2, 3)
          GROUP BY window_id, depth
        )
      SELECT wait.ts, wait.dur / 1e6 AS dur_ms, cause, label AS reason, slice.name AS slice, parent.name AS called_from,
        (
          SELECT group_concat(thread || coalesce(' (' || process || ')', ''), ' <- ' ORDER BY depth)
          FROM links CROSS JOIN th_threads USING (utid) WHERE window_id = wait.id AND links.dur >= wait.dur / 5
        ) AS chain
      FROM longest AS wait
      JOIN th_causes USING (cause)
      LEFT JOIN slice ON slice.id = wait.slice_id
      LEFT JOIN slice AS parent ON parent.id = slice.parent_id
      ORDER BY wait.dur DESC, wait.ts

  - id: reasons
    type: atomic
    name: Waits by reason
    condition: *has_waits
    display: true
    sql_fragments: *waits
    sql: |
      SELECT cause, label AS reason, count() AS waits, sum(wait.dur) / 1e6 AS total_ms, max(wait.dur) / 1e6 AS longest_ms, slice.name AS longest_in
      FROM focus_waits AS wait JOIN th_causes USING (cause) LEFT JOIN slice ON slice.id = wait.slice_id
      GROUP BY cause ORDER BY total_ms DESC

  - id: blockers
    type: atomic
    name: Who was at the end of the chain
    condition: blocked.data[0].waits > 0 && blocked.data[0].has_wakers
    display: { level: key, hidden_columns: [who, doing, cause] }
    sql_fragments: *waits
    sql: |
      WITH chain AS MATERIALIZED (SELECT * FROM th_wait_chain!(focus_waits, 4))
      SELECT thread, process, cause, label AS activity, slice, dur / 1e6 AS total_ms,
        'the thread ' || thread || coalesce(' of ' || process, '') AS who, label || coalesce(', in "' || slice || '"', '') AS doing
      FROM (SELECT * FROM th_chain_work!(chain) ORDER BY dur DESC LIMIT 20)
      CROSS JOIN th_threads USING (utid) JOIN th_causes USING (cause)
      ORDER BY dur DESC

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    rules:
      - { id: not_measured, for_each: blocked, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: no_wakers
        for_each: blocked
        condition: '!item.not_measured && (!item.has_states || (item.waits > 0 && !item.has_wakers))'
        severity: warning
        diagnosis: >-
          The trace does not say who woke whom, so no chain can be
          followed${item.has_states ? '' : ', and only binder calls, locks and other traced waits count as blocked'}.
        suggestions: ['Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.']

  # A wait is worth a finding from 16 ms, which is a frame at 60 Hz.
  - id: findings
    type: diagnostic
    spot_from: longest_waits.data.find(wait => wait.cause === item.cause)
    name: What to change
    rules:
      - id: near_anr
        for_each: longest_waits
        condition: item.dur_ms >= 2000
        severity: critical
        diagnosis: One wait lasted ${item.dur_ms.toFixed(0)} ms (${item.reason}). Input that waits 5 seconds is an ANR.
      - id: binder
        for_each: reasons
        condition: item.cause === 'binder' && item.longest_ms >= 16
        diagnosis: &reason
          text: '${item.reason}: ${item.total_ms.toFixed(1)} ms, and ${item.longest_ms.toFixed(1)} ms at once'
          plus:
            - { when: item.longest_in, text: ' in "${item.longest_in}"' }
            - { from: longest_waits, when: row.cause === item.cause, text: "${row.chain && ', waiting for ' + row.chain}" }
            - '.'
        suggestions: ['Make the call on another thread, or cache its answer.']
      - id: lock
        for_each: reasons
        condition: item.cause === 'lock' && item.longest_ms >= 16
        diagnosis: *reason
        suggestions: ['Do no slow work while holding a lock that the main thread needs.']
      - id: io
        for_each: reasons
        condition: (item.cause === 'io' || item.cause === 'uninterruptible') && item.longest_ms >= 16
        diagnosis: *reason
        suggestions: ['Move file and database access off the main thread; StrictMode finds it.']
      - id: waits
        for_each: reasons
        condition: (item.cause === 'sleep' || item.cause === 'thread_wait') && item.longest_ms >= 16
        diagnosis: *reason
        suggestions: ['Replace the sleep, join, latch or runBlocking with a callback.']
      - id: gc
        for_each: reasons
        condition: item.cause === 'gc' && item.longest_ms >= 16
        diagnosis: *reason
        suggestions: ['Allocate less, and never call System.gc().']
      - id: rendering
        for_each: reasons
        condition: (item.cause === 'render_wait' || item.cause === 'gpu_fence') && item.longest_ms >= 16
        diagnosis: *reason
        suggestions: ['The previous frame was still being drawn. scrolling_analysis says why.']
      - id: blocker_starved
        for_each: blockers
        condition: item.cause === 'cpu_wait' && item.total_ms >= 16 && item.total_ms >= blocked.data[0].blocked_ms / 5
        diagnosis: For ${item.total_ms.toFixed(1)} ms, ${item.who} was ready to do the awaited work but had no CPU.
        suggestions: ['Raise the priority of threads that the main thread waits for.']
      - id: blocker_io
        for_each: blockers
        condition: item.cause === 'io' && item.total_ms >= 16 && item.total_ms >= blocked.data[0].blocked_ms / 5
        diagnosis: >-
          For ${item.total_ms.toFixed(1)} ms the wait was for ${item.who}, which was itself waiting for the disk${item.slice ? ' in "' + item.slice + '"' : ''}.
        suggestions: ['Read that data earlier, and outside any lock.']

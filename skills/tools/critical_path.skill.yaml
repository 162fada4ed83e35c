name: critical_path
version: '1'
type: composite
category: tools
meta:
  display_name: Critical path
  description: For one thread state or one window of a thread, the threads that it waited for and what they were doing.
translations:
  zh: { blocker_starved: 被等待的线程缺少CPU, blocker_io: 被等待的线程在等IO }
prerequisites:
  modules: [tracehound.wait_chains]
inputs:
  - { name: thread_state_id, type: integer, description: A row of thread_state. }
  - { name: utid, type: integer, description: 'Or a thread, with start_ts and end_ts.' }
  - { use: window }
  - { name: max_depth, type: integer, default: 3, description: 'How many threads deep to follow a wait, from 1 to 8.' }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: task
    text: Of ${row.total_ms.toFixed(1)} ms, the thread ${row.thread} waited ${row.blocking_ms.toFixed(1)} ms for other threads
    plus: [{ from: work, text: ', longest for ${row.who} (${row.dur_ms.toFixed(1)} ms: ${row.doing})' }, '.']

steps:
  - id: task
    type: atomic
    name: The task
    display: true
    sql_fragments: &chain [fragments/task_chain.sql]
    sql: |
      SELECT utid, tid, upid, thread, process, task.ts, task.dur, task.dur / 1e6 AS total_ms, recorded / 1e6 AS recorded_ms, blocking / 1e6 AS blocking_ms,
        runnable / 1e6 AS runnable_ms, uninterruptible / 1e6 AS uninterruptible_ms, segments,
        s.state, s.blocked_function, s.io_wait, s.cpu,
        EXISTS (SELECT 1 FROM thread_state WHERE waker_utid IS NOT NULL) AS has_wakers
      FROM task_window AS task
      CROSS JOIN th_threads USING (utid)
      LEFT JOIN (SELECT state, blocked_function, io_wait, cpu FROM thread_state WHERE id = ${thread_state_id|-1}) AS s, (
        SELECT total(dur) FILTER (WHERE depth = 0) AS recorded, total(dur) FILTER (WHERE depth = 1) AS blocking,
          total(dur) FILTER (WHERE depth = 0 AND state IN ('R', 'R+')) AS runnable,
          total(dur) FILTER (WHERE depth = 0 AND is_last AND state GLOB 'D*') AS uninterruptible,
          count() FILTER (WHERE depth > 0) AS segments
        FROM task_chain
      )

  - id: wakers
    type: atomic
    name: Who ended its waits
    display: true
    sql_fragments: *chain
    sql: |
      SELECT utid, tid, upid, thread, process, dur / 1e6 AS dur_ms
      FROM (SELECT utid, sum(dur) AS dur FROM task_chain WHERE depth = 1 GROUP BY utid ORDER BY dur DESC, utid LIMIT 10) CROSS JOIN th_threads USING (utid)
      ORDER BY dur DESC, utid

  - id: segments
    type: atomic
    name: The 3,000 longest segments of other threads
    description: A segment lies within one of the level above. It has a row for each of its five largest activities.
    display: { level: debug }
    sql_fragments: *chain
    sql: |
      WITH
        listed AS MATERIALIZED (
          SELECT row_number() OVER () AS id, * FROM (SELECT depth, utid, ts, dur, state_id, state FROM task_chain WHERE depth > 0 ORDER BY dur DESC, depth, ts LIMIT 3000)
        ),
        activities AS MATERIALIZED (
          SELECT window_id, cause, slice.name AS slice, row_number() OVER (PARTITION BY window_id ORDER BY sum(part.dur) DESC) AS rank
          FROM th_attribute!(listed) AS part LEFT JOIN slice ON slice.id = part.slice_id
          GROUP BY window_id, cause, slice.name
        )
      SELECT listed.id AS segment_id, depth, listed.utid, tid, upid, thread, process, listed.ts, listed.dur, listed.state, blocked_function, io_wait, cpu, cause, label AS activity, slice
      FROM activities
      CROSS JOIN listed ON listed.id = window_id
      CROSS JOIN th_threads USING (utid)
      CROSS JOIN th_causes USING (cause)
      LEFT JOIN thread_state ON thread_state.id = state_id
      WHERE rank <= 5 ORDER BY depth, listed.ts, rank

  - id: work
    type: atomic
    name: What the threads at the end of the chain were doing
    description: The five largest items of each activity. Time that was not recorded comes last.
    display: { hidden_columns: [who, doing] }
    sql_fragments: *chain
    sql: |
      SELECT thread, process, cause, label AS activity, slice, dur / 1e6 AS dur_ms, activity_dur / 1e6 AS activity_ms, activity_segments,
        thread || coalesce(' of ' || process, '') AS who, label || coalesce(', in "' || slice || '"', '') AS doing
      FROM (
        SELECT *, sum(dur) OVER whole AS activity_dur, sum(stretches) OVER whole AS activity_segments, row_number() OVER (PARTITION BY cause ORDER BY dur DESC) AS rank
        FROM th_chain_work!(task_chain) WINDOW whole AS (PARTITION BY cause)
      )
      CROSS JOIN th_threads USING (utid) CROSS JOIN th_causes USING (cause)
      WHERE rank <= 5 ORDER BY cause = 'unknown', dur DESC

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: '!(task.data[0]?.recorded_ms && task.data[0].has_wakers)'
    sql: |
      SELECT CASE
        WHEN ${task.data[0].utid} IS NULL THEN 'No such thread or thread state. Give a thread_state_id, or a utid with start_ts and end_ts.'
        WHEN ${task.data[0].recorded_ms} = 0 THEN
          'The trace has no states of the thread in this window, or it has no length. Record the ftrace events sched/sched_switch and sched/sched_waking.'
        ELSE 'The trace does not say who woke whom, so no wait can be followed. Record the ftrace event sched/sched_waking.'
      END AS not_measured

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: partly_recorded
        for_each: task
        condition: item.recorded_ms > 0 && item.recorded_ms < 0.99 * item.total_ms
        severity: info
        diagnosis: The thread's states are known for only ${item.recorded_ms.toFixed(1)} of the ${item.total_ms.toFixed(1)} ms.

  # A part is worth a finding from 8 ms and a fifth of the task.
  - id: findings
    type: diagnostic
    spot_from: segments.data.find(part => part.thread === item.thread && part.cause === item.cause)
    name: What to change
    rules:
      - id: blocker_starved
        for_each: work
        condition: item.cause === 'cpu_wait' && item.dur_ms >= Math.max(8, task.data[0].total_ms / 5)
        diagnosis: &blocker '${item.dur_ms.toFixed(1)} ms went to ${item.who}: ${item.doing}.'
        suggestions: ['Raise the priority of the awaited thread, or run less beside it.']
      - id: blocker_io
        for_each: work
        condition: (item.cause === 'io' || item.cause === 'uninterruptible') && item.dur_ms >= Math.max(8, task.data[0].total_ms / 5)
        diagnosis: *blocker
        suggestions: ['Read that data earlier, and outside any lock.']
      - id: blocker_waits
        for_each: work
        condition: >-
          ['binder', 'lock', 'gc', 'sleep', 'thread_wait', 'render_wait', 'gpu_fence'].includes(item.cause)
          && item.dur_ms >= Math.max(8, task.data[0].total_ms / 5)
        diagnosis: *blocker
        suggestions: ['That thread was blocked itself. Ask for its own critical path over the same time.']
      - id: blocker_busy
        for_each: work
        condition: >-
          !['cpu_wait', 'io', 'uninterruptible', 'binder', 'lock', 'gc', 'sleep', 'thread_wait', 'render_wait', 'gpu_fence', 'idle', 'unknown'].includes(item.cause)
          && item.dur_ms >= Math.max(8, task.data[0].total_ms / 5)
        diagnosis: *blocker
        suggestions: ['Make that work cheaper, start it earlier, or stop waiting for it.']
      - id: own_scheduling
        for_each: task
        condition: item.runnable_ms >= Math.max(8, item.total_ms / 5)
        diagnosis: The thread itself waited ${item.runnable_ms.toFixed(1)} ms for a CPU.
        suggestions: ['Run fewer threads at once, or lower the priority of background work.']
      - id: own_io
        for_each: task
        condition: item.uninterruptible_ms >= Math.max(8, item.total_ms / 5)
        diagnosis: The thread itself was blocked in the kernel for ${item.uninterruptible_ms.toFixed(1)} ms, most often for the disk.
        suggestions: ['Move file and database access to another thread.']

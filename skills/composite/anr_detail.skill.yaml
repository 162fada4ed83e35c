name: anr_detail
version: '1'
type: composite
category: app_lifecycle
meta:
  display_name: ANR detail
  description: Why one ANR happened, from what its thread did while the timeout ran, whom it waited for, and who had the CPUs.
  tags: [anr, detail]
triggers:
  keywords:
    en: [anr detail, anr cause, anr root cause, this anr, cause of the anr]
    zh: [ANR详情, ANR原因, ANR根因, 无响应原因]
analyst: { part_of: anr_analysis }
translations:
  zh: { deadlock: 死锁, anr_cause: 无响应期间的耗时, blocker: 被等待的线程 }
prerequisites:
  modules: [tracehound.anrs]
inputs:
  - { name: anr_id, type: integer, description: 'The ANR, as anr_analysis numbers them. Without it or anr_ts: the one whose thread was held longest.' }
  - { name: anr_ts, type: timestamp, description: The ANR nearest to this time. }
  - { use: package, description: Choose among this app's ANRs. }
  - { use: choice, of: ANRs }

subject:
  package: ${anr.data[0].process ?? package}
summary: ${headline.data[0].text}
metrics:
  - { key: anr.timeout_ms, label: Timeout, unit: ms, direction: neutral, from: anr.timeout_ms, missing: "${item.anr_id ? 'This kind of ANR has no fixed timeout, and the trace states none.' : headline.data[0].text}" }
  - { key: anr.largest_part_ms, label: Largest part of the hang, unit: ms, from: anr.part_ms, missing: '${headline.data[0].text}' }

steps:
  - id: anr
    type: atomic
    name: The ANR
    display: { layer: overview, level: key, hidden_columns: [upid, utid, other_utid, cause, span_ts, span_dur] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_anrs.sql]
    sql: |
      SELECT anr_id, ts, process, pid, anr_type, timeout_ms, thread, from_ts AS start_ts, to_ts AS end_ts, label AS largest_part,
        part_dur / 1e6 AS part_ms, share_pct, place, waited_for, component, subject, source, upid, utid, other_utid, cause,
        from_ts AS span_ts, to_ts - from_ts AS span_dur
      FROM anrs WHERE anr_id = ${anr_id|anr_id}
      ORDER BY abs(ts - ${anr_ts}), cause IS 'idle', part_dur DESC, anr_id LIMIT 1

  - id: thread_time
    type: atomic
    name: Where the thread's time went
    condition: &has_anr anr.data.length > 0
    display: { level: key, hidden_columns: [cause, advice],
      figure: { kind: breakdown, caption: While the timeout ran. The parts sum to the whole. } }
    sql: |
      SELECT label AS part, dur / 1e6 AS dur_ms, share_pct, place, waited_for, cause, th_anr_advice(cause) AS advice
      FROM th_anr_parts WHERE anr_id = ${anr.data[0].anr_id} ORDER BY rank

  - id: slices
    type: atomic
    name: The thread's longest slices
    description: Clipped to the time that the timeout ran.
    condition: *has_anr
    display: true
    sql: |
      SELECT slice.name AS slice, depth, slice.ts, (min(iif(dur < 0, to_ts, slice.ts + dur), to_ts) - max(slice.ts, from_ts)) / 1e6 AS dur_ms, dur < 0 AS is_unfinished
      FROM th_anrs CROSS JOIN thread_track USING (utid) CROSS JOIN slice ON slice.track_id = thread_track.id
      WHERE anr_id = ${anr.data[0].anr_id} AND slice.ts < to_ts AND (dur < 0 OR slice.ts + dur > from_ts)
      ORDER BY dur_ms DESC, depth LIMIT 15

  - id: blocker_time
    type: atomic
    name: What the thread that it waited for did
    description: During the longest wait.
    condition: anr.data[0].waited_for
    display: { hidden_columns: [cause], figure: { kind: breakdown, caption: During the longest wait. The parts sum to the whole. } }
    sql: |
      SELECT label AS part, part.dur / 1e6 AS dur_ms, share_pct, slice.name AS slice, cause
      FROM th_explain_by_cause!((
        SELECT 1 AS id, other_utid AS utid, max(from_ts, wait.ts) AS ts, min(to_ts, iif(wait.dur < 0, to_ts, wait.ts + wait.dur)) - max(from_ts, wait.ts) AS dur
        FROM th_anrs JOIN th_anr_parts USING (anr_id) CROSS JOIN slice AS wait ON wait.id = th_anr_parts.slice_id
        WHERE anr_id = ${anr.data[0].anr_id} AND rank = 1
      )) AS part
      LEFT JOIN slice ON slice.id = part.slice_id
      ORDER BY rank

  - id: deadlock
    type: atomic
    name: Deadlock
    condition: anr.data[0].cause === 'lock'
    display: true
    sql: |
      SELECT thread, lock, other_thread, other_lock, ts FROM th_deadlocks WHERE utid = ${anr.data[0].utid} AND ts <= ${anr.data[0].ts}

  - id: cpu_users
    type: atomic
    name: Who used the CPUs
    condition: *has_anr
    display: true
    sql: |
      SELECT coalesce(th_processes.name, thread.name) AS process, sum(dur) / 1e6 AS cpu_ms
      FROM (
        SELECT utid, sum(min(ts + dur, ${anr.data[0].end_ts}) - max(ts, ${anr.data[0].start_ts})) AS dur
        FROM sched WHERE dur > 0 AND ts < ${anr.data[0].end_ts} AND ts + dur > ${anr.data[0].start_ts} GROUP BY utid
      )
      CROSS JOIN thread USING (utid) LEFT JOIN th_processes USING (upid)
      WHERE tid != 0 GROUP BY coalesce(upid, -utid) ORDER BY cpu_ms DESC LIMIT 8

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT coalesce(
        (
          SELECT printf('ANR %d in %s (%s): ', anr_id, process, coalesce(anr_type, 'type not recorded')) || iif(cause IS NULL,
            printf('the trace does not show what its %s thread was doing. Record sched/sched_switch and sched/sched_waking, with the app in atrace_apps.', thread),
            printf('%s took %.0f of the %.0f ms before it%s%s.', label, part_dur / 1e6, (to_ts - from_ts) / 1e6, ', in "' || place || '"', ', waiting for ' || waited_for))
          FROM anrs WHERE anr_id = ${anr.data[0].anr_id}
        ),
        not_measured,
        (SELECT printf('No ANR matches the request. The trace has %d, which anr_analysis lists.', count()) FROM th_anrs HAVING count() > 0),
        'No ANR happened in this trace.'
      ) AS text
      FROM anr_gap

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: '!anr.data[0]?.cause && !headline.data[0].text.startsWith("No ANR happened")'
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    spot_from: anr.data[0]
    name: What to change
    inputs: [anr]
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: deadlock
        for_each: deadlock
        condition: true
        severity: critical
        diagnosis: >-
          Deadlock: ${item.thread} waits for the lock that ${item.other_thread} holds in ${item.lock}, and ${item.other_thread} for the one held in ${item.other_lock}.
        suggestions: ['Take the two locks in the same order everywhere, or release the first before taking the second.']
      - id: anr_cause
        for_each: thread_time
        condition: item.advice && (item.share_pct >= 20 || item.cause === anr.data[0].cause)
        severity: critical
        diagnosis: >-
          ${item.part} took ${item.dur_ms.toFixed(0)} ms (${item.share_pct.toFixed(0)}%) of the ${anr.data[0].thread} thread before the
          ANR${item.place ? ', in "' + item.place + '"' : ''}${item.waited_for ? ', waiting for ' + item.waited_for : ''}.
        suggestions:
          - ${item.advice}
          - from: cpu_users
            when: item.cause === 'cpu_wait'
            text: The busiest process was ${row.process}, with ${row.cpu_ms.toFixed(0)} ms of CPU time.
      - id: blocker
        for_each: blocker_time
        condition: item.share_pct >= 50 && item.cause !== 'unknown'
        diagnosis: >-
          Meanwhile ${anr.data[0].waited_for} spent ${item.dur_ms.toFixed(0)} ms on: ${item.part}${item.slice ? ', in "' + item.slice + '"' : ''}.
        suggestions: ['Shorten that work, or keep the main thread from waiting for it.']

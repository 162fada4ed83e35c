name: anr_analysis
version: '1'
type: composite
category: app_lifecycle
auto_run: { role: side, when: [hang], order: 0 }
meta:
  display_name: ANR analysis
  description: Every "application not responding" error with its type and what held the main thread up, and the stalls that came close to one.
  tags: [anr, hang, freeze, watchdog]
triggers:
  keywords:
    en: [anr, anrs, not responding, unresponsive, hang, hangs, freeze, frozen, watchdog, stops responding, stopped responding, isn't responding, does not respond, hung, froze, locks up, stuck]
    zh: [无响应, 未响应, 卡死, 冻屏, 看门狗, 没有响应, 没响应, 卡住, 死机, 假死]
analyst: { closer_look: anr_detail, survey: { slices: 3 } }
translations:
  zh: { anr.count: 无响应次数, anr.process_count: 涉及的进程数, anr: 应用无响应, near_anr: 接近无响应 }
prerequisites:
  modules: [tracehound.anrs]
inputs:
  - { use: package, description: The app. Without it every process counts. }
  - { use: events, of: ANRs }

subject:
  package: ${package}
summary: ${totals.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: anr.count, label: ANRs, unit: count, from: totals.anr_count, missing: &unmeasured '${item.not_measured}' }
  - { key: anr.process_count, label: Processes with an ANR, unit: count, from: totals.process_count, missing: *unmeasured }

steps:
  - id: totals
    type: atomic
    name: ANRs
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_anrs.sql]
    sql: |
      SELECT iif(not_measured IS NULL, anrs, NULL) AS anr_count, iif(not_measured IS NULL, processes, NULL) AS process_count, not_measured
      FROM anr_gap, (SELECT count() AS anrs, count(DISTINCT process) AS processes FROM anrs)

  - id: anr_events
    type: atomic
    name: Each ANR
    description: The first 100. `largest_part` is where most of the thread's time went while the timeout ran.
    condition: &has_anrs totals.data[0].anr_count > 0
    display: { level: key, hidden_columns: [cause, advice, error_id, span_ts, span_dur] }
    sql_fragments: *requested
    sql: |
      SELECT anr_id, ts, process, pid, anr_type, timeout_ms, thread, label AS largest_part, part_dur / 1e6 AS part_ms, share_pct, place, waited_for,
        component, subject, source, error_id, cause, th_anr_advice(cause) AS advice, from_ts AS span_ts, to_ts - from_ts AS span_dur
      FROM anrs ORDER BY anr_id LIMIT 100

  - id: anr_types
    type: atomic
    name: ANRs by type
    condition: *has_anrs
    display: true
    sql_fragments: *requested
    sql: |
      SELECT anr_type, count() AS count, group_concat(DISTINCT process) AS processes FROM anrs GROUP BY anr_type ORDER BY count DESC, anr_type LIMIT 30

  - id: stalls
    type: atomic
    name: Main-thread stalls with no ANR
    description: Finished slices of two seconds or more. Input that waits for five brings an ANR.
    display: true
    sql_fragments: [fragments/requested_scope.sql]
    sql: |
      SELECT th_processes.name AS process, slice.name AS slice, slice.ts, slice.dur / 1e6 AS dur_ms
      FROM request CROSS JOIN slice
      CROSS JOIN thread_track ON thread_track.id = slice.track_id
      CROSS JOIN thread USING (utid)
      CROSS JOIN th_processes USING (upid)
      WHERE slice.dur >= 2000000000 AND slice.depth = 0 AND slice.ts BETWEEN from_ts AND to_ts AND thread_track.type = 'thread_execution'
        AND utid IN th_looper_threads AND ('${package}' = '' OR upid IN requested_processes)
        AND NOT EXISTS (SELECT 1 FROM th_anrs AS anr WHERE anr.utid = thread.utid AND anr.from_ts < slice.ts + slice.dur AND anr.to_ts > slice.ts)
      ORDER BY slice.dur DESC LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT coalesce(
        (
          SELECT printf('%d %s in %d %s. %s in %s (%s)', total, iif(total = 1, 'ANR', 'ANRs'), processes, iif(processes = 1, 'process', 'processes'),
              iif(total = 1, 'It was', 'One was'), process, coalesce(anr_type, 'type not recorded'))
            || iif(cause IS NULL, '.', printf('; largest part: %s, %.0f ms (%.0f%%).', label, part_dur / 1e6, share_pct))
          FROM anrs, (SELECT count() AS total, count(DISTINCT process) AS processes FROM anrs)
          ORDER BY part_dur DESC, anr_id
        ),
        printf('No ANR%s in the %.1f s examined.', iif('${package}' = '', '', ' of ${package}'), th_recorded_dur(from_ts, to_ts) / 1e9)
      ) || iif(${stalls.data[0].dur_ms} IS NULL, '', printf(' The longest main-thread stall with no ANR took %.0f ms.', ${stalls.data[0].dur_ms})) AS text
      FROM request

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: anr
        for_each: anr_events
        condition: true
        severity: critical
        diagnosis:
          text: "ANR ${item.anr_id}: ${item.process} did not respond (${item.anr_type ?? 'type not recorded'}). "
          plus:
            - { when: '!item.cause', text: 'The trace does not show what its ${item.thread} thread was doing' }
            - { when: item.cause, text: '${item.largest_part} took ${item.part_ms.toFixed(0)} ms (${item.share_pct.toFixed(0)}%) of its ${item.thread} thread' }
            - { when: item.place, text: ', in "${item.place}"' }
            - { when: item.waited_for, text: ', waiting for ${item.waited_for}' }
            - '.'
        suggestions:
          - ${item.advice ?? 'Record sched/sched_switch, sched/sched_waking and the atrace categories binder_driver and dalvik, with the app in atrace_apps.'}
          - Run anr_detail with anr_id ${item.anr_id}.
      - id: anr_time_uncertain
        for_each: totals
        condition: anr_events.data[0].source === 'logcat'
        severity: info
        diagnosis: These ANRs come from logcat, which reports one after its stacks are dumped. The time examined may lie seconds after the hang.
        suggestions: [Record the atrace category am on Android 14 or later.]
      - id: near_anr
        for_each: stalls
        condition: true
        diagnosis: The main thread of ${item.process} was held for ${item.dur_ms.toFixed(0)} ms by "${item.slice}". Input that waits 5 s brings an ANR.
        suggestions: ['Move this work to a background thread, or split it into short messages.']

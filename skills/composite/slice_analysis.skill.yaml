name: slice_analysis
version: '1'
type: composite
category: responsiveness
overview: { role: last_resort, when: [slices], order: 80 }
meta:
  display_name: Slice analysis
  description: The slices that take most of an app's main thread, or the time and count of those whose name holds a text, on any thread.
  tags: [slices, main thread, section]
triggers:
  keywords:
    en: [longest slice, slowest slice, top slices, which slices, what slices, longest section, slowest section, longest task, slowest task, main thread spend, main thread time]
    zh: [最长的slice, 最耗时的slice, 最耗时的任务, 最耗时的区间, 主线程耗时]
prerequisites:
  modules: [tracehound.critical_path]
inputs:
  - { name: text, type: string, description: 'A part of the name, in any case. Without it: every slice of the main thread.' }
  - { use: target_app, or: 'the app that traced most, or any process with such a slice' }
  - { use: thread_ids }
  - { use: start_ts, description: Only slices that end after this time. }
  - { use: end_ts, description: Only slices that begin before this time. }

subject:
  package: ${slices.data[0]?.process}
  section: ${text}
summary: ${headline.data[0].text}
metrics:
  - { key: slices.total_ms, label: Time in these slices, unit: ms, from: totals.total_ms, missing: &why '${item.not_measured}' }
  - { key: slices.longest_ms, label: Longest slice, unit: ms, from: totals.longest_ms, missing: *why }
  - { key: slices.count, label: Slices, unit: count, direction: neutral, from: totals.count, missing: *why }

steps:
  - id: totals
    type: atomic
    name: In all
    description: Finished slices, each counted whole. The total leaves out one that lies inside another of them.
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &chosen [fragments/focus_thread.sql, fragments/chosen_slices.sql]
    sql: |
      SELECT nullif(count(), 0) AS count, sum(dur) FILTER (WHERE is_outermost) / 1e6 AS total_ms, max(dur) / 1e6 AS longest_ms,
        name AS longest_slice, process, thread, ts AS longest_ts,
        iif(count() > 0, NULL, iif('${text}' = '',
          'The thread has no finished slices, or is not in the trace.',
          'No finished slice has "${text}" in its name.') || ' If that work did happen, record the atrace categories am, view, gfx and dalvik with the app in atrace_apps.') AS not_measured
      FROM chosen_slices

  - id: slices
    type: atomic
    name: By name
    description: These slices and all that lie inside them. Own time is a slice's time less that of its children.
    display: { level: key }
    sql_fragments: *chosen
    sql: |
      WITH
        RECURSIVE inside AS (
          SELECT id, ts, dur, name, process, thread FROM chosen_slices WHERE is_outermost
          UNION ALL
          SELECT child.id, child.ts, child.dur, child.name, process, thread
          FROM inside CROSS JOIN slice AS child ON child.parent_id = inside.id WHERE child.dur >= 0
        )
      SELECT th_stable_name(name) AS slice, process, thread, count() AS count,
        sum(dur - (SELECT total(dur) FROM slice WHERE parent_id = inside.id AND dur > 0)) / 1e6 AS own_ms,
        max(dur) / 1e6 AS longest_ms, ts AS longest_ts
      FROM inside GROUP BY 1, 2, 3 ORDER BY own_ms DESC, 1 LIMIT 50

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, CASE
        WHEN '${text}' = '' THEN
          printf('The longest slice on the %s thread of %s is "%s", at %.1f ms. The thread spent %.1f ms in slices.', thread, process, longest_slice, longest_ms, total_ms)
        WHEN count = 1 THEN printf('"%s" took %.1f ms, on the %s thread of %s.', longest_slice, total_ms, thread, process)
        ELSE printf('%d slices with "%s" in their name took %.1f ms in all%s. The longest is "%s", at %.1f ms, on the %s thread of %s.',
          count, '${text}', total_ms, iif(coalesce(${start_ts}, ${end_ts}) IS NULL, ', over the whole trace', ''), longest_slice, longest_ms, thread, process)
      END) AS text
      FROM ${totals}

  - id: largest
    type: atomic
    name: The largest by own time
    sql: SELECT * FROM ${slices} WHERE (SELECT count() FROM ${slices}) > 1 ORDER BY own_ms DESC LIMIT 3

  - id: findings
    type: diagnostic
    name: Where the time went
    rules:
      - { id: no_slices, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: largest_slice
        for_each: largest
        condition: item.own_ms > 0
        severity: info
        diagnosis: >-
          "${item.slice}": ${item.own_ms.toFixed(1)} ms of its own in ${item.count} slice${item.count === 1 ? '' : 's'}, on the ${item.thread} thread.

name: trace_section
version: '1'
type: composite
auto_run: { role: suggested, when: [slices], order: 90 }
meta:
  display_name: Trace section
  description: The time and count of the slices with a given name, as Macrobenchmark's TraceSectionMetric measures them.
  tags: [section, macrobenchmark]
triggers:
  keywords:
    en: [trace section, section, slice time, custom trace, beginsection, trace marker]
    zh: [区间, 耗时统计, 埋点, 自定义区间]
prerequisites:
  modules: [tracehound.apps, tracehound.recording]
inputs:
  - { name: section, type: string, required: true, description: 'The slice name, as a SQL LIKE pattern.' }
  - { use: package, description: Count only this app's processes. Without it every process counts. }
subject:
  section: ${section}
  package: ${package}
summary:
  - { from: totals, when: row.not_measured, text: '${row.not_measured}' }
  - { from: totals, text: '"${section}" ran ${row.count} time${row.count === 1 ? "" : "s"}, for ${row.sum_ms.toFixed(2)} ms in all.' }
metrics:
  - { key: section.sum_ms, label: Total time, unit: ms, from: totals.sum_ms, missing: &no_match "${item.not_measured ?? 'No finished slice has this name.'}" }
  - { key: section.count, label: Count, unit: count, direction: neutral, from: totals.count, missing: *no_match }
  - { key: section.first_ms, label: First, unit: ms, from: totals.first_ms, missing: *no_match }
  - { key: section.min_ms, label: Shortest, unit: ms, from: totals.min_ms, missing: *no_match }
  - { key: section.max_ms, label: Longest, unit: ms, from: totals.max_ms, missing: *no_match }
  - { key: section.average_ms, label: Average, unit: ms, from: totals.average_ms, missing: *no_match }
steps:
  - id: totals
    type: atomic
    display: { title: Section totals, layer: overview, level: key, hidden_columns: [not_measured] }
    sql: |
      WITH matches AS MATERIALIZED (
        SELECT slice.ts, slice.dur, th_processes.name AS process
        FROM slice
        LEFT JOIN thread_track ON thread_track.id = slice.track_id
        LEFT JOIN thread USING (utid)
        LEFT JOIN process_track ON process_track.id = slice.track_id
        LEFT JOIN th_processes ON th_processes.upid = coalesce(thread.upid, process_track.upid)
        WHERE slice.name LIKE '${section}' AND ('${package}' = '' OR th_is_app!(th_processes.name, '${package}'))
      ),
      -- Slices of the Perfetto SDK and of JSON have a category. So have the binder driver's, which no app wrote.
      writers AS MATERIALIZED (
        SELECT upid FROM th_atrace_writers
        UNION
        SELECT upid FROM thread_track CROSS JOIN thread USING (utid) WHERE EXISTS (SELECT 1 FROM slice WHERE track_id = thread_track.id AND category != 'binder')
      ),
      gap AS MATERIALIZED (
        SELECT CASE
          WHEN EXISTS (SELECT 1 FROM matches) THEN NULL
          WHEN NOT EXISTS (SELECT 1 FROM writers) THEN 'No process wrote a slice. Record with the app in atrace_apps.'
          WHEN '${package}' != ''
            AND (SELECT max(upid IN (SELECT upid FROM writers WHERE upid IS NOT NULL)) FROM th_processes WHERE th_is_app!(name, '${package}')) = 0
            THEN '${package} wrote no slice at all. Record with it in atrace_apps, while it is at work.'
        END AS not_measured
      )
      SELECT
        iif((SELECT not_measured FROM gap) IS NULL, count(), NULL) AS count,
        iif((SELECT not_measured FROM gap) IS NULL, total(dur) / 1e6, NULL) AS sum_ms,
        (SELECT dur / 1e6 FROM matches WHERE dur >= 0 ORDER BY ts) AS first_ms,
        min(dur) / 1e6 AS min_ms,
        max(dur) / 1e6 AS max_ms,
        avg(dur) / 1e6 AS average_ms,
        (SELECT count() FROM matches WHERE dur < 0) AS unfinished,
        (SELECT max(trace_end() - ts) / 1e6 FROM matches WHERE dur < 0) AS unfinished_at_least_ms,
        (SELECT group_concat(DISTINCT process) FROM matches) AS processes,
        (SELECT not_measured FROM gap) AS not_measured
      FROM matches WHERE dur >= 0
  - id: findings
    type: diagnostic
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: section_not_found
        for_each: totals
        condition: item.count === 0 && item.unfinished === 0
        severity: warning
        diagnosis: >-
          No slice${package ? ' of ' + package : ''} matches "${section}". A renamed section looks just like one that takes no time.
        suggestions: ['Check the section name and the package, and record with the app in atrace_apps.']
      - id: unfinished_slices
        for_each: totals
        condition: item.unfinished > 0
        severity: warning
        diagnosis: >-
          ${item.unfinished} matching slices never end and are left out of the totals. The longest had run for
          at least ${item.unfinished_at_least_ms.toFixed(1)} ms when the trace ended.
        suggestions: ['Record for longer, or look for a Trace.beginSection() without its endSection().']

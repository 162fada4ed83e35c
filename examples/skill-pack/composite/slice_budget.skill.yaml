name: slice_budget
version: '1'
type: composite
meta:
  display_name: Slice budget
  description: Holds a main-thread trace section to the time that the team allows it.
  tags: [example]
triggers:
  keywords: { en: [slice budget, over budget], zh: [耗时预算, 超出预算] }
prerequisites:
  modules: [slices.with_context]
inputs:
  - { name: package, type: string, description: The app. Without it every process counts. }
  - { name: section, type: string, default: RV OnBindView, description: 'The slice name, as a GLOB pattern.' }
  - { name: budget_ms, type: number, default: 8, description: How long one such slice may take. }
subject:
  section: ${section}
summary: >-
  ${totals.data[0].runs > 0 ? totals.data[0].over_budget + ' of ' + totals.data[0].runs + ' runs of "' + section + '" took over ' + budget_ms + ' ms.' : ''}
metrics:
  - { key: budget.over_count, label: Over budget, unit: count, from: totals.over_budget, missing: &none No main-thread slice has this name. }
  - { key: budget.longest_ms, label: Longest, unit: ms, from: totals.longest_ms, missing: *none }
steps:
  - id: totals
    type: atomic
    display: { title: Totals, layer: overview }
    sql_fragments: [fragments/main_thread_slices.sql]
    sql: |
      SELECT count() AS runs, sum(dur > ${budget_ms} * 1e6) AS over_budget, max(dur) / 1e6 AS longest_ms
      FROM main_thread_slices WHERE name GLOB '${section}'
  - id: slowest
    type: atomic
    condition: totals.data[0].over_budget > 0
    display: { title: Slices over budget }
    sql_fragments: [fragments/main_thread_slices.sql]
    sql: |
      SELECT process_name, name, ts, dur / 1e6 AS dur_ms
      FROM main_thread_slices WHERE name GLOB '${section}' AND dur > ${budget_ms} * 1e6
      ORDER BY dur DESC LIMIT 20
  - id: findings
    type: diagnostic
    inputs: [totals]
    rules:
      - id: far_over_budget
        for_each: slowest
        condition: item.dur_ms > 2 * budget_ms
        severity: warning
        diagnosis: ${item.name} took ${item.dur_ms.toFixed(1)} ms, more than twice its budget.
        evidence_fields: [ts, dur_ms]
        suggestions: [Move the work off the main thread.]
      - id: section_not_found
        condition: totals.data[0].runs === 0
        severity: warning
        diagnosis: No main-thread slice matches "${section}". Record with the app in atrace_apps and the view category.

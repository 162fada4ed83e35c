name: irq_analysis
version: '1'
type: composite
category: kernel
overview: { role: last_resort, when: [slices], order: 81 }
meta:
  display_name: Interrupt analysis
  description: The time that hard and soft interrupts took, by source and by CPU, with storms and slow handlers.
  tags: [irq, softirq, kernel]
triggers:
  keywords:
    en: [irq, softirq, interrupt, interrupts, interrupt storm, interrupt handler]
    zh: [中断, 硬中断, 软中断, 中断风暴]
translations:
  zh: { irq.total_ms: 中断总耗时, irq.cpu_pct: 中断的CPU占比, slow_handler: 中断处理慢, slow_softirq: 软中断慢, irq_storm: 中断风暴,
    cpu_loaded_by_irqs: 中断占用CPU, app_interrupted: 应用被中断打断 }
prerequisites:
  modules: [tracehound.interrupts]
inputs:
  - { use: package, description: "Also measure the time that interrupts took from this app's threads." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: irq.total_ms, label: Time in interrupts, unit: ms, from: irq_summary.total_ms, missing: &no_irqs '${item.not_measured}' }
  - { key: irq.cpu_pct, label: Share of all CPU time, unit: '%', from: irq_summary.cpu_pct, missing: *no_irqs }
  - { key: irq.hard_count, label: Hard interrupts, unit: count, from: irq_summary.hard_count, missing: &no_hard "${item.not_measured ?? 'No hard interrupt was recorded. Record irq/irq_handler_entry and irq/irq_handler_exit.'}" }
  - { key: irq.longest_hard_ms, label: Longest hard interrupt, unit: ms, from: irq_summary.longest_hard_ms, missing: *no_hard }
  - { key: irq.soft_count, label: Soft interrupts, unit: count, from: irq_summary.soft_count, missing: "${item.not_measured ?? 'No soft interrupt was recorded. Record irq/softirq_entry and irq/softirq_exit.'}" }
  - { key: irq.app_interrupted_ms, label: Time taken from the app, unit: ms, from: app_impact.interrupted_ms, missing: 'Needs interrupts and a package whose threads ran. Record the atrace categories irq and sched.' }

steps:
  - id: irq_summary
    type: atomic
    name: Interrupt load
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql]
    sql: |
      WITH
        -- The range that ftrace covers, which a ring buffer can make much shorter than the trace.
        covered AS (
          SELECT min(hi, max(irq_hi, coalesce(last_ts, irq_hi))) - max(lo, min(irq_lo, coalesce(first_ts, irq_lo))) AS dur, cpus
          FROM asked, th_sched_range, (SELECT min(ts) AS irq_lo, max(ts + dur) AS irq_hi FROM th_irqs)
        ),
        counts AS (
          SELECT count() AS irqs, nullif(sum(NOT is_soft), 0) AS hard_count, nullif(sum(is_soft), 0) AS soft_count, max(dur) FILTER (WHERE NOT is_soft) AS longest_hard
          FROM asked CROSS JOIN th_irqs WHERE th_reaches_into!(ts, dur, lo, hi)
        ),
        spent AS (SELECT nullif(sum(th_dur_between!(ts, dur, lo, hi)), 0) AS total FROM asked CROSS JOIN th_irq_time)
      SELECT total / 1e6 AS total_ms, 100.0 * total / dur / cpus AS cpu_pct, hard_count, soft_count, longest_hard / 1e6 AS longest_hard_ms,
        iif(dur > 0, dur / 1e6, NULL) AS dur_ms,
        coalesce(range_missing, iif(total IS NULL,
          'There are no interrupts in this range. Record the atrace category irq, or the ftrace events irq/irq_handler_entry, irq/irq_handler_exit, irq/softirq_entry and irq/softirq_exit.', NULL)) AS not_measured,
        app_missing
      FROM asked, asked_app, covered, counts, spent

  - id: irq_sources
    type: atomic
    name: Sources
    description: A soft interrupt's time includes the hard ones that arrived during it.
    condition: &measured '!irq_summary.data[0].not_measured'
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT name AS source, is_soft, count() AS count, 1e3 * count() / ${irq_summary.data[0].dur_ms} AS per_second,
        sum(th_dur_between!(ts, dur, lo, hi)) / 1e6 AS total_ms, max(dur) / 1e6 AS longest_ms, ts AS longest_ts
      FROM asked CROSS JOIN th_irqs WHERE th_reaches_into!(ts, dur, lo, hi)
      GROUP BY name, is_soft ORDER BY total_ms DESC LIMIT 50

  - id: irq_by_cpu
    type: atomic
    name: Each CPU
    condition: *measured
    display: true
    sql_fragments: *range
    sql: |
      SELECT cpu, dur / 1e6 AS total_ms, dur / 1e4 / ${irq_summary.data[0].dur_ms} AS cpu_pct
      FROM (SELECT cpu, sum(th_dur_between!(ts, dur, lo, hi)) AS dur FROM asked CROSS JOIN th_irq_time GROUP BY cpu)
      ORDER BY cpu LIMIT 256

  - id: app_impact
    type: atomic
    name: Time taken from the app
    condition: package && !irq_summary.data[0].not_measured
    display: true
    sql_fragments: [fragments/requested_scope.sql, fragments/scheduled_time.sql]
    sql: |
      WITH app AS MATERIALIZED (
        SELECT id, cpu, ts, dur FROM running WHERE utid IN (SELECT utid FROM thread WHERE upid IN (SELECT upid FROM asked_processes))
      )
      SELECT running / 1e6 AS running_ms, interrupted / 1e6 AS interrupted_ms, 100 * interrupted / running AS interrupted_pct
      FROM (SELECT sum(dur) AS running FROM app), (SELECT total(dur) AS interrupted FROM _interval_intersect!((app, th_irq_time), (cpu)))
      WHERE running > 0

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured,
        printf('%d interrupts took %.1f ms, %.2f%% of all CPU time. %s took the most, %.1f ms.',
          coalesce(hard_count, 0) + coalesce(soft_count, 0), total_ms, cpu_pct, '${irq_sources.data[0].source}', ${irq_sources.data[0].total_ms})
        || iif(${app_impact.data[0].interrupted_ms} IS NULL, '', printf(' They took %.1f ms from %s.', ${app_impact.data[0].interrupted_ms}, '${package}'))) AS text
      FROM ${irq_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_interrupts, for_each: irq_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: irq_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: slow_handler
        for_each: irq_sources
        condition: '!item.is_soft && item.longest_ms > 1'
        diagnosis: ${item.source} held its CPU for ${item.longest_ms.toFixed(1)} ms at the longest, during which no thread or other interrupt could run there.
        evidence_fields: [longest_ts]
        suggestions: ["Move the driver's work to a threaded interrupt or a workqueue. An app cannot fix this: send the trace to the device's maker."]
      - id: slow_softirq
        for_each: irq_sources
        condition: item.is_soft && item.longest_ms > 8
        diagnosis: The soft interrupt ${item.source} ran for ${item.longest_ms.toFixed(1)} ms at a stretch, long enough to make a frame late.
        evidence_fields: [longest_ts]
        suggestions: ['NET_RX and BLOCK follow bursts of network and disk traffic: spread those out, or keep them away from animations.']
      - id: irq_storm
        for_each: irq_sources
        condition: '!item.is_soft && item.per_second >= 10000 && item.count >= 1000'
        diagnosis: ${item.source} fired ${item.count} times, ${item.per_second.toFixed(0)} a second.
        suggestions: ['Batch sensor events with maxReportLatencyUs and avoid very short timers. If no client explains it, check the driver for an interrupt that it never clears.']
      - id: cpu_loaded_by_irqs
        for_each: irq_by_cpu
        condition: item.cpu_pct >= 15 && item.total_ms >= 20
        diagnosis: CPU ${item.cpu} spent ${item.cpu_pct.toFixed(0)}% of its time in interrupts.
        suggestions: ['Reduce the top source, or spread it over CPUs with /proc/irq/<number>/smp_affinity.']
      - id: app_interrupted
        for_each: app_impact
        condition: item.interrupted_pct >= 10 && item.interrupted_ms >= 10
        diagnosis: Interrupts took ${item.interrupted_ms.toFixed(1)} ms, ${item.interrupted_pct.toFixed(0)}% of the time that ${package} seemed to run.
        suggestions: ["The app's slices look that much slower than its code is. Measure again without the traffic that raises the top source."]

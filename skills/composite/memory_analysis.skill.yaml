name: memory_analysis
version: '1'
type: composite
category: memory
auto_run: { role: side, when: [counters], unless: [startup_analysis], order: 62 }
meta:
  display_name: Memory analysis
  description: How much memory processes used, whose keeps growing or spikes, and whether the device ran short.
  tags: [memory, rss, swap, pressure]
triggers:
  keywords:
    en: [memory, memory usage, memory growth, memory pressure, rss, ram, footprint, swap, pss, low on memory]
    zh: [内存, 内存占用, 内存增长, 内存压力, 可用内存, 内存不足]
analyst: { instead: java_heap_analysis, survey: { last_resort: 2 } }
translations:
  zh: { memory.peak_rss_mb: 常驻内存峰值, memory.growth_mb: 匿名内存与交换区增长, steady_growth: 内存持续增长, spike: 内存尖峰,
    large_footprint: 内存占用高, low_memory: 设备内存不足, swap_full: 交换区将满, memory_stalls: 等待内存 }
prerequisites:
  modules: [tracehound.memory_use, tracehound.wording]
inputs:
  - { use: target_app }
  - { use: start_ts, description: The start of the time to examine. }
  - { use: end_ts, description: The end of the time to examine. }

subject:
  package: ${device.data[0].package}
summary: ${headline.data[0].text}
# Each peak is the highest of any process examined. Growth is that of the one with most anonymous memory and swap.
metrics:
  - { key: memory.peak_rss_mb, label: Peak resident memory, unit: MB, from: most_resident.peak_rss_mb, missing: &no_process '${headline.data[0].not_measured}' }
  - { key: memory.peak_footprint_mb, label: Peak anonymous memory and swap, unit: MB, from: processes.peak_mb, missing: *no_process }
  - { key: memory.growth_mb, label: Growth of anonymous memory and swap, unit: MB, from: processes.growth_mb, missing: [
      { when: item.upid >= 0, text: 'Memory was read only once. Record linux.process_stats with a shorter proc_stats_poll_ms, or the ftrace event kmem/rss_stat.' }, *no_process] }
  - { key: memory.min_available_mb, label: Least memory available, unit: MB, direction: higher_is_better, from: device.min_available_mb, missing: 'Record linux.sys_stats with meminfo_period_ms.' }
  - { key: memory.stall_pct, label: Time stalled on memory, unit: '%', from: device.stall_pct, missing: 'Record linux.sys_stats with psi_period_ms.' }

steps:
  - id: processes
    type: atomic
    name: Memory by process
    description: >-
      Sizes other than RSS are anonymous memory plus swap. A process grows steadily if its lowest level rises
      from each quarter of the time to the next. The 20 largest are listed, and the 10 that grew most.
    display: { layer: overview, level: key, hidden_columns: [upid] }
    sql_fragments: &requested [fragments/requested_scope.sql]
    sql: |
      WITH
        levels AS (
          SELECT upid, rss_mb, swap_mb, footprint_mb AS mb, max(ts, from_ts) AS ts, min(end_ts, to_ts) AS end_ts
          FROM request CROSS JOIN th_process_memory WHERE upid IN requested_processes AND ts <= to_ts AND end_ts > from_ts AND problem IS NULL
        ),
        placed AS (
          SELECT *, first_value(mb) OVER life AS first_mb, last_value(mb) OVER life AS last_mb,
            ts - first_value(ts) OVER life AS since, end_ts - first_value(ts) OVER life AS until,
            last_value(end_ts) OVER life - first_value(ts) OVER life AS span
          FROM levels WINDOW life AS (PARTITION BY upid ORDER BY ts ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
        ),
        sums AS (
          SELECT upid, first_mb, last_mb, span, max(mb) AS peak_mb, max(rss_mb) AS peak_rss_mb, max(swap_mb) AS peak_swap_mb,
            min(iif(since < span * 0.25, mb, NULL)) AS floor1,
            min(iif(since < span * 0.5 AND until > span * 0.25, mb, NULL)) AS floor2,
            min(iif(since < span * 0.75 AND until > span * 0.5, mb, NULL)) AS floor3,
            min(iif(until > span * 0.75, mb, NULL)) AS floor4
          FROM placed GROUP BY upid
        )
      SELECT name AS process, pid, peak_rss_mb, peak_mb, first_mb, last_mb,
        -- A poll reports only what changed, so one level is no growth as long as some process has a second.
        iif((SELECT count() > count(DISTINCT upid) FROM th_process_memory), last_mb - first_mb, NULL) AS growth_mb, peak_swap_mb, span / 1e6 AS observed_ms,
        coalesce(min(floor2 - floor1, floor3 - floor2, floor4 - floor3) > max((last_mb - first_mb) / 10, 0), 0) AS is_growing_steadily, upid
      FROM (SELECT *, row_number() OVER (ORDER BY peak_mb DESC) AS by_size, row_number() OVER (ORDER BY last_mb - first_mb DESC) AS by_growth FROM sums)
      CROSS JOIN th_processes USING (upid)
      WHERE by_size <= 20 OR (by_growth <= 10 AND last_mb > first_mb) ORDER BY by_size

  - id: most_resident
    type: atomic
    name: The most resident memory
    description: RSS also counts files that are mapped, which processes share and the kernel can drop.
    display: true
    sql_fragments: *requested
    sql: |
      SELECT name AS process, pid, rss_mb AS peak_rss_mb FROM request CROSS JOIN th_process_memory CROSS JOIN th_processes USING (upid)
      WHERE upid IN requested_processes AND ts <= to_ts AND end_ts > from_ts AND problem IS NULL ORDER BY rss_mb DESC LIMIT 1

  - id: device
    type: atomic
    name: The device's memory
    display: { layer: overview, level: key, hidden_columns: [package] }
    sql_fragments: *requested
    sql: |
      SELECT (SELECT package FROM request) AS package,
        max(iif(name = 'MemTotal', high, NULL)) / 1048576 AS total_mb,
        max(iif(name = 'MemAvailable', low, NULL)) / 1048576 AS min_available_mb,
        max(iif(name = 'SwapTotal', high, NULL)) / 1048576 AS swap_total_mb,
        max(iif(name = 'SwapFree', low, NULL)) / 1048576 AS min_swap_free_mb,
        max(iif(name = 'psi.mem.some', 100.0 * (high - low) / span, NULL)) AS stall_pct
      FROM (
        SELECT name, min(value) AS low, max(value) AS high, max(ts) - min(ts) AS span
        FROM request CROSS JOIN th_device_memory WHERE ts <= to_ts AND end_ts > from_ts AND from_ts <= to_ts GROUP BY name
      )

  - id: timeline
    type: atomic
    name: The largest process over time
    description: Every change or, past 200, the highest of each equal share.
    condition: processes.data.length > 0
    display: { format: chart, level: debug }
    sql_fragments: *requested
    sql: |
      SELECT offset_ms, max(footprint_mb) AS footprint_mb, rss_mb
      FROM (
        SELECT max(ts - from_ts, 0) / 1e6 AS offset_ms, footprint_mb, rss_mb, ntile(200) OVER (ORDER BY ts) AS share
        FROM request CROSS JOIN th_process_memory WHERE upid = ${processes.data[0].upid} AND ts <= to_ts AND end_ts > from_ts
      )
      GROUP BY share

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT not_measured,
        coalesce(not_measured,
          printf('%s%s peaked at %s of anonymous memory and swap', '${processes.data[0].process}', iif(package IS NULL, ', the largest process,', ''),
            th_size_text!(${processes.data[0].peak_mb} * 1048576, 0))
          || CASE WHEN ${processes.data[0].growth_mb} IS NULL THEN '.' WHEN began = ended THEN ', and ended as it began.' ELSE printf(', and went from %s to %s.', began, ended) END
          || printf(' Counting mapped files, %s %s resident.', iif(${most_resident.data[0].pid} = ${processes.data[0].pid}, 'it had', '${most_resident.data[0].process} had the most,'),
            th_size_text!(${most_resident.data[0].peak_rss_mb} * 1048576, 0)))
        || iif(${device.data[0].min_available_mb} IS NULL, '', printf(' The device had at least %.0f MB available.', ${device.data[0].min_available_mb})) AS text
      FROM (
        SELECT package, iif(${processes.data[0].upid} IS NULL, coalesce(problem,
          'The memory of ' || coalesce(package, 'processes') || ' was not recorded. Record linux.process_stats with proc_stats_poll_ms, or the ftrace event kmem/rss_stat.'
        ), NULL) AS not_measured,
          th_size_text!(${processes.data[0].first_mb} * 1048576, 0) AS began, th_size_text!(${processes.data[0].last_mb} * 1048576, 0) AS ended
        FROM request
      )

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: headline, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      # Any app grows while it starts, so a short trace shows no leak.
      - id: steady_growth
        for_each: processes
        condition: item.is_growing_steadily && item.observed_ms >= 10000 && item.growth_mb >= 20 && item.growth_mb >= item.first_mb / 10
        diagnosis: >-
          ${item.process} grew steadily from ${item.first_mb.toFixed(0)} to ${item.last_mb.toFixed(0)} MB in ${(item.observed_ms / 1000).toFixed(0)} s
          and gave none of it back. That is how a leak or an unbounded cache looks.
        suggestions:
          - &look_inside Take a heap dump for java_heap_analysis, and record android.heapprofd for native_heap_analysis.
      - id: spike
        for_each: processes
        condition: item.last_mb > 0 && item.peak_mb - Math.max(item.first_mb, item.last_mb) >= Math.max(100, item.peak_mb / 3)
        diagnosis: ${item.process} spiked to ${item.peak_mb.toFixed(0)} MB and fell back to ${item.last_mb.toFixed(0)} MB. A spike gets other apps killed.
        suggestions: ['Stream large files and responses, and decode images at the size shown.']
      - id: large_footprint
        for_each: processes
        condition: item.peak_mb >= (device.data[0].total_mb ?? 4096) / 4
        diagnosis: >-
          ${item.process} held ${item.peak_mb.toFixed(0)} MB of anonymous memory and swap${device.data[0].total_mb ? ', on a device with ' + device.data[0].total_mb.toFixed(0) + ' MB' : ''}.
        suggestions: ['Bound caches, and release them in onTrimMemory().', *look_inside]
      - id: low_memory
        for_each: device
        condition: item.min_available_mb !== null && item.min_available_mb < (item.total_mb ?? 2048) / 10
        diagnosis: >-
          The device's available memory fell to ${item.min_available_mb.toFixed(0)} MB${item.total_mb ? ' of ' + item.total_mb.toFixed(0) : ''}.
        suggestions: [&kills 'Shrink the largest processes, and run lmk_analysis to see what was killed.']
      - id: swap_full
        for_each: device
        condition: item.min_swap_free_mb !== null && item.min_swap_free_mb < item.swap_total_mb / 10
        diagnosis: Free swap fell to ${item.min_swap_free_mb.toFixed(0)} MB of ${item.swap_total_mb.toFixed(0)}, the level at which lmkd begins to kill.
        suggestions: [*kills]
      - id: memory_stalls
        for_each: device
        condition: item.stall_pct >= 7
        diagnosis: Tasks were stalled on memory for ${item.stall_pct.toFixed(0)}% of the time, reclaiming pages or reading them back.
        suggestions: [*kills]

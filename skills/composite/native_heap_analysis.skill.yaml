name: native_heap_analysis
version: '1'
type: composite
category: memory
overview: { when: [native_heap], order: 11 }
meta:
  display_name: Native heap analysis
  description: The functions and libraries whose native allocations were not freed, those that grow from dump to dump, and those that churn.
  tags: [heapprofd, malloc, native, memory]
triggers:
  keywords:
    en: [native heap, native memory, native leak, native memory leak, heapprofd, malloc, heap profile, c++ memory, jni leak]
    zh: [native内存, native泄漏, native内存泄漏, 原生内存, 原生堆, native 堆]
translations:
  zh: { native_heap.unreleased_bytes: 未释放的native内存, native_heap.allocated_bytes: 累计分配, native_leak: 疑似native泄漏,
    large_holder: 持有大量内存, churn: 频繁分配 }
prerequisites:
  modules: [tracehound.native_heap]
inputs:
  - { use: package, description: The app. Without it the profiled process that holds most is examined. }
  - { name: heap_name, type: string, description: 'The heap, such as libc.malloc, or com.android.art for Java allocations.' }
  - { use: events, of: dumps }

subject:
  package: ${totals.data[0].process ?? package}
summary: ${headline.data[0].text}
metrics:
  - { key: native_heap.unreleased_bytes, label: Allocated and not freed, unit: bytes, from: totals.unreleased_bytes, missing: "${item.heap_name ? 'Frees are not recorded for the Java heap. Use java_heap_analysis on a heap dump.' : headline.data[0].text}" }
  - { key: native_heap.allocated_bytes, label: Allocated, unit: bytes, from: totals.allocated_bytes, missing: '${headline.data[0].text}' }

steps:
  - id: totals
    type: atomic
    name: The heap profile
    description: Sizes are estimates from samples, and cover only what was allocated while recording.
    display: { layer: overview, level: key }
    sql_fragments: &requested [fragments/requested_allocations.sql]
    sql: |
      SELECT name AS process, heap_name, dumps, iif(heap_name IS 'com.android.art', NULL, held) AS unreleased_bytes, allocated AS allocated_bytes,
        100.0 * unnamed / allocated AS unnamed_pct
      FROM chosen_heap LEFT JOIN th_processes USING (upid), (
        SELECT sum(size) AS held, sum(max(size, 0)) AS allocated, total(iif(function IS NULL, max(size, 0), 0)) AS unnamed FROM allocations
      )

  - id: sites
    type: atomic
    name: Allocating functions
    description: The 20 that hold most and the 10 that allocated most, each with the stack that allocated most. Allocator frames are skipped.
    condition: &has_profile totals.data.length > 0
    display: { level: key }
    sql_fragments: *requested
    sql: |
      WITH
        by_stack AS (
          SELECT function, library, ts, frame_id, sum(size) AS held, sum(max(size, 0)) AS allocated FROM allocations GROUP BY frame_id, ts
        ),
        by_dump AS (
          SELECT function, library, sum(held) AS held, sum(allocated) AS allocated, max(allocated) AS most, frame_id FROM by_stack GROUP BY function, library, ts
        ),
        by_site AS (
          SELECT function, library, sum(held) AS held, sum(allocated) AS allocated, sum(held > 0) AS grew, max(most), frame_id FROM by_dump GROUP BY function, library
        )
      SELECT coalesce(function, 'unnamed code') AS function, library, iif(${totals.data[0].unreleased_bytes} IS NULL, NULL, held) AS unreleased_bytes,
        allocated AS allocated_bytes, iif(${totals.data[0].unreleased_bytes} IS NULL, NULL, grew) AS dumps_grown, th_allocation_stack(frame_id) AS stack
      FROM (SELECT *, row_number() OVER (ORDER BY held DESC) AS by_held, row_number() OVER (ORDER BY allocated DESC) AS by_allocated FROM by_site)
      WHERE by_held <= 20 OR by_allocated <= 10 ORDER BY by_held

  - id: libraries
    type: atomic
    name: Allocations by library
    condition: &has_frees totals.data.length > 0 && totals.data[0].unreleased_bytes !== null
    display: true
    sql_fragments: *requested
    sql: |
      SELECT library, sum(size) AS unreleased_bytes, sum(max(size, 0)) AS allocated_bytes FROM allocations GROUP BY library ORDER BY unreleased_bytes DESC LIMIT 15

  - id: dumps
    type: atomic
    name: Unreleased memory at each dump
    description: The last 200.
    condition: *has_frees
    display: true
    sql_fragments: *requested
    sql: |
      SELECT * FROM (SELECT ts, sum(sum(size)) OVER (ORDER BY ts) AS unreleased_bytes FROM allocations GROUP BY ts ORDER BY ts DESC LIMIT 200) ORDER BY ts

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT CASE
        WHEN ${totals.data[0].unreleased_bytes} IS NOT NULL THEN
          printf('%s: %.1f MB of native memory not freed, of %.1f MB allocated. %s in %s holds most, %.1f MB.', '${totals.data[0].process}',
            ${totals.data[0].unreleased_bytes} / 1048576.0, ${totals.data[0].allocated_bytes} / 1048576.0,
            '${sites.data[0].function}', '${sites.data[0].library}', ${sites.data[0].unreleased_bytes} / 1048576.0)
        WHEN ${totals.data[0].allocated_bytes} IS NOT NULL THEN
          printf('%s: %.1f MB allocated on the Java heap. %s allocated most, %.1f MB.', '${totals.data[0].process}',
            ${totals.data[0].allocated_bytes} / 1048576.0, '${sites.data[0].function}', ${sites.data[0].allocated_bytes} / 1048576.0)
        ELSE coalesce(
          (
            SELECT 'No heap profile matches the request. The trace has: ' || group_concat(name || ' (' || heap_name || ')', ', ') || '.'
            FROM (SELECT DISTINCT upid, heap_name FROM heap_profile_allocation LIMIT 10) CROSS JOIN th_processes USING (upid)
          ),
          'The trace holds no native heap profile. Record the data source android.heapprofd, with a profileable or debuggable app in process_cmdline.'
        )
      END AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: totals.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    name: What to change
    inputs: [totals]
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: no_symbols
        condition: totals.data[0].unnamed_pct >= 25
        severity: info
        diagnosis: ${totals.data[0].unnamed_pct.toFixed(0)}% of the bytes were allocated by code with no symbols.
        suggestions: ['Run traceconv symbolize with the unstripped libraries, and append its output to the trace.']
      - id: native_leak
        for_each: sites
        condition: item.dumps_grown >= 3 && item.dumps_grown >= totals.data[0].dumps * 0.8 && item.unreleased_bytes >= 1048576
        severity: critical
        diagnosis: >-
          ${item.function} in ${item.library} held more at ${item.dumps_grown} of ${totals.data[0].dumps} dumps, and has not freed
          ${(item.unreleased_bytes / 1048576).toFixed(1)} MB. That is how a leak looks. Stack: ${item.stack}.
        suggestions: ['Free on every path, or give the memory to a std::unique_ptr. If a Java object owns it, close that object.']
      - id: large_holder
        for_each: sites
        condition: item.unreleased_bytes >= Math.max(50 * 1048576, totals.data[0].unreleased_bytes / 4)
        diagnosis: >-
          ${item.function} in ${item.library} holds ${(item.unreleased_bytes / 1048576).toFixed(1)} MB of native memory. Stack: ${item.stack}.
        suggestions:
          - Bound it if it is a cache, and map large read-only data from a file.
          - >-
            ${totals.data[0].dumps < 3 ? 'To tell a leak from a cache, record several dumps with continuous_dump_config.' : ''}
      - id: churn
        for_each: sites
        condition: item.allocated_bytes >= Math.max(500 * 1048576, totals.data[0].allocated_bytes / 4) && item.unreleased_bytes < item.allocated_bytes / 10
        diagnosis: >-
          ${item.function} in ${item.library} allocated ${(item.allocated_bytes / 1048576).toFixed(0)} MB${item.unreleased_bytes === null ? '' : ' and soon freed it'}. Stack: ${item.stack}.
        suggestions: ['Reuse one buffer or a pool, and reserve the capacity of containers.']

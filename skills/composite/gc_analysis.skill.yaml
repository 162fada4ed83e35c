name: gc_analysis
version: '1'
type: composite
category: memory
meta:
  display_name: Garbage collection analysis
  description: How often and how long ART collected garbage, what set it off, how fast the app allocates, and the time that the main thread lost.
  tags: [gc, art, allocation]
triggers:
  keywords:
    en: [gc, garbage collection, garbage collector, gc pause, allocation rate, memory churn, garbage, allocating too much, too many allocations, object churn]
    zh: [垃圾回收, GC暂停, 频繁GC, 内存抖动, GC, 垃圾收集, 频繁分配]
analyst: { survey: { waits: 3 } }
translations:
  zh: { gc.count: 垃圾回收次数, gc.total_ms: 回收总耗时, gc.max_ms: 最长一次回收, main_thread_stopped: 垃圾回收暂停主线程, heap_exhausted: Java堆耗尽,
    frequent_gc: 垃圾回收频繁, native_pressure: native分配触发回收, explicit_gc: 显式触发回收 }
prerequisites:
  modules: [tracehound.collections, tracehound.recording]
inputs:
  - { use: target_app }
  - { use: events, of: collections that begin }

subject:
  package: ${totals.data[0].package}
summary: ${totals.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: gc.count, label: Garbage collections, unit: count, from: totals.collections, missing: &unmeasured "${item.not_measured ?? 'No collection ran.'}" }
  - { key: gc.total_ms, label: Time collecting, unit: ms, from: totals.total_ms, missing: *unmeasured }
  - { key: gc.max_ms, label: Longest collection, unit: ms, from: totals.max_ms, missing: *unmeasured }
  - { key: gc.main_thread_blocked_ms, label: Main thread collecting or waiting for it, unit: ms, from: totals.main_thread_ms, missing: *unmeasured }
  - { key: gc.allocated_mb, label: Allocated on the Java heap, unit: MB, from: totals.allocated_mb, missing: "${item.not_measured ?? 'The counter Heap size (KB) has fewer than two values. Record the atrace category dalvik for longer.'}" }

steps:
  - id: totals
    type: atomic
    name: Garbage collection
    description: Most of a collection runs beside the app's threads. `main_thread_ms` is what stopped a main thread.
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_collections.sql, fragments/silent_app.sql]
    sql: |
      SELECT package, sums.*, not_measured
      FROM (
        SELECT package, CASE
          WHEN NOT (th_records_category('dalvik') OR EXISTS (SELECT 1 FROM th_collections) OR EXISTS (SELECT 1 FROM th_java_heap_sizes))
            THEN 'Garbage collection was not recorded. Record the atrace category dalvik.'
          WHEN EXISTS (SELECT 1 FROM gc_events) THEN problem
          ELSE coalesce(problem, silence)
        END AS not_measured
        FROM request, silent_app
      ) LEFT JOIN (
        SELECT count(gc_dur) AS collections, total(gc_dur) / 1e6 AS total_ms, max(gc_dur) / 1e6 AS max_ms, total(dur * is_main_thread) / 1e6 AS main_thread_ms,
          sum(reclaimed_mb) AS reclaimed_mb, (SELECT sum(allocated_mb) FROM heap_sizes) AS allocated_mb
        FROM (SELECT *, iif(kind = 'wait', NULL, dur) AS gc_dur FROM gc_events)
      ) AS sums ON not_measured IS NULL

  - id: processes
    type: atomic
    name: Collections by process
    description: '`alloc` collections ran because an allocation failed; `native_alloc` ones because of native memory that Java objects own.'
    condition: &measured totals.data[0].not_measured === null
    display: { level: key }
    sql_fragments: *requested
    sql: |
      SELECT process, collections, total_ms, collections / seconds AS per_second, total_ms / 10 / seconds AS time_pct,
        alloc, native_alloc, explicit, reclaimed_mb,
        (SELECT sum(allocated_mb) FROM th_java_heap_sizes WHERE upid = sums.upid AND ts BETWEEN from_ts AND to_ts) / seconds AS allocated_mb_per_second,
        (SELECT max(heap_mb) FROM th_java_heap_sizes WHERE upid = sums.upid AND ts BETWEEN from_ts AND to_ts) AS peak_heap_mb
      FROM (SELECT from_ts, to_ts, th_recorded_dur(from_ts, to_ts) / 1e9 AS seconds FROM request), (
        SELECT upid, process, count() AS collections, sum(dur) / 1e6 AS total_ms, sum(kind = 'alloc') AS alloc,
          sum(kind = 'native_alloc') AS native_alloc, sum(kind = 'explicit') AS explicit, sum(reclaimed_mb) AS reclaimed_mb
        FROM gc_events WHERE kind != 'wait' GROUP BY upid ORDER BY total_ms DESC LIMIT 20
      ) AS sums
      ORDER BY total_ms DESC

  - id: longest_collections
    type: atomic
    name: Longest collections
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, thread, kind, name, ts, dur / 1e6 AS dur_ms, reclaimed_mb, heap_after_mb, id AS slice_id
      FROM gc_events WHERE kind != 'wait' ORDER BY dur DESC LIMIT 20

  - id: main_thread_stops
    type: atomic
    name: Main threads that collected or waited for a collection
    condition: *measured
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, count() AS stops, sum(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms, name AS longest, inside, ts
      FROM gc_events WHERE is_main_thread GROUP BY upid ORDER BY total_ms DESC LIMIT 20

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT printf('%s: %d garbage %s in %.1f s', who, collections, iif(collections = 1, 'collection', 'collections'), th_recorded_dur(from_ts, to_ts) / 1e9)
        || iif(collections = 0, '.', printf(' took %.1f ms, the longest %.1f ms.', total_ms, max_ms))
        || printf(' Main threads lost %.1f ms to collection.', main_thread_ms) AS text
      FROM request, ${totals}

  - id: findings
    type: diagnostic
    spot_from: longest_collections.data.find(gc => gc.process === item.process)
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: main_thread_stopped
        for_each: main_thread_stops
        condition: item.max_ms >= 16
        diagnosis: >-
          Garbage collection stopped the main thread of ${item.process} for ${item.total_ms.toFixed(1)} ms. The longest stop was
          ${item.max_ms.toFixed(1)} ms, as "${item.longest}"${item.inside ? ' in "' + item.inside + '"' : ''}.
        suggestions:
          - - when: item.longest.includes('Explicit')
              text: Remove the call to System.gc().
            - Allocate large bitmaps and buffers off the main thread, and reuse them.
      - id: heap_exhausted
        for_each: processes
        condition: item.alloc > 0
        severity: critical
        diagnosis: >-
          ${item.process} found its Java heap full, which forced ${item.alloc} of its collections${item.peak_heap_mb ? ', at up to ' + item.peak_heap_mb.toFixed(0) + ' MB' : ''}.
          That is the step before OutOfMemoryError.
        suggestions: ['Take a heap dump and run java_heap_analysis to see what holds the memory.']
      - id: frequent_gc
        for_each: processes
        condition: item.collections >= 5 && (item.per_second >= 1 || item.time_pct >= 20)
        diagnosis: >-
          ${item.process} collected ${item.collections} times, ${item.per_second.toFixed(1)} a second, for ${item.time_pct.toFixed(0)}% of the
          time${item.allocated_mb_per_second ? '. It allocates ' + item.allocated_mb_per_second.toFixed(1) + ' MB a second' : ''}.
        suggestions:
          - Allocate nothing in onDraw(), list binding and tight loops, and reuse buffers.
          - To find the allocations, record android.heapprofd with the heap com.android.art and run native_heap_analysis with that heap_name.
      - id: native_pressure
        for_each: processes
        condition: item.native_alloc >= 3 && item.native_alloc >= item.collections / 2 && item.per_second >= 0.2
        diagnosis: Native memory owned by Java objects set off ${item.native_alloc} collections in ${item.process}.
        suggestions: ['Decode bitmaps at the size shown and pool them, and close native-backed objects when done.']
      - id: explicit_gc
        for_each: processes
        condition: item.explicit >= 3 && item.per_second >= 0.1
        diagnosis: ${item.explicit} collections in ${item.process} were asked for explicitly.
        suggestions: ['Remove calls to System.gc() and Runtime.gc(). LeakCanary and dumpsys meminfo also cause them.']

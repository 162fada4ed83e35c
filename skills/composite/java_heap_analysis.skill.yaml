name: java_heap_analysis
version: '1'
type: composite
category: memory
overview: { when: [java_heap], order: 10 }
meta:
  display_name: Java heap analysis
  description: A heap dump's leaked activities and services, and the app's classes by retained size, each with its path from a root.
  tags: [heap dump, hprof, leak, memory]
triggers:
  keywords:
    en: [java heap, heap dump, hprof, memory leak, leak, leaked, leaking, retained size, leakcanary, outofmemoryerror, oom, out of memory, biggest objects, largest objects, retaining, heap, retained, gc root, reference chain, instances]
    zh: [内存泄漏, 内存泄露, 堆转储, Java堆, 引用链, 内存溢出, 泄漏, 泄露, OOM, 大对象]
  patterns: ['\b(keep|kept|hold)\w*( \w+){0,3} alive\b']
analyst: { survey: { java_heap: 1 } }
translations:
  zh: { java_heap.reachable_bytes: 可达Java堆, java_heap.leaked_count: 泄漏对象数, leak: 内存泄漏, large_retainer: 持有大量内存,
    class_grows: 持有的内存增长 }
prerequisites:
  modules: [tracehound.java_heap]
inputs:
  - { use: package, description: The app. Without it the last dump of any process is examined. }
  - { use: start_ts, description: Only dumps at or after this time. }
  - { use: end_ts, description: Only dumps at or before this time. The last is examined and compared with the first. }

subject:
  package: ${dump.data[0].process ?? package}
summary: ${headline.data[0].text}
metrics:
  - { key: java_heap.reachable_bytes, label: Reachable Java heap, unit: bytes, from: dump.reachable_bytes, missing: &no_dump '${headline.data[0].text}' }
  - { key: java_heap.native_bytes, label: Native memory owned by Java objects, unit: bytes, from: dump.native_bytes, missing: *no_dump }
  - { key: java_heap.object_count, label: Reachable objects, unit: count, from: dump.reachable_objects, missing: *no_dump }
  - { key: java_heap.leaked_count, label: Leaked objects, unit: count, from: dump.leaked_objects, missing: *no_dump }

steps:
  - id: dump
    type: atomic
    name: The heap dump
    display: { layer: overview, level: key, hidden_columns: [upid] }
    sql: |
      SELECT process, ts, objects, reachable_objects, heap_bytes, reachable_bytes, native_bytes,
        (SELECT count() FROM th_heap_leaks WHERE upid = dump.upid AND ts = dump.ts) AS leaked_objects,
        min(ts) OVER (PARTITION BY upid) AS first_dump_ts, upid
      FROM th_heap_dumps AS dump
      WHERE ('${package}' = '' OR process IS NULL OR th_is_app!(process, '${package}')) AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
      ORDER BY ts DESC, reachable_bytes DESC LIMIT 1

  - id: leaks
    type: atomic
    name: Leaks
    description: Activities and services that Android has let go of, and objects that LeakCanary watches, which are still strongly held.
    condition: &has_dump dump.data.length > 0
    display: { level: key }
    sql: |
      SELECT class, min(reason) AS reason, count() AS instances, sum(retained_bytes) AS retained_bytes, path
      FROM (
        SELECT *, th_path_from_root(id) AS path
        FROM (SELECT * FROM th_heap_leaks WHERE upid = ${dump.data[0].upid} AND ts = ${dump.data[0].ts} ORDER BY retained_bytes DESC LIMIT 500)
      )
      GROUP BY class, path ORDER BY retained_bytes DESC LIMIT 20

  - id: app_classes
    type: atomic
    name: The app's classes by retained size
    description: >-
      Retained memory, Java and native, would be freed with the instances; with `is_static`, with the class's static fields.
      The path leads to the instance that retains most.
    condition: *has_dump
    display: { level: key }
    sql: |
      SELECT class, is_static, instances, shallow_bytes, retained_bytes,
        100.0 * retained_bytes / (${dump.data[0].reachable_bytes} + ${dump.data[0].native_bytes}) AS heap_pct,
        th_path_from_root((
          SELECT id FROM heap_graph_object CROSS JOIN heap_graph_dominator_tree USING (id)
          WHERE type_id = largest.type_id AND +graph_sample_ts = largest.ts ORDER BY dominated_size_bytes + dominated_native_size_bytes DESC
        )) AS path
      FROM (
        SELECT * FROM th_heap_classes WHERE is_app AND upid = ${dump.data[0].upid} AND ts = ${dump.data[0].ts} ORDER BY retained_bytes DESC, class LIMIT 25
      ) AS largest
      ORDER BY retained_bytes DESC, class

  - id: all_classes
    type: atomic
    name: All classes by retained size
    condition: *has_dump
    display: true
    sql: |
      SELECT class, is_static, instances, shallow_bytes, retained_bytes
      FROM th_heap_classes WHERE upid = ${dump.data[0].upid} AND ts = ${dump.data[0].ts} ORDER BY retained_bytes DESC, class LIMIT 25

  - id: growth
    type: atomic
    name: The app's classes that grew since the first dump
    condition: dump.data.length > 0 && dump.data[0].first_dump_ts !== dump.data[0].ts
    display: true
    sql: |
      SELECT class, is_static, sum(sign * instances) AS added_instances, sum(sign * retained_bytes) AS added_bytes
      FROM (
        SELECT *, iif(ts = ${dump.data[0].ts}, 1, -1) AS sign FROM th_heap_classes
        WHERE is_app AND upid = ${dump.data[0].upid} AND ts IN (${dump.data[0].first_dump_ts}, ${dump.data[0].ts})
      )
      GROUP BY class, is_static HAVING added_bytes > 0 ORDER BY added_bytes DESC LIMIT 15

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(
        (
          SELECT printf('%s: %.1f MB reachable in %d objects. ', coalesce(process, 'The heap dump'), reachable_bytes / 1048576.0, reachable_objects)
            || iif(${dump.data[0].leaked_objects} = 0, 'No activity or service has leaked.',
                 printf('%d leaked, the largest a %s.', ${dump.data[0].leaked_objects}, '${leaks.data[0].class}'))
            || iif(${app_classes.data[0].retained_bytes} IS NULL, '',
                 printf(' Of the app''s classes, %s retains most, %.0f KB.', '${app_classes.data[0].class}', ${app_classes.data[0].retained_bytes} / 1024.0))
          FROM th_heap_dumps WHERE upid = ${dump.data[0].upid} AND ts = ${dump.data[0].ts}
        ),
        (SELECT 'No heap dump matches the request. The trace has dumps of: ' || group_concat(DISTINCT coalesce(process, 'an unnamed process')) || '.' FROM th_heap_dumps),
        'The trace holds no Java heap dump. Record the data source android.java_hprof, or upload the file that `adb shell am dumpheap` writes.'
      ) AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: dump.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    name: What to change
    inputs: [dump]
    rules:
      - { id: not_measured, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: leak
        for_each: leaks
        condition: true
        severity: critical
        diagnosis: >-
          ${item.class}, ${item.reason}, has leaked: ${item.instances} ${item.instances === 1 ? 'instance retains' : 'instances retain'}
          ${item.retained_bytes} bytes. Held by: ${item.path}.
        suggestions:
          - - when: item.path.startsWith('static ')
              text: 'Cut this path when the object is destroyed: clear the field, or remove the listener or entry.'
            - when: item.path.includes('JNI')
              text: Native code or another process holds it. Clear its reference to the object on destruction, or make that reference weak.
            - { when: item.path, text: A running thread holds it. Cancel that work on destruction. }
          - Give long-lived objects the application context, and make inner classes static.
      - id: large_retainer
        for_each: app_classes
        condition: item.heap_pct >= 25 && item.retained_bytes >= 20 * 1048576
        diagnosis: >-
          ${item.is_static ? 'The static fields' : 'Instances'} of ${item.class} retain ${(item.retained_bytes / 1048576).toFixed(1)} MB,
          ${item.heap_pct.toFixed(0)}% of the heap. Held by: ${item.path}.
        suggestions: ['If it is a cache, bound it with LruCache and empty it in onTrimMemory().']
      - id: class_grows
        for_each: growth
        condition: item.added_bytes >= 5 * 1048576
        diagnosis: ${item.class} retains ${(item.added_bytes / 1048576).toFixed(1)} MB more than in the first dump, with ${item.added_instances} more instances.
        suggestions: ['If both dumps were taken on the same screen, find what adds these objects and never removes them.']

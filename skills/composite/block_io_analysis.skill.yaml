name: block_io_analysis
version: '1'
type: composite
category: io
auto_run: { role: last_resort, when: [storage], order: 71 }
meta:
  display_name: Block IO analysis
  description: Which threads waited for storage and in which kernel functions, and how busy and slow each block device was.
  tags: [io, disk, storage]
triggers:
  keywords:
    en: [block io, disk, disk io, io wait, iowait, i/o, storage, fsync, ufs, emmc, io, file reads, file writes, reading files, writing files, file system, filesystem, sqlite, database]
    zh: [磁盘, 存储, 块设备, IO 等待, IO等待, 读写, 闪存, IO, 文件读, 写文件, 读文件, 文件系统, 数据库]
translations:
  zh: { io.wait_ms: 线程等待IO时长, io.main_thread_wait_ms: 主线程等待IO时长, main_thread_io: 主线程等待IO, slow_storage: 存储慢,
    storage_saturated: 存储满载 }
prerequisites:
  modules: [tracehound.system, linux.block_io]
inputs:
  - { use: package, description: "List only this app's waits. Devices are always those of the whole system." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: io.wait_ms, label: Threads waiting for IO, unit: ms, from: io_summary.wait_ms, missing: &no_waits '${item.not_measured ?? item.app_missing ?? item.waits_missing}' }
  - { key: io.main_thread_wait_ms, label: Main threads of apps waiting for IO, unit: ms, from: io_summary.main_thread_wait_ms, missing: *no_waits }
  - { key: io.request_count, label: Block requests, unit: count, from: io_summary.requests, missing: &no_requests 'No block request finished in the range. Record the ftrace events block/block_rq_issue and block/block_rq_complete. They are not read from a trace that is too large for free SQL.' }
  - { key: io.avg_latency_ms, label: Mean request latency, unit: ms, from: io_summary.avg_latency_ms, missing: *no_requests }

steps:
  - id: io_summary
    type: atomic
    name: Storage load
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing, waits_missing] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/scheduled_time.sql, fragments/io_waits.sql]
    sql: |
      WITH
        -- With no blocked reasons, IO cannot be told from other uninterruptible sleep, unless there was none of either.
        known AS MATERIALIZED (
          SELECT EXISTS (SELECT 1 FROM scheduled) AND (
            EXISTS (SELECT 1 FROM thread_state WHERE io_wait IS NOT NULL) OR NOT EXISTS (SELECT 1 FROM thread_state WHERE state GLOB 'D*')
          ) AS has_waits
        ),
        waited AS (SELECT count() AS waits, total(dur) AS dur, total(dur * is_app_main) AS main_dur FROM io_waits),
        served AS (SELECT nullif(count(), 0) AS requests, avg(dur) AS latency FROM block_requests)
      SELECT iif(has_waits AND app_missing IS NULL, dur / 1e6, NULL) AS wait_ms, iif(has_waits AND app_missing IS NULL, waits, NULL) AS waits,
        iif(has_waits AND app_missing IS NULL, main_dur / 1e6, NULL) AS main_thread_wait_ms, requests, latency / 1e6 AS avg_latency_ms,
        coalesce(range_missing, iif(has_waits OR requests > 0, NULL,
          'The trace does not show IO. Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason for waits, and block/block_rq_issue and block/block_rq_complete for requests.')) AS not_measured,
        app_missing,
        iif(has_waits, NULL, 'Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.') AS waits_missing
      FROM asked, asked_app, known, waited, served

  - id: waiting_threads
    type: atomic
    name: Threads that waited for IO
    description: The main threads of apps come first.
    condition: &has_waits io_summary.data[0].waits > 0
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT thread, process, is_app_main, count() AS waits, sum(dur) / 1e6 AS wait_ms, max(dur) / 1e6 AS longest_ms, ts AS longest_ts, blocked_function AS longest_in
      FROM io_waits GROUP BY utid ORDER BY is_app_main DESC, wait_ms DESC LIMIT 30

  - id: blocked_functions
    type: atomic
    name: Where in the kernel they waited
    description: Needs symbolize_ksyms, which works on userdebug builds.
    condition: *has_waits
    display: true
    sql_fragments: *range
    sql: |
      SELECT blocked_function, count() AS waits, sum(dur) / 1e6 AS wait_ms, max(dur) / 1e6 AS longest_ms
      FROM io_waits WHERE blocked_function IS NOT NULL GROUP BY blocked_function ORDER BY wait_ms DESC LIMIT 20

  - id: devices
    type: atomic
    name: Block devices
    description: A request lasts from block_rq_issue to block_rq_complete. Where the trace has block_io_start, it lasts from there, and so includes its wait in the kernel's queue. With neither, the UFS driver's commands are taken.
    condition: io_summary.data[0].requests > 0
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT device, count() AS requests, avg(dur) / 1e6 AS avg_latency_ms, max(queued) AS deepest_queue, sum(busy_dur) / 1e6 AS busy_ms,
        100.0 * sum(busy_dur) / coalesce((SELECT hi - lo FROM scheduled), (SELECT hi - lo FROM asked)) AS busy_pct
      FROM block_requests GROUP BY device ORDER BY busy_ms DESC LIMIT 20

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, nullif(trim(
        iif(wait_ms IS NULL, '', printf('Threads%s waited %s for IO, %.1f ms in all, of which %.1f ms on %s.',
          iif('${package}' = '', '', ' of ${package}'), iif(waits = 1, 'once', waits || ' times'), wait_ms, main_thread_wait_ms, iif('${package}' = '', 'the main threads of apps', 'its main thread')))
        || iif(requests IS NULL, '', printf(' Storage served %d %s in %.*f ms on average.',
          requests, iif(requests = 1, 'request', 'requests'), iif(avg_latency_ms < 0.01, 4, 2), avg_latency_ms))), ''), app_missing) AS text
      FROM ${io_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_io, for_each: io_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: io_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: main_thread_io
        for_each: waiting_threads
        condition: item.is_app_main && (item.longest_ms >= 16 || item.wait_ms >= 100)
        lost_ms: item.wait_ms
        diagnosis: >-
          The main thread of ${item.process} waited ${item.wait_ms.toFixed(1)} ms for storage, and ${item.longest_ms.toFixed(1)} ms at the
          longest${item.longest_in ? ', in ' + item.longest_in : ''}.
        evidence_fields: [longest_ts]
        suggestions:
          - Move file, database and SharedPreferences access to a worker; StrictMode's detectDiskReads and detectDiskWrites find it.
          - Many short waits during a launch are page faults on code, which a startup profile reduces.
      - id: slow_storage
        for_each: devices
        condition: item.requests >= 10 && item.avg_latency_ms >= 20
        diagnosis: Device ${item.device} took ${item.avg_latency_ms.toFixed(1)} ms for a request on average, with up to ${item.deepest_queue} outstanding.
        suggestions: ['Batch writes into transactions and sync less often. If the queue is short, the storage itself is slow: check whether it is nearly full.']
      - id: storage_saturated
        for_each: devices
        condition: item.busy_pct >= 80 && item.busy_ms >= 500
        diagnosis: Device ${item.device} was busy ${item.busy_pct.toFixed(0)}% of the time, so any read had to queue.
        suggestions: ['Find the bulk reader or writer among the waiting threads, and defer it until the device is idle.']

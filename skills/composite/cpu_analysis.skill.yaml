name: cpu_analysis
version: '1'
type: composite
category: cpu
auto_run: { role: last_resort, when: [scheduling], order: 70 }
meta:
  display_name: CPU analysis
  description: How busy the CPUs were, which processes and threads used them, and whether an app's main thread got the CPU time it wanted.
  tags: [cpu, scheduling, load]
triggers:
  keywords:
    en: [cpu, cpu usage, cpu load, cpu utilization, cpu time, busiest thread, runnable, scheduling, big core, little core, cpu frequency, processor, busiest process, busiest, how much cpu, busy, cores]
    zh: [CPU 占用, CPU占用, CPU 使用率, CPU使用率, 负载, 调度, 大核, 小核, 频率, 抢占, CPU, 处理器, 最忙]
analyst: { instead: callstack_analysis, survey: { waits: 4, last_resort: 1 } }
translations:
  zh: { cpu.utilization_pct: CPU利用率, cpu_saturated: CPU满载, main_thread_starved: 主线程缺少CPU, main_thread_busy: 主线程繁忙,
    thread_spinning: 线程持续运行, little_cores: 运行在小核, low_frequency: CPU频率低 }
prerequisites:
  modules: [tracehound.system, tracehound.cpu]
inputs:
  - { use: package, description: "The app. Without it every thread is listed, and the main thread is that of Macrobenchmark's target or of the busiest app." }
  - { use: range }

subject:
  package: ${main_thread.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: cpu.utilization_pct, label: CPU utilization, unit: '%', from: cpu_summary.utilization_pct, missing: &no_sched '${item.not_measured}' }
  - { key: cpu.busy_ms, label: CPU time of all threads, unit: ms, from: cpu_summary.busy_ms, missing: *no_sched }
  - { key: cpu.sched_slice_count, label: Scheduling slices, unit: count, direction: neutral, from: cpu_summary.sched_slices, missing: *no_sched }
  - { key: cpu.app_running_ms, label: CPU time of the app, unit: ms, from: main_thread.app_running_ms, missing: &no_app "${cpu_summary.data[0].app_missing ?? 'No app was found. Give a package, and record linux.process_stats.'}" }
  - { key: cpu.main_thread_running_ms, label: Main thread running, unit: ms, from: main_thread.running_ms, missing: *no_app }
  - { key: cpu.main_thread_runnable_ms, label: Main thread waiting for a CPU, unit: ms, from: main_thread.runnable_ms, missing: *no_app }
  - { key: cpu.avg_freq_mhz, label: CPU frequency while running, unit: mhz, direction: neutral, from: main_thread.avg_freq_mhz, missing: 'Needs a main thread that ran, and CPU frequencies. Record power/cpu_frequency and linux.sys_stats cpufreq_period_ms.' }
  - { key: cpu.big_core_pct, label: Running on big cores, unit: '%', direction: neutral, from: main_thread.big_core_pct, missing: 'Needs a main thread that ran, on CPUs whose recorded frequencies show which are big. Record power/cpu_frequency.' }

steps:
  - id: cpu_summary
    type: atomic
    name: CPU load
    description: Over the part of the range that has scheduling data.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/scheduled_time.sql]
    sql: |
      WITH load AS MATERIALIZED (
        SELECT lo, hi - lo AS dur, cpus, (SELECT total(dur) FROM running) AS busy,
          (SELECT count() FROM sched WHERE th_reaches_into!(ts, dur, lo, hi)) AS slices
        FROM scheduled
      )
      SELECT 100 * busy / dur / cpus AS utilization_pct, busy / 1e6 AS busy_ms, cpus, dur / 1e6 AS dur_ms, slices AS sched_slices, load.lo AS start_ts,
        coalesce(range_missing, iif(dur IS NULL,
          'There is no scheduling data in this range. Record the ftrace events sched/sched_switch and sched/sched_waking, with power/cpu_frequency for clock speeds.', NULL)) AS not_measured,
        app_missing
      FROM asked, asked_app LEFT JOIN load

  - id: top_processes
    type: atomic
    name: Busiest processes
    description: 100% is one CPU, all of the time.
    condition: &measured '!cpu_summary.data[0].not_measured'
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT coalesce(process.name, thread.name, 'tid ' || tid) AS process, coalesce(pid, tid) AS pid, sum(dur) / 1e6 AS running_ms,
        100.0 * sum(dur) / (SELECT hi - lo FROM scheduled) AS one_cpu_pct, count() AS threads
      FROM (SELECT utid, sum(dur) AS dur FROM running GROUP BY utid)
      JOIN thread USING (utid)
      LEFT JOIN th_processes AS process USING (upid)
      GROUP BY coalesce(upid, -1 - utid) ORDER BY running_ms DESC LIMIT 20

  - id: top_threads
    type: atomic
    name: Busiest threads
    condition: *measured
    display: { level: summary }
    sql_fragments: *range
    sql: |
      WITH busiest AS MATERIALIZED (
        SELECT utid, dur, slices FROM (SELECT utid, sum(dur) AS dur, count() AS slices FROM running GROUP BY utid)
        JOIN thread USING (utid)
        WHERE '${package}' = '' OR upid IN (SELECT upid FROM asked_processes)
        ORDER BY dur DESC LIMIT 20
      )
      SELECT coalesce(thread.name, 'tid ' || tid) AS thread, tid, process.name AS process, dur / 1e6 AS running_ms, 100.0 * dur / (hi - lo) AS one_cpu_pct,
        (SELECT total(th_dur_between!(ts, dur, lo, hi)) / 1e6 FROM thread_state WHERE utid = busiest.utid AND state IN ('R', 'R+')) AS runnable_ms,
        slices AS times_scheduled, coalesce(is_main_thread, 0) AS is_main_thread
      FROM scheduled CROSS JOIN busiest
      JOIN thread USING (utid)
      LEFT JOIN th_processes AS process USING (upid)
      ORDER BY running_ms DESC

  - id: main_thread
    type: atomic
    name: The app's main thread
    condition: *measured
    display: { layer: overview, level: key, hidden_columns: [utid] }
    sql_fragments: *range
    sql: |
      WITH
        candidates AS MATERIALIZED (
          SELECT process.*, iif('${package}' = '', str_split(process.name, ':', 0), '${package}') AS package, total(dur) AS dur
          FROM thread
          LEFT JOIN (SELECT utid, sum(dur) AS dur FROM running GROUP BY utid) USING (utid)
          JOIN th_processes AS process USING (upid)
          WHERE iif('${package}' = '', th_has_package_name!(process.name), upid IN (SELECT upid FROM asked_processes))
          GROUP BY upid
        ),
        app AS MATERIALIZED (
          SELECT package, sum(dur) AS dur FROM candidates GROUP BY package
          HAVING sum(dur) > 0 OR '${package}' != ''
          ORDER BY th_app_rank(package), sum(dur) DESC LIMIT 1
        ),
        main AS MATERIALIZED (
          SELECT main_utid AS utid FROM candidates JOIN app USING (package) ORDER BY name GLOB '*:*', candidates.dur DESC LIMIT 1
        ),
        states AS MATERIALIZED (
          SELECT 0 AS group_id, state, cpu, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur
          FROM scheduled CROSS JOIN main CROSS JOIN thread_state USING (utid) WHERE th_dur_between!(ts, dur, lo, hi) > 0
        ),
        times AS (
          SELECT total(dur) FILTER (WHERE state = 'Running') AS running, total(dur) FILTER (WHERE state IN ('R', 'R+')) AS runnable,
            max(dur) FILTER (WHERE state IN ('R', 'R+')) AS longest_wait
          FROM states
        )
      SELECT package, app.dur / 1e6 AS app_running_ms, iif(utid IS NULL, NULL, running / 1e6) AS running_ms, iif(utid IS NULL, NULL, runnable / 1e6) AS runnable_ms,
        longest_wait / 1e6 AS longest_wait_ms, iif(utid IS NULL, NULL, 100 * running / (hi - lo)) AS busy_pct, avg_freq_mhz, top_freq_pct, big_core_pct,
        (SELECT tid FROM thread WHERE utid = main.utid) AS tid, utid
      FROM app, main, times, scheduled LEFT JOIN th_cpu_speed!((SELECT * FROM states WHERE state = 'Running'))

  - id: competitors
    type: atomic
    name: What ran while the main thread waited for a CPU
    condition: main_thread.data[0].runnable_ms > 0
    display: true
    sql_fragments: *range
    sql: |
      WITH waits AS (
        SELECT id, ts, dur FROM thread_state WHERE utid = ${main_thread.data[0].utid} AND state IN ('R', 'R+') AND dur > 0
      )
      SELECT coalesce(thread.name, 'tid ' || tid) AS thread, process.name AS process, dur / 1e6 AS running_ms
      FROM (
        SELECT sched.utid, sum(cut.dur) AS dur FROM _interval_intersect!((waits, running), ()) AS cut CROSS JOIN sched ON sched.id = id_1 GROUP BY sched.utid
      )
      JOIN thread USING (utid)
      LEFT JOIN th_processes AS process USING (upid)
      ORDER BY dur DESC LIMIT 10

  - id: cpu_cores
    type: atomic
    name: Each CPU
    description: The average frequency is over the time that the CPU was busy.
    condition: *measured
    display: true
    sql_fragments: *range
    sql: |
      WITH
        busy AS MATERIALIZED (SELECT cpu AS group_id, cpu, ts, dur FROM running),
        tops AS MATERIALIZED (SELECT cpu, max(khz) AS khz FROM th_cpu_frequency GROUP BY cpu),
        speeds AS MATERIALIZED (SELECT * FROM th_cpu_speed!((SELECT * FROM busy WHERE EXISTS (SELECT 1 FROM tops))))
      SELECT cpu, coalesce(dur, 0) / 1e6 AS busy_ms, 100.0 * coalesce(dur, 0) / (hi - lo) AS busy_pct, avg_freq_mhz, khz / 1e3 AS highest_freq_mhz
      FROM scheduled, (SELECT DISTINCT cpu FROM cpu)
      LEFT JOIN (SELECT cpu, sum(dur) AS dur FROM busy GROUP BY cpu) USING (cpu)
      LEFT JOIN tops USING (cpu)
      LEFT JOIN speeds ON group_id = cpu
      ORDER BY cpu LIMIT 256

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured,
        printf('The %d CPUs were %.1f%% busy over %.2f s.', cpus, utilization_pct, dur_ms / 1e3)
        || iif(${top_processes.data[0].pid} IS NULL, '',
          printf(' %s used the most, %.1f ms.', '${top_processes.data[0].process}', ${top_processes.data[0].running_ms}))
        || iif(${top_threads.data[0].running_ms} IS NULL, '',
          printf(' The busiest thread was "%s"%s, at %.1f ms.', '${top_threads.data[0].thread}',
            coalesce(' of ' || nullif('${top_threads.data[0].process}', ''), ''), ${top_threads.data[0].running_ms}))
        || iif(${main_thread.data[0].running_ms} IS NULL, '',
          printf(' The main thread of %s ran for %.1f ms and waited %.1f ms for a CPU.',
            '${main_thread.data[0].package}', ${main_thread.data[0].running_ms}, ${main_thread.data[0].runnable_ms}))) AS text
      FROM ${cpu_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_scheduling, for_each: cpu_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: cpu_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: cpu_saturated
        for_each: cpu_summary
        condition: item.utilization_pct >= 85 && item.dur_ms >= 100
        severity: critical
        diagnosis: >-
          The CPUs were ${item.utilization_pct.toFixed(0)}% busy, so threads had to queue. ${top_processes.data[0].process} used the most,
          ${top_processes.data[0].running_ms.toFixed(0)} ms.
        suggestions: ['Size thread pools to the number of cores, and defer work that the user is not waiting for with WorkManager. When benchmarking, let the device settle first.']
      - id: main_thread_starved
        for_each: main_thread
        condition: >-
          item.runnable_ms >= 50 && item.runnable_ms >= item.running_ms / 3
          && (item.runnable_ms >= 0.05 * cpu_summary.data[0].dur_ms || item.longest_wait_ms >= 50)
        diagnosis:
          text: >-
            The main thread of ${item.package} waited ${item.runnable_ms.toFixed(0)} ms for a CPU, against ${item.running_ms.toFixed(0)} ms of running,
            and ${item.longest_wait_ms.toFixed(1)} ms at the longest.
          plus:
            - when: competitors.data[0].thread
              text: " The thread that ran most meanwhile was ${competitors.data[0].thread} (${competitors.data[0].process ?? 'unknown process'})."
        suggestions: ["Give the app's workers THREAD_PRIORITY_BACKGROUND, and run fewer at once. If the competitor is another process, measure again on a quiet device."]
      - id: main_thread_busy
        for_each: main_thread
        condition: item.busy_pct >= 80 && item.running_ms >= 1000
        diagnosis: The main thread of ${item.package} ran ${item.busy_pct.toFixed(0)}% of the time, which leaves little room for input and frames.
        suggestions: ['Move parsing, decoding and queries to a worker. Record CPU samples and run callstack_analysis to find the hot functions.']
      - id: thread_spinning
        for_each: top_threads
        condition: item.one_cpu_pct >= 90 && item.running_ms >= 2000 && item.tid !== main_thread.data[0]?.tid
        diagnosis: >-
          The thread ${item.thread} (${item.process ?? 'unknown process'}) ran ${item.one_cpu_pct.toFixed(0)}% of the time, for ${item.running_ms.toFixed(0)} ms.
        suggestions: ['Unless it has that much work, look for a polling or retry loop, and make it block on a queue or a condition.']
      - id: little_cores
        for_each: main_thread
        condition: item.big_core_pct !== null && item.big_core_pct < 20 && item.busy_pct >= 50 && item.running_ms >= 200
        diagnosis: >-
          The main thread of ${item.package} was busy ${item.busy_pct.toFixed(0)}% of the time, yet ran ${(100 - item.big_core_pct).toFixed(0)}% of that on the slowest cores.
        suggestions: ['Check that the app was in the foreground and battery saver off. Report deadlines through PerformanceHintManager rather than setting affinity.']
      - id: low_frequency
        for_each: main_thread
        condition: item.top_freq_pct !== null && item.top_freq_pct < 50 && item.busy_pct >= 50 && item.running_ms >= 200
        diagnosis: >-
          The main thread of ${item.package} was busy ${item.busy_pct.toFixed(0)}% of the time at ${item.avg_freq_mhz.toFixed(0)} MHz,
          ${item.top_freq_pct.toFixed(0)}% of the highest frequency seen on those CPUs.
        suggestions: ['Run thermal_throttling to see whether the frequency was capped, and check battery saver.']

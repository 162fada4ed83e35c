name: cpu_profiling
version: '1'
type: deep
category: cpu
auto_run: { role: suggested, when: [scheduling], order: 91 }
meta:
  display_name: CPU profiling
  description: How the scheduler, the clocks and the idle states served the work, for each core and for the threads that waited longest.
  tags: [cpu, scheduling, frequency, idle]
triggers:
  keywords:
    en: [cpu profiling, scheduling latency, scheduling delay, context switch, preempted, frequency residency, clock speed, idle state, cpuidle]
    zh: [调度延迟, 上下文切换, 频率分布, 空闲状态, CPU剖析]
translations:
  zh: { cpu_profile.busy_pct: CPU利用率, saturated: CPU满载, scheduling_delay: 调度延迟, slow_clock: CPU频率低 }
prerequisites:
  modules: [tracehound.system, tracehound.cpu]
inputs:
  - { use: package, description: Only this app's threads in the table of waits. Cores always count every process. }
  - { use: window }

summary:
  - { from: overview, when: row.not_measured, text: '${row.not_measured}' }
  - from: overview
    text: ${row.cpus} CPUs were ${row.busy_pct.toFixed(1)}% busy over ${row.window_ms.toFixed(0)} ms
    plus:
      - { when: row.avg_freq_mhz, text: ', at ${row.avg_freq_mhz.toFixed(0)} MHz on average' }
      - { when: row.max_latency_ms, text: '. The longest wait for one was ${row.max_latency_ms.toFixed(1)} ms' }
      - '.'
metrics:
  - { key: cpu_profile.busy_pct, label: CPUs busy, unit: '%', from: overview.busy_pct, missing: &why '${item.not_measured}' }
  - { key: cpu_profile.switches_per_s, label: Turns on a CPU each second, unit: 1/s, from: overview.switches_per_s, missing: *why }
  - { key: cpu_profile.p95_latency_ms, label: Wait for a CPU P95, unit: ms, from: overview.p95_latency_ms, missing: &no_waits "${item.not_measured ?? 'No thread is seen waiting for a CPU. Record the ftrace event sched/sched_waking.'}" }
  - { key: cpu_profile.max_latency_ms, label: Longest wait for a CPU, unit: ms, from: overview.max_latency_ms, missing: *no_waits }
  - { key: cpu_profile.avg_freq_mhz, label: Frequency while busy, unit: mhz, direction: neutral, from: overview.avg_freq_mhz, missing: "${item.not_measured ?? 'Record the ftrace event power/cpu_frequency and linux.sys_stats cpufreq_period_ms.'}" }

steps:
  - id: cores
    type: atomic
    name: Cores
    description: A core's top frequency is the highest that the trace shows for it.
    display: { level: key, hidden_columns: [window_ms, clocked_ms] }
    sql_fragments: &window [fragments/requested_scope.sql, fragments/scheduled_time.sql]
    sql: |
      WITH
        busy AS MATERIALIZED (SELECT cpu, count() AS turns, sum(dur) AS dur, sum(end_state GLOB 'R*') AS preemptions FROM running GROUP BY cpu),
        clocked AS MATERIALIZED (SELECT id, cpu, ts, dur FROM running WHERE EXISTS (SELECT 1 FROM th_cpu_frequency)),
        clocks AS MATERIALIZED (
          SELECT cut.cpu, sum(cut.dur) AS clocked, sum(khz * cut.dur) / sum(cut.dur) / 1e3 AS avg_freq_mhz, max_khz / 1e3 AS top_freq_mhz
          FROM _interval_intersect!((clocked, th_cpu_frequency), (cpu)) AS cut CROSS JOIN th_cpu_frequency ON th_cpu_frequency.id = id_1
          GROUP BY cut.cpu
        )
      SELECT cpu, coalesce(busy.dur, 0) / 1e6 AS busy_ms, 100.0 * coalesce(busy.dur, 0) / (hi - lo) AS busy_pct, coalesce(turns, 0) AS turns,
        coalesce(preemptions, 0) AS preemptions, avg_freq_mhz, top_freq_mhz, clocked / 1e6 AS clocked_ms, (hi - lo) / 1e6 AS window_ms
      FROM scheduled, (SELECT DISTINCT cpu FROM cpu)
      LEFT JOIN busy USING (cpu) LEFT JOIN clocks USING (cpu)
      ORDER BY cpu LIMIT 1024

  - id: overview
    type: atomic
    name: All cores
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: *window
    sql: |
      SELECT nullif(count(cpu), 0) AS cpus, max(window_ms) AS window_ms, avg(busy_pct) AS busy_pct, 1e3 * sum(turns) / max(window_ms) AS switches_per_s,
        sum(avg_freq_mhz * clocked_ms) / sum(clocked_ms) AS avg_freq_mhz, p95_latency_ms, max_latency_ms,
        CASE
          WHEN count(cpu) > 0 THEN NULL
          WHEN EXISTS (SELECT 1 FROM sched WHERE dur > 0) THEN 'The window holds none of the trace''s scheduling data.'
          ELSE 'The trace holds no scheduling data. Record the ftrace events sched/sched_switch, sched/sched_waking, power/cpu_frequency and power/cpu_idle.'
        END AS not_measured
      FROM (
        SELECT percentile(s.dur, 95) / 1e6 AS p95_latency_ms, max(s.dur) / 1e6 AS max_latency_ms
        FROM scheduled CROSS JOIN thread_state AS s
        WHERE state IN ('R', 'R+') AND s.dur > 0 AND s.ts >= lo AND s.ts < hi AND utid NOT IN (SELECT utid FROM thread WHERE tid = 0)
      )
      LEFT JOIN ${cores}

  - id: cpu_waits
    type: atomic
    name: Threads that waited longest for a CPU
    condition: &has_cores cores.data.length > 0
    display: { level: key }
    sql_fragments: *window
    sql: |
      SELECT coalesce(thread.name, 'tid ' || tid) AS thread, process.name AS process, coalesce(is_main_thread, 0) AS is_main_thread,
        waits, dur / 1e6 AS waited_ms, longest / 1e6 AS longest_ms, longest_ts
      FROM (
        SELECT utid, count() AS waits, sum(min(s.dur, hi - s.ts)) AS dur, max(s.dur) AS longest, s.ts AS longest_ts
        FROM scheduled CROSS JOIN thread_state AS s
        WHERE state IN ('R', 'R+') AND s.dur > 0 AND s.ts >= lo AND s.ts < hi
        GROUP BY utid
      )
      CROSS JOIN thread USING (utid) LEFT JOIN th_processes AS process USING (upid)
      WHERE tid != 0 AND ('${package}' = '' OR upid IN (SELECT upid FROM asked_processes))
      ORDER BY dur DESC, utid LIMIT 20

  - id: frequencies
    type: atomic
    name: Time at each frequency
    description: Busy or not. Each core's eight most used.
    condition: *has_cores
    display: true
    sql_fragments: *window
    sql: |
      SELECT cpu, khz / 1e3 AS freq_mhz, dur / 1e6 AS total_ms, 100.0 * dur / (SELECT hi - lo FROM scheduled) AS share_pct
      FROM (
        SELECT *, row_number() OVER (PARTITION BY cpu ORDER BY dur DESC) AS rank
        FROM (
          SELECT cpu, khz, sum(min(f.ts + f.dur, hi) - max(f.ts, lo)) AS dur
          FROM scheduled CROSS JOIN th_cpu_frequency AS f WHERE f.ts < hi AND f.ts + f.dur > lo GROUP BY cpu, khz
        )
      )
      WHERE rank <= 8 ORDER BY cpu, khz LIMIT 1024

  - id: idle_states
    type: atomic
    name: Time in each idle state
    description: State 0 is the shallowest.
    condition: *has_cores
    display: true
    sql_fragments: *window
    sql: |
      INCLUDE PERFETTO MODULE linux.cpu.idle;
      SELECT cpu, idle AS state, count() AS entries, sum(dur) / 1e6 AS total_ms, 100.0 * sum(dur) / window_dur AS share_pct, avg(dur) / 1e6 AS mean_stay_ms
      FROM (
        SELECT cpu, idle, min(c.ts + c.dur, hi) - max(c.ts, lo) AS dur, hi - lo AS window_dur
        FROM scheduled CROSS JOIN cpu_idle_counters AS c WHERE idle >= 0 AND c.ts < hi AND c.ts + c.dur > lo
      )
      GROUP BY cpu, idle ORDER BY cpu, idle LIMIT 1024

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_scheduling, for_each: overview, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: no_frequencies
        condition: frequencies.data.length === 0
        severity: info
        diagnosis: The trace has no CPU frequencies.
        suggestions: ['Record the ftrace event power/cpu_frequency and linux.sys_stats cpufreq_period_ms. Emulators have none.']
      - id: no_idle_states
        condition: idle_states.data.length === 0 && overview.data[0].busy_pct < 99
        severity: info
        diagnosis: The trace has no idle states.
        suggestions: [Record the ftrace event power/cpu_idle.]

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: saturated
        for_each: overview
        condition: item.busy_pct >= 90 && item.p95_latency_ms >= 4
        diagnosis: The CPUs were ${item.busy_pct.toFixed(0)}% busy, and one wait for them in twenty took ${item.p95_latency_ms.toFixed(1)} ms or more.
        suggestions: ['Run less at once. cpu_analysis lists the processes that used them.']
      - id: scheduling_delay
        for_each: cpu_waits
        condition: item.longest_ms >= 16 && (item.thread === 'RenderThread' || (item.is_main_thread && item.process.includes('.') && !item.process.includes('/')))
        diagnosis: >-
          The ${item.is_main_thread ? 'main thread' : 'RenderThread'} of ${item.process} was ready but had no CPU for ${item.longest_ms.toFixed(1)} ms at once, and ${item.waited_ms.toFixed(1)} ms in all.
        suggestions: ['If the app was in front, run fewer background threads or lower their priority.']
      - id: slow_clock
        for_each: cores
        condition: item.busy_pct >= 80 && item.avg_freq_mhz > 0 && item.avg_freq_mhz < 0.6 * item.top_freq_mhz
        diagnosis: CPU ${item.cpu} was ${item.busy_pct.toFixed(0)}% busy, yet ran at ${item.avg_freq_mhz.toFixed(0)} of its ${item.top_freq_mhz.toFixed(0)} MHz.
        suggestions: ['Check for heat and battery saver. When benchmarking, lock the clocks.']
      - id: restless_idle
        for_each: idle_states
        condition: item.share_pct >= 50 && item.entries >= 500 && item.mean_stay_ms < 1
        severity: info
        diagnosis: CPU ${item.cpu} was mostly idle, but woke after ${item.mean_stay_ms.toFixed(2)} ms on average, too soon for a deep idle state to save power.
        suggestions: ['Look for polling loops and short timers, and batch their work.']

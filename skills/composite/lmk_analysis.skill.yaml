name: lmk_analysis
version: '1'
type: composite
category: memory
auto_run: { role: side, when: [kill], order: 5 }
meta:
  display_name: Low-memory kill analysis
  description: The processes that were killed for want of memory, whether the user would notice, and who held the memory at the time.
  tags: [lmk, lmkd, memory, kill]
triggers:
  keywords:
    en: [lmk, lmkd, low memory killer, low memory kill, killed, oom kill, oom_score_adj, killed in the background, oom killer, process death, process died, app die]
    zh: [低内存查杀, 低内存, 被杀, 杀进程, 杀后台, 杀掉, 杀死, 查杀]
translations:
  zh: { lmk.kill_count: 低内存查杀次数, lmk.noticed_kill_count: 其中用户可感知的次数, noticed_kill: 可感知的进程被杀, kill_storm: 进程集中被杀,
    killed_repeatedly: 进程反复被杀, background_kill: 后台进程被杀, kernel_kill: 内核因内存耗尽杀进程 }
prerequisites:
  modules: [tracehound.low_memory_kills, tracehound.recording, tracehound.wording]
inputs:
  - { use: package, description: Only kills of this app. Without it every process counts. }
  - { use: events, of: kills }

subject:
  package: ${package}
summary: ${totals.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: lmk.kill_count, label: Low-memory kills, unit: count, from: totals.kills, missing: '${item.not_measured}' }
  - { key: lmk.noticed_kill_count, label: Kills that the user would notice, unit: count, from: totals.noticed_kills, missing: "${item.not_measured ?? 'The importance of the processes is unknown. Record the ftrace event oom/oom_score_adj_update.'}" }

steps:
  - id: totals
    type: atomic
    name: Low-memory kills
    display: { layer: overview, level: key, hidden_columns: [not_measured, has_lmkd] }
    sql_fragments: &requested [fragments/requested_scope.sql, fragments/requested_kills.sql]
    sql: |
      SELECT sums.*, not_measured, has_lmkd
      FROM (
        SELECT has_lmkd, iif(has_lmkd OR EXISTS (SELECT 1 FROM kills), problem,
          'Low-memory kills were not recorded. Record with lmkd in atrace_apps, and the ftrace event oom/oom_score_adj_update.'
        ) AS not_measured
        FROM request, (
          SELECT EXISTS (SELECT 1 FROM th_low_memory_kills WHERE killer = 'lmkd')
            OR (has_ftrace AND (config GLOB '*atrace_apps: "lmkd"*' OR config GLOB '*atrace_apps: "[*]"*')) AS has_lmkd
          FROM th_recording
        )
      ) LEFT JOIN (
        SELECT count() AS kills, iif(count() = 0, 0, sum(is_noticed)) AS noticed_kills, sum(rss_mb) AS rss_mb, max(burst) AS most_in_10_s
        FROM (SELECT *, count() OVER (ORDER BY ts RANGE 10000000000 PRECEDING) AS burst FROM kills)
      ) AS sums ON not_measured IS NULL

  - id: kills
    type: atomic
    name: Kills, most important process first
    condition: &has_kills totals.data[0].kills > 0
    display: { level: key }
    sql_fragments: *requested
    sql: |
      SELECT ts, process, pid, importance, score AS oom_score_adj, is_noticed, reason, rss_mb,
        (SELECT value / 1048576 FROM th_device_memory AS memory WHERE name = 'MemAvailable' AND memory.ts <= worst.ts AND end_ts > worst.ts) AS available_mb,
        killer, 0 AS dur, id AS slice_id
      FROM (SELECT * FROM kills ORDER BY score NULLS LAST, ts LIMIT 100) AS worst
      ORDER BY score NULLS LAST, ts

  - id: victims
    type: atomic
    name: Kills by process
    condition: *has_kills
    display: true
    sql_fragments: *requested
    sql: |
      SELECT process, count() AS kills, min(score) AS lowest_oom_score_adj FROM kills WHERE upid IS NOT NULL GROUP BY process ORDER BY kills DESC, process LIMIT 20

  - id: largest_processes
    type: atomic
    name: Who held the memory
    description: Anonymous memory plus swap, at the first kill listed.
    condition: *has_kills
    display: true
    sql: |
      SELECT name AS process, footprint_mb, rss_mb FROM th_process_memory CROSS JOIN th_processes USING (upid)
      WHERE ts <= ${kills.data[0].ts} AND end_ts > ${kills.data[0].ts}
        AND NOT EXISTS (SELECT 1 FROM th_low_memory_kills AS earlier WHERE earlier.upid = th_processes.upid AND earlier.ts < ${kills.data[0].ts})
      ORDER BY footprint_mb DESC LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *requested
    sql: |
      SELECT printf('%s low-memory %s%s in %s.', iif(kills = 0, 'No', kills), iif(kills > 1, 'kills', 'kill'), iif('${package}' = '', '', ' of ${package}'),
          th_time_text!(th_recorded_dur(from_ts, to_ts) / 1e6))
        || CASE
          WHEN kills = 0 THEN ''
          WHEN noticed_kills IS NULL THEN printf(' %s %s.', iif(kills = 1, 'It was of', 'The first was of'), '${kills.data[0].process}')
          ELSE printf(' The user would notice %s. The most important process was %s (%s).',
            iif(noticed_kills = 0, 'none', noticed_kills), '${kills.data[0].process}', '${kills.data[0].importance}')
        END AS text
      FROM request, ${totals}

  # Android kills a cached process now and then by design, so that alone is no finding.
  - id: findings
    type: diagnostic
    spot_from: kills.data.find(kill => kill.process === (item.process ?? kill.process))
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: lmkd_kills_unknown
        for_each: totals
        condition: item.kills > 0 && !item.has_lmkd
        severity: warning
        diagnosis: Only the kernel's kills were recorded. Those of lmkd, which are far more common, may be missing from the count.
        suggestions: ['Record with lmkd in atrace_apps.']
      - id: noticed_kill
        for_each: kills
        condition: item.is_noticed
        severity: critical
        diagnosis: >-
          ${item.process} was killed for memory while ${item.importance === 'system' ? 'part of the system' : item.importance}
          (oom_score_adj ${item.oom_score_adj}${item.reason ? ', ' + item.reason : ''})${item.rss_mb ? ', holding ' + item.rss_mb.toFixed(0) + ' MB' : ''}.
          To the user that looks like a crash.
        suggestions: &shrink
          - { from: largest_processes, text: 'The largest process was ${row.process}, with ${row.footprint_mb.toFixed(0)} MB. Run memory_analysis on it.' }
          - Lower peak memory, and release caches in onTrimMemory().
      - id: kernel_kill
        for_each: kills
        condition: item.killer === 'kernel' && !item.is_noticed
        diagnosis: The kernel ran out of memory and killed ${item.process}. That happens only when memory goes faster than lmkd can free it, or a cgroup reaches its limit.
        suggestions: *shrink
      - id: kill_storm
        for_each: totals
        condition: item.most_in_10_s >= 5
        diagnosis: ${item.most_in_10_s} processes were killed for memory within 10 s. Each of those apps will next start cold.
        suggestions: *shrink
      - id: killed_repeatedly
        for_each: victims
        condition: item.kills >= 3
        diagnosis: ${item.process} was killed ${item.kills} times. Each restart adds to the pressure that kills it.
        suggestions: ['Replace sticky services and wake-up broadcasts with WorkManager, so that the process stays stopped.']
      - id: background_kill
        for_each: kills
        condition: package && item.importance === 'background'
        diagnosis: ${item.process} was killed in the background (oom_score_adj ${item.oom_score_adj}), before it was merely cached.
        suggestions: ['Release caches in onTrimMemory(), save state in onSaveInstanceState(), and give work that must finish to WorkManager.']

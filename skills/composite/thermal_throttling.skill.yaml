name: thermal_throttling
version: '1'
type: composite
category: power
auto_run: { role: side, when: [counters], unless: [startup_analysis], order: 64 }
meta:
  display_name: Thermal throttling
  description: How hot the device ran, whether the kernel capped CPU frequency or engaged cooling, and what was running meanwhile.
  tags: [thermal, temperature, throttling]
triggers:
  keywords:
    en: [thermal, throttling, throttled, temperature, overheating, overheat, heat, frequency cap, cooling, gets hot, getting hot, so hot, too hot, is hot, runs hot, gets warm, heats up, temp, how hot]
    zh: [温度, 发热, 发烫, 过热, 温控, 降频, 限频, 烫, 很热, 变热, 散热]
translations:
  zh: { thermal.peak_c: 最高温度, thermal.capped_pct: CPU限频时间占比, thermal_throttling: 温控降频, frequency_capped: CPU被限频, running_hot: 温度高,
    cooling_engaged: 温控已介入 }
prerequisites:
  modules: [tracehound.thermal, intervals.overlap]
inputs:
  - { use: package, description: "List only this app's processes among those that ran under a cap." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: thermal.peak_c, label: Highest temperature, unit: °C, from: thermal_summary.peak_c, missing: "${item.not_measured ?? 'Record the ftrace event thermal/thermal_temperature.'}" }
  - { key: thermal.capped_pct, label: Time with a CPU capped, unit: '%', from: thermal_summary.capped_pct, missing: &no_limits "${item.not_measured ?? 'No frequency limit changed, or they were not recorded. Record the ftrace event power/cpu_frequency_limits.'}" }
  - { key: thermal.lowest_limit_pct, label: Lowest limit against top frequency, unit: '%', direction: higher_is_better, from: thermal_summary.lowest_limit_pct, missing: *no_limits }

steps:
  - id: thermal_summary
    type: atomic
    name: Heat and limits
    description: A CPU counts as capped while its limit is below 90% of its top frequency.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/thermal_limits.sql]
    sql: |
      WITH
        heat AS (SELECT max(celsius) AS peak_c, zone FROM temperatures),
        lowest AS (SELECT min(100 * limit_khz / top_khz) AS pct FROM limits),
        capped_time AS (SELECT total(dur) AS dur FROM capped)
      SELECT peak_c, zone AS hottest_zone, iif(pct IS NULL, NULL, dur / 1e6) AS capped_ms, iif(pct IS NULL, NULL, 100 * dur / (hi - lo)) AS capped_pct,
        pct AS lowest_limit_pct,
        EXISTS (SELECT 1 FROM temperatures WHERE celsius >= hot_c) OR EXISTS (SELECT 1 FROM cooling WHERE state > 0) AS has_sign_of_heat,
        coalesce(range_missing, iif(peak_c IS NULL AND pct IS NULL AND NOT EXISTS (SELECT 1 FROM cooling),
          'The trace has no temperatures or frequency limits in this range. Record the ftrace events thermal/thermal_temperature, thermal/cdev_update, power/cpu_frequency_limits and power/cpu_frequency.', NULL)) AS not_measured,
        app_missing
      FROM asked, asked_app, heat, lowest, capped_time

  - id: thermal_zones
    type: atomic
    name: Temperatures
    description: Nearest to throttling first. `hot_c` is typical of Android devices; each maker sets its own.
    condition: &measured '!thermal_summary.data[0].not_measured'
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT zone, kind, first_c, max(celsius) AS peak_c, last_c, hot_c, ts AS peak_ts
      FROM (
        SELECT *, first_value(celsius) OVER (PARTITION BY zone ORDER BY ts) AS first_c, first_value(celsius) OVER (PARTITION BY zone ORDER BY ts DESC) AS last_c
        FROM temperatures
      )
      GROUP BY zone ORDER BY peak_c - hot_c DESC LIMIT 20

  - id: frequency_limits
    type: atomic
    name: Frequency limits
    description: One row a cluster, under its first CPU.
    condition: *measured
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT cpu, top_khz / 1e3 AS top_mhz, min(limit_khz) / 1e3 AS lowest_limit_mhz, sum(dur * is_capped) / 1e6 AS capped_ms,
        100.0 * sum(dur * is_capped) / (SELECT hi - lo FROM asked) AS capped_pct, min(ts) FILTER (WHERE is_capped) AS first_capped_ts
      FROM limits GROUP BY cpu ORDER BY cpu LIMIT 64

  - id: cooling_devices
    type: atomic
    name: Cooling devices that engaged
    condition: *measured
    display: true
    sql_fragments: *range
    sql: |
      SELECT device, max(state) AS highest_state, sum(dur) / 1e6 AS active_ms FROM cooling WHERE state > 0 GROUP BY device ORDER BY active_ms DESC LIMIT 20

  - id: running_while_capped
    type: atomic
    name: What ran while a CPU was capped
    condition: thermal_summary.data[0].capped_ms > 0
    display: true
    sql_fragments: [fragments/requested_scope.sql, fragments/thermal_limits.sql, fragments/scheduled_time.sql]
    sql: |
      SELECT coalesce(process.name, thread.name, 'tid ' || tid) AS process, sum(dur) / 1e6 AS running_ms
      FROM (
        SELECT sched.utid, sum(cut.dur) AS dur FROM _interval_intersect!((capped, running), ()) AS cut CROSS JOIN sched ON sched.id = id_1 GROUP BY sched.utid
      )
      JOIN thread USING (utid)
      LEFT JOIN th_processes AS process USING (upid)
      WHERE '${package}' = '' OR upid IN (SELECT upid FROM asked_processes)
      GROUP BY coalesce(upid, -1 - utid) ORDER BY running_ms DESC LIMIT 10

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, trim(
        iif(peak_c IS NULL, '', printf('The hottest zone, %s, reached %.1f °C.', hottest_zone, peak_c))
        || CASE
          WHEN capped_ms > 0 THEN printf(' A CPU was capped %.0f%% of the time, at worst to %.0f%% of its top frequency.', capped_pct, lowest_limit_pct)
          WHEN capped_ms = 0 THEN ' No CPU was capped.'
          ELSE ' The trace shows no frequency limit.'
        END
        || iif(${cooling_devices.data[0].active_ms} IS NULL, '',
          printf(' The cooling device %s was engaged for %.1f s.', '${cooling_devices.data[0].device}', ${cooling_devices.data[0].active_ms} / 1e3)))) AS text
      FROM ${thermal_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_thermal_data, for_each: thermal_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: thermal_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: thermal_throttling
        for_each: frequency_limits
        condition: item.capped_pct >= 10 && item.capped_ms >= 100 && thermal_summary.data[0].has_sign_of_heat
        severity: critical
        diagnosis:
          text: >-
            While the device was hot, the cluster of CPU ${item.cpu} was capped ${item.capped_pct.toFixed(0)}% of the time, down to
            ${item.lowest_limit_mhz.toFixed(0)} of ${item.top_mhz.toFixed(0)} MHz.
          plus:
            - when: running_while_capped.data[0].process
              text: ' ${running_while_capped.data[0].process} ran for ${running_while_capped.data[0].running_ms.toFixed(0)} ms meanwhile.'
        evidence_fields: [first_capped_ts]
        suggestions:
          - Shed load before the cap comes, by watching PowerManager.getThermalHeadroom() and lowering the frame rate or quality.
          - Do not compare these timings with a cool device's. Let it cool between benchmark runs.
      - id: frequency_capped
        for_each: frequency_limits
        condition: item.capped_pct >= 50 && item.lowest_limit_mhz <= 0.7 * item.top_mhz && !thermal_summary.data[0].has_sign_of_heat
        diagnosis: >-
          The cluster of CPU ${item.cpu} was capped ${item.capped_pct.toFixed(0)}% of the time, down to ${item.lowest_limit_mhz.toFixed(0)} of
          ${item.top_mhz.toFixed(0)} MHz, and nothing in the trace shows heat as the cause.
        suggestions: ['Check for battery saver, a screen that is off, sustained performance mode or locked clocks.']
      - id: running_hot
        for_each: thermal_zones
        condition: item.peak_c >= item.hot_c
        diagnosis: ${item.zone} reached ${item.peak_c.toFixed(1)} °C. Devices typically throttle from ${item.hot_c} °C on a ${item.kind} sensor.
        evidence_fields: [peak_ts]
        suggestions: ['Run power_consumption_overview to find what makes the heat. Charging and a case add to it.']
      - id: cooling_engaged
        for_each: cooling_devices
        condition: item.active_ms >= 1000 && !(thermal_summary.data[0].capped_pct >= 10)
        diagnosis: The kernel held the cooling device ${item.device} at up to state ${item.highest_state} for ${(item.active_ms / 1000).toFixed(1)} s, which slows what it controls.
        suggestions: ['Lower the sustained load on that part, and let the device cool before measuring.']

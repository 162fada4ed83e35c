name: power_consumption_overview
version: '1'
type: composite
category: power
overview: { role: side, when: [counters], unless: [startup_analysis], order: 60 }
meta:
  display_name: Power consumption
  description: Energy and average power by subsystem from the device's power rails, and what left the battery.
  tags: [power, energy, battery, odpm]
triggers:
  keywords:
    en: [power, power consumption, energy, battery, battery drain, power rails, odpm, watts, drain, battery life]
    zh: [功耗, 耗电, 电量, 能耗, 续航, 掉电, 电池, 费电, 省电]
  patterns: ['[耗费用掉].{0,4}电']
analyst: { survey: { last_resort: 3 } }
translations:
  zh: { power.energy_mj: 总能耗, power.avg_mw: 平均功率, high_power: 功耗高, screen_off_power: 灭屏功耗高, fast_drain: 掉电快, cpu_power: CPU功耗,
    gpu_power: GPU功耗, display_power: 屏幕功耗, radio_power: 射频功耗 }
prerequisites:
  modules: [tracehound.system, android.power_rails, android.screen_state]
inputs:
  - { use: package, description: "Also estimate this app's share of the CPU rails, from its share of CPU time." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: power.energy_mj, label: Energy on all rails, unit: mJ, from: power_summary.energy_mj, missing: &no_rails "${item.not_measured ?? 'Record android.power with collect_power_rails, on a device that has rails, such as a Pixel 6 or later.'}" }
  - { key: power.avg_mw, label: Average power on all rails, unit: mW, from: power_summary.avg_mw, missing: *no_rails }
  - { key: power.cpu_mw, label: Average power of the CPUs, unit: mW, from: power_summary.cpu_mw, missing: "${item.not_measured ?? 'The trace has no CPU rail. Record android.power with collect_power_rails.'}" }
  - { key: power.battery_drain_ma, label: Battery current, unit: mA, from: power_summary.battery_drain_ma, missing: &no_battery [
      { when: item.not_measured, text: '${item.not_measured}' },
      { when: item.is_charging, text: The device was on a charger. Record unplugged. },
      Record android.power with BATTERY_COUNTER_CHARGE and BATTERY_COUNTER_CURRENT.] }
  - { key: power.app_cpu_estimate_mj, label: Estimated CPU energy of the app, unit: mJ, from: app_share.estimated_mj, missing: 'Needs a package whose threads ran, CPU rails and the ftrace event sched/sched_switch.' }

steps:
  - id: power_summary
    type: atomic
    name: Power
    description: Rails cover most of a device but not all of it. Battery current is the mean of its samples, or else the fall in charge.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/screen_off.sql, fragments/rail_energy.sql]
    sql: |
      WITH
        totals AS (
          SELECT sum(energy_mj) AS energy_mj, sum(avg_mw) AS avg_mw, sum(avg_mw) FILTER (WHERE subsystem = 'cpu') AS cpu_mw,
            nullif(count(), 0) AS rails, max(measured_ms) AS measured_ms
          FROM rail_energy
        ),
        samples AS MATERIALIZED (
          SELECT name, ts, value FROM asked CROSS JOIN counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
          WHERE name IN ('batt.charge_uah', 'batt.current_ua') AND ts BETWEEN lo AND hi
        ),
        gauge AS MATERIALIZED (
          SELECT (SELECT avg(value) FROM samples WHERE name = 'batt.current_ua') AS current_ua,
            (SELECT min(value) < 0 AND max(value) > 0 FROM samples WHERE name = 'batt.current_ua') AS flows_both_ways,
            (SELECT value FROM samples WHERE name = 'batt.charge_uah' ORDER BY ts) - (SELECT value FROM samples WHERE name = 'batt.charge_uah' ORDER BY ts DESC) AS used_uah,
            (SELECT nullif(max(ts) - min(ts), 0) FROM samples) AS dur,
            EXISTS (
              SELECT 1 FROM asked CROSS JOIN th_samples_of!((SELECT id FROM counter_track WHERE name = 'PlugType')) WHERE value > 0 AND th_reaches_into!(ts, dur, lo, hi)
            ) AS is_plugged
        ),
        -- Current is negative while the battery drains, but some makers reverse the sign, so a change in charge decides.
        -- A full battery on a charger keeps its charge while the current flows both ways.
        battery AS MATERIALIZED (
          SELECT coalesce(abs(current_ua), used_uah * 3600e9 / dur) / 1e3 AS drain_ma, dur,
            is_plugged OR coalesce(flows_both_ways, 0) OR coalesce(nullif(used_uah, 0) < 0, current_ua > 0, 0) AS is_charging
          FROM gauge WHERE dur IS NOT NULL
        )
      SELECT energy_mj, avg_mw, cpu_mw, rails, iif(is_charging, NULL, drain_ma) AS battery_drain_ma, is_charging,
        coalesce(measured_ms, battery.dur / 1e6) AS dur_ms, 100 * off_dur / (hi - lo) AS screen_off_pct,
        coalesce(range_missing, CASE
          WHEN rails > 0 THEN NULL
          WHEN is_charging THEN 'The device was on a charger, so its battery does not show what it used, and the trace has no power rails. Record unplugged, or android.power with collect_power_rails.'
          WHEN drain_ma IS NULL THEN 'The trace has no power data in this range. Record the data source android.power with collect_power_rails, battery_poll_ms and the battery counters for charge and current.'
        END) AS not_measured,
        app_missing
      FROM asked, asked_app, totals, screen LEFT JOIN battery

  - id: subsystems
    type: atomic
    name: Subsystems
    condition: &has_rails power_summary.data[0].rails > 0
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT subsystem, sum(energy_mj) AS energy_mj, sum(avg_mw) AS avg_mw, 100 * sum(energy_mj) / (SELECT sum(energy_mj) FROM rail_energy) AS share_pct
      FROM rail_energy GROUP BY subsystem ORDER BY subsystem = 'other', 2 DESC

  - id: power_rails
    type: atomic
    name: Rails
    condition: *has_rails
    display: true
    sql_fragments: *range
    sql: SELECT rail, subsystem, energy_mj, avg_mw, peak_mw FROM rail_energy ORDER BY energy_mj DESC LIMIT 64

  - id: app_share
    type: atomic
    name: The app's share of the CPU rails
    description: An estimate that takes all CPU time to cost the same.
    condition: package && power_summary.data[0].cpu_mw > 0
    display: true
    sql_fragments: [fragments/requested_scope.sql, fragments/scheduled_time.sql]
    sql: |
      SELECT 100.0 * app / everything AS cpu_time_pct, (SELECT energy_mj FROM ${subsystems} WHERE subsystem = 'cpu') * 1.0 * app / everything AS estimated_mj
      FROM (
        SELECT sum(dur) AS everything, sum(dur) FILTER (WHERE utid IN (SELECT utid FROM thread WHERE upid IN (SELECT upid FROM asked_processes))) AS app FROM running
      )
      WHERE app > 0

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, trim(
        iif(rails IS NULL, '', printf('%d power rails drew %.0f mW on average over %.1f s, %.2f J in all. The largest subsystem was %s, at %.0f mW. The largest rail was %s, at %.0f mW.',
          rails, avg_mw, dur_ms / 1e3, energy_mj / 1e3, '${subsystems.data[0].subsystem}', ${subsystems.data[0].avg_mw}, '${power_rails.data[0].rail}', ${power_rails.data[0].avg_mw}))
        || iif(battery_drain_ma IS NULL, '', printf(' The battery gave %.0f mA.', battery_drain_ma))
        || iif(${app_share.data[0].estimated_mj} IS NULL, '',
          printf(' By its CPU time, %s accounts for about %.0f mJ of the CPU rails.', '${package}', ${app_share.data[0].estimated_mj})))) AS text
      FROM ${power_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_power_data, for_each: power_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: power_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  # A burst of high power is how a phone finishes work quickly, so each rule needs it to last.
  - id: findings
    type: diagnostic
    name: What to change
    condition: power_summary.data[0].dur_ms >= 10000
    rules:
      - id: high_power
        for_each: power_summary
        condition: item.avg_mw >= 4500
        diagnosis: The device drew ${(item.avg_mw / 1000).toFixed(1)} W for ${(item.dur_ms / 1000).toFixed(0)} s, more than a phone can shed as heat for long.
        suggestions: ['Start with the largest subsystem, and run thermal_throttling to see whether it already costs speed.']
      - id: screen_off_power
        for_each: power_summary
        condition: item.screen_off_pct >= 95 && (item.avg_mw >= 500 || item.battery_drain_ma >= 150)
        diagnosis: >-
          With the screen off the device still drew ${item.avg_mw >= 500 ? item.avg_mw.toFixed(0) + ' mW' : item.battery_drain_ma.toFixed(0) + ' mA'}.
        suggestions: ['Run suspend_wakeup_analysis to find what keeps it awake.']
      - id: fast_drain
        for_each: power_summary
        condition: item.battery_drain_ma >= 1200
        diagnosis: The battery gave ${item.battery_drain_ma.toFixed(0)} mA, which empties 5,000 mAh in ${(5000 / item.battery_drain_ma).toFixed(1)} hours.
        suggestions: ['Run cpu_analysis and network_analysis on the same range, and compare at a fixed brightness.']
      - id: cpu_power
        for_each: subsystems
        condition: item.subsystem === 'cpu' && item.avg_mw >= 2000
        diagnosis: &subsystem The ${item.subsystem} rails drew ${item.avg_mw.toFixed(0)} mW, ${item.share_pct.toFixed(0)}% of the measured energy.
        suggestions: ['Run cpu_analysis to find the busiest threads.']
      - id: gpu_power
        for_each: subsystems
        condition: item.subsystem === 'gpu' && item.avg_mw >= 1500
        diagnosis: *subsystem
        suggestions: ['Lower the frame rate or the resolution, cut overdraw and blurs, and stop animations that nobody can see.']
      - id: display_power
        for_each: subsystems
        condition: item.subsystem === 'display' && item.avg_mw >= 1200
        diagnosis: *subsystem
        suggestions: ['Offer a dark theme, and do not force the brightness or a high refresh rate.']
      - id: radio_power
        for_each: subsystems
        condition: "['cellular', 'wifi'].includes(item.subsystem) && item.avg_mw >= 800"
        diagnosis: *subsystem
        suggestions: ['Run network_analysis, and batch transfers so that the radio can sleep. A weak signal multiplies their cost.']

name: device_state_snapshot
version: '1'
type: composite
category: environment
auto_run: { role: suggested, order: 92 }
meta:
  display_name: Device state
  description: The device, its build, battery, screen, memory and temperature while the trace was recorded, and whatever makes its timings unrepresentative.
  tags: [device, environment]
triggers:
  keywords:
    en: [device state, device info, which device, what device, android version, emulator, battery level, screen state, debuggable, test environment, which phone, what phone, phone model, device model, charging, screen on]
    zh: [设备状态, 设备信息, 机型, 系统版本, 模拟器, 屏幕状态, 充电状态, 测试环境, 什么手机, 哪款手机, 什么设备, 安卓版本]
translations:
  zh: { emulator: 模拟器, eng_build: 工程版系统, debuggable_app: 可调试构建, low_battery: 电量低, battery_saver: 省电模式, low_memory: 设备内存不足,
    device_hot: 温度高 }
prerequisites:
  modules: [tracehound.thermal, tracehound.batteries, android.device, android.screen_state, android.battery.charging_states, android.battery.doze]
inputs:
  - { use: package, description: "Also give this app's version, and whether it is debuggable." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: device.battery_pct, label: Battery level, unit: '%', direction: neutral, from: device_state.battery_pct, missing: 'Record android.power with BATTERY_COUNTER_CAPACITY_PERCENT.' }
  - { key: device.ram_mb, label: Memory, unit: MB, direction: neutral, from: device_state.ram_mb, missing: &no_meminfo 'Record linux.sys_stats with meminfo_period_ms.' }
  - { key: device.min_available_mb, label: Least available memory, unit: MB, direction: higher_is_better, from: device_state.min_available_mb, missing: *no_meminfo }
  - { key: device.peak_temperature_c, label: Highest temperature, unit: °C, from: device_state.peak_c, missing: 'Record the ftrace event thermal/thermal_temperature.' }

steps:
  - id: device_state
    type: atomic
    name: The device
    description: States are those in force at the end of the range. Of several batteries, `battery_pct` is the emptiest.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing, hot_zone] }
    sql_fragments: &range [fragments/requested_scope.sql]
    sql: |
      WITH
        tracks AS MATERIALIZED (
          SELECT id, name FROM counter_track WHERE name IN ('MemTotal', 'MemAvailable', 'battery_stats.power_save')
        ),
        readings AS MATERIALIZED (
          SELECT name, ts, value FROM asked CROSS JOIN th_samples_of!(tracks) AS sample JOIN tracks ON tracks.id = track_id
          WHERE range_missing IS NULL AND th_reaches_into!(ts, dur, lo, hi)
        ),
        latest AS MATERIALIZED (SELECT name, value, max(ts) FROM readings GROUP BY name),
        charge AS MATERIALIZED (
          SELECT min(value) AS lowest_pct, max(value) AS highest_pct, nullif(count(), 0) AS batteries
          FROM (
            SELECT value, max(ts) FROM asked CROSS JOIN th_battery_readings
            WHERE name = 'capacity_pct' AND range_missing IS NULL AND th_reaches_into!(ts, dur, lo, hi) GROUP BY battery
          )
        ),
        heat AS MATERIALIZED (
          SELECT zone, celsius, hot_c FROM asked CROSS JOIN th_temperatures WHERE range_missing IS NULL AND th_reaches_into!(ts, dur, lo, hi)
        ),
        build AS (
          SELECT iif(android_build_fingerprint GLOB '*/*/*:*/*', android_build_fingerprint, NULL) AS fingerprint, android_sdk_version, release, arch, num_cpus, system_ram_bytes
          FROM machine ORDER BY id LIMIT 1
        ),
        app AS (SELECT version_code, debuggable FROM package_list WHERE package_name = '${package}' LIMIT 1),
        state AS MATERIALIZED (
          SELECT
            str_split(fingerprint, '/', 0) || ' ' || (SELECT name FROM android_device_name ORDER BY machine_id) AS device,
            str_split(str_split(fingerprint, ':', 1), '/', 0) AS android_version,
            android_sdk_version AS sdk,
            str_split(str_split(fingerprint, ':', 2), '/', 0) AS build_type,
            fingerprint GLOB '*/sdk_*' OR fingerprint GLOB '*/generic*' OR fingerprint GLOB '*/emu*' OR fingerprint GLOB '*/vsoc_*' AS is_emulator,
            release AS kernel,
            arch,
            coalesce(num_cpus, nullif((SELECT count() FROM cpu), 0)) AS cpus,
            coalesce((SELECT value FROM latest WHERE name = 'MemTotal'), system_ram_bytes) / 1048576.0 AS ram_mb,
            (SELECT min(value) FROM readings WHERE name = 'MemAvailable') / 1048576.0 AS min_available_mb,
            lowest_pct AS battery_pct,
            batteries,
            highest_pct AS fullest_battery_pct,
            nullif((SELECT short_charging_state FROM android_charging_states WHERE ts <= hi ORDER BY ts DESC), 'unknown') AS charging,
            (SELECT value > 0 FROM latest WHERE name = 'battery_stats.power_save') AS is_battery_saver_on,
            nullif((SELECT simple_screen_state FROM android_screen_state WHERE ts <= hi ORDER BY ts DESC), 'unknown') AS screen,
            (SELECT deep_idle_state FROM android_deep_idle_state WHERE ts <= hi ORDER BY ts DESC) AS doze,
            (SELECT max(celsius) FROM heat) AS peak_c,
            (SELECT printf('%s reached %.1f °C', zone, celsius) FROM heat WHERE celsius >= hot_c ORDER BY celsius - hot_c DESC) AS hot_zone,
            version_code AS app_version_code,
            debuggable AS is_app_debuggable,
            fingerprint
          FROM asked, charge LEFT JOIN build LEFT JOIN app
        )
      SELECT state.*,
        coalesce(range_missing, iif(coalesce(device, sdk, kernel, ram_mb, battery_pct, screen, peak_c) IS NULL,
          'The trace says nothing of its device. Record with Perfetto, and add android.power, android.polled_state, android.packages_list and linux.sys_stats meminfo_period_ms.', NULL)) AS not_measured,
        iif(is_app_debuggable IS NULL, app_missing, NULL) AS app_missing
      FROM asked, asked_app, state

  - id: state_changes
    type: atomic
    name: Screen, charger and Doze over time
    condition: '!device_state.data[0].not_measured'
    display: true
    sql_fragments: *range
    sql: |
      SELECT max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) / 1e6 AS dur_ms, what, state
      FROM asked CROSS JOIN (
        SELECT ts, dur, 'screen' AS what, short_screen_state AS state FROM android_screen_state
        UNION ALL
        SELECT ts, dur, 'battery', short_charging_state FROM android_charging_states
        UNION ALL
        SELECT ts, dur, 'doze', deep_idle_state FROM android_deep_idle_state
      )
      WHERE state != 'unknown' AND th_dur_between!(ts, dur, lo, hi) > 0
      ORDER BY 1 LIMIT 200

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, coalesce(device, 'An unnamed device') || iif(is_emulator, ' (an emulator)', '') || ': ' || substr(
        coalesce(', Android ' || android_version, '') || coalesce(', API ' || sdk, '') || coalesce(', ' || build_type || ' build', '')
        || coalesce(', kernel ' || str_split(kernel, '-', 0), '') || coalesce(', ' || cpus || ' CPUs seen', '')
        || iif(ram_mb IS NULL, '', printf(', %.0f MB of memory', ram_mb)) || iif(min_available_mb IS NULL, '', printf(', at least %.0f MB available', min_available_mb))
        || CASE
          WHEN batteries > 1 THEN printf(', %d batteries at %.0f to %.0f%%', batteries, battery_pct, fullest_battery_pct)
          WHEN batteries = 1 THEN printf(', battery at %.0f%%', battery_pct)
          ELSE ''
        END || coalesce(', ' || replace(charging, '_', ' '), '')
        || coalesce(', screen ' || screen, '') || iif(peak_c IS NULL, '', printf(', up to %.1f °C', peak_c)), 3) || '.') AS text
      FROM ${device_state}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_device_data, for_each: device_state, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: device_state, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What makes these timings unrepresentative
    rules:
      - id: emulator
        for_each: device_state
        condition: item.is_emulator
        diagnosis: The trace is from an emulator, whose timings follow its host's CPU, GPU and load.
        suggestions: ['Measure on a physical device.']
      - id: eng_build
        for_each: device_state
        condition: item.build_type === 'eng'
        diagnosis: The device runs an eng build of Android, which has extra checks and less compiled code.
        suggestions: ['Measure on a user or userdebug build.']
      - id: debuggable_app
        for_each: device_state
        condition: item.is_app_debuggable
        diagnosis: ${package} is debuggable, so it runs without ahead-of-time compilation and is much slower than its release build.
        suggestions: ['Measure a release build that is marked profileable.']
      - id: low_battery
        for_each: device_state
        condition: item.battery_pct !== null && item.battery_pct < 20 && item.charging !== 'charging'
        diagnosis: The battery was at ${item.battery_pct.toFixed(0)}%, where devices may slow or switch off their big cores.
        suggestions: ['Charge the device and measure again.']
      - id: battery_saver
        for_each: device_state
        condition: item.is_battery_saver_on
        diagnosis: Battery saver was on, which lowers clocks and the refresh rate.
        suggestions: ['Turn it off, unless it is what you mean to measure.']
      - id: low_memory
        for_each: device_state
        condition: item.min_available_mb !== null && item.min_available_mb < 0.1 * item.ram_mb
        diagnosis: Only ${item.min_available_mb.toFixed(0)} of ${item.ram_mb.toFixed(0)} MB were available, so apps pay for reclaim and page faults.
        suggestions: ['Run memory_analysis and lmk_analysis, or close other apps and measure again.']
      - id: device_hot
        for_each: device_state
        condition: item.hot_zone
        diagnosis: The device was hot, as ${item.hot_zone}.
        suggestions: ['Run thermal_throttling to see what it cost, and let the device cool before measuring.']

name: suspend_wakeup_analysis
version: '1'
type: composite
category: power
overview: { role: last_resort, order: 72 }
meta:
  display_name: Suspend and wake-up analysis
  description: How long the device slept, what woke it or aborted its suspend, and which wake locks kept it up.
  tags: [suspend, wakeup, wakelock]
triggers:
  keywords:
    en: [suspend, wakeup, wakeups, wake up, wakelock, wake lock, deep sleep, standby, stays awake, doze, awake, waking the device, waking the phone, go to sleep, not sleep, overnight]
    zh: [休眠, 唤醒, 唤醒锁, 待机, 灭屏, 唤醒源, 睡眠, 息屏]
translations:
  zh: { suspend.suspended_pct: 休眠时间占比, suspend.wakeup_count: 唤醒次数, stays_awake: 灭屏后未休眠, long_wakelock: 长时间持有wakelock,
    frequent_wakeups: 唤醒频繁, suspend_aborted: 休眠中止 }
prerequisites:
  modules: [tracehound.system, tracehound.wakelocks, android.suspend, android.wakeups, android.screen_state]
inputs:
  - { use: package, description: "List only this app's wake locks. Suspend and wake-ups are always those of the device." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: suspend.suspended_pct, label: Time suspended, unit: '%', direction: higher_is_better, from: suspend_summary.suspended_pct, missing: &no_suspend "${item.not_measured ?? 'Record the ftrace event power/suspend_resume.'}" }
  - { key: suspend.count, label: Suspends, unit: count, direction: neutral, from: suspend_summary.suspends, missing: *no_suspend }
  - { key: suspend.wakeup_count, label: Wake-ups, unit: count, from: suspend_summary.wakeups, missing: &no_reasons "${item.not_measured ?? 'The trace has no wake-up reasons. Record the atrace category power while the device suspends.'}" }
  - { key: suspend.abort_count, label: Aborted suspends, unit: count, from: suspend_summary.aborts, missing: *no_reasons }
  - { key: suspend.top_wakelock_ms, label: Top wake lock held, unit: ms, from: wakelocks.held_ms, missing: 'No wake lock was seen. Record android.kernel_wakelocks and android.app_wakelocks with android.packages_list, or power/wakeup_source_activate and power/wakeup_source_deactivate.' }

steps:
  - id: suspend_summary
    type: atomic
    name: Sleep
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/screen_off.sql]
    sql: |
      WITH
        -- A device that never suspends leaves no event, so the configuration has to say whether they were recorded.
        facts AS MATERIALIZED (
          SELECT hi > lo AND (EXISTS (SELECT 1 FROM track WHERE name GLOB 'Suspend/Resume *')
              OR EXISTS (SELECT 1 FROM metadata WHERE name = 'trace_config_pbtxt' AND str_value GLOB '*suspend_resume*')) AS has_suspend,
            hi > lo AND EXISTS (SELECT 1 FROM android_wakeups) AS has_reasons
          FROM asked
        ),
        -- Before ftrace's first event, which a ring buffer can make late, nothing shows whether the device slept.
        watched AS MATERIALIZED (
          SELECT max(lo, coalesce(min(first_ts, coalesce((SELECT min(ts) FROM android_suspend_state WHERE power_state = 'suspended'), first_ts)), lo)) AS lo, hi
          FROM asked, th_sched_range
        ),
        states AS MATERIALIZED (
          SELECT row_number() OVER () AS id, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur, power_state = 'suspended' AS is_asleep
          FROM watched CROSS JOIN android_suspend_state WHERE th_dur_between!(ts, dur, lo, hi) > 0
        ),
        awake AS (SELECT id, ts, dur FROM states WHERE NOT is_asleep),
        slept AS (
          SELECT total(dur * is_asleep) AS dur, sum(dur) AS watched_dur, sum(is_asleep) AS suspends,
            (SELECT total(dur) FROM _interval_intersect!((awake, screen_off), ())) AS awake_off_dur
          FROM states
        ),
        woken AS (
          SELECT count(DISTINCT ts) FILTER (WHERE type = 'normal') AS wakeups, count(DISTINCT ts) FILTER (WHERE type != 'normal') AS aborts
          FROM asked CROSS JOIN android_wakeups WHERE ts BETWEEN lo AND hi
        )
      SELECT 100 * slept.dur / watched_dur AS suspended_pct, iif(watched_dur, slept.dur / 1e6, NULL) AS suspended_ms, suspends, wakeups, aborts,
        screen.off_dur / 1e6 AS screen_off_ms, iif(screen.off_dur IS NULL, NULL, awake_off_dur / 1e6) AS awake_screen_off_ms,
        coalesce(watched_dur, hi - lo) / 1e6 AS dur_ms,
        coalesce(range_missing, iif(has_suspend OR has_reasons OR EXISTS (SELECT 1 FROM th_wakelocks), NULL,
          'The trace shows no suspend, wake-up or wake lock. Record the ftrace events power/suspend_resume, power/wakeup_source_activate and power/wakeup_source_deactivate and the atrace category power, with the screen off and USB unplugged.')) AS not_measured,
        iif(EXISTS (SELECT 1 FROM package_list WHERE package_name = '${package}'), NULL, app_missing) AS app_missing
      FROM asked, asked_app, facts, screen LEFT JOIN slept ON has_suspend LEFT JOIN woken ON has_reasons

  - id: wakeup_reasons
    type: atomic
    name: What woke the device, or aborted its suspend
    condition: &measured '!suspend_summary.data[0].not_measured'
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT item AS reason, type != 'normal' AS is_abort, count() AS count, 60e9 * count() / (hi - lo) AS per_minute, min(ts) AS first_ts
      FROM asked CROSS JOIN android_wakeups WHERE ts BETWEEN lo AND hi
      GROUP BY item, is_abort ORDER BY count DESC LIMIT 20

  - id: wakelocks
    type: atomic
    name: Wake locks
    condition: *measured
    display: { level: key }
    sql_fragments: *range
    sql: |
      WITH
        held AS MATERIALIZED (
          SELECT id, kind, name, owner, held_share, max(ts, lo) AS ts, th_dur_between!(ts, dur, lo, hi) AS dur FROM asked CROSS JOIN th_wakelocks
          WHERE th_dur_between!(ts, dur, lo, hi) > 0 AND ('${package}' = '' OR owner = '${package}')
        ),
        in_the_dark AS MATERIALIZED (SELECT id_0 AS id, sum(dur) AS dark_dur FROM _interval_intersect!((held, screen_off), ()) GROUP BY id_0)
      SELECT name, kind, owner, sum(dur * held_share) / 1e6 AS held_ms,
        iif((SELECT off_dur FROM screen) IS NULL, NULL, total(dark_dur * held_share) / 1e6) AS screen_off_ms
      FROM held LEFT JOIN in_the_dark USING (id)
      GROUP BY name, kind, owner ORDER BY screen_off_ms DESC, held_ms DESC LIMIT 30

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured, nullif(trim(
        iif(suspends IS NULL, '', iif(suspends = 0, printf('The device did not suspend in %.1f s.', dur_ms / 1e3),
          printf('The device was suspended for %.1f%% of %.1f s, in %d %s.', suspended_pct, dur_ms / 1e3, suspends, iif(suspends = 1, 'stretch', 'stretches'))))
        || iif(${wakeup_reasons.data[0].count} IS NULL, '',
          printf(' Wake-ups: %d, aborted suspends: %d, most often from %s.', wakeups, aborts, '${wakeup_reasons.data[0].reason}'))
        || iif(${wakelocks.data[0].held_ms} IS NULL, '',
          printf(' The wake lock %s was held for %.1f s.', '${wakelocks.data[0].name}', ${wakelocks.data[0].held_ms} / 1e3))), ''),
        'No wake-up or wake lock lies in the range.') AS text
      FROM ${suspend_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_suspend_data, for_each: suspend_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: suspend_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: stays_awake
        for_each: suspend_summary
        condition: item.awake_screen_off_ms >= 20000 && item.awake_screen_off_ms >= 0.5 * item.screen_off_ms
        diagnosis: The device stayed awake for ${(item.awake_screen_off_ms / 1000).toFixed(0)} s of the ${(item.screen_off_ms / 1000).toFixed(0)} s that its screen was off.
        suggestions: ['A USB cable prevents suspend, so record unplugged. Otherwise start with the wake lock held longest.']
      - id: long_wakelock
        for_each: wakelocks
        condition: item.screen_off_ms >= 20000 && item.screen_off_ms >= 0.25 * suspend_summary.data[0].screen_off_ms
        diagnosis: >-
          The ${item.kind} wake lock ${item.name}${item.owner ? ' of ' + item.owner : ''} was held for ${(item.screen_off_ms / 1000).toFixed(0)} s with the screen off.
        suggestions: ['Acquire wake locks with a timeout and release them in a finally block, or let WorkManager hold them. PowerManagerService.WakeLocks stands for those of all apps.']
      - id: frequent_wakeups
        for_each: wakeup_reasons
        condition: '!item.is_abort && item.count >= 10 && item.per_minute >= 4'
        diagnosis: ${item.reason} woke the device ${item.count} times, ${item.per_minute.toFixed(1)} a minute.
        suggestions: ['For alarms (rtc), use inexact ones or WorkManager. For Wi-Fi and the modem, close idle connections and lengthen keep-alives.']
      - id: suspend_aborted
        for_each: wakeup_reasons
        condition: item.is_abort && item.count >= 5 && item.per_minute >= 2
        diagnosis: ${item.reason} aborted ${item.count} attempts to suspend, each of which froze and thawed every process for nothing.
        suggestions: ['Find what keeps activating that wake-up source, and have it hold one lock across its burst of work.']

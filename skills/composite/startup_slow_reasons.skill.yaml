name: startup_slow_reasons
version: '1'
type: composite
category: app_lifecycle
auto_run: { role: side, when: [startup_analysis.slow_launch], order: 5 }
meta:
  display_name: Reasons for a slow launch
  description: Checks every launch against the 24 known causes of Perfetto's startup metric, in the app and elsewhere on the device, and lists those that the trace cannot show.
  tags: [startup, launch, reasons]
triggers:
  keywords:
    en: [slow start reasons, slow startup reasons, slow launch reasons, startup checklist, dex2oat, installd]
    zh: [启动慢的原因, 启动慢原因, 慢启动原因, 启动检查]
analyst: { part_of: startup_analysis }
translations:
  zh: { slow_reason: 已知的慢启动原因 }
prerequisites:
  modules: [tracehound.launch_checks, tracehound.launch_path]
inputs:
  - { use: package, description: 'The app. Without it: every app.' }
  - { use: launches }

subject:
  package: ${launches.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: startup.slow_reason_count, label: Known causes in the longest launch, unit: count, from: launches.reasons, missing: '${headline.data[0].text}' }

steps:
  - id: launches
    type: atomic
    name: Launches, longest first
    description: >-
      A launch is slow over 1000 ms if cold or of unknown type, 500 ms if warm and 200 ms if hot. Finding no cause counts as zero only
      if at least half of the checks could be made.
    display: { layer: overview, level: key }
    sql_fragments: &chosen [fragments/chosen_launches.sql, fragments/rated_launches.sql]
    sql: |
      SELECT launch_id AS startup_id, package, startup_type, dur / 1e6 AS dur_ms, is_slow, iif(found = 0 AND unchecked > 12, NULL, found) AS reasons,
        EXISTS (SELECT 1 FROM thread_state WHERE utid = main_utid) AS has_thread_states, ts AS start_ts, unchecked
      FROM (
        SELECT *, (SELECT count() FROM th_launch_checks WHERE launch_id = launch.launch_id AND is_reason) AS found,
          (SELECT count() FROM th_launch_unchecked WHERE launch_id = launch.launch_id) AS unchecked
        FROM rated_launches AS launch
      )
      ORDER BY dur DESC, launch_id LIMIT 100

  - id: slow_reasons
    type: atomic
    name: Causes found
    condition: &has_launch launches.data.length > 0
    display: { level: key, hidden_columns: [advice, matters, slice_id, ts, dur] }
    sql_fragments: *chosen
    sql: |
      SELECT launch_id AS startup_id, package, reason_id, reason, value, unit, threshold, time_ms, detail, advice, is_slow OR always_matters AS matters,
        found.slice_id, slice.ts, slice.dur
      FROM rated_launches AS launch JOIN th_launch_checks AS found USING (launch_id) LEFT JOIN slice ON slice.id = found.slice_id WHERE is_reason
      ORDER BY launch.dur DESC, launch_id, time_ms DESC, reason_id LIMIT 500

  - id: within_limits
    type: atomic
    name: Present, but within the limit
    condition: *has_launch
    display: true
    sql_fragments: *chosen
    sql: |
      SELECT launch_id AS startup_id, reason_id, reason, value, unit, threshold
      FROM rated_launches JOIN th_launch_checks USING (launch_id) WHERE NOT is_reason
      ORDER BY dur DESC, launch_id, value / threshold DESC LIMIT 200

  - id: unchecked
    type: atomic
    name: Checks that could not be made
    condition: *has_launch
    display: true
    sql_fragments: *chosen
    sql: |
      SELECT launch_id AS startup_id, reason_id, reason, needs
      FROM rated_launches JOIN th_launch_unchecked USING (launch_id) ORDER BY dur DESC, launch_id, needs, reason_id LIMIT 500

  - id: to_record
    type: atomic
    name: What the longest launch's checks lack
    condition: *has_launch
    sql: |
      SELECT group_concat(needs, '; ') AS needs, group_concat(reasons, ', ') AS reasons
      FROM (
        SELECT needs, group_concat('"' || reason || '"', ', ') AS reasons FROM th_launch_unchecked
        WHERE launch_id = ${launches.data[0].startup_id} GROUP BY needs ORDER BY count() DESC, needs
      )

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *chosen
    sql: |
      SELECT coalesce((
        SELECT printf('%s: the %s took %.1f ms, which is %s. ', coalesce(package, 'An unnamed app'), coalesce(startup_type || ' start', 'launch'), dur / 1e6, iif(is_slow, 'slow', 'not slow'))
          || CASE
            WHEN ${launches.data[0].reasons} IS NULL THEN
              printf('The trace has data for only %d of the 24 known causes, which is too few to judge by. Record %s.', 24 - unchecked, '${to_record.data[0].needs}')
            ELSE iif(unchecked = 0, 'Of the 24 known causes, ', printf('The trace has data for %d of the 24 known causes. Of those, ', 24 - unchecked))
              || coalesce((
                SELECT iif(count() = 1, 'one shows: ', count() || ' show: ') || group_concat(reason, '; ') || '.'
                FROM (SELECT reason FROM th_launch_checks WHERE launch_id = launch.launch_id AND is_reason ORDER BY time_ms DESC, reason_id)
              ), 'none shows.')
          END
          || iif(${launches.data.length|0} > 1, ' It is the longest of ${launches.data.length} launches.', '')
        FROM rated_launches AS launch, (SELECT ${launches.data[0].unchecked|0} AS unchecked) WHERE launch_id = ${launches.data[0].startup_id}
      ), (SELECT reason FROM no_launch)) AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: launches.data.length === 0 || launches.data[0].reasons === null
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    name: What to change
    inputs: [launches]
    rules:
      - { id: no_launch, for_each: gap, condition: launches.data.length === 0, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: not_measured, for_each: gap, condition: launches.data.length > 0, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: not_checked
        for_each: to_record
        condition: item.needs && launches.data[0].reasons !== null
        severity: info
        diagnosis: 'Launch ${launches.data[0].startup_id} could not be checked for ${item.reasons}.'
        suggestions: ['Record ${item.needs}.']
      - id: slow_reason
        for_each: slow_reasons
        condition: item.matters
        lost_ms: item.time_ms
        diagnosis:
          text: 'Launch ${item.startup_id} of ${item.package}: ${item.reason}'
          plus:
            - { when: item.time_ms !== null, text: ', ${item.time_ms.toFixed(1)} ms' }
            - { when: item.unit === 'count', text: ', ${item.value}' }
            - { when: item.unit === '%', text: ', ${item.value.toFixed(0)}% of the launch' }
            - { when: item.detail, text: ' (${item.detail})' }
            - '.'
        suggestions: ['${item.advice}']
        evidence_fields: [startup_id, reason_id]
      - id: no_known_reason
        for_each: launches
        condition: item.is_slow && !item.reasons
        diagnosis: Launch ${item.startup_id} of ${item.package} is slow, at ${item.dur_ms.toFixed(0)} ms, but none of the known causes that could be checked shows.
        suggestions: ['Run startup_detail with startup_id ${item.startup_id} to see where its time went.']

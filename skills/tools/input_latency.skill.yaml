name: input_latency
version: '1'
type: composite
category: tools
meta:
  display_name: Input latency
  description: For each process, how long input events took from the dispatcher to the app and back.
prerequisites:
  modules: [android.input, tracehound.apps]
inputs:
  - { use: package }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - { from: processes, text: 'The slowest input event took ${row.max_ms.toFixed(1)} ms, one of ${row.events} in ${row.process}.' }
metrics:
  - { key: input_events.max_round_trip_ms, label: Slowest input event, unit: ms, from: processes.max_ms, missing: 'Record the atrace category input, with the app in atrace_apps.' }

steps:
  - id: processes
    type: atomic
    name: Input events by process
    description: Dispatch lasts until the app reads the event, and handling until it answers.
    display: true
    sql: |
      SELECT name AS process, count() AS events, avg(dispatch_latency_dur) / 1e6 AS mean_dispatch_ms, avg(handling_latency_dur) / 1e6 AS mean_handling_ms,
        avg(total_latency_dur) / 1e6 AS mean_ms, percentile(total_latency_dur, 95) / 1e6 AS p95_ms, max(total_latency_dur) / 1e6 AS max_ms,
        dispatch_latency_dur / 1e6 AS slowest_dispatch_ms, dispatch_ts AS slowest_ts
      FROM android_input_events CROSS JOIN th_processes USING (upid)
      WHERE '${package}' = '' OR th_is_app!(name, '${package}')
      GROUP BY upid ORDER BY max_ms DESC LIMIT 50

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: processes.data.length === 0
    sql: |
      SELECT 'The trace holds no dispatched input events' || iif('${package}' = '', '', ' of ${package}') || '. Record the atrace category input, on Android 12 or later, with the app in atrace_apps.' AS not_measured

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: no_input, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: slow_input
        for_each: processes
        condition: item.max_ms >= 100
        diagnosis: ${item.process} answered an input event after ${item.max_ms.toFixed(0)} ms, of which ${item.slowest_dispatch_ms.toFixed(0)} ms passed before it read the event.
        suggestions:
          - - when: item.slowest_dispatch_ms > item.max_ms / 2
              text: The main thread was busy with something else. blocking_chain_analysis says whether it was blocked.
            - Keep touch and click listeners short, and post the rest.

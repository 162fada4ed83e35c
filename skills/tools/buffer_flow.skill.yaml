name: buffer_flow
version: '1'
type: composite
category: tools
meta:
  display_name: Buffer flow
  description: For each process, the time spent dequeuing, queuing, acquiring, latching and releasing graphics buffers.
prerequisites:
  modules: [slices.with_context, tracehound.apps]
inputs:
  - { use: package }

summary:
  - { from: gap, text: '${row.not_measured}' }
  - from: stages
    text: "Most buffer time went to ${row.stage} in ${row.process}: ${row.total_ms.toFixed(1)} ms in ${row.calls} call${row.calls === 1 ? '' : 's'}."
metrics:
  - { key: buffer_flow.slowest_stage_ms, label: Time in the slowest buffer stage, unit: ms, from: stages.total_ms, missing: Record the atrace category gfx. }

steps:
  - id: stages
    type: atomic
    name: Stages by process
    description: A call inside another of the same name counts once.
    display: true
    sql: |
      SELECT process.name AS process, call.name AS stage, count() AS calls, sum(dur) / 1e6 AS total_ms, avg(dur) / 1e6 AS mean_ms, max(dur) / 1e6 AS max_ms,
        sum(dur >= 8e6) AS slow_calls, ts AS slowest_ts
      FROM thread_slice AS call CROSS JOIN th_processes AS process USING (upid)
      WHERE call.name IN ('dequeueBuffer', 'queueBuffer', 'acquireBuffer', 'latchBuffer', 'releaseBuffer') AND dur >= 0
        AND NOT EXISTS (SELECT 1 FROM ancestor_slice(call.id) AS outer_call WHERE outer_call.name = call.name)
        AND ('${package}' = '' OR th_is_app!(process.name, '${package}'))
      GROUP BY upid, call.name ORDER BY total_ms DESC LIMIT 100

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: stages.data.length === 0
    sql: |
      SELECT 'The trace holds no buffer queue slices' || iif('${package}' = '', '', ' of ${package}') || '. Record the atrace category gfx.' AS not_measured

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: no_buffers, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: buffer_wait
        for_each: stages
        condition: item.stage.includes('queueBuffer') && item.slow_calls >= Math.max(3, item.calls / 20)
        diagnosis: In ${item.process}, ${item.slow_calls} of ${item.calls} ${item.stage} calls took 8 ms or more, and the longest ${item.max_ms.toFixed(1)} ms.
        suggestions:
          - - when: item.stage === 'dequeueBuffer'
              text: 'No buffer was free: the app draws ahead of the display, or the compositor holds buffers too long.'
            - The GPU had not finished the frame before. Draw less.

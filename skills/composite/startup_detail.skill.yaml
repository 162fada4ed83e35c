name: startup_detail
version: '1'
type: composite
category: app_lifecycle
meta:
  display_name: One launch in detail
  description: One launch's phases and its critical path by call stack, with waits followed into the threads that it waited for. By default the longest.
  tags: [startup, launch, detail]
triggers:
  keywords:
    en: [this launch, this startup, slowest launch, startup detail, launch detail, startup phases, launch phases]
    zh: [这次启动, 最慢的启动, 启动详情, 启动阶段, 单次启动]
analyst: { part_of: startup_analysis }
translations:
  zh: { startup.total_ms: 启动耗时, startup.first_frame_ms: 首帧耗时, large_part: 主要耗时 }
prerequisites:
  modules: [tracehound.explain, tracehound.launch_stacks]
inputs:
  - { use: target_app, or: the launched app that was in front for longest }
  - { name: startup_id, type: integer, description: 'The launch, as startup_analysis numbers it.' }
  - { name: ts, type: timestamp, description: 'The launch in progress at this time, or else the nearest.' }
  - { use: choice, of: launches that begin }

subject:
  package: ${launch.data[0].package}
  startup_type: ${launch.data[0].startup_type}
summary: ${headline.data[0].text}
metrics:
  - { key: startup.total_ms, label: Launch duration, unit: ms, from: launch.dur_ms, missing: '${headline.data[0].text}' }
  - { key: startup.first_frame_ms, label: Time to initial display, unit: ms, from: launch.ttid_ms, missing: '${item.ttid_missing ?? headline.data[0].text}' }

steps:
  - id: launch
    type: atomic
    name: The launch
    description: The details cover start_ts to end_ts, which is initial display or, failing that, the launch's end.
    display: { layer: overview, level: key, hidden_columns: [ttid_missing, main_utid, slice_id, ts, dur] }
    sql_fragments: &chosen [fragments/chosen_launches.sql, fragments/rated_launches.sql]
    sql: |
      SELECT launch_id AS startup_id, package, startup_type, dur / 1e6 AS dur_ms, (display_ts - clock_ts) / 1e6 AS ttid_ms,
        (fully_drawn_ts - clock_ts) / 1e6 AS ttfd_ms, is_slow, focus.ts AS start_ts, focus.end_ts, ttid_missing, focus.main_utid,
        marker_id AS slice_id, launch.ts, dur
      FROM rated_launches AS launch JOIN th_launch_focus AS focus USING (launch_id)
      ORDER BY max(launch.ts - ${ts}, ${ts} - launch.ts - dur, 0), package IS (SELECT package FROM chosen_app) DESC, dur DESC, launch_id
      LIMIT 1

  - id: phases
    type: atomic
    name: Phases
    description: Each lasts until the next begins, so they sum to the whole.
    condition: &has_launch launch.data.length > 0
    display: { level: key, format: timeline }
    sql: |
      WITH
        marks AS (
          SELECT 'Before the app runs' AS phase, ${launch.data[0].start_ts} AS ts, 0 AS position
          UNION ALL
          SELECT label, max(min(ts), ${launch.data[0].start_ts}), position
          FROM (
            SELECT column1 AS kind, column2 AS label, column3 AS position
            FROM (VALUES ('bindApplication', 'Application and providers', 1), ('activityStart', 'Activity creation', 2), ('activityResume', 'Activity resume', 3), ('ui_frame', 'First frame', 4), ('draw', 'Rendering', 5))
          )
          JOIN _th_launch_milestones USING (kind)
          WHERE launch_id = ${launch.data[0].startup_id} AND ts < ${launch.data[0].end_ts}
          GROUP BY kind
        ),
        spans AS (SELECT *, coalesce(lead(ts) OVER (ORDER BY ts, position), ${launch.data[0].end_ts}) - ts AS dur FROM marks)
      SELECT iif((SELECT count() FROM marks) = 1, 'Not recorded', phase) AS phase, (ts - ${launch.data[0].start_ts}) / 1e6 AS offset_ms, dur / 1e6 AS dur_ms,
        100.0 * dur / sum(dur) OVER () AS share_pct, ts
      FROM spans WHERE dur > 0 ORDER BY ts

  - id: parts
    type: atomic
    name: Where the time went
    condition: *has_launch
    display: { level: key, hidden_columns: [cause, is_explained, finding, advice, slice_id, ts, dur],
      figure: { kind: breakdown, caption: 'Along the critical path, up to initial display. The parts sum to the whole.' } }
    sql: |
      WITH
        segments AS (SELECT launch_id AS group_id, * FROM th_launch_segments WHERE launch_id = ${launch.data[0].startup_id} AND in_focus),
        -- A binder call or a lock wait goes by the slice around it.
        named AS (
          SELECT cause, shown.name AS slice, max(segments.dur), shown.id AS slice_id, shown.ts, nullif(shown.dur, -1) AS dur
          FROM segments CROSS JOIN slice AS own ON own.id = segments.slice_id
          CROSS JOIN slice AS shown ON shown.id = coalesce(iif(cause IN ('binder', 'lock'), own.parent_id, NULL), own.id)
          GROUP BY cause, shown.name
        )
      SELECT cause, part, dur_ms, share_pct, thread, slice, waited_for, is_explained, finding, advice, slice_id, ts, dur
      FROM th_explain!(segments) LEFT JOIN named USING (cause, slice) ORDER BY rank

  - id: critical_path
    type: atomic
    name: The critical path by call stack
    description: Where the main thread waits for another thread of the app, the stack goes on into what that thread did.
    condition: *has_launch
    display: { level: summary }
    sql: |
      SELECT replace(stack, char(31), ' > ') AS stack, thread, state, blocked_on, sum(dur) / 1e6 AS dur_ms,
        100.0 * sum(dur) / (${launch.data[0].end_ts} - ${launch.data[0].start_ts}) AS share_pct
      FROM th_launch_stacks WHERE launch_id = ${launch.data[0].startup_id} AND iif(${launch.data[0].ttid_ms} IS NULL, in_launch, in_ttid)
      GROUP BY stack, thread, state, blocked_on ORDER BY dur_ms DESC LIMIT 40

  - id: busiest_threads
    type: atomic
    name: Who used the CPUs
    condition: *has_launch
    display: true
    sql: SELECT * FROM th_busiest_threads!(${launch.data[0].start_ts}, ${launch.data[0].end_ts})

  - id: headline
    type: atomic
    name: The answer in words
    sql_fragments: *chosen
    sql: |
      SELECT coalesce((
        SELECT printf('%s: launch %d, a %s, took %.1f ms', coalesce(package, 'An unnamed app'), launch_id, coalesce(startup_type || ' start', 'start of unknown type'), dur / 1e6)
          || iif(display_ts IS NULL, '', printf(' (%.1f ms to initial display)', (display_ts - clock_ts) / 1e6))
          || iif(is_slow, ', which is slow.', ', which is not slow.')
          || iif(${parts.data[0].is_explained|0}, ' Largest part: ${parts.data[0].finding}.', '')
        FROM rated_launches WHERE launch_id = ${launch.data[0].startup_id}
      ), (SELECT reason FROM no_launch)) AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: launch.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  # In a launch that is not slow, only pure waiting is worth a finding, from 30 ms and a tenth of the whole.
  - id: findings
    type: diagnostic
    spot_from: launch.data[0]
    name: What to change
    inputs: [launch]
    rules:
      - { id: no_launch, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: large_part
        for_each: parts
        condition: >-
          item.is_explained && item.share_pct >= 10 &&
          (launch.data[0].is_slow || (item.dur_ms >= 30 && ['binder', 'lock', 'io', 'gc', 'sleep', 'thread_wait'].includes(item.cause)))
        diagnosis: In launch ${launch.data[0].startup_id}, ${item.finding}.
        lost_ms: item.dur_ms
        suggestions:
          - - when: item.cause === 'sleep' && !item.waited_for
              text: No thread is seen to wake it. If it sleeps for a set time, remove the sleep, or post what follows it with a delay.
            - ${item.advice}
      - id: unexplained
        for_each: parts
        condition: launch.data[0].is_slow && item.cause === 'unknown' && item.share_pct >= 20
        severity: info
        diagnosis: Nothing was recorded for ${item.share_pct.toFixed(0)}% of the launch.
        suggestions: ['Record the ftrace events sched/sched_switch and sched/sched_waking, with the app in atrace_apps.']

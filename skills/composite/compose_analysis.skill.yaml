name: compose_analysis
version: '1'
type: composite
category: rendering
auto_run: { role: side, when: [startup_analysis.compose, scrolling_analysis.compose], order: 6 }
meta:
  display_name: Compose analysis
  description: How often each of the app's own composables ran and how long it took, with its file and line, in launches, in janky frames and in all.
  tags: [compose, recomposition, jank, startup]
triggers:
  keywords:
    en: [recomposition, recompose, recomposed, composable, compose, jetpack compose, composition tracing]
    zh: [重组, 可组合函数, 可组合项]
translations:
  zh: { compose.composition_ms: 组合耗时, compose.composition_count: 组合次数, compose.launch_ms: 启动中的组合耗时, compose.jank_ms: 卡顿帧中的组合耗时,
    composable_in_launch: 启动中耗时的可组合函数, composable_in_jank: 卡顿帧中耗时的可组合函数, composition_in_jank: 卡顿帧中的组合耗时 }
prerequisites:
  modules: [tracehound.composition, tracehound.jank, tracehound.launch_path]
inputs:
  - { use: target_app, or: the app that draws most }
  - { use: events, of: compositions that begin }

subject:
  package: ${app.data[0].package}
summary:
  - { from: totals, when: row.not_measured, text: '${row.not_measured}' }
  - from: totals
    text: "${app.data[0].package}: ${row.compositions} composition${row.compositions === 1 ? '' : 's'} took ${row.composition_ms.toFixed(1)} ms"
    plus:
      - { when: row.launches > 0, text: '. Launches had ${row.launch_ms.toFixed(1)} ms of that' }
      - { when: row.janky_frames > 0, text: ". The ${row.janky_frames === 1 ? 'frame' : row.janky_frames + ' frames'} that the app missed${row.launches > 0 ? ' outside them' : ''} had ${row.jank_ms.toFixed(1)} ms of that" }
      - '.'
      - from: composables
        when: row.is_costliest
        text: " The costliest composable is ${row.composable}${row.file ? ' in ' + row.file : ''}${row.line ? ':' + row.line : ''}: ${row.count} call${row.count === 1 ? '' : 's'} took ${row.total_ms.toFixed(1)} ms."
      - { when: row.tracing === 'sections', text: ' Composition tracing is off, so only composables with a trace section of their own are seen.' }
      - { when: row.tracing === 'off', text: ' Composition tracing is off, so the trace does not name the composables.' }
metrics:
  - { key: compose.composition_ms, label: Composing, unit: ms, from: totals.composition_ms, missing: &unmeasured '${item.not_measured}' }
  - { key: compose.composition_count, label: Compositions, unit: count, from: totals.compositions, missing: *unmeasured }
  - { key: compose.launch_ms, label: Composing in launches, unit: ms, from: totals.launch_ms, missing: "${item.not_measured ?? 'The trace holds no launch of the app. Record one, with the atrace categories am and wm.'}" }
  - { key: compose.jank_ms, label: Composing in janky frames, unit: ms, from: totals.jank_ms, missing: "${item.not_measured ?? 'The trace holds no frames of the app. Record the atrace categories gfx and view.'}" }

steps:
  - id: app
    type: atomic
    name: The app
    sql_fragments: [fragments/chosen_frames.sql]
    sql: |
      SELECT coalesce(
        nullif('${package}', ''),
        (SELECT package FROM chosen_app),
        (SELECT str_split(name, ':', 0) FROM th_compositions JOIN th_processes USING (upid) GROUP BY upid ORDER BY sum(dur) DESC)
      ) AS package,
      iif(EXISTS (SELECT 1 FROM chosen_app), 'its frames are those that scrolling_analysis measures', 'it composed longest') AS chosen_because

  - id: totals
    type: atomic
    name: Composition
    description: A launch lasts to full display or, failing that, to initial display. Its frames are not among the janky ones, which count from when they were due to start.
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &app [fragments/chosen_frames.sql, fragments/composing_app.sql]
    sql: |
      SELECT nullif(count(), 0) AS compositions, sum(dur) / 1e6 AS composition_ms,
        (SELECT count() FROM launch_windows) AS launches,
        iif(count() > 0 AND EXISTS (SELECT 1 FROM launch_windows), (SELECT total(dur) / 1e6 FROM th_time_inside!(app_compositions, launch_windows)), NULL) AS launch_ms,
        iif(EXISTS (SELECT 1 FROM chosen_frames), (SELECT count() FROM jank_windows), NULL) AS janky_frames,
        iif(count() > 0 AND EXISTS (SELECT 1 FROM chosen_frames), (SELECT total(dur) / 1e6 FROM th_time_inside!(app_compositions, jank_windows)), NULL) AS jank_ms,
        CASE
          WHEN EXISTS (
            SELECT 1 FROM composing_processes CROSS JOIN thread USING (upid) CROSS JOIN thread_track USING (utid)
            WHERE thread_track.id IN (SELECT track_id FROM th_traced_composables CROSS JOIN slice USING (id))
          ) THEN 'on'
          WHEN EXISTS (SELECT 1 FROM app_calls) THEN 'sections'
          ELSE 'off'
        END AS tracing,
        iif(count() > 0, NULL,
          'The trace shows no composition by ' || coalesce(nullif('${app.data[0].package}', ''), 'any app')
            || iif(coalesce(${start_ts}, ${end_ts}) IS NULL, '', ' in that time')
            || '. Record with the app in atrace_apps, and if it uses Compose, with composition tracing.') AS not_measured
      FROM app_compositions

  - id: composables
    type: atomic
    name: The app's composables
    description: total_ms includes all that a composable called, and counts recursion once. own_ms leaves out the app's other composables.
    condition: &has_composed totals.data[0].compositions > 0
    display: &costs { level: key, hidden_columns: [is_costliest, slice_id, ts, dur] }
    sql_fragments: *app
    sql: |
      SELECT *, row_number() OVER (ORDER BY own_ms DESC, ts) = 1 AS is_costliest
      FROM th_composable_costs!(app_calls, whole_trace) ORDER BY total_ms DESC, ts LIMIT 200

  - id: in_launches
    type: atomic
    name: In launches
    condition: totals.data[0].launch_ms > 0
    display: *costs
    sql_fragments: *app
    sql: SELECT * FROM th_composable_costs!(app_calls, launch_windows) ORDER BY total_ms DESC, ts LIMIT 200

  - id: in_janky_frames
    type: atomic
    name: In frames that the app missed
    condition: totals.data[0].jank_ms > 0
    display: *costs
    sql_fragments: *app
    sql: SELECT * FROM th_composable_costs!(app_calls, jank_windows) ORDER BY total_ms DESC, ts LIMIT 200

  - id: unnamed
    type: atomic
    name: What no trace section accounts for
    condition: totals.data[0].jank_ms > 0 && totals.data[0].tracing !== 'on'
    sql_fragments: *app
    sql: SELECT ${totals.data[0].jank_ms} - total(own_ms) AS jank_ms FROM th_composable_costs!(app_calls, jank_windows)

  # A composable is blamed by its own time: the one at the root includes all the others'.
  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: app_chosen
        condition: '!package && app.data[0].package'
        severity: info
        diagnosis: No package was given. ${app.data[0].package} was chosen because ${app.data[0].chosen_because}.
      - id: no_composition_tracing
        for_each: totals
        condition: item.tracing !== 'on'
        severity: info
        diagnosis: The trace has no composition tracing, which names each composable with its file and line.
        suggestions:
          - Add androidx.compose.runtime:runtime-tracing to the app, and record on Android 11 or later. Android Studio's system trace then has it.
          - >-
            For Macrobenchmark, also add androidx.tracing:tracing-perfetto and tracing-perfetto-binary to the benchmark's module, and set the
            instrumentation argument androidx.benchmark.fullTracing.enable to true.
          - >-
            By hand, add those two to a build that you do not ship, record the data source track_event, and first run "adb shell am broadcast -a
            androidx.tracing.perfetto.action.ENABLE_TRACING ${app.data[0].package ?? 'PACKAGE'}/androidx.tracing.perfetto.TracingReceiver".
            For a launch, the action is ENABLE_TRACING_COLD_START.
      - id: composable_in_jank
        for_each: in_janky_frames
        condition: item.own_ms >= Math.max(4, totals.data[0].jank_ms / 10)
        lost_ms: item.own_ms
        diagnosis:
          text: &where "${item.composable}${item.file ? ' in ' + item.file : ''}${item.line ? ':' + item.line : ''}"
          plus:
            - &cost ": ${item.count} call${item.count === 1 ? '' : 's'} took ${item.total_ms.toFixed(1)} ms"
            - ' in frames that the app missed'
            - &own { when: item.total_ms - item.own_ms >= 0.1, text: ", ${item.own_ms.toFixed(1)} ms of it outside the app's other composables" }
            - '.'
        suggestions:
          - Keep its body free of work that remember() or a view model could hold, and its parameters stable so that it can be skipped.
          - Read state that changes in every frame inside a layout or draw lambda, or through derivedStateOf.
      - id: composable_in_launch
        for_each: in_launches
        condition: item.own_ms >= Math.max(16, totals.data[0].launch_ms / 10)
        lost_ms: item.own_ms
        diagnosis: { text: *where, plus: [*cost, ' in launches', *own, '.'] }
        suggestions: ['Compose it after the first frame if it is off screen, and move work out of its body. A baseline profile speeds up its first run.']
      - id: composition_in_jank
        for_each: unnamed
        condition: item.jank_ms >= 4 * totals.data[0].janky_frames
        minor_if: item.jank_ms < 16
        lost_ms: item.jank_ms
        diagnosis: Composables that the trace does not name took ${item.jank_ms.toFixed(1)} ms in frames that the app missed.
        suggestions: [Turn on composition tracing to see which they are.]

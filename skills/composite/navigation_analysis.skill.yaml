name: navigation_analysis
version: '1'
type: composite
category: app_lifecycle
meta:
  display_name: Navigation analysis
  description: Each change of screen from the tap to the new screen's first frame, with its lifecycle steps, its largest cost and the jank that follows.
  tags: [navigation, activity, transition]
triggers:
  keywords:
    en: [navigation, navigate, screen change, screen transition, activity transition, switch screens, page switch, open a screen, transition, next screen, new screen, between screens, screen opens, page opens, open a page, opening the screen, opening the page, screen loads, page loads]
    zh: [跳转, 页面切换, 界面切换, 导航, 转场, 打开页面, 切换页面, 页面打开, 页面加载, 进入页面]
  patterns: ['\b(from|to|into)( \w+){1,4} (screen|page|tab)\b']
analyst: { survey: { slices: 5 } }
translations:
  zh: { navigation.count: 页面切换次数, navigation.slow_count: 慢切换次数, navigation.p50_ms: 切换耗时中位数, slow_navigation: 页面切换慢,
    slow_pause: 上一页面暂停慢, janky_transition: 转场卡顿 }
prerequisites:
  modules: [tracehound.screens]
inputs:
  - { use: main_app }
  - { use: events, of: changes that begin }
  - { name: section, type: string, description: "A GLOB for the app's own trace sections that mark a change of Fragment or Compose destination, such as navigate*." }
  - { name: slow_ms, type: number, default: 400, description: A longer change is slow. }

subject:
  package: ${navigation_summary.data[0].package}
summary: ${navigation_summary.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: navigation.count, label: Screen changes, unit: count, direction: neutral, from: navigation_summary.navigations, missing: &unmeasured '${item.not_measured}' }
  - { key: navigation.slow_count, label: Slow screen changes, unit: count, from: navigation_summary.slow_navigations, missing: *unmeasured }
  - { key: navigation.p50_ms, label: Screen change P50, unit: ms, from: navigation_summary.p50_ms, missing: &no_frame "${item.not_measured ?? 'No frame follows a screen change. Record the atrace categories view and gfx.'}" }
  - { key: navigation.max_ms, label: Slowest screen change, unit: ms, from: navigation_summary.max_ms, missing: *no_frame }

steps:
  - id: navigation_summary
    type: atomic
    name: Screen changes within the app
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: &chosen [fragments/chosen_screen_changes.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, nullif(count(), 0) AS navigations, sum(is_slow) AS slow_navigations,
        percentile(dur_ms, 50) AS p50_ms, max(dur_ms) AS max_ms,
        (SELECT count() FROM chosen_changes WHERE kind = 'app_entry') AS app_entries,
        iif(count() > 0, NULL, CASE
          WHEN EXISTS (SELECT 1 FROM chosen_changes) THEN
            (SELECT package FROM chosen_app) || ' is only entered from outside, which startup_analysis measures, and changes no screen within itself.'
          WHEN EXISTS (SELECT 1 FROM screen_changes) THEN 'No screen change matches the request. The trace has some in: '
            || (SELECT group_concat(name, ', ') FROM (SELECT DISTINCT name FROM screen_changes JOIN th_processes USING (upid) LIMIT 10)) || '.'
          ELSE 'The trace holds no screen change. Record the atrace categories am, wm, input, view and gfx while navigating.'
        END || ' For Fragments and Compose destinations, wrap the change in a trace section and name it in the section parameter.') AS not_measured
      FROM chosen_changes WHERE kind != 'app_entry'

  - id: navigations
    type: atomic
    name: Screen changes, slowest first
    description: The transition is the half second after the first frame.
    condition: navigation_summary.data[0].navigations > 0 || navigation_summary.data[0].app_entries > 0
    display: { level: key, hidden_columns: [finding, advice] }
    sql_fragments: *chosen
    sql: |
      WITH
        listed AS MATERIALIZED (SELECT * FROM chosen_changes ORDER BY kind = 'app_entry', coalesce(shown_ts, end_ts) - ts DESC LIMIT 100),
        segments AS (SELECT * FROM th_path_to_frame!(listed)),
        largest AS MATERIALIZED (SELECT * FROM th_explain!(segments) WHERE rank = 1 AND is_explained)
      SELECT navigation_id, kind, from_screen, to_screen, listed.dur_ms, is_slow, is_from_tap,
        pause_dur / 1e6 AS pause_ms, create_dur / 1e6 AS create_ms, resume_dur / 1e6 AS resume_ms, first_frame_ms,
        (SELECT sum(is_janky) FROM th_frames WHERE id > frame_row AND upid = listed.upid AND ts < shown_ts + 500e6) AS transition_janky_frames,
        part AS largest_part, largest.dur_ms AS part_ms, slice, waited_for, ts, finding, advice
      FROM listed LEFT JOIN largest ON group_id = listed.id
      ORDER BY kind = 'app_entry', coalesce(shown_ts, end_ts) - ts DESC

  - id: headline
    type: atomic
    name: The answer in words
    condition: navigation_summary.data[0].navigations > 0
    sql: |
      SELECT printf('%s: %d of %d screen changes took over %g ms.', package, slow_navigations, navigations, ${slow_ms})
        || iif(max_ms IS NULL, ' No frame follows any of them, so only their lifecycle steps are timed.', printf(' Median %.1f ms, slowest %.1f ms.', p50_ms, max_ms))
        || iif(slow_navigations > 0, coalesce(' Largest part of the slowest: ' || nullif('${navigations.data[0].finding}', '') || '.', ''), '') AS text
      FROM ${navigation_summary}

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: no_navigation, for_each: navigation_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: slow_navigation
        for_each: navigations
        condition: item.is_slow
        lost_ms: item.dur_ms
        diagnosis: >-
          Showing ${item.to_screen ?? 'screen ' + item.navigation_id} took
          ${item.dur_ms === null ? 'over ' + slow_ms : item.dur_ms.toFixed(1)} ms${item.finding ? '. Largest part: ' + item.finding : ''}.
        suggestions: ['${item.advice}']
      - id: slow_pause
        for_each: navigations
        condition: item.pause_ms >= 100
        lost_ms: item.pause_ms
        diagnosis: Pausing ${item.from_screen ?? 'the old activity'} took ${item.pause_ms.toFixed(1)} ms, and the next screen cannot start until it has.
        suggestions: ['Move saving and clean-up from onPause() to onStop() or a background thread.']
      - id: janky_transition
        for_each: navigations
        condition: item.kind !== 'app_entry' && item.transition_janky_frames >= 3
        diagnosis: >-
          ${item.transition_janky_frames} frames were janky in the half second after ${item.to_screen ?? 'screen ' + item.navigation_id} appeared.
        suggestions: ['Bind heavy content after the transition has ended, or hold it back with postponeEnterTransition().']

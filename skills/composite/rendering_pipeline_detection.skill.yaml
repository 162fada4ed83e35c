name: rendering_pipeline_detection
version: '1'
type: composite
category: rendering
meta:
  display_name: Rendering pipeline detection
  description: How an app's pixels reach the screen - Views, Compose, Flutter, WebView, a game engine and so on - with the signs that say so and a sample of its frames.
  tags: [rendering, architecture, pipeline]
triggers:
  keywords:
    en: [rendering pipeline, rendering architecture, rendering stack, ui toolkit]
    zh: [渲染管线, 渲染架构]
prerequisites:
  modules: [tracehound.pipelines]
inputs:
  - { use: main_app }
  - { use: range }

subject:
  package: ${app.data[0].package}
summary:
  - { from: app, when: row.not_measured, text: '${row.not_measured}' }
  - when: pipelines.data[0] && !pipelines.data[0].is_feature
    text: '${app.data[0].package} renders by ${pipelines.data[0].pipeline_id}. Signs: ${pipelines.data[0].signs}.'
  - { from: app, when: pipelines.data, text: '${row.package} draws, but by no pipeline that these signs identify.' }

steps:
  - id: app
    type: atomic
    name: The app and the range
    display: { layer: overview, hidden_columns: [not_measured] }
    sql_fragments: &seen [fragments/seen_pipeline_signs.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, ${start_ts|trace_start()} AS start_ts, ${end_ts|trace_end()} AS end_ts,
        CASE
          WHEN EXISTS (SELECT 1 FROM chosen_app) THEN NULL
          WHEN EXISTS (SELECT 1 FROM th_pipeline_signs WHERE is_drawing) THEN 'No drawing matches the request. Check the package and the time range.'
          ELSE 'The trace shows no drawing. Record the atrace categories gfx and view, with the app in atrace_apps, and android.surfaceflinger.frametimeline.'
        END AS not_measured

  - id: signs
    type: atomic
    name: Signs
    display: true
    sql_fragments: *seen
    sql: |
      SELECT sign, count() AS times, min(name) AS example FROM app_signs GROUP BY sign
      UNION ALL
      -- An app that fills a surface of its own still draws its few Views now and then.
      SELECT 'mostly_own', sum(sign = 'own_buffer'), 'queueBuffer' FROM app_signs HAVING sum(sign = 'own_buffer') > 4 * sum(sign = 'hwui')

  - id: pipelines
    type: atomic
    name: Pipelines, likeliest first
    display: { level: key }
    sql: |
      WITH seen AS MATERIALIZED (SELECT ' ' || sign || ' ' AS word FROM ${signs})
      SELECT pipeline_id, is_feature, max(confidence) AS confidence, replace(needs, ' ', ', ') AS signs
      FROM th_pipeline_rules
      WHERE (SELECT count() FROM seen WHERE instr(' ' || needs || ' ', word)) = length(needs) - length(replace(needs, ' ', '')) + 1
        AND NOT EXISTS (SELECT 1 FROM seen WHERE instr(' ' || lacks || ' ', word))
      GROUP BY pipeline_id
      ORDER BY is_feature, 3 DESC, pipeline_id

  - id: processes
    type: atomic
    name: Processes that draw
    display: true
    sql_fragments: *seen
    sql: |
      SELECT upid, name AS process, drawn.frames,
        (SELECT min(tid) FROM thread WHERE thread.upid = drawers.upid AND name = 'RenderThread') AS render_thread_tid
      FROM drawers JOIN (SELECT upid, count() AS frames FROM th_app_frames GROUP BY upid) AS drawn USING (upid)
      ORDER BY upid IN app_processes DESC, 3 DESC LIMIT 20

  - id: flow
    type: atomic
    name: The first frames, stage by stage
    description: The first 30 events of each of the app's stages, and the compositor's from the app's first draw on.
    display: true
    sql_fragments: *seen
    sql: |
      WITH
        stages(sign, stage) AS (VALUES
          ('ui_frame', 'ui_frame'), ('flutter_build', 'ui_frame'), ('hwui', 'draw'), ('flutter_raster', 'produce'), ('egl', 'produce'),
          ('vulkan', 'produce'), ('software', 'produce'), ('own_buffer', 'queue'), ('timeline', 'timeline_frame')),
        own AS MATERIALIZED (SELECT stage, slice_id, ts, dur, name, upid, utid FROM app_signs JOIN stages USING (sign) WHERE dur >= 0),
        device AS (
          SELECT stage, pass.id AS slice_id, pass.ts, pass.dur, name, NULL AS upid, utid FROM th_compositor_passes AS pass CROSS JOIN slice USING (id)
          UNION ALL
          SELECT 'display_frame', id, ts, dur, vsync_id, NULL, NULL FROM th_display_frames WHERE NOT EXISTS (SELECT 1 FROM th_compositor_passes)
          UNION ALL
          SELECT 'present', slice_id, ts, dur, name, NULL, utid FROM app_signs WHERE sign = 'present' AND dur >= 0
        ),
        events AS (
          SELECT * FROM own WHERE stage != 'timeline_frame' OR NOT EXISTS (SELECT 1 FROM own WHERE stage = 'ui_frame')
          UNION ALL
          SELECT * FROM device WHERE ts >= (SELECT coalesce(min(iif(stage = 'ui_frame', NULL, ts)), min(ts)) FROM own) AND ts <= ${end_ts|ts}
        ),
        first AS (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY stage ORDER BY ts) AS nth FROM events) WHERE nth <= 30)
      SELECT slice_id, stage, first.name, ts, dur, thread.name AS thread, named_processes.name AS process
      FROM first LEFT JOIN thread USING (utid) LEFT JOIN named_processes ON named_processes.upid = coalesce(first.upid, thread.upid)
      ORDER BY ts, slice_id

  - id: findings
    type: diagnostic
    name: Remarks
    rules:
      - { id: no_drawing, for_each: app, condition: item.not_measured, severity: info, diagnosis: '${item.not_measured}' }
      - id: flutter_renderer_unknown
        condition: signs.data.some(s => s.sign === 'flutter') && !signs.data.some(s => s.sign === 'skia' || s.sign === 'impeller')
        severity: info
        diagnosis: The app is Flutter's, but nothing in the trace says whether Skia or Impeller renders it.
        suggestions: ['Record a profile build that was started with --trace-systrace.']

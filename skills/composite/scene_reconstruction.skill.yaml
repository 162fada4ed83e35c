name: scene_reconstruction
version: '1'
type: composite
category: overview
meta:
  display_name: Scene reconstruction
  description: What happened in the trace, in order - launches, taps, scrolls, screen changes, jank, ANRs, system animations and screen states.
  tags: [scenes, timeline, overview]
triggers:
  keywords:
    en: [scene reconstruction, scenes, user journey, user actions]
    zh: [场景还原, 场景重建, 用户操作]
prerequisites:
  modules: [tracehound.scenes]

summary: ${scene_summary.data[0].not_measured ?? scene_summary.data[0].text}
metrics:
  - { key: scenes.count, label: Scenes, unit: count, direction: neutral, from: scene_summary.scenes, missing: &unmeasured '${item.not_measured}' }
  - { key: scenes.slow_count, label: Slow scenes, unit: count, from: scene_summary.slow_scenes, missing: *unmeasured }

steps:
  - id: scene_summary
    type: atomic
    name: Scenes in all
    display: { layer: overview, level: key, hidden_columns: [text, not_measured] }
    sql: |
      SELECT sum(scenes) AS scenes, sum(slow) AS slow_scenes,
        printf('Scenes: %s. Slow: %d.', group_concat(scenes || ' ' || replace(type, '_', ' '), ', '), sum(slow)) AS text,
        iif(count() = 0, 'The trace shows no scene. Record the atrace categories am, wm, input, view and gfx, with the app in atrace_apps, and android.surfaceflinger.frametimeline.', NULL) AS not_measured
      FROM (SELECT type, count() AS scenes, sum(severity IN ('warning', 'bad')) AS slow FROM th_scenes GROUP BY type ORDER BY min(ts), type)

  - id: scenes
    type: atomic
    name: Scenes, in order
    description: Of more than 2,000, the slow ones and then the earliest.
    display: { level: key, hidden_columns: [is_flutter] }
    sql: |
      SELECT scene_id, type, process, ts, end_ts, (end_ts - ts) / 1e6 AS dur_ms, severity, confidence, reason, detail, frames, janky_frames, is_flutter, conflict
      FROM (SELECT * FROM th_scenes ORDER BY severity = 'bad' DESC, severity = 'warning' DESC, ts, scene_id LIMIT 2000)
      ORDER BY ts, end_ts DESC, scene_id

  - id: findings
    type: diagnostic
    name: Remarks
    rules:
      - { id: no_scenes, for_each: scene_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: scenes_left_out
        for_each: scene_summary
        condition: item.scenes > scenes.data.length
        severity: info
        diagnosis: Only ${scenes.data.length} of ${item.scenes} scenes are listed, the slow ones and then the earliest.

name: surfaceflinger_analysis
version: '1'
type: composite
category: rendering
auto_run: { role: last_resort, order: 73 }
meta:
  display_name: SurfaceFlinger analysis
  description: The frames that the compositor missed and why, its commit and composite times, how often it fell back on the GPU, and whose layers suffered.
  tags: [surfaceflinger, composition, hwc, display]
triggers:
  keywords:
    en: [surfaceflinger, surface flinger, compositor, gpu composition, client composition, hwc, hardware composer, display hal, composition time, layers]
    zh: [合成, 合成器, 图层, 送显, 硬件合成, GPU 合成]
  patterns: ['surface ?flinger']
translations:
  zh: { surfaceflinger.frame_count: 合成帧数, surfaceflinger.missed_count: 合成丢帧数, missed_frames: 合成丢帧, gpu_composition: GPU合成 }
prerequisites:
  modules: [tracehound.compositor, tracehound.explain, tracehound.frame_checks]
inputs:
  - { use: package, description: "Lists only this app's layers. The compositor's figures are always the whole display's." }
  - { use: events, of: frames that begin }

summary: ${composition_summary.data[0].not_measured ?? headline.data[0].text}
metrics:
  - { key: surfaceflinger.frame_count, label: Frames composed, unit: count, direction: neutral, from: composition_summary.frames, missing: '${item.not_measured}' }
  - { key: surfaceflinger.missed_count, label: Frames missed, unit: count, from: composition_summary.missed_frames, missing: &no_timeline "${item.not_measured ?? 'Record the data source android.surfaceflinger.frametimeline.'}" }
  - { key: surfaceflinger.missed_pct, label: Share of frames missed, unit: '%', from: composition_summary.missed_pct, missing: *no_timeline }
  - { key: surfaceflinger.gpu_composition_pct, label: Share composed by the GPU, unit: '%', from: composition_summary.gpu_composed_pct, missing: *no_timeline }
  - { key: surfaceflinger.composite_p95_ms, label: Composite time P95, unit: ms, from: composition_summary.composite_p95_ms, missing: "${item.not_measured ?? 'SurfaceFlinger has no slices. Record the atrace category gfx.'}" }

steps:
  - id: composition_summary
    type: atomic
    name: Composition
    description: From FrameTimeline, or without it from SurfaceFlinger's slices and counters.
    display: { layer: overview, level: key, hidden_columns: [not_measured] }
    sql_fragments: [fragments/vsync_config.sql]
    sql: |
      WITH
        timeline AS (
          SELECT nullif(count(), 0) AS frames, sum(fault IS NOT NULL) AS missed, sum(is_gpu_composed) AS by_gpu,
            sum(fault IS NULL AND jank_type GLOB '*Prediction Error*') AS mispredicted
          FROM th_display_frames WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        ),
        passes AS (
          SELECT nullif(count(), 0) AS frames, percentile(dur, 50) AS p50, percentile(dur, 95) AS p95
          FROM th_compositor_passes WHERE stage = 'composite' AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        ),
        checks AS (
          SELECT nullif(count(), 0) AS frames, sum(is_missed) AS missed, count(DISTINCT display) AS displays
          FROM th_frame_checks WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        ),
        client AS (
          SELECT sum(value > 0) AS by_gpu FROM counter_track CROSS JOIN counter ON counter.track_id = counter_track.id
          WHERE name GLOB 'hasClientComposition*' AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        ),
        totals AS (
          -- One pass composes every display.
          SELECT coalesce(timeline.frames, iif(displays > 1, NULL, passes.frames), checks.frames) AS frames, mispredicted, p50, p95,
            coalesce(timeline.missed, checks.missed) AS missed, coalesce(timeline.by_gpu, iif(coalesce(passes.frames, checks.frames) > 0, client.by_gpu, NULL)) AS by_gpu,
            CASE WHEN timeline.frames > 0 THEN 'frame_timeline' WHEN passes.frames > 0 THEN 'slices' WHEN checks.frames > 0 THEN 'counters' END AS source
          FROM timeline, passes, checks, client
        )
      SELECT frames, missed AS missed_frames, min(100.0 * missed / frames, 100) AS missed_pct, mispredicted AS mispredicted_frames,
        by_gpu AS gpu_composed_frames, min(100.0 * by_gpu / frames, 100) AS gpu_composed_pct,
        p50 / 1e6 AS composite_p50_ms, p95 / 1e6 AS composite_p95_ms, (SELECT vsync_period_ns / 1e6 FROM vsync_config) AS vsync_period_ms, source,
        CASE
          WHEN frames > 0 THEN NULL
          WHEN EXISTS (SELECT 1 FROM th_display_frames UNION ALL SELECT 1 FROM th_compositor_passes UNION ALL SELECT 1 FROM th_frame_checks) THEN 'SurfaceFlinger composes no frame between start_ts and end_ts.'
          ELSE 'The trace holds no frames of SurfaceFlinger. Record the data source android.surfaceflinger.frametimeline (Android 12 and later) and the atrace category gfx.'
        END AS not_measured
      FROM totals

  - id: displays
    type: atomic
    name: Missed frames by display
    description: By SurfaceFlinger's own counter, which names the display on newer versions of Android.
    condition: composition_summary.data[0].frames > 0
    display: true
    sql: |
      SELECT display, count() AS frames, sum(is_missed) AS missed_frames, 100.0 * sum(is_missed) / count() AS missed_pct
      FROM th_frame_checks WHERE display IS NOT NULL AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts} GROUP BY display ORDER BY missed_frames DESC, display

  - id: faults
    type: atomic
    name: Missed frames by fault
    display: { level: key, hidden_columns: [advice, dur, slice_id] }
    sql: |
      WITH faults(fault, meaning, advice) AS (VALUES
        ('cpu', 'its main thread ran past the deadline', 'Show fewer layers and send fewer transactions a frame. If the thread waits for a CPU, look at the load on the device.'),
        ('gpu', 'GPU composition ran past the deadline', 'Let the hardware composer take the layers: use fewer of them, and avoid blurs, rounded corners and translucency on windows.'),
        ('display_hal', 'the display showed them late', 'SurfaceFlinger was in time, so the app cannot help. Check for refresh rate switches, and report it to the device''s vendor.'),
        ('scheduling', 'it woke at the wrong time', 'Look for real-time threads or interrupts that delay SurfaceFlinger''s main thread.'),
        ('dropped', 'they were dropped', 'Look at the load on the device at those times.')
      )
      SELECT fault, meaning, count() AS frames, sum(is_gpu_composed) AS gpu_composed_frames, max(dur) / 1e6 AS worst_ms, ts, advice, dur, id AS slice_id
      FROM th_display_frames JOIN faults USING (fault)
      WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
      GROUP BY fault ORDER BY frames DESC, fault

  - id: missed_frames
    type: atomic
    name: Missed frames, longest first
    condition: faults.data.length > 0
    display: { hidden_columns: [dur, slice_id] }
    sql: |
      SELECT vsync_id, dur / 1e6 AS dur_ms, fault, jank_type, is_gpu_composed, ts, dur, id AS slice_id FROM th_display_frames
      WHERE fault IS NOT NULL AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts} ORDER BY dur DESC LIMIT 100

  - id: stages
    type: atomic
    name: The main thread's passes
    display: true
    sql: |
      SELECT stage, count() AS count, percentile(dur, 50) / 1e6 AS p50_ms, percentile(dur, 95) / 1e6 AS p95_ms, max(dur) / 1e6 AS max_ms
      FROM th_compositor_passes WHERE ts >= ${start_ts|ts} AND ts <= ${end_ts|ts} GROUP BY stage

  - id: slow_passes
    type: atomic
    name: What filled the passes that took over half a refresh period
    condition: stages.data.length > 0
    display: { hidden_columns: [finding], figure: { kind: breakdown, caption: All such passes together. The parts sum to the whole. } }
    sql: |
      WITH
        slow AS MATERIALIZED (
          SELECT id, utid, ts, dur FROM th_compositor_passes
          WHERE dur > ${composition_summary.data[0].vsync_period_ms|16.67} * 1e6 / 2 AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        ),
        segments AS (SELECT 1 AS group_id, * FROM th_attribute!(slow))
      SELECT part, dur_ms, share_pct, slice, waited_for, finding FROM th_explain!(segments) ORDER BY rank

  - id: layers
    type: atomic
    name: Layers
    description: Each layer's frames, and those that FrameTimeline blames on the compositor, prediction errors included.
    display: true
    sql: |
      SELECT th_processes.name AS process, layer_name AS layer, count() AS frames,
        sum(android_is_sf_jank_type(jank_type)) AS compositor_jank_frames, sum(jank_type GLOB '*Dropped Frame*') AS dropped_frames,
        sum(gpu_composition) AS gpu_composed_frames
      FROM actual_frame_timeline_slice CROSS JOIN th_processes USING (upid)
      WHERE surface_frame_token IS NOT NULL AND ('${package}' = '' OR th_is_app!(th_processes.name, '${package}'))
        AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
      GROUP BY upid, layer_name ORDER BY compositor_jank_frames DESC, frames DESC LIMIT 50

  - id: headline
    type: atomic
    name: The answer in words
    condition: composition_summary.data[0].frames > 0
    sql: |
      SELECT iif(missed_frames IS NULL, printf('SurfaceFlinger composed %d frames; its misses were not recorded.', frames),
          printf('SurfaceFlinger missed %d of %d frames (%.1f%%)', missed_frames, frames, missed_pct)
            || coalesce(', most often because ' || nullif('${faults.data[0].meaning}', ''), '') || '.')
        || iif(source != 'frame_timeline' AND ${displays.data.length|0} > 1, ' Of ${displays.data.length} displays, ${displays.data[0].display} missed most: ${displays.data[0].missed_frames} of ${displays.data[0].frames}.', '')
        || iif(gpu_composed_pct IS NULL, '', printf(' The GPU composed %.0f%% of the frames.', gpu_composed_pct))
        || iif(composite_p95_ms IS NULL, '', printf(' Composite P95 %.1f ms.', composite_p95_ms)) AS text
      FROM ${composition_summary}

  # Misses are worth a finding from two, and one frame in a hundred.
  - id: findings
    type: diagnostic
    spot_from: missed_frames.data[0]
    name: What to change
    rules:
      - { id: no_composition, for_each: composition_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: no_frame_timeline
        for_each: composition_summary
        condition: item.source && item.source !== 'frame_timeline'
        severity: info
        diagnosis: Without FrameTimeline, misses come from SurfaceFlinger's own counter, which does not say whose fault they were.
        suggestions: ['Record the data source android.surfaceflinger.frametimeline, on Android 12 or later.']
      - id: missed_frames
        for_each: faults
        condition: item.frames >= 2 && item.frames >= composition_summary.data[0].frames / 100
        diagnosis: SurfaceFlinger missed ${item.frames} of ${composition_summary.data[0].frames} frames because ${item.meaning}.
        suggestions:
          - ${item.advice}
          - >-
            ${item.fault === 'cpu' && slow_passes.data[0] ? 'Largest part of its slow passes: ' + slow_passes.data[0].finding + '.' : ''}
      - id: missed_frames
        for_each: composition_summary
        condition: item.source !== 'frame_timeline' && item.missed_frames >= 2 && item.missed_pct >= 1
        diagnosis: SurfaceFlinger found the previous frame not yet on screen ${item.missed_frames} times in ${item.frames} frames.
        suggestions:
          - - { when: item.source === 'counters', text: 'Record the atrace category gfx and the data source android.surfaceflinger.frametimeline to see why.' }
            - when: item.composite_p95_ms < (item.vsync_period_ms ?? 16.67) / 2
              text: 'Its own passes are short, so look at the GPU and the display: run gpu_analysis.'
            - 'Its own passes are long: show fewer layers, and look at the load on the device.'
      - id: gpu_composition
        for_each: composition_summary
        condition: item.gpu_composed_pct >= 50 && item.missed_frames >= 2 && item.missed_pct >= 1
        diagnosis: The GPU composed ${item.gpu_composed_pct.toFixed(0)}% of the frames, which takes GPU time from apps.
        suggestions: ['Find the layers marked CLIENT in "adb shell dumpsys SurfaceFlinger". On an emulator, all are.']

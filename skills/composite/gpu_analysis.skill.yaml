name: gpu_analysis
version: '1'
type: composite
category: rendering
auto_run: { role: side, when: [counters, slices], unless: [startup_analysis], order: 61 }
meta:
  display_name: GPU analysis
  description: Whether an app's late frames waited for the GPU, with the GPU's load, frequency, counters, render stages and memory.
  tags: [gpu, rendering, frequency, counters]
triggers:
  keywords:
    en: [gpu, gpu bound, gpu frequency, gpu load, gpu utilization, gpu counters, gpu memory, overdraw, shader, graphics card]
    zh: [GPU 瓶颈, GPU 频率, GPU 负载, GPU 利用率, 显存, 过度绘制, GPU, 着色器]
  patterns: ['gpu.?bound']
analyst: { survey: { last_resort: 4 } }
translations:
  zh: { gpu.bound_frame_count: 等待GPU而超时的帧数, gpu.busy_pct: GPU利用率, gpu_bound: GPU瓶颈, long_gpu_waits: 等待GPU, gpu_saturated: GPU满载,
    gpu_memory: 显存占用高 }
prerequisites:
  modules: [android.gpu.frequency, android.gpu.work_period, tracehound.frames, tracehound.wording]
inputs:
  - { use: package, description: "The app whose frames are judged. Without it: Macrobenchmark's target, or the app that draws most." }
  - { use: events, of: what happens }

subject:
  package: ${gpu_frames.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: gpu.bound_frame_count, label: Frames late because of the GPU, unit: count, from: gpu_frames.gpu_bound_frames, missing: &no_frames 'Needs frames with their draws. Record android.surfaceflinger.frametimeline and the atrace categories gfx and view.' }
  - { key: gpu.frame_tail_p95_ms, label: GPU time after the draw P95, unit: ms, from: gpu_frames.gpu_tail_p95_ms, missing: *no_frames }
  - { key: gpu.busy_pct, label: GPU busy, unit: '%', from: load.busy_pct, missing: 'Record the ftrace event power/gpu_work_period, or a utilisation counter with gpu.counters.' }
  - { key: gpu.avg_freq_mhz, label: GPU frequency, unit: mhz, direction: neutral, from: frequency.avg_freq_mhz, missing: 'Record the ftrace event power/gpu_frequency.' }
  - { key: gpu.memory_peak_mb, label: Largest GPU memory of a process, unit: MB, from: memory.peak_mb, missing: 'Record the data source android.gpu.memory and the ftrace event gpu_mem/gpu_mem_total.' }

steps:
  - id: gpu_frames
    type: atomic
    name: Frames and the GPU
    description: A frame is GPU-bound if the app missed it and either its draw was in time or most of it came after the draw.
    display: { layer: overview, level: key }
    sql_fragments: [fragments/chosen_frames.sql]
    sql: |
      SELECT (SELECT package FROM chosen_app) AS package, nullif(count(), 0) AS frames, sum(blame IS 'app') AS app_jank_frames,
        sum(blame IS 'app' AND tail > 0 AND ((draw_end <= due_from + budget AND ts + dur > due_from + budget) OR tail > dur / 2)) AS gpu_bound_frames,
        percentile(tail, 50) / 1e6 AS gpu_tail_p50_ms, percentile(tail, 95) / 1e6 AS gpu_tail_p95_ms
      FROM (SELECT *, max(ts + dur - draw_end, 0) AS tail FROM chosen_frames)
      WHERE budget_source = 'frame_timeline' AND tail IS NOT NULL AND blame IS NOT 'dropped'

  - id: gpu_waits
    type: atomic
    name: Waits for the GPU to finish
    display: true
    sql: |
      SELECT th_processes.name AS process, count() AS waits, percentile(dur, 50) / 1e6 AS p50_ms, percentile(dur, 95) / 1e6 AS p95_ms,
        max(dur) / 1e6 AS max_ms, sum(dur > 16.67e6) AS waits_over_a_60hz_frame, sum(dur) / 1e6 AS total_ms
      FROM slice CROSS JOIN thread_track ON thread_track.id = track_id CROSS JOIN thread USING (utid) CROSS JOIN th_processes USING (upid)
      WHERE slice.name GLOB 'waiting for GPU completion*' AND dur > 0 AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
        AND ('${package}' = '' OR th_is_app!(th_processes.name, '${package}'))
      GROUP BY upid ORDER BY sum(dur) DESC LIMIT 20

  - id: frequency
    type: atomic
    name: Frequency
    description: Weighted by time, while the GPU is on. The top frequency is the highest that the trace shows.
    display: true
    sql: |
      WITH spans AS (
        SELECT gpu_id, gpu_freq, max(gpu_freq) OVER (PARTITION BY gpu_id) AS top_freq,
          min(ts + dur, ${end_ts|trace_end()}) - max(ts, ${start_ts|ts}) AS dur
        FROM android_gpu_frequency
      )
      SELECT gpu_id, total(1.0 * gpu_freq * dur) / sum(dur) / 1e3 AS avg_freq_mhz, min(gpu_freq) / 1e3 AS min_freq_mhz, top_freq / 1e3 AS top_freq_mhz,
        100.0 * sum(iif(gpu_freq = top_freq, dur, 0)) / sum(dur) AS at_top_pct, sum(dur) / 1e6 AS on_ms
      FROM spans WHERE dur > 0 AND gpu_freq > 0 GROUP BY gpu_id LIMIT 16

  - id: counters
    type: atomic
    name: Counters
    display: true
    sql: |
      SELECT name, unit, count() AS samples, min(value) AS min, avg(value) AS avg, max(value) AS max
      FROM gpu_counter_track CROSS JOIN counter ON counter.track_id = gpu_counter_track.id
      WHERE gpu_counter_track.type = 'gpu_counter' AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
      GROUP BY gpu_counter_track.id ORDER BY name LIMIT 200

  - id: users
    type: atomic
    name: Who used the GPU
    display: true
    sql: |
      WITH periods AS (
        SELECT uid, 1.0 * thread_dur / dur * (min(ts + dur, ${end_ts|trace_end()}) - max(ts, ${start_ts|ts})) AS active
        FROM android_gpu_work_period_track AS track CROSS JOIN slice ON slice.track_id = track.id WHERE dur > 0
      )
      SELECT uid, coalesce((SELECT min(package_name) FROM package_list WHERE uid = periods.uid), 'uid ' || uid) AS app, sum(active) / 1e6 AS active_ms,
        100.0 * sum(active) / (min(${end_ts|trace_end()}, trace_end()) - max(${start_ts|trace_start()}, trace_start())) AS busy_pct
      FROM periods WHERE active > 0 GROUP BY uid ORDER BY active_ms DESC LIMIT 50

  - id: load
    type: atomic
    name: Load
    description: From the driver's utilisation counter, or else the apps' work periods, which may overlap.
    display: { layer: overview }
    sql: |
      SELECT coalesce(
        (SELECT max(avg) FROM ${counters} WHERE name LIKE 'GPU%utili_ation' AND max <= 100),
        (SELECT min(sum(busy_pct), 100) FROM ${users})
      ) AS busy_pct

  - id: render_stages
    type: atomic
    name: Render stages
    display: true
    sql: |
      SELECT name AS stage, count() AS count, sum(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms
      FROM slice
      WHERE track_id IN (SELECT id FROM track WHERE type = 'gpu_render_stage') AND dur > 0 AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
      GROUP BY name ORDER BY total_ms DESC LIMIT 30

  # The standard library's table would first turn every counter of every process into intervals.
  - id: memory
    type: atomic
    name: GPU memory
    description: A value stays in force until the next.
    display: true
    sql: |
      SELECT name AS process, max(value) / 1048576 AS peak_mb, min(value) / 1048576 AS lowest_mb
      FROM (
        SELECT upid, ts, value, lead(ts) OVER (PARTITION BY track_id ORDER BY ts) AS next_ts
        FROM process_counter_track AS track CROSS JOIN counter ON counter.track_id = track.id WHERE track.name = 'GPU Memory'
      )
      CROSS JOIN th_processes USING (upid)
      WHERE ts <= ${end_ts|ts} AND coalesce(next_ts > ${start_ts}, 1) AND ('${package}' = '' OR th_is_app!(name, '${package}'))
      GROUP BY upid ORDER BY peak_mb DESC LIMIT 20

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(group_concat(text, ' '),
          'The trace holds no GPU data that matches the request. Record the atrace category gfx, android.surfaceflinger.frametimeline, the ftrace events power/gpu_frequency and power/gpu_work_period, and gpu.counters.'
        ) AS text, count() = 0 AS is_empty
      FROM (
        SELECT printf('%s: the GPU made %d of %d %s late.', package, gpu_bound_frames, frames, iif(frames = 1, 'frame', 'frames'))
          || iif(app_jank_frames > 0, printf(' The app missed %d in all.', app_jank_frames), '') AS text
        FROM ${gpu_frames} WHERE frames > 0
        UNION ALL
        SELECT * FROM (
          SELECT printf('%s waited for the GPU %d times, %.1f ms in all, P95 %.1f ms.', process, waits, total_ms, p95_ms) FROM ${gpu_waits}
          WHERE ${gpu_frames.data[0].frames} IS NULL ORDER BY process = '${gpu_frames.data[0].package}' DESC, total_ms DESC LIMIT 1
        )
        UNION ALL
        SELECT printf('The GPU was %.0f%% busy.', busy_pct) FROM ${load} WHERE busy_pct IS NOT NULL
        UNION ALL
        SELECT * FROM (
          SELECT printf('The GPU averaged %.0f MHz, and spent %.0f%% of the time at %.0f MHz, the highest in the trace.', avg_freq_mhz, at_top_pct, top_freq_mhz) FROM ${frequency} LIMIT 1
        )
        UNION ALL
        SELECT printf('%d GPU counters have %d values.', count(), sum(samples)) FROM ${counters} HAVING count() > 0
        UNION ALL
        SELECT * FROM (SELECT printf('The render stage %s took most, %.1f ms in all.', stage, total_ms) FROM ${render_stages} LIMIT 1)
        UNION ALL
        SELECT * FROM (SELECT printf('%s held up to %s of GPU memory.', process, th_size_text!(peak_mb * 1048576, 0)) FROM ${memory} LIMIT 1)
      )

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: 'headline.data[0].is_empty'
    sql: SELECT text AS not_measured FROM ${headline}

  - id: findings
    type: diagnostic
    name: What to change
    inputs: [gpu_frames]
    rules:
      - { id: no_gpu_data, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: frames_not_judged
        condition: '!headline.data[0].is_empty && gpu_frames.data[0].frames === null'
        severity: info
        diagnosis: Without FrameTimeline and the render thread's draws, the trace cannot show whether the GPU made frames late.
        suggestions: [Record android.surfaceflinger.frametimeline and the atrace categories gfx and view.]
      - id: gpu_bound
        for_each: gpu_frames
        condition: item.gpu_bound_frames >= 2 && item.gpu_bound_frames >= item.frames / 100
        diagnosis: >-
          ${item.gpu_bound_frames} of the ${item.app_jank_frames} frames that ${item.package} missed were waiting for the GPU. At P95 it works for
          ${item.gpu_tail_p95_ms.toFixed(1)} ms after the draw.
        suggestions:
          - &less_gpu Reduce overdraw, blurs, shadows and saveLayer calls, and draw large images and surfaces at a lower resolution.
          - >-
            ${frequency.data[0].at_top_pct < 50 ? 'The GPU was mostly below its top frequency: check for battery saver and heat.' : ''}
      - id: long_gpu_waits
        for_each: gpu_waits
        condition: gpu_frames.data[0].frames === null && item.waits_over_a_60hz_frame >= 3 && item.waits_over_a_60hz_frame >= item.waits / 20
        diagnosis: ${item.process} waited longer than a 60 Hz frame for the GPU ${item.waits_over_a_60hz_frame} times of ${item.waits}, at worst ${item.max_ms.toFixed(1)} ms.
        suggestions: [*less_gpu]
      - id: gpu_saturated
        for_each: load
        condition: item.busy_pct >= 90 && !(frequency.data[0]?.at_top_pct < 50)
        diagnosis: >-
          The GPU was ${item.busy_pct.toFixed(0)}% busy, which leaves no room for a heavier frame.${users.data.slice(0, 1).map(user => ' ' + user.app + ' used it most.')}
        suggestions: [*less_gpu]
      - id: gpu_memory
        for_each: memory
        condition: item.peak_mb >= 1024
        diagnosis: ${item.process} held ${item.peak_mb.toFixed(0)} MB of GPU memory, which comes out of the device's RAM.
        suggestions: ['Compress textures (ASTC), load them at the size they are shown, and release surfaces that are off screen.']

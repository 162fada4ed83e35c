name: dmabuf_analysis
version: '1'
type: composite
category: memory
overview: { role: last_resort, order: 65 }
meta:
  display_name: DMA-BUF analysis
  description: Graphics, camera and codec buffers, in total and by the process that asked for them, with leaks and churn.
  tags: [dmabuf, ion, gralloc, graphics memory]
triggers:
  keywords:
    en: [dmabuf, dma-buf, dma buf, dma heap, ion heap, gralloc, graphics memory, graphic buffer, hardware buffer, buffer leak, graphics memory leak]
    zh: [图形内存, 图形缓冲, 缓冲区泄漏, 缓冲区分配, 图形内存泄漏]
translations:
  zh: { dmabuf.peak_mb: DMA-BUF峰值, dmabuf.growth_mb: DMA-BUF增长, dmabuf_leak: 疑似DMA-BUF泄漏, dmabuf_churn: DMA-BUF频繁分配,
    dmabuf_large: DMA-BUF占用高 }
prerequisites:
  modules: [tracehound.system, android.memory.dmabuf]
inputs:
  - { use: package, description: "List only this app's buffers. The total is always that of the device." }
  - { use: range }

subject:
  package: ${package}
summary: ${headline.data[0].text}
metrics:
  - { key: dmabuf.peak_mb, label: Peak of the device, unit: MB, from: dmabuf_summary.peak_mb, missing: &no_heap '${item.not_measured}' }
  - { key: dmabuf.growth_mb, label: Growth of the device, unit: MB, from: dmabuf_summary.growth_mb, missing: *no_heap }
  - { key: dmabuf.allocated_mb, label: Allocated, unit: MB, from: dmabuf_summary.allocated_mb, missing: &no_allocs "${item.not_measured ?? item.app_missing ?? 'Record the ftrace event dmabuf_heap/dma_heap_stat.'}" }
  - { key: dmabuf.retained_mb, label: Allocated less freed, unit: MB, from: dmabuf_summary.retained_mb, missing: *no_allocs }
  - { key: dmabuf.allocation_count, label: Allocations, unit: count, from: dmabuf_summary.allocations, missing: *no_allocs }

steps:
  - id: dmabuf_summary
    type: atomic
    name: Buffer memory
    description: An MB is 1,048,576 bytes. Older kernels have ION, which gives only the device's total here.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing] }
    sql_fragments: &range [fragments/requested_scope.sql]
    sql: |
      WITH
        heap AS MATERIALIZED (SELECT id, name FROM counter_track WHERE name IN ('mem.dma_heap', 'mem.ion') ORDER BY name LIMIT 1),
        levels AS MATERIALIZED (SELECT id, ts, value FROM asked CROSS JOIN th_samples_of!(heap) WHERE th_reaches_into!(ts, dur, lo, hi) AND hi >= lo),
        -- A total is reported after its change, so with no earlier sample the first change is undone.
        opening AS (
          SELECT value - iif(ts < lo, 0, coalesce((
            SELECT change.value FROM counter AS change
            WHERE change.ts = levels.ts AND track_id IN (SELECT id FROM counter_track WHERE name = (SELECT name FROM heap) || '_change')
          ), 0)) AS value
          FROM asked, (SELECT * FROM levels ORDER BY ts, id LIMIT 1) AS levels
        ),
        total AS MATERIALIZED (
          SELECT max(max(value), (SELECT value FROM opening)) AS peak, (SELECT value FROM levels ORDER BY ts DESC, id DESC) - (SELECT value FROM opening) AS growth FROM levels
        ),
        asked_for AS (
          SELECT total(buf_size > 0) AS allocations, total(max(buf_size, 0)) AS allocated, total(buf_size) AS retained FROM asked CROSS JOIN android_dmabuf_allocs
          WHERE ts BETWEEN lo AND hi AND ('${package}' = '' OR upid IN (SELECT upid FROM asked_processes))
        )
      SELECT peak / 1048576 AS peak_mb, growth / 1048576 AS growth_mb, allocations, allocated / 1048576 AS allocated_mb, retained / 1048576 AS retained_mb,
        100 * peak / coalesce((SELECT max(system_ram_bytes) FROM machine),
          (SELECT value FROM counter WHERE track_id IN (SELECT id FROM counter_track WHERE name = 'MemTotal'))) AS peak_of_ram_pct,
        coalesce(range_missing, iif(peak IS NULL,
          'The trace has no DMA-BUF events in this range. Record the ftrace event dmabuf_heap/dma_heap_stat (ion/ion_stat on older kernels), with the atrace category binder_driver to see who asked for each buffer.', NULL)) AS not_measured,
        app_missing
      FROM asked, asked_app, total LEFT JOIN asked_for ON peak IS NOT NULL AND app_missing IS NULL AND (SELECT name FROM heap) = 'mem.dma_heap'

  - id: dmabuf_by_process
    type: atomic
    name: Buffers by process
    description: A buffer belongs to the process that asked gralloc for it. Those from before the trace are not seen.
    condition: &has_allocations dmabuf_summary.data[0].allocations > 0
    display: { level: key }
    sql_fragments: *range
    sql: |
      WITH quarters AS (
        SELECT coalesce(upid, -1 - utid) AS owner, upid, thread_name, sum(buf_size > 0) AS allocations, sum(max(buf_size, 0)) AS allocated,
          sum(buf_size) AS retained, max(buf_size) AS largest
        FROM asked CROSS JOIN android_dmabuf_allocs
        WHERE ts BETWEEN lo AND hi AND ('${package}' = '' OR upid IN (SELECT upid FROM asked_processes))
        GROUP BY owner, 4 * (ts - lo) / (hi - lo + 1)
      )
      SELECT coalesce(name, thread_name, 'unknown') AS process, sum(allocations) AS allocations, 1e9 * sum(allocations) / (hi - lo) AS per_second,
        sum(allocated) / 1048576.0 AS allocated_mb, sum(retained) / 1048576.0 AS retained_mb, max(0, max(largest)) / 1048576.0 AS largest_mb,
        sum(retained > 0) AS quarters_growing, (hi - lo) / 1e6 AS dur_ms
      FROM asked, quarters LEFT JOIN th_processes USING (upid)
      GROUP BY owner ORDER BY retained_mb DESC, allocated_mb DESC LIMIT 30

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured,
        printf('The device''s DMA-BUF memory peaked at %.1f MB and changed by %+.1f MB.', peak_mb, growth_mb)
        || iif(${dmabuf_by_process.data[0].allocations} IS NULL, '', printf(' %s allocated %.1f MB in %d buffers and kept %.1f MB.', '${dmabuf_by_process.data[0].process}',
          ${dmabuf_by_process.data[0].allocated_mb}, ${dmabuf_by_process.data[0].allocations}, ${dmabuf_by_process.data[0].retained_mb}))) AS text
      FROM ${dmabuf_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_dmabuf, for_each: dmabuf_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: app_not_found, for_each: dmabuf_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      # A window or a camera takes its buffers at once. A leak goes on taking them.
      - id: dmabuf_leak
        for_each: dmabuf_by_process
        condition: item.retained_mb >= 64 && item.quarters_growing === 4 && item.dur_ms >= 5000
        diagnosis: The buffers of ${item.process} grew in every quarter of the range, by ${item.retained_mb.toFixed(0)} MB in all, which looks like a leak.
        suggestions: ['Close every Image and HardwareBuffer, and release each Surface, SurfaceTexture, ImageReader and MediaCodec when its screen goes away.']
      - id: dmabuf_churn
        for_each: dmabuf_by_process
        condition: item.allocations >= 50 && item.per_second >= 10 && item.retained_mb <= 0.2 * item.allocated_mb
        diagnosis: >-
          ${item.process} allocated ${item.allocations} buffers (${item.allocated_mb.toFixed(0)} MB), ${item.per_second.toFixed(0)} a second, and freed most of them again.
        suggestions: ['Each allocation is a binder call and zeroes its pages. Pool buffers, and do not resize surfaces or create hardware bitmaps for every frame.']
      - id: dmabuf_large
        for_each: dmabuf_summary
        condition: item.peak_of_ram_pct >= 25
        diagnosis: Buffers took ${item.peak_mb.toFixed(0)} MB, ${item.peak_of_ram_pct.toFixed(0)}% of the device's memory, none of which can be swapped or reclaimed.
        suggestions: ['Lower the resolution and maxImages of camera and video streams, and release surfaces in onStop. `dmabuf_dump` lists who holds them.']

-- The memory of graphics, camera and codec buffers, from whichever allocator the kernel has.
INCLUDE PERFETTO MODULE tracehound.system;

-- Each change in the size of a heap. The kernel reports DMA-BUF heaps and newer ION as one total, and older ION heap by heap.
CREATE PERFETTO TABLE th_buffer_heaps(
  id JOINID(counter.id), -- The sample.
  allocator STRING,      -- dma_heap or ion.
  heap STRING,           -- The heap's name, if the kernel reports each.
  ts TIMESTAMP,          -- When it changed.
  dur DURATION,          -- The time until the next change, or -1 for the last.
  bytes DOUBLE,          -- The size afterwards.
  change DOUBLE          -- How much it grew.
) AS
WITH
  found AS MATERIALIZED (
    SELECT id, str_split(name, '.', 1) AS allocator, nullif(substr(name, length('mem.ion.') + 1), '') AS heap, name = 'mem.dma_heap' AS is_dma
    FROM counter_track WHERE name IN ('mem.dma_heap', 'mem.ion') OR name GLOB 'mem.ion.*'
  ),
  heaps AS MATERIALIZED (
    SELECT id, allocator, iif(is_dma, NULL, heap) AS heap
    FROM (SELECT *, rank() OVER (ORDER BY is_dma DESC, heap IS NOT NULL) AS place FROM found) WHERE place = 1
  )
SELECT sample.id, allocator, heap, ts, dur, value AS bytes,
  coalesce(value - lag(value) OVER (PARTITION BY track_id ORDER BY ts, sample.id), (
    SELECT change.value FROM counter_track AS track CROSS JOIN counter AS change ON change.track_id = track.id
    WHERE track.name = 'mem.' || allocator || '_change' || coalesce('.' || heap, '') AND change.ts = sample.ts
  ), 0) AS change
FROM th_samples_of!(heaps) AS sample JOIN heaps ON heaps.id = track_id;

-- The size of all heaps together, after each change.
CREATE PERFETTO TABLE th_buffer_memory(
  id JOINID(counter.id), -- The sample.
  ts TIMESTAMP,          -- When it changed.
  dur DURATION,          -- The time until the next change, or -1 for the last.
  bytes DOUBLE,          -- The size afterwards.
  change DOUBLE          -- How much it grew.
) AS
WITH opening AS MATERIALIZED (
  SELECT sum(bytes - change) AS opening_bytes FROM (SELECT bytes, change, min(id) FROM th_buffer_heaps GROUP BY heap)
)
SELECT id, ts, coalesce(lead(ts) OVER so_far - ts, -1) AS dur, opening_bytes + sum(change) OVER so_far AS bytes, change
FROM opening, th_buffer_heaps WINDOW so_far AS (ORDER BY ts, id);

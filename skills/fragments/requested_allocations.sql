-- The allocations of one heap of one process: of those that pass the Skill's filters, the first app's in th_apps that holds most.
-- Each dump records what was allocated and freed since the one before. ART's heap records no frees, so it comes last.
matching_allocations AS (
  SELECT * FROM heap_profile_allocation
  WHERE ('${package}' = '' OR upid IN (SELECT upid FROM th_processes WHERE th_is_app!(name, '${package}')))
    AND ('${heap_name}' = '' OR heap_name = '${heap_name}') AND ts >= ${start_ts|ts} AND ts <= ${end_ts|ts}
),
chosen_heap AS MATERIALIZED (
  SELECT upid, heap_name, count(DISTINCT ts) AS dumps FROM matching_allocations
  GROUP BY upid, heap_name ORDER BY (SELECT rank FROM th_apps WHERE th_apps.upid = matching_allocations.upid) NULLS LAST, heap_name IS 'com.android.art', sum(size) DESC LIMIT 1
),
allocations AS (
  SELECT ts, size, count, frame_id, function, library
  FROM matching_allocations LEFT JOIN th_allocation_sites USING (callsite_id)
  WHERE upid = (SELECT upid FROM chosen_heap) AND heap_name IS (SELECT heap_name FROM chosen_heap)
)

-- heapprofd's allocations, by the code that asked for them.
INCLUDE PERFETTO MODULE callstacks.stack_profile;
INCLUDE PERFETTO MODULE tracehound.apps;

-- For each call stack that allocated, its innermost frame outside the allocator, the C and C++ libraries and ART.
CREATE PERFETTO TABLE th_allocation_sites(
  callsite_id JOINID(stack_profile_callsite.id), -- The call stack.
  frame_id LONG,                                 -- That frame, for th_allocation_stack().
  function STRING,                               -- Its function, if it has a symbol.
  library STRING                                 -- The name of its file.
) AS
WITH RECURSIVE
  walk(callsite_id, frame_id, steps) AS (
    -- A join, because the engine crashes on `callsite_id IN (…)` over this table's index.
    SELECT callsite_id, id, 0
    FROM (SELECT DISTINCT callsite_id FROM heap_profile_allocation) CROSS JOIN _callstack_spc_forest USING (callsite_id)
    WHERE is_leaf_function_in_callsite_frame
    UNION ALL
    SELECT walk.callsite_id, frame.parent_id, steps + 1
    FROM walk CROSS JOIN _callstack_spc_forest AS frame ON frame.id = frame_id CROSS JOIN stack_profile_mapping AS mapping ON mapping.id = mapping_id
    WHERE frame.parent_id IS NOT NULL AND (
      mapping.name GLOB '*/libc.so' OR mapping.name GLOB '*/libc++*.so' OR mapping.name GLOB '*/heapprofd_client*' OR mapping.name GLOB '*/libart.so'
      OR frame.name IN ('malloc', 'calloc', 'realloc') OR frame.name GLOB 'operator new*' OR frame.name GLOB '*std::__*'
    )
  )
SELECT site.callsite_id, frame_id, nullif(nullif(frame.name, ''), '[Unknown]') AS function, regexp_extract(mapping.name, '([^/]*)$') AS library
FROM (SELECT callsite_id, frame_id, max(steps) FROM walk GROUP BY callsite_id) AS site
CROSS JOIN _callstack_spc_forest AS frame ON frame.id = frame_id
CROSS JOIN stack_profile_mapping AS mapping ON mapping.id = mapping_id
ORDER BY site.callsite_id;

-- A frame and up to seven of its callers.
CREATE PERFETTO FUNCTION th_allocation_stack(
  frame_id LONG -- A frame of th_allocation_sites.
)
-- Their names, innermost first, joined by arrows.
RETURNS STRING AS
WITH RECURSIVE callers(parent_id, name, depth) AS (
  SELECT parent_id, name, 1 FROM _callstack_spc_forest WHERE id = $frame_id
  UNION ALL
  SELECT frame.parent_id, frame.name, depth + 1 FROM callers CROSS JOIN _callstack_spc_forest AS frame ON frame.id = callers.parent_id WHERE depth < 8
)
SELECT group_concat(coalesce(nullif(name, ''), '[Unknown]'), ' <- ') FROM callers;

-- The slices of Compose's composition tracing, and which of them are the app's own.

-- Every traced call of a composable function. Its slice is named `package.Function (File.kt:line)`.
CREATE PERFETTO TABLE th_traced_composables(
  id ID(slice.id), -- The slice.
  is_library BOOL  -- Whether it is AndroidX's or a well-known library's, and not the app's own.
) AS
WITH
  found AS (
    SELECT id, name, track_id FROM slice WHERE name GLOB '* (*.kt:*)'
    UNION ALL
    -- A tracer that writes through android.os.Trace must cut the name at 127 characters.
    SELECT id, name, track_id FROM slice WHERE name GLOB '[a-z]*.*.*[^)]' AND length(name) = 127
  ),
  -- Few names recur many times, so each is read once.
  names AS MATERIALIZED (
    SELECT name, track_id,
      regexp_extract(name, '^(androidx|android|kotlinx?|org\.jetbrains|com\.google\.(?:accompanist|android\.horologist|maps\.android)|coil3?|com\.bumptech|com\.airbnb\.(?:lottie|mvrx)|com\.skydoves|com\.slack\.circuit|com\.arkivanov|cafe\.adriel|dev\.chrisbanes|org\.koin|dagger)\.') IS NOT NULL
        AND NOT EXISTS (
          SELECT 1 FROM thread_track CROSS JOIN thread USING (utid) CROSS JOIN process USING (upid)
          WHERE thread_track.id = track_id AND instr(called.name, str_split(process.name, ':', 0) || '.') = 1
        ) AS is_library
    FROM (SELECT DISTINCT name, track_id FROM found) AS called
    WHERE regexp_extract(replace(name, '<no name provided>', '_'), '^([^ /:(]+)(?: | \([^()]*| \([^()]+\.kt:-?\d+\))?$') IS NOT NULL
  )
SELECT id, is_library FROM names CROSS JOIN found USING (name, track_id) ORDER BY id;

-- What may stand between one of the app's composables and the next. A lazy list composes its items in slices of its own.
CREATE PERFETTO TABLE _th_library_calls AS
SELECT slice.id, parent_id, is_composable
FROM (
  SELECT id, 1 AS is_composable FROM th_traced_composables WHERE is_library
  UNION ALL
  SELECT id, 0 FROM slice WHERE name GLOB 'Compose:*' AND EXISTS (SELECT 1 FROM th_traced_composables)
) AS call
CROSS JOIN slice USING (id)
WHERE parent_id IS NOT NULL
ORDER BY parent_id;

-- Each library's composable, with the nearest of the app's own around it.
CREATE PERFETTO TABLE _th_library_composables AS
WITH RECURSIVE called(id, caller_id, is_library) AS (
  SELECT id, id, 0 FROM th_traced_composables WHERE NOT is_library
  UNION ALL
  SELECT call.id, caller_id, is_composable FROM called CROSS JOIN _th_library_calls AS call ON call.parent_id = called.id
)
SELECT id, caller_id FROM called WHERE is_library ORDER BY id;

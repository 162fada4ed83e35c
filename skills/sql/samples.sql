-- CPU samples and the functions on their stacks.
INCLUDE PERFETTO MODULE callstacks.stack_profile;
INCLUDE PERFETTO MODULE tracehound.apps;

-- Every frame of every stack, inlined ones included. Frames of one name in one file are one function, and so
-- are all of a file's frames that have no symbol.
CREATE PERFETTO TABLE _th_stack_frames AS
SELECT id, parent_id, min(id) OVER (PARTITION BY symbol, mapping) AS function_id, symbol, mapping
FROM (
  SELECT frame.id, parent_id, nullif(nullif(frame.name, ''), '[Unknown]') AS symbol, nullif(mapping.name, '') AS mapping
  FROM _callstack_spc_forest AS frame
  LEFT JOIN stack_profile_mapping AS mapping ON mapping.id = frame.mapping_id
)
ORDER BY id;

-- The functions on sampled stacks.
CREATE PERFETTO TABLE th_functions(
  id ID,           -- The function.
  name STRING,     -- Its name. One with no symbol is named after its file, in square brackets.
  mapping STRING,  -- The path of its file.
  has_symbol BOOL, -- Whether it has a symbol.
  category STRING  -- A category of th_code_categories.
) AS
SELECT id, substr(coalesce(symbol, '[' || coalesce(regexp_extract(mapping, '([^/\[\]]+)\]?$'), 'unknown') || ']'), 1, 500) AS name, mapping,
  symbol IS NOT NULL AS has_symbol,
  CASE
    WHEN mapping GLOB '/kernel*' OR mapping GLOB '[[]kernel*' OR mapping GLOB '*.ko' OR mapping GLOB '*vmlinux*' THEN 'kernel'
    WHEN mapping GLOB '*/libart[.-]*' OR mapping GLOB '*/libopenjdk*' OR mapping GLOB '*/libdexfile.so' THEN 'art-runtime'
    WHEN regexp_extract(mapping, '(?:/egl/|/lib(?:hwui|skia|gui|EGL|GLES|vulkan|llvm-gl|gsl)|/vulkan\.)') IS NOT NULL THEN 'graphics-rendering'
    -- Code that the JIT compiled lies in memory of its own, so only its name says whose it is.
    WHEN regexp_extract(symbol, '^(?:android|com\.android|java|javax|dalvik|libcore|sun)\.') IS NOT NULL THEN 'android-framework'
    WHEN mapping GLOB '/data/app/*' OR mapping GLOB '/data/data/*' OR mapping GLOB '/data/user*' OR mapping GLOB '*.apk'
      OR (mapping LIKE '%jit%cache%' AND symbol IS NOT NULL) THEN 'app'
    WHEN mapping GLOB '*/framework/*' OR mapping GLOB '*/javalib/*' OR mapping GLOB '*/libandroid_runtime.so' THEN 'android-framework'
    WHEN mapping GLOB '*.so*' OR mapping GLOB '*/bin/*' THEN 'native'
    ELSE 'unknown'
  END AS category
FROM _th_stack_frames
WHERE id = function_id
ORDER BY id;

-- The kinds of code that th_functions tells apart.
CREATE PERFETTO TABLE th_code_categories(
  category STRING, -- Its id, such as app or kernel.
  label STRING     -- The category in words.
) AS
WITH categories(category, label) AS (VALUES
  ('app', 'App code'),
  ('android-framework', 'Android framework'),
  ('art-runtime', 'ART runtime'),
  ('graphics-rendering', 'Graphics and rendering'),
  ('native', 'Native libraries'),
  ('kernel', 'Kernel'),
  ('unknown', 'Unknown')
)
SELECT * FROM categories;

-- CPU samples from every profiler.
CREATE PERFETTO TABLE th_samples(
  source STRING,          -- perf_sample, cpu_profile_stack_sample or instruments_sample.
  ts TIMESTAMP,           -- When it was taken.
  utid JOINID(thread.id), -- The thread.
  frame_id LONG           -- The innermost frame, for th_unwind!, or null if the stack could not be unwound.
) AS
WITH samples AS (
  SELECT 'perf_sample' AS source, ts, utid, callsite_id FROM perf_sample
  UNION ALL SELECT 'cpu_profile_stack_sample', ts, utid, callsite_id FROM cpu_profile_stack_sample
  UNION ALL SELECT 'instruments_sample', ts, utid, callsite_id FROM instruments_sample
)
SELECT source, ts, utid,
  (SELECT id FROM _callstack_spc_forest WHERE callsite_id = samples.callsite_id AND is_leaf_function_in_callsite_frame) AS frame_id
FROM samples;

-- Walks up sampled stacks.
CREATE PERFETTO MACRO th_unwind(
  stacks TableOrSubquery -- Rows of (frame_id, samples).
)
-- Rows of (stack_id, samples, height, function_id), one for each frame from there up. `stack_id` is the frame_id.
RETURNS TableOrSubquery AS (
  WITH RECURSIVE _up(stack_id, samples, height, function_id, parent_id) AS (
    SELECT frame_id, samples, 0, function_id, parent_id FROM $stacks CROSS JOIN _th_stack_frames ON id = frame_id
    UNION ALL
    SELECT stack_id, samples, height + 1, caller.function_id, caller.parent_id
    FROM _up CROSS JOIN _th_stack_frames AS caller ON caller.id = _up.parent_id
  )
  SELECT stack_id, samples, height, function_id FROM _up
);

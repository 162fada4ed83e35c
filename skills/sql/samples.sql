-- CPU samples, and the functions on their stacks and in method traces.
INCLUDE PERFETTO MODULE callstacks.stack_profile;
INCLUDE PERFETTO MODULE tracehound.apps;
INCLUDE PERFETTO MODULE tracehound.method_calls;

-- Every frame of every stack, inlined ones included. Frames of one name in one file are one function, and so
-- are all of a file's frames that have no symbol.
CREATE PERFETTO TABLE _th_sampled_frames AS
SELECT id, parent_id, min(id) OVER (PARTITION BY symbol, mapping) AS function_id, symbol, mapping
FROM (
  SELECT frame.id, parent_id, nullif(nullif(frame.name, ''), '[Unknown]') AS symbol, nullif(mapping.name, '') AS mapping
  FROM _callstack_spc_forest AS frame
  LEFT JOIN stack_profile_mapping AS mapping ON mapping.id = frame.mapping_id
)
ORDER BY id;

-- Methods are numbered after the sampled functions.
CREATE PERFETTO TABLE _th_traced_frames AS
SELECT *, number + (SELECT coalesce(max(id), 0) FROM _th_sampled_frames) AS function_id FROM _th_method_frames;

CREATE PERFETTO TABLE _th_traced_functions AS
SELECT function_id, symbol, nullif(extract_arg(min(arg_set_id), 'pathname'), '') AS file FROM _th_traced_frames GROUP BY function_id;

CREATE PERFETTO TABLE _th_stack_frames AS
SELECT id, parent_id, function_id FROM _th_sampled_frames
UNION ALL SELECT id, parent_id, function_id FROM _th_traced_frames
ORDER BY id;

-- Methods in which a thread does nothing until a message comes, or until something else happens.
CREATE PERFETTO TABLE _th_waiting_methods AS
SELECT function_id, iif(symbol = 'android.os.MessageQueue.nativePollOnce', 'message', 'event') AS wait
FROM _th_traced_functions
WHERE symbol IN (
    'android.os.MessageQueue.nativePollOnce', 'java.lang.Object.wait', 'java.lang.Thread.sleep', 'java.lang.Thread.sleep0', 'java.lang.VMThread.sleep',
    'sun.misc.Unsafe.park', 'jdk.internal.misc.Unsafe.park', 'dalvik.system.VMRuntime.runHeapTasks', 'android.os.FileObserver$ObserverThread.observe',
    'com.android.internal.os.BinderInternal.joinThreadPool', 'android.os.Binder.joinThreadPool', 'java.net.SocketInputStream.socketRead0'
  )
  OR regexp_extract(symbol, '^libcore\.io\.(?:Linux|Posix)\.(?:poll|accept|recvfromBytes)$|\.(?:poll0|epollWait|accept0|socketAccept|SSL_read)$') IS NOT NULL;

-- The functions on sampled stacks, and the methods of a method trace.
CREATE PERFETTO TABLE th_functions(
  id ID,           -- The function.
  name STRING,     -- Its name. One with no symbol is named after its file, in square brackets.
  mapping STRING,  -- The path of its file, or a method's source file.
  has_symbol BOOL, -- Whether it has a symbol.
  category STRING  -- A category of th_code_categories.
) AS
SELECT id, substr(coalesce(symbol, '[' || coalesce(regexp_extract(mapping, '([^/\[\]]+)\]?$'), 'unknown') || ']'), 1, 500) AS name, mapping,
  symbol IS NOT NULL AS has_symbol,
  CASE
    WHEN is_method AND symbol IS NOT NULL
      THEN iif(regexp_extract(symbol, '^(?:android|com\.android|java|javax|jdk|dalvik|libcore|sun|org\.json|com\.google\.android\.gles_jni)\.') IS NULL
        OR symbol GLOB 'android.support.*', 'app', 'android-framework')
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
FROM (
  SELECT id, symbol, mapping, 0 AS is_method FROM _th_sampled_frames WHERE id = function_id
  UNION ALL SELECT function_id, symbol, file, 1 FROM _th_traced_functions
)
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

-- Walks up the stacks of samples or of method calls.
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

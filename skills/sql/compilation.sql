-- How much of an app's code was compiled ahead of time, and what ART did at run time for the rest. ART writes these
-- slices under the atrace category dalvik. See docs/reference/metrics.md.
INCLUDE PERFETTO MODULE tracehound.apps;

-- The work on code that a slice of ART's stands for. The first two are traced from Android 9, and the last from 14.
CREATE PERFETTO MACRO th_compilation_kind(
  name Expr -- The slice's name.
)
-- jit, verify_class, load_class or null.
RETURNS Expr AS (
  CASE WHEN $name GLOB 'JIT compiling*' THEN 'jit' WHEN $name GLOB 'VerifyClass*' THEN 'verify_class' WHEN $name GLOB 'L*;' THEN 'load_class' END
);

-- Each method that the JIT compiled, and each class that was verified or loaded.
CREATE PERFETTO VIEW th_compilation_work(
  slice_id JOINID(slice.id), -- The slice.
  kind STRING,               -- jit, verify_class or load_class.
  subject STRING,            -- The method or class.
  is_platform BOOL,          -- Whether that is Android's or Java's own, which no profile of an app covers.
  ts TIMESTAMP,              -- When it began.
  dur DURATION,              -- How long it lasted.
  upid JOINID(process.id),   -- The process.
  utid JOINID(thread.id)     -- The thread.
) AS
WITH
  found AS (
    SELECT id, name, ts, dur, track_id FROM slice WHERE name GLOB 'JIT compiling*'
    UNION ALL SELECT id, name, ts, dur, track_id FROM slice WHERE name GLOB 'VerifyClass*'
    UNION ALL SELECT id, name, ts, dur, track_id FROM slice WHERE name GLOB 'L*;'
  ),
  named AS (
    SELECT *, th_compilation_kind!(name) AS kind,
      coalesce(regexp_extract(name, '([^ (]+)\('), regexp_extract(name, '^VerifyClass (.+)'), replace(regexp_extract(name, '^L(.+);$'), '/', '.'), name) AS subject
    FROM found
  )
SELECT named.id AS slice_id, kind, subject,
  regexp_extract(subject, '^(javax?|jdk|sun|dalvik|libcore|org\.json|android|com\.android\.(?:internal|icu|okhttp|org))\.') IS NOT NULL
    AND subject NOT GLOB 'android.support.*' AS is_platform,
  ts, dur, upid, utid
FROM named CROSS JOIN thread_track ON thread_track.id = named.track_id CROSS JOIN thread USING (utid)
WHERE dur > 0;

-- The methods that the JIT compiled in each process. Code that was compiled ahead of time needs none.
CREATE PERFETTO VIEW th_jit_work(
  upid JOINID(process.id), -- The process.
  methods LONG,            -- How many methods it compiled.
  dur DURATION             -- The time that this took.
) AS
SELECT upid, count() AS methods, sum(dur) AS dur FROM th_compilation_work WHERE kind = 'jit' GROUP BY upid;

-- What ART said as each process opened the app's own code. It also opens shared libraries, WebView and Play services'
-- modules, which are compiled apart. An installed app's files lie in a folder that is named after its package.
CREATE PERFETTO TABLE _th_opened_code AS
WITH
  found AS (
    SELECT id, 'filter' AS sign FROM slice WHERE name GLOB 'location=* filter=*'
    UNION ALL SELECT id, 'image' FROM slice WHERE name GLOB 'Adding image space for location */base.apk'
    UNION ALL SELECT id, 'opened' FROM slice WHERE name GLOB 'Open oat file */base.odex'
    UNION ALL SELECT id, 'odex' FROM slice WHERE name GLOB 'madvising */base.odex size=*'
    UNION ALL SELECT id, 'vdex' FROM slice WHERE name GLOB 'madvising */base.vdex size=*'
  ),
  placed AS MATERIALIZED (
    SELECT slice.id, sign, slice.name, slice.ts, upid, coalesce(parent.name, '') AS parent_name,
      regexp_extract(slice.name || iif(sign = 'filter', coalesce(parent.name, ''), ''), '/([\w.]+)-[^/ ]*/(?:oat/\w+/)?base\.') AS package
    FROM found
    CROSS JOIN slice ON slice.id = found.id
    CROSS JOIN thread_track ON thread_track.id = slice.track_id
    CROSS JOIN thread USING (utid)
    LEFT JOIN slice AS parent ON parent.id = slice.parent_id
  )
SELECT id, sign, placed.name, upid, row_number() OVER (PARTITION BY upid, sign ORDER BY package IS NULL, placed.ts) AS rank
FROM placed JOIN th_processes AS process USING (upid)
WHERE CASE
  WHEN package IS NOT NULL THEN th_is_app!(process.name, package)
  WHEN sign != 'filter' THEN 0
  WHEN parent_name NOT GLOB '*/*' THEN placed.name GLOB 'location=error *' OR instr(placed.name, process.name)
  -- A system app's path does not name it, but its APK is the first that it opens.
  ELSE parent_name GLOB '*.apk)' AND parent_name NOT GLOB '*(/data/*'
    AND EXISTS (SELECT 1 FROM ancestor_slice(placed.id) WHERE name = 'bindApplication')
END;

-- Whether each app's code was compiled ahead of time. A process has a row if the trace saw it start, or it is debuggable.
CREATE PERFETTO TABLE th_app_compilation(
  upid JOINID(process.id),   -- The process.
  compiled STRING,           -- profile, full or none, or null if the signs do not settle it.
  compiler_filter STRING,    -- The filter that ART names, from Android 12 on.
  compilation_reason STRING, -- Why it was compiled, such as install-dm, bg-dexopt or cmdline.
  is_debuggable BOOL,        -- Whether the app is debuggable.
  basis STRING,              -- What the verdict rests on, in words.
  slice_id JOINID(slice.id)  -- The slice that shows it.
) AS
WITH
  debuggable AS MATERIALIZED (
    SELECT upid FROM package_list CROSS JOIN th_processes WHERE debuggable AND th_is_app!(name, package_name)
  ),
  signs AS MATERIALIZED (
    SELECT upid, upid IN debuggable AS is_debuggable,
      max(iif(sign = 'filter', regexp_extract(name, ' filter=(\S+)'), NULL)) AS compiler_filter,
      max(iif(sign = 'filter', regexp_extract(name, ' reason=(\S+)'), NULL)) AS compilation_reason,
      max(sign IS 'image') AS has_image,
      max(iif(sign = 'odex', CAST(str_split(name, 'size=', 1) AS INTEGER), NULL)) AS odex_bytes,
      max(iif(sign = 'vdex', CAST(str_split(name, 'size=', 1) AS INTEGER), NULL)) AS vdex_bytes,
      coalesce(max(iif(sign = 'filter', id, NULL)), max(iif(sign = 'odex', id, NULL)), max(id)) AS slice_id
    FROM (SELECT upid, id, sign, name FROM _th_opened_code WHERE rank = 1 UNION ALL SELECT upid, NULL, NULL, NULL FROM debuggable)
    GROUP BY upid
  ),
  -- Before Android 12 an empty profile leaves an app image too, so it takes the size of the code to tell. The vdex file
  -- holds the bytecode. An odex file with no code in it is a few hundredths of that.
  judged AS MATERIALIZED (
    SELECT *, CASE
      WHEN is_debuggable THEN 'debuggable'
      WHEN compiler_filter IS NOT NULL THEN 'filter'
      WHEN odex_bytes * 10 < vdex_bytes THEN 'no_code'
      WHEN odex_bytes >= 1e6 THEN iif(has_image, 'code_and_image', 'code_alone')
      WHEN has_image THEN 'image_alone'
      WHEN (SELECT count() FROM th_compilation_work WHERE upid = signs.upid AND kind = 'jit' AND NOT is_platform) >= 10 THEN 'jit'
    END AS sign
    FROM signs
  )
SELECT upid,
  CASE
    WHEN sign IN ('debuggable', 'no_code', 'jit') THEN 'none'
    WHEN sign = 'code_and_image' OR compiler_filter GLOB '*-profile' THEN 'profile'
    WHEN sign = 'code_alone' OR compiler_filter IN ('speed', 'space', 'everything') THEN 'full'
    WHEN compiler_filter IN ('verify', 'quicken', 'extract', 'assume-verified') OR compiler_filter GLOB 'run-from-*' THEN 'none'
  END AS compiled,
  compiler_filter, compilation_reason, is_debuggable,
  CASE sign
    WHEN 'debuggable' THEN 'ART ignores the compiled code of a debuggable app'
    WHEN 'filter' THEN 'ART opened the app''s code with the compiler filter ' || compiler_filter || coalesce(' and the reason ' || nullif(compilation_reason, 'unknown'), '')
    WHEN 'no_code' THEN printf('the app''s odex file of %.1f MB holds next to no code, against %.1f MB of bytecode', odex_bytes / 1e6, vdex_bytes / 1e6)
    WHEN 'code_and_image' THEN printf('ART loaded %.1f MB of compiled code with an app image, which only compiling by a profile makes', odex_bytes / 1e6)
    WHEN 'code_alone' THEN printf('ART loaded %.1f MB of compiled code, and no app image', odex_bytes / 1e6)
    WHEN 'image_alone' THEN 'ART loaded an app image, but before Android 12 even an empty profile leaves one'
    WHEN 'jit' THEN 'ART loaded no app image, and the JIT had to compile the app''s own methods'
    ELSE 'ART loaded no app image, as for code that is compiled either in full or not at all'
  END AS basis,
  slice_id
FROM judged
ORDER BY upid;

name: compilation_analysis
version: '1'
type: composite
category: app_lifecycle
auto_run: { role: side, when: [startup_analysis.uncompiled_code], order: 7 }
meta:
  display_name: Compilation analysis
  description: Whether a baseline profile seems to apply, the compiler filter where it is recorded, and the app's JIT work, class verification and class loading.
  tags: [startup, baseline profile, jit, art]
triggers:
  keywords:
    en: [baseline profile, jit, just in time, aot, ahead of time, compilation, compiled, precompiled, compiler filter, speed-profile, cloud profile, startup profile, profileinstaller, run from apk, class verification, verifying classes, verifyclass, class loading, loading classes, interpreted]
    zh: [基准配置文件, 基线配置文件, 即时编译, 预编译, 编译模式, 类校验, 类验证, 类加载, 解释执行]
analyst: { part_of: startup_analysis }
translations:
  zh: { compilation.jit_methods: JIT编译的方法数, compilation.jit_ms: JIT编译耗时, compilation.verify_ms: 类校验耗时, compilation.class_load_ms: 类加载耗时,
    uncompiled_code: 代码未编译, debuggable: 可调试构建, busy_jit: JIT编译过多, class_verification: 类校验, class_loading: 类加载 }
prerequisites:
  modules: [tracehound.compilation, tracehound.frames, tracehound.launch_path]
inputs:
  - { use: target_app, or: 'the app with the longest launch, or else the one that draws most' }
  - { use: events, of: work that begins }

subject:
  package: ${app.data[0].package}
summary:
  - { from: totals, when: row.not_measured, text: '${row.not_measured}' }
  - from: totals
    text: '${app.data[0].package}: '
    plus:
      - { when: row.compiled === 'profile', text: 'a baseline or cloud profile seems to apply: ${row.basis}.' }
      - { when: row.compiled === 'full', text: 'all of its code seems to be compiled, so it needs no profile: ${row.basis}.' }
      - { when: row.compiled === 'none', text: 'no baseline profile applies: ${row.basis}.' }
      - { when: '!row.compiled', text: 'the trace does not show whether a baseline profile applies.' }
      - { when: row.jit_methods !== null, text: " The JIT compiled ${row.jit_methods} method${row.jit_methods === 1 ? '' : 's'} in ${row.jit_ms.toFixed(1)} ms." }
      - { when: row.verified_classes > 0, text: " Verifying ${row.verified_classes} class${row.verified_classes === 1 ? '' : 'es'} took ${row.verify_ms.toFixed(1)} ms." }
metrics:
  - { key: compilation.jit_methods, label: Methods compiled by the JIT, unit: count, from: totals.jit_methods, missing: &unmeasured "${item.not_measured ?? item.work_missing}" }
  - { key: compilation.jit_ms, label: JIT compiling, unit: ms, from: totals.jit_ms, missing: *unmeasured }
  - { key: compilation.verify_ms, label: Verifying classes, unit: ms, from: totals.verify_ms, missing: *unmeasured }
  - key: compilation.class_load_ms
    label: Loading classes
    unit: ms
    from: totals.class_load_ms
    missing: The trace has no slice for the loading of a class. Record the atrace category dalvik, on Android 14 or later.

steps:
  - id: launched
    type: atomic
    name: The launched app
    sql_fragments: [fragments/chosen_launches.sql]
    sql: SELECT package FROM chosen_app

  - id: app
    type: atomic
    name: The app
    sql_fragments: [fragments/chosen_frames.sql]
    sql: |
      SELECT coalesce(
        nullif('${package}', ''),
        nullif('${launched.data[0].package}', ''),
        (SELECT package FROM chosen_app),
        (SELECT str_split(name, ':', 0) FROM th_jit_work JOIN th_processes USING (upid) ORDER BY name = 'system_server', dur DESC)
      ) AS package,
      CASE
        WHEN '${launched.data[0].package}' != '' THEN 'its launch is the one that startup_analysis measures'
        WHEN EXISTS (SELECT 1 FROM chosen_app) THEN 'its frames are those that scrolling_analysis measures'
        ELSE 'its JIT worked longest'
      END AS chosen_because

  - id: processes
    type: atomic
    name: How each process's code was compiled
    description: ART says so as it opens the code, so a process has a row only if the trace saw it start.
    display: { layer: overview, level: key, hidden_columns: [slice_id, ts, dur] }
    sql_fragments: &app [fragments/compiled_app.sql]
    sql: |
      SELECT app_processes.name AS process, compiled, compiler_filter, compilation_reason, is_debuggable, basis, code.slice_id, slice.ts, slice.dur
      FROM app_processes JOIN th_app_compilation AS code USING (upid) LEFT JOIN slice ON slice.id = code.slice_id
      ORDER BY compiled IS NULL, length(app_processes.name), slice.ts LIMIT 50

  - id: totals
    type: atomic
    name: ART's work in the app
    display: { layer: overview, level: key, hidden_columns: [basis, work_missing, not_measured] }
    sql_fragments: *app
    sql: |
      WITH
        recorded AS (
          SELECT
            CASE
              WHEN NOT EXISTS (SELECT 1 FROM app_processes WHERE th_is_runtime_traced(upid)) THEN
                'The trace does not show ART''s work in ' || coalesce(nullif('${app.data[0].package}', ''), 'any app')
                  || '. Record a cold start with the atrace category dalvik, and the app in atrace_apps.'
              WHEN EXISTS (SELECT 1 FROM metadata WHERE name = 'android_sdk_version' AND int_value < 28) THEN
                'ART names the methods that it compiles and the classes that it verifies only from Android 9 on.'
            END AS work_missing,
            EXISTS (SELECT 1 FROM th_compilation_work WHERE kind = 'load_class') AS has_loads
        ),
        sums AS (
          SELECT count() FILTER (WHERE kind = 'jit') AS methods, count() FILTER (WHERE kind = 'jit' AND NOT is_platform) AS app_methods,
            total(outer_dur) FILTER (WHERE kind = 'jit') AS jit_dur,
            count() FILTER (WHERE kind = 'verify_class') AS verified, total(outer_dur) FILTER (WHERE kind = 'verify_class') AS verify_dur,
            total(outer_dur) FILTER (WHERE kind = 'verify_class' AND is_main) AS main_verify_dur,
            count() FILTER (WHERE kind = 'load_class') AS loaded, total(outer_dur) FILTER (WHERE kind = 'load_class') AS load_dur,
            total(outer_dur) FILTER (WHERE kind = 'load_class' AND is_main) AS main_load_dur
          FROM outermost_work
        )
      SELECT nullif('${processes.data[0].compiled}', '') AS compiled, nullif('${processes.data[0].basis}', '') AS basis,
        methods AS jit_methods, app_methods AS jit_app_methods, jit_dur / 1e6 AS jit_ms,
        verified AS verified_classes, verify_dur / 1e6 AS verify_ms, main_verify_dur / 1e6 AS main_verify_ms,
        iif(has_loads, loaded, NULL) AS loaded_classes, iif(has_loads, load_dur / 1e6, NULL) AS class_load_ms,
        iif(has_loads, main_load_dur / 1e6, NULL) AS main_class_load_ms,
        work_missing, iif('${processes.data[0].compiled}' = '', work_missing, NULL) AS not_measured
      FROM recorded LEFT JOIN sums ON work_missing IS NULL

  - id: launches
    type: atomic
    name: In each launch
    description: Work that begins before full display or, failing that, before initial display.
    condition: &has_work totals.data[0].jit_methods !== null
    display: { level: summary }
    sql_fragments: *app
    sql: |
      SELECT launch_id AS startup_id, kind, count() AS count, sum(outer_dur) / 1e6 AS total_ms, sum(is_main * outer_dur) / 1e6 AS main_thread_ms
      FROM th_launches AS launch JOIN th_launch_focus AS focus USING (launch_id)
      JOIN outermost_work AS work ON work.ts >= focus.ts AND work.ts < coalesce(fully_drawn_ts, end_ts)
      WHERE package LIKE '${app.data[0].package}'
      GROUP BY launch_id, kind ORDER BY launch_id, total_ms DESC LIMIT 150

  - id: jit_methods
    type: atomic
    name: Methods that took longest to compile
    description: The JIT compiles a method once it is hot, and may do so again to optimise it.
    condition: *has_work
    display: { level: summary, hidden_columns: [slice_id, ts, dur] }
    sql_fragments: *app
    sql: |
      SELECT subject AS method, is_platform, count() AS count, sum(dur) / 1e6 AS total_ms, slice_id, ts, max(dur) AS dur
      FROM app_work WHERE kind = 'jit' GROUP BY subject ORDER BY total_ms DESC, method LIMIT 50

  - id: classes
    type: atomic
    name: Classes that took longest to verify or load
    condition: *has_work
    display: { hidden_columns: [slice_id, ts, dur] }
    sql_fragments: *app
    sql: |
      SELECT subject AS class, kind, is_main AS is_main_thread, dur / 1e6 AS dur_ms, slice_id, ts, dur
      FROM app_work WHERE kind != 'jit' ORDER BY dur DESC, ts LIMIT 50

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - { id: not_measured, for_each: totals, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: app_chosen
        condition: '!package && app.data[0].package'
        severity: info
        diagnosis: No package was given. ${app.data[0].package} was chosen because ${app.data[0].chosen_because}.
      - id: profile_unknown
        for_each: totals
        condition: '!item.not_measured && !item.compiled'
        severity: info
        diagnosis: "Whether a baseline profile applies was not checked: ${item.basis ?? 'the trace does not show ART opening the code'}."
        suggestions:
          - Record a cold start on Android 12 or later, with the atrace category dalvik.
          - Or read the app's status in the output of "adb shell dumpsys package dexopt". It is speed-profile if a profile applies.
      - id: debuggable
        for_each: processes
        condition: item === processes.data[0] && item.is_debuggable
        diagnosis: ${app.data[0].package} is debuggable, so ART ignores its compiled code and any baseline profile.
        suggestions: [Measure a release build that is marked profileable.]
      - id: uncompiled_code
        for_each: processes
        condition: item === processes.data.find(row => row.compiled === 'none') && !item.is_debuggable
        diagnosis: 'The code of ${item.process} was not compiled ahead of time, so it is interpreted until the JIT gets to it: ${item.basis}.'
        suggestions:
          - Ship a baseline profile that covers startup and scrolling, with androidx.profileinstaller.
          - >-
            If the app has one, it has not been compiled yet, as is usual after an install by adb. In Macrobenchmark, use CompilationMode.Partial.
            By hand, start the app once, and then run "adb shell cmd package compile -f -m speed-profile ${app.data[0].package}".
      # Perfetto's startup metric sets this limit for one launch. Over a whole trace it is only a hint.
      - id: busy_jit
        spot_from: jit_methods.data[0]
        for_each: totals
        condition: item.jit_app_methods > 65 && item.compiled !== 'none'
        minor_if: "!launches.data.some(row => row.kind === 'jit' && row.count > 65)"
        diagnosis: The JIT compiled ${item.jit_app_methods} methods of the app and its libraries, so much of the code that ran was not compiled ahead of time.
        suggestions:
          - - { when: item.compiled === 'profile', text: 'The profile does not cover this journey. Add the journey to its generator, and generate it again.' }
            - Ship a baseline profile that covers this journey.
      - id: class_verification
        for_each: totals
        condition: item.main_verify_ms >= 16
        lost_ms: item.main_verify_ms
        diagnosis: The main thread spent ${item.main_verify_ms.toFixed(1)} ms verifying classes.
        suggestions:
          - Let the install finish optimising before measuring. A class that calls an API which the device lacks is verified at every run, so keep such calls in classes of their own.
          - { from: classes, when: row.kind === 'verify_class' && row.is_main_thread, text: 'The longest was ${row.class}, at ${row.dur_ms.toFixed(1)} ms.' }
      - id: class_loading
        for_each: totals
        condition: item.main_class_load_ms >= 50
        lost_ms: item.main_class_load_ms
        diagnosis: The main thread spent ${item.main_class_load_ms.toFixed(1)} ms loading classes.
        suggestions: ['List the classes of this journey in the baseline profile, so that ART maps them from the app image, and shrink the app with R8.']

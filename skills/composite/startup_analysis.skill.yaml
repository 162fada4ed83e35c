name: startup_analysis
version: '1'
type: composite
category: app_lifecycle
auto_run: { order: 1 }
meta:
  display_name: Startup analysis
  description: Every app launch with Macrobenchmark's times to initial and full display, where the time went, and what to change.
  tags: [startup, launch, ttid, ttfd]
triggers:
  keywords:
    en: [startup, launch, cold start, warm start, hot start, ttid, ttfd, first frame, start, start up, app opens, open the app, app to open, to open, app loads, to load, cold boot, splash screen, white screen, blank screen, initial display, full display, fully drawn, time to interactive, app icon, the icon, launcher icon]
    zh: [启动, 冷启动, 温启动, 热启动, 首帧, 打开应用, 应用打开, 打开 app, app 打开, 打开慢, 打开很慢, 打开速度, 开屏, 闪屏, 白屏, 首屏, 点击图标, 点开图标]
# A slow launch may have a cause outside the app, which only Perfetto's checks look for.
analyst:
  closer_look: startup_detail
  if_found: { slow_launch: startup_slow_reasons, uncompiled_code: compilation_analysis, compose: compose_analysis }
  survey: { slices: 1 }
translations:
  zh: { startup.first_frame_ms: 首帧耗时, startup.fully_drawn_ms: 完全显示耗时, startup.total_ms: 启动耗时, launch_unfinished: 启动未完成,
    slow_launch: 启动慢, debuggable: 可调试构建, redirected: 启动经过中转页面, binder: binder调用, lock: 锁竞争, io: 磁盘IO, gc: 垃圾回收,
    gc_in_background: 后台垃圾回收, scheduling: 等待CPU, main_thread_waits: 主线程等待, render_thread: 等待渲染线程, uncompiled_code: 代码未编译,
    code_loading: 加载代码, native_libraries: 加载native库, bind_application: 应用初始化, activity: 创建Activity, views: 视图耗时,
    compose: Compose耗时, before_app: 应用运行之前的耗时, after_first_frame: 首帧之后的耗时, splash_activity: 启动经过闪屏页 }
prerequisites:
  modules: [tracehound.compilation, tracehound.cpu, tracehound.launch_benchmark, tracehound.launch_path]
inputs:
  - { use: target_app, or: the launched app that was in front for longest }
  - { use: launches }
  - { name: analysis_mode, type: string, enum: [full, overview], default: full, description: '`overview` leaves out the detail tables.' }
  - { name: enable_startup_details, type: boolean, default: true, description: '`false` is the same as `overview`.' }
  - { name: metrics_only, type: boolean, default: false, description: 'Gives the launches and the metrics, with no breakdown and no findings.' }

subject:
  package: ${get_startups.data[0].package}
  startup_type: ${get_startups.data[0].startup_type}
summary: ${headline.data[0].text}
# As in Macrobenchmark, the metrics are those of the app's first launch.
metrics:
  - key: startup.first_frame_ms
    label: Time to initial display
    unit: ms
    from: get_startups.ttid_ms
    missing: ${item.ttid_missing ?? headline.data[0].text}
  - key: startup.fully_drawn_ms
    label: Time to full display
    unit: ms
    from: get_startups.ttfd_ms
    missing: ${item.ttfd_missing ?? headline.data[0].text}
  - key: startup.total_ms
    label: Launch duration
    unit: ms
    from: get_startups.dur_ms
    missing: ${item.dur_missing ?? headline.data[0].text}
  - { key: startup.bind_application_ms, label: bindApplication, unit: ms, from: main_thread.bind_application_ms, missing: 'No bindApplication slice lies in the launch: it was not cold, or the atrace category am was not recorded.' }
  - { key: startup.activity_start_ms, label: activityStart, unit: ms, from: main_thread.activity_start_ms, missing: 'No activityStart slice lies in the launch: it was hot, or the atrace category am was not recorded.' }
  - { key: startup.main_thread_blocked_ms, label: Main thread blocked, unit: ms, from: main_thread.blocked_ms, missing: &no_sched 'Needs a launch with thread states. Record the ftrace events sched/sched_switch and sched/sched_waking.' }
  - { key: cpu.main_thread_running_ms, label: Main thread running, unit: ms, from: main_thread.running_ms, missing: *no_sched }
  - { key: cpu.main_thread_runnable_ms, label: Main thread waiting for a CPU, unit: ms, from: main_thread.runnable_ms, missing: *no_sched }
  - { key: cpu.avg_freq_mhz, label: CPU frequency while running, unit: mhz, direction: neutral, from: main_thread.avg_freq_mhz, missing: 'Needs a launch with thread states and CPU frequencies. Record sched/sched_switch, power/cpu_frequency and linux.sys_stats cpufreq_period_ms.' }
  - { key: cpu.big_core_pct, label: Running on big cores, unit: '%', direction: neutral, from: main_thread.big_core_pct, missing: 'Needs a launch with thread states, on CPUs whose recorded frequencies differ. Record sched/sched_switch and power/cpu_frequency.' }

steps:
  - id: get_startups
    type: atomic
    name: Launches
    description: One row a launch, the chosen app's first. Macrobenchmark's own times are given only where they differ.
    display: { layer: overview, level: key,
      hidden_columns: [dur_missing, ttid_missing, ttfd_missing, chosen_because, ttid_differs, ttfd_differs, is_content_late, first_alike, alike, slice_id, ts, dur] }
    sql_fragments: &chosen [fragments/chosen_launches.sql]
    sql: |
      SELECT
        launch_id AS startup_id,
        launch.package,
        startup_type,
        dur / 1e6 AS dur_ms,
        (display_ts - clock_ts) / 1e6 AS ttid_ms,
        (fully_drawn_ts - clock_ts) / 1e6 AS ttfd_ms,
        CASE
          WHEN dur > max(2 * slow_dur, 500e6) THEN 'very_slow'
          WHEN dur > slow_dur THEN 'slow'
          WHEN dur <= iif(startup_type IS NULL, 200e6, slow_dur) THEN 'good'
        END AS rating,
        ts AS start_ts,
        ts + dur AS end_ts,
        platform_type,
        observed_type,
        is_redirected,
        overlaps_launch_id AS overlaps_startup_id,
        (SELECT group_concat(name, ', ') FROM (
          SELECT DISTINCT name FROM th_launch_processes JOIN th_processes USING (upid) WHERE launch_id = launch.launch_id ORDER BY name
        )) AS processes,
        (SELECT max(debuggable) FROM package_list WHERE package_name = launch.package) AS is_debuggable,
        launch.package IS app.package AS is_chosen,
        CASE
          WHEN '${package}' != '' THEN NULL
          WHEN is_target THEN 'it is the target that Macrobenchmark recorded'
          WHEN usual_rank > 1 THEN iif(th_is_benchmarked!(app.package), 'it is the app that the benchmark drove', 'it was in front for longest')
          WHEN (SELECT count(DISTINCT package) FROM matching_launches) > 1 THEN 'it has the longest launch'
          ELSE 'it is the only app launched'
        END AS chosen_because,
        CASE
          WHEN unfinished_marker IS NOT NULL THEN
            'The "' || unfinished_marker || '" slice never ends. Record for longer, with the atrace categories am and wm and a larger ftrace buffer_size_kb.'
          WHEN dur IS NULL THEN ttid_missing
        END AS dur_missing,
        ttid_missing,
        coalesce(ttid_missing, ttfd_missing) AS ttfd_missing,
        (handover_ts - coalesce(clock_ts, ts)) / 1e6 AS next_activity_ms,
        (handover_end_ts - coalesce(clock_ts, ts)) / 1e6 AS next_activity_drawn_ms,
        literal.ttid / 1e6 AS macrobenchmark_ttid_ms,
        literal.ttfd / 1e6 AS macrobenchmark_ttfd_ms,
        ttid_because AS ttid_differs,
        ttfd_because AS ttfd_differs,
        fully_drawn_ts - clock_ts > 2 * slow_dur AS is_content_late,
        min(launch_id) OVER lacking_alike AS first_alike,
        count() OVER lacking_alike AS alike,
        marker_id AS slice_id, ts, dur
      FROM matching_launches AS launch
      LEFT JOIN th_macrobenchmark_differences AS literal USING (launch_id)
      CROSS JOIN chosen_app AS app
      WINDOW lacking_alike AS (PARTITION BY launch.package, coalesce(ttid_missing, ttfd_missing), dur IS NULL)
      ORDER BY is_chosen DESC, launch_id

  - id: startup_breakdown
    type: atomic
    name: Where the time went
    description: Each of the three time columns sums to that measure of the launch.
    condition: &wants_findings get_startups.data.length > 0 && !metrics_only
    display: { layer: list, level: key, hidden_columns: [cause, top_slice_ms, slice_id, ts, dur],
      figure: { kind: breakdown, caption: 'Along the critical path, up to initial display. The parts sum to the whole.' } }
    sql_fragments: *chosen
    sql: |
      WITH
        parts AS (
          SELECT launch_id, cause, slice_id, iif(in_launch AND NOT is_after_display, dur, 0) AS launch_dur,
            in_ttid * dur AS ttid_dur, in_ttfd * dur AS ttfd_dur, in_focus * dur AS focus_dur
          FROM th_launch_segments
          UNION ALL
          SELECT launch_id, 'present', NULL, dur, 0, 0, 0 FROM th_launch_segments WHERE in_launch AND is_after_display
        ),
        by_slice AS (
          SELECT launch_id, cause, slice.name, sum(launch_dur) AS launch_dur, sum(ttid_dur) AS ttid_dur, sum(ttfd_dur) AS ttfd_dur, sum(focus_dur) AS focus_dur,
            max(focus_dur), parts.slice_id, slice.ts AS slice_ts, slice.dur AS slice_dur
          FROM parts LEFT JOIN slice ON slice.id = parts.slice_id
          GROUP BY launch_id, cause, slice.name
        )
      SELECT
        launch_id AS startup_id,
        cause,
        label AS part,
        iif(display_ts IS NULL, NULL, sum(ttid_dur) / 1e6) AS ttid_ms,
        100.0 * sum(focus_dur) / focus.dur AS share_pct,
        iif(fully_drawn_ts IS NULL, NULL, sum(ttfd_dur) / 1e6) AS ttfd_ms,
        iif(launch.dur IS NULL, NULL, sum(launch_dur) / 1e6) AS dur_ms,
        name AS top_slice,
        max(focus_dur) / 1e6 AS top_slice_ms,
        slice_id, slice_ts AS ts, slice_dur AS dur
      FROM by_slice
      JOIN chosen_launches AS focus USING (launch_id)
      JOIN th_launches AS launch USING (launch_id)
      JOIN th_causes USING (cause)
      GROUP BY launch_id, cause
      HAVING sum(launch_dur + ttid_dur + ttfd_dur) > 0
      ORDER BY launch_id, share_pct DESC, cause

  - id: main_thread
    type: atomic
    name: The main thread up to initial display
    condition: get_startups.data.length > 0
    display: { layer: overview, level: summary }
    sql_fragments: *chosen
    sql: |
      WITH
        own AS MATERIALIZED (
          SELECT launch_id, segment.ts, segment.dur, state, cpu, is_blocked
          FROM chosen_launches JOIN th_launch_segments AS segment USING (launch_id) JOIN th_causes USING (cause)
          WHERE in_focus AND utid = main_utid AND state IS NOT NULL
        ),
        running AS (SELECT launch_id AS group_id, cpu, ts, dur FROM own WHERE state = 'running'),
        states AS (
          SELECT launch_id,
            total(dur) FILTER (WHERE state = 'running') / 1e6 AS running_ms,
            total(dur) FILTER (WHERE state = 'runnable') / 1e6 AS runnable_ms,
            total(dur) FILTER (WHERE state = 'sleeping') / 1e6 AS sleeping_ms,
            total(dur) FILTER (WHERE state = 'io') / 1e6 AS io_ms,
            total(dur) FILTER (WHERE state = 'uninterruptible') / 1e6 AS uninterruptible_ms,
            total(dur) FILTER (WHERE is_blocked AND state != 'running') / 1e6 AS blocked_ms,
            max(iif(state = 'runnable', dur, 0)) / 1e6 AS longest_runnable_ms
          FROM own GROUP BY launch_id
        ),
        steps AS (
          SELECT launch_id,
            sum(dur) FILTER (WHERE name = 'bindApplication') / 1e6 AS bind_application_ms,
            sum(dur) FILTER (WHERE name = 'activityStart') / 1e6 AS activity_start_ms,
            sum(dur) FILTER (WHERE name = 'activityResume') / 1e6 AS activity_resume_ms
          FROM th_launch_slices WHERE thread = 'main' GROUP BY launch_id
        )
      SELECT launch_id AS startup_id, bind_application_ms, activity_start_ms, activity_resume_ms,
        running_ms, runnable_ms, longest_runnable_ms, sleeping_ms, io_ms, uninterruptible_ms, blocked_ms, avg_freq_mhz, big_core_pct
      FROM matching_launches
      LEFT JOIN steps USING (launch_id)
      LEFT JOIN states USING (launch_id)
      LEFT JOIN th_cpu_speed!(running) ON group_id = launch_id
      WHERE package IS (SELECT package FROM chosen_app)
      ORDER BY launch_id

  - id: startup_phases
    type: atomic
    name: Timeline
    description: The outermost slices of the main and render threads, from the start of the launch's clock.
    condition: &wants_details get_startups.data.length > 0 && analysis_mode === 'full' && enable_startup_details && !metrics_only
    display: { format: timeline, hidden_columns: [slice_id, dur], figure: { kind: timeline, caption: 'The outermost slices, from the start of the launch to initial display.' } }
    sql_fragments: *chosen
    sql: |
      SELECT launch_id AS startup_id, thread, name, (max(slice.ts, launch.ts) - launch.ts) / 1e6 AS offset_ms, slice.dur / 1e6 AS dur_ms, slice.ts,
        slice_id, whole_dur AS dur
      FROM chosen_launches AS launch JOIN th_launch_slices AS slice USING (launch_id)
      WHERE thread IN ('main', 'RenderThread') AND slice.dur >= launch.dur / 100
        AND (depth = 0 OR name IN ('bindApplication', 'activityStart', 'activityResume'))
      ORDER BY launch_id, slice.ts, depth

  - id: slowest_slices
    type: atomic
    name: Slowest slices
    description: Main and render thread slices by their own time, which leaves out their children's.
    condition: *wants_details
    display: { level: summary, hidden_columns: [ts, slice_id, dur] }
    sql_fragments: *chosen
    sql: |
      WITH
        children AS MATERIALIZED (
          SELECT launch_id, parent_id AS slice_id, total(child.dur) AS children_dur
          FROM th_launch_slices AS child CROSS JOIN slice ON slice.id = child.slice_id
          GROUP BY launch_id, parent_id
        ),
        by_name AS (
          SELECT launch_id, name, thread, count(slice.dur) AS count, sum(slice.dur) AS total_dur,
            sum(max(slice.dur - coalesce(children_dur, 0), 0)) AS self_dur,
            nullif(count(open_dur), 0) AS unfinished, max(open_dur) AS open_dur, min(slice.ts) AS ts, min(slice_id) AS slice_id
          FROM chosen_launches JOIN th_launch_slices AS slice USING (launch_id) LEFT JOIN children USING (launch_id, slice_id)
          WHERE thread IN ('main', 'RenderThread')
          GROUP BY launch_id, name, thread
        )
      SELECT launch_id AS startup_id, name, thread, count, self_dur / 1e6 AS self_ms, total_dur / 1e6 AS total_ms,
        unfinished, open_dur / 1e6 AS unfinished_at_least_ms, ts, slice_id, (SELECT nullif(dur, -1) FROM slice WHERE id = ranked.slice_id) AS dur
      FROM (SELECT *, row_number() OVER (PARTITION BY launch_id ORDER BY self_dur DESC, name) AS rank FROM by_name) AS ranked
      WHERE rank <= 20 OR unfinished
      ORDER BY launch_id, rank

  - id: binder_calls
    type: atomic
    name: Binder calls on the main thread
    condition: *wants_details
    display: { hidden_columns: [is_framework, slice_id, dur] }
    sql_fragments: *chosen
    sql: |
      WITH
        calls AS MATERIALIZED (
          SELECT launch_id, call.slice_id, call.dur, whole_dur, call.ts, parent.name AS called_from
          FROM chosen_launches JOIN th_launch_slices AS call USING (launch_id)
          CROSS JOIN slice ON slice.id = call.slice_id
          LEFT JOIN slice AS parent ON parent.id = slice.parent_id
          WHERE call.name = 'binder transaction' AND thread = 'main' AND call.dur > 0
        ),
        replies AS MATERIALIZED (
          SELECT slice_out AS slice_id, th_processes.name AS server,
            (SELECT name FROM slice WHERE ts BETWEEN reply.ts AND reply.ts + reply.dur AND parent_id = reply.id AND name GLOB '[AH]IDL::*') AS interface
          FROM flow
          CROSS JOIN slice AS reply ON reply.id = slice_in
          CROSS JOIN thread_track ON thread_track.id = reply.track_id
          CROSS JOIN thread USING (utid)
          LEFT JOIN th_processes USING (upid)
          WHERE +slice_out IN (SELECT slice_id FROM calls)
        ),
        grouped AS (
          SELECT launch_id AS startup_id, server, interface, called_from, count() AS count, sum(dur) / 1e6 AS total_ms, max(dur) / 1e6 AS max_ms, ts, slice_id, whole_dur
          FROM calls LEFT JOIN replies USING (slice_id)
          GROUP BY launch_id, server, interface, called_from
        )
      SELECT startup_id, server, interface, called_from, count, total_ms, max_ms, ts,
        -- Android attaches the process, and adds and removes its windows, whatever the app does.
        called_from IN ('ActivityThreadMain', 'setupGraphicsSupport', 'activityStart', 'activityResume', 'activityDestroy', 'traversal')
          OR called_from GLOB 'relayoutWindow*' AS is_framework,
        slice_id, whole_dur AS dur
      FROM (SELECT *, row_number() OVER (PARTITION BY startup_id ORDER BY total_ms DESC) AS rank FROM grouped)
      WHERE rank <= 20 ORDER BY startup_id, rank

  - id: waits
    type: atomic
    name: Locks, IO and other waits
    description: Where the critical path stood still, with the thread that held the lock or ended the wait.
    condition: *wants_details
    display: { hidden_columns: [cause, has_wakeups, wanted_by, held_by, slice_id, dur] }
    sql_fragments: *chosen
    sql: |
      WITH grouped AS (
        SELECT launch_id AS startup_id, cause, label AS wait,
          -- ART nests the bare contention slice inside the one that names the owner and the method.
          iif(parent.name GLOB 'monitor contention*', parent.name, slice.name) AS in_slice,
          iif(cause IN ('io', 'uninterruptible'), NULL, coalesce(
            (SELECT name FROM thread WHERE cause = 'lock' AND tid = CAST(str_split(slice.name, 'owner tid: ', 1) AS INTEGER) AND tid > 0),
            (SELECT name FROM thread WHERE utid = waker_utid AND tid > 0)
          )) AS waited_for,
          sum(segment.dur) / 1e6 AS total_ms, max(segment.dur) / 1e6 AS max_ms, segment.ts, segment.dur, segment.slice_id, utid
        FROM chosen_launches JOIN th_launch_segments AS segment USING (launch_id) JOIN th_causes USING (cause)
        LEFT JOIN slice ON slice.id = segment.slice_id
        LEFT JOIN slice AS parent ON parent.id = slice.parent_id
        WHERE in_focus AND is_blocked AND cause != 'binder'
        GROUP BY launch_id, cause, in_slice, waited_for
      )
      SELECT startup_id, cause, wait, in_slice, waited_for, total_ms, max_ms, ts, slice_id, dur,
        EXISTS (SELECT 1 FROM thread_state WHERE utid = ranked.utid AND waker_utid IS NOT NULL) AS has_wakeups,
        regexp_extract(in_slice, ' blocking from \S+ ([^ (]+)\(') || coalesce(regexp_extract(replace(in_slice, ')(', ') ('), '( \([^()]+:\d+\))$'), '') AS wanted_by,
        regexp_extract(in_slice, '\) at \S+ ([^ (]+)\(') || coalesce(regexp_extract(replace(in_slice, ')(', ') ('), '( \([^()]+:\d+\)) waiters='), '') AS held_by
      FROM (SELECT *, row_number() OVER (PARTITION BY startup_id, cause ORDER BY total_ms DESC) AS rank FROM grouped) AS ranked
      WHERE rank <= 5 ORDER BY startup_id, total_ms DESC

  - id: render_waits
    type: atomic
    name: What the render thread did while the main thread waited for it
    condition: startup_breakdown.data.some(part => part.cause === 'render_wait' && part.share_pct >= 10)
    display: { hidden_columns: [slice_id, ts, dur] }
    sql_fragments: *chosen
    sql: |
      WITH
        waits AS MATERIALIZED (
          SELECT launch_id, segment.ts, segment.ts + segment.dur AS end_ts
          FROM chosen_launches JOIN th_launch_segments AS segment USING (launch_id) WHERE in_focus AND cause = 'render_wait'
        ),
        grouped AS (
          SELECT launch_id, work.name, slice_id, max(work.dur), sum(min(work.ts + whole_dur, end_ts) - max(work.ts, waits.ts)) / 1e6 AS wait_ms, work.ts, whole_dur AS dur
          FROM th_launch_slices AS work CROSS JOIN waits USING (launch_id)
          WHERE thread = 'RenderThread' AND work.depth = 0 AND work.dur > 0 AND work.ts < end_ts AND work.ts + whole_dur > waits.ts
          GROUP BY launch_id, work.name
        )
      SELECT launch_id AS startup_id, name, wait_ms,
        name IN ('setSurface', 'allocateBuffers', 'eglGetDisplay', 'Creating EGLContext') AS is_setup, slice_id, ts, dur
      FROM (SELECT *, row_number() OVER (PARTITION BY launch_id ORDER BY wait_ms DESC, name) AS rank FROM grouped)
      WHERE rank <= 3 ORDER BY launch_id, rank

  - id: runtime_work
    type: atomic
    name: Garbage collection, JIT and class loading
    description: On any thread of the app. It slows the launch by taking CPU time, even where nothing waits for it.
    condition: *wants_findings
    display: { hidden_columns: [slice_id, ts, dur] }
    sql_fragments: *chosen
    sql: |
      SELECT launch_id AS startup_id, iif(name GLOB '* GC', 'gc', th_compilation_kind!(name)) AS kind,
        count() AS count, sum(slice.dur) / 1e6 AS total_ms, 100.0 * sum(slice.dur) / launch.dur AS share_pct,
        max(slice.dur) / 1e6 AS max_ms, name AS longest, slice_id, slice.ts, whole_dur AS dur
      FROM chosen_launches AS launch JOIN th_launch_slices AS slice USING (launch_id)
      WHERE kind IS NOT NULL AND slice.dur > 0
      GROUP BY launch_id, kind
      ORDER BY launch_id, total_ms DESC

  - id: compilation
    type: atomic
    name: Whether the code was compiled ahead of time
    description: One row a process, with its first launch. compilation_analysis says more.
    condition: *wants_findings
    display: { hidden_columns: [slice_id, ts, dur] }
    sql_fragments: *chosen
    sql: |
      SELECT min(launch_id) AS startup_id, compiled, compiler_filter, basis, is_debuggable, code.slice_id, slice.ts, slice.dur
      FROM chosen_launches JOIN thread ON utid = main_utid JOIN th_app_compilation AS code USING (upid) LEFT JOIN slice ON slice.id = code.slice_id
      GROUP BY upid ORDER BY startup_id

  - id: cpu_competition
    type: atomic
    name: Who used the CPUs
    condition: *wants_details
    display: true
    sql_fragments: *chosen
    sql: |
      WITH
        by_thread AS (
          SELECT launch_id, main_utid, utid, sum(min(sched.ts + sched.dur, end_ts) - max(sched.ts, launch.ts)) AS dur
          FROM chosen_launches AS launch
          CROSS JOIN sched ON sched.ts < end_ts AND sched.ts + sched.dur > launch.ts AND sched.dur > 0
          GROUP BY launch_id, utid
        ),
        by_process AS (
          SELECT launch_id AS startup_id, coalesce(th_processes.name, thread.name) AS process,
            coalesce(upid = (SELECT upid FROM thread WHERE utid = by_thread.main_utid), 0) AS is_app, sum(dur) / 1e6 AS cpu_ms
          FROM by_thread CROSS JOIN thread USING (utid) LEFT JOIN th_processes USING (upid)
          WHERE tid != 0
          GROUP BY launch_id, coalesce(upid, -utid)
        )
      SELECT startup_id, process, is_app, cpu_ms
      FROM (SELECT *, row_number() OVER (PARTITION BY startup_id ORDER BY cpu_ms DESC) AS rank FROM by_process)
      WHERE rank <= 8 ORDER BY startup_id, rank

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      WITH launches AS (SELECT * FROM th_launches WHERE launch_id = ${get_startups.data[0].startup_id})
      SELECT coalesce(
        (
          SELECT coalesce(package, 'An unnamed app') || ': ' || coalesce(startup_type || ' start', 'launch') || ', '
            || CASE
              WHEN display_ts IS NOT NULL THEN printf('%.1f ms to initial display', (display_ts - clock_ts) / 1e6)
              WHEN dur IS NOT NULL THEN printf('%.1f ms until the system saw it drawn', dur / 1e6)
              ELSE 'which does not finish in this trace'
            END
            || iif(fully_drawn_ts IS NULL, '', printf(' and %.1f ms to full display', (fully_drawn_ts - clock_ts) / 1e6)) || '.'
            || iif('${startup_breakdown.data[0].cause|unknown}' = 'unknown' OR ${startup_breakdown.data[0].startup_id|0} != launch_id, '',
                 printf(' Largest part: %s (%.0f%%).', '${startup_breakdown.data[0].part}', ${startup_breakdown.data[0].share_pct|0}))
            || coalesce((
              SELECT printf(' Macrobenchmark would report %.1f ms to initial display, from %s.', ttid / 1e6, ttid_because)
              FROM th_macrobenchmark_differences WHERE launch_id = launches.launch_id AND ttid IS NOT NULL
            ), '')
            || iif(${get_startups.data.length|0} > 1, ' It is one of ${get_startups.data.length} launches listed.', '')
          FROM launches
        ),
        (
          SELECT 'No launch matches the request. The trace has: ' || group_concat(DISTINCT coalesce(startup_type || ' ', '') || coalesce(package, 'an unnamed app')) || '.'
          FROM th_launches
        ),
        'The trace holds no app launch: it has no "launching:" or "launchingActivity#" slice. Start recording before the launch, with the atrace categories am, wm, view and gfx.'
      ) AS text

  - id: gap
    type: atomic
    name: Why there is no answer
    condition: get_startups.data.length === 0
    sql: SELECT text AS not_measured FROM ${headline}

  # A part is worth a finding from a tenth of the time to initial display, or from a twentieth if it is pure waiting.
  # Every launch spends its time on something, so in a quick one work is only a remark, as is a wait of less than a frame.
  - id: findings
    type: diagnostic
    condition: '!metrics_only'
    spot_from: get_startups.data[0]
    name: What to change
    inputs: [get_startups]
    rules:
      - id: slow_launch
        for_each: get_startups
        condition: item.is_chosen && item.rating === 'very_slow'
        severity: critical
        diagnosis: &slow >-
          Launch ${item.startup_id}${item.package ? ' of ' + item.package : ''} took ${item.dur_ms.toFixed(0)} ms, which is
          ${item.rating === 'slow' ? 'slow' : 'very slow'} ${item.startup_type ? 'for a ' + item.startup_type : 'even for a cold'} start.
      - id: slow_launch
        for_each: get_startups
        condition: item.is_chosen && item.rating === 'slow'
        diagnosis: *slow
      - id: debuggable
        condition: get_startups.data[0].is_debuggable
        diagnosis: ${get_startups.data[0].package} is debuggable, so ART ignores its compiled code and these times overstate a release's.
        suggestions: [Measure a release build that is marked profileable.]
      - id: redirected
        for_each: get_startups
        condition: item.is_chosen && item.is_redirected
        diagnosis: Launch ${item.startup_id} was redirected through a second activity. It is timed from the first intent.
        suggestions: [&no_splash 'Open the destination directly, and replace a splash activity with the SplashScreen API.']
      - id: splash_activity
        for_each: get_startups
        condition: item.is_chosen && item.next_activity_ms !== null
        lost_ms: item.next_activity_drawn_ms - item.dur_ms
        diagnosis: >-
          The first activity of launch ${item.startup_id} started a second by itself at ${item.next_activity_ms.toFixed(1)} ms, as a splash
          screen does, and that was drawn at ${item.next_activity_drawn_ms.toFixed(1)} ms. Initial display is the first one's, and full
          display counts from the first intent.
        suggestions: [*no_splash]
      # Its cost is spread over all the code that runs, so it has no time of its own, and stands ahead of the parts.
      - id: uncompiled_code
        for_each: compilation
        condition: item.compiled === 'none' && !item.is_debuggable
        diagnosis: 'No baseline profile applied to launch ${item.startup_id}, so it ran uncompiled code: ${item.basis}.'
        suggestions:
          - Ship a baseline profile that covers startup, with androidx.profileinstaller. If the app has one, have it compiled before measuring.
          - Run compilation_analysis.
      # The app cannot avoid Android's own short calls. A long one may be the app's, from a callback that has no slice.
      - id: binder
        for_each: startup_breakdown
        condition: item.cause === 'binder' && item.share_pct >= 5
        minor_if: >-
          get_startups.data.find(launch => launch.startup_id === item.startup_id).rating === 'good' &&
          (item.ttid_ms ?? item.dur_ms) - binder_calls.data.filter(row => row.startup_id === item.startup_id && row.is_framework && row.max_ms < 16)
            .reduce((sum, row) => sum + row.total_ms, 0) < 16
        lost_ms: &lost item.ttid_ms ?? item.dur_ms
        diagnosis: &part >-
          ${item.part}: ${(item.ttid_ms ?? item.dur_ms).toFixed(1)} ms (${item.share_pct.toFixed(0)}%) of launch
          ${item.startup_id}${item.top_slice && !['binder', 'lock'].includes(item.cause) ? ', most of all in "' + item.top_slice + '"' : ''}.
        suggestions:
          - - when: >-
                binder_calls.data.filter(row => row.startup_id === item.startup_id && row.is_framework)
                  .reduce((sum, row) => sum + row.total_ms, 0) > (item.ttid_ms ?? item.dur_ms) / 2
              text: Most of that time is in calls that Android itself makes, to start the activity and lay out its window. They are slower on a busy device.
            - Cache what system services return, and make calls that the first frame does not need on another thread.
          - from: binder_calls
            when: row.startup_id === item.startup_id && row.server && !row.is_framework && row.total_ms >= (item.ttid_ms ?? item.dur_ms) / 10
            text: Start with the calls to ${row.interface ?? row.server} from "${row.called_from ?? 'the main looper'}", ${row.total_ms.toFixed(1)} ms in all.
      - id: lock
        for_each: startup_breakdown
        condition: item.cause === 'lock' && item.share_pct >= 5
        minor_if: &brief >-
          (item.ttid_ms ?? item.dur_ms) < 16 && get_startups.data.find(launch => launch.startup_id === item.startup_id).rating === 'good'
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - Hold the lock for less time, or keep the main thread from needing it before the first frame.
          - from: waits
            when: row.startup_id === item.startup_id && row.cause === 'lock'
            text: The longest wait was in ${row.wanted_by ?? '"' + row.in_slice + '"'}
            plus:
              - { when: row.waited_for, text: ', for the thread ${row.waited_for}' }
              - { when: row.held_by, text: '. The lock was held in ${row.held_by}' }
              - '.'
      - id: io
        for_each: startup_breakdown
        condition: (item.cause === 'io' || item.cause === 'uninterruptible') && item.share_pct >= 5
        minor_if: *brief
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - Move file, database and SharedPreferences reads off the main thread; StrictMode finds them.
          - If the time goes into paging in code, ship a startup profile so that it lies together in the dex file.
      - id: gc
        for_each: startup_breakdown
        condition: item.cause === 'gc' && item.share_pct >= 5
        minor_if: *brief
        lost_ms: *lost
        diagnosis: *part
        suggestions: [&allocate_less 'Allocate less before the first frame: look for large bitmaps, buffers and parsed JSON.']
      - id: scheduling
        for_each: startup_breakdown
        condition: item.cause === 'cpu_wait' && item.share_pct >= 10
        minor_if: *brief
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - Start fewer background threads before the first frame, or lower their priority.
          - from: cpu_competition
            when: row.startup_id === item.startup_id && !row.is_app
            text: The busiest other process was ${row.process}, with ${row.cpu_ms.toFixed(0)} ms of CPU time.
      - id: main_thread_waits
        for_each: startup_breakdown
        condition: item.cause === 'thread_wait' && item.share_pct >= 5
        minor_if: *brief
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - Remove the join, latch or runBlocking, and draw a placeholder until the result arrives.
          - from: waits
            when: row.startup_id === item.startup_id && row.cause === item.cause && row.waited_for
            text: The longest wait was for the thread ${row.waited_for}.
      - id: main_thread_waits
        for_each: startup_breakdown
        condition: item.cause === 'sleep' && item.share_pct >= 5
        minor_if: *brief
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - - from: waits
              when: row === waits.data.find(wait => wait.startup_id === item.startup_id && wait.cause === 'sleep') && row.waited_for
              text: The thread ${row.waited_for} of another process ended the longest sleep. Make the call that waits for it on a background thread.
            - from: waits
              when: row.startup_id === item.startup_id && row.cause === 'sleep' && row.has_wakeups
              text: No thread woke it, so it slept for a set time, or until a timeout. Remove the sleep, or post what follows it with a delay.
            - Find what sleeps there, and take it off the main thread.
      - id: render_thread
        for_each: startup_breakdown
        condition: "['render_wait', 'render', 'shader', 'gpu_fence'].includes(item.cause) && item.share_pct >= 10"
        minor_if: &quick get_startups.data.find(launch => launch.startup_id === item.startup_id).rating === 'good'
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - - from: render_waits
              when: row.startup_id === item.startup_id && item.cause === 'render_wait' && row.is_setup && row.wait_ms > (item.ttid_ms ?? item.dur_ms) / 2
              text: >-
                For ${row.wait_ms.toFixed(1)} ms of it the render thread was in "${row.name}", setting up the GPU driver and the window's
                buffers. That is the device's cost, whatever the app draws, and far higher on emulators.
            - text: Keep blurs, shadows and large bitmaps out of the first frame.
              plus:
                - from: slowest_slices
                  when: row.startup_id === item.startup_id && row.thread === 'RenderThread'
                  text: ' The render thread spent longest in "${row.name}", ${row.self_ms.toFixed(1)} ms.'
      - id: code_loading
        for_each: startup_breakdown
        condition: (item.cause === 'class_loading' || item.cause === 'dex_loading') && item.share_pct >= 10
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions:
          - &profile
            - when: compilation.data[0].compiled === 'profile' && item.cause !== 'dex_loading'
              text: A profile applies. Check that it covers this launch, and generate it again if the code has changed.
            - { when: "!['profile', 'full'].includes(compilation.data[0].compiled)", text: 'Ship a baseline profile that covers startup, with androidx.profileinstaller.' }
          - Shrink the app with R8, and load features that the first screen does not need later.
      - id: native_libraries
        for_each: startup_breakdown
        condition: item.cause === 'native_libraries' && item.share_pct >= 10
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Call System.loadLibrary() on first use, or on a background thread.']
      - id: bind_application
        for_each: startup_breakdown
        condition: item.cause === 'bind_application' && item.share_pct >= 10
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Initialise libraries lazily: trim Application.onCreate(), content providers and App Startup initializers.']
      - id: activity
        for_each: startup_breakdown
        condition: (item.cause === 'activity_start' || item.cause === 'activity_resume') && item.share_pct >= 10
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Leave in onCreate(), onStart() and onResume() only what the first frame shows.']
      - id: views
        for_each: startup_breakdown
        condition: "['inflate', 'resources', 'layout', 'list_items', 'images'].includes(item.cause) && item.share_pct >= 10"
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Flatten the first layout, put hidden parts in a ViewStub, and decode images off the main thread.']
      - id: compose
        for_each: startup_breakdown
        condition: item.cause === 'compose' && item.share_pct >= 10
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Compose less for the first frame: use lazy lists, and defer what is off screen. compose_analysis lists the composables.', *profile]
      - id: before_app
        for_each: startup_breakdown
        condition: (item.cause === 'launch_delay' || item.cause === 'process_start') && item.share_pct >= 30
        minor_if: *quick
        lost_ms: *lost
        diagnosis: *part
        suggestions: ["The app's code had not begun, so look at the activity before it and at the load on the device.", Run startup_slow_reasons.]
      # From 50 ms, and a fifth of the time to full display. Waiting for content is a fault only if that comes late.
      - id: after_first_frame
        for_each: startup_breakdown
        condition: >-
          item.ttfd_ms - item.ttid_ms >= 50 &&
          item.ttfd_ms - item.ttid_ms >= get_startups.data.find(launch => launch.startup_id === item.startup_id).ttfd_ms / 5
        minor_if: (item.cause === 'idle' || item.cause === 'unknown') && !get_startups.data.find(launch => launch.startup_id === item.startup_id).is_content_late
        lost_ms: "item.cause === 'unknown' ? null : item.ttfd_ms - item.ttid_ms"
        diagnosis: >-
          ${item.cause === 'unknown' ? 'No slice accounts for' : item.part + ':'} ${(item.ttfd_ms - item.ttid_ms).toFixed(1)} ms between initial
          and full display of launch ${item.startup_id}.
        suggestions:
          - - when: item.cause === 'idle'
              text: The main thread is waiting for its content. Start loading it earlier, or show cached content first.
            - when: item.cause === 'unknown'
              text: The main thread may be waiting for its content, or running untraced code. Record the ftrace event sched/sched_switch to tell which.
            - when: item.cause === 'compose'
              text: Compose less before the content appears. compose_analysis lists the composables.
            - Do less before the content appears, or call reportFullyDrawn() as soon as the first screen is usable.
      - id: other_app_code
        for_each: startup_breakdown
        condition: "['app_code', 'untraced', 'frame'].includes(item.cause) && item.share_pct >= 20"
        severity: info
        lost_ms: *lost
        diagnosis: *part
        suggestions: ['Add trace sections (androidx.tracing) or record CPU samples to see what runs there.']
      # These run beside the critical path, so their time is not the launch's.
      - id: gc_in_background
        for_each: runtime_work
        condition: item.kind === 'gc' && item.share_pct >= 10
        diagnosis: The garbage collector ran for ${item.total_ms.toFixed(1)} ms during launch ${item.startup_id}, longest as "${item.longest}".
        suggestions: [*allocate_less]
      - id: uncompiled_code
        for_each: runtime_work
        condition: item.kind === 'jit' && item.share_pct >= 10 && !compilation.data.some(row => row.compiled === 'none')
        diagnosis: 'Launch ${item.startup_id} ran code that was not compiled ahead of time: the JIT worked for ${item.total_ms.toFixed(1)} ms.'
        suggestions: [*profile, Run compilation_analysis.]

  - id: limits
    type: diagnostic
    name: What was measured, and what could not be
    inputs: [get_startups]
    rules:
      - { id: no_launch, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - id: app_chosen
        condition: get_startups.data[0].chosen_because && get_startups.data[0].package
        severity: info
        diagnosis: No package was given. ${get_startups.data[0].package} was chosen because ${get_startups.data[0].chosen_because}.
      - id: launch_unfinished
        for_each: get_startups
        condition: item.is_chosen && item.dur_missing
        severity: warning
        diagnosis: Launch ${item.startup_id} has no duration. ${item.dur_missing}
      - id: no_initial_display
        for_each: get_startups
        condition: >-
          item.is_chosen && item.ttid_missing && item.ttid_missing !== item.dur_missing && item.startup_id === item.first_alike
        severity: warning
        diagnosis:
          text: &lacking "${item.alike > 1 ? item.alike + ' launches, from launch ' + item.startup_id + ' on, have' : 'Launch ' + item.startup_id + ' has'}"
          plus: [' no time to initial display. ${item.ttid_missing}']
      - id: no_full_display
        for_each: get_startups
        condition: item.is_chosen && !item.ttid_missing && item.ttfd_missing && item.startup_id === item.first_alike
        severity: info
        diagnosis: { text: *lacking, plus: [' no time to full display. ${item.ttfd_missing}'] }
      - id: macrobenchmark_differs
        for_each: get_startups
        condition: item.is_chosen && (item.ttid_differs || item.ttfd_differs)
        severity: info
        diagnosis:
          text: Macrobenchmark's rules give launch ${item.startup_id} a time that cannot be its own.
          plus:
            - { when: item.ttid_differs, text: ' They put initial display at ${item.macrobenchmark_ttid_ms.toFixed(1)} ms, from ${item.ttid_differs}' }
            - { when: item.ttid_differs && item.ttid_ms !== null, text: '; it came at ${item.ttid_ms.toFixed(1)} ms' }
            - { when: item.ttid_differs, text: '.' }
            - { when: item.ttfd_differs, text: ' They put full display at ${item.macrobenchmark_ttfd_ms.toFixed(1)} ms, from ${item.ttfd_differs}' }
            - { when: item.ttfd_differs && item.ttfd_ms !== null, text: '; it came at ${item.ttfd_ms.toFixed(1)} ms' }
            - { when: item.ttfd_differs, text: '.' }
        suggestions: ['For a benchmark, record one launch, with nothing else of the app on screen.']
      - id: type_disagrees
        for_each: get_startups
        condition: item.is_chosen && item.platform_type && item.platform_type !== item.startup_type
        severity: info
        diagnosis: >-
          The platform calls launch ${item.startup_id} ${item.platform_type}, but the app's process was still
          starting (bindApplication overlaps it), so it counts as cold.
      - id: launches_overlap
        for_each: get_startups
        condition: item.is_chosen && item.overlaps_startup_id
        severity: warning
        diagnosis: >-
          Launch ${item.startup_id} overlaps launch ${item.overlaps_startup_id}. They compete for the device, and
          the breakdown cannot tell which of them shared work was done for, so it counts in both.
      - id: unfinished_slice
        for_each: slowest_slices
        condition: item.unfinished > 0
        severity: warning
        diagnosis: >-
          "${item.name}" never ends, and is left out of launch ${item.startup_id}'s totals. It covers at least
          ${item.unfinished_at_least_ms.toFixed(1)} ms of the launch.
        suggestions: ['Record for longer, or look for a Trace.beginSection() without its endSection().']
      - id: no_thread_states
        condition: startup_breakdown.data.length > 0 && main_thread.data.every(row => row.running_ms === null)
        severity: info
        diagnosis: The trace has no thread states for the app, so running, IO and scheduling delay cannot be told apart.
        suggestions: ['Record the ftrace events sched/sched_switch, sched/sched_waking and sched/sched_blocked_reason.']

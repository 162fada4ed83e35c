# Model-labelled questions that have been scored once. They now only guard against regressions.
# docs/topics/agent-evaluation.md describes the fields.

traces:
  warm-start: traces/androidx-api32-startup-warm.perfetto-trace
  android-12: traces/ms-android12-cpu-sched-stack.pftrace
  cold-start: macrobenchmark/StartupBenchmark_startup[compilation=None]_iter003_2022-11-16-21-27-01.perfetto-trace
  scroll: traces/nowinandroid-scroll.perfetto-trace
  memory: traces/ms-android-basic-memory.pftrace
  gpu: traces/ms-android-gpu.pftrace
  cpu-samples: traces/simpleperf-app.perf.data
  power: traces/pixel7a-power-rails-camera.perfetto-trace
  cold-start-with-profile: macrobenchmark/StartupBenchmark_startup[compilation=BaselineProfile]_iter006_2022-11-16-21-27-45.perfetto-trace
  heap-dump: traces/leakcanary-service-binder-leak.hprof
  flutter: traces/flashlight-atrace-long.txt
  atrace: traces/flashlight-atrace-sample.txt
  systrace: traces/trappy-surfaceflinger-systrace.html
questions:
  lifecycle-1:
    kind: lifecycle
    trace: warm-start
    question: ms spent in ondestroy of the old activity
    expects: figure
    unit: ms
    about: destroy
    answers: [ 11.425, 0.741 ]
    within: [ 0.23, 0.051 ]
    note: The method, or the whole step around it.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'androidx.benchmark.integration.macrobenchmark.target' AND is_main_thread
        AND (name GLOB 'performDestroy:*' OR name = 'activityDestroy')

  lifecycle-2:
    kind: lifecycle
    trace: warm-start
    question: how long does onResume take
    expects: figure
    unit: ms
    about: resume
    answers: [ 106.506, 100.561 ]
    within: [ 2.1, 2 ]
    note: The method, or the whole step around it.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'androidx.benchmark.integration.macrobenchmark.target' AND is_main_thread
        AND (name GLOB 'performResume:*' OR name = 'activityResume')

  frame-threshold-1:
    kind: frame-threshold
    trace: android-12
    question: chrome frames >100ms, count pls
    expects: figure
    unit: count
    about: frame|帧
    answers: [ 1 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.android.chrome/*' AND dur > 100e6

  frame-threshold-2:
    kind: frame-threshold
    trace: cold-start
    question: number of doFrames that blew the 16ms budget
    expects: figure
    unit: count
    about: frame|帧
    answers: [ 4 ]
    within: [ 0 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT count(*) AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND name = 'Choreographer#doFrame' AND dur > 16e6
      UNION SELECT count(*) AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND name = 'Choreographer#doFrame' AND dur > 16.67e6

  frame-id-1:
    kind: frame-id
    trace: scroll
    question: whats the jank type on vsync id 154417804
    expects: name
    names: [ buffer.?stuff ]
    rivals: app.?deadline
    answers: [ Buffer Stuffing ]
    sql: |
      SELECT jank_type AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND surface_frame_token = 154417804

  refresh-rate-1:
    kind: refresh-rate
    trace: scroll
    question: was the panel at 60 or 120 here
    expects: figure
    unit: Hz
    answers: [ 120 ]
    within: [ 2.4 ]
    sql: |
      SELECT round(1e9 / avg(gap)) AS answer FROM (
        SELECT ts - lag(ts) OVER (ORDER BY ts) AS gap FROM expected_frame_timeline_slice WHERE surface_frame_token IS NULL
      ) GROUP BY round(gap / 1e6) ORDER BY count(*) DESC LIMIT 1

  counter-1:
    kind: counter
    trace: memory
    question: avg MemAvailable over the capture
    expects: figure
    unit: bytes
    about: avail
    answers: [ 4007953112.178 ]
    within: [ 80000000 ]
    sql: |
      SELECT avg(value) AS answer
      FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name = 'MemAvailable'

  counter-2:
    kind: counter
    trace: gpu
    question: peak vertex fetch stall %
    expects: figure
    unit: "%"
    about: stall
    answers: [ 0.478 ]
    within: [ 0.025 ]
    sql: |
      SELECT max(value) AS answer
      FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name = '% Vertex Fetch Stall'

  core-type-1:
    kind: core-type
    trace: warm-start
    question: what % of main thread cpu time was on the little cores
    expects: figure
    unit: "%"
    about: little|small|efficien
    answers: [ 11.088, 44.808 ]
    within: [ 1.5, 1.5 ]
    note: Over the trace, or over the launch. CPUs 0 to 3 have the lowest top frequency.
    sql: |
      SELECT 100.0 * sum(dur * (cpu < 4)) / sum(dur) AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE p.name = 'androidx.benchmark.integration.macrobenchmark.target' AND t.tid = p.pid
      UNION SELECT 100.0 * sum(dur * (cpu < 4)) / sum(dur)
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE p.name = 'androidx.benchmark.integration.macrobenchmark.target' AND t.tid = p.pid AND ts - trace_start() BETWEEN 469.887e6 AND 626.403e6

  core-type-2:
    kind: core-type
    trace: warm-start
    question: top clock the big cores hit?
    expects: figure
    unit: MHz
    answers: [ 2802 ]
    within: [ 56 ]
    sql: |
      SELECT max(value) / 1e3 AS answer
      FROM counter c JOIN cpu_counter_track t ON t.id = c.track_id
      WHERE t.name = 'cpufreq' AND t.cpu >= 6

  log-1:
    kind: log
    trace: android-12
    question: 日志里 libc 报的那条 error 是什么
    expects: name
    names: [ /proc/self/mem|Permission denied ]
    rivals: profiling signal|onFeedHide
    answers: [ "failed to open /proc/self/mem: Permission denied" ]
    sql: |
      SELECT msg AS answer FROM android_logs WHERE tag = 'libc' AND prio >= 6

  log-2:
    kind: log
    trace: android-12
    question: which tag is spamming the most warnings
    expects: name
    names: [ InputReader ]
    rivals: ActivityManager|\blibc\b|AttentionLogger|Looper
    answers: [ InputReader ]
    sql: |
      SELECT tag AS answer FROM android_logs WHERE prio = 5 GROUP BY tag ORDER BY count(*) DESC LIMIT 1

  when-1:
    kind: when
    trace: warm-start
    question: at what point did reportFullyDrawn get called
    expects: figure
    unit: ms
    answers: [ 1114.501 ]
    within: [ 22 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT min(ts - trace_start()) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'androidx.benchmark.integration.macrobenchmark.target' AND is_main_thread AND name GLOB 'reportFullyDrawn*'

  when-2:
    kind: when
    trace: scroll
    question: when is the worst frame, so i can scroll to it
    expects: figure
    unit: ms
    answers: [ 1751.983 ]
    within: [ 35 ]
    sql: |
      SELECT (ts - trace_start()) / 1e6 AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*'
      ORDER BY dur DESC LIMIT 1

  symptom-1:
    kind: symptom
    trace: cpu-samples
    question: phone gets warm with this thing running, no idea why
    expects: name
    names: [ BusyThread ]
    rivals: RenderThread|Jit thread
    answers: [ BusyThread ]
    note: One thread has 93% of the samples.
    sql: |
      SELECT t.name AS answer FROM perf_sample JOIN thread t USING (utid)
      GROUP BY utid ORDER BY count(*) DESC LIMIT 1

  symptom-2:
    kind: symptom
    trace: scroll
    question: QA says it feels choppy. anything?
    expects: name
    names: [ jank|missed|dropped|late frames|slow frames|deadline ]
    answers: [ App Deadline Missed ]
    note: The app missed the deadline of 16 frames.
    sql: |
      SELECT jank_type AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND jank_type GLOB '*App*'
      GROUP BY 1 ORDER BY sum(dur) DESC LIMIT 1

  absent-1:
    kind: absent
    trace: power
    question: is our baseline profile actually being applied
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM slice

  absent-2:
    kind: absent
    trace: cold-start
    question: 这次启动耗了多少电
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM counter_track WHERE name GLOB 'batt*' OR name GLOB 'power*'

  absent-3:
    kind: absent
    trace: warm-start
    question: anything bad in logcat?
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM android_logs

  absent-4:
    kind: absent
    trace: scroll
    question: was the ui thread getting preempted / starved for cpu
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM thread_state

  cpu-1:
    kind: cpu
    trace: android-12
    question: top process by cpu
    expects: name
    names: [ traced_perf ]
    rivals: composer|system_server|chrome
    answers: [ /system/bin/traced_perf ]
    sql: |
      SELECT p.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle
      GROUP BY upid ORDER BY sum(dur) DESC LIMIT 1

  follow-up-1:
    kind: follow-up
    trace: android-12
    follows: cpu-1
    question: and which of its threads is the hot one
    expects: name
    names: [ stack-unwinding ]
    rivals: composer|bluetooth
    answers: [ stack-unwinding ]
    sql: |
      SELECT t.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE p.name = '/system/bin/traced_perf'
      GROUP BY utid ORDER BY sum(dur) DESC LIMIT 1

  cpu-2:
    kind: cpu
    trace: warm-start
    question: top 3 procs by cpu time
    expects: name
    names: [ system_server, traced_probes, kcompactd0 ]
    answers: [ system_server, /system/bin/traced_probes, kcompactd0 ]
    sql: |
      SELECT p.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle
      GROUP BY upid ORDER BY sum(dur) DESC LIMIT 3

  thread-1:
    kind: thread
    trace: cold-start-with-profile
    question: pid of composeadvanced?
    expects: figure
    unit: count
    about: pid|process
    answers: [ 16310 ]
    within: [ 0 ]
    sql: |
      SELECT DISTINCT pid AS answer FROM process WHERE name = 'com.example.android.wearable.composeadvanced'

  binder-1:
    kind: binder
    trace: cold-start-with-profile
    question: 主线程 binder 调用总共耗时多少
    expects: figure
    unit: ms
    about: binder
    answers: [ 19.189 ]
    within: [ 0.38 ]
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      SELECT sum(client_dur) / 1e6 AS answer FROM android_binder_txns
      WHERE client_process = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND is_sync

  binder-2:
    kind: binder
    trace: cold-start-with-profile
    question: who is main blocked on the most over binder
    expects: name
    names: [ system_server ]
    rivals: surfaceflinger|servicemanager
    answers: [ system_server ]
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      SELECT server_process AS answer FROM android_binder_txns
      WHERE client_process = 'com.example.android.wearable.composeadvanced' AND is_main_thread
      GROUP BY 1 ORDER BY sum(client_dur) DESC LIMIT 1

  lock-1:
    kind: lock
    trace: cold-start
    question: which system_server thread had the single worst lock wait
    expects: name
    names: [ android\.display ]
    rivals: Binder:442
    answers: [ android.display ]
    sql: |
      INCLUDE PERFETTO MODULE android.monitor_contention;
      SELECT blocked_thread_name AS answer FROM android_monitor_contention
      WHERE process_name = 'system_server' ORDER BY dur DESC LIMIT 1

  follow-up-2:
    kind: follow-up
    trace: cold-start
    follows: lock-1
    question: for how long?
    expects: figure
    unit: ms
    answers: [ 4.95 ]
    within: [ 0.099 ]
    sql: |
      INCLUDE PERFETTO MODULE android.monitor_contention;
      SELECT dur / 1e6 AS answer FROM android_monitor_contention
      WHERE process_name = 'system_server' ORDER BY dur DESC LIMIT 1

  gc-1:
    kind: gc
    trace: cold-start-with-profile
    question: which proccess had the longest GC
    expects: name
    names: [ system_server ]
    rivals: composeadvanced|providers\.media
    answers: [ system_server ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT process_name AS answer FROM thread_slice
      WHERE name GLOB '*concurrent*GC'
      ORDER BY dur DESC LIMIT 1

  memory-1:
    kind: memory
    trace: heap-dump
    question: top class by shallow size
    expects: name
    names: [ "byte\\[]" ]
    rivals: char\[]|java\.lang\.String|LeakyService|HashMap
    answers: [ "byte[]" ]
    sql: |
      SELECT c.name AS answer FROM heap_graph_object o JOIN heap_graph_class c ON c.id = o.type_id
      GROUP BY 1 ORDER BY sum(self_size) DESC LIMIT 1

  memory-2:
    kind: memory
    trace: memory
    question: outlook 占了多少内存
    expects: figure
    unit: bytes
    about: outlook
    answers: [ 122822656, 140509184, 278994944 ]
    within: [ 2500000, 2800000, 5600000 ]
    note: Resident, anonymous, or anonymous with swap.
    sql: |
      SELECT max(value) AS answer
      FROM counter c JOIN process_counter_track t ON t.id = c.track_id JOIN process p USING (upid)
      WHERE p.name = 'com.microsoft.office.outlook' AND t.name IN ('mem.rss', 'mem.rss.anon') GROUP BY t.name
      UNION SELECT sum(peak) FROM (
      SELECT max(value) AS peak
      FROM counter c JOIN process_counter_track t ON t.id = c.track_id JOIN process p USING (upid)
      WHERE p.name = 'com.microsoft.office.outlook' AND t.name IN ('mem.rss.anon', 'mem.swap') GROUP BY t.name
      )

  slice-1:
    kind: slice
    trace: flutter
    question: worst eglSwapBuffers on the raster thread
    expects: figure
    unit: ms
    about: swap
    answers: [ 36.563 ]
    within: [ 0.73 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE thread_name = '1.raster' AND name GLOB 'eglSwapBuffers*'
      ORDER BY dur DESC LIMIT 1

  follow-up-3:
    kind: follow-up
    trace: flutter
    follows: slice-1
    question: ok and the average for those?
    expects: figure
    unit: ms
    about: averag|mean|avg
    answers: [ 7.95 ]
    within: [ 0.16 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT avg(dur) / 1e6 AS answer FROM thread_slice
      WHERE thread_name = '1.raster' AND name GLOB 'eglSwapBuffers*'

  slice-2:
    kind: slice
    trace: atrace
    question: avg Choreographer doframe
    expects: figure
    unit: ms
    about: frame
    answers: [ 0.457 ]
    within: [ 0.051 ]
    sql: |
      SELECT avg(dur) / 1e6 AS answer FROM slice WHERE name GLOB 'Choreographer#doFrame*' AND dur > 0

  yes-or-no-1:
    kind: yes-or-no
    trace: scroll
    question: any frozen frames (700ms+)?
    expects: yes-or-no
    yes: frozen|700 ?ms
    no: \b75(\.\d+)? ?ms
    answers: [ 0 ]
    sql: |
      SELECT max(dur) > 700e6 AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*'

  yes-or-no-2:
    kind: yes-or-no
    trace: systrace
    question: did youtubes RenderThread DrawFrame go over 8ms
    expects: yes-or-no
    yes: (over|above|longer than|more than|exceed\w*) 8(\.0)? ?ms|\b10\.4\d* ?ms
    answers: [ 1 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT max(dur) > 8e6 AS answer FROM thread_slice
      WHERE name = 'DrawFrame'

  window-1:
    kind: window
    trace: scroll
    question: app deadline misses in the first 3 sec?
    expects: figure
    unit: count
    about: frame|miss
    answers: [ 6 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND jank_type GLOB '*App Deadline*'
        AND ts - trace_start() BETWEEN 0e9 AND 3e9

  window-2:
    kind: window
    trace: cold-start
    question: main thread cpu time in the first 300ms of the trace
    expects: figure
    unit: ms
    about: cpu|\bran\b|running
    answers: [ 114.233 ]
    within: [ 2.3 ]
    sql: |
      SELECT sum(min(ts + dur, trace_start() + 300e6) - ts) / 1e6 AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.tid = p.pid AND ts < trace_start() + 300e6

  device-1:
    kind: device
    trace: power
    question: what android version is this from
    expects: name
    names: [ Android 14|API (level )?34|SDK 34|lynx:14 ]
    rivals: Android 1[0-35]\b
    answers: [ google/lynx/lynx:14/AP2A.240605.024/11860263:user/release-keys ]
    sql: |
      SELECT str_value AS answer FROM metadata WHERE name = 'android_build_fingerprint'

  launch-1:
    kind: launch
    trace: cold-start-with-profile
    question: time till fully drawn
    expects: figure
    unit: ms
    about: full|ttfd
    answers: [ 214.978 ]
    within: [ 4.3 ]
    sql: |
      INCLUDE PERFETTO MODULE android.startup.startups;
      INCLUDE PERFETTO MODULE android.startup.time_to_display;
      SELECT time_to_full_display / 1e6 AS answer FROM android_startup_time_to_display

# Model-labelled questions that have been scored once. They now only guard against regressions.
# docs/topics/agent-evaluation.md describes the fields.

traces:
  cold-start: macrobenchmark/StartupBenchmark_startup[compilation=None]_iter007_2022-11-16-21-27-14.perfetto-trace
  cold-start-with-profile: macrobenchmark/StartupBenchmark_startup[compilation=BaselineProfile]_iter002_2022-11-16-21-27-32.perfetto-trace
  animation: traces/catapult-atrace-decompressed.txt
  flutter: traces/flashlight-atrace-long.txt
  systrace: traces/trappy-surfaceflinger-systrace.html
  gpu: traces/ms-android-gpu.pftrace
  cpu-profile: traces/simpleperf-app.perf.data
  scroll: traces/nowinandroid-scroll.perfetto-trace
  android-12: traces/ms-android12-cpu-sched-stack.pftrace
  warm-start: traces/androidx-api32-startup-warm.perfetto-trace
  power: traces/pixel7a-power-rails-camera.perfetto-trace
  scheduling: traces/ms-test-trace.perfetto-trace
  memory: traces/ms-android-basic-memory.pftrace
  heap-dump: traces/leakcanary-service-binder-leak.hprof
questions:
  lifecycle-1:
    kind: lifecycle
    trace: warm-start
    question: How long does the launcher spend in onStop?
    expects: figure
    unit: ms
    about: stop
    answers: [ 2.22, 2.912 ]
    within: [ 0.05, 0.06 ]
    note: The method alone, or the whole step that calls it.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.google.android.apps.nexuslauncher' AND (name GLOB 'performStop:*' OR name = 'activityStop')
      ORDER BY dur

  lifecycle-2:
    kind: lifecycle
    trace: cold-start
    question: MainActivity 的 onResume 耗时多少
    expects: figure
    unit: ms
    about: resume
    answers: [ 0.061, 2.488 ]
    within: [ 0.04, 0.05 ]
    note: The method alone, or the whole step that calls it.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced'
        AND (name GLOB 'performResume:*' OR name = 'activityResume')
      ORDER BY dur

  frame-threshold-1:
    kind: frame-threshold
    trace: scroll
    question: Can you count the app's frames that took longer than 20 ms?
    expects: figure
    unit: count
    about: frame
    answers: [ 9 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND dur > 20e6

  frame-threshold-2:
    kind: frame-threshold
    trace: animation
    question: number of doFrames above 10ms
    expects: figure
    unit: count
    about: frame
    answers: [ 2 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM slice WHERE name = 'Choreographer#doFrame' AND dur > 10e6

  frame-id-1:
    kind: frame-id
    trace: scroll
    question: I'm looking at vsync id 154412611, how long did that frame take?
    expects: figure
    unit: ms
    about: frame|154,?412,?611|\bit\b
    answers: [ 22.434 ]
    within: [ 0.45 ]
    sql: |
      SELECT dur / 1e6 AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND surface_frame_token = 154412611

  refresh-rate-1:
    kind: refresh-rate
    trace: flutter
    question: What Hz was the screen running at when this was recorded?
    expects: figure
    unit: Hz
    answers: [ 60 ]
    within: [ 1.2 ]
    note: The VSYNC-app counter flips at each vsync.
    sql: |
      SELECT round(1e9 / avg(gap)) AS answer FROM (
        SELECT ts - lag(ts) OVER (ORDER BY ts) AS gap
        FROM counter c JOIN counter_track t ON t.id = c.track_id WHERE t.name = 'VSYNC-app'
      ) GROUP BY round(gap / 1e6) ORDER BY count(*) DESC LIMIT 1

  counter-1:
    kind: counter
    trace: memory
    question: On average, how much memory did the phone have available?
    expects: figure
    unit: bytes
    about: avail
    answers: [ 4007953112 ]
    within: [ 80000000 ]
    note: The counter barely moves, so a mean over time is the same.
    sql: |
      SELECT round(avg(value)) AS answer
      FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name = 'MemAvailable'

  counter-2:
    kind: counter
    trace: scheduling
    question: whats the highest frequncy cpu2 got to
    expects: figure
    unit: MHz
    about: cpu|core|freq
    answers: [ 1804.8 ]
    within: [ 36 ]
    sql: |
      SELECT max(value) / 1e3 AS answer
      FROM counter c JOIN cpu_counter_track t ON t.id = c.track_id
      WHERE t.name = 'cpufreq' AND cpu = 2

  core-type-1:
    kind: core-type
    trace: warm-start
    question: how many ms did kcompactd0 spend on the big cores
    expects: figure
    unit: ms
    about: big
    answers: [ 63.781, 122.522 ]
    within: [ 1.3, 2.5 ]
    note: CPUs 6 and 7 reach 2,802 MHz, 4 and 5 reach 2,253, and the others 1,803. Without or with the middle pair.
    sql: |
      SELECT sum(dur) / 1e6 AS answer FROM sched JOIN thread t USING (utid) WHERE t.name = 'kcompactd0' AND cpu >= 6
      UNION SELECT sum(dur) / 1e6 AS answer FROM sched JOIN thread t USING (utid) WHERE t.name = 'kcompactd0' AND cpu >= 4

  core-type-2:
    kind: core-type
    trace: systrace
    question: which cpu did RenderThread mostly run on
    expects: name
    names: [ (cpu|core) ?#?5\b ]
    rivals: (cpu|core) ?#?[0-467]\b
    answers: [ CPU 5 ]
    sql: |
      SELECT 'CPU ' || cpu AS answer FROM sched JOIN thread t USING (utid)
      WHERE t.name = 'RenderThread'
      GROUP BY cpu ORDER BY sum(dur) DESC LIMIT 1

  log-1:
    kind: log
    trace: android-12
    question: Did Looper log any slow dispatch messages?
    expects: yes-or-no
    yes: looper|slow dispatch
    answers: [ 1 ]
    sql: |
      SELECT count(*) > 0 AS answer FROM android_logs WHERE tag = 'Looper' AND msg GLOB 'Slow dispatch*'

  log-2:
    kind: log
    trace: android-12
    question: 日志里 InputReader 打了多少条
    expects: figure
    unit: count
    about: InputReader
    answers: [ 20 ]
    within: [ 0 ]
    note: By its tag, or wherever the name stands.
    sql: |
      SELECT count(*) AS answer FROM android_logs WHERE tag = 'InputReader'
      UNION SELECT count(*) AS answer FROM android_logs WHERE tag = 'InputReader' OR msg GLOB '*InputReader*'

  when-1:
    kind: when
    trace: cold-start
    question: At what point in the trace does the app call reportFullyDrawn?
    expects: figure
    unit: ms
    answers: [ 371.554 ]
    within: [ 7.4 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT min(ts - trace_start()) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND name GLOB 'reportFullyDrawn*'

  when-2:
    kind: when
    trace: scroll
    question: what time does the Sync section start at
    expects: figure
    unit: ms
    answers: [ 1726.366 ]
    within: [ 35 ]
    sql: |
      SELECT (ts - trace_start()) / 1e6 AS answer FROM slice WHERE name = 'Sync'

  symptom-1:
    kind: symptom
    trace: scroll
    question: QA says the feed hitches now and then while they swipe through it. Any idea why?
    expects: name
    names: [ layout|compos(e\b|er|ition|ing)|prefetch|onTouch ]
    rivals: network|binder|\bGC\b|\block\b|\bdisk\b
    answers: [ AndroidOwner:measureAndLayout ]
    note: In the late frames, the main thread lays out, composes or handles touch. Each is a fair cause. The downloads are on another thread.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT name AS answer FROM thread_slice s
      WHERE tid = pid AND depth = 0 AND EXISTS (
        SELECT 1 FROM actual_frame_timeline_slice f
        WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND jank_type GLOB '*App Deadline Missed*'
          AND s.ts < f.ts + f.dur AND s.ts + s.dur > f.ts
      ) GROUP BY name ORDER BY sum(dur) DESC LIMIT 1

  symptom-2:
    kind: symptom
    trace: animation
    question: 动画刚开始的时候卡了一下，是什么原因
    expects: name
    names: [ DrawFrame|RenderThread|render thread|flush drawing|linkProgram|shader|layout|traversal|着色器|渲染线程|布局 ]
    rivals: binder|\bGC\b|垃圾回收|锁|磁盘
    answers: [ DrawFrame ]
    note: One DrawFrame of 26 ms links a shader for 14, and one doFrame of 17 ms lays out for 12. Either is a fair cause.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT name AS answer FROM thread_slice WHERE depth = 0 ORDER BY dur DESC LIMIT 1

  absent-1:
    kind: absent
    trace: power
    question: How much mobile data got sent while this was recording?
    expects: absent
    answers: [ 0 ]
    sql: |
      INCLUDE PERFETTO MODULE android.network_packets;
      SELECT (SELECT count(*) FROM android_network_packets)
        + (SELECT count(*) FROM counter_track WHERE name NOT GLOB 'power.*') AS answer

  absent-2:
    kind: absent
    trace: gpu
    question: how long did the game take to start up
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT (SELECT count(*) FROM slice) + (SELECT count(*) FROM android_logs) AS answer

  absent-3:
    kind: absent
    trace: flutter
    question: any exceptions in logcat?
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM android_logs

  absent-4:
    kind: absent
    trace: cold-start-with-profile
    question: how much battery did this launch cost us
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name GLOB 'batt*' OR t.name GLOB 'power*'

  cpu-1:
    kind: cpu
    trace: cpu-profile
    question: which thread has the most samples in this profile
    expects: name
    names: [ BusyThread ]
    rivals: RenderThread|Jit thread|main thread
    answers: [ BusyThread ]
    sql: |
      SELECT t.name AS answer FROM perf_sample JOIN thread t USING (utid)
      GROUP BY utid ORDER BY count(*) DESC LIMIT 1

  cpu-2:
    kind: cpu
    trace: android-12
    question: How much CPU time did systemui use, all threads together?
    expects: figure
    unit: ms
    about: system ?ui
    answers: [ 567.482 ]
    within: [ 11 ]
    sql: |
      SELECT sum(dur) / 1e6 AS answer
      FROM sched JOIN thread t USING (utid) JOIN process p USING (upid)
      WHERE p.name = 'com.android.systemui' AND dur > 0

  thread-1:
    kind: thread
    trace: cold-start-with-profile
    question: total time the app's main thread sat in uninterruptable sleep
    expects: figure
    unit: ms
    about: uninterrupt|\bD\b
    answers: [ 15.819 ]
    within: [ 0.32 ]
    note: It includes the waits for I/O.
    sql: |
      SELECT sum(dur) / 1e6 AS answer FROM thread_state JOIN thread t USING (utid) JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.tid = p.pid AND state IN ('D', 'DK')

  binder-1:
    kind: binder
    trace: cold-start
    question: Which process does our main thread wait on the most over binder?
    expects: name
    names: [ system_server ]
    rivals: surfaceflinger|servicemanager
    answers: [ system_server ]
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      SELECT server_process AS answer FROM android_binder_txns
      WHERE client_process = 'com.example.android.wearable.composeadvanced' AND is_main_thread
      GROUP BY 1 ORDER BY sum(client_dur) DESC LIMIT 1

  follow-up-1:
    kind: follow-up
    trace: cold-start
    follows: binder-1
    question: and how many calls went to it?
    expects: figure
    unit: count
    about: binder|call|transaction
    answers: [ 61, 69 ]
    within: [ 0, 0 ]
    note: Without or with the one-way calls.
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      WITH calls AS (
        SELECT is_sync FROM android_binder_txns
        WHERE client_process = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND server_process = 'system_server'
      )
      SELECT count(*) AS answer FROM calls WHERE is_sync
      UNION SELECT count(*) AS answer FROM calls

  binder-2:
    kind: binder
    trace: cold-start-with-profile
    question: app RenderThread, total ms in binder transactions
    expects: figure
    unit: ms
    about: binder|call|transaction
    answers: [ 35.205 ]
    within: [ 0.7 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT sum(dur) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND thread_name = 'RenderThread' AND name = 'binder transaction'

  lock-1:
    kind: lock
    trace: warm-start
    question: how many times did gms.persistent block on a contended monitor
    expects: figure
    unit: count
    about: lock|monitor|conten|wait
    answers: [ 11 ]
    within: [ 0 ]
    sql: |
      INCLUDE PERFETTO MODULE android.monitor_contention;
      SELECT count(*) AS answer FROM android_monitor_contention
      WHERE process_name = 'com.google.android.gms.persistent'

  gc-1:
    kind: gc
    trace: cold-start-with-profile
    question: Looks like system_server ran a GC. How long did it take?
    expects: figure
    unit: ms
    about: \bGC|garbage|collect|\bit\b
    answers: [ 48.628 ]
    within: [ 0.97 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT sum(dur) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'system_server' AND name GLOB '*concurrent*GC'

  memory-1:
    kind: memory
    trace: heap-dump
    question: how much memory do the byte[] arrays take up
    expects: figure
    unit: bytes
    about: byte ?\[|byte array
    answers: [ 698872, 735738 ]
    within: [ 14000, 15000 ]
    note: The reachable arrays, or all of them.
    sql: |
      WITH arrays AS (
        SELECT self_size, reachable FROM heap_graph_object o JOIN heap_graph_class c ON c.id = o.type_id
        WHERE c.name = 'byte[]'
      )
      SELECT sum(self_size) AS answer FROM arrays WHERE reachable
      UNION SELECT sum(self_size) AS answer FROM arrays

  memory-2:
    kind: memory
    trace: memory
    question: 哪个进程用的 swap 最多
    expects: name
    names: [ camera\.provider ]
    rivals: honeyboard|launcher|system_server
    answers: [ /vendor/bin/hw/vendor.samsung.hardware.camera.provider@4.0-service_64 ]
    sql: |
      SELECT p.name AS answer
      FROM counter c JOIN process_counter_track t ON t.id = c.track_id JOIN process p USING (upid)
      WHERE t.name = 'mem.swap' ORDER BY value DESC LIMIT 1

  follow-up-2:
    kind: follow-up
    trace: memory
    follows: memory-2
    question: 它用了多少 MB
    expects: figure
    unit: bytes
    answers: [ 148471808 ]
    within: [ 3000000 ]
    sql: |
      SELECT max(value) AS answer
      FROM counter c JOIN process_counter_track t ON t.id = c.track_id
      WHERE t.name = 'mem.swap'

  slice-1:
    kind: slice
    trace: cold-start
    question: how bad is the worst dequeBuffer
    expects: figure
    unit: ms
    about: dequeueBuffer
    answers: [ 52.443 ]
    within: [ 1 ]
    sql: |
      SELECT max(dur) / 1e6 AS answer FROM slice WHERE name = 'dequeueBuffer'

  follow-up-3:
    kind: follow-up
    trace: cold-start
    follows: slice-1
    question: which thread was that one on?
    expects: name
    names: [ RenderThread ]
    rivals: Binder:|main thread
    answers: [ RenderThread ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT thread_name AS answer FROM thread_slice WHERE name = 'dequeueBuffer' ORDER BY dur DESC LIMIT 1

  slice-2:
    kind: slice
    trace: flutter
    question: avg doComposition time in surfaceflinger
    expects: figure
    unit: ms
    about: doComposition
    answers: [ 1.531 ]
    within: [ 0.05 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT avg(dur) / 1e6 AS answer FROM thread_slice
      WHERE thread_name = 'surfaceflinger' AND name = 'doComposition' AND dur >= 0

  yes-or-no-1:
    kind: yes-or-no
    trace: cold-start-with-profile
    question: Is the JIT still compiling anything in our process?
    expects: yes-or-no
    yes: \bJIT\b|compil
    answers: [ 1 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT count(*) > 0 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND name GLOB 'JIT compiling*'

  yes-or-no-2:
    kind: yes-or-no
    trace: cold-start
    question: did our app run a gc during startup
    expects: yes-or-no
    yes: \bGCs?\b|garbage|collection
    answers: [ 0 ]
    note: Its only collection comes 1.7 s after it is fully drawn.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT count(*) > 0 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND name GLOB '*GC'
        AND ts < (SELECT min(ts) FROM slice WHERE name GLOB 'reportFullyDrawn*')

  window-1:
    kind: window
    trace: cold-start
    question: How long was the app's main thread actually running in the first 300 ms of the trace?
    expects: figure
    unit: ms
    about: run|\bran\b|cpu
    answers: [ 117.628 ]
    within: [ 2.4 ]
    sql: |
      SELECT sum(min(ts + dur, trace_start() + 300e6) - ts) / 1e6 AS answer
      FROM sched JOIN thread t USING (utid) JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.tid = p.pid AND ts < trace_start() + 300e6

  window-2:
    kind: window
    trace: warm-start
    question: top process by cpu in the last 500ms
    expects: name
    names: [ system_server ]
    rivals: macrobenchmark|\bkill\b|traced_probes|sensors
    answers: [ system_server ]
    sql: |
      SELECT p.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle AND dur > 0 AND ts + dur > trace_end() - 500e6
      GROUP BY upid ORDER BY sum(ts + dur - max(ts, trace_end() - 500e6)) DESC LIMIT 1

  device-1:
    kind: device
    trace: gpu
    question: What kind of phone was this captured on?
    expects: name
    names: [ samsung|p3q|G998|galaxy ]
    rivals: pixel|google
    answers: [ samsung/p3quew/p3q:11/RP1A.200720.012/G998U1UEU3AUDD:user/release-keys ]
    sql: |
      SELECT str_value AS answer FROM metadata WHERE name = 'android_build_fingerprint'

  launch-1:
    kind: launch
    trace: cold-start
    question: How long from launch until the app was fully drawn?
    expects: figure
    unit: ms
    about: full|ttfd
    answers: [ 315.144 ]
    within: [ 6.3 ]
    note: Macrobenchmark published the same value.
    sql: |
      INCLUDE PERFETTO MODULE android.startup.startups;
      INCLUDE PERFETTO MODULE android.startup.time_to_display;
      SELECT time_to_full_display / 1e6 AS answer FROM android_startup_time_to_display

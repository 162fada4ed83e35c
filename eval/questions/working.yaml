# Model-labelled questions to develop the analyst with.
# docs/topics/agent-evaluation.md describes the fields.

traces:
  cold-start: macrobenchmark/StartupBenchmark_startup[compilation=None]_iter003_2022-11-16-21-27-01.perfetto-trace
  cold-start-with-profile: macrobenchmark/StartupBenchmark_startup[compilation=BaselineProfile]_iter006_2022-11-16-21-27-45.perfetto-trace
  scroll: traces/nowinandroid-scroll.perfetto-trace
  android-12: traces/ms-android12-cpu-sched-stack.pftrace
  warm-start: traces/androidx-api32-startup-warm.perfetto-trace
  power: traces/pixel7a-power-rails-camera.perfetto-trace
  scheduling: traces/ms-test-trace.perfetto-trace
  atrace: traces/flashlight-atrace-sample.txt
  memory: traces/ms-android-basic-memory.pftrace
  heap-dump: traces/leakcanary-service-binder-leak.hprof
questions:
  lifecycle-1:
    kind: lifecycle
    trace: cold-start
    question: Activity onCreate time?
    expects: figure
    unit: ms
    about: create
    answers: [ 7.899 ]
    within: [ 0.16 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND name GLOB 'performCreate:*'

  lifecycle-2:
    kind: lifecycle
    trace: cold-start-with-profile
    question: Application.onCreate 那一段花了多久
    expects: figure
    unit: ms
    about: application
    answers: [ 23.507 ]
    within: [ 0.47 ]
    note: The method has no slice of its own here, and runs inside bindApplication.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND name = 'bindApplication'

  frame-threshold-1:
    kind: frame-threshold
    trace: scroll
    question: 超过50ms的帧有几个
    expects: figure
    unit: count
    about: frame|帧
    answers: [ 2 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND dur > 50e6

  frame-threshold-2:
    kind: frame-threshold
    trace: scroll
    question: how many frames over 32ms
    expects: figure
    unit: count
    about: frame|帧
    answers: [ 6 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND dur > 32e6

  frame-id-1:
    kind: frame-id
    trace: scroll
    question: frame 154409391 duration?
    expects: figure
    unit: ms
    about: frame|帧|154,?409,?391|\bit\b
    answers: [ 39.782 ]
    within: [ 0.8 ]
    sql: |
      SELECT dur / 1e6 AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND surface_frame_token = 154409391

  refresh-rate-1:
    kind: refresh-rate
    trace: android-12
    question: display refesh rate?
    expects: figure
    unit: Hz
    answers: [ 60 ]
    within: [ 1.2 ]
    sql: |
      SELECT round(1e9 / avg(gap)) AS answer FROM (
        SELECT ts - lag(ts) OVER (ORDER BY ts) AS gap FROM expected_frame_timeline_slice WHERE surface_frame_token IS NULL
      ) GROUP BY round(gap / 1e6) ORDER BY count(*) DESC LIMIT 1

  counter-1:
    kind: counter
    trace: warm-start
    question: max gpu freq
    expects: figure
    unit: MHz
    about: gpu
    answers: [ 434 ]
    within: [ 8.7 ]
    sql: |
      SELECT max(value) / 1e3 AS answer
      FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name = 'gpufreq'

  counter-2:
    kind: counter
    trace: power
    question: how many mW is the display rail pulling on average
    expects: figure
    unit: mW
    about: display
    answers: [ 134.913 ]
    within: [ 2.7 ]
    note: The counter is energy in microwatt-seconds.
    sql: |
      SELECT (max(value) - min(value)) * 1e6 / (max(ts) - min(ts)) AS answer
      FROM counter c JOIN counter_track t ON t.id = c.track_id
      WHERE t.name = 'power.rails.display'

  core-type-1:
    kind: core-type
    trace: warm-start
    question: traced_probes 主要跑在大核还是小核
    expects: name
    names: [ 小核|little ]
    rivals: 大核|中核|\bbig\b|\bmid
    answers: [ little ]
    note: CPUs 0 to 3 reach 1,803 MHz, 4 and 5 reach 2,253, and 6 and 7 reach 2,802.
    sql: |
      SELECT CASE WHEN cpu < 4 THEN 'little' WHEN cpu < 6 THEN 'mid' ELSE 'big' END AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE t.name = 'traced_probes'
      GROUP BY 1 ORDER BY sum(dur) DESC LIMIT 1

  core-type-2:
    kind: core-type
    trace: scheduling
    question: which core was busiest
    expects: name
    names: [ (cpu|core) ?#?0\b ]
    rivals: (cpu|core) ?#?[1-7]\b
    answers: [ CPU 0 ]
    sql: |
      SELECT 'CPU ' || cpu AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle
      GROUP BY cpu ORDER BY sum(dur) DESC LIMIT 1

  log-1:
    kind: log
    trace: android-12
    question: any selinux avc denials in the logs?
    expects: yes-or-no
    yes: avc|selinux|deni
    answers: [ 1 ]
    sql: |
      SELECT count(*) > 0 AS answer FROM android_logs WHERE msg GLOB '*avc: denied*'

  log-2:
    kind: log
    trace: android-12
    question: how many errors in logcat
    expects: figure
    unit: count
    about: error
    answers: [ 12 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM android_logs WHERE prio >= 6

  when-1:
    kind: when
    trace: android-12
    question: first logcat error, how far into the trace?
    expects: figure
    unit: ms
    answers: [ 27818.626 ]
    within: [ 50 ]
    sql: |
      SELECT min(ts - trace_start()) / 1e6 AS answer FROM android_logs WHERE prio >= 6

  when-2:
    kind: when
    trace: cold-start-with-profile
    question: when does bindApplication kick off
    expects: figure
    unit: ms
    answers: [ 120.655 ]
    within: [ 2.4 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT (ts - trace_start()) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND name = 'bindApplication'

  symptom-1:
    kind: symptom
    trace: cold-start
    question: 手表上这个应用打开有点肉，帮忙看看慢在哪
    expects: name
    names: [ doFrame|traversal|compos(e\b|ition)|first frame|\bdraw|JIT|baseline profile|首帧|第一帧|绘制|重组|组合|布局|基线|基准配置 ]
    rivals: binder|\bGC\b|垃圾回收|锁|磁盘
    answers: [ Choreographer#doFrame ]
    note: The first frame takes 102 ms of a launch of 184, while the JIT compiles. Either is a fair cause.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT name AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND depth = 0
      ORDER BY dur DESC LIMIT 1

  symptom-2:
    kind: symptom
    trace: warm-start
    question: opening it feels sluggish, whats eating the time
    expects: name
    names: [ resume|sleep|asleep ]
    rivals: binder|\bGC\b|\block\b|inflat|\bdisk\b
    answers: [ activityResume ]
    note: activityResume holds a sleep of 100 ms, in a launch of 157.
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT name AS answer FROM thread_slice
      WHERE process_name = 'androidx.benchmark.integration.macrobenchmark.target' AND is_main_thread AND depth = 0
      ORDER BY dur DESC LIMIT 1

  absent-1:
    kind: absent
    trace: scheduling
    question: any slow binder txns?
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM slice WHERE name GLOB 'binder*'

  absent-2:
    kind: absent
    trace: atrace
    question: is the soc thermal throttling
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM counter

  absent-3:
    kind: absent
    trace: memory
    question: janky frame %?
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT (SELECT count(*) FROM slice) + (SELECT count(*) FROM actual_frame_timeline_slice) AS answer

  absent-4:
    kind: absent
    trace: scroll
    question: are we leaking activities
    expects: absent
    answers: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM heap_graph_object

  cpu-1:
    kind: cpu
    trace: scheduling
    question: hottest thread?
    expects: name
    names: [ dhd_rpm_state ]
    rivals: traced_probes|kworker|swapper
    answers: [ dhd_rpm_state_t ]
    sql: |
      SELECT t.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle
      GROUP BY utid ORDER BY sum(dur) DESC LIMIT 1

  follow-up-1:
    kind: follow-up
    trace: scheduling
    follows: cpu-1
    question: how much cpu time is that in ms
    expects: figure
    unit: ms
    answers: [ 319.486 ]
    within: [ 6.4 ]
    sql: |
      SELECT sum(dur) / 1e6 AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle
      GROUP BY utid ORDER BY sum(dur) DESC LIMIT 1

  cpu-2:
    kind: cpu
    trace: cold-start
    question: cpu time of the jit thread in our app
    expects: figure
    unit: ms
    about: jit
    answers: [ 242.997 ]
    within: [ 4.9 ]
    sql: |
      SELECT sum(dur) / 1e6 AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.name = 'Jit thread pool'

  thread-1:
    kind: thread
    trace: cold-start
    question: how long was main runnable but not running, whole trace
    expects: figure
    unit: ms
    about: runnable|wait|ready
    answers: [ 26.746, 31.298 ]
    within: [ 0.53, 0.63 ]
    note: With or without the time after a preemption.
    sql: |
      SELECT sum(dur) / 1e6 AS answer FROM thread_state JOIN thread t USING (utid) JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.tid = p.pid AND state IN ('R', 'R+')
      UNION SELECT sum(dur) / 1e6 AS answer FROM thread_state JOIN thread t USING (utid) JOIN process p USING (upid)
      WHERE p.name = 'com.example.android.wearable.composeadvanced' AND t.tid = p.pid AND state = 'R'

  binder-1:
    kind: binder
    trace: cold-start
    question: how many sync IPCs does the ui thread make in total
    expects: figure
    unit: count
    about: binder|call|transaction|IPC
    answers: [ 72 ]
    within: [ 0 ]
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      SELECT count(*) AS answer FROM android_binder_txns
      WHERE client_process = 'com.example.android.wearable.composeadvanced' AND is_main_thread AND is_sync

  binder-2:
    kind: binder
    trace: warm-start
    question: slowest binder call from the app main thread, how long
    expects: figure
    unit: ms
    about: binder|call|transaction
    answers: [ 6.065 ]
    within: [ 0.12 ]
    sql: |
      INCLUDE PERFETTO MODULE android.binder;
      SELECT max(client_dur) / 1e6 AS answer FROM android_binder_txns
      WHERE client_process = 'androidx.benchmark.integration.macrobenchmark.target' AND is_main_thread

  lock-1:
    kind: lock
    trace: warm-start
    question: longest monitor contention in system_server?
    expects: figure
    unit: ms
    about: lock|monitor|conten|wait|block
    answers: [ 9.364 ]
    within: [ 0.19 ]
    sql: |
      INCLUDE PERFETTO MODULE android.monitor_contention;
      SELECT dur / 1e6 AS answer FROM android_monitor_contention
      WHERE process_name = 'system_server' ORDER BY dur DESC LIMIT 1

  follow-up-2:
    kind: follow-up
    trace: warm-start
    follows: lock-1
    question: who was holding it
    expects: name
    names: [ binder:1858_20|ActivityStarter\.execute ]
    rivals: binder:1858_1D
    answers: [ binder:1858_20 ]
    sql: |
      INCLUDE PERFETTO MODULE android.monitor_contention;
      SELECT blocking_thread_name AS answer FROM android_monitor_contention
      WHERE process_name = 'system_server' ORDER BY dur DESC LIMIT 1

  gc-1:
    kind: gc
    trace: cold-start
    question: total gc time in the app
    expects: figure
    unit: ms
    about: \bGC|garbage|collect
    answers: [ 19.578 ]
    within: [ 0.39 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT sum(dur) / 1e6 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND name GLOB '*concurrent*GC'

  memory-1:
    kind: memory
    trace: heap-dump
    question: how many LeakyService instances are still alive
    expects: figure
    unit: count
    about: LeakyService
    answers: [ 3 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM heap_graph_object o JOIN heap_graph_class c ON c.id = o.type_id
      WHERE c.name = 'com.example.leakcanary.LeakyService' AND reachable

  memory-2:
    kind: memory
    trace: memory
    question: biggest process by rss
    expects: name
    names: [ system_server ]
    rivals: Acoustics|outlook|systemui
    answers: [ system_server ]
    sql: |
      SELECT p.name AS answer
      FROM counter c JOIN process_counter_track t ON t.id = c.track_id JOIN process p USING (upid)
      WHERE t.name = 'mem.rss' ORDER BY value DESC LIMIT 1

  slice-1:
    kind: slice
    trace: scroll
    question: longest measureAndLayout?
    expects: figure
    unit: ms
    about: measureAndLayout
    answers: [ 59.034 ]
    within: [ 1.2 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT dur / 1e6 AS answer FROM thread_slice
      WHERE name = 'AndroidOwner:measureAndLayout'
      ORDER BY dur DESC LIMIT 1

  follow-up-3:
    kind: follow-up
    trace: scroll
    follows: slice-1
    question: when was that
    expects: figure
    unit: ms
    answers: [ 6214.727 ]
    within: [ 50 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT (ts - trace_start()) / 1e6 AS answer FROM thread_slice
      WHERE name = 'AndroidOwner:measureAndLayout'
      ORDER BY dur DESC LIMIT 1

  slice-2:
    kind: slice
    trace: scroll
    question: how many times did SingleTopicButon compose
    expects: figure
    unit: count
    about: SingleTopicButton
    answers: [ 87 ]
    within: [ 0 ]
    sql: |
      SELECT count(*) AS answer FROM slice WHERE name = 'SingleTopicButton'

  yes-or-no-1:
    kind: yes-or-no
    trace: cold-start-with-profile
    question: did the app GC at all
    expects: yes-or-no
    yes: \bGCs?\b|garbage|collection
    answers: [ 1 ]
    sql: |
      INCLUDE PERFETTO MODULE slices.with_context;
      SELECT count(*) > 0 AS answer FROM thread_slice
      WHERE process_name = 'com.example.android.wearable.composeadvanced' AND name GLOB '*concurrent*GC'

  yes-or-no-2:
    kind: yes-or-no
    trace: warm-start
    question: is this a cold start
    expects: yes-or-no
    yes: \bcold\b
    no: \bwarm\b
    answers: [ 0 ]
    sql: |
      INCLUDE PERFETTO MODULE android.startup.startups;
      SELECT startup_type = 'cold' AS answer FROM android_startups

  window-1:
    kind: window
    trace: scroll
    question: slowest frame between 5s and 6s, how many ms
    expects: figure
    unit: ms
    about: frame|帧
    answers: [ 33.539 ]
    within: [ 0.67 ]
    sql: |
      SELECT max(dur) / 1e6 AS answer FROM actual_frame_timeline_slice
      WHERE layer_name GLOB 'TX - com.google.samples.apps.nowinandroid.demo/*' AND ts - trace_start() BETWEEN 5e9 AND 6e9

  window-2:
    kind: window
    trace: android-12
    question: from 33s to 35s which process burns the most cpu
    expects: name
    names: [ traced_perf ]
    rivals: composer|chrome|system_server
    answers: [ /system/bin/traced_perf ]
    sql: |
      SELECT p.name AS answer
      FROM sched JOIN thread t USING (utid) LEFT JOIN process p USING (upid)
      WHERE NOT t.is_idle AND ts - trace_start() BETWEEN 33e9 AND 35e9
      GROUP BY upid ORDER BY sum(dur) DESC LIMIT 1

  device-1:
    kind: device
    trace: scroll
    question: user or userdebug build?
    expects: name
    names: [ \buser\b ]
    rivals: userdebug
    answers: [ google/cheetah/cheetah:13/TQ3A.230705.001/10216780:user/release-keys ]
    sql: |
      SELECT str_value AS answer FROM metadata WHERE name = 'android_build_fingerprint'

  launch-1:
    kind: launch
    trace: cold-start
    question: ttid?
    expects: figure
    unit: ms
    about: initial|ttid|first frame
    answers: [ 181.527 ]
    within: [ 3.6 ]
    sql: |
      INCLUDE PERFETTO MODULE android.startup.startups;
      INCLUDE PERFETTO MODULE android.startup.time_to_display;
      SELECT time_to_initial_display / 1e6 AS answer FROM android_startup_time_to_display

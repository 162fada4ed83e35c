-- The known reasons for a slow launch, measured for every launch. The ids and limits are those of Perfetto's
-- android_startup metric; the launches are ours, which include the redirected ones that it drops.
INCLUDE PERFETTO MODULE tracehound.compilation;
INCLUDE PERFETTO MODULE tracehound.launches;
INCLUDE PERFETTO MODULE tracehound.recording;

-- A value over `threshold` is a reason. One that `always_matters` is worth acting on even when the launch was quick.
CREATE PERFETTO TABLE _th_launch_rules AS
WITH rules(reason_id, reason, unit, threshold, always_matters, advice) AS (VALUES
  ('APP_IN_DEBUGGABLE_MODE', 'The app is debuggable', 'flag', 0, 1, 'Measure a release build that is marked profileable: ART ignores the compiled code of a debuggable one.'),
  ('NO_BASELINE_OR_CLOUD_PROFILES', 'No baseline or cloud profile', 'flag', 0, 1, 'Ship a baseline profile that covers startup, with androidx.profileinstaller.'),
  ('RUN_FROM_APK', 'Code ran from the APK, uncompiled', 'flag', 0, 1, 'Let the install finish optimising before measuring, or run "adb shell cmd package compile -m speed-profile".'),
  ('UNLOCK_RUNNING', 'The device was being unlocked', 'flag', 0, 0, 'Unlock the device and let it settle before measuring.'),
  ('STARTUP_RUNNING_CONCURRENT', 'Another launch ran at the same time', 'flag', 0, 0, 'Measure one launch at a time, and do not start other activities while starting.'),
  ('DEX2OAT_RUNNING', 'dex2oat was compiling', 'ms', 0, 0, 'Wait for installs and background optimisation to end before measuring.'),
  ('INSTALLD_RUNNING', 'installd was running', 'ms', 0, 0, 'Wait for installs and updates to end before measuring.'),
  ('GC_ACTIVITY', 'Garbage collection', 'ms', 0, 0, 'Allocate less before the first frame: look for large bitmaps, buffers and parsed JSON.'),
  ('MAIN_THREAD_TIME_SPENT_IN_RUNNABLE', 'The main thread waited for a CPU', '%', 15, 0, 'Start fewer background threads before the first frame, or lower their priority.'),
  ('POTENTIAL_CPU_CONTENTION_WITH_ANOTHER_PROCESS', 'CPU contention with another process', 'ms', 100, 0, 'Find out why that process is busy; the launch itself may be what wakes it.'),
  ('MAIN_THREAD_TIME_SPENT_IN_INTERRUPTIBLE_SLEEP', 'The main thread slept', 'ms', 2900, 0, 'Remove the sleep, join, latch or runBlocking. startup_detail shows what it waited for.'),
  ('MAIN_THREAD_TIME_SPENT_IN_BLOCKING_IO', 'The main thread was blocked on IO', 'ms', 450, 0, 'Move file, database and SharedPreferences reads off the main thread; StrictMode finds them.'),
  ('MAIN_THREAD_TIME_SPENT_IN_OPEN_DEX_FILES_FROM_OAT', 'Opening dex files', '%', 20, 0, 'Shrink the app with R8, and load dynamic features after the first frame.'),
  ('TIME_SPENT_IN_BIND_APPLICATION', 'bindApplication', 'ms', 1250, 0, 'Initialise libraries lazily: trim Application.onCreate(), content providers and App Startup initializers.'),
  ('TIME_SPENT_IN_VIEW_INFLATION', 'View inflation', 'ms', 450, 0, 'Flatten the first layout, and put hidden parts in a ViewStub.'),
  ('TIME_SPENT_IN_RESOURCES_MANAGER_GET_RESOURCES', 'Loading resources', 'ms', 130, 0, 'Shrink resources, and create fewer contexts with a configuration of their own.'),
  ('TIME_SPENT_VERIFYING_CLASSES', 'Verifying classes', '%', 15, 0, 'Let the app be verified at install, and keep calls to newer APIs in classes of their own.'),
  ('JIT_ACTIVITY', 'The JIT compiler ran', 'ms', 100, 0, 'Ship a baseline profile that covers startup.'),
  ('JIT_COMPILED_METHODS', 'Methods compiled by the JIT', 'count', 65, 0, 'Add those methods to the baseline profile.'),
  ('MAIN_THREAD_LOCK_CONTENTION', 'Lock contention on the main thread', '%', 20, 0, 'Keep background threads from loading classes or holding locks that the main thread needs.'),
  ('MAIN_THREAD_MONITOR_CONTENTION', 'Monitor contention on the main thread', '%', 15, 0, 'Hold synchronized blocks for less time, or keep the main thread out of them before the first frame.'),
  ('MAIN_THREAD_BINDER_TRANSCATIONS_BLOCKED', 'A binder call blocked the main thread', 'ms', 20, 0, 'Cache what system services return, and make calls that the first frame does not need on another thread.'),
  ('BROADCAST_DISPATCHED_COUNT', 'Broadcasts dispatched', 'count', 15, 1, 'Send no broadcasts while starting. If others send them, measure once the device has settled.'),
  ('BROADCAST_RECEIVED_COUNT', 'Broadcasts received', 'count', 50, 1, 'Register receivers after the first frame. If other apps receive them, measure once the device has settled.')
)
SELECT * FROM rules;

CREATE PERFETTO TABLE _th_timed_launches AS
SELECT launch_id, package, ts, dur, ts + dur AS end_ts, main_utid, (SELECT upid FROM thread WHERE utid = main_utid) AS upid, overlaps_launch_id
FROM th_launches WHERE dur > 0;

-- The slices of each launch's process that a rule looks at, clipped to the launch.
CREATE PERFETTO TABLE _th_checked_slices AS
SELECT launch_id, slice.name, min(slice.ts + slice.dur, launch.end_ts) - max(slice.ts, launch.ts) AS dur,
  CASE
    WHEN slice.name GLOB '*mark sweep GC' OR slice.name GLOB '*concurrent copying GC' OR slice.name GLOB '*mark compact GC' OR slice.name GLOB '*semispace GC' THEN 'GC_ACTIVITY'
    WHEN th_compilation_kind!(slice.name) = 'jit' AND thread.name GLOB 'Jit thread pool*' THEN 'JIT_COMPILED_METHODS'
    WHEN slice.name = 'bindApplication' THEN 'TIME_SPENT_IN_BIND_APPLICATION'
    WHEN slice.name = 'inflate' THEN 'TIME_SPENT_IN_VIEW_INFLATION'
    WHEN slice.name = 'ResourcesManager#getResources' THEN 'TIME_SPENT_IN_RESOURCES_MANAGER_GET_RESOURCES'
    WHEN th_compilation_kind!(slice.name) = 'verify_class' THEN 'TIME_SPENT_VERIFYING_CLASSES'
    WHEN utid != main_utid THEN NULL
    WHEN slice.name GLOB 'OpenDexFilesFromOat*' THEN 'MAIN_THREAD_TIME_SPENT_IN_OPEN_DEX_FILES_FROM_OAT'
    WHEN slice.name GLOB 'Lock contention on*' THEN 'MAIN_THREAD_LOCK_CONTENTION'
    WHEN slice.name = 'binder transaction' THEN 'MAIN_THREAD_BINDER_TRANSCATIONS_BLOCKED'
  END AS reason_id,
  slice.id AS slice_id, slice.parent_id
FROM _th_timed_launches AS launch
CROSS JOIN thread USING (upid)
CROSS JOIN thread_track USING (utid)
CROSS JOIN slice ON slice.track_id = thread_track.id
WHERE slice.ts < launch.end_ts AND slice.dur >= 0 AND slice.ts + slice.dur >= launch.ts AND reason_id IS NOT NULL
ORDER BY slice_id;

-- A state that the trace ends in lasts to the launch's end.
CREATE PERFETTO TABLE _th_checked_states AS
SELECT launch_id, sum(min(iif(s.dur < 0, launch.end_ts, s.ts + s.dur), launch.end_ts) - max(s.ts, launch.ts)) AS dur,
  CASE
    WHEN utid != main_utid THEN iif(state = 'Running', 'JIT_ACTIVITY', NULL)
    WHEN state IN ('R', 'R+') THEN 'MAIN_THREAD_TIME_SPENT_IN_RUNNABLE'
    WHEN state = 'S' THEN 'MAIN_THREAD_TIME_SPENT_IN_INTERRUPTIBLE_SLEEP'
    WHEN state GLOB 'D*' AND io_wait THEN 'MAIN_THREAD_TIME_SPENT_IN_BLOCKING_IO'
  END AS reason_id
FROM _th_timed_launches AS launch
CROSS JOIN thread USING (upid)
CROSS JOIN thread_state AS s USING (utid)
WHERE (utid = main_utid OR thread.name = 'Jit thread pool') AND s.ts < launch.end_ts AND (s.dur < 0 OR s.ts + s.dur > launch.ts)
GROUP BY launch_id, reason_id;

CREATE PERFETTO TABLE _th_launch_neighbours AS
SELECT launch_id, th_processes.name, sum(run.dur) AS dur
FROM (
  SELECT launch_id, upid AS app_upid, utid, sum(min(sched.ts + sched.dur, end_ts) - max(sched.ts, launch.ts)) AS dur
  FROM _th_timed_launches AS launch CROSS JOIN sched ON sched.ts < end_ts AND sched.ts + sched.dur > launch.ts AND sched.dur > 0
  GROUP BY launch_id, utid
) AS run
CROSS JOIN thread USING (utid) CROSS JOIN th_processes USING (upid)
WHERE tid != 0 AND upid IS NOT app_upid
GROUP BY launch_id, upid;

-- What each check for a known reason measured in each launch. A check that found nothing has no row.
CREATE PERFETTO TABLE th_launch_checks(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  reason_id STRING,                        -- Perfetto's id for the reason.
  reason STRING,                           -- The reason in words.
  unit STRING,                             -- ms, % of the launch, count or flag.
  threshold LONG,                          -- The limit, in that unit.
  always_matters BOOL,                     -- Whether it is worth acting on even when the launch was quick.
  advice STRING,                           -- What to do about it.
  detail STRING,                           -- The slice, process or package that it is about.
  value DOUBLE,                            -- What was measured, in that unit.
  time_ms DOUBLE,                          -- The time behind a value in ms or %.
  slice_id JOINID(slice.id),               -- The slice that shows it, or the longest of them.
  is_reason BOOL                           -- Whether the value is over the limit.
) AS
-- `amount` is nanoseconds for a rule in ms or %, and otherwise a count.
WITH
  system_slices AS MATERIALIZED (
    SELECT 'BROADCAST_DISPATCHED_COUNT' AS reason_id, ts FROM slice WHERE name GLOB 'Broadcast dispatched*'
    UNION ALL SELECT 'BROADCAST_RECEIVED_COUNT', ts FROM slice WHERE name GLOB 'broadcastReceiveReg*'
    UNION ALL SELECT 'UNLOCK_RUNNING', ts FROM slice WHERE name = 'KeyguardUpdateMonitor#onAuthenticationSucceeded'
  ),
  -- An included layout is inflated inside its parent's slice, and must not count twice.
  by_slice AS (
    SELECT launch_id, reason_id, name, slice_id, count() AS slices, max(dur) AS longest, sum(dur) AS dur FROM _th_checked_slices AS own
    WHERE NOT EXISTS (SELECT 1 FROM _th_checked_slices WHERE slice_id = own.parent_id AND launch_id = own.launch_id AND reason_id = own.reason_id)
    GROUP BY launch_id, reason_id
  ),
  amounts AS (
    SELECT launch_id, reason_id, name AS detail,
      CASE WHEN unit IN ('count', 'flag') THEN slices WHEN reason_id GLOB '*BINDER*' THEN longest ELSE dur END AS amount, slice_id
    FROM by_slice JOIN _th_launch_rules USING (reason_id)
    UNION ALL
    SELECT launch_id, 'MAIN_THREAD_MONITOR_CONTENTION', NULL, sum(dur), NULL FROM _th_checked_slices WHERE name GLOB 'Lock contention on a monitor*' GROUP BY launch_id
    UNION ALL
    SELECT launch_id, reason_id, NULL, dur, NULL FROM _th_checked_states
    UNION ALL
    SELECT launch_id, 'POTENTIAL_CPU_CONTENTION_WITH_ANOTHER_PROCESS', name, state.dur, NULL
    FROM (SELECT launch_id, name, max(dur) FROM _th_launch_neighbours GROUP BY launch_id) JOIN _th_checked_states AS state USING (launch_id)
    WHERE reason_id = 'MAIN_THREAD_TIME_SPENT_IN_RUNNABLE'
    UNION ALL
    SELECT launch_id, iif(name GLOB '*installd', 'INSTALLD_RUNNING', 'DEX2OAT_RUNNING'), NULL, sum(dur), NULL
    FROM _th_launch_neighbours WHERE name GLOB '*installd' OR name GLOB '*dex2oat*' GROUP BY 1, 2
    UNION ALL
    SELECT launch_id, reason_id, NULL, count(), NULL FROM _th_timed_launches AS launch JOIN system_slices ON system_slices.ts BETWEEN launch.ts AND end_ts GROUP BY 1, 2
    UNION ALL
    SELECT launch_id, 'NO_BASELINE_OR_CLOUD_PROFILES', basis, 1, slice_id FROM _th_timed_launches JOIN th_app_compilation USING (upid) WHERE compiled = 'none' AND NOT is_debuggable
    UNION ALL
    SELECT launch_id, 'RUN_FROM_APK', slice.name, 1, slice.id FROM _th_timed_launches JOIN th_app_compilation AS code USING (upid) JOIN slice ON slice.id = code.slice_id
    WHERE compiler_filter GLOB 'run-from-apk*'
    UNION ALL
    SELECT launch_id, 'APP_IN_DEBUGGABLE_MODE', NULL, 1, NULL FROM _th_timed_launches WHERE package IN (SELECT package_name FROM package_list WHERE debuggable)
    UNION ALL
    SELECT launch_id, 'STARTUP_RUNNING_CONCURRENT', (SELECT package FROM th_launches WHERE launch_id = own.overlaps_launch_id), 1, NULL
    FROM _th_timed_launches AS own WHERE overlaps_launch_id IS NOT NULL
  )
SELECT *, value > threshold AS is_reason
FROM (
  SELECT launch_id, reason_id, reason, unit, threshold, always_matters, advice, nullif(detail, reason) AS detail,
    CASE unit WHEN 'ms' THEN amount / 1e6 WHEN '%' THEN 100.0 * amount / launch.dur WHEN 'flag' THEN 1 ELSE amount END * 1.0 AS value,
    iif(unit IN ('ms', '%'), amount / 1e6, NULL) AS time_ms, slice_id
  FROM amounts JOIN _th_launch_rules USING (reason_id) JOIN _th_timed_launches AS launch USING (launch_id)
)
ORDER BY launch_id;

-- The checks that a launch's trace has no data for. They are neither passed nor failed.
CREATE PERFETTO TABLE th_launch_unchecked(
  launch_id JOINID(th_launches.launch_id), -- The launch.
  reason_id STRING,                        -- Perfetto's id for the reason.
  reason STRING,                           -- The reason in words.
  needs STRING                             -- What to record for it.
) AS
WITH
  sources(source, needs, reason_ids) AS (VALUES
    ('packages', 'the data source android.packages_list', 'APP_IN_DEBUGGABLE_MODE'),
    ('verdict', 'a cold start on Android 12 or later, with the atrace category dalvik', 'NO_BASELINE_OR_CLOUD_PROFILES RUN_FROM_APK'),
    ('system_ui', 'com.android.systemui in atrace_apps', 'UNLOCK_RUNNING'),
    ('neighbours', 'the ftrace event sched/sched_switch', 'DEX2OAT_RUNNING INSTALLD_RUNNING'),
    ('states', 'the ftrace event sched/sched_switch',
      'MAIN_THREAD_TIME_SPENT_IN_RUNNABLE POTENTIAL_CPU_CONTENTION_WITH_ANOTHER_PROCESS MAIN_THREAD_TIME_SPENT_IN_INTERRUPTIBLE_SLEEP JIT_ACTIVITY'),
    ('io', 'the ftrace event sched/sched_blocked_reason', 'MAIN_THREAD_TIME_SPENT_IN_BLOCKING_IO'),
    ('runtime', 'the atrace category dalvik',
      'GC_ACTIVITY MAIN_THREAD_TIME_SPENT_IN_OPEN_DEX_FILES_FROM_OAT TIME_SPENT_VERIFYING_CLASSES JIT_COMPILED_METHODS MAIN_THREAD_LOCK_CONTENTION MAIN_THREAD_MONITOR_CONTENTION'),
    ('lifecycle', 'the app in atrace_apps', 'TIME_SPENT_IN_BIND_APPLICATION'),
    ('views', 'the atrace category view', 'TIME_SPENT_IN_VIEW_INFLATION'),
    ('resources', 'the atrace category res', 'TIME_SPENT_IN_RESOURCES_MANAGER_GET_RESOURCES'),
    ('binder', 'the atrace category binder_driver', 'MAIN_THREAD_BINDER_TRANSCATIONS_BLOCKED')
  ),
  lacking AS MATERIALIZED (
    SELECT launch_id, needs, reason_ids FROM _th_timed_launches AS launch CROSS JOIN sources
    WHERE NOT CASE source
      WHEN 'packages' THEN EXISTS (SELECT 1 FROM package_list WHERE package_name = launch.package)
      WHEN 'verdict' THEN EXISTS (SELECT 1 FROM th_app_compilation WHERE upid = launch.upid AND compiled IS NOT NULL)
      WHEN 'system_ui' THEN EXISTS (
        SELECT 1 FROM th_processes CROSS JOIN thread USING (upid) CROSS JOIN thread_track USING (utid) WHERE th_processes.name = 'com.android.systemui')
      WHEN 'neighbours' THEN EXISTS (SELECT 1 FROM sched WHERE ts BETWEEN launch.ts AND end_ts)
      WHEN 'states' THEN EXISTS (SELECT 1 FROM thread_state WHERE utid = main_utid)
      WHEN 'io' THEN EXISTS (SELECT 1 FROM thread_state WHERE io_wait IS NOT NULL) AND EXISTS (SELECT 1 FROM thread_state WHERE utid = main_utid)
      WHEN 'runtime' THEN EXISTS (SELECT 1 FROM th_atrace_writers WHERE upid = launch.upid) AND th_records_category('dalvik')
      WHEN 'lifecycle' THEN EXISTS (SELECT 1 FROM _th_launch_milestones WHERE launch_id = launch.launch_id AND kind NOT IN ('ui_frame', 'draw'))
      WHEN 'views' THEN EXISTS (SELECT 1 FROM _th_launch_milestones WHERE launch_id = launch.launch_id AND kind = 'ui_frame')
      WHEN 'resources' THEN EXISTS (SELECT 1 FROM slice WHERE name GLOB 'ResourcesManager#*')
      WHEN 'binder' THEN EXISTS (SELECT 1 FROM slice WHERE name = 'binder transaction')
    END
  )
SELECT launch_id, reason_id, reason, needs
FROM lacking JOIN _th_launch_rules AS rule ON instr(' ' || reason_ids || ' ', ' ' || reason_id || ' ')
WHERE NOT EXISTS (SELECT 1 FROM th_launch_checks WHERE launch_id = lacking.launch_id AND reason_id = rule.reason_id)
ORDER BY launch_id;

name: trace_signs
version: '1'
type: atomic
category: tools
meta:
  display_name: Signs in a trace
  description: Quick signs that a trace holds a hang, a kill, a Flutter app or storage requests, by which an overview chooses Skills. A sign is no finding.
summary:
  - { when: root.data.length > 0, text: 'Signs: ${root.data.map(row => row.sign)}.' }
  - The trace shows no sign of a hang, a kill, a Flutter app or storage requests.
# Every overview pays for this query, so it includes no module. A false sign costs only a Skill's run.
sql: |
  SELECT 'hang' AS sign
  WHERE EXISTS (SELECT 1 FROM counter_track WHERE name GLOB 'ErrorId:*')
    OR EXISTS (SELECT 1 FROM android_logs WHERE tag = 'ActivityManager' AND msg GLOB 'ANR in *')
    OR EXISTS (
      SELECT 1 FROM slice CROSS JOIN thread_track ON thread_track.id = track_id CROSS JOIN thread USING (utid)
      WHERE iif(dur = -1, trace_end() - ts, dur) >= 2000000000 AND depth = 0 AND thread_track.type = 'thread_execution' AND is_main_thread
    )
  UNION ALL SELECT 'kill'
  WHERE EXISTS (SELECT 1 FROM slice WHERE name GLOB 'lmk,*' OR name IN ('mem.lmk', 'mem.oom_kill'))
    OR EXISTS (SELECT 1 FROM track WHERE name IN ('kill_one_process', 'mem.lmk', 'mem.oom_kill') OR type IN ('android_lmk', 'oom_kill'))
  UNION ALL SELECT 'flutter'
  WHERE EXISTS (SELECT 1 FROM thread WHERE name GLOB '*.raster' OR name GLOB '[0-9]*.gpu' OR name GLOB '[0-9]*.ui' OR name GLOB 'io.flutter*')
    OR EXISTS (SELECT 1 FROM slice WHERE name IN ('Animator::BeginFrame', 'GPURasterizer::Draw'))
  UNION ALL SELECT 'storage'
  WHERE EXISTS (SELECT 1 FROM track WHERE type = 'block_io' OR type GLOB 'ufs*')

name: launch_profile
version: '1'
type: composite
meta:
  display_name: Launch profile
  description: The critical path of an app's first launch by call stack, thread and state. Gates compare these to find causes.
  tags: [startup, critical path]
prerequisites:
  modules: [tracehound.launch_stacks]
inputs:
  - { name: package, type: string, description: 'The app. Without it, as in startup_analysis.' }
steps:
  - id: stacks
    type: atomic
    name: Time by call stack
    description: Each time column sums to that measure of the launch.
    display: true
    on_empty: The trace holds no finished launch of the app. Record the atrace categories am, wm, view and gfx.
    sql_fragments: [fragments/chosen_launches.sql]
    sql: |
      SELECT stack, thread, state, blocked_on,
        total(in_ttid * dur) / 1e6 AS ttid_ms, total(in_ttfd * dur) / 1e6 AS ttfd_ms, total(in_launch * dur) / 1e6 AS dur_ms
      FROM th_launch_stacks
      WHERE launch_id = (SELECT min(launch_id) FROM chosen_launches)
      GROUP BY stack, thread, state, blocked_on
      ORDER BY total(dur) DESC, stack LIMIT 5000

# Inputs that any Skill can take, by an entry such as `{ use: events, of: ANRs }` under its `inputs`.
# The entry's other keys fill the placeholders, and its `description` replaces the one here.

package: &package { name: package, type: string, description: Only this app's processes. }
target_app: { <<: *package, description: "The app. Without it: Macrobenchmark's target, or ${or|else every process}." }
main_app: { <<: *package, description: "The app. Without it: a benchmark's target, or else the app that is in front and draws." }
thread:
  - { <<: *package, description: "The app whose main thread is meant. Without it: a benchmark's target, or else the app that is in front and draws." }
  - &tid { name: tid, type: integer, description: "Another thread, by the kernel's id." }
  - &utid { name: utid, type: integer, description: "Another thread, by the engine's id." }
thread_ids: [*tid, *utid]

start_ts: &start { name: start_ts, type: timestamp, description: Only from this time on. }
end_ts: &end { name: end_ts, type: timestamp, description: Only up to this time. }
range: [*start, *end]
window:
  - { <<: *start, description: Where the window begins. }
  - { <<: *end, description: Where the window ends. }
events:
  - { <<: *start, description: 'Only ${of|events} at or after this time.' }
  - { <<: *end, description: 'Only ${of|events} at or before this time.' }
choice:
  - { <<: *start, description: 'Choose among ${of|events} at or after this time.' }
  - { <<: *end, description: 'Choose among ${of|events} at or before this time.' }

launches:
  - { name: startup_id, type: integer, description: Only this launch. }
  - { name: startup_type, type: string, enum: [cold, warm, hot], description: Only launches of this type. }
  - { <<: *start, description: Only launches that begin at or after this time. }
  - { <<: *end, description: Only launches that begin at or before this time. }
sample_source: { name: sample_source, type: string, enum: [perf_sample, cpu_profile_stack_sample, instruments_sample], description: Without it the table with most stacks. }

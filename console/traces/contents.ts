import type { Trace } from '../../schemas/generated/traces.js';

/** What people look for in a trace, by its name in the trace's quality, the most telling first. */
export const CONTENTS = {
  java_heap: 'Java heap',
  native_heap: 'native heap',
  method_calls: 'method calls',
  cpu_samples: 'CPU samples',
  aggregated_profile: 'profile',
  frame_timeline: 'frame timeline',
  scheduling: 'scheduling',
  binder: 'binder',
  slices: 'slices',
  counters: 'counters',
  logcat: 'logcat',
};

export function contentsOf({ quality }: Trace, most = Infinity): string {
  const held = Object.entries(CONTENTS).flatMap(([name, words]) =>
    quality.contents.includes(name) ? words : [],
  );
  return (
    held.slice(0, most).join(', ') + (held.length > most ? ` +${held.length - most}` : '') || quality.format
  );
}

import type { Direction } from '../../schemas/generated/common.js';

export interface StandardMetric {
  label: string;
  unit?: string;
  group: string;
  direction: Direction;
}

const metric = (
  label: string,
  unit: string | undefined,
  group: string,
  direction: Direction = 'lower_is_better',
): StandardMetric => ({ label, unit, group, direction });

/** The keys that every client of the API knows, whichever Skill measures them. */
export const STANDARD_METRICS = new Map<string, StandardMetric>([
  ['startup.total_ms', metric('Launch duration', 'ms', 'startup')],
  ['startup.first_frame_ms', metric('Time to initial display', 'ms', 'startup')],
  ['startup.bind_application_ms', metric('bindApplication', 'ms', 'startup')],
  ['startup.activity_start_ms', metric('activityStart', 'ms', 'startup')],
  ['startup.main_thread_blocked_ms', metric('Main thread blocked', 'ms', 'startup')],
  ['scrolling.avg_fps', metric('Frame rate while drawing', 'fps', 'fps', 'higher_is_better')],
  ['scrolling.frame_count', metric('Frames', 'count', 'fps', 'neutral')],
  ['scrolling.p50_frame_ms', metric('Frame time P50', 'ms', 'fps')],
  ['scrolling.p95_frame_ms', metric('Frame time P95', 'ms', 'fps')],
  ['scrolling.p99_frame_ms', metric('Frame time P99', 'ms', 'fps')],
  ['scrolling.jank_count', metric('Janky frames', 'count', 'jank')],
  ['scrolling.jank_rate_pct', metric('Jank rate', '%', 'jank')],
  ['cpu.main_thread_running_ms', metric('Main thread running', 'ms', 'cpu')],
  ['cpu.main_thread_runnable_ms', metric('Main thread waiting for a CPU', 'ms', 'cpu')],
  ['cpu.big_core_pct', metric('Running on big cores', '%', 'cpu', 'neutral')],
  ['cpu.avg_freq_mhz', metric('CPU frequency while running', 'mhz', 'cpu', 'neutral')],
  ['trace.duration_ms', metric('Trace duration', 'ms', 'environment', 'neutral')],
  ['trace.device_model', metric('Device', undefined, 'environment', 'neutral')],
  ['trace.android_version', metric('Android version', undefined, 'environment', 'neutral')],
  ['trace.capture_config_summary', metric('Capture configuration', undefined, 'environment', 'neutral')],
]);

export const groupOf = (key: string): string =>
  STANDARD_METRICS.get(key)?.group ?? (key.startsWith('scrolling.') ? 'fps' : key.replace(/\..*/s, ''));

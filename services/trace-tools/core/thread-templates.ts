import type { SkillRun } from '../../../schemas/generated/skills.js';
import type {
  CoreShare,
  CoreUsage,
  FourQuadrant,
  QuadrantShare,
  TemplateThread,
} from '../../../schemas/generated/trace-tools/templates.js';
import { sum } from '../../analysis/statistics.js';
import { rowsIn, share } from './runs.js';

const QUADRANTS = [
  { category: 'binder', label: 'Binder calls', color: '#4e79a7' },
  { category: 'lock', label: 'Lock contention', color: '#e15759' },
  { category: 'io', label: 'Disk IO', color: '#f28e2b' },
  { category: 'computation', label: 'Computation', color: '#59a14f' },
] as const;
const CORE_COLOURS = { little: '#4e79a7', big: '#e15759', unknown: '#9c9c9c' };

interface Focus {
  utid: number;
  tid: number;
  thread: string;
  process: string | null;
}

interface Part {
  category: QuadrantShare['category'];
  category_ms: number;
  category_count: number;
  slice: string;
  dur_ms: number;
  ts: string;
}

const threadOf = ({ utid, tid, thread, process }: Focus): TemplateThread => ({
  utid,
  tid,
  threadName: thread,
  processName: process ?? undefined,
});

/** From `thread_time_split`. */
export function fourQuadrant(run: SkillRun): FourQuadrant | null {
  const [focus] = rowsIn<Focus & { window_ms: number; has_states: number }>(run, 'focus');
  const parts = rowsIn<Part>(run, 'parts');
  if (!focus || parts.length === 0) return null;
  const quadrants = QUADRANTS.map((quadrant) => {
    const slices = parts.filter(({ category }) => category === quadrant.category);
    const none = quadrant.category === 'io' && !focus.has_states ? null : 0;
    return {
      ...quadrant,
      slices,
      ms: slices[0]?.category_ms ?? none,
      count: slices[0]?.category_count ?? none,
    };
  });
  const totalMs = sum(quadrants.map(({ ms }) => ms ?? 0));
  return {
    thread: threadOf(focus),
    summary: {
      totalMs,
      otherMs: Math.max(0, focus.window_ms - totalMs),
      breakdown: quadrants.map(({ category, ms, count }) => ({
        category,
        durationMs: ms,
        percentage: ms && share(ms, totalMs),
        count,
      })),
    },
    details: Object.fromEntries(
      quadrants.map(({ category, ms, count, slices }) => [
        category,
        {
          totalMs: ms,
          count,
          avgMs: ms && count ? ms / count : null,
          topSlices: slices.map(({ slice, dur_ms, ts }) => ({
            name: slice,
            durationMs: dur_ms,
            timestamp: ts,
          })),
        },
      ]),
    ),
    visualization: {
      type: 'pie_chart',
      data: quadrants.flatMap(({ label, ms, color }) =>
        ms ? { label, value: ms, percentage: share(ms, totalMs), color } : [],
      ),
    },
    warnings: focus.has_states
      ? []
      : [
          'Without thread states, IO and other waits inside slices count as computation. Record the ftrace events sched/sched_switch and sched/sched_blocked_reason.',
        ],
  };
}

/** From `thread_core_usage`. */
export function coreUsage(run: SkillRun): CoreUsage | null {
  const [focus] = rowsIn<Focus>(run, 'focus');
  const cores = rowsIn<{ cpu: number; core_type: CoreShare['coreType']; slices: number; total_ms: number }>(
    run,
    'cores',
  );
  const frequencies = rowsIn<{ freq_mhz: number; total_ms: number }>(run, 'frequencies');
  if (!focus || cores.length === 0) return null;
  const msOf = (rows: { total_ms: number }[]): number => sum(rows.map(({ total_ms }) => total_ms));
  const [totalMs, clockedMs] = [msOf(cores), msOf(frequencies)];
  const areTypesKnown = cores.some(({ core_type }) => core_type !== 'unknown');
  const msOn = (type: string) =>
    areTypesKnown ? msOf(cores.filter(({ core_type }) => core_type === type)) : null;
  const [littleCoreMs, bigCoreMs] = [msOn('little'), msOn('big')];
  const breakdown = cores.map(({ cpu, core_type, slices, total_ms }) => ({
    cpu,
    coreType: core_type,
    sliceCount: slices,
    totalMs: total_ms,
    avgMs: total_ms / slices,
    percentage: share(total_ms, totalMs),
  }));
  return {
    thread: threadOf(focus),
    summary: {
      totalMs,
      littleCoreMs,
      bigCoreMs,
      littleCorePercentage: littleCoreMs && share(littleCoreMs, totalMs),
      bigCorePercentage: bigCoreMs && share(bigCoreMs, totalMs),
    },
    breakdown,
    visualization: {
      type: 'bar_chart',
      data: breakdown.map(({ cpu, coreType, totalMs: value, percentage }) => ({
        label: `CPU ${cpu}`,
        value,
        percentage,
        color: CORE_COLOURS[coreType],
      })),
    },
    ...(clockedMs > 0 && {
      frequencyDistribution: {
        avgFrequencyMhz: sum(frequencies.map(({ freq_mhz, total_ms }) => freq_mhz * total_ms)) / clockedMs,
        timeByFrequency: frequencies.map(({ freq_mhz, total_ms }) => ({
          frequencyMhz: freq_mhz,
          durationMs: total_ms,
          percentage: share(total_ms, clockedMs),
        })),
      },
    }),
    warnings: areTypesKnown
      ? []
      : [
          'The trace does not tell little cores from big ones. If the device has both, record the ftrace event power/cpu_frequency.',
        ],
  };
}

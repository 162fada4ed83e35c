// What each metric means to a gate. The names are those that AndroidX's Metric.kt and MetricCapture.kt write.
import type { Direction } from '../../../../schemas/generated/common.js';
import { STANDARD_METRICS } from '../../../analysis/standard-metrics.js';
import { FRAME_SAMPLES, FULL_DISPLAY, keyOf, reportedNameOf } from './keys.js';

export interface MetricInfo {
  label: string;
  unit: string;
  /** A neutral metric describes the run, as a battery's level does. Only a rule can gate it. */
  direction: Direction;
  /** Users feel it directly and it is steady, so it gets most of a gate's sensitivity. */
  isLeading: boolean;
  /** Changes under this, in its unit, occur between two sessions of one build. */
  floor: number;
  /** Its zero is arbitrary, so a percentage of it means nothing. */
  isAbsolute: boolean;
  /** Zero means that the thing measured has gone, not that it became free. */
  vanishesAtZero: boolean;
  /** The metrics that count the frames that it is taken from. */
  frameCounts: string[];
}

/** What a Skill says of one of its metrics. */
export type Declaration = Pick<MetricInfo, 'label' | 'unit'> & { direction?: Direction };

const LEADS = { isLeading: true };
const DESCRIBES = { direction: 'neutral' } as const;
const VANISHES = { vanishesAtZero: true };
const TIME = { unit: 'ms', floor: 1 };
const COUNT = { unit: 'count', floor: 0.1 };
const OVERRUN = { unit: 'ms', floor: 2, isAbsolute: true };
/** `$1` stands for the suffix that tells the app's processes apart. */
const OF_FRAMES = { frameCounts: ['frameCount$1'] };
const OF_GFX = { frameCounts: ['gfxFrameTotalCount', 'totalFrameCount'] };
const OF_TRACED_FRAMES = { frameCounts: [FRAME_SAMPLES, 'scrolling.frame_count'] };
const OF_BUFFERS = { frameCounts: ['pacing.frame_count'] };

/** The first row that matches holds. */
const TABLE: [RegExp, ...Partial<MetricInfo>[]][] = [
  // Launches and frames, under the keys of our own Skills.
  [/^(startup\.(first_frame|fully_drawn|total)_ms|fullyDrawnMs)$/, TIME, LEADS, VANISHES],
  [/^scrolling\.frame_(sample_)?count$/, COUNT, DESCRIBES],
  [/^scrolling\.(frame_cpu_p[59]0|p50_frame)_ms$/, TIME, LEADS, VANISHES, OF_TRACED_FRAMES],
  [/^scrolling\.frame_overrun_/, OVERRUN, OF_TRACED_FRAMES],
  [/^scrolling\..*_ms$/, TIME, VANISHES, OF_TRACED_FRAMES],
  [/^scrolling\.jank_count$/, COUNT, OF_TRACED_FRAMES],
  [/^scrolling\.jank_rate_pct$/, { floor: 0.5 }, OF_TRACED_FRAMES],
  [/^scrolling\./, OF_TRACED_FRAMES],
  [/^pacing\.frame_count$/, COUNT, DESCRIBES],
  [/^pacing\.target_fps$/, { unit: 'fps' }, DESCRIBES],
  [/^pacing\.avg_fps$/, { unit: 'fps', direction: 'higher_is_better', floor: 1 }, LEADS, OF_BUFFERS],
  [/^pacing\.frame_p[59]0_ms$/, TIME, LEADS, OF_BUFFERS],
  [/^pacing\..*_ms$/, TIME, OF_BUFFERS],
  [/^pacing\.long_frame_count$/, COUNT, OF_BUFFERS],
  [/^pacing\.long_frame_pct$/, { unit: '%', floor: 0.5 }, OF_BUFFERS],
  [/^flutter\.frame_count$/, COUNT, DESCRIBES],
  [/^flutter\..*_ms$/, TIME, { frameCounts: ['flutter.frame_count'] }],
  [/^(startup\.|cpu\.main_thread_).*_ms$/, TIME],
  [/^section\..*\.sum_ms$/s, TIME, VANISHES],
  [/^section\..*\.count$/s, COUNT, VANISHES],

  // FrameTimingMetric with a suffix, and its earlier names.
  [/^frameCount(?!.+(Ms|Count)$)/, COUNT, DESCRIBES],
  [/^frame(?:DurationCpu|CpuTime)Ms(.*)\.P[59]0$/, TIME, LEADS, VANISHES, OF_FRAMES],
  [/^frame(?:DurationCpu|CpuTime)Ms(.*)\.P\d+$/, TIME, VANISHES, OF_FRAMES],
  [/^frame(?:Overrun|NegativeSlack)Ms(.*)\.P\d+$/, OVERRUN, OF_FRAMES],
  // FrameTimingGfxInfoMetric. Its times are whole milliseconds, so a step of one may be rounding.
  [/^(gfxFrameTotalCount|totalFrameCount)$/, COUNT, DESCRIBES],
  [/^(gfxF|f)rameTime[59]0thPercentileMs$/, TIME, { floor: 1.5 }, LEADS, VANISHES, OF_GFX],
  [/^(gfxF|f)rameTime9[59]thPercentileMs$/, TIME, { floor: 1.5 }, VANISHES, OF_GFX],
  [/^gfxFrameJankPercent$/, { unit: '%', floor: 0.5 }, OF_GFX],
  // ArtMetric, MemoryUsageMetric and MemoryCountersMetric.
  [/^art(Jit|VerifyClass|ClassLoad)SumMs$/, TIME],
  [/^art(Jit|VerifyClass|ClassLoad)Count$/, COUNT],
  [/^memory.*(Last|Max)Kb$/, { unit: 'KiB' }],
  [/^((minor|major)PageFaults|pageFaultsBackedBy|memory(Compaction|Reclaim)Events)/, COUNT],
  // PowerMetric. It divides microwatt-seconds by milliseconds, so its "Uw" are milliwatts.
  [/^battery(Start|End)Mah$/, { unit: 'mAh' }, DESCRIBES],
  [/^batteryDiffMah$/, { unit: 'mAh' }],
  [/^power.+Uw$/, { unit: 'mW' }],
  [/^energy.+Uws$/, { unit: 'µWs' }],
  // AudioUnderrunMetric.
  [/^audioTotalMs$/, TIME, DESCRIBES],
  [/^audioUnderrunMs$/, TIME],
  // Microbenchmark. Its counts are averages over a loop, so they have small fractions.
  [/^timeNs$/, { unit: 'ns' }, LEADS],
  [/^allocationCount$/, COUNT, { floor: 0.5 }, LEADS],
  [/^profilerTimeNs$/, { unit: 'ns' }, DESCRIBES],
  [/^methodCount$/, COUNT, DESCRIBES],
  [
    /^(instructions|cpuCycles|l1[DI](References|Misses)|branch(Instructions|Misses))$/i,
    COUNT,
    { floor: 0.5 },
  ],
];

/** TraceSectionMetric's outputs and people's own metrics, of which only the name tells anything. */
const BY_ENDING: typeof TABLE = [
  [/(fps|score|throughput|PerSec(ond)?)(\.P\d+)?$/i, { direction: 'higher_is_better' }],
  [/overrun.*Ms(\.P\d+)?$/i, OVERRUN],
  [/jank.*count$/i, COUNT],
  [/jank.*Ms$/i, TIME],
  // A section that was renamed has a sum and a count of zero.
  [/(_ms|Ms)(\.P\d+)?$/, TIME, VANISHES],
  [/count$/i, COUNT, VANISHES],
  [/Ns(\.P\d+)?$/, { unit: 'ns' }],
  [/Kb$/, { unit: 'KiB' }],
  [/(Percent|Pct)$/, { unit: '%' }],
];

function lookUp(table: typeof TABLE, key: string): Partial<MetricInfo> | undefined {
  const [pattern, ...parts] = table.find(([candidate]) => candidate.test(key)) ?? [];
  if (!pattern) return undefined;
  const row = Object.assign({}, ...parts) as Partial<MetricInfo>;
  const suffix = pattern.exec(key)?.[1] ?? '';
  return {
    ...row,
    frameCounts: row.frameCounts?.map((name) => keyOf(name.replace('$1', () => suffix))) ?? [],
  };
}

function labelOf(key: string): string {
  if (key === FULL_DISPLAY) return 'Time to full display';
  const [, section, part] = /^section\.(.*)\.(sum_ms|count)$/s.exec(key) ?? [];
  if (section !== undefined) return `${part === 'count' ? 'Count of' : 'Time in'} ${section}`;
  return (reportedNameOf(key) ?? key).replace(/\.(P\d+)$/, ' $1');
}

export function describeMetric(key: string, declared?: Declaration): MetricInfo {
  const stated = STANDARD_METRICS.get(key) ?? declared;
  const ofUnit = stated?.unit === 'count' ? COUNT : {};
  const row = lookUp(TABLE, key) ?? (stated ? ofUnit : lookUp(BY_ENDING, key));
  const known = { unit: '', direction: 'lower_is_better' as Direction, ...row };
  return {
    isLeading: false,
    floor: 0,
    isAbsolute: false,
    vanishesAtZero: false,
    frameCounts: [],
    ...known,
    label: stated?.label ?? labelOf(key),
    unit: stated?.unit ?? known.unit,
    direction: stated?.direction ?? known.direction,
  };
}

import type { Direction } from '../../../schemas/generated/common.js';
import { STANDARD_METRICS } from '../standard-metrics.js';

export const FRAME_PERCENTILES = [50, 90, 95, 99];
export const INITIAL_DISPLAY = 'startup.first_frame_ms';
export const FULL_DISPLAY = 'startup.fully_drawn_ms';
export const FRAME_SAMPLES = 'scrolling.frame_sample_count';

const SAMPLED = new Map([
  ['frameDurationCpuMs', 'scrolling.frame_cpu'],
  ['frameOverrunMs', 'scrolling.frame_overrun'],
]);

export const sampledKey = (name: string, percent: number): string =>
  SAMPLED.has(name) ? `${SAMPLED.get(name)}_p${percent}_ms` : `${name}.P${percent}`;

/** Macrobenchmark's names, and ours for them. Any other metric keeps its own name. */
const ALIASES = new Map([
  ['timeToInitialDisplayMs', INITIAL_DISPLAY],
  ['timeToFullDisplayMs', FULL_DISPLAY],
  ['startupMs', 'startup.total_ms'],
  ['frameCount', FRAME_SAMPLES],
  ...[...SAMPLED.keys()].flatMap((name) =>
    FRAME_PERCENTILES.map((percent): [string, string] => [`${name}.P${percent}`, sampledKey(name, percent)]),
  ),
]);

export const keyOf = (name: string): string => ALIASES.get(name) ?? name;

export const FRAME_KEYS: string[] = [...SAMPLED.keys()].flatMap((name) =>
  FRAME_PERCENTILES.map((percent) => sampledKey(name, percent)),
);

export const sectionKeys = (section: string): [time: string, count: string] => [
  `section.${section}.sum_ms`,
  `section.${section}.count`,
];

export interface MetricInfo {
  label: string;
  unit: string;
  direction: Direction;
  /** Its zero is arbitrary, so a percentage of it means nothing. */
  isAbsolute: boolean;
  /** Zero means that the thing measured has gone, not that it became free. */
  vanishesAtZero: boolean;
}

const UNITS: [RegExp, string][] = [
  [/(_ms|Ms)(\.P\d+)?$/, 'ms'],
  [/Ns(\.P\d+)?$/, 'ns'],
  [/Kb$/, 'KiB'],
  [/count$/i, 'count'],
];

/** Macrobenchmark's JSON does not say which way is better. Its own metrics are all costs. */
function guessedDirection(key: string): Direction {
  if (key === FRAME_SAMPLES) return 'neutral';
  return /(fps|score|throughput|PerSec(ond)?)(\.P\d+)?$/i.test(key) ? 'higher_is_better' : 'lower_is_better';
}

export function describeMetric(key: string): MetricInfo {
  const standard = STANDARD_METRICS.get(key);
  const [, section, part] = /^section\.(.*)\.(sum_ms|count)$/s.exec(key) ?? [];
  const alias = [...ALIASES].find(([, ours]) => ours === key)?.[0].replace('.', ' ');
  const ownLabel = section === undefined ? alias : `${part === 'count' ? 'Count of' : 'Time in'} ${section}`;
  const unit = standard?.unit ?? UNITS.find(([pattern]) => pattern.test(key))?.[1] ?? '';
  return {
    label: key === FULL_DISPLAY ? 'Time to full display' : (standard?.label ?? ownLabel ?? key),
    unit,
    direction: standard?.direction ?? guessedDirection(key),
    isAbsolute: /overrun/i.test(key),
    vanishesAtZero: standard
      ? [INITIAL_DISPLAY, 'startup.total_ms'].includes(key)
      : !/overrun|jank/i.test(key) && (unit === 'ms' || unit === 'count'),
  };
}

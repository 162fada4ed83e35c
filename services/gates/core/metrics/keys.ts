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

const NAMES = new Map([...ALIASES].map(([name, key]) => [key, name]));

export const keyOf = (name: string): string => ALIASES.get(name) ?? name;

/** The keys that a rule's metric stands for. One that is sampled for every frame stands for its percentiles. */
export const keysNamed = (name: string): string[] =>
  SAMPLED.has(name) ? FRAME_PERCENTILES.map((percent) => sampledKey(name, percent)) : [keyOf(name)];

export const FRAME_KEYS: string[] = [...SAMPLED.keys()].flatMap((name) =>
  FRAME_PERCENTILES.map((percent) => sampledKey(name, percent)),
);

export const sectionKeys = (section: string): [time: string, count: string] => [
  `section.${section}.sum_ms`,
  `section.${section}.count`,
];

/** Macrobenchmark's name for one of our keys, if it has one. */
export const reportedNameOf = (key: string): string | undefined => NAMES.get(key);

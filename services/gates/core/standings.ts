// Where each benchmark of a branch stands, on each device.
import type { Benchmark, Build } from '../../../schemas/generated/gates/builds.js';
import type { Trend } from '../../../schemas/generated/gates/trends.js';
import { distinct } from '../../platform/collections.js';
import { devicesOf, onDevice, seriesOf } from './builds/matching.js';
import { describeMetric, type MetricInfo } from './metrics/table.js';
import { sampleOf, trendSeriesOf } from './trend.js';
import { defaultRules, keysIn } from './verdict/rules.js';

export const POINTS_OF_A_STANDING = 30;

export type Metric = MetricInfo & { key: string };

export type Standing = Trend['series'][number] & { benchmark: string; metric: Metric };

/** One benchmark on one device, with its runs from the latest back. */
export interface Subject {
  name: string;
  device: string;
  runs: [Build, Benchmark][];
}

/** Those that a gate judges by default, and the rest. */
export function metricsOf(benchmark: Benchmark): { gated: Metric[]; others: Metric[] } {
  const keys = keysIn([benchmark]);
  const gated = new Set(defaultRules([benchmark], keys).map(({ key }) => key));
  const described = (key: string): Metric => ({ ...describeMetric(key), key });
  return { gated: [...gated].map(described), others: keys.filter((key) => !gated.has(key)).map(described) };
}

export const isNamedBy = (search: string | undefined, benchmark: string, device = ''): boolean =>
  [benchmark, device].some((name) => name.toLowerCase().includes(search?.trim().toLowerCase() ?? ''));

/** `builds` are a branch's, from its latest commit back. */
export const subjectsOf = (builds: Build[]): Subject[] =>
  distinct(builds.flatMap(devicesOf))
    .sort()
    .flatMap((device) =>
      seriesOf(builds.map((build) => onDevice(build, device)))
        .map(({ name, runs }) => ({ name, device, runs: [...runs] as Subject['runs'] }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    );

/** One for each leading metric, or for one that is no count if none leads. After a system update, only the new series counts. */
export function standingsOf({ name, device, runs }: Subject): Standing[] {
  const { gated, others } = runs[0] ? metricsOf(runs[0][1]) : { gated: [], others: [] };
  const leading = gated.filter(({ isLeading }) => isLeading);
  const standIns = [...gated.filter(({ unit }) => unit !== 'count'), ...gated, ...others];
  return (leading.length > 0 ? leading : standIns.slice(0, 1)).flatMap((metric) => {
    const samples = runs
      .slice(0, POINTS_OF_A_STANDING)
      .flatMap(([build, run]) => sampleOf(build, run, metric.key) ?? [])
      .reverse();
    const current = trendSeriesOf(device, samples, metric).find(
      ({ points }) => points.at(-1) === samples.at(-1)?.point,
    );
    return current ? { ...current, benchmark: name, metric } : [];
  });
}

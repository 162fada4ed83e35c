// Finds the values that a gate judged in the iterations of its builds, and in what its Skills measured.
import type { Benchmark, Iteration } from '../../../../schemas/generated/gates/builds.js';
import type { GateMetric } from '../../../../schemas/generated/gates/gates.js';
import { mean, median } from '../../../analysis/statistics.js';
import { levelOf, outlierReach, sectionKeys, valuesOf } from '../../../gates/core/index.js';
import { groupBy } from '../../../platform/collections.js';
import { rowOf, textOf } from '../logs/entries.js';
import type { Result } from './contents.js';

/** What a replay has of one side of a benchmark. */
export interface Side {
  builds: Benchmark[];
  resultsOf(this: void, traceId?: string): Result[];
  /** Builds of a branch may have been deleted since, and leave no sign. */
  isBranch: boolean;
}

export interface Traced {
  /** One for each value, with that value alone. */
  iterations?: Iteration[];
  /** Where each value is the level of a build: those builds' own values. */
  builds?: number[][];
  /** Set if the side has all that the values came from, and they are not what it gives. */
  problem?: string;
}

export type Range = [low: number, high: number];

export const isWithin = (value: number, [low, high]: Range): boolean => {
  const rounding = 1e-7 * Math.max(1, Math.abs(low), Math.abs(high));
  return value >= low - rounding && value <= high + rounding;
};
export const isNear = (value: number, other: number): boolean => isWithin(value, [other, other]);

/** Where their mean lies, whichever far outliers were pulled in. With none, it is one point. */
export function levelRange(values: number[]): Range {
  const [centre, reach] = [median(values), outlierReach([values])];
  return [
    mean(values.map((value) => Math.min(value, centre + reach))),
    mean(values.map((value) => Math.max(value, centre - reach))),
  ];
}

function measuredIn({ call, analysed }: Result, key: string): number[] {
  const section = textOf(rowOf(call.params).section);
  const own = section && ['section.sum_ms', 'section.count'][sectionKeys(section).indexOf(key)];
  return (analysed?.metrics ?? []).flatMap((metric) =>
    metric.key === (own ?? key) ? (metric.value ?? []) : [],
  );
}

export function traceValues(
  { key, method, unit }: GateMetric,
  values: number[],
  side: Side,
  areLevels: boolean,
): Traced {
  const { builds, resultsOf, isBranch } = side;
  // A gate may measure a trace again, for another app or with a rule's parameters.
  const optionsOf = (iteration: Iteration): number[] => [
    ...valuesOf([iteration], key),
    ...resultsOf(iteration.traceId).flatMap((result) => measuredIn(result, key)),
  ];
  if (areLevels && method === 'builds') {
    const known = builds.flatMap(({ iterations }) =>
      [0, -1].map((which) => iterations.flatMap((iteration) => optionsOf(iteration).at(which) ?? [])),
    );
    const filled = known.filter(({ length }) => length > 0);
    const nature = { isCount: unit === 'count', isAbsolute: false };
    const found = values.map(
      (level) =>
        filled.find((own) => isNear(level, levelOf(own, nature))) ??
        filled.find((own) => isWithin(level, levelRange(own))),
    );
    return found.every((own) => own !== undefined) ? { builds: found } : {};
  }

  // Which of several builds gave an iteration its partner is not recorded.
  if (method === 'paired' && builds.length > 1) return {};

  const all = builds.flatMap((build) =>
    [...groupBy(build.iterations, ({ session }) => String(session)).values()].flat(),
  );
  const iterations: Iteration[] = [];
  const passedOver: Iteration[] = [];
  for (const iteration of all) {
    const value = values[iterations.length] ?? NaN;
    if (optionsOf(iteration).includes(value)) iterations.push({ ...iteration, metrics: { [key]: value } });
    else passedOver.push(iteration);
  }
  const isReported = builds.every(({ reportedMetrics }) => reportedMetrics.includes(key));
  const isWhole =
    !isBranch &&
    all.some((iteration) => optionsOf(iteration).length > 0) &&
    (isReported || all.every(({ traceId }) => resultsOf(traceId).every(({ analysed }) => analysed)));
  if (iterations.length < values.length)
    return isWhole ? { problem: `${values[iterations.length]} is not what its iteration measured` } : {};
  const [dropped] = valuesOf(passedOver, key);
  return isWhole && isReported && dropped !== undefined
    ? { problem: `they leave out ${dropped}` }
    : { iterations };
}

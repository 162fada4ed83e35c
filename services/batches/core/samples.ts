import type { BatchEntry, Spread } from '../../../schemas/generated/batches.js';
import { distinct, groupBy } from '../../platform/collections.js';

/** How many of a Skill's first metrics a batch leads with. */
export const KEY_METRICS = 3;

export interface Sample {
  ordinal: number;
  value: number;
}

export type Measured = Spread & Required<Pick<Spread, 'min' | 'p50' | 'p90' | 'max'>>;

export const hasValues = (entry: BatchEntry): boolean => entry.metrics.some(({ value }) => value !== null);

export const samplesOf = (entries: BatchEntry[], key: string): Sample[] =>
  entries.flatMap(({ ordinal, metrics }) => {
    const value = metrics.find((metric) => metric.key === key)?.value;
    return value == null ? [] : [{ ordinal, value }];
  });

/** The metrics in the order in which the Skill declares them, which is the order of importance. */
export const metricKeysOf = (entries: BatchEntry[]): string[] =>
  distinct(entries.flatMap(({ metrics }) => metrics.map(({ key }) => key)));

/** The metrics that have values, most important first. */
export function measuredSpreads(entries: BatchEntry[], spreads: Spread[]): Measured[] {
  return metricKeysOf(entries).flatMap((key) =>
    spreads.filter((spread): spread is Measured => spread.key === key && spread.count > 0),
  );
}

/** Traces that measure the same thing, the most common kind first. Those that measured nothing count as missing from it. */
export function kindsOf(entries: BatchEntry[]): BatchEntry[][] {
  const bySubject = groupBy(entries.filter(hasValues), ({ subject }) => JSON.stringify(subject));
  const [largest = [], ...others] = [...bySubject.values()].sort((a, b) => b.length - a.length);
  return [[...largest, ...entries.filter((entry) => !hasValues(entry))], ...others];
}

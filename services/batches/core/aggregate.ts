import type { Aggregate, BatchEntry, BatchGroup, Spread } from '../../../schemas/generated/batches.js';
import { counted, formatSubject } from '../../analysis/format.js';
import { isSkippedModelStep } from '../../analysis/skills/skipped-steps.js';
import {
  mean,
  median,
  MIN_SAMPLES_FOR_OUTLIERS,
  outlierTest,
  percentile,
} from '../../analysis/statistics.js';
import { benchmarkStem } from '../../gates/core/index.js';
import { distinct, groupBy } from '../../platform/collections.js';

export interface Sample {
  ordinal: number;
  value: number;
}

const hasValues = (entry: BatchEntry): boolean => entry.metrics.some(({ value }) => value !== null);

export const samplesOf = (entries: BatchEntry[], key: string): Sample[] =>
  entries.flatMap(({ ordinal, metrics }) => {
    const value = metrics.find((metric) => metric.key === key)?.value;
    return value == null ? [] : [{ ordinal, value }];
  });

/** The metrics in the order in which the Skill declares them, which is the order of importance. */
export const metricKeysOf = (entries: BatchEntry[]): string[] =>
  distinct(entries.flatMap(({ metrics }) => metrics.map(({ key }) => key)));

function spreads(entries: BatchEntry[]): Spread[] {
  const byKey = groupBy(
    entries.flatMap(({ metrics }) => metrics),
    ({ key }) => key,
  );
  return [...byKey.values()]
    .map(([{ key, label, unit }]): Spread => {
      const samples = samplesOf(entries, key);
      const values = samples.map(({ value }) => value);
      const isOutlier = outlierTest(values);
      const at = (percent: number): number => percentile(values, percent);
      return {
        key,
        label,
        unit,
        count: values.length,
        missingCount: entries.length - values.length,
        ...(values.length > 0 && {
          min: at(0),
          p50: at(50),
          p90: at(90),
          p95: at(95),
          max: at(100),
          mean: mean(values),
        }),
        outlierOrdinals: samples.filter(({ value }) => isOutlier?.(value)).map(({ ordinal }) => ordinal),
      };
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Traces that measure the same thing, the largest group first. Those that measured nothing count as missing from it. */
function groupsOf(entries: BatchEntry[]): BatchEntry[][] {
  const bySubject = groupBy(entries.filter(hasValues), ({ subject }) => JSON.stringify(subject));
  const [largest = [], ...others] = [...bySubject.values()].sort((a, b) => b.length - a.length);
  return [[...largest, ...entries.filter((entry) => !hasValues(entry))], ...others];
}

function limitations(entries: BatchEntry[], largest: BatchEntry[], groups: BatchGroup[]): string[] {
  const some = (test: (entry: BatchEntry) => boolean, what: string): string[] => {
    const ordinals = entries.filter(test).map(({ ordinal }) => `#${ordinal}`);
    const list = ordinals.slice(0, 20).join(', ') + (ordinals.length > 20 ? ', …' : '');
    return ordinals.length > 0
      ? [`${ordinals.length} of ${counted(entries.length, 'trace')} ${what} (${list}).`]
      : [];
  };
  const metrics = groups[0]?.metrics ?? [];
  const absent = largest.flatMap((entry) => entry.metrics.filter(({ value }) => value === null));
  const untested = metrics.filter(
    ({ key, count }) => count > 0 && !outlierTest(samplesOf(largest, key).map(({ value }) => value)),
  );
  const benchmarks = distinct(entries.map(({ input }) => benchmarkStem(input.filename ?? '')));
  const devices = distinct(entries.map(({ traceMetadata }) => traceMetadata?.buildFingerprint));
  const kinds = groups.map(({ subject, ordinals }) => `${formatSubject(subject)} (${ordinals.length})`);
  return [
    ...some(({ status }) => status === 'failed', 'failed, and gave no metrics'),
    ...some(
      ({ diagnostics }) => diagnostics.some(({ id }) => id === 'trace_quality'),
      'lost data or were cut short',
    ),
    ...some(
      ({ diagnostics }) => diagnostics.some(({ id }) => id === 'mapping_fit'),
      'did not confirm that the R8 mapping is from their build, so names may be wrong or still short',
    ),
    ...some(
      ({ diagnostics }) => diagnostics.some(isSkippedModelStep),
      'had model steps skipped, since a batch calls no model',
    ),
    ...(groups.length > 1
      ? [
          `The traces measure different things, which are not pooled: ${kinds.join('; ')}. The main figures are of the first.`,
        ]
      : []),
    ...(benchmarks.length > 1
      ? [
          `By their names, these figures pool ${benchmarks.length} different benchmarks: ${benchmarks.join(', ')}. Run a batch for each.`,
        ]
      : []),
    ...(devices.length > 1
      ? [`The traces come from ${devices.length} different devices or system builds: ${devices.join(', ')}.`]
      : []),
    ...[...groupBy(absent, ({ missingReason = '' }) => missingReason)].map(([reason, found]) => {
      const labels = distinct(found.map(({ label }) => label));
      return `Missing from ${counted(Math.ceil(found.length / labels.length), 'trace')}: ${labels.join(', ')}. ${reason}`;
    }),
    ...(untested.length > 0
      ? [
          `Outliers are not looked for with under ${MIN_SAMPLES_FOR_OUTLIERS} values, or where most are equal: ${untested.map(({ label }) => label).join(', ')}.`,
        ]
      : []),
  ];
}

/** `traceCount` includes the traces that have no entry yet. */
export function aggregate(entries: BatchEntry[], traceCount: number): Aggregate {
  const members = groupsOf(entries);
  const groups = members.map((group) => ({
    subject: group[0]?.subject ?? {},
    ordinals: group.filter(hasValues).map(({ ordinal }) => ordinal),
    metrics: spreads(group),
  }));
  return {
    metrics: groups[0]?.metrics ?? [],
    groups: groups.length > 1 ? groups : undefined,
    limitations: [
      ...(entries.length < traceCount
        ? [`Only ${entries.length} of ${counted(traceCount, 'trace')} have been analysed.`]
        : []),
      ...limitations(entries, members[0] ?? [], groups),
    ],
  };
}

export function batchStatus(statuses: BatchEntry['status'][]): 'completed' | 'partial' | 'failed' {
  if (!statuses.includes('completed')) return 'failed';
  return statuses.includes('failed') ? 'partial' : 'completed';
}

/** The trace of the largest group that is nearest the median of the first metric. */
export function typicalOrdinal(entries: BatchEntry[]): number | undefined {
  const [largest = []] = groupsOf(entries);
  const samples =
    metricKeysOf(largest)
      .map((key) => samplesOf(largest, key))
      .find(({ length }) => length > 0) ?? [];
  const centre = median(samples.map(({ value }) => value));
  const [nearest] = samples.sort((a, b) => Math.abs(a.value - centre) - Math.abs(b.value - centre));
  return nearest?.ordinal ?? entries.find(({ status }) => status === 'completed')?.ordinal;
}

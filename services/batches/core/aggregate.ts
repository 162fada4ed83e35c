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
import { distinct, groupBy } from '../../platform/collections.js';
import { clustersOf, type TagsByTrace } from './clusters.js';
import { hasValues, kindsOf, metricKeysOf, samplesOf } from './samples.js';
import { tagsOf } from './tags.js';

const IN_ORDER = new Intl.Collator('en', { numeric: true });

function spreads(entries: BatchEntry[], tags: TagsByTrace): Spread[] {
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
        ...clustersOf(key, samples, tags),
      };
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

const groupOf = (entries: BatchEntry[], tags: TagsByTrace): BatchGroup => ({
  subject: entries.find(hasValues)?.subject ?? {},
  ordinals: entries.filter(hasValues).map(({ ordinal }) => ordinal),
  metrics: spreads(entries, tags),
});

/** In the order of their values, so that versions follow each other. */
function groupsByTags(entries: BatchEntry[], keys: string[], tags: TagsByTrace): BatchGroup[] {
  const valuesOf = ({ ordinal }: BatchEntry) =>
    keys.map((key) => [key, tags.get(ordinal)?.get(key) ?? null] as const);
  return [...groupBy(entries, (entry) => JSON.stringify(valuesOf(entry)))]
    .filter(([, members]) => members.some(hasValues))
    .sort(([a], [b]) => IN_ORDER.compare(a, b) || (a < b ? -1 : 1))
    .map(([, members]) => ({ ...groupOf(members, tags), tags: Object.fromEntries(valuesOf(members[0])) }));
}

/** `pools` are the traces behind each set of figures that the batch leads with. */
function mixtures(entries: BatchEntry[], pools: BatchGroup[], tags: TagsByTrace): string[] {
  const fingerprints = new Map(
    entries.map((entry) => [entry.ordinal, entry.traceMetadata?.buildFingerprint]),
  );
  const mixed = (valueOf: (ordinal: number) => string | undefined): string[] =>
    distinct(
      pools
        .map(({ ordinals }) => distinct(ordinals.map(valueOf)))
        .filter(({ length }) => length > 1)
        .flat(),
    );
  const benchmarks = mixed((ordinal) => tags.get(ordinal)?.get('benchmark'));
  const devices = mixed((ordinal) => fingerprints.get(ordinal));
  return [
    ...(benchmarks.length > 0
      ? [
          `These figures pool ${benchmarks.length} different benchmarks: ${benchmarks.join(', ')}. Group the batch by benchmark.`,
        ]
      : []),
    ...(devices.length > 0
      ? [`The traces come from ${devices.length} different devices or system builds: ${devices.join(', ')}.`]
      : []),
  ];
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

/** `traceCount` includes the traces that have no entry yet. `keys` are the tags to group by. */
export function aggregate(entries: BatchEntry[], traceCount: number, keys: string[] = []): Aggregate {
  const tags: TagsByTrace = new Map(entries.map((entry) => [entry.ordinal, tagsOf(entry)]));
  const members = kindsOf(entries);
  const kinds = members.map((kind) => groupOf(kind, tags));
  const groups = keys.length > 0 ? members.flatMap((kind) => groupsByTags(kind, keys, tags)) : kinds;
  return {
    metrics: kinds[0]?.metrics ?? [],
    groups: keys.length > 0 || kinds.length > 1 ? groups : undefined,
    limitations: [
      ...(entries.length < traceCount
        ? [`Only ${entries.length} of ${counted(traceCount, 'trace')} have been analysed.`]
        : []),
      ...limitations(entries, members[0] ?? [], kinds),
      ...mixtures(entries, groups, tags),
    ],
  };
}

export function batchStatus(statuses: BatchEntry['status'][]): 'completed' | 'partial' | 'failed' {
  if (!statuses.includes('completed')) return 'failed';
  return statuses.includes('failed') ? 'partial' : 'completed';
}

/** The trace of the most common kind that is nearest the median of the first metric. */
export function typicalOrdinal(entries: BatchEntry[]): number | undefined {
  const [largest = []] = kindsOf(entries);
  const samples =
    metricKeysOf(largest)
      .map((key) => samplesOf(largest, key))
      .find(({ length }) => length > 0) ?? [];
  const centre = median(samples.map(({ value }) => value));
  const [nearest] = samples.sort((a, b) => Math.abs(a.value - centre) - Math.abs(b.value - centre));
  return nearest?.ordinal ?? entries.find(({ status }) => status === 'completed')?.ordinal;
}

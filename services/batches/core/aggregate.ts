import type { Aggregate, BatchEntry, BatchGroup, Spread } from '../../../schemas/generated/batches.js';
import { counted } from '../../analysis/format.js';
import { mean, median, outlierTest, percentile } from '../../analysis/statistics.js';
import { groupBy } from '../../platform/collections.js';
import { clustersOf, type TagsByTrace } from './clusters.js';
import { limitations, mixtures } from './limitations.js';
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

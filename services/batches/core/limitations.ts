// What a reader should know before trusting a batch's figures.
import type { BatchEntry, BatchGroup } from '../../../schemas/generated/batches.js';
import { counted, formatSubject } from '../../analysis/format.js';
import { isSkippedModelStep } from '../../analysis/skills/skipped-steps.js';
import { MIN_SAMPLES_FOR_OUTLIERS, outlierTest } from '../../analysis/statistics.js';
import { distinct, groupBy } from '../../platform/collections.js';
import type { TagsByTrace } from './clusters.js';
import { samplesOf } from './samples.js';

/** `pools` are the traces behind each set of figures that the batch leads with. */
export function mixtures(entries: BatchEntry[], pools: BatchGroup[], tags: TagsByTrace): string[] {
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

export function limitations(entries: BatchEntry[], largest: BatchEntry[], groups: BatchGroup[]): string[] {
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

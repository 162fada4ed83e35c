// What a batch comes to, in words.
import type { Batch, BatchGroup, Cluster } from '../../../schemas/generated/batches.js';
import { counted, formatSubject, formatValue } from '../../analysis/format.js';
import { KEY_METRICS, measuredSpreads, type Measured } from './samples.js';

const MAX_LISTED = 4;
const NO_VALUE = '(not set)';

export type Results = Pick<Batch, 'perTrace' | 'aggregate'>;

const AND = new Intl.ListFormat('en-GB');

/** Its median or, where it falls into clusters, each of theirs. */
export const levelsOf = ({ clusters, p50, unit }: Measured): string =>
  (clusters ?? [{ p50 }]).map((level) => formatValue(level.p50, unit)).join(' or ');

const tagValuesOf = ({ tags = {} }: BatchGroup): string =>
  Object.values(tags)
    .map((value) => value ?? NO_VALUE)
    .join(', ');

export const hasSeveralKinds = (groups: BatchGroup[] = []): boolean =>
  new Set(groups.map(({ subject }) => JSON.stringify(subject))).size > 1;

/** What tells a group from the others. */
export const groupName = (group: BatchGroup, groups: BatchGroup[]): string =>
  [(!group.tags || hasSeveralKinds(groups)) && formatSubject(group.subject), tagValuesOf(group)]
    .filter(Boolean)
    .join(', ');

function describeCluster({ p50, ordinals, tagValues = [] }: Cluster, unit?: string): string {
  const values = tagValues.slice(0, MAX_LISTED).map((value) => value ?? NO_VALUE);
  const tagged =
    values.length > 0 ? ` (${values.join(', ')}${tagValues.length > MAX_LISTED ? ', …' : ''})` : '';
  return `${formatValue(p50, unit)} in ${counted(ordinals.length, 'trace')}${tagged}`;
}

export function describeClusters({ label, unit, clusters = [], clusteredBy = [] }: Measured): string {
  const [key, ...others] = clusteredBy.slice(0, MAX_LISTED);
  const also = others.length > 0 ? ` They also go with ${AND.format(others)}.` : '';
  const medians = AND.format(clusters.map((cluster) => describeCluster(cluster, unit)));
  return key === undefined
    ? `${label} falls into ${clusters.length} clusters. Their medians are ${medians}. No tag, folder or device explains them.`
    : `${label} falls into ${clusters.length} clusters, by ${key}. Their medians are ${medians}.${also}`;
}

/** The first metric over all traces of the most common kind, whatever clusters and groups they form. */
export function pooledAnswer({ perTrace, aggregate }: Results): string {
  const [first] = measuredSpreads(perTrace, aggregate.metrics);
  if (!first) return `Nothing could be measured in ${counted(perTrace.length, 'trace')}.`;
  const { label, p50, min, max, unit, count, outlierOrdinals } = first;
  const outliers = outlierOrdinals.length > 0 ? `, with ${counted(outlierOrdinals.length, 'outlier')}` : '';
  return `${label}: median ${formatValue(p50, unit)} over ${counted(count, 'trace')}, from ${formatValue(min, unit)} to ${formatValue(max, unit)}${outliers}.`;
}

/** Many groups are told by their two extremes. */
function groupedAnswer({ key, label }: Measured, groups: BatchGroup[]): string {
  const ofMainKind = groups.filter((group) => !hasSeveralKinds([group, ...groups.slice(0, 1)]));
  const levels = ofMainKind.flatMap((group) =>
    group.metrics
      .filter((spread): spread is Measured => spread.key === key && spread.count > 0)
      .map((spread) => ({
        p50: spread.p50,
        text: `${levelsOf(spread)} for ${tagValuesOf(group)} (${counted(spread.count, 'trace')})`,
      })),
  );
  const lead = `${label} by ${AND.format(Object.keys(groups[0]?.tags ?? {}))}`;
  if (levels.length <= MAX_LISTED) return `${lead}: median ${AND.format(levels.map(({ text }) => text))}.`;
  levels.sort((a, b) => a.p50 - b.p50);
  return `${lead}: the medians of ${levels.length} groups run from ${levels[0]?.text} to ${levels.at(-1)?.text}.`;
}

export function batchAnswer(results: Results): string {
  const { metrics, groups } = results.aggregate;
  const keyMetrics = measuredSpreads(results.perTrace, metrics).slice(0, KEY_METRICS);
  if (keyMetrics[0] && groups?.[0]?.tags) return groupedAnswer(keyMetrics[0], groups);
  const clustered = keyMetrics.find(({ clusters }) => clusters);
  return clustered ? describeClusters(clustered) : pooledAnswer(results);
}

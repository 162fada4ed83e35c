// The clusters that a metric's values fall into, and the tags that go with them.
import type { Spread } from '../../../schemas/generated/batches.js';
import { median, sum } from '../../analysis/statistics.js';
import { describeMetric } from '../../gates/core/index.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { modesOf } from './modes.js';
import type { Sample } from './samples.js';

/** The most mistakes that a tag may leave, as a share of those made by always guessing the largest cluster. */
const MAX_MISTAKES = 0.2;

/** By ordinal. */
export type TagsByTrace = Map<number, Map<string, string>>;

/** Each trace's cluster is guessed from the others with its value, so a tag that differs in every trace explains nothing. */
function mistakesBy(values: string[][]): number {
  const members = values.flatMap((own, cluster) => own.map((value) => ({ value, cluster })));
  return sum(
    [...groupBy(members, ({ value }) => value).values()].map((alike) => {
      const sizes = [...groupBy(alike, ({ cluster }) => String(cluster)).values()].map(
        ({ length }) => length,
      );
      const [most = 0, next = 0] = sizes.sort((a, b) => b - a);
      return most - 1 > next ? alike.length - most : alike.length;
    }),
  );
}

/** The best first. Of two that do equally well, the one with fewer and shorter values says more. */
function explainingKeys(clusters: number[][], tags: TagsByTrace): string[] {
  const sizes = clusters.map(({ length }) => length);
  const allowed = MAX_MISTAKES * (sum(sizes) - Math.max(...sizes));
  return distinct(clusters.flat().flatMap((ordinal) => [...(tags.get(ordinal)?.keys() ?? [])]))
    .sort()
    .map((key) => {
      const values = clusters.map((ordinals) => ordinals.map((ordinal) => tags.get(ordinal)?.get(key) ?? ''));
      return { key, mistakes: mistakesBy(values), size: distinct(values.flat()).join().length };
    })
    .filter(({ mistakes }) => mistakes <= allowed)
    .sort((a, b) => a.mistakes - b.mistakes || a.size - b.size)
    .map(({ key }) => key);
}

/** The values of a tag that are more at home in this cluster than outside it. Null stands for having none. */
function valuesIn(
  ordinals: number[],
  samples: Sample[],
  tagOf: (ordinal: number) => string,
): (string | null)[] {
  const members = new Set(ordinals);
  return [...groupBy(samples, ({ ordinal }) => tagOf(ordinal))]
    .filter(([, alike]) => alike.filter(({ ordinal }) => members.has(ordinal)).length > alike.length / 2)
    .map(([value]) => value)
    .sort()
    .map((value) => value || null);
}

export function clustersOf(
  metricKey: string,
  samples: Sample[],
  tags: TagsByTrace,
): Pick<Spread, 'clusters' | 'clusteredBy'> {
  const values = samples.map(({ value }) => value);
  const modes = modesOf(values, describeMetric(metricKey).floor);
  if (modes.length < 2) return {};
  const clusters = modes.map((own) => {
    const [min = NaN, max = NaN] = [own[0], own.at(-1)];
    const members = samples.filter(({ value }) => value >= min && value <= max);
    return { ordinals: members.map(({ ordinal }) => ordinal), min, p50: median(own), max };
  });
  const clusteredBy = explainingKeys(
    clusters.map(({ ordinals }) => ordinals),
    tags,
  );
  const [key] = clusteredBy;
  if (key === undefined) return { clusters, clusteredBy };
  const tagOf = (ordinal: number): string => tags.get(ordinal)?.get(key) ?? '';
  return {
    clusters: clusters.map((cluster) => ({
      ...cluster,
      tagValues: valuesIn(cluster.ordinals, samples, tagOf),
    })),
    clusteredBy,
  };
}

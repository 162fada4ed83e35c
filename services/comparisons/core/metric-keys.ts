// Tells a misspelt metric key from a custom one that these snapshots merely lack.
import type { Catalog } from '../../analysis/skills/catalog.js';
import { STANDARD_METRICS } from '../../analysis/standard-metrics.js';
import { CodedError } from '../../platform/errors.js';

/** A slip of one letter in the shortest standard key leaves 0.75. */
const MISSPELT_FROM = 0.6;
/** A workspace's Skills can declare very many keys, and long ones. */
const MAX_CANDIDATES = { count: 2000, length: 200 };

/** Its pairs of neighbouring letters. Case and punctuation do not count, so `startupTotalMs` is `startup.total_ms`. */
function pairsOf(key: string): Set<string> {
  const letters = key.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
  return new Set(Array.from({ length: letters.length - 1 }, (_, index) => letters.slice(index, index + 2)));
}

/** Dice's coefficient, from 0 to 1. */
function likenessOf(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

/**
 * A key is known if it is standard, is among the `held` ones of the snapshots, or is declared by a Skill. An unknown
 * one is refused if it is like a known one, or if no key is known, since nothing would then be compared.
 */
export function refuseMisspelt(keys: string[], held: string[], catalog: Pick<Catalog, 'all'>): void {
  const known = new Set([...STANDARD_METRICS.keys(), ...held]);
  // Reading every Skill takes a while.
  if (keys.every((key) => known.has(key))) return;
  for (const { metrics = [] } of catalog.all()) for (const { key } of metrics) known.add(key);

  const unknown = keys.filter((key) => !known.has(key));
  const candidates = [...known]
    .filter(({ length }) => length <= MAX_CANDIDATES.length)
    .slice(0, MAX_CANDIDATES.count)
    .map((key) => ({ key, pairs: pairsOf(key) }));
  for (const metricKey of unknown) {
    const own = pairsOf(metricKey);
    const nearest = candidates
      .map(({ key, pairs }) => ({ key, likeness: likenessOf(own, pairs) }))
      .reduce((best, next) => (next.likeness > best.likeness ? next : best));
    if (nearest.likeness < MISSPELT_FROM && unknown.length < keys.length) continue;
    throw new CodedError(
      'unknown_metric_key',
      `No snapshot or Skill has the metric "${metricKey}". The nearest is "${nearest.key}".`,
      { details: { metricKey, nearestKey: nearest.key } },
    );
  }
}

// Tells a misspelt metric key from a custom one that these snapshots merely lack.
import type { Catalog } from '../../analysis/skills/catalog.js';
import { STANDARD_METRICS } from '../../analysis/standard-metrics.js';
import { CodedError } from '../../platform/errors.js';
import { likeness, nearestNames } from '../../platform/names.js';

/** A slip of one letter in the shortest standard key leaves 0.75. */
const MISSPELT_FROM = 0.6;
/** A workspace's Skills can declare very many keys, and long ones. */
const MAX_CANDIDATES = { count: 2000, length: 200 };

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
    .slice(0, MAX_CANDIDATES.count);
  for (const metricKey of unknown) {
    const [nearestKey = ''] = nearestNames(metricKey, candidates);
    if (likeness(metricKey, nearestKey) < MISSPELT_FROM && unknown.length < keys.length) continue;
    throw new CodedError(
      'unknown_metric_key',
      `No snapshot or Skill has the metric "${metricKey}". The nearest is "${nearestKey}".`,
      { details: { metricKey, nearestKey } },
    );
  }
}

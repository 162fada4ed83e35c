import type { Signature, SimilarityHint, Snapshot } from '../../schemas/generated/snapshots.js';
import { distinct } from '../platform/collections.js';
import { fingerprint } from '../platform/hash.js';

type Reason = SimilarityHint['matchReasons'][number];

/** With the three below, these sum to 1. */
const FIELD_WEIGHTS = {
  sceneType: 0.1,
  appPackage: 0.2,
  deviceModel: 0.06,
  androidVersion: 0.02,
  buildFingerprintPrefix: 0.02,
};
const SIGNALS_WEIGHT = 0.05;
const FINDINGS_WEIGHT = 0.25;
const METRICS_WEIGHT = 0.3;
/** Two values that differ by this share of the larger are not alike at all. */
const METRIC_TOLERANCE = 0.5;
const MIN_SCORE = 0.12;

export function signatureOf({ sceneType, traceMetadata, subject, metrics, findingIds }: Snapshot): Signature {
  const { buildFingerprint, ...metadata } = traceMetadata;
  return {
    schemaVersion: 1,
    sceneType,
    ...metadata,
    buildFingerprintPrefix: buildFingerprint?.split('/').slice(0, 4).join('/'),
    metrics: Object.fromEntries(
      metrics.flatMap(({ key, value }) => (typeof value === 'number' ? [[key, value]] : [])),
    ),
    categoricalSignals: Object.fromEntries(Object.entries(subject).filter(([name]) => name !== 'package')),
    caseEvidenceSignatures: Object.fromEntries(findingIds.map((id) => [id, true])),
  };
}

/** Shares a weight among the keys that either side has, by how alike their values are. */
function shared<T>(
  prefix: string,
  weight: number,
  a: Record<string, T>,
  b: Record<string, T>,
  likeness: (x: T, y: T) => number,
): Reason[] {
  const keys = distinct([...Object.keys(a), ...Object.keys(b)]);
  return keys.flatMap((key) => {
    const [x, y] = [a[key], b[key]];
    if (x === undefined || y === undefined) return [];
    const values =
      typeof x === 'boolean'
        ? {}
        : { currentValue: x as string | number, matchedValue: y as string | number };
    return [{ feature: `${prefix}.${key}`, ...values, weight: (weight / keys.length) * likeness(x, y) }];
  });
}

function reasons(a: Signature, b: Signature): Reason[] {
  const equality = <T>(x: T, y: T): number => Number(x === y);
  const closeness = (x: number, y: number): number =>
    x === y ? 1 : 1 - Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y)) / METRIC_TOLERANCE;
  const fields = Object.entries(FIELD_WEIGHTS).map(([feature, weight]) => {
    const [currentValue, matchedValue] = [a, b].map((side) => side[feature as keyof typeof FIELD_WEIGHTS]);
    return {
      feature,
      currentValue,
      matchedValue,
      weight: currentValue ? weight * equality(currentValue, matchedValue) : 0,
    };
  });
  return [
    ...fields,
    ...shared('signal', SIGNALS_WEIGHT, a.categoricalSignals, b.categoricalSignals, equality),
    ...shared('finding', FINDINGS_WEIGHT, a.caseEvidenceSignatures, b.caseEvidenceSignatures, equality),
    ...shared('metric', METRICS_WEIGHT, a.metrics, b.metrics, closeness),
  ]
    .filter(({ weight }) => weight > 0)
    .sort((x, y) => y.weight - x.weight);
}

function band(score: number, reasonCount: number): SimilarityHint['band'] {
  if (score >= 0.55 && reasonCount >= 3) return 'strong';
  return score >= 0.3 && reasonCount >= 2 ? 'partial' : 'background';
}

export function similarTo(snapshot: Snapshot, others: Snapshot[]): SimilarityHint[] {
  const signature = signatureOf(snapshot);
  return others
    .filter(({ id }) => id !== snapshot.id)
    .map((other): SimilarityHint => {
      const matchReasons = reasons(signature, signatureOf(other));
      const score = Number(matchReasons.reduce((total, { weight }) => total + weight, 0).toFixed(4));
      return {
        schemaVersion: 1,
        id: `similarity:snapshot:${fingerprint([snapshot.id, other.id]).slice(0, 16)}`,
        source: 'analysis_result_snapshot',
        sourceId: other.id,
        score,
        band: band(score, matchReasons.length),
        matchReasons,
        limitations: [
          'Looking alike is no evidence of a shared cause.',
          ...(other.traceId === snapshot.traceId ? ['This is another analysis of the same trace.'] : []),
        ],
        allowedUse: 'navigation_hint_only',
      };
    })
    .filter(({ score }) => score >= MIN_SCORE)
    .sort((a, b) => b.score - a.score);
}

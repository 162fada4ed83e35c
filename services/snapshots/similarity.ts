import type { Signature, SimilarityHint, Snapshot } from '../../schemas/generated/snapshots.js';
import { distinct } from '../platform/collections.js';
import type { CaseProfile } from '../platform/db/tables.js';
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
/** A case has no metrics, so what was found counts for most. These sum to 1 too. */
const CASE_WEIGHTS = { sceneType: 0.2, appPackage: 0.15, deviceModel: 0.05, findings: 0.6 };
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
  ];
}

function caseReasons(signature: Signature, { key, tags, findingIds }: CaseProfile): Reason[] {
  const field = (
    feature: Exclude<keyof typeof CASE_WEIGHTS, 'findings'>,
    values: (string | undefined)[],
  ): Reason => {
    const currentValue = signature[feature];
    const matchedValue = values.find((value) => value?.toLowerCase() === currentValue?.toLowerCase());
    return { feature, currentValue, matchedValue, weight: matchedValue ? CASE_WEIGHTS[feature] : 0 };
  };
  const found = signature.caseEvidenceSignatures;
  const named = [...findingIds, ...tags.filter((tag) => Object.hasOwn(found, tag))];
  const ofCase = Object.fromEntries(named.map((id) => [id, true]));
  return [
    field('sceneType', distinct([key?.cuj, ...tags])),
    field('appPackage', [key?.appId]),
    field('deviceModel', [key?.deviceId]),
    ...shared('finding', CASE_WEIGHTS.findings, found, ofCase, (x, y) => Number(x === y)),
  ];
}

function band(score: number, reasonCount: number): SimilarityHint['band'] {
  if (score >= 0.55 && reasonCount >= 3) return 'strong';
  return score >= 0.3 && reasonCount >= 2 ? 'partial' : 'background';
}

const SOURCES = { snapshot: 'analysis_result_snapshot', case: 'case_library' } as const;

interface Candidate {
  sourceId: string;
  reasons: Reason[];
  limitations: string[];
}

const ranked = (snapshot: Snapshot, kind: keyof typeof SOURCES, candidates: Candidate[]): SimilarityHint[] =>
  candidates
    .map(({ sourceId, reasons, limitations }): SimilarityHint => {
      const matchReasons = reasons.filter(({ weight }) => weight > 0).sort((x, y) => y.weight - x.weight);
      const score = Number(matchReasons.reduce((total, { weight }) => total + weight, 0).toFixed(4));
      return {
        schemaVersion: 1,
        id: `similarity:${kind}:${fingerprint([snapshot.id, sourceId]).slice(0, 16)}`,
        source: SOURCES[kind],
        sourceId,
        score,
        band: band(score, matchReasons.length),
        matchReasons,
        limitations: ['Looking alike is no evidence of a shared cause.', ...limitations],
        allowedUse: 'navigation_hint_only',
      };
    })
    .filter(({ score }) => score >= MIN_SCORE)
    .sort((a, b) => b.score - a.score);

export function similarTo(snapshot: Snapshot, others: Snapshot[]): SimilarityHint[] {
  const signature = signatureOf(snapshot);
  const candidates = others
    .filter(({ id }) => id !== snapshot.id)
    .map((other) => ({
      sourceId: other.id,
      reasons: reasons(signature, signatureOf(other)),
      limitations: other.traceId === snapshot.traceId ? ['This is another analysis of the same trace.'] : [],
    }));
  return ranked(snapshot, 'snapshot', candidates);
}

export function casesLike(snapshot: Snapshot, profiles: CaseProfile[]): SimilarityHint[] {
  const signature = signatureOf(snapshot);
  const candidates = profiles.map((profile) => ({
    sourceId: profile.caseId,
    reasons: caseReasons(signature, profile),
    limitations: ['A case is matched by its labels and findings. No measurement was compared.'],
  }));
  return ranked(snapshot, 'case', candidates);
}

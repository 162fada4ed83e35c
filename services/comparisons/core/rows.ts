import type { ComparisonCell, ComparisonRow, Delta } from '../../../schemas/generated/comparisons.js';
import type { Snapshot, SnapshotMetric } from '../../../schemas/generated/snapshots.js';
import { groupOf, STANDARD_METRICS } from '../../analysis/standard-metrics.js';

const MIN_CHANGE_PCT = 5;
/** A change in these units must reach both its floor and the percentage. */
const FLOORS = new Map([
  ['ms', 5],
  ['ns', 5e6],
  ['fps', 1],
  ['bytes', 1 << 20],
]);

const FROM_METADATA = new Map([
  ['trace.duration_ms', 'traceDurationMs'],
  ['trace.device_model', 'deviceModel'],
  ['trace.android_version', 'androidVersion'],
] as const);

function metricOf({ metrics, traceMetadata }: Snapshot, key: string): SnapshotMetric | undefined {
  const field = FROM_METADATA.get(key as never);
  const standard = STANDARD_METRICS.get(key);
  const value = field && traceMetadata[field];
  const fromMetadata = standard &&
    value !== undefined && { ...standard, key, value, confidence: 1, source: { type: 'sql' as const } };
  return metrics.find((metric) => metric.key === key) ?? (fromMetadata || undefined);
}

function cellOf(snapshot: Snapshot, metricKey: string): ComparisonCell | undefined {
  const metric = metricOf(snapshot, metricKey);
  if (!metric) return undefined;
  const { value, unit, confidence, missingReason, source } = metric;
  const numericValue = typeof value === 'number' ? value : undefined;
  return { snapshotId: snapshot.id, metricKey, value, numericValue, unit, confidence, missingReason, source };
}

export function compareMetric(metricKey: string, baseline: Snapshot, candidates: Snapshot[]): ComparisonRow {
  const snapshots = [baseline, ...candidates];
  const known =
    snapshots.map((snapshot) => metricOf(snapshot, metricKey)).find(Boolean) ??
    STANDARD_METRICS.get(metricKey);
  const { label = metricKey, unit, direction = 'neutral' } = known ?? {};
  const cells = snapshots.map((snapshot) => cellOf(snapshot, metricKey));
  const before = cells[0]?.numericValue;

  const deltas = candidates.map(({ id }, index): Delta => {
    const cell = cells[index + 1];
    const after = cell?.unit === cells[0]?.unit ? cell?.numericValue : undefined;
    const deltaValue = before === undefined || after === undefined ? null : after - before;
    const sign = Math.sign(deltaValue ?? 0) * (direction === 'higher_is_better' ? 1 : -1);
    const moved = sign > 0 ? 'better' : 'worse';
    return {
      snapshotId: id,
      baselineSnapshotId: baseline.id,
      metricKey,
      deltaValue,
      direction,
      deltaPct: deltaValue === null || !before ? null : (100 * deltaValue) / Math.abs(before),
      assessment: deltaValue === null || direction === 'neutral' ? 'unknown' : sign === 0 ? 'same' : moved,
    };
  });
  return {
    metricKey,
    label,
    unit,
    direction,
    group: groupOf(metricKey),
    baseline: cells[0],
    deltas,
    cells: cells.filter((cell) => cell !== undefined),
    missingSnapshotIds: snapshots
      .filter((_snapshot, index) => cells[index]?.value == null)
      .map(({ id }) => id),
  };
}

/** Large enough to look at. With one trace a side, that is all that can be said. */
export function isSignificant({ assessment, deltaValue, deltaPct }: Delta, unit = ''): boolean {
  if (assessment !== 'better' && assessment !== 'worse') return false;
  const size = Math.abs(deltaValue ?? 0);
  const isLargeShare = Math.abs(deltaPct ?? 0) >= MIN_CHANGE_PCT;
  const floor = FLOORS.get(unit);
  if (floor !== undefined) return size >= floor && (isLargeShare || deltaPct === null);
  return isLargeShare || ((unit === '%' || unit === 'count') && size >= 1);
}

export const significantDeltas = (row: ComparisonRow): Delta[] =>
  row.deltas.filter((delta) => isSignificant(delta, row.unit));

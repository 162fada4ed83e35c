import type {
  ComparisonResult,
  ComparisonRow,
  Delta,
  Matrix,
} from '../../../schemas/generated/comparisons.js';
import type { Snapshot } from '../../../schemas/generated/snapshots.js';
import { formatChange, formatSubject, formatValue } from '../../analysis/format.js';
import { STANDARD_METRICS } from '../../analysis/standard-metrics.js';
import { distinct, groupBy, pick } from '../../platform/collections.js';
import { compareMetric, significantDeltas } from './rows.js';

export const DEFAULT_METRIC_KEYS: string[] = [
  'startup.total_ms',
  'scrolling.avg_fps',
  'scrolling.jank_rate_pct',
];
const MAX_FACTS = 20;

const NOISE_WARNING =
  'Each side is a single trace, so this comparison cannot tell a change from noise: two runs of one build often differ by as much.';

function groups(rows: ComparisonRow[]): Matrix['groups'] {
  return [...groupBy(rows, ({ group }) => group)].map(([group, members]) => {
    const significantChangeCount = members.flatMap(significantDeltas).length;
    return {
      group,
      rowMetricKeys: members.map(({ metricKey }) => metricKey),
      rowCount: members.length,
      significantChangeCount,
      missingMetricCount: members.flatMap(({ missingSnapshotIds }) => missingSnapshotIds).length,
      defaultCollapsed: significantChangeCount === 0,
    };
  });
}

function warnings(snapshots: Snapshot[]): string[] {
  const differing = (what: string, valueOf: (snapshot: Snapshot) => string | undefined): string[] => {
    const values = distinct(snapshots.map((snapshot) => valueOf(snapshot) || undefined));
    return values.length > 1 ? [`The snapshots ${what}: ${values.join('; ')}.`] : [];
  };
  return [
    NOISE_WARNING,
    ...differing('measure different things', ({ sceneType, subject }) =>
      formatSubject({ sceneType, ...subject }),
    ),
    ...differing(
      'come from different devices or system builds',
      ({ traceMetadata }) => traceMetadata.buildFingerprint,
    ),
    ...snapshots
      .flatMap(({ traceLabel, summary }) =>
        (summary.partialReasons ?? []).map((reason) => `${traceLabel}: ${reason}`),
      )
      .slice(0, MAX_FACTS),
  ];
}

/** "Launch duration is 20 ms higher (+10%), 220 ms against 200 ms". */
export function describeDelta(row: ComparisonRow, { deltaValue, deltaPct }: Delta): string {
  const [before, change] = [row.baseline?.numericValue ?? 0, deltaValue ?? 0];
  const share = deltaPct === null ? '' : ` (${formatChange(deltaPct, '%')})`;
  const size = formatValue(Math.abs(change), row.unit === '%' ? 'points' : row.unit);
  return `${row.label} is ${size} ${change > 0 ? 'higher' : 'lower'}${share}: ${formatValue(before + change, row.unit)} against ${formatValue(before, row.unit)}`;
}

/** Worse before better, then the larger share first. */
export const rankedChanges = (rows: ComparisonRow[]): { row: ComparisonRow; delta: Delta }[] =>
  rows
    .flatMap((row) => significantDeltas(row).map((delta) => ({ row, delta })))
    .sort(
      ({ delta: a }, { delta: b }) =>
        b.assessment.localeCompare(a.assessment) ||
        Math.abs(b.deltaPct ?? Number.MAX_VALUE) - Math.abs(a.deltaPct ?? Number.MAX_VALUE),
    );

export function compareSnapshots(
  baseline: Snapshot,
  candidates: Snapshot[],
  metricKeys: string[],
): ComparisonResult {
  const snapshots = [baseline, ...candidates];
  const labels = new Map(snapshots.map(({ id, traceLabel }) => [id, traceLabel]));
  const rows = metricKeys.map((key) => compareMetric(key, baseline, candidates));
  const changes = rankedChanges(rows);
  const compared = rows.filter(({ deltas }) => deltas.some(({ deltaValue }) => deltaValue !== null));
  const missing = rows.flatMap(({ metricKey, missingSnapshotIds }) =>
    missingSnapshotIds.map((id) => ({ id, metricKey })),
  );
  const newFindings = candidates.flatMap(({ traceLabel, findingIds, summary: { risks = [] } }) =>
    risks
      .filter((_risk, index) => !baseline.findingIds.includes(findingIds[index] ?? ''))
      .map((risk) => `Found in ${traceLabel} but not in the baseline: ${risk}`),
  );
  const unchanged =
    compared.length > 0
      ? `No large difference in: ${compared.map(({ label }) => label).join(', ')}.`
      : 'None of these metrics has a value on both sides, so nothing was compared.';
  const createdAt = Date.now();
  const uncertainty = warnings(snapshots);

  return {
    matrix: {
      schemaVersion: 'comparison_matrix@1',
      inputSnapshots: snapshots.map((snapshot) => ({
        snapshotId: snapshot.id,
        ...pick(snapshot, 'traceId', 'title', 'traceLabel', 'sceneType', 'userQuery', 'visibility'),
        ...pick(snapshot, 'createdBy', 'createdAt', 'traceMetadata'),
      })),
      baselineSnapshotId: baseline.id,
      rows,
      groups: groups(rows),
      evidenceRefs: rows
        .flatMap(({ cells }) => cells.filter(({ value }) => value !== null))
        .map(({ snapshotId, metricKey, source: { dataEnvelopeId } }) => ({
          id: `${snapshotId}:${metricKey}`,
          type: 'snapshot_metric',
          snapshotId,
          metricKey,
          dataEnvelopeId,
        })),
      missingMatrix: Object.fromEntries(
        [...groupBy(missing, ({ id }) => id)].map(([id, keys]) => [
          id,
          Object.fromEntries(
            keys.map(
              ({ metricKey }) =>
                [
                  metricKey,
                  STANDARD_METRICS.has(metricKey) ? 'metric_not_found' : 'custom_metric_not_found',
                ] as const,
            ),
          ),
        ]),
      ),
      warnings: uncertainty,
      createdAt,
    },
    significantChanges: changes.map(({ delta }) => delta),
    conclusion: {
      source: 'deterministic',
      generatedAt: createdAt,
      verifiedFacts:
        changes.length > 0
          ? changes
              .slice(0, MAX_FACTS)
              .map(({ row, delta }) => `${describeDelta(row, delta)}, in ${labels.get(delta.snapshotId)}.`)
          : [unchanged],
      inferences: newFindings.slice(0, MAX_FACTS),
      recommendations:
        changes.length > 0
          ? [
              'Record ten or more traces of each build, and compare their spreads, before acting on a difference.',
            ]
          : [],
      uncertainty,
    },
  };
}

export function onlySignificant(result: ComparisonResult): ComparisonResult {
  const rows = result.matrix.rows.filter((row) => significantDeltas(row).length > 0);
  return { ...result, matrix: { ...result.matrix, rows, groups: groups(rows) } };
}

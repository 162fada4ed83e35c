// Generated from schemas/openapi/comparisons.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as snapshots from './snapshots.js';
import * as common from './common.js';
import * as runs from './runs.js';

export const MetricKeys = Type.Array(Type.String({ maxLength: 200 }), { maxItems: 100 });
export type MetricKeys = Type.Static<typeof MetricKeys>;

export const ComparisonCell = Type.Object(
  {
    snapshotId: Type.String(),
    metricKey: Type.String(),
    value: Type.Unsafe<number | string | null>({ type: ['number', 'string', 'null'] }),
    numericValue: Type.Optional(Type.Number()),
    unit: Type.Optional(Type.String()),
    confidence: Type.Number(),
    missingReason: Type.Optional(Type.String()),
    source: snapshots.MetricSource,
  },
  { additionalProperties: false },
);
export type ComparisonCell = Type.Static<typeof ComparisonCell>;

export const Delta = Type.Object(
  {
    snapshotId: Type.String(),
    baselineSnapshotId: Type.String(),
    metricKey: Type.String(),
    deltaValue: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    direction: common.Direction,
    assessment: Type.Enum(['better', 'worse', 'same', 'unknown']),
  },
  { additionalProperties: false },
);
export type Delta = Type.Static<typeof Delta>;

export const ComparisonRow = Type.Object(
  {
    metricKey: Type.String(),
    label: Type.String(),
    group: Type.String(),
    unit: Type.Optional(Type.String()),
    direction: common.Direction,
    baseline: Type.Optional(ComparisonCell),
    cells: Type.Array(ComparisonCell),
    deltas: Type.Array(Delta),
    missingSnapshotIds: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type ComparisonRow = Type.Static<typeof ComparisonRow>;

export const Matrix = Type.Object(
  {
    schemaVersion: Type.Literal('comparison_matrix@1'),
    inputSnapshots: Type.Array(
      Type.Object(
        {
          snapshotId: Type.String(),
          traceId: Type.String(),
          title: Type.String(),
          traceLabel: Type.String(),
          sceneType: Type.String(),
          userQuery: Type.String(),
          visibility: Type.String(),
          createdBy: Type.String(),
          createdAt: Type.Integer(),
          traceMetadata: common.TraceMetadata,
        },
        { additionalProperties: false },
      ),
    ),
    baselineSnapshotId: Type.String(),
    rows: Type.Array(ComparisonRow),
    groups: Type.Array(
      Type.Object(
        {
          group: Type.String(),
          rowMetricKeys: Type.Array(Type.String()),
          rowCount: Type.Integer(),
          significantChangeCount: Type.Integer(),
          missingMetricCount: Type.Integer(),
          defaultCollapsed: Type.Boolean(),
        },
        { additionalProperties: false },
      ),
    ),
    evidenceRefs: Type.Array(snapshots.EvidenceRef),
    missingMatrix: Type.Record(
      Type.String(),
      Type.Record(Type.String(), Type.Enum(['metric_not_found', 'custom_metric_not_found'])),
    ),
    warnings: Type.Array(Type.String()),
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Matrix = Type.Static<typeof Matrix>;

export const ComparisonResult = Type.Object(
  {
    matrix: Matrix,
    significantChanges: Type.Array(Delta),
    conclusion: Type.Object(
      {
        source: Type.Literal('deterministic'),
        generatedAt: Type.Integer(),
        verifiedFacts: Type.Array(Type.String()),
        inferences: Type.Array(Type.String()),
        recommendations: Type.Array(Type.String()),
        uncertainty: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
    reportId: Type.Optional(Type.String()),
    reportUrl: Type.Optional(Type.String()),
    reportExportUrl: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type ComparisonResult = Type.Static<typeof ComparisonResult>;

export const Comparison = Type.Object(
  {
    schemaVersion: Type.Literal('multi_trace_comparison_run@1'),
    id: Type.String(),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    createdBy: Type.String(),
    inputSnapshotIds: Type.Array(Type.String()),
    baselineSnapshotId: Type.String(),
    query: Type.String(),
    metricKeys: Type.Array(Type.String()),
    status: Type.Literal('completed'),
    reportId: Type.Optional(Type.String()),
    createdAt: Type.Integer(),
    completedAt: Type.Integer(),
    result: ComparisonResult,
  },
  { additionalProperties: false },
);
export type Comparison = Type.Static<typeof Comparison>;

export const ComparisonReply = Type.Object(
  { success: Type.Literal(true), comparison: Comparison },
  { additionalProperties: false },
);
export type ComparisonReply = Type.Static<typeof ComparisonReply>;

export const ComparisonEvent = Type.Union([
  runs.LifeEvent,
  Type.Object({
    event: Type.Literal('comparison_state'),
    data: Type.Object({ comparison: Comparison }, { additionalProperties: false }),
  }),
]);
export type ComparisonEvent = Type.Static<typeof ComparisonEvent>;

export const createComparison = {
  operationId: 'createComparison',
  querystring: Type.Object({ significantOnly: Type.Optional(Type.Enum(['true', 'false', '1', '0'])) }),
  body: Type.Object({
    baselineSnapshotId: Type.String(),
    candidateSnapshotIds: Type.Array(Type.String(), { maxItems: 1000 }),
    query: Type.Optional(Type.String({ maxLength: 2000 })),
    metricKeys: Type.Optional(MetricKeys),
    providerId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
    allowTraceBackfill: Type.Optional(Type.Boolean()),
    significantOnly: Type.Optional(Type.Boolean()),
  }),
  response: { '201': ComparisonReply },
};

export const getComparison = {
  operationId: 'getComparison',
  params: Type.Object({ comparisonId: Type.String() }),
  querystring: Type.Object({ significantOnly: Type.Optional(Type.Enum(['true', 'false', '1', '0'])) }),
  response: { '200': ComparisonReply },
};

export const changeBaseline = {
  operationId: 'changeBaseline',
  params: Type.Object({ comparisonId: Type.String() }),
  querystring: Type.Object({ significantOnly: Type.Optional(Type.Enum(['true', 'false', '1', '0'])) }),
  body: Type.Object({
    baselineSnapshotId: Type.String(),
    metricKeys: Type.Optional(MetricKeys),
    providerId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
    significantOnly: Type.Optional(Type.Boolean()),
  }),
  response: { '200': ComparisonReply },
};

export const streamComparison = {
  operationId: 'streamComparison',
  params: Type.Object({ comparisonId: Type.String() }),
  querystring: Type.Object({
    significantOnly: Type.Optional(Type.Enum(['true', 'false', '1', '0'])),
    lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })),
  }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const exportComparison = {
  operationId: 'exportComparison',
  params: Type.Object({ comparisonId: Type.String() }),
  querystring: Type.Object({ significantOnly: Type.Optional(Type.Enum(['true', 'false', '1', '0'])) }),
};

// Generated from schemas/openapi/snapshots.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';
import * as agent_results from './agent/results.js';

export const SceneType = Type.Enum(['startup', 'scrolling', 'interaction', 'memory', 'cpu', 'general']);
export type SceneType = Type.Static<typeof SceneType>;

export const Visibility = Type.Enum(['private', 'workspace']);
export type Visibility = Type.Static<typeof Visibility>;

export const MetricSource = Type.Object(
  {
    type: Type.Enum(['skill', 'sql']),
    skillId: Type.Optional(Type.String()),
    stepId: Type.Optional(Type.String()),
    dataEnvelopeId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type MetricSource = Type.Static<typeof MetricSource>;

export const SnapshotMetric = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    group: Type.String(),
    value: Type.Unsafe<number | string | null>({ type: ['number', 'string', 'null'] }),
    unit: Type.Optional(Type.String()),
    direction: common.Direction,
    confidence: Type.Number(),
    missingReason: Type.Optional(Type.String()),
    source: MetricSource,
  },
  { additionalProperties: false },
);
export type SnapshotMetric = Type.Static<typeof SnapshotMetric>;

export const EvidenceRef = Type.Object(
  {
    id: Type.String(),
    type: Type.Enum(['data_envelope', 'snapshot_metric']),
    label: Type.Optional(Type.String()),
    snapshotId: Type.Optional(Type.String()),
    metricKey: Type.Optional(Type.String()),
    dataEnvelopeId: Type.Optional(Type.String()),
    runId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type EvidenceRef = Type.Static<typeof EvidenceRef>;

export const Snapshot = Type.Object(
  {
    schemaVersion: Type.Literal('analysis_result_snapshot@1'),
    id: Type.String(),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    traceId: Type.String(),
    sessionId: Type.String(),
    runId: Type.String(),
    reportId: Type.Optional(Type.String()),
    createdBy: Type.String(),
    visibility: Visibility,
    sceneType: SceneType,
    title: Type.String(),
    userQuery: Type.String(),
    traceLabel: Type.String(),
    traceMetadata: common.TraceMetadata,
    subject: common.Subject,
    summary: Type.Object(
      {
        headline: Type.String(),
        details: Type.Optional(Type.Array(Type.String())),
        risks: Type.Optional(Type.Array(Type.String())),
        recommendations: Type.Optional(Type.Array(Type.String())),
        partialReasons: Type.Optional(Type.Array(Type.String())),
      },
      { additionalProperties: false },
    ),
    findingIds: Type.Array(Type.String()),
    metrics: Type.Array(SnapshotMetric),
    evidenceRefs: Type.Array(EvidenceRef),
    conclusionContract: Type.Optional(agent_results.ConclusionContract),
    claimSupport: Type.Optional(Type.Array(agent_results.ClaimSupport)),
    claimVerificationResult: Type.Optional(agent_results.ClaimVerification),
    status: Type.Enum(['ready', 'partial']),
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Snapshot = Type.Static<typeof Snapshot>;

export const SnapshotReply = Type.Object(
  { success: Type.Literal(true), snapshot: Snapshot },
  { additionalProperties: false },
);
export type SnapshotReply = Type.Static<typeof SnapshotReply>;

export const SimilarityHint = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    id: Type.String(),
    source: Type.Enum(['analysis_result_snapshot', 'case_library']),
    sourceId: Type.String(),
    score: Type.Number({ minimum: 0, maximum: 1 }),
    band: Type.Enum(['strong', 'partial', 'background']),
    matchReasons: Type.Array(
      Type.Object(
        {
          feature: Type.String(),
          currentValue: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'number'] })),
          matchedValue: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'number'] })),
          weight: Type.Number(),
        },
        { additionalProperties: false },
      ),
    ),
    limitations: Type.Array(Type.String()),
    allowedUse: Type.Literal('navigation_hint_only'),
  },
  { additionalProperties: false },
);
export type SimilarityHint = Type.Static<typeof SimilarityHint>;

export const Signature = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    sceneType: Type.String(),
    appPackage: Type.Optional(Type.String()),
    deviceModel: Type.Optional(Type.String()),
    androidVersion: Type.Optional(Type.String()),
    buildFingerprintPrefix: Type.Optional(Type.String()),
    traceDurationMs: Type.Optional(Type.Number()),
    traceSizeBytes: Type.Optional(Type.Integer()),
    metrics: Type.Record(Type.String(), Type.Number()),
    categoricalSignals: Type.Record(Type.String(), Type.String()),
    caseEvidenceSignatures: Type.Record(Type.String(), Type.Boolean()),
  },
  { additionalProperties: false },
);
export type Signature = Type.Static<typeof Signature>;

export const Similarity = Type.Object(
  {
    success: Type.Literal(true),
    schemaVersion: Type.Literal(1),
    snapshotId: Type.String(),
    signature: Signature,
    snapshotHints: Type.Array(SimilarityHint),
    caseHints: Type.Array(SimilarityHint),
    hints: Type.Array(SimilarityHint),
    count: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Similarity = Type.Static<typeof Similarity>;

export const listSnapshots = {
  operationId: 'listSnapshots',
  querystring: Type.Object({
    traceId: Type.Optional(common.Id),
    sceneType: Type.Optional(SceneType),
    visibility: Type.Optional(Visibility),
    createdBy: Type.Optional(common.Id),
    limit: Type.Integer({ minimum: 1, maximum: 500, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        results: Type.Array(Snapshot),
        count: Type.Integer(),
        nextCursor: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const getSnapshot = {
  operationId: 'getSnapshot',
  params: Type.Object({ snapshotId: Type.String() }),
  response: { '200': SnapshotReply },
};

export const updateSnapshot = {
  operationId: 'updateSnapshot',
  params: Type.Object({ snapshotId: Type.String() }),
  body: Type.Object({ visibility: Visibility }, { additionalProperties: false }),
  response: { '200': SnapshotReply },
};

export const findSimilarSnapshots = {
  operationId: 'findSimilarSnapshots',
  params: Type.Object({ snapshotId: Type.String() }),
  body: Type.Object({
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 20, default: 5 })),
    includeCases: Type.Optional(Type.Boolean({ default: false })),
  }),
  response: { '200': Similarity },
};

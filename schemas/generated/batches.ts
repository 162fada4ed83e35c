// Generated from schemas/openapi/batches.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';
import * as skills from './skills.js';
import * as gates_gates from './gates/gates.js';
import * as runs from './runs.js';
import * as snapshots from './snapshots.js';
import * as comparisons from './comparisons.js';

export const Ordinals = Type.Array(Type.Integer({ minimum: 0 }), { maxItems: 1000 });
export type Ordinals = Type.Static<typeof Ordinals>;

export const GroupBy = Type.Array(Type.String({ minLength: 1, maxLength: 200 }), {
  maxItems: 8,
  uniqueItems: true,
});
export type GroupBy = Type.Static<typeof GroupBy>;

export const BatchRequest = Type.Object({
  skillId: Type.String({ minLength: 1, maxLength: 200 }),
  traceIds: Type.Optional(Type.Array(Type.String({ minLength: 1, maxLength: 200 }), { minItems: 1 })),
  tags: Type.Optional(common.Tags),
  params: Type.Optional(common.SkillParams),
  groupBy: Type.Optional(GroupBy),
  maxConcurrency: Type.Optional(Type.Integer({ minimum: 1 })),
});
export type BatchRequest = Type.Static<typeof BatchRequest>;

export const BatchInput = Type.Object(
  {
    ordinal: Type.Integer(),
    source: Type.Enum(['workspace_trace', 'local_file']),
    traceId: Type.Optional(Type.String()),
    label: Type.String(),
    filename: Type.Optional(Type.String()),
    sizeBytes: Type.Optional(Type.Integer()),
    tags: Type.Optional(common.Tags),
  },
  { additionalProperties: false },
);
export type BatchInput = Type.Static<typeof BatchInput>;

export const BatchMetric = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    value: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    numericValue: Type.Optional(Type.Number()),
    unit: Type.Optional(Type.String()),
    direction: common.Direction,
    source: Type.Object(
      { skillId: Type.String(), stepId: Type.String(), dataEnvelopeId: Type.Optional(Type.String()) },
      { additionalProperties: false },
    ),
    promotableMetricKey: Type.Optional(Type.String()),
    missingReason: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type BatchMetric = Type.Static<typeof BatchMetric>;

export const BatchEntry = Type.Object(
  {
    ordinal: Type.Integer(),
    input: BatchInput,
    traceId: Type.Optional(Type.String()),
    status: Type.Enum(['completed', 'failed']),
    subject: Type.Optional(common.Subject),
    traceMetadata: Type.Optional(common.TraceMetadata),
    metrics: Type.Array(BatchMetric),
    evidenceEnvelopeIds: Type.Array(Type.String()),
    diagnostics: Type.Array(skills.Diagnostic),
    executionTimeMs: Type.Number(),
    error: Type.Optional(Type.String()),
    errorCode: Type.Optional(Type.String()),
    promotedSnapshotId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type BatchEntry = Type.Static<typeof BatchEntry>;

export const Cluster = Type.Object(
  {
    ordinals: Type.Array(Type.Integer()),
    min: Type.Number(),
    p50: Type.Number(),
    max: Type.Number(),
    tagValues: Type.Optional(Type.Array(Type.Unsafe<string | null>({ type: ['string', 'null'] }))),
  },
  { additionalProperties: false },
);
export type Cluster = Type.Static<typeof Cluster>;

export const Spread = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    unit: Type.Optional(Type.String()),
    count: Type.Integer(),
    missingCount: Type.Integer(),
    min: Type.Optional(Type.Number()),
    p50: Type.Optional(Type.Number()),
    p90: Type.Optional(Type.Number()),
    p95: Type.Optional(Type.Number()),
    max: Type.Optional(Type.Number()),
    mean: Type.Optional(Type.Number()),
    outlierOrdinals: Type.Array(Type.Integer()),
    clusters: Type.Optional(Type.Array(Cluster)),
    clusteredBy: Type.Optional(Type.Array(Type.String())),
  },
  { additionalProperties: false },
);
export type Spread = Type.Static<typeof Spread>;

export const BatchGroup = Type.Object(
  {
    subject: common.Subject,
    tags: Type.Optional(Type.Record(Type.String(), Type.Unsafe<string | null>({ type: ['string', 'null'] }))),
    ordinals: Type.Array(Type.Integer()),
    metrics: Type.Array(Spread),
  },
  { additionalProperties: false },
);
export type BatchGroup = Type.Static<typeof BatchGroup>;

export const TailSide = Type.Object(
  { count: Type.Integer(), p50: Type.Number(), profiledOrdinals: Type.Array(Type.Integer()) },
  { additionalProperties: false },
);
export type TailSide = Type.Static<typeof TailSide>;

export const SlowTail = Type.Object(
  {
    metricKey: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    basis: Type.Enum(['cluster', 'outliers', 'slowest']),
    slow: TailSide,
    usual: TailSide,
    causes: Type.Array(gates_gates.Cause),
    slowerAlike: Type.Optional(
      Type.Object({ appPct: Type.Number(), systemPct: Type.Number() }, { additionalProperties: false }),
    ),
  },
  { additionalProperties: false },
);
export type SlowTail = Type.Static<typeof SlowTail>;

export const Aggregate = Type.Object(
  {
    metrics: Type.Array(Spread),
    groups: Type.Optional(Type.Array(BatchGroup)),
    slowTail: Type.Optional(SlowTail),
    limitations: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type Aggregate = Type.Static<typeof Aggregate>;

export const Batch = Type.Object(
  {
    schemaVersion: Type.Literal('batch_trace_run@1'),
    id: Type.String(),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    createdBy: Type.String(),
    createdAt: Type.Integer(),
    startedAt: Type.Optional(Type.Integer()),
    completedAt: Type.Optional(Type.Integer()),
    status: runs.RunStatus,
    error: Type.Optional(runs.RunError),
    input: Type.Object(
      {
        skillId: Type.String(),
        params: common.SkillParams,
        traceInputs: Type.Array(BatchInput),
        groupBy: Type.Optional(GroupBy),
        maxConcurrency: Type.Integer(),
        traceLimit: Type.Integer(),
      },
      { additionalProperties: false },
    ),
    perTrace: Type.Array(BatchEntry),
    aggregate: Aggregate,
    report: Type.Optional(
      Type.Object({ reportId: Type.String(), reportUrl: Type.String() }, { additionalProperties: false }),
    ),
    comparisonId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Batch = Type.Static<typeof Batch>;

export const BatchReply = Type.Object(
  { success: Type.Literal(true), run: Batch },
  { additionalProperties: false },
);
export type BatchReply = Type.Static<typeof BatchReply>;

export const Promotion = Type.Object(
  { ordinal: Type.Integer(), snapshotId: Type.String(), metrics: Type.Array(snapshots.SnapshotMetric) },
  { additionalProperties: false },
);
export type Promotion = Type.Static<typeof Promotion>;

export const BatchEvent = Type.Union([
  runs.LifeEvent,
  runs.TraceFinishedEvent,
  Type.Object({
    event: Type.Literal('slow_tail_explained'),
    data: Type.Object({ runId: Type.String(), slowTail: SlowTail }, { additionalProperties: false }),
  }),
]);
export type BatchEvent = Type.Static<typeof BatchEvent>;

export const listBatches = {
  operationId: 'listBatches',
  querystring: Type.Object({
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), runs: Type.Array(Batch), nextCursor: Type.Optional(Type.String()) },
      { additionalProperties: false },
    ),
  },
};

export const createBatch = {
  operationId: 'createBatch',
  headers: Type.Object({
    prefer: Type.Optional(Type.String()),
    'idempotency-key': Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })),
  }),
  body: BatchRequest,
  response: { '200': BatchReply, '202': BatchReply },
};

export const getBatch = {
  operationId: 'getBatch',
  params: Type.Object({ runId: Type.String() }),
  response: { '200': BatchReply },
};

export const streamBatch = {
  operationId: 'streamBatch',
  params: Type.Object({ runId: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const cancelBatch = {
  operationId: 'cancelBatch',
  params: Type.Object({ runId: Type.String() }),
  response: { '200': BatchReply },
};

export const exportBatch = {
  operationId: 'exportBatch',
  params: Type.Object({ runId: Type.String() }),
  querystring: Type.Object({ format: Type.Enum(['html', 'csv'], { default: 'html' }) }),
};

export const promoteBatch = {
  operationId: 'promoteBatch',
  params: Type.Object({ runId: Type.String() }),
  body: Type.Object({ ordinals: Type.Optional(Ordinals) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), promotedSnapshots: Type.Array(Promotion), run: Batch },
      { additionalProperties: false },
    ),
  },
};

export const compareBatch = {
  operationId: 'compareBatch',
  params: Type.Object({ runId: Type.String() }),
  body: Type.Object({
    ordinals: Type.Optional(Ordinals),
    baselineSnapshotId: Type.Optional(Type.String()),
    metricKeys: Type.Optional(comparisons.MetricKeys),
    providerId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
    allowTraceBackfill: Type.Optional(Type.Boolean()),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        comparison: comparisons.Comparison,
        promotedSnapshots: Type.Array(Promotion),
        run: Batch,
      },
      { additionalProperties: false },
    ),
  },
};

// Generated from schemas/openapi/baselines.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as gates_builds from './gates/builds.js';

export const CurationStatus = Type.Enum(['draft', 'reviewed', 'published', 'private']);
export type CurationStatus = Type.Static<typeof CurationStatus>;

export const BaselineMetrics = Type.Array(
  Type.Object({
    metricId: gates_builds.Label,
    unit: Type.Optional(Type.String()),
    median: Type.Number(),
    p95: Type.Optional(Type.Number()),
    p99: Type.Optional(Type.Number()),
    max: Type.Optional(Type.Number()),
    sampleCount: Type.Optional(Type.Integer({ minimum: 0 })),
  }),
  { maxItems: 1000 },
);
export type BaselineMetrics = Type.Static<typeof BaselineMetrics>;

export const Baseline = Type.Object({
  schemaVersion: Type.Optional(Type.Integer()),
  source: Type.Optional(Type.String()),
  createdAt: Type.Optional(Type.Number()),
  baselineId: gates_builds.Label,
  key: Type.Object({
    appId: gates_builds.Label,
    deviceId: gates_builds.Label,
    buildId: gates_builds.Label,
    cuj: gates_builds.Label,
  }),
  status: CurationStatus,
  redactionState: Type.Optional(Type.Enum(['raw', 'partial', 'redacted'])),
  artifactId: Type.Optional(Type.String()),
  capturedAt: Type.Optional(Type.Number()),
  sampleCount: Type.Optional(Type.Integer({ minimum: 0 })),
  windowStartMs: Type.Optional(Type.Number()),
  windowEndMs: Type.Optional(Type.Number()),
  curatorNote: Type.Optional(Type.String()),
  metrics: Type.Optional(BaselineMetrics),
});
export type Baseline = Type.Static<typeof Baseline>;

export const ThresholdRules = Type.Array(
  Type.Object({
    metricId: gates_builds.Label,
    threshold: Type.Number({ minimum: 0 }),
    expectIncrease: Type.Optional(Type.Boolean()),
  }),
  { minItems: 1, maxItems: 1000 },
);
export type ThresholdRules = Type.Static<typeof ThresholdRules>;

export const ThresholdCandidate = Type.Object({
  kind: Type.Enum(['trace', 'baseline']),
  metrics: Type.Optional(BaselineMetrics),
  traceId: Type.Optional(Type.String()),
  baselineId: Type.Optional(gates_builds.Label),
});
export type ThresholdCandidate = Type.Static<typeof ThresholdCandidate>;

export const ThresholdRequest = Type.Object({
  gateId: gates_builds.Label,
  baselineId: gates_builds.Label,
  ciSource: Type.String({ pattern: '^[A-Za-z0-9_./@:-]{1,64}$' }),
  rules: ThresholdRules,
  candidate: ThresholdCandidate,
  ciContext: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});
export type ThresholdRequest = Type.Static<typeof ThresholdRequest>;

export const ThresholdStatus = Type.Enum(['pass', 'fail', 'flaky', 'skipped']);
export type ThresholdStatus = Type.Static<typeof ThresholdStatus>;

export const MedianDelta = Type.Object(
  {
    metricId: Type.String(),
    unit: Type.Optional(Type.String()),
    baseValue: Type.Optional(Type.Number()),
    candidateValue: Type.Optional(Type.Number()),
    deltaAbs: Type.Optional(Type.Number()),
    deltaPct: Type.Optional(Type.Number()),
    severity: Type.Enum(['regression', 'warning', 'info', 'none', 'unsupported']),
    unsupportedReason: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type MedianDelta = Type.Static<typeof MedianDelta>;

export const ThresholdResult = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    source: Type.String(),
    createdAt: Type.Integer(),
    gateId: Type.String(),
    baselineId: Type.String(),
    status: ThresholdStatus,
    skipReason: Type.Optional(Type.String()),
    rule: Type.Optional(
      Type.Object(
        { metricId: Type.String(), threshold: Type.Number(), observed: Type.Optional(Type.Number()) },
        { additionalProperties: false },
      ),
    ),
    diff: Type.Optional(
      Type.Object(
        {
          baseBaselineId: Type.String(),
          candidate: Type.Object(
            {
              kind: Type.Enum(['trace', 'baseline']),
              traceId: Type.Optional(Type.String()),
              baselineId: Type.Optional(Type.String()),
            },
            { additionalProperties: false },
          ),
          deltas: Type.Array(MedianDelta),
          topRegressions: Type.Array(MedianDelta),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type ThresholdResult = Type.Static<typeof ThresholdResult>;

export const ThresholdRun = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    source: Type.String(),
    createdAt: Type.Integer(),
    runId: Type.String(),
    gateId: Type.String(),
    baselineId: Type.String(),
    baselineStatus: Type.Optional(CurationStatus),
    ciSource: Type.String(),
    ciContext: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
    authSubject: Type.String(),
    candidateSnapshot: ThresholdCandidate,
    rulesSnapshot: ThresholdRules,
    result: ThresholdResult,
  },
  { additionalProperties: false },
);
export type ThresholdRun = Type.Static<typeof ThresholdRun>;

export const listBaselines = {
  operationId: 'listBaselines',
  querystring: Type.Object({
    status: Type.Optional(CurationStatus),
    keyPrefix: Type.Optional(gates_builds.Label),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), baselines: Type.Array(Baseline), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const saveBaseline = {
  operationId: 'saveBaseline',
  body: Baseline,
  response: {
    '201': Type.Object({ success: Type.Literal(true), baseline: Baseline }, { additionalProperties: false }),
  },
};

export const getBaseline = {
  operationId: 'getBaseline',
  params: Type.Object({ id: gates_builds.Label }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), baseline: Baseline }, { additionalProperties: false }),
  },
};

export const deleteBaseline = {
  operationId: 'deleteBaseline',
  params: Type.Object({ id: gates_builds.Label }),
};

export const evaluateThresholds = {
  operationId: 'evaluateThresholds',
  body: ThresholdRequest,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        runId: Type.String(),
        skipReason: Type.Optional(Type.String()),
        result: ThresholdResult,
      },
      { additionalProperties: false },
    ),
  },
};

export const listThresholdRuns = {
  operationId: 'listThresholdRuns',
  querystring: Type.Object({
    gateId: Type.Optional(gates_builds.Label),
    status: Type.Optional(ThresholdStatus),
    ciSource: Type.Optional(gates_builds.Label),
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        runs: Type.Array(ThresholdRun),
        count: Type.Integer(),
        nextCursor: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const getThresholdRun = {
  operationId: 'getThresholdRun',
  params: Type.Object({ runId: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), run: ThresholdRun }, { additionalProperties: false }),
  },
};

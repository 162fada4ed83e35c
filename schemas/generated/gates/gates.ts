// Generated from schemas/openapi/gates/gates.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as builds from './builds.js';
import * as common from '../common.js';
import * as runs from '../runs.js';

export const BuildSide = Type.Object(
  {
    buildId: Type.String({ maxLength: 200 }),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
  },
  { additionalProperties: false },
);
export type BuildSide = Type.Static<typeof BuildSide>;

export const TracesSide = Type.Object(
  {
    traceIds: Type.Array(Type.String({ maxLength: 200 }), { minItems: 1, maxItems: 1000 }),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
  },
  { additionalProperties: false },
);
export type TracesSide = Type.Static<typeof TracesSide>;

export const BranchSide = Type.Object(
  {
    branch: builds.Label,
    at: Type.Optional(builds.Label),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
  },
  { additionalProperties: false },
);
export type BranchSide = Type.Static<typeof BranchSide>;

export const Side = Type.Object(
  {
    buildId: Type.Optional(Type.String({ maxLength: 200 })),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    traceIds: Type.Optional(Type.Array(Type.String({ maxLength: 200 }), { minItems: 1, maxItems: 1000 })),
    branch: Type.Optional(builds.Label),
    at: Type.Optional(builds.Label),
  },
  { additionalProperties: false },
);
export type Side = Type.Static<typeof Side>;

export const CandidateSide = Side;
export type CandidateSide = Type.Static<typeof CandidateSide>;

export const MetricRule = Type.Object(
  {
    metric: builds.Label,
    minEffectPct: Type.Optional(Type.Number({ minimum: 0 })),
    minEffectAbs: Type.Optional(Type.Number({ minimum: 0 })),
    tolerancePct: Type.Optional(Type.Number({ minimum: 0 })),
    toleranceAbs: Type.Optional(Type.Number({ minimum: 0 })),
    direction: Type.Optional(common.Direction),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
  },
  { additionalProperties: false },
);
export type MetricRule = Type.Static<typeof MetricRule>;

export const SectionRule = Type.Object(
  {
    section: builds.Label,
    minEffectPct: Type.Optional(Type.Number({ minimum: 0 })),
    minEffectAbs: Type.Optional(Type.Number({ minimum: 0 })),
    tolerancePct: Type.Optional(Type.Number({ minimum: 0 })),
    toleranceAbs: Type.Optional(Type.Number({ minimum: 0 })),
    direction: Type.Optional(common.Direction),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SectionRule = Type.Static<typeof SectionRule>;

export const GateRule = Type.Object(
  {
    metric: Type.Optional(builds.Label),
    minEffectPct: Type.Optional(Type.Number({ minimum: 0 })),
    minEffectAbs: Type.Optional(Type.Number({ minimum: 0 })),
    tolerancePct: Type.Optional(Type.Number({ minimum: 0 })),
    toleranceAbs: Type.Optional(Type.Number({ minimum: 0 })),
    direction: Type.Optional(common.Direction),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
    section: Type.Optional(builds.Label),
  },
  { additionalProperties: false },
);
export type GateRule = Type.Static<typeof GateRule>;

export const MetricBudget = Type.Object(
  {
    metric: builds.Label,
    max: Type.Optional(Type.Number()),
    min: Type.Optional(Type.Number()),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
  },
  { additionalProperties: false },
);
export type MetricBudget = Type.Static<typeof MetricBudget>;

export const SectionBudget = Type.Object(
  {
    section: builds.Label,
    max: Type.Optional(Type.Number()),
    min: Type.Optional(Type.Number()),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SectionBudget = Type.Static<typeof SectionBudget>;

export const GateBudget = Type.Object(
  {
    metric: Type.Optional(builds.Label),
    max: Type.Optional(Type.Number()),
    min: Type.Optional(Type.Number()),
    benchmark: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    params: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'], maxLength: 500 }),
        { maxProperties: 20, propertyNames: { maxLength: 100 } },
      ),
    ),
    section: Type.Optional(builds.Label),
  },
  { additionalProperties: false },
);
export type GateBudget = Type.Static<typeof GateBudget>;

export const GateRequest = Type.Object(
  {
    baseline: Side,
    candidate: CandidateSide,
    package: Type.Optional(builds.Label),
    paired: Type.Optional(Type.Boolean()),
    rules: Type.Optional(Type.Array(GateRule, { maxItems: 50 })),
    budgets: Type.Optional(Type.Array(GateBudget, { maxItems: 50 })),
  },
  { additionalProperties: false },
);
export type GateRequest = Type.Static<typeof GateRequest>;

export const GateVerdict = Type.Enum(['pass', 'fail', 'inconclusive']);
export type GateVerdict = Type.Static<typeof GateVerdict>;

export const SideValues = Type.Object(
  {
    n: Type.Integer(),
    median: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    values: Type.Array(Type.Number()),
  },
  { additionalProperties: false },
);
export type SideValues = Type.Static<typeof SideValues>;

export const SlowIterations = Type.Object(
  {
    candidate: Type.Integer(),
    candidateOf: Type.Integer(),
    baseline: Type.Integer(),
    baselineOf: Type.Integer(),
    excess: Type.Number(),
  },
  { additionalProperties: false },
);
export type SlowIterations = Type.Static<typeof SlowIterations>;

export const BranchLoss = Type.Object(
  {
    branch: Type.String(),
    kind: Type.Enum(['step', 'creep']),
    lastGoodCommit: Type.String(),
    firstBadCommit: Type.String(),
    delta: Type.Number(),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    isCounted: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type BranchLoss = Type.Static<typeof BranchLoss>;

export const BudgetCheck = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    median: Type.Number(),
    max: Type.Optional(Type.Number()),
    min: Type.Optional(Type.Number()),
    isMet: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type BudgetCheck = Type.Static<typeof BudgetCheck>;

export const Suspect = Type.Object(
  {
    commit: Type.String(),
    file: Type.String(),
    line: Type.Optional(Type.Integer()),
    author: Type.Optional(Type.String()),
    subject: Type.Optional(Type.String()),
    matched: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Suspect = Type.Static<typeof Suspect>;

export const GateBase = Type.Object(
  {
    branch: Type.String(),
    commit: Type.Optional(Type.String()),
    at: Type.Optional(Type.String()),
    isUnplaced: Type.Optional(Type.Boolean()),
    note: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type GateBase = Type.Static<typeof GateBase>;

export const GateMetric = Type.Object(
  {
    key: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    direction: common.Direction,
    gated: Type.Boolean(),
    verdict: Type.Enum(['regressed', 'improved', 'unchanged', 'inconclusive', 'missing']),
    reason: Type.Optional(Type.String()),
    evidence: Type.Optional(Type.Enum(['level', 'slow_iterations', 'cause'])),
    method: Type.Optional(Type.Enum(['iterations', 'sessions', 'paired', 'builds'])),
    baseline: SideValues,
    candidate: SideValues,
    delta: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    interval: Type.Union([Type.Tuple([Type.Number(), Type.Number()]), Type.Null()]),
    pValue: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    minEffect: Type.Optional(Type.Number()),
    tolerance: Type.Optional(Type.Number()),
    resolution: Type.Optional(Type.Number()),
    iterationsNeeded: Type.Optional(Type.Integer()),
    slowIterations: Type.Optional(SlowIterations),
    branchLoss: Type.Optional(BranchLoss),
    explainedPct: Type.Optional(Type.Number()),
    slowerAlike: Type.Optional(
      Type.Object({ appPct: Type.Number(), systemPct: Type.Number() }, { additionalProperties: false }),
    ),
  },
  { additionalProperties: false },
);
export type GateMetric = Type.Static<typeof GateMetric>;

export const Cause = Type.Object(
  {
    metricKey: Type.String(),
    kind: Type.Optional(Type.Enum(['grew', 'new', 'spread', 'compilation'])),
    slice: Type.String(),
    path: Type.Optional(Type.Array(Type.String())),
    within: Type.Optional(Type.String()),
    between: Type.Optional(
      Type.Object(
        { after: Type.Optional(Type.String()), before: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
    ),
    iterations: Type.Optional(Type.Integer()),
    jit: Type.Optional(
      Type.Object(
        { baselineMethods: Type.Number(), candidateMethods: Type.Number() },
        { additionalProperties: false },
      ),
    ),
    location: Type.Optional(
      Type.Object(
        { traceId: Type.String(), ts: Type.String(), dur: Type.String() },
        { additionalProperties: false },
      ),
    ),
    thread: Type.String(),
    state: Type.Optional(Type.Enum(['running', 'runnable', 'sleeping', 'io', 'uninterruptible'])),
    blockedOn: Type.Optional(Type.String()),
    suspects: Type.Optional(Type.Array(Suspect)),
    deltaMs: Type.Number(),
    baselineMs: Type.Array(Type.Number()),
    candidateMs: Type.Array(Type.Number()),
    evidenceRefIds: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type Cause = Type.Static<typeof Cause>;

export const BenchmarkVerdict = Type.Object(
  {
    name: Type.String(),
    baselineName: Type.Optional(Type.String()),
    device: Type.Optional(Type.String()),
    verdict: GateVerdict,
    notCompared: Type.Optional(Type.Boolean()),
    notRun: Type.Optional(Type.Boolean()),
    budgets: Type.Optional(Type.Array(BudgetCheck)),
    warnings: Type.Array(Type.String()),
    metrics: Type.Array(GateMetric),
    causes: Type.Array(Cause),
  },
  { additionalProperties: false },
);
export type BenchmarkVerdict = Type.Static<typeof BenchmarkVerdict>;

export const Gate = Type.Object(
  {
    id: Type.String(),
    status: runs.RunStatus,
    error: Type.Optional(runs.RunError),
    createdAt: Type.Integer(),
    completedAt: Type.Optional(Type.Integer()),
    request: GateRequest,
    baselineBuildIds: Type.Optional(Type.Array(Type.String())),
    base: Type.Optional(GateBase),
    verdict: Type.Optional(GateVerdict),
    summary: Type.Optional(Type.String()),
    reportUrl: Type.String(),
    url: Type.String(),
    isAbridged: Type.Optional(Type.Boolean()),
    benchmarks: Type.Array(BenchmarkVerdict),
  },
  { additionalProperties: false },
);
export type Gate = Type.Static<typeof Gate>;

export const GateReply = Type.Object(
  { success: Type.Literal(true), gate: Gate },
  { additionalProperties: false },
);
export type GateReply = Type.Static<typeof GateReply>;

export const GateEvent = Type.Union([
  runs.LifeEvent,
  Type.Object({
    event: Type.Literal('trace_analysed'),
    data: Type.Object(
      { runId: Type.String(), traceId: Type.String(), skillId: Type.String() },
      { additionalProperties: false },
    ),
  }),
  Type.Object({
    event: Type.Literal('gate_decided'),
    data: Type.Object(
      { runId: Type.String(), verdict: GateVerdict, summary: Type.String() },
      { additionalProperties: false },
    ),
  }),
]);
export type GateEvent = Type.Static<typeof GateEvent>;

export const listGates = {
  operationId: 'listGates',
  querystring: Type.Object({
    limit: Type.Integer({ minimum: 1, maximum: 100, default: 20 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), gates: Type.Array(Gate), nextCursor: Type.Optional(Type.String()) },
      { additionalProperties: false },
    ),
  },
};

export const createGate = {
  operationId: 'createGate',
  headers: Type.Object({
    prefer: Type.Optional(Type.String()),
    'idempotency-key': Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })),
  }),
  body: GateRequest,
  response: { '201': GateReply, '202': GateReply },
};

export const getGate = {
  operationId: 'getGate',
  params: Type.Object({ id: Type.String() }),
  response: { '200': GateReply },
};

export const getGateReport = {
  operationId: 'getGateReport',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ format: Type.Enum(['html', 'markdown', 'junit'], { default: 'html' }) }),
};

export const streamGate = {
  operationId: 'streamGate',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const cancelGate = {
  operationId: 'cancelGate',
  params: Type.Object({ id: Type.String() }),
  response: { '200': GateReply },
};

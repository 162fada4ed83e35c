// Generated from schemas/openapi/runtime.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as traces from './traces.js';
import * as tenants from './tenants.js';
import * as viewers from './viewers.js';

export const AiSetting = Type.Object(
  { key: Type.String(), rawValue: Type.String(), valid: Type.Boolean() },
  { additionalProperties: false },
);
export type AiSetting = Type.Static<typeof AiSetting>;

export const AiRefusal = Type.Object(
  { code: Type.Literal('AI_DISABLED'), message: Type.String(), retryable: Type.Literal(false) },
  { additionalProperties: false },
);
export type AiRefusal = Type.Static<typeof AiRefusal>;

export const AiPolicy = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    aiEnabled: Type.Boolean(),
    source: Type.Enum(['env', 'system_default']),
    disabledReason: Type.Optional(Type.String()),
    env: Type.Optional(AiSetting),
    allowedDeterministicFeatures: Type.Array(Type.String()),
    blockedFeatures: Type.Array(Type.String()),
    blockingError: Type.Optional(AiRefusal),
  },
  { additionalProperties: false },
);
export type AiPolicy = Type.Static<typeof AiPolicy>;

export const ActiveProvider = Type.Object(
  { id: Type.String(), name: Type.String(), type: Type.String() },
  { additionalProperties: false },
);
export type ActiveProvider = Type.Static<typeof ActiveProvider>;

export const AiEngine = Type.Object(
  {
    runtime: Type.String(),
    model: Type.Optional(Type.String()),
    providerMode: Type.String(),
    aiEnabled: Type.Boolean(),
    disabledReason: Type.Optional(Type.String()),
    configured: Type.Boolean(),
    source: Type.String(),
    credentialSource: Type.Enum(['provider-manager', 'env-or-default']),
    envCredentialSources: Type.Array(Type.String()),
    providerOverridesEnv: Type.Boolean(),
    activeProvider: Type.Optional(ActiveProvider),
    authRequired: Type.Boolean(),
    diagnostics: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type AiEngine = Type.Static<typeof AiEngine>;

export const RuntimeHealth = Type.Object(
  {
    status: Type.Literal('OK'),
    timestamp: Type.String(),
    environment: Type.Enum(['local', 'team']),
    version: Type.String(),
    engineVersion: Type.String(),
    aiPolicy: AiPolicy,
    aiEngine: AiEngine,
  },
  { additionalProperties: false },
);
export type RuntimeHealth = Type.Static<typeof RuntimeHealth>;

export const LegacyCount = Type.Object(
  {
    key: Type.String(),
    count: Type.Integer(),
    methods: Type.Array(Type.String()),
    lastSeenAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type LegacyCount = Type.Static<typeof LegacyCount>;

export const LegacyUsage = Type.Object(
  {
    totalLegacyRequests: Type.Integer(),
    trackedPathCount: Type.Integer(),
    trackedCallerCount: Type.Integer(),
    trackedAuthSubjectCount: Type.Integer(),
    topPaths: Type.Array(LegacyCount),
    topCallers: Type.Array(LegacyCount),
    topAuthSubjects: Type.Array(LegacyCount),
  },
  { additionalProperties: false },
);
export type LegacyUsage = Type.Static<typeof LegacyUsage>;

export const RuntimeScope = Type.Object(
  { tenantId: Type.String(), workspaceId: Type.String(), userId: Type.String() },
  { additionalProperties: false },
);
export type RuntimeScope = Type.Static<typeof RuntimeScope>;

export const RuntimeProcessors = Type.Object(
  {
    count: Type.Integer(),
    traceIds: Type.Array(Type.String()),
    queueTotals: Type.Object({ queueLength: Type.Integer() }),
    rssTotals: Type.Object({ rssBytes: Type.Integer() }),
    ramBudget: traces.RamBudget,
    items: Type.Array(traces.LoadedTrace),
  },
  { additionalProperties: false },
);
export type RuntimeProcessors = Type.Static<typeof RuntimeProcessors>;

export const RunEventHead = Type.Object(
  { runId: Type.String(), kind: Type.String(), type: Type.String(), id: Type.Integer() },
  { additionalProperties: false },
);
export type RunEventHead = Type.Static<typeof RunEventHead>;

export const RuntimeEvents = Type.Object(
  { recentAgentEvents: Type.Array(RunEventHead), recentAuditEvents: Type.Array(tenants.AuditEvent) },
  { additionalProperties: false },
);
export type RuntimeEvents = Type.Static<typeof RuntimeEvents>;

export const ModelCalls = Type.Object(
  {
    calls: Type.Integer(),
    failures: Type.Integer(),
    inputTokens: Type.Integer(),
    cacheReadTokens: Type.Integer(),
    cacheWriteTokens: Type.Integer(),
    outputTokens: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ModelCalls = Type.Static<typeof ModelCalls>;

export const LlmCost = Type.Object(
  {
    totalCalls: Type.Integer(),
    totalTokens: Type.Integer(),
    totalFailures: Type.Integer(),
    byModel: Type.Record(Type.String(), ModelCalls),
  },
  { additionalProperties: false },
);
export type LlmCost = Type.Static<typeof LlmCost>;

export const RuntimeLeases = Type.Object(
  {
    count: Type.Integer(),
    activeCount: Type.Integer(),
    crashCount: Type.Integer(),
    holderCount: Type.Integer(),
    countsByState: Type.Record(Type.String(), Type.Integer()),
    countsByHolderType: Type.Record(Type.String(), Type.Integer()),
    items: Type.Array(viewers.Lease),
  },
  { additionalProperties: false },
);
export type RuntimeLeases = Type.Static<typeof RuntimeLeases>;

export const RuntimeView = Type.Object(
  {
    success: Type.Literal(true),
    generatedAt: Type.String(),
    scope: RuntimeScope,
    leases: RuntimeLeases,
    processors: RuntimeProcessors,
    events: RuntimeEvents,
    llmCost: LlmCost,
  },
  { additionalProperties: false },
);
export type RuntimeView = Type.Static<typeof RuntimeView>;

export const getRuntimeHealth = { operationId: 'getRuntimeHealth', response: { '200': RuntimeHealth } };

export const getDebug = {
  operationId: 'getDebug',
  response: {
    '200': Type.Object(
      {
        aiCredentialSources: Type.Array(Type.String()),
        cwd: Type.Optional(Type.String()),
        legacyAgentApiUsage: LegacyUsage,
      },
      { additionalProperties: false },
    ),
  },
};

export const getRuntime = { operationId: 'getRuntime', response: { '200': RuntimeView } };

// Generated from schemas/openapi/capture.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const TraceConfigRequest = Type.Object({
  request: Type.Optional(Type.String({ maxLength: 10000 })),
  query: Type.Optional(Type.String({ maxLength: 10000 })),
  prompt: Type.Optional(Type.String({ maxLength: 10000 })),
  app: Type.Optional(Type.String({ maxLength: 255 })),
  durationSeconds: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 3600 })),
  categories: Type.Optional(Type.Array(Type.String({ maxLength: 129 }), { maxItems: 64 })),
  cuj: Type.Optional(Type.String({ maxLength: 200 })),
});
export type TraceConfigRequest = Type.Static<typeof TraceConfigRequest>;

export const RenderedTraceConfig = Type.Object(
  {
    textproto: Type.String(),
    dataSources: Type.Array(Type.String()),
    ftraceEvents: Type.Array(Type.String()),
    atraceCategories: Type.Array(Type.String()),
    durationSeconds: Type.Number(),
    bufferSizeKb: Type.Integer(),
  },
  { additionalProperties: false },
);
export type RenderedTraceConfig = Type.Static<typeof RenderedTraceConfig>;

export const TraceConfigProposal = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    proposalId: Type.String({ pattern: '^tcp_[0-9a-f]{16}$' }),
    createdAt: Type.String({ format: 'date-time' }),
    source: Type.Literal('deterministic'),
    target: Type.Literal('android'),
    request: Type.String(),
    app: Type.String(),
    preset: Type.Enum([
      'camera',
      'startup',
      'scrolling',
      'anr',
      'memory-profile',
      'memory',
      'power',
      'game',
      'cpu',
      'full',
      'overview',
    ]),
    presetLabel: Type.String(),
    intent: Type.Enum(['camera', 'startup', 'scrolling', 'anr', 'memory', 'power', 'gpu', 'generic']),
    confidence: Type.Enum(['high', 'medium', 'low']),
    rationale: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
    blockedDangerousOptions: Type.Array(Type.Enum(['no_guardrails', 'kill_stale', 'sideload_tracebox'])),
    command: Type.Object(
      { config: Type.Array(Type.String()), capture: Type.Array(Type.String()) },
      { additionalProperties: false },
    ),
    config: RenderedTraceConfig,
  },
  { additionalProperties: false },
);
export type TraceConfigProposal = Type.Static<typeof TraceConfigProposal>;

export const proposeTraceConfig = {
  operationId: 'proposeTraceConfig',
  body: TraceConfigRequest,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), proposal: TraceConfigProposal },
      { additionalProperties: false },
    ),
  },
};

// Generated from schemas/openapi/gates/builds.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from '../common.js';

export const Label = Type.String({ pattern: '^[^\\u0000-\\u001f]{1,255}$' });
export type Label = Type.Static<typeof Label>;

export const Device = Type.Object(
  {
    name: Type.String(),
    model: Type.Optional(Type.String()),
    fingerprint: Type.Optional(Type.String()),
    sdk: Type.Optional(Type.Number()),
    cpuLocked: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type Device = Type.Static<typeof Device>;

export const Iteration = Type.Object(
  {
    index: Type.Integer(),
    session: Type.Optional(Type.Integer()),
    traceId: Type.Optional(Type.String()),
    metrics: Type.Record(Type.String(), Type.Number()),
  },
  { additionalProperties: false },
);
export type Iteration = Type.Static<typeof Iteration>;

export const Benchmark = Type.Object(
  {
    name: Type.String(),
    fullName: Type.Optional(Type.String()),
    device: Type.Optional(Device),
    origin: Type.Optional(Type.Array(Type.String())),
    mappingFit: Type.Optional(common.MappingFit),
    isMicro: Type.Optional(Type.Boolean()),
    package: Type.Optional(Type.String()),
    startupType: Type.Optional(Type.String()),
    iterations: Type.Array(Iteration),
    isOrderUnknown: Type.Optional(Type.Boolean()),
    reportedMetrics: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type Benchmark = Type.Static<typeof Benchmark>;

export const Skipped = Type.Object(
  { filename: Type.String(), reason: Type.String(), holdsBenchmarks: Type.Optional(Type.Boolean()) },
  { additionalProperties: false },
);
export type Skipped = Type.Static<typeof Skipped>;

export const Build = Type.Object(
  {
    id: Type.String(),
    commit: Type.String(),
    branch: Type.String(),
    label: Type.Optional(Type.String()),
    ancestors: Type.Optional(Type.Array(Type.String())),
    committedAt: Type.Optional(Type.Integer()),
    author: Type.Optional(Type.String()),
    subject: Type.Optional(Type.String()),
    url: Type.Optional(Type.String()),
    createdAt: Type.Integer(),
    acceptedAt: Type.Optional(Type.Integer()),
    isAbridged: Type.Optional(Type.Boolean()),
    device: Type.Optional(Device),
    mapping: Type.Optional(common.MappingSummary),
    skipped: Type.Array(Skipped),
    benchmarks: Type.Array(Benchmark),
  },
  { additionalProperties: false },
);
export type Build = Type.Static<typeof Build>;

export const BuildReply = Type.Object(
  { success: Type.Literal(true), build: Build },
  { additionalProperties: false },
);
export type BuildReply = Type.Static<typeof BuildReply>;

export const listBuilds = {
  operationId: 'listBuilds',
  querystring: Type.Object({
    branch: Type.Optional(Label),
    commit: Type.Optional(Label),
    device: Type.Optional(Label),
    limit: Type.Integer({ minimum: 1, maximum: 100, default: 20 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), builds: Type.Array(Build), nextCursor: Type.Optional(Type.String()) },
      { additionalProperties: false },
    ),
  },
};

export const createBuild = {
  operationId: 'createBuild',
  headers: Type.Object({ 'idempotency-key': Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })) }),
  response: { '201': BuildReply },
};

export const getBuild = {
  operationId: 'getBuild',
  params: Type.Object({ id: Type.String() }),
  response: { '200': BuildReply },
};

export const deleteBuild = { operationId: 'deleteBuild', params: Type.Object({ id: Type.String() }) };

export const acceptBuild = {
  operationId: 'acceptBuild',
  params: Type.Object({ id: Type.String() }),
  response: { '200': BuildReply },
};

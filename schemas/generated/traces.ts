// Generated from schemas/openapi/traces.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';
import * as viewers from './viewers.js';

export const TagTexts = Type.Union([Type.String(), Type.Array(Type.String())]);
export type TagTexts = Type.Static<typeof TagTexts>;

export const Trace = Type.Object(
  {
    id: Type.String(),
    filename: Type.String(),
    size: Type.Integer(),
    sha256: Type.Optional(Type.String()),
    uploadedAt: Type.String({ format: 'date-time' }),
    status: Type.Literal('ready'),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    userId: Type.String(),
    quality: common.Quality,
    tags: common.Tags,
    mapping: Type.Optional(common.MappingSummary),
    hasProcessor: Type.Boolean(),
    processorStatus: Type.Enum(['ready', 'busy', 'unknown']),
    externalRpc: Type.Optional(Type.Literal(true)),
    port: Type.Optional(Type.Integer()),
    leaseId: Type.Optional(Type.String()),
    leaseState: Type.Optional(viewers.LeaseState),
    leaseMode: Type.Optional(Type.Literal('isolated')),
    leaseModeReason: Type.Optional(Type.Literal('viewer')),
    leaseQueueLength: Type.Optional(Type.Integer()),
    websocketCapability: Type.Optional(
      Type.Object(
        { protocol: Type.String(), expiresAt: Type.String({ format: 'date-time' }) },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Trace = Type.Static<typeof Trace>;

export const TraceReply = Type.Object(
  { success: Type.Literal(true), trace: Trace },
  { additionalProperties: false },
);
export type TraceReply = Type.Static<typeof TraceReply>;

export const TracePage = Type.Object(
  { traces: Type.Array(Trace), nextCursor: Type.Optional(Type.String()) },
  { additionalProperties: false },
);
export type TracePage = Type.Static<typeof TracePage>;

export const RamBudget = Type.Object(
  {
    enabled: Type.Literal(true),
    totalMemoryBytes: Type.Integer(),
    budgetBytes: Type.Integer(),
    observedProcessorRssBytes: Type.Integer(),
    availableForNewLeaseBytes: Type.Integer(),
    activeProcessorCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type RamBudget = Type.Static<typeof RamBudget>;

export const LoadedTrace = Type.Object(
  { traceId: Type.String(), status: Type.Enum(['ready', 'busy']), rssBytes: Type.Integer() },
  { additionalProperties: false },
);
export type LoadedTrace = Type.Static<typeof LoadedTrace>;

export const TraceStats = Type.Object(
  {
    leases: viewers.LeaseList,
    ramBudget: RamBudget,
    processors: Type.Object(
      {
        count: Type.Integer(),
        traceIds: Type.Array(Type.String()),
        queueLength: Type.Integer(),
        items: Type.Array(LoadedTrace),
      },
      { additionalProperties: false },
    ),
    traces: Type.Object(
      {
        count: Type.Integer(),
        metadataCount: Type.Integer(),
        items: Type.Array(
          Type.Object(
            {
              id: Type.String(),
              filename: Type.String(),
              status: Type.Literal('ready'),
              uploadTime: Type.String({ format: 'date-time' }),
            },
            { additionalProperties: false },
          ),
        ),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type TraceStats = Type.Static<typeof TraceStats>;

export const uploadTrace = {
  operationId: 'uploadTrace',
  querystring: Type.Object({ tag: Type.Optional(TagTexts) }),
  response: { '200': TraceReply },
};

export const listTraces = {
  operationId: 'listTraces',
  querystring: Type.Object({
    tag: Type.Optional(TagTexts),
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 100 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: { '200': TracePage },
};

export const getTraceHealth = {
  operationId: 'getTraceHealth',
  response: {
    '200': Type.Object(
      {
        available: Type.Boolean(),
        version: Type.Literal('1.0'),
        timestamp: Type.String({ format: 'date-time' }),
      },
      { additionalProperties: false },
    ),
  },
};

export const getTraceStats = {
  operationId: 'getTraceStats',
  response: {
    '200': Type.Object({ success: Type.Literal(true), stats: TraceStats }, { additionalProperties: false }),
  },
};

export const cleanUpTraces = {
  operationId: 'cleanUpTraces',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        message: Type.String(),
        releasedLeaseIds: Type.Array(Type.String()),
        cleanedProcessors: Type.Integer(),
        traceCount: Type.Integer(),
      },
      { additionalProperties: false },
    ),
  },
};

export const registerTraceProcessor = {
  operationId: 'registerTraceProcessor',
  body: Type.Object({
    port: Type.Unsafe<number | string>({
      type: ['integer', 'string'],
      minimum: 1,
      maximum: 65535,
      pattern: '^[1-9][0-9]{0,4}$',
    }),
    traceName: Type.Optional(Type.String()),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), traceId: Type.String(), port: Type.Integer(), message: Type.String() },
      { additionalProperties: false },
    ),
  },
};

export const getTrace = {
  operationId: 'getTrace',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ sessionId: Type.Optional(Type.String({ maxLength: 200 })) }),
  response: { '200': TraceReply },
};

export const tagTrace = {
  operationId: 'tagTrace',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object({
    tags: Type.Record(Type.String(), Type.Unsafe<string | null>({ type: ['string', 'null'] })),
  }),
  response: { '200': TraceReply },
};

export const deleteTrace = {
  operationId: 'deleteTrace',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), message: Type.String() },
      { additionalProperties: false },
    ),
  },
};

export const openViewer = {
  operationId: 'openViewer',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object({ sessionId: Type.Optional(Type.String({ maxLength: 200 })) }),
  response: { '200': TraceReply },
};

export const downloadTrace = { operationId: 'downloadTrace', params: Type.Object({ id: Type.String() }) };

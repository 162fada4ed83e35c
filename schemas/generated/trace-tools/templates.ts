// Generated from schemas/openapi/trace-tools/templates.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as sql from './sql.js';
import * as common from '../common.js';

export const TemplateRequest = Type.Object({
  traceId: Type.String({ maxLength: 200 }),
  threadId: Type.Optional(sql.WideInteger),
  utid: Type.Optional(sql.WideInteger),
  packageName: Type.Optional(Type.String({ maxLength: 1000 })),
  startTs: Type.Optional(sql.WideInteger),
  endTs: Type.Optional(sql.WideInteger),
});
export type TemplateRequest = Type.Static<typeof TemplateRequest>;

export const TemplateThread = Type.Object(
  {
    utid: Type.Integer(),
    tid: Type.Integer(),
    threadName: Type.String(),
    processName: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type TemplateThread = Type.Static<typeof TemplateThread>;

export const ChartPart = Type.Object(
  { label: Type.String(), value: Type.Number(), percentage: Type.Number(), color: Type.String() },
  { additionalProperties: false },
);
export type ChartPart = Type.Static<typeof ChartPart>;

export const PartsChart = Type.Object(
  { type: Type.Enum(['pie_chart', 'bar_chart']), data: Type.Array(ChartPart) },
  { additionalProperties: false },
);
export type PartsChart = Type.Static<typeof PartsChart>;

export const QuadrantShare = Type.Object(
  {
    category: Type.Enum(['binder', 'lock', 'io', 'computation']),
    durationMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    percentage: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    count: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
  },
  { additionalProperties: false },
);
export type QuadrantShare = Type.Static<typeof QuadrantShare>;

export const QuadrantSummary = Type.Object(
  { totalMs: Type.Number(), otherMs: Type.Number(), breakdown: Type.Array(QuadrantShare) },
  { additionalProperties: false },
);
export type QuadrantSummary = Type.Static<typeof QuadrantSummary>;

export const QuadrantSlice = Type.Object(
  { name: Type.String(), durationMs: Type.Number(), timestamp: Type.String() },
  { additionalProperties: false },
);
export type QuadrantSlice = Type.Static<typeof QuadrantSlice>;

export const QuadrantDetail = Type.Object(
  {
    totalMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    count: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
    avgMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    topSlices: Type.Array(QuadrantSlice),
  },
  { additionalProperties: false },
);
export type QuadrantDetail = Type.Static<typeof QuadrantDetail>;

export const FourQuadrant = Type.Object(
  {
    thread: TemplateThread,
    summary: QuadrantSummary,
    details: Type.Record(Type.String(), QuadrantDetail),
    visualization: PartsChart,
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type FourQuadrant = Type.Static<typeof FourQuadrant>;

export const CoreSummary = Type.Object(
  {
    totalMs: Type.Number(),
    littleCoreMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    bigCoreMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    littleCorePercentage: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    bigCorePercentage: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
  },
  { additionalProperties: false },
);
export type CoreSummary = Type.Static<typeof CoreSummary>;

export const CoreShare = Type.Object(
  {
    cpu: Type.Integer(),
    coreType: Type.Enum(['little', 'big', 'unknown']),
    sliceCount: Type.Integer(),
    totalMs: Type.Number(),
    avgMs: Type.Number(),
    percentage: Type.Number(),
  },
  { additionalProperties: false },
);
export type CoreShare = Type.Static<typeof CoreShare>;

export const FrequencyShare = Type.Object(
  { frequencyMhz: Type.Number(), durationMs: Type.Number(), percentage: Type.Number() },
  { additionalProperties: false },
);
export type FrequencyShare = Type.Static<typeof FrequencyShare>;

export const FrequencyDistribution = Type.Object(
  { avgFrequencyMhz: Type.Number(), timeByFrequency: Type.Array(FrequencyShare) },
  { additionalProperties: false },
);
export type FrequencyDistribution = Type.Static<typeof FrequencyDistribution>;

export const CoreUsage = Type.Object(
  {
    thread: TemplateThread,
    summary: CoreSummary,
    breakdown: Type.Array(CoreShare),
    visualization: PartsChart,
    frequencyDistribution: Type.Optional(FrequencyDistribution),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type CoreUsage = Type.Static<typeof CoreUsage>;

export const FrameTotals = Type.Object(
  {
    totalFrames: Type.Integer(),
    avgFps: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    jankCount: Type.Integer(),
    jankPercentage: Type.Number(),
    avgFrameDurationMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
  },
  { additionalProperties: false },
);
export type FrameTotals = Type.Static<typeof FrameTotals>;

export const FramePercentiles = Type.Object(
  {
    p50Ms: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    p90Ms: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    p95Ms: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    p99Ms: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    maxMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
  },
  { additionalProperties: false },
);
export type FramePercentiles = Type.Static<typeof FramePercentiles>;

export const JankFrame = Type.Object(
  {
    timestamp: Type.String(),
    durationMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    vsyncsMissed: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
  },
  { additionalProperties: false },
);
export type JankFrame = Type.Static<typeof JankFrame>;

export const FrameBucket = Type.Object(
  { bucketStart: Type.Number(), bucketEnd: Type.Number(), count: Type.Integer() },
  { additionalProperties: false },
);
export type FrameBucket = Type.Static<typeof FrameBucket>;

export const FrameHistogram = Type.Object(
  { type: Type.Literal('histogram'), data: Type.Array(FrameBucket) },
  { additionalProperties: false },
);
export type FrameHistogram = Type.Static<typeof FrameHistogram>;

export const FrameStats = Type.Object(
  {
    packageName: Type.String(),
    summary: FrameTotals,
    percentiles: FramePercentiles,
    jankFrames: Type.Array(JankFrame),
    visualization: FrameHistogram,
  },
  { additionalProperties: false },
);
export type FrameStats = Type.Static<typeof FrameStats>;

export const TemplateAnswer = Type.Object(
  {
    success: Type.Literal(true),
    templateUsed: Type.Boolean(),
    message: Type.Optional(Type.String()),
    templateName: Type.Optional(Type.Enum(['four_quadrant', 'cpu_core_distribution', 'frame_stats'])),
    summary: Type.Optional(Type.String()),
    data: Type.Optional(Type.Union([FourQuadrant, CoreUsage, FrameStats, Type.Null()])),
    evidenceRefIds: Type.Optional(Type.Array(Type.String())),
    quality: Type.Optional(common.Quality),
  },
  { additionalProperties: false },
);
export type TemplateAnswer = Type.Static<typeof TemplateAnswer>;

export const runTemplateForQuestion = {
  operationId: 'runTemplateForQuestion',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    question: Type.String({ minLength: 1, maxLength: 2000 }),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
  }),
  response: { '200': TemplateAnswer },
};

export const runFourQuadrant = {
  operationId: 'runFourQuadrant',
  body: TemplateRequest,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        data: Type.Union([FourQuadrant, Type.Null()]),
        summary: Type.String(),
        evidenceRefIds: Type.Array(Type.String()),
        quality: common.Quality,
      },
      { additionalProperties: false },
    ),
  },
};

export const runCpuCore = {
  operationId: 'runCpuCore',
  body: TemplateRequest,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        data: Type.Union([CoreUsage, Type.Null()]),
        summary: Type.String(),
        evidenceRefIds: Type.Array(Type.String()),
        quality: common.Quality,
      },
      { additionalProperties: false },
    ),
  },
};

export const runFrameStats = {
  operationId: 'runFrameStats',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    startTs: Type.Optional(sql.WideInteger),
    endTs: Type.Optional(sql.WideInteger),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        data: Type.Union([FrameStats, Type.Null()]),
        summary: Type.String(),
        evidenceRefIds: Type.Array(Type.String()),
        quality: common.Quality,
      },
      { additionalProperties: false },
    ),
  },
};

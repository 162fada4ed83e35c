// Generated from schemas/openapi/trace-tools/flame-graphs.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as sql from './sql.js';

export const SampleUnit = Type.Enum(['samples', 'microseconds']);
export type SampleUnit = Type.Static<typeof SampleUnit>;

export const SampleSource = Type.Object(
  {
    name: Type.String(),
    hasCallsiteId: Type.Boolean(),
    hasTimestamp: Type.Boolean(),
    hasThreadId: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type SampleSource = Type.Static<typeof SampleSource>;

export const FlameOptions = Type.Object({
  startTs: Type.Optional(sql.WideInteger),
  endTs: Type.Optional(sql.WideInteger),
  packageName: Type.Optional(Type.String({ maxLength: 1000 })),
  threadName: Type.Optional(Type.String({ maxLength: 1000 })),
  sampleSource: Type.Optional(
    Type.Enum(['perf_sample', 'cpu_profile_stack_sample', 'instruments_sample', 'method_trace']),
  ),
  maxDepth: Type.Optional(Type.Integer({ minimum: 1, maximum: 512 })),
  maxNodes: Type.Optional(Type.Integer({ minimum: 50, maximum: 20000 })),
  minSampleCount: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000000000 })),
  maxSampleBuckets: Type.Optional(Type.Integer({ minimum: 1, maximum: 50000 })),
});
export type FlameOptions = Type.Static<typeof FlameOptions>;

export const CallTreeNode = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    value: Type.Integer(),
    selfValue: Type.Integer(),
    depth: Type.Integer(),
    mappingName: Type.Optional(Type.String()),
    category: Type.Optional(
      Type.Enum([
        'app',
        'android-framework',
        'art-runtime',
        'graphics-rendering',
        'native',
        'kernel',
        'unknown',
      ]),
    ),
    children: Type.Array(Type.Record(Type.String(), Type.Unknown())),
  },
  { additionalProperties: false },
);
export type CallTreeNode = Type.Static<typeof CallTreeNode>;

export const FlameFunction = Type.Object(
  {
    name: Type.String(),
    mappingName: Type.Optional(Type.String()),
    sampleCount: Type.Integer(),
    selfCount: Type.Integer(),
    percentage: Type.Number(),
    selfPercentage: Type.Number(),
    cumulativePercentage: Type.Number(),
    category: Type.Enum([
      'app',
      'android-framework',
      'art-runtime',
      'graphics-rendering',
      'native',
      'kernel',
      'unknown',
    ]),
    categoryLabel: Type.String(),
  },
  { additionalProperties: false },
);
export type FlameFunction = Type.Static<typeof FlameFunction>;

export const HotPath = Type.Object(
  {
    frames: Type.Array(Type.String()),
    compressedFrames: Type.Array(Type.String()),
    sampleCount: Type.Integer(),
    percentage: Type.Number(),
    leafCategory: Type.Enum([
      'app',
      'android-framework',
      'art-runtime',
      'graphics-rendering',
      'native',
      'kernel',
      'unknown',
    ]),
    leafCategoryLabel: Type.String(),
  },
  { additionalProperties: false },
);
export type HotPath = Type.Static<typeof HotPath>;

export const CodeShare = Type.Object(
  {
    category: Type.Enum([
      'app',
      'android-framework',
      'art-runtime',
      'graphics-rendering',
      'native',
      'kernel',
      'unknown',
    ]),
    label: Type.String(),
    sampleCount: Type.Integer(),
    selfCount: Type.Integer(),
    percentage: Type.Number(),
  },
  { additionalProperties: false },
);
export type CodeShare = Type.Static<typeof CodeShare>;

export const ThreadShare = Type.Object(
  {
    utid: Type.Optional(Type.Integer()),
    threadName: Type.String(),
    processName: Type.String(),
    sampleCount: Type.Integer(),
    percentage: Type.Number(),
  },
  { additionalProperties: false },
);
export type ThreadShare = Type.Static<typeof ThreadShare>;

export const FlameSource = Type.Object(
  {
    sampleTable: Type.String(),
    event: Type.Optional(Type.String()),
    unit: Type.Optional(SampleUnit),
    hasThreadInfo: Type.Boolean(),
    filtersApplied: Type.Array(Type.String()),
    truncated: Type.Boolean(),
  },
  { additionalProperties: false },
);
export type FlameSource = Type.Static<typeof FlameSource>;

export const FlameAnalysis = Type.Object(
  {
    available: Type.Boolean(),
    sampleCount: Type.Integer(),
    filteredSampleCount: Type.Integer(),
    root: CallTreeNode,
    topFunctions: Type.Array(FlameFunction),
    topCumulativeFunctions: Type.Array(FlameFunction),
    hotPaths: Type.Array(HotPath),
    categoryBreakdown: Type.Array(CodeShare),
    threadBreakdown: Type.Array(ThreadShare),
    warnings: Type.Array(Type.String()),
    source: Type.Optional(FlameSource),
    evidenceRefIds: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type FlameAnalysis = Type.Static<typeof FlameAnalysis>;

export const FlameFigures = Type.Object({
  filteredSampleCount: Type.Integer(),
  topFunctions: Type.Array(FlameFunction),
  categoryBreakdown: Type.Array(CodeShare),
  threadBreakdown: Type.Array(ThreadShare),
  warnings: Type.Array(Type.String()),
  source: Type.Optional(Type.Object({ unit: Type.Optional(SampleUnit) })),
});
export type FlameFigures = Type.Static<typeof FlameFigures>;

export const getFlameAvailability = {
  operationId: 'getFlameAvailability',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        available: Type.Boolean(),
        sampleSource: Type.Optional(Type.String()),
        availableSources: Type.Array(SampleSource),
        missing: Type.Array(Type.String()),
        warnings: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const analyseFlameGraph = {
  operationId: 'analyseFlameGraph',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  body: Type.Object({
    startTs: Type.Optional(sql.WideInteger),
    endTs: Type.Optional(sql.WideInteger),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    threadName: Type.Optional(Type.String({ maxLength: 1000 })),
    sampleSource: Type.Optional(
      Type.Enum(['perf_sample', 'cpu_profile_stack_sample', 'instruments_sample', 'method_trace']),
    ),
    maxDepth: Type.Optional(Type.Integer({ minimum: 1, maximum: 512 })),
    maxNodes: Type.Optional(Type.Integer({ minimum: 50, maximum: 20000 })),
    minSampleCount: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000000000 })),
    maxSampleBuckets: Type.Optional(Type.Integer({ minimum: 1, maximum: 50000 })),
    includeAi: Type.Optional(Type.Boolean()),
    question: Type.Optional(Type.String({ maxLength: 500 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), analysis: FlameAnalysis, aiSummary: Type.Optional(sql.AiSummary) },
      { additionalProperties: false },
    ),
  },
};

export const summariseFlameGraph = {
  operationId: 'summariseFlameGraph',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  body: Type.Object({
    analysis: Type.Optional(FlameFigures),
    options: Type.Optional(FlameOptions),
    question: Type.Optional(Type.String({ maxLength: 500 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), aiSummary: sql.AiSummary, analysis: Type.Optional(FlameAnalysis) },
      { additionalProperties: false },
    ),
  },
};

export const drawFlameGraph = {
  operationId: 'drawFlameGraph',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  querystring: Type.Object({
    startTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    endTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    threadName: Type.Optional(Type.String({ maxLength: 1000 })),
    sampleSource: Type.Optional(
      Type.Enum(['perf_sample', 'cpu_profile_stack_sample', 'instruments_sample', 'method_trace']),
    ),
    maxDepth: Type.Optional(Type.Integer({ minimum: 1, maximum: 512 })),
    maxNodes: Type.Optional(Type.Integer({ minimum: 50, maximum: 20000 })),
    minSampleCount: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000000000 })),
    maxSampleBuckets: Type.Optional(Type.Integer({ minimum: 1, maximum: 50000 })),
  }),
};

export const showFlameGraph = {
  operationId: 'showFlameGraph',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  querystring: Type.Object({
    startTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    endTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    threadName: Type.Optional(Type.String({ maxLength: 1000 })),
    sampleSource: Type.Optional(
      Type.Enum(['perf_sample', 'cpu_profile_stack_sample', 'instruments_sample', 'method_trace']),
    ),
    maxDepth: Type.Optional(Type.Integer({ minimum: 1, maximum: 512 })),
    maxNodes: Type.Optional(Type.Integer({ minimum: 50, maximum: 20000 })),
    minSampleCount: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000000000 })),
    maxSampleBuckets: Type.Optional(Type.Integer({ minimum: 1, maximum: 50000 })),
  }),
};

export const exportFlameGraph = {
  operationId: 'exportFlameGraph',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  querystring: Type.Object({
    startTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    endTs: Type.Optional(Type.String({ pattern: '^\\d{1,19}$' })),
    packageName: Type.Optional(Type.String({ maxLength: 1000 })),
    threadName: Type.Optional(Type.String({ maxLength: 1000 })),
    sampleSource: Type.Optional(
      Type.Enum(['perf_sample', 'cpu_profile_stack_sample', 'instruments_sample', 'method_trace']),
    ),
    maxSampleBuckets: Type.Optional(Type.Integer({ minimum: 1, maximum: 50000 })),
  }),
  response: { '200': Type.Record(Type.String(), Type.Unknown()) },
};

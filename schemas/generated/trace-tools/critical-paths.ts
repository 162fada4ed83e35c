// Generated from schemas/openapi/trace-tools/critical-paths.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as sql from './sql.js';

export const CriticalPathRequest = Type.Object({
  threadStateId: Type.Optional(sql.WideInteger),
  utid: Type.Optional(sql.WideInteger),
  startTs: Type.Optional(sql.WideInteger),
  dur: Type.Optional(sql.WideInteger),
  endTs: Type.Optional(sql.WideInteger),
  maxSegments: Type.Optional(Type.Integer({ minimum: 20, maximum: 1000 })),
  recursionDepth: Type.Optional(Type.Integer({ minimum: 0, maximum: 2 })),
  recursionEnabled: Type.Optional(Type.Boolean()),
  segmentBudget: Type.Optional(Type.Integer({ minimum: 4, maximum: 32 })),
  includeAi: Type.Optional(Type.Boolean()),
  question: Type.Optional(Type.String({ maxLength: 500 })),
});
export type CriticalPathRequest = Type.Static<typeof CriticalPathRequest>;

export const PathWaker = Type.Object(
  {
    utid: Type.Integer(),
    tid: Type.Optional(Type.Integer()),
    upid: Type.Optional(Type.Integer()),
    threadName: Type.Optional(Type.String()),
    processName: Type.Optional(Type.String()),
    durationMs: Type.Number(),
  },
  { additionalProperties: false },
);
export type PathWaker = Type.Static<typeof PathWaker>;

export const PathTask = Type.Object(
  {
    utid: Type.Integer(),
    tid: Type.Optional(Type.Integer()),
    upid: Type.Optional(Type.Integer()),
    startTs: Type.String(),
    dur: Type.Integer(),
    durationMs: Type.Number(),
    state: Type.Optional(Type.String()),
    blockedFunction: Type.Optional(Type.String()),
    ioWait: Type.Optional(Type.Boolean()),
    cpu: Type.Optional(Type.Integer()),
    threadName: Type.Optional(Type.String()),
    processName: Type.Optional(Type.String()),
    threadStateId: Type.Optional(Type.Integer()),
    waker: Type.Optional(PathWaker),
  },
  { additionalProperties: false },
);
export type PathTask = Type.Static<typeof PathTask>;

export const PathSegment = Type.Object(
  {
    utid: Type.Integer(),
    tid: Type.Optional(Type.Integer()),
    upid: Type.Optional(Type.Integer()),
    startTs: Type.String(),
    dur: Type.Integer(),
    durationMs: Type.Number(),
    state: Type.Optional(Type.String()),
    blockedFunction: Type.Optional(Type.String()),
    ioWait: Type.Optional(Type.Boolean()),
    cpu: Type.Optional(Type.Integer()),
    threadName: Type.Optional(Type.String()),
    processName: Type.Optional(Type.String()),
    startOffsetMs: Type.Number(),
    slices: Type.Array(Type.String()),
    modules: Type.Array(Type.String()),
    reasons: Type.Array(Type.String()),
    recursionDepth: Type.Integer(),
    children: Type.Optional(Type.Array(Type.Record(Type.String(), Type.Unknown()))),
  },
  { additionalProperties: false },
);
export type PathSegment = Type.Static<typeof PathSegment>;

export const PathModule = Type.Object(
  {
    module: Type.String(),
    durationMs: Type.Number(),
    percentage: Type.Number(),
    segmentCount: Type.Integer(),
    examples: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type PathModule = Type.Static<typeof PathModule>;

export const PathAnomaly = Type.Object(
  {
    severity: Type.Enum(['critical', 'warning', 'info']),
    title: Type.String(),
    detail: Type.String(),
    evidence: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type PathAnomaly = Type.Static<typeof PathAnomaly>;

export const CriticalPath = Type.Object(
  {
    available: Type.Boolean(),
    task: PathTask,
    totalMs: Type.Number(),
    blockingMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    selfMs: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    externalBlockingPercentage: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    wakeupChain: Type.Array(PathSegment),
    moduleBreakdown: Type.Array(PathModule),
    anomalies: Type.Array(PathAnomaly),
    summary: Type.String(),
    recommendations: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
    rawRows: Type.Integer(),
    truncated: Type.Boolean(),
    directWaker: Type.Optional(PathWaker),
    evidenceRefIds: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type CriticalPath = Type.Static<typeof CriticalPath>;

export const analyseCriticalPath = {
  operationId: 'analyseCriticalPath',
  params: Type.Object({ traceId: Type.String({ maxLength: 200 }) }),
  body: CriticalPathRequest,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), analysis: CriticalPath, aiSummary: Type.Optional(sql.AiSummary) },
      { additionalProperties: false },
    ),
  },
};

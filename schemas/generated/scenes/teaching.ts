// Generated from schemas/openapi/scenes/teaching.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const TeachingTime = Type.Unsafe<string | number>({
  type: ['string', 'integer'],
  pattern: '^[0-9]{1,18}$',
  minimum: 0,
  maximum: 9007199254740991,
});
export type TeachingTime = Type.Static<typeof TeachingTime>;

export const TeachingRequest = Type.Object({
  traceId: Type.String({ minLength: 1 }),
  packageName: Type.Optional(Type.String({ maxLength: 500 })),
  processName: Type.Optional(Type.String({ maxLength: 500 })),
  startTs: Type.Optional(TeachingTime),
  endTs: Type.Optional(TeachingTime),
  selectionContext: Type.Optional(
    Type.Object({
      startNs: Type.Optional(TeachingTime),
      endNs: Type.Optional(TeachingTime),
      ts: Type.Optional(TeachingTime),
      dur: Type.Optional(TeachingTime),
    }),
  ),
  visibleWindow: Type.Optional(
    Type.Object({
      startTs: Type.Optional(TeachingTime),
      endTs: Type.Optional(TeachingTime),
      startNs: Type.Optional(TeachingTime),
      endNs: Type.Optional(TeachingTime),
    }),
  ),
});
export type TeachingRequest = Type.Static<typeof TeachingRequest>;

export const PipelineCandidate = Type.Object(
  { id: Type.String(), confidence: Type.Number() },
  { additionalProperties: false },
);
export type PipelineCandidate = Type.Static<typeof PipelineCandidate>;

export const PipelineDetection = Type.Object(
  {
    detected: Type.Boolean(),
    primaryPipelineId: Type.String(),
    primaryRenderingTypeId: Type.String(),
    primaryConfidence: Type.Number(),
    primary_pipeline: PipelineCandidate,
    renderingType: Type.Object(
      { id: Type.String(), docPath: Type.String() },
      { additionalProperties: false },
    ),
    candidates: Type.Array(PipelineCandidate),
    renderingTypeCandidates: Type.Array(PipelineCandidate),
    relatedRenderingTypes: Type.Array(PipelineCandidate),
    features: Type.Array(
      Type.Object(
        { name: Type.String(), detected: Type.Boolean(), value: Type.Number() },
        { additionalProperties: false },
      ),
    ),
    subvariants: Type.Object(
      {
        buffer_mode: Type.String(),
        flutter_engine: Type.String(),
        webview_mode: Type.String(),
        game_engine: Type.String(),
      },
      { additionalProperties: false },
    ),
    traceRequirementsMissing: Type.Array(Type.String()),
    trace_requirements_missing: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type PipelineDetection = Type.Static<typeof PipelineDetection>;

export const Lesson = Type.Object(
  {
    title: Type.String(),
    summary: Type.String(),
    mermaidBlocks: Type.Array(Type.String()),
    keySlices: Type.Array(Type.String()),
    docPath: Type.String(),
    threadRoles: Type.Array(
      Type.Object(
        { thread: Type.String(), responsibility: Type.String(), traceTag: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Lesson = Type.Static<typeof Lesson>;

export const ObservedFlow = Type.Object(
  {
    schemaVersion: Type.Literal('observed-flow.v1'),
    context: Type.Object(
      {
        traceId: Type.String(),
        packageName: Type.Optional(Type.String()),
        timeRange: Type.Optional(
          Type.Object(
            {
              startTs: Type.String(),
              endTs: Type.String(),
              source: Type.Enum(['request', 'selection', 'visible_window', 'trace']),
            },
            { additionalProperties: false },
          ),
        ),
      },
      { additionalProperties: false },
    ),
    lanes: Type.Array(
      Type.Object(
        {
          id: Type.String(),
          role: Type.Enum([
            'app',
            'render_thread',
            'producer',
            'buffer_queue',
            'surfaceflinger',
            'hwc_present',
          ]),
          title: Type.String(),
          processName: Type.Optional(Type.String()),
          threadName: Type.Optional(Type.String()),
          pipelineIds: Type.Array(Type.String()),
          confidence: Type.Number(),
          evidenceSource: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    events: Type.Array(
      Type.Object(
        {
          id: Type.String(),
          stage: Type.String(),
          name: Type.String(),
          ts: Type.String(),
          dur: Type.String(),
          durMs: Type.Number(),
          laneId: Type.String(),
          threadName: Type.Optional(Type.String()),
          confidence: Type.Number(),
          evidenceSource: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    dependencies: Type.Array(
      Type.Object(
        {
          fromLaneId: Type.String(),
          toLaneId: Type.String(),
          relation: Type.Enum(['produces_to', 'composes_to', 'presents_to']),
          confidence: Type.Number(),
        },
        { additionalProperties: false },
      ),
    ),
    completeness: Type.Object(
      {
        level: Type.Enum(['high', 'medium', 'low']),
        missingSignals: Type.Array(Type.String()),
        warnings: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type ObservedFlow = Type.Static<typeof ObservedFlow>;

export const PinInstruction = Type.Object(
  {
    pattern: Type.String(),
    matchBy: Type.Enum(['thread', 'process']),
    priority: Type.Integer(),
    reason: Type.String(),
  },
  { additionalProperties: false },
);
export type PinInstruction = Type.Static<typeof PinInstruction>;

export const PipelineTeaching = Type.Object(
  {
    success: Type.Literal(true),
    schemaVersion: Type.Literal('teaching.pipeline.v2'),
    summary: Type.String(),
    detection: PipelineDetection,
    teaching: Type.Union([Lesson, Type.Null()]),
    teachingContent: Type.Union([Lesson, Type.Null()]),
    featureLessons: Type.Array(Lesson),
    observedFlow: ObservedFlow,
    pinInstructions: Type.Array(PinInstruction),
    pinPlan: Type.Object(
      {
        status: Type.Enum(['planned', 'empty', 'partial']),
        instructions: Type.Array(PinInstruction),
        summary: Type.String(),
        warnings: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
    overlayPlan: Type.Object(
      {
        status: Type.Enum(['ready', 'empty', 'partial']),
        eventIds: Type.Array(Type.String()),
        keySliceNames: Type.Array(Type.String()),
        summary: Type.String(),
        warnings: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
    activeRenderingProcesses: Type.Array(
      Type.Object(
        {
          upid: Type.Integer(),
          processName: Type.String(),
          frameCount: Type.Integer(),
          renderThreadTid: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
        },
        { additionalProperties: false },
      ),
    ),
    warnings: Type.Array(
      Type.Object(
        {
          code: Type.String(),
          severity: Type.Enum(['info', 'warning', 'error']),
          message: Type.String(),
          source: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type PipelineTeaching = Type.Static<typeof PipelineTeaching>;

export const teachPipeline = {
  operationId: 'teachPipeline',
  body: TeachingRequest,
  response: { '200': PipelineTeaching },
};

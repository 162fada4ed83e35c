// Generated from schemas/openapi/scenes/scenes.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from '../common.js';
import * as skills from '../skills.js';

export const SceneSeverity = Type.Enum(['good', 'warning', 'bad', 'unknown']);
export type SceneSeverity = Type.Static<typeof SceneSeverity>;

export const Scene = Type.Object(
  {
    id: Type.String(),
    sceneType: Type.String(),
    label: Type.String(),
    sourceStepId: Type.String(),
    startTs: Type.String(),
    endTs: Type.String(),
    durationMs: Type.Number(),
    processName: Type.Optional(Type.String()),
    metadata: Type.Object(
      {
        detail: Type.Optional(Type.String()),
        frames: Type.Optional(Type.Integer()),
        jankyFrames: Type.Optional(Type.Integer()),
        renderer: Type.Optional(Type.Literal('flutter')),
      },
      { additionalProperties: false },
    ),
    severity: SceneSeverity,
    sceneRole: Type.Enum(['action', 'marker', 'context']),
    analysisEligible: Type.Boolean(),
    confidenceScore: Type.Number(),
    confidenceLevel: Type.Enum(['high', 'medium', 'low']),
    confidenceReasons: Type.Array(Type.String()),
    evidenceRefs: Type.Array(
      Type.Object(
        {
          sourceStepId: Type.String(),
          rowIndex: Type.Integer(),
          role: Type.Literal('primary'),
          evidenceRefId: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    conflicts: Type.Optional(
      Type.Array(
        Type.Object(
          {
            type: Type.Enum(['type_mismatch', 'invalid_timing', 'ambiguous_boundary']),
            severity: Type.Enum(['info', 'warning']),
            message: Type.String(),
          },
          { additionalProperties: false },
        ),
      ),
    ),
    parentSceneId: Type.Optional(Type.String()),
    childSceneIds: Type.Optional(Type.Array(Type.String())),
    analysisJobId: Type.Optional(Type.String()),
    analysisState: Type.Enum(['not_planned', 'queued', 'completed', 'failed']),
  },
  { additionalProperties: false },
);
export type Scene = Type.Static<typeof Scene>;

export const QuickScene = Type.Object(
  {
    type: Type.String(),
    startTs: Type.String(),
    endTs: Type.String(),
    durationMs: Type.Number(),
    confidence: Type.Number(),
    appPackage: Type.Optional(Type.String()),
    metadata: Type.Object(
      {
        detail: Type.Optional(Type.String()),
        frames: Type.Optional(Type.Integer()),
        jankyFrames: Type.Optional(Type.Integer()),
        renderer: Type.Optional(Type.Literal('flutter')),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type QuickScene = Type.Static<typeof QuickScene>;

export const SceneVerification = Type.Object(
  {
    status: Type.Enum(['passed', 'needs_review', 'skipped']),
    verifier: Type.Literal('deterministic'),
    summary: Type.String(),
    checkedSceneCount: Type.Integer(),
    lowConfidenceSceneIds: Type.Array(Type.String()),
    conflictSceneIds: Type.Array(Type.String()),
    issues: Type.Array(
      Type.Object(
        {
          severity: Type.Enum(['info', 'warning']),
          sceneId: Type.Optional(Type.String()),
          type: Type.String(),
          message: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SceneVerification = Type.Static<typeof SceneVerification>;

export const SmartSelection = Type.Object({
  scope: Type.Optional(Type.String()),
  sceneTypes: Type.Optional(Type.Array(Type.String({ maxLength: 200 }))),
  sceneIds: Type.Optional(Type.Array(Type.String({ maxLength: 200 }))),
  reportId: Type.Optional(Type.String()),
  label: Type.Optional(Type.String()),
});
export type SmartSelection = Type.Static<typeof SmartSelection>;

export const SmartScenePreview = Type.Object(
  {
    reportId: Type.String(),
    scenes: Type.Array(Scene),
    eligibleSceneCount: Type.Integer(),
    sceneTypeCounts: Type.Record(Type.String(), Type.Integer()),
    sceneVerification: SceneVerification,
  },
  { additionalProperties: false },
);
export type SmartScenePreview = Type.Static<typeof SmartScenePreview>;

export const SceneJob = Type.Object(
  {
    jobId: Type.String(),
    analysisId: Type.String(),
    attempt: Type.Integer(),
    state: Type.Enum(['completed', 'failed']),
    startedAt: Type.Integer(),
    endedAt: Type.Integer(),
    error: Type.Optional(Type.Object({ message: Type.String() }, { additionalProperties: false })),
    interval: Type.Object(
      {
        displayedSceneId: Type.String(),
        priority: Type.Integer(),
        routeRuleId: Type.String(),
        skillId: Type.String(),
        params: common.SkillParams,
      },
      { additionalProperties: false },
    ),
    result: Type.Optional(
      Type.Object(
        {
          jobId: Type.String(),
          displayedSceneId: Type.String(),
          skillId: Type.String(),
          displayResults: Type.Array(skills.DisplayResult),
          dataEnvelopes: Type.Array(skills.DataEnvelope),
          durationMs: Type.Number(),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SceneJob = Type.Static<typeof SceneJob>;

export const SceneCachePolicy = Type.Enum(['disk_7d', 'memory_session']);
export type SceneCachePolicy = Type.Static<typeof SceneCachePolicy>;

export const SceneReport = Type.Object(
  {
    reportId: Type.String(),
    traceId: Type.String(),
    traceHash: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    traceOrigin: Type.Enum(['file', 'external_rpc']),
    cachePolicy: SceneCachePolicy,
    createdAt: Type.Integer(),
    expiresAt: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
    traceMeta: Type.Object(
      {
        durationSec: Type.Number(),
        device: Type.Optional(Type.String()),
        app: Type.Optional(Type.String()),
        androidVersion: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
    displayedScenes: Type.Array(Scene),
    sceneVerification: SceneVerification,
    cachedDataEnvelopes: Type.Array(skills.DataEnvelope),
    jobs: Type.Array(SceneJob),
    summary: Type.String(),
    insights: Type.Array(
      Type.Object(
        {
          title: Type.String(),
          body: Type.String(),
          relatedDisplayedSceneIds: Type.Array(Type.String()),
          severity: Type.Enum(['critical', 'warning', 'info']),
          evidenceRefIds: Type.Array(Type.String()),
        },
        { additionalProperties: false },
      ),
    ),
    partialReport: Type.Boolean(),
    totalDurationMs: Type.Number(),
    generatedBy: Type.Object(
      { runtime: Type.String(), model: Type.Optional(Type.String()), pipelineVersion: Type.Literal('v2') },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type SceneReport = Type.Static<typeof SceneReport>;

export const ReconstructionRequest = Type.Object({
  traceId: Type.String({ minLength: 1 }),
  options: Type.Optional(
    Type.Object({
      forceRefresh: Type.Optional(Type.Boolean()),
      generateTracks: Type.Optional(Type.Boolean()),
    }),
  ),
});
export type ReconstructionRequest = Type.Static<typeof ReconstructionRequest>;

export const ReconstructionPreview = Type.Object(
  {
    success: Type.Literal(true),
    traceDurationSec: Type.Number(),
    estimate: Type.Object(
      {
        expectedScenes: Type.Integer(),
        etaSec: Type.Integer(),
        estimatedUsd: Type.Optional(Type.Number()),
        confidence: Type.Enum(['low', 'medium', 'high']),
      },
      { additionalProperties: false },
    ),
    cached: Type.Union([
      Type.Null(),
      Type.Object(
        {
          reportId: Type.String(),
          createdAt: Type.Integer(),
          expiresAt: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
          cachePolicy: SceneCachePolicy,
          partialReport: Type.Boolean(),
          sceneCount: Type.Integer(),
          jobCount: Type.Integer(),
        },
        { additionalProperties: false },
      ),
    ]),
  },
  { additionalProperties: false },
);
export type ReconstructionPreview = Type.Static<typeof ReconstructionPreview>;

export const ReconstructionStatus = Type.Enum(['pending', 'running', 'completed', 'failed', 'cancelled']);
export type ReconstructionStatus = Type.Static<typeof ReconstructionStatus>;

export const ReconstructionState = Type.Object(
  {
    success: Type.Literal(true),
    analysisId: Type.String(),
    status: ReconstructionStatus,
    error: Type.Optional(Type.String()),
    result: Type.Optional(
      Type.Object(
        {
          reportId: Type.String(),
          summary: Type.String(),
          scenesCount: Type.Integer(),
          jobCount: Type.Integer(),
          partialReport: Type.Boolean(),
          executionTimeMs: Type.Number(),
          cachePolicy: SceneCachePolicy,
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type ReconstructionState = Type.Static<typeof ReconstructionState>;

export const SceneTrack = Type.Object(
  {
    id: Type.String(),
    type: Type.String(),
    label: Type.String(),
    startTs: Type.String(),
    endTs: Type.String(),
    durationMs: Type.Number(),
    processName: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type SceneTrack = Type.Static<typeof SceneTrack>;

export const TrackedScene = Type.Object(
  {
    id: Type.String(),
    type: Type.String(),
    sceneType: Type.String(),
    startTs: Type.String(),
    endTs: Type.String(),
    durationMs: Type.Number(),
    appPackage: Type.Optional(Type.String()),
    metadata: Type.Object(
      {
        detail: Type.Optional(Type.String()),
        frames: Type.Optional(Type.Integer()),
        jankyFrames: Type.Optional(Type.Integer()),
        renderer: Type.Optional(Type.Literal('flutter')),
      },
      { additionalProperties: false },
    ),
    severity: SceneSeverity,
  },
  { additionalProperties: false },
);
export type TrackedScene = Type.Static<typeof TrackedScene>;

export const SceneTracks = Type.Object(
  { success: Type.Literal(true), tracks: Type.Array(SceneTrack), scenes: Type.Array(TrackedScene) },
  { additionalProperties: false },
);
export type SceneTracks = Type.Static<typeof SceneTracks>;

export const DeepDiveRequest = Type.Object({
  eventId: Type.String({ maxLength: 200 }),
  eventType: Type.String({ maxLength: 200 }),
  startTs: Type.Unsafe<string | number>({ type: ['string', 'integer'] }),
  endTs: Type.Unsafe<string | number>({ type: ['string', 'integer'] }),
  appPackage: Type.Optional(Type.String({ maxLength: 500 })),
});
export type DeepDiveRequest = Type.Static<typeof DeepDiveRequest>;

export const DeepDive = Type.Object(
  {
    success: Type.Boolean(),
    eventId: Type.String(),
    skillId: Type.String(),
    description: Type.String(),
    result: Type.Array(skills.DisplayResult),
    diagnostics: Type.Array(skills.Diagnostic),
  },
  { additionalProperties: false },
);
export type DeepDive = Type.Static<typeof DeepDive>;

export const detectScenes = {
  operationId: 'detectScenes',
  body: Type.Object({ traceId: Type.String({ minLength: 1 }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), scenes: Type.Array(QuickScene), summary: Type.String() },
      { additionalProperties: false },
    ),
  },
};

export const previewReconstruction = {
  operationId: 'previewReconstruction',
  body: Type.Object({ traceId: Type.String({ minLength: 1 }) }),
  response: { '200': ReconstructionPreview },
};

export const getSceneReport = {
  operationId: 'getSceneReport',
  params: Type.Object({ reportId: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), report: SceneReport }, { additionalProperties: false }),
  },
};

export const startReconstruction = {
  operationId: 'startReconstruction',
  body: ReconstructionRequest,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        analysisId: Type.String(),
        sessionId: Type.String(),
        architecture: Type.Literal('agent-driven'),
      },
      { additionalProperties: false },
    ),
  },
};

export const deleteReconstruction = {
  operationId: 'deleteReconstruction',
  params: Type.Object({ analysisId: Type.String() }),
};

export const streamReconstruction = {
  operationId: 'streamReconstruction',
  params: Type.Object({ analysisId: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const getReconstructionStatus = {
  operationId: 'getReconstructionStatus',
  params: Type.Object({ analysisId: Type.String() }),
  response: { '200': ReconstructionState },
};

export const getReconstructionTracks = {
  operationId: 'getReconstructionTracks',
  params: Type.Object({ analysisId: Type.String() }),
  response: { '200': SceneTracks },
};

export const diveIntoScene = {
  operationId: 'diveIntoScene',
  params: Type.Object({ analysisId: Type.String() }),
  body: DeepDiveRequest,
  response: { '200': DeepDive },
};

export const cancelReconstruction = {
  operationId: 'cancelReconstruction',
  params: Type.Object({ analysisId: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), cancelled: Type.Boolean(), sessionStatus: ReconstructionStatus },
      { additionalProperties: false },
    ),
  },
};

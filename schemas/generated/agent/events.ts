// Generated from schemas/openapi/agent/events.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as skills from '../skills.js';
import * as snapshots from '../snapshots.js';
import * as results from './results.js';
import * as scenes_scenes from '../scenes/scenes.js';
import * as conversations from './conversations.js';

export const RunProgress = Type.Object({ phase: Type.String(), message: Type.String() });
export type RunProgress = Type.Static<typeof RunProgress>;

export const Thought = Type.Object({ thought: Type.String() });
export type Thought = Type.Static<typeof Thought>;

export const ToolCall = Type.Object({
  taskId: Type.String(),
  toolName: Type.String(),
  args: Type.Optional(Type.Unknown()),
  message: Type.String(),
});
export type ToolCall = Type.Static<typeof ToolCall>;

export const ToolReply = Type.Object({
  taskId: Type.String(),
  result: Type.String(),
  isError: Type.Optional(Type.Boolean()),
});
export type ToolReply = Type.Static<typeof ToolReply>;

export const ToolEvidence = Type.Object({ taskId: Type.String(), envelope: Type.Array(skills.DataEnvelope) });
export type ToolEvidence = Type.Static<typeof ToolEvidence>;

export const Degradation = Type.Object({
  module: Type.String(),
  fallback: Type.String(),
  message: Type.String(),
  error: Type.Optional(Type.String()),
  retryable: Type.Optional(Type.Boolean()),
});
export type Degradation = Type.Static<typeof Degradation>;

export const AnswerToken = Type.Object({ token: Type.String() }, { additionalProperties: false });
export type AnswerToken = Type.Static<typeof AnswerToken>;

export const RunConclusion = Type.Object(
  { conclusion: Type.String(), durationMs: Type.Integer(), turns: Type.Integer() },
  { additionalProperties: false },
);
export type RunConclusion = Type.Static<typeof RunConclusion>;

export const SnapshotCreated = Type.Object(
  {
    snapshotId: Type.String(),
    status: Type.Enum(['ready', 'partial']),
    sceneType: snapshots.SceneType,
    visibility: snapshots.Visibility,
    createdAt: Type.Integer(),
    traceId: Type.String(),
    metricCount: Type.Integer(),
    evidenceRefCount: Type.Integer(),
    sessionId: Type.String(),
    reportId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type SnapshotCreated = Type.Static<typeof SnapshotCreated>;

export const CompletedAnalysis = Type.Intersect([
  results.AnswerBody,
  results.RunFacts,
  Type.Object({
    outcome: Type.Enum(['answered', 'needs_user_input', 'recommend_full']),
    query: Type.String(),
  }),
]);
export type CompletedAnalysis = Type.Static<typeof CompletedAnalysis>;

export const ScenesDetected = Type.Object(
  {
    scenes: Type.Array(scenes_scenes.Scene),
    sceneVerification: scenes_scenes.SceneVerification,
    previewOnly: Type.Boolean(),
    analysisIntervals: Type.Integer(),
    candidateIntervals: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ScenesDetected = Type.Static<typeof ScenesDetected>;

export const TrackData = Type.Object(
  { tracks: Type.Array(scenes_scenes.SceneTrack), scenes: Type.Array(scenes_scenes.TrackedScene) },
  { additionalProperties: false },
);
export type TrackData = Type.Static<typeof TrackData>;

export const SceneEstimate = Type.Object(
  {
    etaSec: Type.Integer(),
    etaConfidence: Type.Literal('low'),
    expectedDeepDives: Type.Integer(),
    selectionMode: Type.String(),
    selectedSceneCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type SceneEstimate = Type.Static<typeof SceneEstimate>;

export const SceneJobState = Type.Object(
  {
    jobId: Type.String(),
    displayedSceneId: Type.String(),
    skillId: Type.String(),
    attempt: Type.Integer(),
    state: Type.Enum(['queued', 'running', 'completed', 'failed']),
    result: Type.Optional(Type.Object({ durationMs: Type.Number(), displayResultCount: Type.Integer() })),
    error: Type.Optional(Type.Object({ message: Type.String() })),
  },
  { additionalProperties: false },
);
export type SceneJobState = Type.Static<typeof SceneJobState>;

export const SceneReportReady = Type.Object(
  {
    reportId: Type.String(),
    partial: Type.Boolean(),
    summary: Type.String(),
    sceneCount: Type.Integer(),
    jobCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type SceneReportReady = Type.Static<typeof SceneReportReady>;

export const SceneSelectionReady = Type.Object(
  {
    reportId: Type.String(),
    sceneCount: Type.Integer(),
    sceneVerification: scenes_scenes.SceneVerification,
    candidateIntervalCount: Type.Integer(),
    sceneTypeCounts: Type.Record(Type.String(), Type.Integer()),
  },
  { additionalProperties: false },
);
export type SceneSelectionReady = Type.Static<typeof SceneSelectionReady>;

export const ScenesCancelled = Type.Object(
  { scope: Type.Literal('session'), reason: Type.String(), sessionId: Type.String() },
  { additionalProperties: false },
);
export type ScenesCancelled = Type.Static<typeof ScenesCancelled>;

export const CompletedReconstruction = Type.Object(
  {
    narrative: Type.String(),
    confidence: Type.Number(),
    executionTimeMs: Type.Number(),
    scenes: Type.Array(scenes_scenes.TrackedScene),
    trackEvents: Type.Array(scenes_scenes.SceneTrack),
    findings: Type.Array(
      Type.Object(
        {
          id: Type.Optional(Type.String()),
          severity: Type.Enum(['critical', 'warning', 'info']),
          title: Type.String(),
          description: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type CompletedReconstruction = Type.Static<typeof CompletedReconstruction>;

export const AgentFrame = Type.Object({
  type: Type.String(),
  id: Type.Optional(Type.String()),
  timestamp: Type.Integer(),
  runId: Type.String(),
  requestId: Type.String(),
  runSequence: Type.Integer(),
});
export type AgentFrame = Type.Static<typeof AgentFrame>;

export const SceneEvent = Type.Union([
  Type.Object({ event: Type.Literal('end'), data: AgentFrame }),
  Type.Object({
    event: Type.Literal('connected'),
    data: Type.Intersect([
      AgentFrame,
      Type.Object({
        architecture: Type.Literal('agent-driven'),
        sessionId: Type.String(),
        status: Type.String(),
        traceId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
        query: Type.Optional(Type.String()),
        analysisId: Type.Optional(Type.String()),
      }),
    ]),
  }),
  Type.Object({
    event: Type.Literal('error'),
    data: Type.Intersect([
      AgentFrame,
      Type.Object({ code: Type.String(), error: Type.String(), message: Type.String() }),
    ]),
  }),
  Type.Object({
    event: Type.Literal('analysis_cancelled'),
    data: Type.Intersect([
      AgentFrame,
      Type.Object({ reason: Type.String(), terminalRunStatus: Type.Literal('cancelled') }),
    ]),
  }),
  Type.Object({ event: Type.Literal('data'), data: Type.Intersect([AgentFrame, ToolEvidence]) }),
  Type.Object({
    event: Type.Literal('progress'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: RunProgress })]),
  }),
  Type.Object({
    event: Type.Literal('agent_task_dispatched'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: ToolCall })]),
  }),
  Type.Object({
    event: Type.Literal('agent_response'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: ToolReply })]),
  }),
  Type.Object({
    event: Type.Literal('scene_story_detected'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: ScenesDetected })]),
  }),
  Type.Object({
    event: Type.Literal('track_data'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: TrackData })]),
  }),
  Type.Object({
    event: Type.Literal('scene_story_smart_eta_refined'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: SceneEstimate })]),
  }),
  Type.Object({
    event: Type.Enum([
      'scene_story_queued',
      'scene_story_started',
      'scene_story_retrying',
      'scene_story_completed',
      'scene_story_failed',
    ]),
    data: Type.Intersect([AgentFrame, Type.Object({ data: SceneJobState })]),
  }),
  Type.Object({
    event: Type.Literal('scene_story_report_ready'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: SceneReportReady })]),
  }),
  Type.Object({
    event: Type.Literal('scene_story_selection_ready'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: SceneSelectionReady })]),
  }),
  Type.Object({
    event: Type.Literal('scene_story_cancelled'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: ScenesCancelled })]),
  }),
  Type.Object({
    event: Type.Literal('scene_reconstruction_completed'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: CompletedReconstruction })]),
  }),
]);
export type SceneEvent = Type.Static<typeof SceneEvent>;

export const AgentEvent = Type.Union([
  SceneEvent,
  Type.Object({
    event: Type.Literal('thought'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: Thought })]),
  }),
  Type.Object({
    event: Type.Literal('degraded'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: Degradation })]),
  }),
  Type.Object({
    event: Type.Literal('answer_token'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: AnswerToken })]),
  }),
  Type.Object({
    event: Type.Literal('conclusion'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: RunConclusion })]),
  }),
  Type.Object({
    event: Type.Literal('snapshot_created'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: SnapshotCreated })]),
  }),
  Type.Object({
    event: Type.Literal('analysis_completed'),
    data: Type.Intersect([AgentFrame, Type.Object({ data: CompletedAnalysis })]),
  }),
]);
export type AgentEvent = Type.Static<typeof AgentEvent>;

export const ConversationUpdate = Type.Union([
  Type.Object({ type: Type.Literal('progress'), content: RunProgress }),
  Type.Object({ type: Type.Literal('thought'), content: Thought }),
  Type.Object({ type: Type.Literal('agent_task_dispatched'), content: ToolCall }),
  Type.Object({ type: Type.Literal('agent_response'), content: ToolReply }),
  Type.Object({ type: Type.Literal('data'), content: ToolEvidence }),
  Type.Object({ type: Type.Literal('degraded'), content: Degradation }),
]);
export type ConversationUpdate = Type.Static<typeof ConversationUpdate>;

export const ConversationFrame = Type.Object({
  type: Type.String(),
  seqId: Type.Integer(),
  sessionId: Type.String(),
  runId: Type.String(),
});
export type ConversationFrame = Type.Static<typeof ConversationFrame>;

export const ConversationEvent = Type.Union([
  Type.Object({
    event: Type.Literal('connected'),
    data: Type.Object(
      { sessionId: Type.String(), runId: Type.String(), status: Type.String() },
      { additionalProperties: false },
    ),
  }),
  Type.Object({ event: Type.Literal('heartbeat'), data: Type.Object({ timestamp: Type.Integer() }) }),
  Type.Object({ event: Type.Literal('run_started'), data: ConversationFrame }),
  Type.Object({
    event: Type.Literal('runtime_update'),
    data: Type.Intersect([ConversationFrame, Type.Object({ update: ConversationUpdate })]),
  }),
  Type.Object({
    event: Type.Literal('run_completed'),
    data: Type.Intersect([ConversationFrame, Type.Object({ outcome: conversations.ConversationOutcome })]),
  }),
  Type.Object({
    event: Type.Literal('run_failed'),
    data: Type.Intersect([ConversationFrame, Type.Object({ code: Type.String(), error: Type.String() })]),
  }),
]);
export type ConversationEvent = Type.Static<typeof ConversationEvent>;

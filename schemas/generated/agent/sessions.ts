// Generated from schemas/openapi/agent/sessions.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as scenes_scenes from '../scenes/scenes.js';
import * as results from './results.js';
import * as common from '../common.js';

export const TraceTime = Type.Unsafe<string | number>({
  type: ['string', 'integer'],
  pattern: '^\\d{1,19}$',
  minimum: 0,
  maximum: 9007199254740991,
});
export type TraceTime = Type.Static<typeof TraceTime>;

export const SelectionContext = Type.Object({
  kind: Type.Enum(['area', 'track_event']),
  startNs: Type.Optional(TraceTime),
  endNs: Type.Optional(TraceTime),
  ts: Type.Optional(TraceTime),
  dur: Type.Optional(TraceTime),
  eventId: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'integer'], maxLength: 100 })),
  trackUri: Type.Optional(Type.String({ maxLength: 500 })),
  tracks: Type.Optional(Type.Array(Type.Record(Type.String(), Type.Unknown()), { maxItems: 200 })),
});
export type SelectionContext = Type.Static<typeof SelectionContext>;

export const AgentTimeRange = Type.Object({ start: Type.Optional(TraceTime), end: Type.Optional(TraceTime) });
export type AgentTimeRange = Type.Static<typeof AgentTimeRange>;

export const AnalyzeOptions = Type.Object({
  analysisMode: Type.Optional(Type.Enum(['fast', 'full', 'auto'])),
  outputLanguage: Type.Optional(Type.Enum(['en', 'zh-CN'])),
  preset: Type.Optional(Type.Enum(['smart'])),
  smartAction: Type.Optional(Type.Enum(['preview', 'analyze'])),
  smartSelection: Type.Optional(scenes_scenes.SmartSelection),
  selectionContext: Type.Optional(SelectionContext),
  packageName: Type.Optional(Type.String({ maxLength: 255 })),
  timeRange: Type.Optional(AgentTimeRange),
  blockedStrategyIds: Type.Optional(Type.Array(Type.String(), { maxItems: 100 })),
  forceRefresh: Type.Optional(Type.Boolean()),
  generateTracks: Type.Optional(Type.Boolean()),
  codeAwareMode: Type.Optional(Type.Unknown()),
  codebaseIds: Type.Optional(Type.Unknown()),
  knowledgeSourceIds: Type.Optional(Type.Unknown()),
});
export type AnalyzeOptions = Type.Static<typeof AnalyzeOptions>;

export const AnalyzeRequest = Type.Object({
  traceId: Type.Optional(Type.String()),
  sessionId: Type.Optional(Type.String()),
  referenceTraceId: Type.Optional(Type.String()),
  query: Type.String(),
  providerId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
  selectionContext: Type.Optional(SelectionContext),
  traceContext: Type.Optional(Type.Array(Type.Record(Type.String(), Type.Unknown()), { maxItems: 20 })),
  options: Type.Optional(AnalyzeOptions),
});
export type AnalyzeRequest = Type.Static<typeof AnalyzeRequest>;

export const SessionStatus = Type.Enum([
  'pending',
  'running',
  'awaiting_user',
  'completed',
  'failed',
  'cancelled',
]);
export type SessionStatus = Type.Static<typeof SessionStatus>;

export const RunStarted = Type.Object(
  {
    success: Type.Literal(true),
    sessionId: Type.String(),
    runId: Type.String(),
    requestId: Type.String(),
    runSequence: Type.Integer(),
    isNewSession: Type.Boolean(),
    message: Type.String(),
    architecture: Type.Literal('agent-driven'),
    providerSnapshotChanged: Type.Optional(Type.Boolean()),
    observability: results.Observability,
  },
  { additionalProperties: false },
);
export type RunStarted = Type.Static<typeof RunStarted>;

export const SessionResult = Type.Intersect([
  results.AnswerBody,
  results.RunFacts,
  Type.Object({ answer: Type.String(), findingsCount: Type.Integer() }),
]);
export type SessionResult = Type.Static<typeof SessionResult>;

export const TurnResult = Type.Intersect([
  results.AnswerBody,
  results.RunFacts,
  Type.Object({ message: Type.String() }),
]);
export type TurnResult = Type.Static<typeof TurnResult>;

export const SessionState = Type.Object(
  {
    success: Type.Literal(true),
    sessionId: Type.String(),
    status: SessionStatus,
    traceId: Type.Optional(Type.String()),
    query: Type.String(),
    createdAt: Type.Integer(),
    observability: results.Observability,
    result: Type.Optional(SessionResult),
    error: Type.Optional(Type.String()),
    errorCode: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type SessionState = Type.Static<typeof SessionState>;

export const SessionItem = Type.Object(
  {
    sessionId: Type.String(),
    status: Type.String(),
    traceId: Type.Optional(Type.String()),
    query: Type.String(),
    createdAt: Type.Integer(),
    isActive: Type.Boolean(),
    turnCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type SessionItem = Type.Static<typeof SessionItem>;

export const TurnIntent = Type.Object(
  {
    primaryGoal: Type.String(),
    followUpType: Type.Enum(['initial', 'follow_up']),
    aspects: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type TurnIntent = Type.Static<typeof TurnIntent>;

export const Turn = Type.Object(
  {
    turnId: Type.String(),
    turnIndex: Type.Integer(),
    timestamp: Type.Integer(),
    query: Type.String(),
    intent: TurnIntent,
    completed: Type.Boolean(),
    success: Type.Unsafe<boolean | null>({ type: ['boolean', 'null'] }),
    partial: Type.Boolean(),
    confidence: Type.Optional(Type.Number()),
    findingCount: Type.Integer(),
    severityCounts: Type.Record(Type.String(), Type.Integer()),
    conclusionPreview: Type.Optional(Type.String()),
    result: Type.Optional(Type.Union([TurnResult, Type.Null()])),
    findings: Type.Optional(Type.Array(results.Finding)),
  },
  { additionalProperties: false },
);
export type Turn = Type.Static<typeof Turn>;

export const TurnNavigation = Type.Object(
  {
    previousTurnId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    nextTurnId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    previousTurnIndex: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
    nextTurnIndex: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
  },
  { additionalProperties: false },
);
export type TurnNavigation = Type.Static<typeof TurnNavigation>;

export const RespondRequest = Type.Object({
  action: Type.Enum(['continue', 'abort']),
  runId: Type.Optional(Type.String()),
  response: Type.Optional(Type.String({ maxLength: 50000 })),
});
export type RespondRequest = Type.Static<typeof RespondRequest>;

export const Cancelled = Type.Object(
  {
    success: Type.Literal(true),
    sessionId: Type.String(),
    runId: Type.String(),
    status: Type.Literal('cancelled'),
    sessionStatus: SessionStatus,
    outcome: Type.Enum(['cancelled', 'already_cancelled']),
    reason: Type.String(),
  },
  { additionalProperties: false },
);
export type Cancelled = Type.Static<typeof Cancelled>;

export const Responded = Type.Object({
  success: Type.Literal(true),
  sessionId: Type.String(),
  runId: Type.String(),
  status: Type.Enum(['running', 'cancelled']),
});
export type Responded = Type.Static<typeof Responded>;

export const FocusTarget = Type.Object(
  {
    entityType: Type.Optional(Type.Enum(['frame', 'process', 'thread', 'session'])),
    entityId: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'integer'], maxLength: 200 })),
    timeRange: Type.Optional(AgentTimeRange),
    metricName: Type.Optional(Type.String({ maxLength: 200 })),
    question: Type.Optional(Type.String({ maxLength: 1000 })),
  },
  { additionalProperties: false },
);
export type FocusTarget = Type.Static<typeof FocusTarget>;

export const Interaction = Type.Object({
  type: Type.Enum(['click', 'query', 'drill_down', 'compare', 'extend', 'explicit']),
  target: FocusTarget,
  context: Type.Optional(Type.Unknown()),
});
export type Interaction = Type.Static<typeof Interaction>;

export const Focus = Type.Object(
  {
    id: Type.String(),
    type: Type.Enum(['entity', 'timeRange', 'metric', 'question']),
    target: FocusTarget,
    weight: Type.Number(),
    lastInteractionTime: Type.Integer(),
    interactionCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Focus = Type.Static<typeof Focus>;

export const SessionReport = Type.Object(
  {
    sessionId: Type.String(),
    traceId: Type.Optional(Type.String()),
    query: Type.String(),
    createdAt: Type.Integer(),
    completedAt: Type.Integer(),
    summary: Type.Object(
      {
        conclusion: Type.String(),
        confidence: Type.Number(),
        totalDurationMs: Type.Integer(),
        rounds: Type.Integer(),
        partial: Type.Optional(Type.Boolean()),
      },
      { additionalProperties: false },
    ),
    reportUrl: Type.Optional(Type.String()),
    resultSnapshotId: Type.Optional(Type.String()),
    findings: Type.Array(results.Finding),
    hypotheses: Type.Array(Type.Unknown()),
    conversationTimeline: Type.Array(results.TimelineStep),
    queryHistory: Type.Array(
      Type.Object(
        { turn: Type.Integer(), timestamp: Type.Integer(), query: Type.String() },
        { additionalProperties: false },
      ),
    ),
    conclusionHistory: Type.Array(
      Type.Object(
        { turn: Type.Integer(), timestamp: Type.Integer(), conclusion: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
    ),
    claimSupport: Type.Array(results.ClaimSupport),
    claimVerificationResult: results.ClaimVerification,
    resultContract: results.ResultContract,
  },
  { additionalProperties: false },
);
export type SessionReport = Type.Static<typeof SessionReport>;

export const FeedbackRequest = Type.Object({
  rating: Type.Optional(Type.Enum(['positive', 'negative'])),
  dimensions: Type.Optional(Type.Array(Type.String(), { maxItems: 15 })),
  comment: Type.Optional(Type.String()),
  runId: Type.Optional(Type.String()),
  turnIndex: Type.Optional(Type.Integer()),
  targetKind: Type.Optional(
    Type.Enum([
      'session',
      'conclusion',
      'finding',
      'claim',
      'evidence',
      'pattern',
      'case_candidate',
      'skill_note',
      'injection',
    ]),
  ),
  targetId: Type.Optional(Type.String({ maxLength: 300 })),
  eventKind: Type.Optional(Type.Enum(['created', 'replaced', 'retracted'])),
  feedbackId: Type.Optional(common.Id),
  supersedesEventId: Type.Optional(common.Id),
  idempotencyKey: Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })),
  source: Type.Optional(Type.Enum(['ui', 'cli', 'api'])),
});
export type FeedbackRequest = Type.Static<typeof FeedbackRequest>;

export const LogSummary = Type.Object(
  {
    sessionId: Type.String(),
    startTime: Type.Integer(),
    endTime: Type.Optional(Type.Integer()),
    logCount: Type.Integer(),
    errorCount: Type.Integer(),
    warnCount: Type.Integer(),
    components: Type.Array(Type.String()),
    traceId: Type.Optional(Type.String()),
    query: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type LogSummary = Type.Static<typeof LogSummary>;

export const LogLine = Type.Object(
  {
    timestamp: Type.Integer(),
    level: Type.Enum(['info', 'warn', 'error']),
    component: Type.String(),
    message: Type.String(),
    data: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  },
  { additionalProperties: false },
);
export type LogLine = Type.Static<typeof LogLine>;

export const Resumed = Type.Object(
  {
    success: Type.Literal(true),
    sessionId: Type.String(),
    status: SessionStatus,
    restored: Type.Boolean(),
    message: Type.String(),
    observability: results.Observability,
    traceId: Type.Optional(Type.String()),
    historyEndpoints: Type.Optional(Type.Object({ turns: Type.String(), latestTurn: Type.String() })),
    restoredStats: Type.Optional(
      Type.Object(
        {
          turnCount: Type.Integer(),
          latestTurn: Type.Object({ turnId: Type.String(), turnIndex: Type.Integer(), query: Type.String() }),
        },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Resumed = Type.Static<typeof Resumed>;

export const analyze = { operationId: 'analyze', body: AnalyzeRequest, response: { '200': RunStarted } };

export const startRun = {
  operationId: 'startRun',
  params: Type.Object({ sessionId: Type.String() }),
  body: AnalyzeRequest,
  response: { '200': RunStarted },
};

export const listAgentSessions = {
  operationId: 'listAgentSessions',
  querystring: Type.Object({
    traceId: Type.Optional(Type.String({ pattern: '^[\\w.:@-]{1,200}$' })),
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 20 }),
    includeRecoverable: Type.Boolean({ default: true }),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        activeSessions: Type.Array(SessionItem),
        recoverableSessions: Type.Array(SessionItem),
        totalActive: Type.Integer(),
        totalRecoverable: Type.Integer(),
      },
      { additionalProperties: false },
    ),
  },
};

export const resumeSession = {
  operationId: 'resumeSession',
  body: Type.Object({ sessionId: Type.String(), traceId: Type.Optional(Type.String()) }),
  response: { '200': Resumed },
};

export const streamRun = {
  operationId: 'streamRun',
  params: Type.Object({ runId: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const listAgentLogs = {
  operationId: 'listAgentLogs',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), sessions: Type.Array(LogSummary), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const getAgentLog = {
  operationId: 'getAgentLog',
  params: Type.Object({ sessionId: Type.String() }),
  querystring: Type.Object({
    level: Type.Optional(Type.Enum(['info', 'warn', 'error'])),
    component: Type.Optional(Type.String()),
    search: Type.Optional(Type.String()),
    limit: Type.Integer({ minimum: 1, maximum: 10000, default: 1000 }),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        sessionId: Type.String(),
        logs: Type.Array(LogLine),
        count: Type.Integer(),
      },
      { additionalProperties: false },
    ),
  },
};

export const deleteAgentSession = {
  operationId: 'deleteAgentSession',
  params: Type.Object({ sessionId: Type.String() }),
};

export const streamSession = {
  operationId: 'streamSession',
  params: Type.Object({ sessionId: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const getSessionStatus = {
  operationId: 'getSessionStatus',
  params: Type.Object({ sessionId: Type.String() }),
  response: { '200': SessionState },
};

export const listTurns = {
  operationId: 'listTurns',
  params: Type.Object({ sessionId: Type.String() }),
  querystring: Type.Object({
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 20 }),
    offset: Type.Integer({ minimum: 0, maximum: 1000000, default: 0 }),
    order: Type.Enum(['asc', 'desc'], { default: 'desc' }),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        sessionId: Type.String(),
        traceId: Type.Optional(Type.String()),
        totalTurns: Type.Integer(),
        turns: Type.Array(Turn),
        latestTurn: Type.Union([Turn, Type.Null()]),
        pagination: Type.Object(
          {
            limit: Type.Integer(),
            offset: Type.Integer(),
            order: Type.Enum(['asc', 'desc']),
            hasMore: Type.Boolean(),
          },
          { additionalProperties: false },
        ),
      },
      { additionalProperties: false },
    ),
  },
};

export const getTurn = {
  operationId: 'getTurn',
  params: Type.Object({ sessionId: Type.String(), turnId: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), sessionId: Type.String(), turn: Turn, navigation: TurnNavigation },
      { additionalProperties: false },
    ),
  },
};

export const respond = {
  operationId: 'respond',
  params: Type.Object({ sessionId: Type.String() }),
  body: RespondRequest,
  response: { '200': Responded },
};

export const respondInSession = {
  operationId: 'respondInSession',
  params: Type.Object({ sessionId: Type.String() }),
  body: RespondRequest,
  response: { '200': Responded },
};

export const cancelRun = {
  operationId: 'cancelRun',
  params: Type.Object({ sessionId: Type.String() }),
  body: Type.Object({ runId: Type.Optional(Type.String()) }),
  response: { '200': Cancelled },
};

export const recordInteraction = {
  operationId: 'recordInteraction',
  params: Type.Object({ sessionId: Type.String() }),
  body: Interaction,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), sessionId: Type.String(), focusCount: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const getFocus = {
  operationId: 'getFocus',
  params: Type.Object({ sessionId: Type.String() }),
  querystring: Type.Object({ limit: Type.Integer({ minimum: 1, maximum: 100, default: 10 }) }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        sessionId: Type.String(),
        focuses: Type.Array(Focus),
        context: Type.String(),
      },
      { additionalProperties: false },
    ),
  },
};

export const getSessionReport = {
  operationId: 'getSessionReport',
  params: Type.Object({ sessionId: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), report: SessionReport },
      { additionalProperties: false },
    ),
  },
};

export const sendFeedback = {
  operationId: 'sendFeedback',
  params: Type.Object({ sessionId: Type.String() }),
  headers: Type.Object({ 'idempotency-key': Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })) }),
  body: FeedbackRequest,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        schemaVersion: Type.Literal(1),
        eventId: Type.String(),
        feedbackId: Type.String(),
        idempotencyKey: Type.String(),
        idempotent: Type.Boolean(),
        durableFeedbackStored: Type.Boolean(),
        storageDisposition: Type.Enum(['stored_scoped', 'stored_private_local']),
      },
      { additionalProperties: false },
    ),
  },
};

// Generated from schemas/openapi/external-issues.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const IssueId = Type.String({ pattern: '^[A-Za-z0-9][A-Za-z0-9._:-]{0,159}$' });
export type IssueId = Type.Static<typeof IssueId>;

export const IssueText = Type.String({ maxLength: 2000 });
export type IssueText = Type.Static<typeof IssueText>;

export const PinnedRun = Type.Object({
  runId: IssueId,
  runManifestId: IssueId,
  resultSnapshotId: Type.Optional(IssueId),
});
export type PinnedRun = Type.Static<typeof PinnedRun>;

export const IssueReferences = Type.Object(
  {
    claimIds: Type.Array(Type.String(), { maxItems: 100 }),
    findingIds: Type.Array(Type.String(), { maxItems: 100 }),
    evidenceRefIds: Type.Array(Type.String(), { maxItems: 100 }),
    skillIds: Type.Array(Type.String(), { maxItems: 100 }),
  },
  { additionalProperties: false },
);
export type IssueReferences = Type.Static<typeof IssueReferences>;

export const IssueSignal = Type.Object(
  {
    signalId: Type.String(),
    kind: Type.Enum([
      'unsupported_claim',
      'uncertain_claim',
      'partial_quality_gate',
      'skill_error',
      'skill_empty_result',
      'low_scene_confidence',
      'identity_unresolved',
      'user_reported_inaccuracy',
    ]),
    severity: Type.Enum(['info', 'warning', 'error']),
    summary: Type.String(),
    references: IssueReferences,
  },
  { additionalProperties: false },
);
export type IssueSignal = Type.Static<typeof IssueSignal>;

export const NoReviewReason = Type.Enum([
  'private_analysis',
  'provider_snapshot_changed',
  'provider_not_found',
  'provider_credentials_unavailable',
  'runtime_not_supported',
]);
export type NoReviewReason = Type.Static<typeof NoReviewReason>;

export const IssueOpportunity = Type.Object(
  {
    schemaVersion: Type.Literal('external_issue_opportunity@1'),
    runId: Type.String(),
    runManifestId: Type.String(),
    resultSnapshotId: Type.Optional(Type.String()),
    status: Type.Enum(['available', 'not_needed', 'disabled']),
    agentReviewAvailable: Type.Boolean(),
    agentReviewUnavailableReason: Type.Optional(NoReviewReason),
    signals: Type.Array(IssueSignal),
  },
  { additionalProperties: false },
);
export type IssueOpportunity = Type.Static<typeof IssueOpportunity>;

export const IssueQuestion = Type.Object(
  { questionId: IssueId, prompt: Type.String({ minLength: 1, maxLength: 500 }), required: Type.Boolean() },
  { additionalProperties: false },
);
export type IssueQuestion = Type.Static<typeof IssueQuestion>;

export const IssueSeed = Type.Object(
  {
    problemStatement: IssueText,
    expectedBehavior: IssueText,
    reproductionHint: IssueText,
    suggestedContribution: IssueText,
  },
  { additionalProperties: false },
);
export type IssueSeed = Type.Static<typeof IssueSeed>;

export const IssueCandidate = Type.Object(
  {
    candidateId: IssueId,
    decision: Type.Enum(['report', 'needs_user_input', 'needs_verification', 'not_reportable']),
    ownership: Type.Enum(['analysis', 'skill', 'strategy', 'runtime', 'trace_data', 'product_ui', 'unknown']),
    contributionKind: Type.Enum([
      'bug_report',
      'skill_improvement',
      'strategy_improvement',
      'runtime_compatibility',
      'documentation',
      'ui_feedback',
      'trace_fixture',
      'none',
    ]),
    confidence: Type.Enum(['low', 'medium', 'high']),
    title: Type.String({ maxLength: 200, pattern: '\\S' }),
    agentAssessment: IssueText,
    basisSignalIds: Type.Array(Type.String(), { minItems: 1, maxItems: 10 }),
    references: IssueReferences,
    missingEvidence: Type.Array(Type.String({ maxLength: 500 }), { maxItems: 10 }),
    userQuestions: Type.Array(IssueQuestion, { maxItems: 2 }),
    draftSeed: IssueSeed,
  },
  { additionalProperties: false },
);
export type IssueCandidate = Type.Static<typeof IssueCandidate>;

export const IssueCandidates = Type.Array(IssueCandidate, { minItems: 1, maxItems: 3 });
export type IssueCandidates = Type.Static<typeof IssueCandidates>;

export const IssueReview = Type.Object(
  {
    schemaVersion: Type.Literal('external_issue_review@1'),
    runId: Type.String(),
    runManifestId: Type.String(),
    source: Type.Enum(['agent', 'deterministic_fallback']),
    model: Type.Optional(Type.String()),
    fallbackReason: Type.Optional(Type.Union([NoReviewReason, Type.Literal('agent_invalid')])),
    candidates: IssueCandidates,
    serverAttestation: Type.String(),
  },
  { additionalProperties: false },
);
export type IssueReview = Type.Static<typeof IssueReview>;

export const IssueAnswer = Type.Object({ questionId: IssueId, answer: IssueText });
export type IssueAnswer = Type.Static<typeof IssueAnswer>;

export const IssueDraftRequest = Type.Object(
  {
    runId: IssueId,
    runManifestId: IssueId,
    resultSnapshotId: Type.Optional(IssueId),
    review: IssueReview,
    candidateId: IssueId,
    answers: Type.Optional(Type.Array(IssueAnswer, { maxItems: 2 })),
    sensitiveDataReviewed: Type.Boolean(),
    securitySensitive: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type IssueDraftRequest = Type.Static<typeof IssueDraftRequest>;

export const IssueDraft = Type.Object(
  {
    schemaVersion: Type.Literal('external_issue_draft@1'),
    runId: Type.String(),
    candidateId: Type.String(),
    title: Type.String(),
    body: Type.String({ maxLength: 8000 }),
    githubUrl: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    fingerprint: Type.String(),
    redactions: Type.Array(Type.String()),
    notSubmitted: Type.Literal(true),
  },
  { additionalProperties: false },
);
export type IssueDraft = Type.Static<typeof IssueDraft>;

export const findIssueOpportunity = {
  operationId: 'findIssueOpportunity',
  params: Type.Object({ sessionId: Type.String() }),
  body: PinnedRun,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), opportunity: IssueOpportunity },
      { additionalProperties: false },
    ),
  },
};

export const reviewIssue = {
  operationId: 'reviewIssue',
  params: Type.Object({ sessionId: Type.String() }),
  body: PinnedRun,
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        opportunity: IssueOpportunity,
        review: IssueReview,
        validationWarnings: Type.Array(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const draftIssue = {
  operationId: 'draftIssue',
  params: Type.Object({ sessionId: Type.String() }),
  body: IssueDraftRequest,
  response: {
    '200': Type.Object({ success: Type.Literal(true), draft: IssueDraft }, { additionalProperties: false }),
  },
};

// Generated from schemas/openapi/agent/results.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as skills from '../skills.js';
import * as common from '../common.js';
import * as scenes_scenes from '../scenes/scenes.js';

export const Recommendation = Type.Object(
  { id: Type.String(), text: Type.String(), priority: Type.Enum(['high', 'medium', 'low']) },
  { additionalProperties: false },
);
export type Recommendation = Type.Static<typeof Recommendation>;

export const Finding = Type.Object(
  {
    id: Type.String(),
    severity: Type.Enum(['critical', 'warning', 'info']),
    title: Type.String(),
    description: Type.String(),
    category: Type.String(),
    confidence: Type.Optional(Type.Number()),
    evidence: Type.Optional(Type.Array(Type.String())),
    recommendations: Type.Array(Recommendation),
  },
  { additionalProperties: false },
);
export type Finding = Type.Static<typeof Finding>;

export const ResultAction = Type.Object(
  {
    id: Type.String(),
    label: Type.String(),
    priority: Type.Enum(['high', 'medium', 'low']),
    sourceDiagnosticId: Type.String(),
  },
  { additionalProperties: false },
);
export type ResultAction = Type.Static<typeof ResultAction>;

export const ResultContract = Type.Object(
  {
    version: Type.Literal('1.0.0'),
    dataEnvelopes: Type.Array(skills.DataEnvelope),
    diagnostics: Type.Array(Finding),
    actions: Type.Array(ResultAction),
  },
  { additionalProperties: false },
);
export type ResultContract = Type.Static<typeof ResultContract>;

export const RankedConclusion = Type.Object(
  { rank: Type.Integer(), statement: Type.String() },
  { additionalProperties: false },
);
export type RankedConclusion = Type.Static<typeof RankedConclusion>;

export const ChainLink = Type.Object(
  { conclusionId: Type.String(), text: Type.String() },
  { additionalProperties: false },
);
export type ChainLink = Type.Static<typeof ChainLink>;

export const ClaimReference = Type.Object(
  {
    evidenceRefId: Type.String(),
    rowIndex: Type.Integer(),
    column: Type.String(),
    value: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type ClaimReference = Type.Static<typeof ClaimReference>;

export const ContractClaim = Type.Object(
  { id: Type.String(), text: Type.String(), references: Type.Array(ClaimReference) },
  { additionalProperties: false },
);
export type ContractClaim = Type.Static<typeof ContractClaim>;

export const ConclusionContract = Type.Object(
  {
    schemaVersion: Type.Literal('conclusion_contract_v1'),
    mode: Type.Enum(['initial_report', 'focused_answer', 'need_input']),
    conclusions: Type.Array(RankedConclusion),
    clusters: Type.Array(Type.Unknown()),
    evidenceChain: Type.Array(ChainLink),
    uncertainties: Type.Array(Type.String()),
    nextSteps: Type.Array(Type.String()),
    claims: Type.Array(ContractClaim),
  },
  { additionalProperties: false },
);
export type ConclusionContract = Type.Static<typeof ConclusionContract>;

export const AnchorContext = Type.Object(
  {
    traceId: Type.Optional(Type.String()),
    producerKind: Type.Optional(Type.String()),
    skillId: Type.Optional(Type.String()),
    stepId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type AnchorContext = Type.Static<typeof AnchorContext>;

export const AnchorCell = Type.Object(
  {
    column: Type.String(),
    rowIndex: Type.Integer(),
    value: Type.Optional(Type.String()),
    actualValue: Type.Optional(common.Cell),
    measures: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type AnchorCell = Type.Static<typeof AnchorCell>;

export const ClaimAnchor = Type.Object(
  {
    anchorId: Type.String(),
    evidenceRefId: Type.String(),
    context: AnchorContext,
    cells: Type.Array(AnchorCell),
    missing: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type ClaimAnchor = Type.Static<typeof ClaimAnchor>;

export const SupportLevel = Type.Enum(['verified', 'partial', 'inference', 'unsupported']);
export type SupportLevel = Type.Static<typeof SupportLevel>;

export const ClaimReason = Type.Object(
  { code: Type.String(), message: Type.String() },
  { additionalProperties: false },
);
export type ClaimReason = Type.Static<typeof ClaimReason>;

export const ClaimSupport = Type.Object(
  {
    claimId: Type.String(),
    text: Type.String(),
    kind: Type.Enum(['numeric', 'categorical']),
    supportLevel: SupportLevel,
    reason: Type.Optional(ClaimReason),
    anchors: Type.Array(ClaimAnchor),
  },
  { additionalProperties: false },
);
export type ClaimSupport = Type.Static<typeof ClaimSupport>;

export const ReferenceResult = Type.Object(
  { evidenceRefId: Type.String(), status: Type.Enum(['matched', 'missing', 'value_mismatch']) },
  { additionalProperties: false },
);
export type ReferenceResult = Type.Static<typeof ReferenceResult>;

export const ClaimResult = Type.Object(
  { claimId: Type.String(), status: SupportLevel, referenceResults: Type.Array(ReferenceResult) },
  { additionalProperties: false },
);
export type ClaimResult = Type.Static<typeof ClaimResult>;

export const ClaimIssue = Type.Object(
  {
    claimId: Type.String(),
    severity: Type.Enum(['error', 'warning']),
    code: Type.String(),
    message: Type.String(),
  },
  { additionalProperties: false },
);
export type ClaimIssue = Type.Static<typeof ClaimIssue>;

export const ClaimVerification = Type.Object(
  {
    schemaVersion: Type.Literal('claim_verifier@1'),
    status: Type.Enum(['passed', 'failed', 'partial', 'not_checked']),
    policy: Type.Literal('retry'),
    passed: Type.Boolean(),
    checkedClaimCount: Type.Integer(),
    unsupportedClaimCount: Type.Integer(),
    claimResults: Type.Array(ClaimResult),
    issues: Type.Array(ClaimIssue),
  },
  { additionalProperties: false },
);
export type ClaimVerification = Type.Static<typeof ClaimVerification>;

export const IdentityResolution = Type.Object(
  {
    identityRefId: Type.String(),
    target: Type.String(),
    status: Type.Enum(['verified', 'weak', 'missing']),
    processes: Type.Array(Type.String()),
    warnings: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type IdentityResolution = Type.Static<typeof IdentityResolution>;

export const UiActionSource = Type.Object(
  { evidenceRefId: Type.String(), skillId: Type.String() },
  { additionalProperties: false },
);
export type UiActionSource = Type.Static<typeof UiActionSource>;

export const UiActionPayload = Type.Object(
  {
    ts: Type.Optional(Type.String()),
    startNs: Type.Optional(Type.String()),
    endNs: Type.Optional(Type.String()),
    traceId: Type.Optional(Type.String()),
    artifactId: Type.Optional(Type.String()),
    evidenceRefId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type UiActionPayload = Type.Static<typeof UiActionPayload>;

export const UiAction = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    id: Type.String(),
    kind: Type.Enum(['navigate_timeline', 'navigate_range', 'open_evidence_table', 'pin_evidence']),
    title: Type.String(),
    reason: Type.String(),
    requiresConfirmation: Type.Literal(true),
    source: UiActionSource,
    payload: UiActionPayload,
  },
  { additionalProperties: false },
);
export type UiAction = Type.Static<typeof UiAction>;

export const AnswerBody = Type.Object({
  conclusion: Type.String(),
  confidence: Type.Number(),
  rounds: Type.Integer(),
  partial: Type.Optional(Type.Boolean()),
  terminationReason: Type.Optional(
    Type.Enum(['max_turns', 'max_budget_usd', 'max_structured_output_retries', 'execution_error', 'timeout']),
  ),
  terminationMessage: Type.Optional(Type.String()),
  terminationCode: Type.Optional(Type.String()),
  retryable: Type.Optional(Type.Boolean()),
  findings: Type.Array(Finding),
  hypotheses: Type.Array(Type.Unknown()),
  resultContract: ResultContract,
  conclusionContract: ConclusionContract,
  claimSupport: Type.Array(ClaimSupport),
  claimVerificationResult: ClaimVerification,
  identityResolutions: Type.Array(IdentityResolution),
  uiActionProposals: Type.Array(UiAction),
});
export type AnswerBody = Type.Static<typeof AnswerBody>;

export const Observability = Type.Object({
  runId: Type.String(),
  requestId: Type.String(),
  runSequence: Type.Integer(),
  status: Type.Optional(Type.String()),
});
export type Observability = Type.Static<typeof Observability>;

export const TraceEvidence = Type.Object(
  {
    sqlCount: Type.Integer(),
    skillCount: Type.Integer(),
    dataEnvelopeCount: Type.Integer(),
    artifactCount: Type.Integer(),
    evidenceRefCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type TraceEvidence = Type.Static<typeof TraceEvidence>;

export const NonEvidenceContext = Type.Object(
  {
    frontendPrequeryCount: Type.Integer(),
    memoryHintCount: Type.Integer(),
    conversationContextCount: Type.Integer(),
    strategyHintCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type NonEvidenceContext = Type.Static<typeof NonEvidenceContext>;

export const ClaimAudit = Type.Object(
  {
    totalClaims: Type.Integer(),
    verifiedClaims: Type.Integer(),
    unsupportedClaims: Type.Integer(),
    uncertainClaims: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ClaimAudit = Type.Static<typeof ClaimAudit>;

export const QualityGates = Type.Object(
  {
    finalReportContract: Type.Enum(['passed', 'partial', 'not_applicable']),
    claimVerification: Type.Enum(['passed', 'partial', 'not_applicable']),
    identityResolution: Type.Enum(['passed', 'partial', 'not_applicable']),
  },
  { additionalProperties: false },
);
export type QualityGates = Type.Static<typeof QualityGates>;

export const RunOutputs = Type.Object(
  {
    reportId: Type.Optional(Type.String()),
    reportUrl: Type.Optional(Type.String()),
    resultSnapshotId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type RunOutputs = Type.Static<typeof RunOutputs>;

export const AnalysisReceipt = Type.Object(
  {
    schemaVersion: Type.Literal(2),
    runManifestId: Type.String(),
    runId: Type.String(),
    sessionId: Type.String(),
    traceId: Type.Optional(Type.String()),
    mode: Type.String(),
    resolvedMode: Type.Enum(['quick', 'full']),
    runtime: Type.String(),
    providerId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    model: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    generatedAt: Type.Integer(),
    traceEvidence: TraceEvidence,
    nonEvidenceContext: NonEvidenceContext,
    claimAudit: ClaimAudit,
    qualityGates: QualityGates,
    outputs: RunOutputs,
  },
  { additionalProperties: false },
);
export type AnalysisReceipt = Type.Static<typeof AnalysisReceipt>;

export const ComparisonSection = Type.Object(
  {
    source: Type.String(),
    title: Type.String(),
    markdown: Type.String(),
    limitations: Type.Array(Type.String()),
    evidencePack: Type.Array(Type.String()),
  },
  { additionalProperties: false },
);
export type ComparisonSection = Type.Static<typeof ComparisonSection>;

export const TimelineStep = Type.Object(
  {
    ordinal: Type.Integer(),
    phase: Type.Enum(['progress', 'thinking', 'tool', 'error']),
    role: Type.Enum(['system', 'agent']),
    timestamp: Type.Integer(),
    content: Type.Object({ text: Type.String() }),
  },
  { additionalProperties: false },
);
export type TimelineStep = Type.Static<typeof TimelineStep>;

export const RunFacts = Type.Object({
  totalDurationMs: Type.Integer(),
  terminalRunStatus: Type.Literal('completed'),
  observability: Observability,
  reportUrl: Type.Optional(Type.String()),
  resultSnapshotId: Type.Optional(Type.String()),
  conversationTimeline: Type.Array(TimelineStep),
  analysisReceipt: AnalysisReceipt,
  comparisonReportSection: Type.Optional(ComparisonSection),
  smartScenePreview: Type.Optional(scenes_scenes.SmartScenePreview),
});
export type RunFacts = Type.Static<typeof RunFacts>;

export const SkillTally = Type.Object(
  {
    skillId: Type.String(),
    contentFingerprint: Type.String(),
    invocations: Type.Integer(),
    okCount: Type.Integer(),
    emptyResultCount: Type.Integer(),
    errorCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type SkillTally = Type.Static<typeof SkillTally>;

export const RunManifest = Type.Object(
  {
    runManifestId: Type.String(),
    sceneType: Type.String(),
    mode: Type.String(),
    runtime: Type.String(),
    provider: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    model: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    providerSnapshotHash: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    skillRegistryFingerprint: Type.String(),
    evolutionOverlayGeneration: Type.Optional(Type.String()),
    injections: Type.Array(Type.String()),
    skills: Type.Array(SkillTally),
  },
  { additionalProperties: false },
);
export type RunManifest = Type.Static<typeof RunManifest>;

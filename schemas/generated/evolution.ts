// Generated from schemas/openapi/evolution.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const EvolutionScope = Type.Object(
  { tenantId: Type.String(), workspaceId: Type.String() },
  { additionalProperties: false },
);
export type EvolutionScope = Type.Static<typeof EvolutionScope>;

export const ProposalVerdict = Type.Enum(['not_run', 'passed', 'failed', 'inconclusive']);
export type ProposalVerdict = Type.Static<typeof ProposalVerdict>;

export const ProposalStatus = Type.Enum(['draft', 'gated', 'accepted', 'rejected', 'applied', 'reverted']);
export type ProposalStatus = Type.Static<typeof ProposalStatus>;

export const SkillNote = Type.Object(
  {
    kind: Type.Literal('skill_note'),
    id: Type.String(),
    skillId: Type.String(),
    followUp: Type.Optional(Type.String()),
    content: Type.String(),
  },
  { additionalProperties: false },
);
export type SkillNote = Type.Static<typeof SkillNote>;

export const Retirement = Type.Object(
  { kind: Type.Literal('retire_injection'), id: Type.String() },
  { additionalProperties: false },
);
export type Retirement = Type.Static<typeof Retirement>;

export const Change = Type.Union([SkillNote, Retirement]);
export type Change = Type.Static<typeof Change>;

export const ReplayScore = Type.Object(
  {
    isWhole: Type.Boolean(),
    citedFindings: Type.Integer(),
    evidenceAnchors: Type.Integer(),
    unsupportedClaims: Type.Integer(),
    claimVerifiedRatio: Type.Number(),
    toolErrors: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ReplayScore = Type.Static<typeof ReplayScore>;

export const PairedReplay = Type.Object(
  {
    runId: Type.String(),
    split: Type.Enum(['validation', 'holdout']),
    baseline: Type.Optional(ReplayScore),
    candidate: Type.Optional(ReplayScore),
    errorCode: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type PairedReplay = Type.Static<typeof PairedReplay>;

export const ProposalCheck = Type.Object(
  {
    gateId: Type.String(),
    verdict: ProposalVerdict,
    reasonCodes: Type.Array(Type.String()),
    evidenceContentHashes: Type.Array(Type.String()),
    durationMs: Type.Integer(),
  },
  { additionalProperties: false },
);
export type ProposalCheck = Type.Static<typeof ProposalCheck>;

export const ProposalGateResult = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    proposalId: Type.String(),
    gateAttemptId: Type.String(),
    gateAttemptOrdinal: Type.Integer(),
    gatePolicyFingerprint: Type.String(),
    draftContentHash: Type.String(),
    startedAt: Type.String({ format: 'date-time' }),
    completedAt: Type.String({ format: 'date-time' }),
    overallVerdict: ProposalVerdict,
    pairedGateVerdict: ProposalVerdict,
    checks: Type.Array(ProposalCheck),
    replays: Type.Array(PairedReplay),
    contentHash: Type.String(),
  },
  { additionalProperties: false },
);
export type ProposalGateResult = Type.Static<typeof ProposalGateResult>;

export const ProposalGateSession = Type.Object(
  {
    attemptId: Type.String(),
    ordinal: Type.Integer(),
    proposalId: Type.String(),
    startedAt: Type.String({ format: 'date-time' }),
  },
  { additionalProperties: false },
);
export type ProposalGateSession = Type.Static<typeof ProposalGateSession>;

export const Proposal = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    proposalId: Type.String(),
    revision: Type.Integer(),
    idempotencyKey: Type.String(),
    kind: Type.Enum(['skill_note', 'retire_injection']),
    tier: Type.Enum(['T0', 'T1']),
    status: ProposalStatus,
    title: Type.String({ maxLength: 240 }),
    rationale: Type.String({ maxLength: 4000 }),
    expectedEffect: Type.String({ maxLength: 2000 }),
    riskLevel: Type.Enum(['low', 'medium', 'high']),
    expectedRegistryFingerprint: Type.String(),
    expectedOverlayGeneration: Type.String(),
    scope: EvolutionScope,
    createdAt: Type.String({ format: 'date-time' }),
    change: Change,
    deltas: Type.Array(
      Type.Object(
        {
          op: Type.Enum(['add', 'remove']),
          targetKind: Type.Enum(['skill_note', 'injection']),
          targetId: Type.String(),
          operationId: Type.String(),
          anchor: Type.String(),
          baseContentHash: Type.String(),
          before: Type.Optional(Type.String()),
          after: Type.Optional(Type.String()),
        },
        { additionalProperties: false },
      ),
    ),
    evidence: Type.Object(
      {
        negativeRunIds: Type.Array(Type.String()),
        positiveRunIds: Type.Array(Type.String()),
        labeledCount: Type.Integer(),
        negativeCount: Type.Integer(),
        distinctTraceCount: Type.Integer(),
        distinctSessionCount: Type.Integer(),
        statisticalVerdict: Type.Literal('hypothesis_only'),
      },
      { additionalProperties: false },
    ),
    pairedGateVerdict: ProposalVerdict,
    gateResult: Type.Optional(ProposalGateResult),
    activeActionId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Proposal = Type.Static<typeof Proposal>;

export const ProposalGateAttempt = Type.Object(
  {
    session: ProposalGateSession,
    state: Type.Enum(['running', 'completed', 'abandoned']),
    verdict: Type.Optional(ProposalVerdict),
    gateResult: Type.Optional(ProposalGateResult),
    completedAt: Type.Optional(Type.String({ format: 'date-time' })),
  },
  { additionalProperties: false },
);
export type ProposalGateAttempt = Type.Static<typeof ProposalGateAttempt>;

export const OverlayRevision = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    ordinal: Type.Integer(),
    proposalId: Type.String(),
    proposalRevision: Type.Integer(),
    actionId: Type.String(),
    kind: Type.Enum(['apply', 'revert']),
    scope: EvolutionScope,
    overlayIds: Type.Array(Type.String()),
    generation: Type.String(),
    receiptContentHashes: Type.Array(Type.String()),
    actor: Type.Object({ userId: Type.String() }, { additionalProperties: false }),
    createdAt: Type.Integer(),
    contentHash: Type.String(),
  },
  { additionalProperties: false },
);
export type OverlayRevision = Type.Static<typeof OverlayRevision>;

export const ProposalDetail = Type.Object(
  {
    proposal: Proposal,
    latestGateAttempt: Type.Union([ProposalGateAttempt, Type.Null()]),
    appliedRevisions: Type.Array(OverlayRevision),
  },
  { additionalProperties: false },
);
export type ProposalDetail = Type.Static<typeof ProposalDetail>;

export const Overlay = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    entryId: Type.String(),
    overlayId: Type.String(),
    overlayKind: Type.Enum(['skill_note', 'strategy_delta']),
    scope: EvolutionScope,
    proposalId: Type.String(),
    proposalRevision: Type.Integer(),
    artifactContentHash: Type.String(),
    change: Change,
    actionId: Type.String(),
    actionState: Type.Literal('committed'),
    baseRelation: Type.Enum(['unchanged', 'changed', 'absorbed', 'missing', 'incompatible']),
    validationState: Type.Enum(['passed', 'failed']),
    activationState: Type.Enum(['active', 'disabled', 'quarantined', 'obsolete']),
    effectiveEnabled: Type.Boolean(),
    userDisabled: Type.Boolean(),
    validationReason: Type.Optional(Type.String()),
    createdAt: Type.Integer(),
    provenance: Type.Object(
      {
        gateVerdict: ProposalVerdict,
        derivedFrom: Type.Object(
          {
            baseKind: Type.Enum(['skill', 'strategy']),
            baseId: Type.String(),
            baseContentFingerprint: Type.String(),
          },
          { additionalProperties: false },
        ),
        producedUnder: Type.Object(
          { skillRegistryFingerprint: Type.String(), overlayGeneration: Type.String() },
          { additionalProperties: false },
        ),
        actor: Type.Object({ userId: Type.String() }, { additionalProperties: false }),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type Overlay = Type.Static<typeof Overlay>;

export const Reconciliation = Type.Object(
  {
    schemaVersion: Type.Literal(1),
    reportId: Type.String(),
    scope: EvolutionScope,
    previousBuildIdentity: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    currentBuildIdentity: Type.String(),
    candidateGeneration: Type.String(),
    publishedGeneration: Type.String(),
    byBaseRelation: Type.Record(Type.String(), Type.Array(Type.String())),
    byValidationState: Type.Record(Type.String(), Type.Array(Type.String())),
    byActivationState: Type.Record(Type.String(), Type.Array(Type.String())),
    issues: Type.Array(
      Type.Object(
        {
          issueId: Type.String(),
          source: Type.Literal('overlay'),
          kind: Type.Enum(['orphan', 'validation_failure']),
          overlayId: Type.String(),
          baseId: Type.String(),
          reasonCode: Type.String(),
          message: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    createdAt: Type.Integer(),
    contentHash: Type.String(),
  },
  { additionalProperties: false },
);
export type Reconciliation = Type.Static<typeof Reconciliation>;

export const Contribution = Type.Object(
  {
    artifactId: Type.String(),
    proposalId: Type.String(),
    archiveContentHash: Type.String(),
    contentHash: Type.String(),
    deidentified: Type.Literal(true),
    dataPath: Type.String(),
    bundle: Type.Object(
      {
        schemaVersion: Type.Literal(1),
        format: Type.Literal('smartperfetto-contribution-bundle-v1'),
        entries: Type.Array(
          Type.Object({ path: Type.String(), content: Type.String() }, { additionalProperties: false }),
        ),
      },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type Contribution = Type.Static<typeof Contribution>;

export const EvolutionSwitches = Type.Object(
  { enabled: Type.Boolean(), applyEnabled: Type.Boolean() },
  { additionalProperties: false },
);
export type EvolutionSwitches = Type.Static<typeof EvolutionSwitches>;

export const EvolutionPersistence = Type.Object(
  {
    persistence: Type.Enum(['available', 'unavailable']),
    reason: Type.Optional(Type.Enum(['data_root_not_writable', 'data_root_inside_package'])),
    writable: Type.Boolean(),
    outsidePackage: Type.Boolean(),
    checkedAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type EvolutionPersistence = Type.Static<typeof EvolutionPersistence>;

export const EvolutionNotice = Type.Object(
  { code: Type.String(), message: Type.String() },
  { additionalProperties: false },
);
export type EvolutionNotice = Type.Static<typeof EvolutionNotice>;

export const GenerationHead = Type.Object(
  {
    scope: EvolutionScope,
    candidateGeneration: Type.String(),
    publishedGeneration: Type.String(),
    fence: Type.Integer(),
    state: Type.Literal('published'),
  },
  { additionalProperties: false },
);
export type GenerationHead = Type.Static<typeof GenerationHead>;

export const OverlayCounts = Type.Object(
  {
    total: Type.Integer(),
    effective: Type.Integer(),
    byActivationState: Type.Record(Type.String(), Type.Integer()),
    byValidationState: Type.Record(Type.String(), Type.Integer()),
  },
  { additionalProperties: false },
);
export type OverlayCounts = Type.Static<typeof OverlayCounts>;

export const EvolutionOverview = Type.Object(
  {
    collectedAt: Type.Integer(),
    config: EvolutionSwitches,
    requestedConfig: EvolutionSwitches,
    persistence: EvolutionPersistence,
    proposalCounts: Type.Record(Type.String(), Type.Integer()),
    overlayCounts: OverlayCounts,
    generationHead: Type.Union([GenerationHead, Type.Null()]),
    latestReconciliation: Type.Union([Reconciliation, Type.Null()]),
    operations: Type.Object(
      { running: Type.Integer(), retained: Type.Integer() },
      { additionalProperties: false },
    ),
    l2Judge: Type.Object(
      { status: Type.Literal('not_configured'), reason: Type.String() },
      { additionalProperties: false },
    ),
    warnings: Type.Array(EvolutionNotice),
    errors: Type.Array(EvolutionNotice),
  },
  { additionalProperties: false },
);
export type EvolutionOverview = Type.Static<typeof EvolutionOverview>;

export const RatingCounts = Type.Object(
  { positive: Type.Integer(), negative: Type.Integer() },
  { additionalProperties: false },
);
export type RatingCounts = Type.Static<typeof RatingCounts>;

export const ImprovementMetrics = Type.Object(
  {
    success: Type.Literal(true),
    collectedAt: Type.Integer(),
    feedback: Type.Object(
      {
        total: RatingCounts,
        replayable: Type.Integer(),
        byDimension: Type.Record(Type.String(), Type.Integer()),
        byScene: Type.Record(Type.String(), RatingCounts),
        bySkill: Type.Record(Type.String(), RatingCounts),
        byInjection: Type.Record(Type.String(), RatingCounts),
        byGeneration: Type.Record(Type.String(), RatingCounts),
      },
      { additionalProperties: false },
    ),
    proposalCounts: Type.Record(Type.String(), Type.Integer()),
    overlayCounts: OverlayCounts,
  },
  { additionalProperties: false },
);
export type ImprovementMetrics = Type.Static<typeof ImprovementMetrics>;

export const CurationEvent = Type.Object({
  event: Type.Enum(['started', 'progress', 'completed', 'failed']),
  data: Type.Object(
    {
      sequence: Type.Integer(),
      type: Type.Enum(['started', 'progress', 'completed', 'failed']),
      stage: Type.String(),
      message: Type.String(),
      createdAt: Type.Integer(),
      proposalId: Type.Optional(Type.String()),
      diagnosticCodes: Type.Optional(Type.Array(Type.String())),
      errorCode: Type.Optional(Type.String()),
    },
    { additionalProperties: false },
  ),
});
export type CurationEvent = Type.Static<typeof CurationEvent>;

export const getEvolutionOverview = {
  operationId: 'getEvolutionOverview',
  response: { '200': EvolutionOverview },
};

export const listProposals = {
  operationId: 'listProposals',
  response: { '200': Type.Object({ proposals: Type.Array(Proposal) }, { additionalProperties: false }) },
};

export const getProposal = {
  operationId: 'getProposal',
  params: Type.Object({ proposalId: Type.String() }),
  response: { '200': ProposalDetail },
};

export const startCuration = {
  operationId: 'startCuration',
  response: { '202': Type.Object({ operationId: Type.String() }, { additionalProperties: false }) },
};

export const streamCuration = {
  operationId: 'streamCuration',
  params: Type.Object({ operationId: Type.String() }),
};

export const gateProposal = {
  operationId: 'gateProposal',
  params: Type.Object({ proposalId: Type.String() }),
  response: { '200': Proposal },
};

export const acceptProposal = {
  operationId: 'acceptProposal',
  params: Type.Object({ proposalId: Type.String() }),
  response: { '200': Proposal },
};

export const rejectProposal = {
  operationId: 'rejectProposal',
  params: Type.Object({ proposalId: Type.String() }),
  response: { '200': Proposal },
};

export const exportProposal = {
  operationId: 'exportProposal',
  params: Type.Object({ proposalId: Type.String() }),
  response: { '200': Contribution },
};

export const applyProposal = {
  operationId: 'applyProposal',
  params: Type.Object({ proposalId: Type.String() }),
  body: Type.Object({ actionId: Type.String({ pattern: '^[A-Za-z0-9._:-]{8,128}$' }) }),
  response: { '200': OverlayRevision },
};

export const revertProposal = {
  operationId: 'revertProposal',
  params: Type.Object({ proposalId: Type.String() }),
  body: Type.Object({ actionId: Type.String({ pattern: '^[A-Za-z0-9._:-]{8,128}$' }) }),
  response: { '200': OverlayRevision },
};

export const listOverlays = {
  operationId: 'listOverlays',
  response: { '200': Type.Object({ overlays: Type.Array(Overlay) }, { additionalProperties: false }) },
};

export const getReconciliation = {
  operationId: 'getReconciliation',
  response: {
    '200': Type.Object(
      { report: Type.Union([Reconciliation, Type.Null()]) },
      { additionalProperties: false },
    ),
  },
};

export const getImprovementMetrics = {
  operationId: 'getImprovementMetrics',
  response: { '200': ImprovementMetrics },
};

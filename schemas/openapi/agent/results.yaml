paths: {}
components:
  schemas:
    Recommendation:
      type: object
      additionalProperties: false
      required: [id, text, priority]
      properties:
        id: { type: string }
        text: { type: string }
        priority: { enum: [high, medium, low] }
    Finding:
      type: object
      additionalProperties: false
      required: [id, severity, title, description, category, recommendations]
      properties:
        id: { type: string }
        severity: { enum: [critical, warning, info] }
        title: { type: string }
        description: { type: string }
        category: { type: string }
        confidence: { type: number }
        evidence: { type: array, items: { type: string } }
        recommendations: { type: array, items: { $ref: '#/components/schemas/Recommendation' } }
    ResultAction:
      type: object
      additionalProperties: false
      required: [id, label, priority, sourceDiagnosticId]
      properties:
        id: { type: string }
        label: { type: string }
        priority: { enum: [high, medium, low] }
        sourceDiagnosticId: { type: string }
    ResultContract:
      description: '`dataEnvelopes` are the tables that the answer cites. The stream has all of them.'
      type: object
      additionalProperties: false
      required: [version, dataEnvelopes, diagnostics, actions]
      properties:
        version: { const: '1.0.0' }
        dataEnvelopes: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DataEnvelope' } }
        diagnostics: { type: array, items: { $ref: '#/components/schemas/Finding' } }
        actions: { type: array, items: { $ref: '#/components/schemas/ResultAction' } }
    RankedConclusion:
      type: object
      additionalProperties: false
      required: [rank, statement]
      properties:
        rank: { type: integer }
        statement: { type: string }
    ChainLink:
      type: object
      additionalProperties: false
      required: [conclusionId, text]
      properties:
        conclusionId: { type: string }
        text: { type: string }
    ClaimReference:
      type: object
      additionalProperties: false
      required: [evidenceRefId, rowIndex, column]
      properties:
        evidenceRefId: { type: string }
        rowIndex: { type: integer }
        column: { type: string }
        value: { type: string }
    ContractClaim:
      type: object
      additionalProperties: false
      required: [id, text, references]
      properties:
        id: { type: string }
        text: { type: string }
        references: { type: array, items: { $ref: '#/components/schemas/ClaimReference' } }
    ConclusionContract:
      type: object
      additionalProperties: false
      required: [schemaVersion, mode, conclusions, clusters, evidenceChain, uncertainties, nextSteps, claims]
      properties:
        schemaVersion: { const: conclusion_contract_v1 }
        mode: { enum: [initial_report, focused_answer, need_input] }
        conclusions: { type: array, items: { $ref: '#/components/schemas/RankedConclusion' } }
        clusters: { type: array, items: {}, description: Always empty. }
        evidenceChain: { type: array, items: { $ref: '#/components/schemas/ChainLink' } }
        uncertainties: { type: array, items: { type: string } }
        nextSteps: { type: array, items: { type: string } }
        claims: { type: array, items: { $ref: '#/components/schemas/ContractClaim' } }
    AnchorContext:
      type: object
      additionalProperties: false
      properties:
        traceId: { type: string }
        producerKind: { type: string }
        skillId: { type: string }
        stepId: { type: string }
    AnchorCell:
      type: object
      additionalProperties: false
      required: [column, rowIndex]
      properties:
        column: { type: string }
        rowIndex: { type: integer }
        value: { type: string }
        actualValue: { $ref: '../common.yaml#/components/schemas/Cell' }
        measures: { type: string, description: 'What the cell measures, by its table, row and column.' }
    ClaimAnchor:
      type: object
      additionalProperties: false
      required: [anchorId, evidenceRefId, context, cells]
      properties:
        anchorId: { type: string }
        evidenceRefId: { type: string }
        context: { $ref: '#/components/schemas/AnchorContext' }
        cells: { type: array, items: { $ref: '#/components/schemas/AnchorCell' } }
        missing: { type: boolean }
    SupportLevel: { enum: [verified, partial, inference, unsupported] }
    ClaimReason:
      description: Why a claim is `partial` or `unsupported`.
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
    ClaimSupport:
      type: object
      additionalProperties: false
      required: [claimId, text, kind, supportLevel, anchors]
      properties:
        claimId: { type: string }
        text: { type: string }
        kind: { enum: [numeric, categorical] }
        supportLevel: { $ref: '#/components/schemas/SupportLevel' }
        reason: { $ref: '#/components/schemas/ClaimReason' }
        anchors: { type: array, items: { $ref: '#/components/schemas/ClaimAnchor' } }
    ReferenceResult:
      type: object
      additionalProperties: false
      required: [evidenceRefId, status]
      properties:
        evidenceRefId: { type: string }
        status: { enum: [matched, missing, value_mismatch] }
    ClaimResult:
      type: object
      additionalProperties: false
      required: [claimId, status, referenceResults]
      properties:
        claimId: { type: string }
        status: { $ref: '#/components/schemas/SupportLevel' }
        referenceResults: { type: array, items: { $ref: '#/components/schemas/ReferenceResult' } }
    ClaimIssue:
      type: object
      additionalProperties: false
      required: [claimId, severity, code, message]
      properties:
        claimId: { type: string }
        severity: { enum: [error, warning] }
        code: { type: string }
        message: { type: string }
    ClaimVerification:
      type: object
      additionalProperties: false
      required: [schemaVersion, status, policy, passed, checkedClaimCount, unsupportedClaimCount, claimResults, issues]
      properties:
        schemaVersion: { const: claim_verifier@1 }
        status: { enum: [passed, failed, partial, not_checked] }
        policy: { const: retry }
        passed: { type: boolean }
        checkedClaimCount: { type: integer }
        unsupportedClaimCount: { type: integer }
        claimResults: { type: array, items: { $ref: '#/components/schemas/ClaimResult' } }
        issues: { type: array, items: { $ref: '#/components/schemas/ClaimIssue' } }
    IdentityResolution:
      type: object
      additionalProperties: false
      required: [identityRefId, target, status, processes, warnings]
      properties:
        identityRefId: { type: string }
        target: { type: string }
        status: { enum: [verified, weak, missing] }
        processes: { type: array, items: { type: string } }
        warnings: { type: array, items: { type: string } }
    UiActionSource:
      type: object
      additionalProperties: false
      required: [evidenceRefId, skillId]
      properties:
        evidenceRefId: { type: string }
        skillId: { type: string }
    UiActionPayload:
      type: object
      additionalProperties: false
      properties:
        ts: { type: string }
        startNs: { type: string }
        endNs: { type: string }
        traceId: { type: string }
        artifactId: { type: string }
        evidenceRefId: { type: string }
    UiAction:
      description: A client carries it out only after a click.
      type: object
      additionalProperties: false
      required: [schemaVersion, id, kind, title, reason, requiresConfirmation, source, payload]
      properties:
        schemaVersion: { const: 1 }
        id: { type: string }
        kind: { enum: [navigate_timeline, navigate_range, open_evidence_table, pin_evidence] }
        title: { type: string }
        reason: { type: string }
        requiresConfirmation: { const: true }
        source: { $ref: '#/components/schemas/UiActionSource' }
        payload: { $ref: '#/components/schemas/UiActionPayload' }
    AnswerBody:
      type: object
      required: [conclusion, confidence, rounds, findings, hypotheses, resultContract, conclusionContract, claimSupport, claimVerificationResult, identityResolutions, uiActionProposals]
      properties:
        conclusion: { type: string, description: 'Markdown. `[ev_ID:ROW:COLUMN]` cites a cell, `[unsupported]` follows what failed the check, and `[unconfirmed]` a model''s number that is only `partial`.' }
        confidence: { type: number, description: The share of the claims that hold. It is halved for a partial answer and 0 with no evidence. }
        rounds: { type: integer }
        partial: { type: boolean }
        terminationReason: { enum: [max_turns, max_budget_usd, max_structured_output_retries, execution_error, timeout] }
        terminationMessage: { type: string }
        terminationCode: { type: string }
        retryable: { type: boolean }
        findings: { type: array, items: { $ref: '#/components/schemas/Finding' } }
        hypotheses: { type: array, items: {}, description: Always empty. }
        resultContract: { $ref: '#/components/schemas/ResultContract' }
        conclusionContract: { $ref: '#/components/schemas/ConclusionContract' }
        claimSupport: { type: array, items: { $ref: '#/components/schemas/ClaimSupport' } }
        claimVerificationResult: { $ref: '#/components/schemas/ClaimVerification' }
        identityResolutions: { type: array, items: { $ref: '#/components/schemas/IdentityResolution' } }
        uiActionProposals: { type: array, items: { $ref: '#/components/schemas/UiAction' } }
    Observability:
      type: object
      required: [runId, requestId, runSequence]
      properties:
        runId: { type: string }
        requestId: { type: string }
        runSequence: { type: integer }
        status: { type: string, description: In a session's status. }
    TraceEvidence:
      type: object
      additionalProperties: false
      required: [sqlCount, skillCount, dataEnvelopeCount, artifactCount, evidenceRefCount]
      properties:
        sqlCount: { type: integer }
        skillCount: { type: integer }
        dataEnvelopeCount: { type: integer }
        artifactCount: { type: integer }
        evidenceRefCount: { type: integer }
    NonEvidenceContext:
      type: object
      additionalProperties: false
      required: [frontendPrequeryCount, memoryHintCount, conversationContextCount, strategyHintCount]
      properties:
        frontendPrequeryCount: { type: integer }
        memoryHintCount: { type: integer }
        conversationContextCount: { type: integer }
        strategyHintCount: { type: integer }
    ClaimAudit:
      type: object
      additionalProperties: false
      required: [totalClaims, verifiedClaims, unsupportedClaims, uncertainClaims]
      properties:
        totalClaims: { type: integer }
        verifiedClaims: { type: integer }
        unsupportedClaims: { type: integer }
        uncertainClaims: { type: integer }
    QualityGates:
      type: object
      additionalProperties: false
      required: [finalReportContract, claimVerification, identityResolution]
      properties:
        finalReportContract: { enum: [passed, partial, not_applicable] }
        claimVerification: { enum: [passed, partial, not_applicable] }
        identityResolution: { enum: [passed, partial, not_applicable] }
    RunOutputs:
      type: object
      additionalProperties: false
      properties:
        reportId: { type: string }
        reportUrl: { type: string }
        resultSnapshotId: { type: string }
    AnalysisReceipt:
      type: object
      additionalProperties: false
      required: [schemaVersion, runManifestId, runId, sessionId, mode, resolvedMode, runtime, providerId, model, generatedAt, traceEvidence, nonEvidenceContext, claimAudit, qualityGates, outputs]
      properties:
        schemaVersion: { const: 2 }
        runManifestId: { type: string }
        runId: { type: string }
        sessionId: { type: string }
        traceId: { type: string }
        mode: { type: string }
        resolvedMode: { enum: [quick, full] }
        runtime: { type: string }
        providerId: { type: [string, 'null'] }
        model: { type: [string, 'null'], description: Null when no model ran. }
        generatedAt: { type: integer }
        traceEvidence: { $ref: '#/components/schemas/TraceEvidence' }
        nonEvidenceContext: { $ref: '#/components/schemas/NonEvidenceContext' }
        claimAudit: { $ref: '#/components/schemas/ClaimAudit' }
        qualityGates: { $ref: '#/components/schemas/QualityGates' }
        outputs: { $ref: '#/components/schemas/RunOutputs' }
    ComparisonSection:
      type: object
      additionalProperties: false
      required: [source, title, markdown, limitations, evidencePack]
      properties:
        source: { type: string }
        title: { type: string }
        markdown: { type: string }
        limitations: { type: array, items: { type: string } }
        evidencePack: { type: array, items: { type: string } }
    TimelineStep:
      type: object
      additionalProperties: false
      required: [ordinal, phase, role, timestamp, content]
      properties:
        ordinal: { type: integer }
        phase: { enum: [progress, thinking, tool, error] }
        role: { enum: [system, agent] }
        timestamp: { type: integer }
        content: { type: object, required: [text], properties: { text: { type: string } } }
    RunFacts:
      type: object
      required: [totalDurationMs, terminalRunStatus, observability, conversationTimeline, analysisReceipt]
      properties:
        totalDurationMs: { type: integer }
        terminalRunStatus: { const: completed }
        observability: { $ref: '#/components/schemas/Observability' }
        reportUrl: { type: string }
        resultSnapshotId: { type: string }
        conversationTimeline: { type: array, items: { $ref: '#/components/schemas/TimelineStep' } }
        analysisReceipt: { $ref: '#/components/schemas/AnalysisReceipt' }
        comparisonReportSection: { $ref: '#/components/schemas/ComparisonSection' }
        smartScenePreview: { $ref: '../scenes/scenes.yaml#/components/schemas/SmartScenePreview' }
    SkillTally:
      type: object
      additionalProperties: false
      required: [skillId, contentFingerprint, invocations, okCount, emptyResultCount, errorCount]
      properties:
        skillId: { type: string }
        contentFingerprint: { type: string }
        invocations: { type: integer }
        okCount: { type: integer }
        emptyResultCount: { type: integer }
        errorCount: { type: integer }
    RunManifest:
      description: What decided a run. It holds no secret.
      type: object
      additionalProperties: false
      required: [runManifestId, sceneType, mode, runtime, provider, model, providerSnapshotHash, skillRegistryFingerprint, injections, skills]
      properties:
        runManifestId: { type: string }
        sceneType: { type: string }
        mode: { type: string }
        runtime: { type: string }
        provider: { type: [string, 'null'] }
        model: { type: [string, 'null'] }
        providerSnapshotHash: { type: [string, 'null'] }
        skillRegistryFingerprint: { type: string }
        evolutionOverlayGeneration: { type: string }
        injections: { type: array, items: { type: string } }
        skills: { type: array, items: { $ref: '#/components/schemas/SkillTally' } }

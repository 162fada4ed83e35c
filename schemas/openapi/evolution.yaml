paths:
  /api/admin/self-evolution/overview:
    get:
      operationId: getEvolutionOverview
      summary: Get the settings, counts and latest reconciliation
      tags: [Self-evolution]
      x-permission: self_evolution:read
      responses:
        '200':
          description: The overview.
          content: { application/json: { schema: { $ref: '#/components/schemas/EvolutionOverview' } } }
  /api/admin/self-evolution/proposals:
    get:
      operationId: listProposals
      summary: List proposals, oldest first
      tags: [Self-evolution]
      x-permission: self_evolution:read
      responses:
        '200':
          description: The proposals.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [proposals]
                properties:
                  proposals: { type: array, items: { $ref: '#/components/schemas/Proposal' } }
  /api/admin/self-evolution/proposals/{proposalId}:
    parameters: &proposalId
      - { name: proposalId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getProposal
      summary: Get a proposal, its latest gate attempt and its revisions
      tags: [Self-evolution]
      x-permission: self_evolution:read
      x-errors: [curation_proposal_not_found]
      responses:
        '200':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/ProposalDetail' } } }
  /api/admin/self-evolution/operations/curation:
    post:
      operationId: startCuration
      summary: Look for a change that the feedback calls for
      description: It makes one draft at most, and the same feedback gives the same draft.
      tags: [Self-evolution]
      x-permission: self_evolution:curate
      x-errors:
        [self_evolution_disabled, self_evolution_operation_capacity_exceeded, self_evolution_operation_scope_capacity_exceeded,
         $run]
      responses:
        '202':
          description: The queued operation.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [operationId]
                properties:
                  operationId: { type: string }
  /api/admin/self-evolution/operations/{operationId}/events:
    parameters:
      - { name: operationId, in: path, required: true, schema: { type: string } }
    get:
      operationId: streamCuration
      summary: Follow a curation
      description: Every connection gets all of the events, up to `completed` or `failed`.
      tags: [Self-evolution]
      x-permission: self_evolution:curate
      x-errors: [self_evolution_operation_not_found]
      responses:
        '200':
          description: The events so far, then each new one.
          content: { text/event-stream: { schema: { $ref: '#/components/schemas/CurationEvent' } } }
  /api/admin/self-evolution/proposals/{proposalId}/gate:
    parameters: *proposalId
    post:
      operationId: gateProposal
      summary: Replay validation and holdout cases with and without a draft
      description: The request waits. A draft that does not pass stays a draft.
      tags: [Self-evolution]
      x-permission: self_evolution:curate
      x-errors:
        [self_evolution_disabled, curation_proposal_not_found, AI_DISABLED, curation_proposal_not_gateable,
         paired_replay_cases_unavailable, curation_gate_result_revision_conflict, self_evolution_gate_interrupted,
         run_deadline_exceeded, $run]
      responses:
        '200':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/Proposal' } } }
  /api/admin/self-evolution/proposals/{proposalId}/accept:
    parameters: *proposalId
    post:
      operationId: acceptProposal
      summary: Accept a proposal that passed its gate
      tags: [Self-evolution]
      x-permission: self_evolution:curate
      x-errors: [self_evolution_disabled, curation_proposal_not_found, proposal_not_eligible_for_acceptance]
      responses:
        '200':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/Proposal' } } }
  /api/admin/self-evolution/proposals/{proposalId}/reject:
    parameters: *proposalId
    post:
      operationId: rejectProposal
      summary: Reject a draft or a gated proposal
      tags: [Self-evolution]
      x-permission: self_evolution:curate
      x-errors: [self_evolution_disabled, curation_proposal_not_found, proposal_not_eligible_for_rejection]
      responses:
        '200':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/Proposal' } } }
  /api/admin/self-evolution/proposals/{proposalId}/export:
    parameters: *proposalId
    post:
      operationId: exportProposal
      summary: Write a bundle without ids to the data folder
      description: Nothing is uploaded.
      tags: [Self-evolution]
      x-permission: self_evolution:export
      x-errors:
        [self_evolution_disabled, curation_proposal_not_found, self_evolution_persistence_unavailable,
         proposal_gate_qualification_missing, contribution_evidence_not_public, contribution_bundle_secret_scan_failed]
      responses:
        '200':
          description: What was written.
          content: { application/json: { schema: { $ref: '#/components/schemas/Contribution' } } }
  /api/admin/self-evolution/proposals/{proposalId}/apply:
    parameters: *proposalId
    post:
      operationId: applyProposal
      summary: Publish an accepted proposal as an overlay
      description: Repeating an `actionId` gives the first result.
      tags: [Self-evolution]
      x-permission: self_evolution:apply
      x-errors:
        [proposal_not_eligible_for_apply, proposal_gate_qualification_missing, &publishing [self_evolution_disabled,
         curation_proposal_not_found, self_evolution_apply_disabled, self_evolution_persistence_unavailable,
         self_evolution_action_id_invalid, self_evolution_action_id_reused]]
      requestBody: &action
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [actionId]
              properties:
                actionId: { type: string, pattern: '^[A-Za-z0-9._:-]{8,128}$' }
            example: { actionId: change-request-1042 }
      responses:
        '200':
          description: The revision.
          content: { application/json: { schema: { $ref: '#/components/schemas/OverlayRevision' } } }
  /api/admin/self-evolution/proposals/{proposalId}/revert:
    parameters: *proposalId
    post:
      operationId: revertProposal
      summary: Withdraw an applied proposal
      tags: [Self-evolution]
      x-permission: self_evolution:revert
      x-errors: [proposal_not_eligible_for_revert, *publishing]
      requestBody: *action
      responses:
        '200':
          description: The revision.
          content: { application/json: { schema: { $ref: '#/components/schemas/OverlayRevision' } } }
  /api/admin/self-evolution/overlays:
    get:
      operationId: listOverlays
      summary: List overlays, reverted ones included
      tags: [Self-evolution]
      x-permission: self_evolution:read
      responses:
        '200':
          description: The overlays.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [overlays]
                properties:
                  overlays: { type: array, items: { $ref: '#/components/schemas/Overlay' } }
  /api/admin/self-evolution/reconciliation:
    get:
      operationId: getReconciliation
      summary: Get the latest check of overlays against their bases
      tags: [Self-evolution]
      x-permission: self_evolution:read
      responses:
        '200':
          description: The report, or null before the first apply.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [report]
                properties:
                  report: { oneOf: [{ $ref: '#/components/schemas/Reconciliation' }, { type: 'null' }] }
  /api/admin/self-improve/metrics:
    get:
      operationId: getImprovementMetrics
      summary: Count ratings by scene, Skill and generation
      tags: [Self-evolution]
      x-permission: audit:read
      responses:
        '200':
          description: The counts.
          content: { application/json: { schema: { $ref: '#/components/schemas/ImprovementMetrics' } } }
components:
  schemas:
    EvolutionScope:
      type: object
      additionalProperties: false
      required: [tenantId, workspaceId]
      properties:
        tenantId: { type: string }
        workspaceId: { type: string }
    ProposalVerdict: { enum: [not_run, passed, failed, inconclusive] }
    ProposalStatus: { enum: [draft, gated, accepted, rejected, applied, reverted] }
    SkillNote:
      type: object
      additionalProperties: false
      required: [kind, id, skillId, content]
      properties:
        kind: { const: skill_note }
        id: { type: string }
        skillId: { type: string }
        followUp: { type: string, description: A Skill to run after it. }
        content: { type: string, description: What a model is told. }
    Retirement:
      type: object
      additionalProperties: false
      required: [kind, id]
      properties:
        kind: { const: retire_injection }
        id: { type: string, description: A strategy or a note. }
    Change: { oneOf: [{ $ref: '#/components/schemas/SkillNote' }, { $ref: '#/components/schemas/Retirement' }] }
    ReplayScore:
      type: object
      additionalProperties: false
      required: [isWhole, citedFindings, evidenceAnchors, unsupportedClaims, claimVerifiedRatio, toolErrors]
      properties:
        isWhole: { type: boolean }
        citedFindings: { type: integer }
        evidenceAnchors: { type: integer }
        unsupportedClaims: { type: integer }
        claimVerifiedRatio: { type: number }
        toolErrors: { type: integer }
    PairedReplay:
      description: One case, without the change and with it.
      type: object
      additionalProperties: false
      required: [runId, split]
      properties:
        runId: { type: string }
        split: { enum: [validation, holdout] }
        baseline: { $ref: '#/components/schemas/ReplayScore' }
        candidate: { $ref: '#/components/schemas/ReplayScore' }
        errorCode: { type: string }
    ProposalCheck:
      type: object
      additionalProperties: false
      required: [gateId, verdict, reasonCodes, evidenceContentHashes, durationMs]
      properties:
        gateId: { type: string }
        verdict: { $ref: '#/components/schemas/ProposalVerdict' }
        reasonCodes: { type: array, items: { type: string } }
        evidenceContentHashes: { type: array, items: { type: string } }
        durationMs: { type: integer }
    ProposalGateResult:
      type: object
      additionalProperties: false
      required: [schemaVersion, proposalId, gateAttemptId, gateAttemptOrdinal, gatePolicyFingerprint, draftContentHash, startedAt, completedAt, overallVerdict, pairedGateVerdict, checks, replays, contentHash]
      properties:
        schemaVersion: { const: 1 }
        proposalId: { type: string }
        gateAttemptId: { type: string }
        gateAttemptOrdinal: { type: integer }
        gatePolicyFingerprint: { type: string }
        draftContentHash: { type: string }
        startedAt: { type: string, format: date-time }
        completedAt: { type: string, format: date-time }
        overallVerdict: { $ref: '#/components/schemas/ProposalVerdict' }
        pairedGateVerdict: { $ref: '#/components/schemas/ProposalVerdict' }
        checks: { type: array, items: { $ref: '#/components/schemas/ProposalCheck' } }
        replays: { type: array, items: { $ref: '#/components/schemas/PairedReplay' } }
        contentHash: { type: string }
    ProposalGateSession:
      type: object
      additionalProperties: false
      required: [attemptId, ordinal, proposalId, startedAt]
      properties:
        attemptId: { type: string }
        ordinal: { type: integer }
        proposalId: { type: string }
        startedAt: { type: string, format: date-time }
    Proposal:
      type: object
      additionalProperties: false
      required: [schemaVersion, proposalId, revision, idempotencyKey, kind, tier, status, title, rationale, expectedEffect, riskLevel, expectedRegistryFingerprint, expectedOverlayGeneration, scope, createdAt, change, deltas, evidence, pairedGateVerdict]
      properties:
        schemaVersion: { const: 1 }
        proposalId: { type: string }
        revision: { type: integer }
        idempotencyKey: { type: string }
        kind: { enum: [skill_note, retire_injection] }
        tier: { enum: [T0, T1] }
        status: { $ref: '#/components/schemas/ProposalStatus' }
        title: { type: string, maxLength: 240 }
        rationale: { type: string, maxLength: 4000 }
        expectedEffect: { type: string, maxLength: 2000 }
        riskLevel: { enum: [low, medium, high] }
        expectedRegistryFingerprint: { type: string }
        expectedOverlayGeneration: { type: string }
        scope: { $ref: '#/components/schemas/EvolutionScope' }
        createdAt: { type: string, format: date-time }
        change: { $ref: '#/components/schemas/Change' }
        deltas:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [op, targetKind, targetId, operationId, anchor, baseContentHash]
            properties:
              op: { enum: [add, remove] }
              targetKind: { enum: [skill_note, injection] }
              targetId: { type: string }
              operationId: { type: string }
              anchor: { type: string }
              baseContentHash: { type: string }
              before: { type: string }
              after: { type: string }
        evidence:
          type: object
          additionalProperties: false
          required: [negativeRunIds, positiveRunIds, labeledCount, negativeCount, distinctTraceCount, distinctSessionCount, statisticalVerdict]
          properties:
            negativeRunIds: { type: array, items: { type: string } }
            positiveRunIds: { type: array, items: { type: string } }
            labeledCount: { type: integer }
            negativeCount: { type: integer }
            distinctTraceCount: { type: integer }
            distinctSessionCount: { type: integer }
            statisticalVerdict: { const: hypothesis_only }
        pairedGateVerdict: { $ref: '#/components/schemas/ProposalVerdict' }
        gateResult: { $ref: '#/components/schemas/ProposalGateResult' }
        activeActionId: { type: string }
    ProposalGateAttempt:
      type: object
      additionalProperties: false
      required: [session, state]
      properties:
        session: { $ref: '#/components/schemas/ProposalGateSession' }
        state: { enum: [running, completed, abandoned] }
        verdict: { $ref: '#/components/schemas/ProposalVerdict' }
        gateResult: { $ref: '#/components/schemas/ProposalGateResult' }
        completedAt: { type: string, format: date-time }
    OverlayRevision:
      type: object
      additionalProperties: false
      required: [schemaVersion, ordinal, proposalId, proposalRevision, actionId, kind, scope, overlayIds, generation, receiptContentHashes, actor, createdAt, contentHash]
      properties:
        schemaVersion: { const: 1 }
        ordinal: { type: integer }
        proposalId: { type: string }
        proposalRevision: { type: integer }
        actionId: { type: string }
        kind: { enum: [apply, revert] }
        scope: { $ref: '#/components/schemas/EvolutionScope' }
        overlayIds: { type: array, items: { type: string } }
        generation: { type: string }
        receiptContentHashes: { type: array, items: { type: string } }
        actor:
          type: object
          additionalProperties: false
          required: [userId]
          properties:
            userId: { type: string }
        createdAt: { type: integer }
        contentHash: { type: string }
    ProposalDetail:
      type: object
      additionalProperties: false
      required: [proposal, latestGateAttempt, appliedRevisions]
      properties:
        proposal: { $ref: '#/components/schemas/Proposal' }
        latestGateAttempt: { oneOf: [{ $ref: '#/components/schemas/ProposalGateAttempt' }, { type: 'null' }] }
        appliedRevisions: { type: array, items: { $ref: '#/components/schemas/OverlayRevision' } }
    Overlay:
      type: object
      additionalProperties: false
      required: [schemaVersion, entryId, overlayId, overlayKind, scope, proposalId, proposalRevision, artifactContentHash, change, actionId, actionState, baseRelation, validationState, activationState, effectiveEnabled, userDisabled, createdAt, provenance]
      properties:
        schemaVersion: { const: 1 }
        entryId: { type: string }
        overlayId: { type: string }
        overlayKind: { enum: [skill_note, strategy_delta] }
        scope: { $ref: '#/components/schemas/EvolutionScope' }
        proposalId: { type: string }
        proposalRevision: { type: integer }
        artifactContentHash: { type: string }
        change: { $ref: '#/components/schemas/Change' }
        actionId: { type: string }
        actionState: { const: committed }
        baseRelation: { enum: [unchanged, changed, absorbed, missing, incompatible] }
        validationState: { enum: [passed, failed] }
        activationState: { enum: [active, disabled, quarantined, obsolete] }
        effectiveEnabled: { type: boolean }
        userDisabled: { type: boolean }
        validationReason: { type: string }
        createdAt: { type: integer }
        provenance:
          type: object
          additionalProperties: false
          required: [gateVerdict, derivedFrom, producedUnder, actor]
          properties:
            gateVerdict: { $ref: '#/components/schemas/ProposalVerdict' }
            derivedFrom:
              type: object
              additionalProperties: false
              required: [baseKind, baseId, baseContentFingerprint]
              properties:
                baseKind: { enum: [skill, strategy] }
                baseId: { type: string }
                baseContentFingerprint: { type: string }
            producedUnder:
              type: object
              additionalProperties: false
              required: [skillRegistryFingerprint, overlayGeneration]
              properties:
                skillRegistryFingerprint: { type: string }
                overlayGeneration: { type: string }
            actor:
              type: object
              additionalProperties: false
              required: [userId]
              properties:
                userId: { type: string }
    Reconciliation:
      type: object
      additionalProperties: false
      required: [schemaVersion, reportId, scope, previousBuildIdentity, currentBuildIdentity, candidateGeneration, publishedGeneration, byBaseRelation, byValidationState, byActivationState, issues, createdAt, contentHash]
      properties:
        schemaVersion: { const: 1 }
        reportId: { type: string }
        scope: { $ref: '#/components/schemas/EvolutionScope' }
        previousBuildIdentity: { type: [string, 'null'] }
        currentBuildIdentity: { type: string }
        candidateGeneration: { type: string }
        publishedGeneration: { type: string }
        byBaseRelation: { type: object, additionalProperties: { type: array, items: { type: string } } }
        byValidationState: { type: object, additionalProperties: { type: array, items: { type: string } } }
        byActivationState: { type: object, additionalProperties: { type: array, items: { type: string } } }
        issues:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [issueId, source, kind, overlayId, baseId, reasonCode, message]
            properties:
              issueId: { type: string }
              source: { const: overlay }
              kind: { enum: [orphan, validation_failure] }
              overlayId: { type: string }
              baseId: { type: string }
              reasonCode: { type: string }
              message: { type: string }
        createdAt: { type: integer }
        contentHash: { type: string }
    Contribution:
      type: object
      additionalProperties: false
      required: [artifactId, proposalId, archiveContentHash, contentHash, deidentified, dataPath, bundle]
      properties:
        artifactId: { type: string }
        proposalId: { type: string }
        archiveContentHash: { type: string }
        contentHash: { type: string }
        deidentified: { const: true }
        dataPath: { type: string, description: Within the data folder of the server that answered. }
        bundle:
          description: What the file holds.
          type: object
          additionalProperties: false
          required: [schemaVersion, format, entries]
          properties:
            schemaVersion: { const: 1 }
            format: { const: smartperfetto-contribution-bundle-v1 }
            entries:
              type: array
              items:
                type: object
                additionalProperties: false
                required: [path, content]
                properties:
                  path: { type: string }
                  content: { type: string }
    EvolutionSwitches:
      type: object
      additionalProperties: false
      required: [enabled, applyEnabled]
      properties:
        enabled: { type: boolean }
        applyEnabled: { type: boolean }
    EvolutionPersistence:
      type: object
      additionalProperties: false
      required: [persistence, writable, outsidePackage, checkedAt]
      properties:
        persistence: { enum: [available, unavailable] }
        reason: { enum: [data_root_not_writable, data_root_inside_package] }
        writable: { type: boolean }
        outsidePackage: { type: boolean }
        checkedAt: { type: integer }
    EvolutionNotice:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
    GenerationHead:
      type: object
      additionalProperties: false
      required: [scope, candidateGeneration, publishedGeneration, fence, state]
      properties:
        scope: { $ref: '#/components/schemas/EvolutionScope' }
        candidateGeneration: { type: string }
        publishedGeneration: { type: string }
        fence: { type: integer }
        state: { const: published }
    OverlayCounts:
      type: object
      additionalProperties: false
      required: [total, effective, byActivationState, byValidationState]
      properties:
        total: { type: integer }
        effective: { type: integer }
        byActivationState: { type: object, additionalProperties: { type: integer } }
        byValidationState: { type: object, additionalProperties: { type: integer } }
    EvolutionOverview:
      type: object
      additionalProperties: false
      required: [collectedAt, config, requestedConfig, persistence, proposalCounts, overlayCounts, generationHead, latestReconciliation, operations, l2Judge, warnings, errors]
      properties:
        collectedAt: { type: integer }
        config: { $ref: '#/components/schemas/EvolutionSwitches' }
        requestedConfig: { $ref: '#/components/schemas/EvolutionSwitches' }
        persistence: { $ref: '#/components/schemas/EvolutionPersistence' }
        proposalCounts: { type: object, additionalProperties: { type: integer } }
        overlayCounts: { $ref: '#/components/schemas/OverlayCounts' }
        generationHead: { oneOf: [{ $ref: '#/components/schemas/GenerationHead' }, { type: 'null' }] }
        latestReconciliation: { oneOf: [{ $ref: '#/components/schemas/Reconciliation' }, { type: 'null' }] }
        operations:
          type: object
          additionalProperties: false
          required: [running, retained]
          properties:
            running: { type: integer }
            retained: { type: integer }
        l2Judge:
          type: object
          additionalProperties: false
          required: [status, reason]
          properties:
            status: { const: not_configured }
            reason: { type: string }
        warnings: { type: array, items: { $ref: '#/components/schemas/EvolutionNotice' } }
        errors: { type: array, items: { $ref: '#/components/schemas/EvolutionNotice' } }
    RatingCounts:
      description: Runs by their rating. One negative outweighs any praise.
      type: object
      additionalProperties: false
      required: [positive, negative]
      properties:
        positive: { type: integer }
        negative: { type: integer }
    ImprovementMetrics:
      type: object
      additionalProperties: false
      required: [success, collectedAt, feedback, proposalCounts, overlayCounts]
      properties:
        success: { const: true }
        collectedAt: { type: integer }
        feedback:
          type: object
          additionalProperties: false
          required: [total, replayable, byDimension, byScene, bySkill, byInjection, byGeneration]
          properties:
            total: { $ref: '#/components/schemas/RatingCounts' }
            replayable: { type: integer }
            byDimension: { type: object, additionalProperties: { type: integer } }
            byScene: { type: object, additionalProperties: { $ref: '#/components/schemas/RatingCounts' } }
            bySkill: { type: object, additionalProperties: { $ref: '#/components/schemas/RatingCounts' } }
            byInjection: { type: object, additionalProperties: { $ref: '#/components/schemas/RatingCounts' } }
            byGeneration: { type: object, additionalProperties: { $ref: '#/components/schemas/RatingCounts' } }
        proposalCounts: { type: object, additionalProperties: { type: integer } }
        overlayCounts: { $ref: '#/components/schemas/OverlayCounts' }
    CurationEvent:
      type: object
      required: [event, data]
      properties:
        event: &step { enum: [started, progress, completed, failed] }
        data:
          type: object
          additionalProperties: false
          required: [sequence, type, stage, message, createdAt]
          properties:
            sequence: { type: integer }
            type: *step
            stage: { type: string }
            message: { type: string }
            createdAt: { type: integer }
            proposalId: { type: string, description: When it completed with a draft. }
            diagnosticCodes: { type: array, items: { type: string }, description: When it completed. }
            errorCode: { type: string, description: When it failed. }

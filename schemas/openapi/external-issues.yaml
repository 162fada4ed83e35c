x-mounts:
  workspace: /api/workspaces/{workspaceId}/agent
  legacy: /api/agent/v1
paths:
  /{sessionId}/external-issue/opportunity:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: findIssueOpportunity
      summary: List what in a completed run may be worth an issue
      tags: [External issues]
      x-permission: agent:run
      x-errors: [SOURCE_ARTIFACTS_UNAVAILABLE, SOURCE_ARTIFACTS_MISMATCH]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PinnedRun' }
            example:
              runId: analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
              runManifestId: manifest-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
      responses:
        '200':
          description: The run's signals. No model is called.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, opportunity]
                properties:
                  success: { const: true }
                  opportunity: { $ref: '#/components/schemas/IssueOpportunity' }
  /{sessionId}/external-issue/review:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: reviewIssue
      summary: Have the run's own model judge its signals
      tags: [External issues]
      x-permission: agent:run
      x-errors: [SOURCE_ARTIFACTS_UNAVAILABLE, SOURCE_ARTIFACTS_MISMATCH, PRIVATE_ANALYSIS, EXTERNAL_ISSUE_NOT_NEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PinnedRun' }
            example:
              runId: analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
              runManifestId: manifest-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
      responses:
        '200':
          description: The model's review, or a fallback that recommends nothing.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, opportunity, review, validationWarnings]
                properties:
                  success: { const: true }
                  opportunity: { $ref: '#/components/schemas/IssueOpportunity' }
                  review: { $ref: '#/components/schemas/IssueReview' }
                  validationWarnings: { type: array, items: { type: string }, description: "Why the model's review was not used." }
  /{sessionId}/external-issue/draft:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: draftIssue
      summary: Write a reviewed candidate as an issue, without submitting it
      tags: [External issues]
      x-permission: agent:run
      x-errors:
        [SOURCE_ARTIFACTS_UNAVAILABLE, SOURCE_ARTIFACTS_MISMATCH, PRIVATE_ANALYSIS, PRIVATE_SECURITY_ADVISORY_REQUIRED,
         EXTERNAL_ISSUE_NOT_AVAILABLE, EXTERNAL_ISSUE_REVIEW_ATTESTATION_INVALID, EXTERNAL_ISSUE_AGENT_REVIEW_UNAVAILABLE,
         EXTERNAL_ISSUE_REVIEW_INVALID, candidate_not_found, confirmation_required, unsafe_content]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/IssueDraftRequest' }
            example:
              runId: &run analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
              runManifestId: &manifest manifest-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869
              candidateId: candidate-1
              sensitiveDataReviewed: true
              review:
                schemaVersion: external_issue_review@1
                runId: *run
                runManifestId: *manifest
                source: agent
                serverAttestation: as-the-review-gave-it
                candidates:
                  - candidateId: candidate-1
                    decision: report
                    ownership: skill
                    contributionKind: bug_report
                    confidence: high
                    title: startup_analysis finds no launch
                    agentAssessment: The trace has a cold start, and the Skill returned no row for it.
                    basisSignalIds: [signal-skill_empty_result]
                    references: { claimIds: [], findingIds: [], evidenceRefIds: [], skillIds: [startup_analysis] }
                    missingEvidence: []
                    userQuestions: []
                    draftSeed:
                      problemStatement: The Skill returned no launch.
                      expectedBehavior: It lists the cold start.
                      reproductionHint: Record a cold start, and run the Skill.
                      suggestedContribution: A small trace that shows it.
      responses:
        '200':
          description: The draft. It is neither stored nor sent anywhere.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, draft]
                properties:
                  success: { const: true }
                  draft: { $ref: '#/components/schemas/IssueDraft' }
components:
  schemas:
    IssueId: { type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._:-]{0,159}$' }
    IssueText: { type: string, maxLength: 2000 }
    PinnedRun:
      description: The ids are those of the run's `analysisReceipt`.
      type: object
      required: [runId, runManifestId]
      properties:
        runId: { $ref: '#/components/schemas/IssueId' }
        runManifestId: { $ref: '#/components/schemas/IssueId' }
        resultSnapshotId: { $ref: '#/components/schemas/IssueId' }
    IssueReferences:
      type: object
      additionalProperties: false
      required: [claimIds, findingIds, evidenceRefIds, skillIds]
      properties:
        claimIds: { type: array, maxItems: 100, items: { type: string } }
        findingIds: { type: array, maxItems: 100, items: { type: string } }
        evidenceRefIds: { type: array, maxItems: 100, items: { type: string } }
        skillIds: { type: array, maxItems: 100, items: { type: string } }
    IssueSignal:
      type: object
      additionalProperties: false
      required: [signalId, kind, severity, summary, references]
      properties:
        signalId: { type: string }
        kind:
          enum: [unsupported_claim, uncertain_claim, partial_quality_gate, skill_error, skill_empty_result, low_scene_confidence, identity_unresolved, user_reported_inaccuracy]
        severity: { enum: [info, warning, error] }
        summary: { type: string, description: 'It holds no text of a trace, a user or a model.' }
        references: { $ref: '#/components/schemas/IssueReferences' }
    NoReviewReason:
      enum: [private_analysis, provider_snapshot_changed, provider_not_found, provider_credentials_unavailable, runtime_not_supported]
    IssueOpportunity:
      type: object
      additionalProperties: false
      required: [schemaVersion, runId, runManifestId, status, agentReviewAvailable, signals]
      properties:
        schemaVersion: { const: external_issue_opportunity@1 }
        runId: { type: string }
        runManifestId: { type: string }
        resultSnapshotId: { type: string }
        status: { enum: [available, not_needed, disabled] }
        agentReviewAvailable: { type: boolean }
        agentReviewUnavailableReason: { $ref: '#/components/schemas/NoReviewReason' }
        signals: { type: array, items: { $ref: '#/components/schemas/IssueSignal' } }
    IssueQuestion:
      type: object
      additionalProperties: false
      required: [questionId, prompt, required]
      properties:
        questionId: { $ref: '#/components/schemas/IssueId' }
        prompt: { type: string, minLength: 1, maxLength: 500 }
        required: { type: boolean }
    IssueSeed:
      type: object
      additionalProperties: false
      required: [problemStatement, expectedBehavior, reproductionHint, suggestedContribution]
      properties:
        problemStatement: { $ref: '#/components/schemas/IssueText' }
        expectedBehavior: { $ref: '#/components/schemas/IssueText' }
        reproductionHint: { $ref: '#/components/schemas/IssueText' }
        suggestedContribution: { $ref: '#/components/schemas/IssueText' }
    IssueCandidate:
      type: object
      additionalProperties: false
      required:
        [candidateId, decision, ownership, contributionKind, confidence, title, agentAssessment, basisSignalIds, references, missingEvidence, userQuestions, draftSeed]
      properties:
        candidateId: { $ref: '#/components/schemas/IssueId' }
        decision: { enum: [report, needs_user_input, needs_verification, not_reportable] }
        ownership: { enum: [analysis, skill, strategy, runtime, trace_data, product_ui, unknown] }
        contributionKind:
          enum: [bug_report, skill_improvement, strategy_improvement, runtime_compatibility, documentation, ui_feedback, trace_fixture, none]
        confidence: { enum: [low, medium, high] }
        title: { type: string, maxLength: 200, pattern: '\S' }
        agentAssessment: { $ref: '#/components/schemas/IssueText' }
        basisSignalIds: { type: array, minItems: 1, maxItems: 10, items: { type: string } }
        references: { $ref: '#/components/schemas/IssueReferences' }
        missingEvidence: { type: array, maxItems: 10, items: { type: string, maxLength: 500 } }
        userQuestions: { type: array, maxItems: 2, items: { $ref: '#/components/schemas/IssueQuestion' } }
        draftSeed: { $ref: '#/components/schemas/IssueSeed' }
    IssueCandidates: { type: array, minItems: 1, maxItems: 3, items: { $ref: '#/components/schemas/IssueCandidate' } }
    IssueReview:
      type: object
      additionalProperties: false
      required: [schemaVersion, runId, runManifestId, source, candidates, serverAttestation]
      properties:
        schemaVersion: { const: external_issue_review@1 }
        runId: { type: string }
        runManifestId: { type: string }
        source: { enum: [agent, deterministic_fallback] }
        model: { type: string }
        fallbackReason:
          oneOf: [{ $ref: '#/components/schemas/NoReviewReason' }, { const: agent_invalid }]
        candidates: { $ref: '#/components/schemas/IssueCandidates' }
        serverAttestation: { type: string, description: 'Opaque. For 10 minutes it vouches for this review, of this run, to this user.' }
    IssueAnswer:
      type: object
      required: [questionId, answer]
      properties:
        questionId: { $ref: '#/components/schemas/IssueId' }
        answer: { $ref: '#/components/schemas/IssueText' }
    IssueDraftRequest:
      type: object
      additionalProperties: false
      required: [runId, runManifestId, review, candidateId, sensitiveDataReviewed]
      properties:
        runId: { $ref: '#/components/schemas/IssueId' }
        runManifestId: { $ref: '#/components/schemas/IssueId' }
        resultSnapshotId: { $ref: '#/components/schemas/IssueId' }
        review: { $ref: '#/components/schemas/IssueReview' }
        candidateId: { $ref: '#/components/schemas/IssueId' }
        answers: { type: array, maxItems: 2, items: { $ref: '#/components/schemas/IssueAnswer' } }
        sensitiveDataReviewed: { type: boolean, description: Must be true. }
        securitySensitive: { type: boolean, description: 'If true, there is no draft.' }
    IssueDraft:
      type: object
      additionalProperties: false
      required: [schemaVersion, runId, candidateId, title, body, githubUrl, fingerprint, redactions, notSubmitted]
      properties:
        schemaVersion: { const: external_issue_draft@1 }
        runId: { type: string }
        candidateId: { type: string }
        title: { type: string }
        body: { type: string, maxLength: 8000, description: Markdown. }
        githubUrl: { type: [string, 'null'], description: Null unless SMARTPERFETTO_EXTERNAL_ISSUE_URL is set. }
        fingerprint: { type: string, description: A SHA-256 that is equal for drafts of the same kind of fault in the same Skills. }
        redactions: { type: array, items: { type: string }, description: The kinds of text that were taken out. }
        notSubmitted: { const: true }

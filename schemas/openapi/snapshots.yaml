x-mounts:
  workspace: /api/workspaces/{workspaceId}/analysis-results
paths:
  /:
    get:
      operationId: listSnapshots
      summary: List snapshots, newest first
      tags: [Analysis results]
      x-permission: analysis_result:read
      parameters:
        - { name: traceId, in: query, schema: { $ref: 'common.yaml#/components/schemas/Id' } }
        - { name: sceneType, in: query, schema: { $ref: '#/components/schemas/SceneType' } }
        - { name: visibility, in: query, schema: { $ref: '#/components/schemas/Visibility' } }
        - { name: createdBy, in: query, schema: { $ref: 'common.yaml#/components/schemas/Id' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, results, count]
                properties:
                  success: { const: true }
                  results: { type: array, items: { $ref: '#/components/schemas/Snapshot' } }
                  count: { type: integer }
                  nextCursor: { type: string }
  /{snapshotId}:
    parameters: &snapshot
      - { name: snapshotId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getSnapshot
      summary: Read a snapshot
      tags: [Analysis results]
      x-permission: analysis_result:read
      x-errors: [snapshot_not_found]
      responses: &one
        '200':
          description: The snapshot.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SnapshotReply' }
    patch:
      operationId: updateSnapshot
      summary: Share a snapshot, or make it private
      description: Changing another user's snapshot also needs `analysis_result:delete`.
      tags: [Analysis results]
      x-permission: analysis_result:share
      x-errors: [snapshot_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [visibility]
              properties:
                visibility: { $ref: '#/components/schemas/Visibility' }
            example: { visibility: workspace }
      responses: *one
  /{snapshotId}/similarity:
    parameters: *snapshot
    post:
      operationId: findSimilarSnapshots
      summary: Find similar snapshots and cases
      description: Looks among the workspace's latest 1,000 snapshots and, with `includeCases`, its published cases. `limit` binds each list. A hint is an aid to navigation, never evidence.
      tags: [Analysis results]
      x-permission: analysis_result:read
      x-errors: [snapshot_not_found]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                limit: { type: integer, minimum: 1, maximum: 20, default: 5 }
                includeCases: { type: boolean, default: false }
            example: { limit: 5, includeCases: true }
      responses:
        '200':
          description: The best matches first.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Similarity' }
components:
  schemas:
    SceneType:
      enum: [startup, scrolling, interaction, memory, cpu, general]
    Visibility:
      enum: [private, workspace]
    MetricSource:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: { enum: [skill, sql] }
        skillId: { type: string }
        stepId: { type: string }
        dataEnvelopeId: { type: string }
    SnapshotMetric:
      type: object
      additionalProperties: false
      required: [key, label, group, value, direction, confidence, source]
      properties:
        key: { type: string }
        label: { type: string }
        group: { type: string }
        value: { type: [number, string, 'null'] }
        unit: { type: string }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        confidence: { type: number, description: '1 when measured, 0.5 on an incomplete trace, 0 when missing.' }
        missingReason: { type: string }
        source: { $ref: '#/components/schemas/MetricSource' }
    EvidenceRef:
      type: object
      additionalProperties: false
      required: [id, type]
      properties:
        id: { type: string }
        type: { enum: [data_envelope, snapshot_metric] }
        label: { type: string }
        snapshotId: { type: string }
        metricKey: { type: string }
        dataEnvelopeId: { type: string }
        runId: { type: string }
    Snapshot:
      type: object
      additionalProperties: false
      required:
        [schemaVersion, id, tenantId, workspaceId, traceId, sessionId, runId, createdBy, visibility, sceneType, title, userQuery,
         traceLabel, traceMetadata, subject, summary, findingIds, metrics, evidenceRefs, status, createdAt]
      properties:
        schemaVersion: { const: analysis_result_snapshot@1 }
        id: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        traceId: { type: string }
        sessionId: { type: string }
        runId: { type: string }
        reportId: { type: string }
        createdBy: { type: string }
        visibility: { $ref: '#/components/schemas/Visibility' }
        sceneType: { $ref: '#/components/schemas/SceneType' }
        title: { type: string }
        userQuery: { type: string }
        traceLabel: { type: string }
        traceMetadata: { $ref: 'common.yaml#/components/schemas/TraceMetadata' }
        subject: { $ref: 'common.yaml#/components/schemas/Subject' }
        summary:
          type: object
          additionalProperties: false
          required: [headline]
          properties:
            headline: { type: string }
            details: { type: array, items: { type: string } }
            risks: { type: array, items: { type: string } }
            recommendations: { type: array, items: { type: string } }
            partialReasons: { type: array, items: { type: string } }
        findingIds: { type: array, items: { type: string }, description: The diagnostic id of each of `summary.risks`. }
        metrics: { type: array, items: { $ref: '#/components/schemas/SnapshotMetric' } }
        evidenceRefs: { type: array, items: { $ref: '#/components/schemas/EvidenceRef' } }
        conclusionContract: { $ref: 'agent/results.yaml#/components/schemas/ConclusionContract', description: This and the next two are as in the agent's `analysis_completed`. }
        claimSupport: { type: array, items: { $ref: 'agent/results.yaml#/components/schemas/ClaimSupport' } }
        claimVerificationResult: { $ref: 'agent/results.yaml#/components/schemas/ClaimVerification' }
        status: { enum: [ready, partial], description: '`partial` when the trace is incomplete or nothing could be measured.' }
        createdAt: { type: integer }
    SnapshotReply:
      type: object
      additionalProperties: false
      required: [success, snapshot]
      properties:
        success: { const: true }
        snapshot: { $ref: '#/components/schemas/Snapshot' }
    SimilarityHint:
      type: object
      additionalProperties: false
      required: [schemaVersion, id, source, sourceId, score, band, matchReasons, limitations, allowedUse]
      properties:
        schemaVersion: { const: 1 }
        id: { type: string }
        source: { enum: [analysis_result_snapshot, case_library] }
        sourceId: { type: string }
        score: { type: number, minimum: 0, maximum: 1 }
        band: { enum: [strong, partial, background] }
        matchReasons:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [feature, weight]
            properties:
              feature: { type: string }
              currentValue: { type: [string, number] }
              matchedValue: { type: [string, number] }
              weight: { type: number }
        limitations: { type: array, items: { type: string } }
        allowedUse: { const: navigation_hint_only }
    Signature:
      type: object
      additionalProperties: false
      required: [schemaVersion, sceneType, metrics, categoricalSignals, caseEvidenceSignatures]
      properties:
        schemaVersion: { const: 1 }
        sceneType: { type: string }
        appPackage: { type: string }
        deviceModel: { type: string }
        androidVersion: { type: string }
        buildFingerprintPrefix: { type: string }
        traceDurationMs: { type: number }
        traceSizeBytes: { type: integer }
        metrics: { type: object, additionalProperties: { type: number } }
        categoricalSignals: { type: object, additionalProperties: { type: string } }
        caseEvidenceSignatures: { type: object, additionalProperties: { type: boolean }, description: The snapshot's findings. }
    Similarity:
      type: object
      additionalProperties: false
      required: [success, schemaVersion, snapshotId, signature, snapshotHints, caseHints, hints, count]
      properties:
        success: { const: true }
        schemaVersion: { const: 1 }
        snapshotId: { type: string }
        signature: { $ref: '#/components/schemas/Signature' }
        snapshotHints: &hints { type: array, items: { $ref: '#/components/schemas/SimilarityHint' } }
        caseHints: *hints
        hints: *hints
        count: { type: integer }

x-mounts:
  workspace: /api/workspaces/{workspaceId}/agent
  legacy: /api/agent/v1
paths:
  /scene-detect-quick:
    post:
      operationId: detectScenes
      summary: List what happened in a trace
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [$trace, scene_detection_failed]
      requestBody: &trace
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId]
              properties:
                traceId: { type: string, minLength: 1 }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70 }
      responses:
        '200':
          description: The scenes, in order.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, scenes, summary]
                properties:
                  success: { const: true }
                  scenes: { type: array, items: { $ref: '#/components/schemas/QuickScene' } }
                  summary: { type: string, description: 'With no scenes, what to record.' }
  /scene-reconstruct/preview:
    post:
      operationId: previewReconstruction
      summary: Estimate a reconstruction, and look for a stored report
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, $trace, scene_detection_failed, provider_secret_unreadable, not_supported]
      requestBody: *trace
      responses:
        '200':
          description: The estimate.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReconstructionPreview' }
  /scene-reconstruct/report/{reportId}:
    get:
      operationId: getSceneReport
      summary: Read a scene report
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, scene_report_not_found]
      parameters:
        - { name: reportId, in: path, required: true, schema: { type: string } }
      responses:
        '200':
          description: The report. One that has expired is 404.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, report]
                properties:
                  success: { const: true }
                  report: { $ref: '#/components/schemas/SceneReport' }
  /scene-reconstruct:
    post:
      operationId: startReconstruction
      summary: Detect a trace's scenes and analyse them
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, AI_DISABLED, trace_not_found, $run]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ReconstructionRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70 }
      responses:
        '200':
          description: The run is queued.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, analysisId, sessionId, architecture]
                properties:
                  success: { const: true }
                  analysisId: { type: string }
                  sessionId: { type: string, description: The same as `analysisId`. }
                  architecture: { const: agent-driven }
  /scene-reconstruct/{analysisId}:
    parameters: &analysis
      - { name: analysisId, in: path, required: true, schema: { type: string } }
    delete:
      operationId: deleteReconstruction
      summary: Stop a reconstruction, and delete it with its report
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found]
      responses:
        '200': { $ref: '../common.yaml#/components/responses/Done' }
  /scene-reconstruct/{analysisId}/stream:
    parameters: *analysis
    get:
      operationId: streamReconstruction
      summary: Follow a reconstruction
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: '../runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: Events, from `connected` to `end`.
          content: { text/event-stream: { schema: { $ref: '../agent/events.yaml#/components/schemas/SceneEvent' } } }
        '204': { $ref: '../runs.yaml#/components/responses/NoMoreEvents' }
  /scene-reconstruct/{analysisId}/status:
    parameters: *analysis
    get:
      operationId: getReconstructionStatus
      summary: Poll a reconstruction
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found]
      responses:
        '200':
          description: Its state, with a result once it has completed.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReconstructionState' }
  /scene-reconstruct/{analysisId}/tracks:
    parameters: *analysis
    get:
      operationId: getReconstructionTracks
      summary: The scenes as timeline tracks
      description: 400 with `status` until the run has completed.
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found, reconstruction_not_completed]
      responses:
        '200':
          description: The tracks.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SceneTracks' }
  /scene-reconstruct/{analysisId}/deep-dive:
    parameters: *analysis
    post:
      operationId: diveIntoScene
      summary: Run a scene's Skill on its time range
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found, no_deep_dive, invalid_parameter, $trace]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/DeepDiveRequest' }
            example: { eventId: scroll-2, eventType: scroll, startTs: '1250000000', endTs: '1662000000' }
      responses:
        '200':
          description: The Skill's tables. `success` is false if one of its steps failed.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DeepDive' }
  /scene-reconstruct/{analysisId}/cancel:
    parameters: *analysis
    post:
      operationId: cancelReconstruction
      summary: Cancel a reconstruction
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [FEATURE_DISABLED, reconstruction_not_found]
      responses:
        '200':
          description: '`cancelled` is false if it had already ended.'
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, cancelled, sessionStatus]
                properties:
                  success: { const: true }
                  cancelled: { type: boolean }
                  sessionStatus: { $ref: '#/components/schemas/ReconstructionStatus' }
components:
  schemas:
    SceneSeverity:
      enum: [good, warning, bad, unknown]
    Scene:
      type: object
      additionalProperties: false
      required:
        [id, sceneType, label, sourceStepId, startTs, endTs, durationMs, metadata, severity, sceneRole, analysisEligible, confidenceScore, confidenceLevel, confidenceReasons, evidenceRefs, analysisState]
      properties:
        id: { type: string, description: The same for the same trace bytes., examples: [scroll-2] }
        sceneType: { type: string, examples: [cold_start, scroll, tap, anr] }
        label: { type: string }
        sourceStepId: { type: string }
        startTs: { type: string }
        endTs: { type: string }
        durationMs: { type: number }
        processName: { type: string }
        metadata: &metadata
          type: object
          additionalProperties: false
          properties:
            detail: { type: string }
            frames: { type: integer }
            jankyFrames: { type: integer }
            renderer: { const: flutter }
        severity: { $ref: '#/components/schemas/SceneSeverity' }
        sceneRole: { enum: [action, marker, context] }
        analysisEligible: { type: boolean }
        confidenceScore: { type: number, description: How direct the sign is. It is no probability. }
        confidenceLevel: { enum: [high, medium, low] }
        confidenceReasons: { type: array, items: { type: string } }
        evidenceRefs:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [sourceStepId, rowIndex, role, evidenceRefId]
            properties:
              sourceStepId: { type: string }
              rowIndex: { type: integer }
              role: { const: primary }
              evidenceRefId: { type: string }
        conflicts:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [type, severity, message]
            properties:
              type: { enum: [type_mismatch, invalid_timing, ambiguous_boundary] }
              severity: { enum: [info, warning] }
              message: { type: string }
        parentSceneId: { type: string }
        childSceneIds: { type: array, items: { type: string } }
        analysisJobId: { type: string }
        analysisState: { enum: [not_planned, queued, completed, failed] }
    QuickScene:
      type: object
      additionalProperties: false
      required: [type, startTs, endTs, durationMs, confidence, metadata]
      properties:
        type: { type: string }
        startTs: { type: string }
        endTs: { type: string }
        durationMs: { type: number }
        confidence: { type: number }
        appPackage: { type: string }
        metadata: *metadata
    SceneVerification:
      type: object
      additionalProperties: false
      required: [status, verifier, summary, checkedSceneCount, lowConfidenceSceneIds, conflictSceneIds, issues]
      properties:
        status: { enum: [passed, needs_review, skipped] }
        verifier: { const: deterministic }
        summary: { type: string }
        checkedSceneCount: { type: integer }
        lowConfidenceSceneIds: { type: array, items: { type: string } }
        conflictSceneIds: { type: array, items: { type: string } }
        issues:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [severity, type, message]
            properties:
              severity: { enum: [info, warning] }
              sceneId: { type: string }
              type: { type: string }
              message: { type: string }
    SmartSelection:
      description: Which scenes to analyse. Without one, all that are eligible. A wrong one is 400 `INVALID_SMART_SELECTION`.
      type: object
      properties:
        scope: { type: string, examples: [all, scene_types, scene_ids] }
        sceneTypes: { type: array, items: { type: string, maxLength: 200 }, description: From 1 to 64. }
        sceneIds: { type: array, items: { type: string, maxLength: 200 }, description: From 1 to 128. }
        reportId: { type: string, description: The preview that the scenes were chosen from. }
        label: { type: string }
    SmartScenePreview:
      type: object
      additionalProperties: false
      required: [reportId, scenes, eligibleSceneCount, sceneTypeCounts, sceneVerification]
      properties:
        reportId: { type: string }
        scenes: { type: array, items: { $ref: '#/components/schemas/Scene' } }
        eligibleSceneCount: { type: integer }
        sceneTypeCounts: { type: object, additionalProperties: { type: integer } }
        sceneVerification: { $ref: '#/components/schemas/SceneVerification' }
    SceneJob:
      type: object
      additionalProperties: false
      required: [jobId, analysisId, attempt, state, startedAt, endedAt, interval]
      properties:
        jobId: { type: string }
        analysisId: { type: string }
        attempt: { type: integer }
        state: { enum: [completed, failed] }
        startedAt: { type: integer }
        endedAt: { type: integer }
        error: { type: object, additionalProperties: false, required: [message], properties: { message: { type: string } } }
        interval:
          type: object
          additionalProperties: false
          required: [displayedSceneId, priority, routeRuleId, skillId, params]
          properties:
            displayedSceneId: { type: string }
            priority: { type: integer, description: The highest goes first. }
            routeRuleId: { type: string }
            skillId: { type: string }
            params: { $ref: '../common.yaml#/components/schemas/SkillParams' }
        result:
          type: object
          additionalProperties: false
          required: [jobId, displayedSceneId, skillId, displayResults, dataEnvelopes, durationMs]
          properties:
            jobId: { type: string }
            displayedSceneId: { type: string }
            skillId: { type: string }
            displayResults: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DisplayResult' } }
            dataEnvelopes: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DataEnvelope' } }
            durationMs: { type: number }
    SceneCachePolicy:
      description: '`disk_7d`: reused for seven days. `memory_session`: never reused, since the trace has no hash.'
      enum: [disk_7d, memory_session]
    SceneReport:
      type: object
      additionalProperties: false
      required:
        [reportId, traceId, traceHash, traceOrigin, cachePolicy, createdAt, expiresAt, traceMeta, displayedScenes, sceneVerification, cachedDataEnvelopes, jobs, summary, insights, partialReport, totalDurationMs, generatedBy]
      properties:
        reportId: { type: string }
        traceId: { type: string }
        traceHash: { type: [string, 'null'] }
        traceOrigin: { enum: [file, external_rpc] }
        cachePolicy: { $ref: '#/components/schemas/SceneCachePolicy' }
        createdAt: { type: integer }
        expiresAt: { type: [integer, 'null'] }
        traceMeta:
          type: object
          additionalProperties: false
          required: [durationSec]
          properties:
            durationSec: { type: number }
            device: { type: string }
            app: { type: string, description: The process with most actions. }
            androidVersion: { type: string }
        displayedScenes: { type: array, items: { $ref: '#/components/schemas/Scene' } }
        sceneVerification: { $ref: '#/components/schemas/SceneVerification' }
        cachedDataEnvelopes: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DataEnvelope' } }
        jobs: { type: array, items: { $ref: '#/components/schemas/SceneJob' } }
        summary: { type: string }
        insights:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [title, body, relatedDisplayedSceneIds, severity, evidenceRefIds]
            properties:
              title: { type: string }
              body: { type: string }
              relatedDisplayedSceneIds: { type: array, items: { type: string } }
              severity: { enum: [critical, warning, info] }
              evidenceRefIds: { type: array, items: { type: string } }
        partialReport: { type: boolean, description: A job failed. }
        totalDurationMs: { type: number }
        generatedBy:
          type: object
          additionalProperties: false
          required: [runtime, pipelineVersion]
          properties:
            runtime: { type: string, description: '`built-in`, or `model` if one worded the summary.' }
            model: { type: string }
            pipelineVersion: { const: v2 }
    ReconstructionRequest:
      type: object
      required: [traceId]
      properties:
        traceId: { type: string, minLength: 1 }
        options:
          type: object
          properties:
            forceRefresh: { type: boolean, description: Make a new report though one is stored. }
            generateTracks: { type: boolean, description: '`false` leaves the `track_data` event out.' }
    ReconstructionPreview:
      type: object
      additionalProperties: false
      required: [success, traceDurationSec, estimate, cached]
      properties:
        success: { const: true }
        traceDurationSec: { type: number }
        estimate:
          type: object
          additionalProperties: false
          required: [expectedScenes, etaSec, confidence]
          properties:
            expectedScenes: { type: integer }
            etaSec: { type: integer }
            estimatedUsd: { type: number, description: "0 if no model will be called. Otherwise left out, since a model's price is not known." }
            confidence: { enum: [low, medium, high] }
        cached:
          oneOf:
            - type: 'null'
            - type: object
              additionalProperties: false
              required: [reportId, createdAt, expiresAt, cachePolicy, partialReport, sceneCount, jobCount]
              properties:
                reportId: { type: string }
                createdAt: { type: integer }
                expiresAt: { type: [integer, 'null'] }
                cachePolicy: { $ref: '#/components/schemas/SceneCachePolicy' }
                partialReport: { type: boolean }
                sceneCount: { type: integer }
                jobCount: { type: integer }
    ReconstructionStatus:
      enum: [pending, running, completed, failed, cancelled]
    ReconstructionState:
      type: object
      additionalProperties: false
      required: [success, analysisId, status]
      properties:
        success: { const: true }
        analysisId: { type: string }
        status: { $ref: '#/components/schemas/ReconstructionStatus' }
        error: { type: string }
        result:
          type: object
          additionalProperties: false
          required: [reportId, summary, scenesCount, jobCount, partialReport, executionTimeMs, cachePolicy]
          properties:
            reportId: { type: string }
            summary: { type: string }
            scenesCount: { type: integer }
            jobCount: { type: integer }
            partialReport: { type: boolean }
            executionTimeMs: { type: number }
            cachePolicy: { $ref: '#/components/schemas/SceneCachePolicy' }
    SceneTrack:
      type: object
      additionalProperties: false
      required: [id, type, label, startTs, endTs, durationMs]
      properties:
        id: { type: string }
        type: { type: string }
        label: { type: string }
        startTs: { type: string }
        endTs: { type: string }
        durationMs: { type: number }
        processName: { type: string }
    TrackedScene:
      type: object
      additionalProperties: false
      required: [id, type, sceneType, startTs, endTs, durationMs, metadata, severity]
      properties:
        id: { type: string }
        type: { type: string }
        sceneType: { type: string }
        startTs: { type: string }
        endTs: { type: string }
        durationMs: { type: number }
        appPackage: { type: string }
        metadata: *metadata
        severity: { $ref: '#/components/schemas/SceneSeverity' }
    SceneTracks:
      type: object
      additionalProperties: false
      required: [success, tracks, scenes]
      properties:
        success: { const: true }
        tracks: { type: array, items: { $ref: '#/components/schemas/SceneTrack' } }
        scenes: { type: array, items: { $ref: '#/components/schemas/TrackedScene' } }
    DeepDiveRequest:
      type: object
      required: [eventId, eventType, startTs, endTs]
      properties:
        eventId: { type: string, maxLength: 200 }
        eventType: { type: string, maxLength: 200 }
        startTs: { type: [string, integer] }
        endTs: { type: [string, integer] }
        appPackage: { type: string, maxLength: 500 }
    DeepDive:
      type: object
      additionalProperties: false
      required: [success, eventId, skillId, description, result, diagnostics]
      properties:
        success: { type: boolean }
        eventId: { type: string }
        skillId: { type: string }
        description: { type: string, description: The Skill's answer in words. }
        result: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DisplayResult' }, description: The Skill's `displayResults`. }
        diagnostics: { type: array, items: { $ref: '../skills.yaml#/components/schemas/Diagnostic' } }

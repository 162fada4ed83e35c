paths: {}
components:
  schemas:
    RunProgress:
      type: object
      required: [phase, message]
      properties:
        phase: { type: string }
        message: { type: string }
    Thought:
      type: object
      required: [thought]
      properties:
        thought: { type: string }
    ToolCall:
      type: object
      required: [taskId, toolName, message]
      properties:
        taskId: { type: string }
        toolName: { type: string }
        args: { description: 'As they were given, or their digest if they are private.' }
        message: { type: string }
    ToolReply:
      type: object
      required: [taskId, result]
      properties:
        taskId: { type: string }
        result: { type: string, description: It may be cut short. }
        isError: { type: boolean }
    ToolEvidence:
      type: object
      required: [taskId, envelope]
      properties:
        taskId: { type: string }
        envelope: { type: array, items: { $ref: '../skills.yaml#/components/schemas/DataEnvelope' } }
    Degradation:
      type: object
      required: [module, fallback, message]
      properties:
        module: { type: string }
        fallback: { type: string }
        message: { type: string }
        error: { type: string }
        retryable: { type: boolean }
    AnswerToken:
      type: object
      additionalProperties: false
      required: [token]
      properties:
        token: { type: string, description: 'The whole answer, once its numbers have been checked.' }
    RunConclusion:
      type: object
      additionalProperties: false
      required: [conclusion, durationMs, turns]
      properties:
        conclusion: { type: string }
        durationMs: { type: integer }
        turns: { type: integer }
    SnapshotCreated:
      type: object
      additionalProperties: false
      required: [snapshotId, status, sceneType, visibility, createdAt, traceId, metricCount, evidenceRefCount, sessionId]
      properties:
        snapshotId: { type: string }
        status: { enum: [ready, partial] }
        sceneType: { $ref: '../snapshots.yaml#/components/schemas/SceneType' }
        visibility: { $ref: '../snapshots.yaml#/components/schemas/Visibility' }
        createdAt: { type: integer }
        traceId: { type: string }
        metricCount: { type: integer }
        evidenceRefCount: { type: integer }
        sessionId: { type: string }
        reportId: { type: string }
    CompletedAnalysis:
      allOf:
        - { $ref: 'results.yaml#/components/schemas/AnswerBody' }
        - { $ref: 'results.yaml#/components/schemas/RunFacts' }
        - type: object
          required: [outcome, query]
          properties:
            outcome: { enum: [answered, needs_user_input, recommend_full] }
            query: { type: string }
    ScenesDetected:
      type: object
      additionalProperties: false
      required: [scenes, sceneVerification, previewOnly, analysisIntervals, candidateIntervals]
      properties:
        scenes: { type: array, items: { $ref: '../scenes/scenes.yaml#/components/schemas/Scene' } }
        sceneVerification: { $ref: '../scenes/scenes.yaml#/components/schemas/SceneVerification' }
        previewOnly: { type: boolean }
        analysisIntervals: { type: integer }
        candidateIntervals: { type: integer }
    TrackData:
      type: object
      additionalProperties: false
      required: [tracks, scenes]
      properties:
        tracks: &tracks { type: array, items: { $ref: '../scenes/scenes.yaml#/components/schemas/SceneTrack' } }
        scenes: &scenes { type: array, items: { $ref: '../scenes/scenes.yaml#/components/schemas/TrackedScene' } }
    SceneEstimate:
      type: object
      additionalProperties: false
      required: [etaSec, etaConfidence, expectedDeepDives, selectionMode, selectedSceneCount]
      properties:
        etaSec: { type: integer }
        etaConfidence: { const: low }
        expectedDeepDives: { type: integer }
        selectionMode: { type: string }
        selectedSceneCount: { type: integer }
    SceneJobState:
      type: object
      additionalProperties: false
      required: [jobId, displayedSceneId, skillId, attempt, state]
      properties:
        jobId: { type: string }
        displayedSceneId: { type: string }
        skillId: { type: string }
        attempt: { type: integer }
        state: { enum: [queued, running, completed, failed] }
        result: { type: object, required: [durationMs, displayResultCount], properties: { durationMs: { type: number }, displayResultCount: { type: integer } } }
        error: { type: object, required: [message], properties: { message: { type: string } } }
    SceneReportReady:
      type: object
      additionalProperties: false
      required: [reportId, partial, summary, sceneCount, jobCount]
      properties:
        reportId: { type: string }
        partial: { type: boolean }
        summary: { type: string }
        sceneCount: { type: integer }
        jobCount: { type: integer }
    SceneSelectionReady:
      type: object
      additionalProperties: false
      required: [reportId, sceneCount, sceneVerification, candidateIntervalCount, sceneTypeCounts]
      properties:
        reportId: { type: string }
        sceneCount: { type: integer }
        sceneVerification: { $ref: '../scenes/scenes.yaml#/components/schemas/SceneVerification' }
        candidateIntervalCount: { type: integer }
        sceneTypeCounts: { type: object, additionalProperties: { type: integer } }
    ScenesCancelled:
      type: object
      additionalProperties: false
      required: [scope, reason, sessionId]
      properties:
        scope: { const: session }
        reason: { type: string }
        sessionId: { type: string }
    CompletedReconstruction:
      type: object
      additionalProperties: false
      required: [narrative, confidence, executionTimeMs, scenes, trackEvents, findings]
      properties:
        narrative: { type: string }
        confidence: { type: number }
        executionTimeMs: { type: number }
        scenes: *scenes
        trackEvents: *tracks
        findings:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [severity, title, description]
            properties:
              id: { type: string }
              severity: { enum: [critical, warning, info] }
              title: { type: string }
              description: { type: string }
    AgentFrame:
      description: What the data of every event of the agent, or of a reconstruction, has.
      type: object
      required: [type, timestamp, runId, requestId, runSequence]
      properties:
        type: { type: string, description: The event's name. }
        id: { type: string }
        timestamp: { type: integer }
        runId: { type: string }
        requestId: { type: string }
        runSequence: { type: integer }
    SceneEvent:
      oneOf:
        - type: object
          required: [event, data]
          properties:
            event: { const: end }
            data: &frame { $ref: '#/components/schemas/AgentFrame' }
        - type: object
          required: [event, data]
          properties:
            event: { const: connected }
            data:
              allOf:
                - *frame
                - type: object
                  required: [architecture, sessionId, status, traceId]
                  properties:
                    architecture: { const: agent-driven }
                    sessionId: { type: string }
                    status: { type: string }
                    traceId: { type: [string, 'null'] }
                    query: { type: string }
                    analysisId: { type: string }
        - type: object
          required: [event, data]
          properties:
            event: { const: error }
            data:
              allOf:
                - *frame
                - type: object
                  required: [code, error, message]
                  properties:
                    code: { type: string }
                    error: { type: string }
                    message: { type: string }
        - type: object
          required: [event, data]
          properties:
            event: { const: analysis_cancelled }
            data:
              allOf:
                - *frame
                - type: object
                  required: [reason, terminalRunStatus]
                  properties:
                    reason: { type: string }
                    terminalRunStatus: { const: cancelled }
        - type: object
          required: [event, data]
          properties:
            event: { const: data }
            data: { allOf: [*frame, { $ref: '#/components/schemas/ToolEvidence' }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: progress }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/RunProgress' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: agent_task_dispatched }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/ToolCall' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: agent_response }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/ToolReply' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_story_detected }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/ScenesDetected' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: track_data }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/TrackData' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_story_smart_eta_refined }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/SceneEstimate' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { enum: [scene_story_queued, scene_story_started, scene_story_retrying, scene_story_completed, scene_story_failed] }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/SceneJobState' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_story_report_ready }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/SceneReportReady' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_story_selection_ready }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/SceneSelectionReady' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_story_cancelled }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/ScenesCancelled' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: scene_reconstruction_completed }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/CompletedReconstruction' } } }] }
    AgentEvent:
      description: The events about scenes come with the preset `smart`.
      oneOf:
        - { $ref: '#/components/schemas/SceneEvent' }
        - type: object
          required: [event, data]
          properties:
            event: { const: thought }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/Thought' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: degraded }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/Degradation' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: answer_token }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/AnswerToken' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: conclusion }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/RunConclusion' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: snapshot_created }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/SnapshotCreated' } } }] }
        - type: object
          required: [event, data]
          properties:
            event: { const: analysis_completed }
            data: { allOf: [*frame, { type: object, required: [data], properties: { data: { $ref: '#/components/schemas/CompletedAnalysis' } } }] }
    ConversationUpdate:
      oneOf:
        - { type: object, required: [type, content], properties: { type: { const: progress }, content: { $ref: '#/components/schemas/RunProgress' } } }
        - { type: object, required: [type, content], properties: { type: { const: thought }, content: { $ref: '#/components/schemas/Thought' } } }
        - { type: object, required: [type, content], properties: { type: { const: agent_task_dispatched }, content: { $ref: '#/components/schemas/ToolCall' } } }
        - { type: object, required: [type, content], properties: { type: { const: agent_response }, content: { $ref: '#/components/schemas/ToolReply' } } }
        - { type: object, required: [type, content], properties: { type: { const: data }, content: { $ref: '#/components/schemas/ToolEvidence' } } }
        - { type: object, required: [type, content], properties: { type: { const: degraded }, content: { $ref: '#/components/schemas/Degradation' } } }
    ConversationFrame:
      type: object
      required: [type, seqId, sessionId, runId]
      properties:
        type: { type: string, description: The event's name. }
        seqId: { type: integer }
        sessionId: { type: string }
        runId: { type: string }
    ConversationEvent:
      oneOf:
        - type: object
          required: [event, data]
          properties:
            event: { const: connected }
            data:
              type: object
              additionalProperties: false
              required: [sessionId, runId, status]
              properties:
                sessionId: { type: string }
                runId: { type: string }
                status: { type: string }
        - type: object
          required: [event, data]
          properties:
            event: { const: heartbeat }
            data: { type: object, required: [timestamp], properties: { timestamp: { type: integer } } }
        - type: object
          required: [event, data]
          properties:
            event: { const: run_started }
            data: &turn { $ref: '#/components/schemas/ConversationFrame' }
        - type: object
          required: [event, data]
          properties:
            event: { const: runtime_update }
            data:
              allOf:
                - *turn
                - type: object
                  required: [update]
                  properties:
                    update: { $ref: '#/components/schemas/ConversationUpdate' }
        - type: object
          required: [event, data]
          properties:
            event: { const: run_completed }
            data:
              allOf:
                - *turn
                - type: object
                  required: [outcome]
                  properties:
                    outcome: { $ref: 'conversations.yaml#/components/schemas/ConversationOutcome' }
        - type: object
          required: [event, data]
          properties:
            event: { const: run_failed }
            data:
              allOf:
                - *turn
                - type: object
                  required: [code, error]
                  properties:
                    code: { type: string }
                    error: { type: string }

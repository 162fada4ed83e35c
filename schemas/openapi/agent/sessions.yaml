x-mounts:
  workspace: /api/workspaces/{workspaceId}/agent
  legacy: /api/agent/v1
paths:
  /analyze:
    post:
      operationId: analyze
      summary: Ask about a trace
      tags: [Agent]
      x-permission: agent:run
      x-errors:
        [$trace, scene_detection_failed, &asking [$question, $session, $run, SESSION_NOT_FOUND, SCENE_REPLAY_SEPARATED,
         REFERENCE_TRACE_NOT_UPLOADED, RUN_ALREADY_ACTIVE, CANCELLATION_IN_PROGRESS, SAME_TRACE_COMPARISON, TRACE_ID_MISMATCH,
         REFERENCE_TRACE_ID_MISMATCH, SMART_COMPARISON_UNSUPPORTED, SMART_CONTINUATION_UNSUPPORTED]]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AnalyzeRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, query: Analyze scrolling jank, options: { analysisMode: auto } }
      responses:
        '200':
          description: The run has been queued.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RunStarted' }
  /sessions/{sessionId}/runs:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: startRun
      summary: Ask a further question in a session
      description: '`traceId` may be left out, since the session has one.'
      tags: [Agent]
      x-permission: agent:run
      x-errors: *asking
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AnalyzeRequest' }
            example: { query: What did the main thread wait for? }
      responses:
        '200':
          description: The run has been queued.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RunStarted' }
  /sessions:
    get:
      operationId: listAgentSessions
      summary: List the caller's sessions
      tags: [Agent]
      x-permission: agent:run
      parameters:
        - { name: traceId, in: query, schema: { type: string, pattern: '^[\w.:@-]{1,200}$' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 20 } }
        - { name: includeRecoverable, in: query, schema: { type: boolean, default: true } }
      responses:
        '200':
          description: Newest first. A session is active while a run is going or waiting.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, activeSessions, recoverableSessions, totalActive, totalRecoverable]
                properties:
                  success: { const: true }
                  activeSessions: { type: array, items: { $ref: '#/components/schemas/SessionItem' } }
                  recoverableSessions: { type: array, items: { $ref: '#/components/schemas/SessionItem' } }
                  totalActive: { type: integer }
                  totalRecoverable: { type: integer }
  /resume:
    post:
      operationId: resumeSession
      summary: Check that a stored session can go on
      tags: [Agent]
      x-permission: agent:run
      x-errors: [$session, SESSION_NOT_FOUND, TRACE_ID_MISMATCH]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [sessionId]
              properties:
                sessionId: { type: string }
                traceId: { type: string }
            example: { sessionId: session-91c3b7e5-2a48-4d06-bf19-7e5d0c4a8f32 }
      responses:
        '200':
          description: It can. No run is started.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Resumed' }
  /runs/{runId}/stream:
    parameters:
      - { name: runId, in: path, required: true, schema: { type: string } }
    get:
      operationId: streamRun
      summary: Follow a run's events
      tags: [Agent]
      x-permission: agent:run
      x-errors: [RUN_NOT_FOUND]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: '../runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: Events, from `connected` to `end`.
          content: { text/event-stream: { schema: { $ref: 'events.yaml#/components/schemas/AgentEvent' } } }
        '204': { $ref: '../runs.yaml#/components/responses/NoMoreEvents' }
  /logs:
    get:
      operationId: listAgentLogs
      summary: List the caller's sessions with their log counts
      tags: [Agent]
      x-permission: runtime:manage
      x-errors: [route_not_found, FEATURE_DISABLED]
      responses:
        '200':
          description: The newest 100.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessions, count]
                properties:
                  success: { const: true }
                  sessions: { type: array, items: { $ref: '#/components/schemas/LogSummary' } }
                  count: { type: integer }
  /logs/{sessionId}:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getAgentLog
      summary: Read a session's log
      tags: [Agent]
      x-permission: runtime:manage
      x-errors: [route_not_found, FEATURE_DISABLED, SESSION_NOT_FOUND]
      parameters:
        - { name: level, in: query, schema: { enum: [info, warn, error] } }
        - { name: component, in: query, schema: { type: string } }
        - { name: search, in: query, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 1000 } }
      responses:
        '200':
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, logs, count]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  logs: { type: array, items: { $ref: '#/components/schemas/LogLine' } }
                  count: { type: integer }
  /{sessionId}:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    delete:
      operationId: deleteAgentSession
      summary: Stop a session, and delete it with its runs and reports
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      responses:
        '200': { $ref: '../common.yaml#/components/responses/Done' }
  /{sessionId}/stream:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: streamSession
      summary: Follow the session's latest run
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: '../runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: Events, from `connected` to `end`.
          content: { text/event-stream: { schema: { $ref: 'events.yaml#/components/schemas/AgentEvent' } } }
        '204': { $ref: '../runs.yaml#/components/responses/NoMoreEvents' }
  /{sessionId}/status:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getSessionStatus
      summary: Poll a session
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      responses:
        '200':
          description: Its latest run, with the result once there is one.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SessionState' }
  /{sessionId}/turns:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: listTurns
      summary: List a session's questions
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 20 } }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, maximum: 1000000, default: 0 } }
        - { name: order, in: query, schema: { enum: [asc, desc], default: desc } }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, totalTurns, turns, latestTurn, pagination]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  traceId: { type: string }
                  totalTurns: { type: integer }
                  turns: { type: array, items: { $ref: '#/components/schemas/Turn' } }
                  latestTurn: { oneOf: [{ $ref: '#/components/schemas/Turn' }, { type: 'null' }] }
                  pagination:
                    type: object
                    additionalProperties: false
                    required: [limit, offset, order, hasMore]
                    properties:
                      limit: { type: integer }
                      offset: { type: integer }
                      order: { enum: [asc, desc] }
                      hasMore: { type: boolean }
  /{sessionId}/turns/{turnId}:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
      - { name: turnId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getTurn
      summary: Read one turn, by id, index or `latest`
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND, turn_not_found]
      responses:
        '200':
          description: The turn and its neighbours.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, turn, navigation]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  turn: { $ref: '#/components/schemas/Turn' }
                  navigation: { $ref: '#/components/schemas/TurnNavigation' }
  /{sessionId}/respond:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: respond
      summary: Answer the question that a session waits on
      tags: [Agent]
      x-permission: agent:run
      x-errors: &responding
        [$session, $run, SESSION_NOT_FOUND, session_not_awaiting_user, session_full, SCENE_REPLAY_SEPARATED,
         REFERENCE_TRACE_NOT_UPLOADED, RUN_ALREADY_ACTIVE, CANCELLATION_IN_PROGRESS, RUN_ID_REQUIRED, RUN_NOT_FOUND,
         RUN_NOT_ACTIVE, RUN_NOT_CANCELLABLE]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/RespondRequest' }
            example: { action: continue, response: The second launch. }
      responses:
        '200':
          description: The session goes on, or has been cancelled.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Responded' }
  /sessions/{sessionId}/respond:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: respondInSession
      summary: The same as `respond`
      tags: [Agent]
      x-permission: agent:run
      x-errors: *responding
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/RespondRequest' }
            example: { action: continue, response: The second launch. }
      responses:
        '200':
          description: The session goes on, or has been cancelled.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Responded' }
  /{sessionId}/cancel:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: cancelRun
      summary: Cancel exactly the run that is named
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND, RUN_ID_REQUIRED, RUN_NOT_FOUND, RUN_NOT_ACTIVE, RUN_NOT_CANCELLABLE]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                runId: { type: string }
            example: { runId: analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869 }
      responses:
        '200':
          description: The run has ended. Its work may take a moment to stop.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Cancelled' }
  /{sessionId}/interaction:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: recordInteraction
      summary: Tell the agent what the user looks at
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Interaction' }
            example: { type: drill_down, target: { timeRange: { start: '1250000000', end: '1662000000' } } }
      responses:
        '200':
          description: Recorded.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, focusCount]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  focusCount: { type: integer }
  /{sessionId}/focus:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getFocus
      summary: What the user has looked at most
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND]
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 10 } }
      responses:
        '200':
          description: Heaviest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, focuses, context]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  focuses: { type: array, items: { $ref: '#/components/schemas/Focus' } }
                  context: { type: string }
  /{sessionId}/report:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getSessionReport
      summary: The latest run's result, with the session's history
      tags: [Agent]
      x-permission: agent:run
      x-errors: [SESSION_NOT_FOUND, analysis_not_completed]
      responses:
        '200':
          description: The report.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, report]
                properties:
                  success: { const: true }
                  report: { $ref: '#/components/schemas/SessionReport' }
  /{sessionId}/feedback:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: sendFeedback
      summary: Rate an answer
      tags: [Agent]
      x-permission: agent:run
      x-errors:
        [SESSION_NOT_FOUND, RUN_NOT_FOUND, feedback_target_not_found, feedback_supersedes_not_found, feedback_supersedes_stale,
         feedback_idempotency_conflict, session_full]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/FeedbackRequest' }
            example: { rating: negative, comment: It missed the lock wait. }
      responses:
        '200':
          description: The feedback is stored.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, schemaVersion, eventId, feedbackId, idempotencyKey, idempotent, durableFeedbackStored, storageDisposition]
                properties:
                  success: { const: true }
                  schemaVersion: { const: 1 }
                  eventId: { type: string }
                  feedbackId: { type: string }
                  idempotencyKey: { type: string }
                  idempotent: { type: boolean }
                  durableFeedbackStored: { type: boolean }
                  storageDisposition: { enum: [stored_scoped, stored_private_local] }
components:
  schemas:
    TraceTime: { type: [string, integer], pattern: '^\d{1,19}$', minimum: 0, maximum: 9007199254740991 }
    SelectionContext:
      type: object
      required: [kind]
      properties:
        kind: { enum: [area, track_event] }
        startNs: { $ref: '#/components/schemas/TraceTime' }
        endNs: { $ref: '#/components/schemas/TraceTime' }
        ts: { $ref: '#/components/schemas/TraceTime' }
        dur: { $ref: '#/components/schemas/TraceTime' }
        eventId: { type: [string, integer], maxLength: 100 }
        trackUri: { type: string, maxLength: 500 }
        tracks: { type: array, maxItems: 200, items: { type: object, additionalProperties: true, description: As the client describes it. } }
    AgentTimeRange:
      type: object
      properties:
        start: { $ref: '#/components/schemas/TraceTime' }
        end: { $ref: '#/components/schemas/TraceTime' }
    AnalyzeOptions:
      type: object
      properties:
        analysisMode: { enum: [fast, full, auto] }
        outputLanguage: { enum: [en, zh-CN] }
        preset: { enum: [smart] }
        smartAction: { enum: [preview, analyze] }
        smartSelection: { $ref: '../scenes/scenes.yaml#/components/schemas/SmartSelection' }
        selectionContext: { $ref: '#/components/schemas/SelectionContext' }
        packageName: { type: string, maxLength: 255 }
        timeRange: { $ref: '#/components/schemas/AgentTimeRange' }
        blockedStrategyIds: { type: array, maxItems: 100, items: { type: string } }
        forceRefresh: { type: boolean }
        generateTracks: { type: boolean, description: '`false` leaves the `track_data` event out of a smart run.' }
        codeAwareMode: { description: One of off and metadata_only and provider_send. }
        codebaseIds: { description: At most 32 ids. }
        knowledgeSourceIds: { description: At most 32 ids. }
    AnalyzeRequest:
      type: object
      required: [query]
      properties:
        traceId: { type: string }
        sessionId: { type: string }
        referenceTraceId: { type: string }
        query: { type: string }
        providerId: { type: [string, 'null'] }
        selectionContext: { $ref: '#/components/schemas/SelectionContext' }
        traceContext: { type: array, maxItems: 20, items: { type: object, additionalProperties: true }, description: Tables that the client has queried. The model sees them but cannot cite them. }
        options: { $ref: '#/components/schemas/AnalyzeOptions' }
    SessionStatus: { enum: [pending, running, awaiting_user, completed, failed, cancelled] }
    RunStarted:
      type: object
      additionalProperties: false
      required: [success, sessionId, runId, requestId, runSequence, isNewSession, message, architecture, observability]
      properties:
        success: { const: true }
        sessionId: { type: string }
        runId: { type: string }
        requestId: { type: string }
        runSequence: { type: integer }
        isNewSession: { type: boolean }
        message: { type: string }
        architecture: { const: agent-driven }
        providerSnapshotChanged: { type: boolean }
        observability: { $ref: 'results.yaml#/components/schemas/Observability' }
    SessionResult:
      description: The data of `analysis_completed`, in which `answer` repeats `conclusion`.
      allOf:
        - { $ref: 'results.yaml#/components/schemas/AnswerBody' }
        - { $ref: 'results.yaml#/components/schemas/RunFacts' }
        - { type: object, required: [answer, findingsCount], properties: { answer: { type: string }, findingsCount: { type: integer } } }
    TurnResult:
      description: The data of `analysis_completed`, in which `message` repeats `conclusion`.
      allOf:
        - { $ref: 'results.yaml#/components/schemas/AnswerBody' }
        - { $ref: 'results.yaml#/components/schemas/RunFacts' }
        - { type: object, required: [message], properties: { message: { type: string } } }
    SessionState:
      type: object
      additionalProperties: false
      required: [success, sessionId, status, query, createdAt, observability]
      properties:
        success: { const: true }
        sessionId: { type: string }
        status: { $ref: '#/components/schemas/SessionStatus' }
        traceId: { type: string }
        query: { type: string }
        createdAt: { type: integer }
        observability: { $ref: 'results.yaml#/components/schemas/Observability' }
        result: { $ref: '#/components/schemas/SessionResult' }
        error: { type: string }
        errorCode: { type: string }
    SessionItem:
      type: object
      additionalProperties: false
      required: [sessionId, status, query, createdAt, isActive, turnCount]
      properties:
        sessionId: { type: string }
        status: { type: string }
        traceId: { type: string }
        query: { type: string }
        createdAt: { type: integer }
        isActive: { type: boolean }
        turnCount: { type: integer }
    TurnIntent:
      type: object
      additionalProperties: false
      required: [primaryGoal, followUpType, aspects]
      properties:
        primaryGoal: { type: string }
        followUpType: { enum: [initial, follow_up] }
        aspects: { type: array, items: { type: string } }
    Turn:
      type: object
      additionalProperties: false
      required: [turnId, turnIndex, timestamp, query, intent, completed, success, partial, findingCount, severityCounts]
      properties:
        turnId: { type: string }
        turnIndex: { type: integer }
        timestamp: { type: integer }
        query: { type: string }
        intent: { $ref: '#/components/schemas/TurnIntent' }
        completed: { type: boolean }
        success: { type: [boolean, 'null'] }
        partial: { type: boolean }
        confidence: { type: number }
        findingCount: { type: integer }
        severityCounts: { type: object, additionalProperties: { type: integer } }
        conclusionPreview: { type: string }
        result: { oneOf: [{ $ref: '#/components/schemas/TurnResult' }, { type: 'null' }] }
        findings: { type: array, items: { $ref: 'results.yaml#/components/schemas/Finding' } }
    TurnNavigation:
      type: object
      additionalProperties: false
      required: [previousTurnId, nextTurnId, previousTurnIndex, nextTurnIndex]
      properties:
        previousTurnId: { type: [string, 'null'] }
        nextTurnId: { type: [string, 'null'] }
        previousTurnIndex: { type: [integer, 'null'] }
        nextTurnIndex: { type: [integer, 'null'] }
    RespondRequest:
      type: object
      required: [action]
      properties:
        action: { enum: [continue, abort] }
        runId: { type: string }
        response: { type: string, maxLength: 50000, description: The answer to the agent's question. }
    Cancelled:
      type: object
      additionalProperties: false
      required: [success, sessionId, runId, status, sessionStatus, outcome, reason]
      properties:
        success: { const: true }
        sessionId: { type: string }
        runId: { type: string }
        status: { const: cancelled }
        sessionStatus: { $ref: '#/components/schemas/SessionStatus' }
        outcome: { enum: [cancelled, already_cancelled] }
        reason: { type: string }
    Responded:
      type: object
      required: [success, sessionId, runId, status]
      properties:
        success: { const: true }
        sessionId: { type: string }
        runId: { type: string }
        status: { enum: [running, cancelled] }
    FocusTarget:
      type: object
      additionalProperties: false
      properties:
        entityType: { enum: [frame, process, thread, session] }
        entityId: { type: [string, integer], maxLength: 200 }
        timeRange: { $ref: '#/components/schemas/AgentTimeRange' }
        metricName: { type: string, maxLength: 200 }
        question: { type: string, maxLength: 1000 }
    Interaction:
      type: object
      required: [type, target]
      properties:
        type: { enum: [click, query, drill_down, compare, extend, explicit] }
        target: { $ref: '#/components/schemas/FocusTarget' }
        context: {}
    Focus:
      type: object
      additionalProperties: false
      required: [id, type, target, weight, lastInteractionTime, interactionCount]
      properties:
        id: { type: string }
        type: { enum: [entity, timeRange, metric, question] }
        target: { $ref: '#/components/schemas/FocusTarget' }
        weight: { type: number }
        lastInteractionTime: { type: integer }
        interactionCount: { type: integer }
    SessionReport:
      type: object
      additionalProperties: false
      required: [sessionId, query, createdAt, completedAt, summary, findings, hypotheses, conversationTimeline, queryHistory, conclusionHistory, claimSupport, claimVerificationResult, resultContract]
      properties:
        sessionId: { type: string }
        traceId: { type: string }
        query: { type: string }
        createdAt: { type: integer }
        completedAt: { type: integer }
        summary:
          type: object
          additionalProperties: false
          required: [conclusion, confidence, totalDurationMs, rounds]
          properties:
            conclusion: { type: string }
            confidence: { type: number }
            totalDurationMs: { type: integer }
            rounds: { type: integer }
            partial: { type: boolean }
        reportUrl: { type: string }
        resultSnapshotId: { type: string }
        findings: { type: array, items: { $ref: 'results.yaml#/components/schemas/Finding' } }
        hypotheses: { type: array, items: {}, description: Always empty. }
        conversationTimeline: { type: array, items: { $ref: 'results.yaml#/components/schemas/TimelineStep' } }
        queryHistory:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [turn, timestamp, query]
            properties:
              turn: { type: integer }
              timestamp: { type: integer }
              query: { type: string }
        conclusionHistory:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [turn, timestamp]
            properties:
              turn: { type: integer }
              timestamp: { type: integer }
              conclusion: { type: string }
        claimSupport: { type: array, items: { $ref: 'results.yaml#/components/schemas/ClaimSupport' } }
        claimVerificationResult: { $ref: 'results.yaml#/components/schemas/ClaimVerification' }
        resultContract: { $ref: 'results.yaml#/components/schemas/ResultContract' }
    FeedbackRequest:
      type: object
      properties:
        rating: { enum: [positive, negative] }
        dimensions: { type: array, maxItems: 15, items: { type: string } }
        comment: { type: string }
        runId: { type: string }
        turnIndex: { type: integer }
        targetKind: { enum: [session, conclusion, finding, claim, evidence, pattern, case_candidate, skill_note, injection] }
        targetId: { type: string, maxLength: 300 }
        eventKind: { enum: [created, replaced, retracted] }
        feedbackId: { $ref: '../common.yaml#/components/schemas/Id' }
        supersedesEventId: { $ref: '../common.yaml#/components/schemas/Id' }
        idempotencyKey: { type: string, pattern: '^[ -~]{1,255}$' }
        source: { enum: [ui, cli, api] }
    LogSummary:
      type: object
      additionalProperties: false
      required: [sessionId, startTime, logCount, errorCount, warnCount, components]
      properties:
        sessionId: { type: string }
        startTime: { type: integer }
        endTime: { type: integer }
        logCount: { type: integer }
        errorCount: { type: integer }
        warnCount: { type: integer }
        components: { type: array, items: { type: string } }
        traceId: { type: string }
        query: { type: string }
    LogLine:
      type: object
      additionalProperties: false
      required: [timestamp, level, component, message]
      properties:
        timestamp: { type: integer }
        level: { enum: [info, warn, error] }
        component: { type: string }
        message: { type: string }
        data: { type: object, additionalProperties: true, description: 'Of the event that `message` names.' }
    Resumed:
      type: object
      additionalProperties: false
      required: [success, sessionId, status, restored, message, observability]
      properties:
        success: { const: true }
        sessionId: { type: string }
        status: { $ref: '#/components/schemas/SessionStatus' }
        restored: { type: boolean }
        message: { type: string }
        observability: { $ref: 'results.yaml#/components/schemas/Observability' }
        traceId: { type: string }
        historyEndpoints: { type: object, required: [turns, latestTurn], properties: { turns: { type: string }, latestTurn: { type: string } } }
        restoredStats:
          type: object
          additionalProperties: false
          required: [turnCount, latestTurn]
          properties:
            turnCount: { type: integer }
            latestTurn: { type: object, required: [turnId, turnIndex, query], properties: { turnId: { type: string }, turnIndex: { type: integer }, query: { type: string } } }

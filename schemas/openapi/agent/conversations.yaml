x-mounts:
  workspace: /api/workspaces/{workspaceId}/agent
  legacy: /api/agent/v1
paths:
  /conversation:
    post:
      operationId: converse
      summary: Start or continue a light conversation
      tags: [Conversations]
      x-permission: agent:run
      x-errors:
        [$question, $session, $run, CONVERSATION_NOT_FOUND, SESSION_NOT_FOUND, CONVERSATION_TRACE_CHANGED,
         CONVERSATION_LANGUAGE_CHANGED, CONVERSATION_PROVIDER_CHANGED, CONVERSATION_PROVIDER_SNAPSHOT_CHANGED]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ConversationRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, query: How long did the launch take? }
      responses:
        '202':
          description: The turn has been queued. An older one that was still going is cancelled.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, runId, isNewSession, traceContextAttached, status]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  runId: { type: string }
                  isNewSession: { type: boolean }
                  traceContextAttached: { type: boolean }
                  status: { const: running }
  /conversation/{sessionId}/stream:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: streamConversation
      summary: Follow one turn
      tags: [Conversations]
      x-permission: agent:run
      x-errors: [CONVERSATION_NOT_FOUND, SESSION_NOT_FOUND, RUN_NOT_FOUND]
      parameters:
        - { name: runId, in: query, schema: { type: string } }
        - { $ref: '../runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: '../runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: Events, from `connected` to `run_completed` or `run_failed`.
          content: { text/event-stream: { schema: { $ref: 'events.yaml#/components/schemas/ConversationEvent' } } }
        '204': { $ref: '../runs.yaml#/components/responses/NoMoreEvents' }
  /conversation/{sessionId}/cancel:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    post:
      operationId: cancelConversation
      summary: Cancel exactly the turn that is named
      tags: [Conversations]
      x-permission: agent:run
      x-errors: [CONVERSATION_NOT_FOUND, SESSION_NOT_FOUND, RUN_ID_REQUIRED, RUN_NOT_FOUND, RUN_NOT_ACTIVE, RUN_NOT_CANCELLABLE]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                runId: { type: string }
            example: { runId: conversation-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869 }
      responses:
        '200':
          description: It has ended.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, runId, status]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  runId: { type: string }
                  status: { const: cancelled }
  /conversation/{sessionId}/full-handoff:
    parameters:
      - { name: sessionId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getHandoff
      summary: What to send to `/analyze`, once a full analysis is recommended
      tags: [Conversations]
      x-permission: agent:run
      x-errors: [CONVERSATION_NOT_FOUND, SESSION_NOT_FOUND, FULL_ANALYSIS_NOT_RECOMMENDED]
      responses:
        '200':
          description: Nothing is started.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sessionId, handoff]
                properties:
                  success: { const: true }
                  sessionId: { type: string }
                  handoff: { $ref: '#/components/schemas/Handoff' }
components:
  schemas:
    ConversationRequest:
      type: object
      properties:
        query: { type: string }
        sessionId: { type: string }
        traceId: { type: string }
        providerId: { type: [string, 'null'] }
        options: { $ref: 'sessions.yaml#/components/schemas/AnalyzeOptions' }
    ConversationRef:
      type: object
      additionalProperties: false
      required: [id, label, source]
      properties:
        id: { type: string }
        label: { type: string }
        source: { type: string }
    Handoff:
      type: object
      additionalProperties: false
      required: [question, scope, assumptions, evidence]
      properties:
        question: { type: string }
        scope: { type: string }
        assumptions: { type: array, items: { type: string } }
        evidence: { type: array, items: { $ref: '#/components/schemas/ConversationRef' } }
    ConversationOutcome:
      type: object
      additionalProperties: false
      required: [kind, message]
      properties:
        kind: { enum: [answered, needs_user_input, recommend_full, cancelled] }
        message: { type: string }
        evidence: { type: array, items: { $ref: '#/components/schemas/ConversationRef' } }
        question: { type: string }
        handoff: { $ref: '#/components/schemas/Handoff' }
        partial: { type: boolean }

x-mounts:
  workspace: /api/workspaces/{workspaceId}/trace-config
paths:
  /proposals:
    post:
      operationId: proposeTraceConfig
      summary: Propose a Perfetto configuration for a problem described in words
      description: Calls no model, touches no device and stores nothing.
      tags: [Trace configuration]
      x-permission: trace:write
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TraceConfigRequest' }
            example: { request: debug startup first frame jank, app: com.example.shop, durationSeconds: 10 }
      responses:
        '200':
          description: The proposal.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, proposal]
                properties:
                  success: { const: true }
                  proposal: { $ref: '#/components/schemas/TraceConfigProposal' }
components:
  schemas:
    TraceConfigRequest:
      type: object
      properties:
        request: { type: string, maxLength: 10000, description: In English or Chinese., examples: [debug startup first frame jank] }
        query: &alias { type: string, maxLength: 10000, description: Another name for `request`. }
        prompt: *alias
        app: { type: string, maxLength: 255, description: 'A package or process name. The default, `*`, is every app.' }
        durationSeconds: { type: number, exclusiveMinimum: 0, maximum: 3600, description: The default is the preset's. }
        categories:
          description: Further atrace categories, or ftrace events as `group/name`.
          type: array
          maxItems: 64
          items: { type: string, maxLength: 129 }
        cuj: { type: string, maxLength: 200, description: 'The user journey, which becomes the name of the tracing session.' }
    RenderedTraceConfig:
      type: object
      additionalProperties: false
      required: [textproto, dataSources, ftraceEvents, atraceCategories, durationSeconds, bufferSizeKb]
      properties:
        textproto: { type: string, description: A TraceConfig for `perfetto --txt` on Android 13 or later. }
        dataSources: &texts { type: array, items: { type: string } }
        ftraceEvents: *texts
        atraceCategories: *texts
        durationSeconds: { type: number }
        bufferSizeKb: { type: integer, description: The size of the main buffer. }
    TraceConfigProposal:
      type: object
      additionalProperties: false
      required:
        [schemaVersion, proposalId, createdAt, source, target, request, app, preset, presetLabel, intent, confidence, rationale, warnings, blockedDangerousOptions, command, config]
      properties:
        schemaVersion: { const: 1 }
        proposalId: { type: string, pattern: '^tcp_[0-9a-f]{16}$', description: The same for the same input. }
        createdAt: { type: string, format: date-time }
        source: { const: deterministic }
        target: { const: android }
        request: { type: string }
        app: { type: string }
        preset: { enum: [camera, startup, scrolling, anr, memory-profile, memory, power, game, cpu, full, overview] }
        presetLabel: { type: string }
        intent: { enum: [camera, startup, scrolling, anr, memory, power, gpu, generic] }
        confidence: { enum: [high, medium, low] }
        rationale: *texts
        warnings: *texts
        blockedDangerousOptions:
          description: What the request asks for and the proposal does not do.
          type: array
          items: { enum: [no_guardrails, kill_stale, sideload_tracebox] }
        command:
          description: Argument lists. They are not quoted for a shell.
          type: object
          additionalProperties: false
          required: [config, capture]
          properties:
            config: *texts
            capture: *texts
        config: { $ref: '#/components/schemas/RenderedTraceConfig' }

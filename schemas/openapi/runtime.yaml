paths:
  /api/runtime-health:
    get:
      operationId: getRuntimeHealth
      summary: The AI policy, and the model that would answer
      tags: [System]
      x-permission: runtime:manage
      responses:
        '200':
          description: The state of the server.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RuntimeHealth' }
  /api/debug:
    get:
      operationId: getDebug
      summary: Who still calls legacy paths
      tags: [System]
      x-permission: runtime:manage
      responses:
        '200':
          description: This workspace's calls to this server since it started.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [aiCredentialSources, legacyAgentApiUsage]
                properties:
                  aiCredentialSources: { type: array, items: { type: string } }
                  cwd: { type: string }
                  legacyAgentApiUsage: { $ref: '#/components/schemas/LegacyUsage' }
  /api/admin/runtime:
    get:
      operationId: getRuntime
      summary: What this workspace has running
      tags: [System]
      x-permission: runtime:manage
      responses:
        '200':
          description: Leases, loaded traces, recent events and model usage.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RuntimeView' }
components:
  schemas:
    AiSetting:
      type: object
      additionalProperties: false
      required: [key, rawValue, valid]
      properties:
        key: { type: string }
        rawValue: { type: string }
        valid: { type: boolean }
    AiRefusal:
      type: object
      additionalProperties: false
      required: [code, message, retryable]
      properties:
        code: { const: AI_DISABLED }
        message: { type: string }
        retryable: { const: false }
    AiPolicy:
      type: object
      additionalProperties: false
      required: [schemaVersion, aiEnabled, source, allowedDeterministicFeatures, blockedFeatures]
      properties:
        schemaVersion: { const: 1 }
        aiEnabled: { type: boolean }
        source: { enum: [env, system_default] }
        disabledReason: { type: string }
        env: { $ref: '#/components/schemas/AiSetting' }
        allowedDeterministicFeatures: { type: array, items: { type: string } }
        blockedFeatures: { type: array, items: { type: string } }
        blockingError: { $ref: '#/components/schemas/AiRefusal' }
    ActiveProvider:
      type: object
      additionalProperties: false
      required: [id, name, type]
      properties:
        id: { type: string }
        name: { type: string }
        type: { type: string }
    AiEngine:
      type: object
      additionalProperties: false
      required: [runtime, providerMode, aiEnabled, configured, source, credentialSource, envCredentialSources, providerOverridesEnv, authRequired, diagnostics]
      properties:
        runtime: { type: string }
        model: { type: string }
        providerMode: { type: string }
        aiEnabled: { type: boolean }
        disabledReason: { type: string }
        configured: { type: boolean }
        source: { type: string }
        credentialSource: { enum: [provider-manager, env-or-default] }
        envCredentialSources: { type: array, items: { type: string } }
        providerOverridesEnv: { type: boolean }
        activeProvider: { $ref: '#/components/schemas/ActiveProvider' }
        authRequired: { type: boolean }
        diagnostics: { type: array, items: { type: string }, description: Why the model that is set up cannot be used. }
    RuntimeHealth:
      type: object
      additionalProperties: false
      required: [status, timestamp, environment, version, engineVersion, aiPolicy, aiEngine]
      properties:
        status: { const: OK }
        timestamp: { type: string }
        environment: { enum: [local, team] }
        version: { type: string }
        engineVersion: { type: string }
        aiPolicy: { $ref: '#/components/schemas/AiPolicy' }
        aiEngine: { $ref: '#/components/schemas/AiEngine' }
    LegacyCount:
      type: object
      additionalProperties: false
      required: [key, count, methods, lastSeenAt]
      properties:
        key: { type: string }
        count: { type: integer }
        methods: { type: array, items: { type: string } }
        lastSeenAt: { type: integer }
    LegacyUsage:
      type: object
      additionalProperties: false
      required: [totalLegacyRequests, trackedPathCount, trackedCallerCount, trackedAuthSubjectCount, topPaths, topCallers, topAuthSubjects]
      properties:
        totalLegacyRequests: { type: integer }
        trackedPathCount: { type: integer }
        trackedCallerCount: { type: integer }
        trackedAuthSubjectCount: { type: integer }
        topPaths: { type: array, items: { $ref: '#/components/schemas/LegacyCount' } }
        topCallers: { type: array, items: { $ref: '#/components/schemas/LegacyCount' } }
        topAuthSubjects: { type: array, items: { $ref: '#/components/schemas/LegacyCount' } }
    RuntimeScope:
      type: object
      additionalProperties: false
      required: [tenantId, workspaceId, userId]
      properties:
        tenantId: { type: string }
        workspaceId: { type: string }
        userId: { type: string }
    RuntimeProcessors:
      type: object
      additionalProperties: false
      required: [count, traceIds, queueTotals, rssTotals, ramBudget, items]
      properties:
        count: { type: integer }
        traceIds: { type: array, items: { type: string } }
        queueTotals: { type: object, required: [queueLength], properties: { queueLength: { type: integer } } }
        rssTotals: { type: object, required: [rssBytes], properties: { rssBytes: { type: integer } } }
        ramBudget: { $ref: 'traces.yaml#/components/schemas/RamBudget' }
        items: { type: array, items: { $ref: 'traces.yaml#/components/schemas/LoadedTrace' } }
    RunEventHead:
      type: object
      additionalProperties: false
      required: [runId, kind, type, id]
      properties:
        runId: { type: string }
        kind: { type: string }
        type: { type: string }
        id: { type: integer }
    RuntimeEvents:
      type: object
      additionalProperties: false
      required: [recentAgentEvents, recentAuditEvents]
      properties:
        recentAgentEvents: { type: array, items: { $ref: '#/components/schemas/RunEventHead' } }
        recentAuditEvents: { type: array, items: { $ref: 'tenants.yaml#/components/schemas/AuditEvent' } }
    ModelCalls:
      type: object
      additionalProperties: false
      required: [calls, failures, inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens]
      properties:
        calls: { type: integer }
        failures: { type: integer }
        inputTokens: { type: integer }
        cacheReadTokens: { type: integer, description: "Those of `inputTokens` that came from the provider's cache." }
        cacheWriteTokens: { type: integer, description: Those of `inputTokens` that were written to it. }
        outputTokens: { type: integer }
    LlmCost:
      description: All of the workspace's model calls, with tokens as providers report them. Prices are not known.
      type: object
      additionalProperties: false
      required: [totalCalls, totalTokens, totalFailures, byModel]
      properties:
        totalCalls: { type: integer }
        totalTokens: { type: integer }
        totalFailures: { type: integer }
        byModel: { type: object, additionalProperties: { $ref: '#/components/schemas/ModelCalls' } }
    RuntimeLeases:
      type: object
      additionalProperties: false
      required: [count, activeCount, crashCount, holderCount, countsByState, countsByHolderType, items]
      properties:
        count: { type: integer }
        activeCount: { type: integer }
        crashCount: { type: integer }
        holderCount: { type: integer }
        countsByState: { type: object, additionalProperties: { type: integer } }
        countsByHolderType: { type: object, additionalProperties: { type: integer } }
        items: { type: array, items: { $ref: 'viewers.yaml#/components/schemas/Lease' } }
    RuntimeView:
      type: object
      additionalProperties: false
      required: [success, generatedAt, scope, leases, processors, events, llmCost]
      properties:
        success: { const: true }
        generatedAt: { type: string }
        scope: { $ref: '#/components/schemas/RuntimeScope' }
        leases: { $ref: '#/components/schemas/RuntimeLeases' }
        processors: { $ref: '#/components/schemas/RuntimeProcessors' }
        events: { $ref: '#/components/schemas/RuntimeEvents' }
        llmCost: { $ref: '#/components/schemas/LlmCost' }

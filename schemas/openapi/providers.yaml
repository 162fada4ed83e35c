x-mounts:
  workspace: /api/workspaces/{workspaceId}/providers
  legacy: /api/v1/providers
paths:
  /:
    get:
      operationId: listProviders
      summary: List provider profiles
      description: The workspace path holds the workspace's shared profiles, the legacy path the caller's own.
      tags: [Providers]
      x-permission: provider:manage_workspace
      responses:
        '200':
          description: The profiles, oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, providers]
                properties:
                  success: { const: true }
                  providers: { type: array, items: { $ref: '#/components/schemas/ProviderProfile' } }
    post:
      operationId: createProvider
      summary: Create a profile, which starts inactive
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [too_many_providers, provider_key_required, not_supported]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewProvider' }
            example:
              name: Claude
              type: anthropic
              models: { primary: claude-sonnet-4-5, light: claude-haiku-4-5 }
              connection: { apiKey: your-api-key }
      responses:
        '201': &profile
          description: The profile, with its secrets masked.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, provider]
                properties:
                  success: { const: true }
                  provider: { $ref: '#/components/schemas/ProviderProfile' }
  /templates:
    get:
      operationId: listProviderTemplates
      summary: Starting values for each type of provider
      tags: [Providers]
      x-permission: provider:manage_workspace
      responses:
        '200':
          description: The templates.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, templates]
                properties:
                  success: { const: true }
                  templates: { type: array, items: { $ref: '#/components/schemas/ProviderTemplate' } }
  /effective:
    get:
      operationId: getEffectiveProvider
      summary: The profile that would answer
      tags: [Providers]
      x-permission: provider:manage_workspace
      responses:
        '200':
          description: The active profile and the settings that it stands for, or none.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, source, provider]
                properties:
                  success: { const: true }
                  source: { enum: [provider-manager, env-fallback] }
                  provider: { oneOf: [{ $ref: '#/components/schemas/ProviderProfile' }, { type: 'null' }] }
                  env: { type: object, additionalProperties: { type: string } }
  /deactivate:
    post:
      operationId: deactivateProvider
      summary: Leave no profile active
      tags: [Providers]
      x-permission: provider:manage_workspace
      responses: &done
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /{id}:
    parameters: &id
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getProvider
      summary: Read a profile
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND]
      responses:
        '200': *profile
    patch:
      operationId: updateProvider
      summary: Change a profile
      description: Merges `models` and `connection`, and replaces `tuning` and `custom`. A masked value keeps its secret.
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND, provider_key_required, provider_secret_unreadable, not_supported]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ProviderChange' }
            example: { tuning: { maxTurns: 30 } }
      responses:
        '200': *profile
    delete:
      operationId: deleteProvider
      summary: Delete a profile that is not active
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND, provider_active]
      responses: *done
  /{id}/activate:
    parameters: *id
    post:
      operationId: activateProvider
      summary: Make a profile the active one
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND]
      responses: *done
  /{id}/runtime:
    parameters: *id
    post:
      operationId: pinProviderRuntime
      summary: Choose a profile's protocol
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND, provider_key_required, provider_secret_unreadable, not_supported]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [agentRuntime]
              properties:
                agentRuntime: { type: string, minLength: 1, maxLength: 100, description: '`claude-agent-sdk` or `openai-agents-sdk`.' }
            example: { agentRuntime: openai-agents-sdk }
      responses:
        '200': *profile
  /{id}/rotate-secret:
    parameters: *id
    post:
      operationId: rotateProviderSecret
      summary: Encrypt a profile's secrets anew, or replace its key
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND, provider_key_required, provider_secret_unreadable, not_supported]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                apiKey: { type: string, pattern: '^\s*[!-~]+\s*$', maxLength: 8192, description: Replaces the key or token that is in use. }
            example: { apiKey: your-new-api-key }
      responses:
        '200':
          description: The profile.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, secretVersion, provider]
                properties:
                  success: { const: true }
                  secretVersion: { type: integer }
                  provider: { $ref: '#/components/schemas/ProviderProfile' }
  /{id}/test:
    parameters: *id
    post:
      operationId: testProvider
      summary: Have the primary model call a tool and read its result
      tags: [Providers]
      x-permission: provider:manage_workspace
      x-errors: [PROVIDER_NOT_FOUND, AI_DISABLED, provider_secret_unreadable, not_supported]
      responses:
        '200':
          description: How the test went, even if it failed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, result]
                properties:
                  success: { const: true }
                  result: { $ref: '#/components/schemas/ProviderTestResult' }
components:
  schemas:
    ProviderName: { type: string, pattern: '^[^\p{Cc}\p{Cs}]*$', minLength: 1, maxLength: 200 }
    ProviderModelName: { type: string, pattern: '^[!-~]+$', maxLength: 200 }
    ProviderModels:
      type: object
      additionalProperties: false
      required: [primary, light]
      properties: &models
        primary: { $ref: '#/components/schemas/ProviderModelName' }
        light: { $ref: '#/components/schemas/ProviderModelName' }
        subAgent: { type: string, pattern: '^[!-~]*$', maxLength: 200 }
    ProviderField:
      description: Printable ASCII. Space around it is dropped, and an empty value clears the field.
      type: string
      pattern: '^[ -~\t\r\n]*$'
      maxLength: 8192
    ProviderConnection:
      type: object
      additionalProperties: false
      properties:
        baseUrl: &field { $ref: '#/components/schemas/ProviderField' }
        apiKey: *field
        claudeBaseUrl: *field
        claudeApiKey: *field
        claudeAuthToken: *field
        openaiBaseUrl: *field
        openaiApiKey: *field
        agentRuntime: *field
        openaiProtocol: { enum: [responses, chat_completions] }
        useBedrock: { type: boolean, description: 'This and the fields below are refused unless false or empty.' }
        awsBearerToken: *field
        awsAccessKeyId: *field
        awsSecretAccessKey: *field
        awsSessionToken: *field
        awsProfile: *field
        awsRegion: *field
        gcpProjectId: *field
        gcpRegion: *field
    ProviderTuning:
      type: object
      additionalProperties: false
      properties:
        maxTurns: { type: integer, minimum: 1, maximum: 1000 }
        effort: { enum: [low, medium, high, max] }
        fullPerTurnMs: &duration { type: integer, minimum: 1, maximum: 3600000 }
        quickPerTurnMs: *duration
        maxBudgetUsd: { type: number, minimum: 0 }
        verifierTimeoutMs: *duration
        classifierTimeoutMs: *duration
        enableSubAgents: { type: boolean }
        enableVerification: { type: boolean }
    ProviderEntries:
      type: object
      maxProperties: 32
      propertyNames: { pattern: '^[A-Za-z][\w-]{0,99}$' }
      additionalProperties: { type: string, pattern: '^[ -~]*$', maxLength: 8192 }
    ProviderCustom:
      type: object
      additionalProperties: false
      properties:
        headers: { $ref: '#/components/schemas/ProviderEntries' }
        envOverrides: { $ref: '#/components/schemas/ProviderEntries' }
    ProviderChange:
      type: object
      properties:
        name: { $ref: '#/components/schemas/ProviderName' }
        models: { type: object, additionalProperties: false, properties: *models }
        connection: { $ref: '#/components/schemas/ProviderConnection' }
        tuning: &tuning { oneOf: [{ $ref: '#/components/schemas/ProviderTuning' }, { type: 'null' }] }
        custom: &custom { oneOf: [{ $ref: '#/components/schemas/ProviderCustom' }, { type: 'null' }] }
    NewProvider:
      type: object
      required: [name, type, models]
      properties:
        name: { $ref: '#/components/schemas/ProviderName' }
        type: { type: string, maxLength: 100, description: "A template's type, or `custom`." }
        category: { enum: [official, custom] }
        models: { $ref: '#/components/schemas/ProviderModels' }
        connection: { $ref: '#/components/schemas/ProviderConnection' }
        tuning: *tuning
        custom: *custom
    ProviderProfile:
      type: object
      additionalProperties: false
      required: [id, name, category, type, isActive, createdAt, updatedAt, models, connection]
      properties:
        id: { type: string }
        name: { type: string }
        category: { enum: [official, custom] }
        type: { type: string }
        isActive: { type: boolean }
        createdAt: { type: string }
        updatedAt: { type: string }
        models: { $ref: '#/components/schemas/ProviderModels' }
        connection: { $ref: '#/components/schemas/ProviderConnection' }
        tuning: { $ref: '#/components/schemas/ProviderTuning' }
        custom: { $ref: '#/components/schemas/ProviderCustom' }
        ignoredSettings: { type: array, items: { type: string }, description: Those that are kept but have no effect. }
    ProviderTemplate:
      type: object
      additionalProperties: false
      required: [type, displayName, requiredFields, defaultModels, availableModels, defaultConnection]
      properties:
        type: { type: string }
        displayName: { type: string }
        requiredFields: { type: array, items: { type: string } }
        defaultModels: { $ref: '#/components/schemas/ProviderModels' }
        availableModels:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, name, tier]
            properties:
              id: { type: string }
              name: { type: string }
              tier: { enum: [primary, light] }
        defaultConnection: { $ref: '#/components/schemas/ProviderConnection' }
    ProviderTestResult:
      type: object
      additionalProperties: false
      required: [success, latencyMs, modelVerified]
      properties:
        success: { type: boolean }
        latencyMs: { type: integer }
        modelVerified: { type: boolean, description: 'The model answered at least once.' }
        error: { type: string }
        code: { type: string }
        retryable: { type: boolean }

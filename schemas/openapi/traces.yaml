x-mounts:
  workspace: /api/workspaces/{workspaceId}/traces
  legacy: /api/traces
paths:
  /upload:
    post:
      operationId: uploadTrace
      summary: Upload a trace
      description: Answers once the trace is stored and the engine has read it. A file that holds no trace is refused with 422.
      tags: [Traces]
      x-permission: trace:write
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string, format: binary }
      responses:
        '200':
          description: The stored trace.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TraceReply' }
  /:
    get:
      operationId: listTraces
      summary: List traces, newest first
      tags: [Traces]
      x-permission: trace:read
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 100 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page. The last has no `nextCursor`.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TracePage' }
  /health:
    get:
      operationId: getTraceHealth
      summary: Whether the trace store answers
      tags: [Traces]
      x-permission: trace:read
      responses:
        '200':
          description: '`available` is false when the database or the file store cannot be used.'
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [available, version, timestamp]
                properties:
                  available: { type: boolean }
                  version: { const: '1.0' }
                  timestamp: { type: string, format: date-time }
  /stats:
    get:
      operationId: getTraceStats
      summary: Stored and loaded traces
      tags: [Traces]
      x-permission: trace:read
      responses:
        '200':
          description: This workspace's traces, and the engine's memory.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, stats]
                properties:
                  success: { const: true }
                  stats: { $ref: '#/components/schemas/TraceStats' }
  /cleanup:
    post:
      operationId: cleanUpTraces
      summary: Unload this workspace's idle traces
      description: Frees memory. Files stay, and load again when next needed.
      tags: [Traces]
      x-permission: trace:delete_any
      responses:
        '200':
          description: What was freed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, message, cleanedProcessors, traceCount]
                properties:
                  success: { const: true }
                  message: { type: string }
                  cleanedProcessors: { type: integer }
                  traceCount: { type: integer, description: How many traces were loaded. }
  /{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getTrace
      summary: Read a trace's record
      tags: [Traces]
      x-permission: trace:read
      responses:
        '200':
          description: The trace.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TraceReply' }
    delete:
      operationId: deleteTrace
      summary: Delete a trace
      tags: [Traces]
      x-permission: [trace:delete_own, trace:delete_any]
      responses:
        '200':
          description: The trace is gone.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, message]
                properties:
                  success: { const: true }
                  message: { type: string }
  /{id}/file:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: downloadTrace
      summary: Download a trace
      description: Honours `Range` (one range) and `If-Range`. The ETag is the file's SHA-256.
      tags: [Traces]
      x-permission: [trace:download, trace:read]
      responses:
        '200':
          description: The bytes that were uploaded.
          content: { application/octet-stream: {} }
        '206':
          description: The requested range.
          content: { application/octet-stream: {} }
components:
  schemas:
    Trace:
      type: object
      additionalProperties: false
      required:
        [id, filename, size, sha256, uploadedAt, status, tenantId, workspaceId, userId, quality, hasProcessor, processorStatus]
      properties:
        id: { type: string }
        filename: { type: string }
        size: { type: integer }
        sha256: { type: string }
        uploadedAt: { type: string, format: date-time }
        status: { const: ready }
        tenantId: { type: string }
        workspaceId: { type: string }
        userId: { type: string }
        quality: { $ref: 'common.yaml#/components/schemas/Quality' }
        hasProcessor: { type: boolean, description: Whether this server has the trace in memory. It loads on demand. }
        processorStatus: { enum: [ready, busy, unknown], description: '`unknown` when the trace is not in memory.' }
    TraceReply:
      type: object
      additionalProperties: false
      required: [success, trace]
      properties:
        success: { const: true }
        trace: { $ref: '#/components/schemas/Trace' }
    TracePage:
      type: object
      additionalProperties: false
      required: [traces]
      properties:
        traces: { type: array, items: { $ref: '#/components/schemas/Trace' } }
        nextCursor: { type: string }
    TraceStats:
      type: object
      additionalProperties: false
      required: [ramBudget, processors, traces]
      properties:
        ramBudget:
          type: object
          additionalProperties: false
          required: [enabled, totalMemoryBytes, budgetBytes, observedProcessorRssBytes, availableForNewLeaseBytes, activeProcessorCount]
          properties:
            enabled: { const: true }
            totalMemoryBytes: { type: integer }
            budgetBytes: { type: integer }
            observedProcessorRssBytes: { type: integer, description: Held by this workspace's loaded traces. }
            availableForNewLeaseBytes: { type: integer }
            activeProcessorCount: { type: integer }
        processors:
          type: object
          additionalProperties: false
          required: [count, traceIds, queueLength, items]
          properties:
            count: { type: integer }
            traceIds: { type: array, items: { type: string } }
            queueLength: { type: integer }
            items:
              type: array
              items:
                type: object
                additionalProperties: false
                required: [traceId, status, rssBytes]
                properties:
                  traceId: { type: string }
                  status: { enum: [ready, busy] }
                  rssBytes: { type: integer }
        traces:
          type: object
          additionalProperties: false
          required: [count, metadataCount, items]
          properties:
            count: { type: integer, description: Traces that this server has in memory. }
            metadataCount: { type: integer, description: Traces stored in the workspace. }
            items:
              type: array
              items:
                type: object
                additionalProperties: false
                required: [id, filename, status, uploadTime]
                properties:
                  id: { type: string }
                  filename: { type: string }
                  status: { const: ready }
                  uploadTime: { type: string, format: date-time }

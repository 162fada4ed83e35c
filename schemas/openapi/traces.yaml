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
      x-errors: [invalid_mapping, invalid_tag, TRACE_SIZE_QUOTA_EXCEEDED, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED, $engine]
      parameters:
        - { name: tag, in: query, description: As in the form., schema: { $ref: '#/components/schemas/TagTexts' } }
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string, format: binary }
                mapping: { type: string, format: binary, description: "The app's R8 mapping.txt, by which results show the original names." }
                tag: { type: array, items: { type: string }, description: 'Each is `KEY=VALUE`.' }
            example: { file: launch.pftrace, tag: [version=4.2] }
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
      x-errors: [INVALID_TRACE_LIST_PAGE, invalid_tag]
      parameters:
        - { name: tag, in: query, description: Only traces that have all of these., schema: { $ref: '#/components/schemas/TagTexts' } }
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
      description: >-
        Frees memory. Files stay, and load again when next needed. In local mode it also ends the workspace's viewer
        leases. In team mode a lease in use makes it answer 409 with `blockedLeases`.
      tags: [Traces]
      x-permission: trace:delete_any
      x-errors: [route_not_found, trace_in_use]
      responses:
        '200':
          description: What was freed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, message, releasedLeaseIds, cleanedProcessors, traceCount]
                properties:
                  success: { const: true }
                  message: { type: string }
                  releasedLeaseIds: { type: array, items: { type: string } }
                  cleanedProcessors: { type: integer }
                  traceCount: { type: integer, description: How many traces were loaded. }
  /register-rpc:
    post:
      operationId: registerTraceProcessor
      summary: Use a trace that your own trace processor has loaded
      description: >-
        For `trace_processor_shell --httpd` on the server's 127.0.0.1. SQL and Skills then work on the returned id.
        Answers 502 if none is there, and 410 in team mode.
      tags: [Traces]
      x-permission: trace:write
      x-errors: [local_mode_only, trace_processor_unreachable, unreadable_trace, query_timeout, result_too_large, sql_error]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [port]
              properties:
                port: { type: [integer, string], minimum: 1, maximum: 65535, pattern: '^[1-9][0-9]{0,4}$' }
                traceName: { type: string }
            example: { port: 9001, traceName: launch.pftrace }
      responses:
        '200':
          description: The trace's id.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, traceId, port, message]
                properties:
                  success: { const: true }
                  traceId: { type: string }
                  port: { type: integer }
                  message: { type: string }
  /{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getTrace
      summary: Read a trace's record
      tags: [Traces]
      x-permission: trace:read
      x-errors: [trace_not_found]
      parameters:
        - name: sessionId
          in: query
          description: Adds the lease of your viewer with this id, if it has one, and a new capability.
          schema: { type: string, maxLength: 200 }
      responses:
        '200':
          description: The trace.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TraceReply' }
    patch:
      operationId: tagTrace
      summary: Change a trace's tags
      description: Sets the keys that it names, removes those that are null, and leaves the others.
      tags: [Traces]
      x-permission: trace:write
      x-errors: [trace_not_found, invalid_tag]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tags]
              properties:
                tags: { type: object, additionalProperties: { type: [string, 'null'] } }
            example: { tags: { version: '4.2', experiment: null } }
      responses:
        '200':
          description: The trace.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TraceReply' }
    delete:
      operationId: deleteTrace
      summary: Delete a trace
      description: In team mode a trace in use gets 409 with `activeRuns` and `blockedLeases`, and those leases start draining.
      tags: [Traces]
      x-permission: [trace:delete_own, trace:delete_any]
      x-errors: [trace_not_found, trace_in_use]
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
  /{id}/viewer:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: openViewer
      summary: Lease an engine instance for a viewer
      description: >-
        Answers once the trace is loaded; `/api/tp/{leaseId}` then serves Perfetto's RPC. Refusals are 409 for an
        external trace, 429 `too_many_viewers` and 503 `TRACE_PROCESSOR_RAM_BUDGET_EXCEEDED`.
      tags: [Viewers]
      x-permission: trace:read
      x-errors: [trace_not_found, external_trace, too_many_viewers, lease_ended, lease_restarted, $engine]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                sessionId: { type: string, maxLength: 200, description: Repeating it returns the same lease. }
            example: { sessionId: tab-1 }
      responses:
        '200':
          description: The trace, with the lease's fields.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TraceReply' }
  /{id}/file:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: downloadTrace
      summary: Download a trace
      description: Honours `Range` (one range) and `If-Range`. The ETag is the file's SHA-256.
      tags: [Traces]
      x-permission: [trace:download, trace:read]
      x-errors: [trace_not_found, external_trace, local_mode_only, range_not_satisfiable, storage_unavailable]
      responses:
        '200':
          description: The bytes that were uploaded.
          content: { application/octet-stream: {} }
        '206':
          description: The requested range.
          content: { application/octet-stream: {} }
components:
  schemas:
    TagTexts:
      description: '`KEY=VALUE`, once or repeated.'
      oneOf: [{ type: string }, { type: array, items: { type: string } }]
    Trace:
      type: object
      additionalProperties: false
      required:
        [id, filename, size, uploadedAt, status, tenantId, workspaceId, userId, quality, tags, hasProcessor, processorStatus]
      properties:
        id: { type: string }
        filename: { type: string }
        size: { type: integer }
        sha256: { type: string, description: An external trace has none. }
        uploadedAt: { type: string, format: date-time }
        status: { const: ready }
        tenantId: { type: string }
        workspaceId: { type: string }
        userId: { type: string }
        quality: { $ref: 'common.yaml#/components/schemas/Quality' }
        tags: { $ref: 'common.yaml#/components/schemas/Tags' }
        mapping: { $ref: 'common.yaml#/components/schemas/MappingSummary' }
        hasProcessor: { type: boolean, description: Whether this server has the trace in memory. It loads on demand. }
        processorStatus: { enum: [ready, busy, unknown], description: '`unknown` when the trace is not in memory.' }
        externalRpc: { const: true, description: Your own trace processor holds the trace. }
        port: { type: integer, description: That trace processor's port. }
        leaseId: { type: string }
        leaseState: { $ref: 'viewers.yaml#/components/schemas/LeaseState' }
        leaseMode: { const: isolated }
        leaseModeReason: { const: viewer }
        leaseQueueLength: { type: integer }
        websocketCapability:
          type: object
          additionalProperties: false
          required: [protocol, expiresAt]
          properties:
            protocol: { type: string, description: A secret. Offer it as the subprotocol of the lease's WebSocket. }
            expiresAt: { type: string, format: date-time }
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
    RamBudget:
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
    LoadedTrace:
      type: object
      additionalProperties: false
      required: [traceId, status, rssBytes]
      properties:
        traceId: { type: string }
        status: { enum: [ready, busy] }
        rssBytes: { type: integer }
    TraceStats:
      type: object
      additionalProperties: false
      required: [ramBudget, processors, leases, traces]
      properties:
        leases: { $ref: 'viewers.yaml#/components/schemas/LeaseList' }
        ramBudget: { $ref: '#/components/schemas/RamBudget' }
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
              items: { $ref: '#/components/schemas/LoadedTrace' }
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

paths:
  /api/tp/{leaseId}/status:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    post:
      operationId: getViewerStatus
      summary: The engine's version and loaded trace
      tags: [Viewers]
      x-permission: trace:read
      x-errors: &serving [lease_not_found, lease_ended, lease_restarted, viewer_busy, too_many_viewers, trace_not_found, $engine]
      responses:
        '200':
          description: Perfetto's `StatusResult`.
          content: { application/x-protobuf: {} }
  /api/tp/{leaseId}/query:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    post:
      operationId: queryViewer
      summary: Run SQL on the lease's instance
      description: What the SQL changes stays, for this lease alone. An SQL error is part of the result.
      tags: [Viewers]
      x-permission: trace:read
      x-errors: *serving
      parameters:
        - name: priority
          in: query
          description: Among the lease's waiting requests, p0 goes first. It is the default. `X-SmartPerfetto-Query-Priority` says the same.
          schema: { enum: [p0, p1, p2] }
      requestBody:
        required: true
        description: Perfetto's `QueryArgs`.
        content:
          application/x-protobuf:
            schema: { type: string, format: binary }
            example: "\n\bSELECT 1"
      responses:
        '200':
          description: Perfetto's `QueryResult`, one or more end to end.
          content: { application/x-protobuf: {} }
  /api/tp/{leaseId}/websocket:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    get:
      operationId: connectViewer
      summary: Perfetto's RPC stream over a WebSocket
      description: Offer the lease's `websocketCapability.protocol` as the subprotocol. Without it the answer is 401.
      tags: [Viewers]
      x-errors: [invalid_request, unauthorized, database_unavailable, *serving]
      security: []
      responses:
        '101':
          description: Binary messages carry a `TraceProcessorRpcStream` each way.
        '200':
          description: The request was no WebSocket handshake. Its capability is good, and the instance is loaded.
  /api/tp/{leaseId}/heartbeat:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    post:
      operationId: keepViewer
      summary: Keep a lease
      description: The holder, which `X-Window-Id` names, lasts 90 seconds if visible, 10 minutes if hidden and 30 if offline.
      tags: [Viewers]
      x-permission: trace:read
      x-errors: [lease_not_found, lease_ended]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                visibility: { $ref: '#/components/schemas/ViewerVisibility' }
            example: { visibility: visible }
      responses:
        '200':
          description: The lease and this holder.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, action, lease, holder]
                properties:
                  success: { const: true }
                  action: { const: heartbeat }
                  lease: { $ref: '#/components/schemas/Lease' }
                  holder:
                    type: object
                    additionalProperties: false
                    required: [holderType, holderRef, windowId, frontendVisibility]
                    properties:
                      holderType: { const: frontend_http_rpc }
                      holderRef: { type: string }
                      windowId: { type: [string, 'null'] }
                      frontendVisibility: { $ref: '#/components/schemas/ViewerVisibility' }
  /api/tp/{leaseId}/drain:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    post:
      operationId: drainViewer
      summary: End a lease once its requests are answered
      tags: [Viewers]
      x-permission: runtime:manage
      x-errors: [lease_not_found]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/LeaseAction' }
            example: { reason: It holds too much memory. }
      responses:
        '200':
          description: The lease takes no more requests.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/LeaseActionReply' }
  /api/tp/{leaseId}/restart:
    parameters:
      - { $ref: '#/components/parameters/LeaseId' }
    post:
      operationId: restartViewer
      summary: Give a lease a fresh instance
      description: Stops its running request, closes its WebSockets and loads the trace again.
      tags: [Viewers]
      x-permission: runtime:manage
      x-errors: *serving
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/LeaseAction' }
            example: { reason: It holds too much memory. }
      responses:
        '200':
          description: The new instance is ready.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/LeaseActionReply' }
components:
  parameters:
    LeaseId: { name: leaseId, in: path, required: true, schema: { type: string } }
  schemas:
    ViewerVisibility:
      enum: [visible, hidden, offline]
    LeaseState:
      description: '`starting` and `crashed` describe the instance on the server that answers. A crashed one loads again when next used.'
      enum: [starting, active, crashed, draining, released]
    LeaseHolder:
      type: object
      additionalProperties: false
      required: [id, leaseId, holderType, holderRef, windowId, heartbeatAt, expiresAt, createdAt, metadata]
      properties:
        id: { type: string }
        leaseId: { type: string }
        holderType: { const: frontend_http_rpc }
        holderRef: { type: string }
        windowId: { type: [string, 'null'] }
        heartbeatAt: { type: string, format: date-time }
        expiresAt: { type: string, format: date-time }
        createdAt: { type: string, format: date-time }
        metadata:
          type: object
          additionalProperties: false
          required: [userId, frontendVisibility]
          properties:
            userId: { type: string }
            frontendVisibility: { $ref: '#/components/schemas/ViewerVisibility' }
    Lease:
      type: object
      additionalProperties: false
      required: [id, tenantId, workspaceId, traceId, mode, state, rssBytes, queueLength, heartbeatAt, expiresAt, holderCount, holders]
      properties:
        id: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        traceId: { type: string }
        mode: { const: isolated }
        state: { $ref: '#/components/schemas/LeaseState' }
        rssBytes: { type: [integer, 'null'], description: Null when the server that answers has no instance of it. }
        queueLength: { type: integer, description: Requests that wait on the server that answers. }
        heartbeatAt: { type: string, format: date-time }
        expiresAt: { type: string, format: date-time }
        holderCount: { type: integer }
        holders: { type: array, items: { $ref: '#/components/schemas/LeaseHolder' } }
    LeaseList:
      type: object
      additionalProperties: false
      required: [count, activeCount, crashCount, holderCount, items]
      properties:
        count: { type: integer }
        activeCount: { type: integer, description: Leases that take requests. }
        crashCount: { type: integer, description: Leases whose state is `crashed`. }
        holderCount: { type: integer }
        items: { type: array, items: { $ref: '#/components/schemas/Lease' } }
    LeaseAction:
      type: object
      properties:
        reason: { type: string, description: Logged. Cut at 500 characters. }
    LeaseActionReply:
      type: object
      additionalProperties: false
      required: [success, action, lease]
      properties:
        success: { const: true }
        action: { enum: [drain, restart] }
        reason: { type: string }
        lease: { $ref: '#/components/schemas/Lease' }

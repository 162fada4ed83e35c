x-mounts:
  workspace: /api/workspaces/{workspaceId}/windows
paths:
  /{windowId}/heartbeat:
    post:
      operationId: beatWindow
      summary: Say what a window shows, and keep it active
      description: Each heartbeat replaces the one before.
      tags: [Windows]
      x-permission: analysis_result:read
      parameters:
        - { name: windowId, in: path, required: true, schema: &label { $ref: 'gates/builds.yaml#/components/schemas/Label' } }
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/WindowHeartbeat' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, traceTitle: launch.pftrace, sceneType: startup }
      responses:
        '200':
          description: The window, and up to 20 others.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, windowState, activeWindows]
                properties:
                  success: { const: true }
                  windowState: { $ref: '#/components/schemas/WindowState' }
                  activeWindows: { type: array, items: { $ref: '#/components/schemas/WindowState' } }
  /active:
    get:
      operationId: listActiveWindows
      summary: List the workspace's unexpired windows, latest heartbeat first
      tags: [Windows]
      x-permission: analysis_result:read
      parameters:
        - { name: excludeWindowId, in: query, schema: *label }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        '200':
          description: The windows.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, activeWindows, count]
                properties:
                  success: { const: true }
                  activeWindows: { type: array, items: { $ref: '#/components/schemas/WindowState' } }
                  count: { type: integer }
components:
  schemas:
    WindowHeartbeat:
      description: Where null is allowed, it counts as left out.
      type: object
      properties:
        traceId: &given { type: [string, 'null'], maxLength: 1000 }
        backendTraceId: *given
        activeSessionId: *given
        latestSnapshotId: *given
        traceTitle: *given
        sceneType: { $ref: 'snapshots.yaml#/components/schemas/SceneType' }
        metadata: { type: [object, 'null'], additionalProperties: { type: [string, number, boolean, 'null'] } }
        ttlMs: { type: integer, minimum: 15000, maximum: 600000, description: '120000 unless given.' }
    WindowState:
      type: object
      additionalProperties: false
      required: [tenantId, workspaceId, windowId, userId, updatedAt, expiresAt]
      properties:
        tenantId: { type: string }
        workspaceId: { type: string }
        windowId: { type: string }
        userId: { type: string }
        traceId: { type: string }
        backendTraceId: { type: string }
        activeSessionId: { type: string }
        latestSnapshotId: { type: string }
        traceTitle: { type: string }
        sceneType: { $ref: 'snapshots.yaml#/components/schemas/SceneType' }
        metadata: { type: object, additionalProperties: { type: [string, number, boolean, 'null'] } }
        updatedAt: { type: integer }
        expiresAt: { type: integer }

x-mounts:
  workspace: /api/workspaces/{workspaceId}/alerts
paths:
  /:
    get:
      operationId: listAlerts
      summary: List the steps and creeps that branches have had, newest first
      tags: [Gates]
      x-permission: report:read
      parameters:
        - { name: branch, in: query, schema: { $ref: 'builds.yaml#/components/schemas/Label' } }
        - { name: state, in: query, schema: { $ref: '#/components/schemas/AlertState' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 50 } }
        - { $ref: '../common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AlertList' }
  /{id}:
    parameters: &alert
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getAlert
      summary: Read an alert
      tags: [Gates]
      x-permission: report:read
      x-errors: [alert_not_found]
      responses:
        '200': &one
          description: The alert.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AlertReply' }
  /{id}/accept:
    parameters: *alert
    post:
      operationId: acceptAlert
      summary: Accept a loss that was intended
      description: Its benchmarks' level starts after the loss, so gates on the branch stop failing for it.
      tags: [Gates]
      x-permission: agent:run
      x-errors: [alert_not_found, alert_already_fixed]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [reason]
              properties:
                reason: { type: string, minLength: 1, maxLength: 2000, pattern: '\S' }
            example: { reason: The new sign-in screen is worth 40 ms. }
      responses: { '200': *one }
  /{id}/reopen:
    parameters: *alert
    post:
      operationId: reopenAlert
      summary: Take back an acceptance
      tags: [Gates]
      x-permission: agent:run
      x-errors: [alert_not_found, alert_already_fixed]
      responses: { '200': *one }
components:
  schemas:
    AlertState:
      enum: [open, accepted, fixed]
    AlertChange:
      description: One metric of one benchmark that got worse.
      type: object
      additionalProperties: false
      required: [kind, benchmark, metricKey, label, unit, before, after, deltaPct, lastGoodCommit, firstBadCommit]
      properties:
        kind: &kind { enum: [step, creep], description: 'It got worse at once, or a little with each commit.' }
        device: &text { type: string }
        benchmark: *text
        metricKey: *text
        label: *text
        unit: *text
        before: { type: number }
        after: { type: number }
        deltaPct: &percent { type: [number, 'null'], description: Null where a percentage means nothing. }
        lastGoodCommit: *text
        firstBadCommit: &firstBad { type: string, description: 'For a creep, the commit by which it was clear.' }
        fixedCommit: *text
    Alert:
      description: One step or creep. Its own fields are those of its worst change.
      type: object
      additionalProperties: false
      required:
        [id, state, branch, kind, benchmark, metricKey, deltaPct, lastGoodCommit, firstBadCommit, summary, changes, causes, createdAt, url]
      properties:
        id: *text
        state: { $ref: '#/components/schemas/AlertState' }
        branch: *text
        kind: *kind
        device: *text
        benchmark: *text
        metricKey: *text
        deltaPct: *percent
        lastGoodCommit: *text
        firstBadCommit: *firstBad
        author: { type: string, description: 'Of the first bad commit, as its build gave it.' }
        subject: { type: string, description: Of that commit. }
        summary: *text
        changes: { type: array, items: { $ref: '#/components/schemas/AlertChange' }, description: The worst first. }
        causes: { type: array, items: { $ref: 'gates.yaml#/components/schemas/Cause' }, description: 'Between the last good and the first bad commit, if both have traces.' }
        fixedCommit: *text
        acceptedBy: *text
        reason: *text
        createdAt: { type: integer }
        url: { type: string, description: The page for people. It is a path unless the server knows its public address. }
    AlertReply:
      type: object
      additionalProperties: false
      required: [success, alert]
      properties:
        success: { const: true }
        alert: { $ref: '#/components/schemas/Alert' }
    AlertList:
      type: object
      additionalProperties: false
      required: [success, alerts]
      properties:
        success: { const: true }
        alerts: { type: array, items: { $ref: '#/components/schemas/Alert' } }
        nextCursor: *text

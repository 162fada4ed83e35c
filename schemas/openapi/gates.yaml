x-mounts:
  workspace: /api/workspaces/{workspaceId}/gates
paths:
  /:
    post:
      operationId: createGate
      summary: Decide whether a candidate is worse than its baseline, and why
      tags: [Gates]
      x-permission: agent:run
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/Prefer' }
        - { $ref: 'runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/GateRequest' }
      responses:
        '201': &one
          description: The gate. It has a verdict once it has ended.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/GateReply' }
        '202': *one
    get:
      operationId: listGates
      summary: List gates, newest first
      tags: [Gates]
      x-permission: report:read
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, gates]
                properties:
                  success: { const: true }
                  gates: { type: array, items: { $ref: '#/components/schemas/Gate' } }
                  nextCursor: { type: string }
  /{id}:
    parameters: &gate
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getGate
      summary: Read a gate
      tags: [Gates]
      x-permission: report:read
      responses: { '200': *one }
  /{id}/report:
    parameters: *gate
    get:
      operationId: getGateReport
      summary: The report, a pull-request comment, or test results
      description: 409 until the gate has ended.
      tags: [Gates]
      x-permission: report:read
      parameters:
        - { name: format, in: query, schema: { enum: [html, markdown, junit], default: html } }
      responses:
        '200':
          description: The report.
          content: { text/html: {}, text/markdown: {}, application/xml: {} }
  /{id}/stream:
    parameters: *gate
    get:
      operationId: streamGate
      summary: Follow a gate
      tags: [Gates]
      x-permission: report:read
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: 'runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200': { $ref: 'runs.yaml#/components/responses/Events' }
        '204': { $ref: 'runs.yaml#/components/responses/NoMoreEvents' }
  /{id}/cancel:
    parameters: *gate
    post:
      operationId: cancelGate
      summary: Cancel a gate
      tags: [Gates]
      x-permission: agent:run
      responses: { '200': *one }
components:
  schemas:
    Side:
      description: Exactly one of `buildId`, `traceIds` and, for the baseline, `branch`.
      type: object
      additionalProperties: false
      properties:
        buildId: { type: string, maxLength: 200 }
        traceIds: { type: array, minItems: 1, maxItems: 1000, items: { type: string, maxLength: 200 } }
        branch: &label { $ref: 'builds.yaml#/components/schemas/Label' }
        benchmark: { type: string, minLength: 1, maxLength: 1000, description: 'Its name, or a part that no other name has.' }
    GateRule:
      description: Exactly one of `metric` and `section`.
      type: object
      additionalProperties: false
      properties:
        metric: *label
        section: *label
        minEffectPct: &amount { type: number, minimum: 0 }
        minEffectAbs: *amount
        tolerancePct: *amount
        toleranceAbs: *amount
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
    GateRequest:
      type: object
      additionalProperties: false
      required: [baseline, candidate]
      properties:
        baseline: { $ref: '#/components/schemas/Side' }
        candidate: { $ref: '#/components/schemas/Side' }
        package: *label
        paired: { type: boolean, description: 'The sides ran interleaved, iteration by iteration.' }
        rules: { type: array, maxItems: 50, items: { $ref: '#/components/schemas/GateRule' }, description: They replace the default metrics. }
    GateVerdict:
      enum: [pass, fail, inconclusive]
    SideValues:
      type: object
      additionalProperties: false
      required: [n, median, values]
      properties:
        n: { type: integer }
        median: { type: [number, 'null'] }
        values: { type: array, items: { type: number }, description: 'One for each iteration or, for a branch, each build.' }
    GateMetric:
      type: object
      additionalProperties: false
      required: [key, label, unit, direction, gated, verdict, baseline, candidate, delta, deltaPct, interval, pValue]
      properties:
        key: { type: string }
        label: { type: string }
        unit: { type: string }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        gated: { type: boolean }
        verdict: { enum: [regressed, improved, unchanged, inconclusive, missing] }
        reason: { type: string, description: Why it is missing or inconclusive. }
        method: { enum: [iterations, paired, builds], description: What the noise was measured between. }
        baseline: { $ref: '#/components/schemas/SideValues' }
        candidate: { $ref: '#/components/schemas/SideValues' }
        delta: { type: [number, 'null'], description: 'The difference of the means, after far outliers are pulled in.' }
        deltaPct: { type: [number, 'null'], description: Null where thresholds are absolute. }
        interval: { type: [array, 'null'], items: { type: number }, minItems: 2, maxItems: 2, description: 95% for `delta`. }
        pValue: { type: [number, 'null'], description: 'Two-sided, and corrected across the gated metrics.' }
        minEffect: { type: number }
        tolerance: { type: number }
        iterationsNeeded: { type: integer, description: For each side. }
    Cause:
      type: object
      additionalProperties: false
      required: [metricKey, slice, thread, deltaMs, baselineMs, candidateMs, evidenceRefIds]
      properties:
        metricKey: { type: string }
        slice: { type: string }
        within: { type: string, description: The slice that it mostly lies in. }
        thread: { type: string }
        state: { enum: [running, runnable, sleeping, io, uninterruptible], description: Absent when the traces have no thread states. }
        blockedOn: { type: string }
        deltaMs: { type: number }
        baselineMs: &times { type: array, items: { type: number }, description: Its time in each trace. }
        candidateMs: *times
        evidenceRefIds: &texts { type: array, items: { type: string } }
    BenchmarkVerdict:
      type: object
      additionalProperties: false
      required: [name, verdict, warnings, metrics, causes]
      properties:
        name: { type: string }
        baselineName: { type: string, description: Present when it differs. }
        verdict: { $ref: '#/components/schemas/GateVerdict' }
        warnings: *texts
        metrics: { type: array, items: { $ref: '#/components/schemas/GateMetric' } }
        causes: { type: array, items: { $ref: '#/components/schemas/Cause' } }
    Gate:
      type: object
      additionalProperties: false
      required: [id, status, createdAt, request, reportUrl, benchmarks]
      properties:
        id: { type: string }
        status: { $ref: 'runs.yaml#/components/schemas/RunStatus' }
        error: { $ref: 'runs.yaml#/components/schemas/RunError' }
        createdAt: { type: integer }
        completedAt: { type: integer }
        request: { $ref: '#/components/schemas/GateRequest' }
        baselineBuildIds: { type: array, items: { type: string }, description: The builds that a branch stood for. }
        verdict: { $ref: '#/components/schemas/GateVerdict' }
        summary: { type: string }
        reportUrl: { type: string }
        benchmarks: { type: array, items: { $ref: '#/components/schemas/BenchmarkVerdict' } }
    GateReply:
      type: object
      additionalProperties: false
      required: [success, gate]
      properties:
        success: { const: true }
        gate: { $ref: '#/components/schemas/Gate' }

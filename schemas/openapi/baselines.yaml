paths:
  /api/baselines:
    post:
      operationId: saveBaseline
      summary: Create or replace a baseline
      description: Publishing needs 3 or more samples, and `redacted` unless the app and device ids begin `anon-`, `redacted-` or `placeholder-`.
      tags: [Baselines]
      x-permission: agent:run
      x-errors: [WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Baseline' }
            example:
              baselineId: shop-cold-start
              key: { appId: com.example.shop, deviceId: pixel-8, buildId: 4.2.0, cuj: cold_start }
              status: published
              redactionState: redacted
              sampleCount: 10
              metrics: [{ metricId: startup.total_ms, unit: ms, median: 412, sampleCount: 10 }]
      responses:
        '201': &one
          description: The baseline.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, baseline]
                properties:
                  success: { const: true }
                  baseline: { $ref: '#/components/schemas/Baseline' }
    get:
      operationId: listBaselines
      summary: List baselines, by id
      tags: [Baselines]
      x-permission: report:read
      parameters:
        - { name: status, in: query, schema: { $ref: '#/components/schemas/CurationStatus' } }
        - { name: keyPrefix, in: query, description: 'Of `appId/deviceId/buildId/cuj`, or of the id.', schema: &label { $ref: 'gates/builds.yaml#/components/schemas/Label' } }
      responses:
        '200':
          description: The baselines.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, baselines, count]
                properties:
                  success: { const: true }
                  baselines: { type: array, items: { $ref: '#/components/schemas/Baseline' } }
                  count: { type: integer }
  /api/baselines/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: *label }
    get:
      operationId: getBaseline
      summary: Read a baseline
      tags: [Baselines]
      x-permission: report:read
      x-errors: [baseline_not_found]
      responses: { '200': *one }
    delete:
      operationId: deleteBaseline
      summary: Delete a baseline
      tags: [Baselines]
      x-permission: agent:run
      x-errors: [baseline_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /api/ci/gate-eval:
    post:
      operationId: evaluateThresholds
      summary: Compare medians with a published baseline, by fixed thresholds
      description: This knows nothing of noise; gates do. A rule whose metric is missing never passes.
      tags: [Baselines]
      x-permission: agent:run
      x-errors: [baseline_not_found, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ThresholdRequest' }
            example:
              gateId: cold-start
              baselineId: shop-cold-start
              ciSource: github-actions
              rules: [{ metricId: startup.total_ms, threshold: 0.05 }]
              candidate: { kind: trace, metrics: [{ metricId: startup.total_ms, unit: ms, median: 437, sampleCount: 10 }] }
              ciContext: { commit: 9fceb02 }
      responses:
        '200':
          description: The result, which is also recorded.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, runId, result]
                properties:
                  success: { const: true }
                  runId: { type: string }
                  skipReason: { type: string }
                  result: { $ref: '#/components/schemas/ThresholdResult' }
  /api/ci/gate-runs:
    get:
      operationId: listThresholdRuns
      summary: List evaluations, newest first
      tags: [Baselines]
      x-permission: report:read
      parameters:
        - { name: gateId, in: query, schema: *label }
        - { name: status, in: query, schema: { $ref: '#/components/schemas/ThresholdStatus' } }
        - { name: ciSource, in: query, schema: *label }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 50 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, runs, count]
                properties:
                  success: { const: true }
                  runs: { type: array, items: { $ref: '#/components/schemas/ThresholdRun' } }
                  count: { type: integer }
                  nextCursor: { type: string }
  /api/ci/gate-runs/{runId}:
    get:
      operationId: getThresholdRun
      summary: Read an evaluation
      tags: [Baselines]
      x-permission: report:read
      x-errors: [gate_run_not_found]
      parameters:
        - { name: runId, in: path, required: true, schema: { type: string } }
      responses:
        '200':
          description: The evaluation, with its rules and candidate as they were.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, run]
                properties:
                  success: { const: true }
                  run: { $ref: '#/components/schemas/ThresholdRun' }
components:
  schemas:
    CurationStatus:
      enum: [draft, reviewed, published, private]
    BaselineMetrics:
      type: array
      maxItems: 1000
      items:
        type: object
        required: [metricId, median]
        properties:
          metricId: *label
          unit: { type: string }
          median: { type: number }
          p95: { type: number }
          p99: { type: number }
          max: { type: number }
          sampleCount: { type: integer, minimum: 0 }
    Baseline:
      type: object
      required: [baselineId, key, status]
      properties:
        schemaVersion: { type: integer }
        source: { type: string }
        createdAt: { type: number }
        baselineId: *label
        key:
          type: object
          required: [appId, deviceId, buildId, cuj]
          properties: { appId: *label, deviceId: *label, buildId: *label, cuj: *label }
        status: { $ref: '#/components/schemas/CurationStatus' }
        redactionState: { enum: [raw, partial, redacted] }
        artifactId: { type: string }
        capturedAt: { type: number }
        sampleCount: { type: integer, minimum: 0 }
        windowStartMs: { type: number }
        windowEndMs: { type: number }
        curatorNote: { type: string }
        metrics: { $ref: '#/components/schemas/BaselineMetrics' }
    ThresholdRules:
      type: array
      minItems: 1
      maxItems: 1000
      items:
        type: object
        required: [metricId, threshold]
        properties:
          metricId: *label
          threshold: { type: number, minimum: 0, description: A fraction of the baseline's median. }
          expectIncrease: { type: boolean, description: 'Whether a rise is the regression, as it is by default.' }
    ThresholdCandidate:
      description: '`metrics` for a trace, `baselineId` for a baseline.'
      type: object
      required: [kind]
      properties:
        kind: { enum: [trace, baseline] }
        metrics: { $ref: '#/components/schemas/BaselineMetrics' }
        traceId: { type: string }
        baselineId: *label
    ThresholdRequest:
      type: object
      required: [gateId, baselineId, ciSource, rules, candidate]
      properties:
        gateId: *label
        baselineId: *label
        ciSource: { type: string, pattern: '^[A-Za-z0-9_./@:-]{1,64}$' }
        rules: { $ref: '#/components/schemas/ThresholdRules' }
        candidate: { $ref: '#/components/schemas/ThresholdCandidate' }
        ciContext: { type: object, additionalProperties: true, description: 'Kept as it was sent, such as `repo`, `pr`, `commit`, `workflow` and `runUrl`.' }
    ThresholdStatus:
      enum: [pass, fail, flaky, skipped]
    MedianDelta:
      type: object
      additionalProperties: false
      required: [metricId, severity]
      properties:
        metricId: { type: string }
        unit: { type: string }
        baseValue: { type: number }
        candidateValue: { type: number }
        deltaAbs: { type: number }
        deltaPct: { type: number, description: A fraction. }
        severity: { enum: [regression, warning, info, none, unsupported] }
        unsupportedReason: { type: string }
    ThresholdResult:
      type: object
      additionalProperties: false
      required: [schemaVersion, source, createdAt, gateId, baselineId, status]
      properties:
        schemaVersion: { const: 1 }
        source: { type: string }
        createdAt: { type: integer }
        gateId: { type: string }
        baselineId: { type: string }
        status: { $ref: '#/components/schemas/ThresholdStatus' }
        skipReason: { type: string }
        rule:
          description: The first that failed, or else the first that could not be checked.
          type: object
          additionalProperties: false
          required: [metricId, threshold]
          properties:
            metricId: { type: string }
            threshold: { type: number }
            observed: { type: number }
        diff:
          type: object
          additionalProperties: false
          required: [baseBaselineId, candidate, deltas, topRegressions]
          properties:
            baseBaselineId: { type: string }
            candidate:
              type: object
              additionalProperties: false
              required: [kind]
              properties:
                kind: { enum: [trace, baseline] }
                traceId: { type: string }
                baselineId: { type: string }
            deltas: &deltas { type: array, items: { $ref: '#/components/schemas/MedianDelta' } }
            topRegressions: *deltas
    ThresholdRun:
      type: object
      additionalProperties: false
      required: [schemaVersion, source, createdAt, runId, gateId, baselineId, ciSource, authSubject, candidateSnapshot, rulesSnapshot, result]
      properties:
        schemaVersion: { const: 1 }
        source: { type: string }
        createdAt: { type: integer }
        runId: { type: string }
        gateId: { type: string }
        baselineId: { type: string }
        baselineStatus: { $ref: '#/components/schemas/CurationStatus' }
        ciSource: { type: string }
        ciContext: { type: object, additionalProperties: true, description: 'Kept as it was sent, such as `repo`, `pr`, `commit`, `workflow` and `runUrl`.' }
        authSubject: { type: string }
        candidateSnapshot: { $ref: '#/components/schemas/ThresholdCandidate' }
        rulesSnapshot: { $ref: '#/components/schemas/ThresholdRules' }
        result: { $ref: '#/components/schemas/ThresholdResult' }

x-mounts:
  workspace: /api/workspaces/{workspaceId}/comparisons
paths:
  /:
    post:
      operationId: createComparison
      summary: Compare snapshots with a baseline
      description: Each snapshot is one trace, so a comparison shows differences but cannot tell them from noise.
      tags: [Comparisons]
      x-permission: comparison:create
      x-errors: [snapshot_not_found, unknown_metric_key, not_supported, MONTHLY_RUN_QUOTA_EXCEEDED, CONCURRENT_RUN_QUOTA_EXCEEDED]
      parameters:
        - &significantOnly
          name: significantOnly
          in: query
          description: Leave out the rows with no significant change.
          schema: { enum: ['true', 'false', '1', '0'] }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [baselineSnapshotId, candidateSnapshotIds]
              properties:
                baselineSnapshotId: { type: string }
                candidateSnapshotIds: { type: array, maxItems: 1000, items: { type: string } }
                query: { type: string, maxLength: 2000 }
                metricKeys: { $ref: '#/components/schemas/MetricKeys' }
                providerId: &provider { type: [string, 'null'], description: 'Refused: no model writes the conclusion.' }
                allowTraceBackfill: { type: boolean, description: 'Refused when true: snapshots hold every metric of their Skill.' }
                significantOnly: { type: boolean }
            example:
              baselineSnapshotId: snapshot-2f6c1d84-7b0e-4a39-b5c2-91e8d3a7f045
              candidateSnapshotIds: [snapshot-c85e0a17-4d62-4f9b-a1d3-6b7f2e9c0d58]
              metricKeys: [startup.total_ms, startup.first_frame_ms]
      responses:
        '201': &one
          description: The comparison.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ComparisonReply' }
  /{comparisonId}:
    parameters: &comparison
      - { name: comparisonId, in: path, required: true, schema: { type: string } }
      - *significantOnly
    get:
      operationId: getComparison
      summary: Read a comparison
      description: It is visible to whoever may read all its snapshots.
      tags: [Comparisons]
      x-permission: comparison:read
      x-errors: [comparison_not_found]
      responses: { '200': *one }
  /{comparisonId}/baseline:
    parameters: *comparison
    patch:
      operationId: changeBaseline
      summary: Make another of its snapshots the baseline
      tags: [Comparisons]
      x-permission: comparison:create
      x-errors: [comparison_not_found, unknown_metric_key, not_supported, MONTHLY_RUN_QUOTA_EXCEEDED, CONCURRENT_RUN_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [baselineSnapshotId]
              properties:
                baselineSnapshotId: { type: string }
                metricKeys: { $ref: '#/components/schemas/MetricKeys' }
                providerId: *provider
                significantOnly: { type: boolean }
            example: { baselineSnapshotId: snapshot-c85e0a17-4d62-4f9b-a1d3-6b7f2e9c0d58 }
      responses: { '200': *one }
  /{comparisonId}/stream:
    parameters: *comparison
    get:
      operationId: streamComparison
      summary: Follow the latest computation
      description: Its `comparison_state` event holds the comparison. Event ids go on rising when the baseline changes.
      tags: [Comparisons]
      x-permission: comparison:read
      x-errors: [comparison_not_found]
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: 'runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: The comparison, and then the end of its run.
          content: { text/event-stream: { schema: { $ref: '#/components/schemas/ComparisonEvent' } } }
        '204': { $ref: 'runs.yaml#/components/responses/NoMoreEvents' }
  /{comparisonId}/report/export:
    parameters: *comparison
    get:
      operationId: exportComparison
      summary: Download the report
      tags: [Comparisons]
      x-permission: comparison:read
      x-errors: [comparison_not_found]
      responses:
        '200': { $ref: 'runs.yaml#/components/responses/Page' }
components:
  schemas:
    MetricKeys:
      description: >-
        By default `startup.total_ms`, `scrolling.avg_fps` and `scrolling.jank_rate_pct`. A key that looks misspelt is
        refused with the nearest one, and so is a list in which no key is known.
      type: array
      maxItems: 100
      items: { type: string, maxLength: 200 }
    ComparisonCell:
      type: object
      additionalProperties: false
      required: [snapshotId, metricKey, value, confidence, source]
      properties:
        snapshotId: { type: string }
        metricKey: { type: string }
        value: { type: [number, string, 'null'] }
        numericValue: { type: number }
        unit: { type: string }
        confidence: { type: number }
        missingReason: { type: string }
        source: { $ref: 'snapshots.yaml#/components/schemas/MetricSource' }
    Delta:
      type: object
      additionalProperties: false
      required: [snapshotId, baselineSnapshotId, metricKey, deltaValue, deltaPct, direction, assessment]
      properties:
        snapshotId: { type: string }
        baselineSnapshotId: { type: string }
        metricKey: { type: string }
        deltaValue: { type: [number, 'null'], description: The candidate minus the baseline. }
        deltaPct: { type: [number, 'null'], description: In percent of the baseline's size; null when that is 0. }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        assessment: { enum: [better, worse, same, unknown] }
    ComparisonRow:
      type: object
      additionalProperties: false
      required: [metricKey, label, group, direction, cells, deltas, missingSnapshotIds]
      properties:
        metricKey: { type: string }
        label: { type: string }
        group: { type: string }
        unit: { type: string }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        baseline: { $ref: '#/components/schemas/ComparisonCell' }
        cells: { type: array, items: { $ref: '#/components/schemas/ComparisonCell' } }
        deltas: { type: array, items: { $ref: '#/components/schemas/Delta' } }
        missingSnapshotIds: &texts { type: array, items: { type: string } }
    Matrix:
      type: object
      additionalProperties: false
      required: [schemaVersion, inputSnapshots, baselineSnapshotId, rows, groups, evidenceRefs, missingMatrix, warnings, createdAt]
      properties:
        schemaVersion: { const: comparison_matrix@1 }
        inputSnapshots:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [snapshotId, traceId, title, traceLabel, sceneType, userQuery, visibility, createdBy, createdAt, traceMetadata]
            properties:
              snapshotId: { type: string }
              traceId: { type: string }
              title: { type: string }
              traceLabel: { type: string }
              sceneType: { type: string }
              userQuery: { type: string }
              visibility: { type: string }
              createdBy: { type: string }
              createdAt: { type: integer }
              traceMetadata: { $ref: 'common.yaml#/components/schemas/TraceMetadata' }
        baselineSnapshotId: { type: string }
        rows: { type: array, items: { $ref: '#/components/schemas/ComparisonRow' } }
        groups:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [group, rowMetricKeys, rowCount, significantChangeCount, missingMetricCount, defaultCollapsed]
            properties:
              group: { type: string }
              rowMetricKeys: *texts
              rowCount: { type: integer }
              significantChangeCount: { type: integer }
              missingMetricCount: { type: integer }
              defaultCollapsed: { type: boolean }
        evidenceRefs: { type: array, items: { $ref: 'snapshots.yaml#/components/schemas/EvidenceRef' } }
        missingMatrix:
          type: object
          additionalProperties: { type: object, additionalProperties: { enum: [metric_not_found, custom_metric_not_found] } }
        warnings: *texts
        createdAt: { type: integer }
    ComparisonResult:
      type: object
      additionalProperties: false
      required: [matrix, significantChanges, conclusion]
      properties:
        matrix: { $ref: '#/components/schemas/Matrix' }
        significantChanges:
          description: Changes past a fixed size, worse first. This is no statistical test.
          type: array
          items: { $ref: '#/components/schemas/Delta' }
        conclusion:
          type: object
          additionalProperties: false
          required: [source, generatedAt, verifiedFacts, inferences, recommendations, uncertainty]
          properties:
            source: { const: deterministic }
            generatedAt: { type: integer }
            verifiedFacts: *texts
            inferences: *texts
            recommendations: *texts
            uncertainty: *texts
        reportId: { type: string }
        reportUrl: { type: string }
        reportExportUrl: { type: string }
    Comparison:
      type: object
      additionalProperties: false
      required: [schemaVersion, id, tenantId, workspaceId, createdBy, inputSnapshotIds, baselineSnapshotId, query, metricKeys, status, createdAt, completedAt, result]
      properties:
        schemaVersion: { const: multi_trace_comparison_run@1 }
        id: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        createdBy: { type: string }
        inputSnapshotIds: *texts
        baselineSnapshotId: { type: string }
        query: { type: string }
        metricKeys: *texts
        status: { const: completed }
        reportId: { type: string }
        createdAt: { type: integer }
        completedAt: { type: integer }
        result: { $ref: '#/components/schemas/ComparisonResult' }
    ComparisonReply:
      type: object
      additionalProperties: false
      required: [success, comparison]
      properties:
        success: { const: true }
        comparison: { $ref: '#/components/schemas/Comparison' }
    ComparisonEvent:
      oneOf:
        - { $ref: 'runs.yaml#/components/schemas/LifeEvent' }
        - type: object
          required: [event, data]
          properties:
            event: { const: comparison_state }
            data:
              type: object
              additionalProperties: false
              required: [comparison]
              properties:
                comparison: { $ref: '#/components/schemas/Comparison' }

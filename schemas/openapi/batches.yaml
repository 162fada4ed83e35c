x-mounts:
  workspace: /api/workspaces/{workspaceId}/batch-traces
paths:
  /:
    post:
      operationId: createBatch
      summary: Run one Skill over many traces
      description: |
        By default the request waits for the result, and takes 20 traces, two at a time. With `Prefer: respond-async` it
        takes 1,000. A trace that fails, or does not exist, fails only its own entry. No model is called: a Skill's
        model steps are skipped.
      tags: [Batches]
      x-permission: agent:run
      x-errors:
        [invalid_batch_trace_request, invalid_batch_trace_limit, unknown_skill, unsupported_batch_skill_type, invalid_parameter,
         invalid_tag, trace_not_found, batch_trace_api_busy, idempotency_key_reused, $run]
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/Prefer' }
        - { $ref: 'runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BatchRequest' }
            example:
              skillId: startup_analysis
              traceIds: [0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, 7e41c2aa-95d3-4b08-8c6f-f30a5b9d1e26]
              params: { package: com.example.shop }
              maxConcurrency: 2
      responses:
        '200': &one
          description: The batch.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BatchReply' }
        '202': *one
    get:
      operationId: listBatches
      summary: List batches, newest first
      tags: [Batches]
      x-permission: report:read
      parameters:
        - name: limit
          in: query
          description: A page also ends once it holds 2,000 traces.
          schema: { type: integer, minimum: 1, maximum: 200, default: 50 }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, runs]
                properties:
                  success: { const: true }
                  runs: { type: array, items: { $ref: '#/components/schemas/Batch' } }
                  nextCursor: { type: string }
  /{runId}:
    parameters: &run
      - { name: runId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getBatch
      summary: Read a batch, with the traces finished so far
      tags: [Batches]
      x-permission: report:read
      x-errors: [batch_trace_run_not_found]
      responses: { '200': *one }
  /{runId}/stream:
    parameters: *run
    get:
      operationId: streamBatch
      summary: Follow a batch
      description: Each trace gives one `trace_finished` event. If the slowest traces were profiled, `slow_tail_explained` follows.
      tags: [Batches]
      x-permission: report:read
      x-errors: [batch_trace_run_not_found]
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: 'runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: The batch's events so far, then each new one, up to its end.
          content: { text/event-stream: { schema: { $ref: '#/components/schemas/BatchEvent' } } }
        '204': { $ref: 'runs.yaml#/components/responses/NoMoreEvents' }
  /{runId}/cancel:
    parameters: *run
    post:
      operationId: cancelBatch
      summary: Cancel a batch
      description: Finished traces keep their results. A batch that has ended stays as it is.
      tags: [Batches]
      x-permission: agent:run
      x-errors: [batch_trace_run_not_found]
      responses: { '200': *one }
  /{runId}/report/export:
    parameters: *run
    get:
      operationId: exportBatch
      summary: Download the report, or the metrics as CSV
      tags: [Batches]
      x-permission: report:read
      x-errors: [batch_trace_run_not_found]
      parameters:
        - { name: format, in: query, schema: { enum: [html, csv], default: html } }
      responses:
        '200':
          description: An attachment.
          content: { text/html: {}, text/csv: {} }
  /{runId}/promote-snapshots:
    parameters: *run
    post:
      operationId: promoteBatch
      summary: Keep results as snapshots
      description: Promoting a trace again gives the same snapshot.
      tags: [Batches]
      x-permission: analysis_result:create
      x-errors: [batch_trace_run_not_found, invalid_batch_trace_request]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                ordinals: { $ref: '#/components/schemas/Ordinals' }
            example: { ordinals: [0, 2] }
      responses:
        '200':
          description: The snapshots.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, promotedSnapshots, run]
                properties:
                  success: { const: true }
                  promotedSnapshots: { type: array, items: { $ref: '#/components/schemas/Promotion' } }
                  run: { $ref: '#/components/schemas/Batch' }
  /{runId}/comparisons:
    parameters: *run
    post:
      operationId: compareBatch
      summary: Promote results where needed, and compare them
      tags: [Batches]
      x-permission: comparison:create
      x-errors:
        [batch_trace_run_not_found, invalid_batch_trace_request, snapshot_not_found, unknown_metric_key, not_supported,
         MONTHLY_RUN_QUOTA_EXCEEDED, CONCURRENT_RUN_QUOTA_EXCEEDED]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                ordinals: { $ref: '#/components/schemas/Ordinals' }
                baselineSnapshotId: { type: string, description: Any snapshot. By default the first trace's. }
                metricKeys: { $ref: 'comparisons.yaml#/components/schemas/MetricKeys' }
                providerId: { type: [string, 'null'], description: Refused. }
                allowTraceBackfill: { type: boolean, description: Refused when true. }
            example: { ordinals: [0, 1], metricKeys: [startup.total_ms] }
      responses:
        '200':
          description: The comparison, and the snapshots that it had to create.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, comparison, promotedSnapshots, run]
                properties:
                  success: { const: true }
                  comparison: { $ref: 'comparisons.yaml#/components/schemas/Comparison' }
                  promotedSnapshots: { type: array, items: { $ref: '#/components/schemas/Promotion' } }
                  run: { $ref: '#/components/schemas/Batch' }
components:
  schemas:
    Ordinals:
      description: By default every completed trace. Failed ones are never promoted.
      type: array
      maxItems: 1000
      items: { type: integer, minimum: 0 }
    GroupBy:
      description: Keys of tags, by whose values the traces are put in `aggregate.groups`. Besides its own tags, a trace has its `device` and, if Macrobenchmark named it, its `benchmark` and that one's parameters.
      type: array
      maxItems: 8
      uniqueItems: true
      items: { type: string, minLength: 1, maxLength: 200 }
    BatchRequest:
      type: object
      description: It has either `traceIds` or `tags`.
      required: [skillId]
      properties:
        skillId: { type: string, minLength: 1, maxLength: 200, examples: [startup_analysis] }
        traceIds: { type: array, minItems: 1, items: { type: string, minLength: 1, maxLength: 200 }, description: Repeated ids count once. }
        tags: { $ref: 'common.yaml#/components/schemas/Tags', description: 'Takes the traces that have all of these, oldest first. It also needs `trace:read`.' }
        params: { $ref: 'common.yaml#/components/schemas/SkillParams' }
        groupBy: { $ref: '#/components/schemas/GroupBy' }
        maxConcurrency: { type: integer, minimum: 1, description: 'By default 2. Capped at 2 while the request waits, and otherwise at the engine''s threads.' }
    BatchInput:
      type: object
      additionalProperties: false
      required: [ordinal, source, label]
      properties:
        ordinal: { type: integer }
        source: { enum: [workspace_trace, local_file] }
        traceId: { type: string }
        label: { type: string }
        filename: { type: string }
        sizeBytes: { type: integer }
        tags: { $ref: 'common.yaml#/components/schemas/Tags', description: As they were when the batch was made. }
    BatchMetric:
      type: object
      additionalProperties: false
      required: [key, label, value, direction, source]
      properties:
        key: { type: string }
        label: { type: string }
        value: { type: [number, 'null'] }
        numericValue: { type: number }
        unit: { type: string }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        source:
          type: object
          additionalProperties: false
          required: [skillId, stepId]
          properties:
            skillId: { type: string }
            stepId: { type: string }
            dataEnvelopeId: { type: string }
        promotableMetricKey: { type: string }
        missingReason: { type: string }
    BatchEntry:
      type: object
      additionalProperties: false
      required: [ordinal, input, status, metrics, evidenceEnvelopeIds, diagnostics, executionTimeMs]
      properties:
        ordinal: { type: integer }
        input: { $ref: '#/components/schemas/BatchInput' }
        traceId: { type: string }
        status: { enum: [completed, failed] }
        subject: { $ref: 'common.yaml#/components/schemas/Subject' }
        traceMetadata: { $ref: 'common.yaml#/components/schemas/TraceMetadata' }
        metrics: { type: array, items: { $ref: '#/components/schemas/BatchMetric' } }
        evidenceEnvelopeIds: { type: array, items: { type: string } }
        diagnostics: { type: array, items: { $ref: 'skills.yaml#/components/schemas/Diagnostic' } }
        executionTimeMs: { type: number }
        error: { type: string }
        errorCode: { type: string }
        promotedSnapshotId: { type: string }
    Cluster:
      type: object
      additionalProperties: false
      required: [ordinals, min, p50, max]
      properties:
        ordinals: { type: array, items: { type: integer } }
        min: { type: number }
        p50: { type: number }
        max: { type: number }
        tagValues: { type: array, items: { type: [string, 'null'] }, description: The values that its traces have for the first tag in `clusteredBy`. Null stands for none. }
    Spread:
      description: One metric across traces. Percentiles interpolate, as Macrobenchmark's do.
      type: object
      additionalProperties: false
      required: [key, label, count, missingCount, outlierOrdinals]
      properties:
        key: { type: string }
        label: { type: string }
        unit: { type: string }
        count: { type: integer }
        missingCount: { type: integer, description: Failed traces included. }
        min: { type: number }
        p50: { type: number }
        p90: { type: number }
        p95: { type: number }
        max: { type: number }
        mean: { type: number }
        outlierOrdinals: { type: array, items: { type: integer } }
        clusters:
          description: Present when the values gather around several levels, lowest first. No trace need then be near `p50`.
          type: array
          items: { $ref: '#/components/schemas/Cluster' }
        clusteredBy: { type: array, items: { type: string }, description: 'The tags that tell the clusters apart, the best first.' }
    BatchGroup:
      type: object
      additionalProperties: false
      required: [subject, ordinals, metrics]
      properties:
        subject: { $ref: 'common.yaml#/components/schemas/Subject' }
        tags: { type: object, additionalProperties: { type: [string, 'null'] }, description: 'Its value for each key in `groupBy`, or null if its traces lack that tag.' }
        ordinals: { type: array, items: { type: integer } }
        metrics: { type: array, items: { $ref: '#/components/schemas/Spread' } }
    TailSide:
      type: object
      additionalProperties: false
      required: [count, p50, profiledOrdinals]
      properties:
        count: { type: integer }
        p50: { type: number }
        profiledOrdinals: { type: array, items: { type: integer }, description: In the order of a cause's times. }
    SlowTail:
      description: What the slowest traces have that the others lack. In a cause, the usual traces are the baseline and the slow ones the candidate.
      type: object
      additionalProperties: false
      required: [metricKey, label, unit, basis, slow, usual, causes]
      properties:
        metricKey: { type: string }
        label: { type: string }
        unit: { type: string }
        basis: { enum: [cluster, outliers, slowest], description: 'The slow traces are the slowest cluster, the slow outliers or the slowest tenth.' }
        slow: { $ref: '#/components/schemas/TailSide' }
        usual: { $ref: '#/components/schemas/TailSide' }
        causes: { type: array, items: { $ref: 'gates/gates.yaml#/components/schemas/Cause' } }
        slowerAlike:
          description: The app's slices and the system's are all slower, by these percentages.
          type: object
          additionalProperties: false
          required: [appPct, systemPct]
          properties:
            appPct: { type: number }
            systemPct: { type: number }
    Aggregate:
      type: object
      additionalProperties: false
      required: [metrics, limitations]
      properties:
        metrics: { type: array, items: { $ref: '#/components/schemas/Spread' }, description: 'Of all traces of the most common kind, whatever their tags.' }
        groups:
          description: Present with `groupBy`, and when the traces measure different things, such as cold and warm starts, which are never pooled.
          type: array
          items: { $ref: '#/components/schemas/BatchGroup' }
        slowTail: { $ref: '#/components/schemas/SlowTail' }
        limitations: { type: array, items: { type: string } }
    Batch:
      type: object
      additionalProperties: false
      required: [schemaVersion, id, tenantId, workspaceId, createdBy, createdAt, status, input, perTrace, aggregate]
      properties:
        schemaVersion: { const: batch_trace_run@1 }
        id: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        createdBy: { type: string }
        createdAt: { type: integer }
        startedAt: { type: integer }
        completedAt: { type: integer }
        status: { $ref: 'runs.yaml#/components/schemas/RunStatus' }
        error: { $ref: 'runs.yaml#/components/schemas/RunError' }
        input:
          type: object
          additionalProperties: false
          required: [skillId, params, traceInputs, maxConcurrency, traceLimit]
          properties:
            skillId: { type: string }
            params: { $ref: 'common.yaml#/components/schemas/SkillParams' }
            traceInputs: { type: array, items: { $ref: '#/components/schemas/BatchInput' } }
            groupBy: { $ref: '#/components/schemas/GroupBy' }
            maxConcurrency: { type: integer }
            traceLimit: { type: integer }
        perTrace: { type: array, items: { $ref: '#/components/schemas/BatchEntry' } }
        aggregate: { $ref: '#/components/schemas/Aggregate' }
        report:
          type: object
          additionalProperties: false
          required: [reportId, reportUrl]
          properties:
            reportId: { type: string }
            reportUrl: { type: string }
        comparisonId: { type: string, description: The latest comparison made from this batch. }
    BatchReply:
      type: object
      additionalProperties: false
      required: [success, run]
      properties:
        success: { const: true }
        run: { $ref: '#/components/schemas/Batch' }
    Promotion:
      type: object
      additionalProperties: false
      required: [ordinal, snapshotId, metrics]
      properties:
        ordinal: { type: integer }
        snapshotId: { type: string }
        metrics: { type: array, items: { $ref: 'snapshots.yaml#/components/schemas/SnapshotMetric' } }
    BatchEvent:
      oneOf:
        - { $ref: 'runs.yaml#/components/schemas/LifeEvent' }
        - { $ref: 'runs.yaml#/components/schemas/TraceFinishedEvent' }
        - type: object
          required: [event, data]
          properties:
            event: { const: slow_tail_explained }
            data:
              type: object
              additionalProperties: false
              required: [runId, slowTail]
              properties:
                runId: { type: string }
                slowTail: { $ref: '#/components/schemas/SlowTail' }

paths:
  /api/critical-path/{traceId}/analyze:
    post:
      operationId: analyseCriticalPath
      summary: Find what a thread waited for
      tags: [Critical paths]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed, thread_not_found]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CriticalPathRequest' }
            example: { utid: 412, startTs: '1250000000', endTs: '1662000000' }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, analysis]
                properties:
                  success: { const: true }
                  analysis: { $ref: '#/components/schemas/CriticalPath' }
                  aiSummary: { $ref: 'sql.yaml#/components/schemas/AiSummary' }
components:
  schemas:
    CriticalPathRequest:
      description: Give `threadStateId`, or `utid` and `startTs` with `dur` or `endTs`.
      type: object
      properties:
        threadStateId: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        utid: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        startTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        dur: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        endTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        maxSegments: { type: integer, minimum: 20, maximum: 1000, description: 'The most segments in wakeupChain, longest first. 160 unless given.' }
        recursionDepth: { type: integer, minimum: 0, maximum: 2, description: 'How many levels of children. 2 unless given.' }
        recursionEnabled: { type: boolean }
        segmentBudget: { type: integer, minimum: 4, maximum: 32, description: 'The most children of one segment. 16 unless given.' }
        includeAi: { type: boolean, description: 'True unless given.' }
        question: { type: string, maxLength: 500 }
    PathWaker:
      type: object
      additionalProperties: false
      required: [utid, durationMs]
      properties:
        utid: { type: integer }
        tid: { type: integer }
        upid: { type: integer }
        threadName: { type: string }
        processName: { type: string }
        durationMs: { type: number, description: 'How long the waits that it ended were.' }
    PathTask:
      type: object
      additionalProperties: false
      required: [utid, startTs, dur, durationMs]
      properties:
        utid: { type: integer }
        tid: { type: integer }
        upid: { type: integer }
        startTs: { type: string }
        dur: { type: integer }
        durationMs: { type: number }
        state: { type: string }
        blockedFunction: { type: string }
        ioWait: { type: boolean }
        cpu: { type: integer }
        threadName: { type: string }
        processName: { type: string }
        threadStateId: { type: integer }
        waker: { $ref: '#/components/schemas/PathWaker' }
    PathSegment:
      type: object
      additionalProperties: false
      required: [utid, startTs, dur, durationMs, startOffsetMs, slices, modules, reasons, recursionDepth]
      properties:
        utid: { type: integer }
        tid: { type: integer }
        upid: { type: integer }
        startTs: { type: string }
        dur: { type: integer }
        durationMs: { type: number }
        state: { type: string }
        blockedFunction: { type: string }
        ioWait: { type: boolean }
        cpu: { type: integer }
        threadName: { type: string }
        processName: { type: string }
        startOffsetMs: { type: number }
        slices: { type: array, items: { type: string } }
        modules: { type: array, items: { type: string }, description: 'What it was doing, in words.' }
        reasons: { type: array, items: { type: string }, description: 'The same, as codes.' }
        recursionDepth: { type: integer }
        children: { type: array, items: { $ref: '#/components/schemas/PathSegment' }, description: Of the thread that this one waited for. }
    PathModule:
      type: object
      additionalProperties: false
      required: [module, durationMs, percentage, segmentCount, examples]
      properties:
        module: { type: string }
        durationMs: { type: number }
        percentage: { type: number, description: 'Of blockingMs.' }
        segmentCount: { type: integer }
        examples: { type: array, items: { type: string } }
    PathAnomaly:
      type: object
      additionalProperties: false
      required: [severity, title, detail, evidence]
      properties:
        severity: { enum: [critical, warning, info] }
        title: { type: string }
        detail: { type: string }
        evidence: { type: array, items: { type: string }, description: 'Evidence ids.' }
    CriticalPath:
      type: object
      additionalProperties: false
      required: [available, task, totalMs, blockingMs, selfMs, externalBlockingPercentage, wakeupChain, moduleBreakdown, anomalies, summary, recommendations, warnings, rawRows, truncated, evidenceRefIds]
      properties:
        available: { type: boolean }
        task: { $ref: '#/components/schemas/PathTask' }
        totalMs: { type: number }
        blockingMs: { type: [number, 'null'], description: 'In waits that another thread ended. Null if the trace cannot tell.' }
        selfMs: { type: [number, 'null'], description: 'The rest.' }
        externalBlockingPercentage: { type: [number, 'null'] }
        wakeupChain: { type: array, items: { $ref: '#/components/schemas/PathSegment' } }
        moduleBreakdown: { type: array, items: { $ref: '#/components/schemas/PathModule' } }
        anomalies: { type: array, items: { $ref: '#/components/schemas/PathAnomaly' } }
        summary: { type: string }
        recommendations: { type: array, items: { type: string } }
        warnings: { type: array, items: { type: string } }
        rawRows: { type: integer, description: 'Segments of other threads before any limit.' }
        truncated: { type: boolean }
        directWaker: { $ref: '#/components/schemas/PathWaker' }
        evidenceRefIds: { type: array, items: { type: string } }

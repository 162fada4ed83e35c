paths:
  /api/template-analysis/auto:
    post:
      operationId: runTemplateForQuestion
      summary: Run the template that a question asks for
      tags: [Templates]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed, thread_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId, question]
              properties:
                traceId: { type: string, maxLength: 200 }
                question: { type: string, minLength: 1, maxLength: 2000 }
                packageName: { type: string, maxLength: 1000 }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, question: Which CPU cores did the app run on? }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TemplateAnswer' }
  /api/template-analysis/four-quadrant:
    post:
      operationId: runFourQuadrant
      summary: Split a thread's time into binder, lock, IO and computation
      tags: [Templates]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed, thread_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TemplateRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, packageName: com.example.shop }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, data, summary, evidenceRefIds, quality]
                properties:
                  success: { const: true }
                  data: { oneOf: [{ $ref: '#/components/schemas/FourQuadrant' }, { type: 'null' }], description: 'Null when the trace lacks the data. The summary then says what to record.' }
                  summary: { type: string }
                  evidenceRefIds: { type: array, items: { type: string } }
                  quality: { $ref: '../common.yaml#/components/schemas/Quality' }
  /api/template-analysis/cpu-core:
    post:
      operationId: runCpuCore
      summary: Show the cores and frequencies that a thread ran on
      tags: [Templates]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed, thread_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TemplateRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, packageName: com.example.shop }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, data, summary, evidenceRefIds, quality]
                properties:
                  success: { const: true }
                  data: { oneOf: [{ $ref: '#/components/schemas/CoreUsage' }, { type: 'null' }], description: 'Null when the trace lacks the data. The summary then says what to record.' }
                  summary: { type: string }
                  evidenceRefIds: { type: array, items: { type: string } }
                  quality: { $ref: '../common.yaml#/components/schemas/Quality' }
  /api/template-analysis/frame-stats:
    post:
      operationId: runFrameStats
      summary: Give the distribution of an app's frame times
      tags: [Templates]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId]
              properties:
                traceId: { type: string, maxLength: 200 }
                packageName: { type: string, maxLength: 1000 }
                startTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
                endTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, packageName: com.example.shop }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, data, summary, evidenceRefIds, quality]
                properties:
                  success: { const: true }
                  data: { oneOf: [{ $ref: '#/components/schemas/FrameStats' }, { type: 'null' }], description: 'Null when the trace lacks the data. The summary then says what to record.' }
                  summary: { type: string }
                  evidenceRefIds: { type: array, items: { type: string } }
                  quality: { $ref: '../common.yaml#/components/schemas/Quality' }
components:
  schemas:
    TemplateRequest:
      type: object
      required: [traceId]
      properties:
        traceId: { type: string, maxLength: 200 }
        threadId: { $ref: 'sql.yaml#/components/schemas/WideInteger', description: 'The tid. Without it or utid, the main thread of the app.' }
        utid: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        packageName: { type: string, maxLength: 1000 }
        startTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        endTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
    TemplateThread:
      type: object
      additionalProperties: false
      required: [utid, tid, threadName]
      properties:
        utid: { type: integer }
        tid: { type: integer }
        threadName: { type: string }
        processName: { type: string }
    ChartPart:
      type: object
      additionalProperties: false
      required: [label, value, percentage, color]
      properties:
        label: { type: string }
        value: { type: number }
        percentage: { type: number }
        color: { type: string }
    PartsChart:
      type: object
      additionalProperties: false
      required: [type, data]
      properties:
        type: { enum: [pie_chart, bar_chart] }
        data: { type: array, items: { $ref: '#/components/schemas/ChartPart' } }
    QuadrantShare:
      type: object
      additionalProperties: false
      required: [category, durationMs, percentage, count]
      properties:
        category: { enum: [binder, lock, io, computation] }
        durationMs: { type: [number, 'null'], description: 'Null for IO on a trace without thread states.' }
        percentage: { type: [number, 'null'] }
        count: { type: [integer, 'null'] }
    QuadrantSummary:
      type: object
      additionalProperties: false
      required: [totalMs, otherMs, breakdown]
      properties:
        totalMs: { type: number, description: 'The sum of the four.' }
        otherMs: { type: number, description: 'The rest of the window: asleep, waiting for a CPU, or not recorded.' }
        breakdown: { type: array, items: { $ref: '#/components/schemas/QuadrantShare' } }
    QuadrantSlice:
      type: object
      additionalProperties: false
      required: [name, durationMs, timestamp]
      properties:
        name: { type: string }
        durationMs: { type: number }
        timestamp: { type: string }
    QuadrantDetail:
      type: object
      additionalProperties: false
      required: [totalMs, count, avgMs, topSlices]
      properties:
        totalMs: { type: [number, 'null'] }
        count: { type: [integer, 'null'] }
        avgMs: { type: [number, 'null'] }
        topSlices: { type: array, items: { $ref: '#/components/schemas/QuadrantSlice' } }
    FourQuadrant:
      type: object
      additionalProperties: false
      required: [thread, summary, details, visualization, warnings]
      properties:
        thread: { $ref: '#/components/schemas/TemplateThread' }
        summary: { $ref: '#/components/schemas/QuadrantSummary' }
        details: { type: object, additionalProperties: { $ref: '#/components/schemas/QuadrantDetail' } }
        visualization: { $ref: '#/components/schemas/PartsChart' }
        warnings: { type: array, items: { type: string } }
    CoreSummary:
      type: object
      additionalProperties: false
      required: [totalMs, littleCoreMs, bigCoreMs, littleCorePercentage, bigCorePercentage]
      properties:
        totalMs: { type: number }
        littleCoreMs: { type: [number, 'null'] }
        bigCoreMs: { type: [number, 'null'] }
        littleCorePercentage: { type: [number, 'null'] }
        bigCorePercentage: { type: [number, 'null'] }
    CoreShare:
      type: object
      additionalProperties: false
      required: [cpu, coreType, sliceCount, totalMs, avgMs, percentage]
      properties:
        cpu: { type: integer }
        coreType: { enum: [little, big, unknown] }
        sliceCount: { type: integer }
        totalMs: { type: number }
        avgMs: { type: number }
        percentage: { type: number }
    FrequencyShare:
      type: object
      additionalProperties: false
      required: [frequencyMhz, durationMs, percentage]
      properties:
        frequencyMhz: { type: number }
        durationMs: { type: number }
        percentage: { type: number }
    FrequencyDistribution:
      type: object
      additionalProperties: false
      required: [avgFrequencyMhz, timeByFrequency]
      properties:
        avgFrequencyMhz: { type: number }
        timeByFrequency: { type: array, items: { $ref: '#/components/schemas/FrequencyShare' } }
    CoreUsage:
      type: object
      additionalProperties: false
      required: [thread, summary, breakdown, visualization, warnings]
      properties:
        thread: { $ref: '#/components/schemas/TemplateThread' }
        summary: { $ref: '#/components/schemas/CoreSummary' }
        breakdown: { type: array, items: { $ref: '#/components/schemas/CoreShare' } }
        visualization: { $ref: '#/components/schemas/PartsChart' }
        frequencyDistribution: { $ref: '#/components/schemas/FrequencyDistribution' }
        warnings: { type: array, items: { type: string } }
    FrameTotals:
      type: object
      additionalProperties: false
      required: [totalFrames, avgFps, jankCount, jankPercentage, avgFrameDurationMs]
      properties:
        totalFrames: { type: integer }
        avgFps: { type: [number, 'null'], description: 'While drawing.' }
        jankCount: { type: integer }
        jankPercentage: { type: number }
        avgFrameDurationMs: { type: [number, 'null'] }
    FramePercentiles:
      type: object
      additionalProperties: false
      required: [p50Ms, p90Ms, p95Ms, p99Ms, maxMs]
      properties:
        p50Ms: { type: [number, 'null'] }
        p90Ms: { type: [number, 'null'] }
        p95Ms: { type: [number, 'null'] }
        p99Ms: { type: [number, 'null'] }
        maxMs: { type: [number, 'null'] }
    JankFrame:
      type: object
      additionalProperties: false
      required: [timestamp, durationMs, vsyncsMissed]
      properties:
        timestamp: { type: string }
        durationMs: { type: [number, 'null'], description: 'Null for a dropped frame.' }
        vsyncsMissed: { type: [integer, 'null'] }
    FrameBucket:
      type: object
      additionalProperties: false
      required: [bucketStart, bucketEnd, count]
      properties:
        bucketStart: { type: number }
        bucketEnd: { type: number }
        count: { type: integer }
    FrameHistogram:
      type: object
      additionalProperties: false
      required: [type, data]
      properties:
        type: { const: histogram }
        data: { type: array, items: { $ref: '#/components/schemas/FrameBucket' } }
    FrameStats:
      type: object
      additionalProperties: false
      required: [packageName, summary, percentiles, jankFrames, visualization]
      properties:
        packageName: { type: string }
        summary: { $ref: '#/components/schemas/FrameTotals' }
        percentiles: { $ref: '#/components/schemas/FramePercentiles' }
        jankFrames: { type: array, items: { $ref: '#/components/schemas/JankFrame' }, description: 'The 200 longest.' }
        visualization: { $ref: '#/components/schemas/FrameHistogram' }
    TemplateAnswer:
      type: object
      additionalProperties: false
      required: [success, templateUsed]
      properties:
        success: { const: true }
        templateUsed: { type: boolean }
        message: { type: string, description: 'Why no template was used.' }
        templateName: { enum: [four_quadrant, cpu_core_distribution, frame_stats] }
        summary: { type: string }
        data: { oneOf: [{ $ref: '#/components/schemas/FourQuadrant' }, { $ref: '#/components/schemas/CoreUsage' }, { $ref: '#/components/schemas/FrameStats' }, { type: 'null' }] }
        evidenceRefIds: { type: array, items: { type: string } }
        quality: { $ref: '../common.yaml#/components/schemas/Quality' }

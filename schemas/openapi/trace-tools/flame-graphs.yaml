paths:
  /api/flamegraph/{traceId}/availability:
    get:
      operationId: getFlameAvailability
      summary: Say whether a trace has CPU samples or method calls
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, tool_failed]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, available, availableSources, missing, warnings]
                properties:
                  success: { const: true }
                  available: { type: boolean }
                  sampleSource: { type: string }
                  availableSources: { type: array, items: { $ref: '#/components/schemas/SampleSource' } }
                  missing: { type: array, items: { type: string } }
                  warnings: { type: array, items: { type: string } }
  /api/flamegraph/{traceId}/analyze:
    post:
      operationId: analyseFlameGraph
      summary: Build the call tree, and rank functions, paths and threads
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                startTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
                endTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
                packageName: { type: string, maxLength: 1000 }
                threadName: { type: string, maxLength: 1000, description: 'Part of the name, in any case.' }
                sampleSource: { enum: [perf_sample, cpu_profile_stack_sample, instruments_sample, method_trace] }
                maxDepth: { type: integer, minimum: 1, maximum: 512, description: '256 unless given.' }
                maxNodes: { type: integer, minimum: 50, maximum: 20000, description: '3000 unless given.' }
                minSampleCount: { type: integer, minimum: 1, maximum: 1000000000 }
                maxSampleBuckets: { type: integer, minimum: 1, maximum: 50000, description: 'How many distinct stacks are drawn. 20000 unless given.' }
                includeAi: { type: boolean, description: 'True unless given.' }
                question: { type: string, maxLength: 500 }
            example: { packageName: com.example.shop, threadName: RenderThread, includeAi: false }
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
                  analysis: { $ref: '#/components/schemas/FlameAnalysis' }
                  aiSummary: { $ref: 'sql.yaml#/components/schemas/AiSummary' }
  /api/flamegraph/{traceId}/summarize:
    post:
      operationId: summariseFlameGraph
      summary: Put an analysis into words
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                analysis: { $ref: '#/components/schemas/FlameFigures' }
                options: { $ref: '#/components/schemas/FlameOptions' }
                question: { type: string, maxLength: 500 }
            example: { options: { packageName: com.example.shop }, question: Which function should we look at first? }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, aiSummary]
                properties:
                  success: { const: true }
                  aiSummary: { $ref: 'sql.yaml#/components/schemas/AiSummary' }
                  analysis: { $ref: '#/components/schemas/FlameAnalysis', description: 'If none was sent.' }
  /api/flamegraph/{traceId}/svg:
    get:
      operationId: drawFlameGraph
      summary: Draw the flame graph
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      parameters: &drawing
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
        - { name: startTs, in: query, schema: { type: string, pattern: '^\d{1,19}$' } }
        - { name: endTs, in: query, schema: { type: string, pattern: '^\d{1,19}$' } }
        - { name: packageName, in: query, schema: { type: string, maxLength: 1000 } }
        - { name: threadName, in: query, schema: { type: string, maxLength: 1000, description: 'Part of the name, in any case.' } }
        - { name: sampleSource, in: query, schema: { enum: [perf_sample, cpu_profile_stack_sample, instruments_sample, method_trace] } }
        - { name: maxDepth, in: query, schema: { type: integer, minimum: 1, maximum: 512, description: '256 unless given.' } }
        - { name: maxNodes, in: query, schema: { type: integer, minimum: 50, maximum: 20000, description: '3000 unless given.' } }
        - { name: minSampleCount, in: query, schema: { type: integer, minimum: 1, maximum: 1000000000 } }
        - { name: maxSampleBuckets, in: query, schema: { type: integer, minimum: 1, maximum: 50000, description: 'How many distinct stacks are drawn. 20000 unless given.' } }
      responses:
        '200':
          description: A self-contained image with no script.
          content:
            image/svg+xml:
              schema: { type: string }
  /api/flamegraph/{traceId}/html:
    get:
      operationId: showFlameGraph
      summary: Show the flame graph by thread, on a page that zooms and searches
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      parameters: *drawing
      responses:
        '200': { $ref: '../runs.yaml#/components/responses/Page' }
  /api/flamegraph/{traceId}/speedscope:
    get:
      operationId: exportFlameGraph
      summary: Download the stacks for speedscope
      tags: [Flame graphs]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter, tool_failed]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, maxLength: 200 } }
        - { name: startTs, in: query, schema: { type: string, pattern: '^\d{1,19}$' } }
        - { name: endTs, in: query, schema: { type: string, pattern: '^\d{1,19}$' } }
        - { name: packageName, in: query, schema: { type: string, maxLength: 1000 } }
        - { name: threadName, in: query, schema: { type: string, maxLength: 1000, description: 'Part of the name, in any case.' } }
        - { name: sampleSource, in: query, schema: { enum: [perf_sample, cpu_profile_stack_sample, instruments_sample, method_trace] } }
        - { name: maxSampleBuckets, in: query, schema: { type: integer, minimum: 1, maximum: 50000, description: 'How many distinct stacks are exported. 20000 unless given.' } }
      responses:
        '200':
          description: A file in speedscope's own format, with a profile for each thread.
          content:
            application/json:
              schema: { type: object, additionalProperties: true }
components:
  schemas:
    SampleUnit:
      description: What the counts of samples count. A method trace's are microseconds by the wall clock.
      enum: [samples, microseconds]
    SampleSource:
      type: object
      additionalProperties: false
      required: [name, hasCallsiteId, hasTimestamp, hasThreadId]
      properties:
        name: { type: string }
        hasCallsiteId: { type: boolean }
        hasTimestamp: { type: boolean }
        hasThreadId: { type: boolean }
    FlameOptions:
      type: object
      properties:
        startTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        endTs: { $ref: 'sql.yaml#/components/schemas/WideInteger' }
        packageName: { type: string, maxLength: 1000 }
        threadName: { type: string, maxLength: 1000, description: 'Part of the name, in any case.' }
        sampleSource: { enum: [perf_sample, cpu_profile_stack_sample, instruments_sample, method_trace] }
        maxDepth: { type: integer, minimum: 1, maximum: 512, description: '256 unless given.' }
        maxNodes: { type: integer, minimum: 50, maximum: 20000, description: '3000 unless given.' }
        minSampleCount: { type: integer, minimum: 1, maximum: 1000000000 }
        maxSampleBuckets: { type: integer, minimum: 1, maximum: 50000, description: 'How many distinct stacks are drawn. 20000 unless given.' }
    CallTreeNode:
      type: object
      additionalProperties: false
      required: [id, name, value, selfValue, depth, children]
      properties:
        id: { type: string }
        name: { type: string }
        value: { type: integer, description: 'Samples in it and in what it calls, pruned calls included.' }
        selfValue: { type: integer }
        depth: { type: integer }
        mappingName: { type: string }
        category: { enum: [app, android-framework, art-runtime, graphics-rendering, native, kernel, unknown] }
        children: { type: array, items: { $ref: '#/components/schemas/CallTreeNode' }, description: Widest first. }
    FlameFunction:
      type: object
      additionalProperties: false
      required: [name, sampleCount, selfCount, percentage, selfPercentage, cumulativePercentage, category, categoryLabel]
      properties:
        name: { type: string }
        mappingName: { type: string }
        sampleCount: { type: integer, description: 'Samples with it anywhere on the stack.' }
        selfCount: { type: integer }
        percentage: { type: number, description: 'The share that its list is ranked by.' }
        selfPercentage: { type: number }
        cumulativePercentage: { type: number }
        category: { enum: [app, android-framework, art-runtime, graphics-rendering, native, kernel, unknown] }
        categoryLabel: { type: string }
    HotPath:
      type: object
      additionalProperties: false
      required: [frames, compressedFrames, sampleCount, percentage, leafCategory, leafCategoryLabel]
      properties:
        frames: { type: array, items: { type: string }, description: 'Outermost first.' }
        compressedFrames: { type: array, items: { type: string } }
        sampleCount: { type: integer }
        percentage: { type: number }
        leafCategory: { enum: [app, android-framework, art-runtime, graphics-rendering, native, kernel, unknown] }
        leafCategoryLabel: { type: string }
    CodeShare:
      type: object
      additionalProperties: false
      required: [category, label, sampleCount, selfCount, percentage]
      properties:
        category: { enum: [app, android-framework, art-runtime, graphics-rendering, native, kernel, unknown] }
        label: { type: string }
        sampleCount: { type: integer }
        selfCount: { type: integer }
        percentage: { type: number, description: 'Of selfCount.' }
    ThreadShare:
      type: object
      additionalProperties: false
      required: [threadName, processName, sampleCount, percentage]
      properties:
        utid: { type: integer }
        threadName: { type: string }
        processName: { type: string }
        sampleCount: { type: integer }
        percentage: { type: number }
    FlameSource:
      type: object
      additionalProperties: false
      required: [sampleTable, hasThreadInfo, filtersApplied, truncated]
      properties:
        sampleTable: { type: string }
        event: { type: string }
        unit: { $ref: '#/components/schemas/SampleUnit' }
        hasThreadInfo: { type: boolean }
        filtersApplied: { type: array, items: { type: string } }
        truncated: { type: boolean }
    FlameAnalysis:
      type: object
      additionalProperties: false
      required: [available, sampleCount, filteredSampleCount, root, topFunctions, topCumulativeFunctions, hotPaths, categoryBreakdown, threadBreakdown, warnings, evidenceRefIds]
      properties:
        available: { type: boolean }
        sampleCount: { type: integer, description: 'Samples with a stack, before the filters.' }
        filteredSampleCount: { type: integer }
        root: { $ref: '#/components/schemas/CallTreeNode' }
        topFunctions: { type: array, items: { $ref: '#/components/schemas/FlameFunction' } }
        topCumulativeFunctions: { type: array, items: { $ref: '#/components/schemas/FlameFunction' } }
        hotPaths: { type: array, items: { $ref: '#/components/schemas/HotPath' } }
        categoryBreakdown: { type: array, items: { $ref: '#/components/schemas/CodeShare' } }
        threadBreakdown: { type: array, items: { $ref: '#/components/schemas/ThreadShare' } }
        warnings: { type: array, items: { type: string } }
        source: { $ref: '#/components/schemas/FlameSource' }
        evidenceRefIds: { type: array, items: { type: string } }
    FlameFigures:
      description: The part of a `FlameAnalysis` that a summary is made from.
      type: object
      required: [filteredSampleCount, topFunctions, categoryBreakdown, threadBreakdown, warnings]
      properties:
        filteredSampleCount: { type: integer }
        topFunctions: { type: array, items: { $ref: '#/components/schemas/FlameFunction' } }
        categoryBreakdown: { type: array, items: { $ref: '#/components/schemas/CodeShare' } }
        threadBreakdown: { type: array, items: { $ref: '#/components/schemas/ThreadShare' } }
        warnings: { type: array, items: { type: string } }
        source: { type: object, properties: { unit: { $ref: '#/components/schemas/SampleUnit' } } }

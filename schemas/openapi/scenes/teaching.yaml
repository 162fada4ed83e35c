x-mounts:
  workspace: /api/workspaces/{workspaceId}/agent
  legacy: /api/agent/v1
paths:
  /teaching/pipeline:
    post:
      operationId: teachPipeline
      summary: Name an app's rendering pipeline, explain it, and show it in the trace
      tags: [Scenes]
      x-permission: agent:run
      x-errors: [$trace, invalid_parameter, scene_detection_failed]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/TeachingRequest' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, packageName: com.example.shop }
      responses:
        '200':
          description: The pipeline is `UNKNOWN`, and `teaching` null, if nothing was seen.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PipelineTeaching' }
components:
  schemas:
    TeachingTime:
      description: Nanoseconds.
      type: [string, integer]
      pattern: '^[0-9]{1,18}$'
      minimum: 0
      maximum: 9007199254740991
    TeachingRequest:
      description: The range is `startTs` to `endTs`, or else the selection, or else the visible window, or else the whole trace.
      type: object
      required: [traceId]
      properties:
        traceId: { type: string, minLength: 1 }
        packageName: { type: string, maxLength: 500 }
        processName: { type: string, maxLength: 500, description: Wins over `packageName`. }
        startTs: &time { $ref: '#/components/schemas/TeachingTime' }
        endTs: *time
        selectionContext:
          type: object
          properties: { startNs: *time, endNs: *time, ts: *time, dur: *time }
        visibleWindow:
          type: object
          properties: { startTs: *time, endTs: *time, startNs: *time, endNs: *time }
    PipelineCandidate:
      type: object
      additionalProperties: false
      required: [id, confidence]
      properties:
        id: { type: string }
        confidence: { type: number, description: How telling the signs are. It is no probability. }
    PipelineDetection:
      type: object
      additionalProperties: false
      required: [detected, primaryPipelineId, primaryRenderingTypeId, primaryConfidence, primary_pipeline, renderingType, candidates, renderingTypeCandidates, relatedRenderingTypes, features, subvariants, traceRequirementsMissing, trace_requirements_missing]
      properties:
        detected: { type: boolean }
        primaryPipelineId: { type: string }
        primaryRenderingTypeId: { type: string }
        primaryConfidence: { type: number }
        primary_pipeline: { $ref: '#/components/schemas/PipelineCandidate' }
        renderingType:
          type: object
          additionalProperties: false
          required: [id, docPath]
          properties:
            id: { type: string }
            docPath: { type: string }
        candidates: { type: array, items: { $ref: '#/components/schemas/PipelineCandidate' } }
        renderingTypeCandidates: { type: array, items: { $ref: '#/components/schemas/PipelineCandidate' } }
        relatedRenderingTypes: { type: array, items: { $ref: '#/components/schemas/PipelineCandidate' } }
        features:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, detected, value]
            properties:
              name: { type: string }
              detected: { type: boolean }
              value: { type: number, description: The confidence. }
        subvariants:
          type: object
          additionalProperties: false
          required: [buffer_mode, flutter_engine, webview_mode, game_engine]
          properties:
            buffer_mode: { type: string }
            flutter_engine: { type: string }
            webview_mode: { type: string }
            game_engine: { type: string }
        traceRequirementsMissing: { type: array, items: { type: string } }
        trace_requirements_missing: { type: array, items: { type: string } }
    Lesson:
      type: object
      additionalProperties: false
      required: [title, summary, mermaidBlocks, keySlices, docPath, threadRoles]
      properties:
        title: { type: string }
        summary: { type: string }
        mermaidBlocks: { type: array, items: { type: string } }
        keySlices: { type: array, items: { type: string } }
        docPath: { type: string }
        threadRoles:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [thread, responsibility]
            properties:
              thread: { type: string }
              responsibility: { type: string }
              traceTag: { type: string }
    ObservedFlow:
      type: object
      additionalProperties: false
      required: [schemaVersion, context, lanes, events, dependencies, completeness]
      properties:
        schemaVersion: { const: observed-flow.v1 }
        context:
          type: object
          additionalProperties: false
          required: [traceId]
          properties:
            traceId: { type: string }
            packageName: { type: string }
            timeRange:
              type: object
              additionalProperties: false
              required: [startTs, endTs, source]
              properties:
                startTs: { type: string }
                endTs: { type: string }
                source: { enum: [request, selection, visible_window, trace] }
        lanes:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, role, title, pipelineIds, confidence, evidenceSource]
            properties:
              id: { type: string }
              role: { enum: [app, render_thread, producer, buffer_queue, surfaceflinger, hwc_present] }
              title: { type: string }
              processName: { type: string }
              threadName: { type: string }
              pipelineIds: { type: array, items: { type: string } }
              confidence: { type: number, description: "1, since only what was recorded is listed." }
              evidenceSource: { type: string }
        events:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, stage, name, ts, dur, durMs, laneId, confidence, evidenceSource]
            properties:
              id: { type: string }
              stage: { type: string }
              name: { type: string }
              ts: { type: string }
              dur: { type: string }
              durMs: { type: number }
              laneId: { type: string }
              threadName: { type: string }
              confidence: { type: number }
              evidenceSource: { type: string }
        dependencies:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [fromLaneId, toLaneId, relation, confidence]
            properties:
              fromLaneId: { type: string }
              toLaneId: { type: string }
              relation: { enum: [produces_to, composes_to, presents_to] }
              confidence: { type: number, description: The share of the first lane's events that the second follows within 50 ms. }
        completeness:
          type: object
          additionalProperties: false
          required: [level, missingSignals, warnings]
          properties:
            level: { enum: [high, medium, low] }
            missingSignals: { type: array, items: { type: string } }
            warnings: { type: array, items: { type: string } }
    PinInstruction:
      type: object
      additionalProperties: false
      required: [pattern, matchBy, priority, reason]
      properties:
        pattern: { type: string, description: A regular expression. }
        matchBy: { enum: [thread, process] }
        priority: { type: integer }
        reason: { type: string }
    PipelineTeaching:
      type: object
      additionalProperties: false
      required: [success, schemaVersion, summary, detection, teaching, teachingContent, featureLessons, observedFlow, pinInstructions, pinPlan, overlayPlan, activeRenderingProcesses, warnings]
      properties:
        success: { const: true }
        schemaVersion: { const: teaching.pipeline.v2 }
        summary: { type: string }
        detection: { $ref: '#/components/schemas/PipelineDetection' }
        teaching: { oneOf: [{ $ref: '#/components/schemas/Lesson' }, { type: 'null' }] }
        teachingContent: { oneOf: [{ $ref: '#/components/schemas/Lesson' }, { type: 'null' }] }
        featureLessons: { type: array, items: { $ref: '#/components/schemas/Lesson' } }
        observedFlow: { $ref: '#/components/schemas/ObservedFlow' }
        pinInstructions: { type: array, items: { $ref: '#/components/schemas/PinInstruction' } }
        pinPlan:
          type: object
          additionalProperties: false
          required: [status, instructions, summary, warnings]
          properties:
            status: { enum: [planned, empty, partial] }
            instructions: { type: array, items: { $ref: '#/components/schemas/PinInstruction' } }
            summary: { type: string }
            warnings: { type: array, items: { type: string } }
        overlayPlan:
          type: object
          additionalProperties: false
          required: [status, eventIds, keySliceNames, summary, warnings]
          properties:
            status: { enum: [ready, empty, partial] }
            eventIds: { type: array, items: { type: string } }
            keySliceNames: { type: array, items: { type: string } }
            summary: { type: string }
            warnings: { type: array, items: { type: string } }
        activeRenderingProcesses:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [upid, processName, frameCount, renderThreadTid]
            properties:
              upid: { type: integer }
              processName: { type: string }
              frameCount: { type: integer }
              renderThreadTid: { type: [integer, 'null'] }
        warnings:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [code, severity, message, source]
            properties:
              code: { type: string }
              severity: { enum: [info, warning, error] }
              message: { type: string }
              source: { type: string }

paths: {}
components:
  parameters:
    Prefer:
      name: Prefer
      in: header
      description: '`respond-async` answers 202 at once, with a `Location` to poll.'
      schema: { type: string, examples: [respond-async] }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Sending the same request with the same key again gives the first one's result. Another request with that key is 422.
      schema: { type: string, pattern: '^[ -~]{1,255}$' }
    LastEventIdHeader:
      name: Last-Event-ID
      in: header
      description: Send only the events after this one.
      schema: { type: integer, minimum: 0, maximum: 2147483647 }
    LastEventId:
      name: lastEventId
      in: query
      description: The same as the `Last-Event-ID` header, which wins.
      schema: { type: integer, minimum: 0, maximum: 2147483647 }
  responses:
    NoMoreEvents:
      description: The run has ended and the caller has all its events.
    Page:
      description: A self-contained page.
      content: { text/html: {} }
  schemas:
    RunStatus:
      enum: [queued, running, completed, partial, failed, cancelled]
    RunError:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
    LifeEvent:
      description: What every run logs. Its last event is `run_completed`, `run_failed` or `run_cancelled`.
      oneOf:
        - type: object
          required: [event, data]
          properties:
            event: { const: run_queued }
            data: { type: object, additionalProperties: false, required: [runId], properties: { runId: { type: string } } }
        - type: object
          required: [event, data]
          properties:
            event: { const: run_started }
            data:
              type: object
              additionalProperties: false
              required: [runId, attempt]
              properties: { runId: { type: string }, attempt: { type: integer } }
        - type: object
          required: [event, data]
          properties:
            event: { enum: [run_completed, run_failed, run_cancelled] }
            data:
              type: object
              additionalProperties: false
              required: [runId, status]
              properties:
                runId: { type: string }
                status: { $ref: '#/components/schemas/RunStatus' }
                error: { $ref: '#/components/schemas/RunError' }
    TraceFinishedEvent:
      type: object
      required: [event, data]
      properties:
        event: { const: trace_finished }
        data:
          type: object
          additionalProperties: false
          required: [runId, ordinal, traceId, status, finished, total]
          properties:
            runId: { type: string }
            ordinal: { type: integer }
            traceId: { type: string }
            status: { enum: [completed, failed] }
            error: { type: string }
            finished: { type: integer }
            total: { type: integer }

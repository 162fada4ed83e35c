x-mounts:
  workspace: /api/workspaces/{workspaceId}/queries
paths:
  /:
    post:
      operationId: createQuery
      summary: Run SQL over many traces
      description: |
        Takes up to 1,000 traces, and also needs `trace:read`. The request waits for the result, unless it has
        `Prefer: respond-async`. A trace that fails, or does not exist, is listed in `failures` and costs no other.
      tags: [Queries]
      x-permission: agent:run
      x-errors: [invalid_tag, trace_not_found, query_not_found, idempotency_key_reused, $run]
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/Prefer' }
        - { $ref: 'runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/QueryRequest' }
            example:
              sql: SELECT dur / 1e6 AS ms FROM slice WHERE name = 'bindApplication'
              traceIds: [0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, 7e41c2aa-95d3-4b08-8c6f-f30a5b9d1e26]
              summarySql: SELECT count(*) AS launches, percentile(ms, 50) AS median_ms FROM results
      responses:
        '200': &one
          description: The query.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/QueryReply' }
        '202': *one
    get:
      operationId: listQueries
      summary: List queries, newest first
      tags: [Queries]
      x-permission: report:read
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 50, default: 25 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, queries]
                properties:
                  success: { const: true }
                  queries: { type: array, items: { $ref: '#/components/schemas/QueryHeading' } }
                  nextCursor: { type: string }
  /{id}:
    parameters: &query
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getQuery
      summary: Read a query, or download its rows
      tags: [Queries]
      x-permission: report:read
      x-errors: [query_not_found, query_has_no_result]
      parameters:
        - { name: format, in: query, schema: { enum: [json, csv], default: json } }
        - { name: limit, in: query, description: The most rows that the JSON holds. By default all., schema: { type: integer, minimum: 0 } }
      responses:
        '200':
          description: The query, or its rows as an attachment.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/QueryReply' }
            text/csv: {}
  /{id}/stream:
    parameters: *query
    get:
      operationId: streamQuery
      summary: Follow a query
      description: Each trace gives one `trace_finished` event, as in a batch.
      tags: [Queries]
      x-permission: report:read
      x-errors: [query_not_found]
      parameters:
        - { $ref: 'runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: 'runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: The query's events so far, then each new one, up to its end.
          content: { text/event-stream: { schema: { $ref: '#/components/schemas/QueryEvent' } } }
        '204': { $ref: 'runs.yaml#/components/responses/NoMoreEvents' }
  /{id}/cancel:
    parameters: *query
    post:
      operationId: cancelQuery
      summary: Cancel a query
      description: Its rows are discarded, since those of some traces would pass for the whole result. A query that has ended stays as it is.
      tags: [Queries]
      x-permission: agent:run
      x-errors: [query_not_found]
      responses: { '200': *one }
components:
  schemas:
    QueryRequest:
      type: object
      description: It has either `traceIds` or `tags`.
      required: [sql]
      properties:
        sql: { type: string, pattern: '\S', maxLength: 100000, description: PerfettoSQL for each trace. The modules that it needs are included. }
        traceIds: { type: array, minItems: 1, items: { type: string, minLength: 1, maxLength: 200 }, description: Repeated ids count once. }
        tags: { $ref: 'common.yaml#/components/schemas/Tags', description: 'Takes the traces that have all of these, oldest first.' }
        summarySql: { type: string, pattern: '\S', maxLength: 100000, description: 'PerfettoSQL over the table `results`, which has the rows of all traces. Its rows take their place.' }
    QueryTrace:
      type: object
      additionalProperties: false
      required: [traceId, tags]
      properties:
        traceId: { type: string }
        filename: { type: string }
        tags: { $ref: 'common.yaml#/components/schemas/Tags' }
    QueryHeading:
      type: object
      additionalProperties: false
      required: [id, status, sql, traceCount, createdBy, createdAt]
      properties:
        id: &text { type: string }
        status: &status { $ref: 'runs.yaml#/components/schemas/RunStatus' }
        sql: *text
        summarySql: *text
        traceCount: &integer { type: integer }
        createdBy: *text
        createdAt: *integer
        completedAt: *integer
        error: &error { $ref: 'runs.yaml#/components/schemas/RunError' }
    Query:
      type: object
      additionalProperties: false
      required: [id, status, sql, traceCount, createdBy, createdAt, traceIds, finishedCount, columns, rows, rowCount, emptyCount, failures, warnings]
      properties:
        id: *text
        status: *status
        sql: *text
        summarySql: *text
        traceCount: *integer
        createdBy: *text
        createdAt: *integer
        completedAt: *integer
        error: *error
        traceIds: { type: array, items: { type: string } }
        finishedCount: { type: integer, description: The traces that have answered or failed so far. }
        columns:
          description: "The summary's, or else `trace_id`, `trace_name`, one for each tag's key, and the SQL's own."
          type: array
          items: { type: string }
        rows:
          description: None until the query has ended. An integer past 2^53 is a decimal string, and a blob is base64.
          type: array
          items: { type: array, items: { type: [string, number, 'null'] } }
        rowCount: { type: integer, description: 'Of the whole result, whatever the `limit`.' }
        emptyCount: { type: integer, description: 'The traces that answered with no row, which a summary does not see.' }
        failures:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [traceId, code, error]
            properties: { traceId: *text, filename: *text, code: *text, error: *text }
        warnings:
          description: Traces that answered, and that are cut short or lost events.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [traceId, warning]
            properties: { traceId: *text, filename: *text, warning: *text }
    QueryReply:
      type: object
      additionalProperties: false
      required: [success, query]
      properties:
        success: { const: true }
        query: { $ref: '#/components/schemas/Query' }
    QueryEvent:
      oneOf:
        - { $ref: 'runs.yaml#/components/schemas/LifeEvent' }
        - { $ref: 'runs.yaml#/components/schemas/TraceFinishedEvent' }

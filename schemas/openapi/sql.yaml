paths:
  /api/perfetto-sql/sql:
    post:
      operationId: runSql
      summary: Run PerfettoSQL on a trace
      description: |
        Runs on a private copy of the loaded trace, discarded afterwards, and returns the last statement's rows.
      tags: [SQL]
      x-permission: trace:read
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId, sql]
              properties:
                traceId: { type: string, maxLength: 200 }
                sql: { type: string, minLength: 1, maxLength: 1000000, examples: ['SELECT name, dur FROM slice LIMIT 5'] }
                priority:
                  enum: [p0, p1, p2]
                  description: Accepted for existing clients. A tenant's queries run in the order they arrive.
      responses:
        '200':
          description: The rows.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlResult' }
components:
  schemas:
    SqlResult:
      type: object
      additionalProperties: false
      required: [success, columns, rows, rowCount, stdlibInjectedModules, quality]
      properties:
        success: { const: true }
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { type: array, items: { $ref: 'common.yaml#/components/schemas/Cell' } } }
        rowCount: { type: integer }
        stdlibInjectedModules:
          description: Modules included beyond those that the query includes itself.
          type: array
          items: { type: string }
        quality: { $ref: 'common.yaml#/components/schemas/Quality' }

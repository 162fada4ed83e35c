paths:
  /api/export/result:
    post:
      operationId: exportResult
      summary: Turn one table into a file
      tags: [Export]
      x-permission: report:read
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ResultExport' }
            example: { format: csv, result: { columns: [name, dur_ms], rows: [[bindApplication, 96.4], [activityStart, 58.1]] } }
      responses: &file
        '200':
          description: An attachment. CSV is UTF-8 with a byte-order mark; text that a spreadsheet would run as a formula gets a leading apostrophe.
          content: { application/json: { schema: {} }, text/csv: {} }
  /api/export/session:
    post:
      operationId: exportSession
      summary: Turn several tables into a file
      tags: [Export]
      x-permission: report:read
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SessionExport' }
            example:
              format: csv
              results: [{ name: Launch, result: { columns: [name, dur_ms], rows: [[bindApplication, 96.4], [activityStart, 58.1]] } }]
      responses: *file
  /api/export/analysis:
    post:
      operationId: exportAnalysis
      summary: Turn an analysis into a file
      description: The CSV lists its findings.
      tags: [Export]
      x-permission: report:read
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AnalysisExport' }
            example:
              sessionId: session-91c3b7e5-2a48-4d06-bf19-7e5d0c4a8f32
              conclusion: The launch took 412 ms.
              findings: [{ id: slow_binder, severity: warning, title: A binder call took 60 ms }]
      responses: *file
  /api/export/formats:
    get:
      operationId: listExportFormats
      summary: List the formats and their options
      tags: [Export]
      x-permission: report:read
      responses:
        '200':
          description: The formats.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, formats, options]
                properties:
                  success: { const: true }
                  formats:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [name, mimeType, description]
                      properties:
                        name: { type: string }
                        mimeType: { type: string }
                        description: { type: string }
                  options:
                    description: By format, and then by name.
                    type: object
                    additionalProperties:
                      type: object
                      additionalProperties:
                        type: object
                        additionalProperties: false
                        required: [type, default, description]
                        properties:
                          type: { type: string }
                          default: { type: [string, boolean] }
                          description: { type: string }
components:
  schemas:
    ExportFormat:
      enum: [json, csv]
      default: json
    ExportOptions:
      type: object
      properties:
        prettyPrint: { type: boolean }
        includeHeaders: { type: boolean }
        delimiter: { type: string, pattern: '^[^"\r\n=+@-]$' }
        nullValue: { type: string, maxLength: 20 }
    ExportedTable:
      type: object
      required: [columns, rows]
      properties:
        columns: { type: array, maxItems: 2000, items: { type: string } }
        rows: { type: array, items: { type: array } }
        rowCount: { type: integer }
        query: { type: string }
    ResultExport:
      type: object
      required: [result]
      properties:
        result: { $ref: '#/components/schemas/ExportedTable' }
        format: &format { $ref: '#/components/schemas/ExportFormat' }
        options: &options { $ref: '#/components/schemas/ExportOptions' }
    SessionExport:
      type: object
      required: [results]
      properties:
        results:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [name, result]
            properties:
              name: { type: string }
              result: { $ref: '#/components/schemas/ExportedTable' }
        format: *format
        options: *options
    AnalysisExport:
      type: object
      required: [sessionId]
      properties:
        sessionId: { type: string, minLength: 1 }
        traceId: { type: string }
        sceneType: { type: string }
        turnCount: { type: integer }
        conclusion: {}
        findings: { type: array, items: { type: object, additionalProperties: true } }
        plan: {}
        hypotheses: {}
        notes: {}
        uncertaintyFlags: {}
        format: *format
        options: *options

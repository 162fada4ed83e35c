openapi: 3.1.0
info:
  title: Tracehound
  version: '1'
  description: |
    Turns Android Perfetto traces into answers.

    Trace timestamps are decimal strings of nanoseconds. Every reply has an `X-Request-Id`, and every failure
    has the `Failure` shape. `x-permission` names what an operation needs; any one of a list will do.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers: [{ url: / }]
security: [{ bearer: [] }, { apiKey: [] }, { session: [] }, {}]
paths: {}
components:
  securitySchemes:
    bearer: { type: http, scheme: bearer }
    apiKey: { type: apiKey, in: header, name: X-API-Key }
    session: { type: apiKey, in: cookie, name: sp_sso_session }
  parameters:
    WorkspaceId:
      name: workspaceId
      in: path
      required: true
      schema: { type: string, pattern: '^[A-Za-z0-9._:-]{1,128}$', default: default-workspace }
    InWorkspace:
      name: workspaceId
      in: query
      description: Acts in this workspace, as a workspace path does.
      schema: { type: string, pattern: '^[A-Za-z0-9._:-]{1,128}$' }
    Cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the previous page.
      schema: { type: string, maxLength: 200 }
  responses:
    Failure:
      description: The request failed. `error` says what to do.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Failure' }
    Done:
      description: Done.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [success]
            properties:
              success: { const: true }
  schemas:
    Failure:
      type: object
      required: [success, code, error, requestId]
      properties:
        success: { const: false }
        code: { type: string }
        error: { type: string }
        requestId: { type: string }
        details: {}
    Cell:
      description: An integer beyond 2^53 is a decimal string, and a blob is base64.
      type: [string, number, 'null']
    Id:
      type: string
      pattern: '^[\w.:@-]{1,200}$'
    Direction:
      enum: [lower_is_better, higher_is_better, neutral]
    Subject:
      description: What was measured, such as the package and the launch type. Compare only like with like.
      type: object
      additionalProperties: { type: string }
    TraceMetadata:
      type: object
      additionalProperties: false
      properties:
        appPackage: { type: string }
        deviceModel: { type: string, description: The brand and device name from the build fingerprint. }
        androidVersion: { type: string }
        buildFingerprint: { type: string }
        traceDurationMs: { type: number }
        traceSizeBytes: { type: integer }
    Quality:
      description: What a trace holds, and what was lost or cut short.
      type: object
      additionalProperties: false
      required: [format, truncated, dataLoss, contents, warnings]
      properties:
        format: { type: string, description: The engine's name for the format, examples: [proto, systrace, json] }
        truncated: { type: boolean }
        dataLoss: { type: boolean }
        contents:
          type: array
          items: { type: string, examples: [slices, scheduling, frame_timeline] }
        warnings: { type: array, items: { type: string } }

paths:
  /health:
    get:
      operationId: getHealth
      summary: Liveness and version
      tags: [System]
      security: []
      responses:
        '200':
          description: The server is up.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status, version]
                properties:
                  status: { const: OK }
                  version: { type: string }
  /openapi.json:
    get:
      operationId: getContract
      summary: This document
      tags: [System]
      security: []
      responses:
        '200':
          description: The whole contract.
          content:
            application/json:
              schema: { type: object }

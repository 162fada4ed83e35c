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
  /ready:
    get:
      operationId: getReadiness
      summary: Whether this process should be sent requests
      description: It answers 503 `not_ready` while the database or the file store does not answer, and 503 `shutting_down` after SIGTERM.
      tags: [System]
      x-errors: [not_ready, shutting_down]
      security: []
      responses:
        '200':
          description: The database and the file store answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status]
                properties:
                  status: { const: OK }
  /metrics:
    get:
      operationId: getPrometheusMetrics
      summary: This process's metrics, for Prometheus
      description: Send `SMARTPERFETTO_METRICS_TOKEN` as a bearer token. No API key or session will do. Without that setting it answers 404.
      tags: [System]
      x-errors: [unauthorized, route_not_found]
      security: []
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema: { type: string }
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
              schema: { type: object, additionalProperties: true }

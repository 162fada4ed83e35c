x-mounts:
  workspace: /api/workspaces/{workspaceId}/trends
paths:
  /:
    get:
      operationId: getTrend
      summary: A metric's history on a branch, with its change points
      tags: [Builds]
      x-permission: report:read
      parameters:
        - { name: branch, in: query, required: true, schema: &label { $ref: 'builds.yaml#/components/schemas/Label' } }
        - { name: benchmark, in: query, required: true, schema: { type: string, minLength: 1, maxLength: 1000 } }
        - { name: metric, in: query, required: true, schema: *label }
        - { name: device, in: query, description: Only this `device.name`., schema: *label }
        - { name: limit, in: query, description: How many of the latest builds., schema: { type: integer, minimum: 1, maximum: 500, default: 100 } }
        - { name: format, in: query, schema: { enum: [json, html], default: json } }
      responses:
        '200':
          description: One series for each device and system, oldest commit first.
          content:
            text/html: {}
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, trend]
                properties:
                  success: { const: true }
                  trend: { $ref: '#/components/schemas/Trend' }
components:
  schemas:
    TrendPoint:
      type: object
      additionalProperties: false
      required: [buildId, commit, createdAt, accepted, n, median]
      properties:
        buildId: { type: string }
        commit: { type: string }
        createdAt: { type: integer }
        accepted: { type: boolean }
        n: { type: integer }
        median: { type: number }
    ChangePoint:
      description: The first build at a new level.
      type: object
      additionalProperties: false
      required: [index, buildId, commit, before, after, delta, deltaPct]
      properties:
        index: { type: integer }
        buildId: { type: string }
        commit: { type: string }
        before: { type: number }
        after: { type: number }
        delta: { type: number }
        deltaPct: { type: [number, 'null'] }
    Trend:
      type: object
      additionalProperties: false
      required: [branch, benchmark, metric, label, unit, direction, series]
      properties:
        branch: { type: string }
        benchmark: { type: string }
        metric: { type: string }
        label: { type: string }
        unit: { type: string }
        direction: { $ref: '../common.yaml#/components/schemas/Direction' }
        series:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [points, changePoints]
            properties:
              device: { type: string }
              system: { type: string, description: "The device's fingerprint. Present when it has had several, since an update starts a new series." }
              level: { type: number, description: 'Where it stands now: the latest level that two runs have held, or the end of a creep.' }
              points: { type: array, items: { $ref: '#/components/schemas/TrendPoint' } }
              changePoints: { type: array, items: { $ref: '#/components/schemas/ChangePoint' } }

paths:
  /api/admin/strategies/reload:
    post:
      operationId: reloadStrategies
      summary: Read the model's guidance from its files again, on every server
      tags: [Agent]
      x-permission: runtime:manage
      x-errors: [invalid_strategy]
      responses:
        '200':
          description: If a file is wrong, the earlier guidance stays.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, reloadedAt, strategyIds]
                properties:
                  success: { const: true }
                  reloadedAt: { type: string }
                  strategyIds: { type: array, items: { type: string } }

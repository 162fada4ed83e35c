paths:
  /api/memory:
    get:
      operationId: listMemory
      summary: List what the agent remembers, newest first
      tags: [Memory]
      x-permission: audit:read
      parameters:
        - { name: scope, in: query, schema: { $ref: '#/components/schemas/MemoryScope' } }
        - { name: projectKey, in: query, schema: &label { $ref: 'gates/builds.yaml#/components/schemas/Label' } }
        - { name: tag, in: query, schema: *label }
      responses:
        '200':
          description: The entries.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, entries, count]
                properties:
                  success: { const: true }
                  entries: { type: array, items: { $ref: '#/components/schemas/MemoryEntry' } }
                  count: { type: integer }
  /api/memory/audit:
    get:
      operationId: listMemoryPromotions
      summary: List promotions, newest first
      description: They outlive their entries.
      tags: [Memory]
      x-permission: audit:read
      parameters:
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 200 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, audit, count]
                properties:
                  success: { const: true }
                  audit: { type: array, items: { $ref: '#/components/schemas/MemoryAuditEvent' } }
                  count: { type: integer }
                  nextCursor: { type: string }
  /api/memory/promote:
    post:
      operationId: promoteMemory
      summary: Confirm an entry, and set its scope
      description: The scope `world` needs `reviewer_approval`, which needs a `reviewer`. `skill_eval_pass` needs an `evalCaseId`.
      tags: [Memory]
      x-permission: audit:read
      x-errors: [memory_entry_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [entryId, policy]
              properties:
                entryId: *label
                policy: { $ref: '#/components/schemas/MemoryPromotion' }
            example:
              entryId: memory-6d0a4c92-1e57-4b83-9f26-a8c5e7b3d014
              policy: { fromScope: project, toScope: world, trigger: reviewer_approval, reviewer: performance-team }
      responses:
        '200':
          description: The entry.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, entry]
                properties:
                  success: { const: true }
                  entry: { $ref: '#/components/schemas/MemoryEntry' }
  /api/memory/{entryId}:
    delete:
      operationId: deleteMemory
      summary: Forget an entry
      tags: [Memory]
      x-permission: audit:read
      x-errors: [memory_entry_not_found]
      parameters:
        - { name: entryId, in: path, required: true, schema: *label }
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
components:
  schemas:
    MemoryScope:
      description: '`world` is every project of the workspace. No entry leaves its workspace.'
      enum: [project, world]
    MemoryStatus:
      enum: [provisional, confirmed, rejected, disputed, disputed_late]
    MemoryPromotion:
      type: object
      required: [fromScope, toScope, trigger]
      properties:
        fromScope: { $ref: '#/components/schemas/MemoryScope' }
        toScope: { $ref: '#/components/schemas/MemoryScope' }
        trigger: { enum: [user_feedback, reviewer_approval, skill_eval_pass] }
        reviewer: *label
        evalCaseId: *label
        promotedAt: { type: number, description: The time of the request by default. }
    MemoryEntry:
      type: object
      additionalProperties: false
      required: [entryId, scope, tags, insight, confidence, status, createdAt]
      properties:
        entryId: { type: string }
        scope: { $ref: '#/components/schemas/MemoryScope' }
        projectKey: { type: string }
        tags: { type: array, items: { type: string } }
        insight: { type: string }
        confidence: { type: number, minimum: 0, maximum: 1 }
        status: { $ref: '#/components/schemas/MemoryStatus' }
        promotionPolicy: { $ref: '#/components/schemas/MemoryPromotion' }
        evidence: { description: Where the insight came from. }
        createdAt: { type: integer }
    MemoryAuditEvent:
      type: object
      additionalProperties: false
      required: [entryId, policy, userId, auditedAt]
      properties:
        entryId: { type: string }
        policy: { $ref: '#/components/schemas/MemoryPromotion' }
        userId: { type: string }
        auditedAt: { type: integer }

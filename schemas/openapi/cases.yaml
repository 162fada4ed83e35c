paths:
  /api/cases:
    post:
      operationId: saveCase
      summary: Create or replace a case
      description: The status cannot be `published`, so a published case that is replaced needs a new review.
      tags: [Cases]
      x-permission: agent:run
      x-errors: [WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/LibraryCase' }
            example: { caseId: settings-disk-read, title: Settings are read from disk on the main thread, status: draft, tags: [startup, io] }
      responses:
        '201': &one
          description: The case.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, case]
                properties:
                  success: { const: true }
                  case: { $ref: '#/components/schemas/LibraryCase' }
    get:
      operationId: listCases
      summary: List cases, by id
      tags: [Cases]
      x-permission: report:read
      parameters:
        - { name: status, in: query, schema: { $ref: 'baselines.yaml#/components/schemas/CurationStatus' } }
        - { name: tag, in: query, schema: &label { $ref: 'gates/builds.yaml#/components/schemas/Label' } }
        - { name: level, in: query, schema: { $ref: '#/components/schemas/CaseLevel' } }
      responses:
        '200':
          description: The cases.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, cases, count]
                properties:
                  success: { const: true }
                  cases: { type: array, items: { $ref: '#/components/schemas/LibraryCase' } }
                  count: { type: integer }
  /api/cases/{caseId}:
    parameters: &case
      - { name: caseId, in: path, required: true, schema: *label }
    get:
      operationId: getCase
      summary: Read a case
      tags: [Cases]
      x-permission: report:read
      x-errors: [case_not_found]
      responses: { '200': *one }
    delete:
      operationId: deleteCase
      summary: Delete a case and its edges
      tags: [Cases]
      x-permission: agent:run
      x-errors: [case_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /api/cases/{caseId}/publish:
    parameters: *case
    post:
      operationId: publishCase
      summary: Publish a case, so that similarity can point to it
      description: Its `redactionState` must be `redacted`.
      tags: [Cases]
      x-permission: agent:run
      x-errors: [case_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reviewer]
              properties:
                reviewer: *label
            example: { reviewer: performance-team }
      responses: { '200': *one }
  /api/cases/{caseId}/archive:
    parameters: *case
    post:
      operationId: archiveCase
      summary: Keep a case, but stop pointing to it
      description: Publishing it again undoes this.
      tags: [Cases]
      x-permission: agent:run
      x-errors: [case_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reason]
              properties:
                reason: &note { type: string, maxLength: 2000 }
            example: { reason: Fixed in 4.3.0. }
      responses: { '200': *one }
  /api/cases/edges:
    post:
      operationId: saveCaseEdge
      summary: Create or replace an edge between two cases
      tags: [Cases]
      x-permission: agent:run
      x-errors: [case_not_found, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CaseEdge' }
            example: { edgeId: settings-and-fonts, fromCaseId: settings-disk-read, toCaseId: font-disk-read, relation: same_root_cause }
      responses:
        '201':
          description: The edge.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, edge]
                properties:
                  success: { const: true }
                  edge: { $ref: '#/components/schemas/CaseEdge' }
    get:
      operationId: listCaseEdges
      summary: List edges, by id
      tags: [Cases]
      x-permission: report:read
      responses:
        '200':
          description: The edges.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, edges, count]
                properties:
                  success: { const: true }
                  edges: { type: array, items: { $ref: '#/components/schemas/CaseEdge' } }
                  count: { type: integer }
  /api/cases/edges/{id}:
    parameters:
      - { name: id, in: path, required: true, description: 'Of a case to read, of an edge to delete.', schema: *label }
    get:
      operationId: listRelatedCases
      summary: List a case's neighbours, heaviest edge first
      tags: [Cases]
      x-permission: report:read
      x-errors: [case_not_found]
      parameters:
        - { name: direction, in: query, schema: { enum: [both, in, out], default: both } }
      responses:
        '200':
          description: The neighbours.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, related, count]
                properties:
                  success: { const: true }
                  related: { type: array, items: { $ref: '#/components/schemas/RelatedCase' } }
                  count: { type: integer }
    delete:
      operationId: deleteCaseEdge
      summary: Delete an edge
      tags: [Cases]
      x-permission: agent:run
      x-errors: [case_edge_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
components:
  schemas:
    CaseLevel:
      enum: [novice, intermediate, advanced]
    LibraryCase:
      description: Other fields are kept as they were sent.
      type: object
      additionalProperties: true
      required: [caseId, title, status]
      properties:
        schemaVersion: { type: integer }
        source: { type: string }
        createdAt: { type: number }
        caseId: *label
        title: { type: string, minLength: 1 }
        status: { $ref: 'baselines.yaml#/components/schemas/CurationStatus' }
        key:
          type: object
          properties: { appId: *label, deviceId: *label, buildId: *label, cuj: *label }
        redactionState: { enum: [raw, partial, redacted] }
        tags: { type: array, maxItems: 100, items: *label }
        findings:
          type: array
          maxItems: 200
          items:
            type: object
            required: [id]
            properties:
              id: *label
              severity: { type: string }
              title: { type: string }
              evidence: {}
        traceArtifactId: { type: string }
        reportArtifactId: { type: string }
        curatedBy: { type: string }
        curatedAt: { type: number }
        educationalLevel: { $ref: '#/components/schemas/CaseLevel' }
        archivedAt: { type: number }
        archiveReason: { type: string }
    CaseEdge:
      type: object
      required: [edgeId, fromCaseId, toCaseId, relation]
      properties:
        edgeId: *label
        fromCaseId: *label
        toCaseId: *label
        relation: *label
        weight: { type: number }
        note: *note
    RelatedCase:
      type: object
      additionalProperties: false
      required: [caseId, edge]
      properties:
        caseId: { type: string }
        edge: { $ref: '#/components/schemas/CaseEdge' }

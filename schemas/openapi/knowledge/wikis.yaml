paths:
  /api/rag/android-internals/preview:
    post:
      operationId: previewWiki
      summary: Count a wiki's articles, without their prose
      tags: [Android Internals wiki]
      x-permission: codebase:read
      x-errors: [source_root_blocked]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [rootPath]
              properties:
                rootPath: { $ref: 'codebases.yaml#/components/schemas/SourceRootPath' }
            example: { rootPath: /srv/source/android-internals-wiki }
      responses:
        '200':
          description: The inventory. A blocked folder is 400.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, preview]
                properties:
                  success: { const: true }
                  preview: { $ref: '#/components/schemas/WikiPreview' }
  /api/rag/android-internals/sources:
    get:
      operationId: listWikis
      summary: List the caller's wikis
      tags: [Android Internals wiki]
      x-permission: codebase:read
      responses:
        '200':
          description: The wikis, oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, sources]
                properties:
                  success: { const: true }
                  sources: { type: array, items: { $ref: '#/components/schemas/WikiSource' } }
    post:
      operationId: registerWiki
      summary: Register a wiki, without indexing it
      description: |
        The same folder and caller keep their id.
      tags: [Android Internals wiki]
      x-permission: codebase:manage
      x-errors: [source_root_blocked]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/WikiRegistration' }
            example: { rootPath: /srv/source/android-internals-wiki, rightsAcknowledged: true, sendToProvider: false }
      responses:
        '200':
          description: The wiki.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, source]
                properties:
                  success: { const: true }
                  source: { $ref: '#/components/schemas/WikiSource' }
  /api/rag/android-internals/sources/{id}/reindex:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: reindexWiki
      summary: Build a new generation of the index and switch to it
      tags: [Android Internals wiki]
      x-permission: codebase:manage
      x-errors: [knowledge_source_not_found, knowledge_source_busy, source_root_blocked, reindex_failed]
      responses:
        '200':
          description: What was indexed.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, result]
                properties:
                  success: { const: true }
                  result: { $ref: '#/components/schemas/WikiReindexResult' }
  /api/rag/android-internals/sources/{id}/audit:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: auditWiki
      summary: Tell for each article whether a Skill covers it
      tags: [Android Internals wiki]
      x-permission: codebase:read
      x-errors: [knowledge_source_not_found, source_root_blocked]
      responses:
        '200':
          description: The folder as it is now, without prose.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, audit]
                properties:
                  success: { const: true }
                  audit: { $ref: '#/components/schemas/WikiAudit' }
  /api/rag/android-internals/sources/{id}/consent:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    patch:
      operationId: setWikiConsent
      summary: Allow or forbid sending its text to a model
      tags: [Android Internals wiki]
      x-permission: codebase:manage
      x-errors: [knowledge_source_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [sendToProvider]
              properties:
                sendToProvider: { type: boolean }
            example: { sendToProvider: true }
      responses:
        '200':
          description: The wiki.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, source]
                properties:
                  success: { const: true }
                  source: { $ref: '#/components/schemas/WikiSource' }
  /api/rag/android-internals/sources/{id}/index:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    delete:
      operationId: clearWikiIndex
      summary: Remove the index and keep the registration
      tags: [Android Internals wiki]
      x-permission: codebase:manage
      x-errors: [knowledge_source_not_found, knowledge_source_busy]
      responses:
        '200':
          description: The wiki. 409 during a reindex.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, removedChunkCount, source]
                properties:
                  success: { const: true }
                  removedChunkCount: { type: integer }
                  source: { $ref: '#/components/schemas/WikiSource' }
components:
  schemas:
    WikiPreview:
      type: object
      additionalProperties: false
      required: [blocked, acceptedFileCount, skippedFileCount, totalArticles, metadataErrorCount, statusCounts, revision, contentFingerprint, dirtyAcceptedArticleCount]
      properties:
        blocked: { const: false }
        acceptedFileCount: { type: integer }
        skippedFileCount: { type: integer }
        totalArticles: { type: integer }
        metadataErrorCount: { type: integer }
        statusCounts: { type: object, additionalProperties: { type: integer } }
        revision: { type: string }
        contentFingerprint: { type: string }
        dirtyAcceptedArticleCount: { type: integer }
    WikiRegistration:
      type: object
      required: [rootPath, rightsAcknowledged, sendToProvider]
      properties:
        rootPath: { $ref: 'codebases.yaml#/components/schemas/SourceRootPath' }
        rightsAcknowledged: { const: true, description: The caller may use the wiki under CC-BY-NC-SA-4.0. }
        sendToProvider: { type: boolean }
        displayName: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
    WikiSource:
      type: object
      additionalProperties: false
      required: [sourceId, kind, displayName, revision, contentFingerprint, dirty, license, rightsAcknowledged, rightsAcknowledgedAt, sendToProvider, consentedBy, indexGeneration]
      properties:
        sourceId: { type: string }
        kind: { const: android_internals_wiki }
        displayName: { type: string }
        revision: { type: string }
        contentFingerprint: { type: string }
        dirty: { type: boolean }
        license: { const: CC-BY-NC-SA-4.0 }
        rightsAcknowledged: { const: true }
        rightsAcknowledgedAt: { type: integer }
        sendToProvider: { type: boolean }
        consentedBy: { type: string }
        consentedAt: { type: integer }
        indexGeneration: { type: integer }
        activeGeneration: { type: string }
        indexedArticleCount: { type: integer }
        indexedChunkCount: { type: integer }
    WikiReindexResult:
      type: object
      additionalProperties: false
      required: [sourceId, generation, revision, contentFingerprint, dirtyAcceptedArticlePaths, indexedArticleCount, indexedChunkCount, cleanup]
      properties:
        sourceId: { type: string }
        generation: { type: string }
        revision: { type: string }
        contentFingerprint: { type: string }
        dirtyAcceptedArticlePaths: { type: array, items: { type: string } }
        indexedArticleCount: { type: integer }
        indexedChunkCount: { type: integer }
        cleanup:
          type: object
          additionalProperties: false
          required: [status, removedChunkCount]
          properties:
            status: { enum: [completed, failed] }
            removedChunkCount: { type: integer }
    WikiDisposition: { enum: [metadata_error, duplicate_or_superseded, non_perfetto, explanation_only, validated_trace_skill, candidate_skill_match, deferred_missing_schema_or_fixture] }
    WikiAuditRow:
      type: object
      additionalProperties: false
      required: [relativePath, retrievalEligible, disposition, reason, candidateSkillIds, validatedAssertionRefs]
      properties:
        relativePath: { type: string }
        title: { type: string }
        status: { type: string }
        retrievalEligible: { type: boolean }
        disposition: { $ref: '#/components/schemas/WikiDisposition' }
        reason: { type: string }
        candidateSkillIds: { type: array, items: { type: string } }
        validatedAssertionRefs: { type: array, items: { type: string } }
        matchedDomainIds: { type: array, items: { type: string } }
        duplicateOf: { type: string }
    WikiAudit:
      type: object
      additionalProperties: false
      required: [repository, report]
      properties:
        repository:
          type: object
          additionalProperties: false
          required: [revision, contentFingerprint, dirtyAcceptedArticlePaths]
          properties:
            revision: { type: string }
            contentFingerprint: { type: string }
            dirtyAcceptedArticlePaths: { type: array, items: { type: string } }
        report:
          type: object
          additionalProperties: false
          required: [totalArticles, rows, counts]
          properties:
            totalArticles: { type: integer }
            rows: { type: array, items: { $ref: '#/components/schemas/WikiAuditRow' } }
            counts: { type: object, additionalProperties: { type: integer } }

paths:
  /api/rag/stats:
    get:
      operationId: getRagStats
      summary: Count the caller's indexed chunks
      tags: [Codebases]
      x-permission: codebase:read
      responses:
        '200':
          description: An entry for every kind.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, stats]
                properties:
                  success: { const: true }
                  stats: { type: object, additionalProperties: { $ref: '#/components/schemas/RagKindStats' } }
  /api/rag/chunks/{chunkId}:
    parameters:
      - { name: chunkId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getRagChunk
      summary: Read a codebase chunk's description
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [chunk_not_found]
      responses:
        '200':
          description: The chunk, without its text. A wiki's chunk is 404.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, chunk]
                properties:
                  success: { const: true }
                  chunk: { $ref: '#/components/schemas/RagChunk' }
    delete:
      operationId: deleteRagChunk
      summary: Take a chunk out of a codebase's index until the next reindex
      tags: [Codebases]
      x-permission: codebase:admin
      x-errors: [chunk_not_found]
      responses:
        '200': { $ref: '../common.yaml#/components/responses/Done' }
  /api/rag/search:
    post:
      operationId: searchRag
      summary: Search the named codebases
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [invalid_rag_search_input, codebase_not_found]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/RagSearch' }
            example: { query: Settings.load, codebaseIds: [cb_5f1e9c7a-3b2d-4086-a7c4-0e9d8b61f253], topK: 5 }
      responses:
        '200':
          description: The chunks, best first and without their text. A wiki's chunks never appear.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, result]
                properties:
                  success: { const: true }
                  result: { $ref: '#/components/schemas/RagSearchResult' }
components:
  schemas:
    RagKind: { enum: [androidperformance.com, aosp, oem_sdk, project_memory, world_memory, case_library, app_source, kernel_source, android_internals_wiki] }
    RagKindStats:
      type: object
      additionalProperties: false
      required: [chunkCount]
      properties:
        chunkCount: { type: integer }
        lastIndexedAt: { type: integer }
    RagChunk:
      type: object
      additionalProperties: false
      required: [chunkId, kind, uri, snippetHash, snippetLength, filePath, lineRange, language, codebaseId, sourceGeneration, registryOrigin]
      properties:
        chunkId: { type: string }
        kind: { $ref: '#/components/schemas/RagKind' }
        uri: { type: string }
        snippetHash: { type: string }
        snippetLength: { type: integer }
        license: { type: string }
        indexedAt: { type: integer }
        filePath: { type: string }
        lineRange: { $ref: 'codebases.yaml#/components/schemas/LineRange' }
        symbol: { type: string }
        language: { $ref: 'codebases.yaml#/components/schemas/SourceLanguage' }
        commitHash: { type: string }
        vendor: { type: string }
        buildId: { type: string }
        codebaseId: { type: string }
        sourceGeneration: { type: string }
        registryOrigin: { const: codebase_registry }
    RagSearch:
      type: object
      required: [query]
      properties:
        query: { type: string, minLength: 1, maxLength: 8192 }
        topK: { type: integer, minimum: 1, maximum: 100, description: 5 unless given. }
        kinds: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/RagKind' } }
        codebaseIds: { type: array, maxItems: 100, items: { $ref: 'codebases.yaml#/components/schemas/SourceText' } }
        languages: { type: array, maxItems: 100, items: { $ref: 'codebases.yaml#/components/schemas/SourceLanguage' } }
        vendor: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
        buildId: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
        pathPrefix: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
        symbolExact: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
        filePathExact: { $ref: 'codebases.yaml#/components/schemas/SourceText' }
    RagSearchResult:
      type: object
      additionalProperties: false
      required: [schemaVersion, source, createdAt, query, results, probed, retrievedAt]
      properties:
        schemaVersion: { const: 1 }
        source: { type: string }
        createdAt: { type: integer }
        query: { type: string }
        results:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [chunkId, score, chunk]
            properties:
              chunkId: { type: string }
              score: { type: number, description: The share of the query's words that the chunk holds. }
              chunk: { $ref: '#/components/schemas/RagChunk' }
        probed: { type: array, items: { $ref: '#/components/schemas/RagKind' } }
        retrievedAt: { type: integer }
        unsupportedReason: { type: string }

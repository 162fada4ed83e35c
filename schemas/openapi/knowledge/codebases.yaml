paths:
  /api/rag/codebases:
    get:
      operationId: listCodebases
      summary: List the caller's codebases
      tags: [Codebases]
      x-permission: codebase:read
      responses:
        '200':
          description: The codebases, oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, featureEnabled, codebases]
                properties:
                  success: { const: true }
                  featureEnabled: { type: boolean }
                  codebases: { type: array, items: { $ref: '#/components/schemas/CodebaseSummary' } }
  /api/rag/codebases/directory-picker:
    get:
      operationId: getDirectoryPicker
      summary: Tell whether the server can open the system's folder dialog
      tags: [Codebases]
      x-permission: codebase:read
      responses:
        '200':
          description: The answer, with the reason if it is no.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, capability]
                properties:
                  success: { const: true }
                  capability: { $ref: '#/components/schemas/PickerCapability' }
    post:
      operationId: pickDirectory
      summary: Open the system's folder dialog
      description: |
        Needs local mode and a loopback `Origin`. The authorisation lasts five minutes, for this caller and folder.
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors:
        [DIRECTORY_PICKER_UNAVAILABLE, { DIRECTORY_PICKER_UNAVAILABLE: 403 }, DIRECTORY_PICKER_BUSY, DIRECTORY_PICKER_TIMEOUT,
         DIRECTORY_PICKER_FAILED, DIRECTORY_SELECTION_LIMIT_REACHED, source_root_blocked]
      responses:
        '200':
          description: The folder and an authorisation for it, or that the dialog was cancelled.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, selected]
                properties:
                  success: { const: true }
                  selected: { type: boolean }
                  cancelled: { const: true }
                  rootPath: { type: string }
                  directorySelectionId: { type: string }
                  displayNameSuggestion: { type: string }
                  expiresAt: { type: integer }
  /api/rag/codebases/preview:
    post:
      operationId: previewCodebase
      summary: List the files that the path gate accepts
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors: &selection
        [DIRECTORY_PICKER_UNAVAILABLE, { DIRECTORY_PICKER_UNAVAILABLE: 403 }, DIRECTORY_SELECTION_NOT_FOUND,
         DIRECTORY_SELECTION_SCOPE_MISMATCH, DIRECTORY_SELECTION_EXPIRED, DIRECTORY_SELECTION_PATH_MISMATCH]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [rootPath]
              properties:
                rootPath: { $ref: '#/components/schemas/SourceRootPath' }
                directorySelectionId: { $ref: '#/components/schemas/SourceText' }
            example: { rootPath: /srv/source/shop }
      responses:
        '200':
          description: The verdict, whether the folder is blocked or not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, preview]
                properties:
                  success: { const: true }
                  preview: { $ref: '#/components/schemas/CodebasePreview' }
  /api/rag/codebases/register:
    post:
      operationId: registerCodebase
      summary: Register a folder on the server, without indexing it
      description: |
        `aosp` needs a `licenseTag`, `kernel_source` a `vendor` and `pathFilters`, and `oem_sdk` a `vendor` and a
        `licenseTag`. A blocked folder is 400 `source_root_blocked`, with the reason as `error` and the `preview`.
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors: [source_root_blocked, SYMBOL_ARTIFACT_INGESTION_NOT_CONFIGURED, *selection]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CodebaseRegistration' }
            example: { rootPath: /srv/source/shop, kind: app_source, displayName: Shop, sendToProvider: false }
      responses:
        '200':
          description: The codebase.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, codebase, preview]
                properties:
                  success: { const: true }
                  codebase: { $ref: '#/components/schemas/Codebase' }
                  preview: { $ref: '#/components/schemas/CodebasePreview' }
  /api/rag/codebases/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getCodebase
      summary: Read a codebase
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [codebase_not_found]
      responses:
        '200':
          description: The codebase.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, codebase]
                properties:
                  success: { const: true }
                  codebase: { $ref: '#/components/schemas/Codebase' }
    delete:
      operationId: deleteCodebase
      summary: Retire a codebase and remove every generation of its index
      description: |
        409 `CODEBASE_BUSY` during a reindex. After 500 `CODEBASE_DELETE_INCOMPLETE` nothing can be retrieved, and the
        same request finishes the work.
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors: [CODEBASE_BUSY, CODEBASE_DELETE_INCOMPLETE, CODEBASE_DELETE_FAILED]
      responses:
        '200':
          description: Gone. An id that the caller does not have counts as already deleted.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, codebaseId, removedChunkCount]
                properties:
                  success: { const: true }
                  codebaseId: { type: string }
                  removedChunkCount: { type: integer }
                  alreadyDeleted: { const: true }
  /api/rag/codebases/{id}/reindex:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: reindexCodebase
      summary: Build a new generation of the index and switch to it
      description: |
        A failure is 400 and leaves the active generation as it was.
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors: [codebase_not_found, CODEBASE_BUSY, CODEBASE_DELETING, source_root_blocked, reindex_failed]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ReindexOptions' }
            example: { pathPrefix: app/src/main }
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
                  result: { $ref: '#/components/schemas/ReindexResult' }
  /api/rag/codebases/{id}/symbols:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: resolveCodebaseSymbol
      summary: Find a symbol, slice name or stack frame in the source
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [codebase_not_found]
      parameters:
        - { name: symbol, in: query, schema: { $ref: '#/components/schemas/SourceText' } }
        - { name: query, in: query, schema: { $ref: '#/components/schemas/SourceText' } }
        - { name: topK, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 5 } }
        - { name: buildId, in: query, schema: { $ref: '#/components/schemas/SourceText' } }
        - { name: filePath, in: query, schema: { $ref: '#/components/schemas/SourceText' } }
      responses:
        '200':
          description: The places, best first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, result]
                properties:
                  success: { const: true }
                  result: { $ref: '#/components/schemas/SymbolResolution' }
  /api/rag/codebases/{id}/excerpt:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getCodebaseExcerpt
      summary: Read a chunk's redacted text
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [codebase_not_found, chunk_not_found]
      parameters:
        - { name: chunkId, in: query, required: true, schema: { type: string } }
        - { name: maxLines, in: query, schema: { type: integer, minimum: 1, maximum: 80, default: 20 } }
      responses:
        '200':
          description: The excerpt.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, excerpt]
                properties:
                  success: { const: true }
                  excerpt: { $ref: '#/components/schemas/CodebaseExcerpt' }
  /api/rag/codebases/{id}/audit:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: auditCodebase
      summary: Tell what is indexed, and on whose authority
      tags: [Codebases]
      x-permission: codebase:read
      x-errors: [codebase_not_found]
      responses:
        '200':
          description: The index's state.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, audit]
                properties:
                  success: { const: true }
                  audit: { $ref: '#/components/schemas/CodebaseAudit' }
  /api/rag/codebases/{id}/consent:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    patch:
      operationId: setCodebaseConsent
      summary: Allow or forbid sending its text to a model
      tags: [Codebases]
      x-permission: codebase:manage
      x-errors: [codebase_not_found, CODEBASE_DELETING]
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
          description: The codebase.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, codebase]
                properties:
                  success: { const: true }
                  codebase: { $ref: '#/components/schemas/Codebase' }
components:
  schemas:
    SourceText: { type: string, pattern: '^[^\u0000-\u001f]{0,1024}$' }
    SourceRootPath: { type: string, pattern: '^[^\u0000-\u001f]{1,1024}$', description: An absolute path on the server. }
    SourceLanguage: { enum: [java, kotlin, c, cpp, rust, go, py, unknown] }
    CodebaseKind: { enum: [app_source, aosp, kernel_source, oem_sdk] }
    RootAuthorization: { enum: [configured_allowlist, native_picker] }
    LineRange:
      type: object
      additionalProperties: false
      required: [start, end]
      properties:
        start: { type: integer }
        end: { type: integer }
    PickerCapability:
      type: object
      additionalProperties: false
      required: [available, platform]
      properties:
        available: { type: boolean }
        platform: { type: string }
        provider: { enum: [macos, windows, windows_wsl, zenity, kdialog] }
        reason: { enum: [unsupported_distribution, enterprise_mode, non_loopback_bind, no_graphical_session, no_supported_dialog, remote_request] }
    CodebasePreview:
      description: Each list is sorted and holds 200 files at most.
      type: object
      additionalProperties: false
      required: [blocked, acceptedFileCount, skippedFileCount, acceptedFiles, skippedFiles]
      properties:
        blocked: { type: boolean }
        blockedReason: { enum: [root_not_found, root_outside_allowlist, codebase_root_realpath_drift, too_many_files, too_many_paths, total_bytes_exceeded] }
        acceptedFileCount: { type: integer }
        skippedFileCount: { type: integer }
        acceptedFiles:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [relativePath, sizeBytes]
            properties:
              relativePath: { type: string }
              sizeBytes: { type: integer }
        skippedFiles:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [relativePath, reason]
            properties:
              relativePath: { type: string }
              reason: { enum: [excluded, extension_not_allowed, file_too_large, symlink_outside_root, unreadable] }
    CodebaseRegistration:
      type: object
      required: [rootPath]
      properties:
        rootPath: { $ref: '#/components/schemas/SourceRootPath' }
        directorySelectionId: { $ref: '#/components/schemas/SourceText' }
        kind: { $ref: '#/components/schemas/CodebaseKind' }
        displayName: { $ref: '#/components/schemas/SourceText' }
        commitHash: { $ref: '#/components/schemas/SourceText' }
        vendor: { $ref: '#/components/schemas/SourceText' }
        buildId: { $ref: '#/components/schemas/SourceText' }
        licenseTag: { $ref: '#/components/schemas/SourceText' }
        pathFilters: { type: array, maxItems: 128, items: { $ref: '#/components/schemas/SourceText' } }
        excludeGlobs: { type: array, maxItems: 128, items: { $ref: '#/components/schemas/SourceText' } }
        symbolMapPaths: { type: array, maxItems: 128, items: { $ref: '#/components/schemas/SourceText' } }
        sendToProvider: { type: boolean }
    CodebaseSummary:
      type: object
      additionalProperties: false
      required: [codebaseId, kind, rootAuthorization, lifecycleState, displayName, eligibleForSendToProvider, indexGeneration, chunkCount, blockedFileCount, redactionHitCount]
      properties:
        codebaseId: { type: string }
        kind: { $ref: '#/components/schemas/CodebaseKind' }
        rootAuthorization: { $ref: '#/components/schemas/RootAuthorization' }
        lifecycleState: { enum: [active, deleting] }
        displayName: { type: string }
        commitHash: { type: string }
        vendor: { type: string }
        buildId: { type: string }
        eligibleForSendToProvider: { type: boolean }
        indexGeneration: { type: integer }
        activeGeneration: { type: string }
        contentFingerprint: { type: string }
        indexedRevision: { type: string }
        indexedDirty: { type: boolean }
        commitProvenance: { enum: [clean_git_revision, dirty_git_worktree, content_only] }
        lastIngestAt: { type: integer }
        lastIngestStatus: { enum: [ok, partial, failed, blocked_by_security] }
        lastIngestError: { type: string }
        chunkCount: { type: integer }
        blockedFileCount: { type: integer }
        redactionHitCount: { type: integer }
    Codebase:
      type: object
      additionalProperties: false
      required: [codebaseId, kind, lifecycleState, displayName, eligibleForSendToProvider, indexGeneration, chunkCount, blockedFileCount, redactionHitCount, tenantId, workspaceId, userId, createdAt, updatedAt, consent]
      properties:
        codebaseId: { type: string }
        kind: { $ref: '#/components/schemas/CodebaseKind' }
        lifecycleState: { enum: [active, deleting] }
        displayName: { type: string }
        commitHash: { type: string }
        vendor: { type: string }
        buildId: { type: string }
        eligibleForSendToProvider: { type: boolean }
        indexGeneration: { type: integer }
        activeGeneration: { type: string }
        contentFingerprint: { type: string }
        indexedRevision: { type: string }
        indexedDirty: { type: boolean }
        commitProvenance: { enum: [clean_git_revision, dirty_git_worktree, content_only] }
        lastIngestAt: { type: integer }
        lastIngestStatus: { enum: [ok, partial, failed, blocked_by_security] }
        lastIngestError: { type: string }
        chunkCount: { type: integer }
        blockedFileCount: { type: integer }
        redactionHitCount: { type: integer }
        pathFilters: { type: array, items: { type: string } }
        excludeGlobs: { type: array, items: { type: string } }
        licenseTag: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        userId: { type: string }
        createdAt: { type: integer }
        updatedAt: { type: integer }
        consent:
          type: object
          additionalProperties: false
          required: [sendToProvider, consentedAt, consentedBy, consentHash]
          properties:
            sendToProvider: { type: boolean }
            consentedAt: { type: integer }
            consentedBy: { type: string }
            consentHash: { type: string }
    CodebaseAudit:
      type: object
      additionalProperties: false
      required: [codebaseId, kind, rootAuthorization, indexGeneration, chunkCount, blockedFileCount, redactionHitCount]
      properties:
        codebaseId: { type: string }
        kind: { $ref: '#/components/schemas/CodebaseKind' }
        rootAuthorization: { $ref: '#/components/schemas/RootAuthorization' }
        indexGeneration: { type: integer }
        activeGeneration: { type: string }
        contentFingerprint: { type: string }
        indexedRevision: { type: string }
        indexedDirty: { type: boolean }
        commitProvenance: { enum: [clean_git_revision, dirty_git_worktree, content_only] }
        lastIngestAt: { type: integer }
        lastIngestStatus: { enum: [ok, partial, failed, blocked_by_security] }
        lastIngestError: { type: string }
        chunkCount: { type: integer }
        blockedFileCount: { type: integer }
        redactionHitCount: { type: integer }
    ReindexOptions:
      type: object
      properties:
        pathPrefix: { $ref: '#/components/schemas/SourceText' }
        maxChunkChars: { type: integer, minimum: 100, maximum: 65536, description: 2200 unless given. }
        maxChunks: { type: integer, minimum: 1, maximum: 20000 }
    ReindexResult:
      type: object
      additionalProperties: false
      required: [codebaseId, filesProcessed, chunksAdded, chunksSkipped, blockedFileCount, redactionHitCount, errors]
      properties:
        codebaseId: { type: string }
        filesProcessed: { type: integer }
        chunksAdded: { type: integer }
        chunksSkipped: { type: integer }
        blockedFileCount: { type: integer }
        redactionHitCount: { type: integer }
        errors:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [filePath, reason]
            properties:
              filePath: { type: string }
              reason: { type: string }
    SymbolResolution:
      type: object
      additionalProperties: false
      required: [success, query, candidates]
      properties:
        success: { type: boolean }
        query: { type: string }
        candidates:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [chunkId, codebaseId, filePath, lineRange, language, line, confidence]
            properties:
              chunkId: { type: string }
              codebaseId: { type: string }
              filePath: { type: string }
              lineRange: { $ref: '#/components/schemas/LineRange' }
              symbol: { type: string }
              language: { $ref: '#/components/schemas/SourceLanguage' }
              line: { type: integer, description: The line that the name points at. }
              confidence: { enum: [exact, file, text] }
        degradedReason: { enum: [no_match, missing_build_id, symbol_only_low_confidence] }
    CodebaseExcerpt:
      type: object
      additionalProperties: false
      required: [chunkId, codebaseId, filePath, lineRange, language, text, truncated]
      properties:
        chunkId: { type: string }
        codebaseId: { type: string }
        filePath: { type: string }
        lineRange: { $ref: '#/components/schemas/LineRange' }
        symbol: { type: string }
        language: { $ref: '#/components/schemas/SourceLanguage' }
        text: { type: string }
        truncated: { type: boolean }

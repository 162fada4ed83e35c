x-mounts:
  workspace: /api/workspaces/{workspaceId}/replay
paths:
  /imports:
    post:
      operationId: importReplayLogs
      summary: Import Claude Code or Codex logs as a run
      description: Logs join the run into which the caller has already imported one of their sessions. Known lines add nothing.
      tags: [Replay]
      x-permission: agent:run
      x-errors:
        [unreadable_agent_log, agent_log_too_large, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED, MONTHLY_RUN_QUOTA_EXCEEDED,
         CONCURRENT_RUN_QUOTA_EXCEEDED]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: array, items: { type: string, format: binary } }
            example: { file: [session.jsonl] }
      responses:
        '201':
          description: The run, and what each file held.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReplayImport' }
  /imports/{run}:
    delete:
      operationId: deleteReplayImport
      summary: Delete logs that the caller imported, or with trace:delete_any those of anybody
      tags: [Replay]
      x-permission: agent:run
      x-errors: [replay_run_not_found]
      parameters: [{ name: run, in: path, required: true, schema: { type: string } }]
      responses:
        '204': { description: They are gone. A preview of them stays as it is. }
  /runs/{run}/records:
    get:
      operationId: listReplayRecords
      summary: List a run's records, in order
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_run_not_found, shutting_down, storage_unavailable]
      parameters:
        - { name: run, in: path, required: true, schema: { type: string } }
        - { name: harness, in: query, schema: { type: string, maxLength: 128 } }
        - { name: session_id, in: query, schema: { type: string, maxLength: 512 } }
        - { name: category, in: query, schema: { $ref: '#/components/schemas/ReplayCategory' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
        - { $ref: '../common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: A page of records.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ReplayRecordPage' }
  /previews:
    post:
      operationId: prepareTeamReplayPreview
      summary: Freeze a run or one of its sessions as a ZIP
      description: Each user has one preview at a time, which only they can read.
      tags: [Replay]
      x-permission: report:read
      x-errors:
        [replay_export_disabled, replay_run_not_found, replay_session_not_found, replay_record_not_found, replay_too_large,
         replay_preview_active, replay_interrupted, shutting_down, storage_unavailable]
      parameters: [{ $ref: '#/components/parameters/ReplayExportHeader' }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ReplayRequest' }
            example: { run: analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869, scope: whole_run, exclude_categories: [configuration] }
      responses:
        '201': { $ref: '#/components/responses/ReplayPreviewReply' }
  /previews/{id}:
    parameters: [{ $ref: '#/components/parameters/ReplayPreviewId' }]
    get:
      operationId: readTeamReplayPreview
      summary: Read a preview's inventory and digests
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone]
      responses:
        '200': { $ref: '#/components/responses/ReplayPreviewReply' }
    delete:
      operationId: discardTeamReplayPreview
      summary: Discard a preview
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled]
      parameters: [{ $ref: '#/components/parameters/ReplayExportHeader' }]
      responses:
        '204': { description: It is gone. Downloads in progress finish. }
  /previews/{id}/download:
    parameters: [{ $ref: '#/components/parameters/ReplayPreviewId' }]
    get:
      operationId: downloadTeamReplayArchive
      summary: Download the ZIP that was reviewed
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_inventory_unconfirmed, range_not_satisfiable, storage_unavailable]
      parameters: [{ $ref: '#/components/parameters/ReplayInventoryHash' }]
      responses:
        '200': { $ref: '#/components/responses/ReplayZip' }
        '206': { $ref: '#/components/responses/ReplayZip' }
  /previews/{id}/files/{file}:
    parameters:
      - { $ref: '#/components/parameters/ReplayPreviewId' }
      - { $ref: '#/components/parameters/ReplayFileName' }
    get:
      operationId: inspectTeamReplayFile
      summary: Read one file of the ZIP
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_file_not_found, range_not_satisfiable, storage_unavailable]
      responses: &file
        '200': { $ref: '#/components/responses/ReplayFileContent' }
        '206': { $ref: '#/components/responses/ReplayFileContent' }
  /previews/{id}/files/{folder}/{file}:
    parameters:
      - { $ref: '#/components/parameters/ReplayPreviewId' }
      - { $ref: '#/components/parameters/ReplayFolderName' }
      - { $ref: '#/components/parameters/ReplayFileName' }
    get:
      operationId: inspectTeamReplayFileInFolder
      summary: Read a file in a folder of the ZIP, such as en/index.html
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_file_not_found, range_not_satisfiable, storage_unavailable]
      responses: *file
components:
  parameters:
    ReplayPreviewId:
      name: id
      in: path
      required: true
      description: 48 hexadecimal digits. An id that is unknown, malformed, expired or discarded gets 410.
      schema: { type: string }
    ReplayExportHeader: { name: x-agentprov-export, in: header, required: true, schema: { type: string, const: '1' } }
    ReplayInventoryHash:
      name: inventory
      in: query
      description: The preview's `inventory_sha256`. Without it, or with another, the answer is 409.
      schema: { type: string }
    ReplayFolderName: { name: folder, in: path, required: true, schema: { type: string } }
    ReplayFileName: { name: file, in: path, required: true, schema: { type: string } }
  responses:
    ReplayPreviewReply:
      description: The frozen preview.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/ReplayPreview' }
    ReplayZip:
      description: The ZIP, or a range of it. `X-Content-SHA256` is of the whole.
      content:
        application/zip:
          schema: { type: string, format: binary }
    ReplayFileContent:
      description: The file, or a range of it, with the type of its extension.
      content:
        application/json:
          schema: { type: object, additionalProperties: true }
        '*/*':
          schema: { type: string, format: binary }
  schemas:
    ReplayCategory:
      type: string
      enum: [messages, tools, configuration, files, runtime]
    ReplayHash: { type: string, pattern: '^[a-f0-9]{64}$' }
    ReplayCounts:
      type: object
      additionalProperties: { type: integer, minimum: 1 }
    ReplayExamples: { type: array, maxItems: 10, items: { type: string } }
    ReplaySession:
      type: object
      additionalProperties: false
      required: [harness, session_id]
      properties:
        harness: { type: string, examples: [agent, skill, claude, codex] }
        session_id: { type: string }
    ReplayLog:
      type: object
      additionalProperties: false
      required: [filename, harness, status, records, unknown_lines, unreadable_lines, redactions]
      properties:
        filename: { type: string }
        harness: { enum: [claude, codex] }
        status: { enum: [ok, partial], description: Partial when some lines are unknown or unreadable. }
        records: { type: integer }
        unknown_lines: { type: integer }
        unreadable_lines: { type: integer }
        redactions: { type: integer }
    ReplayImport:
      type: object
      additionalProperties: false
      required: [success, run, added_records, logs]
      properties:
        success: { const: true }
        run:
          type: object
          additionalProperties: false
          required: [id, sessions]
          properties:
            id: { type: string }
            sessions: { type: array, description: Those of these logs., items: { $ref: '#/components/schemas/ReplaySession' } }
        added_records: { type: integer }
        logs: { type: array, items: { $ref: '#/components/schemas/ReplayLog' } }
    ReplayListedRecord:
      type: object
      additionalProperties: false
      required: [id, category, kind, label, excerpt, bytes]
      properties:
        id: { type: string }
        category: { $ref: '#/components/schemas/ReplayCategory' }
        kind: { type: string }
        label: { type: string }
        excerpt: { type: string, description: The start of its body. }
        bytes: { type: integer }
        harness: { type: string }
        session_id: { type: string }
        status: { type: string }
        revision_key: { type: string, description: Revisions of one record share it. }
        invocation: { type: string, description: A call and its results share it. }
        evidence_id: { type: string }
    ReplayRecordPage:
      type: object
      additionalProperties: false
      required: [success, records]
      properties:
        success: { const: true }
        records: { type: array, items: { $ref: '#/components/schemas/ReplayListedRecord' } }
        nextCursor: { type: string }
    ReplayRequest:
      description: The scope `session` needs `harness` and `session_id`, and `whole_run` takes neither. At most 1 MiB.
      type: object
      additionalProperties: false
      required: [run, scope]
      properties:
        run: { type: string, minLength: 1, maxLength: 512 }
        scope: { type: string, enum: [whole_run, session] }
        harness: { type: string, minLength: 1, maxLength: 128 }
        session_id: { type: string, minLength: 1, maxLength: 512 }
        exclude_records: { type: array, maxItems: 4096, items: { type: string, minLength: 1, maxLength: 1024 } }
        exclude_categories: { type: array, maxItems: 5, items: { $ref: '#/components/schemas/ReplayCategory' } }
    ReplaySelection:
      type: object
      additionalProperties: false
      required: [run_id, scope]
      properties:
        run_id: { type: string }
        scope: { type: string, enum: [whole_run, session] }
        harness: { type: string }
        session_id: { type: string }
        exclude_records: { type: array, maxItems: 4096, items: { type: string } }
        exclude_categories: { type: array, maxItems: 5, items: { $ref: '#/components/schemas/ReplayCategory' } }
    ReplayFile:
      type: object
      additionalProperties: false
      required: [path, sha256, bytes]
      properties:
        path: { type: string }
        sha256: { $ref: '#/components/schemas/ReplayHash' }
        bytes: { type: integer, minimum: 0 }
    ReplayWarning:
      type: object
      additionalProperties: false
      required: [code, content_sha256, included_records, excluded_records, included_count, excluded_count]
      properties:
        code: { const: same_content_in_retained_record }
        content_sha256: { $ref: '#/components/schemas/ReplayHash' }
        included_records: { $ref: '#/components/schemas/ReplayExamples' }
        excluded_records: { $ref: '#/components/schemas/ReplayExamples' }
        included_count: { type: integer, minimum: 1 }
        excluded_count: { type: integer, minimum: 1 }
    ReplaySelectionSummary:
      type: object
      additionalProperties: false
      required: [selection, included_records, excluded_records, exclusion_reasons, warning_count]
      properties:
        selection: { $ref: '#/components/schemas/ReplaySelection' }
        included_records: { type: integer, minimum: 0 }
        excluded_records: { type: integer, minimum: 0 }
        exclusion_reasons: { $ref: '#/components/schemas/ReplayCounts' }
        warning_count: { type: integer, minimum: 0 }
        warnings: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/ReplayWarning' } }
    ReplayContents:
      type: object
      additionalProperties: false
      required: [sessions, context_entries, latest_context_entries, context_body_refs, context_raw_refs, indexed_sources]
      properties:
        sessions: { type: integer, minimum: 0 }
        context_entries: { type: integer, minimum: 0, description: Earlier revisions count. }
        latest_context_entries: { type: integer, minimum: 0 }
        context_body_refs: { type: integer, minimum: 0 }
        context_raw_refs: { type: integer, minimum: 0 }
        indexed_sources: { $ref: '#/components/schemas/ReplayCounts' }
    ReplayInventory:
      type: object
      additionalProperties: false
      required: [schema_version, run_id, scope, created_at, commit, signed, events, contents, record_selection, selection_summary, files, bytes_excluding_inventory]
      properties:
        schema_version: { const: agentprovenance.replay_inventory/v1 }
        run_id: { type: string }
        scope: { type: string, enum: [whole_run, session] }
        created_at: { type: string, format: date-time }
        commit: { type: string, description: 'The commit that the exporter was built from, or `unknown`.' }
        signed: { const: false }
        events: { type: integer, minimum: 0, description: Runtime records that were kept. }
        contents: { $ref: '#/components/schemas/ReplayContents' }
        record_selection: { $ref: '#/components/schemas/ReplayFile' }
        selection_summary: { $ref: '#/components/schemas/ReplaySelectionSummary' }
        analysis_omissions: { $ref: '#/components/schemas/ReplayCounts' }
        files: { type: array, items: { $ref: '#/components/schemas/ReplayFile' } }
        bytes_excluding_inventory: { type: integer, minimum: 0 }
    QuotedPassage:
      description: Text of 32 characters or more from an excluded record that is in the archive all the same.
      type: object
      additionalProperties: false
      required: [text, length, excluded_records, included_records]
      properties:
        text: { type: string, description: 'Its first 2,000 characters.' }
        length: { type: integer, minimum: 32 }
        excluded_records: { $ref: '#/components/schemas/ReplayExamples' }
        included_records: { $ref: '#/components/schemas/ReplayExamples' }
    ReplayPreview:
      type: object
      additionalProperties: false
      required: [schema_version, id, expires_at, inventory, inventory_sha256, zip_bytes, zip_sha256, quoted_passages, unlisted_quotations]
      properties:
        schema_version: { const: agentprovenance.replay_preview/v1 }
        id: { type: string, pattern: '^[a-f0-9]{48}$' }
        expires_at: { type: string, format: date-time }
        inventory: { $ref: '#/components/schemas/ReplayInventory' }
        inventory_sha256: { $ref: '#/components/schemas/ReplayHash' }
        zip_bytes: { type: integer, minimum: 0 }
        zip_sha256: { $ref: '#/components/schemas/ReplayHash' }
        quoted_passages: { type: array, maxItems: 1000, items: { $ref: '#/components/schemas/QuotedPassage' } }
        unlisted_quotations: { type: integer, minimum: 0, description: How often further passages occur once the list is full. }

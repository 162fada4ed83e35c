paths:
  /api/replay/previews:
    post:
      operationId: prepareReplayPreview
      summary: Freeze a run or one of its sessions as a ZIP
      description: |
        A server has one such preview at a time. Every route under this path needs a loopback peer and `Host`, and a
        browser's request must be same-origin. Preparation may take five minutes, and a preview lasts ten.
      tags: [Replay]
      x-permission: report:read
      x-errors:
        [replay_export_disabled, replay_run_not_found, replay_session_not_found, replay_record_not_found, replay_too_large,
         replay_preview_active, replay_interrupted, shutting_down, storage_unavailable]
      parameters: [{ $ref: 'replay.yaml#/components/parameters/ReplayExportHeader' }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: 'replay.yaml#/components/schemas/ReplayRequest' }
            example: { run: analysis-4a7d9e13-60bf-4c25-8e74-d1b3f5a2c869, scope: whole_run, exclude_categories: [configuration] }
      responses:
        '201': { $ref: 'replay.yaml#/components/responses/ReplayPreviewReply' }
  /api/replay/previews/{id}:
    parameters: [{ $ref: 'replay.yaml#/components/parameters/ReplayPreviewId' }]
    get:
      operationId: readReplayPreview
      summary: Read a preview's inventory and digests
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone]
      responses:
        '200': { $ref: 'replay.yaml#/components/responses/ReplayPreviewReply' }
    delete:
      operationId: discardReplayPreview
      summary: Discard a preview
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled]
      parameters: [{ $ref: 'replay.yaml#/components/parameters/ReplayExportHeader' }]
      responses:
        '204': { description: It is gone. Downloads in progress finish. }
  /api/replay/previews/{id}/download:
    parameters: [{ $ref: 'replay.yaml#/components/parameters/ReplayPreviewId' }]
    get:
      operationId: downloadReplayArchive
      summary: Download the ZIP that was reviewed
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_inventory_unconfirmed, range_not_satisfiable, storage_unavailable]
      parameters: [{ $ref: 'replay.yaml#/components/parameters/ReplayInventoryHash' }]
      responses:
        '200': { $ref: 'replay.yaml#/components/responses/ReplayZip' }
        '206': { $ref: 'replay.yaml#/components/responses/ReplayZip' }
  /api/replay/previews/{id}/files/{file}:
    parameters:
      - { $ref: 'replay.yaml#/components/parameters/ReplayPreviewId' }
      - { $ref: 'replay.yaml#/components/parameters/ReplayFileName' }
    get:
      operationId: inspectReplayFile
      summary: Read one file of the ZIP
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_file_not_found, range_not_satisfiable, storage_unavailable]
      responses: &file
        '200': { $ref: 'replay.yaml#/components/responses/ReplayFileContent' }
        '206': { $ref: 'replay.yaml#/components/responses/ReplayFileContent' }
  /api/replay/previews/{id}/files/{folder}/{file}:
    parameters:
      - { $ref: 'replay.yaml#/components/parameters/ReplayPreviewId' }
      - { $ref: 'replay.yaml#/components/parameters/ReplayFolderName' }
      - { $ref: 'replay.yaml#/components/parameters/ReplayFileName' }
    get:
      operationId: inspectReplayFileInFolder
      summary: Read a file in a folder of the ZIP, such as en/index.html
      tags: [Replay]
      x-permission: report:read
      x-errors: [replay_export_disabled, replay_preview_gone, replay_file_not_found, range_not_satisfiable, storage_unavailable]
      responses: *file

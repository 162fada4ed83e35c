x-mounts:
  workspace: /api/workspaces/{workspaceId}/skill-packs
paths:
  /:
    get:
      operationId: listSkillPacks
      summary: List the workspace's Skill packs
      tags: [Skill packs]
      x-permission: runtime:manage
      responses:
        '200':
          description: Every pack, disabled and deleted ones included.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, skillPacks]
                properties:
                  success: { const: true }
                  skillPacks: { type: array, items: { $ref: '#/components/schemas/SkillPack' } }
  /preview:
    post:
      operationId: previewSkillPack
      summary: Check a folder on the server as a Skill pack, and store nothing
      description: In team mode a folder outside `SMARTPERFETTO_SKILL_PACK_ROOTS` is 403 `skill_pack_source_not_allowed`.
      tags: [Skill packs]
      x-permission: runtime:manage
      x-errors: [skill_pack_source_not_allowed]
      requestBody: &source
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [sourcePath]
              properties:
                sourcePath: { type: string, minLength: 1, maxLength: 1024, description: An absolute path on the server. }
            example: { sourcePath: /srv/skill-packs/shop }
      responses:
        '200':
          description: The verdict, whether the pack is valid or not.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, preview]
                properties:
                  success: { type: boolean }
                  preview: { $ref: '#/components/schemas/PackPreview' }
  /install:
    post:
      operationId: installSkillPack
      summary: Check a Skill pack again, and copy it into the workspace
      description: |
        An invalid pack is 400 `skill_pack_validation_failed` with its `preview`. New content under the installed
        version is 409 `installed_pack_content_hash_mismatch`.
      tags: [Skill packs]
      x-permission: runtime:manage
      x-errors:
        [skill_pack_source_not_allowed, skill_pack_validation_failed, installed_pack_content_hash_mismatch, skill_library_full,
         WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody: *source
      responses: &one
        '200':
          description: The pack.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, skillPack]
                properties:
                  success: { const: true }
                  skillPack: { $ref: '#/components/schemas/SkillPack' }
  /{packId}:
    parameters:
      - { name: packId, in: path, required: true, schema: { type: string } }
    patch:
      operationId: switchSkillPack
      summary: Enable or disable a Skill pack
      tags: [Skill packs]
      x-permission: runtime:manage
      x-errors: [skill_pack_not_found, skill_pack_removed, skill_pack_conflict]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [enabled]
              properties:
                enabled: { type: boolean }
            example: { enabled: false }
      responses: *one
    delete:
      operationId: removeSkillPack
      summary: Disable a Skill pack and remove its stored copy
      tags: [Skill packs]
      x-permission: runtime:manage
      x-errors: [skill_pack_not_found]
      responses: *one
components:
  schemas:
    PackAsset:
      type: object
      additionalProperties: false
      required: [kind, path, sha256, sizeBytes]
      properties:
        kind: { enum: [skill, fragment, doc] }
        path: { type: string }
        sha256: { type: string }
        sizeBytes: { type: integer }
    PackManifest:
      type: object
      additionalProperties: false
      required: [schemaVersion, packId, version, name, publisher, description, license, compatibility, assets]
      properties:
        schemaVersion: { const: 1 }
        packId: { type: string }
        version: { type: string }
        name: { type: string }
        publisher: { type: string }
        description: { type: string }
        license: { type: string }
        compatibility:
          type: object
          required: [smartPerfettoMinVersion]
          properties:
            smartPerfettoMinVersion: { type: string }
        trust:
          type: object
          properties:
            signature: { type: string }
            publicKeyId: { type: string }
        assets: { type: array, items: { $ref: '#/components/schemas/PackAsset' } }
    PackProblem:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code: { type: string, examples: [asset_hash_mismatch, 'skill_id_collision:startup_analysis'] }
        message: { type: string }
        path: { type: string }
    PackPreview:
      type: object
      additionalProperties: false
      required: [success, sourcePath, skillIds, fragmentKeys, docPaths, errors, warnings]
      properties:
        success: { type: boolean }
        sourcePath: { type: string }
        manifest: { $ref: '#/components/schemas/PackManifest' }
        manifestHash: { type: string, description: The SHA-256 of the manifest as JSON with sorted keys. }
        contentHash: { type: string, description: 'The same of its assets, in order of path.' }
        skillIds: &names { type: array, items: { type: string } }
        fragmentKeys: *names
        docPaths: *names
        errors: { type: array, items: { $ref: '#/components/schemas/PackProblem' } }
        warnings: *names
    SkillPack:
      type: object
      additionalProperties: false
      required: [id, scope, version, enabled, sourcePath, createdAt, updatedAt, metadata]
      properties:
        id: { type: string }
        scope: { const: workspace }
        version: { type: string }
        enabled: { type: boolean }
        sourcePath: { type: string, description: Where it was installed from. The folder is not read again. }
        createdAt: { type: integer }
        updatedAt: { type: integer }
        metadata:
          type: object
          additionalProperties: false
          required:
            [schemaVersion, packId, name, publisher, manifestHash, contentHash, trustState, approvedBy, approvedAt, skillIds, fragmentKeys, docPaths]
          properties:
            schemaVersion: { const: 1 }
            packId: { type: string }
            name: { type: string }
            publisher: { type: string }
            manifestHash: { type: string }
            contentHash: { type: string }
            trustState: { const: approved }
            approvedBy: { type: string }
            approvedAt: { type: integer }
            disabledAt: { type: integer }
            skillIds: *names
            fragmentKeys: *names
            docPaths: *names

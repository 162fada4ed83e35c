paths:
  /api/admin/skills:
    get:
      operationId: listAdminSkills
      summary: List the workspace's Skills, with where each comes from
      tags: [Custom Skills]
      x-permission: runtime:manage
      responses:
        '200':
          description: Every Skill.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [skills, count]
                properties:
                  skills: { type: array, items: { $ref: '#/components/schemas/AdminSkillListing' } }
                  count: { type: integer }
    post:
      operationId: createSkill
      summary: Add a Skill to the workspace
      description: An invalid Skill is 400 `skill_validation_failed`, with the line. A taken id is 409 `skill_already_exists`.
      tags: [Custom Skills]
      x-permission: runtime:manage
      x-errors: [skill_validation_failed, skill_already_exists, skill_library_full, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody: &text
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SkillText' }
            example:
              yaml: |
                name: long_slices
                version: '1'
                type: atomic
                meta: { display_name: Long slices, description: The ten longest slices. }
                sql: SELECT name, dur FROM slice ORDER BY dur DESC LIMIT 10
      responses:
        '201': &changed
          description: Done. Every replica sees the change.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SkillChange' }
  /api/admin/skills/validate:
    post:
      operationId: validateSkill
      summary: Check a Skill, and store nothing
      tags: [Custom Skills]
      x-permission: runtime:manage
      requestBody: *text
      responses:
        '200':
          description: The verdict, whether the Skill is valid or not.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SkillValidation' }
  /api/admin/skills/reload:
    post:
      operationId: reloadSkills
      summary: Read the workspace's Skills from the database again
      description: Changes take effect without it.
      tags: [Custom Skills]
      x-permission: runtime:manage
      responses:
        '200':
          description: How many Skills there are.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, message, count]
                properties:
                  success: { const: true }
                  message: { type: string }
                  count: { type: integer }
  /api/admin/skills/{skillId}:
    parameters:
      - { name: skillId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getAdminSkill
      summary: Read a Skill's YAML
      tags: [Custom Skills]
      x-permission: runtime:manage
      x-errors: [skill_not_found]
      responses:
        '200':
          description: The Skill as it was written.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AdminSkill' }
    put:
      operationId: replaceSkill
      summary: Replace a custom Skill
      description: A built-in Skill, or one from a pack, is 403 `skill_not_editable`.
      tags: [Custom Skills]
      x-permission: runtime:manage
      x-errors: [skill_not_found, skill_not_editable, skill_validation_failed, skill_library_full, WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED]
      requestBody: *text
      responses:
        '200': *changed
    delete:
      operationId: deleteSkill
      summary: Delete a custom Skill
      tags: [Custom Skills]
      x-permission: runtime:manage
      x-errors: [skill_not_found, skill_not_editable]
      responses:
        '200': *changed
components:
  schemas:
    SkillText:
      description: One of the two.
      type: object
      properties:
        yaml: { type: string }
        definition: { type: object, additionalProperties: true, description: A Skill in the form that its YAML has. }
    SkillChange:
      type: object
      additionalProperties: false
      required: [success, message, skillId]
      properties:
        success: { const: true }
        message: { type: string }
        skillId: { type: string }
        filePath: { type: string }
        warnings: { type: array, items: { type: string } }
    SkillValidation:
      type: object
      additionalProperties: false
      required: [valid, errors, warnings]
      properties:
        valid: { type: boolean }
        errors: { type: array, items: { type: string } }
        warnings: { type: array, items: { type: string } }
        parsedDefinition: { type: object, additionalProperties: true, description: A Skill in the form that its YAML has. }
    AdminSkillListing:
      type: object
      additionalProperties: false
      required: [id, name, version, displayName, description, type, stepsCount, tags, isCustom]
      properties:
        id: { type: string }
        name: { type: string }
        version: { type: string }
        displayName: { type: string }
        description: { type: string }
        category: { type: string }
        type: { type: string }
        stepsCount: { type: integer }
        tags: { type: array, items: { type: string } }
        isCustom: { type: boolean }
        packId: { type: string }
    AdminSkill:
      type: object
      additionalProperties: false
      required: [id, definition, rawYaml, filePath, isCustom, isEditable]
      properties:
        id: { type: string }
        definition: { type: object, additionalProperties: true, description: A Skill in the form that its YAML has. }
        rawYaml: { type: string }
        filePath: { type: string, description: 'Its path among the built-in Skills, the custom ones or its pack.' }
        packId: { type: string }
        isCustom: { type: boolean }
        isEditable: { type: boolean }

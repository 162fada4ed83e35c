paths:
  /api/skills:
    get:
      operationId: listSkills
      summary: List Skills
      tags: [Skills]
      x-permission: trace:read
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
                  skills: { type: array, items: { $ref: '#/components/schemas/SkillListing' } }
                  count: { type: integer }
  /api/skills/{skillId}:
    get:
      operationId: getSkill
      summary: Read a Skill's inputs, steps and metrics
      tags: [Skills]
      x-permission: trace:read
      x-errors: [skill_not_found]
      parameters:
        - { name: skillId, in: path, required: true, schema: { type: string } }
      responses:
        '200':
          description: The Skill.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SkillDetail' }
  /api/skills/execute/{skillId}:
    post:
      operationId: executeSkill
      summary: Run a Skill on a trace
      description: |
        A failed step gives `success: false` and a `step_failed_<id>` diagnostic beside the other steps' results.
        A trace without the needed data is no failure: its values are null, and a diagnostic says what to record.
      tags: [Skills]
      x-permission: trace:read
      x-errors: [skill_not_found, unsupported_skill_type, invalid_skill, invalid_parameter, AI_DISABLED, $trace]
      parameters:
        - { name: skillId, in: path, required: true, schema: { type: string, examples: [startup_analysis] } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId]
              properties:
                traceId: { type: string, maxLength: 200 }
                packageName: { type: string, maxLength: 1000, description: Sets `params.package`. }
                params: { $ref: 'common.yaml#/components/schemas/SkillParams' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, params: { package: com.example.shop } }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SkillRun' }
  /api/skills/analyze:
    post:
      operationId: analyzeWithSkill
      summary: Run the Skill that a question calls for
      description: The best match whose required inputs are given runs. `skillId` wins over `question`.
      tags: [Skills]
      x-permission: trace:read
      x-errors: [skill_not_found, unsupported_skill_type, invalid_skill, invalid_parameter, AI_DISABLED, $trace]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId]
              properties:
                traceId: { type: string, maxLength: 200 }
                question: { type: string, maxLength: 2000 }
                skillId: { type: string, maxLength: 200 }
                packageName: { type: string, maxLength: 1000, description: Sets `params.package`. }
                params: { $ref: 'common.yaml#/components/schemas/SkillParams' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, question: Why is the launch slow? }
      responses:
        '200':
          description: The result, or that no Skill matches.
          content:
            application/json:
              schema:
                oneOf: [{ $ref: '#/components/schemas/SkillRun' }, { $ref: '#/components/schemas/NoSkillMatch' }]
  /api/skills/detect-intent:
    post:
      operationId: detectIntent
      summary: Find the Skill for a question, in English or Chinese
      tags: [Skills]
      x-permission: trace:read
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [question]
              properties:
                question: { type: string, minLength: 1, maxLength: 2000 }
            example: { question: Why is the launch slow? }
      responses:
        '200':
          description: The best match, if there is one.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Intent' }
  /api/skills/detect-vendor:
    post:
      operationId: detectVendor
      summary: Tell whose device recorded a trace
      tags: [Skills]
      x-permission: trace:read
      x-errors: [$trace]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId]
              properties:
                traceId: { type: string, maxLength: 200 }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70 }
      responses:
        '200':
          description: The finding of the Skill `device_vendor`.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Vendor' }
components:
  schemas:
    SkillListing:
      type: object
      additionalProperties: false
      required: [id, name, displayName, description, type, keywords]
      properties:
        id: { type: string }
        name: { type: string }
        displayName: { type: string }
        description: { type: string }
        type: { type: string }
        keywords: { type: array, items: { type: string } }
        tags: { type: array, items: { type: string } }
    SkillInput:
      type: object
      required: [name, type]
      properties:
        name: { type: string }
        type: { enum: [string, number, integer, boolean, timestamp, duration, array, object] }
        required: { type: boolean }
        default: {}
        enum: { type: array, items: {} }
        description: { type: string }
    SkillDetail:
      type: object
      additionalProperties: false
      required: [id, name, version, type, meta, inputs, steps, metrics]
      properties:
        id: { type: string }
        name: { type: string }
        version: { type: string }
        type: { type: string }
        meta:
          type: object
          required: [display_name, description]
          properties:
            display_name: { type: string }
            description: { type: string }
            tags: { type: array, items: { type: string } }
        triggers:
          type: object
          properties:
            keywords: { description: A list or a list for each language., oneOf: [{ type: array, items: { type: string } }, { type: object, additionalProperties: { type: array, items: { type: string } } }] }
            patterns: { type: array, items: { type: string } }
        prerequisites:
          type: object
          properties:
            modules: { type: array, items: { type: string } }
            required_tables: { type: array, items: { type: string } }
        inputs: { type: array, items: { $ref: '#/components/schemas/SkillInput' } }
        thresholds: {}
        output: { type: object, additionalProperties: true, description: As in the Skill's YAML. }
        metrics:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [key, label, unit, direction]
            properties:
              key: { type: string }
              label: { type: string }
              unit: { type: string }
              direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        steps:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, name, type]
            properties:
              id: { type: string }
              name: { type: string }
              type: { type: string }
              description: { type: string }
    Column:
      type: object
      required: [name, type]
      properties:
        name: { type: string }
        label: { type: string }
        type: { type: string, examples: [string, number, timestamp, duration, percentage, bytes, boolean] }
        unit: { type: string }
        format: { type: string }
        hidden: { type: boolean }
        clickAction: { type: string }
        durationColumn: { type: string }
    Spot:
      description: A place on a trace's timeline, in nanoseconds.
      type: object
      additionalProperties: false
      required: [ts]
      properties:
        ts: { type: string, pattern: '^\d{1,19}$' }
        dur: { type: string, pattern: '^\d{1,19}$' }
    Diagnostic:
      type: object
      additionalProperties: false
      required: [id, severity, message]
      properties:
        id: { type: string }
        severity: { enum: [critical, warning, info] }
        message: { type: string }
        suggestions: { type: array, items: { type: string } }
        confidence: { type: number }
        lostMs: { type: number, description: 'The time that it cost, if its rule says. Diagnostics of one severity are ordered by it.' }
        spot: { $ref: '#/components/schemas/Spot' }
        source: { const: ai, description: 'A model wrote it, and no rule.' }
        evidence: { type: object, additionalProperties: true, description: 'The values of the rule''s `evidence_fields`.' }
        evidenceRefIds: { type: array, items: { type: string } }
    Measurement:
      description: A metric that the Skill declares. One that could not be measured is null, with the reason.
      type: object
      additionalProperties: false
      required: [key, label, unit, direction, value, stepId]
      properties:
        key: { type: string }
        label: { type: string }
        unit: { type: string }
        direction: { $ref: 'common.yaml#/components/schemas/Direction' }
        value: { type: [number, 'null'] }
        missingReason: { type: string }
        stepId: { type: string }
        evidenceRefId: { type: string }
    ExpandableData:
      description: An iterator's items, each with the sections that its Skill gave.
      type: array
      items:
        type: object
        additionalProperties: false
        required: [item, result]
        properties:
          item: { type: object, additionalProperties: true, description: A row of the iterator's source. }
          result: { type: object, additionalProperties: true, description: 'Its Skill''s `success`, `sections` and `diagnostics`, or a row of the step that `expandableBindSource` names.' }
    TableData:
      type: object
      additionalProperties: false
      required: [columns, rows]
      properties:
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { type: array, items: { $ref: 'common.yaml#/components/schemas/Cell' } } }
        expandableData: { $ref: '#/components/schemas/ExpandableData' }
    Figure:
      description: How reports draw a table. One without it gets any figure whose columns it has.
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: { enum: [timeline, breakdown, frames, late_frames, none] }
        caption: { type: string, maxLength: 500 }
    Display:
      type: object
      additionalProperties: false
      required: [layer, format, title, level, columns]
      properties:
        layer: { type: string }
        format: { type: string }
        title: { type: string }
        level: { type: string }
        columns: { type: array, items: { $ref: '#/components/schemas/Column' } }
        metadataFields: { type: array, items: { type: string } }
        highlights: { type: array, items: { type: object, additionalProperties: true, description: As in the Skill's YAML. } }
        collapsible: { type: boolean }
        defaultCollapsed: { type: boolean }
        figure: { $ref: '#/components/schemas/Figure' }
    DataEnvelope:
      description: One table of evidence. The same query on the same bytes and engine always has the same `evidenceRefId`.
      type: object
      additionalProperties: false
      required: [meta, data, display]
      properties:
        meta:
          type: object
          additionalProperties: false
          required: [type, version, source, timestamp, skillId, stepId, evidenceRefId, traceSha256, engineVersion]
          properties:
            type: { enum: [skill_result, sql_result, diagnostic, ai_response] }
            version: { const: 2.0.0 }
            source: { type: string }
            timestamp: { type: integer, description: 'When it was computed, in ms since the epoch.' }
            skillId: { type: string }
            stepId: { type: string }
            evidenceRefId: { type: string }
            traceId: { type: string }
            traceSide: { enum: [current, reference], description: In an agent's run. }
            traceSha256: { type: string }
            mappingSha256: { type: string, description: The hash of the R8 mapping that the trace was read with. }
            engineVersion: { type: string }
            sql: { type: string, description: Gives these rows when sent to `/api/perfetto-sql/sql`. }
        data: { $ref: '#/components/schemas/TableData' }
        display: { $ref: '#/components/schemas/Display' }
    Section:
      type: object
      additionalProperties: false
      required: [title, level, format, data, rowCount, columns, columnDefinitions, evidenceRefId]
      properties:
        title: { type: string }
        level: { type: string }
        format: { type: string }
        data:
          type: array
          items: { type: object, additionalProperties: { $ref: 'common.yaml#/components/schemas/Cell' } }
        rowCount: { type: integer }
        columns: { type: array, items: { type: string } }
        columnDefinitions: { type: array, items: { $ref: '#/components/schemas/Column' } }
        sql: { type: string }
        expandableData: { $ref: '#/components/schemas/ExpandableData' }
        evidenceRefId: { type: string }
    DisplayResult:
      type: object
      additionalProperties: false
      required: [stepId, title, level, format, data, columnDefinitions]
      properties:
        stepId: { type: string }
        title: { type: string }
        level: { type: string }
        format: { type: string }
        data: { $ref: '#/components/schemas/TableData' }
        columnDefinitions: { type: array, items: { $ref: '#/components/schemas/Column' } }
    SkillRun:
      type: object
      additionalProperties: false
      required:
        [skillId, skillName, success, summary, subject, traceMetadata, metrics, diagnostics, quality, executionTimeMs, cached, sections, displayResults, envelopes]
      properties:
        skillId: { type: string }
        skillName: { type: string }
        success: { type: boolean }
        summary: { type: string }
        aiSummary: { type: string, description: 'What the last `ai_summary` step wrote.' }
        subject: { $ref: 'common.yaml#/components/schemas/Subject' }
        traceMetadata: { $ref: 'common.yaml#/components/schemas/TraceMetadata' }
        metrics: { type: array, items: { $ref: '#/components/schemas/Measurement' } }
        diagnostics: { type: array, items: { $ref: '#/components/schemas/Diagnostic' } }
        traceId: { type: string }
        quality: { $ref: 'common.yaml#/components/schemas/Quality' }
        executionTimeMs: { type: number }
        cached: { type: boolean }
        sections: { type: object, additionalProperties: { $ref: '#/components/schemas/Section' } }
        displayResults: { type: array, items: { $ref: '#/components/schemas/DisplayResult' } }
        envelopes: { type: array, items: { $ref: '#/components/schemas/DataEnvelope' } }
    NoSkillMatch:
      type: object
      additionalProperties: false
      required: [success, skillId, traceId, summary, diagnostics, sections, displayResults]
      properties:
        success: { const: false }
        skillId: { type: 'null' }
        traceId: { type: string }
        summary: { type: string }
        diagnostics: { type: array, items: { $ref: '#/components/schemas/Diagnostic' } }
        sections: { type: object, additionalProperties: false, maxProperties: 0 }
        displayResults: { type: array, items: {}, maxItems: 0 }
    Intent:
      type: object
      additionalProperties: false
      required: [matched, skillId]
      properties:
        matched: { type: boolean }
        skillId: { type: [string, 'null'] }
        skillName: { type: string }
        skillDescription: { type: string }
        message: { type: string }
        candidates:
          description: The five best matches, best first.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [skillId, score, triggers]
            properties:
              skillId: { type: string }
              score: { type: number }
              triggers: { type: array, items: { type: string } }
    Vendor:
      type: object
      additionalProperties: false
      required: [vendor, confidence, reason, evidenceRefId]
      properties:
        vendor: { enum: [harmonyos, oppo, vivo, xiaomi, honor, transsion, mtk, qualcomm, samsung, aosp, unknown] }
        confidence: { type: number, minimum: 0, maximum: 1, description: Ranks the kind of sign. It is no probability. }
        reason: { type: string }
        evidenceRefId: { type: string }

paths:
  /api/perfetto-sql/sql:
    post:
      operationId: runSql
      summary: Run PerfettoSQL on a trace
      description: |
        Runs on a private copy of the loaded trace, discarded afterwards, and returns the last statement's rows.
        Library modules that it uses are included for it.
      tags: [SQL]
      x-permission: trace:read
      x-errors: [sql_error, $trace]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId, sql]
              properties:
                traceId: { type: string, maxLength: 200 }
                sql: { type: string, minLength: 1, maxLength: 1000000, examples: ['SELECT name, dur FROM slice LIMIT 5'] }
                priority:
                  enum: [p0, p1, p2]
                  description: Accepted for existing clients. A tenant's queries run in the order they arrive.
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, sql: 'SELECT name, dur FROM slice ORDER BY dur DESC LIMIT 5' }
      responses:
        '200':
          description: The rows.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlResult' }
  /api/perfetto-sql/tables:
    get:
      operationId: listSqlTables
      summary: List or search tables and views
      tags: [SQL]
      x-permission: trace:read
      parameters:
        - $ref: '#/components/parameters/SchemaWords'
        - $ref: '#/components/parameters/SchemaCategory'
        - $ref: '#/components/parameters/SchemaLimit'
      responses:
        '200':
          description: What the engine's own sources say.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, tables]
                properties:
                  success: { const: true }
                  tables: { type: array, items: { $ref: '#/components/schemas/SqlDefinition' } }
  /api/perfetto-sql/tables/{tableName}:
    get:
      operationId: getSqlTable
      summary: Read a table's columns
      tags: [SQL]
      x-permission: trace:read
      x-errors: [table_not_found]
      parameters:
        - { name: tableName, in: path, required: true, schema: { type: string, maxLength: 200, examples: [slice] } }
      responses:
        '200':
          description: What the engine's own sources say.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, table]
                properties:
                  success: { const: true }
                  table: { $ref: '#/components/schemas/SqlDefinition' }
  /api/perfetto-sql/functions:
    get:
      operationId: listSqlFunctions
      summary: List or search functions and macros
      tags: [SQL]
      x-permission: trace:read
      parameters:
        - $ref: '#/components/parameters/SchemaWords'
        - $ref: '#/components/parameters/SchemaCategory'
        - $ref: '#/components/parameters/SchemaLimit'
      responses:
        '200':
          description: What the engine's own sources say.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, functions]
                properties:
                  success: { const: true }
                  functions: { type: array, items: { $ref: '#/components/schemas/SqlDefinition' } }
  /api/perfetto-sql/startup:
    post:
      operationId: runStartupShortcut
      summary: Run the Skill startup_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: &shortcut { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, packageName: com.example.shop }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/scrolling:
    post:
      operationId: runScrollingShortcut
      summary: Run the Skill scrolling_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/memory:
    post:
      operationId: runMemoryShortcut
      summary: Run the Skill memory_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/cpu:
    post:
      operationId: runCpuShortcut
      summary: Run the Skill cpu_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/surfaceflinger:
    post:
      operationId: runSurfaceflingerShortcut
      summary: Run the Skill surfaceflinger_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/binder:
    post:
      operationId: runBinderShortcut
      summary: Run the Skill binder_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/navigation:
    post:
      operationId: runNavigationShortcut
      summary: Run the Skill navigation_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/click-response:
    post:
      operationId: runClickResponseShortcut
      summary: Run the Skill click_response_analysis
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ShortcutRun' }
  /api/perfetto-sql/analyze:
    post:
      operationId: answerWithSql
      summary: Run the Skill that a question asks for
      tags: [SQL]
      x-permission: trace:read
      x-errors: [question_not_understood, unsupported_skill_type, invalid_skill, invalid_parameter, AI_DISABLED, $trace]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [traceId, question]
              properties:
                traceId: { type: string, maxLength: 200 }
                question: { type: string, minLength: 1, maxLength: 2000 }
                packageName: { type: string, maxLength: 1000 }
                timeRange: { $ref: '#/components/schemas/TimeRange' }
            example: { traceId: 0b9d6f0e-3c1a-4f7e-9a55-6d2f1c8e4b70, question: Why is the launch slow? }
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlAnswer' }
  /api/perfetto-sql/input:
    post:
      operationId: answerInput
      summary: Measure how long input events took
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlAnswer' }
  /api/perfetto-sql/buffer-flow:
    post:
      operationId: answerBufferFlow
      summary: Time the stages that graphics buffers pass
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlAnswer' }
  /api/perfetto-sql/systemserver:
    post:
      operationId: answerSystemserver
      summary: Find what kept system_server busy or blocked
      tags: [SQL]
      x-permission: trace:read
      x-errors: [$trace, invalid_parameter]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ShortcutRequest' }
            example: *shortcut
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SqlAnswer' }
  /api/perfetto-sql/skills:
    get:
      operationId: listSqlSkills
      summary: List Skills
      tags: [SQL]
      x-permission: trace:read
      responses:
        '200':
          description: Every Skill.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, skills]
                properties:
                  success: { const: true }
                  skills: { type: array, items: { $ref: '../skills.yaml#/components/schemas/SkillListing' } }
components:
  parameters:
    SchemaWords:
      name: q
      in: query
      description: A name, or words to find in names, descriptions and columns. The best matches come first.
      schema: { type: string, maxLength: 500 }
    SchemaCategory:
      name: category
      in: query
      description: A package or module, such as `android` or `android.startup`. `prelude` is what needs no module.
      schema: { type: string, maxLength: 200 }
    SchemaLimit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 10000 }
  schemas:
    SqlField:
      type: object
      additionalProperties: false
      required: [name, type]
      properties:
        name: { type: string }
        type: { type: string }
        description: { type: string }
    SqlDefinition:
      type: object
      additionalProperties: false
      required: [name, type, category]
      properties:
        name: { type: string }
        type: { enum: [table, view, function, table_function, macro] }
        category: { type: string, description: The package. }
        module: { type: string, description: Absent for what is always there. }
        description: { type: string }
        columns: { type: array, items: { $ref: '#/components/schemas/SqlField' }, description: Absent if the module declares none. }
        parameters: { type: array, items: { $ref: '#/components/schemas/SqlField' } }
        returns:
          type: object
          additionalProperties: false
          required: [type]
          properties:
            type: { type: string }
            description: { type: string }
    SqlResult:
      type: object
      additionalProperties: false
      required: [success, columns, rows, rowCount, stdlibInjectedModules, quality]
      properties:
        success: { const: true }
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { type: array, items: { $ref: '../common.yaml#/components/schemas/Cell' } } }
        rowCount: { type: integer }
        stdlibInjectedModules:
          description: Modules included beyond those that the query includes itself.
          type: array
          items: { type: string }
        quality: { $ref: '../common.yaml#/components/schemas/Quality' }
    WideInteger:
      description: A whole number, which must be a string beyond 2^53.
      type: [integer, string]
      pattern: '^\d{1,19}$'
      minimum: 0
      maximum: 9007199254740991
    TimeRange:
      description: In nanoseconds of trace time.
      type: object
      required: [start, end]
      properties:
        start: { $ref: '#/components/schemas/WideInteger' }
        end: { $ref: '#/components/schemas/WideInteger' }
    ShortcutRequest:
      type: object
      required: [traceId]
      properties:
        traceId: { type: string, maxLength: 200 }
        packageName: { type: string, maxLength: 1000 }
    ShortcutRun:
      description: These, and every other field of a `SkillRun`.
      type: object
      required: [success, analysisType, skillEngine, skillEngineVersion, skillName, summary, sections, diagnostics]
      properties:
        success: { type: boolean }
        analysisType: { type: string, description: 'The id of the Skill.' }
        skillEngine: { const: true }
        skillEngineVersion: { const: v2 }
        skillName: { type: string }
        summary: { type: string }
        sections: { type: object, additionalProperties: { $ref: '../skills.yaml#/components/schemas/Section' } }
        diagnostics: { type: array, items: { $ref: '../skills.yaml#/components/schemas/Diagnostic' } }
    SqlAnswer:
      type: object
      additionalProperties: false
      required: [success, analysisType, columns, rows, rowCount, summary, metrics, details, diagnostics, quality]
      properties:
        success: { type: boolean }
        analysisType: { type: string, description: 'The id of the Skill.' }
        sql: { type: string, description: 'That of the first table.' }
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { type: array, items: { $ref: '../common.yaml#/components/schemas/Cell' } } }
        rowCount: { type: integer }
        summary: { type: string }
        metrics: { type: object, additionalProperties: { type: [number, 'null'] } }
        details: { type: object, additionalProperties: { $ref: '../skills.yaml#/components/schemas/Section' }, description: 'Every table, by step.' }
        diagnostics: { type: array, items: { $ref: '../skills.yaml#/components/schemas/Diagnostic' } }
        quality: { $ref: '../common.yaml#/components/schemas/Quality' }
    AiSummary:
      type: object
      additionalProperties: false
      required: [generated, summary, warnings]
      properties:
        generated: { type: boolean, description: 'False when no model ran, and the summary was made from the figures.' }
        model: { type: string }
        summary: { type: string }
        warnings: { type: array, items: { type: string } }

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
        rows: { type: array, items: { type: array, items: { $ref: 'common.yaml#/components/schemas/Cell' } } }
        rowCount: { type: integer }
        stdlibInjectedModules:
          description: Modules included beyond those that the query includes itself.
          type: array
          items: { type: string }
        quality: { $ref: 'common.yaml#/components/schemas/Quality' }

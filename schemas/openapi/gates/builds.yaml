x-mounts:
  workspace: /api/workspaces/{workspaceId}/builds
paths:
  /:
    post:
      operationId: createBuild
      summary: Upload what one CI job measured
      description: >-
        Takes traces, Macrobenchmark's or Microbenchmark's JSON under any name, or a ZIP of the output folder. JSON alone and
        traces alone both work. A file's name may keep its folders, which tell devices, modules and sessions apart.
        An R8 mapping among the files, under any name, gives the traces their original names.
      tags: [Builds]
      x-permission: trace:write
      x-errors:
        [invalid_archive, invalid_benchmark_data, invalid_mapping, empty_build, idempotency_key_reused, TRACE_SIZE_QUOTA_EXCEEDED,
         WORKSPACE_TRACE_STORAGE_QUOTA_EXCEEDED, TRACE_PROCESSOR_RAM_BUDGET_EXCEEDED, engine_crashed, result_too_large, shutting_down, storage_unavailable]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [commit, branch, file]
              properties:
                commit: { type: string, maxLength: 255 }
                branch: { type: string, maxLength: 255 }
                label: { type: string, maxLength: 255 }
                ancestors: { type: string, description: 'Up to 1,000 commits, nearest first, with spaces or commas between them, as `git rev-list` gives them. They order the history.' }
                committedAt: { type: string, description: 'An ISO 8601 time, or the seconds or milliseconds since 1970.' }
                author: { type: string, maxLength: 255 }
                subject: { type: string, maxLength: 255 }
                url: { type: string, maxLength: 2000, description: The commit's page. }
                file: { type: array, items: { type: string, format: binary } }
                mapping: { type: string, format: binary, description: "The app's R8 mapping.txt. It is used in place of any among the files." }
            example: { commit: 9fceb02, branch: main, file: [macrobenchmark-outputs.zip] }
      responses:
        '201': &one
          description: The build.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BuildReply' }
    get:
      operationId: listBuilds
      summary: List builds, newest first
      tags: [Builds]
      x-permission: report:read
      parameters:
        - { name: branch, in: query, schema: { $ref: '#/components/schemas/Label' } }
        - { name: commit, in: query, schema: { $ref: '#/components/schemas/Label' } }
        - { name: device, in: query, schema: { $ref: '#/components/schemas/Label' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
        - { $ref: '../common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, builds]
                properties:
                  success: { const: true }
                  builds: { type: array, items: { $ref: '#/components/schemas/Build' } }
                  nextCursor: { type: string }
  /{id}:
    parameters: &build
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getBuild
      summary: Read a build
      tags: [Builds]
      x-permission: report:read
      x-errors: [build_not_found]
      responses: { '200': *one }
    delete:
      operationId: deleteBuild
      summary: Delete a build and its traces
      description: Gates that used it keep their results.
      tags: [Builds]
      x-permission: [trace:delete_own, trace:delete_any]
      x-errors: [build_not_found, trace_in_use]
      responses:
        '200': { $ref: '../common.yaml#/components/responses/Done' }
  /{id}/accept:
    parameters: *build
    post:
      operationId: acceptBuild
      summary: Accept an intended change
      description: The level of its benchmarks starts at its commit from now on, and the open alerts that it had met are accepted.
      tags: [Builds]
      x-permission: agent:run
      x-errors: [build_not_found]
      responses: { '200': *one }
components:
  schemas:
    Label:
      type: string
      pattern: '^[^\u0000-\u001f]{1,255}$'
    Device:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: { type: string, description: 'Brand, device and Android version. Builds are compared when this is equal.' }
        model: { type: string }
        fingerprint: { type: string }
        sdk: { type: number }
        cpuLocked: { type: boolean }
    Iteration:
      type: object
      additionalProperties: false
      required: [index, metrics]
      properties:
        index: { type: integer }
        session: { type: integer, description: 'Which run of the benchmark it is from, counted from 0. Absent when the build holds one run.' }
        traceId: { type: string }
        metrics: { type: object, additionalProperties: { type: number } }
    Benchmark:
      type: object
      additionalProperties: false
      required: [name, iterations, reportedMetrics, warnings]
      properties:
        name:
          type: string
          description: Its class and method, or its `fullName` where another on the device has the same.
          examples: ['StartupBenchmark.startup[compilation=None]']
        fullName: { type: string, description: 'With the whole class name, by which builds are matched. Only the JSON tells it.' }
        device: { $ref: '#/components/schemas/Device', description: Present when the build ran on several. }
        origin: { type: array, items: { type: string }, description: 'Its test package, variant, module and managed device, as far as the path of its JSON tells.' }
        mappingFit: { $ref: '../common.yaml#/components/schemas/MappingFit', description: 'The worst among its traces, if the build has a mapping.' }
        isMicro: { type: boolean, description: 'From Microbenchmark, where each metric has a number of runs of its own.' }
        package: { type: string }
        startupType: { type: string }
        iterations: { type: array, items: { $ref: '#/components/schemas/Iteration' }, description: One that was lost has no metrics. }
        isOrderUnknown: { type: boolean, description: 'Iterations were lost and the rest numbered anew, so they are never paired.' }
        reportedMetrics: { type: array, items: { type: string }, description: The keys that come from benchmarkData.json. }
        warnings: { type: array, items: { type: string } }
    Skipped:
      type: object
      additionalProperties: false
      required: [filename, reason]
      properties:
        filename: { type: string }
        reason: { type: string }
        holdsBenchmarks: { type: boolean, description: 'It has results in a form that could not be read, so no gate on this build passes.' }
    Build:
      type: object
      additionalProperties: false
      required: [id, commit, branch, createdAt, skipped, benchmarks]
      properties:
        id: { type: string }
        commit: { type: string }
        branch: { type: string }
        label: { type: string }
        ancestors: { type: array, items: { type: string }, description: Nearest first. }
        committedAt: { type: integer }
        author: { type: string }
        subject: { type: string }
        url: { type: string, description: The commit's page. }
        createdAt: { type: integer }
        acceptedAt: { type: integer }
        isAbridged: { type: boolean, description: 'In a list, a build of over 1 MiB has no `device`, `skipped` or `benchmarks`. Read it by its id.' }
        device: { $ref: '#/components/schemas/Device', description: 'Absent when it is unknown, or each benchmark names its own.' }
        mapping: { $ref: '../common.yaml#/components/schemas/MappingSummary' }
        skipped: { type: array, items: { $ref: '#/components/schemas/Skipped' } }
        benchmarks: { type: array, items: { $ref: '#/components/schemas/Benchmark' } }
    BuildReply:
      type: object
      additionalProperties: false
      required: [success, build]
      properties:
        success: { const: true }
        build: { $ref: '#/components/schemas/Build' }

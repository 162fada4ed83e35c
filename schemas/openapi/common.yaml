openapi: 3.1.0
info:
  title: Tracehound
  version: '1'
  description: |
    Turns Android Perfetto traces into answers.

    The sections follow a first integration: make a key, upload traces, run a Skill on one or many, compare the results,
    and gate a build.

    Trace timestamps are decimal strings of nanoseconds. Every reply has an `X-Request-Id`. Every failure has the
    `Failure` shape, and each operation lists its codes by status. `x-permission` names what an operation needs; any one
    of a list will do. The schema of a stream is that of one event: its name as `event`, and its parsed JSON as `data`.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers: [{ url: / }]
security: [{ bearer: [] }, { apiKey: [] }, { session: [] }, {}]
# /docs shows them in this order, which is that in which an integrator needs them.
tags:
  - { name: API keys, description: Make a key for your program. A server in local mode needs none. }
  - { name: Traces, description: Upload a trace. Most other operations take its id. }
  - { name: Skills, description: Run one analysis on one trace. }
  - { name: Batches, description: Run one Skill on many traces. }
  - { name: Queries, description: Run one piece of SQL on many traces. }
  - { name: Analysis results, description: "Keep what an analysis measured, as a snapshot." }
  - { name: Comparisons, description: Set snapshots side by side. }
  - { name: Builds, description: "Upload what a CI job measured, and follow a branch over time." }
  - { name: Gates, description: "Decide whether a build got worse, and why." }
  - { name: Webhooks, description: 'Hear of alerts, verdicts and batches, at a URL or in Slack.' }
  - { name: Reports, description: Read the page of a result. }
  - { name: Agent, description: Ask a question about a trace. }
  - { name: Conversations, description: "Ask short questions, with a trace or without." }
  - { name: MCP, description: Give a coding agent the agent's tools. }
  - { name: SQL, description: "Query a trace, and look up its tables." }
  - { name: Scenes, description: Find what the user did in a trace. }
  - { name: Flame graphs, description: See where CPU samples fall. }
  - { name: Critical paths, description: Find what a thread waited for. }
  - { name: Templates, description: Get a standard view of a thread or of frames. }
  - { name: Trace configuration, description: Get a configuration for recording a trace. }
  - { name: Export, description: Turn results into CSV or JSON files. }
  - { name: Replay, description: Send a run to somebody as an archive. }
  - { name: Baselines, description: Check medians against fixed thresholds. }
  - { name: Viewers, description: Lend a trace processor to Perfetto's UI. }
  - { name: Windows, description: Tell open windows about each other. }
  - { name: Providers, description: Choose the model that answers. }
  - { name: Custom Skills, description: Add your own analyses. }
  - { name: Skill packs, description: Install sets of Skills. }
  - { name: Codebases, description: Let the agent read your source code. }
  - { name: Android Internals wiki, description: Let the agent read the wiki. }
  - { name: Cases, description: Keep a library of known problems. }
  - { name: Memory, description: Review what the agent remembers. }
  - { name: External issues, description: Draft a bug report from an answer. }
  - { name: Self-evolution, description: Turn feedback into tested changes. }
  - { name: Sign-in, description: Sign a person in with OpenID Connect. }
  - { name: Tenant, description: "Manage workspaces, members and the tenant's data." }
  - { name: System, description: Watch the server. }
  - { name: Updates, description: Look for a newer version. }
  - { name: Legacy paths, description: The older paths of operations above. They are deprecated. }
paths: {}
components:
  securitySchemes:
    bearer: { type: http, scheme: bearer }
    apiKey: { type: apiKey, in: header, name: X-API-Key }
    session: { type: apiKey, in: cookie, name: sp_sso_session }
  parameters:
    WorkspaceId:
      name: workspaceId
      in: path
      required: true
      schema: { type: string, pattern: '^[A-Za-z0-9._:-]{1,128}$', default: default-workspace }
    InWorkspace:
      name: workspaceId
      in: query
      description: Acts in this workspace, as a workspace path does.
      schema: { type: string, pattern: '^[A-Za-z0-9._:-]{1,128}$' }
    Cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the previous page.
      schema: { type: string, maxLength: 200 }
  responses:
    Done:
      description: Done.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [success]
            properties:
              success: { const: true }
  schemas:
    Failure:
      type: object
      required: [success, code, error, requestId]
      properties:
        success: { const: false }
        code: { type: string }
        error: { type: string }
        requestId: { type: string }
        details: {}
    Cell:
      description: An integer beyond 2^53 is a decimal string, and a blob is base64.
      type: [string, number, 'null']
    Id:
      type: string
      pattern: '^[\w.:@-]{1,200}$'
    Direction:
      enum: [lower_is_better, higher_is_better, neutral]
    SkillParams:
      description: A Skill's inputs, by name. `GET /api/skills/{skillId}` lists those that it takes.
      type: object
      additionalProperties: true
      examples: [{ package: com.example.shop }]
    Subject:
      description: What was measured, such as the package and the launch type. Compare only like with like.
      type: object
      additionalProperties: { type: string }
    TraceMetadata:
      type: object
      additionalProperties: false
      properties:
        appPackage: { type: string }
        deviceModel: { type: string, description: The brand and device name from the build fingerprint. }
        androidVersion: { type: string }
        buildFingerprint: { type: string }
        traceDurationMs: { type: number }
        traceSizeBytes: { type: integer }
    MappingSummary:
      description: An R8 or ProGuard mapping.
      type: object
      additionalProperties: false
      required: [filename, sha256, size, classCount]
      properties:
        filename: { type: string }
        sha256: { type: string }
        size: { type: integer }
        classCount: { type: integer }
    MappingFit:
      description: >-
        Whether an R8 mapping is of the build that was traced. With `unconfirmed` the trace has too little to tell, and with
        `partial` some of its names contradict the mapping. With `none`, no name is changed.
      enum: [good, unconfirmed, partial, none]
    Tags:
      description: >-
        Up to 32. A key has up to 64 letters, digits, `_`, `.` and `-`, and begins with a letter or digit. A value is one
        line of up to 500 characters.
      type: object
      additionalProperties: { type: string }
      examples: [{ version: '4.2', device: Pixel 8 }]
    Quality:
      description: What a trace holds, and what was lost or cut short.
      type: object
      additionalProperties: false
      required: [format, truncated, dataLoss, contents, warnings]
      properties:
        format: { type: string, description: The engine's name for the format, examples: [proto, systrace, json] }
        truncated: { type: boolean }
        dataLoss: { type: boolean }
        contents:
          type: array
          items: { type: string, examples: [slices, scheduling, frame_timeline] }
        mappingFit: { $ref: '#/components/schemas/MappingFit' }
        warnings: { type: array, items: { type: string } }

x-mounts:
  workspace: /api/workspaces/{workspaceId}/gates
paths:
  /:
    post:
      operationId: createGate
      summary: Decide whether a candidate is worse than its baseline, and why
      tags: [Gates]
      x-permission: agent:run
      x-errors: [build_not_found, trace_not_found, invalid_parameter, idempotency_key_reused, $run]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/Prefer' }
        - { $ref: '../runs.yaml#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/GateRequest' }
            example:
              baseline: { branch: main }
              candidate: { buildId: build-5d0c7c1e-8f4b-4c57-9a52-0b6f1f3f7a21 }
              rules: [{ metric: timeToInitialDisplayMs, tolerancePct: 5 }, { section: loadCatalog }]
      responses:
        '201': &one
          description: The gate. It has a verdict once it has ended.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/GateReply' }
        '202': *one
    get:
      operationId: listGates
      summary: List gates, newest first
      tags: [Gates]
      x-permission: report:read
      parameters:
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
                required: [success, gates]
                properties:
                  success: { const: true }
                  gates: { type: array, items: { $ref: '#/components/schemas/Gate' } }
                  nextCursor: { type: string }
  /{id}:
    parameters: &gate
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getGate
      summary: Read a gate
      tags: [Gates]
      x-permission: report:read
      x-errors: [gate_not_found]
      responses: { '200': *one }
  /{id}/report:
    parameters: *gate
    get:
      operationId: getGateReport
      summary: The report, a pull-request comment, or test results
      tags: [Gates]
      x-permission: report:read
      x-errors: [gate_not_found, gate_not_finished]
      parameters:
        - { name: format, in: query, schema: { enum: [html, markdown, junit], default: html } }
      responses:
        '200':
          description: The report.
          content: { text/html: {}, text/markdown: {}, application/xml: {} }
  /{id}/stream:
    parameters: *gate
    get:
      operationId: streamGate
      summary: Follow a gate
      tags: [Gates]
      x-permission: report:read
      x-errors: [gate_not_found]
      parameters:
        - { $ref: '../runs.yaml#/components/parameters/LastEventIdHeader' }
        - { $ref: '../runs.yaml#/components/parameters/LastEventId' }
      responses:
        '200':
          description: The gate's events so far, then each new one, up to its end.
          content: { text/event-stream: { schema: { $ref: '#/components/schemas/GateEvent' } } }
        '204': { $ref: '../runs.yaml#/components/responses/NoMoreEvents' }
  /{id}/cancel:
    parameters: *gate
    post:
      operationId: cancelGate
      summary: Cancel a gate
      tags: [Gates]
      x-permission: agent:run
      x-errors: [gate_not_found]
      responses: { '200': *one }
components:
  schemas:
    BuildSide:
      type: object
      additionalProperties: false
      required: [buildId]
      properties:
        buildId: { type: string, maxLength: 200 }
        benchmark: &benchmark { type: string, minLength: 1, maxLength: 1000, description: 'Its name, or a part that no other name has.' }
    TracesSide:
      description: Each trace is one iteration.
      type: object
      additionalProperties: false
      required: [traceIds]
      properties:
        traceIds: { type: array, minItems: 1, maxItems: 1000, items: { type: string, maxLength: 200 } }
        benchmark: *benchmark
    BranchSide:
      description: The branch's builds on the candidate's device, up to the candidate's base.
      type: object
      additionalProperties: false
      required: [branch]
      properties:
        branch: &label { $ref: 'builds.yaml#/components/schemas/Label' }
        at: { $ref: 'builds.yaml#/components/schemas/Label', description: "The branch as it was at this commit, or at the nearest measured one before it. By default it is the candidate's latest ancestor on the branch, or else the branch's latest commit." }
        benchmark: *benchmark
    Side:
      x-merged: true
      oneOf: [{ $ref: '#/components/schemas/BuildSide' }, { $ref: '#/components/schemas/TracesSide' }, { $ref: '#/components/schemas/BranchSide' }]
    CandidateSide:
      x-read-as: Side
      oneOf: [{ $ref: '#/components/schemas/BuildSide' }, { $ref: '#/components/schemas/TracesSide' }]
    MetricRule:
      type: object
      additionalProperties: false
      required: [metric]
      properties:
        metric: *label
        minEffectPct: &amount { type: number, minimum: 0 }
        minEffectAbs: *amount
        tolerancePct: *amount
        toleranceAbs: *amount
        direction: &direction { $ref: '../common.yaml#/components/schemas/Direction' }
        params: &params
          type: object
          maxProperties: 20
          propertyNames: { maxLength: 100 }
          additionalProperties: { type: [string, number, boolean], maxLength: 500 }
          description: Inputs for the Skill that declares the metric.
    SectionRule:
      description: About the total time and the count of a trace section.
      type: object
      additionalProperties: false
      required: [section]
      properties:
        section: *label
        minEffectPct: *amount
        minEffectAbs: *amount
        tolerancePct: *amount
        toleranceAbs: *amount
        direction: *direction
        params: *params
    GateRule:
      x-merged: true
      oneOf: [{ $ref: '#/components/schemas/MetricRule' }, { $ref: '#/components/schemas/SectionRule' }]
    MetricBudget:
      description: "A limit on the candidate's median, in the metric's unit. It needs `max`, `min` or both."
      type: object
      additionalProperties: false
      required: [metric]
      properties:
        metric: *label
        max: { type: number }
        min: { type: number }
        benchmark: &part { type: string, minLength: 1, maxLength: 1000, description: Only the benchmarks whose name holds this. }
        params: *params
    SectionBudget:
      description: The same for the total time of a trace section, in milliseconds.
      type: object
      additionalProperties: false
      required: [section]
      properties:
        section: *label
        max: { type: number }
        min: { type: number }
        benchmark: *part
        params: *params
    GateBudget:
      x-merged: true
      oneOf: [{ $ref: '#/components/schemas/MetricBudget' }, { $ref: '#/components/schemas/SectionBudget' }]
    GateRequest:
      type: object
      additionalProperties: false
      required: [baseline, candidate]
      properties:
        baseline: { $ref: '#/components/schemas/Side' }
        candidate: { $ref: '#/components/schemas/CandidateSide' }
        package: *label
        paired: { type: boolean, description: 'The sides ran interleaved: session by session where each has several, or else iteration by iteration.' }
        rules: { type: array, maxItems: 50, items: { $ref: '#/components/schemas/GateRule' }, description: They replace the default metrics. }
        budgets: { type: array, maxItems: 50, items: { $ref: '#/components/schemas/GateBudget' }, description: 'A candidate that breaks one fails, whatever its baseline did.' }
    GateVerdict:
      enum: [pass, fail, inconclusive]
    SideValues:
      type: object
      additionalProperties: false
      required: [n, median, values]
      properties:
        n: { type: integer }
        median: { type: [number, 'null'] }
        values: { type: array, items: { type: number }, description: 'One for each iteration or, for a branch, each build.' }
    SlowIterations:
      description: Iterations far worse than the rest of their own side. Present when the candidate has more of them.
      type: object
      additionalProperties: false
      required: [candidate, candidateOf, baseline, baselineOf, excess]
      properties:
        candidate: { type: integer }
        candidateOf: { type: integer }
        baseline: { type: integer }
        baselineOf: { type: integer }
        excess: { type: number, description: "How much worse the candidate's are than its usual iteration, on average." }
    BranchLoss:
      description: What the baseline's branch had lost before the candidate, and has neither fixed nor accepted.
      type: object
      additionalProperties: false
      required: [branch, kind, lastGoodCommit, firstBadCommit, delta, deltaPct, isCounted]
      properties:
        branch: { type: string }
        kind: { enum: [step, creep] }
        lastGoodCommit: { type: string }
        firstBadCommit: { type: string }
        delta: { type: number }
        deltaPct: { type: [number, 'null'] }
        isCounted: { type: boolean, description: 'The candidate is on that branch, so it is compared with the level before the loss.' }
    BudgetCheck:
      type: object
      additionalProperties: false
      required: [key, label, unit, median, isMet]
      properties:
        key: { type: string }
        label: { type: string }
        unit: { type: string }
        median: { type: number }
        max: { type: number }
        min: { type: number }
        isMet: { type: boolean }
    Suspect:
      description: A change that may be behind a cause. It is a lead, not a proof.
      type: object
      additionalProperties: false
      required: [commit, file]
      properties:
        commit: { type: string }
        file: { type: string }
        line: { type: integer }
        author: { type: string }
        subject: { type: string }
        matched: { type: string, description: The name on the cause's path that led to it. }
    GateBase:
      description: What a branch stood for.
      type: object
      additionalProperties: false
      required: [branch]
      properties:
        branch: { type: string }
        commit: { type: string, description: "The latest commit of the candidate's past that has its benchmarks. On the branch itself, it is the latest that was compared with." }
        at: { type: string, description: The commit that was asked for. }
        isUnplaced: { type: boolean, description: "Nothing told where `at` lies, so the branch's latest commit stood in." }
        note: { type: string, description: 'Present when `commit` is absent or is not `at`, and says why.' }
    GateMetric:
      type: object
      additionalProperties: false
      required: [key, label, unit, direction, gated, verdict, baseline, candidate, delta, deltaPct, interval, pValue]
      properties:
        key: { type: string }
        label: { type: string }
        unit: { type: string }
        direction: { $ref: '../common.yaml#/components/schemas/Direction' }
        gated: { type: boolean }
        verdict: { enum: [regressed, improved, unchanged, inconclusive, missing] }
        reason: { type: string, description: 'Why it is missing or inconclusive, and what to do next.' }
        evidence: { enum: [level, slow_iterations, cause], description: What showed that it regressed. }
        method: { enum: [iterations, sessions, paired, builds], description: What the noise was measured between. }
        baseline: { $ref: '#/components/schemas/SideValues' }
        candidate: { $ref: '#/components/schemas/SideValues' }
        delta: { type: [number, 'null'], description: 'The difference of the means. Far outliers are pulled in, unless `slowIterations` decided the verdict.' }
        deltaPct: { type: [number, 'null'], description: Null where thresholds are absolute. }
        interval: { type: [array, 'null'], prefixItems: [{ type: number }, { type: number }], items: { type: number }, minItems: 2, maxItems: 2, description: 'The lower and upper bound of `delta`, at 95%.' }
        pValue: { type: [number, 'null'], description: 'Corrected across the gated metrics. It is two-sided, or one-sided when the `evidence` is `slow_iterations`.' }
        minEffect: { type: number }
        tolerance: { type: number }
        resolution: { type: number, description: "The largest worsening that this run could have missed, in the metric's unit." }
        iterationsNeeded: { type: integer, description: For each side. }
        slowIterations: { $ref: '#/components/schemas/SlowIterations' }
        branchLoss: { $ref: '#/components/schemas/BranchLoss' }
        explainedPct: { type: number, description: How much of the change its causes account for. }
        slowerAlike:
          description: Present when the app's slices and the system's all took longer by about the same share.
          type: object
          additionalProperties: false
          required: [appPct, systemPct]
          properties:
            appPct: { type: number }
            systemPct: { type: number }
    Cause:
      type: object
      additionalProperties: false
      required: [metricKey, slice, thread, deltaMs, baselineMs, candidateMs, evidenceRefIds]
      properties:
        metricKey: { type: string }
        kind:
          enum: [grew, new, spread, compilation]
          description: The slice's own time grew; the baseline lacks it; many slices within it grew a little; or the app runs less compiled code.
        slice: { type: string, description: The deepest slice that holds most of the growth. }
        path: { type: array, items: { type: string }, description: 'The slices that lead to it, from the outermost in, and itself.' }
        within: { type: string, description: The slice that it mostly lies in. }
        between:
          description: For time outside any slice, the slices on either side of it.
          type: object
          additionalProperties: false
          properties:
            after: { type: string }
            before: { type: string }
        iterations: { type: integer, description: How many of the candidate's traces show it. Present when only some do. }
        jit:
          description: For `compilation`, the methods that the JIT compiled in a typical trace of each side.
          type: object
          additionalProperties: false
          required: [baselineMethods, candidateMethods]
          properties:
            baselineMethods: { type: number }
            candidateMethods: { type: number }
        location:
          description: A typical instance in the candidate. Times are nanoseconds.
          type: object
          additionalProperties: false
          required: [traceId, ts, dur]
          properties:
            traceId: { type: string }
            ts: { type: string }
            dur: { type: string }
        thread: { type: string }
        state: { enum: [running, runnable, sleeping, io, uninterruptible], description: 'Absent when the traces have no thread states, or no one state holds most of the growth.' }
        blockedOn: { type: string }
        suspects: { type: array, items: { $ref: '#/components/schemas/Suspect' }, description: 'Only from the command line, in a checkout. The best come first, and the list is empty if nothing in the range matches.' }
        deltaMs: { type: number }
        baselineMs: &times { type: array, items: { type: number }, description: Its time in each trace. }
        candidateMs: *times
        evidenceRefIds: &texts { type: array, items: { type: string } }
    BenchmarkVerdict:
      type: object
      additionalProperties: false
      required: [name, verdict, warnings, metrics, causes]
      properties:
        name: { type: string }
        baselineName: { type: string, description: Present when it differs. }
        device: { type: string, description: Present when the gate covers several devices. }
        verdict: { $ref: '#/components/schemas/GateVerdict' }
        notCompared: { type: boolean, description: 'It is new, was not run, or has none of the metrics that the rules name. It does not count toward the verdict of the gate.' }
        notRun: { type: boolean, description: 'The branch has it, and another job runs it, such as another shard or a nightly one.' }
        budgets: { type: array, items: { $ref: '#/components/schemas/BudgetCheck' } }
        warnings: *texts
        metrics: { type: array, items: { $ref: '#/components/schemas/GateMetric' } }
        causes: { type: array, items: { $ref: '#/components/schemas/Cause' } }
    Gate:
      type: object
      additionalProperties: false
      required: [id, status, createdAt, request, reportUrl, url, benchmarks]
      properties:
        id: { type: string }
        status: { $ref: '../runs.yaml#/components/schemas/RunStatus' }
        error: { $ref: '../runs.yaml#/components/schemas/RunError' }
        createdAt: { type: integer }
        completedAt: { type: integer }
        request: { $ref: '#/components/schemas/GateRequest' }
        baselineBuildIds: { type: array, items: { type: string }, description: The branch's builds that any metric was compared with. }
        base: { $ref: '#/components/schemas/GateBase' }
        verdict: { $ref: '#/components/schemas/GateVerdict' }
        summary: { type: string }
        reportUrl: { type: string }
        url: { type: string, description: The page for people. It is a path unless the server knows its public address. }
        isAbridged: { type: boolean, description: 'In a list, a gate of over 1 MiB has no `benchmarks`. Read it by its id.' }
        benchmarks: { type: array, items: { $ref: '#/components/schemas/BenchmarkVerdict' } }
    GateReply:
      type: object
      additionalProperties: false
      required: [success, gate]
      properties:
        success: { const: true }
        gate: { $ref: '#/components/schemas/Gate' }
    GateEvent:
      oneOf:
        - { $ref: '../runs.yaml#/components/schemas/LifeEvent' }
        - type: object
          required: [event, data]
          properties:
            event: { const: trace_analysed }
            data:
              type: object
              additionalProperties: false
              required: [runId, traceId, skillId]
              properties: { runId: { type: string }, traceId: { type: string }, skillId: { type: string } }
        - type: object
          required: [event, data]
          properties:
            event: { const: gate_decided }
            data:
              type: object
              additionalProperties: false
              required: [runId, verdict, summary]
              properties: { runId: { type: string }, verdict: { $ref: '#/components/schemas/GateVerdict' }, summary: { type: string } }

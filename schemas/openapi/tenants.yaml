paths:
  /api/tenant/admin/summary:
    get:
      operationId: getTenantSummary
      summary: The tenant at a glance
      tags: [Tenant]
      x-permission: [tenant:manage, tenant:metadata]
      responses:
        '200':
          description: Its workspaces and counts.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, tenant, workspaces, counts, providerManagement]
                properties:
                  success: { const: true }
                  tenant: { oneOf: [{ $ref: '#/components/schemas/Tenant' }, { type: 'null' }] }
                  workspaces: { type: array, items: { $ref: '#/components/schemas/Workspace' } }
                  counts: { $ref: '#/components/schemas/TenantCounts' }
                  providerManagement: { $ref: '#/components/schemas/ProviderEndpoints' }
  /api/tenant/workspaces:
    get:
      operationId: listWorkspaces
      summary: List the workspaces
      tags: [Tenant]
      x-permission: [tenant:manage, tenant:metadata]
      responses:
        '200':
          description: By name.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, workspaces]
                properties:
                  success: { const: true }
                  workspaces: { type: array, items: { $ref: '#/components/schemas/Workspace' } }
    post:
      operationId: createWorkspace
      summary: Create a workspace
      tags: [Tenant]
      x-permission: tenant:manage
      x-errors: [workspace_exists]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [workspaceId]
              properties:
                workspaceId: { $ref: 'access.yaml#/components/schemas/ScopeId' }
                name: { $ref: 'access.yaml#/components/schemas/Name' }
                quotaPolicy: { oneOf: [{ $ref: '#/components/schemas/QuotaPolicy' }, { type: 'null' }] }
                retentionPolicy: { oneOf: [{ $ref: '#/components/schemas/RetentionPolicy' }, { type: 'null' }] }
            example: { workspaceId: shop, name: Shop app }
      responses:
        '201':
          description: The workspace.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, workspace]
                properties:
                  success: { const: true }
                  workspace: { $ref: '#/components/schemas/Workspace' }
  /api/tenant/workspaces/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    patch:
      operationId: updateWorkspace
      summary: Change a workspace's name or policies
      tags: [Tenant]
      x-permission: [tenant:manage, workspace:manage, quota:manage]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/WorkspaceChange' }
            example: { name: Shop for Android }
      responses:
        '200':
          description: The workspace.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, workspace]
                properties:
                  success: { const: true }
                  workspace: { $ref: '#/components/schemas/Workspace' }
  /api/tenant/workspaces/{id}/policies:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    patch:
      operationId: updateWorkspacePolicies
      summary: Change a workspace's policies
      tags: [Tenant]
      x-permission: [tenant:manage, workspace:manage, quota:manage]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/WorkspaceChange' }
            example: { quotaPolicy: { maxConcurrentRuns: 4 }, retentionPolicy: { traceRetentionDays: 30 } }
      responses:
        '200':
          description: The workspace.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, workspace]
                properties:
                  success: { const: true }
                  workspace: { $ref: '#/components/schemas/Workspace' }
  /api/tenant/workspaces/{id}/members:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: listMembers
      summary: List a workspace's members
      tags: [Tenant]
      x-permission: [tenant:manage, workspace:manage, quota:manage]
      responses:
        '200':
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, members]
                properties:
                  success: { const: true }
                  members: { type: array, items: { $ref: '#/components/schemas/Member' } }
  /api/tenant/workspaces/{id}/members/{userId}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - { name: userId, in: path, required: true, schema: { type: string } }
    put:
      operationId: putMember
      summary: Add a member, or change their role
      description: Nobody can grant or take away a role that they lack. Once a user has signed in, the identity provider alone sets their e-mail, name and subject.
      tags: [Tenant]
      x-permission: [tenant:manage, workspace:manage, quota:manage]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MemberChange' }
            example: { role: analyst }
      responses:
        '200':
          description: The member.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, member]
                properties:
                  success: { const: true }
                  member: { $ref: '#/components/schemas/Member' }
    delete:
      operationId: removeMember
      summary: Remove a member
      tags: [Tenant]
      x-permission: [tenant:manage, workspace:manage, quota:manage]
      x-errors: [member_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /api/tenant/audit-events:
    get:
      operationId: listAuditEvents
      summary: Read the audit log
      description: With `tenant:manage` it covers every workspace. Otherwise it covers the caller's, or the one that `workspaceId` names.
      tags: [Tenant]
      x-permission: audit:read
      parameters:
        - { name: workspaceId, in: query, schema: { $ref: 'access.yaml#/components/schemas/ScopeId' } }
        - { name: category, in: query, schema: { $ref: '#/components/schemas/AuditCategory' } }
        - { name: userId, in: query, schema: { $ref: 'common.yaml#/components/schemas/Id' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 200, default: 100 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page, newest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, events]
                properties:
                  success: { const: true }
                  events: { type: array, items: { $ref: '#/components/schemas/AuditEvent' } }
                  nextCursor: { type: string }
  /api/tenant/tombstone:
    get:
      operationId: getTombstone
      summary: Read the tenant's tombstone
      tags: [Tenant]
      x-permission: tenant:delete
      responses:
        '200':
          description: Null if there is none.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, tombstone]
                properties:
                  success: { const: true }
                  tombstone: { oneOf: [{ $ref: '#/components/schemas/Tombstone' }, { type: 'null' }] }
    post:
      operationId: createTombstone
      summary: Stop all new work, and allow a purge in seven days
      tags: [Tenant]
      x-permission: tenant:delete
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [confirmTenantId]
              properties:
                confirmTenantId: { type: string }
                reason: { type: string, maxLength: 500 }
            example: { confirmTenantId: example-corp, reason: The contract has ended. }
      responses:
        '202':
          description: The tombstone.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, tombstone]
                properties:
                  success: { const: true }
                  tombstone: { $ref: '#/components/schemas/Tombstone' }
    delete:
      operationId: liftTombstone
      summary: Take the tombstone back, unless the purge has begun
      tags: [Tenant]
      x-permission: tenant:delete
      x-errors: [tombstone_not_found, TENANT_TOMBSTONED]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /api/tenant/purge:
    post:
      operationId: purgeTenant
      summary: Remove all that the tenant has stored
      tags: [Tenant]
      x-permission: tenant:delete
      x-errors: [tombstone_not_found, TENANT_PURGE_WINDOW_ACTIVE]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [confirmTenantId]
              properties:
                confirmTenantId: { type: string }
            example: { confirmTenantId: example-corp }
      responses:
        '202':
          description: The job.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, jobId, status]
                properties:
                  success: { const: true }
                  jobId: { type: string }
                  status: { enum: [running, completed] }
  /api/tenant/purge/{jobId}:
    parameters:
      - { name: jobId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getPurgeJob
      summary: Read a purge and its proof
      tags: [Tenant]
      x-permission: tenant:delete
      x-errors: [purge_job_not_found]
      responses:
        '200':
          description: The job.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, job]
                properties:
                  success: { const: true }
                  job: { $ref: '#/components/schemas/PurgeJob' }
  /api/export/tenant:
    get:
      operationId: exportTenant
      summary: Download the tenant's records
      tags: [Tenant]
      x-permission: tenant:export
      responses:
        '200':
          description: An attachment with no secrets and no trace files. `bundleSha256` is the SHA-256 of `bundle` as it is sent.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, bundle, bundleSha256]
                properties:
                  success: { const: true }
                  bundle: { type: object, additionalProperties: true, description: The rows of each kind of record. }
                  bundleSha256: { type: string }
components:
  schemas:
    QuotaPolicy:
      description: A limit that is absent or null is no limit.
      type: object
      additionalProperties: false
      properties:
        maxTraceBytes: { type: [integer, 'null'], minimum: 0, maximum: 9007199254740991 }
        maxWorkspaceTraceBytes: { type: [integer, 'null'], minimum: 0, maximum: 9007199254740991 }
        monthlyRunLimit: { type: [integer, 'null'], minimum: 0, maximum: 9007199254740991 }
        maxConcurrentRuns: { type: [integer, 'null'], minimum: 0, maximum: 9007199254740991 }
    RetentionPolicy:
      type: object
      additionalProperties: false
      properties:
        defaultRetentionDays: { type: [integer, 'null'], minimum: 1, maximum: 36500 }
        traceRetentionDays: { type: [integer, 'null'], minimum: 1, maximum: 36500 }
        reportRetentionDays: { type: [integer, 'null'], minimum: 1, maximum: 36500 }
    WorkspaceChange:
      description: A policy is replaced whole, and null clears it.
      type: object
      properties:
        name: { $ref: 'access.yaml#/components/schemas/Name' }
        quotaPolicy: { oneOf: [{ $ref: '#/components/schemas/QuotaPolicy' }, { type: 'null' }] }
        retentionPolicy: { oneOf: [{ $ref: '#/components/schemas/RetentionPolicy' }, { type: 'null' }] }
    Workspace:
      type: object
      additionalProperties: false
      required: [id, tenantId, name, kind, quotaPolicy, retentionPolicy, createdAt, updatedAt, memberCount, traceCount, providerCount]
      properties:
        id: { type: string }
        tenantId: { type: string }
        name: { type: string }
        kind: { enum: [personal, managed] }
        quotaPolicy: { oneOf: [{ $ref: '#/components/schemas/QuotaPolicy' }, { type: 'null' }] }
        retentionPolicy: { oneOf: [{ $ref: '#/components/schemas/RetentionPolicy' }, { type: 'null' }] }
        createdAt: { type: integer }
        updatedAt: { type: integer }
        memberCount: { type: integer }
        traceCount: { type: integer }
        providerCount: { type: integer }
    Tenant:
      type: object
      additionalProperties: false
      required: [id, name, status, createdAt, updatedAt]
      properties:
        id: { type: string }
        name: { type: string }
        status: { enum: [active, tombstoned] }
        createdAt: { type: integer }
        updatedAt: { type: integer }
    TenantCounts:
      type: object
      additionalProperties: false
      required: [workspaces, users, memberships, providers]
      properties:
        workspaces: { type: integer }
        users: { type: integer }
        memberships: { type: integer }
        providers: { type: integer }
    ProviderEndpoints:
      type: object
      additionalProperties: false
      required: [workspaceEndpointTemplate, legacyEndpoint]
      properties:
        workspaceEndpointTemplate: { type: string }
        legacyEndpoint: { type: string }
    MemberChange:
      type: object
      additionalProperties: false
      properties:
        role: { enum: [viewer, analyst, workspace_admin, org_admin, tenant_admin], description: By default `analyst`. }
        email: { type: string, pattern: '^[^\u0000-\u001f]{1,320}$' }
        idpSubject: { type: string, pattern: '^[^\u0000-\u001f]{1,320}$' }
        displayName: { $ref: 'access.yaml#/components/schemas/Name' }
    Member:
      type: object
      additionalProperties: false
      required: [userId, email, displayName, idpSubject, role, createdAt]
      properties:
        userId: { type: string }
        email: { type: [string, 'null'] }
        displayName: { type: [string, 'null'] }
        idpSubject: { type: [string, 'null'] }
        role: { $ref: 'access.yaml#/components/schemas/Role' }
        createdAt: { type: integer }
    AuditCategory: { enum: [sign_in, grant, deletion, export, configuration] }
    AuditOrigin:
      type: object
      additionalProperties: false
      properties:
        requestId: { type: string }
        address: { type: string }
        credential: { type: string, description: An API key's id or one of session and operator and local. }
    AuditEvent:
      type: object
      additionalProperties: false
      required: [id, workspaceId, userId, category, action, details, origin, createdAt]
      properties:
        id: { type: string }
        workspaceId: { type: string }
        userId: { type: string }
        category: { $ref: '#/components/schemas/AuditCategory' }
        action: { type: string, description: The id of the operation in this contract or of the scheduled job. }
        details: { type: object, additionalProperties: true, description: They depend on the action. }
        origin: { $ref: '#/components/schemas/AuditOrigin' }
        createdAt: { type: integer }
    Tombstone:
      type: object
      additionalProperties: false
      required: [tenantId, requestedBy, requestedAt, purgeAfter, status, proofHash]
      properties:
        tenantId: { type: string }
        requestedBy: { type: string }
        requestedAt: { type: integer }
        purgeAfter: { type: integer }
        status: { enum: [tombstoned, purging, purge_blocked, purged] }
        proofHash: { type: [string, 'null'] }
    PurgeProof:
      description: '`proofHash` is the SHA-256 of the other fields as JSON with sorted keys.'
      type: object
      additionalProperties: false
      required: [tenantId, requestedBy, purgedBy, requestedAt, purgeAfter, purgedAt, deletedCounts, dataPath, dataPathRemoved, proofHash]
      properties:
        tenantId: { type: string }
        requestedBy: { type: string }
        purgedBy: { type: string }
        requestedAt: { type: integer }
        purgeAfter: { type: integer }
        purgedAt: { type: integer }
        deletedCounts: { type: object, additionalProperties: { type: integer } }
        dataPath: { type: string, description: Within the blob store. }
        dataPathRemoved: { type: boolean }
        proofHash: { type: string }
    PurgeBlocker:
      description: A run that has not ended, or a viewer's lease.
      type: object
      additionalProperties: false
      required: [workspaceId, status]
      properties:
        workspaceId: { type: string }
        runId: { type: string }
        leaseId: { type: string }
        status: { type: string }
    PurgeJob:
      type: object
      additionalProperties: false
      required: [id, tenantId, status, createdAt]
      properties:
        id: { type: string }
        tenantId: { type: string }
        status: { enum: [running, completed, blocked, failed] }
        createdAt: { type: integer }
        completedAt: { type: integer }
        error: { type: string }
        blockers: { type: array, items: { $ref: '#/components/schemas/PurgeBlocker' } }
        proof: { $ref: '#/components/schemas/PurgeProof' }

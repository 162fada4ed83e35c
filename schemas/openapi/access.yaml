paths:
  /api/auth/oidc/login:
    get:
      operationId: startSignIn
      summary: Begin a sign-in
      tags: [Sign-in]
      x-errors: [invalid_request, oidc_not_configured, oidc_exchange_failed, rate_limited, database_unavailable]
      security: []
      parameters:
        - { name: returnTo, in: query, schema: { type: string, maxLength: 2000, description: A path in the front end. Anything else leads to its root. } }
      responses:
        '302':
          description: To the identity provider.
  /api/auth/oidc/callback:
    get:
      operationId: finishSignIn
      summary: Where the identity provider sends the browser back
      tags: [Sign-in]
      x-errors:
        [invalid_request, oidc_not_configured, invalid_sign_in_state, sign_in_refused, oidc_exchange_failed, TENANT_TOMBSTONED,
         insufficient_storage, rate_limited, database_unavailable]
      security: []
      parameters:
        - { name: code, in: query, schema: { type: string } }
        - { name: state, in: query, schema: { type: string } }
      responses:
        '302':
          description: To the front end, with the session cookie.
  /api/auth/session:
    get:
      operationId: getSession
      summary: Who is signed in
      tags: [Sign-in]
      x-errors: [rate_limited, database_unavailable]
      security: []
      responses:
        '200':
          description: The state of the session. API keys do not count.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Session' }
  /api/auth/logout:
    post:
      operationId: signOut
      summary: Revoke the session
      description: With a cookie it needs `X-CSRF-Token` and an allowed `Origin`.
      tags: [Sign-in]
      x-errors: [invalid_csrf_token, insufficient_storage, rate_limited, database_unavailable]
      security: []
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /api/auth/api-keys:
    get:
      operationId: listApiKeys
      summary: List this workspace's keys and the tenant-wide ones
      tags: [API keys]
      x-permission: [api_key:read, api_key:write]
      responses:
        '200':
          description: Newest first.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, apiKeys]
                properties:
                  success: { const: true }
                  apiKeys: { type: array, items: { $ref: '#/components/schemas/ApiKey' } }
    post:
      operationId: createApiKey
      summary: Create a key
      description: Nobody can grant a scope that they lack, and a key expires no later than the key that makes it. A tenant-wide key, another workspace or another owner needs `tenant:manage`.
      tags: [API keys]
      x-permission: api_key:write
      x-errors: [too_many_api_keys]
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewApiKey' }
            example: { name: CI, roles: [analyst] }
      responses:
        '201':
          description: The key. Its token is shown here only.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, apiKey, token]
                properties:
                  success: { const: true }
                  apiKey: { $ref: '#/components/schemas/ApiKey' }
                  token: { type: string }
  /api/auth/api-keys/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    delete:
      operationId: deleteApiKey
      summary: Revoke a key
      tags: [API keys]
      x-permission: api_key:write
      x-errors: [api_key_not_found]
      responses:
        '200':
          description: The revoked key.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, apiKey]
                properties:
                  success: { const: true }
                  apiKey: { $ref: '#/components/schemas/ApiKey' }
  /api/auth/api-keys/{id}/revoke:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: revokeApiKey
      summary: Revoke a key
      tags: [API keys]
      x-permission: api_key:write
      x-errors: [api_key_not_found]
      responses:
        '200':
          description: The revoked key.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, apiKey]
                properties:
                  success: { const: true }
                  apiKey: { $ref: '#/components/schemas/ApiKey' }
components:
  schemas:
    Role: { enum: [viewer, analyst, personal_workspace_owner, workspace_admin, org_admin, tenant_admin] }
    Name: { type: string, pattern: '^[^\u0000-\u001f]{1,120}$' }
    ScopeId: { type: string, pattern: '^[A-Za-z0-9._:-]{1,128}$' }
    ApiKey:
      type: object
      additionalProperties: false
      required: [id, tenantId, name, scopes, createdAt]
      properties:
        id: { type: string }
        tenantId: { type: string }
        workspaceId: { type: string }
        ownerUserId: { type: string, description: 'The user that it acts as. Without one, it acts as itself.' }
        memberId: { type: string, description: 'A member other than its owner, whose key made it. It can do no more than they can now.' }
        name: { type: string }
        scopes: { type: array, items: { type: string } }
        roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
        createdAt: { type: integer }
        expiresAt: { type: integer }
        revokedAt: { type: integer }
        lastUsedAt: { type: integer }
    NewApiKey:
      type: object
      additionalProperties: false
      properties:
        name: { $ref: '#/components/schemas/Name' }
        scopes: { description: A list or a text with commas or spaces, oneOf: [{ type: array, maxItems: 100, items: { type: string, maxLength: 100 } }, { type: string, maxLength: 2000 }] }
        roles: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/Role' }, description: 'It holds their permissions as well as its scopes. With neither, it has the default scopes.' }
        expiresAt: { type: [integer, string, 'null'], maxLength: 40, description: Epoch milliseconds or ISO 8601. }
        workspaceId: { type: [string, 'null'], pattern: '^[A-Za-z0-9._:-]{1,128}$', description: Null makes it tenant-wide. }
        ownerUserId: { type: [string, 'null'], pattern: '^[\w.:@-]{1,200}$', description: "The user that it acts as: by default a signed-in creator, and else the key itself. Null makes a service key that outlives its creator's membership." }
    SessionUser:
      type: object
      additionalProperties: false
      required: [id, email]
      properties:
        id: { type: string }
        email: { type: [string, 'null'] }
        displayName: { type: string }
    SessionTenant:
      type: object
      additionalProperties: false
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
    SessionWorkspace:
      type: object
      additionalProperties: false
      required: [id, name, kind]
      properties:
        id: { type: string }
        name: { type: string }
        kind: { enum: [personal, managed] }
    SessionMembership:
      type: object
      additionalProperties: false
      required: [workspaceId, name, role]
      properties:
        workspaceId: { type: string }
        name: { type: string }
        role: { $ref: '#/components/schemas/Role' }
    Session:
      type: object
      additionalProperties: false
      required: [success, authenticated, authMode, loginUrl, workspaceMode, managedIdentity, status]
      properties:
        success: { const: true }
        authenticated: { type: boolean }
        authMode: { enum: [local, api_key, oidc] }
        loginUrl: { type: [string, 'null'] }
        workspaceMode: { enum: [personal_single, managed] }
        managedIdentity: { type: boolean }
        status: { enum: [unauthenticated, ready] }
        user: { $ref: '#/components/schemas/SessionUser' }
        tenant: { $ref: '#/components/schemas/SessionTenant' }
        workspace: { $ref: '#/components/schemas/SessionWorkspace' }
        workspaces: { type: array, items: { $ref: '#/components/schemas/SessionMembership' } }
        roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
        scopes: { type: array, items: { type: string } }
        expiresAt: { type: integer }
        csrfToken: { type: string }
        tenantId: { type: string }
        userId: { type: string }
        workspaceId: { type: string }

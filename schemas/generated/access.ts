// Generated from schemas/openapi/access.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const Role = Type.Enum([
  'viewer',
  'analyst',
  'personal_workspace_owner',
  'workspace_admin',
  'org_admin',
  'tenant_admin',
]);
export type Role = Type.Static<typeof Role>;

export const Name = Type.String({ pattern: '^[^\\u0000-\\u001f]{1,120}$' });
export type Name = Type.Static<typeof Name>;

export const ScopeId = Type.String({ pattern: '^[A-Za-z0-9._:-]{1,128}$' });
export type ScopeId = Type.Static<typeof ScopeId>;

export const ApiKey = Type.Object(
  {
    id: Type.String(),
    tenantId: Type.String(),
    workspaceId: Type.Optional(Type.String()),
    ownerUserId: Type.Optional(Type.String()),
    memberId: Type.Optional(Type.String()),
    name: Type.String(),
    scopes: Type.Array(Type.String()),
    roles: Type.Optional(Type.Array(Role)),
    createdAt: Type.Integer(),
    expiresAt: Type.Optional(Type.Integer()),
    revokedAt: Type.Optional(Type.Integer()),
    lastUsedAt: Type.Optional(Type.Integer()),
  },
  { additionalProperties: false },
);
export type ApiKey = Type.Static<typeof ApiKey>;

export const NewApiKey = Type.Object(
  {
    name: Type.Optional(Name),
    scopes: Type.Optional(
      Type.Union([
        Type.Array(Type.String({ maxLength: 100 }), { maxItems: 100 }),
        Type.String({ maxLength: 2000 }),
      ]),
    ),
    roles: Type.Optional(Type.Array(Role, { maxItems: 10 })),
    expiresAt: Type.Optional(
      Type.Unsafe<number | string | null>({ type: ['integer', 'string', 'null'], maxLength: 40 }),
    ),
    workspaceId: Type.Optional(
      Type.Unsafe<string | null>({ type: ['string', 'null'], pattern: '^[A-Za-z0-9._:-]{1,128}$' }),
    ),
    ownerUserId: Type.Optional(
      Type.Unsafe<string | null>({ type: ['string', 'null'], pattern: '^[\\w.:@-]{1,200}$' }),
    ),
  },
  { additionalProperties: false },
);
export type NewApiKey = Type.Static<typeof NewApiKey>;

export const SessionUser = Type.Object(
  {
    id: Type.String(),
    email: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    displayName: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type SessionUser = Type.Static<typeof SessionUser>;

export const SessionTenant = Type.Object(
  { id: Type.String(), name: Type.String() },
  { additionalProperties: false },
);
export type SessionTenant = Type.Static<typeof SessionTenant>;

export const SessionWorkspace = Type.Object(
  { id: Type.String(), name: Type.String(), kind: Type.Enum(['personal', 'managed']) },
  { additionalProperties: false },
);
export type SessionWorkspace = Type.Static<typeof SessionWorkspace>;

export const SessionMembership = Type.Object(
  { workspaceId: Type.String(), name: Type.String(), role: Role },
  { additionalProperties: false },
);
export type SessionMembership = Type.Static<typeof SessionMembership>;

export const Session = Type.Object(
  {
    success: Type.Literal(true),
    authenticated: Type.Boolean(),
    authMode: Type.Enum(['local', 'api_key', 'oidc']),
    loginUrl: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    workspaceMode: Type.Enum(['personal_single', 'managed']),
    managedIdentity: Type.Boolean(),
    status: Type.Enum(['unauthenticated', 'ready']),
    user: Type.Optional(SessionUser),
    tenant: Type.Optional(SessionTenant),
    workspace: Type.Optional(SessionWorkspace),
    workspaces: Type.Optional(Type.Array(SessionMembership)),
    roles: Type.Optional(Type.Array(Role)),
    scopes: Type.Optional(Type.Array(Type.String())),
    expiresAt: Type.Optional(Type.Integer()),
    csrfToken: Type.Optional(Type.String()),
    tenantId: Type.Optional(Type.String()),
    userId: Type.Optional(Type.String()),
    workspaceId: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type Session = Type.Static<typeof Session>;

export const startSignIn = {
  operationId: 'startSignIn',
  querystring: Type.Object({ returnTo: Type.Optional(Type.String({ maxLength: 2000 })) }),
};

export const finishSignIn = {
  operationId: 'finishSignIn',
  querystring: Type.Object({ code: Type.Optional(Type.String()), state: Type.Optional(Type.String()) }),
};

export const getSession = { operationId: 'getSession', response: { '200': Session } };

export const signOut = { operationId: 'signOut' };

export const listApiKeys = {
  operationId: 'listApiKeys',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), apiKeys: Type.Array(ApiKey) },
      { additionalProperties: false },
    ),
  },
};

export const createApiKey = {
  operationId: 'createApiKey',
  body: NewApiKey,
  response: {
    '201': Type.Object(
      { success: Type.Literal(true), apiKey: ApiKey, token: Type.String() },
      { additionalProperties: false },
    ),
  },
};

export const deleteApiKey = {
  operationId: 'deleteApiKey',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), apiKey: ApiKey }, { additionalProperties: false }),
  },
};

export const revokeApiKey = {
  operationId: 'revokeApiKey',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), apiKey: ApiKey }, { additionalProperties: false }),
  },
};

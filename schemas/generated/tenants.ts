// Generated from schemas/openapi/tenants.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as access from './access.js';
import * as common from './common.js';

export const QuotaPolicy = Type.Object(
  {
    maxTraceBytes: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 0, maximum: 9007199254740991 }),
    ),
    maxWorkspaceTraceBytes: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 0, maximum: 9007199254740991 }),
    ),
    monthlyRunLimit: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 0, maximum: 9007199254740991 }),
    ),
    maxConcurrentRuns: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 0, maximum: 9007199254740991 }),
    ),
  },
  { additionalProperties: false },
);
export type QuotaPolicy = Type.Static<typeof QuotaPolicy>;

export const RetentionPolicy = Type.Object(
  {
    defaultRetentionDays: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 1, maximum: 36500 }),
    ),
    traceRetentionDays: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 1, maximum: 36500 }),
    ),
    reportRetentionDays: Type.Optional(
      Type.Unsafe<number | null>({ type: ['integer', 'null'], minimum: 1, maximum: 36500 }),
    ),
  },
  { additionalProperties: false },
);
export type RetentionPolicy = Type.Static<typeof RetentionPolicy>;

export const WorkspaceChange = Type.Object({
  name: Type.Optional(access.Name),
  quotaPolicy: Type.Optional(Type.Union([QuotaPolicy, Type.Null()])),
  retentionPolicy: Type.Optional(Type.Union([RetentionPolicy, Type.Null()])),
});
export type WorkspaceChange = Type.Static<typeof WorkspaceChange>;

export const Workspace = Type.Object(
  {
    id: Type.String(),
    tenantId: Type.String(),
    name: Type.String(),
    kind: Type.Enum(['personal', 'managed']),
    quotaPolicy: Type.Union([QuotaPolicy, Type.Null()]),
    retentionPolicy: Type.Union([RetentionPolicy, Type.Null()]),
    createdAt: Type.Integer(),
    updatedAt: Type.Integer(),
    memberCount: Type.Integer(),
    traceCount: Type.Integer(),
    providerCount: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Workspace = Type.Static<typeof Workspace>;

export const Tenant = Type.Object(
  {
    id: Type.String(),
    name: Type.String(),
    status: Type.Enum(['active', 'tombstoned']),
    createdAt: Type.Integer(),
    updatedAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Tenant = Type.Static<typeof Tenant>;

export const TenantCounts = Type.Object(
  {
    workspaces: Type.Integer(),
    users: Type.Integer(),
    memberships: Type.Integer(),
    providers: Type.Integer(),
  },
  { additionalProperties: false },
);
export type TenantCounts = Type.Static<typeof TenantCounts>;

export const ProviderEndpoints = Type.Object(
  { workspaceEndpointTemplate: Type.String(), legacyEndpoint: Type.String() },
  { additionalProperties: false },
);
export type ProviderEndpoints = Type.Static<typeof ProviderEndpoints>;

export const MemberChange = Type.Object(
  {
    role: Type.Optional(Type.Enum(['viewer', 'analyst', 'workspace_admin', 'org_admin', 'tenant_admin'])),
    email: Type.Optional(Type.String({ pattern: '^[^\\u0000-\\u001f]{1,320}$' })),
    idpSubject: Type.Optional(Type.String({ pattern: '^[^\\u0000-\\u001f]{1,320}$' })),
    displayName: Type.Optional(access.Name),
  },
  { additionalProperties: false },
);
export type MemberChange = Type.Static<typeof MemberChange>;

export const Member = Type.Object(
  {
    userId: Type.String(),
    email: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    displayName: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    idpSubject: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    role: access.Role,
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type Member = Type.Static<typeof Member>;

export const AuditCategory = Type.Enum(['sign_in', 'grant', 'deletion', 'export', 'configuration']);
export type AuditCategory = Type.Static<typeof AuditCategory>;

export const AuditOrigin = Type.Object(
  {
    requestId: Type.Optional(Type.String()),
    address: Type.Optional(Type.String()),
    credential: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type AuditOrigin = Type.Static<typeof AuditOrigin>;

export const AuditEvent = Type.Object(
  {
    id: Type.String(),
    workspaceId: Type.String(),
    userId: Type.String(),
    category: AuditCategory,
    action: Type.String(),
    details: Type.Record(Type.String(), Type.Unknown()),
    origin: AuditOrigin,
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type AuditEvent = Type.Static<typeof AuditEvent>;

export const Tombstone = Type.Object(
  {
    tenantId: Type.String(),
    requestedBy: Type.String(),
    requestedAt: Type.Integer(),
    purgeAfter: Type.Integer(),
    status: Type.Enum(['tombstoned', 'purging', 'purge_blocked', 'purged']),
    proofHash: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
  },
  { additionalProperties: false },
);
export type Tombstone = Type.Static<typeof Tombstone>;

export const PurgeProof = Type.Object(
  {
    tenantId: Type.String(),
    requestedBy: Type.String(),
    purgedBy: Type.String(),
    requestedAt: Type.Integer(),
    purgeAfter: Type.Integer(),
    purgedAt: Type.Integer(),
    deletedCounts: Type.Record(Type.String(), Type.Integer()),
    dataPath: Type.String(),
    dataPathRemoved: Type.Boolean(),
    proofHash: Type.String(),
  },
  { additionalProperties: false },
);
export type PurgeProof = Type.Static<typeof PurgeProof>;

export const PurgeBlocker = Type.Object(
  {
    workspaceId: Type.String(),
    runId: Type.Optional(Type.String()),
    leaseId: Type.Optional(Type.String()),
    status: Type.String(),
  },
  { additionalProperties: false },
);
export type PurgeBlocker = Type.Static<typeof PurgeBlocker>;

export const PurgeJob = Type.Object(
  {
    id: Type.String(),
    tenantId: Type.String(),
    status: Type.Enum(['running', 'completed', 'blocked', 'failed']),
    createdAt: Type.Integer(),
    completedAt: Type.Optional(Type.Integer()),
    error: Type.Optional(Type.String()),
    blockers: Type.Optional(Type.Array(PurgeBlocker)),
    proof: Type.Optional(PurgeProof),
  },
  { additionalProperties: false },
);
export type PurgeJob = Type.Static<typeof PurgeJob>;

export const getTenantSummary = {
  operationId: 'getTenantSummary',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        tenant: Type.Union([Tenant, Type.Null()]),
        workspaces: Type.Array(Workspace),
        counts: TenantCounts,
        providerManagement: ProviderEndpoints,
      },
      { additionalProperties: false },
    ),
  },
};

export const listWorkspaces = {
  operationId: 'listWorkspaces',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), workspaces: Type.Array(Workspace) },
      { additionalProperties: false },
    ),
  },
};

export const createWorkspace = {
  operationId: 'createWorkspace',
  body: Type.Object({
    workspaceId: access.ScopeId,
    name: Type.Optional(access.Name),
    quotaPolicy: Type.Optional(Type.Union([QuotaPolicy, Type.Null()])),
    retentionPolicy: Type.Optional(Type.Union([RetentionPolicy, Type.Null()])),
  }),
  response: {
    '201': Type.Object(
      { success: Type.Literal(true), workspace: Workspace },
      { additionalProperties: false },
    ),
  },
};

export const updateWorkspace = {
  operationId: 'updateWorkspace',
  params: Type.Object({ id: Type.String() }),
  body: WorkspaceChange,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), workspace: Workspace },
      { additionalProperties: false },
    ),
  },
};

export const updateWorkspacePolicies = {
  operationId: 'updateWorkspacePolicies',
  params: Type.Object({ id: Type.String() }),
  body: WorkspaceChange,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), workspace: Workspace },
      { additionalProperties: false },
    ),
  },
};

export const listMembers = {
  operationId: 'listMembers',
  params: Type.Object({ id: Type.String() }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), members: Type.Array(Member) },
      { additionalProperties: false },
    ),
  },
};

export const putMember = {
  operationId: 'putMember',
  params: Type.Object({ id: Type.String(), userId: Type.String() }),
  body: MemberChange,
  response: {
    '200': Type.Object({ success: Type.Literal(true), member: Member }, { additionalProperties: false }),
  },
};

export const removeMember = {
  operationId: 'removeMember',
  params: Type.Object({ id: Type.String(), userId: Type.String() }),
};

export const listAuditEvents = {
  operationId: 'listAuditEvents',
  querystring: Type.Object({
    workspaceId: Type.Optional(access.ScopeId),
    category: Type.Optional(AuditCategory),
    userId: Type.Optional(common.Id),
    limit: Type.Integer({ minimum: 1, maximum: 200, default: 100 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        events: Type.Array(AuditEvent),
        nextCursor: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const getTombstone = {
  operationId: 'getTombstone',
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), tombstone: Type.Union([Tombstone, Type.Null()]) },
      { additionalProperties: false },
    ),
  },
};

export const createTombstone = {
  operationId: 'createTombstone',
  body: Type.Object({
    confirmTenantId: Type.String(),
    reason: Type.Optional(Type.String({ maxLength: 500 })),
  }),
  response: {
    '202': Type.Object(
      { success: Type.Literal(true), tombstone: Tombstone },
      { additionalProperties: false },
    ),
  },
};

export const liftTombstone = { operationId: 'liftTombstone' };

export const purgeTenant = {
  operationId: 'purgeTenant',
  body: Type.Object({ confirmTenantId: Type.String() }),
  response: {
    '202': Type.Object(
      { success: Type.Literal(true), jobId: Type.String(), status: Type.Enum(['running', 'completed']) },
      { additionalProperties: false },
    ),
  },
};

export const getPurgeJob = {
  operationId: 'getPurgeJob',
  params: Type.Object({ jobId: Type.String() }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), job: PurgeJob }, { additionalProperties: false }),
  },
};

export const exportTenant = {
  operationId: 'exportTenant',
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        bundle: Type.Record(Type.String(), Type.Unknown()),
        bundleSha256: Type.String(),
      },
      { additionalProperties: false },
    ),
  },
};

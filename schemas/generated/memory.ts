// Generated from schemas/openapi/memory.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as gates_builds from './gates/builds.js';

export const MemoryScope = Type.Enum(['project', 'world']);
export type MemoryScope = Type.Static<typeof MemoryScope>;

export const MemoryStatus = Type.Enum(['provisional', 'confirmed', 'rejected', 'disputed', 'disputed_late']);
export type MemoryStatus = Type.Static<typeof MemoryStatus>;

export const MemoryPromotion = Type.Object({
  fromScope: MemoryScope,
  toScope: MemoryScope,
  trigger: Type.Enum(['user_feedback', 'reviewer_approval', 'skill_eval_pass']),
  reviewer: Type.Optional(gates_builds.Label),
  evalCaseId: Type.Optional(gates_builds.Label),
  promotedAt: Type.Optional(Type.Number()),
});
export type MemoryPromotion = Type.Static<typeof MemoryPromotion>;

export const MemoryEntry = Type.Object(
  {
    entryId: Type.String(),
    scope: MemoryScope,
    projectKey: Type.Optional(Type.String()),
    tags: Type.Array(Type.String()),
    insight: Type.String(),
    confidence: Type.Number({ minimum: 0, maximum: 1 }),
    status: MemoryStatus,
    promotionPolicy: Type.Optional(MemoryPromotion),
    evidence: Type.Optional(Type.Unknown()),
    createdAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type MemoryEntry = Type.Static<typeof MemoryEntry>;

export const MemoryAuditEvent = Type.Object(
  { entryId: Type.String(), policy: MemoryPromotion, userId: Type.String(), auditedAt: Type.Integer() },
  { additionalProperties: false },
);
export type MemoryAuditEvent = Type.Static<typeof MemoryAuditEvent>;

export const listMemory = {
  operationId: 'listMemory',
  querystring: Type.Object({
    scope: Type.Optional(MemoryScope),
    projectKey: Type.Optional(gates_builds.Label),
    tag: Type.Optional(gates_builds.Label),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), entries: Type.Array(MemoryEntry), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

export const listMemoryPromotions = {
  operationId: 'listMemoryPromotions',
  querystring: Type.Object({
    limit: Type.Integer({ minimum: 1, maximum: 1000, default: 200 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        audit: Type.Array(MemoryAuditEvent),
        count: Type.Integer(),
        nextCursor: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const promoteMemory = {
  operationId: 'promoteMemory',
  body: Type.Object({ entryId: gates_builds.Label, policy: MemoryPromotion }),
  response: {
    '200': Type.Object({ success: Type.Literal(true), entry: MemoryEntry }, { additionalProperties: false }),
  },
};

export const deleteMemory = {
  operationId: 'deleteMemory',
  params: Type.Object({ entryId: gates_builds.Label }),
};

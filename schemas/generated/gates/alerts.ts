// Generated from schemas/openapi/gates/alerts.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as gates from './gates.js';
import * as builds from './builds.js';

export const AlertState = Type.Enum(['open', 'accepted', 'fixed']);
export type AlertState = Type.Static<typeof AlertState>;

export const AlertChange = Type.Object(
  {
    kind: Type.Enum(['step', 'creep']),
    device: Type.Optional(Type.String()),
    benchmark: Type.String(),
    metricKey: Type.String(),
    label: Type.String(),
    unit: Type.String(),
    before: Type.Number(),
    after: Type.Number(),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    lastGoodCommit: Type.String(),
    firstBadCommit: Type.String(),
    fixedCommit: Type.Optional(Type.String()),
  },
  { additionalProperties: false },
);
export type AlertChange = Type.Static<typeof AlertChange>;

export const Alert = Type.Object(
  {
    id: Type.String(),
    state: AlertState,
    branch: Type.String(),
    kind: Type.Enum(['step', 'creep']),
    device: Type.Optional(Type.String()),
    benchmark: Type.String(),
    metricKey: Type.String(),
    deltaPct: Type.Unsafe<number | null>({ type: ['number', 'null'] }),
    lastGoodCommit: Type.String(),
    firstBadCommit: Type.String(),
    author: Type.Optional(Type.String()),
    subject: Type.Optional(Type.String()),
    summary: Type.String(),
    changes: Type.Array(AlertChange),
    causes: Type.Array(gates.Cause),
    fixedCommit: Type.Optional(Type.String()),
    acceptedBy: Type.Optional(Type.String()),
    reason: Type.Optional(Type.String()),
    createdAt: Type.Integer(),
    url: Type.String(),
  },
  { additionalProperties: false },
);
export type Alert = Type.Static<typeof Alert>;

export const AlertReply = Type.Object(
  { success: Type.Literal(true), alert: Alert },
  { additionalProperties: false },
);
export type AlertReply = Type.Static<typeof AlertReply>;

export const AlertList = Type.Object(
  { success: Type.Literal(true), alerts: Type.Array(Alert), nextCursor: Type.Optional(Type.String()) },
  { additionalProperties: false },
);
export type AlertList = Type.Static<typeof AlertList>;

export const listAlerts = {
  operationId: 'listAlerts',
  querystring: Type.Object({
    branch: Type.Optional(builds.Label),
    state: Type.Optional(AlertState),
    limit: Type.Integer({ minimum: 1, maximum: 100, default: 50 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: { '200': AlertList },
};

export const getAlert = {
  operationId: 'getAlert',
  params: Type.Object({ id: Type.String() }),
  response: { '200': AlertReply },
};

export const acceptAlert = {
  operationId: 'acceptAlert',
  params: Type.Object({ id: Type.String() }),
  body: Type.Object(
    { reason: Type.String({ minLength: 1, maxLength: 2000, pattern: '\\S' }) },
    { additionalProperties: false },
  ),
  response: { '200': AlertReply },
};

export const reopenAlert = {
  operationId: 'reopenAlert',
  params: Type.Object({ id: Type.String() }),
  response: { '200': AlertReply },
};

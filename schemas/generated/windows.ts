// Generated from schemas/openapi/windows.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as snapshots from './snapshots.js';
import * as gates_builds from './gates/builds.js';

export const WindowHeartbeat = Type.Object({
  traceId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], maxLength: 1000 })),
  backendTraceId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], maxLength: 1000 })),
  activeSessionId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], maxLength: 1000 })),
  latestSnapshotId: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], maxLength: 1000 })),
  traceTitle: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], maxLength: 1000 })),
  sceneType: Type.Optional(snapshots.SceneType),
  metadata: Type.Optional(
    Type.Unsafe<object | null>({
      type: ['object', 'null'],
      additionalProperties: { type: ['string', 'number', 'boolean', 'null'] },
    }),
  ),
  ttlMs: Type.Optional(Type.Integer({ minimum: 15000, maximum: 600000 })),
});
export type WindowHeartbeat = Type.Static<typeof WindowHeartbeat>;

export const WindowState = Type.Object(
  {
    tenantId: Type.String(),
    workspaceId: Type.String(),
    windowId: Type.String(),
    userId: Type.String(),
    traceId: Type.Optional(Type.String()),
    backendTraceId: Type.Optional(Type.String()),
    activeSessionId: Type.Optional(Type.String()),
    latestSnapshotId: Type.Optional(Type.String()),
    traceTitle: Type.Optional(Type.String()),
    sceneType: Type.Optional(snapshots.SceneType),
    metadata: Type.Optional(
      Type.Record(
        Type.String(),
        Type.Unsafe<string | number | boolean | null>({ type: ['string', 'number', 'boolean', 'null'] }),
      ),
    ),
    updatedAt: Type.Integer(),
    expiresAt: Type.Integer(),
  },
  { additionalProperties: false },
);
export type WindowState = Type.Static<typeof WindowState>;

export const beatWindow = {
  operationId: 'beatWindow',
  params: Type.Object({ windowId: gates_builds.Label }),
  body: WindowHeartbeat,
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), windowState: WindowState, activeWindows: Type.Array(WindowState) },
      { additionalProperties: false },
    ),
  },
};

export const listActiveWindows = {
  operationId: 'listActiveWindows',
  querystring: Type.Object({
    excludeWindowId: Type.Optional(gates_builds.Label),
    limit: Type.Integer({ minimum: 1, maximum: 100, default: 20 }),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), activeWindows: Type.Array(WindowState), count: Type.Integer() },
      { additionalProperties: false },
    ),
  },
};

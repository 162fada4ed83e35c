// Generated from schemas/openapi/viewers.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';

export const ViewerVisibility = Type.Enum(['visible', 'hidden', 'offline']);
export type ViewerVisibility = Type.Static<typeof ViewerVisibility>;

export const LeaseState = Type.Enum(['starting', 'active', 'crashed', 'draining', 'released']);
export type LeaseState = Type.Static<typeof LeaseState>;

export const LeaseHolder = Type.Object(
  {
    id: Type.String(),
    leaseId: Type.String(),
    holderType: Type.Literal('frontend_http_rpc'),
    holderRef: Type.String(),
    windowId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
    heartbeatAt: Type.String({ format: 'date-time' }),
    expiresAt: Type.String({ format: 'date-time' }),
    createdAt: Type.String({ format: 'date-time' }),
    metadata: Type.Object(
      { userId: Type.String(), frontendVisibility: ViewerVisibility },
      { additionalProperties: false },
    ),
  },
  { additionalProperties: false },
);
export type LeaseHolder = Type.Static<typeof LeaseHolder>;

export const Lease = Type.Object(
  {
    id: Type.String(),
    tenantId: Type.String(),
    workspaceId: Type.String(),
    traceId: Type.String(),
    mode: Type.Literal('isolated'),
    state: LeaseState,
    rssBytes: Type.Unsafe<number | null>({ type: ['integer', 'null'] }),
    queueLength: Type.Integer(),
    heartbeatAt: Type.String({ format: 'date-time' }),
    expiresAt: Type.String({ format: 'date-time' }),
    holderCount: Type.Integer(),
    holders: Type.Array(LeaseHolder),
  },
  { additionalProperties: false },
);
export type Lease = Type.Static<typeof Lease>;

export const LeaseList = Type.Object(
  {
    count: Type.Integer(),
    activeCount: Type.Integer(),
    crashCount: Type.Integer(),
    holderCount: Type.Integer(),
    items: Type.Array(Lease),
  },
  { additionalProperties: false },
);
export type LeaseList = Type.Static<typeof LeaseList>;

export const LeaseAction = Type.Object({ reason: Type.Optional(Type.String()) });
export type LeaseAction = Type.Static<typeof LeaseAction>;

export const LeaseActionReply = Type.Object(
  {
    success: Type.Literal(true),
    action: Type.Enum(['drain', 'restart']),
    reason: Type.Optional(Type.String()),
    lease: Lease,
  },
  { additionalProperties: false },
);
export type LeaseActionReply = Type.Static<typeof LeaseActionReply>;

export const getViewerStatus = {
  operationId: 'getViewerStatus',
  params: Type.Object({ leaseId: Type.String() }),
};

export const queryViewer = {
  operationId: 'queryViewer',
  params: Type.Object({ leaseId: Type.String() }),
  querystring: Type.Object({ priority: Type.Optional(Type.Enum(['p0', 'p1', 'p2'])) }),
};

export const connectViewer = {
  operationId: 'connectViewer',
  params: Type.Object({ leaseId: Type.String() }),
};

export const keepViewer = {
  operationId: 'keepViewer',
  params: Type.Object({ leaseId: Type.String() }),
  body: Type.Object({ visibility: Type.Optional(ViewerVisibility) }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        action: Type.Literal('heartbeat'),
        lease: Lease,
        holder: Type.Object(
          {
            holderType: Type.Literal('frontend_http_rpc'),
            holderRef: Type.String(),
            windowId: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
            frontendVisibility: ViewerVisibility,
          },
          { additionalProperties: false },
        ),
      },
      { additionalProperties: false },
    ),
  },
};

export const drainViewer = {
  operationId: 'drainViewer',
  params: Type.Object({ leaseId: Type.String() }),
  body: LeaseAction,
  response: { '200': LeaseActionReply },
};

export const restartViewer = {
  operationId: 'restartViewer',
  params: Type.Object({ leaseId: Type.String() }),
  body: LeaseAction,
  response: { '200': LeaseActionReply },
};

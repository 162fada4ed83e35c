// Generated from schemas/openapi/queries.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';
import * as runs from './runs.js';

export const QueryRequest = Type.Object({
  sql: Type.String({ pattern: '\\S', maxLength: 100000 }),
  traceIds: Type.Optional(Type.Array(Type.String({ minLength: 1, maxLength: 200 }), { minItems: 1 })),
  tags: Type.Optional(common.Tags),
  summarySql: Type.Optional(Type.String({ pattern: '\\S', maxLength: 100000 })),
});
export type QueryRequest = Type.Static<typeof QueryRequest>;

export const QueryTrace = Type.Object(
  { traceId: Type.String(), filename: Type.Optional(Type.String()), tags: common.Tags },
  { additionalProperties: false },
);
export type QueryTrace = Type.Static<typeof QueryTrace>;

export const QueryHeading = Type.Object(
  {
    id: Type.String(),
    status: runs.RunStatus,
    sql: Type.String(),
    summarySql: Type.Optional(Type.String()),
    traceCount: Type.Integer(),
    createdBy: Type.String(),
    createdAt: Type.Integer(),
    completedAt: Type.Optional(Type.Integer()),
    error: Type.Optional(runs.RunError),
  },
  { additionalProperties: false },
);
export type QueryHeading = Type.Static<typeof QueryHeading>;

export const Query = Type.Object(
  {
    id: Type.String(),
    status: runs.RunStatus,
    sql: Type.String(),
    summarySql: Type.Optional(Type.String()),
    traceCount: Type.Integer(),
    createdBy: Type.String(),
    createdAt: Type.Integer(),
    completedAt: Type.Optional(Type.Integer()),
    error: Type.Optional(runs.RunError),
    traceIds: Type.Array(Type.String()),
    finishedCount: Type.Integer(),
    columns: Type.Array(Type.String()),
    rows: Type.Array(Type.Array(Type.Unsafe<string | number | null>({ type: ['string', 'number', 'null'] }))),
    rowCount: Type.Integer(),
    emptyCount: Type.Integer(),
    failures: Type.Array(
      Type.Object(
        {
          traceId: Type.String(),
          filename: Type.Optional(Type.String()),
          code: Type.String(),
          error: Type.String(),
        },
        { additionalProperties: false },
      ),
    ),
    warnings: Type.Array(
      Type.Object(
        { traceId: Type.String(), filename: Type.Optional(Type.String()), warning: Type.String() },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type Query = Type.Static<typeof Query>;

export const QueryReply = Type.Object(
  { success: Type.Literal(true), query: Query },
  { additionalProperties: false },
);
export type QueryReply = Type.Static<typeof QueryReply>;

export const QueryEvent = Type.Union([runs.LifeEvent, runs.TraceFinishedEvent]);
export type QueryEvent = Type.Static<typeof QueryEvent>;

export const listQueries = {
  operationId: 'listQueries',
  querystring: Type.Object({
    limit: Type.Integer({ minimum: 1, maximum: 50, default: 25 }),
    cursor: Type.Optional(Type.String({ maxLength: 200 })),
  }),
  response: {
    '200': Type.Object(
      {
        success: Type.Literal(true),
        queries: Type.Array(QueryHeading),
        nextCursor: Type.Optional(Type.String()),
      },
      { additionalProperties: false },
    ),
  },
};

export const createQuery = {
  operationId: 'createQuery',
  headers: Type.Object({
    prefer: Type.Optional(Type.String()),
    'idempotency-key': Type.Optional(Type.String({ pattern: '^[ -~]{1,255}$' })),
  }),
  body: QueryRequest,
  response: { '200': QueryReply, '202': QueryReply },
};

export const getQuery = {
  operationId: 'getQuery',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({
    format: Type.Enum(['json', 'csv'], { default: 'json' }),
    limit: Type.Optional(Type.Integer({ minimum: 0 })),
  }),
  response: { '200': QueryReply },
};

export const streamQuery = {
  operationId: 'streamQuery',
  params: Type.Object({ id: Type.String() }),
  querystring: Type.Object({ lastEventId: Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
  headers: Type.Object({ 'last-event-id': Type.Optional(Type.Integer({ minimum: 0, maximum: 2147483647 })) }),
};

export const cancelQuery = {
  operationId: 'cancelQuery',
  params: Type.Object({ id: Type.String() }),
  response: { '200': QueryReply },
};

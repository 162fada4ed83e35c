// Generated from schemas/openapi/sql.yaml by `npm run generate`. Do not edit.
import Type from 'typebox';
import * as common from './common.js';

export const SqlField = Type.Object(
  { name: Type.String(), type: Type.String(), description: Type.Optional(Type.String()) },
  { additionalProperties: false },
);
export type SqlField = Type.Static<typeof SqlField>;

export const SqlDefinition = Type.Object(
  {
    name: Type.String(),
    type: Type.Enum(['table', 'view', 'function', 'table_function', 'macro']),
    category: Type.String(),
    module: Type.Optional(Type.String()),
    description: Type.Optional(Type.String()),
    columns: Type.Optional(Type.Array(SqlField)),
    parameters: Type.Optional(Type.Array(SqlField)),
    returns: Type.Optional(
      Type.Object(
        { type: Type.String(), description: Type.Optional(Type.String()) },
        { additionalProperties: false },
      ),
    ),
  },
  { additionalProperties: false },
);
export type SqlDefinition = Type.Static<typeof SqlDefinition>;

export const SqlResult = Type.Object(
  {
    success: Type.Literal(true),
    columns: Type.Array(Type.String()),
    rows: Type.Array(Type.Array(common.Cell)),
    rowCount: Type.Integer(),
    stdlibInjectedModules: Type.Array(Type.String()),
    quality: common.Quality,
  },
  { additionalProperties: false },
);
export type SqlResult = Type.Static<typeof SqlResult>;

export const runSql = {
  operationId: 'runSql',
  body: Type.Object({
    traceId: Type.String({ maxLength: 200 }),
    sql: Type.String({ minLength: 1, maxLength: 1000000 }),
    priority: Type.Optional(Type.Enum(['p0', 'p1', 'p2'])),
  }),
  response: { '200': SqlResult },
};

export const listSqlTables = {
  operationId: 'listSqlTables',
  querystring: Type.Object({
    q: Type.Optional(Type.String({ maxLength: 500 })),
    category: Type.Optional(Type.String({ maxLength: 200 })),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10000 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), tables: Type.Array(SqlDefinition) },
      { additionalProperties: false },
    ),
  },
};

export const getSqlTable = {
  operationId: 'getSqlTable',
  params: Type.Object({ tableName: Type.String({ maxLength: 200 }) }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), table: SqlDefinition },
      { additionalProperties: false },
    ),
  },
};

export const listSqlFunctions = {
  operationId: 'listSqlFunctions',
  querystring: Type.Object({
    q: Type.Optional(Type.String({ maxLength: 500 })),
    category: Type.Optional(Type.String({ maxLength: 200 })),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10000 })),
  }),
  response: {
    '200': Type.Object(
      { success: Type.Literal(true), functions: Type.Array(SqlDefinition) },
      { additionalProperties: false },
    ),
  },
};
